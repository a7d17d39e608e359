"""What is known about the atoms, constants included. It settles signs and finds contradictions.

A logarithm or a difference may be zero, and then has no logarithm. Such a point is treated as the
limit in which that atom is tiny, which is sound as long as no assumption has zero on both sides.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import sympy

from ..clock import Clock
from .certificate import Clause, Inequality
from .forms import ONE, E, Form, Model, at_most, below, either, up_to_constants
from .relations import Logarithm, Sum
from .search import Closed, Open, search

_CLEARANCE = Fraction(1, 10**9)  # how far above 1 counts as bounded away from it
_DIGITS = 10**12  # of the rationals that enclose a constant's logarithm
_LARGEST = 10**100  # beyond it, a point is no guide to where to cut
_REFINEMENTS = 15  # rounds of tangents and secants for one question


class Knowledge:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.exact: list[Clause] = []
        self.orders: list[Clause] = []  # what `exact` says up to constants, and more
        self.sums: list[Sum] = []
        self.logarithms: list[Logarithm] = []
        self.vanishing: set[Any] = set()  # atoms that may be zero
        self._numeric: list[Clause] = [either("e > 1", below(ONE, E))]
        self._constants: set[Any] = {sympy.E}
        self._answers: dict[Inequality, bool] = {}
        self._assumed: list[Form] = []
        self._parts: dict[Any, list[Form]] = {}

    def assume(self, reason: str, inequality: Inequality) -> None:
        self.state(reason, inequality)
        self._assumed.append(Form(inequality.form.items()))
        self._answers = {claim: True for claim, entailed in self._answers.items() if entailed}

    def depends(self, whole: Form, *parts: Form) -> None:
        """A question about the whole needs the facts about these parts."""
        for atom in whole:
            self._parts.setdefault(atom, []).extend(parts)

    def is_assumed(self, form: Form) -> bool:
        """Whether the exact assumptions involve every atom of the form."""
        return self._atoms_behind([]).issuperset(form)

    def state(self, reason: str, *options: Inequality) -> None:
        """Record that one of the options holds exactly."""
        self.exact.append(either(reason, *options))
        self.orders.append(up_to_constants(self.exact[-1]))

    def state_order(self, reason: str, *options: Inequality) -> None:
        """Record that one of the options holds up to a constant."""
        self.orders.append(up_to_constants(either(reason, *options)))

    def constant(self, number: Any) -> Form:
        """A positive number. Rationals are factored, so that log 4 is exactly 2 log 2."""
        number = sympy.Integer(number) if isinstance(number, int) else number
        powers: Any = sympy.factorrat(number, limit=100) if number.is_Rational else {number: 1}
        form = Form((sympy.S.One * base, Fraction(int(power))) for base, power in powers.items())
        for atom in form:
            if atom not in self._constants:
                self._constants.add(atom)
                scaled = int(sympy.log(atom).evalf(40) * _DIGITS)
                low, high = (E * Fraction(scaled + error, _DIGITS) for error in (-2, 2))
                self._numeric.append(either("a constant", at_most(low, Form.of(atom))))
                self._numeric.append(either("a constant", at_most(Form.of(atom), high)))
        return form

    def may_vanish(self, form: Form) -> bool:
        return any(power > 0 and atom in self.vanishing for atom, power in form.items())

    def add_sum(self, total: Form, parts: Sequence[Form]) -> None:
        self.sums.append(Sum(total, tuple(parts)))
        count = self.constant(len(parts))
        positive = [part for part in parts if not self.may_vanish(part)]
        for part in parts:
            strict = any(other is not part for other in positive)
            self.state("a sum is at least each term", Inequality(total - part, strict))
        self.state("some term dominates a sum", *(at_most(total, part + count) for part in parts))
        mean = sum(parts, ONE) * Fraction(1, len(parts))
        self._numeric.append(either("AM-GM", at_most(mean + count, total)))

    def add_logarithm(self, new: Logarithm) -> None:
        self.state("the logarithm is not negative", at_most(ONE, new.argument))
        self._numeric += new.exact_facts(self.logarithms)
        self.logarithms.append(new)

    def entails(self, claim: Inequality) -> bool:
        """Whether the claim follows, by a checked certificate."""
        if claim not in self._answers:
            denial = Inequality(-Form(claim.form.items()), strict=not claim.strict)
            self._answers[claim] = isinstance(self.explore(either("suppose not", denial)), Closed)
        return self._answers[claim]

    def stays_above_one(self, form: Form) -> bool:
        return self.entails(at_most(E * _CLEARANCE, form))

    def explore(self, *supposed: Clause) -> Closed | Open:
        """Look for a point that meets the exact facts, together with the supposed ones."""
        atoms = self._atoms_behind([option.form for fact in supposed for option in fact.options])
        facts = [
            fact
            for fact in (*supposed, *self.exact, *self._numeric)
            if all(atoms.issuperset(option.form) for option in fact.options)
        ]
        relations = [
            relation
            for relation in (*self.sums, *self.logarithms)
            if all(map(atoms.issuperset, relation.forms))
        ]
        rounds = iter(range(_REFINEMENTS))

        def refine(model: Model) -> list[Clause]:
            point = {atom: value / model[sympy.E] for atom, value in model.items()}
            if next(rounds, None) is None or max(map(abs, point.values())) > _LARGEST:
                return []
            return [cut for relation in relations for cut in relation.cuts(point)]

        return search(facts, refine, self.clock)

    def _atoms_behind(self, forms: Sequence[Iterable[Any]]) -> set[Any]:
        """Leaving out the facts about all other atoms keeps each linear program small."""
        atoms, pending = set(self._constants), [*forms, *self._assumed]
        while pending:
            for atom in set(pending.pop()) - atoms:
                atoms.add(atom)
                pending += self._parts.get(atom, [])
        return atoms
