"""Average over every outcome of a few coins, so that what is else only simulated can be refuted."""

from dataclasses import replace

from ...formulas.notation.affine import integer
from ...formulas.notation.parsed import Assertion, ParsedLemma
from ...formulas.notation.trees import free_symbols, fresh_name, mapped, shape_of
from ...formulas.tree import ONE, Apply, Node, Symbol, apply, is_a, walk
from .counting_laws import Binomial
from .polynomials import Signs
from .statistics import by_entries, standardised
from .terms import HALF, TWO, ZERO, NoClosedFormError, minus, over, plus, power, times

MOST_COINS = 8


def enumerated(lemma: ParsedLemma) -> ParsedLemma | None:
    """The lemma for few enough copies, with no random variable; None unless it is about coins.

    The binary digits of an index from 0 to 2^n - 1 are the outcomes of the n copies.
    """
    coins, *others = lemma.random.values()
    law, shift, scale = standardised(coins, Signs(lemma))
    spans = [*coins.ranges, *((ONE, size) for size in coins.shape)]
    if others or len(spans) != 1 or not (isinstance(law, Binomial) and law.n == ONE):
        return None
    (first, last), p = spans[0], law.p
    count = plus(minus(last, first), ONE)
    sides = (side for link in lemma.links for side in (link.left, link.right))
    taken = {part.name for side in sides for part in walk(side) if isinstance(part, Symbol)}
    outcome, copy = (Symbol(fresh_name(x, taken | set(lemma.variables))) for x in "kj")

    def digit(index: Node) -> Node:
        # The half keeps each quotient clear of a whole number, where rounding could move its floor.
        place, middle = minus(index, first), apply("add", outcome, HALF)
        own, above = (
            apply("floor", over(middle, power(TWO, k))) for k in (place, plus(place, ONE))
        )
        return apply("add", own, apply("neg", times(TWO, above)))

    heads = apply("sum", copy, first, last, digit(copy))
    mass = times(power(p, heads), power(minus(ONE, p), minus(count, heads)))
    mass = power(HALF, count) if p == HALF else mass

    def written_out(node: Node) -> Node:
        match node:
            case Apply("index", (Symbol(coins.name), index)):
                return plus(shift, times(scale, digit(index)))
            case Apply("inner") if coins.shape and coins.name in free_symbols(node):
                return written_out(by_entries(node, lemma))
            case Apply("probability" | "expectation", (inside,)):
                inside = apply("indicator", inside) if is_a(node, "probability") else inside
                body = apply("mul", mass, written_out(inside))
                return apply("sum", outcome, ZERO, minus(power(TWO, count), ONE), body)
            case Apply(operation, arguments):
                return Apply(operation, tuple(map(written_out, arguments)))
            case Symbol(coins.name):
                raise NoClosedFormError
        return node

    means = [p for link in lemma.links for side in (link.left, link.right) for p in walk(side)]
    if any(is_a(mean, "expectation") and shape_of(mean, lemma) for mean in means):
        return None
    try:
        exact = mapped(lemma, written_out)
    except NoClosedFormError:
        return None
    few = Assertion(count, "<=", integer(MOST_COINS))
    return replace(exact, premises=(*exact.premises, few), random={})
