"""A term as a product: its denominators cleared, and its numerator factored."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

from .terms import Base, Monomial, NoValueError, Rational, Term, as_term, from_powers, total

# SymPy's factoring has no limit of its own, so it is given only small polynomials.
_MAX_SUMMANDS = 60
_MAX_DEGREE = 12
_MAX_GENERATORS = 7
_MAX_COEFFICIENT_BITS = 200

Factors = tuple[tuple[Term, Rational], ...]


@lru_cache(maxsize=4096)
def cleared(term: Term) -> tuple[Term, Monomial]:
    """A numerator with no negative power, and the powers whose product with it is the term."""
    taken: list[tuple[Base, Rational]] = []
    while lowest := {base: k for base, k in _lowest_powers(term).items() if k < 0}:
        taken += lowest.items()
        term = divided(term, lowest.items())  # a sum that comes up may bring its own denominators
    return term, tuple(taken)


def divided(term: Term, powers: Iterable[tuple[Base, Rational]]) -> Term:
    inverse = tuple((base, -k) for base, k in powers)
    return total(from_powers(monomial + inverse, c) for monomial, c in term.ordered)


def _lowest_powers(term: Term) -> dict[Base, Rational]:
    monomials = [dict(monomial) for monomial in term.parts]
    bases = sorted({base for monomial in monomials for base in monomial})
    return {base: min(monomial.get(base, 0) for monomial in monomials) for base in bases}


def is_zero(term: Term) -> bool:
    return not cleared(term)[0]


@lru_cache(maxsize=4096)
def factored(term: Term) -> tuple[Fraction, Factors]:
    """A number, and powers of factors, whose product is the term."""
    numerator, powers = cleared(term)
    if not numerator:
        return Fraction(0), ()
    common = tuple((base, k) for base, k in _lowest_powers(numerator).items() if k)
    scale, factors = _irreducible(divided(numerator, common))
    found: dict[Term, Rational] = dict(factors)
    for base, k in powers + common:
        if base.kind == "group" and k.denominator == 1:
            inner_scale, inner = factored(base.argument)
            if not inner_scale:
                raise NoValueError
            scale *= inner_scale ** int(k)
            pieces = [(factor, j * k) for factor, j in inner]
        elif base.kind in ("exp", "whole"):
            pieces = [(from_powers([(base, k)]), 1)]
        else:
            pieces = [(from_powers([(base, 1)]), k)]
        for factor, j in pieces:
            found[factor] = found.get(factor, 0) + j
    return scale, tuple((factor, k) for factor, k in found.items() if k)


def common_unit(exponents: Iterable[Rational]) -> Fraction:
    """The largest number of which all are whole multiples."""
    return reduce(
        lambda a, b: Fraction(
            math.gcd(a.numerator, b.numerator), math.lcm(a.denominator, b.denominator)
        ),
        exponents,
        Fraction(0),
    )


class Polynomials:
    """Terms without negative powers, as SymPy's polynomials in the powers that they hold."""

    def __init__(self, terms: Iterable[Term]) -> None:
        from sympy.polys.domains import QQ
        from sympy.polys.rings import PolyRing

        exponents: dict[Base, list[Rational]] = {}
        for base, k in (each for term in terms for monomial in term.parts for each in monomial):
            exponents.setdefault(base, [] if base.kind == "exp" else [1]).append(k)
        self.units = {base: common_unit(exponents[base]) for base in sorted(exponents)}
        self.ring: Any = PolyRing([f"x{i}" for i in range(max(len(self.units), 1))], QQ)

    def of(self, term: Term) -> Any:
        def degrees(powers: dict[Base, Rational]) -> tuple[int, ...]:
            return tuple(int(powers.get(b, 0) / unit) for b, unit in self.units.items()) or (0,)

        number = self.ring.domain
        return self.ring.from_dict(
            {degrees(dict(m)): number(c.numerator, c.denominator) for m, c in term.ordered}
        )

    def term(self, polynomial: Any) -> Term:
        return total(
            from_powers(
                [(b, unit * j) for (b, unit), j in zip(self.units.items(), degrees, strict=False)],
                Fraction(int(c.numerator), int(c.denominator)),
            )
            for degrees, c in polynomial.terms()
        )


def _irreducible(term: Term) -> tuple[Fraction, Factors]:
    if term.rational is not None:
        return term.rational, ()
    pieces: list[tuple[Term, int]] = [(term, 1)]
    scale = Fraction(1)
    if _may_factor(term):
        polynomials = Polynomials([term])
        polynomial = polynomials.of(term)
        if max(map(sum, polynomial.monoms())) <= _MAX_DEGREE:
            c, found = polynomial.factor_list()
            scale = Fraction(int(c.numerator), int(c.denominator))
            pieces = [(polynomials.term(factor), k) for factor, k in found]
    for factor, k in pieces:
        scale *= factor.ordered[0][1] ** k
    return scale, tuple((factor / as_term(factor.ordered[0][1]), k) for factor, k in pieces)


def _may_factor(term: Term) -> bool:
    bases = {base for monomial in term.parts for base, _ in monomial}
    is_linear = all(len(m) <= 1 and all(k == 1 for _, k in m) for m in term.parts)
    bits = max(c.numerator.bit_length() + c.denominator.bit_length() for c in term.parts.values())
    return (
        not is_linear
        and len(term.parts) <= _MAX_SUMMANDS
        and len(bases) <= _MAX_GENERATORS
        and bits <= _MAX_COEFFICIENT_BITS
    )
