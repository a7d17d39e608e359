"""How a logarithm's order of magnitude depends on that of its argument."""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy

from .certificate import Clause, Inequality
from .forms import (
    ONE,
    E,
    Form,
    Model,
    at_most,
    below,
    either,
    is_broken,
    monomial,
    order_of,
    value_at,
)
from .relations import Logarithm, Sum
from .search import Closed
from .translate import Translator
from .untranslatable import UnknownSignError, UnsupportedError

# Each rule below is true for every value of this. A larger one only makes the rule stronger.
ANY_POWER = 10**6
_COARSE = 100  # exponents with denominators up to this differ by far more than 1/ANY_POWER
SLOWER = "a logarithm is below every power"
MONOTONE = "log u ≲ 1 + log v when u is below a power of v"
UNBOUNDED = "the logarithm of an unbounded quantity is unbounded"


def growth_facts(logarithms: Sequence[Logarithm], expressions: Sequence[Any]) -> Iterator[Clause]:
    # n^0.6666667 beats n^(2/3) by so small a power that the rules must be stronger for it.
    denominators = [number.q for expr in expressions for number in expr.atoms(sympy.Rational)]
    finest = max(denominators, default=1)
    power = ANY_POWER * (finest if finest > _COARSE else 1)
    orders = [(order_of(each.argument), order_of(each.value)) for each in logarithms]
    for x, y in orders:
        yield either(SLOWER, at_most(y * power, x))
        yield either(UNBOUNDED, below(ONE, y), at_most(x, ONE))
    for (x, y), (other_x, other_y) in itertools.permutations(orders, 2):
        yield either(MONOTONE, at_most(y, other_y), at_most(y, ONE), below(other_x * power, x))


def describe_near_one(translate: Translator) -> None:
    """For each u ≥ 1 under a logarithm or in a difference, say how small log u and u - 1 can be."""
    knowledge = translate.knowledge
    done: set[Form] = set()
    while pending := [entry for entry in _at_least_one(translate) if entry[0] not in done]:
        ratio, expr = pending[0]
        done.add(ratio)
        logs = [each.value for each in knowledge.logarithms if each.argument == ratio]
        if knowledge.stays_above_one(ratio):
            for size in (*logs, translate.excesses.get(ratio)):
                if size:
                    knowledge.state_order("bounded away from 1", at_most(ONE, size))
            continue
        value = logs[0] if logs else translate.logarithm(ratio, expr)
        excess = translate.excess(ratio)
        knowledge.state("log u ≤ u - 1", at_most(value, excess))
        knowledge.state("log u ≥ 1 - 1/u", at_most(excess - ratio, value))
        _identify_excess(excess, expr, translate)
        knowledge.depends(value, excess)
        # sqrt(u) - 1 is best understood through u - 1.
        translate.excess(ratio * math.lcm(*(power.denominator for power in ratio.values())))


def _at_least_one(translate: Translator) -> Iterator[tuple[Form, Any]]:
    for each in translate.knowledge.logarithms:
        if not each.exponential:
            yield each.argument, each.expr
    for ratio in translate.excesses:
        yield ratio, monomial(ratio)


def _identify_excess(excess: Form, expr: Any, translate: Translator) -> None:
    """For u = (n + 1)/n, u - 1 is 1/n."""
    top, bottom = expr.as_numer_denom()
    with suppress(UnknownSignError, UnsupportedError):
        sign, size = translate(sympy.expand_mul(top - bottom) / bottom)
        if sign > 0 and size != excess:
            translate.knowledge.depends(excess, size)
            translate.knowledge.state("u - 1, simplified", at_most(size, excess))
            translate.knowledge.state("u - 1, simplified", at_most(excess, size))


class ExactRules:
    """Rules whose premise needs a proof with constants. Each is tried when a model breaks it."""

    def __init__(self, translate: Translator, expressions: Sequence[Any]) -> None:
        self._knowledge = translate.knowledge
        self._tried: set[Any] = set()
        self._learnt: list[Clause] = []
        self._multiples = _likely_multiples(expressions)

    def __call__(self, model: Model) -> list[Clause]:
        known = [fact for fact in self._learnt if is_broken(fact, model)]
        if known:
            return known
        for fact in self._discoveries(model):
            self._learnt.append(fact)
            if is_broken(fact, model):
                return [fact]
        return []

    def _discoveries(self, model: Model) -> Iterator[Clause]:
        def size(form: Form) -> Fraction:
            return value_at(order_of(form), model)

        logs = self._knowledge.logarithms
        for total in self._knowledge.sums:
            minor = tuple(part for part in total.parts if size(part) < size(total.total))
            if minor and self._is_new(total, minor):
                yield from self._absorbs(total, minor)
        for each in logs:
            smaller = tuple(other for other in logs if size(other.value) < min(size(each.value), 0))
            if smaller and self._is_new(each, smaller):
                yield from self._vanishes_with(each, smaller)
        for low, high in itertools.permutations(logs, 2):
            tied = size(low.value) == size(high.value) > 0 and (low.exponential or high.exponential)
            if tied and self._is_new(low, high):
                yield from self._exponentiate(low, high)

    def _is_new(self, *key: Any) -> bool:
        new = key not in self._tried
        self._tried.add(key)
        return new

    def _absorbs(self, total: Sum, minor: Sequence[Form]) -> Iterator[Clause]:
        """From x ≤ a + x/2, x ≲ a: the term that is as large as x cannot make up the sum alone."""
        if self._knowledge.is_assumed(total.total):
            negligible = (either("suppose not", at_most(p + E * 12, total.total)) for p in minor)
            if isinstance(self._knowledge.explore(*negligible), Closed):
                options = (Inequality(order_of(part - total.total)) for part in minor)
                yield either("the other terms fall short of the sum by a fixed share", *options)

    def _vanishes_with(self, log: Logarithm, others: Sequence[Logarithm]) -> Iterator[Clause]:
        product = sum((other.argument for other in others), ONE)
        if self._knowledge.entails(at_most(log.argument, product * 1000)):
            options = (Inequality(order_of(other.value - log.value)) for other in others)
            yield either("log u ≲ log v + log w when u ≤ (v w)^1000", *options)

    def _exponentiate(self, low: Logarithm, high: Logarithm) -> Iterator[Clause]:
        def bounds(multiple: Fraction) -> bool:
            factor = self._knowledge.constant(sympy.Rational(multiple))
            return self._knowledge.entails(at_most(low.value, high.value + factor))

        if bounds(self._multiples[-1]):
            least = self._multiples[bisect.bisect_left(self._multiples, True, key=bounds)]
            if bounds(least):
                claim = Inequality(order_of(high.argument * least - low.argument))
                yield either("u ≤ v^c when log u ≤ c log v", claim)


def add_logarithms_of_products(translate: Translator) -> None:
    """Recognise log(a) + 2 log(b) as a logarithm, so that exponentials can be set against it."""
    knowledge = translate.knowledge
    for relation in list(knowledge.sums):
        powers = [_antilogarithm(part, knowledge.logarithms) for part in relation.parts]
        known = [power for power in powers if power is not None]
        if len(known) == len(powers):
            product = sum(known, ONE)
            knowledge.add_logarithm(
                Logarithm(product, relation.total, monomial(product), exponential=True)
            )


def _antilogarithm(size: Form, logarithms: Sequence[Logarithm]) -> Form | None:
    for each in logarithms:
        if not order_of(size - each.value):
            multiple = monomial(size - each.value)
            if multiple.is_Rational:
                return each.argument * Fraction(multiple.p, multiple.q)
    return None


def _likely_multiples(expressions: Sequence[Any]) -> list[Fraction]:
    written = {abs(Fraction(n.p, n.q)) for expr in expressions for n in expr.atoms(sympy.Rational)}
    numbers = [*sorted(written - {0})[:20], *map(Fraction, range(1, 5))]
    return sorted({top / bottom for top in numbers for bottom in numbers})
