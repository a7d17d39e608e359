"""The rule for one direction: does the ratio grow like a power, stay bounded, or is it unclear?"""

import math
from enum import Enum, auto

import numpy as np

from ..data.profile import far_half
from ..data.ratios import UPPER
from ..trends.slopes import Slope
from ..trends.trend import Trend

NEGLIGIBLE = 0.05  # a slope below this is no growth
USUAL_FLAT = 0.2
MATTERS = math.log(2.3)  # a change of regime, or of cache, easily doubles a true ratio
MATTERS_IF_SPARSE = math.log(3)  # three steps can hardly show a ratio levelling off
# Growth lasts if the curves that end up steeper than this slope have this much of the weight.
LASTING_SLOPE, LASTING = 0.1, 0.72
DOUBT = 0.033  # the most weight that growing curves may keep, if a ratio is to pass as bounded
STAYING = 0.9
PLAIN_RISE = math.log(8)
VAST_RISE = math.log(1000)  # over a wide range, some curve always bends just past the data
SHORT_RISE = math.log(2)
BUMP = math.log(1.5)  # as much as rounding a small parameter may do
MOSTLY = 0.65
END = 0.1  # a stretch so short that it gives the slope at the far end


class State(Enum):
    FAILS = auto()
    HOLDS = auto()
    RISING = auto()  # but it may yet level off
    NOISY = auto()
    FADED = auto()  # the measurement sinks into zeros or noise
    SHORT = auto()


def growth_state(trend: Trend, level: float, flat: float) -> State:
    """Whether a ratio that must stay bounded does. `level` is the chance of a false alarm."""
    if not trend.testable:
        return State.RISING if _rises_steeply(trend, flat) else State.SHORT
    if not trend.resolved:
        return State.HOLDS if _sinks_for_good(trend) else State.FADED
    if trend.leaves is None and _unbounded(trend, level):
        return State.FAILS
    if trend.profile.ceiling is not None:
        return State.HOLDS if _sinks_for_good(trend) or _fades_late(trend, flat) else State.FADED
    if _bounded(trend, flat) or _bends_down(trend, flat) or _catches_up(trend):
        return State.HOLDS
    slopes = trend.slopes
    rising = max(slopes.far.low(), slopes.best.low()) > 0 or slopes.far.margin(0.05) < flat / 2
    return State.RISING if rising else State.NOISY


def _unbounded(trend: Trend, level: float) -> bool:
    ceiling = trend.profile.ceiling
    if ceiling is not None and trend.ratios.side == UPPER and ceiling < trend.profile.height[-1]:
        return False
    least = MATTERS if len(trend.profile.position) > 3 else MATTERS_IF_SPARSE
    return _plain(trend) or (trend.slopes.rise >= least and _grows(trend, level) and _lasts(trend))


def no_clear_rise(trend: Trend) -> bool:
    return trend.slopes.whole.low(0.01) < NEGLIGIBLE and trend.slopes.rise < MATTERS


def _excess(trend: Trend, slope: Slope, level: float) -> float:
    return slope.low(level) - trend.slope_absorbed_by_bound(slope.length)


def _grows(trend: Trend, level: float) -> bool:
    stretches = (trend.slopes.far, trend.slopes.whole)
    return any(_excess(trend, slope, level / 2) > NEGLIGIBLE for slope in stretches)


def _lasts(trend: Trend) -> bool:
    return trend.slopes.chance_above(trend.slope_absorbed_by_bound(END) + LASTING_SLOPE) >= LASTING


def _plain(trend: Trend) -> bool:
    """A large and steady rise at every step is enough. Where the curves apply, it must be vast."""
    least = VAST_RISE if trend.cells.replicated and not trend.slopes.bumpy else PLAIN_RISE
    profile = trend.profile
    steps = np.diff(profile.height) / np.diff(profile.position) - trend.slope_absorbed_by_bound(
        profile.span
    )
    rise = float(steps @ np.diff(profile.position))
    variance = profile.variance * trend.cells.replicated
    noise = math.sqrt(variance[0] + variance[-1])
    dips = 2 * np.sqrt(variance[1:] + variance[:-1]) / np.diff(profile.position)  # by chance
    if len(steps) < 4 or (steps + dips).min() <= 0:
        return False
    pace = 0.75 * rise / profile.span
    steady = steps[-1] >= pace and steps[-2] >= min(pace, 0.5)
    return bool(steady and rise >= max(least, 4 * noise))


def _bounded(trend: Trend, flat: float) -> bool:
    slopes, slope_offset = trend.slopes, trend.slope_offset
    if min(slopes.far.low(), slopes.final) - slope_offset > NEGLIGIBLE:
        return False
    # An easing fall may be a lower-order term, so the whole line cannot vouch for its end.
    easing = slopes.near.high(0.2) < 0 and slopes.far.low(0.2) > slopes.near.value
    return (
        min(slopes.far.high(), np.inf if easing else slopes.whole.high()) - slope_offset
        < 1.5 * flat
        and slopes.far.high() - slope_offset < 3 * USUAL_FLAT
        and slopes.chance_above(0.75 * flat + slope_offset) < DOUBT * USUAL_FLAT / flat
    )


def _bends_down(trend: Trend, flat: float) -> bool:
    """Kinks and bumps widen every interval, yet a ratio that only falls through them is bounded."""
    profile = trend.profile
    if trend.cells.replicated and not trend.slopes.bumpy:
        return False
    rises, lengths = np.diff(profile.height), np.diff(profile.position)
    if not trend.cells.replicated:
        return bool((rises / lengths)[-max(3, len(rises) // 2) :].max() < NEGLIGIBLE / 2)
    error = np.sqrt(profile.variance[1:] + profile.variance[:-1])
    climbs = rises - 2 * error > NEGLIGIBLE * lengths
    if climbs[-1] and (climbs[-2] or rises[-1] > BUMP):
        return False
    far = far_half(profile.position)
    middle, low = int(far.argmax()), profile.height - np.sqrt(profile.variance)
    high = profile.height + np.sqrt(profile.variance)
    allowed = low[: middle + 1].max() + flat / 2 * (profile.position - profile.position[middle])
    rebound = rises[-2:].sum() > BUMP
    return bool(((high <= allowed)[middle + 1 :].all() and not rebound) or rises[-2:].max() < -BUMP)


def _catches_up(trend: Trend) -> bool:
    """A ratio may climb a little, or back to an old level, as a term of the bound takes over."""
    far = trend.slopes.far
    absorbed = trend.slope_absorbed_by_bound(far.length)
    if absorbed <= NEGLIGIBLE or far.value - absorbed >= NEGLIGIBLE:
        return False
    slight = trend.slopes.rise < MATTERS and far.high() < min(absorbed / 2, 1.25 * USUAL_FLAT)
    return slight or trend.below_earlier_level


def _fades_late(trend: Trend, flat: float) -> bool:
    """Whether a bounded ratio is lost in zeros only at the very end."""
    late = trend.profile.span >= MOSTLY * trend.lines.span
    return trend.ratios.side == UPPER and late and _bounded(trend, flat)


def _sinks_for_good(trend: Trend) -> bool:
    """Whether the steps lost in zeros cannot be above the ratio seen before them."""
    profile = trend.profile
    if trend.ratios.side != UPPER or profile.ceiling is None:
        return False
    never_positive = not (trend.ratios.values > 0).any()
    return never_positive or profile.ceiling <= profile.height.max(initial=-np.inf)


def _rises_steeply(trend: Trend, flat: float) -> bool:
    """On a range too short to accuse, a clear rise still rules out calling the bound consistent."""
    if not trend.measurable or trend.leaves is not None:
        return False
    slope = trend.slopes.whole
    return _excess(trend, slope, 0.01) > flat and slope.value * slope.length >= SHORT_RISE


def vanishing_state(trend: Trend, level: float) -> State:
    """Whether a measurement that must fall to zero does."""
    if not trend.testable:
        return State.SHORT
    profile = trend.profile
    if profile.ceiling is not None and _sinks_for_good(trend):
        return State.HOLDS
    if not trend.resolved:
        return State.FADED
    slopes = trend.slopes
    stays = slopes.chance_above(-NEGLIGIBLE / 2)
    # A fall as slow as 1/log(x) still reaches zero, so a floor must be flatter than that.
    floor = (
        slopes.best.low(level) - trend.slope_offset > -min(trend.log_slope, 0.1)
        and stays >= STAYING
    )
    if floor and trend.leaves is None:
        return State.FAILS
    if slopes.far.high() < 0 and stays < 0.05:
        return State.HOLDS
    return State.RISING if slopes.far.margin(0.05) < NEGLIGIBLE else State.NOISY
