"""Where a sample's rows lie: its axes, its points, and which axes move together."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...display.blocks import number
from .arrays import DECADE, Floats, Ints, combine, first_rows, group_mean, relabel
from .sample import Sample

MIN_SPAN = 0.9 * DECADE  # a shorter range cannot tell a power from a transient
MAX_POINTS = 12_000  # beyond this, neighbouring settings are merged...
MERGED_POINTS = 3_000  # ...into about this many
TIED_CORRELATION = 0.999


@dataclass(frozen=True)
class MeasuredAxis:
    """A parameter that varies. Its coordinate is log(x), or log(1 - x) if it crowds toward 1."""

    name: str
    low: float
    high: float
    levels: int
    whole: bool
    ends: tuple[int, ...]  # the signs in which the coordinate is unbounded
    complement: bool

    @property
    def label(self) -> str:
        return f"(1 - {self.name})" if self.complement else self.name

    def coordinate(self, values: Floats) -> Floats:
        distance = 1 - values if self.complement else values
        return np.log(np.where(distance > 0, distance, np.nan))

    def moved(self, values: Floats, step: Floats | float) -> Floats:
        if self.complement:
            return 1 - np.maximum((1 - values) * np.exp(step), 1e-15)
        return values * np.exp(step)


@dataclass(frozen=True, eq=False)
class SampleDesign:
    sample: Sample
    axes: tuple[MeasuredAxis, ...]
    setting: Ints  # of each row; rows of one setting are replicates
    point: Ints  # of each row: its setting, unless there are so many that they were merged
    ranks: Ints  # points by axes
    coordinates: Floats  # points by axes; NaN where an axis is not positive
    clusters: Ints | None  # of each row, numbered across settings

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
            columns[axis.name] = axis.moved(columns[axis.name], power * distance)
        for name, follows in self._derived_powers.items():
            columns[name] = columns[name] * np.exp(np.round(follows @ powers, 6) * distance)
        return columns

    def setting_at(self, row: int) -> dict[str, float]:
        return {name: float(self.sample.columns[name][row]) for name in self.sample.axes}

    def place(self, row: int) -> str:
        return setting_text(self.setting_at(row)) or "the only setting"


def setting_text(setting: Mapping[str, float]) -> str:
    return ", ".join(f"{name} = {number(value, 4)}" for name, value in setting.items())


def design_of(sample: Sample) -> SampleDesign:
    axes, ranks, coordinates = [], [], []
    for name in sample.axes:
        levels, rank = np.unique(sample.columns[name], return_inverse=True)
        if len(levels) > 1:
            axes.append(_axis(name, levels, sample.open_ends.get(name)))
            ranks.append(rank)
            coordinates.append(axes[-1].coordinate(levels)[rank])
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
    )


def _axis(name: str, levels: Floats, stated_ends: tuple[int, ...] | None) -> MeasuredAxis:
    low, high = float(levels[0]), float(levels[-1])
    smallest = float(levels[levels > 0][0]) if high > 0 else 1.0
    complement = (
        stated_ends is None
        and 0 < low < high < 1
        and np.log(high / low) < MIN_SPAN <= np.log((1 - low) / (1 - high))
    )
    default_ends = (1,) if smallest >= 1 else (-1,) if high <= 1 else (1, -1)
    return MeasuredAxis(
        name=name,
        low=low,
        high=high,
        levels=len(levels),
        whole=bool((levels == levels.round()).all()),
        ends=default_ends if stated_ends is None else tuple(stated_ends),
        complement=bool(complement),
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
