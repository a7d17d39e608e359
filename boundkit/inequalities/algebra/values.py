"""The value of a term: in floats, which only steer, and in intervals, which prove."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ...formulas.intervals import Interval, Intervals
from .factoring import is_zero
from .terms import Base, Rational, Term

_ROUNDING = 4 * float(np.finfo(float).eps)  # allowed for each operation
_PRECISIONS = (80, 400, 2000)

# A function's value and slope.
_IN_FLOATS: dict[str, Any] = {
    "whole": lambda u: (u, 1.0),
    "group": lambda u: (u, 1.0),
    "log": lambda u: (np.log(u), 1 / u),
    "abs": lambda u: (np.abs(u), 1.0),
    "floor": lambda u: (np.floor(u), 0.0),
    "sin": lambda u: (np.sin(u), 1.0),
    "cos": lambda u: (np.cos(u), 1.0),
    "arctan": lambda u: (np.arctan(u), 1.0),
}


class Floats:
    """Terms at many points at once, each with an estimate of its rounding error."""

    def __init__(self, points: Mapping[str, Any], count: int) -> None:
        self.points, self.count = points, count
        self._known: dict[tuple[Base, Rational], tuple[Any, Any]] = {}

    def __call__(self, term: Term) -> np.ndarray:
        return self.with_error(term)[0]

    def signs(self, term: Term) -> np.ndarray:
        """1 or -1 where the sign is clear, 0 within rounding of 0, and NaN with no value."""
        value, error = self.with_error(term)
        clear = np.where(np.abs(value) > 4 * error + 1e-290, np.sign(value), 0.0)
        return np.where(np.isfinite(value) & np.isfinite(error), clear, np.nan)

    def with_error(self, term: Term) -> tuple[np.ndarray, np.ndarray]:
        total, total_error = np.zeros(self.count), np.zeros(self.count)
        with np.errstate(all="ignore"):
            for monomial, c in term.ordered:
                value, error = _as_float(c), 0.0
                for each in monomial:
                    if each not in self._known:
                        self._known[each] = self._power(*each)
                    factor, doubt = self._known[each]
                    value, error = value * factor, error * abs(factor) + doubt * abs(value)
                total += value
                total_error += error + _ROUNDING * abs(value)
        return total, total_error

    def _power(self, base: Base, k: Rational) -> tuple[Any, Any]:
        if base.kind in ("variable", "pi"):
            value, error = self.points[base.name] if base.name else np.pi, 0.0
        else:
            inner, error = self.with_error(base.argument)
            if base.kind == "exp":
                value = np.exp(_as_float(k) * inner)
                return value, value * (np.expm1(abs(_as_float(k)) * error) + _ROUNDING) + 1e-300
            if base.kind == "power":
                exponent = self(base.arguments[1])
                value, slope = inner**exponent, exponent * inner ** (exponent - 1)
                swell = np.abs(exponent * error / inner)  # (1 + 1/n)^n rounds to 1 for large n
                slope = np.where((swell > 1) & (inner != 0), np.inf, slope)
            else:
                value, slope = _IN_FLOATS[base.kind](inner)
            error = error * abs(slope)
        error = error + _ROUNDING * abs(value)
        if k == 1:
            return value, error
        result = value ** _as_float(k)
        shifted = (abs(value) + error) ** _as_float(k)
        return result, abs(shifted - abs(result)) + _ROUNDING * abs(result)


def _as_float(number: Rational) -> float:
    try:
        return float(number)
    except OverflowError:
        return np.inf if number > 0 else -np.inf


@cache
def intervals(bits: int) -> Intervals:
    return Intervals(bits)


def enclosure(term: Term, box: Mapping[str, Interval], on: Intervals) -> Interval | None:
    """An interval that holds every value on the box, or None if some point may have none."""
    known: dict[tuple[Base, Rational], Interval | None] = {}

    def of_power(base: Base, k: Rational) -> Interval | None:
        parts = [of_term(argument) for argument in base.arguments]
        if base.kind == "exp":
            return on.apply("exp", on.apply("mul", parts[0], on.number(k)))
        if base.kind in ("variable", "pi"):
            value = box[base.name] if base.name else +on.context.pi
        elif base.kind in ("whole", "group"):
            value = parts[0]
        else:
            value = on.apply("pow" if base.kind == "power" else base.kind, *parts)
        return value if k == 1 else on.apply("pow", value, on.number(k))

    def of_term(term: Term) -> Interval | None:
        total = on.number(0)
        for monomial, c in term.ordered:
            value = on.number(c)
            for each in monomial:
                if each not in known:
                    known[each] = of_power(*each)
                if known[each] is None:
                    return None
                value *= known[each]
            total += value
        return total

    return of_term(term)


@lru_cache(maxsize=1024)
def sign_of_constant(term: Term) -> int | None:
    """The sign of a term without variables, with certainty; None if that cannot be had."""
    if (number := term.rational) is not None:
        return (number > 0) - (number < 0)
    for bits in _PRECISIONS:
        value = enclosure(term, {}, intervals(bits))
        if value is not None and (value.a > 0 or value.b < 0):
            return 1 if value.a > 0 else -1
        if value is not None and is_zero(term):
            return 0
    return None


def approximately(constant: Term) -> float:
    value = enclosure(constant, {}, intervals(_PRECISIONS[1]))
    return np.nan if value is None else float(value.mid)
