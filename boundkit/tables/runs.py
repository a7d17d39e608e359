"""Which run each row of a table belongs to."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..errors import BoundkitError
from .axes import RUN_COLUMN
from .reading.table import Table


@dataclass(frozen=True)
class RunLayout:
    """The columns that label runs, and whether a run's rows are a curve. None lets the data say."""

    columns: tuple[str, ...]
    curves: bool | None

    def labels(self, table: Table) -> NDArray[np.int64] | None:
        if not self.columns:
            return None
        codes = np.column_stack([table.labels(column)[1] for column in self.columns])
        return (
            codes[:, 0]
            if len(self.columns) == 1
            else np.unique(codes, axis=0, return_inverse=True)[1].ravel()
        )


def run_layout(
    table: Table, used: Collection[str], runs: str | None, *, independent: bool, one_run: bool
) -> RunLayout:
    if (runs is not None) + bool(independent) + bool(one_run) > 1:
        raise BoundkitError("Give only one of --runs, --independent and --one-run.")
    if runs is not None:
        return RunLayout((table.require(runs),), True)
    if independent or one_run:
        return RunLayout((), bool(one_run))
    named = [name for name in table.names if name not in used and RUN_COLUMN.fullmatch(name)]
    repeating = [name for name in named if _groups_rows(table, name)]
    if not repeating and "file" in table.names and _groups_rows(table, "file"):
        repeating = ["file"]
    return RunLayout(tuple(repeating), None)


def _groups_rows(table: Table, column: str) -> bool:
    """A label that is new in nearly every row, as a duration would be, names no run."""
    return 1 < len(table.labels(column)[0]) <= len(table) / 2
