"""Actual vectors and functions that meet the premises, and perhaps fail the link."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np

from ...formulas.notation.parsed import Assertion, ParsedLemma
from ...formulas.tree import Node
from ..algebra.facts import Fact
from ..algebra.functions import absolute, substitute
from ..algebra.terms import ONE, ZERO, NoValueError, Term, TooLargeError, total, variable
from ..algebra.values import Floats, approximately
from ..interpolant import Interpolant, Knot, Numbers, quadratic, shown, spline
from ..scalars.points import Point, contains, point_of, rounded_point
from ..scalars.regions import Region
from ..scalars.signs import Signs
from .classes import QUADRATIC, Function, Model
from .description import Description, described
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
    witness: Mapping[str, Fraction | Numbers]
    function: Interpolant | None

    @property
    def text(self) -> str:
        formula = self.function.formula if self.function else None
        values = [f"{name} = {shown(value)}" for name, value in self.witness.items()]
        return ", ".join([*values, *filter(None, [formula])])


def examples(
    lemma: ParsedLemma, link: Assertion, signs: Signs, *, failing: bool
) -> Iterator[Example]:
    """Those that a reader can check most easily come first."""
    is_lipschitz = any(each.lipschitz is not None for each in lemma.functions.values())
    models: list[Model] = ["parabola", "quadratic", "member"] if lemma.functions else ["member"]
    if is_lipschitz:
        models.append("concave member")
    descriptions = []
    for model in models:
        with suppress(NoValueError, TooLargeError):
            description = described(lemma, link, dict.fromkeys(lemma.functions, model), signs)
            if failing and lemma.functions and model.endswith("member"):
                yield from _worst_examples(description, signs)
            yield from filter(None, [example_in(description, 1, signs, failing=failing)])
            descriptions.append(description)
    for dimension, description in product((2, 3, 4), descriptions):
        with suppress(NoValueError, TooLargeError):
            if failing and not lemma.functions and dimension == 3:
                yield from _worst_examples(description, signs)
            if dimension <= min(len(description.basis), 2 if lemma.functions else 4):
                yield from filter(
                    None, [example_in(description, dimension, signs, failing=failing)]
                )


def example_in(
    description: Description,
    dimension: int,
    signs: Signs,
    *,
    failing: bool,
    fixed: Mapping[str, Term] | None = None,
    guess: Mapping[str, float] | None = None,
    is_huber: bool = False,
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
        if is_huber:
            region = region.where(*(f.substituted(fixed) for f in _huber(description, basis)))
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
    except NoValueError:
        return None


def _huber(description: Description, basis: Mapping[str, Sequence[Term]]) -> Iterator[Fact]:
    """On a line, each function bends as much as it may near 0, and as little as it may beyond."""
    for function in description.functions.values():
        low, high, reach = (
            function.low or ZERO,
            function.high or ZERO,
            variable(f"{function.name}'"),
        )
        yield Fact(reach)
        for sample in function.samples if description.lemma.functions[function.name].domain else ():
            (x,), (slope,) = (each.coordinates(basis, 1) for each in (sample.x, sample.gradient))
            inner = (absolute(x + reach) - absolute(x - reach)) / 2
            yield Fact(slope - low * x - (high - low) * inner, "==")
            yield Fact(
                sample.value - low * x * x / 2 - (high - low) * inner * (x - inner / 2), "=="
            )


def _example(
    description: Description,
    point: Point,
    basis: Mapping[str, Sequence[Term]],
    dimension: int,
    failing: bool,
) -> Example | None:
    claim = description.stated
    if not all(need.holds_at(point) for need in claim.premise_needs + claim.needs):
        return None
    if not contains(description.region, point) or (
        failing and not claim.fact.negated().holds_at(point)
    ):
        return None
    for vector in description.whole_vectors:
        entries = (substitute(c, point).rational for c in vector.coordinates(basis, dimension))
        if any(entry is None or entry.denominator != 1 for entry in entries):
            return None
    try:
        return Example(description, point, *_written_out(description, point, basis, dimension))
    except _UnprintableError:
        return None if failing else Example(description, point, {}, None)


def _written_out(
    description: Description, point: Point, basis: Mapping[str, Sequence[Term]], dimension: int
) -> tuple[Mapping[str, Fraction | Numbers], Interpolant | None]:
    lemma = description.lemma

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

    def written(function: Function) -> Interpolant:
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

    witness = {
        each.name: numbers(description.free[each.name], each.shape)
        if each.shape
        else number(variable(each.name))
        for each in lemma.free
    }
    functions = [written(function) for function in description.functions.values()]
    first = replace(functions[0], others=tuple(functions[1:])) if functions else None
    return witness, first


def _worst_examples(description: Description, signs: Signs) -> Iterator[Example]:
    """Counterexamples at parameters where the semidefinite program finds that the link fails."""
    for fixed, worst in _failing_settings(description, signs):
        for is_huber in (True, False) if description.functions else (False,):
            if found := example_in(
                description, 1, signs, failing=True, fixed=fixed, is_huber=is_huber
            ):
                yield found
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
                yield found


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
    for fact in facts:
        part = replace(system, goal=fact)
        if fact.term and is_linear(fact.term, system.unknowns):
            yield part
        for condition, case in part.by_sign():  # such as the better of two steps
            yield from _linear_parts(case.where(condition), case.goal)
