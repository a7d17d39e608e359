"""Points of a region, checked with certainty: counterexamples, and proof that premises can hold."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

import numpy as np

from ..algebra.factoring import factored
from ..algebra.facts import Fact
from ..algebra.functions import derivative, has_derivative, is_algebraic, substitute
from ..algebra.terms import NoValueError, Term, TooLargeError, as_term, variable
from .regions import Region
from .rewriting import isolated
from .signs import Signs

Point = dict[str, Term]  # each value is a constant, though not always a rational one

_SAMPLES_TRIED = 4
_EQUATIONS_TRIED = 5
_DIGITS = (1, 2, 3, 5, 9, 17, 30)
_FOR_SOLVER = 40
_PLAIN_VALUES = (1, 0, 2, -1, Fraction(1, 2), Fraction(1, 4))


def point_of(
    region: Region, names: Iterable[str], signs: Signs, *, failing: Fact | None = None
) -> Point | None:
    """A round point that is certain to lie in the region, and to fail the fact if one is given."""
    names = frozenset(names) | region.names | (failing.term.names if failing else frozenset())
    target = region.where(failing.negated()) if failing else region
    for guess in _guesses(region, target, names, failing, signs):
        if (point := rounded_point(target, names, guess, signs)) is not None:
            return _simplest(point, target, signs)
    return None


def touching_point(
    region: Region, names: Sequence[str], signs: Signs, strict: Fact
) -> Point | None:
    """A point that fails a strict fact only by equality. It may be irrational, as x = e is."""
    gap = strict.term
    slopes = [derivative(gap, name) for name in sorted(gap.names) if has_derivative(gap, name)]
    factors = (f for term in (*slopes, gap) for f, k in factored(term)[1] if k > 0 and f.names)
    for factor in list(dict.fromkeys(factors))[:_EQUATIONS_TRIED]:
        there = region.where(Fact(factor, "=="))
        if (point := point_of(there, names, signs, failing=strict)) is not None:
            return point
    return None


def _simplest(point: Point, region: Region, signs: Signs) -> Point:
    """The point, with each value in turn as plain as the region allows."""
    for name in point:
        own = Region(tuple(f for f in region.facts if name in f.term.names), region.whole)
        for value in map(as_term, _PLAIN_VALUES):
            if value == point[name]:
                break
            signs.work.left -= len(own.facts) / 10  # a point in hand is not given up
            with suppress(TooLargeError):
                if contains(own, point | {name: value}):
                    point[name] = value
                    break
    return point


def rounded_point(
    region: Region, names: Iterable[str], guess: Mapping[str, Fraction | float], signs: Signs
) -> Point | None:
    """The guess, with as few digits as leave it certain to lie in the region."""
    tried = []
    for digits in _DIGITS:
        point = {name: as_term(_rounded(guess.get(name, 1), digits)) for name in sorted(names)}
        if point not in tried:
            tried.append(point)
            signs.work.spend(0.3 + len(region.facts) / 5)
            with suppress(NoValueError, TooLargeError):
                for candidate in _repaired(point, region, signs):
                    if contains(region, candidate):
                        return candidate
    return None


def contains(region: Region, point: Mapping[str, Term]) -> bool:
    values = (point[name].rational for name in region.whole if name in point)
    is_whole = all(value is not None and value.denominator == 1 for value in values)
    return is_whole and all(fact.holds_at(point) for fact in region.facts)


def _guesses(
    region: Region, target: Region, names: frozenset[str], failing: Fact | None, signs: Signs
) -> Iterator[Mapping[str, Fraction | float]]:
    floats = signs.samples(region, names)
    chosen = np.arange(floats.count)
    if failing:
        seen = floats.signs(failing.term)
        clear = np.abs(seen) == 1 if failing.relation == "==" else seen < 0
        tight = failing.relation in (">", "!=") and not clear.any()
        chosen = chosen[seen == 0 if tight else clear]
    oddness = np.zeros(floats.count)
    for values in floats.points.values():
        oddness += np.abs(np.log(np.abs(values) + (values == 0))) + (values * 4 % 1 != 0)
    for i in chosen[np.argsort(oddness[chosen], kind="stable")][:_SAMPLES_TRIED]:
        yield {name: float(values[i]) for name, values in floats.points.items()}
    yield from _solutions(target, signs)


def _solutions(target: Region, signs: Signs) -> Iterator[Mapping[str, Fraction]]:
    algebraic = all(is_algebraic(fact.term) for fact in target.facts)
    units = _FOR_SOLVER * signs.work.effort if algebraic else _FOR_SOLVER / 5
    for method in ("cells", "linearised") if algebraic else ("cells",):
        answer = signs.ask(target, 1, units, method)
        if answer.status == "sat":
            yield answer.point
        if answer.status != "unknown":
            return


def _rounded(value: Fraction | float, digits: int) -> Fraction:
    exact = Fraction(value)
    if digits == _DIGITS[-1] or not exact:
        return exact
    if (simple := exact.limit_denominator(12)) and abs(simple - exact) < abs(exact) / 10**12:
        return simple
    size = math.floor(math.log10(abs(exact.numerator)) - math.log10(exact.denominator))
    return round(exact, digits - 1 - size)


def _repaired(point: Point, target: Region, signs: Signs) -> Iterator[Point]:
    """The point, and the point with each equation solved again for one of its variables."""
    yield point
    equations: Sequence[Term] = [fact.term for fact in target.facts if fact.relation == "=="]
    point, used = dict(point), set[str]()
    for equation in equations:
        for name in sorted(equation.names - used - target.whole, reverse=True):
            rest = substitute(equation, {key: point[key] for key in point if key != name})
            near = Region().where(Fact(point[name] * variable(name)))
            if found := isolated(rest, name, near, signs):
                point[name] = found[0]
                break
        used |= equation.names
    if equations:
        yield point
