"""Build scalar trees, leaving out the zeros and ones that would only cost precision."""

from ...formulas.notation.affine import affine, as_node, constant_of, integer
from ...formulas.tree import ONE, Apply, Node, Number, apply, is_a, operands, product

ZERO, TWO = Number("0"), Number("2")
HALF = apply("div", ONE, TWO)
INFINITY = apply("infinity")
# Each nested |·| doubles the cases of an event, and each nested product the ways to try a mean.
MOST_STEPS = 200


class NoClosedFormError(Exception):
    """The value can only be sampled."""


def plus(*terms: Node) -> Node:
    """Like terms cancel, so that (μ + σZ) - μ keeps no trace of μ."""
    return as_node(affine(Apply("add", terms)))


def negative(value: Node) -> Node:
    return plus(apply("neg", value))


def minus(left: Node, right: Node) -> Node:
    return plus(left, apply("neg", right))


def times(*factors: Node) -> Node:
    kept = [factor for factor in factors if factor != ONE]
    if ZERO in kept:
        return ZERO
    wholes = [constant_of(affine(factor)) for factor in kept]
    if len(kept) == 2 and None not in wholes:
        return integer((wholes[0] or 0) * (wholes[1] or 0))
    return product(kept)


def over(top: Node, bottom: Node) -> Node:
    return top if bottom == ONE or top == ZERO else apply("div", top, bottom)


def power(base: Node, exponent: Node) -> Node:
    if exponent == ZERO or base == ONE:
        return ONE
    if exponent == TWO and is_a(base, "sqrt"):
        return operands(base, "sqrt")[0]
    return base if exponent == ONE else apply("pow", base, exponent)


def root(value: Node) -> Node:
    return value if value in (ZERO, ONE) else apply("sqrt", value)


def exp(value: Node) -> Node:
    return ONE if value == ZERO else apply("exp", value)


def log(value: Node) -> Node:
    return ZERO if value == ONE else apply("log", value)


def log_gamma(value: Node) -> Node:
    return apply("log_gamma", value)


def when(left: Node, sign: str, right: Node, value: Node = ONE) -> Node:
    """`value` where left < right, <= or ==, and elsewhere 0, even if `value` has none there."""
    gap = constant_of(affine(minus(right, left)))
    if gap is not None:
        return value if {"<": gap > 0, "<=": gap >= 0, "==": gap == 0}[sign] else ZERO
    test = apply({"<": "less", "<=": "less_equal", "==": "equal"}[sign], left, right)
    return times(apply("indicator", test), value)
