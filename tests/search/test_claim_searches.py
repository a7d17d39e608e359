"""A claim's hypotheses bind its searches, and the result says what was not tested."""

import numpy as np
import pytest

import boundkit as bk
from boundkit.spaces import interval, matrix, nonnegative, positive, real, size, vector

X, XY = {"x": positive()}, {"x": positive(), "y": positive()}


def verify(sides, over, hypotheses=(), search=None, **declared):
    claim = bk.Claim("lemma", hypotheses=hypotheses, **{"constant": 1} | declared)
    claim.search(over, evaluations=400, **(search or {}))(sides)
    return claim.verify()


BOUND = {
    "limit": ("x <= 1", lambda x: (x**2, x), X),
    "interval": ("x <= 1", lambda x: (x**2, x), {"x": interval(0, 9)}),
    "either sign": ("100 <= x <= 101", lambda x: (x, 101), {"x": real()}),
    "half-line": ("x >= 5000", lambda x: (5000, x), {"x": nonnegative()}),
    "keyword": (r"\lambda \ge 1", lambda lambda_: (1, lambda_), {"lambda_": positive()}),
    "two variables": ("x <= y", lambda x, y: (x, y), XY),
    "equation": ("1/x + 1/y = 1", lambda x, y: (4, x + y), XY),
    "two solutions": ("x^2 + y^2 = 1", lambda x, y: (-x - y, 2**0.5), {"x": real(), "y": real()}),
    "far sizes": ("n > 99", lambda n: (100, n), {"n": size(1)}),
    "earlier size": ("n >= 20*d", lambda n, d: (20 * d, n), {"n": size(1), "d": size(1)}),
    "norm": (r"\|x\| \le 1", lambda x: (x @ x, 1), {"x": vector(2)}),
}


@pytest.mark.parametrize("name", BOUND)
def test_a_hypothesis_saves_a_tight_claim_and_not_a_false_one(name):
    hypothesis, sides, over = BOUND[name]
    assert verify(sides, over, [hypothesis]).verdict == "consistent"
    false = verify(sides, over, [hypothesis], constant=0.95)
    assert false.verdict == "refuted"
    values = false.witness | {"x_norm": np.linalg.norm(false.witness.get("x", 0))}
    assert all(each.condition.holds(**values) for each in false.parts[0].statement.hypotheses)


@pytest.mark.parametrize(
    ("hypothesis", "verdict"),
    [("x <= 1", "consistent"), ("x^2 <= 1e40", "consistent"), ("x >= 1", "refuted")],
)
def test_a_hypothesis_closes_one_end_only(hypothesis, verdict):
    assert verify(lambda x: (x**2, x), X, [hypothesis], constant=None).verdict == verdict


def test_an_equation_holds_exactly_in_the_recheck():
    result = verify(lambda x, y: (x + 3 * y, 1), XY, ["x + 3*y = 1"], {"exact": True}, constant=0.9)
    assert result.parts[0].result.recheck == "in exact arithmetic: left = 1, right = 1"


def test_hypotheses_that_cannot_hold_test_nothing():
    result = verify(lambda x: (x, x), X, ["x <= 1", "x >= 2"])
    assert result.verdict == "inconclusive"
    assert "hypotheses" in result.summary


def test_a_hypothesis_that_cannot_be_applied_is_listed():
    apart = verify(lambda x: (x**2, x), X, ["n >= d"])
    assert apart.verdict == "refuted"
    assert "the hypothesis n >= d, which was not checked" in apart.untested
    # These may well exclude the witness.
    assert verify(lambda x: (x**2, x), X, ["x <= L"]).verdict == "inconclusive"
    trace = verify(lambda A: (np.trace(A), 1), {"A": matrix(2, 2)}, [r"\operatorname{tr}(A) \le 1"])
    assert trace.verdict == "inconclusive"


def test_the_result_says_that_the_caption_was_not_tested():
    other = verify(lambda x: (x, x), X, at_most="x^2/100")
    assert "Python sides were tested" in other.text(verbose=False)
    assert "is not the caption's" in other.warnings[0]
    assert not verify(lambda x: (x**2 / 200, x**2 / 100), X, at_most="x^2/100").warnings


@pytest.mark.parametrize("sides", [lambda x: (x * x + 1, x), lambda x: (x, x * x + 1)])
def test_a_lower_bound_is_tested_and_shown_as_stated(sides):
    assert verify(sides, X, at_least="x", constant=2).verdict == "consistent"
    false = verify(sides, X, at_least="x", constant=3)
    assert "x = 1 has left = 2, right = 1, against left ≥ 3 × right" in false.summary
