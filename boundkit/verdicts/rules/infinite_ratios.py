"""Failures that no constant can mend: diverged runs, a zero bound, a zero under a lower bound."""

import numpy as np
from scipy import special

from ...results import Verdict
from ..data.estimates import estimate
from ..data.ratios import UPPER, Ratios
from ..thresholds import ZEROS_FOR_NEVER
from .decision import Decision
from .exceedances import tallies, too_many
from .rare_events import usual_ratio


def outright_failure(ratios: Ratios, alpha: float) -> Decision | None:
    hopeless = ratios.beyond_any_constant
    if not hopeless.any():
        return None
    if ratios.tails is not None:
        where = too_many(ratios, *tallies(ratios, hopeless), alpha)
        what = "infinite" if ratios.side == UPPER else "zero or negative"
        summary = f"No constant can cover the data: measured/bound is {what} {where}."
        return None if where is None else Decision(Verdict.VIOLATED, summary)
    return infinite_mean(ratios) or (None if ratios.side == UPPER else _no_mean(ratios, alpha))


def infinite_mean(ratios: Ratios) -> Decision | None:
    """One infinite ratio on the wrong side makes the mean infinite."""
    infinite = ratios.values == ratios.side * np.inf
    if not infinite.any():
        return None
    design, row = ratios.design, int(infinite.argmax())
    count = f"{infinite.sum()} of {len(infinite)} rows"
    if ratios.limits[row] == 0:
        summary = (
            f"The bound is zero at {design.place(row)}, where the measurement is "
            f"{design.sample.values[row]:.3g} ({count}): no constant can cover that."
        )
        advice = "if the claim is not meant for that setting, leave it out or state a condition"
    else:
        summary = (
            f"The measurement diverged in {count}, first at {design.place(row)}: its mean is "
            "infinite there, and no constant can cover that."
        )
        advice = "if a share of the runs may fail, state the probability with which the bound holds"
    return Decision(Verdict.VIOLATED, summary, warnings=(advice,))


def _no_mean(ratios: Ratios, alpha: float) -> Decision | None:
    """A lower bound fails where the mean is surely not positive."""
    design = ratios.design
    found = estimate(ratios, design.setting, len(design.trials))
    if design.sample.exact:
        sure = found.value <= 0
    else:
        margin = -special.stdtrit(found.freedom, alpha / len(design.trials))
        sure = found.value + 2 * margin * np.sqrt(found.variance) < 0
        expected = found.count * np.minimum(usual_ratio(ratios) / ratios.event_sizes, 1)
        sure |= (found.value == 0) & (found.variance == 0) & (expected >= ZEROS_FOR_NEVER)
    if not sure.any():
        return None
    place = design.place(design.setting_rows[sure.argmax()])
    summary = f"The measurement is not positive at {place}, so no positive constant fits under it."
    return Decision(Verdict.VIOLATED, summary)
