"""Actual vectors and functions that meet the premises, and perhaps fail the link."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np

from ...formulas.tree import Node
from ..algebra.facts import Fact
from ..algebra.functions import substitute
from ..algebra.terms import ONE, ZERO, NoValueError, Term, total, variable
from ..algebra.values import Floats, approximately
from ..interpolant import Interpolant, Knot, Numbers, quadratic, spline
from ..outcomes import Witness
from ..scalars.points import Point, contains, point_of, rounded_point
from ..scalars.regions import Region
from ..scalars.signs import Signs
from .classes import QUADRATIC, Function
from .description import Description
from .semidefinite import Program, WorstCase
from .space import UNIT, Vector, gram_name
from .system import System, is_linear, squared, system_of

_LARGEST_SIZE = 200
_SETTINGS_TRIED = 14
_FAILURES_TRIED = 3


class _UnprintableError(Exception):
    """The example has an irrational number, or a very long vector."""


@dataclass(frozen=True)
class Example:
    """`point` gives each parameter and unknown of the description a value."""

    description: Description
    point: Point
    witness: Witness
    function: Interpolant | None


def example_in(
    description: Description,
    dimension: int,
    signs: Signs,
    *,
    failing: bool,
    fixed: Mapping[str, Term] | None = None,
    guess: Mapping[str, float] | None = None,
) -> Example | None:
    """An example whose vectors span at most so many dimensions, with some parameters `fixed`."""
    claim, fixed = description.stated, dict(fixed or {})
    # After a rotation, the first vector has one coordinate, the second two, and so on.
    basis = {
        name: [variable(f"{name}[{k}]") if k <= i else ZERO for k in range(dimension)]
        for i, name in enumerate(description.basis)
    }
    values = fixed | {
        gram_name(u, v): total(map(Term.__mul__, basis[u], basis[v]))
        for u, v in combinations_with_replacement(basis, 2)
    }
    names = {name for coordinates in basis.values() for c in coordinates for name in c.names}
    names |= {each.name for each in description.lemma.free if not each.shape} | description.values
    limits = [Fact(size - dimension) for size in description.sizes]
    limits += [need.fact for need in claim.needs if need.where is None]
    try:
        region = description.region.where(*limits).substituted(values)
        goal = claim.fact.substituted(values) if failing else None
        if guess is None:
            point = point_of(region, names - set(fixed), signs, failing=goal)
        else:
            target = region.where(goal.negated()) if goal else region
            point = rounded_point(target, names - set(fixed) | target.names, guess, signs)
        if point is None:
            return None
        point = point | {name: substitute(value, point) for name, value in values.items()}
        return _example(description, point, basis, dimension, failing)
    except (NoValueError, _UnprintableError):
        return None


def _example(
    description: Description,
    point: Point,
    basis: Mapping[str, Sequence[Term]],
    dimension: int,
    failing: bool,
) -> Example | None:
    claim, lemma = description.stated, description.lemma
    if not all(need.holds_at(point) for need in claim.premise_needs + claim.needs):
        return None
    if not contains(description.region, point) or (
        failing and not claim.fact.negated().holds_at(point)
    ):
        return None
    if not failing:
        return Example(description, point, {}, None)

    def number(term: Term | None) -> Fraction:
        if (value := substitute(term or ZERO, point).rational) is None:
            raise _UnprintableError
        return value

    def numbers(vector: Vector, shape: Sequence[Node]) -> Numbers:
        if not shape:
            return (number(vector[UNIT]),)
        size = number(description.scalar(shape[0]))
        if size > _LARGEST_SIZE:
            raise _UnprintableError
        padding = (Fraction(0),) * (int(size) - dimension)
        return (*map(number, vector.coordinates(basis, dimension)), *padding)

    def shown(function: Function) -> Interpolant:
        shape = lemma.functions[function.name].domain
        knots = [
            Knot(s.label, numbers(s.x, shape), number(s.value), numbers(s.gradient, shape))
            for s in function.samples
        ]
        low, high = number(function.low), number(function.high)
        if function.model in QUADRATIC:
            tilt = numbers(function.tilt, shape)
            return quadratic(function.name, knots, low, tilt, number(function.height))
        # A spline that is not convex may dip below the stated minimum.
        if knots and (dimension == 1 or not shape) and (low >= 0 or not function.minimisers):
            return spline(function.name, knots, low, high)
        return Interpolant(function.name, tuple(knots))

    witness: Witness = {
        each.name: numbers(description.free[each.name], each.shape)
        if each.shape
        else number(variable(each.name))
        for each in lemma.free
    }
    functions = [shown(function) for function in description.functions.values()]
    first = replace(functions[0], others=tuple(functions[1:])) if functions else None
    return Example(description, point, witness, first)


def worst_example(description: Description, signs: Signs) -> Example | None:
    """A counterexample at parameters where the semidefinite program finds that the link fails."""
    for fixed, worst in _failing_settings(description, signs):
        if found := example_in(description, 1, signs, failing=True, fixed=fixed):
            return found
        sizes, directions = np.linalg.eigh(worst.gram)
        for rank in range(1, len(sizes) + 1):
            vectors = directions[:, -rank:] * np.sqrt(np.maximum(sizes[-rank:], 0))
            lower = np.linalg.qr(vectors.T)[1].T
            guess = {
                f"{name}[{k}]": lower[i, k]
                for i, name in enumerate(description.basis)
                for k in range(rank)
            }
            guess |= worst.values | {
                name: rank for size in description.sizes for name in size.names
            }
            if found := example_in(
                description, rank, signs, failing=True, fixed=fixed, guess=guess
            ):
                return found
    return None


def _failing_settings(description: Description, signs: Signs) -> Iterator[tuple[Point, WorstCase]]:
    general = system_of(description, description.stated.fact, signs)
    goal = squared(general.goal, general.unknowns, general.region, signs)
    sizes = {name for size in description.sizes for name in size.names} - goal.term.names
    region = replace(general.region, whole=description.whole)
    floats = signs.samples(region, general.parameters)
    oddness = sum(
        np.abs(np.log(np.abs(values) + (values == 0))) + 2 * (values * 4 % 1 != 0)
        for values in floats.points.values()
    )
    order = np.argsort(oddness + np.zeros(floats.count), kind="stable")
    half = _SETTINGS_TRIED // 2
    tried, found = [], 0
    for i in [*order[: 3 * half : 3], *range(min(half, floats.count))]:
        guess = {name: float(values[i]) for name, values in floats.points.items()}
        point = rounded_point(region, frozenset(guess), guess, signs)
        if point is None or (point := {k: v for k, v in point.items() if k not in sizes}) in tried:
            continue
        tried.append(point)
        at = Floats({name: np.array([approximately(point.get(name, ONE))]) for name in guess}, 1)
        for part in _linear_parts(general, goal.substituted(point)):
            if general.basis and (worst := Program(part, at, signs.work).worst_case()):
                yield point, worst
                if (found := found + 1) == _FAILURES_TRIED:
                    return


def _linear_parts(system: System, goal: Fact) -> Iterator[System]:
    """Linear goals, such that where one fails the given one does."""
    facts = (
        [Fact(goal.term), Fact(-goal.term)] if goal.relation == "==" else Region().where(goal).facts
    )
    return (
        replace(system, goal=fact)
        for fact in facts
        if fact.term and is_linear(fact.term, system.unknowns)
    )
