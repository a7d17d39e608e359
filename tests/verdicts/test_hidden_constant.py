import numpy as np
import pytest

import boundkit as bk

N = np.geomspace(10, 10_000, 7)
D = np.geomspace(2, 2000, 7)


def check(table, bound, **options):
    return bk.check(table, bound, value="y", **options)


@pytest.mark.parametrize(
    ("mean", "bound", "direction", "verdict"),
    [
        ("3/n", "1/n", "upper", "consistent"),
        ("3/n", "n^-1.25", "upper", "violated"),
        ("3/n", "1/sqrt(n)", "upper", "consistent"),
        ("3/n", "1/n", "lower", "consistent"),
        ("3/n", "n^-0.75", "lower", "violated"),
        ("3/n", "1/n", "two-sided", "consistent"),
        ("3/n", "1/sqrt(n)", "two-sided", "violated"),
        ("3/n", "n^-1.5", "two-sided", "violated"),
        ("1/sqrt(n) + 20/n", "1/sqrt(n)", "upper", "consistent"),
        ("1/(n + 40)", "1/n", "upper", "consistent"),
        ("exp(-sqrt(n))", "1/n", "upper", "consistent"),
        ("min(1/n, 3000/n^2)", "1/n", "upper", "consistent"),
        ("max(1/n, 1/200)", "1/n", "upper", "violated"),
    ],
)
def test_one_axis(grid, mean, bound, direction, verdict):
    assert check(grid(mean), bound, direction=direction).verdict == verdict


@pytest.mark.parametrize(
    ("shape", "holds"),
    [
        ([*range(0, 34, 3), 31.5, 28, 23], True),  # one hump
        ([*range(0, 30, 3), 24, 21, 33, 30, 27], False),  # teeth on a rising line
    ],
)
def test_a_ratio_that_has_passed_its_peak_is_bounded(shape, holds):
    n = np.repeat(np.geomspace(10, 1e10, len(shape)), 20)
    y = np.exp(np.repeat(shape, 20)) / n * np.random.default_rng(0).gamma(50, 1 / 50, len(n))
    assert check({"n": n, "y": y}, "1/n").verdict.holds == holds


@pytest.mark.parametrize("mean", ["1/(n + 1000)", "(1 + 1/(1 + (1500/n)^3))/n"])
def test_a_ratio_that_levels_off_late_is_not_accused(grid, mean):
    assert check(grid(mean, trials=200), "1/n").verdict != "violated"


@pytest.mark.parametrize("ratio", ["n/(n + 10000)", "n/(n + 5000)", "1 - exp(-n/9000)"])
def test_a_ratio_that_is_bending_toward_a_plateau_asks_for_more_range(grid, ratio):
    result = check(grid(f"({ratio})/n", trials=200), "1/n")
    assert result.verdict == "inconclusive"
    assert "more range" in result.remedy[0]


@pytest.mark.parametrize("ratio", ["n", "n^2", "sqrt(n)*n/(n + 100)", "exp(n/1000)"])
def test_a_steep_rise_is_not_taken_for_saturation(grid, ratio):
    assert check(grid(f"{ratio}/n"), "1/n").verdict == "violated"


@pytest.mark.parametrize("power", [1, 2])
def test_a_vast_rise_over_few_levels_is_violated(grid, power):
    table = grid(f"n^{power}", n=np.geomspace(1, 1e8, 5), trials=10)
    assert check(table, "1 + 1/n").verdict == "violated"


def test_false_alarms_are_rare_under_heavy_noise(grid):
    verdicts = [check(grid("1/n", trials=10, shape=0.7), "1/n").verdict for _ in range(100)]
    assert verdicts.count("violated") <= 2


def test_a_violation_gives_the_exponent_and_the_nearest_bound(grid):
    result = check(grid("d/n", n=N, d=D), "sqrt(d)/n")
    exponent = result.violation.measured_exponent
    assert result.violation.label == "d grows"
    assert exponent.low < 1 < exponent.high < exponent.low + 0.1
    assert (str(result.fit.bound), result.fit.verdict) == ("d/n", "consistent")
    assert "fitted" in repr(result)


def test_tight_and_loose_axes_are_told_apart(grid):
    result = check(grid("2*sqrt(d)/n", n=N, d=D), "d/n")
    statuses = {report.label: report.status for report in result.directions}
    assert (statuses["n grows"], statuses["d grows"]) == ("tight", "loose")
    assert result.constant == pytest.approx(2 / np.sqrt(2), rel=0.2)


def test_an_error_that_needs_two_axes_to_move(grid):
    table = grid("sqrt(d*n)", n=D, d=D)
    assert check(table, "d + n").verdict == "consistent"
    assert check(table, "(d + n)/min(d, n)^0.4").verdict == "violated"


def test_each_term_may_have_its_own_constant(grid):
    table = grid("sqrt(d/n)/5 + 3*d/n", trials=100, n=N * 10, d=D / 2)
    result = check(table, "sqrt(d/n) + d/n")
    assert result.verdict == "consistent"
    assert result.reweighed is not None
    assert check(table, "sqrt(d/n)").verdict == "violated"


def test_a_term_that_takes_over_only_beyond_the_data_confirms_nothing(grid):
    assert check(grid("1/sqrt(n)"), "1e-9 + n^-1.5").verdict == "inconclusive"


def test_branches_are_reported(grid):
    result = check(grid("min(1/n, 0.005)"), "min(1/n + 1/n^2, 0.005)")
    assert [use.points for use in result.branches] == [4, 3]


def test_scattered_points_without_replicates(rng):
    n, d = 10 ** rng.uniform(1, 4, (2, 400))
    table = {"n": n, "d": d, "y": d / n * rng.lognormal(0, 0.3, 400)}
    assert check(table, "d/n").verdict == "consistent"
    assert check(table, "d^0.7/n").verdict == "violated"


def test_sweeps_say_that_joint_directions_are_untested(grid):
    parts = [grid("d/n", n=N, d=[2.0]), grid("d/n", n=[10.0], d=D)]
    table = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    result = check(table, "d/n")
    assert result.verdict == "consistent"
    assert "joint directions are untested" in result.untested
    assert check(table, "sqrt(d)/n").verdict == "violated"


def test_a_quantile_is_judged_where_the_mean_is_infinite(rng):
    n = np.repeat(N, 200)
    table = {"n": n, "y": np.abs(rng.standard_cauchy(len(n))) / n}
    assert check(table, "1/n", probability=0.8).verdict == "consistent"
    assert check(table, "n^-1.4", probability=0.8).verdict == "violated"


def test_too_few_trials_for_a_quantile_cannot_confirm_it(grid):
    result = check(grid("1/n"), "1/n", probability=0.999)
    assert result.verdict == "inconclusive"
    assert result.next_runs[0].trials == 5000


def test_zeros_stay_in(rng):
    n = np.repeat(N, 50)
    table = {"n": n, "y": rng.poisson(1, len(n)) / n}
    assert check(table, "1/n").verdict == "consistent"
    assert check(table, "n^-1.5").verdict == "violated"


def test_values_that_are_never_positive_obey_an_upper_bound_only():
    table = {"n": np.repeat(N, 3), "y": -np.linspace(1, 1.01, 21)}
    assert check(table, "1/n").verdict == "consistent"
    assert check(table, "1/n", direction="lower").verdict == "violated"


@pytest.mark.parametrize("levels", [5, 9, 40])
def test_exact_curves_without_replicates(levels):
    n = np.geomspace(10, 10_000, levels)
    assert check({"n": n, "y": 0.99**n}, "1/n").verdict == "consistent"
    assert check({"n": n, "y": n**-0.75}, "1/n").verdict == "violated"
    assert check({"n": n / 50, "y": 0.95 ** (n / 50)}, "0.9^n").verdict == "violated"


def test_a_short_range_asks_for_settings_beyond_it(grid):
    result = check(grid("1/n", n=[100, 150, 200, 300]), "1/n^2")
    assert result.verdict == "inconclusive"
    assert min(run.setting["n"] for run in result.next_runs) > 300
    assert "Run next" in repr(result)


def test_noise_asks_for_more_trials(grid):
    result = check(grid("1/n", trials=3, shape=0.5, n=[10, 30, 100, 300]), "1/n")
    assert result.verdict == "inconclusive"
    assert min(run.trials for run in result.next_runs) > 3


def test_hidden_logs_excuse_logarithms_but_not_powers(grid):
    assert check(grid("log(n)^2/n"), "1/n").verdict != "consistent"
    assert check(grid("log(n)^2/n"), "Otilde(1/n)").verdict == "consistent"
    assert check(grid("1/(n*log(n))"), "Thetatilde(1/n)").verdict == "consistent"
    assert check(grid("1/sqrt(n)"), "Otilde(1/n)").verdict != "consistent"
    assert check(grid("n^-0.1"), "Otilde(1/n)").verdict == "violated"


def test_a_pass_on_negative_values_alone_is_flagged():
    assert "negative" in check({"n": N, "y": -N}, "1/n").warnings[0]
    assert check({"n": N, "y": 1 / N}, "1/n").warnings == ()


@pytest.mark.parametrize("shape", [40, 1e30])
def test_a_loose_ratio_may_turn_up_just_before_the_bound_levels_off(grid, check, shape):
    table = grid("1e-4/b^2 + 1e-16", shape=shape, b=np.geomspace(1, 1e8, 13))
    assert check(table, "1e-7 + 3/b").verdict == "consistent"
    assert check(table, "3/b").violation.ratio_exponent.low > 0


@pytest.mark.parametrize(("growth", "holds"), [(0, True), (0.5, False)])
def test_a_term_that_falls_toward_a_fixed_one_caps_the_ratio(grid, check, growth, holds):
    first = grid("1/n^2", shape=40, n=np.geomspace(1, 1e6, 7), T=[1.0])
    second = grid(f"1e-12*T^{growth}", shape=40, n=[1e6], T=np.geomspace(2, 1e3, 7))
    table = {name: np.append(first[name], second[name]) for name in first}
    assert check(table, "1/n + 1/(T*sqrt(n))").verdict.holds == holds


def test_weights_that_are_far_apart_confirm_nothing(grid, check):
    table = grid("1e-3", n=np.geomspace(1, 1e8, 9))
    assert check(table, "1/n + 1e-3").verdict == "consistent"
    assert not check(table, "1/n + 1e-8").verdict.holds
