"""What `value` asks for: one measurement or several, each with the rows that it is judged on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import TableError
from ..statements.bound import Bound
from .layouts import are_runs, columns_matching, statistic_in, with_sizes_from_labels
from .quantities import Quantity, Resolver
from .reading.cells import is_number
from .reading.table import Table

_STACKED_LABEL = "column of the run"  # a name that is taken for the label of a run


@dataclass(frozen=True)
class Measurement:
    table: Table
    value: Quantity
    symbols: Mapping[str, Quantity]
    warnings: tuple[str, ...]
    stacked: tuple[str, ...] = ()  # the columns that were taken as runs, or summarise them
    scope: tuple[str, ...] = ()

    @property
    def columns(self) -> set[str]:
        quantities = (self.value, *self.symbols.values())
        return {*self.stacked, *(name for each in quantities for name in each.columns)}


def measurements(
    table: Table,
    values: Sequence[Any],
    bound: Bound,
    let: Mapping[str, Any],
    macros: str | None,
    splits: Sequence[str],
) -> list[Measurement]:
    def resolved(rows: Table, value: Any) -> Measurement:
        rows, warnings = with_sizes_from_labels(rows, let, splits)
        measured, symbols = _quantities(Resolver(rows, let, macros), bound, value)
        warnings += [text for each in (measured, *symbols.values()) for text in each.warnings]
        return Measurement(rows, measured, symbols, tuple(warnings))

    def matched(pattern: str, columns: list[str]) -> list[Measurement]:
        runs = [column for column in columns if not statistic_in(column)]
        names = [f"`{column}`" if is_number(column) else column for column in columns]
        if not are_runs(runs):
            return [resolved(table, name) for name in names]
        resolved(table, names[0])  # so that a mistake is told in the table's own names
        stack = resolved(table.stacked(runs, pattern, _STACKED_LABEL), pattern)
        summaries = ", ".join(column for column in columns if column not in runs)
        aside = [f"Columns that summarise the runs were set aside: {summaries}."] * bool(summaries)
        listed = ", ".join(runs) if len(runs) <= 3 else f"{runs[0]} to {runs[-1]}"
        scope = (f"the {len(runs)} columns {listed} as runs",)
        warnings = (*stack.warnings, *aside)
        return [replace(stack, warnings=warnings, stacked=tuple(columns), scope=scope)]

    found = []
    parameters = {table.find(str(name)) or "" for name in (*bound.rate.symbols, *let.values())}
    for value in values:
        try:
            found.append(resolved(table, value))
        except TableError as error:  # a formula comes first, since a*b is also a pattern
            is_pattern = isinstance(value, str) and ("*" in value or "?" in value)
            columns = columns_matching(table, value, {*parameters, *splits}) if is_pattern else []
            if is_pattern and not columns:
                raise TableError(f"{error}\nAs a pattern, '{value}' fits no column.") from error
            if not columns:
                raise
            found += matched(value, columns)
    return found


def _quantities(
    resolver: Resolver, claim: Bound, value: str
) -> tuple[Quantity, dict[str, Quantity]]:
    measured = resolver.quantity(value, "--value")
    if not measured.columns:
        raise TableError(f"--value '{value}' uses no column, so nothing is measured.")
    of_probability = () if claim.probability is None else claim.probability.symbols
    symbols = resolver.symbols(
        tuple(dict.fromkeys((*claim.rate.symbols, *of_probability))), measured
    )
    if claim.rate.relation is not None and measured in symbols.values():
        raise TableError(
            f"The right side of the relation is read as the bound, but it holds the measured "
            f"'{measured.text}'. Write the bound on the right, or give it alone."
        )
    return measured, symbols
