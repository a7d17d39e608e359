"""The value of a formula in interval arithmetic: an enclosure of every value that it can take."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from mpmath.ctx_iv import MPIntervalContext
from mpmath.ctx_mp import MPContext
from mpmath.libmp.libmpf import mpf_round_int, to_rational

from ..errors import FormulaError
from .tree import Apply, Constant, Node, Number, Symbol

Interval = Any  # an `mpmath.iv.mpf`, whose operators are attached at run time

_HUGE = 10**30  # exp of more than this is as good as infinite
_LARGEST_SPECIAL = 10**15  # beyond it, the cost of reducing a special function's argument grows
_GUARD_BITS = 40  # mpmath's functions are good to a few ulps, so they are given this many to lose


class Intervals:
    """Interval arithmetic at a precision of its own, which `bits` sets.

    Every operation returns an interval that holds all its values, or None if the arguments may
    hold a point at which it has no real value.
    """

    def __init__(self, bits: int = 200) -> None:
        self.context: Any = MPIntervalContext()  # mpmath's own would share its precision
        self.points: Any = MPContext()
        self.bits = bits

    @property
    def bits(self) -> int:
        return self.context.prec

    @bits.setter
    def bits(self, bits: int) -> None:
        self.context.prec, self.points.prec = bits, bits + _GUARD_BITS

    def number(self, value: Any) -> Interval:
        """Enclose an integer, a fraction, a float or an interval."""
        if isinstance(value, Fraction):
            return self.context.mpf(value.numerator) / value.denominator
        return self.context.mpf(value)

    def between(self, low: Any, high: Any) -> Interval:
        return self.context.mpf([self.number(low).a, self.number(high).b])

    def enclose(self, node: Node, values: Mapping[str, Any]) -> Interval | None:
        """The formula, where each symbol takes the number or the interval that `values` gives."""
        match node:
            case Number(text):
                return self.number(Fraction(text))
            case Constant(name):
                return +getattr(self.context, name)
            case Symbol(name):
                return self.number(values[name])
            case Apply(operation, arguments):
                return self.apply(operation, *(self.enclose(part, values) for part in arguments))

    def apply(self, operation: str, *parts: Interval | None) -> Interval | None:
        """One operation of the tree, by its name."""
        if operation not in _OPERATIONS:
            raise FormulaError(f"Interval arithmetic has no function '{operation}'.")
        return None if any(part is None for part in parts) else _OPERATIONS[operation](self, *parts)

    def rising(self, function: Callable[[Any], Any], x: Interval) -> Interval:
        """A function of `points` that never falls on x, rounded outwards by an ulp."""
        low, high = (self.points.make_mpf(end) for end in x._mpi_)
        first = function(low)
        ends = self.context.mpf([first, first if low == high else function(high)])
        return self.widened(ends)

    def widened(self, x: Interval) -> Interval:
        # mpmath 1.3 rounds exp and log the wrong way for tiny arguments.
        ulp = self.context.ldexp(1, 1 - self.bits)
        return x * self.context.mpf([(1 - ulp).a, (1 + ulp).b])


def has_operation(operation: str) -> bool:
    return operation in _OPERATIONS


def ends(x: Interval) -> tuple[Fraction, Fraction]:
    """The ends of a bounded interval, exactly."""
    low, high = (Fraction(*to_rational(end)) for end in x._mpi_)
    return low, high


def _exp(on: Intervals, x: Interval) -> Interval:
    iv = on.context
    if x.a == x.b == 0:
        return iv.mpf(1)
    low = 0 if x.a < -_HUGE else on.widened(iv.exp(min(x.a, iv.mpf(_HUGE)))).a
    high = iv.inf if x.b > _HUGE else on.widened(iv.exp(max(x.b, iv.mpf(-_HUGE)))).b
    return iv.mpf([low, high])


def _log(on: Intervals, x: Interval, base: Interval = None) -> Interval | None:
    if base is not None:
        return on.apply("div", _log(on, x), _log(on, base))
    return on.widened(on.context.log(x)) if x.a > 0 else None


def _power(on: Intervals, base: Interval, power: Interval) -> Interval | None:
    if power.a == power.b and abs(power).b < _HUGE and power == int(power):
        return None if power.a < 0 and 0 in base else base ** int(power)
    if base.a > 0:
        return _exp(on, power * _log(on, base))
    if base.a == 0 and power.a > 0:
        return on.between(0, _power(on, base.b, power)) if base.b > 0 else base
    return None


def _root(on: Intervals, x: Interval, index: Interval) -> Interval | None:
    return on.apply("pow", x, on.apply("div", on.number(1), index))


def _extreme(pick: Callable[..., Any]) -> Callable[..., Interval]:
    return lambda on, *parts: on.between(pick(x.a for x in parts), pick(x.b for x in parts))


def _rounded(direction: str) -> Callable[..., Interval]:
    return lambda on, x: on.context.make_mpf(tuple(mpf_round_int(e, direction) for e in x._mpi_))


def _rising(
    name: str, low: float = -_LARGEST_SPECIAL, high: float = _LARGEST_SPECIAL, ends: bool = True
) -> Callable[..., Interval | None]:
    """A function of mpmath that rises from `low` to `high`, and may have values at these ends."""

    def enclose(on: Intervals, x: Interval) -> Interval | None:
        inside = x.a >= low and x.b <= high if ends else x.a > low and x.b < high
        return on.rising(getattr(on.points, name), x) if inside else None

    return enclose


def _bounded(name: str) -> Callable[..., Interval]:
    """An odd function that rises, and is within e^-|x| of ±1 far out."""

    def enclose(on: Intervals, x: Interval) -> Interval:
        far = on.number(2 * on.bits)
        clipped = on.between(max(min(x.a, far), -far), max(min(x.b, far), -far))
        wide = on.rising(getattr(on.points, name), clipped)
        return on.between(max(wide.a, on.number(-1)), min(wide.b, on.number(1)))

    return enclose


def _periodic(name: str) -> Callable[..., Interval]:
    def enclose(on: Intervals, x: Interval) -> Interval:
        if abs(x).b > _HUGE:
            return on.between(-1, 1)
        return (
            on.number(1) if name == "cos" and x == 0 else on.widened(getattr(on.context, name)(x))
        )

    return enclose


def _sinh(on: Intervals, x: Interval) -> Interval:
    if abs(x).b <= 1:  # where the difference of exponentials cancels
        return on.rising(on.points.sinh, x)
    return (_exp(on, x) - _exp(on, -x)) / 2


def _cosh(on: Intervals, x: Interval) -> Interval:
    low, high = ((_exp(on, end) + _exp(on, -end)) / 2 for end in (abs(x).a, abs(x).b))
    return on.between(max(low.a, on.number(1)), high)


def _gamma(on: Intervals, x: Interval) -> Interval | None:
    if abs(x).b > _LARGEST_SPECIAL:
        return None
    if x.a > 0:
        return on.widened(on.context.gamma(x))
    reflected = _gamma(on, 1 - x) if x.b < 1 else None
    sine = on.apply("sin", on.context.pi * x)
    return on.apply("div", +on.context.pi, on.apply("mul", sine, reflected))


def _binomial(on: Intervals, n: Interval, k: Interval) -> Interval | None:
    below = on.apply("mul", _gamma(on, k + 1), _gamma(on, n - k + 1))
    return on.apply("div", _gamma(on, n + 1), below)


def _erfc(on: Intervals, x: Interval) -> Interval | None:
    if abs(x).b > _LARGEST_SPECIAL:
        return None
    return on.rising(lambda minus: on.points.erfc(-minus), -x)


def _sign(on: Intervals, x: Interval) -> Interval:
    return on.between(*((end > 0) - (end < 0) for end in (x.a, x.b)))


_OPERATIONS: dict[str, Callable[..., Interval | None]] = {
    "add": lambda on, *terms: reduce(lambda a, b: a + b, terms),
    "mul": lambda on, *factors: reduce(lambda a, b: a * b, factors),
    "neg": lambda on, x: -x,
    "div": lambda on, x, y: None if 0 in y else x / y,
    "pow": _power,
    "sqrt": lambda on, x: on.context.sqrt(x) if x.a >= 0 else None,
    "root": _root,
    "exp": _exp,
    "log": _log,
    "ln": _log,
    "min": _extreme(min),
    "max": _extreme(max),
    "abs": lambda on, x: abs(x),
    "sign": _sign,
    "floor": _rounded("f"),
    "ceil": _rounded("c"),
    "gamma": _gamma,
    "factorial": lambda on, x: _gamma(on, x + 1),
    "binomial": _binomial,
    "digamma": _rising("digamma", low=0, ends=False),
    "erf": _bounded("erf"),
    "erfc": _erfc,
    "sin": _periodic("sin"),
    "cos": _periodic("cos"),
    "tan": lambda on, x: on.apply("div", on.apply("sin", x), on.apply("cos", x)),
    "sinh": _sinh,
    "cosh": _cosh,
    "tanh": _bounded("tanh"),
    "arcsin": _rising("asin", -1, 1),
    "arccos": lambda on, x: (
        on.rising(lambda minus: on.points.acos(-minus), -x) if abs(x).b <= 1 else None
    ),
    "arctan": lambda on, x: on.rising(on.points.atan, x),
}
