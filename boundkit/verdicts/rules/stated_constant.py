"""The verdict on a bound whose constant is stated, setting by setting."""

import math

import numpy as np

from ...results import Verdict
from ..data.arrays import Floats, Mask
from ..data.ratios import Ratios
from ..thresholds import DENSE_LEVELS, ROUNDING_ALLOWANCE, SCATTERED_SHARE, SUSPICIOUS, TAIL_SLACK
from .decision import Decision
from .exceedances import Tally, percent, tallies, too_many
from .infinite_ratios import infinite_mean
from .next_runs import more_replicates
from .stated_curves import decide_on_runs, one_run_is_too_few
from .stated_mean import decide_on_average


def judged_row_by_row(ratios: Ratios) -> bool:
    """Whether each row is an exact value, so that one beyond the bound decides."""
    if ratios.tails is not None:
        return not ratios.tails.any()
    design = ratios.design
    return design.exact or not (design.replicated or design.runs)


def beyond_bound(ratios: Ratios) -> Mask:
    excess = ratios.side * (ratios.values - ratios.threshold)
    rounding = ratios.design.rounding
    return excess > (ROUNDING_ALLOWANCE * rounding / ratios.limits if rounding else 0)


def decide_explicit(ratios: Ratios, alpha: float) -> Decision:
    if judged_row_by_row(ratios):
        return _every_row(ratios)
    if ratios.tails is not None:
        return _how_often(ratios, alpha)
    decide = decide_on_average if ratios.design.runs is None else decide_on_runs
    return infinite_mean(ratios) or decide(ratios, alpha)


def _every_row(ratios: Ratios) -> Decision:
    design, failed = ratios.design, beyond_bound(ratios)
    if not failed.any():
        summary = f"None of the {len(failed)} values is {ratios.beyond} the bound."
        return Decision(Verdict.CONSISTENT, summary)
    if _may_be_one_run(ratios) and SCATTERED_SHARE <= failed.mean() <= 1 - SCATTERED_SHARE:
        return one_run_is_too_few(ratios, int(failed.sum()))
    row = int((ratios.side * ratios.values).argmax())
    value, limit = design.sample.values[row], ratios.constant * ratios.limits[row]
    gap = abs(value / limit - 1)
    digits = 4 if not 0 < gap < 1e-3 else 2 - math.floor(math.log10(gap))
    warnings = []
    if gap < 1e-2 and ratios.bound.tolerance is None:
        warnings.append(f"the excess is only {percent(gap)}: if that is rounding, set a tolerance")
    elif not design.exact and ratios.tails is None:
        warnings.append(
            "rows without replicates were taken as exact values; for a claim about a mean, "
            "repeat each setting"
        )
    summary = (
        f"The value is {ratios.beyond} the bound in {failed.sum()} of {len(failed)} rows; the "
        f"worst is {value:.{digits}g} against {limit:.{digits}g}, at {design.place(row)}."
    )
    return Decision(Verdict.VIOLATED, summary, warnings=tuple(warnings))


def _may_be_one_run(ratios: Ratios) -> bool:
    """Whether these are noisy steps, although too far apart to show serial correlation."""
    design = ratios.design
    undecided = design.sample.curves is None and not design.exact and ratios.tails is None
    return undecided and [axis.whole and axis.levels >= DENSE_LEVELS for axis in design.axes] == [
        True
    ]


def _how_often(ratios: Ratios, alpha: float) -> Decision:
    failed = beyond_bound(ratios)
    by_setting, pooled = tallies(ratios, failed)
    where = too_many(ratios, by_setting, pooled, alpha)
    if where is not None:
        return Decision(Verdict.VIOLATED, f"The value is {ratios.beyond} the bound {where}.")
    seen = f"The value is {ratios.beyond} the bound in {failed.sum()} of {len(failed)} trials"
    # Where even no failure at all could not confirm a setting, the settings speak together.
    too_few = np.mean(by_setting.trials * TAIL_SLACK * by_setting.allowed < 2.8) > 0.5
    tally = pooled if too_few else by_setting
    limits = tally.upper_limits()
    excess = np.where(tally.allowed > 0, limits / (TAIL_SLACK * tally.allowed), 0.0)
    group = int(excess.argmax())
    found = (
        f"the failure probability is at most {percent(limits[group])} (95% limit) where "
        f"{percent(tally.allowed[group])} is allowed"
    )
    if excess[group] > 1:
        return more_replicates(
            ratios, f"{seen}, but that shows only that {found}.", _needed(by_setting)
        )
    if (pooled.p_values < SUSPICIOUS / len(pooled.trials)).any():
        summary = f"{seen}: more often than allowed, though not significantly."
        return more_replicates(ratios, summary, 4 * by_setting.trials.astype(float))
    if too_few and len(by_setting.trials) > 1:
        untested = ("single settings, which have too few trials: they were pooled",)
        return Decision(Verdict.CONSISTENT, f"{seen}; {found}.", untested=untested)
    return Decision(Verdict.CONSISTENT, f"{seen}; at the worst setting {found}.")


def _needed(tally: Tally) -> Floats:
    """The trials that would bring each undecided limit within the slack."""
    allowed = np.where(tally.allowed > 0, tally.allowed, np.nan)
    seen = np.minimum(tally.failures / tally.trials, 1.5 * allowed)
    needed = np.maximum(9 * seen / (TAIL_SLACK * allowed - seen) ** 2, 3 / allowed)
    undecided = tally.upper_limits() > TAIL_SLACK * allowed
    return np.where(undecided, np.maximum(needed, 2 * tally.trials), 0.0)
