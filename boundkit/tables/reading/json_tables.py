"""JSON in the shapes that scripts and pandas write, and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ...errors import TableError
from .column import CHUNK_ROWS
from .delimited import open_text
from .layout import tabulate
from .objects import from_columns, from_records
from .sheet import Sheet, choose

_NOT_DATA = ("//", "#", "```")
_NOT_DATA_LINE = re.compile(r"^[ \t]*(?://|#|```).*", re.MULTILINE)
_START = re.compile(r"\s*(?:\{\s*[\"'}]|\[\s*[\[{\]])")


def looks_like_json(data: bytes) -> bool:
    return bool(_START.match(_NOT_DATA_LINE.sub("", open_text(data).read(4096))))


def read_json(data: bytes, source: str, key: str | None) -> Sheet:
    if _is_one_record_a_line(open_text(data)):
        lines: list[int] = []
        return from_records(_batches(open_text(data), source, lines), source, lines)
    text = open_text(data).read()
    if any(start in text for start in _NOT_DATA):
        text = _NOT_DATA_LINE.sub("", text)
    return _from_document(_parse(text, source), source, key)


def _data_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for line, text in enumerate(lines, 1):
        text = text.strip().removeprefix("\ufeff")
        if text and not text.startswith(_NOT_DATA):
            yield line, text.removesuffix(",")


def _is_one_record_a_line(lines: Iterable[str]) -> bool:
    first = [text for _, text in islice(_data_lines(lines), 2)]
    return len(first) == 2 and first[0].startswith("{") and first[0].endswith("}")


def _batches(file: Iterable[str], source: str, lines: list[int]) -> Iterator[list[Any]]:
    """Parse many lines in one call, which is several times faster than one by one."""
    remaining = _data_lines(file)
    while batch := list(islice(remaining, CHUNK_ROWS)):
        lines.extend(line for line, _ in batch)
        try:
            records = json.loads(f"[{','.join(text for _, text in batch)}]")
        except (ValueError, RecursionError):
            records = []
        if len(records) != len(batch):
            records = [_parse(text, source, line) for line, text in batch]
        yield records


def _parse(text: str, source: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = error.msg
        if text[: error.pos].rstrip().endswith(",") and text[error.pos : error.pos + 1] in "]}":
            cause = "a comma after the last item"
        raise TableError(
            f"{source} line {error.lineno + first_line - 1}, column {error.colno}, "
            f"is not valid JSON: {cause}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise TableError(f"{source} cannot be read as JSON: {error}.") from error


def _from_document(document: Any, source: str, key: str | None = None) -> Sheet:
    if isinstance(document, list):
        if document and all(isinstance(row, list) for row in document):
            return _from_rows(document, source)
        return from_records([document], source)
    if isinstance(document.get("columns"), list) and _is_list_of(list, document.get("data")):
        return _from_rows([document["columns"], *document["data"]], source, first=0)
    inner = {name: value for name, value in document.items() if _holds_a_table(value)}
    if inner:
        return _with_settings(document, inner, source, key)
    values = list(document.values())
    if _is_list_of(dict, values) and all(name.isdecimal() for name in values[0]):
        # pandas' default: each column is an object keyed by the index.
        index = dict.fromkeys(row for column in values for row in column)
        columns = {name: [column.get(row) for row in index] for name, column in document.items()}
        return from_columns(columns.items(), source)
    if _is_list_of(dict, values) and all(set(value) & set(values[0]) for value in values):
        return from_records([[{"index": name} | row for name, row in document.items()]], source)
    if any(isinstance(value, list) for value in values):
        return from_columns(_flattened(document), source)
    return from_records([[document]], source)


def _with_settings(document: dict, inner: dict[str, Any], source: str, key: str | None) -> Sheet:
    """A table under one key, beside settings that hold for all of its rows."""
    name = choose(list(inner), key, source, "key")
    part = _from_document(inner[name], source if key is None else f"{source}::{name}")
    others = {other: value for other, value in document.items() if other not in inner}
    settings = [
        (setting, [value] * len(part))
        for setting, value in _flattened(others)
        if type(value) in (int, float) and setting not in part.columns
    ]
    part.columns |= from_columns(settings, source).columns
    return part


def _from_rows(rows: list[list[Any]], source: str, first: int = 1) -> Sheet:
    filled = (["" if cell is None else cell for cell in row] for row in rows)
    return tabulate(source, enumerate(filled, first), separator=None)


def _is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(type(item) is kind for item in value)


def _holds_a_table(value: Any) -> bool:
    if isinstance(value, dict):
        return len(value) > 1 and _is_list_of(list, list(value.values()))
    return _is_list_of(dict, value)


def _flattened(document: dict, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in document.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
