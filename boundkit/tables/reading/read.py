"""The one way in for users' tables."""

import difflib
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from ...decoding import decoded
from ...errors import TableError, unknown_name
from .binary import decompressed, read_binary
from .column import Column
from .delimited import read_delimited
from .json_tables import looks_like_json, read_json
from .objects import from_object
from .sheet import MAX_BYTES, Sheet, refuse_if_large
from .spelling import same_names
from .table import Table

DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
_SUFFIXES = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx", ".ods", ".npz", ".parquet"}


def read_table(source: Any, *, decimal: str | None = None) -> Table:
    """Read a path, "-", a list of paths, a dict of columns, a list of dicts or a data frame."""
    if isinstance(source, Table):
        return source
    if decimal is not None and decimal not in DECIMAL_MARKS:
        raise TableError(unknown_name("decimal mark", decimal, ["point", "comma"]))
    paths = paths_of(source)
    parts = _read_files(paths) if paths else [from_object(source, "the table")]
    for part in parts:
        if not len(part):
            has_names = f"names ({', '.join(part.columns)}) but " if part.columns else ""
            raise TableError(f"{part.source} is empty: it has {has_names}no rows of data.")
    if len(parts) > 1:
        _align(parts)
    return Table(parts, decimal=DECIMAL_MARKS[decimal] if decimal else None)


def paths_of(source: Any) -> list[str]:
    """The files that `source` names; none if it is a table in memory."""
    items = source if isinstance(source, list | tuple) else [source]
    if all(isinstance(item, str | os.PathLike) for item in items):
        return [os.fspath(item) for item in items]
    return []


def _read_files(paths: list[str]) -> list[Sheet]:
    files = [file for path in paths for file in _files_in(path)]
    for file, count in Counter(map(os.path.realpath, files)).items():
        if count > 1:
            raise TableError(f"'{Path(file).name}' is given twice, which would double its rows.")
    refuse_if_large(" + ".join(paths[:3]), size=sum(map(_size, files)))
    parts, rows = [], 0
    for file in files:
        parts.append(_read_file(file))
        rows += len(parts[-1])
        refuse_if_large(f"The table, with {file},", rows=rows)
    return parts


def _size(file: str) -> int:
    return os.path.getsize(file) if os.path.isfile(file) else 0


def _files_in(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    files = [
        str(file)
        for file in sorted(Path(path).glob("[!.~]*"))
        if file.is_file() and _SUFFIXES & {suffix.lower() for suffix in file.suffixes}
    ]
    if not files:
        raise TableError(f"The folder '{path}' holds no {', '.join(sorted(_SUFFIXES))} file.")
    return files


def _read_file(path: str) -> Sheet:
    inner = None
    if "::" in path and not os.path.exists(path):
        path, inner = path.rsplit("::", 1)
    source = "standard input" if path == "-" else path
    data = _bytes(path)
    refuse_if_large(source, size=len(data))
    data = decompressed(data, source)
    part = read_binary(data, source, inner)
    if part is None:
        data = decoded(data).encode()
        is_json = looks_like_json(data)
        part = read_json(data, source, inner) if is_json else read_delimited(data, source)
    if inner is not None and part.source == source and part.unit == "line":
        raise TableError(f"{source} is a single table, so it has no part '{inner}'.")
    return part


def _bytes(path: str) -> bytes:
    if path == "-":
        stream = getattr(sys.stdin, "buffer", None)
        return stream.read(MAX_BYTES + 1) if stream else sys.stdin.read(MAX_BYTES + 1).encode()
    try:
        with open(path, "rb") as file:
            return file.read(_size(path) or MAX_BYTES + 1)
    except FileNotFoundError:
        beside = [file.name for file in Path(path).parent.glob("*")]
        nearest = difflib.get_close_matches(Path(path).name, beside, n=1)
        hint = f" Did you mean '{Path(path).with_name(nearest[0])}'?" if nearest else ""
        raise TableError(f"No such file: '{path}'.{hint}") from None
    except (OSError, ValueError) as error:
        raise TableError(f"Cannot read '{path}': {getattr(error, 'strerror', error)}.") from error


def _align(parts: list[Sheet]) -> None:
    """Give each column the spelling of the first file that has it, and add a column `file`."""
    known: dict[str, None] = {}
    for part in parts:
        renamed = {}
        for name, column in part.columns.items():
            found = same_names(name, known)
            is_mutual = len(found) == 1 and same_names(found[0], part.columns) == [name]
            renamed[found[0] if is_mutual else name] = column
        part.columns = renamed
        known |= dict.fromkeys(renamed)
    if not same_names("file", known):
        for part in parts:
            part.columns["file"] = Column.of_array(
                np.broadcast_to(np.array(part.source, object), len(part))
            )
