"""Rows that say nothing about a bound: those before it starts, and those beyond the floats."""

from dataclasses import dataclass

import numpy as np

from ...display.blocks import number
from ...formulas.tree import is_a, walk
from ...statements.bound import Bound
from ..thresholds import MIN_LEVELS_IF_PRECISE
from .arrays import Floats, Mask, first_rows
from .axes import MeasuredAxis
from .design import SampleDesign
from .ratios import evaluate

# Ratios beyond this, on a geometric axis, would overflow when squared.
FLOAT_RANGE = 1e100
MAX_LISTED = 4


@dataclass(frozen=True, eq=False)
class SetAside:
    rows: Mask
    note: str
    rounding: float = 0.0  # the size of the rounding error, if that is the reason


def first_rows_without_bound(design: SampleDesign, bound: Bound) -> SetAside | None:
    """A hidden constant speaks of what follows the start, such as n log n does after n = 1."""
    limits = evaluate(bound.rate, design)
    unusable = ~_usable(limits)
    if not any(is_a(node, "log", "ln") for node in walk(bound.rate.expanded()._tree)):
        unusable &= ~(limits < 0)  # log log n starts below zero; any other sign is a mistake
    aside, places = np.zeros(len(limits), dtype=bool), []
    if bound.constant is not None or not unusable.any():
        return None
    for axis in (axis for axis in design.axes if axis.geometric):  # not those that underflow
        column = design.sample.columns[axis.name]
        third = np.unique(column)[:3][-1]
        unusable &= (column <= third) | ~_usable(_moved_to(design, bound, axis, third))
    for axis in design.axes:
        column = design.sample.columns[axis.name]
        for start, end in ((axis.low, axis.high), (axis.high, axis.low)):
            # At an open end a zero bound is a claim, and an undefined one is still none.
            is_open = (1 if start > end else -1) * axis.scale.orientation in axis.ends
            at_start, at_end = (_moved_to(design, bound, axis, level) for level in (start, end))
            inner = axis.low + (axis.high - axis.low) / 2
            found = unusable & ~aside & ~_usable(at_start)
            found &= _usable(at_end) | _usable(_moved_to(design, bound, axis, inner))
            found &= (column == start) & ~np.isfinite(limits) if is_open else _early(column, start)
            if found.any():
                aside |= unusable & np.isin(column, column[found])
                places.append(_levels_text(axis.name, column[found]))
    note = (
        f"{_rows(aside)} set aside at {' and '.join(places)}: the bound is zero or undefined there"
    )
    return SetAside(aside, note) if places else None


def rows_beyond_floats(design: SampleDesign, bound: Bound) -> SetAside | None:
    """A geometric bound soon overflows or underflows, or leaves the measurement far behind."""
    aside, places = np.zeros(len(design.setting), dtype=bool), []
    for axis in (axis for axis in design.axes if axis.geometric):
        limits, values = evaluate(bound.rate, design), np.abs(design.sample.values)
        column = design.sample.columns[axis.name]
        tiny, huge = np.abs(limits) < np.finfo(float).tiny, np.isinf(limits)
        apart = np.abs(np.log(values / limits)) > np.log(FLOAT_RANGE)
        found = (tiny | huge | (apart & _usable(values))) & (column > axis.low)
        if bound.constant is not None:  # one value beyond a stated constant decides
            found &= huge | (values < np.finfo(float).tiny)
        # Fewer levels would leave nothing to judge, although the ratio has left the floats.
        if len(np.unique(column[~found])) < MIN_LEVELS_IF_PRECISE:
            found &= huge
        if found.any():
            aside |= found
            places.append(f"{axis.name} = {number(column[found].min())}")
    note = (
        f"{_rows(aside)} set aside from {' and '.join(places)} on: the bound is out of range there"
    )
    return SetAside(aside, note) if places else None


def _usable(limits: Floats) -> Mask:
    return (limits > 0) & (limits < np.inf)


def _moved_to(design: SampleDesign, bound: Bound, axis: MeasuredAxis, level: float) -> Floats:
    """The bound at each row, if one axis were at this level and the columns tied to it followed."""
    columns = dict(design.sample.columns)
    index = design.axes.index(axis)
    row = int(np.abs(columns[axis.name] - level).argmin())
    for name, column in design.sample.columns.items():
        if name == axis.name or _follows(design, index, column):
            columns[name] = np.full(len(column), column[row])
    return np.broadcast_to(bound.rate(**columns), design.setting.shape)


def _follows(design: SampleDesign, axis: int, column: Floats) -> bool:
    rank = design.ranks[design.point, axis]
    return bool((column == column[first_rows(rank)][rank]).all())


def _early(column: Floats, start: float) -> Mask:
    """The rows in the first half of the levels."""
    middle = np.median(np.unique(column))
    return column < middle if start < middle else column > middle


def _rows(aside: Mask) -> str:
    return f"{aside.sum():,} row{'s' * int(aside.sum() > 1)}"


def _levels_text(name: str, values: Floats) -> str:
    levels = [number(level) for level in np.unique(values)]
    listed = ", ".join(levels) if len(levels) <= MAX_LISTED else f"{levels[0]} to {levels[-1]}"
    return f"{name} = {listed}"
