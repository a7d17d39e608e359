"""The one table that both an experiment and a user's file become."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Ray:
    """A joint direction that a design followed on purpose."""

    powers: Mapping[str, float]  # each axis moves like t**power, and t grows toward the open end
    settings: tuple[Mapping[str, float], ...]  # every axis' value at each step, as t grows


@dataclass(frozen=True, eq=False)
class Sample:
    """One row per trial. Rows that agree on every axis are replicates of one point."""

    values: NDArray[np.float64]
    # The axes and every symbol of the bound. A symbol that is no axis is fixed, derived from the
    # axes, or measured with the trial; in the last case it varies among a point's replicates.
    columns: Mapping[str, NDArray[np.float64]]
    axes: tuple[str, ...]
    # Rows of a point with the same label share randomness, and count as one for the variance.
    clusters: NDArray[np.int64] | None = None
    exact: bool = False  # the values carry no sampling noise
    # +1 where an axis may grow, -1 where it may shrink. Axes left out get the default rule.
    open_ends: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    rays: tuple[Ray, ...] = ()
    # Further measurements, shown as means beside the value: the parts of an error, a baseline.
    companions: Mapping[str, NDArray[np.float64]] = field(default_factory=dict)
    value_name: str = "value"
    # The run that each row belongs to, and the name of the column that says so. Without labels,
    # the k-th row at each setting is taken to belong to run k.
    runs: NDArray[np.int64] | None = None
    runs_name: str = ""
    # Whether the rows of a run are the steps of one curve. None decides from serial correlation.
    curves: bool | None = False

    def select(self, rows: NDArray[np.intp]) -> "Sample":
        """The sample of these rows."""
        return replace(
            self,
            values=self.values[rows],
            columns={name: column[rows] for name, column in self.columns.items()},
            clusters=None if self.clusters is None else self.clusters[rows],
            companions={name: column[rows] for name, column in self.companions.items()},
            runs=None if self.runs is None else self.runs[rows],
        )
