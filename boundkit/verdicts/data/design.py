"""Where a sample's rows lie: its axes, its points, and which axes move together."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...display.blocks import number
from ...formulas.rate import Rate
from .arrays import Floats, Ints, Mask, combine, first_rows, group_mean, relabel
from .axes import MeasuredAxis, measured_axis
from .sample import Sample
from .scales import LogScale, scale_for

MAX_POINTS = 12_000  # beyond this, neighbouring settings are merged...
MERGED_POINTS = 3_000  # ...into about this many
TIED_CORRELATION = 0.999


@dataclass(frozen=True, eq=False)
class Runs:
    """Rows that are the steps of curves. The rows of one run are one observation."""

    axis: int  # the step
    run: Ints  # of each row, numbered from zero at each setting of the other axes
    correlation: float | None  # between neighbouring steps; None if the user said so

    @cached_property
    def count(self) -> int:
        return int(self.run.max()) + 1


@dataclass(frozen=True, eq=False)
class Events:
    """Rare values that may carry a mean: positive ones among zeros, or a heavy tail."""

    size: Floats  # at each setting, of an event that may not have been seen
    carried: Mask  # the settings whose mean needs an exact interval
    rare: Mask  # those of them at which most trials are zero
    heavy: bool
    tail_index: float  # less one standard error; from 1 on, the mean may be infinite


@dataclass(frozen=True, eq=False)
class SampleDesign:
    sample: Sample
    axes: tuple[MeasuredAxis, ...]
    setting: Ints  # of each row; rows of one setting are replicates
    point: Ints  # of each row: its setting, unless there are so many that they were merged
    ranks: Ints  # points by axes
    coordinates: Floats  # points by axes; NaN where an axis is not positive
    clusters: Ints | None  # of each row, numbered across settings
    runs: Runs | None = None  # if the rows are the steps of curves
    events: Events | None = None  # if rare values may carry the mean
    exact: bool = False  # the values carry no noise, as the sample says or its smoothness shows
    rough_axes: frozenset[int] = frozenset()  # along which exact values still scatter
    rounding: float = 0.0  # the size of the rounding error, where a floor has shown it
    on_floor: Sample | None = None  # the rows that were set aside for it, to be drawn

    @cached_property
    def trials(self) -> Ints:
        """The number of rows at each setting."""
        return np.bincount(self.setting)

    @cached_property
    def setting_rows(self) -> Ints:
        return first_rows(self.setting)

    @cached_property
    def replicated(self) -> bool:
        return bool(np.mean(self.trials > 1) >= 0.5)

    def rescaled(self, scales: Mapping[int, LogScale]) -> "SampleDesign":
        """The same points, with some axes on other scales."""
        axes, coordinates = list(self.axes), self.coordinates.copy()
        for index, scale in scales.items():
            axes[index] = replace(axes[index], scale=scale)
            column = scale.coordinate(self.sample.columns[axes[index].name])
            coordinates[:, index] = group_mean(self.point, column)
        return replace(self, axes=tuple(axes), coordinates=coordinates) if scales else self

    def lines_along(self, axis: int) -> list[Ints]:
        """The points that differ in this axis and those tied to it, in order of its level."""
        leader = next(lead for lead, powers in self.bundles.items() if powers[axis])
        line = combine(self.ranks[:, [other for other in self.bundles if other != leader]])
        order = np.lexsort((self.columns[self.axes[axis].name], line))
        return np.split(order, np.flatnonzero(np.diff(line[order])) + 1)

    def line_of_rows(self, axis: int) -> Ints:
        """For each row, a number for its setting of the free axes other than this one."""
        others = [self.axes[other].name for other in self.bundles if other != axis]
        ranks = [relabel(self.sample.columns[name][self.setting_rows]) for name in others]
        return combine(np.array(ranks, np.intp).reshape(-1, len(self.trials)).T)[self.setting]

    def units(self, cells: Ints) -> Ints | None:
        """Number the groups of rows that share a cell and their randomness; None if none do."""
        return self.clusters if self.runs is None else combine(np.array([cells, self.runs.run]).T)

    @cached_property
    def columns(self) -> dict[str, Floats]:
        """Every column's value at each point."""
        rows = first_rows(self.point)
        return {
            name: column[rows] if name in self.sample.axes else group_mean(self.point, column)
            for name, column in self.sample.columns.items()
        }

    @cached_property
    def spans(self) -> Floats:
        return np.nan_to_num(np.fmax.reduce(self.coordinates) - np.fmin.reduce(self.coordinates))

    @cached_property
    def bundles(self) -> dict[int, Floats]:
        """For each axis that moves freely, the powers with which every axis follows it."""
        bundles: dict[int, Floats] = {}
        for axis in map(int, np.argsort(-self.spans.round(9), kind="stable")):
            leader = next((other for other in bundles if self._tied(other, axis)), None)
            if leader is None:
                bundles[axis] = np.eye(len(self.axes))[axis]
            else:
                x, y = self.coordinates[:, leader], self.coordinates[:, axis]
                bundles[leader][axis] = np.polyfit(x, y, 1)[0]
        return dict(sorted(bundles.items()))

    def _tied(self, first: int, second: int) -> bool:
        pair = self.coordinates[:, [first, second]].T
        if not np.isfinite(pair).all():
            return False
        one, other = self.ranks[:, first], self.ranks[:, second]
        in_step = np.array_equal(one, other) or np.array_equal(one, other.max() - other)
        return in_step or abs(np.asarray(np.corrcoef(pair))[0, 1]) > TIED_CORRELATION

    @cached_property
    def _derived_powers(self) -> dict[str, Floats]:
        """The power law by which each column that is no axis follows the axes."""
        powers = {}
        for name, column in self.columns.items():
            usable = np.isfinite(self.coordinates).all(axis=1) & (column > 0) & (column < np.inf)
            if name not in self.sample.axes and usable.sum() > 1:
                centred = self.coordinates[usable] - self.coordinates[usable].mean(axis=0)
                logs = np.log(column[usable])
                powers[name] = np.linalg.lstsq(centred, logs - logs.mean(), rcond=1e-6)[0]
        return powers

    def moved(self, points: Ints, powers: Floats, distance: Floats | float) -> dict[str, Floats]:
        """Every column's value after going from these points along a direction."""
        columns = {name: column[points] for name, column in self.columns.items()}
        for axis, power in zip(self.axes, powers, strict=True):
            columns[axis.name] = axis.scale.moved(columns[axis.name], power * distance)
        for name, follows in self._derived_powers.items():
            columns[name] = columns[name] * np.exp(np.round(follows @ powers, 6) * distance)
        return columns

    def setting_at(self, row: int) -> dict[str, float]:
        return {name: float(self.sample.columns[name][row]) for name in self.sample.axes}

    def place(self, row: int) -> str:
        return setting_text(self.setting_at(row)) or "the only setting"


def setting_text(setting: Mapping[str, float]) -> str:
    return ", ".join(f"{name} = {number(value, 4)}" for name, value in setting.items())


def design_of(sample: Sample, rate: Rate | None = None) -> SampleDesign:
    """Lay out a sample, with each axis on the scale that suits `rate`."""
    axes, ranks, coordinates = [], [], []
    for name in sample.axes:
        levels, rank = np.unique(sample.columns[name], return_inverse=True)
        if len(levels) > 1:
            scale = LogScale() if rate is None else scale_for(name, levels, rate, sample.columns)
            axes.append(measured_axis(name, levels, sample.open_ends.get(name), scale))
            ranks.append(rank)
            coordinates.append(axes[-1].scale.coordinate(levels)[rank])
    shape = (len(axes), len(sample.values))
    setting = point = combine(np.array(ranks, dtype=np.intp).reshape(shape).T)
    if setting.max() >= MAX_POINTS:
        most = _levels_when_merged([axis.levels for axis in axes])
        for index in (index for index, axis in enumerate(axes) if axis.levels > most):
            ranks[index], coordinates[index] = _merged(coordinates[index], most)
        point = combine(np.array(ranks).T)
    rows = first_rows(point)
    clusters = sample.clusters
    return SampleDesign(
        sample=sample,
        axes=tuple(axes),
        setting=setting,
        point=point,
        ranks=np.array([rank[rows] for rank in ranks], dtype=np.intp).reshape(-1, len(rows)).T,
        coordinates=np.array([column[rows] for column in coordinates]).reshape(-1, len(rows)).T,
        clusters=None if clusters is None else combine(np.array([setting, relabel(clusters)]).T),
        exact=sample.exact,
    )


def _levels_when_merged(levels: list[int]) -> int:
    most = 3
    while most < max(levels) and np.prod(np.minimum(levels, most + 1.0)) <= MERGED_POINTS:
        most += 1
    return most


def _merged(coordinate: Floats, bins: int) -> tuple[Ints, Floats]:
    """Equal bins of a coordinate, each placed at its mean. Bin 0 holds what has no coordinate."""
    low, high = np.fmin.reduce(coordinate), np.fmax.reduce(coordinate)
    scaled = np.minimum((coordinate - low) / (high - low) * bins, bins - 1)
    rank = np.nan_to_num(scaled + 1).astype(np.intp)
    return rank, group_mean(rank, coordinate)[rank]
