"""Growth counts only toward an open end, and infinite sides and growing sizes are followed."""

import itertools
import math

import numpy as np
import pytest
from numpy.linalg import norm
from scipy.special import rel_entr

import boundkit as bk
from boundkit.spaces import derived, distribution, interval, positive, size, vector

K, ABOVE_1 = {"k": size(1)}, {"x": positive(1, None)}
VECTOR = {"d": size(1), "x": vector("d")}
LAWS = {"p": distribution(3), "q": distribution(3)}


def search(sides, over, **options):
    return bk.falsify(sides, over, **{"evaluations": 500} | options)


def l1_l2(x):
    return abs(x).sum(), norm(x)


def kl_tv(p, q):
    return rel_entr(p, q).sum(), abs(p - q).sum() / 2


@pytest.mark.parametrize(
    ("sides", "over", "sharpest"),
    [
        (lambda k: (k**0.5, 1), {"k": size(1, 20)}, 20**0.5),
        (lambda k: (k, 1), {"k": size(1, 10**6)}, 1e6),
        (lambda k: (k, 1), {"n": size(1, 500), "k": size(1, "n")}, 500),
        (lambda x: (x, 1), {"x": positive(high=1e8)}, 1e8),
        (lambda x, y: (x * y, 1 + y), {"x": positive(1, 1e30), "y": positive()}, 1e30),
        (lambda k: (sum(0.998**j for j in range(k)), 1), K, 500),
        (lambda k: (min(k, 50_000), 1), K, 50_000),
    ],
)
def test_a_bounded_range_or_a_ceiling_gives_its_constant(sides, over, sharpest):
    result = search(sides, over)
    assert (result.verdict, result.constant) == ("consistent", pytest.approx(sharpest, rel=0.01))


def test_a_ratio_that_slows_is_not_refuted_although_its_ceiling_is_out_of_reach():
    result = search(lambda k: (k, 1 + 1e-13 * k), K)
    assert result.verdict == "inconclusive"
    assert "still rising as k grows" in result.summary


@pytest.mark.parametrize(
    ("sides", "over"),
    [
        (lambda x: (np.exp(x), x**20), ABOVE_1),
        (lambda x: (math.exp(x), x**100), ABOVE_1),
        (lambda x: (x**-20, np.exp(-x)), ABOVE_1),
        (lambda k: (2**k, k**10), K),
        (lambda k: (math.factorial(k), 10**k), K),
        (lambda k: (math.log(k), 1), K),
        (lambda x: (-np.log(x), 1), {"x": interval(0, 1)}),
        (lambda x: (-np.log(1 - x), x), {"x": positive(high=1)}),
        (kl_tv, LAWS),
    ],
)
def test_an_infinite_or_overflowing_side_is_followed(sides, over):
    result = search(sides, over)
    assert result.verdict == "refuted"
    assert np.all(np.diff(result.family.ratios) > 0)


def test_a_pole_refutes_a_constant_that_no_float_could():
    result = search(kl_tv, LAWS, constant=1e4)
    assert result.verdict == "refuted"
    assert kl_tv(**result.witness) == (math.inf, result.right)


def test_overflow_alone_accuses_nothing():
    assert search(lambda x: (np.cosh(x), np.exp(x)), ABOVE_1).verdict == "consistent"
    assert search(lambda x: (x**60, np.exp(x / 1e4)), ABOVE_1).verdict != "refuted"


def test_a_jump_to_infinity_is_not_passed_over():
    result = search(lambda x: (math.inf if x > 1e5 else 0.5, 1.0), {"x": positive()}, constant=1)
    assert (result.verdict, result.left) == ("inconclusive", math.inf)


@pytest.mark.parametrize("constant", [3, 20])
def test_a_dimension_grows_until_the_constant_breaks(constant):
    result = search(l1_l2, VECTOR, constant=constant)
    left, right = l1_l2(**result.witness)
    assert result.verdict == "refuted"
    assert left > constant * right
    assert constant**2 < len(result.witness["x"]) < 1.3 * constant**2


def test_sizes_stop_growing_with_the_ratio():
    assert "sizes above 8" in search(lambda x: l1_l2(x)[::-1], VECTOR, constant=1).untested
    # Cancellation would break this tight bound near k = 1e4.
    assert search(lambda k: (k**2 * (1 - np.cos(1 / k)), 1), K, constant=0.5).verdict.holds


def test_sizes_stop_before_sides_of_exponential_cost_would_hang():
    def sides(k):
        assert k <= 20
        return max(map(sum, itertools.product((0, 1), repeat=k))), 1

    result = search(sides, K, constant=100, evaluations=100)
    assert not result.failures
    assert not result.verdict.fails


@pytest.mark.parametrize("recheck", ["exact", "intervals"])
def test_a_size_is_exact_in_a_recheck(recheck):
    over = {"t": size(0, 100)}
    result = search(lambda t: (1 / (t + 2), 1 / (t + 2) ** 2), over, constant=1, **{recheck: True})
    assert (result.verdict, result.left, result.right) == ("refuted", 1 / 2, 1 / 4)


def test_a_size_is_exact_in_a_derived_value_and_still_counts():
    over = {"t": size(1, 5), "step": derived(lambda t: 1 / (t + 2))}
    result = search(lambda t, step: (sum([step] * t), step**2), over, constant=1, exact=True)
    assert result.recheck == "in exact arithmetic: left = 1/3, right = 1/9"
