"""Proofs by adding up: the goal is a sum of hypotheses and squares, with nonnegative weights.

Linear programs pick the summands. Their weights are then solved for as formulas in the
parameters. Only two exact checks count: the identity, and the sign of each weight.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..algebra.factoring import factored, is_zero
from ..algebra.facts import Fact, domain, positive
from ..algebra.functions import is_algebraic
from ..algebra.matrices import echelon
from ..algebra.printing import factored_text
from ..algebra.terms import (
    ONE,
    ZERO,
    NoValueError,
    Term,
    TooLargeError,
    total,
)
from ..algebra.values import Floats
from ..scalars.goals import Goal, Lines
from ..scalars.regions import Region
from ..scalars.rewriting import isolated
from ..scalars.search import SHORT_PROOF, Search
from ..scalars.signs import Signs
from .classes import Condition
from .selection import chosen_rows
from .semidefinite import Program
from .space import Vector
from .squares import by_algebra, by_rounding
from .system import System, coefficients, is_linear, label_of

Sum = list[tuple[Term, Condition]]

_MOST_SPLITS = 4
_POINTS_TRIED = 3
_POINTS_CHECKED = 32


def by_adding(system: System, signs: Signs, splits: int = 0) -> Lines | None:
    """The lines of a proof for all parameters, case by case if no one sum serves."""
    region = system.region
    if signs.is_empty(region):
        return []
    for fact in region.facts:
        for name in sorted(fact.term.names) if fact.relation == "==" else ():
            if found := isolated(fact.term, name, region, signs):
                others = replace(region, facts=tuple(f for f in region.facts if f != fact))
                return by_adding(
                    replace(system, region=others).substituted({name: found[0]}), signs, splits
                )
    if cases := system.by_sign():
        return _by_cases(cases, signs, splits)
    obstacles: list[Term] = []
    for summands in _candidates(system, signs):
        if (failed := _unproved(summands, system, signs)) is None:
            return [(0, "the gap is a sum of nonnegative terms: " + _written(summands))]
        obstacles += failed
    for turn in obstacles[:1] if splits < _MOST_SPLITS else ():
        cases = [(fact, system) for fact in (positive(turn), positive(-turn), Fact(turn, "=="))]
        return _by_cases(cases, signs, splits + 1)
    return None


def _by_cases(cases: Sequence[tuple[Fact, System]], signs: Signs, splits: int) -> Lines | None:
    lines: Lines = []
    for fact, system in cases:
        if (found := by_adding(system.where(fact), signs, splits)) is None:
            return None
        if len(found) == 1:
            lines.append((0, f"if {fact}, {found[0][1]}"))
        elif found:
            lines += [(0, f"if {fact}"), *((depth + 1, line) for depth, line in found)]
    return lines


def _typical(system: System, signs: Signs, ranks: slice) -> Floats:
    """Points well inside the region, at which no two formulas agree by accident."""
    floats = signs.samples(system.region, system.parameters)
    oddness = np.zeros(floats.count)
    columns = list(floats.points.values())
    with np.errstate(all="ignore"):
        margins = [floats(fact.term) for fact in system.region.facts if fact.relation != "=="]
        for values in columns + margins:
            oddness += np.abs(np.log(np.abs(values))) ** 2
        for i, values in enumerate(columns):
            oddness += 1e3 * (values * 4 % 1 == 0) + 1e3 * sum(values == v for v in columns[:i])
    best = np.argsort(oddness, kind="stable")[: None if columns else 1][ranks]
    return Floats({name: values[best] for name, values in floats.points.items()}, len(best))


def _candidates(system: System, signs: Signs) -> Iterator[Sum]:
    """Sums that equal the gap, the plainest first."""
    points = [_typical(system, signs, slice(8 * i, 8 * i + 1)) for i in range(_POINTS_TRIED)]
    points = [at for at in points if at.count]
    if points and any(row.kind == "textbook" for row in system.rows):
        plain = replace(system, rows=tuple(r for r in system.rows if r.kind != "interpolation"))
        for at in points[:2]:
            if (found := _weighed(plain, system.vectors, at, signs)) is None:
                break
            yield found
    system = replace(system, rows=tuple(row for row in system.rows if row.kind != "textbook"))
    for at in points:
        if (found := _summands(system, at, signs)) is None:
            return
        yield found


def _summands(system: System, at: Floats, signs: Signs) -> Sum | None:
    vectors = list(system.vectors)
    if (found := _weighed(system, vectors, at, signs)) is not None:
        return found
    if not system.basis or not is_linear(system.goal.term, system.unknowns):
        return None
    if Program(system, at, signs.work).worst_case():
        return None
    for guess in (by_algebra, by_rounding):
        with suppress(NoValueError, TooLargeError, np.linalg.LinAlgError):
            more = list(guess(system, at, signs.work))
            if more and (found := _weighed(system, vectors + more, at, signs)) is not None:
                return found
    return None


def _weighed(system: System, vectors: Sequence[Vector], at: Floats, signs: Signs) -> Sum | None:
    """Weights for which the identity holds exactly."""
    squares = [Condition(f"‖{v}‖²", Fact(v.square)) for v in dict.fromkeys(vectors) if v]
    rows = [*system.rows, *squares]
    signs.work.spend(5 + len(rows) / 2)
    elsewhere = _typical(system, signs, slice(0, 10 * _POINTS_CHECKED, 10))
    if (used := chosen_rows(system, rows, at, elsewhere, signs.work)) is None:
        return None
    columns = [coefficients(each.fact.term, system.unknowns) for each in used]
    columns.append(coefficients(system.goal.term, system.unknowns))
    keys = sorted({key for column in columns for key in column})
    matrix = [[column.get(key, ZERO) for column in columns] for key in keys]
    solved = echelon(matrix, signs.work)
    weights = [solved[i][-1] if i in solved else ZERO for i in range(len(used))]
    if not all(is_zero(row[-1] - total(map(Term.__mul__, weights, row))) for row in matrix):
        return None
    return [(weight, row) for weight, row in zip(weights, used, strict=True) if weight]


def _unproved(summands: Sum, system: System, signs: Signs) -> list[Term] | None:
    """None if the weights have the right signs everywhere, and else the factors in the way."""
    region = system.region
    terms = [term for weight, row in summands for term in (weight, row.fact.term)]
    needs = [
        need for term in terms for need in domain(term) if need.term.names <= system.parameters
    ]
    for fact in dict.fromkeys([*needs, *(Fact(weight) for weight, _ in summands)]):
        if not _holds(fact, region, signs):
            sign = signs.weak_sign if fact.relation == ">=" else signs.strict_sign
            return [factor for factor, _ in factored(fact.term)[1] if not sign(factor, region)]
    strict = (weight for weight, row in summands if row.fact.relation == ">")
    if system.goal.relation == ">" and not any(_holds(positive(w), region, signs) for w in strict):
        return []
    return None


def _holds(fact: Fact, region: Region, signs: Signs) -> bool:
    if signs.is_evident(fact, region):
        return True
    fact = Fact(signs.reduced(fact.term, region), fact.relation)
    if signs.shows(fact, region):
        return True
    return not is_algebraic(fact.term) and bool(
        Search(signs).prove(Goal(fact, region), SHORT_PROOF)
    )


def _written(summands: Sum) -> str:
    def part(weight: Term, row: Condition) -> str:
        if row.label == "1":
            return factored_text(weight)
        return label_of(row) if weight == ONE else f"{factored_text(weight)}·{label_of(row)}"

    return " + ".join(part(*each) for each in summands) or "0"
