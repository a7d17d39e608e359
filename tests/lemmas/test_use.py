"""A lemma's text in the command, in a claim, in an assertion and in a strategy."""

import json

import numpy as np
import pytest
from hypothesis import given

import boundkit as bk

ROOTS = r"\|A^{1/2} - B^{1/2}\|_F \le \|A - B\|_F^{1/2}"
PSD = ["--given", r"A, B \in \mathbb{R}^{d \times d}", "--given", r"A, B \succeq 0"]


def test_the_command_prints_the_reading_and_the_witness_in_twenty_lines(cli):
    outcome = cli("lemma", ROOTS, *PSD, "--budget", "quick")
    assert outcome.exit_code == 1 and len(outcome.stdout.splitlines()) <= 20
    assert "It fails at d = 2, A = [[" in outcome.stdout and "Read as: " in outcome.stdout


@pytest.mark.parametrize(
    "statement, premise, code",
    [
        ("-x <= x", "x >= 0", 0),
        ("x <= 1", "x >= 0", 1),
        ("x <= (1", "x >= 0", 2),
        ("x <= y", "x >= 0", 3),
    ],
)
def test_exit_codes_and_json(cli_json, statement, premise, code):
    exit_code, data = cli_json("lemma", statement, "--given", premise, "--budget", "quick")
    assert exit_code == code
    assert (
        code == 2
        or {"verdict", "witness", "ratio", "evaluations", "links", "reading"} <= data.keys()
    )


@pytest.mark.parametrize(
    "statement, premise",
    [
        (r"\log x \le x/3", "x > 0"),
        (r"\|x\|_1 \le 5\|x\|", r"x \in \mathbb{R}^d"),
        (r"x \lesssim 1", "x > 0"),
    ],
)
def test_the_plot_shows_a_ratio_that_passes_one(statement, premise):
    figure = bk.lemma(statement, premise, budget="quick").figure()
    ratios = figure.axes[0].lines[0].get_ydata()
    assert max(ratios) > 1.05 and len(ratios) > 3


def test_macros_and_bad_arguments():
    macros = r"\newcommand{\half}{\frac12}"
    assert bk.lemma(r"x \le \half x", "x > 0", macros=macros, budget="quick").witness == {"x": 1}
    for arguments in ((3,), ("x < 1", [3])):
        with pytest.raises(bk.BoundkitError, match="text"):
            bk.lemma(*arguments)


def verdict_of(given, **declared):
    claim = bk.Claim("example", **declared)
    claim.lemma(given=given)
    return claim.verify(budget="quick").verdict


def test_a_claims_own_statement_is_tested_under_its_hypotheses():
    assert verdict_of(["x > 0"], statement=r"x^2 \le x") == "refuted"
    assert verdict_of(["x > 0"], statement=r"x^2 \le x", hypotheses=["x <= 1"]).holds
    assert verdict_of([], statement=r"d/n \le 1", hypotheses=["n >= d"]).holds


def test_a_claims_constant_is_the_one_that_the_statement_hides():
    statement = r"(a + b)^2 \lesssim a^2 + b^2"
    assert verdict_of(["a, b > 0"], statement=statement, constant=2).holds
    assert verdict_of(["a, b > 0"], statement=statement, constant=1.9) == "refuted"


def test_assertions_take_a_lemmas_text():
    bk.testing.assert_holds(r"\log(1+x) \le x", given=["x > -1"], budget="quick")
    bk.testing.assert_fails(r"x \ge 100 x", given=["x > 0"], budget="quick")
    with pytest.raises(AssertionError, match="It fails at x = 1"):
        bk.testing.assert_holds(r"x \ge 100 x", given=["x > 0"], budget="quick")
    claim = bk.Claim("example", statement=r"x \ge 100 x")
    claim.lemma(given=["x > 0"])
    with pytest.raises(AssertionError, match="It fails at x = 1"):
        bk.testing.assert_property(claim)


@given(
    bk.strategies.from_premises(
        [
            r"A, B \in \mathbb{R}^{d \times d}",
            r"0 \prec A \preceq B",
            r"u \in \mathbb{R}^d",
            r"\|u\| = 1",
            "0 < t < 1",
            r"\sin(9t) > 0",
            "s = 2t",
        ]
    )
)
def test_a_strategy_draws_values_that_meet_the_premises(values):
    A, B, u, t = (values[name] for name in "ABut")
    assert A.shape == (values["d"],) * 2 and np.linalg.norm(u) == pytest.approx(1)
    assert min(np.linalg.eigvalsh(A)[0], np.linalg.eigvalsh(B - A)[0]) > -1e-12 * np.abs(B).max()
    assert 0 < t < 1 and np.sin(9 * t) > 0 and values["s"] == pytest.approx(2 * t)


def test_the_sample_lemmas_that_are_false_are_refuted(cases):
    samples = map(json.loads, (cases / "lemmas.jsonl").read_text("utf-8").splitlines())
    false = [sample for sample in samples if not sample["holds"]]
    verdicts = [bk.lemma(s["statement"], s["given"], budget="quick").verdict for s in false]
    assert verdicts == ["refuted"] * len(false)
