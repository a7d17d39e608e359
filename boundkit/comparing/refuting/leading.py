"""The leading term of an expression along a curve, as the curve's parameter T goes to infinity.

This is what checks a counterexample. It works in exact numbers, and gives up rather than guess.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cmp_to_key, lru_cache, reduce
from typing import Any

import sympy

from ..algebra import GAMMAS, with_prime_logarithms

T = sympy.Dummy("t", positive=True)
_LARGEST_POWER = 10**4  # beyond it, exact coefficients take too long
_DIGITS = 600  # enough for terms of relative size T^-9 at this T
_FAR_OUT = sympy.Float(10**60, _DIGITS)
_LARGEST_SERIES = 60  # operations in an expression that is expanded in a series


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
        if _is_unwieldy(sympy.S(power)) and self.coefficient != 1:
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
        if isinstance(expr, GAMMAS):
            return self._gammas(expr)
        value = self._explicit(expr)
        if value.is_number:
            return self(value)
        near_zero = all(self(argument).trend < 0 for argument in expr.args)
        if not near_zero or (found := _by_series(value)) is None:
            raise UnresolvedError
        return found

    def _gammas(self, expr: Any) -> Leading:
        arguments: Any = expr.args
        if isinstance(expr, sympy.binomial):
            n, k = arguments
            return self._gamma(n + 1) * (self._gamma(k + 1) * self._gamma(n - k + 1)) ** -1
        return self._gamma(arguments[0] + int(isinstance(expr, sympy.factorial)))

    def _gamma(self, argument: Any) -> Leading:
        """By Stirling's formula: Γ(x + c) ~ √(2π) x^(x + c - 1/2) e^-x."""
        inner = self(argument)
        if inner.sign <= 0 or (inner.trend == 0 and inner.coefficient > _LARGEST_POWER):
            raise UnresolvedError
        if inner.trend <= 0:
            return inner**-1 if inner.trend else Leading(sympy.gamma(inner.coefficient))
        shift, x = sympy.expand_mul(self._explicit(argument)).as_independent(T, as_Add=True)
        exponent = (x + shift - sympy.S.Half) * sympy.log(x) - x
        return Leading(sympy.sqrt(2 * sympy.pi)) * Along({})._exponential(_expanded(exponent))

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
        exponent = with_prime_logarithms(exponent)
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
        found = found or _by_series(top)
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
        is_bare = arguments[0] == T
        if expr.is_Pow and arguments[1].is_number and _is_unwieldy(arguments[1]) and not is_bare:
            raise UnresolvedError
        if isinstance(expr, GAMMAS) and any(a.is_number and a > _LARGEST_POWER for a in arguments):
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


@lru_cache(maxsize=4096)
def _by_series(expr: Any) -> Leading | None:
    """The first term that does not cancel, as in √(T + 1) - √T. Its value far out confirms it."""
    unsmooth = (sympy.floor, sympy.ceiling, sympy.Abs, *GAMMAS)
    if not expr.has(T) or expr.has(*unsmooth) or sympy.count_ops(expr) > _LARGEST_SERIES:
        return None
    if any(_of_parameter(power.args[0]).trend > 0 for power in expr.atoms(sympy.exp)):
        return None
    small = sympy.Dummy(positive=True)
    try:
        coefficient, power = expr.xreplace({T: 1 / small}).leadterm(small)
        term = sympy.expand_log((coefficient * small**power).xreplace({small: 1 / T}))
        ratio = (expr / term).xreplace({T: _FAR_OUT}).evalf(_DIGITS)
    except (ArithmeticError, NotImplementedError, ValueError, TypeError, sympy.PoleError):
        return None
    if not (ratio.is_Float and abs(ratio - 1) < 1e-3):
        return None
    return _sum([_of_parameter(part) for part in sympy.Add.make_args(sympy.expand_mul(term))])


def _is_unwieldy(power: Any) -> bool:
    """Exact roots of a high order are as costly as high powers."""
    return abs(power) > _LARGEST_POWER or (power.is_Rational and power.q > _LARGEST_POWER)


def _expanded(expr: Any) -> Any:
    if any(
        power.base.is_Add and abs(power.exp.as_coeff_Mul()[0]) > 8
        for power in expr.atoms(sympy.Pow)
    ):
        return expr
    # Forcing is safe: a negative factor under a logarithm is then refused as undefined.
    split = with_prime_logarithms(sympy.expand_log(expr, force=True))
    return sympy.expand(split, power_base=False)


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
