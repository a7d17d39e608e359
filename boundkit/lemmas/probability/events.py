"""The probability of an event in one variable, found by solving for that variable."""

from itertools import count

from ...formulas.notation.trees import free_symbols
from ...formulas.tree import ONE, Apply, Node, Number, Symbol, apply
from .laws import Law
from .polynomials import Signs, line
from .terms import (
    MOST_STEPS,
    TWO,
    ZERO,
    NoClosedFormError,
    exp,
    log,
    minus,
    negative,
    over,
    plus,
    power,
    root,
    when,
)

_Comparison = tuple[Node, Node, bool, bool]  # the random side, the other, is upper, is strict


class Events:
    def __init__(self, laws: dict[str, Law], signs: Signs) -> None:
        self._laws, self._signs, self._steps = laws, signs, count()

    def _variables(self, node: Node) -> set[str]:
        return set(free_symbols(node)) & set(self._laws)

    def probability(self, event: Node) -> Node:
        match event:
            case _ if not self._variables(event):
                return apply("indicator", event)
            case Apply("less" | "less_equal"):
                value, t, upper, strict = self._comparison(event)
                return self._tail(value, t, upper, strict)
            case Apply("equal", (left, right)):
                both = apply("less_equal", left, right), apply("less_equal", right, left)
                return self.probability(apply("and", *both))
            case Apply("not", (Apply("equal", (left, right)),)):
                either = apply("less", left, right), apply("less", right, left)
                return plus(*map(self.probability, either))
            case Apply("and", (first, second)):
                return self._both(first, second)
            case Apply("or", (first, second)):
                return minus(
                    plus(*map(self.probability, (first, second))), self._both(first, second)
                )
        raise NoClosedFormError

    def _comparison(self, event: Node) -> _Comparison:
        if not isinstance(event, Apply) or event.operation not in ("less", "less_equal"):
            raise NoClosedFormError
        (small, large), strict = event.arguments, event.operation == "less"
        if not self._variables(small):
            return large, small, True, strict
        if not self._variables(large):
            return small, large, False, strict
        return minus(large, small), ZERO, True, strict

    def _both(self, first: Node, second: Node) -> Node:
        if not self._variables(first) & self._variables(second):
            return apply("mul", self.probability(first), self.probability(second))
        one, other = sorted(map(self._comparison, (first, second)), key=lambda each: each[2])
        if one[0] != other[0]:
            raise NoClosedFormError
        if one[2] == other[2]:
            return apply("min", self._tail(*one), self._tail(*other))
        return self._between(one[0], (other[1], other[3]), (one[1], one[3]))

    def _between(self, value: Node, low: tuple[Node, bool], high: tuple[Node, bool]) -> Node:
        """Each end comes with whether it is left out."""
        beyond = self._tail(value, high[0], True, not high[1])
        return apply("max", minus(self._tail(value, low[0], True, low[1]), beyond), ZERO)

    def _tail(self, value: Node, t: Node, upper: bool, strict: bool) -> Node:
        """P(value > t), or with another sign. One function after another is undone."""
        if next(self._steps) > MOST_STEPS:
            raise NoClosedFormError
        if isinstance(value, Symbol):
            return self._laws[value.name].tail(t, upper=upper, strict=strict)
        if not isinstance(value, Apply) or len(self._variables(value)) != 1:
            raise NoClosedFormError
        if straight := line(value, self._variables(value).pop()):
            return self._scaled(
                Symbol(self._variables(value).pop()),
                straight[1],
                minus(t, straight[0]),
                upper,
                strict,
            )
        random = [part for part in value.arguments if self._variables(part)]
        fixed = [part for part in value.arguments if not self._variables(part)]
        if len(random) != 1:
            raise NoClosedFormError
        inner, is_first = random[0], random[0] is value.arguments[0]
        match value.operation:
            case "add":
                return self._tail(inner, minus(t, plus(*fixed)), upper, strict)
            case "neg":
                return self._tail(inner, negative(t), not upper, strict)
            case "mul":
                return self._scaled(
                    inner, apply("mul", *fixed) if fixed[1:] else fixed[0], t, upper, strict
                )
            case "div" if is_first:
                return self._scaled(inner, over(ONE, fixed[0]), t, upper, strict)
            case "abs":
                return self._sized(inner, t, t, upper, strict)
            case "pow" if is_first and fixed[0] == TWO:
                return self._sized(inner, t, root(apply("abs", t)), upper, strict)
            case "sqrt":
                return self._nonnegative(t, self._tail(inner, power(t, TWO), upper, strict), upper)
            case "exp":
                inside = when(ZERO, "<", t, self._tail(inner, log(t), upper, strict))
                return plus(when(t, "<=", ZERO), inside) if upper else inside
            case "log":
                return self._tail(inner, exp(t), upper, strict)
        raise NoClosedFormError

    def _nonnegative(self, t: Node, chance: Node, upper: bool) -> Node:
        """The tail of a quantity that is never negative, given its tail for t >= 0."""
        if self._signs.of(t) == "+":
            return chance
        return plus(when(t, "<", ZERO, ONE if upper else ZERO), when(ZERO, "<=", t, chance))

    def _sized(self, inner: Node, t: Node, radius: Node, upper: bool, strict: bool) -> Node:
        if not upper:
            ends = (negative(radius), strict), (radius, strict)
            return self._nonnegative(t, self._between(inner, *ends), upper)
        sides = (
            self._tail(inner, radius, True, strict),
            self._tail(inner, negative(radius), False, strict),
        )
        if strict or self._signs.of(t) == "+":
            return self._nonnegative(t, plus(*sides), upper)
        return plus(when(t, "<=", ZERO), when(ZERO, "<", t, plus(*sides)))

    def _scaled(self, inner: Node, scale: Node, t: Node, upper: bool, strict: bool) -> Node:
        """The tail of scale × inner."""
        same, flipped = (
            self._tail(inner, over(t, scale), side, strict) for side in (upper, not upper)
        )
        if sign := self._signs.of(scale):
            return same if sign == "+" else flipped
        small, large = (t, ZERO) if upper else (ZERO, t)
        certain = when(small, "<" if strict else "<=", large)
        if isinstance(scale, Number):
            return certain
        cases = when(ZERO, "<", scale, same), when(scale, "==", ZERO, certain)
        is_nonnegative = isinstance(scale, Apply) and scale.operation in ("sqrt", "abs")
        return plus(*cases, ZERO if is_nonnegative else when(scale, "<", ZERO, flipped))
