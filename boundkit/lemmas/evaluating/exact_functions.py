"""The scalar operations on `Real`s: exact where the value is a fraction, and enclosed elsewhere."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from mpmath.libmp import NoConvergence

from ...formulas.intervals import has_operation
from ...formulas.notation.operations import ATOMS
from .program import operations
from .reals import (
    MOST_BITS,
    ON,
    ONE,
    UNKNOWN,
    ZERO,
    Logarithm,
    Real,
    bits_of,
    real,
    undefined,
    within,
    without_value,
)

_LARGEST_FACTORIAL = 20_000
_LARGEST_PARAMETER = 1e7  # of an incomplete gamma or beta function, whose series grow as long
_LARGEST_ARGUMENT = 1e15


def function(operation: str, *parts: Real) -> Real:
    """A scalar operation of the tree."""
    if lacking := without_value(*parts):
        return lacking
    if operation in _RULES and (value := _RULES[operation](*parts)) is not None:
        return real(value)
    if (first := parts[0].fraction) is not None and (operation, first) in _VALUES:
        return Real(_VALUES[operation, first])
    if has_operation(operation):
        box = Real(ON.apply(operation, *(part.interval for part in parts)))
        if operation == "log" and first is not None:
            return Logarithm(box.value, first)
        is_rounded = operation in ("floor", "ceil", "sign") and not box.no_value
        is_whole = is_rounded and box.value.delta == 0 and abs(box.value) < 2**MOST_BITS
        return Real(int(box.value)) if is_whole else box
    return _special(operation, parts)


_VALUES: dict[tuple[str, Any], Any] = {
    ("log", 1): 0,
    ("arccos", 1): 0,
    ("normal_cdf", 0): Fraction(1, 2),
}
_VALUES |= {("log_gamma", 1): 0, ("log_gamma", 2): 0}
_VALUES |= {(name, 0): 1 for name in ("exp", "cos", "cosh", "erfc")}
_VALUES |= {(name, 0): 0 for name in operations("sin tan sinh tanh arcsin arctan erf lambert_w")}


def _whole(x: Real) -> int | None:
    return int(x.value) if x.fraction is not None and x.value.denominator == 1 else None


def _log(x: Real) -> Real | None:
    if x.sign() == 0:
        return undefined("the logarithm of zero", "edge")
    return undefined("the logarithm of a negative number") if x.sign() == -1 else None


def _power(base: Real, exponent: Real) -> Any:
    x, p, whole = base.fraction, exponent.fraction, _whole(exponent)
    if p == 0 or x == 1:
        return 1
    if base.sign() == 0 and exponent.sign():
        return 0 if exponent.sign() == 1 else ONE / ZERO
    if base.sign() == -1 and whole is None:
        return undefined("a root of a negative number") if p is not None else None
    if x is None or p is None or (x != -1 and bits_of(x) * abs(p) > 30 * MOST_BITS):
        return None
    if whole is not None:
        return x**whole
    top, bottom = (_whole_root(n, p.denominator) for n in (x.numerator, x.denominator))
    return Fraction(top, bottom) ** p.numerator if top and bottom else None


def _whole_root(n: int, index: int) -> int | None:
    if index > n.bit_length():
        return 1 if n == 1 else None
    root = math.isqrt(n) if index == 2 else int(ON.points.nint(ON.points.root(n, index)))
    return root if root**index == n else None


def _factorial(x: Real) -> Any:
    n = _whole(x)
    if n is not None and n < 0:
        return undefined("the factorial of a negative number", "edge")
    return math.factorial(n) if n is not None and n <= _LARGEST_FACTORIAL else None


def _binomial(top: Real, bottom: Real) -> Any:
    n, k = _whole(top), _whole(bottom)
    if n is None or k is None or n < 0:
        return None
    if not 0 <= k <= n:
        return 0
    return math.comb(n, k) if min(k, n - k) * n.bit_length() <= 100 * MOST_BITS else None


def _extreme(pick: Callable[..., Real], wanted: int) -> Callable[..., Real | None]:
    def rule(*parts: Real) -> Real | None:
        if all(part.fraction is not None for part in parts):
            return pick(parts, key=lambda part: part.value)
        best = pick(parts, key=Real.middle)
        is_certain = all(part is best or (best - part).sign() in (0, wanted) for part in parts)
        return best if is_certain else None

    return rule


def _event(*signs: int) -> Callable[[Real, Real], Any]:
    return lambda a, b: UNKNOWN if (sign := (a - b).sign()) is None else int(sign in signs)


def _unit(x: Real) -> Real | None:
    return undefined("an inverse sine or cosine beyond 1") if (abs(x) - 1).sign() == 1 else None


_RULES: dict[str, Callable[..., Any]] = {
    "div": lambda a, b: a / b,
    "abs": abs,
    "log": _log,
    "pow": _power,
    "sqrt": lambda x: _power(x, Real(Fraction(1, 2))),
    "floor": lambda x: None if x.fraction is None else math.floor(x.value),
    "ceil": lambda x: None if x.fraction is None else math.ceil(x.value),
    "sign": Real.sign,
    "min": _extreme(min, -1),
    "max": _extreme(max, 1),
    "factorial": _factorial,
    "gamma": lambda x: _factorial(x - 1),
    "binomial": _binomial,
    "arcsin": _unit,
    "arccos": _unit,
    "less": _event(-1),
    "less_equal": _event(-1, 0),
    "equal": _event(0),
    "and": _extreme(min, -1),
    "or": _extreme(max, 1),
    "not": lambda event: 1 - event,
    "indicator": lambda event: event,
}


def is_special(operation: str) -> bool:
    """Whether the operation rests on mpmath's accuracy, for want of an interval form."""
    return ATOMS[operation].in_mpmath is not None and not has_operation(operation)


def _special(operation: str, parts: tuple[Real, ...]) -> Real:
    """From mpmath, allowing twice for the change across each argument, which must be narrow."""
    points = ON.points
    *parameters, last = middles = [part.middle() for part in parts]
    if abs(last) > _LARGEST_ARGUMENT or any(abs(p) > _LARGEST_PARAMETER for p in parameters):
        return UNKNOWN

    def value_at(*arguments: Any) -> Any:
        # A tail such as exp(-x²/2) loses the bits that its exponent has before the point.
        with points.extraprec(2 * max(int(abs(x)).bit_length() for x in arguments)):
            return ATOMS[operation].in_mpmath(points, *arguments)  # type: ignore[misc]

    try:
        center = value_at(*middles)
        radius = abs(center) * points.ldexp(1, 2 - ON.bits)
        for at, part in enumerate(parts):
            low, high = map(points.make_mpf, part.interval._mpi_)
            if high - low > abs(high) * points.ldexp(1, -ON.bits // 3):
                return UNKNOWN
            if low != high:
                radius += 2 * abs(value_at(*middles[:at], high, *middles[at + 1 :]) - center)
    except (ValueError, ZeroDivisionError, NoConvergence):  # a pole, or a series that gave up
        return UNKNOWN
    if not (isinstance(center, points.mpf) and points.isfinite(center + radius)):
        return UNKNOWN
    return within(Real(ON.number(center)), Real(ON.number(radius)))
