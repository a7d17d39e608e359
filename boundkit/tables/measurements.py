"""What `value` asks for: one measurement or several, each with the rows that it is judged on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import TableError
from ..statements.bound import Bound
from .layouts import are_runs, columns_matching, with_sizes_from_labels
from .quantities import Quantity, Resolver
from .reading.table import Table

_STACKED_LABEL = "column_run"  # a name that is taken for the label of a run


@dataclass(frozen=True)
class Measurement:
    table: Table
    value: Quantity
    symbols: Mapping[str, Quantity]
    warnings: tuple[str, ...]

    @property
    def columns(self) -> set[str]:
        return {name for each in (self.value, *self.symbols.values()) for name in each.columns}


def measurements(
    table: Table, values: Sequence[Any], bound: Bound, let: Mapping[str, Any], macros: str | None
) -> list[Measurement]:
    def resolved(rows: Table, value: Any) -> Measurement:
        rows, warnings = with_sizes_from_labels(rows, let)
        measured, symbols = _quantities(Resolver(rows, let, macros), bound, value)
        warnings += [text for each in (measured, *symbols.values()) for text in each.warnings]
        return Measurement(rows, measured, symbols, tuple(warnings))

    found = []
    parameters = {table.find(str(name)) or "" for name in (*bound.rate.symbols, *let.values())}
    for value in values:
        try:
            found.append(resolved(table, value))
        except TableError:  # a formula comes first, since a*b is also a pattern
            is_pattern = isinstance(value, str) and ("*" in value or "?" in value)
            columns = columns_matching(table, value, parameters) if is_pattern else []
            if not columns:
                raise
            if are_runs(columns):
                found.append(resolved(table.stacked(columns, value, _STACKED_LABEL), value))
            else:
                found += [resolved(table, column) for column in columns]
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
