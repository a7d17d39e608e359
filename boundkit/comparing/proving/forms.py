"""Linear forms in the logarithms of positive quantities, which is to say monomials.

An unknown is a SymPy expression, called an atom, and stands for its own logarithm. So the form
{d: 1, n: -1/2} is log(d/sqrt(n)), and the atom e supplies the number 1.
"""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import sympy

from .certificate import Clause, Inequality

Model = Mapping[Any, Fraction]  # a value for each atom's logarithm; zero where missing


class Form(Mapping[Any, Fraction]):
    __slots__ = ("_hash", "_powers")

    def __init__(self, powers: Iterable[tuple[Any, Fraction]] = ()) -> None:
        total: dict[Any, Fraction] = {}
        for atom, power in powers:
            total[atom] = total[atom] + power if atom in total else power
        self._powers = {atom: power for atom, power in total.items() if power}
        self._hash: int | None = None

    @staticmethod
    def of(atom: Any) -> Form:
        return Form([(atom, Fraction(1))])

    def __getitem__(self, atom: Any) -> Fraction:
        return self._powers[atom]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._powers)

    def __len__(self) -> int:
        return len(self._powers)

    def items(self) -> ItemsView[Any, Fraction]:
        return self._powers.items()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self.items()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self._powers == other._powers

    def __add__(self, other: Form) -> Form:
        return Form([*self.items(), *other.items()])

    def __neg__(self) -> Form:
        return self * -1

    def __sub__(self, other: Form) -> Form:
        return self + -other

    def __mul__(self, factor: Fraction | int) -> Form:
        return Form((atom, power * factor) for atom, power in self.items())


ONE = Form()
E = Form.of(sympy.E)


class Signed(NamedTuple):
    sign: int  # -1, 0 or 1; the size may still be zero somewhere
    size: Form = ONE


def value_at(form: Mapping[Any, Fraction], model: Model) -> Fraction:
    terms = [power * model[atom] for atom, power in form.items() if atom in model]
    return sum(terms[1:], terms[0]) if terms else Fraction(0)


def holds_at(inequality: Inequality, model: Model) -> bool:
    value = value_at(inequality.form, model)
    return value > 0 if inequality.strict else value >= 0


def is_broken(fact: Clause, model: Model) -> bool:
    return not any(holds_at(option, model) for option in fact.options)


def monomial(form: Mapping[Any, Fraction]) -> Any:
    """The quantity whose logarithm the form is."""
    return sympy.Mul(*(atom ** sympy.Rational(power) for atom, power in form.items()))


def order_of(form: Mapping[Any, Fraction]) -> Form:
    """The form without its constant factors."""
    return Form((atom, power) for atom, power in form.items() if not atom.is_number)


def at_most(small: Form, big: Form) -> Inequality:
    return Inequality(big - small)


def below(small: Form, big: Form) -> Inequality:
    return Inequality(big - small, strict=True)


def either(reason: str, *options: Inequality) -> Clause:
    return Clause(options, reason)


def up_to_constants(fact: Clause) -> Clause:
    """What an exact fact says about orders of magnitude: a < 2b becomes a ≲ b."""
    return Clause(tuple(Inequality(order_of(option.form)) for option in fact.options), fact.reason)
