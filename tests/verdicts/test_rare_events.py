"""Seeing nothing confirms nothing."""

import numpy as np
import pytest
from scipy import stats

import boundkit as bk
from boundkit.verdicts.data.events import exact_limits


def coins(rng, chance, trials, levels=(1e-3, 1e-4, 1e-5)):
    delta = np.repeat(levels, trials)
    return {"delta": delta, "y": 1.0 * (rng.random(len(delta)) < chance * delta)}


@pytest.mark.parametrize("events", [0, 1, 7, 40])
def test_the_limits_for_zeros_and_ones_are_clopper_and_pearsons(events):
    count = np.array([float(events)])
    with np.errstate(all="ignore"):
        limits = exact_limits(count, count, np.array([40.0]), np.ones(1), 0.025)
    assert np.ravel(limits) == pytest.approx(stats.binomtest(events, 40).proportion_ci(0.95))


@pytest.mark.parametrize("direction", ["upper", "lower"])
@pytest.mark.parametrize("constant", [1, None])
def test_no_event_decides_nothing_and_the_trials_are_named(rng, check, direction, constant):
    result = check(coins(rng, 0, 30), "delta", constant=constant, direction=direction)
    assert result.verdict == "inconclusive"
    needed = {run.setting["delta"]: run.trials for run in result.trials_needed}
    assert needed == {1e-3: 10**4, 1e-4: 10**5, 1e-5: 10**6}
    assert "1e6" in result.summary


@pytest.mark.parametrize(("chance", "verdict"), [(0.8, "consistent"), (3, "violated")])
def test_enough_trials_decide(rng, check, chance, verdict):
    table = coins(rng, chance, 5000, (0.1, 0.03, 0.01, 0.003))
    assert check(table, "delta", constant=1).verdict == verdict


def test_events_too_few_at_each_setting_count_together(rng, check):
    result = check(coins(rng, 3, 300, np.linspace(1e-3, 2e-3, 40)), "delta", constant=1)
    assert result.verdict == "violated"


def test_an_experiment_takes_the_trials_that_its_bound_needs():
    claim = bk.Claim("tail", at_most="delta", constant=1)

    @claim.experiment(delta=bk.sweep(1e-5, 1e-3))
    def fails(delta, *, trials, rng):
        return 1.0 * (rng.random(trials) < 10 * delta)

    assert claim.verify().verdict == "violated"


@pytest.mark.parametrize(
    ("draw", "constant"),
    [
        (lambda rng, n: 1.0 * (rng.random(len(n)) < 1 / n), 0.5),
        (lambda rng, n: rng.lognormal(-4.5, 3, len(n)) / n, 0.9),
    ],
)
def test_a_lower_bound_is_not_accused_of_what_was_not_seen(rng, check, draw, constant):
    n = np.repeat(np.geomspace(100, 1e5, 7), 30)
    for _ in range(15):
        result = check({"n": n, "y": draw(rng, n)}, "1/n", constant=constant, direction="lower")
        assert result.verdict == "inconclusive"


def test_a_heavy_tail_still_violates_a_bound_that_is_far_too_small(rng, check):
    n = np.repeat(np.geomspace(100, 1e5, 7), 300)
    table = {"n": n, "y": rng.lognormal(-2, 2, len(n)) / n}
    assert check(table, "1/n", constant=0.2).verdict == "violated"
    assert check(table, "1/n", constant=0.8).verdict == "inconclusive"


def test_a_product_whose_mean_is_never_seen(rng, check):
    n = np.repeat(8.0 * np.arange(1, 12), 60)
    table = {"n": n, "y": np.exp(rng.normal(-n / 2, np.sqrt(n)))}  # the mean is 1
    assert check(table, "1/n").verdict == "inconclusive"
    assert check(table, "n^0", direction="lower").verdict == "inconclusive"


@pytest.mark.parametrize(
    ("trials", "draw"),
    [
        (5, lambda rng, n: rng.lognormal(-4.5, 3, len(n)) / n),
        (300, lambda rng, n: rng.exponential(size=len(n)) * (rng.random(len(n)) < 1 / n)),
    ],
)
def test_few_values_do_not_show_how_large_the_unseen_ones_are(rng, check, trials, draw):
    n = np.repeat(np.geomspace(10, 1e4, 7), trials)
    for _ in range(12):
        result = check({"n": n, "y": draw(rng, n)}, "0.9/n", constant=1, direction="lower")
        assert result.verdict == "inconclusive"


def test_a_frequency_of_zero_confirms_nothing(check):
    delta = [0.1, 1e-2, 1e-4, 1e-6]
    for frequencies in ([0, 0, 0, 0], [0.07, 0.01, 0, 0]):
        table = {"delta": delta, "y": frequencies}
        assert check(table, "delta", constant=1).verdict == "inconclusive"
        assert check(table, "delta", constant=1, probability=1).verdict == "consistent"
