"""Check a bound against a table of results."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from ..arguments import check_constant
from ..errors import BoundkitError, TableError, unknown_name
from ..formulas.rate import RateLike, Rate, rate
from ..results import Result, Verdict
from ..statements.bound import Bound, BoundDirection
from ..verdicts.judge import judge
from .grouped import combine
from .quantities import Quantity, Resolver
from .reading.read import paths_of, read_table
from .reading.table import Table
from .replay import replay
from .rows import described, filtered, groups
from .sample import prepare

_DIRECTIONS = ("upper", "lower", "two-sided")


def check(
    table: Any,
    bound: RateLike,
    *,
    value: str,
    direction: Literal["upper", "lower", "two-sided"] | None = None,
    constant: float | None = None,
    tolerance: float | None = None,
    probability: "RateLike | None" = None,
    let: Mapping[str, RateLike] | None = None,
    where: Mapping[str, Any] | None = None,
    by: str | None = None,
    macros: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    skip_missing: bool = False,
) -> Result:
    """Test whether a table's measurements obey a bound.

    Args:
        table: a path, a list of paths, a dict of columns, a list of dicts, or a DataFrame.
        bound: a formula whose symbols are columns, such as `"sigma^2*d/n"`.
        value: the measured column, or a formula over columns.
        direction: "upper" by default, unless the bound says otherwise with Ω, Θ or ≳.
        constant: the constant in front of the bound. None leaves it hidden.
        tolerance: the relative rounding in the data, for an explicit constant.
        probability: such as `"1 - delta"`, to test a quantile instead of the mean.
        let: a column, formula or number for a symbol that has no column of its own name.
        where: keep the rows in which each column has this value, or one of these. Text such as
            ">= 100" or "!= ridge" compares instead.
        by: give a verdict for each value of this column; they are in `result.groups`.
        macros: the text of a LaTeX preamble, whose macros the formulas may use.
        decimal: the decimal mark, for a file that leaves it in doubt.
        skip_missing: let the complete rows be called consistent although others are missing.

    >>> check({"n": [1, 10, 100], "gap": [0.9, 0.2, 0.01]}, "1/n", value="gap", constant=1).verdict
    <Verdict.VIOLATED: 'violated'>
    """
    started = time.perf_counter()
    let, where = _mapping("let", let), _mapping("where", where)
    if by is not None and not isinstance(by, str):
        raise BoundkitError(f"by takes the name of one column, not {by!r}.")
    claim = _bound(rate(bound, macros=macros), direction, constant, tolerance, probability, macros)
    whole = read_table(table, decimal=decimal)
    rows, where_warnings = filtered(whole, where)
    measured, symbols = _quantities(Resolver(rows, let, macros), claim, value)

    def verdict_on(part: Table) -> Result:
        return _judged(part, measured, symbols, claim, skip_missing)

    group_warnings: list[str] = []
    if by is None:
        result = verdict_on(rows)
    else:
        parts, group_warnings = groups(rows, rows.require(by))
        result = combine(rows.require(by), {name: verdict_on(part) for name, part in parts.items()})

    def typed(formula: Any) -> Any:
        """The replay has no preamble, so it gets a formula with the macros written out."""
        return str(rate(formula, macros=macros)) if macros and "\\" in str(formula) else formula

    command = replay(
        paths_of(table),
        {"bound": typed(bound), "value": typed(value)}
        | {"direction": None if direction is None and not macros else claim.direction}
        | {"constant": constant, "tolerance": tolerance, "probability": typed(probability)}
        | {"let": {name: typed(formula) for name, formula in let.items()}, "where": where}
        | {"by": by, "decimal": decimal, "skip_missing": skip_missing},
    )
    formulas = (measured, *symbols.values())
    warnings = (
        *_reading_warnings(claim),
        *(warning for quantity in formulas for warning in quantity.warnings),
        *whole.warnings,
        *where_warnings,
        *group_warnings,
    )
    return replace(
        result,
        scope=(*_scope(whole, rows, where, symbols), *result.scope),
        warnings=tuple(dict.fromkeys((*warnings, *result.warnings))),
        replay=command,
        seconds=time.perf_counter() - started,
    )


def _mapping(name: str, given: Any) -> dict[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise BoundkitError(f"{name} takes a dict, such as {{'n': ...}}, not {given!r}.")
    return {str(key): item for key, item in (given or {}).items()}


def _bound(
    formula: Rate,
    direction: BoundDirection | None,
    constant: float | None,
    tolerance: float | None,
    probability: "RateLike | None",
    macros: str | None,
) -> Bound:
    if direction is not None and direction not in _DIRECTIONS:
        raise BoundkitError(unknown_name("direction", str(direction), _DIRECTIONS))
    if {direction, formula.direction} == {"upper", "lower"}:
        raise BoundkitError(
            f"The formula states a bound that is {formula.direction}, but the direction asked for "
            f"is {direction}. Drop the one that is wrong."
        )
    check_constant(constant, tolerance)
    if constant is not None and formula.up_to_logs:
        raise BoundkitError(f"{formula} hides logarithms, so it has no constant. Write them out.")
    return Bound(
        formula,
        direction or formula.direction or "upper",
        constant,
        None if probability is None else rate(probability, macros=macros),
        tolerance,
    )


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


def _judged(
    table: Table, value: Quantity, symbols: Mapping[str, Quantity], claim: Bound, skip_missing: bool
) -> Result:
    prepared = prepare(table, value, symbols, claim)
    rerun = "Rerun or fill in the incomplete rows; write inf for a run that diverged."
    if prepared.sample is None:
        return Result(
            verdict=Verdict.INCONCLUSIVE,
            summary="No row is complete, so there is nothing to judge.",
            remedy=(rerun,),
            warnings=prepared.warnings,
        )
    result = judge(prepared.sample, claim)
    result = replace(result, warnings=(*prepared.warnings, *result.warnings))
    if not (prepared.missing and result.verdict.holds):
        return result
    incomplete = f"{prepared.missing:,} incomplete row{'s' * (prepared.missing > 1)}"
    if skip_missing:
        return replace(result, untested=(*result.untested, incomplete))
    return replace(
        result,
        verdict=Verdict.INCONCLUSIVE,
        summary=f"The complete rows show no failure, but {incomplete} may hide one.",
        remedy=(f"{rerun} If the gaps say nothing about the runs, pass --skip-missing.",),
    )


def _reading_warnings(claim: Bound) -> list[str]:
    warnings = [*claim.rate.warnings, *(claim.probability.warnings if claim.probability else ())]
    relation = claim.rate.relation
    if claim.constant is None and relation is not None and not relation.hidden_constant:
        warnings.append("The bound was checked up to a constant. For none, pass --constant 1.")
    if claim.constant is None and claim.tolerance is not None:
        warnings.append("--tolerance has no effect without --constant.")
    return warnings


def _scope(
    whole: Table, rows: Table, where: Mapping[str, Any], symbols: Mapping[str, Quantity]
) -> list[str]:
    scope = [f"{len(rows):,} row{'s' * (len(rows) > 1)} of {whole.source}"]
    if where:
        kept = (described(name, wanted) for name, wanted in where.items())
        scope[0] += f" where {' and '.join(kept)}"
    return scope + [
        f"{name} = {quantity.text}" if quantity.formula else f"{name} is '{quantity.text}'"
        for name, quantity in symbols.items()
        if quantity.text != name
    ]
