"""Check a bound against a table of results."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from ..arguments import check_constant
from ..errors import BoundkitError, TableError, unknown_name
from ..formulas.rate import Rate, RateLike, rate
from ..results import Result, Verdict
from ..statements.bound import Bound, BoundDirection
from ..verdicts.data.ratios import UndefinedBound
from ..verdicts.judge import judge
from ..verdicts.result import with_score
from .grouped import combine
from .layouts import without_summaries
from .measurements import Measurement, measurements
from .quantities import Quantity
from .reading.read import paths_of, read_table
from .reading.table import Table
from .replay import replay
from .rows import described, filtered, groups
from .runs import RunLayout, run_layout
from .sample import prepare

_DIRECTIONS = ("upper", "lower", "two-sided")


def check(
    table: Any,
    bound: RateLike,
    *,
    value: str | Sequence[str],
    direction: Literal["upper", "lower", "two-sided"] | None = None,
    constant: float | None = None,
    tolerance: float | None = None,
    probability: "RateLike | None" = None,
    let: Mapping[str, RateLike] | None = None,
    where: Mapping[str, Any] | None = None,
    by: str | Sequence[str] | None = None,
    runs: str | None = None,
    independent: bool = False,
    one_run: bool = False,
    macros: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    skip_missing: bool = False,
) -> Result:
    """Test whether a table's measurements obey a bound.

    Args:
        table: a path, a list of paths, a dict of columns, a list of dicts, or a DataFrame.
        bound: a formula whose symbols are columns, such as `"sigma^2*d/n"`.
        value: the measured column, or a formula over columns. Several get a verdict each, and
            the columns that a pattern such as `"seed_*"` matches are runs.
        direction: "upper" by default, unless the bound says otherwise with Ω, Θ or ≳.
        constant: the constant in front of the bound. None leaves it hidden.
        tolerance: the relative rounding in the data, for an explicit constant.
        probability: such as `"1 - delta"`, to test a quantile instead of the mean.
        let: a column, formula or number for a symbol that has no column of its own name.
        where: keep the rows in which each column has this value, or one of these. Text such as
            ">= 100" or "!= ridge" compares instead, and "sgd*" is a pattern.
        by: give a verdict for each value of this column, or for each combination of several;
            they are in `result.groups`.
        runs: the column that labels runs, each of which is one curve with a row a step.
        independent: every row is a trial of its own. By default the data decide.
        one_run: the whole table is one curve.
        macros: the text of a LaTeX preamble, whose macros the formulas may use.
        decimal: the decimal mark, for a file that leaves it in doubt.
        skip_missing: let the complete rows be called consistent although others are missing.

    >>> check({"n": [1, 10, 100], "gap": [0.9, 0.2, 0.01]}, "1/n", value="gap", constant=1).verdict
    <Verdict.VIOLATED: 'violated'>
    """
    started = time.perf_counter()
    let, where = _mapping("let", let), _mapping("where", where)
    values, splits = _several("value", value), _several("by", [] if by is None else by)
    if not values:
        raise BoundkitError("value takes a column or a formula, or a list of them.")
    claim = _bound(rate(bound, macros=macros), direction, constant, tolerance, probability, macros)
    whole = read_table(table, decimal=decimal)
    rows, where_warnings = filtered(whole, where)
    rows, summary_warnings = without_summaries(rows, let)
    warnings = [*_reading_warnings(claim), *whole.warnings, *where_warnings, *summary_warnings]
    splits = list(dict.fromkeys(map(rows.require, splits)))
    measured = measurements(rows, values, claim, let, macros, splits)
    in_use = {column for each in measured for column in each.columns}
    verdicts: dict[str, Result] = {}
    for each in measured:
        parts, group_warnings = groups(each.table, splits)
        warnings += [*each.warnings, *group_warnings]
        for label, part in parts.items():
            layout = run_layout(part, each.columns, runs, independent=independent, one_run=one_run)
            name = ", ".join(filter(None, [each.value.text if len(measured) > 1 else "", label]))
            verdicts[name] = _judged(part, each, claim, layout, skip_missing, in_use)
    grouped_by = ["value"] * (len(measured) > 1) + splits
    result = combine(", ".join(grouped_by), verdicts) if grouped_by else verdicts[""]

    def typed(formula: Any) -> Any:
        """The replay has no preamble, so it gets a formula with the macros written out."""
        return str(rate(formula, macros=macros)) if macros and "\\" in str(formula) else formula

    command = replay(
        paths_of(table),
        {"bound": typed(bound), "value": _one_or_all([typed(each) for each in values])}
        | {"direction": None if direction is None and not macros else claim.direction}
        | {"constant": constant, "tolerance": tolerance, "probability": typed(probability)}
        | {"let": {name: typed(formula) for name, formula in let.items()}, "where": where}
        | {"by": by, "runs": runs, "independent": independent, "one_run": one_run}
        | {"decimal": decimal, "skip_missing": skip_missing},
    )
    layouts = [line for each in measured for line in each.scope]
    return replace(
        result,
        scope=(*_scope(whole, rows, where, measured[0].symbols), *layouts, *result.scope),
        warnings=tuple(dict.fromkeys((*warnings, *result.warnings))),
        replay=command,
        seconds=time.perf_counter() - started,
    )


def _several(name: str, given: Any) -> list[Any]:
    items = list(given) if isinstance(given, list | tuple) else [given]
    if name == "by" and not all(isinstance(item, str) for item in items):
        raise BoundkitError(f"by takes the name of a column, or a list of them, not {given!r}.")
    return items


def _one_or_all(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items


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


def _judged(
    table: Table,
    measured: Measurement,
    claim: Bound,
    runs: RunLayout,
    skip_missing: bool,
    in_use: set[str],
) -> Result:
    prepared = prepare(table, measured.value, measured.symbols, claim, runs, in_use)
    rerun = "Rerun or fill in the incomplete rows; write inf for a run that diverged."
    if prepared.sample is None:
        return Result(
            verdict=Verdict.INCONCLUSIVE,
            summary="No row is complete, so there is nothing to judge.",
            remedy=(rerun,),
            warnings=prepared.warnings,
        )
    try:
        result = judge(prepared.sample, claim)
    except UndefinedBound as error:
        raise TableError(f"{prepared.rows.place(error.row)}: {error}") from error
    if skip_missing or not prepared.missing:
        result = with_score(result, prepared.sample, claim)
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
