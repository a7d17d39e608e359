"""From a table's rows to the sample that is judged, with an account of every row left out."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..display.blocks import number
from ..errors import TableError
from ..statements.bound import Bound
from ..verdicts.data.sample import Sample
from .axes import (
    Floats,
    ignored_warning,
    pooling_warnings,
    settings_among,
    symbol_axes,
    varies,
    varying_columns,
)
from .quantities import Quantity
from .reading.table import Table
from .runs import RunLayout


@dataclass(frozen=True)
class Prepared:
    sample: Sample | None  # None if no row is complete
    rows: Table  # those of the sample
    missing: int
    warnings: tuple[str, ...]


def prepare(
    table: Table,
    value: Quantity,
    symbols: Mapping[str, Quantity],
    bound: Bound,
    runs: RunLayout,
    in_use: set[str],
) -> Prepared:
    """`in_use` are the columns that this check, or one beside it, reads."""
    table, warnings = _without_empty_start(table, value, symbols, bound)
    complete, accounts = _complete_rows(table, value, symbols)
    warnings += accounts
    missing = len(table) - int(complete.sum())
    if not complete.any():
        return Prepared(None, table, missing, tuple(warnings))
    table = table.select(complete)
    values = value.values(table)
    columns = {name: quantity.values(table) for name, quantity in symbols.items()}
    _refuse_bad_symbols(table, columns)
    if infinite := _account(table, np.isinf(values), f"an infinite {value.text}"):
        warnings.append(f"{infinite}. They count as evidence.")

    used = in_use | set(runs.columns if runs.curves or runs.columns != ("file",) else ())
    others = varying_columns(table, used)
    axes = symbol_axes(table, symbols, columns)
    if not any(symbols[name].columns for name in bound.rate.symbols):
        axes |= settings_among({name: x for name, x in others.items() if name not in columns})
    warnings += ignored_warning([name for name in others if name not in axes])
    warnings += pooling_warnings(table, axes, used)
    sample = Sample(
        values,
        columns | axes,
        tuple(axes),
        value_name=value.text,
        runs=runs.labels(table),
        runs_name=" and ".join(runs.columns),
        curves=runs.curves,
    )
    return Prepared(sample, table, missing, tuple(warnings))


def _without_empty_start(
    table: Table, value: Quantity, symbols: Mapping[str, Quantity], bound: Bound
) -> tuple[Table, list[str]]:
    """A value such as regret/t is undefined at t = 0, and hides nothing where the bound is too."""
    empty = np.isnan(value.values(table))
    if bound.constant is not None or not empty.any() or empty.all():
        return table, []
    columns = {name: symbols[name].values(table) for name in bound.rate.symbols}
    with np.errstate(all="ignore"):
        limits = bound.rate(**columns)
    first = [varies(x) & (x == np.fmin.reduce(x)) for x in columns.values()]
    empty &= np.any(first, axis=0) & np.isfinite(list(columns.values())).all(axis=0)
    empty &= ~((limits != 0) & np.isfinite(limits))
    account = _account(table, empty, f"no {value.text}, where the bound is zero or undefined")
    return (table.select(~empty), [f"{account}. They were set aside."]) if account else (table, [])


def _complete_rows(
    table: Table, value: Quantity, symbols: Mapping[str, Quantity]
) -> tuple[NDArray[np.bool_], list[str]]:
    needed = dict.fromkeys(c for quantity in (value, *symbols.values()) for c in quantity.columns)
    gaps = {column: np.isnan(table.numbers(column)) for column in needed}
    incomplete = np.any(list(gaps.values()), axis=0)
    accounts = [_account(table, gap, f"a missing or NaN {column}") for column, gap in gaps.items()]
    undefined = np.isnan(value.values(table)) & ~incomplete
    accounts.append(_account(table, undefined, f"an undefined {value.text}"))
    warnings = [f"{account}. They could not be judged." for account in accounts if account]
    return ~(incomplete | undefined), warnings


def _account(table: Table, mask: NDArray[np.bool_], what: str) -> str:
    rows = np.flatnonzero(mask)
    if not rows.size:
        return ""
    return f"Rows with {what}: {len(rows):,} of {len(table):,} ({table.places(rows)})"


def _refuse_bad_symbols(table: Table, columns: Mapping[str, Floats]) -> None:
    for name, values in columns.items():
        rows = np.flatnonzero(~(np.isfinite(values) & (values >= 0)))
        if rows.size:
            more = f" So it is in {len(rows) - 1:,} more rows." if len(rows) > 1 else ""
            raise TableError(
                f"{table.place(int(rows[0]))}: {name} is {number(values[int(rows[0])])}, "
                f"but a symbol must be finite and not negative.{more}"
            )
