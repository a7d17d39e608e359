"""Find the column names among the titles, comments and units at the top of a table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile
from typing import Any

from . import cells

Row = tuple[int, list[Any]]  # the line that it starts on, and its cells

COMMENT_STARTS = ("#", "%", "//")
_RULE = re.compile(r"[-=+:|\s─-╿]*(?:[-=─═]{3}|:-|-:)[-=+:|\s─-╿]*|(?:```|~~~)\w*")
_UNIT = re.compile(r"|-+|%|[(\[].*[)\]]|units?|[mµnu]?s|sec|text|str(?:ing)?|<\w+>", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    names: list[str]  # empty where the table has none
    body: int  # the index of the first row of data
    width: int
    numeric: tuple[int, ...]  # the columns that mostly hold numbers
    units_line: int | None = None


def is_comment(row: Sequence[Any]) -> bool:
    first = str(row[0]).lstrip() if row else ""
    return first.startswith(COMMENT_STARTS) and not cells.is_missing(first)


def is_filler(row: Sequence[Any]) -> bool:
    """A blank row, a ruled line or a code fence."""
    texts = [str(cell).strip() for cell in row]
    return not any(texts) or (
        _RULE.fullmatch(" ".join(texts)) is not None and not {"-", "--"} >= set(texts) - {""}
    )


def filled_width(row: Sequence[Any]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if str(cell).strip()), default=0)


def find_header(head: Sequence[Row]) -> Header:
    """Read the layout from a table's first rows."""
    rows = {
        index: [str(cell) for cell in row]
        for index, (_, row) in enumerate(head)
        if not is_filler(row) and not is_comment(row)
    }
    if not rows:
        return Header([], len(head), 0, ())
    with_numbers = [row for row in rows.values() if any(map(cells.is_number, row))]
    typical = with_numbers[(len(with_numbers) - 1) // 2 :] or list(rows.values())
    width = Counter(map(len, reversed(typical))).most_common(1)[0][0]
    typical = [row for row in typical if len(row) == width]
    numeric = tuple(j for j in range(width) if _mostly_numbers([row[j] for row in typical]))
    if not numeric:
        index = next(index for index, row in rows.items() if len(row) == width)
        return Header(rows[index], index + 1, width, ())

    first = next(
        (index for index, row in rows.items() if _is_data(row, numeric)),
        next(index for index, row in rows.items() if row is typical[0]),
    )
    above = {index: row for index, row in rows.items() if index < first}
    if stacked := _stacked_names([row for row in above.values() if len(row) == width]):
        return Header(stacked, max(above) + 1, width, numeric)
    chosen = _best_names(above, typical, numeric)
    if chosen is None:
        start = min((i for i, row in above.items() if _could_be_data(row, width)), default=first)
        return Header(_commented_names(head[:start], width), start, width, numeric)
    names = rows[chosen]
    if len(names) == width - 1 and _counts_rows([row[0] for i, row in rows.items() if i > chosen]):
        names = ["", *names]  # R and pandas leave the row names' column without a heading
    below = min(index for index in rows if index > chosen)
    if below == first or not _is_units(rows[below], numeric):
        return Header(names, chosen + 1, width, numeric)
    return Header(_completed(names, rows[below]), below + 1, width, numeric, head[below][0])


def _mostly_numbers(column: list[str]) -> bool:
    present = [cell for cell in column if not cells.is_missing(cell)]
    return 2 * sum(map(cells.is_number, present)) > len(present)


def _is_data(row: list[str], numeric: tuple[int, ...]) -> bool:
    found = [row[j] for j in numeric if j < len(row) and not cells.is_missing(row[j])]
    return 2 * len(found) > len(numeric) and all(map(cells.is_number, found))


def _could_be_data(row: list[str], width: int) -> bool:
    return len(row) == width and any(map(cells.is_number, row))


def _words(row: list[str]) -> set[str]:
    return {cell for cell in row if cell.strip() and not cells.is_number(cell)}


def _best_names(
    above: dict[int, list[str]], typical: list[list[str]], numeric: tuple[int, ...]
) -> int | None:
    """The row above the data that looks most like names: as wide as the data, and all words."""
    width, filled = len(typical[0]), max(map(filled_width, typical))

    def merit(index: int) -> tuple[bool, bool, int, int]:
        row = above[index]
        fits = len(row) == width or filled_width(row) == filled
        is_units = all(_UNIT.fullmatch(cell.strip()) for cell in row)
        return fits and len(_words(row)) * 2 >= len(numeric), not is_units, len(_words(row)), index

    def names_the_numbers(row: list[str]) -> bool:
        over_numbers = [row[j] for j in numeric if j < len(row) and row[j].strip()]
        has_word = not all(cells.is_number(cell) or cells.is_missing(cell) for cell in over_numbers)
        named = sum(bool(cell.strip()) for cell in row)
        lacks_only_the_first = len(row) == width and named == filled - 1 and not row[0].strip()
        return has_word and (2 * named >= min(filled + 1, 4) or lacks_only_the_first)

    return max((i for i, row in above.items() if names_the_numbers(row)), key=merit, default=None)


def _is_units(row: list[str], numeric: tuple[int, ...]) -> bool:
    labels = [cell.strip() for j, cell in enumerate(row) if j not in numeric]
    words = [cell for cell in row if not _UNIT.fullmatch(cell.strip())]
    is_failed_run = len(set(words)) < len(words) or any(map(cells.is_missing, words))
    has_data = is_failed_run or any(map(cells.is_number, row))
    return not has_data and all(map(_UNIT.fullmatch, labels))


def _stacked_names(rows: list[list[str]]) -> list[str]:
    """pandas writes each level of the columns' names in a row, and the index's names below."""
    if len(rows) < 2:
        return []
    *upper, last = ([cell.strip() for cell in row] for row in rows)
    index = last[: filled_width(last)]
    count = len(index)
    if not all(index) or count == len(last) or any(map(cells.is_number, index)):
        return []
    is_level = [bool(row[count]) and not any(row[: count - 1]) for row in upper]
    levels = upper[len(upper) - sum(takewhile(bool, reversed(is_level))) :]
    if not levels or not all(levels[-1][count:]) or any(map(cells.is_missing, index)):
        return []
    if len(levels) == 1 and levels[0][count - 1]:  # or a first row whose run failed
        return []
    # A workbook merges the cells of a name that spans several columns.
    spread = [accumulate(row[count:], lambda left, name: name or left) for row in levels]
    return index + [".".join(names) for names in zip(*spread, strict=True)]


def _completed(names: list[str], below: list[str]) -> list[str]:
    """A name may stand one row below the others, among the units."""
    if len(below) != len(names):
        return names
    return [
        name if name.strip() or _UNIT.fullmatch(other.strip()) else other
        for name, other in zip(names, below, strict=True)
    ]


def _counts_rows(column: list[str]) -> bool:
    if not all(cell.strip().isdecimal() and len(cell) < 10 for cell in column):
        return False
    return int(column[0]) <= 1 and all(int(b) - int(a) == 1 for a, b in pairwise(column))


def _commented_names(rows: Sequence[Row], width: int) -> list[str]:
    """`numpy.savetxt` writes its header as a comment, with whatever separator the user typed."""
    for _, row in reversed(rows):
        if not is_comment(row):
            continue
        first = str(row[0]).strip()
        texts = [first.lstrip("#%/ ") or first, *(str(cell).strip() for cell in row[1:])]
        line = re.sub(r"(?i)^[#%/\s]*(?:(?:columns|fields):)?", "", " ".join([first, *texts[1:]]))
        for names in (re.split(r"\s*[,;]\s*", line.strip()), texts, line.split()):
            if len(names) == width and not any(map(cells.is_number, names)):
                return names
    return []
