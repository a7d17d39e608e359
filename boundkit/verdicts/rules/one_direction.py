"""The rule for one direction: does the ratio grow like a power, stay bounded, or is it unclear?"""

from enum import Enum, auto

import numpy as np

from ..data.ratios import UPPER
from ..thresholds import (
    DOUBTFUL_SHARE,
    DOUBTFUL_WEIGHT,
    EXACT_FLAT,
    FALLING_DOUBT,
    LASTING_SLOPE,
    LASTING_WEIGHT,
    MIN_RISE,
    NEGLIGIBLE,
    STAYING_WEIGHT,
    STILL_STEEP,
    USUAL_FLAT,
)
from ..trends.headroom import is_capped
from ..trends.trend import Trend


class State(Enum):
    FAILS = auto()
    HOLDS = auto()
    RISING = auto()  # but it may yet level off
    NOISY = auto()
    FADED = auto()  # the measurement sinks into zeros or noise
    SHORT = auto()


def growth_state(trend: Trend, flat: float) -> State:
    """Whether a ratio that must stay bounded does, with `flat` as the slope it must stay below."""
    grows = trend.measurable and trend.leaves is None and _grows(trend)
    if not trend.testable or not (trend.resolved or _is_lost_in_zeros(trend)):
        return State.RISING if grows else State.SHORT
    if trend.resolved and (is_capped(trend) or _has_turned(trend)):
        return State.HOLDS
    if trend.resolved and grows and not _sinks_below_its_end(trend):
        return State.FAILS
    if not trend.resolved or trend.profile.ceiling is not None:
        return State.HOLDS if _sinks_for_good(trend) else State.FADED
    if _stays_bounded(trend, flat):
        return State.HOLDS
    slopes = trend.slopes
    rising = max(slopes.far.low(), slopes.best.low()) > 0 or slopes.far.margin(0.05) < flat / 2
    return State.RISING if rising or trend.heading else State.NOISY


def _has_turned(trend: Trend) -> bool:
    return trend.profile.ceiling is None and trend.slopes.past_its_peak


def _grows(trend: Trend) -> bool:
    """The ratio rose far enough, and the growth lasts."""
    if trend.rise < MIN_RISE:
        return False
    lasting = LASTING_SLOPE * trend.slope_unit + trend.slope_absorbed_by_bound
    if trend.heading is not None:
        return trend.heading.low > lasting
    return trend.slopes.posterior.chance_above(lasting) >= LASTING_WEIGHT


def _stays_bounded(trend: Trend, flat: float) -> bool:
    doubtful = DOUBTFUL_SHARE * flat * trend.slope_unit
    if trend.heading is not None:
        return trend.heading.high - trend.slope_offset < EXACT_FLAT * trend.slope_unit
    doubt = trend.slopes.posterior.chance_above(doubtful + trend.slope_offset)
    steep = trend.slopes.final - trend.slope_offset >= STILL_STEEP
    return doubt < DOUBTFUL_WEIGHT * USUAL_FLAT / flat and not steep


def no_clear_rise(trend: Trend) -> bool:
    return trend.slopes.whole.low(0.01) < NEGLIGIBLE and trend.rise < MIN_RISE


def _is_lost_in_zeros(trend: Trend) -> bool:
    return bool((trend.cells.has_zeros | (trend.cells.value == 0)).any())


def _sinks_below_its_end(trend: Trend) -> bool:
    ceiling = trend.profile.ceiling
    return ceiling is not None and trend.ratios.side == UPPER and ceiling < trend.profile.height[-1]


def _sinks_for_good(trend: Trend) -> bool:
    """Whether the steps lost in zeros cannot be above the ratio seen before them."""
    profile = trend.profile
    if trend.ratios.side != UPPER or profile.ceiling is None:
        return False
    if (trend.ratios.values > 0).any():
        return profile.ceiling <= profile.height.max(initial=-np.inf)
    # With no event at all there is no ratio to compare with, so the bound is taken as it stands.
    return trend.ratios.design.events is None or profile.ceiling <= 0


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
    stays = slopes.posterior.chance_above(-NEGLIGIBLE / 2)
    # A fall as slow as 1/log(x) still reaches zero, so a floor must be flatter than that.
    flat_enough = slopes.best.low(level) - trend.slope_offset > -min(trend.log_slope, LASTING_SLOPE)
    floor = flat_enough and stays >= STAYING_WEIGHT
    if floor and trend.leaves is None:
        return State.FAILS
    if slopes.far.high() < 0 and stays < FALLING_DOUBT:
        return State.HOLDS
    return State.RISING if slopes.far.margin(0.05) < NEGLIGIBLE else State.NOISY
