"""The standard continuous distributions, each with its tails, moments and density as trees.

Each tail has a formula of its own and is never 1 minus the other, which would lose a deep one.
"""

import math
from dataclasses import dataclass

from ...formulas.notation.affine import integer
from ...formulas.notation.trees import free_symbols
from ...formulas.tree import ONE, Apply, Constant, Node, Symbol, apply, walk
from .terms import (
    HALF,
    INFINITY,
    TWO,
    ZERO,
    NoClosedFormError,
    exp,
    log,
    log_gamma,
    minus,
    negative,
    over,
    plus,
    power,
    root,
    times,
    when,
)

_PI = Constant("pi")


class Law:
    """The distribution of one real variable X. What a law does not know, it refuses."""

    def tail(self, t: Node, *, upper: bool, strict: bool) -> Node:
        """P(X > t), P(X >= t), P(X < t) or P(X <= t)."""
        raise NoClosedFormError

    def moment(self, k: int) -> Node:
        raise NoClosedFormError

    def absolute_moment(self, p: Node) -> Node:
        """E|X|^p."""
        raise NoClosedFormError

    def exponential_moment(self, linear: Node, quadratic: Node) -> Node:
        """E exp(linear X + quadratic X²). It has no value where it is infinite."""
        raise NoClosedFormError

    def density(self, x: Node) -> Node:
        raise NoClosedFormError

    def landmarks(self) -> tuple[Node, Node, Node]:
        """The ends of the support, and a point near the peak, at which an integral is split."""
        raise NoClosedFormError

    def reach(self) -> Node:
        """How far beyond a point the density has fallen by more than any quadrature resolves."""
        return integer(150)

    def mean_of(self, x: Symbol, value: Node, kinks: list[Node]) -> Node:
        """E[value], where `value` is smooth in x but for the kinks."""
        low, middle, high = self.landmarks()
        points = [_clipped(kink, low, high) for kink in kinks if kink not in (low, middle, high)]
        if len(points) > 1:
            raise NoClosedFormError
        cuts = [middle]
        if points:  # a far kink must not leave the peak in the middle of a long range
            near = _clipped(points[0], minus(middle, self.reach()), plus(middle, self.reach()))
            cuts = [apply("min", middle, *points), near, apply("max", middle, *points)]
        if high == INFINITY and not _grows_slowly(value, x):
            raise NoClosedFormError
        low = minus(cuts[0], self.reach()) if low == negative(INFINITY) else low
        high = plus(cuts[-1], self.reach()) if high == INFINITY else high
        body = times(value, self.density(x))
        ends = zip([low, *cuts], [*cuts, high], strict=True)
        return plus(*(apply("integral", x, start, end, body) for start, end in ends))


def _grows_slowly(value: Node, x: Symbol) -> bool:
    """Whether a low power of x bounds it, so that an infinite range can be cut short."""
    for part in walk(value):
        if not isinstance(part, Apply) or x.name not in free_symbols(part):
            continue
        is_low_power = part.operation == "pow" and part.arguments[1] in map(integer, range(-4, 5))
        if part.operation in ("exp", "cosh", "sinh", "pow") and not is_low_power:
            return False
    return True


def _clipped(point: Node, low: Node, high: Node) -> Node:
    point = point if low == negative(INFINITY) else apply("max", point, low)
    return point if high == INFINITY else apply("min", point, high)


def _gamma_ratio(top: Node, bottom: Node) -> Node:
    return exp(minus(log_gamma(top), log_gamma(bottom)))


def _rising(start: Node, k: int) -> Node:
    return times(*(plus(start, integer(step)) for step in range(k)))


@dataclass(frozen=True)
class StandardNormal(Law):
    def tail(self, t: Node, *, upper: bool, strict: bool) -> Node:
        return apply("normal_cdf", negative(t) if upper else t)

    def moment(self, k: int) -> Node:
        return ZERO if k % 2 else integer(math.prod(range(k - 1, 0, -2)))

    def absolute_moment(self, p: Node) -> Node:
        gamma = exp(log_gamma(over(plus(p, ONE), TWO)))
        return over(times(power(TWO, over(p, TWO)), gamma), root(_PI))

    def exponential_moment(self, linear: Node, quadratic: Node) -> Node:
        room = minus(ONE, times(TWO, quadratic))
        return over(exp(over(times(linear, linear), times(TWO, room))), root(room))

    def density(self, x: Node) -> Node:
        return over(exp(negative(over(power(x, TWO), TWO))), root(times(TWO, _PI)))

    def reach(self) -> Node:
        return integer(14)

    def landmarks(self) -> tuple[Node, Node, Node]:
        return negative(INFINITY), ZERO, INFINITY


@dataclass(frozen=True)
class StandardGamma(Law):
    shape: Node

    def tail(self, t: Node, *, upper: bool, strict: bool) -> Node:
        start = apply("max", t, ZERO)
        if self.shape == ONE and upper:
            return exp(negative(start))
        return apply("gamma_upper" if upper else "gamma_lower", self.shape, start)

    def moment(self, k: int) -> Node:
        return _rising(self.shape, k)

    def absolute_moment(self, p: Node) -> Node:
        return _gamma_ratio(plus(self.shape, p), self.shape)

    def exponential_moment(self, linear: Node, quadratic: Node) -> Node:
        if quadratic != ZERO:
            raise NoClosedFormError
        return exp(negative(times(self.shape, log(minus(ONE, linear)))))

    def density(self, x: Node) -> Node:
        return exp(
            plus(
                times(minus(self.shape, ONE), log(x)), negative(x), negative(log_gamma(self.shape))
            )
        )

    def landmarks(self) -> tuple[Node, Node, Node]:
        return ZERO, self.shape, INFINITY

    def reach(self) -> Node:
        return plus(super().reach(), times(integer(14), root(self.shape)))


@dataclass(frozen=True)
class StandardBeta(Law):
    a: Node = ONE
    b: Node = ONE

    def tail(self, t: Node, *, upper: bool, strict: bool) -> Node:
        share = _clipped(minus(ONE, t) if upper else t, ZERO, ONE)
        if self == StandardBeta():
            return share
        return apply("beta_lower", *((self.b, self.a) if upper else (self.a, self.b)), share)

    def moment(self, k: int) -> Node:
        return over(_rising(self.a, k), _rising(plus(self.a, self.b), k))

    def absolute_moment(self, p: Node) -> Node:
        both = plus(self.a, self.b)
        return times(_gamma_ratio(plus(self.a, p), self.a), _gamma_ratio(both, plus(both, p)))

    def exponential_moment(self, linear: Node, quadratic: Node) -> Node:
        if quadratic != ZERO or self != StandardBeta():
            raise NoClosedFormError
        away = over(minus(exp(linear), ONE), linear)
        return plus(when(linear, "==", ZERO), when(ZERO, "<", apply("abs", linear), away))

    def density(self, x: Node) -> Node:
        if self == StandardBeta():
            return ONE
        powers = times(minus(self.a, ONE), log(x)), times(minus(self.b, ONE), log(minus(ONE, x)))
        scale = minus(log_gamma(plus(self.a, self.b)), plus(log_gamma(self.a), log_gamma(self.b)))
        return exp(plus(*powers, scale))

    def landmarks(self) -> tuple[Node, Node, Node]:
        return ZERO, over(self.a, plus(self.a, self.b)), ONE


@dataclass(frozen=True)
class StandardLaplace(Law):
    def tail(self, t: Node, *, upper: bool, strict: bool) -> Node:
        t = t if upper else negative(t)
        beyond = times(HALF, exp(negative(apply("abs", t))))
        return plus(when(ZERO, "<=", t, beyond), when(t, "<", ZERO, minus(ONE, beyond)))

    def moment(self, k: int) -> Node:
        return ZERO if k % 2 else integer(math.factorial(k))

    def absolute_moment(self, p: Node) -> Node:
        return exp(log_gamma(plus(p, ONE)))

    def exponential_moment(self, linear: Node, quadratic: Node) -> Node:
        if quadratic != ZERO:
            raise NoClosedFormError
        return exp(negative(log(minus(ONE, power(linear, TWO)))))

    def density(self, x: Node) -> Node:
        return times(HALF, exp(negative(apply("abs", x))))

    def landmarks(self) -> tuple[Node, Node, Node]:
        return negative(INFINITY), ZERO, INFINITY


@dataclass(frozen=True)
class Largest(Law):
    """The largest of `count` independent copies of a continuous variable, or of their sizes."""

    each: Law
    count: Node
    of_sizes: bool = False

    def _one(self, t: Node, *, upper: bool) -> Node:
        own = self.each.tail(t, upper=upper, strict=False)
        if not self.of_sizes:
            return own
        mirrored = self.each.tail(negative(t), upper=False, strict=False)
        if upper:
            return plus(when(t, "<=", ZERO), when(ZERO, "<", t, plus(own, mirrored)))
        return when(ZERO, "<", t, minus(own, mirrored))

    def tail(self, t: Node, *, upper: bool, strict: bool) -> Node:
        return (
            any_of(self.count, self._one(t, upper=True))
            if upper
            else power(self._one(t, upper=False), self.count)
        )

    def density(self, x: Node) -> Node:
        own = self.each.density(x)
        own = plus(own, self.each.density(negative(x))) if self.of_sizes else own
        return times(self.count, power(self._one(x, upper=False), minus(self.count, ONE)), own)

    def reach(self) -> Node:
        return self.each.reach()

    def landmarks(self) -> tuple[Node, Node, Node]:
        low, middle, high = self.each.landmarks()
        if self.of_sizes and low != negative(INFINITY):
            raise NoClosedFormError
        if high != INFINITY:
            middle = minus(ONE, over(minus(ONE, middle), self.count))
        elif self.each == StandardNormal():
            middle = times(
                over(integer(9), integer(10)), root(times(TWO, log(plus(self.count, ONE))))
            )
        else:
            middle = plus(middle, log(plus(self.count, ONE)))
        return ZERO if self.of_sizes else low, middle, high


def any_of(count: Node, chance: Node) -> Node:
    """1 - (1 - chance)^count, in a form that keeps a tiny chance."""
    return apply("beta_lower", ONE, count, apply("min", chance, ONE))
