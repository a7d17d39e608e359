"""Moves by calculus: a term that grows away from an anchor, or is concave between two ends."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np

from ..algebra.facts import Fact, domain, positive, smoothness
from ..algebra.functions import derivative, substitute
from ..algebra.printing import text
from ..algebra.terms import ONE, ZERO, NoValueError, Term, TooLargeError, as_term, variable
from .axis import Axis
from .goals import Goal, Move
from .limits import limit_at_zero
from .regions import Region
from .rewriting import isolated, simplified
from .signs import Signs

_SMALL = "h'"  # no author's symbol has this name


def growing(goal: Goal, axis: Axis, signs: Signs) -> Iterator[Move]:
    """The term is least at an anchor, since its derivative points away from there."""
    slope = derivative(goal.term, axis.name)
    signs.work.spend(1 + len(slope.parts) / 5)
    seen = signs.samples(goal.region, goal.term.names).signs(slope)
    rises, falls = bool(np.any(seen > 0)), bool(np.any(seen < 0))
    starts: list[tuple[Term | None, tuple[int, ...]]] = []
    for side in [1] * (not falls) + [-1] * (not rises):
        starts += [(end.at, (side,)) for end in axis.ends[-side]] or [(None, (side,))]
    for start, sides in starts:
        with suppress(NoValueError, TooLargeError):
            yield from _from(start, sides, goal, slope, axis, signs)
    tried = {start for start, _ in starts}
    for anchor in _anchors(goal, slope, axis.name, signs):
        away = Fact((variable(axis.name) - anchor) * slope)
        if anchor not in tried and signs.is_plausible(away, goal.region):
            tried.add(anchor)
            if signs.has_value(anchor, goal.region):
                offset = variable(axis.name) - anchor
                sides = tuple(s for s in (1, -1) if not signs.shows(Fact(-s * offset), goal.region))
                with suppress(NoValueError, TooLargeError):
                    yield from _from(anchor, sides, goal, slope, axis, signs)


def _anchors(goal: Goal, slope: Term, name: str, signs: Signs) -> Iterator[Term]:
    yield from (ZERO, ONE)
    yield from (variable(other) for other in sorted(goal.term.names - {name}))
    floats = signs.samples(goal.region, goal.term.names)
    seen, x = floats.signs(slope), floats.points[name]
    if np.any(seen > 0) and np.any(seen < 0):
        low, high = x[seen < 0].max(), x[seen > 0].min()
        if low < high:
            yield as_term(simplest_between(low, high))
        logs = [base.argument - 1 for base in goal.term.bases("log") if name in base.names]
        for term in (slope, *logs):
            with suppress(NoValueError, TooLargeError):
                if found := isolated(term, name, goal.region, signs):
                    yield found[0]


def simplest_between(low: float, high: float) -> Fraction:
    """A fraction with a small denominator, strictly between two numbers if floats allow."""
    middle = Fraction((low + high) / 2)
    rounded = (middle.limit_denominator(limit) for limit in (1, 2, 4, 8, 20, 100, 10**4, 10**8))
    return next((each for each in rounded if low < each < high), middle)


def _from(
    start: Term | None, sides: tuple[int, ...], goal: Goal, slope: Term, axis: Axis, signs: Signs
) -> Iterator[Move]:
    """The region must lie on these `sides` of `start`, or at it."""
    name, f = axis.name, goal.term
    if start is not None:
        axis = Axis(name, axis.others.where(*domain(start)), axis.ends)
    rising = [
        (side, Fact(side * slope), axis.beyond(start, side, closed=False, inner=True))
        for side in sides
    ]
    if not sides or not all(signs.is_plausible(fact, region) for _, fact, region in rising):
        return
    found = _value_at(start, sides, goal, axis, signs)
    if found is None or not signs.is_plausible(Fact(found[0]), axis.others):
        return
    if not all(_is_smooth(f, name, region, signs) for _, _, region in rising):
        return
    value, where = found
    if len(sides) == 2:
        reason = f"since the gap is least at {where}"
    else:
        reason = f"since the gap {'rises from' if sides[0] > 0 else 'falls to'} {where}"
    if not value:
        reason += ", where it is 0"

    def slopes(strictly: bool) -> Iterator[tuple[str, Goal]]:
        for side, fact, region in rising:
            part = f" for {name} {'>' if side > 0 else '<'} {text(start or ZERO)}"
            yield (
                f"slope in {name}{part * (len(sides) == 2)}",
                Goal(positive(fact.term, strictly), region),
            )

    if value or not goal.is_strict:
        yield Move(reason, ((f"at {where}", goal.about(value, axis.others)), *slopes(False)))
    if goal.is_strict and (
        start is None or signs.shows(Fact(variable(name) - start, "!="), goal.region)
    ):
        yield Move(reason, ((f"at {where}", Goal(Fact(value), axis.others)), *slopes(True)))


def _is_smooth(f: Term, name: str, region: Region, signs: Signs) -> bool:
    needs = [need for need in domain(f) if name in need.term.names] + smoothness(f, name)
    return all(signs.shows(need, region) for need in needs)


def _value_at(
    start: Term | None, sides: tuple[int, ...], goal: Goal, axis: Axis, signs: Signs
) -> tuple[Term, str] | None:
    """The term's value at `start`, up to which it is continuous, or else its limit there."""
    name, f = axis.name, goal.term
    if start is not None:
        with suppress(NoValueError):
            needs = [
                each.substituted({name: start}) for each in domain(f) if name in each.term.names
            ]
            if all(signs.shows(need, axis.others) for need in needs):
                value = simplified(substitute(f, {name: start}), axis.others, signs)
                return value, f"{name} = {text(start)}"
    side = sides[0]
    if len(sides) == 2 or not (
        start is None or signs.shows(positive(side * (variable(name) - start)), goal.region)
    ):
        return None
    h = variable(_SMALL)
    moved = {name: -side / h if start is None else start + side * h}
    near = axis.beyond(start, side, closed=False).substituted(moved).where(positive(h))
    limit = limit_at_zero(simplified(substitute(f, moved), near, signs), _SMALL, axis.others, signs)
    place = text(start) if start is not None else "-∞" if side > 0 else "∞"
    return None if limit is None else (limit, f"{name} → {place}")


def concave(goal: Goal, axis: Axis, signs: Signs) -> Iterator[Move]:
    """A concave term is least at one of its ends."""
    name = axis.name
    if len(axis.ends[-1]) != 1 or len(axis.ends[1]) != 1:
        return
    low, high = axis.ends[-1][0].at, axis.ends[1][0].at
    bend = Fact(-derivative(derivative(goal.term, name), name))
    inside = axis.beyond(low, 1, closed=False, inner=True)
    if not signs.is_plausible(bend, inside) or not _is_smooth(goal.term, name, inside, signs):
        return
    goals = [(f"second derivative in {name}", Goal(bend, inside))]
    for start, side in ((low, 1), (high, -1)):
        if (found := _value_at(start, (side,), goal, axis, signs)) is None:
            return
        goals.append((f"at {found[1]}", goal.about(found[0], axis.others)))
    yield Move(f"since the gap is concave in {name}", tuple(goals))
