"""Set aside the rows of every line that rounding has spoilt, and say how far the bound held."""

from dataclasses import dataclass

import numpy as np

from ...display.blocks import number
from ...statements.bound import Bound
from ..thresholds import (
    FALL_TO_CANCELLATION,
    MIN_LEVELS,
    MIN_LEVELS_IF_NOISY,
    STILL_HELD,
    TURNED_BACK,
)
from .arrays import Floats, group_max, group_mean
from .design import SampleDesign
from .ratios import evaluate
from .rounding import FallingLine
from .set_aside import SetAside


@dataclass(frozen=True)
class _Floor:
    first: int  # the first point of the line that is set aside
    held: int  # the last at which the ratio is as before
    level: float


def rounding_floors(design: SampleDesign, bound: Bound) -> SetAside | None:
    """The rows on every line that rounding has spoilt, if there are any."""
    sizes = group_max(design.point, np.abs(design.sample.values), len(design.ranks))
    if not sizes.min() <= np.fmax.reduce(sizes) / FALL_TO_CANCELLATION:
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
    note = (
        f"rounding takes over beyond {held}, at a floor near {number(max(levels), 1)}: the verdict "
        f"holds down to that floor, and {rows.sum():,} of {len(rows):,} rows on or near it were "
        "set aside"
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
    line = FallingLine(design, axis, place[peak:], sizes[peak:], limits[peak:])
    onset = line.cancellation() or line.stall() or line.zeros()
    if onset is None:
        return None
    first, level = peak + onset.first, onset.level
    if bound.direction != "vanishes" and not limits[-1] < limits[first - 1]:
        return None
    while first < min(MIN_LEVELS_IF_NOISY, len(sizes)) and sizes[first] > 0:
        # On a short line every clean level counts.
        if first > 1:
            trend = np.polyfit(place[first - 2 : first], np.log(sizes[first - 2 : first]), 1)
            if not abs(np.polyval(trend, place[first]) - np.log(sizes[first])) < np.log(STILL_HELD):
                break
        elif sizes[first] < TURNED_BACK * level:
            break
        first += 1
    if first == len(sizes):
        return None
    ratios = sizes / limits
    spoilt = ~(ratios <= STILL_HELD * ratios[first - 1]) | (sizes <= level)
    spoilt[:first] = False
    return _Floor(first, int(np.append(spoilt, True).argmax()) - 1, level)
