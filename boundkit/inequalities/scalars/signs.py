"""Signs that can be proved in one step: by inspection, by intervals, or by the solver."""

from fractions import Fraction

import numpy as np

from ..algebra.factoring import factored
from ..algebra.facts import ALLOWED_SIGNS, Fact, domain, positive
from ..algebra.functions import is_algebraic
from ..algebra.terms import Base, Rational, Term, TooLargeError, from_powers, variable
from ..algebra.values import Floats, sign_of_constant
from ..effort import Work
from .knowledge import Clause, clauses_about
from .regions import Region, sampled
from .solver import Answer, Method, Solver

_SIDE_QUESTION = 10  # units of work for the solver, on a sign that a step needs
_ANY = frozenset((-1, 0, 1))


class Signs:
    """Answers about terms on regions. Each is about the points where the term has a value."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.solver = Solver(work)
        self.trusted: set[str] = set()  # what the answers so far rest on
        self._samples: dict[tuple[Region, frozenset[str]], Floats] = {}
        self._shown: dict[tuple[Fact, Region], bool] = {}

    def samples(self, region: Region, names: frozenset[str]) -> Floats:
        key = region, names | region.names
        if key not in self._samples:
            self.work.spend(0.5 + 0.3 * len(key[1]) + 0.15 * len(region.facts))
            self._samples[key] = sampled(*key)
        return self._samples[key]

    def is_plausible(self, fact: Fact, region: Region) -> bool:
        """Whether no sample point clearly fails it."""
        floats = self.samples(region, fact.term.names)
        self.work.spend(0.1 + len(fact.term.parts) / 30)
        signs = floats.signs(fact.term)
        if fact.relation == "!=":
            return True
        return not np.any(signs < 0) and not (fact.relation == "==" and np.any(signs > 0))

    def shows(self, fact: Fact, region: Region) -> bool:
        """Whether the fact is proved at little cost."""
        if (fact, region) not in self._shown:
            self._shown[fact, region] = self.is_evident(fact, region) or (
                bool(fact.term.names)
                and self.is_plausible(fact, region)
                and self._is_solved(fact, region)
            )
        return self._shown[fact, region]

    def _is_solved(self, fact: Fact, region: Region) -> bool:
        near = region.about(fact.term.names)
        plain = Region(tuple(f for f in near.facts if is_algebraic(f.term)), near.whole)
        attempts = [(plain, 0)] if is_algebraic(fact.term) else [(near, 0), (near, 1)]
        if is_algebraic(fact.term) and plain != near:
            attempts.append((near, 1))
        return any(
            self.ask(part.where(fact.negated()), level, _SIDE_QUESTION).status == "unsat"
            for part, level in attempts
        )

    def strict_sign(self, term: Term, region: Region) -> int:
        """1 or -1 if the term is proved positive or negative, and otherwise 0."""
        return next((s for s in (1, -1) if self.shows(positive(s * term), region)), 0)

    def weak_sign(self, term: Term, region: Region) -> int:
        """1 or -1 if the term is proved nonnegative or nonpositive, and otherwise 0."""
        return next((s for s in (1, -1) if self.shows(Fact(s * term), region)), 0)

    def has_value(self, term: Term, region: Region) -> bool:
        """Whether the term is proved to have a value on all of the region."""
        return not term.bases("power") and all(self.shows(need, region) for need in domain(term))

    def is_empty(self, region: Region) -> bool:
        return self.samples(region, frozenset()).count == 0 and any(
            self.ask(region, level, _SIDE_QUESTION).status == "unsat" for level in (0, 1)
        )

    def ask(self, region: Region, level: int, units: float, method: Method = "cells") -> Answer:
        """Ask the solver for a point of the region, with the bounds on functions up to a level."""
        try:
            known = list(clauses_about((fact.term for fact in region.facts), level))
        except TooLargeError:
            return Answer("unknown")
        self.work.spend(len(known) / 5)
        for name in sorted(region.whole & region.names):
            n = variable(name)
            known += [Clause((Fact(n - edge), Fact(edge - 1 - n))) for edge in (0, 1, 2, 3)]
        facts = [Clause((fact,)) for fact in region.facts]
        answer = self.solver.check([*facts, *known], units, method)
        if answer.status == "unsat":
            is_bounded = any(clause.is_bound for clause in known)
            self.trusted |= {"solver", "bounds"} if is_bounded else {"solver"}
            self._note_constants(*(fact.term for fact in region.facts))
        return answer

    def _note_constants(self, *terms: Term) -> None:
        if any(not b.names and b.kind != "whole" for term in terms for b, _ in term.powers):
            self.trusted.add("intervals")

    def is_evident(self, fact: Fact, region: Region) -> bool:
        is_so = _possible_signs(fact.term, region) <= set(ALLOWED_SIGNS[fact.relation])
        if is_so:
            self._note_constants(fact.term)
        return is_so

    def reduced(self, term: Term, region: Region) -> Term:
        """A term of the same sign at every point, without the factors whose sign is known."""
        scale, factors = factored(term)
        self.work.spend(0.5 + len(term.parts) / 5)
        result = Term({(): Fraction(1 if scale > 0 else -1)} if scale else {})
        for factor, k in factors:
            if k < 0 and k % 2 != 1:
                continue
            if sign := self.strict_sign(factor, region.where(*domain(term))):
                result *= sign if k % 2 == 1 else 1
            else:  # a root has the sign of its radicand, and 1/x that of x
                result *= factor**2 if k % 2 == 0 else factor
        return result


def _possible_signs(term: Term, region: Region) -> frozenset[int]:
    if not term.names:
        sign = sign_of_constant(term)
        return _ANY if sign is None else frozenset([sign])
    possible = _stated_signs(term, region)
    total = {0}
    for monomial, c in term.ordered:
        signs = {1 if c > 0 else -1}
        for base, k in monomial:
            signs = {a * b for a in signs for b in _signs_of_power(base, k, region)}
        total = {s for a in total for b in signs for s in (_ANY if a * b < 0 else [a or b])}
        if len(total) == 3:
            break
    return possible & total


def _stated_signs(term: Term, region: Region) -> frozenset[int]:
    """What the facts say that differ from a multiple of the term by a number."""
    possible = _ANY
    monomial, c = term.ordered[-1]
    for fact in region.facts:
        if monomial in fact.term.parts and abs(len(fact.term.parts) - len(term.parts)) <= 1:
            ratio = c / fact.term.parts[monomial]
            if (shift := (term - ratio * fact.term).rational) is not None:
                signs = {s if ratio > 0 else -s for s in ALLOWED_SIGNS[fact.relation]}
                if not shift:
                    possible &= signs
                elif all(s * shift >= 0 for s in signs):
                    possible &= {1 if shift > 0 else -1}
    return possible


def _signs_of_power(base: Base, k: Rational, region: Region) -> set[int]:
    if base.is_positive:
        return {1}
    alone = from_powers([(base, 1)])
    if base.kind == "group" or not base.names:
        signs = set(_possible_signs(alone, region))
    elif base.kind == "log":
        signs = set(_possible_signs(base.argument - 1, region) & _stated_signs(alone, region))
    else:
        signs = set(_stated_signs(alone, region)) - ({-1} if base.kind == "abs" else set())
    if k % 2 != 1:
        signs = {abs(sign) for sign in signs}
    return signs - {0} if k < 0 else signs
