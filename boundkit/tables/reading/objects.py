"""Tables that are already Python objects: columns, records, arrays and data frames."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ...errors import TableError
from .column import CHUNK_ROWS, Chunk, Column
from .sheet import Sheet, named, refuse_if_large


def from_object(data: Any, source: str) -> Sheet:
    if isinstance(data, Mapping):
        return from_columns(data.items(), source)
    if isinstance(data, np.ndarray):
        return from_array(data, source)
    if hasattr(data, "iloc") and hasattr(data, "columns"):
        return from_columns(_pandas_columns(data), source)
    if hasattr(data, "get_columns"):  # polars
        return from_columns(((column.name, column) for column in data.get_columns()), source)
    if hasattr(data, "column_names"):  # pyarrow
        return from_columns(zip(data.column_names, map(_plain, data.columns), strict=True), source)
    if isinstance(data, list | tuple):
        return from_records([data], source)
    raise TableError(
        f"Expected a table, not {type(data).__name__}. Give a path, a dict of columns, a list "
        "of dicts, or a pandas or polars DataFrame."
    )


def _plain(column: Any) -> Any:
    """NumPy would read a null among Arrow's coded labels as the last label."""
    return column.cast(column.type.value_type) if hasattr(column.type, "index_type") else column


def _pandas_columns(frame: Any) -> list[tuple[str, Any]]:
    index = [
        (name, frame.index.get_level_values(level))
        for level, name in enumerate(frame.index.names)
        if name is not None and name not in frame.columns
    ]
    return index + [
        ("_".join(filter(None, map(str, name))) if isinstance(name, tuple) else name, column)
        for name, column in frame.items()
    ]


def from_array(array: np.ndarray, source: str) -> Sheet:
    if array.dtype.names:
        return from_columns(((name, array[name]) for name in array.dtype.names), source)
    if array.ndim != 2:
        raise TableError(f"{source} is an array of shape {array.shape}, not rows and columns.")
    part = from_columns(((f"column_{j}", column) for j, column in enumerate(array.T, 1)), source)
    part.warnings.append(f"{source} has no column names, so they are column_1, column_2...")
    return part


def from_columns(columns: Iterable[tuple[Any, Any]], source: str) -> Sheet:
    """Columns of one length. A single value stands for itself in every row."""
    arrays = [(str(name), _array(name, values, source)) for name, values in columns]
    lengths = {name: len(array) for name, array in arrays if array.ndim}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise TableError(f"The columns of {source} differ in length: {found}.")
    rows = max(lengths.values(), default=min(len(arrays), 1))
    refuse_if_large(source, rows=rows)
    cells = [Column.of_array(np.broadcast_to(array, rows)) for _, array in arrays]
    names = [name for name, _ in arrays]
    return Sheet(source, named(names, cells), np.arange(1, rows + 1), "row")


def _array(name: Any, values: Any, source: str) -> np.ndarray:
    if isinstance(values, np.ma.MaskedArray):
        values = values.tolist()
    elif isinstance(values, Mapping):
        values = list(values.values())
    if isinstance(values, list | tuple | range):
        return np.fromiter(values, object, len(values))  # NumPy would turn [1, "a"] into text
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim > 1:
        raise TableError(
            f"In {source}, '{name}' has shape {array.shape}, but a column has one value a row. "
            "Flatten it, and repeat the other columns to match (numpy.meshgrid, ravel)."
        )
    return array


def from_records(
    batches: Iterable[Sequence[Any]], source: str, lines: Sequence[int] | None = None
) -> Sheet:
    """One dict a row. Nested dicts give names such as `config.n`.

    `lines` are the records' lines in a file, and may grow as the batches arrive.
    """
    chunks: dict[str, list[Chunk]] = {}
    count = 0
    for batch in batches:
        refuse_if_large(source, rows=count + len(batch))
        for start in range(0, len(batch), CHUNK_ROWS):
            records = batch[start : start + CHUNK_ROWS]
            for index, record in enumerate(records, count):
                if type(record) is not dict and not isinstance(record, Mapping):
                    place = f"line {lines[index]}" if lines else f"record {index + 1}"
                    raise TableError(f"{source} {place} is not an object of names and values.")
            found = _record_blocks(records)
            for name in found | chunks:
                if name not in chunks:
                    chunks[name] = [_gap(count)]
                chunks[name].append(found.get(name) or _gap(len(records)))
            count += len(records)
    columns = named(list(chunks), [Column(column) for column in chunks.values()])
    if lines is None:
        return Sheet(source, columns, np.arange(1, count + 1), "record")
    return Sheet(source, columns, np.array(lines, np.int64))


def _gap(size: int) -> Chunk:
    return Chunk(size, typed=np.full(size, np.nan))


def _record_blocks(records: Sequence[Mapping[Any, Any]], prefix: str = "") -> dict[str, Chunk]:
    chunks = {}
    keys = dict.fromkeys(key for keys in dict.fromkeys(map(tuple, records)) for key in keys)
    for key in keys:
        values = [record.get(key) for record in records]
        kinds = set(map(type, values))
        if dict in kinds and kinds <= {dict, type(None)}:
            chunks |= _record_blocks([value or {} for value in values], f"{prefix}{key}.")
        else:
            chunks[f"{prefix}{key}"] = Chunk.of_values(values)
    return chunks
