"""The one test of growth: whether ratios along a family keep growing, without slowing.

Let u be the logarithm of the position, and D the distance in u over which the ratio grows by a
factor e. D is constant for a power, falls for an exponential, and is linear in u for any power of a
logarithm. In each case the ratio, which is exp ∫ du/D, is unbounded. Under a ceiling, D must grow
faster than linearly, and it starts to bend upwards long before the ratio looks flat.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from . import thresholds as limit

_WINDOWS = 4  # values of D: enough for two second differences


class GrowthTrend(Enum):
    UNBOUNDED = auto()
    RISING = auto()  # not levelling off, but slowing, or followed for too short a way
    LEVELLING = auto()


def keeps_growing(decades: Sequence[float], ratios: Sequence[float], **options: float) -> bool:
    """Whether `growth_of` finds the ratios unbounded."""
    return growth_of(decades, ratios, **options) is GrowthTrend.UNBOUNDED


def growth_of(
    decades: Sequence[float],
    ratios: Sequence[float],
    *,
    error: float = limit.FLOAT_ERROR,
    least_span: float = limit.LEAST_SPAN,
) -> GrowthTrend:
    """Judge the last rising stretch of a family. The caller knows whether its end is open.

    Args:
        decades: log10 of each member's position, increasing. Growth as slow as a logarithm
            shows only if five members, the last among them, are evenly spaced.
        ratios: The ratio at each member, finite.
        error: The relative error that the ratios may have.
        least_span: The decades that a family must cover, unless its rise is steep.
    """
    start = rising_from(ratios)
    if len(ratios) - start < limit.LEAST_MEMBERS:
        return GrowthTrend.LEVELLING
    at, values = np.array(decades[start:], dtype=float), np.array(ratios[start:], dtype=float)
    logs = np.log(values)
    span, rise = at[-1] - at[0], logs[-1] - logs[0]
    far_enough = span >= least_span or rise >= math.log(limit.STEEP_RISE)
    if far_enough and rise >= math.log(limit.LEAST_RISE) and _is_not_slowing(at, logs, error):
        return GrowthTrend.UNBOUNDED
    before, last = np.diff(values[-3:] / values[-1]) / np.diff(at[-3:])
    return GrowthTrend.RISING if last >= limit.STEADY_GAIN * before else GrowthTrend.LEVELLING


def rising_from(ratios: Sequence[float]) -> int:
    """The index from which the ratios are positive and rise to the end."""
    start = max(len(ratios) - 1, 0)
    while start > 0 and 0 < ratios[start - 1] < ratios[start]:
        start -= 1
    return start


def _is_not_slowing(at: np.ndarray, logs: np.ndarray, error: float) -> bool:
    def rises(step: float) -> np.ndarray:
        return np.diff(np.interp(at[-1] - step * np.arange(_WINDOWS, -1, -1), at, logs))

    steps = _even_steps(at) or [(at[-1] - at[0]) / _WINDOWS]
    half = (at[-1] - at[0]) / 2  # the first half of a family is often not yet in its regime
    wide = min(steps, key=lambda step: abs(_WINDOWS * step - half))
    wide_rises, last_rises = rises(wide), rises(min(steps))
    if not min(*wide_rises, *last_rises) > 0:
        return False
    if _nears_a_ceiling(wide_rises, error) or _nears_a_ceiling(last_rises, error):
        return False
    if _like_a_power(wide_rises, error):
        return True
    # Over short windows, lower-order terms hide less of a bend, but errors make more of one.
    blur = limit.CLEAR_OF_ERROR * error / last_rises[-1] / (min(steps) / at[-1]) ** 2
    return _like_a_logarithm(wide_rises, wide / at[-1]) and (
        blur > limit.NO_BEND or _like_a_logarithm(last_rises, min(steps) / at[-1])
    )


def _even_steps(at: np.ndarray) -> list[float]:
    """Each spacing at which the last member and four earlier ones lie evenly."""
    back = at[-1] - at[:-1]
    multiples = np.arange(1, _WINDOWS + 1)[:, None]
    return [step for step in back if np.isclose(step * multiples, back).any(axis=1).all()]


def _like_a_power(rises: np.ndarray, error: float) -> bool:
    """D is constant or falls."""
    return bool(
        rises[-1] > error and rises[-1] + error >= limit.STEADY_EXPONENT * rises[:-1].mean()
    )


def _like_a_logarithm(rises: np.ndarray, relative_step: float) -> bool:
    """D grows linearly or less, but for a bend that is dying out."""
    first, second, third = np.diff(1 / rises)
    if min(first, second, third) <= 0:
        return False
    bend = (third / second - 1) / abs(relative_step)  # d log D' / d log u
    fading = third - second < limit.FADING * (second - first)
    return bool(bend <= (limit.FADING_BEND if fading else limit.NO_BEND))


def _nears_a_ceiling(rises: np.ndarray, error: float) -> bool:
    """D lengthens geometrically, as it does for t/(1 + εt) while εt is still tiny."""
    first, second, third = np.diff(1 / rises)
    if min(first, second) <= 0 or third * rises[-1] ** 2 <= limit.CLEAR_OF_ERROR * error:
        return False
    slower, faster = sorted((second / first, third / second))
    return bool(slower > limit.ACCELERATING and faster < limit.REGULAR * slower)
