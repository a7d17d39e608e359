"""Everything that the solver is told about a function, against mpmath."""

import random
from dataclasses import replace
from fractions import Fraction

import mpmath
import pytest

from boundkit.inequalities.algebra import functions as fn
from boundkit.inequalities.algebra.facts import domain
from boundkit.inequalities.algebra.terms import as_term, variable
from boundkit.inequalities.scalars.bounds import BOUNDS
from boundkit.inequalities.scalars.knowledge import clauses_about

FUNCTIONS = {name: getattr(mpmath, name) for name in ("exp", "log", "sin", "cos", "floor")}
FUNCTIONS["arctan"] = mpmath.atan


def arguments(function):
    distances = [mpmath.mpf(10) ** (k / 4) for k in range(-48, 17)]
    points = [centre + side * d for centre in (0, 1) for side in (1, -1) for d in distances]
    points += [mpmath.mpf(k) / 20 for k in range(-120, 121)] + [mpmath.e, 1 / mpmath.e]
    return [u for u in points if function != "log" or u > 0]


def failures(bound):
    with mpmath.workdps(120):
        for u in arguments(bound.function):
            if bound.condition is None or bound.condition(u) >= 0:
                margin = bound.margin(u, FUNCTIONS[bound.function](u))
                if margin < 0 or (margin == 0 and bound.equal_at not in (None, u)):
                    yield u


@pytest.mark.parametrize("bound", BOUNDS, ids=lambda bound: bound.text)
def test_each_bound_holds_and_its_reverse_does_not(bound):
    assert list(failures(bound)) == []
    assert list(failures(replace(bound, margin=lambda u, y: -bound.margin(u, y))))


@pytest.mark.parametrize("bound", [b for b in BOUNDS if b.condition], ids=lambda bound: bound.text)
def test_each_condition_is_needed(bound):
    assert list(failures(replace(bound, condition=None)))


def test_every_clause_holds_at_exact_points():
    x, y = variable("x"), variable("y")
    terms = [
        fn.exp(x) - fn.exp(2 * x - y) + fn.exp(as_term(Fraction(1, 3))),
        fn.log(x * x + y * y) - fn.log(x + 3) + fn.log(as_term(2)) * fn.PI,
        fn.absolute(x - y) + fn.floor(x * y) + fn.sin(x) + fn.arctan(y),
        fn.power(x, y * y),
    ]
    rng = random.Random(0)
    for term in terms:
        clauses = list(clauses_about([term], level=2))
        assert clauses
        for _ in range(12):
            point = {name: as_term(Fraction(rng.randint(-5, 5), 2)) for name in "xy"}
            if term is terms[-1]:
                point["x"] = fn.absolute(point["x"])
            if all(need.holds_at(point) for need in domain(term)):
                for clause in clauses:
                    truths = [fact.holds_at(point) for fact in clause.facts]
                    assert any(truths) or None in truths, (list(map(str, clause.facts)), point)
