"""Guess the squares that a tight proof drops, when they are not the usual ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from ..algebra.factoring import cleared, factored
from ..algebra.functions import derivative, has_derivative, substitute
from ..algebra.matrices import completed_squares, echelon
from ..algebra.terms import ONE, ZERO, NoValueError, Term, TooLargeError, as_term, total, variable
from ..algebra.values import Floats
from ..effort import Work
from .semidefinite import Program
from .space import Vector, gram
from .system import System, coefficients

_FREE = "λ'"  # the multiplier that the function values leave open
_NEGLIGIBLE = (
    1e-4  # of the largest; an interior-point method gives half its digits at a tight optimum
)


def by_rounding(system: System, at: Floats, work: Work) -> Iterator[Vector]:
    """From a numerical certificate. It is exact if, up to units, the lemma has no parameter."""
    program = Program(system, at, work)
    found = program.multipliers(range(len(program.rows)), cost=0)
    if found is None:
        return
    units = [1 / system.unit if name.startswith("∇") else ONE for name in system.basis]
    scales = np.array([at(unit)[0] for unit in units])
    form = found[1] / np.outer(scales, scales)
    sizes, directions = np.linalg.eigh(form)
    kept = directions[:, sizes > _NEGLIGIBLE * max(sizes[-1], 1e-3)].T
    if not len(kept):
        return
    # The form vanishes on the worst case, so its range is rational. Inside that there is room.
    pivots = _pivot_columns(kept)
    span = _rounded(np.linalg.solve(kept[:, pivots], kept), 60)
    inner = np.linalg.cholesky(form[np.ix_(pivots, pivots)] + 1e-9 * np.eye(len(pivots)))
    mixed = _rounded((inner / np.diag(inner)).T, 40) @ span
    vectors = [
        Vector.of((name, unit * c) for name, unit, c in zip(system.basis, units, row, strict=True))
        for row in mixed
    ]
    yield from vectors
    for u, v in combinations(vectors, 2):
        yield from (u + v, u - v)


def _pivot_columns(matrix: Any) -> list[int]:
    pivots: list[int] = []
    for column in range(matrix.shape[1]):
        if np.linalg.matrix_rank(matrix[:, [*pivots, column]], tol=1e-2) > len(pivots):
            pivots.append(column)
    return pivots


def _rounded(matrix: Any, denominator: int) -> Any:
    return np.array([[Fraction(x).limit_denominator(denominator) for x in row] for row in matrix])


def by_algebra(system: System, at: Floats, work: Work) -> Iterator[Vector]:
    """From as few hypotheses as will do, if they leave at most one multiplier to be chosen."""
    rows = _needed_rows(system, at, work)
    if rows is None:
        return
    columns = [coefficients(term, system.unknowns) for term in (*rows, system.goal.term)]
    products = {gram(u, v).ordered[0][0] for u in system.basis for v in system.basis}
    keys = sorted({key for column in columns for key in column} - products)
    solved = echelon([[column.get(key, ZERO) for column in columns] for key in keys], work)
    free = [i for i in range(len(rows)) if i not in solved]
    if len(free) > 1 or len(rows) in solved:
        return
    t = variable(_FREE)
    weights = [
        solved[i][-1] - total(solved[i][j] * t for j in free) if i in solved else t
        for i in range(len(rows))
    ]
    rest = coefficients(system.goal.term - total(map(Term.__mul__, weights, rows)), system.unknowns)
    form = [
        [rest.get(gram(u, v).ordered[0][0], ZERO) / (1 if u == v else 2) for v in system.basis]
        for u in system.basis
    ]
    for choice in _choices(form, weights, work) if free else [ZERO]:
        with suppress(NoValueError, TooLargeError):
            there = Floats({**at.points, _FREE: at(choice)}, 1)
            numbers = np.array([[there(entry)[0] for entry in row] for row in form])
            if (
                np.isfinite(numbers).all()
                and np.linalg.eigvalsh(numbers)[0] > -1e-9 * np.abs(numbers).max()
            ):
                chosen = [[substitute(entry, {_FREE: choice}) for entry in row] for row in form]
                for _, entries in completed_squares(chosen, work):
                    yield Vector.of(zip(system.basis, entries, strict=True))


def _needed_rows(system: System, at: Floats, work: Work) -> list[Term] | None:
    if len(system.linear_rows) == 1:
        return [row.fact.term for row in system.linear_rows]
    program = Program(system, at, work)
    chosen = list(range(len(program.rows)))
    found = program.multipliers(chosen, cost=1)
    if found is None:
        return None
    for i in np.argsort(found[0], kind="stable"):
        fewer = [j for j in chosen if j != i]
        if fewer and program.multipliers(fewer, cost=1) is not None:
            chosen = fewer
    return [program.rows[i].fact.term for i in chosen]


def _choices(form: Sequence[Sequence[Term]], weights: Sequence[Term], work: Work) -> list[Term]:
    """Where a pivot or a weight is 0, and halfway between the two roots of a pivot."""
    pivots = [weight for weight, _ in completed_squares(form, work)]
    choices = []
    for term in (*pivots, *(row[i] for i, row in enumerate(form)), *weights):
        work.spend(3)
        for factor, _ in factored(cleared(term)[0])[1]:
            for _ in range(2):
                if _FREE in factor.names and has_derivative(factor, _FREE):
                    slope = derivative(factor, _FREE)
                    if _FREE not in slope.names:
                        choices.append(-substitute(factor, {_FREE: as_term(0)}) / slope)
                    factor = slope
    return list(dict.fromkeys(choices))
