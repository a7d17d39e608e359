"""Workbooks, NumPy archives, Parquet and compressed files."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...errors import BoundkitError, TableError
from .header import Row, find_header
from .layout import head_of, tabulate
from .objects import from_array, from_columns, from_object
from .sheet import MAX_BYTES, Sheet, choose, refuse_if_large

_COMPRESSED = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open} | {
    b"BZh%d1AY" % level: bz2.open for level in range(1, 10)
}


@contextmanager
def _reading(source: str, kind: str) -> Iterator[None]:
    try:
        yield
    except (BoundkitError, KeyboardInterrupt):
        raise
    except BaseException as error:  # each library has its own family; Rust's is no Exception
        raise TableError(f"{source} cannot be read as {kind}: {error}") from error


def decompressed(data: bytes, source: str) -> bytes:
    for start, opener in _COMPRESSED.items():
        if data.startswith(start):
            with _reading(source, "a compressed file"), opener(io.BytesIO(data)) as file:
                data = file.read(MAX_BYTES + 1)
            refuse_if_large(source, size=len(data))
    return data


def read_binary(data: bytes, source: str, sheet: str | None) -> Sheet | None:
    """Go by the first bytes, not the file's name. None if they are of no binary format."""
    if data.startswith(b"PK\x03\x04"):
        with _reading(source, "a workbook or an npz archive"):
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        refuse_if_large(source, size=sum(member.file_size for member in members))
        is_numpy = all(member.filename.endswith(".npy") for member in members)
        return _read_numpy(data, source) if is_numpy else _read_workbook(data, source, sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return _read_workbook(data, source, sheet)
    if data.startswith(b"\x93NUMPY"):
        return _read_numpy(data, source)
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return _read_parquet(data, source)
    if data[:1] == b"\x80" and data[1:2] in b"\x02\x03\x04\x05":
        raise TableError(f"{source} is a pickle, which could run code. Save it as CSV or Parquet.")
    return None


def _read_numpy(data: bytes, source: str) -> Sheet:
    with _reading(source, "NumPy arrays of numbers or text (pickled objects are never loaded)"):
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        arrays = {"": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
    first = next(iter(arrays.values()))
    if len(arrays) == 1 and ("" in arrays or first.ndim == 2 or first.dtype.names):
        return from_array(first, source)
    return from_columns(arrays.items(), source)


def _read_parquet(data: bytes, source: str) -> Sheet:
    try:
        from pyarrow import BufferReader, parquet
    except ImportError as error:
        raise TableError(
            f"{source} is a Parquet file, which needs pyarrow: pip install pyarrow"
        ) from error
    with _reading(source, "Parquet"):
        file = parquet.ParquetFile(BufferReader(data))
        refuse_if_large(source, rows=file.metadata.num_rows)
        return from_object(file.read(), source)


def _read_workbook(data: bytes, source: str, wanted: str | None) -> Sheet:
    from python_calamine import CalamineWorkbook

    with _reading(source, "a workbook"), _without_native_messages():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        if wanted is None and len(names) > 1:
            names = [n for n in names if _is_table(book.get_sheet_by_name(n))] or names[:1]
        name = choose(names, wanted, source, "sheet")
        label = source if len(book.sheet_names) == 1 else f"{source}::{name}"
        return tabulate(label, _rows(book.get_sheet_by_name(name)), separator=None)


@contextmanager
def _without_native_messages() -> Iterator[None]:
    """The workbook reader prints its own stack before it raises."""
    with open(os.devnull, "wb") as nowhere, os.fdopen(os.dup(2), "wb") as original:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original.fileno(), 2)


def _rows(sheet: Any) -> Iterator[Row]:
    """A cell that is merged down several rows stands in each of them."""
    merged = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        merged[top].append((left - sheet.start[1], bottom))
    spanning: dict[int, tuple[int, Any]] = {}  # by column: the last row, and the value
    for index, row in enumerate(sheet.iter_rows() if sheet.height else []):
        for column, bottom in merged.get(index, ()):
            if 0 <= column < len(row):
                spanning[column] = bottom, row[column]
        for column, (bottom, value) in spanning.items():
            row[column] = value if index <= bottom else row[column]
        yield index + 1, row


def _is_table(sheet: Any) -> bool:
    """A sheet of results has a parameter and a measurement; one of notes has not."""
    return len(find_header(head_of(_rows(sheet))).numeric) > 1
