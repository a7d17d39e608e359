"""Random comparisons, each judged again by evaluating both sides at extreme values."""

import random
from dataclasses import replace

import mpmath
import pytest
import sympy

import boundkit as bk

NAMES = ("x", "y", "z")
POWERS = ("2", "3", "(1/2)", "(1/3)", "(2/3)", "(-1)", "(-1/2)")
# Every logarithm that `formula` writes is positive under one of the first two kinds.
RANGES = ("{a} >= 3", "{a} <= 1/3", None)
LINKS = (
    "{a} >= {b}",
    "{a} >= 2*{b}",
    "{a} <= {b}^2",
    "{a} <= {b} + {c}",
    "{a}*{b} >= {c}",
    "{a} >= {b}*log(2 + {c})",
    "{a} <= log(2 + {b})",
)
# The constants of true comparisons this small stay far below exp(40). At the points searched, a
# ratio that grows like any of POWERS of a logarithm goes far above it.
LARGEST_LOG_RATIO = 40
FEWEST_POINTS = 3  # inside the assumptions, for a proof to count as tested


def formula(rng, leaves, depth):
    if depth == 0:
        return rng.choice(leaves)
    a, b = (formula(rng, leaves, rng.randrange(depth)) for _ in range(2))
    shapes = (
        f"({a} + {b})",
        f"({a} + {b})",
        f"({a}*{b})",
        f"({a}/{b})",
        f"min({a}, {b})",
        f"max({a}, {b})",
        f"({a}^{rng.choice(POWERS)})",
        f"log({rng.choice('123')} + {a})",
    )
    return rng.choice(shapes)


def problem(seed):
    rng = random.Random(seed)
    leaves, assume = [*NAMES, *NAMES, "1"], []
    for name in NAMES:
        if (limit := rng.choice(RANGES)) is not None:
            assume.append(limit.format(a=name))
            log = f"log({name})" if ">" in limit else f"log(1/{name})"
            leaves += [log, f"log({log})"] if rng.random() < 0.3 else [log]
    for link in rng.sample(LINKS, rng.randrange(3)):
        assume.append(link.format(**dict(zip("abc", rng.sample(NAMES, 3), strict=True))))
    left, right, other = (formula(rng, leaves, depth) for depth in (3, 3, 1))
    # Unrelated sides are nearly always refuted, so most problems set a side against its like.
    alike = (f"{right} + {left}*{other}", f"sqrt({left}*({left} + {right}))*{other}")
    return left, rng.choice([right, *alike]), assume


def evaluate(expr, point):
    """In mpmath, whose exponents have no limit. Nothing here is shared with the prover."""
    if expr.is_Symbol:
        return point[expr.name]
    if expr.is_number:
        return mpmath.mpf(expr.evalf(mpmath.mp.dps))
    if isinstance(expr, sympy.log) and expr.args[0].is_Add and 1 in expr.args[0].args:
        return mpmath.log1p(evaluate(expr.args[0] - 1, point))
    parts = [evaluate(argument, point) for argument in expr.args]
    many = {sympy.Add: mpmath.fsum, sympy.Mul: mpmath.fprod, sympy.Min: min, sympy.Max: max}
    few = {sympy.Pow: mpmath.power, sympy.log: mpmath.log, sympy.exp: mpmath.exp}
    return many[expr.func](parts) if expr.func in many else few[expr.func](*parts)


def is_inside(result, point):
    for condition in result.assume:
        left, right = (evaluate(side.expr, point) for side in (condition.left, condition.right))
        small, big = (left, right) if condition.sign == "<=" else (right, left)
        if small > big * (1 + 100 * mpmath.eps):
            return False
    return True


def log_ratio(result, point):
    return mpmath.log(evaluate(result.left.expr, point) / evaluate(result.right.expr, point))


def sampled_log_ratios(result, points=100, draws=20_000):
    """Each symbol is a constant times powers of t and of log t, at t = exp(exp(200)).

    Sampling goes on past `points` draws until a few lie inside the assumptions.
    """
    rng, found = random.Random(0), []
    with mpmath.workdps(110):
        scales = (mpmath.ldexp(1, int(mpmath.exp(200))), mpmath.exp(200))
        for drawn in range(draws):
            if drawn >= points and len(found) >= FEWEST_POINTS:
                break
            point = {
                name: mpmath.mpf(rng.choice((0.125, 0.25, 1 / 3.5, 1, 3.5, 4, 8)))
                * scales[0] ** rng.choice((-2, -1, 0, 0, 1, 1, 2, 3))
                * scales[1] ** rng.choice((-1, 0, 0, 0, 1))
                for name in NAMES
            }
            found += [log_ratio(result, point)] if is_inside(result, point) else []
    return found


def largest_log_ratio(result):
    found = sampled_log_ratios(result)
    assert len(found) >= FEWEST_POINTS, f"too few points inside the assumptions: {result.replay}"
    return max(found)


def log_ratios_along_curve(result):
    curve = {name: bk.rate(value).expr for name, value in result.curve.values.items()}
    steep = any(expr.has(sympy.exp) for expr in curve.values())
    ratios = []
    with mpmath.workdps(60):
        for digits in (5, 10, 20) if steep else (10**3, 10**6, 10**12):
            t = {result.curve.parameter: mpmath.mpf(10) ** digits}
            point = {name: evaluate(expr, t) for name, expr in curve.items()}
            ratios.append(log_ratio(result, point))
        assert is_inside(result, point), result.replay
    return ratios


def judged(seed):
    """The verdict, once the numbers have borne it out."""
    left, right, assume = problem(seed)
    try:
        result = bk.compare(left, right, assume=assume)
    except bk.BoundkitError as error:
        assert "contradictory" in str(error)
        given = tuple(bk.rate(text).relation for text in assume)
        blank = replace(bk.compare("1", "1"), assume=given)
        assert not sampled_log_ratios(blank, draws=300), assume
        return "contradictory"
    if result.verdict == "proved":
        assert largest_log_ratio(result) < LARGEST_LOG_RATIO, result.replay
    if result.verdict == "refuted":
        first, second, third = log_ratios_along_curve(result)
        assert first + 0.01 < second < third - 0.01, result.replay
    return str(result.verdict)


def test_every_verdict_agrees_with_the_numbers():
    verdicts = [judged(seed) for seed in range(36)]
    assert verdicts.count("proved") >= 8 and verdicts.count("refuted") >= 8
    assert verdicts.count("inconclusive") <= 0.08 * len(verdicts)


@pytest.mark.parametrize(
    ("left", "right"),
    [("x*log(x)^(1/3)", "x"), ("x^2*y", "x^3 + y^(299/100)"), ("log(x)", "log(y)")],
)
def test_the_search_would_catch_a_false_proof(left, right):
    result = bk.compare(left, right, assume=["x >= 3", "y >= 3"])
    assert largest_log_ratio(result) > LARGEST_LOG_RATIO


def test_a_proof_with_no_sampled_point_does_not_pass():
    result = bk.compare("x", "1", assume=["100 <= x <= 101"])
    assert sampled_log_ratios(result, draws=200) == []
