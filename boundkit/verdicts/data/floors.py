"""Rounding floors: where a falling error stops at the precision of the arithmetic.

A real floor, such as a bias or the noise of SGD, violates a bound that keeps falling. So a floor is
put down to rounding only if it lies where rounding does, and is not approached smoothly.
"""

from dataclasses import dataclass

import numpy as np

from ...display.blocks import number
from ...statements.bound import Bound
from ..thresholds import (
    COARSE_FLOOR,
    DOUBLE_FLOOR,
    DOUBLE_FLOOR_IF_NOISY,
    FALL_TO_FLOOR,
    FINE_CHANGE,
    FLOOR_MARGIN,
    MIN_LEVELS,
    MIN_LEVELS_IF_NOISY,
    SMOOTH_LEVELS,
    STALLED,
    STALLED_IF_GEOMETRIC,
    STILL_HELD,
    TURNED_BACK,
)
from .arrays import Floats, group_max, group_mean
from .design import SampleDesign
from .exactness import zigzags
from .ratios import evaluate
from .set_aside import SetAside


@dataclass(frozen=True)
class _Floor:
    first: int  # the first point of the line that is set aside
    held: int  # the last at which the ratio is as before
    level: float


def rounding_floors(design: SampleDesign, bound: Bound) -> SetAside | None:
    """The rows on every line that rounding has spoilt, if there are any."""
    sizes = group_max(design.point, np.abs(design.sample.values), len(design.ranks))
    scale = max(float(sizes[np.isfinite(sizes)].max(initial=0)), 1.0)
    if not sizes.min() <= COARSE_FLOOR * scale:
        return None
    limits = group_mean(design.point, evaluate(bound.rate, design))
    aside, levels, reaches = np.zeros(len(sizes), dtype=bool), [], {}
    for index in sorted(design.bundles, key=lambda index: not design.axes[index].geometric):
        axis, place = design.axes[index], design.coordinates[:, index]
        for points in design.lines_along(index):
            for end in axis.ends:
                line = points[:: end * axis.scale.orientation]
                line = line[np.isfinite(place[line] + sizes[line]) & ~aside[line]]
                floor = _floor(design, bound, index, end * place[line], sizes[line], limits[line])
                if floor is not None:
                    aside[line[floor.first :]] = True
                    levels.append(floor.level)
                    reaches.setdefault(axis.name, []).append(line[floor.held])
    if not levels:
        return None
    rows = aside[design.point]
    held = " and ".join(_range(name, design.columns[name][at]) for name, at in reaches.items())
    size = f"near {number(max(levels), 1)}" if max(levels) else "where the values turn to zero"
    note = (
        f"rounding takes over beyond {held}, at a floor {size}: the verdict holds down to that "
        f"floor, and {rows.sum():,} of {len(rows):,} rows on or near it were set aside"
    )
    return SetAside(rows, note, max(levels))


def _range(name: str, values: Floats) -> str:
    low, high = number(values.min(), 2), number(values.max(), 2)
    return f"{name} = {low}" if low == high else f"{name} = {low} to {high}, line by line"


def _floor(
    design: SampleDesign, bound: Bound, axis: int, place: Floats, sizes: Floats, limits: Floats
) -> _Floor | None:
    """The floor of one line, whose points run toward an open end."""
    if len(sizes) < MIN_LEVELS or not sizes.max() > 0:
        return None
    peak = int(sizes[: np.where(sizes > 0, sizes, np.inf).argmin() + 1].argmax())
    scale = max(sizes[peak], 1.0)
    zeros = int(np.flatnonzero(sizes).max()) + 1  # where only zeros are left
    # Single values on a floor can be far below it, so its level is read from three in a row.
    padded = np.append(sizes[:zeros], [0.0, 0.0])
    envelope = np.max([padded[:-2], padded[1:-1], padded[2:]], axis=0)[peak:]
    level = float(envelope[envelope > 0].min())
    first = peak + int((envelope <= FLOOR_MARGIN * level).argmax())
    stretch = slice(peak, zeros)
    if not (
        first > peak
        and level <= min(COARSE_FLOOR * scale, sizes[peak] / FALL_TO_FLOOR)
        and _is_rounding(design, axis, place[stretch], sizes[stretch], first - peak, level, scale)
    ):
        # The values may also turn to zeros, just where they were due to become tiny.
        first, level = zeros, 0.0
        if first == len(sizes) or sizes[first - 1] > sizes[peak] / FALL_TO_FLOOR:
            return None
        due = sizes[first - 1] * limits[first] / limits[first - 1]
        if not due <= (DOUBLE_FLOOR if _noisy(design, axis) else COARSE_FLOOR) * scale:
            return None
    if bound.direction != "vanishes" and not limits[-1] < limits[first - 1]:
        return None
    if bound.direction == "upper" and (sizes < (bound.constant or 0) * limits)[first:].all():
        return None
    while 1 < first < min(MIN_LEVELS_IF_NOISY, zeros):  # on a short line every clean level counts
        trend = np.polyfit(place[first - 2 : first], np.log(sizes[first - 2 : first]), 1)
        if abs(np.polyval(trend, place[first]) - np.log(sizes[first])) > np.log(STILL_HELD):
            break
        first += 1
    ratios = sizes / limits
    spoilt = ~(ratios <= STILL_HELD * ratios[first - 1]) | (sizes <= level)
    spoilt[:first] = False
    return _Floor(first, int(np.append(spoilt, True).argmax()) - 1, level)


def _noisy(design: SampleDesign, axis: int) -> bool:
    """Whether the rows are independent trials, and not the steps of an iteration."""
    return design.replicated and not (design.exact or design.axes[axis].geometric)


def _is_rounding(
    design: SampleDesign,
    axis: int,
    place: Floats,
    sizes: Floats,
    first: int,
    level: float,
    scale: float,
) -> bool:
    """Whether the values from `first` on, which come down to `level`, behave as rounding does."""
    tail, geometric = sizes[first:], design.axes[axis].geometric
    changes = np.diff(tail) / level
    falling = (changes <= 0).all() and tail[-1] > 0
    if falling and (changes < 0).any() and changes[changes < 0].max() > -FINE_CHANGE:
        return False
    earlier = max(first - 1 - first // 4, 1) - 1
    before = np.log(sizes[earlier] / sizes[first - 1]) / (place[first - 1] - place[earlier])
    start = first - 1 if geometric else first + int((tail <= TURNED_BACK * level).argmax())
    start = min(start if geometric or falling else first + int(tail.argmin()), len(sizes) - 2)
    after = np.log(sizes[start] / max(sizes[-1], level)) / (place[-1] - place[start])
    stuck = (changes[tail[1:] > 0] == 0).any()
    if not (after < (STALLED_IF_GEOMETRIC if geometric else STALLED) * before or first == 1):
        return False
    noisy = _noisy(design, axis)
    if level <= (DOUBLE_FLOOR_IF_NOISY * sizes[0] if noisy else DOUBLE_FLOOR * scale):
        return stuck or geometric or not falling or len(tail) <= MIN_LEVELS or noisy
    if stuck or geometric or design.replicated:
        return bool(stuck)
    last_third = np.median(tail[-max(len(tail) // 3, 1) :])
    if design.axes[axis].high <= 1 and len(tail) < SMOOTH_LEVELS:  # a step size, in few levels
        return bool(last_third > STILL_HELD * tail.min())
    erratic = design.axes[axis].high <= 1 or zigzags(place[first:], tail).any()
    return bool(last_third >= TURNED_BACK * level and erratic)
