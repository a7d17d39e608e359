"""Real numbers that stay fractions for as long as they can, and then become intervals."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from mpmath.libmp import mpf_sign

from ...formulas.intervals import Intervals
from .floats import nearest_float

ON = Intervals()
MOST_BITS = 3000  # of a fraction; a longer one is slower than its enclosure


class NoValue(NamedTuple):
    """Why there is no number. "edge" is the mere boundary of a domain, as in 1/0 or log 0."""

    kind: Literal["outside", "edge", "unknown"]
    reason: str


class Real:
    __slots__ = ("value",)
    value: Any  # a Fraction, an interval or a NoValue

    def __init__(self, value: Any) -> None:
        if type(value) is Fraction:
            if value.denominator.bit_length() > MOST_BITS or bits_of(value) > 100 * MOST_BITS:
                value = ON.number(value)
        elif isinstance(value, int | float):
            value = Fraction(value)
        self.value = UNKNOWN.value if value is None else value

    @property
    def fraction(self) -> Fraction | None:
        return self.value if type(self.value) is Fraction else None

    @property
    def no_value(self) -> NoValue | None:
        return self.value if type(self.value) is NoValue else None

    @property
    def interval(self) -> Any:
        return ON.number(self.value) if type(self.value) is Fraction else self.value

    def sign(self) -> int | None:
        """-1, 0 or 1, or None where that is not certain."""
        x = self.value
        if type(x) is Fraction:
            return (x.numerator > 0) - (x.numerator < 0)
        if type(x) is NoValue:
            return None
        low, high = map(mpf_sign, x._mpi_)
        return low if low == high else None

    def middle(self) -> Any:
        """The nearest number of `ON.points`, whose exponent has no limit."""
        low, high = map(ON.points.make_mpf, self.interval._mpi_)
        return (low + high) / 2

    def __float__(self) -> float:
        if type(self.value) is Fraction:
            return nearest_float(self.value)
        return math.nan if self.no_value else float(self.middle())

    def _with(self, other: Any, combine: Callable[[Any, Any], Any]) -> "Real":
        other = real(other)
        if type(self.value) is Fraction is type(other.value):
            return Real(combine(self.value, other.value))
        return without_value(self, other) or Real(combine(self.interval, other.interval))

    def __add__(self, other: Any) -> "Real":
        return self._with(other, lambda a, b: a + b)

    def __sub__(self, other: Any) -> "Real":
        return self._with(other, lambda a, b: a - b)

    def __rsub__(self, other: Any) -> "Real":
        return real(other) - self

    def __mul__(self, other: Any) -> "Real":
        product = self._with(other, lambda a, b: a * b)
        return ZERO if product.sign() == 0 else product

    def __truediv__(self, other: Any) -> "Real":
        sign = real(other).sign()
        if not sign:
            cause = undefined("a division by zero", "edge") if sign == 0 else UNKNOWN
            return without_value(self, real(other)) or cause
        return ZERO if self.fraction == 0 else self._with(other, lambda a, b: a / b)

    def __neg__(self) -> "Real":
        return self if self.no_value else Real(-self.value)

    def __abs__(self) -> "Real":
        return self if self.no_value else Real(abs(self.value))

    __radd__, __rmul__ = __add__, __mul__


class Logarithm(Real):
    """It remembers its argument, so that ⌊log 8 / log 2⌋ is 3 and not too close to call."""

    __slots__ = ("argument",)

    def __init__(self, value: Any, argument: Fraction) -> None:
        super().__init__(value)
        self.argument = argument

    def __truediv__(self, other: Any) -> Real:
        quotient = super().__truediv__(other)
        if isinstance(other, Logarithm) and abs(near := float(quotient)) < MOST_BITS:
            return Real(round(near)) if other.argument ** round(near) == self.argument else quotient
        return quotient


def real(value: Any) -> Real:
    return value if isinstance(value, Real) else Real(value)


def undefined(reason: str, kind: Literal["outside", "edge"] = "outside") -> Real:
    return Real(NoValue(kind, reason))


UNKNOWN = Real(NoValue("unknown", "a value that could not be enclosed"))
ZERO, ONE = Real(0), Real(1)


def without_value(*parts: Real) -> Real | None:
    """The part that has no value, if any; one that certainly has none comes first."""
    lacking = [part for part in parts if type(part.value) is NoValue]
    return min(lacking, key=lambda part: part.value.kind == "unknown", default=None)


def within(center: Real, radius: Real) -> Real:
    if radius.sign() == 0:
        return center
    lacking = without_value(center, radius)
    return lacking or Real(center.interval + ON.between(-1, 1) * radius.interval)


def at_least_zero(x: Real) -> Real:
    """For a number that is known not to be negative, though its enclosure may be."""
    return x if x.sign() is not None or x.no_value else Real(ON.between(0, x.value))


def bits_of(x: Fraction) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())
