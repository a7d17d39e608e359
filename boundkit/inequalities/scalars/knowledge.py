"""The clauses that stand in for transcendental functions, which the solver sees as variables."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from ...formulas.intervals import ends
from ..algebra.factoring import cleared
from ..algebra.facts import Fact, positive
from ..algebra.functions import cos, exp, sin
from ..algebra.terms import Base, Term, from_powers, total
from ..algebra.values import enclosure, intervals
from .bounds import BOUNDS

_MOST_PAIRED = 4  # pairs grow as the square, and each slows the solver
_LONGEST_BOUND = 40  # summands; the solver gets nowhere with more
_CONSTANT_DIGITS = 9
_LARGEST_CONSTANT = 10**40


@dataclass(frozen=True)
class Clause:
    """At least one of the facts holds. `is_bound` if it comes from the table of bounds."""

    facts: tuple[Fact, ...]
    is_bound: bool = False


def clauses_about(terms: Iterable[Term], level: int) -> Iterator[Clause]:
    """What is true of the functions in these terms, wherever all the terms have a value."""
    terms = list(terms)
    bases = list(dict.fromkeys(base for term in terms for base, _ in term.powers))
    for base in bases:
        yield from _defining(base)
    exponents = list(dict.fromkeys(u for term in terms for u in _exponents(term)))
    values = [("exp", u, exp(u)) for u in exponents]
    values += [(b.kind, b.argument, _of(b)) for b in bases if b.kind != "exp" and b.arguments]
    for function, _, y in values:
        if not y.names and function not in ("whole", "group", "abs"):
            yield from _enclosing(y)
    if level:
        for function in ("exp", "log"):
            alike = [(u, y) for kind, u, y in values if kind == function]
            pairs = combinations(alike, 2) if len(alike) <= _MOST_PAIRED else ()
            for (u, y), (v, z) in pairs:
                if u.names or v.names:
                    values.append(
                        ("exp", u - v, y / z) if function == "exp" else ("log", u / v, y - z)
                    )
    for function, u, y in values:
        if u.names:
            yield from _bounding(function, u, y, level)


def _of(base: Base) -> Term:
    return from_powers([(base, 1)])


def _exponents(term: Term) -> Iterator[Term]:
    """The argument of the exponential in each product, and of its factors, at any depth."""
    for inner in (term, *(each for base, _ in term.powers for each in base.arguments)):
        for monomial, _ in inner.ordered:
            parts = [k * base.argument for base, k in monomial if base.kind == "exp"]
            yield from (part for part in parts if not part.names)
            if varying := total(part for part in parts if part.names):
                yield varying


def _defining(base: Base) -> Iterator[Clause]:
    y = _of(base)
    match base.kind:
        case "pi":
            yield from _enclosing(y)
        case "abs":
            u = base.argument
            yield Clause((positive(-u), Fact(y - u, "==")))
            yield Clause((positive(u), Fact(y + u, "==")))
        case "floor":
            u = base.argument
            yield Clause((positive(y + 1 - u),))
            for edge in (-1, 0, 1):
                yield Clause((Fact(y - edge), Fact(edge - 1 - y)))
        case "sin":
            yield Clause((Fact(sin(base.argument) ** 2 + cos(base.argument) ** 2 - 1, "=="),))
        case "power":
            u, exponent = base.arguments
            yield Clause((positive(-u), Fact(y)))
            yield Clause((Fact(-u), positive(y)))
            yield Clause((Fact(u, "!="), Fact(-exponent), Fact(y, "==")))
        case _:
            pass


def _enclosing(constant: Term) -> Iterator[Clause]:
    value = enclosure(constant, {}, intervals(80))
    if value is not None and abs(value).b < _LARGEST_CONSTANT and abs(value).a > 1e-40:
        low, high = ends(value)
        step = Fraction(10) ** (math.floor(math.log10(abs(low))) - _CONSTANT_DIGITS)
        yield Clause((Fact(constant - math.floor(low / step) * step),))
        yield Clause((Fact(math.ceil(high / step) * step - constant),))


@lru_cache(maxsize=1024)
def _bounding(function: str, u: Term, y: Term, level: int) -> tuple[Clause, ...]:
    return tuple(_bounds_at(function, u, y, level))


def _bounds_at(function: str, u: Term, y: Term, level: int) -> Iterator[Clause]:
    if function in ("exp", "log"):  # both rise, and e^0 = 1
        across, up = (u, y - 1) if function == "exp" else (u - 1, y)
        for side in (1, -1):
            yield Clause((Fact(-side * across), positive(side * up)))
            yield Clause((positive(-side * across), Fact(side * up)))
    for bound in BOUNDS:
        if bound.function == function and bound.level <= level:
            unless = () if bound.condition is None else (positive(-bound.condition(u)),)
            margin = bound.margin(u, y)
            if len(cleared(margin)[0].parts) > _LONGEST_BOUND:
                continue
            yield Clause((*unless, Fact(margin)), is_bound=True)
            if bound.equal_at is not None:
                yield Clause((*unless, Fact(u - bound.equal_at, "=="), positive(margin)))
