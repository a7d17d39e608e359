"""One number for each setting: the log of measured/bound, with its standard error."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...formulas.rate import Rate
from ...statements.bound import Bound
from ..data.arrays import Floats, Ints, group_mean
from ..data.design import design_of
from ..data.estimates import estimate
from ..data.ratios import ratios_of
from ..data.sample import Sample


@dataclass(frozen=True, eq=False)
class Readings:
    """Enough of a sample to compare any other rate with it cheaply."""

    columns: Mapping[str, Floats]  # each symbol's value; its mean, if it is measured
    # By side (+1 upper, -1 lower): the log of the mean or quantile that the side is about.
    logs: Mapping[int, Floats]
    errors: Mapping[int, Floats]
    trials: Ints

    def limits(self, rate: Rate) -> Floats:
        return np.broadcast_to(rate(**self.columns), self.trials.shape)

    def excess(self, rate: Rate, side: int) -> Floats:
        """The log of the ratio that must stay bounded: measured/rate, or its inverse."""
        with np.errstate(all="ignore"):
            return side * (self.logs[side] - np.log(self.limits(rate)))

    def highest(self, rate: Rate, side: int) -> float:
        """The highest excess that is established: each is lowered by two standard errors."""
        sure = self.excess(rate, side) - 2 * self.errors[side]
        return float(np.max(sure[np.isfinite(sure)], initial=-np.inf))


def readings_of(sample: Sample, bound: Bound, settings: Ints | None = None) -> Readings:
    """`settings` numbers each row's setting from 0; by default, rows that agree on every axis."""
    logs, errors = {}, {}
    with np.errstate(all="ignore"):
        design = design_of(sample)
        cells = design.setting if settings is None else settings
        trials = np.bincount(cells)
        columns = {name: _typical(cells, column) for name, column in sample.columns.items()}
        limits = np.broadcast_to(bound.rate(**columns), trials.shape)
        for ratios in ratios_of(design, bound):
            found = estimate(ratios, cells, len(trials))
            logs[ratios.side] = np.log(np.maximum(found.value, 0)) + np.log(limits)
            errors[ratios.side] = np.nan_to_num(np.sqrt(found.variance) / np.abs(found.value))
    return Readings(columns, logs, errors, trials)


def joined(several: Sequence[Readings]) -> Readings:
    def stacked(field: str) -> dict:
        keys = getattr(several[0], field)
        return {k: np.concatenate([getattr(each, field)[k] for each in several]) for k in keys}

    trials = np.concatenate([each.trials for each in several])
    return Readings(stacked("columns"), stacked("logs"), stacked("errors"), trials)


def _typical(cells: Ints, column: Floats) -> Floats:
    """Each cell's mean, which is exact where the column is constant in the cell."""
    first = np.zeros(cells.max() + 1)
    first[cells] = column
    return first + np.nan_to_num(group_mean(cells, column - first[cells]))
