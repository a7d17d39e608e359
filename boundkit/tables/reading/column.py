"""One column of one file. Text stays text until numbers are asked for."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import cells

# A million separate strings cost 60 MB; joined in chunks they cost what they did in the file.
_JOINT = "\x1f"
CHUNK_ROWS = 400  # few enough for a chunk's rows to be freed before the collector scans them

_PADDING = rf"[^\S{_JOINT}]*"
_LEAD = rf"{_JOINT}{_PADDING}[-+−]?"
_END = rf"{_PADDING}(?:%{_PADDING})?(?={_JOINT})"
_EITHER_WAY = r"[1-9]\d{0,2}[.,]\d{3}" + _END
_AMBIGUOUS = re.compile(_LEAD + _EITHER_WAY)
# A cell that is a number under this decimal mark and under no other.
_SHOWS_MARK = {
    mark: re.compile(
        rf"{_LEAD}(?!{_EITHER_WAY})(?:(?:\d*|\d{{1,3}}(?:[{group} \xa0\u202f'’]\d{{3}})+)"
        rf"[{mark}]\d+(?:[eE][-+−]?\d+)?|\d{{1,3}}(?:[{group}]\d{{3}}){{2,}}){_END}"
    )
    for mark, group in (".,", ",.")
}


@dataclass(frozen=True)
class Chunk:
    """A run of cells. Where a cell's text is empty, its value is the one in `typed`."""

    size: int
    text: str = ""  # every cell between two joints, or nothing
    typed: NDArray[Any] | None = None

    @classmethod
    def of_text(cls, texts: Sequence[str], typed: NDArray[Any] | None = None) -> "Chunk":
        joined = _JOINT.join(texts)
        if joined.count(_JOINT) >= len(texts):
            joined = _JOINT.join(text.replace(_JOINT, " ") for text in texts)
        return cls(len(texts), f"{_JOINT}{joined}{_JOINT}", typed)

    @classmethod
    def of_values(cls, values: Sequence[Any]) -> "Chunk":
        """Cells that came with types: from JSON, a workbook or Python."""
        kinds = set(map(type, values))
        if kinds == {str}:
            return cls.of_text(values)
        if kinds <= {int, float} and (array := np.array(values)).dtype != object:
            return cls(len(values), typed=array)
        numeric = {kind for kind in kinds if issubclass(kind, Real) and kind is not bool}
        typed = np.array([_float(x) if type(x) in numeric else math.nan for x in values])
        texts = ["" if x is None or type(x) in numeric else _text(x) for x in values]
        return cls.of_text(texts, typed)

    def texts(self) -> list[str]:
        if self.typed is None:
            return self.text[1:-1].split(_JOINT)
        distinct, which = np.unique(self.typed, return_inverse=True)
        shown = ["" if x != x else repr(x).removesuffix(".0") for x in distinct.tolist()]
        typed = [shown[index] for index in which.tolist()]
        if not self.text:
            return typed
        return [a or b for a, b in zip(self.text[1:-1].split(_JOINT), typed, strict=True)]


def _float(value: Real) -> float:
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def _text(value: Any) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


@dataclass(frozen=True)
class Reading:
    """A column as numbers. Missing and unreadable cells are NaN."""

    values: NDArray[np.float64]
    unreadable: NDArray[np.bool_]


class Column:
    def __init__(self, chunks: Iterable[Chunk]) -> None:
        self.chunks = [chunk for chunk in chunks if chunk.size]

    @classmethod
    def of_array(cls, array: NDArray[Any]) -> "Column":
        if array.dtype.kind in "iuf":
            typed = array.astype(float) if array.dtype.kind == "f" else array
            return cls([Chunk(len(array), typed=typed)])
        values = (array.astype(str) if array.dtype.kind in "Mm" else array).tolist()
        starts = range(0, len(values), CHUNK_ROWS)
        return cls(Chunk.of_values(values[start : start + CHUNK_ROWS]) for start in starts)

    def cell(self, row: int) -> str:
        for chunk in self.chunks:
            if row < chunk.size:
                return cells.label(chunk.texts()[row])
            row -= chunk.size
        raise IndexError(row)

    def is_blank(self) -> bool:
        return all(chunk.typed is None and not chunk.text.strip() for chunk in self.chunks)

    def codes(self, labels: dict[str, int]) -> NDArray[np.int64]:
        """Each cell's number in `labels`, which grows by the labels that it lacks."""
        codes = [np.empty(0, np.int64)]
        for chunk in self.chunks:
            texts = chunk.texts()
            known = {
                text: labels.setdefault(cells.label(text), len(labels))
                for text in dict.fromkeys(texts)
            }
            codes.append(np.fromiter(map(known.__getitem__, texts), np.int64, chunk.size))
        return np.concatenate(codes)

    @cached_property
    def marks(self) -> frozenset[str]:
        """The decimal marks that some cell shows beyond doubt."""
        return frozenset(mark for mark in ".," if self._has(_SHOWS_MARK[mark], mark))

    def is_ambiguous(self) -> bool:
        """Whether some cell, like 1,234, depends on which mark is the decimal one."""
        return any("." in b.text or "," in b.text for b in self.chunks) and any(
            _AMBIGUOUS.search(chunk.text) for chunk in self.chunks
        )

    def _has(self, pattern: re.Pattern[str], mark: str) -> bool:
        group = "," if mark == "." else "."
        grouped = re.compile(rf"[{group}]\d{{3}}[{group}]")
        return any(
            (mark in chunk.text or grouped.search(chunk.text)) and pattern.search(chunk.text)
            for chunk in self.chunks
        )

    def read(self, mark: str | None) -> Reading:
        """The numbers under one decimal mark. With None, each cell must make its own plain."""
        parse = _self_evident if mark is None else lambda cell: cells.number(cell, mark)
        readings = [_read_chunk(chunk, mark, parse) for chunk in self.chunks]
        return Reading(
            np.concatenate([np.empty(0), *(reading.values for reading in readings)]),
            np.concatenate([np.empty(0, bool), *(reading.unreadable for reading in readings)]),
        )


def _self_evident(cell: str) -> float | None:
    point, comma = cells.number(cell, "."), cells.number(cell, ",")
    if point is None or comma is None:
        return comma if point is None else point
    return point if point == comma or math.isnan(point) else None


def _read_chunk(chunk: Chunk, mark: str | None, parse: Callable[[str], float | None]) -> Reading:
    unreadable = np.zeros(chunk.size, bool)
    if not chunk.text:
        return Reading(np.asarray(chunk.typed, float), unreadable)
    values = _plain_numbers(chunk, mark)
    if values is None:
        texts = chunk.text[1:-1].split(_JOINT)
        known = {text: parse(text) for text in dict.fromkeys(texts)}
        parsed = list(map(known.__getitem__, texts))
        values = np.array(parsed, float)
        if None in known.values():
            unreadable = np.array([value is None for value in parsed])
    if chunk.typed is not None:
        values = np.where(np.isnan(chunk.typed), values, chunk.typed)
    return Reading(values, unreadable)


def _plain_numbers(chunk: Chunk, mark: str | None) -> NDArray[np.float64] | None:
    """The fast route, for a chunk with nothing but bare numbers and blanks."""
    text = chunk.text
    if "_" in text or (mark != "." and "." in text):
        return None
    if mark == ",":
        text = text.replace(",", ".")
    texts = text[1:-1].split(_JOINT)
    if 2 * _JOINT in text:
        texts = [cell or "nan" for cell in texts]
    try:
        return np.fromiter(map(float, texts), float, chunk.size)
    except ValueError:
        return None
