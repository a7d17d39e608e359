"""Geometric rates, poles, first rows and scattered runs."""

import numpy as np
import pytest

import boundkit as bk


@pytest.mark.parametrize(("power", "verdict"), [(0.5, "violated"), (1, "consistent")])
def test_a_geometric_rate_is_judged_as_after_a_change_of_variable(rng, check, power, verdict):
    k = np.repeat(np.arange(1.0, 25), 3)
    table = {"k": k, "y": (2**k + 2e4) * rng.lognormal(0, 0.1, len(k))}
    assert check(table, f"n^{power}", let={"n": "2^k"}).verdict == verdict
    assert check(table, f"2^({power}*k)").verdict == verdict


def test_a_geometric_rate_is_reported_and_drawn_per_step(check):
    k = np.arange(0.0, 100)
    result = check({"k": k, "y": 3 * 0.95**k}, "0.9^k")
    assert result.violation.measured_per_step.estimate == pytest.approx(0.95, abs=1e-3)
    assert result.violation.bound_per_step == pytest.approx(0.9)
    assert "a factor of 1.0556 a step" in result.summary
    assert (str(result.fit.bound), result.fit.verdict) == ("0.95^k", "consistent")
    assert result.figure().axes[0].get_xscale() == "linear"


@pytest.mark.parametrize("constant", [None, 1])
@pytest.mark.parametrize(
    ("rate", "bound", "verdict"),
    [(0.5, "0.5^k", "consistent"), (0.99, "0.5^k", "violated"), (1.01, "2^k", "consistent")],
)
def test_a_bound_may_leave_the_range_of_floats(check, rate, bound, verdict, constant):
    k = np.arange(1.0, 3000)
    assert check({"k": k, "y": rate**k}, bound, constant=constant).verdict == verdict


@pytest.mark.parametrize(
    ("x", "distance"),
    [
        ([0.1, 0.5, 0.9, 0.99, 0.999], "(1 - x)"),
        ([0.01, 0.1, 0.5, 0.9, 0.99, 0.999], "(1 - x^2)"),
        ([1.001, 1.01, 1.1, 1.5, 2], "(x - 1)"),
        ([0.2, 0.4, 0.45, 0.49, 0.499], "(1 - 2*x)"),
    ],
)
def test_a_pole_is_an_open_end(grid, check, x, distance):
    table = grid(f"{distance}^-3", trials=10, shape=30, x=x)
    assert check(table, f"{distance}^-3").verdict == "consistent"
    assert check(table, f"1/{distance}").verdict == "violated"


@pytest.mark.parametrize(
    ("bound", "rows"),
    [
        ("sqrt(t)", "t = 0:"),
        ("sqrt(t*log(t))", "t = 0, 1:"),
        ("sqrt(t*log(log(t)))", "t = 0, 1, 2:"),
    ],
)
def test_first_rows_without_a_bound_are_set_aside(check, bound, rows):
    t = np.arange(200.0)
    result = check({"t": t, "y": 2 * np.sqrt(t + 1)}, bound)
    assert result.verdict == "consistent"
    assert rows in result.warnings[0]
    assert check({"t": t, "y": t + 1}, bound).verdict == "violated"


def test_n_log_n_may_be_measured_from_one(rng, check):
    n = 2.0 ** np.arange(15)
    table = {"n": n, "y": (8 * n * np.log(n) + 4 * n) * rng.lognormal(0, 0.03, 15)}
    assert check(table, "O(n log n)").verdict == "consistent"
    assert check(table, "n*log(n)", constant=20).verdict == "violated"


def test_a_zero_of_the_bound_at_an_open_end_or_in_the_middle_is_evidence(check):
    sigma = np.array([0, 0.001, 0.01, 0.1, 1])
    assert check({"sigma": sigma, "y": sigma + 1e-4}, "sigma").verdict == "violated"
    n = np.arange(1.0, 100)
    assert check({"n": n, "y": n}, "(n - 20)^2").verdict == "violated"
    with pytest.raises(bk.BoundkitError, match="not finite"):
        check({"n": n, "y": n}, "1/(n - 20)^2")


def test_runs_at_equal_compute(rng, check):
    compute = np.repeat(np.geomspace(1e18, 1e22, 9), 15)
    size = np.sqrt(compute / 120) * np.tile(np.geomspace(0.16, 6.5, 15), 9)
    loss = 400 / size**0.34 + 1100 / (compute / (6 * size)) ** 0.34
    table = {"N": size, "C": compute, "y": loss * rng.lognormal(0, 0.03, len(loss))}
    let = {"D": "C/(6*N)"}
    assert check(table, "1/N + 1/D", let=let).verdict == "violated"
    assert check(table, "N^-0.34 + D^-0.34", let=let).verdict == "consistent"


def test_only_growth_is_an_extrapolation(grid, check):
    assert check(grid("1/n"), "1/n^2").extrapolated
    assert not check(grid("1/n"), "1/n", constant=0.5).extrapolated


def test_a_run_for_each_condition_number(rng, check):
    kappa, t = np.repeat([10.0, 30, 100, 300, 1000], 200), np.tile(np.arange(200.0), 5)
    starts = {level: rng.normal(size=200) for level in np.unique(kappa)}
    errors = [
        np.linalg.norm(starts[level] * (1 - np.linspace(1 / level, 1, 200)) ** step)
        for level, step in zip(kappa, t, strict=True)
    ]
    table = {"kappa": kappa, "t": t, "y": errors}
    assert check(table, "exp(-t/kappa)").verdict == "consistent"
    assert check(table, "exp(-t/sqrt(kappa))").verdict == "violated"


def test_first_rows_of_two_axes(grid, check):
    table = grid("sqrt(K*T)", trials=5, shape=100, K=[1, 2, 5, 20, 100], T=[1, 10, 100, 1000])
    assert check(table, "sqrt(K*T*log(K)*log(T))").verdict == "consistent"


@pytest.mark.parametrize(("row", "verdict"), [(0, "consistent"), (5, "inconclusive")])
def test_a_value_may_be_undefined_where_the_bound_is(check, row, verdict):
    t = np.arange(100.0)
    table = {"t": t, "y": np.where(t == row, np.nan, 1 / (t + 1))}
    assert check(table, "1/t").verdict == verdict
