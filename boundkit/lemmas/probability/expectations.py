"""Exact expectations: by linearity and independence first, and by the laws' formulas after."""

from contextlib import suppress
from itertools import count

from ...formulas.notation.affine import affine, integer
from ...formulas.notation.parsed import ParsedLemma
from ...formulas.notation.trees import free_symbols, shape_of, substitute
from ...formulas.tree import ONE, Apply, Node, Number, Symbol, apply, is_a, operands, walk
from .counting_laws import Binomial
from .events import Events
from .laws import Law, StandardBeta, StandardGamma, StandardNormal
from .polynomials import Signs, coefficients, line
from .statistics import Statistics, by_entries, swapped
from .terms import (
    HALF,
    MOST_STEPS,
    TWO,
    ZERO,
    NoClosedFormError,
    exp,
    minus,
    negative,
    over,
    plus,
    power,
    times,
)

_SMOOTH = frozenset(
    [
        "add",
        "neg",
        "mul",
        "div",
        "pow",
        "sqrt",
        "exp",
        "log",
        "cosh",
        "sinh",
        "tanh",
        "arctan",
        "erf",
        "normal_cdf",
    ]
)


class Expectations:
    def __init__(self, lemma: ParsedLemma) -> None:
        self._lemma, self._signs, self._steps = lemma, Signs(lemma), count()

    def _random(self, node: Node) -> set[str]:
        return set(free_symbols(node)) & set(self._lemma.random)

    def mean(self, node: Node) -> Node:
        if not self._random(node):
            return node
        if shape_of(node, self._lemma) or next(self._steps) > MOST_STEPS:
            raise NoClosedFormError
        for method in (self._by_linearity, self._by_law, self._by_independence, self._by_trace):
            with suppress(NoClosedFormError):
                return method(node)
        raise NoClosedFormError

    def _by_linearity(self, node: Node) -> Node:
        match node:
            case Apply("add" | "neg" as operation, terms):
                return Apply(operation, tuple(map(self.mean, terms)))
            case Apply("sum", (index, low, high, body)):
                return apply("sum", index, low, high, self.mean(body))
            case Apply("div", (top, bottom)) if not self._random(bottom):
                return over(self.mean(top), bottom)
            case Apply("max" | "min" as side, (one, other)) if self._random(one) and self._random(
                other
            ):
                gap = self.mean(apply("abs", minus(one, other)))
                return times(
                    HALF, plus(self.mean(plus(one, other)), gap if side == "max" else negative(gap))
                )
            case Apply("cosh", (inside,)):
                return times(HALF, plus(self.mean(exp(inside)), self.mean(exp(negative(inside)))))
            case Apply("inner" | "norm_1"):
                return self.mean(by_entries(node, self._lemma))
            case Apply("mul", factors):
                groups = [self._random(factor) for factor in factors]
                if sum(map(len, groups)) == len(set().union(*groups)):
                    return times(*map(self.mean, factors))
                fixed = [factor for factor in factors if not self._random(factor)]
                if fixed:
                    return times(*fixed, self.mean(times(*filter(self._random, factors))))
        raise NoClosedFormError

    def _by_independence(self, node: Node) -> Node:
        """For sums of independent copies whose own law is unknown, such as Σ a_i ε_i."""
        match node:
            case Apply("exp", (inside,)):
                scale, (index, low, high, body), shift = self._as_sum(inside)
                return times(
                    exp(shift),
                    apply("product", index, low, high, self.mean(exp(times(scale, body)))),
                )
            case Apply("product", (Symbol(name) as index, low, high, body)):
                Statistics(self._lemma, self._signs).copied(name, body)
                return apply("product", index, low, high, self.mean(body))
            case Apply("pow", (Apply("abs", (inside,)) | inside, exponent)) if exponent == TWO:
                scale, (index, low, high, body), _ = self._as_sum(inside)
                variance = minus(self.mean(power(body, TWO)), power(self.mean(body), TWO))
                spread = times(power(scale, TWO), apply("sum", index, low, high, variance))
                return plus(spread, power(self.mean(inside), TWO))
            case Apply("pow", (Apply("abs", (inside,)) | inside, Number("4"))):
                return self._fourth_moment(inside)
        raise NoClosedFormError

    def _fourth_moment(self, node: Node) -> Node:
        """From the cumulants, which add over independent terms."""
        scale, (index, low, high, body), _ = self._as_sum(node)
        centred = minus(body, self.mean(body))
        three, four, six = integer(3), integer(4), integer(6)
        second, third, fourth = (self.mean(power(centred, k)) for k in (TWO, three, four))
        excess = minus(fourth, times(three, power(second, TWO)))
        k2, k3, k4 = (
            term if term == ZERO else times(power(scale, k), apply("sum", index, low, high, term))
            for k, term in ((TWO, second), (three, third), (four, excess))
        )
        k1 = self.mean(node)
        mixed = times(four, k3, k1), times(six, k2, power(k1, TWO))
        return plus(k4, times(three, power(k2, TWO)), *mixed, power(k1, four))

    def _as_sum(self, node: Node) -> tuple[Node, tuple[Node, ...], Node]:
        """The scale, the sum over independent copies and the shift that make up the node."""
        found = next((p for p in walk(node) if is_a(p, "sum", "inner") and self._random(p)), None)
        if not isinstance(found, Apply):
            raise NoClosedFormError
        total = by_entries(found, self._lemma) if found.operation == "inner" else found
        arguments = operands(total, "sum")
        Statistics(self._lemma, self._signs).copied(free_symbols(arguments[0])[0], arguments[3])
        straight = line(swapped(node, found, Symbol("#sum")), "#sum")
        if straight is None or any(map(self._random, straight)):
            raise NoClosedFormError
        return straight[1], arguments, straight[0]

    def _by_trace(self, node: Node) -> Node:
        """E⟨a + AZ, b + BZ⟩ = ⟨a, b⟩ + v tr(AᵀB), where Z ~ N(0, vI)."""
        match node:
            case Apply("pow", (Apply("norm", (vector,)), Number("2"))):
                return self._by_trace(apply("inner", vector, vector))
            case Apply("inner", pair) if len(names := self._random(node)) == 1:
                z = self._lemma.random[names.pop()]
                is_centred = z.distribution == "normal" and z.parameters[0] == ZERO
                if (
                    is_centred
                    and len(z.shape) == 1
                    and not z.ranges
                    and all(map(self._random, pair))
                ):
                    first, second = (self._slope(vector, z.shape[0]) for vector in pair)
                    spread = apply("trace", apply("matmul", apply("transpose", first), second))
                    centre = substitute(node, {z.name: apply("zeros", *z.shape)})
                    return plus(centre, times(z.parameters[1], spread))
        raise NoClosedFormError

    def _slope(self, vector: Node, size: Node) -> Node:
        """The A of a + AZ."""
        match vector:
            case Symbol():
                return apply("identity", size)
            case Apply("add" | "neg" as operation, terms):
                slopes = [self._slope(term, size) for term in filter(self._random, terms)]
                return apply(operation, *slopes) if operation == "neg" or slopes[1:] else slopes[0]
            case Apply("scale" | "matvec" as operation, (fixed, rest)) if not self._random(fixed):
                product = "matrix_scale" if operation == "scale" else "matmul"
                return apply(product, fixed, self._slope(rest, size))
        raise NoClosedFormError

    def _by_law(self, node: Node) -> Node:
        statistics = Statistics(self._lemma, self._signs)
        value = statistics.reduced(node)
        if is_a(value, "indicator"):
            with suppress(NoClosedFormError):
                return Events(statistics.laws, self._signs).probability(
                    operands(value, "indicator")[0]
                )
        for name in [name for name in free_symbols(value) if name in statistics.laws]:
            value = self._averaged(value, name, statistics.laws[name])
        return value

    def _averaged(self, value: Node, name: str, law: Law) -> Node:
        if isinstance(law, Binomial) and law.n == ONE:
            at_zero, at_one = (substitute(value, {name: x}) for x in (ZERO, ONE))
            return plus(times(minus(ONE, law.p), at_zero), times(law.p, at_one))
        with suppress(NoClosedFormError):
            return self._by_formula(value, name, law)
        kinks = [] if isinstance(law, Binomial) else _kinks(value, name)
        return law.mean_of(Symbol(name), value, kinks)

    def _by_formula(self, value: Node, name: str, law: Law) -> Node:
        if terms := coefficients(value, name):
            return plus(
                *(times(term, law.moment(k)) for k, term in enumerate(terms) if term != ZERO)
            )
        if (
            is_a(value, "exp")
            and (terms := coefficients(operands(value, "exp")[0], name))
            and len(terms) <= 3
        ):
            constant, linear, quadratic = [*terms, ZERO, ZERO][:3]
            return times(exp(constant), law.exponential_moment(linear, quadratic))
        if is_a(value, "exp") and law == StandardNormal():
            return self._of_folded_normal(operands(value, "exp")[0], name)
        scale, exponent = self._as_power(value, name, law)
        return times(power(self._signs.size(scale), exponent), law.absolute_moment(exponent))

    def _of_folded_normal(self, exponent: Node, name: str) -> Node:
        """E exp(c + a|Z|) = 2 exp(c + a²/2) Φ(a)."""
        size = next((p for p in walk(exponent) if is_a(p, "abs") and name in free_symbols(p)), ONE)
        shift, scale = line(operands(size, "abs")[0], name) or (ONE, ZERO)
        terms = line(swapped(exponent, size, Symbol("#size")), "#size")
        if shift != ZERO or terms is None or name in free_symbols(*terms):
            raise NoClosedFormError
        a = times(terms[1], self._signs.size(scale))
        return times(TWO, exp(plus(terms[0], over(power(a, TWO), TWO))), apply("normal_cdf", a))

    def _as_power(
        self, value: Node, name: str, law: Law, *, is_sized: bool = False
    ) -> tuple[Node, Node]:
        """The c and p for which the value is |cX|^p."""
        match value:
            case Apply("abs", (inner,)):
                return self._as_power(inner, name, law, is_sized=True)
            case Apply("div", (Number("1"), inner)):
                scale, exponent = self._as_power(inner, name, law, is_sized=is_sized)
                return scale, negative(exponent)
            case Apply("sqrt", (inner,)):
                scale, exponent = self._as_power(inner, name, law)
                return scale, times(HALF, exponent)
            case Apply("pow", (inner, outer)) if name not in free_symbols(outer):
                is_even = all(
                    multiple % 2 == 0 and self._is_whole(term)
                    for term, multiple in affine(outer).items()
                )
                scale, exponent = self._as_power(inner, name, law, is_sized=is_even)
                return scale, times(outer, exponent)
        shift, scale = line(value, name) or (ONE, ZERO)
        is_positive = isinstance(law, StandardGamma | StandardBeta) and self._signs.of(scale) == "+"
        if shift != ZERO or not (is_sized or is_positive):
            raise NoClosedFormError
        return scale, ONE

    def _is_whole(self, term: Node) -> bool:
        variable = self._lemma.variables.get(term.name) if isinstance(term, Symbol) else None
        return term == ONE or bool(variable and variable.whole)


def _kinks(value: Node, name: str) -> list[Node]:
    """Where the value is not smooth. Quadrature is trusted only if all such points are known."""
    kinks = []
    for part in walk(value):
        if (
            not isinstance(part, Apply)
            or name not in free_symbols(part)
            or part.operation == "indicator"
        ):
            continue
        if part.operation in ("abs", "sign") or (
            part.operation in ("min", "max", "less", "less_equal") and len(part.arguments) == 2
        ):
            straight = line(minus(*[*part.arguments, ZERO][:2]), name)
            if straight is None:
                raise NoClosedFormError
            kinks.append(negative(over(*straight)))
        elif part.operation not in _SMOOTH:
            raise NoClosedFormError
    return list(dict.fromkeys(kinks))
