"""Terms keep the value of what they stand for, as mpmath computes it."""

import operator
import random
from fractions import Fraction

import mpmath
import pytest

from boundkit.inequalities.algebra import functions as fn
from boundkit.inequalities.algebra.factoring import factored, is_zero
from boundkit.inequalities.algebra.facts import Fact
from boundkit.inequalities.algebra.terms import (
    NoValueError,
    TooLargeError,
    as_term,
    product,
    variable,
)
from boundkit.inequalities.algebra.values import approximately
from boundkit.inequalities.effort import Work
from boundkit.inequalities.scalars.limits import limit_at_zero
from boundkit.inequalities.scalars.regions import Region
from boundkit.inequalities.scalars.rewriting import isolated, simplified
from boundkit.inequalities.scalars.signs import Signs

x, y = variable("x"), variable("y")
HALF = Fraction(1, 2)
UNARY = [
    (fn.exp, mpmath.exp),
    (fn.log, mpmath.log),
    (fn.absolute, abs),
    (lambda t: t**HALF, mpmath.sqrt),
    (lambda t: t**-HALF, lambda v: 1 / mpmath.sqrt(v)),
    (lambda t: t**2, lambda v: v**2),
    (lambda t: t**3, lambda v: v**3),
    (operator.neg, operator.neg),
]
BINARY = [
    (f, f) for f in (operator.add, operator.sub, operator.mul, operator.mul, operator.truediv)
]


def real(value):
    if isinstance(value, mpmath.mpc) or not abs(value) < 1e6:
        raise ZeroDivisionError
    return value


def expression(rng, depth):
    """A term, and its value as a function of x and y."""
    if depth == 0:
        return rng.choice([(x, lambda a, b: a), (y, lambda a, b: b), (as_term(2), lambda a, b: 2)])
    build, value = rng.choice(UNARY + BINARY)
    parts = [expression(rng, depth - 1) for _ in range(1 + ((build, value) in BINARY))]
    term = build(*(part for part, _ in parts))
    return term, lambda a, b: real(value(*(mpmath.mpf(at(a, b)) for _, at in parts)))


def examples(count):
    rng = random.Random(0)
    while count:
        point = [Fraction(rng.choice([-13, -5, 3, 11]), 8), Fraction(rng.choice([-7, 9]), 4)]
        try:
            term, at = expression(rng, 3)
            value = at(*map(float, point))
        except (NoValueError, TooLargeError, ZeroDivisionError):
            continue
        count -= 1
        yield term, at, dict(zip("xy", map(as_term, point), strict=True)), float(value)


def value_of(term, point):
    return pytest.approx(approximately(fn.substitute(term, point)), rel=1e-7, abs=1e-7)


def test_building_factoring_and_simplifying_keep_the_value():
    signs = Signs(Work(100))
    for term, _, point, value in examples(150):
        assert value == value_of(term, point)
        scale, factors = factored(term)
        assert value == value_of(scale * product(f**k for f, k in factors), point)
        quadrant = Region().where(*(Fact(variable(n) * v, ">") for n, v in point.items()))
        assert value == value_of(simplified(term, quadrant, signs), point)


def test_derivatives_agree_with_differences():
    for term, at, point, _ in examples(100):
        if fn.has_derivative(term, "x") and "x" in term.names:
            a, b = (float(value.rational) for value in point.values())
            slope = mpmath.diff(lambda t, at=at, b=b: at(t, b), a)
            assert float(slope) == value_of(fn.derivative(term, "x"), point)


def test_a_root_does_not_forget_a_sign():
    assert (x * x) ** HALF == fn.absolute(x)
    assert not is_zero((x * y) ** HALF - x**HALF * y**HALF)
    assert fn.log(x * x) != 2 * fn.log(x)


@pytest.mark.parametrize(
    ("term", "limit"),
    [
        (x * fn.log(x) + y, y),
        (fn.exp(x * fn.log(x)), as_term(1)),
        (fn.exp(-1 / x) / x**3, as_term(0)),
        (fn.exp(y * fn.log(x)), as_term(0)),
        (fn.exp(-y * fn.log(x)), None),
        (fn.exp(1 / x) * x, None),
        (fn.log(1 + x) / x, None),
        (fn.floor(-x), None),
    ],
)
def test_a_limit_is_right_or_missing(term, limit):
    assert limit_at_zero(term, "x", Region().where(Fact(y, ">")), Signs(Work())) == limit


def test_solving_for_a_variable_respects_unknown_signs():
    signs, anywhere = Signs(Work()), Region()
    assert isolated(y * x - 1, "x", anywhere, signs) is None
    assert isolated(x * x - 4, "x", anywhere, signs) is None
    assert isolated(y * x - 1, "x", anywhere.where(Fact(-y, ">")), signs) == (1 / y, -1)
    assert isolated(fn.log(1 - x) - y, "x", anywhere, signs) == (1 - fn.exp(y), -1)
