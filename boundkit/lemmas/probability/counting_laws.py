"""The standard distributions on the whole numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from ...formulas.notation.affine import integer
from ...formulas.notation.trees import free_symbols
from ...formulas.tree import ONE, Apply, Node, Symbol, apply
from .laws import Law, any_of
from .polynomials import coefficients, line
from .terms import (
    HALF,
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
    times,
    when,
)


class Counting(Law):
    """A distribution on the whole numbers."""

    def at_least(self, k: Node) -> Node:
        raise NoClosedFormError

    def at_most(self, k: Node) -> Node:
        raise NoClosedFormError

    def tail(self, t: Node, *, upper: bool, strict: bool) -> Node:
        if upper:
            return self.at_least(plus(apply("floor", t), ONE) if strict else apply("ceil", t))
        return self.at_most(minus(apply("ceil", t), ONE) if strict else apply("floor", t))


def _from_factorial_moments(k: int, falling: Callable[[int], Node]) -> Node:
    """E X^k from E X(X-1)...(X-j+1), by Stirling numbers of the second kind."""

    def stirling(j: int) -> int:
        signed = ((-1) ** (j - i) * math.comb(j, i) * i**k for i in range(j + 1))
        return sum(signed) // math.factorial(j)

    return plus(*(times(integer(stirling(j)), falling(j)) for j in range(k + 1)))


@dataclass(frozen=True)
class Binomial(Counting):
    n: Node
    p: Node

    def at_least(self, k: Node) -> Node:
        inside = (
            self.p if self.n == ONE else apply("beta_lower", k, plus(minus(self.n, k), ONE), self.p)
        )
        return plus(when(k, "<=", ZERO), when(ZERO, "<", k, when(k, "<=", self.n, inside)))

    def at_most(self, k: Node) -> Node:
        return Binomial(self.n, minus(ONE, self.p)).at_least(minus(self.n, k))

    def moment(self, k: int) -> Node:
        def falling(j: int) -> Node:
            return times(*(minus(self.n, integer(i)) for i in range(j)), power(self.p, integer(j)))

        return _from_factorial_moments(k, falling)

    def exponential_moment(self, linear: Node, quadratic: Node) -> Node:
        if quadratic != ZERO:
            raise NoClosedFormError
        return power(plus(minus(ONE, self.p), times(self.p, exp(linear))), self.n)

    def mean_of(self, x: Symbol, value: Node, kinks: list[Node]) -> Node:
        misses = power(minus(ONE, self.p), minus(self.n, x))
        mass = times(apply("binomial", self.n, x), power(self.p, x), misses)
        return apply("sum", x, ZERO, self.n, times(value, mass))


@dataclass(frozen=True)
class Poisson(Counting):
    rate: Node

    def at_least(self, k: Node) -> Node:
        return plus(when(k, "<=", ZERO), when(ZERO, "<", k, apply("gamma_lower", k, self.rate)))

    def at_most(self, k: Node) -> Node:
        return when(ZERO, "<=", k, apply("gamma_upper", plus(k, ONE), self.rate))

    def moment(self, k: int) -> Node:
        return _from_factorial_moments(k, lambda j: power(self.rate, integer(j)))

    def exponential_moment(self, linear: Node, quadratic: Node) -> Node:
        if quadratic != ZERO:
            raise NoClosedFormError
        return exp(times(self.rate, minus(exp(linear), ONE)))

    def mean_of(self, x: Symbol, value: Node, kinks: list[Node]) -> Node:
        """Only by formulas: a series cut short would refute a true identity."""
        match value:
            case Apply("abs", (inside,)) if straight := line(inside, x.name):
                shift, slope = straight
                if not free_symbols(slope):  # it might otherwise be zero
                    return times(apply("abs", slope), self._distance(negative(over(shift, slope))))
            case Apply("max" | "min" as side, (one, other)):
                if (both := coefficients(plus(one, other), x.name)) and len(both) == 2:
                    gap = self.mean_of(x, apply("abs", minus(one, other)), kinks)
                    signed = gap if side == "max" else negative(gap)
                    return times(HALF, plus(both[0], times(both[1], self.rate), signed))
            case Apply("div", (top, bottom)) if x.name not in free_symbols(top):
                if line(bottom, x.name) == (ONE, ONE):
                    return over(times(top, self.at_least(ONE)), self.rate)
        raise NoClosedFormError

    def _distance(self, c: Node) -> Node:
        """E|X - c|, from E(X - c)_+ = (λ - c) P(X > m) + λ P(X = m), where m = ⌊c⌋."""
        m = apply("floor", c)
        mass = exp(minus(times(m, log(self.rate)), plus(self.rate, log_gamma(plus(m, ONE)))))
        balance = minus(self.at_least(plus(m, ONE)), self.at_most(m))
        peak = when(ZERO, "<=", m, times(TWO, self.rate, mass))
        return plus(times(minus(self.rate, c), balance), peak)


@dataclass(frozen=True)
class Geometric(Counting):
    p: Node

    def at_least(self, k: Node) -> Node:
        return power(minus(ONE, self.p), apply("max", minus(k, ONE), ZERO))

    def at_most(self, k: Node) -> Node:
        return when(ZERO, "<", k, any_of(k, self.p))

    def moment(self, k: int) -> Node:
        def falling(j: int) -> Node:
            misses = power(minus(ONE, self.p), integer(max(j - 1, 0)))
            return over(times(integer(math.factorial(j)), misses), power(self.p, integer(j)))

        return _from_factorial_moments(k, falling)
