"""The verdict on a bound whose constant is stated, setting by setting."""

import math

import numpy as np

from ...results import Verdict
from ..data.arrays import Floats, Mask
from ..data.ratios import UPPER, Ratios
from ..thresholds import (
    FLOAT_NOISE,
    ROUNDING_ALLOWANCE,
    SCATTERED_SHARE,
    SCATTERED_STEPS,
    STANDS_OUT,
    SUSPICIOUS,
    TAIL_SLACK,
)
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
    if not failed.any() and (unseen := _unresolved_zeros(ratios)).any():
        return Decision(
            Verdict.INCONCLUSIVE,
            f"No value is above the bound, but {unseen.sum()} of {len(unseen)} are zeros where "
            "the bound is smaller than any value seen. A frequency of zero confirms nothing.",
            remedy=(
                "give a row for each trial, so that they can be counted; or, if the zeros are "
                "exact, state the bound with probability 1",
            ),
        )
    if not failed.any():
        summary = f"None of the {len(failed)} values is {ratios.beyond} the bound."
        return Decision(Verdict.CONSISTENT, summary)
    if _may_scatter_about_the_bound(ratios, failed):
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


def _unresolved_zeros(ratios: Ratios) -> Mask:
    """The zeros among single rows that may be frequencies, too coarse to show the bound."""
    sample = ratios.design.sample
    values, bound = sample.values, ratios.constant * ratios.limits
    resolution = values[values > 0].min(initial=1.0)
    frequencies = ((values >= 0) & (values <= 1)).all() and resolution > FLOAT_NOISE
    in_doubt = frequencies and ratios.side == UPPER and ratios.tails is None and not sample.exact
    return (values == 0) & (bound > 0) & (bound < resolution) & in_doubt


def _may_scatter_about_the_bound(ratios: Ratios, failed: Mask) -> bool:
    """Whether these may be the noisy steps of a run, too far apart to show serial correlation."""
    design = ratios.design
    undecided = design.sample.curves is None and not design.exact and ratios.tails is None
    if not undecided or [axis.whole for axis in design.axes] != [True]:
        return False
    steps = np.argsort(design.sample.columns[design.axes[0].name])
    logs = np.log(np.abs(ratios.values[steps] / ratios.constant))
    least = [noise for count, noise in SCATTERED_STEPS.items() if len(steps) >= count]
    if not least or failed.mean() > 1 - SCATTERED_SHARE:
        return False
    noise = np.median(np.abs(np.diff(logs, 2)))
    stands_out = (ratios.side * logs).max() > STANDS_OUT * noise
    return not (noise < min(least) or (failed.mean() < SCATTERED_SHARE and stands_out))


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
