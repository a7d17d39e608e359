import math

import mpmath
import numpy as np
import pytest

import boundkit as bk
from boundkit.formulas.notation.read import read_lemma
from boundkit.lemmas.judge import judge_lemma

MATRICES = r"A, B \in \mathbb{R}^{d \times d}"
VECTORS = r"x, y \in \mathbb{R}^d"
LENGTH = r"n \in \mathbb{N}"


def searched(statement, *given, budget="quick"):
    return judge_lemma(read_lemma(statement, given), budget=budget, prove=False)


# With C as the first number the lemma is true and tight, and with the second it is false.
TIGHT = {
    "range": (r"\sin x \ge C x", "(2/\\pi)", "0.637", r"0 \le x \le \pi/2"),
    "blocks": (
        r"\begin{pmatrix} A & B \\ B^\top & C B^\top A^{-1} B \end{pmatrix} \succeq 0",
        "1",
        "0.99",
        MATRICES,
        r"A \succ 0",
    ),
    "divergence": (
        r"\mathrm{KL}(p \| q) \ge C \mathrm{TV}(p, q)^2",
        "2",
        "2.1",
        r"p, q \in \Delta_d",
        r"\mathrm{KL} is the relative entropy",
        r"\mathrm{TV} is the total variation distance",
    ),
    "modulus": (
        r"\||A| - |B|\|_F \le C\|A - B\|_F",
        r"\sqrt{2}",
        "1.1",
        MATRICES,
        r"|A| = (A^\top A)^{1/2}",
    ),
    "sparse": (r"\|x\|_1 \le C\|x\|", r"\sqrt{2}", "1.4", VECTORS, "x is 2-sparse"),
    "full rank": (
        r"\|A(A^\top A)^{-1}A^\top\|_{op} \le C",
        "1",
        "0.99",
        "A has full column rank",
    ),
    "cancellation": (
        r"p\log\frac pq + (1-p)\log\frac{1-p}{1-q} \ge C(p-q)^2",
        "2",
        "2.001",
        r"p, q \in (0,1)",
    ),
    "overflow": (r"\log(e^x + e^y) \le \max(x, y) + C", r"\log 2", "0.693", r"x, y \in \mathbb{R}"),
    "curve": (r"x + y \le C", r"\sqrt{2}", "1.414", r"x, y \in \mathbb{R}", "x^2 + y^2 = 1"),
    "root": (r"w \le C", "1", "0.99", r"0 < x \le 1", "w > 0", "w e^w = x e^x"),
    "long": (
        r"\sum_{t=1}^n \frac{a_t}{\sqrt{\sum_{s=1}^t a_s}} \le C\sqrt{\sum_{t=1}^n a_t}",
        "2",
        "1.9",
        LENGTH,
        "a_t > 0",
    ),
    "simplex": (
        r"\sum_{i=1}^n p_i^2 \ge C/n",
        "1",
        "1.001",
        LENGTH,
        r"p_i \ge 0",
        r"\sum_{i=1}^n p_i = 1",
    ),
    "recurrence": (r"n x_n \le C", "1", "0.8", LENGTH, r"x_1 \in (0,1)", "x_{t+1} = x_t - x_t^2"),
    "recursion": (r"a_n \le C", "2", "1.99", LENGTH, r"0 \le a_1 \le 1", r"a_{t+1} \le a_t/2 + 1"),
    "orthogonal": (
        r"\|x\| + \|y\| \le C\|x + y\|",
        r"\sqrt{2}",
        "1.41",
        VECTORS,
        r"\langle x, y\rangle = 0",
    ),
    "ball": (r"\|x\| \ge C\|y\|", "0.5", "0.501", VECTORS, r"\|x - y\| \le \|y\|/2"),
    "order": (r"A^{C} \preceq B^{C}", "0.5", "1.1", MATRICES, r"0 \preceq A \preceq B"),
    "between": (r"\|I - A/2\|_{op} \le C", "0.5", "0.499", MATRICES, r"I \preceq A \preceq 3I"),
    "frame": (
        r"\|UU^\top - VV^\top\|_F \le C\|U - V\|_F",
        r"\sqrt{2}",
        "1.4",
        r"U, V \in \mathbb{R}^{d \times k}",
        r"U^\top U = I",
        r"V^\top V = I",
    ),
    "projection": (
        r"\langle x, Px - x\rangle + \|Px - x\|^2 \le C\|x\|^2",
        "0",
        "(-0.001)",
        r"P \in \mathbb{R}^{d \times d}",
        "P symmetric",
        "P^2 = P",
        r"x \in \mathbb{R}^d",
    ),
    "identity": (
        r"\det(A + xx^\top) = \det(A)(1 + C x^\top A^{-1}x)",
        "1",
        "1.000001",
        MATRICES,
        r"A \succ 0",
        r"x \in \mathbb{R}^d",
    ),
    "entrywise": (r"\|\tanh(x) - \tanh(y)\| \le C\|x - y\|", "1", "0.99", VECTORS),
    "gaps": (r"\min_{i \ne j} |x_i - x_j| \le C/(n-1)", "1", "0.99", r"x \in [0,1]^n", "n > 1"),
    "powers of two": (r"\sum_{m=0}^{\lfloor \log_2 n \rfloor} 2^m \le C n", "2", "1.99", LENGTH),
    "whole run": (r"a_t \le C/t", "1", "0.7", "a_t > 0", "a_{t+1} = a_t - a_t^2", "1 < t < 30"),
    "covariance": (
        r"\Pr[\langle x, g\rangle \ge 1] \le e^{-C/\|x\|_A^2}",
        "0.5",
        "0.6",
        r"g \sim N(0, A)",
        r"A \in \R^{2 \times 2}",
        r"A \succeq I",
        r"x \in [0.01, 1]^2",
    ),
    "descent": (
        r"\|x_{t+1} - z\| \le (1 - C\mu/L)^t \|x_1 - z\|",
        "1",
        "1.01",
        r"f is \mu-strongly convex and L-smooth, z is a minimiser of f",
        r"x_1 \in \R^d",
        r"x_{s+1} = x_s - \nabla f(x_s)/L",
        r"t \le 5",
    ),
    "Jensen": (
        r"f(\frac1n\sum_{i=1}^n x_i) \le \frac{C}{n}\sum_{i=1}^n f(x_i)",
        "1",
        "1.01",
        "f is convex",
        r"x_i \in \R",
    ),
    "tail": (r"\Pr[Z \ge t] \le e^{-C t^2}", "0.5", "0.501", r"Z \sim N(0,1)", r"t \ge 0"),
}


@pytest.mark.parametrize("name", TIGHT)
def test_a_tight_lemma_passes_and_is_refuted_with_its_constant_cut(name):
    statement, true, false, *given = TIGHT[name]
    assert searched(statement.replace("C", true), *given).verdict == "consistent"
    assert searched(statement.replace("C", false), *given).verdict == "refuted"


def test_the_witness_is_small_and_fails_when_worked_out_by_other_means():
    result = bk.lemma(r"A^2 \preceq B^2", [MATRICES, r"0 \preceq A \preceq B"], budget="quick")
    d, A, B = (result.witness[name] for name in "dAB")
    assert d == 2 and np.all(np.abs([A, B]) <= 10) and np.all(np.array([A, B]) * 10 % 1 == 0)
    assert min(np.linalg.eigvalsh(A)[0], np.linalg.eigvalsh(B - A)[0]) > -1e-12
    assert np.linalg.eigvalsh(B @ B - A @ A)[0] < -1e-6
    assert "exact arithmetic" in result.recheck


def test_the_least_length_and_the_range_are_found():
    result = searched(r"\sum_{t=1}^n 1/t^2 \le 1.64", LENGTH)
    least = next(n for n in range(1, 999) if math.fsum(t**-2 for t in range(1, n + 1)) > 1.64)
    assert result.witness == {"n": least}
    assert f"n <= {least - 1}" in " ".join(result.mend)


def test_a_large_dimension_is_reached():
    assert searched(r"\|x\|_1 \le 20\|x\|_2", r"x \in \mathbb{R}^d").witness["d"] == 401


def test_the_sharpest_constant_and_the_range_are_offered():
    mend = " ".join(searched(r"\log x \le 0.36 x", "x > 0").mend)
    assert f"at least {math.floor(1e4 / math.e) / 1e4}" in mend
    low, high = (mpmath.findroot(lambda x: mpmath.log(x) - 0.36 * x, start) for start in (2, 4))
    assert f"x <= {math.floor(1e3 * low) / 1e3} or x >= {math.ceil(1e3 * high) / 1e3}" in mend


def test_a_range_may_end_far_from_one():
    (*_, mend) = searched(r"\log(1/x) \le 400", "0 < x < 1").mend
    assert float(mend.split(">= ")[1][:-1]) == pytest.approx(math.exp(-400), rel=1e-3, abs=0)


def test_an_induction_step_is_not_given_its_conclusion():
    given = [r"0 < a_t \le 1/t", "a_{t+1} = a_t - a_t^2", r"t \in \mathbb{N}"]
    assert searched(r"a_{t+1} \le 1/(t+1)", *given).verdict == "consistent"
    assert searched(r"a_{t+1} \le 0.9/(t+1)", *given).verdict == "refuted"


def test_a_premise_may_sum_up_to_a_size():
    assert searched(r"n \le 30", r"\sum_{k=1}^n 1/k \le 4").verdict == "consistent"
    assert searched(r"n \le 29", r"\sum_{k=1}^n 1/k \le 4").witness == {"n": 30}


def test_a_missing_premise_is_offered():
    result = searched(r"x^2 + xy \ge 0", "x > 0", r"y \in \mathbb{R}", budget="standard")
    assert "y >= 0" in " ".join(result.mend)


def test_the_failing_link_of_a_chain_is_named():
    result = searched(r"\sqrt{ab} \le \frac{a+b}{2} \le \min(a, b) \le a", "a, b > 0")
    assert [link.verdict for link in result.links] == ["consistent", "refuted", "consistent"]
    assert result.summary.startswith("Link 2 of 3") and "min(a, b)" in result.link


def test_the_sides_keep_the_statements_order():
    result = searched(r"x \ge 100 x", "x > 0")
    assert (result.witness, result.left, result.right) == ({"x": 1}, 1, 100)
    assert result.ratio == pytest.approx(100)


def test_a_strict_inequality_fails_only_at_a_certain_tie():
    assert searched("x + 1/x > 2", "x > 0").witness == {"x": 1}
    assert searched(r"\log(1 + x) < x", "x > 0").verdict == "consistent"


def test_rounding_inside_a_special_function_refutes_nothing():
    mills = r"\frac{t}{1+t^2}\frac{e^{-t^2/2}}{\sqrt{2\pi}} \le \Phi(-t)"
    assert searched(mills, "t > 10^{12}", r"\Phi is the standard normal cdf").verdict != "refuted"


def test_an_undeclared_symbol_makes_a_counterexample_inconclusive():
    result = searched(r"x \le y", "x > 0")
    assert result.verdict == "inconclusive" and result.undeclared == ("y",)
    assert "say what y is" in result.remedy[0]
    assert searched(r"x \le x + y^2", "x > 0").verdict == "consistent"


def test_a_side_with_no_value_is_a_finding():
    outside = searched(r"\sqrt{x} \ge 0", r"x \in \mathbb{R}")
    assert outside.verdict == "inconclusive" and "root of a negative" in outside.summary
    edge = searched(r"1/x \ge 1", r"x \in [0, 1]")
    assert edge.verdict == "consistent" and "x = 0" in edge.warnings[0]


def test_a_constraint_reports_its_share_and_one_never_met_is_no_pass():
    some = searched(r"x \le 9", r"x \in [0, 6]", r"\sin x \ge 1/2")
    assert some.verdict == "consistent" and 0 < some.share_met < 0.9
    assert "met the premises" in some.scope[-1]
    assert searched(r"x \le 9", "x > 0", r"\sin x \ge 2").verdict == "inconclusive"


@pytest.mark.parametrize(
    "given",
    [("x > 1", "x < 0"), (r"v \in \mathbb{R}^d", r"\|v\| < 0"), (r"A \succeq 2I", r"A \preceq I")],
)
def test_contradictory_premises_are_refused_and_named(given):
    with pytest.raises(bk.BoundkitError, match="contradictory") as refusal:
        bk.lemma("y < 1", ["y > 7", *given], budget="quick")
    assert given[-1] in str(refusal.value) and "y > 7" not in str(refusal.value)


@pytest.mark.parametrize(
    "statement, given",
    [
        (r"\sqrt{xy} \lesssim \min(x, y)", ["x, y > 0"]),
        (r"\log\frac{1}{1-x} \lesssim 1", ["0 < x < 1"]),
        (r"\|x\|_2 \lesssim \|x\|_\infty", [r"x \in \mathbb{R}^d"]),
        (r"\sum_{t=1}^n 1/t \lesssim 1", [LENGTH]),
        (r"\log(1+x) \asymp x", ["x > 0"]),
    ],
)
def test_a_hidden_constant_is_refuted_by_a_growing_family(statement, given):
    result = searched(statement, *given)
    assert result.verdict == "refuted" and result.family.ratios[-1] > 3 * result.family.ratios[0]


def test_a_slow_but_steady_power_of_the_size_refutes_a_hidden_constant_unless_capped():
    given = r"x \in \mathbb{R}^d"
    assert searched(r"\|x\|_3 \lesssim \|x\|_4", given, budget="standard").verdict == "refuted"
    assert not searched(r"\sum_{i=1}^n \min(n^{0.08}, 4) \lesssim n", LENGTH).verdict.fails


def test_an_equation_that_follows_from_another_leaves_no_doubt():
    result = searched(r"\|BA\|_F = \|A\|_F", MATRICES, r"B^\top B = BB^\top = I")
    assert result.verdict == "consistent"
    assert searched(r"\|B\|_F \ge 0", MATRICES, "B^3 = B").verdict == "inconclusive"


def test_a_hidden_constant_is_refuted_by_a_zero_right_side():
    result = searched(r"\|x\| \lesssim \|x + y\|", VECTORS)
    assert (result.verdict, result.right, result.ratio) == ("refuted", 0, math.inf)


@pytest.mark.parametrize(
    "statement, given",
    [
        (r"x^{10} \lesssim e^x", ["x > 0"]),
        (r"\log p \lesssim \log(p/s)", [r"1 \le s \le p^{0.99}", r"p \ge 4"]),
        (r"\frac{1}{1 - x + 10^{-15}} \lesssim 1", ["0 < x < 1"]),
        (r"\|x\|_1 \lesssim \|x\|_2", [r"x \in \mathbb{R}^d", r"d \le 500"]),
        (r"\|x\|_1 \lesssim \|x\|_2", [r"x \in \mathbb{R}^d", r"d \le 1/c", r"c \ge 0.01"]),
        (r"\min(n, 10^7) \lesssim \sum_{t=1}^n 2^{-t}", [LENGTH]),
        (r"\|A\|_F \lesssim_d \|A\|_{op}", [r"A \in \mathbb{R}^{d \times d}"]),
        (r"\|A^{-1} - B^{-1}\|_F \lesssim \|A - B\|_F", [MATRICES, r"A, B \succeq I/10"]),
    ],
)
def test_a_large_ratio_under_a_ceiling_refutes_nothing(statement, given):
    assert not searched(statement, *given).verdict.fails


def test_the_prover_has_the_last_word_on_what_the_search_left():
    proved = bk.lemma(r"\log(1 + x) \le x", "x > -1", budget="quick")
    assert proved.verdict == "proved" and proved.argument and proved.evaluations > 0
    given = [r"f : \mathbb{R}^d \to \mathbb{R}", "f is convex and 1-Lipschitz", VECTORS]
    refuted = bk.lemma(r"f(x) - f(y) \le \|x - y\|/2", given, budget="quick")
    assert refuted.verdict == "refuted" and refuted.function


@pytest.mark.parametrize(
    ("statement", "premise", "verdict"),
    [
        (r"-p\log p - (1-p)\log(1-p) \le 0.7", r"p \in [0, 1]", "proved"),
        (r"p\log p < 0", r"0 \le p < 1", "refuted"),
        (r"\frac1p p\log p < 0", r"0 \le p < 1", "consistent"),
        (r"p\log p \ge -1", r"p \in \mathbb{R}", "inconclusive"),
        (r"\sqrt p\log\sqrt p \ge -1", r"p \in \mathbb{R}", "inconclusive"),
    ],
)
def test_zero_log_zero_is_zero_and_nothing_else_gets_a_value(statement, premise, verdict):
    assert bk.lemma(statement, premise, budget="quick").verdict == verdict


def test_a_definite_matrix_with_a_negative_trace_is_a_contradiction():
    with pytest.raises(bk.BoundkitError, match="A positive definite"):
        bk.lemma(r"\det A \le 0", [r"A \succ 0", r"\mathrm{tr}(A) < 0"], budget="quick")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (r"\mathcal{F}_{\mu,L}", r"\mu-strongly convex and L-smooth"),
        (r"\mathcal{F}_{0,L}(\mathbb{R}^d)", "convex and L-smooth"),
        (r"\mathcal{F}_{\mu,\infty}", r"\mu-strongly convex"),
        (r"C_L^{1,1}", "L-smooth"),
    ],
)
def test_a_class_of_functions_may_be_given_by_its_name(name, words):
    named, described = (
        read_lemma(r"f(x) \le f(y)", [VECTORS, said]).functions
        for said in (rf"f \in {name}", f"f is {words}")
    )
    assert named == described


def test_a_seed_replays_the_search():
    first, second = (
        bk.lemma(r"\|x\|_1 \le 2\|x\|", r"x \in \mathbb{R}^d", rng=3, budget="quick") for _ in "12"
    )
    assert (first.exact_witness, first.evaluations) == (second.exact_witness, second.evaluations)
