"""Exact data, and the floors at which their rounding takes over."""

import numpy as np
import pytest

from boundkit.verdicts.data.profile import Profile
from boundkit.verdicts.trends.heading import heading_of

H = 0.1 / 2.0 ** np.arange(4)
K = np.arange(1.0, 601)


def descent(kappa, steps, precision=np.float64):
    """The distance to the optimum of a quadratic, which contracts by 1 - 1/kappa a step."""
    curvatures = np.linspace(1 / kappa, 1, 5).astype(precision)
    best, x = np.sqrt(np.arange(2, 7)).astype(precision), np.zeros(5, precision)
    distances = []
    for _ in range(steps):
        x -= curvatures * x - curvatures * best
        distances.append(float(np.linalg.norm(x - best)))
    return np.array(distances)


def test_the_limit_of_slopes_that_shrink_geometrically_is_found():
    position = np.arange(-5.0, 1)
    height = 0.3 * position - np.exp(-0.7 * position) / 9
    profile = Profile(np.zeros(1, int), position, height, np.ones(6), 1.0, None)
    assert heading_of(profile).low == pytest.approx(0.3)


def test_the_optimized_gradient_method_has_the_rate_of_its_theorem(check):
    thetas, gaps = [1.0], []
    for _ in range(32):  # Kim and Fessler's recursion, whose last step differs
        gaps.append(0.5 / ((1 + np.sqrt(1 + 8 * thetas[-1] ** 2)) / 2) ** 2)
        thetas.append((1 + np.sqrt(1 + 4 * thetas[-1] ** 2)) / 2)
    table = {"n": np.arange(1, 33), "y": gaps}
    assert check(table, "1/n^2").verdict == "consistent"
    assert check(table, "1/n^2").statistic == "exact value"
    assert check(table, "1/n^2.5").verdict == "violated"


@pytest.mark.parametrize(
    ("h", "factors"),
    [
        (H, 1 + 0.3 * H),
        (H, [1, 1.04, 0.99, 1.02]),
        (np.append(0.2, H), [9, 1, 1, 1, 1]),
        (np.append(0.2, H), [0.2, 1, 1, 1, 1]),
        (np.append(0.2, H), [6, 1.03, 0.99, 1.02, 1]),
    ],
)
def test_four_meshes_decide_whatever_came_before(check, h, factors):
    table = {"h": h, "y": h**2 * factors}
    assert check(table, "h^2").verdict == "consistent"
    assert check(table, "h^3").verdict == "violated"


def test_four_noisy_levels_are_too_few(check):
    assert check({"h": H, "y": H**2 * [1, 2, 0.9, 2.2]}, "h^3").verdict == "inconclusive"


@pytest.mark.parametrize("ratio", [np.log, lambda n: n**0.04, lambda n: n / (n + 1e6)])
def test_a_ratio_that_is_not_seen_to_level_off_does_not_pass(check, ratio):
    n = 2.0 ** np.arange(1, 20)
    assert check({"n": n, "y": n * ratio(n)}, "n").verdict == "inconclusive"


@pytest.mark.parametrize("precision", [np.float64, np.float32])
def test_a_rounding_floor_is_set_aside_and_reported(check, precision):
    table = {"k": K, "y": descent(10, 600, precision)}
    result = check(table, "0.9^k")
    assert result.verdict == "consistent"
    assert "rounding takes over beyond k = " in result.warnings[0]
    assert check(table, "0.9^k", constant=10).verdict == "consistent"
    assert check(table, "0.88^k").verdict == "violated"


def test_each_line_has_its_own_floor_and_the_bound_may_underflow(check):
    t, kappas = np.array([1, 5, 22, 100, 464, 2154]), [2, 10, 100, 1000]
    errors = np.concatenate([descent(kappa, 2154)[t - 1] for kappa in kappas])
    table = {"t": np.tile(t, 4), "kappa": np.repeat(kappas, 6), "y": errors}
    result = check(table, "(1 - 1/kappa)^t")
    assert result.verdict == "consistent"
    assert "rounding" in result.warnings[0]
    assert check(table, "(1 - 1/kappa)^(2*t)").verdict == "violated"


def test_a_finite_difference_holds_until_rounding_takes_over(check):
    h = 2.0 ** -np.arange(1, 25)
    table = {"h": h, "y": np.abs((np.sin(1 + h) - np.sin(1 - h)) / (2 * h) - np.cos(1))}
    result = check(table, "h^2")
    assert result.verdict == "consistent"
    assert result.statistic == "exact value"
    assert "beyond h = 1.5e-5" in result.warnings[0]
    assert check(table, "h^3").verdict == "violated"


@pytest.mark.parametrize("smallest", [9, 10, 16])
def test_a_finite_difference_by_decades(check, smallest):
    h = 10.0 ** -np.arange(1, smallest + 1)
    table = {"h": h, "y": np.abs((np.sin(1 + h) - np.sin(1)) / h - np.cos(1))}
    assert check(table, "h").verdict == "consistent"
    assert check(table, "h^2").verdict == "violated"


@pytest.mark.parametrize("floor", [1e-3, 1e-6, 1e-9])
def test_a_bias_or_a_noise_floor_is_no_rounding(rng, check, floor):
    for noise in (1, rng.chisquare(5, len(K)) / 5):
        result = check({"k": K, "y": 0.9**K + floor * noise}, "0.9^k")
        assert result.verdict == "violated"
        assert not any("rounding" in warning for warning in result.warnings)


def test_a_method_that_oscillates_is_still_exact(check):
    table = {"k": K[:200], "y": 0.93 ** K[:200] * np.abs(np.cos(0.4 * K[:200]))}
    assert check(table, "0.93^k", constant=1).verdict == "consistent"
    assert check(table, "0.93^k", constant=0.9).verdict == "violated"
    assert check(table, "0.93^k").verdict == "consistent"
    assert check(table, "0.9^k").verdict == "violated"


def test_four_meshes_that_do_not_quite_halve(check):
    nodes = np.array([9.0, 17, 33, 65])
    table = {"n": nodes, "y": (nodes - 1) ** -2}
    assert check(table, "n^-2").verdict == "consistent"
    assert check(table, "n^-3").verdict == "violated"


@pytest.mark.parametrize("n", [2.0 ** np.arange(5), np.arange(1.0, 11)])
def test_a_worst_case_from_the_first_step_on(check, n):
    table = {"n": n, "y": 2 / (n**2 + 5 * n + 6)}
    assert check(table, "n^-2").verdict == "consistent"
    assert check(table, "n^-3").verdict == "violated"


@pytest.mark.parametrize(
    ("precision", "h", "order"),
    [
        (np.float32, 2.0 ** -np.arange(1, 40), 1),
        (np.float32, 2.0 ** -np.arange(1, 40), 2),
        (np.float64, 10.0 ** -np.arange(1, 8), 2),
    ],
)
def test_cancellation_is_rounding_however_large_or_brief(check, precision, h, order):
    one, step = precision(1), h.astype(precision)
    back = step * (order - 1)
    errors = np.abs((np.sin(one + step) - np.sin(one - back)) / (step + back) - np.cos(one))
    result = check({"h": h, "y": errors}, f"h^{order}")
    assert result.verdict == "consistent"
    assert "rounding" in result.warnings[0]


@pytest.mark.parametrize("rest", [lambda h: 1e-7 + 0 * h, lambda h: 1e-4 / h])
def test_a_bias_or_a_variance_that_grows_is_no_cancellation(check, rest):
    h = 2.0 ** -np.arange(1, 25)
    assert check({"h": h, "y": h**2 + rest(h)}, "h^2").verdict == "violated"


@pytest.mark.parametrize(
    "spoil", [lambda y: y.round(4), lambda y: y.round(16), lambda y: np.hypot(y, 6e-16)]
)
def test_the_last_digit_of_a_printout_or_of_the_solution_is_a_floor(check, spoil):
    table = {"k": K[:200], "y": spoil(0.7 ** K[:200])}
    assert check(table, "0.7^k").verdict == "consistent"
    assert check(table, "0.7^k", constant=1).verdict == "consistent"
    assert check(table, "0.5^k").verdict == "violated"


def test_too_few_levels_above_a_floor_ask_for_more_of_those(check):
    h = 10.0 ** -np.arange(1, 12)
    errors = np.abs((np.sin(1 + h) - 2 * np.sin(1) + np.sin(1 - h)) / h**2 + np.sin(1))
    result = check({"h": h, "y": errors}, "h^2")
    assert result.verdict == "inconclusive"
    assert "above the rounding floor" in result.remedy[0]


def test_the_rows_on_a_floor_are_drawn(check):
    figure = check({"k": K, "y": descent(10, 600)}, "0.9^k").figure()
    lines = {line.get_label(): line for line in figure.axes[0].lines}
    assert lines["set aside: rounding"].get_ydata().max() < 1e-12


@pytest.mark.parametrize(("trials", "spread"), [(1, 0), (10, 0.1)])
def test_a_missing_constant_term_is_no_rounding_however_wide_the_sweep(rng, check, trials, spread):
    sigma = np.repeat(np.geomspace(1e-8, 1e10, 10), trials)
    table = {"sigma": sigma, "y": np.maximum(sigma**2, 0.3) * rng.lognormal(0, spread, len(sigma))}
    assert check(table, "sigma^2").verdict == "violated"
