"""Write a random quantity in terms of a few independent variables whose laws are known.

A sum of n coins becomes one binomial variable, a squared Gaussian norm one gamma variable, and
N(μ, σ²) becomes μ + σZ.
"""

from ...formulas.notation.affine import constant_of, difference, integer
from ...formulas.notation.operations import BINDERS
from ...formulas.notation.parsed import ParsedLemma, RandomVariable
from ...formulas.notation.trees import free_symbols, shape_of, substitute
from ...formulas.tree import ONE, Apply, Node, Symbol, apply, walk
from .counting_laws import Binomial, Counting, Geometric, Poisson
from .laws import Largest, Law, StandardBeta, StandardGamma, StandardLaplace, StandardNormal
from .polynomials import Signs, coefficients, line
from .terms import (
    HALF,
    TWO,
    ZERO,
    NoClosedFormError,
    minus,
    negative,
    over,
    plus,
    power,
    root,
    times,
)

_COPY = Symbol("#copy")
_NORMS = {"norm_inf": "max_over", "norm_1": "sum"}


def standardised(variable: RandomVariable, signs: Signs) -> tuple[Law, Node, Node]:
    """A standard law, and the shift and scale that make the variable of it."""
    match variable.distribution, variable.parameters:
        case "normal", (mean, variance):
            return StandardNormal(), mean, signs.deviation(variance)
        case "bernoulli", (p,):
            return Binomial(ONE, p), ZERO, ONE
        case "rademacher", ():
            return Binomial(ONE, HALF), integer(-1), TWO
        case "binomial", (n, p):
            return Binomial(n, p), ZERO, ONE
        case "poisson", (rate,):
            return Poisson(rate), ZERO, ONE
        case "geometric", (p,):
            return Geometric(p), ZERO, ONE
        case "exponential", (rate,):
            return StandardGamma(ONE), ZERO, over(ONE, rate)
        case "gamma", (shape, rate):
            return StandardGamma(shape), ZERO, over(ONE, rate)
        case "chi_squared", (degrees,):
            return StandardGamma(over(degrees, TWO)), ZERO, TWO
        case "uniform", (low, high):
            return StandardBeta(), low, minus(high, low)
        case "beta", (a, b):
            return StandardBeta(a, b), ZERO, ONE
        case "laplace", (centre, scale):
            return StandardLaplace(), centre, scale
    raise NoClosedFormError


def _of_a_sum(law: Law, count: Node) -> Law:
    match law:
        case Binomial(n, p):
            return Binomial(times(count, n), p)
        case Poisson(rate):
            return Poisson(times(count, rate))
        case StandardGamma(shape):
            return StandardGamma(times(count, shape))
    raise NoClosedFormError


class Statistics:
    """The independent variables of one quantity. Their names start with #."""

    def __init__(self, lemma: ParsedLemma, signs: Signs) -> None:
        self._lemma, self._signs = lemma, signs
        self.laws: dict[str, Law] = {}
        self._names: dict[Node, Symbol] = {}
        self._sources: list[tuple[str, Node | None]] = []  # a variable, and which copy or all

    def is_random(self, node: Node) -> bool:
        return any(name in self._lemma.random for name in free_symbols(node))

    def reduced(self, node: Node) -> Node:
        return self._merged(self._replaced(node))

    def _named(self, key: Node, law: Law, name: str, copy: Node | None = None) -> Symbol:
        if key not in self._names:
            for other, index in self._sources:
                if other == name and not (copy and index and constant_of(difference(copy, index))):
                    raise NoClosedFormError
            self._sources.append((name, copy))
            self._names[key] = symbol = Symbol(f"#{len(self._names)}")
            self.laws[symbol.name] = law
        return self._names[key]

    def _replaced(self, node: Node) -> Node:
        if not self.is_random(node):
            return node
        if shape_of(node, self._lemma):
            raise NoClosedFormError
        match node:
            case Symbol(name) | Apply("index", (Symbol(name), _)) if name in self._lemma.random:
                law, shift, scale = standardised(self._lemma.random[name], self._signs)
                copy = node.arguments[1] if isinstance(node, Apply) else None
                return plus(shift, times(scale, self._named(node, law, name, copy)))
            case Apply("pow", (Apply("norm", (vector,)), exponent)) if exponent == TWO:
                return self._replaced(apply("inner", vector, vector))
            case Apply("norm", (vector,)):
                return root(self._replaced(apply("inner", vector, vector)))
            case Apply("inner" | "norm_inf" | "norm_1"):
                return self._replaced(by_entries(node, self._lemma))
            case Apply(operation, (Symbol(index), low, high, body)) if operation in BINDERS:
                return self._over_copies(operation, index, low, high, body)
            case Apply("max" | "min" as side, parts) if names := self._unused_copies(parts):
                law, shift, scale = standardised(self._lemma.random[names[0]], self._signs)
                if isinstance(law, Counting):
                    return Apply(side, tuple(map(self._replaced, parts)))
                count, body = integer(len(names)), plus(shift, times(scale, _COPY))
                self._sources += [(name, None) for name in names[1:]]
                return self._extreme(f"{side}_over", names[0], law, (ONE, count, count), body, "")
            case Apply(operation, arguments) if operation not in ("index", "entry"):
                return Apply(operation, tuple(map(self._replaced, arguments)))
        raise NoClosedFormError

    def _unused_copies(self, parts: tuple[Node, ...]) -> list[str]:
        """Their names, if they are distinct variables of one law that nothing else has used."""
        names = [p.name for p in parts if isinstance(p, Symbol) and p.name in self._lemma.random]
        laws = {(x.distribution, x.parameters) for x in map(self._lemma.random.__getitem__, names)}
        unused = set(names) - {name for name, _ in self._sources}
        return names if len(laws) == 1 and len(unused) == len(parts) else []

    def _over_copies(self, operation: str, index: str, low: Node, high: Node, body: Node) -> Node:
        name = self.copied(index, body)
        law, shift, scale = standardised(self._lemma.random[name], self._signs)
        copy = apply("index", Symbol(name), Symbol(index))
        body = swapped(body, copy, plus(shift, times(scale, _COPY)))
        count = plus(minus(high, low), ONE)
        if operation != "sum":
            return self._extreme(operation, name, law, (low, high, count), body, index)

        def summed(term: Node) -> Node:
            varies = index in free_symbols(term)
            return apply("sum", Symbol(index), low, high, term) if varies else times(count, term)

        terms = coefficients(body, _COPY.name) or []
        key = apply("sum", Symbol(name), low, high, integer(len(terms)))
        if isinstance(law, Binomial) and law.n == ONE:  # any function of a coin is affine in it
            ends = [substitute(body, {_COPY.name: value}) for value in (ZERO, ONE)]
            terms = terms if len(terms) == 2 else [ends[0], minus(ends[1], ends[0])]
            key = apply("sum", Symbol(name), low, high, TWO)
        is_even = bool(terms) and index not in free_symbols(terms[-1])
        if len(terms) == 2 and law == StandardNormal():
            spread = times(terms[1], root(count)) if is_even else root(summed(power(terms[1], TWO)))
            key = key if is_even else apply("add", key, terms[1])
            return plus(summed(terms[0]), times(spread, self._named(key, law, name)))
        if len(terms) == 2 and is_even:
            return plus(
                summed(terms[0]), times(terms[1], self._named(key, _of_a_sum(law, count), name))
            )
        if len(terms) == 3 and is_even and terms[1] == ZERO and law == StandardNormal():
            halves = self._named(key, StandardGamma(over(count, TWO)), name)
            return plus(summed(terms[0]), times(TWO, terms[2], halves))
        raise NoClosedFormError

    def _extreme(
        self, operation: str, name: str, law: Law, span: tuple[Node, ...], body: Node, index: str
    ) -> Node:
        if (
            operation not in ("max_over", "min_over")
            or isinstance(law, Counting)
            or index in free_symbols(body)
        ):
            raise NoClosedFormError
        low, high, count = span
        is_symmetric = law in (StandardNormal(), StandardLaplace())
        outer, inner = (body.operation, [*body.arguments]) if isinstance(body, Apply) else ("", [])
        is_size = outer == "abs" or (outer == "pow" and inner[1] == TWO)
        shift, scale = line(inner[0] if is_size else body, _COPY.name) or (ONE, ZERO)
        key = apply(operation, Symbol(name), low, high, integer(is_size))
        if is_size and shift == ZERO and operation == "max_over":
            largest = self._named(key, Largest(law, count, of_sizes=is_symmetric), name)
            return Apply(outer, (times(scale, largest), *inner[1:]))
        if is_size or self._signs.of(scale) != "+":
            raise NoClosedFormError
        if law == StandardBeta():
            ends = (count, ONE) if operation == "max_over" else (ONE, count)
            value: Node = self._named(key, StandardBeta(*ends), name)
        elif operation == "max_over" or is_symmetric:
            value = self._named(key, Largest(law, count), name)
            value = value if operation == "max_over" else negative(value)
        elif law == StandardGamma(ONE):
            value = over(self._named(key, law, name), count)
        else:
            raise NoClosedFormError
        return plus(shift, times(scale, value))

    def copied(self, index: str, body: Node) -> str:
        """The one family of which the body uses copy `index`, and nothing else that is random."""
        names = [name for name in free_symbols(body) if name in self._lemma.random]
        if len(names) != 1:
            raise NoClosedFormError
        variable = self._lemma.random[names[0]]
        rest = swapped(body, apply("index", Symbol(names[0]), Symbol(index)), _COPY)
        is_rebound = any(
            isinstance(p, Apply) and p.operation in BINDERS and self.is_random(p)
            for p in walk(body)
        )
        if len(variable.ranges) + len(variable.shape) != 1 or self.is_random(rest) or is_rebound:
            raise NoClosedFormError
        return names[0]

    def _merged(self, node: Node) -> Node:
        """Where several variables appear only in one sum that has a law, that is one variable."""
        names = [name for name in free_symbols(node) if name in self.laws]
        merged = Symbol(f"#{len(self.laws)}")
        for part in walk(node) if len(names) > 1 else ():
            rest, terms = part, []
            for name in names:
                rest, *factors = coefficients(rest, name) or [rest]
                terms.append(factors)
            if set(free_symbols(rest, *(x for term in terms for x in term))) & set(
                names
            ) or not all(terms):
                continue
            found = _of_terms([self.laws[name] for name in names], terms)
            whole = swapped(node, part, plus(rest, times(found[1], merged))) if found else node
            if found and not set(names) & set(free_symbols(whole)):
                self.laws[merged.name] = found[0]
                return whole
        return node


def _of_terms(laws: list[Law], terms: list[list[Node]]) -> tuple[Law, Node] | None:
    """The law and scale of a sum of polynomials, each without a constant, in its own variable."""
    is_linear = all(len(term) == 1 for term in terms)
    if set(laws) == {StandardNormal()} and is_linear:
        return laws[0], root(plus(*(power(term[0], TWO) for term in terms)))
    if len(set(laws)) > 1 or any(term != terms[0] for term in terms):
        return None
    if laws[0] == StandardNormal() and terms[0][:-1] == [ZERO]:
        return StandardGamma(over(integer(len(laws)), TWO)), times(TWO, terms[0][1])
    if is_linear and isinstance(laws[0], Binomial | Poisson | StandardGamma):
        return _of_a_sum(laws[0], integer(len(laws))), terms[0][0]
    return None


def by_entries(node: Apply, lemma: ParsedLemma) -> Node:
    """An inner product or a norm as a sum or an extreme over entries."""
    for one, other in (node.arguments, node.arguments[::-1]) if node.operation == "inner" else ():
        match one:
            case Apply("matvec", (matrix, vector)) if lemma.random.keys().isdisjoint(
                free_symbols(matrix, other)
            ):
                moved = apply("matvec", apply("transpose", matrix), other)
                return by_entries(Apply("inner", (moved, vector)), lemma)
    index = Symbol("#entry")
    entries = [_entry(vector, index, lemma) for vector in node.arguments]
    size = shape_of(node.arguments[0], lemma)[0]
    if node.operation == "inner":
        return apply(
            "sum",
            index,
            ONE,
            size,
            power(entries[0], TWO) if entries[0] == entries[1] else times(*entries),
        )
    return apply(_NORMS[node.operation], index, ONE, size, apply("abs", entries[0]))


def _entry(vector: Node, index: Symbol, lemma: ParsedLemma) -> Node:
    match vector:
        case Symbol():
            return apply("index", vector, index)
        case Apply("add" | "neg" as operation, terms):
            return Apply(operation, tuple(_entry(term, index, lemma) for term in terms))
        case Apply("scale", (factor, inner)):
            return times(factor, _entry(inner, index, lemma))
    if any(name in lemma.random for name in free_symbols(vector)):
        raise NoClosedFormError
    return apply("entry", vector, index)


def swapped(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    if not isinstance(node, Apply):
        return node
    return Apply(node.operation, tuple(swapped(part, old, new) for part in node.arguments))
