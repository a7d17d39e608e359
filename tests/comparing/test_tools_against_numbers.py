"""`simplify`, `regimes` and `solve` on random formulas with differences and variables below 1.

Each answer is judged again in mpmath, at points near every end of the variables' ranges.
"""

import itertools
import random

import mpmath
import pytest
import sympy

import boundkit as bk

ASSUME = ["p < 1", "g < 1", "n >= 2"]
LEAVES = ("p", "g", "n", "1", "(1 - p)", "(1 - g)", "(n - 1)", "(n - p)", "(1 - p*g)", "(p - g)")
SHAPES = ("({} + {})", "({} + {})", "({}*{})", "({}/{})", "sqrt({})", "min({}, {})", "log(1 + {})")
# True constants are small here, and a false answer is off by a power of 1e-60, or its logarithm.
LARGEST_RATIO = 50
DIGITS = 400


def formula(rng, depth):
    if depth == 0:
        return rng.choice(LEAVES)
    return rng.choice(SHAPES).format(*(formula(rng, rng.randrange(depth)) for _ in range(2)))


def points():
    tiny = mpmath.mpf(10) ** -60
    below_one = (tiny, tiny**2, mpmath.mpf(0.3), 1 - tiny, 1 - tiny**2)
    for p, g, n in itertools.product(below_one, below_one, (mpmath.mpf(2), 1 / tiny, tiny**-3)):
        yield {"p": p, "g": g * (1 - tiny**3), "n": n}


def value(expr, point):
    """None where there is no real value."""
    if expr.is_Symbol:
        return point[expr.name]
    if expr.is_Rational:
        return mpmath.mpf(expr.p) / expr.q
    parts = [value(argument, point) for argument in expr.args]
    if expr == sympy.I or None in parts:
        return None
    many = {sympy.Add: mpmath.fsum, sympy.Mul: mpmath.fprod, sympy.Min: min, sympy.Max: max}
    few = {sympy.Pow: mpmath.power, sympy.log: mpmath.log, sympy.exp: mpmath.exp, sympy.Abs: abs}
    found = many[expr.func](parts) if expr.func in many else few[expr.func](*parts)
    return found if isinstance(found, mpmath.mpf) else None


def holds(condition, point):
    left, right = (value(side.expr, point) for side in (condition.left, condition.right))
    if left is None or right is None:
        return False
    return left <= right if condition.sign.startswith("<") else left >= right


@pytest.fixture(autouse=True)
def precision():
    with mpmath.workdps(DIGITS):
        yield


def sums(count):
    for seed in range(count):
        rng = random.Random(seed)
        yield f"{formula(rng, 2)} + {formula(rng, 2)}"


def same_order(first, second):
    for point in points():
        a, b = value(first.expr, point), value(second.expr, point)
        if (a is None) != (b is None) or (
            a and not (b and 1 / LARGEST_RATIO < a / b < LARGEST_RATIO)
        ):
            return False
    return True


def test_the_judge_catches_a_lost_domain_and_a_lost_term():
    assert not same_order(bk.rate("1/sqrt(1 - g)"), bk.rate("1/sqrt(-g)"))
    assert not same_order(bk.rate("sqrt(p*(1 - p)/n) + 1/n"), bk.rate("1/n"))


def test_a_simplified_rate_has_the_same_domain_and_order():
    changed = 0
    for text in sums(14):
        result = bk.simplify(text, assume=ASSUME, time_limit=0.5)
        changed += bool(result.dropped)
        assert same_order(result.formula, result.rate), (text, result.rate)
    assert changed >= 5


def test_always_and_never_agree_with_the_numbers():
    judged = 0
    for text in sums(12):
        result = bk.regimes(text, assume=ASSUME, time_limit=0.5)
        for point in (point for point in points() if value(result.formula.expr, point) is not None):
            sizes = [value(regime.term.expr, point) for regime in result.regimes]
            for index, regime in enumerate(result.regimes):
                own, best = sizes[index], max(sizes[:index] + sizes[index + 1 :])
                if regime.dominates in ("always", "never"):
                    small, big = (best, own) if regime.dominates == "always" else (own, best)
                    assert small <= LARGEST_RATIO * big, (text, regime)
                    judged += 1
    assert judged >= 200


def test_a_sample_complexity_brings_the_rate_to_its_target():
    judged = 0
    for seed in range(8):
        rng = random.Random(seed)
        top, other = (formula(rng, 1).replace("n -", "2 -") for _ in range(2))
        text = f"sqrt({top}/n) + {other}/n^2"
        try:
            result = bk.solve(text, assume=ASSUME, time_limit=1)
        except bk.BoundkitError as error:
            assert "does not fall" in str(error), text
            continue
        for point, exponent in itertools.product(points(), (1, 70)):
            point["epsilon"] = mpmath.mpf(10) ** -exponent
            size = result.verdict == "proved" and value(result.condition.right.expr, point)
            point["n"] = max(size or 0, point["n"])
            if size and all(holds(each, point) for each in result.provided):
                rate = value(result.formula.expr, point)
                assert rate is not None and rate <= LARGEST_RATIO * point["epsilon"], text
                judged += 1
    assert judged >= 200
