"""A row a step: the rows of one run are one observation."""

import numpy as np
import pytest


def running_errors(rng, runs, steps=500, labelled=True):
    """Each has mean 0.798/sqrt(n)."""
    n = np.arange(1.0, steps + 1)
    errors = np.abs(rng.normal(size=(runs, steps)).cumsum(axis=1)) / n
    table = {"n": np.tile(n, runs), "y": errors.ravel()}
    return table | ({"seed": np.repeat(np.arange(runs), steps)} if labelled else {})


def test_single_runs_are_neither_accused_nor_trusted(rng, check):
    tables = [running_errors(rng, 1, labelled=False) for _ in range(30)]
    true = [check(table, "1/sqrt(n)") for table in tables]
    assert [result.verdict for result in true].count("violated") == 0
    assert all(check(table, "1/n").verdict != "consistent" for table in tables)
    intervals = [result.directions[0].measured_exponent for result in true]
    assert sum(found.low < -0.5 < found.high for found in intervals) >= 26


def test_thirty_runs_decide(rng, check):
    table = running_errors(rng, 30)
    assert check(table, "1/sqrt(n)").verdict == "consistent"
    assert check(table, "n^-0.8").verdict == "violated"
    assert check(table, "1/sqrt(n)", constant=2).verdict == "consistent"
    assert check(table, "1/sqrt(n)", constant=0.4).verdict == "violated"


@pytest.mark.parametrize("runs", [1, 5])
@pytest.mark.parametrize("claim", [{"constant": 0.8}, {"constant": 1.65, "probability": 0.9}])
def test_steps_are_not_trials_of_a_stated_constant(rng, check, runs, claim):
    verdicts = {check(running_errors(rng, runs), "1/sqrt(n)", **claim).verdict for _ in range(12)}
    assert verdicts == {"inconclusive"}


def test_one_run_decides_a_gross_margin_or_a_bound_on_every_run(rng, check):
    table = running_errors(rng, 1)
    assert check(table, "1/sqrt(n)", constant=0.01).verdict == "violated"
    assert check(table, "1/sqrt(n)", constant=20).verdict == "consistent"
    assert check(table, "1/sqrt(n)", constant=0.8, probability=1).verdict == "violated"


@pytest.mark.parametrize(("labelled", "source"), [(True, "by seed"), (False, "order of the rows")])
def test_the_result_says_what_was_assumed(rng, check, labelled, source):
    result = check(running_errors(rng, 5, labelled=labelled), "1/sqrt(n)")
    assert result.runs == 5
    assert source in result.text(verbose=False).replace("\n   ", "")
    assert "--independent" in result.assumed


def test_the_user_overrules_it(rng, check, grid):
    assert check(running_errors(rng, 5), "1/sqrt(n)", independent=True).runs is None
    table = grid("1/n", trials=10) | {"seed": np.tile(np.arange(10), 7)}
    assert check(table, "1/n").runs is None
    assert check(table, "1/n", runs="seed").runs == 10


def test_runs_may_stop_early_and_differ_in_another_parameter(rng, check):
    parts = [running_errors(rng, 12, 200) for _ in range(4)]
    table = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    table["d"] = np.repeat([1.0, 5, 25, 125], 2400)
    table["y"] *= np.sqrt(table["d"])
    table = {name: column[table["n"] <= 200 - 5 * table["seed"]] for name, column in table.items()}
    assert check(table, "sqrt(d/n)").verdict == "consistent"
    assert check(table, "d^0.1/sqrt(n)").violation.label == "d grows"


def test_a_run_that_was_logged_a_dozen_times_is_still_one_run(rng, check):
    steps = 2 ** np.arange(12) - 1
    tables = [running_errors(rng, 1, 2048, labelled=False) for _ in range(12)]
    tables = [{name: column[steps] for name, column in table.items()} for table in tables]
    assert all(check(table, "1/sqrt(n)", constant=0.8).verdict != "violated" for table in tables)
    assert check(tables[0], "1/sqrt(n)", constant=0.01).verdict == "violated"


def test_a_running_sum_is_smooth_but_not_exact(rng, check):
    for _ in range(12):
        table = running_errors(rng, 1, 3000, labelled=False)
        result = check(table | {"y": table["y"].cumsum()}, "sqrt(n)", constant=1.6)
        assert (result.runs, result.verdict.fails) == (1, False)
