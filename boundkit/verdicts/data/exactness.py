"""Whether a table's values carry no noise. Noise makes slopes zigzag, and a formula does not."""

from collections.abc import Callable

import numpy as np

from ..thresholds import (
    COARSEST_PRINT,
    DENSE_LEVELS,
    DENSE_ZIGZAGS,
    FLOAT_NOISE,
    GENTLE_BEND,
    MIN_LEVELS_IF_NOISY,
    MIN_LEVELS_IF_PRECISE,
    PRECISE,
    RECURRENCE_GAIN,
    RECURRENCE_ORDER,
    SHRINKING,
    SMOOTH_LEVELS,
    SMOOTH_SHARE,
    ZIGZAG,
    ZIGZAG_SHARE,
)
from .arrays import Floats, Mask, group_max
from .design import SampleDesign

MAX_LINES = 30


def rough_axes_if_exact(design: SampleDesign) -> frozenset[int] | None:
    """None for noisy data. For exact data, the axes along which they lie on no smooth curve."""
    values, size = design.sample.values, len(design.trials)
    if not design.axes or np.sum(~((values > 0) & np.isfinite(values))) > max(len(values) / 10, 1):
        return None
    largest = group_max(design.setting, values, size)
    if (largest[design.setting] > values * (1 + FLOAT_NOISE)).any():
        return None
    if design.replicated:
        # Two values may be events and non-events.
        return frozenset() if len(np.unique(largest)) > 2 else None
    if size > len(design.ranks):  # the points were merged, which averages any noise away
        return frozenset() if len(design.axes) == 1 and _smooth_rows(design) else None
    heights = group_max(design.point, values, size)
    rounding = np.minimum(_print_unit(heights) / np.abs(heights), COARSEST_PRINT)
    exact, rough = False, set()
    for axis in design.bundles:
        place = design.coordinates[:, axis]
        toward = (design.axes[axis].ends or (1,))[0] * design.axes[axis].scale.orientation
        usable = np.isfinite(place + np.log(heights))
        lines = [line[usable[line]][::toward] for line in design.lines_along(axis)]
        lines = [line for line in lines if len(line) >= MIN_LEVELS_IF_PRECISE]
        sampled = lines[:: len(lines) // MAX_LINES + 1]
        smooth = [_smooth(place[line], heights[line], rounding[line]) for line in sampled]
        if smooth and np.mean(smooth) >= SMOOTH_SHARE:
            exact = True
        elif smooth:
            rough.update(map(int, np.flatnonzero(design.bundles[axis])))
            pairs = zip(smooth, sampled, strict=True)
            exact |= all(fits or _recurrent(heights[line]) for fits, line in pairs)
    return frozenset(rough) if exact else None


def _recurrent(values: Floats) -> bool:
    """Whether the values or their squares oscillate by a linear recurrence, as under momentum."""
    if len(values) < 5 * RECURRENCE_ORDER:
        return False

    def misses(series: Floats, order: int) -> float:
        windows = np.lib.stride_tricks.sliding_window_view(series, RECURRENCE_ORDER + 1)
        windows = np.nan_to_num(windows / windows.max(axis=1, keepdims=True))
        past, present = windows[:, -1 - order : -1], windows[:, -1]
        errors = present - past @ np.linalg.lstsq(past, present, rcond=None)[0]
        return float(np.quantile(np.abs(errors), 0.9))

    return any(
        misses(series, RECURRENCE_ORDER) < RECURRENCE_GAIN * misses(series, 2)
        for series in (values, values**2)
    )


def _smooth_rows(design: SampleDesign) -> bool:
    axis, rows = design.axes[0], design.setting_rows
    place = axis.scale.coordinate(design.sample.columns[axis.name][rows])
    values = design.sample.values[rows]
    return _smooth(place, values, np.minimum(_print_unit(values) / values, COARSEST_PRINT))


def _smooth(place: Floats, values: Floats, rounding: Floats) -> bool:
    turns, changes = zigzags(place, values, rounding), np.abs(np.diff(np.log(values)))
    resumes = (changes[:-1] == 0) & (changes[1:] > ZIGZAG + 20 * rounding[2:])
    if resumes.sum() > 1 and (values != values.round()).any():  # like the best value so far
        return False
    if len(values) >= DENSE_LEVELS:
        stretch = DENSE_LEVELS - 3
        most = np.convolve(turns, np.ones(stretch), "valid").max()
        return most <= DENSE_ZIGZAGS * stretch and not _wanders(place, values, rounding)
    if len(values) <= MIN_LEVELS_IF_NOISY:  # one odd last value makes no zigzag
        earlier, later = _bends(place, values)[-2:]
        shrinking = abs(later) <= max(SHRINKING * abs(earlier), PRECISE)
        gentle = abs(later) <= GENTLE_BEND and SHRINKING < later / earlier < 1 / SHRINKING
        return not turns.any() and bool(shrinking or gentle)
    return not turns[3 - SMOOTH_LEVELS :].any()


def _wanders(place: Floats, values: Floats, rounding: Floats) -> bool:
    """A running sum of random terms is smooth from step to step, and zigzags seen from afar."""
    if (values == values.round()).all():  # exact counts often wobble with the digits of n
        return False
    distance = np.abs(place - place[0])
    levels = np.unique(np.searchsorted(distance, np.linspace(0, distance[-1], DENSE_LEVELS)))
    turns = zigzags(place[levels], values[levels], rounding[levels] + COARSEST_PRINT / 2)
    return bool(turns.sum() > DENSE_ZIGZAGS * DENSE_LEVELS)


def zigzags(place: Floats, values: Floats, rounding: Floats | float = 0.0) -> Mask:
    """For every four values in a row, whether a change of log slope is taken back by the next."""
    bends = _bends(place, values)
    allowed = ZIGZAG + 2 * np.broadcast_to(rounding, values.shape)[2:-1]
    smaller = np.minimum(np.abs(bends[:-1]), np.abs(bends[1:]))
    return (-bends[1:] / bends[:-1] > ZIGZAG_SHARE) & (smaller > allowed)


def _bends(place: Floats, values: Floats) -> Floats:
    """Second differences of the log, as they would be at the smaller of the two spacings."""
    lengths = np.abs(np.diff(place))
    return np.diff(np.diff(np.log(values)) / lengths) * np.minimum(lengths[1:], lengths[:-1])


def _print_unit(values: Floats) -> Floats:
    """The last digit with which the values were written. Whole numbers count as exact."""
    finite = values[np.isfinite(values) & (values > 0)]
    if (finite == finite.round()).all():
        return np.zeros(len(values))

    def unit(magnitude: Callable[[Floats], Floats], most: int) -> Floats:
        for digits in range(1, most + 1):
            scaled = finite / magnitude(finite) * 10.0**digits
            if np.allclose(scaled, scaled.round(), rtol=1e-13, atol=0):
                return magnitude(values) / 10.0**digits
        return np.zeros(len(values))

    return np.fmax(unit(np.ones_like, 10), unit(lambda x: 10 ** np.floor(np.log10(x)), 4))
