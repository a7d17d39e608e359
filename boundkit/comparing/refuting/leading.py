"""The leading term of an expression along a curve, as the curve's parameter T goes to infinity.

This is what checks a counterexample. It works in exact numbers, and gives up rather than guess.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cmp_to_key, lru_cache, reduce
from typing import Any

import sympy

T = sympy.Dummy("t", positive=True)
_LARGEST_POWER = 10**4  # beyond it, exact coefficients take too long


class UnresolvedError(Exception):
    """The expression is undefined along the curve, or its leading terms cancel."""


@dataclass(frozen=True)
class Leading:
    """coefficient · exp(Σ multiple · scale), where the scales are such as log(T), T and T^2."""

    coefficient: Any
    growth: Mapping[Any, Any] = field(default_factory=dict)

    @property
    def sign(self) -> int:
        return _sign(self.coefficient)

    @property
    def trend(self) -> int:
        """1 if the size tends to infinity, -1 if to zero, and otherwise 0."""
        return _sign(self.growth[self.scale]) if self.growth else 0

    @property
    def scale(self) -> Any:
        return max(self.growth, key=cmp_to_key(compare_scales))

    @property
    def shape(self) -> Any:
        return sympy.Mul(*(_exp_of(scale, multiple) for scale, multiple in self.growth.items()))

    def __mul__(self, other: Leading) -> Leading:
        growth = dict(self.growth)
        for scale, multiple in other.growth.items():
            growth[scale] = growth.get(scale, 0) + multiple
        coefficient = self.coefficient * other.coefficient
        return Leading(
            coefficient, {s: m for s, m in growth.items() if m != 0 and coefficient != 0}
        )

    def __pow__(self, power: Any) -> Leading:
        if (self.sign == 0 and power < 0) or (self.sign < 0 and not sympy.S(power).is_Integer):
            raise UnresolvedError
        if abs(power) > _LARGEST_POWER and self.coefficient != 1:
            raise UnresolvedError
        return Leading(self.coefficient**power, {s: m * power for s, m in self.growth.items()})

    def outgrows(self, other: Leading) -> int:
        """The trend of self/other."""
        return (Leading(sympy.S.One, self.growth) * Leading(sympy.S.One, other.growth) ** -1).trend


ZERO = Leading(sympy.S.Zero)
MINUS = Leading(sympy.S.NegativeOne)


class Along:
    """Expressions along one curve, which gives each symbol as an expression in T."""

    def __init__(self, curve: Mapping[Any, Any]) -> None:
        self._curve = curve
        self._known: dict[Any, Leading] = {}

    def __call__(self, expr: Any) -> Leading:
        if expr not in self._known:
            self._known[expr] = self._leading(expr)
        return self._known[expr]

    def difference(self, big: Any, small: Any) -> Leading:
        """Of big - small. Both must be defined, even where they share a term."""
        return _sum([self(big), MINUS * self(small)]) or self._after_cancelling(big - small)

    def _leading(self, expr: Any) -> Leading:
        if expr.is_number:
            return Leading(expr) if _sign(expr) else ZERO
        if expr in self._curve:
            return _of_parameter(self._curve[expr])
        if _depth(expr) is not None:
            return Leading(sympy.S.One, {sympy.log(expr): sympy.S.One})
        if expr.is_Mul:
            return reduce(Leading.__mul__, map(self, expr.args))
        if expr.is_Add:
            return _sum([self(term) for term in expr.args]) or self._after_cancelling(expr)
        if expr.is_Pow:
            power = self._explicit(expr.exp)
            if power.is_number:
                return self(expr.base) ** power
            return self._exponential(expr.exp * sympy.log(expr.base))
        return self._function(expr)

    def _function(self, expr: Any) -> Leading:
        if isinstance(expr, sympy.exp):
            return self._exponential(expr.args[0])
        if isinstance(expr, sympy.log):
            return self._logarithm(expr.args[0])
        if isinstance(expr, sympy.Min | sympy.Max):
            order = cmp_to_key(_compare_values)
            return (max if isinstance(expr, sympy.Max) else min)(map(self, expr.args), key=order)
        if isinstance(expr, sympy.Abs):
            return self(expr.args[0]) * Leading(sympy.Integer(self(expr.args[0]).sign))
        if isinstance(expr, sympy.ceiling | sympy.floor) and self(expr.args[0]).trend:
            inner = self(expr.args[0])
            return inner if inner.trend > 0 else Leading(expr.func(sympy.Rational(inner.sign, 2)))
        value = self._explicit(expr)
        if not value.is_number:
            raise UnresolvedError
        return self(value)

    def _logarithm(self, argument: Any) -> Leading:
        inner = self(argument)
        if inner.sign <= 0:
            raise UnresolvedError
        if inner.growth:
            return Leading(inner.growth[inner.scale]) * _of_parameter(inner.scale)
        if inner.coefficient == 1:
            return self._after_cancelling(argument - 1)
        return self(sympy.log(inner.coefficient))

    def _exponential(self, exponent: Any) -> Leading:
        """Every unbounded term of the exponent counts, so peel them off one by one."""
        growth: dict[Any, Any] = {}
        term, rest = self(exponent), None
        while term.trend > 0:
            if len(growth) > 8 or term.shape in growth:
                raise UnresolvedError
            growth[term.shape] = term.coefficient
            rest = self._explicit(exponent) if rest is None else rest
            rest = _expanded(rest - term.coefficient * term.shape)
            term = _of_parameter(rest)
        return Leading(sympy.exp(term.coefficient) if term.trend == 0 else sympy.S.One, growth)

    def _after_cancelling(self, expr: Any) -> Leading:
        top, bottom = self._explicit(expr).as_numer_denom()
        terms = sympy.Add.make_args(_expanded(top))
        found = _sum([_of_parameter(term) for term in terms])
        if found is None:
            raise UnresolvedError
        return found * _of_parameter(bottom) ** -1

    def _explicit(self, expr: Any) -> Any:
        """The expression in T alone, for all large T."""
        if isinstance(expr, sympy.Min | sympy.Max):
            order = cmp_to_key(lambda a, b: self.difference(a, b).sign)
            return self._explicit(
                (max if isinstance(expr, sympy.Max) else min)(expr.args, key=order)
            )
        if expr.is_number or not expr.args:
            return self._curve.get(expr, expr)
        arguments = [self._explicit(argument) for argument in expr.args]
        if expr.is_Pow and arguments[1].is_number and abs(arguments[1]) > _LARGEST_POWER:
            raise UnresolvedError
        return expr.func(*arguments)


def compare_scales(first: Any, second: Any) -> int:
    depths = _depth(first), _depth(second)
    if depths[0] is not None and depths[1] is not None:
        return depths[1] - depths[0]
    return _of_parameter(first).outgrows(_of_parameter(second))


def _compare_values(first: Leading, second: Leading) -> int:
    return (_sum([first, MINUS * second]) or ZERO).sign


@lru_cache(maxsize=4096)
def _of_parameter(expr: Any) -> Leading:
    return Along({})(expr)


def _sum(terms: Sequence[Leading]) -> Leading | None:
    """None if the leading terms cancel."""
    present = [term for term in terms if term.coefficient != 0]
    if not present:
        return ZERO
    top = max(present, key=cmp_to_key(Leading.outgrows))
    total = sympy.Add(*(term.coefficient for term in present if term.growth == top.growth))
    return None if total == 0 else Leading(total, top.growth)


def _expanded(expr: Any) -> Any:
    if any(
        power.base.is_Add and abs(power.exp.as_coeff_Mul()[0]) > 8
        for power in expr.atoms(sympy.Pow)
    ):
        return expr
    # Forcing is safe: a negative factor under a logarithm is then refused as undefined.
    return sympy.expand(sympy.expand_log(expr, force=True), power_base=False)


def _depth(expr: Any) -> int | None:
    """k, if the expression is T under k logarithms."""
    depth = 0
    while isinstance(expr, sympy.log):
        expr, depth = expr.args[0], depth + 1
    return depth if expr == T else None


def _exp_of(scale: Any, multiple: Any) -> Any:
    return (
        scale.args[0] ** multiple if isinstance(scale, sympy.log) else sympy.exp(multiple * scale)
    )


@lru_cache(maxsize=4096)
def _sign(number: Any) -> int:
    if number.is_Rational:
        return (number.p > 0) - (number.p < 0)
    try:
        value = number.evalf(15, strict=True)
    except (sympy.PrecisionExhausted, OverflowError) as error:
        raise UnresolvedError from error
    if not value.is_Float or value == 0:
        raise UnresolvedError
    return 1 if value > 0 else -1
