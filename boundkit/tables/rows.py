"""Which rows a check is about: `where` keeps some, and `by` splits them."""

import fnmatch
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import TableError, unknown_name
from .reading import cells
from .reading.table import Table

MAX_GROUPS = 100
_SHOWN_VALUES = 30
_COMPARISON = re.compile(r"(<=|>=|!=|<|>)\s*(.+)")
_ORDERS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}


def choices(wanted: Any) -> list[str]:
    """The values that one entry of `where` accepts."""
    is_several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
    return [str(value) for value in (wanted if is_several else [wanted])]


def described(name: str, wanted: Any) -> str:
    """Such as "method = ols or ridge", or "n >= 100 and n < 1000"."""
    equal = [value for value in choices(wanted) if not _COMPARISON.fullmatch(value)]
    limits = [found for value in choices(wanted) if (found := _COMPARISON.fullmatch(value))]
    parts = [f"{name} = {' or '.join(equal)}"] if equal else []
    return " and ".join(parts + [f"{name} {found[1]} {found[2]}" for found in limits])


def filtered(table: Table, where: Mapping[str, Any]) -> tuple[Table, list[str]]:
    """The rows that meet every entry, and warnings about labels that narrowly did not."""
    warnings = []
    for name, wanted in where.items():
        column = table.require(name)
        labels, codes = table.labels(column)
        kept = _kept(table, column, choices(wanted))
        alike = {_loosely(labels[code]) for code in np.flatnonzero(kept)}
        missed = [
            code
            for code in np.flatnonzero(~kept)
            if not table.is_numeric(column) and _loosely(labels[code]) in alike
        ]
        warnings += [
            f"{column} is '{labels[code]}' at {table.places(np.flatnonzero(codes == code))}, "
            "which --where left out."
            for code in missed
        ]
        table = table.select(kept[codes])
    return table, warnings


def _kept(table: Table, column: str, values: list[str]) -> NDArray[np.bool_]:
    """Which labels equal one of the plain values, and meet every comparison."""
    if not values:
        raise TableError(f"--where gives no value for '{column}'.")
    labels, _ = table.labels(column)
    equal, kept = [], np.ones(len(labels), bool)
    for value in values:
        found = None if value in labels else _COMPARISON.fullmatch(value)  # "<5" may be a label
        if found is None:
            equal.append(_equal(table, column, cells.label(value)))
        elif found[1] == "!=":
            kept &= ~_equal(table, column, cells.label(found[2]))
        else:
            kept &= _in_order(table, column, found[1], found[2])
    if equal:
        kept &= np.any(equal, axis=0)
    if not kept.any():
        raise TableError(f"--where leaves no row of {table.source}: {described(column, values)}.")
    return kept


def _in_order(table: Table, column: str, sign: str, value: str) -> NDArray[np.bool_]:
    limit = cells.number(value, ".")
    if limit is None or np.isnan(limit):
        raise TableError(f"--where {column}{sign}{value} needs a number after {sign}.")
    table.numbers(column)  # refuses text, naming its line
    numbers = _label_numbers(table, column)
    # A missing value stays, to be reported rather than dropped.
    return _ORDERS[sign](numbers, limit) | np.isnan(numbers)


def _equal(table: Table, column: str, value: str) -> NDArray[np.bool_]:
    """Which labels equal the value: as numbers, text, in another case, or a pattern."""
    labels, _ = table.labels(column)
    found = np.array([label == value for label in labels])
    if cells.is_number(value) and not _is_long_integer(value):
        target = cells.number(value, ".")
        target = cells.number(value, ",") if target is None else target
        # 0.1 must find 0.1 stored in single precision, but 1e9 must not find 1e9 + 1.
        slack = 0 if target is None or target.is_integer() else 1e-7
        found |= np.isclose(_label_numbers(table, column), target or 0, rtol=slack, atol=0)
    if not found.any():
        found = np.array([label.casefold() == value.casefold() for label in labels])
    if not found.any():
        found = matches_of(value, labels)
    if not found.any():
        raise TableError(_no_such_value(table, column, value, labels))
    return found


def matches_of(pattern: str, texts: Sequence[str]) -> NDArray[np.bool_]:
    """Which texts fit a pattern with * and ?. Brackets are literal, as labels often hold them."""
    translated = fnmatch.translate(pattern.replace("[", "[[]"))
    exact, in_any_case = (
        np.array([re.match(translated, text, flags) is not None for text in texts], bool)
        for flags in (re.NOFLAG, re.IGNORECASE)
    )
    return exact if exact.any() else in_any_case


def _is_long_integer(value: str) -> bool:
    """Seeds of 64 bits differ by less than floats can tell."""
    return value.isdecimal() and len(value) > 15


def _label_numbers(table: Table, column: str) -> NDArray[np.float64]:
    labels, codes = table.labels(column)
    if not table.is_numeric(column):
        return np.array([cells.number(label, ".") for label in labels], float)
    numbers = np.empty(len(labels))
    numbers[codes] = table.numbers(column)
    return numbers


def _no_such_value(table: Table, column: str, value: str, labels: list[str]) -> str:
    message = unknown_name("value", value, labels[:10_000], place=f"the column '{column}'")
    if len(labels) > _SHOWN_VALUES:
        message += f" It has {len(labels):,} values, such as {', '.join(labels[:10])}."
    return f"--where leaves no row of {table.source}. {message}"


def _loosely(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def groups(table: Table, columns: Sequence[str]) -> tuple[dict[str, Table], list[str]]:
    """The rows of each combination of the columns' values, and warnings about those."""
    found: dict[tuple[str, ...], Table] = {(): table}
    warnings = []
    for column in columns:
        split = {}
        for labels, rows in found.items():
            parts, alike = _split(rows, column)
            split |= {(*labels, label): part for label, part in parts.items()}
            warnings += alike
            _refuse_many_groups(len(split), " --by ".join(columns))
        found = split
    # Labels may hold commas themselves, and two groups must not share a name.
    joint = " | " if any("," in label for labels in found for label in labels) else ", "
    return {joint.join(labels): rows for labels, rows in found.items()}, warnings


def _refuse_many_groups(count: int, by: str) -> None:
    if count > MAX_GROUPS:
        raise TableError(
            f"--by {by} makes {count:,} groups, and the limit is {MAX_GROUPS}. "
            "Choose a column of labels, or keep fewer rows with --where."
        )


def _split(table: Table, column: str) -> tuple[dict[str, Table], list[str]]:
    """The rows of each value of the column, and warnings about values that look alike."""
    labels, codes = table.labels(column)
    _refuse_many_groups(len(labels), column)
    if table.is_numeric(column) and any(map(cells.is_number, labels)):  # 100 and 100.0 are one
        _, first, merged = np.unique(
            _label_numbers(table, column), return_index=True, return_inverse=True
        )
        labels, codes = [labels[index] for index in first], merged[codes]
    alike = defaultdict(list)
    for label in labels:
        alike[_loosely(label)].append(f"'{label}'")
    warnings = [
        f"{' and '.join(names)} are separate groups, though they look alike."
        for names in alike.values()
        if len(names) > 1
    ]
    tables = {label or "(blank)": table.select(codes == code) for code, label in enumerate(labels)}
    return tables, warnings
