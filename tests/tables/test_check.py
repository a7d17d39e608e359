import shlex
from pathlib import Path

import numpy as np
import pytest

import boundkit as bk
from boundkit.tables import check as check_module
from boundkit.tables.export import write_table

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "regression.csv"


@pytest.fixture
def runs():
    """Squared errors of a mean in d dimensions, which are d/n on average."""
    n, d, seed = (
        x.ravel() for x in np.meshgrid(10 ** np.arange(2, 7), [4, 16, 64, 256], range(10))
    )
    risk = np.random.default_rng(0).chisquare(d) / n
    return {"n": n, "d": d, "seed": seed, "risk": risk}


@pytest.fixture
def path(runs, tmp_path):
    write_table(runs, tmp_path / "my runs.csv")
    return tmp_path / "my runs.csv"


@pytest.fixture
def judged(monkeypatch):
    """The samples that reach the judge."""
    samples, judge = [], check_module.judge

    def record(sample, bound):
        samples.append(sample)
        return judge(sample, bound)

    monkeypatch.setattr(check_module, "judge", record)
    return samples


@pytest.mark.parametrize(
    ("bound", "options", "verdict"),
    [
        ("d/n", {}, "consistent"),
        ("d/n", {"direction": "two-sided"}, "consistent"),
        ("sqrt(d)/n", {}, "violated"),
        ("d/sqrt(n)", {}, "consistent"),
        ("d/sqrt(n)", {"direction": "lower"}, "violated"),
        ("risk ≳ d/sqrt(n)", {}, "violated"),
        ("Otilde(d/n)", {}, "consistent"),
        ("Otilde(d/n^2)", {}, "violated"),
    ],
)
def test_verdicts(runs, bound, options, verdict):
    assert bk.check(runs, bound, value="risk", **options).verdict == verdict


def test_hidden_logs_are_not_held_against_a_bound():
    n = np.geomspace(3, 3e4, 13)
    table = {"n": n, "risk": np.log(n) ** 3 / n}
    assert bk.check(table, "1/n", value="risk").verdict != "consistent"
    assert bk.check(table, "Otilde(1/n)", value="risk").verdict == "consistent"
    assert bk.check({"n": n, "y": np.log(n)}, "Otilde(1)", value="y").verdict == "consistent"


def test_an_explicit_constant_and_its_tolerance():
    table = {"k": [1, 3, 6], "gap": [1, 0.333, 0.167]}
    assert bk.check(table, "1/k", value="gap", constant=1).verdict == "violated"
    assert bk.check(table, "1/k", value="gap", constant=1, tolerance=0.01).verdict == "consistent"


def test_a_probability_takes_its_symbol_from_let():
    n = np.repeat([100, 1000, 10_000], 2000)
    table = {"n": n, "error": np.random.default_rng(0).binomial(n, 0.5) / n - 0.5}
    options = {"value": "abs(error)", "probability": "1 - delta", "let": {"delta": 0.05}}
    hoeffding = "sqrt(log(2/delta)/(2*n))"
    assert bk.check(table, hoeffding, constant=1, **options).verdict == "consistent"
    assert bk.check(table, hoeffding, constant=0.5, **options).verdict == "violated"


@pytest.mark.parametrize(
    ("mpi", "bound", "code"),
    [("OpenMPI", "log(p)", 1), ("OpenMPI", "p*log(p)", 0), ("IntelMPI", "log(p)", 1)],
)
def test_real_timings_of_mpi(cli, cases, mpi, bound, code):
    options = f"--value median --let p=Ranks --where mpi={mpi} --where variable=MPI_Allgather"
    outcome = cli("check", cases / "mpi-collectives.csv", "--bound", bound, *options.split())
    assert outcome.exit_code == code


def test_real_timings_leave_a_short_axis_untested(cases):
    where = {"region": "main()"}
    result = bk.check(cases / "relearn.csv", "n*log(n)*log(p)", value="time", where=where)
    assert not result.verdict.fails
    assert any("n" in item.replace(",", " ").split() for item in result.untested)


@pytest.mark.parametrize(
    "value", ["test error - max", "`Test Error` - max", r"\frac{test error - max}{1}", "excess"]
)
def test_formulas_over_awkward_names(runs, judged, value):
    table = {"sample size": runs["n"], "D": runs["d"], "max": 0.5, "test error": runs["risk"] + 0.5}
    let = {"n": "sample size"} | ({"excess": "test error - 0.5"} if value == "excess" else {})
    bk.check(table, "d/n", value=value, let=let)
    np.testing.assert_allclose(judged[0].values, runs["risk"])


@pytest.mark.parametrize(
    ("bound", "let", "axes"),
    [
        ("d/n", {}, {"d", "n"}),
        ("1/m", {"m": "n/d"}, {"d", "n"}),
        ("d/m", {"m": "n + d"}, {"d", "m"}),
        ("d/n*log(1/delta)", {"delta": "1/n"}, {"d", "n"}),
        ("d*h", {"h": "1/n"}, {"d", "h"}),
        ("s*d/n", {"s": 2}, {"d", "n"}),
        ("1", {}, {"d", "n"}),
    ],
)
def test_axes(runs, judged, bound, let, axes):
    runs["seconds"] = np.random.default_rng(1).uniform(1, 2, len(runs["n"]))
    bk.check(runs, bound, value="risk", let=let)
    assert set(judged[0].axes) == axes


def test_columns_outside_the_bound_are_pointed_out(runs):
    runs["method"] = np.where(runs["seed"] < 5, "a", "b")
    first, second = bk.check(runs, "1/n", value="risk").warnings[:2]
    assert first.startswith("d varies but is not in the bound")
    assert "--by method" in second


def test_where_compares_numbers_as_numbers(runs, judged):
    runs["rate"] = np.where(runs["seed"] < 5, 0.1, 0.2).astype(np.float32)
    bk.check(runs, "d/n", value="risk", where={"RATE": "1e-1", "d": ["4.0", 64]})
    assert len(judged[0].values) == 50


def test_where_reports_a_label_that_nearly_matched():
    table = {"m": ["ols", "OLS", "ols", "x"], "n": [1, 2, 3, 4], "y": [1, 1, 1, "crashed"]}
    result = bk.check(table, "n", value="y", where={"m": "ols"})
    assert "'OLS' at the table row 2" in result.warnings[0]


def test_missing_rows_block_consistent_but_not_violated(runs):
    runs["risk"][[3, 17]] = np.nan
    result = bk.check(runs, "d/n", value="risk")
    assert result.verdict == "inconclusive"
    assert "2 of 200 (the table rows 4, 18)" in result.warnings[0]
    assert bk.check(runs, "d/n^2", value="risk").verdict == "violated"
    skipped = bk.check(runs, "d/n", value="risk", skip_missing=True)
    assert (skipped.verdict, skipped.warnings) == ("consistent", result.warnings)


def test_a_diverged_run_is_evidence(runs):
    runs["risk"][9] = np.inf
    result = bk.check(runs, "d/n", value="risk", skip_missing=True)
    assert not result.verdict.holds
    assert "row 10" in result.warnings[0]


def test_groups_get_their_own_verdicts_and_one_plot(cli_json, tmp_path):
    options = ["--bound", "sigma^2*d/n", "--value", "risk", "--by", "method"]
    code, data = cli_json("check", EXAMPLE, *options, "--plot", tmp_path / "by.png")
    assert (code, data["verdict"]) == (1, "violated")
    verdicts = {label: group["verdict"] for label, group in data["groups"].items()}
    assert verdicts == {"ols": "consistent", "ridge": "violated"}
    assert (tmp_path / "by.png").read_bytes().startswith(b"\x89PNG")


def test_a_group_without_a_complete_row_is_inconclusive(runs):
    runs["risk"][runs["seed"] >= 5] = np.nan
    result = bk.check(runs | {"late": runs["seed"] >= 5}, "d/n", value="risk", by="late")
    assert result.verdict == result.groups["True"].verdict == "inconclusive"
    assert "late = True: Rows with a missing or NaN risk: 100 of 100" in str(result)


def test_the_replay_command_repeats_the_result(cli_json, path):
    options = {"let": {"m": "2*n"}, "where": {"d": [4, 64]}, "macros": r"\newcommand{\size}{m}"}
    result = bk.check(path, r"\frac{d}{\size}", value="risk", direction="lower", **options)
    _, again = cli_json(*shlex.split(result.replay)[1:])
    assert (again["verdict"], again["constant"]) == (result.verdict, result.constant)


def test_standard_input(cli, path):
    outcome = cli("check", "-", "--bound", "d/n^2", "--value", "risk", stdin=path.read_text())
    assert outcome.exit_code == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--value rsk", "Did you mean 'risk'"),
        ("--value 'risk/sed'", "Did you mean 'seed'"),
        ("--value 3", "uses no column"),
        ("--bound d/nn_T", "--let nn_T="),
        ("--bound s*d/n", "Did you mean 'seed'"),
        ("--bound dn", "write d*n"),
        ("--bound C*d/n", "leave it out"),
        ("--bound d/n/N", "both match the column 'n'"),
        (
            "--bound '(d - 5)/n'",
            "runs.csv line 2: The bound (d - 5)/n is negative",
        ),
        ("--bound '1/log(n/1000)^2'", "runs.csv line 12: The bound"),
        ("--bound 'd/n >= risk'", "holds the measured 'risk'"),
        ("--bound 'risk <= d/n' --lower", "Drop the one that is wrong"),
        ("--let dd=4", "Did you mean 'd'"),
        ("--where d=5", "Available: 4, 16, 64, 256"),
        ("--by risk", "200 groups"),
        ("--constant -1", "positive number"),
        ("--probability 95", "at most 1"),
        ("--lower --two-sided", "not both"),
    ],
)
def test_bad_input_exits_2_and_says_why(cli, path, options, message):
    outcome = cli("check", path, "--bound", "d/n", "--value", "risk", *shlex.split(options))
    assert outcome.exit_code == 2
    assert message in outcome.stderr
