"""A goal and its hypotheses, as linear in the unknowns, with coefficients in the parameters."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, permutations, product
from typing import Any

import numpy as np

from ..algebra.facts import Fact
from ..algebra.functions import rebuilt, rewritten, substitute
from ..algebra.printing import text
from ..algebra.terms import ONE, ZERO, Base, Monomial, NoValueError, Rational, Term, from_powers
from ..algebra.values import Floats
from ..scalars.regions import Region
from ..scalars.signs import Signs
from .classes import Condition, Function
from .description import Description
from .geometry import MOST_PAIRED
from .space import Vector, named


@lru_cache(maxsize=2048)
def coefficients(term: Term, unknowns: frozenset[str]) -> dict[Monomial, Term]:
    """The coefficient of each product of unknowns."""
    found: dict[Monomial, Term] = {}
    for monomial, c in term.ordered:
        key = tuple(power for power in monomial if power[0].names & unknowns)
        found[key] = found.get(key, ZERO) + from_powers([p for p in monomial if p not in key], c)
    return found


def is_linear(term: Term, unknowns: frozenset[str]) -> bool:
    keys = [key for key in coefficients(term, unknowns) if key]
    return all(len(key) == 1 and key[0][0].kind == "variable" and key[0][1] == 1 for key in keys)


@dataclass(frozen=True)
class System:
    """`goal` is to follow from `rows` and the squares of `vectors`, for parameters in `region`."""

    goal: Fact
    rows: tuple[Condition, ...]
    vectors: tuple[Vector, ...]
    region: Region
    basis: tuple[str, ...]
    unknowns: frozenset[str]
    unit: Term  # of a gradient, in those of a point

    @cached_property
    def parameters(self) -> frozenset[str]:
        terms = [self.goal.term, self.unit, *(row.fact.term for row in self.rows)]
        terms += [c for vector in self.vectors for _, c in vector.parts]
        return self.region.names.union(*(term.names for term in terms)) - self.unknowns

    @cached_property
    def linear_rows(self) -> list[Condition]:
        """Without the textbook's inequalities, which follow from the others."""
        return [
            r for r in self.rows if r.kind != "textbook" and is_linear(r.fact.term, self.unknowns)
        ]

    def where(self, fact: Fact) -> "System":
        if fact.term.names & self.unknowns:
            return replace(self, rows=(*self.rows, Condition("", fact)))
        return replace(self, region=self.region.where(fact))

    def by_sign(self) -> list[tuple[Fact, "System"]]:
        """Two cases, in each of which the goal has one absolute value fewer; or none."""
        cases = []
        for base, side in product(self.goal.term.bases("abs")[:1], (1, -1)):
            opened = _replaced(self.goal.term, base, side * base.argument)
            goal = replace(self.goal, term=opened)
            cases.append((Fact(side * base.argument), replace(self, goal=goal)))
        return cases

    def substituted(self, values: Mapping[str, Term]) -> "System":
        vectors = []
        for vector in self.vectors:
            with suppress(NoValueError):
                vectors.append(vector.substituted(values))
        return replace(
            self,
            goal=self.goal.substituted(values),
            rows=tuple(replace(row, fact=row.fact.substituted(values)) for row in self.rows),
            vectors=tuple(vectors),
            region=self.region.substituted(values),
            unit=substitute(self.unit, values) or ONE,
        )

    def tables(self, terms: Sequence[Term], at: Floats) -> tuple[list[Monomial], Any]:
        """The products of unknowns, and at each point a column of their coefficients a term."""
        columns = [coefficients(term, self.unknowns) for term in terms]
        keys = sorted({key for column in columns for key in column})
        tables = np.zeros((at.count, len(keys), len(terms)))
        for (i, key), (j, column) in product(enumerate(keys), enumerate(columns)):
            if key in column:
                tables[:, i, j] = at(column[key])
        return keys, tables


def _replaced(term: Term, old: Base, new: Term) -> Term:
    def rule(base: Base, k: Rational) -> Term:
        if base == old:
            return new**k
        if not base.arguments:
            return from_powers([(base, k)])
        return rebuilt(base, k, *(rewritten(each, rule) for each in base.arguments))

    return rewritten(term, rule)


def system_of(description: Description, goal: Fact, signs: Signs) -> System:
    unknowns = description.unknowns
    labels = {Region().where(c.fact).facts[-1:]: c for c in description.conditions if c.label}
    facts = description.region.facts
    region = Region(tuple(fact for fact in facts if not fact.term.names & unknowns))
    region = region.where(
        *(each for fact in facts for each in _radii(fact, unknowns, region, signs))
    )
    rows = [Condition("1", Fact(ONE, ">"))]
    for fact in facts:
        if fact.term.names & unknowns and fact.relation != "!=":
            fact = squared(fact, unknowns, region, signs)
            if fact.relation == "==":
                rows += [Condition("", Fact(side * fact.term)) for side in (1, -1)]
            else:
                rows.append(labels.get((fact,), Condition("", fact)))
    rows += [each for f in description.functions.values() for each in f.textbook_conditions()]
    units = [f.high for f in description.functions.values() if f.high]
    units += [-1 / step for f in description.functions.values() for step in _steps(f)]
    unit = next((each for each in units if each.names.isdisjoint(unknowns)), ONE)
    vectors = tuple(dict.fromkeys(_natural_vectors(description)))
    return System(goal, tuple(rows), vectors, region, tuple(description.basis), unknowns, unit)


def _radii(fact: Fact, unknowns: frozenset[str], region: Region, signs: Signs) -> Iterator[Fact]:
    """That R is not negative, if the fact says that a norm is at most R."""
    parts = dict(coefficients(fact.term, unknowns))
    radius = parts.pop((), ZERO)
    is_of_norms = all(k.denominator == 2 for key in parts for _, k in key)
    if parts and radius.names and is_of_norms and fact.relation != "!=":
        for side in (1, -1) if fact.relation == "==" else (1,):
            if all(signs.shows(Fact(-side * c), region) for c in parts.values()):
                yield Fact(side * radius)


def squared(fact: Fact, unknowns: frozenset[str], region: Region, signs: Signs) -> Fact:
    """An equivalent fact, with both sides squared if one side is a norm and the other ≥ 0."""
    parts = coefficients(fact.term, unknowns)
    if all(k.denominator == 1 for key in parts for _, k in key):
        return fact
    sides: dict[int, list[Term]] = {1: [], -1: []}
    for key, c in parts.items():
        is_product_of_roots = all(k.denominator == 2 for _, k in key)
        if not is_product_of_roots or not (sign := signs.weak_sign(c, region)):
            return fact
        sides[sign].append(sign * c * from_powers(key))
    if min(map(len, sides.values())) != 1:
        return fact
    more, less = (sum(sides[sign], ZERO) for sign in (1, -1))
    return Fact(more**2 - less**2, fact.relation)


def _natural_vectors(description: Description) -> Iterator[Vector]:
    """Those whose squares a textbook's proof would drop."""
    plain = [*map(named, description.basis), *description.measured]
    yield from plain
    if not description.functions:
        for u, v in combinations(list(dict.fromkeys(plain))[:MOST_PAIRED], 2):
            yield from (u + v, u - v)
    for function in description.functions.values():
        for size in _steps(function)[:2]:  # where one more step would lead
            yield from (i.x - j.x + i.gradient * size for i, j in permutations(function.samples, 2))
        for i, j in combinations(function.samples, 2):
            step, turn = i.x - j.x, i.gradient - j.gradient
            yield from (step, turn)
            yield from (turn - step * c for c in (function.low, function.high) if c)


def _steps(function: Function) -> list[Term]:
    """The multiples of gradients that lead to its points."""
    parts = (part for sample in function.samples for part in sample.x.parts)
    return list(dict.fromkeys(c for name, c in parts if name.startswith("∇")))


def label_of(row: Condition) -> str:
    return row.label or f"({text(row.fact.term)})"
