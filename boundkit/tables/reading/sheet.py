"""The rows that one file, sheet or frame gives to a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ...errors import TableError, unknown_name
from . import cells
from .column import Column, Reading

MAX_ROWS = 5_000_000
MAX_BYTES = 500_000_000


@dataclass(eq=False)
class Sheet:
    source: str
    columns: dict[str, Column]
    lines: NDArray[np.int64]  # where each row stands in the source
    unit: str = "line"
    separator: str | None = None
    warnings: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.lines)

    def read(self, name: str, decimal: str | None) -> Reading:
        column = self.columns[name]
        return column.read(decimal or self._decimal_mark(column))

    def _decimal_mark(self, column: Column) -> str | None:
        """Go by the column's own cells, then by the rest of the file. None if they don't say."""
        if len(column.marks) == 1:
            return next(iter(column.marks))
        if column.marks or not column.is_ambiguous():
            return None
        shown = frozenset().union(*(other.marks for other in self.columns.values()))
        has_commas = any("," in chunk.text for chunk in column.chunks)
        if shown == {"."}:
            return "."
        # Among comma-separated fields, "64,64" is more likely a list than a decimal.
        if shown == {","} and (has_commas or self.separator != ","):
            return ","
        # A bare 1.234 is a decimal, except in files from places that write 1,234 for it.
        return None if has_commas or shown or self.separator == ";" else "."


def named(names: Sequence[object], columns: Sequence[Column]) -> dict[str, Column]:
    """Give every column a name of its own. Those with neither name nor cells are padding."""
    kept = []
    for position, (name, column) in enumerate(zip(names, columns, strict=True), 1):
        text = " ".join(cells.label(str(name)).split())
        if text and text != "Unnamed: 0":
            kept.append((text, column))
        elif not column.is_blank():
            is_index = position == 1 and any(names) and "index" not in names
            kept.append(("index" if is_index else f"column_{position}", column))
    counts, seen = Counter(name for name, _ in kept), Counter[str]()
    result = {}
    for name, column in kept:
        seen[name] += 1
        result[f"{name} ({seen[name]})" if counts[name] > 1 else name] = column
    return result


def refuse_if_large(source: str, *, rows: int = 0, size: int = 0) -> None:
    if rows > MAX_ROWS or size > MAX_BYTES:
        raise TableError(
            f"{source} is too large: the limit is {MAX_ROWS:,} rows and {MAX_BYTES // 10**6} MB. "
            "Keep fewer replicates or columns; range matters more than replicates."
        )


def listed(unit: str, numbers: Sequence[int], most: int = 8) -> str:
    """Such as "line 3" or "lines 3, 4, 9 and 20 more"."""
    more = f" and {len(numbers) - most:,} more" if len(numbers) > most else ""
    return f"{unit}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:most]))}{more}"


def choose(tables: Sequence[str], wanted: str | None, source: str, kind: str) -> str:
    """Which of a file's tables to read: the one named after `::`, or the only one."""
    if wanted is None and len(tables) > 1:
        raise TableError(
            f"{source} holds {len(tables)} tables: {', '.join(tables)}. "
            f"Name one, as in '{source}::{tables[0]}', or give several such names together."
        )
    if wanted is not None and wanted not in tables:
        raise TableError(unknown_name(kind, wanted, tables, place=source))
    return tables[0] if wanted is None else wanted
