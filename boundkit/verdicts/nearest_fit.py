"""Find the nearest bound that the data accept, by changing its constant or its powers."""

import math
from dataclasses import replace
from fractions import Fraction

from ..errors import BoundkitError
from .assessment import Assessment
from .data.axes import MeasuredAxis
from .data.scales import StepScale
from .findings import Fit
from .rate_powers import times
from .rules.one_direction import State
from .trends.trend import Trend

DENOMINATORS = (1, 2, 4, 3, 10, 20)  # in order of how usual such powers are
MAX_ROUNDS = 4
LEAST_LEEWAY, MOST_LEEWAY = 0.07, 0.15


def nearest_fit(assessment: Assessment) -> Fit | None:
    if assessment.bound.direction == "vanishes" or not assessment.decision.verdict.fails:
        return None
    try:
        if not assessment.explicit:
            return _other_powers(assessment)
        hidden = replace(assessment, bound=replace(assessment.bound, constant=None))
        if hidden.decision.violation is not None:
            # The ratio keeps growing, so a larger constant would only postpone the failure.
            fit = _other_powers(hidden)
            return fit and _other_constant(assessment.of(fit.bound))
    except BoundkitError:
        pass  # the other bound is negative or infinite at some row, as 1/n is at n = 0
    return _other_constant(assessment) if assessment.explicit else None


def _other_constant(assessment: Assessment) -> Fit | None:
    seen, side = assessment.constant(), assessment.sides[0].side
    if seen is None or not 0 < seen < math.inf or len(assessment.sides) > 1:
        return None
    unit = 10.0 ** (math.floor(math.log10(seen)) - 2)
    constant = float(f"{side * math.ceil(side * seen / unit) * unit:.3g}")
    retest = replace(assessment, bound=replace(assessment.bound, constant=constant))
    verdict = retest.decision.verdict
    return None if verdict.fails else Fit(assessment.bound.rate, constant, verdict)


def _other_powers(assessment: Assessment) -> Fit | None:
    """Mend what fails; then what still rises, if that makes the bound consistent."""
    powers: dict[MeasuredAxis, Fraction] = {}
    current, fit = assessment, None
    for _ in range(MAX_ROUNDS):
        missing = _missing_powers(current, State.RISING if fit else State.FAILS)
        if not any(missing.values()):
            break
        powers |= {axis: powers.get(axis, 0) + power for axis, power in missing.items()}
        current = assessment.of(times(assessment.bound.rate, powers))
        verdict = current.decision.verdict
        if verdict.holds:
            return Fit(current.bound.rate, current.constant(), verdict)
        if fit is not None:
            break
        fit = None if verdict.fails else Fit(current.bound.rate, current.constant(), verdict)
    return fit


def _missing_powers(assessment: Assessment, wanted: State) -> dict[MeasuredAxis, Fraction]:
    """Every single axis at once: a joint direction often fails only through them."""
    axes, violation = assessment.design.axes, assessment.decision.violation
    single = {t: s for states in assessment.states for t, s in states.items() if not t.lines.joint}
    missing = {
        axes[trend.lines.lead]: _simplest_power(trend, trend.lines.lead)
        for trend, state in single.items()
        if state is wanted
    }
    if missing or violation is None:
        return missing
    suspects = [
        trend
        for trend, state in single.items()
        if state is State.RISING and trend.lines.powers @ violation.lines.powers > 0
    ]
    suspect = max(suspects, key=lambda trend: trend.slope.value, default=violation)
    return {axes[suspect.lines.lead]: _simplest_power(violation, suspect.lines.lead)}


def _simplest_power(trend: Trend, axis: int) -> Fraction:
    """The simplest power of one axis that the measured slope allows."""
    slope, pace = trend.slope, float(trend.lines.powers[axis])
    power = trend.ratios.side * slope.value / pace
    if trend.lines.per_step is not None:  # no rate per step is simpler than another
        scale = trend.ratios.design.axes[axis].scale
        assert isinstance(scale, StepScale)
        return Fraction(power * trend.lines.per_step / scale.unit)
    leeway = min(max(slope.margin(0.025), LEAST_LEEWAY), MOST_LEEWAY)
    candidates = [Fraction(round(power * parts), parts) for parts in DENOMINATORS]
    return next((c for c in candidates if c and abs(c - power) <= leeway), candidates[-1])
