"""Text tables: their separator and their rows."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ...errors import TableError
from . import cells
from .header import Row, filled_width, find_header, is_comment, is_filler
from .layout import HEAD_ROWS, tabulate
from .sheet import Sheet, refuse_if_large

# Earlier ones win a tie. Two spaces stand for columns aligned around labels that hold one space.
_SEPARATORS = ("\t", ";", ",", "|", " ", "  ")
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_QUOTED_OR_WORD = re.compile(r'"([^"]*)"|([^ \t\r\n]+)')
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1a]")
_GAP = re.compile(r" {2,}|\s*\t\s*")


def open_text(data: bytes) -> io.TextIOWrapper:
    """The lines of a table in UTF-8, with their ends made alike. Bytes take the least memory."""
    return io.TextIOWrapper(io.BytesIO(data), "utf-8")


def read_delimited(data: bytes, source: str) -> Sheet:
    start = data[:4096]
    if len(_CONTROL.findall(start)) > len(start) / 50:
        raise TableError(
            f"{source} is not text, nor a format that is read. "
            "Save it as CSV, JSON, xlsx, npz or Parquet."
        )
    refuse_if_large(source, rows=data.count(b"\n") - HEAD_ROWS)
    separator = _separator(_first_lines(open_text(data)), source)
    rows = _rows(open_text(data), separator, source)
    return tabulate(source, rows, separator=separator[0])


def _first_lines(lines: Iterable[str]) -> list[str]:
    """Enough to tell the separator by, with the last of any comments above the data."""
    comments: list[str] = []
    lines = iter(lines)
    for line in lines:
        if line.strip() and not is_comment([line]):
            return [*comments[-5:], line, *islice(lines, HEAD_ROWS // 2)]
        comments.append(line)
    return []


def _separator(lines: list[str], source: str) -> str:
    if lines and (declared := _DECLARED.fullmatch(lines[0])):
        return declared[1]
    return max(_SEPARATORS, key=lambda separator: _merit(lines, separator, source))


def _merit(lines: list[str], separator: str, source: str) -> tuple[bool, bool, bool, int]:
    """The right separator gives even rows under their names, and leaves the numbers whole."""
    head = list(_rows(lines, separator, source, strict=False))
    header = find_header(head)
    body = [row for _, row in head[header.body :] if not (is_filler(row) or is_comment(row))]
    # In "n, risk" a space is no separator: it would leave the comma on the name.
    leaves_marks = (
        separator.isspace()
        and len(header.names) > 1
        and all(name.endswith((",", ";")) for name in header.names[:-1])
    )
    if not body or leaves_marks:
        return False, False, False, len(header.names)
    even = sum(len(row) == header.width for row in body) > len(body) / 2
    is_table = even and (bool(header.numeric) or header.width > 1)
    fits = bool(header.names) and len(header.names) >= filled_width(body[0])
    digits = sum(len(cell.strip()) for row in body for cell in row if cells.is_number(cell))
    # Without names, 100,5 is two columns rather than one number.
    return is_table and bool(header.numeric), is_table and fits, header.width > 1, digits


def _rows(
    lines: Iterable[str], separator: str, source: str, *, strict: bool = True
) -> Iterator[Row]:
    if separator in ("  ", " ", "|"):
        return ((line, _split(text, separator)) for line, text in enumerate(lines, 1))
    return _csv_rows(lines, separator, source, strict)


def _split(text: str, separator: str) -> list[str]:
    if separator == "|":
        text = text.strip().replace("│", "|")
        if text.startswith("|") and text.endswith("|"):
            text = text[1:-1]
        return [cell.strip().strip('*`"') for cell in re.split(r"(?<!\\)\|", text)]
    if separator == "  ":
        return [cell.strip('"') for cell in _GAP.split(text.strip())]
    if '"' in text or not text.isascii():
        return [quoted or word for quoted, word in _QUOTED_OR_WORD.findall(text)]
    return text.split()


def _csv_rows(lines: Iterable[str], separator: str, source: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if strict and reader.line_num > line and _swallowed_rows(row, separator):
                raise TableError(f"{source} line {line} opens a quote that is never closed.")
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise TableError(
                f"{source} line {line} cannot be read ({error}). Is a quote left open?"
            ) from error


def _swallowed_rows(row: list[str], separator: str) -> bool:
    """Whether a cell that spans lines holds rows of the table, as it does after a stray quote."""
    inner = [line for cell in row for line in cell.split("\n")[1:]]
    return any(
        line.count(separator) >= max(len(row) - 1, 1)
        and any(map(cells.is_number, line.split(separator)))
        for line in inner
    )
