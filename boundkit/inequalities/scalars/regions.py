"""A region of the variables, and sample points in it. Samples steer a proof and prove nothing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..algebra.factoring import cleared
from ..algebra.facts import ALLOWED_SIGNS, Fact, domain, names_in
from ..algebra.terms import Base, Monomial, Rational, Term, from_powers, total
from ..algebra.values import Floats

_DRAWS = 500
_EXTREMES = np.array([1e-100, 1e-30, 1e-12, 1e12, 1e30, 1e100, 1e300])
_ROUND_VALUES = np.array([0, 0, 1, 1, -1, 2, -2, 0.5, -0.5, 3, 0.25, 4])


@dataclass(frozen=True)
class Region:
    """The points at which every fact has a value and holds, and the `whole` variables are whole."""

    facts: tuple[Fact, ...] = ()
    whole: frozenset[str] = frozenset()

    def where(self, *facts: Fact) -> "Region":
        added = (
            piece
            for fact in facts
            for need in (*domain(fact.term), fact)
            for piece in self._plain(need)
        )
        return Region(tuple(dict.fromkeys((*self.facts, *added))), self.whole)

    def without(self, name: str) -> "Region":
        """A larger region that says nothing of one variable."""
        kept = tuple(fact for fact in self.facts if name not in fact.term.names)
        return Region(kept, self.whole - {name})

    def substituted(self, values: Mapping[str, Term]) -> "Region":
        empty = Region((), self.whole - set(values))
        return empty.where(*(fact.substituted(values) for fact in self.facts))

    def about(self, names: Iterable[str]) -> "Region":
        """A larger region, with only the facts that bear on these variables."""
        linked = set(names)
        while more := names_in(f for f in self.facts if f.term.names & linked) - linked:
            linked |= more
        kept = tuple(f for f in self.facts if f.term.names & linked or not f.term.names)
        return Region(kept, self.whole & linked)

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.facts)

    def is_whole(self, term: Term) -> bool:
        return all(
            c.denominator == 1
            and all(
                (base.name in self.whole or base.kind == "floor") and k.denominator == 1 and k > 0
                for base, k in monomial
            )
            for monomial, c in term.ordered
        )

    def _plain(self, fact: Fact) -> Iterator[Fact]:
        """The same fact in a form that is easier to use, or nothing if it always holds."""
        term, number = fact.term, fact.term.rational
        if number is not None and (number > 0) - (number < 0) in ALLOWED_SIGNS[fact.relation]:
            return
        if fact.relation == ">" and self.is_whole(term):
            fact = Fact(term := term - 1)
        for monomial, c in term.ordered if fact.relation in (">", ">=") else ():
            if (
                c < 0
                and len(monomial) == 1
                and monomial[0][0].kind == "abs"
                and monomial[0][1] == 1
            ):
                rest, inside = term - Term({monomial: c}), c * monomial[0][0].argument
                if len(term.bases("abs")) <= 3:  # each one doubles the facts
                    yield from self._plain(Fact(rest + inside, fact.relation))
                    yield from self._plain(Fact(rest - inside, fact.relation))
                    return
        yield Fact(term / abs(term.ordered[0][1]) if term else term, fact.relation)


def linear_form(term: Term, name: str) -> tuple[Term, tuple[Base, Rational], Term] | None:
    """A, P and C with term = A*P + C, if the variable appears in one power P only."""
    varying: set[Monomial] = {tuple(p for p in m if name in p[0].names) for m in term.parts} - {()}
    if len(varying) != 1 or len(only := varying.pop()) != 1:
        return None
    power = only[0]
    slope = total(
        from_powers([p for p in m if p != power], c) for m, c in term.ordered if power in m
    )
    return slope, power, Term({m: c for m, c in term.ordered if power not in m})


def sampled(region: Region, names: Iterable[str]) -> Floats:
    """Points of the region, at all scales and at round values. There may be few, or none."""
    rng = np.random.default_rng(0)
    points: dict[str, Any] = {}
    with np.errstate(all="ignore"):
        for name in _drawing_order(region, {*names, *region.names}):
            low, high = _limits(region, name, points)
            values = _drawn(low, high, list(points.values()), rng)
            points[name] = np.round(values) if name in region.whole else values
    floats, inside = Floats(points, _DRAWS), np.ones(_DRAWS, bool)
    for fact in region.facts:
        inside &= np.isin(floats.signs(fact.term), ALLOWED_SIGNS[fact.relation])
    return Floats({name: values[inside] for name, values in points.items()}, int(inside.sum()))


def _drawing_order(region: Region, names: set[str]) -> list[str]:
    """Last comes the variable for which the hardest facts can be solved."""
    order: list[str] = []
    facts = [fact for fact in region.facts if len(fact.term.names) > 1]
    while names:

        def difficulty(name: str, facts: list[Fact] = facts) -> tuple[int, bool, str]:
            own = [fact for fact in facts if name in fact.term.names]
            unsolved = sum(_solved(fact, name) is None for fact in own)
            return unsolved, name in region.whole, name

        order.append(last := min(names, key=difficulty))
        names.remove(last)
        facts = [fact for fact in facts if last not in fact.term.names]
    return order[::-1]


def _solved(fact: Fact, name: str) -> tuple[Term, Rational, Term, Term] | None:
    """Slope, exponent, intercept and denominator, if it is linear in a power of the variable."""
    for term, below in ((fact.term, ()), cleared(fact.term)):
        form = linear_form(term, name)
        if form and form[1][0].kind == "variable" and form[1][1] > 0:
            fixed = from_powers([power for power in below if name not in power[0].names])
            return form[0], form[1][1], form[2], fixed
    return None


def _limits(region: Region, name: str, points: dict[str, Any]) -> tuple[Any, Any]:
    low, high = np.full(_DRAWS, -np.inf), np.full(_DRAWS, np.inf)
    floats = Floats(points, _DRAWS)
    for fact in region.facts:
        is_next = fact.term.names - set(points) == {name} and fact.relation != "!="
        if is_next and (solved := _solved(fact, name)):
            slope, k, intercept, below = solved
            ratio = -floats(intercept) / floats(slope)
            edge = ratio if k == 1 else ratio ** (1 / float(k))
            direction = floats(slope) * floats(below)
            is_equal = fact.relation == "=="
            if k % 2 == 0 and not is_equal:  # x^2 ≥ c leaves two rays, which rejection finds
                low = np.where(direction < 0, np.fmax(low, -edge), low)
            else:
                low = np.where((direction > 0) | is_equal, np.fmax(low, edge), low)
            high = np.where((direction < 0) | is_equal, np.fmin(high, edge), high)
    return low, high


def _drawn(low: Any, high: Any, earlier: list[Any], rng: np.random.Generator) -> Any:
    uniform, kind, side = rng.random((3, _DRAWS))
    distance = 10 ** np.clip(rng.normal(0, 1, _DRAWS) * rng.choice([0.5, 1, 2.5], _DRAWS), -6, 9)
    distance[kind > 0.93] = 0
    far = (kind > 0.9) & (kind <= 0.93)
    distance[far] = rng.choice(_EXTREMES, far.sum())
    share = np.where(kind < 0.6, uniform, distance / (1 + distance))
    between = np.where(side < 0.5, low + share * (high - low), high - share * (high - low))
    signed = np.where(side < 0.5, distance, -distance)
    values = np.select(
        [np.isfinite(low) & np.isfinite(high), np.isfinite(low), np.isfinite(high)],
        [between, low + distance, high - distance],
        signed,
    )
    special = rng.choice(_ROUND_VALUES, _DRAWS)
    if earlier:  # lemmas are often tight where two variables meet
        near = np.choose(rng.integers(min(len(earlier), 8), size=_DRAWS), earlier[-8:])
        special = np.where(uniform < 0.5, special, near * (1 + (uniform < 0.8) * signed / 30))
    return np.where((kind < 0.25) & (low <= special) & (special <= high), special, values)
