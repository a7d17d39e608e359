"""A table read from one source or several, and the rows of it that are in use."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...errors import TableError, unknown_name
from . import cells
from .column import Column, Reading
from .sheet import Sheet, listed
from .spelling import matching

Labels = tuple[list[str], NDArray[np.int64]]


class Table:
    """Named columns that remember the file and line of every row."""

    def __init__(self, parts: Sequence[Sheet], *, decimal: str | None = None) -> None:
        self._parts = parts
        self._decimal = decimal
        self._starts = np.cumsum([0, *map(len, parts)])
        self._rows = np.arange(self._starts[-1])
        # Selections share these, so that a column is parsed once.
        self._readings: dict[str, Reading] = {}
        self._labels: dict[str, Labels] = {}
        self.names = tuple(dict.fromkeys(name for part in parts for name in part.columns))
        self.warnings = tuple(warning for part in parts for warning in part.warnings)
        others = f" and {len(parts) - 1} more" if len(parts) > 1 else ""
        self.source = parts[0].source + others

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, name: str) -> str | None:
        """The one column that `name` means, whatever its spelling and case."""
        found = matching(name, self.names)
        return found[0] if len(found) == 1 else None

    def require(self, name: str) -> str:
        found = matching(name, self.names)
        if not found:
            raise TableError(unknown_name("column", name, self.names, place=self.source))
        if len(found) > 1:
            choices = " or ".join(f"'{column}'" for column in found)
            raise TableError(f"In {self.source}, '{name}' could be {choices}. Name one exactly.")
        return found[0]

    def is_numeric(self, column: str) -> bool:
        """Whether the column holds some numbers and no text."""
        column = self.require(column)
        if len(self) and self._is_text(self._cell(column, 0)):
            return False  # spares parsing a column of labels
        reading = self._reading(column)
        unreadable, values = reading.unreadable[self._rows], reading.values[self._rows]
        return not unreadable.any() and not np.isnan(values).all()

    def numbers(self, column: str) -> NDArray[np.float64]:
        """The column's values, with NaN where one is missing."""
        column = self.require(column)
        reading = self._reading(column)
        unreadable = np.flatnonzero(reading.unreadable[self._rows])
        if unreadable.size:
            raise TableError(self._complaint(column, unreadable))
        return reading.values[self._rows]

    def labels(self, column: str) -> Labels:
        """The column's distinct texts in the file's order, and each row's index among them."""
        column = self.require(column)
        if column not in self._labels:
            known: dict[str, int] = {}
            codes = [
                part.columns[column].codes(known)
                if column in part.columns
                else np.full(len(part), known.setdefault("", len(known)))
                for part in self._parts
            ]
            self._labels[column] = list(known), np.concatenate(codes)
        texts, codes = self._labels[column]
        codes = codes[self._rows]
        present = np.bincount(codes, minlength=len(texts)) > 0
        return [texts[code] for code in np.flatnonzero(present)], (np.cumsum(present) - 1)[codes]

    def texts(self, column: str) -> NDArray[np.str_]:
        texts, codes = self.labels(column)
        return np.array(texts, dtype=str)[codes]

    def select(self, mask: NDArray[np.bool_] | NDArray[np.int64]) -> "Table":
        selection = copy.copy(self)
        selection._rows = self._rows[mask]
        return selection

    def with_numbers(self, name: str, values: NDArray[np.float64]) -> "Table":
        """The same rows, in which the column `name`, new or not, reads as these numbers."""
        every = np.full(self._starts[-1], np.nan)
        every[self._rows] = values
        table = copy.copy(self)
        table._readings = self._readings | {name: Reading(every, np.zeros(len(every), bool))}
        table.names = tuple(dict.fromkeys((*self.names, name)))
        return table

    def with_labels(self, name: str, texts: Sequence[str], codes: NDArray[np.int64]) -> "Table":
        """The same rows, in which the column `name` groups and selects as these labels."""
        every = np.zeros(self._starts[-1], np.int64)
        every[self._rows] = codes
        table = copy.copy(self)
        table._labels = self._labels | {name: (list(texts), every)}
        return table

    def stacked(self, columns: Sequence[str], name: str, label: str) -> "Table":
        """These columns one below the other as `name`. The column `label` says which each was."""
        sheets = []
        for column in columns:
            for sheet in self._parts:
                kept = {key: item for key, item in sheet.columns.items() if key not in columns}
                kept |= {name: sheet.columns[column]} if column in sheet.columns else {}
                kept[label] = Column.of_array(np.broadcast_to(np.array(column, object), len(sheet)))
                sheets.append(replace(sheet, columns=kept))
        table = Table(sheets, decimal=self._decimal)
        table.source = self.source
        copies = self._starts[-1] * np.arange(len(columns))
        return table.select(np.add.outer(copies, self._rows).ravel())

    def place(self, row: int) -> str:
        """Such as "runs.csv line 12"."""
        return self.places(np.array([row]))

    def places(self, rows: NDArray[np.int64], most_files: int = 3) -> str:
        """Such as "a.csv lines 3, 4; b.csv line 9"."""
        rows = self._rows[rows]
        owners = np.searchsorted(self._starts, rows, side="right") - 1
        indices = np.unique(owners)
        places = []
        for index in indices[:most_files]:
            part = self._parts[index]
            lines = part.lines[rows[owners == index] - self._starts[index]]
            places.append(f"{part.source} {listed(part.unit, lines.tolist())}")
        if len(indices) > most_files:
            places.append(f"and in {len(indices) - most_files} more files")
        return "; ".join(places)

    def _reading(self, column: str) -> Reading:
        if column not in self._readings:
            readings = [
                part.read(column, self._decimal)
                if column in part.columns
                else Reading(np.full(len(part), np.nan), np.zeros(len(part), bool))
                for part in self._parts
            ]
            self._readings[column] = Reading(
                np.concatenate([reading.values for reading in readings]),
                np.concatenate([reading.unreadable for reading in readings]),
            )
        return self._readings[column]

    def _cell(self, column: str, row: int) -> str:
        row = int(self._rows[row])
        index = int(np.searchsorted(self._starts, row, side="right")) - 1
        cells_of_part = self._parts[index].columns.get(column)
        return cells_of_part.cell(row - int(self._starts[index])) if cells_of_part else ""

    @staticmethod
    def _is_text(cell: str) -> bool:
        return not (cells.is_number(cell) or cells.is_missing(cell))

    def _complaint(self, column: str, rows: NDArray[np.int64]) -> str:
        cell = self._cell(column, rows[0])
        shown = cell if len(cell) <= 40 else cell[:40] + "..."
        start = f"{self.place(rows[0])}: {shown!r} in column '{column}'"
        if self._is_text(cell):
            more = f" Nor are {len(rows) - 1:,} more of its cells." if len(rows) > 1 else ""
            return f"{start} is not a number.{more} Write inf for a run that diverged."
        point, comma = cells.number(cell, "."), cells.number(cell, ",")
        if point is None or comma is None:
            mark = "point" if point is None else "comma"
            return f"{start} is not a number when the decimal mark is a {mark}."
        return (
            f"{start} is ambiguous: it is {point:g} with a decimal point and {comma:g} with a "
            "decimal comma. Say which with --decimal point or --decimal comma."
        )
