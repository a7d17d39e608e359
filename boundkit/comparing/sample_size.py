"""The least whole number from which on a rate stays at or below a target."""

import math
from collections.abc import Mapping
from functools import cache
from numbers import Real
from typing import Any

import sympy

from ..errors import BoundkitError, unknown_name
from ..formulas.binding import bind
from ..formulas.from_sympy import from_sympy
from ..formulas.intervals import Intervals
from ..formulas.rate import Rate, RateLike, rate
from ..formulas.reading.read import symbol_name
from .algebra import GAMMAS, exact, text
from .clock import DEFAULT_TIME_LIMIT, Clock, OutOfTimeError
from .monomials import powers_of
from .refuting.leading import Along, T, UnresolvedError

_DIGITS = 1000  # every whole number up to this many digits is covered by interval arithmetic


def sample_size(
    formula: RateLike, symbol: str, /, *, below: RateLike, macros: str | None = None, **values: Any
) -> int:
    """The least whole value of `symbol` from which on the formula is at most `below`.

    The formula need not be monotone, and the answer is exact however large: it rests on interval
    arithmetic, and on the formula's limit. A formula that never stays below raises an error.

    Args:
        formula: the rate, as anything that `rate` reads.
        symbol: the name of the symbol to solve for.
        below: the target, as a number or a formula.
        macros: the text of a LaTeX preamble.
        values: a number for each other symbol. Those that the formula does not use are ignored.

    >>> sample_size("d*log(n)/n", "n", below=0.01, d=10)
    9119
    """
    whole, target = rate(formula, macros=macros), rate(below, macros=macros)
    return least_whole(whole, unknown_in(whole, symbol), target, values, Clock(DEFAULT_TIME_LIMIT))


def unknown_in(formula: Rate, name: str) -> Any:
    if symbol_name(str(name)) not in formula.symbols:
        raise BoundkitError(unknown_name("symbol", str(name), formula.symbols, place=str(formula)))
    return sympy.Symbol(symbol_name(str(name)), positive=True)


def least_whole(
    formula: Rate, unknown: Any, target: Rate, values: Mapping[str, Any], clock: Clock
) -> int:
    expr = _with_numbers(formula, unknown, values, str(formula))
    limit = _with_numbers(target, unknown, values, "the target")
    if limit.is_nonpositive and expr.is_positive:
        raise BoundkitError(f"{formula} is positive, so it is never at or below {target}.")
    if any(part.has(unknown) for part in expr.atoms(*GAMMAS)):
        raise BoundkitError(
            f"No least {unknown} can be found where it stands in Γ, ! or a binomial."
        )
    claim = f"{formula} at or below {target}"
    try:
        with clock.enforced():
            _require_eventually_below(expr, limit, unknown, formula)
            last = _Scan(expr, limit, unknown, clock).last_failure(1, 10**_DIGITS)
    except OutOfTimeError:
        raise BoundkitError(f"The time limit passed while looking for {claim}.") from None
    if last == 10**_DIGITS:
        raise BoundkitError(f"To keep {claim}, {unknown} must have over {_DIGITS} digits.")
    return last + 1


def _with_numbers(formula: Rate, unknown: Any, values: Mapping[str, Any], place: str) -> Any:
    given = {symbol_name(name).removesuffix("_"): value for name, value in values.items()}
    if str(unknown) in given:
        raise BoundkitError(f"'{unknown}' is what is solved for, so it cannot be given a value.")
    used = {name: value for name, value in given.items() if name in formula.symbols}
    for name, value in used.items():
        if isinstance(value, Real) and not float(min(value, 1)) >= 0:
            raise BoundkitError(f"Symbols are positive, but {name} is {value}.")
    filled = formula.substitute(used)
    # For its message, which names the missing symbol and any likely misspelling.
    bind([name for name in filled.symbols if name != str(unknown)], {}, place)
    return exact(filled)


def _require_eventually_below(expr: Any, limit: Any, unknown: Any, formula: Rate) -> None:
    along = Along({unknown: T})
    try:
        if along.difference(limit, expr).sign >= 0:
            return
        end = along(expr)
    except UnresolvedError:
        raise BoundkitError(
            f"With these values, {formula} has no value for large {unknown}, "
            "or its limit could not be found."
        ) from None
    tends_to = "infinity" if end.trend > 0 else text(end.coefficient) if end.trend == 0 else "0"
    raise BoundkitError(
        f"{formula} never stays at or below {rate(limit)}: it tends to {tends_to} as "
        f"{unknown} grows."
    )


class _Scan:
    def __init__(self, expr: Any, limit: Any, unknown: Any, clock: Clock) -> None:
        self._expr, self._limit, self._unknown, self._clock = expr, limit, unknown, clock
        self._steady = _without_repeats(expr, unknown)
        self._intervals, self._tree = Intervals(), cache(from_sympy)
        self._values: dict[str, Any] = {}

    def last_failure(self, low: int, high: int) -> int:
        """The last number at which the formula is above the limit or has no value; 0 if none."""
        pending = [(low, high), (high, high)]
        while pending:
            self._clock.check()
            low, high = pending.pop()
            # Enough bits to tell the ends of the range apart, and plenty to spare.
            self._intervals.bits = 100 + (high // (high - low + 1)).bit_length()
            self._values = {str(self._unknown): self._intervals.between(low, high)}
            if self._surely_below(self._steady):
                continue
            if low < high:
                middle = math.isqrt(low * high) if high > 4 * low else (low + high) // 2
                pending += [(low, middle), (middle + 1, high)]
            elif not self._exactly_below(low):
                return low
        return 0

    def _enclose(self, expr: Any) -> Any | None:
        return self._intervals.enclose(self._tree(expr), self._values)

    def _surely_below(self, expr: Any) -> bool:
        # A plateau at the limit itself, as in max(0.01, 1/n), is beyond intervals.
        if isinstance(expr, sympy.Min | sympy.Max) and self._enclose(expr) is not None:
            return (any if isinstance(expr, sympy.Min) else all)(map(self._surely_below, expr.args))
        value, limit = self._enclose(expr), self._enclose(self._limit)
        return expr == self._limit or (
            value is not None and limit is not None and value.b <= limit.a
        )

    def _exactly_below(self, number: int) -> bool:
        value, limit = self._enclose(self._steady), self._enclose(self._limit)
        if value is not None and limit is not None and value.a > limit.b:
            return False
        slack = (self._limit - self._expr).xreplace({self._unknown: sympy.Integer(number)})
        return bool(slack.is_nonnegative or sympy.expand_log(slack).is_zero)


def _without_repeats(expr: Any, unknown: Any) -> Any:
    """n/(n + 1) as 1/(1 + 1/n): intervals are tight where the symbol occurs once."""
    if not expr.args or not expr.has(unknown):
        return expr
    parts = [_without_repeats(argument, unknown) for argument in expr.args]
    if expr.is_Add:
        powers = [powers_of(part).get(unknown, 0) for part in parts]
        top = max(powers)
        if top > 0:
            return sympy.Mul(unknown**top, sympy.Add(*(part / unknown**top for part in parts)))
    return expr.func(*parts)
