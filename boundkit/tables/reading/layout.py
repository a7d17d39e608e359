"""Turn the rows of a text file or a sheet into columns, accounting for every row left out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from ...errors import TableError
from . import cells
from .column import CHUNK_ROWS, Chunk, Column
from .header import Header, Row, filled_width, find_header, is_comment, is_filler
from .sheet import Sheet, listed, named, refuse_if_large

HEAD_ROWS = 200
_FOOTER_ROWS = 20
# A row whose first cell starts with none of these, nor is a column's name, is plainly data.
_SUSPECT_STARTS = frozenset(["", *"#%/-=+:`~ \t\xa0\ufeff─━═┌├└╞╭╰"])
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum|summe|gesamt):?", re.IGNORECASE)
_SUMMARY = re.compile(r"(?:mean|average|avg|median|std|sd|min|max|count|all):?", re.IGNORECASE)


def head_of(rows: Iterator[Row]) -> list[Row]:
    """Enough of the first rows to show the layout, however long the comments above them."""
    head, wanted = [], HEAD_ROWS
    for row in rows:
        head.append(row)
        wanted -= not (is_comment(row[1]) or is_filler(row[1]))
        if not wanted:
            break
    return head


def tabulate(source: str, rows: Iterable[Row], *, separator: str | None) -> Sheet:
    """`separator` is None for a sheet, whose cells have types and whose lines are rows."""
    rows = iter(rows)
    head = head_of(rows)
    header = find_header(head)
    body = _Body(source, header, separator)
    for line, row in head[: header.body]:
        if header.numeric and not is_comment(row) and body.is_all_numbers(row):
            body.note("left out, as numbers above the column names", line)
    if header.units_line:
        body.note("read as units, not data", header.units_line)
    return body.read(chain(head[header.body :], rows))


class _Body:
    def __init__(self, source: str, header: Header, separator: str | None) -> None:
        self.source, self.header, self.separator = source, header, separator
        self.unit = "row" if separator is None else "line"
        self.names = [cells.label(name) for name in header.names]
        self.width = max(filled_width(self.names), header.width)
        self.names += [""] * (self.width - len(self.names))
        self.names = self.names[: self.width]
        self.order: list[int] | None = None  # set by a later header with its names rearranged
        self.notes: defaultdict[str, list[int]] = defaultdict(list)
        self.short: list[int] = []
        self.chunks: list[list[Chunk]] = [[] for _ in range(self.width)]

    def note(self, what: str, line: int) -> None:
        self.notes[what].append(line)

    def is_all_numbers(self, row: Sequence[Any]) -> bool:
        numeric = self.header.numeric
        return len(numeric) > 1 and all(
            j < len(row) and cells.is_number(str(row[j]).lstrip("#%/ ")) for j in numeric
        )

    def read(self, rows: Iterable[Row]) -> Sheet:
        width, names = self.width, {*self.header.names, *self.names}
        lines: list[int] = []
        pending: list[list[Any]] = []
        for line, row in rows:
            first = row[0] if row else ""
            if len(row) != width or (
                type(first) is str and (first[:1] in _SUSPECT_STARTS or first in names)
            ):
                row = self._mended(line, row)
                if row is None:
                    continue
            pending.append([row[j] for j in self.order] if self.order else row)
            lines.append(line)
            if len(pending) == CHUNK_ROWS + _FOOTER_ROWS:
                self._store(pending[:CHUNK_ROWS])
                del pending[:CHUNK_ROWS]
                refuse_if_large(self.source, rows=len(lines))
        self._drop_footer(pending, lines)
        self._store(pending)
        return self._part(lines)

    def _mended(self, line: int, row: list[Any]) -> list[Any] | None:
        """The row at the table's width, or None if it is not data."""
        numeric = self.header.numeric
        if len(row) == self.width and numeric and _is_plain_data(row, numeric[-1]):
            return row
        if is_filler(row) or self._repeats_header(line, row):
            return None
        if is_comment(row):
            if len(row) == self.width and self.is_all_numbers(row):
                self.note("left out, as data that is commented out", line)
            return None
        if filled_width(row) > self.width:
            if any(cells.is_number(str(cell)) for cell in row[: self.width]):
                raise TableError(self._ragged(line, filled_width(row), self.width))
            row = [" ".join(map(str, row))]  # a sentence, which only a footer may be
        if len(row) < min(self.width, self.header.width):
            self.short.append(line)
        return (row + [""] * self.width)[: self.width]

    def _repeats_header(self, line: int, row: list[Any]) -> bool:
        """Files joined with `cat` repeat their names, perhaps in another order."""
        found = [cells.label(str(cell)) for cell in row]
        if is_comment(row):
            found = [name for name in [found[0].lstrip("#%/ "), *found[1:]] if name]
        found += [""] * (self.width - len(found))
        if len(set(found) & set(self.names) - {""}) < min(2, self.width):
            return False
        if sorted(found) != sorted(self.names):
            if is_comment(row):
                return False
            raise TableError(
                f"{self.source} {self.unit} {line} starts a table with other columns. "
                "Save each table as a file of its own, and give the files together."
            )
        self.order = None if found == self.names else [found.index(name) for name in self.names]
        return True

    def _ragged(self, line: int, found: int | str, expected: int) -> str:
        advice = {
            ",": " A decimal comma, or a comma in a label, needs quotes around its cell.",
            " ": " With spaces as the separator, quote labels with spaces and write nan for a gap.",
        }.get(self.separator or "", "")
        return (
            f"{self.source} {self.unit} {line} has {found} cells, "
            f"but the table has {expected} columns.{advice}"
        )

    def _drop_footer(self, rows: list[list[Any]], lines: list[int]) -> None:
        for _ in range(_FOOTER_ROWS):
            if len(rows) < 2 or not self.header.numeric:
                return
            filled = [
                (j, str(cell).strip()) for j, cell in enumerate(rows[-1]) if str(cell).strip()
            ]
            column, text = filled[0]
            if any(str(row[column]).strip() == text for row in rows[:-1]):
                return  # a label that the data uses too
            is_summary = column in self.header.numeric and _SUMMARY.fullmatch(text)
            if _TOTAL.fullmatch(text) or is_summary:
                self.note("read as a summary of the rows above, not data", lines[-1])
            elif self._is_remark([text for _, text in filled], lines[-1]):
                self.note("read as a footer, not data", lines[-1])
            else:
                return
            rows.pop()
            lines.pop()

    def _is_remark(self, texts: list[str], line: int) -> bool:
        if cells.is_number(texts[0]) or cells.is_missing(texts[0]):
            return False
        is_prose = self.separator == " " and line in self.short[-_FOOTER_ROWS:]
        return self.width > 1 and (len(texts) == 1 or is_prose)

    def _store(self, rows: list[list[Any]]) -> None:
        make: Callable[[Any], Chunk] = Chunk.of_text if self.separator else Chunk.of_values
        for chunks, values in zip(self.chunks, zip(*rows, strict=True), strict=bool(rows)):
            chunks.append(make(values))

    def _part(self, lines: list[int]) -> Sheet:
        columns = [Column(chunks) for chunks in self.chunks]
        for line in self.short:
            if lines and line <= lines[-1]:
                if self.separator == " ":
                    raise TableError(self._ragged(line, "too few", self.width))
                self.note("too few cells, so the last columns were read as missing", line)
        named_width = len(self.header.names)
        if 0 < named_width < self.width and not all(c.is_blank() for c in columns[named_width:]):
            raise TableError(self._ragged(lines[0], self.width, named_width))
        warnings = [
            f"{self.source} {listed(self.unit, sorted(found))}: {what}."
            for what, found in self.notes.items()
        ]
        if lines and not self.header.names:
            warnings.append(f"{self.source} has no column names, so they are column_1, column_2...")
        return Sheet(
            self.source,
            named(self.names, columns),
            np.array(lines, np.int64),
            self.unit,
            self.separator,
            warnings,
        )


def _is_plain_data(row: list[Any], column: int) -> bool:
    """A quick pass for rows that merely start with a space, a minus or a blank."""
    return str(row[column]).rstrip()[-1:].isdigit() and not (
        is_comment(row) or str(row[column]).lstrip()[:1].isalpha()
    )
