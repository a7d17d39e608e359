"""Rigorous enclosures of an expression in one symbol, over a range of whole numbers."""

from functools import reduce
from typing import Any

import sympy
from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp.libmpf import mpf_round_int

from ..errors import FormulaError

_HUGE = 10**30  # exp of more than this is as good as infinite


class Enclosure:
    def __init__(self, symbol: Any) -> None:
        self._symbol = symbol
        self._context: Any = MPIntervalContext()  # mpmath's own would share its precision
        self._known: dict[Any, Any] = {}

    def move_to(self, low: int, high: int) -> None:
        # Enough bits to tell the ends of the range apart, and plenty to spare.
        self._context.prec = 100 + (high // (high - low + 1)).bit_length()
        self._known = {self._symbol: self._context.mpf([low, high])}

    def __call__(self, expr: Any) -> Any | None:
        """An interval that holds every value, or None if there may be points with no value."""
        if expr not in self._known:
            parts = [self(argument) for argument in expr.args]
            self._known[expr] = None if any(p is None for p in parts) else self._apply(expr, parts)
        return self._known[expr]

    def _apply(self, expr: Any, parts: list[Any]) -> Any | None:
        iv = self._context
        if expr.is_Rational:
            return iv.mpf(expr.p) / expr.q
        if expr in (sympy.E, sympy.pi):
            return +(iv.e if expr == sympy.E else iv.pi)
        if expr.is_Add or expr.is_Mul:
            return reduce(lambda a, b: a + b if expr.is_Add else a * b, parts)
        if expr.is_Pow:
            return self._power(parts[0], parts[1], expr.exp)
        if isinstance(expr, sympy.exp):
            return self._exp(parts[0])
        if isinstance(expr, sympy.log):
            return iv.log(parts[0]) if parts[0].a > 0 else None
        if isinstance(expr, sympy.Min | sympy.Max):
            pick = min if isinstance(expr, sympy.Min) else max
            return iv.mpf([pick(part.a for part in parts), pick(part.b for part in parts)])
        if isinstance(expr, sympy.Abs):
            return abs(parts[0])
        if isinstance(expr, sympy.floor | sympy.ceiling):
            direction = "f" if isinstance(expr, sympy.floor) else "c"
            return iv.make_mpf(tuple(mpf_round_int(end, direction) for end in parts[0]._mpi_))
        raise FormulaError(f"A sample size cannot be found for a formula with {expr.func}.")

    def _power(self, base: Any, power: Any, exact_power: Any) -> Any | None:
        if exact_power.is_Integer:
            return None if exact_power < 0 and 0 in base else base ** int(exact_power)
        if base.a > 0:
            return self._exp(power * self._context.log(base))
        if base.a == 0 and power.a > 0:
            top = self._power(base.b, power, exact_power) if base.b > 0 else base
            return None if top is None else self._context.mpf([0, top.b])
        return None

    def _exp(self, power: Any) -> Any:
        iv = self._context
        low = 0 if power.a < -_HUGE else iv.exp(min(power.a, iv.mpf(_HUGE))).a
        high = iv.inf if power.b > _HUGE else iv.exp(max(power.b, iv.mpf(-_HUGE))).b
        return iv.mpf([low, high])
