"""Lemmas about numbers."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest

import boundkit as bk
from boundkit.formulas.notation.read import read_lemma
from boundkit.inequalities.outcomes import (
    Contradictory,
    Counterexample,
    Divergent,
    Proved,
    Undecided,
)
from boundkit.inequalities.prove import prove

HOEFFDING = r"\log(1 - p + p e^t) - p t \le t^2/8", r"0 \le p \le 1; t \in \mathbb{R}"


def decide(statement, given, effort=1.0):
    (outcome,) = prove(read_lemma(statement, given.split("; ")), effort)
    return outcome


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        HOEFFDING,
        (r"p\log\frac{p}{q} + (1-p)\log\frac{1-p}{1-q} \ge 2(p-q)^2", r"p, q \in (0, 1)"),
        (r"(1+u)\log(1+u) - u \ge \frac{u^2}{2 + 2u/3}", r"u \ge 0"),
        (r"\cosh x \le e^{x^2/2}", r"x \in \mathbb{R}"),
        (r"x \le a^2 + 2b", r"x, a, b \ge 0; x \le a\sqrt{x} + b"),
        (r"(1 + 1/x)^x < e", "x > 0"),
        (r"(1-x)^n \le e^{-n x}", r"0 \le x \le 1; n \ge 1"),
        (r"2^n \ge n + 1", r"n \in \mathbb{Z}; n \ge 0"),
        (r"1 - e^{-x} \ge x/2", r"0 \le x \le 1.59"),
        (r"\lceil x \rceil \le 2x", r"x \ge 1/2"),
        (r"\log\frac{1}{1+e^{-x}} = x - \log(1+e^x)", r"x \in \mathbb{R}"),
        (r"x y \le 1/2", r"x, y \in \mathbb{R}; x^2 + y^2 = 1"),
        (r"(b e^{t a} - a e^{t b})/(b - a) \le e^{t^2 (b - a)^2/8}", "a < 0 < b"),
        (
            r"\sqrt{(a+c)^2 + (b+d)^2} \le \sqrt{a^2+b^2} + \sqrt{c^2+d^2}",
            r"a, b, c, d \in \mathbb{R}",
        ),
        (r"x \cdot \mathrm{sign}(x) = |x|", r"x \in \mathbb{R}"),
        (r"-p\log p - (1-p)\log(1-p) \le 2\sqrt{p(1-p)}\log 2", "0 < p < 1"),
        (r"a b \le a^p/p + b^q/q", "a, b > 0; p, q > 1; 1/p + 1/q = 1"),
        (r"x > 1.4", r"x > 0; x^2 = 2"),
        (r"b x + c \lesssim b^2/a + c", r"a, b, c > 0; a x^2 \le b x + c"),
    ],
)
def test_a_true_lemma_is_proved_in_a_few_lines(statement, given):
    outcome = decide(statement, given)
    assert isinstance(outcome, Proved)
    assert len(outcome.argument) <= 12
    assert outcome.argument[-1].startswith("The premises can hold")


def test_a_proof_names_what_it_trusts_and_no_more():
    algebraic = " ".join(decide(r"2 a b \le a^2 + b^2", r"a, b \in \mathbb{R}").trusts)
    assert "z3" in algebraic
    assert "exp" not in algebraic
    assert "bounds on exp" in " ".join(decide(r"\log x \le x - 1", "x > 0").trusts)


def test_a_hidden_constant_goes_to_compare_if_no_round_one_serves():
    outcome = decide(r"\log^{20} n \lesssim n^{0.01}", r"n \ge 3")
    assert "compare" in " ".join(outcome.trusts)
    assert isinstance(decide(r"d/n \lesssim \sqrt{d/n}", "d, n > 0"), Divergent)


def test_a_premise_that_hides_a_constant_gives_no_explicit_one():
    def outcome(statement):
        lemma = read_lemma(statement, ["d, n > 0", r"d \le n"])
        hiding = [replace(each, hidden_constant=each.premise == 1) for each in lemma.premises]
        return prove(replace(lemma, premises=tuple(hiding)))[0]

    assert isinstance(outcome(r"d/n \lesssim \sqrt{d/n}"), Proved)
    assert isinstance(outcome(r"d/n \le \sqrt{d/n}"), Undecided)


def test_the_solver_finds_a_failure_that_sampling_cannot():
    outcome = decide(r"(x - 1234.567)^2 + (y - x^2)^2 \ge 10^{-24}", r"x, y \in \mathbb{R}")
    x, y = outcome.witness["x"], outcome.witness["y"]
    assert (x - Fraction("1234.567")) ** 2 + (y - x**2) ** 2 < Fraction(1, 10**24)
    assert outcome.checked == "exact arithmetic"


def test_a_counterexample_gives_both_sides():
    outcome = decide(r"e^x \le 1 + x + x^2", r"x \le 2")
    x = outcome.witness["x"]
    assert (outcome.left, outcome.right) == pytest.approx((math.exp(x), 1 + x + x * x))
    assert outcome.left > outcome.right


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        (r"1/x \ge 1", r"0 \le x \le 1"),
        (r"x + \sqrt{x} \ge 0", r"x \in \mathbb{R}"),
        (r"x/x \le 1", r"x \in \mathbb{R}"),
        (r"e^{\log x} \le x", r"x \in \mathbb{R}"),
        (r"(\sqrt{x})^2 \ge x", r"x \in \mathbb{R}"),
        (r"x^p \ge 0", r"x \ge 0; p \in \mathbb{R}"),
        (r"y^2 \ge 0", r"x \in \mathbb{R}; y = \log x"),
    ],
)
def test_a_side_without_a_value_is_neither_proved_nor_refuted(statement, given):
    outcome = decide(statement, given)
    assert isinstance(outcome, Undecided)
    assert "has no value" in outcome.undefined


@pytest.mark.parametrize(
    "given", ["x > 1; x^2 < 1", r"x > 0; \log x > x", r"x \in \mathbb{Z}; 0 < x < 1"]
)
def test_contradictory_premises_prove_nothing(given):
    assert isinstance(decide(r"x \le x + 1", given), Contradictory)


def test_premises_that_are_not_shown_to_be_satisfiable_prove_nothing():
    outcome = decide(r"m \le m + 1", r"m, n \in \mathbb{N}; n \ge 1; m^2 = 2 n^2")
    assert isinstance(outcome, Undecided)


def test_each_link_of_a_chain_has_its_own_outcome():
    first, second = prove(read_lemma(r"x/(1+x) \le \log(1+x) \le x/2", ["x > 0"]))
    assert isinstance(first, Proved)
    assert isinstance(second, Counterexample)


def test_effort_is_work_so_the_outcome_repeats():
    assert decide(*HOEFFDING, effort=0.01) == Undecided("the effort allowed ran out")
    assert decide(*HOEFFDING) == decide(*HOEFFDING)


@pytest.mark.parametrize(
    "statement",
    [
        r"(a + b + c + 1)^{300} \ge 1",
        r"a^{10^{9}} + 1 \ge a",
        r"\sum_{i=1}^n i \ge 1",
        r"\Gamma(a) > 0",
    ],
)
def test_what_is_too_large_or_foreign_is_left_undecided(statement):
    assert isinstance(decide(statement, r"a, b, c > 0; n \in \mathbb{N}", 0.1), Undecided)


def test_a_failed_proof_leaves_the_verdict_of_the_search():
    assert bk.lemma(r"\Gamma(x) \ge 0.88", given=["x > 0"], budget="quick").verdict == "consistent"


@pytest.mark.parametrize(
    ("statement", "exact", "near"),
    [(r"\log x < x/e", "e", math.e), ("(x^2 - 2)^2 > 0", "sqrt(2)", math.sqrt(2))],
)
def test_a_strict_lemma_is_refuted_at_an_irrational_point(statement, exact, near):
    result = bk.lemma(statement, ["x > 0"], budget="quick")
    assert (result.verdict, result.exact_witness) == ("refuted", {"x": exact})
    assert result.witness["x"] == pytest.approx(near)


def test_a_cube_root_in_a_premise_does_not_imply_a_sign():
    assert isinstance(decide(r"x \ge 0", r"x \in \mathbb{R}; \sqrt[3]{x} \le 1"), Undecided)
    assert isinstance(decide(r"x \le 1", r"x \ge 0; \sqrt[3]{x} \le 1"), Proved)


def test_growth_too_slow_for_a_search_is_refuted_by_a_curve():
    result = bk.lemma(r"\log\log\log n \lesssim 1", [r"n \ge 100"], budget="quick")
    assert result.verdict == "refuted"
    assert "n = t" in result.summary


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        (r"1 \lesssim (n - 1)^{1/7} \log n", r"n \in \mathbb{Z}; n > 1"),
        (r"a \lesssim b", r"a, b > 0; c \in \mathbb{R}; a + c^2 \le 10^9 b"),
        (r"p x \lesssim_p x", "p, x > 0"),
    ],
)
def test_a_curve_that_leaves_the_premises_refutes_nothing(statement, given):
    assert isinstance(decide(statement, given, 0.3), Proved | Undecided)


def test_terms_that_swell_use_up_the_effort(monkeypatch):
    lemma = r"(a + b + c)^8 \ge a^8", "a, b, c > 0"
    assert isinstance(decide(*lemma), Proved)
    monkeypatch.setattr("boundkit.inequalities.effort._MOST_PRODUCTS", 100)
    assert decide(*lemma) == Undecided("the effort allowed ran out")
