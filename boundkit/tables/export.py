"""Write columns as CSV, TSV or JSON Lines."""

import csv
import json
import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from ..errors import TableError
from .reading.cells import guarded, label

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".jsonl": None}


def write_table(columns: Mapping[str, Sequence[Any]], path: str | PathLike[str]) -> None:
    """Write in the format of the path's suffix, or as CSV to standard output for "-".

    Floats are exact. Text that a spreadsheet would evaluate gets a leading apostrophe, which
    `read_table` takes off again.
    """
    if len(set(map(len, columns.values()))) > 1:
        raise TableError(f"Cannot write '{path}': its columns differ in length.")
    if path == "-":
        _write(columns, sys.stdout, ",")
        return
    suffix = Path(path).suffix.lower()
    if suffix not in _SEPARATORS:
        raise TableError(f"Cannot write '{path}': end it in {', '.join(_SEPARATORS)}.")
    try:
        with open(path, "w", encoding="utf-8", errors="replace", newline="") as file:
            _write(columns, file, _SEPARATORS[suffix])
    except OSError as error:
        raise TableError(f"Cannot write '{path}': {error.strerror}.") from error


def _write(columns: Mapping[str, Sequence[Any]], file: TextIO, separator: str | None) -> None:
    if separator is None:
        for row in _rows(columns):
            record = dict(zip(columns, map(_json_value, row), strict=True))
            file.write(json.dumps(record, allow_nan=False) + "\n")
        return
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in _rows(columns))


def _rows(columns: Mapping[str, Sequence[Any]]) -> Iterator[list[Any]]:
    for row in zip(*columns.values(), strict=True):
        yield [value.item() if isinstance(value, np.generic) else value for value in row]


def _cell(value: Any) -> str:
    if value is None:
        return ""
    # A spreadsheet would take -inf for a formula, so it is guarded like text.
    if isinstance(value, int | float) and value != -math.inf:
        return repr(value)
    return guarded(str(value).replace("\r\n", "\n").replace("\r", "\n"))


def _json_value(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else str(value)
    if value is None or isinstance(value, int | float):
        return value
    text = str(value)
    return guarded(text) if label(text) != text.strip() else text  # it holds a guard of its own
