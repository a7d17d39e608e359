"""Closed forms agree with SciPy, tails stay accurate, and a simulation never refutes."""

import math

import mpmath
import numpy as np
import pytest
from scipy import stats

import boundkit as bk
from boundkit.formulas.notation import tails
from boundkit.formulas.notation.read import read_lemma
from boundkit.lemmas.evaluating.floats import FLOATS
from boundkit.lemmas.evaluating.program import Program
from boundkit.lemmas.evaluating.scope import Scope
from boundkit.lemmas.probability.closed_form import closed_form

t, p, c, n = 1.3, 0.3, -0.4, 6
a = np.array([0.5, -1, 2, 0.1, 0, 1.5])
Z, COINS, POISSON = stats.norm(), stats.binom(n, p), stats.poisson(t)
NORMAL, GAUSSIANS = "X ~ N(c, t^2)", r"X_1, \dots, X_n i.i.d. N(0, 1)"
SIGNS, VECTOR = r"X_1, \dots, X_n i.i.d. Rademacher", r"X \sim N(0, t I_n)"


def largest(law, function=lambda x: x):
    return law.expect(lambda x: function(x) * n * law.cdf(x) ** (n - 1))


CASES = [
    ("P(X > 30)", NORMAL, lambda: stats.norm(c, t).sf(30)),
    ("P(|X - c| >= 2)", NORMAL, lambda: 2 * Z.sf(2 / t)),
    ("P(|X| >= c)", NORMAL, lambda: 1),
    ("P(c X > 1)", NORMAL, lambda: stats.norm(c, t).cdf(1 / c)),
    ("P(X^2 <= p)", NORMAL, lambda: np.diff(stats.norm(c, t).cdf([-(p**0.5), p**0.5]))[0]),
    ("P(0 < X <= 1)", NORMAL, lambda: np.diff(stats.norm(c, t).cdf([0, 1]))[0]),
    ("P(X > 1 or X < -2)", NORMAL, lambda: 1 - np.diff(stats.norm(c, t).cdf([-2, 1]))[0]),
    ("P(exp(X) > 2)", NORMAL, lambda: stats.norm(c, t).sf(math.log(2))),
    ("E[X^4] + Var(X)", NORMAL, lambda: stats.norm(c, t).moment(4) + t * t),
    ("E[exp(p X - X^2)]", NORMAL, lambda: stats.norm(c, t).expect(lambda x: np.exp(p * x - x * x))),
    ("E|X - c|^p", NORMAL, lambda: stats.halfnorm(0, t).expect(lambda x: x**p)),
    ("E[exp(c |X - c|)]", NORMAL, lambda: stats.halfnorm(0, t).expect(lambda x: np.exp(c * x))),
    (r"\E (X - 1)_+", NORMAL, lambda: stats.norm(c, t).expect(lambda x: x - 1, lb=1)),
    ("E[max(X, Y)]", "X, Y iid N(0, 1)", lambda: 1 / math.sqrt(math.pi)),
    ("P(X^2 + Y^2 > t)", "X, Y iid N(0, 1)", lambda: math.exp(-t / 2)),
    ("P(X + Y > 2)", "X, Y iid Poisson(t)", lambda: stats.poisson(2 * t).sf(2)),
    ("E[1/X]", r"X \sim \chi^2_n", lambda: 1 / (n - 2)),
    (r"\E[X^2 \mathbb{1}\{X > -10^6\}]", "X ~ N(0, 1)", lambda: 1),
    ("P(X - 2Y > t)", "X, Y iid N(0, 1)", lambda: Z.sf(t / math.sqrt(5))),
    (r"P(\sum_i a_i X_i > t)", GAUSSIANS, lambda: Z.sf(t / np.linalg.norm(a))),
    (r"P(\frac1n \sum_i X_i^2 \ge 40)", GAUSSIANS, lambda: stats.chi2(n).sf(40 * n)),
    (r"\E \max_i X_i", GAUSSIANS, lambda: largest(Z)),
    (r"\E \min_i X_i", GAUSSIANS, lambda: -largest(Z)),
    (r"\E \max_i X_i^2", GAUSSIANS, lambda: largest(stats.halfnorm(), np.square)),
    (r"P(\max_i |X_i| > 20)", GAUSSIANS, lambda: 2 * n * Z.sf(20)),
    (r"P(\max_i X_i \le t)", GAUSSIANS, lambda: Z.cdf(t) ** n),
    (r"\E\|X\|", VECTOR, lambda: stats.chi(n).mean() * math.sqrt(t)),
    (r"\E\|X\|_\infty", VECTOR, lambda: largest(stats.halfnorm()) * math.sqrt(t)),
    (r"\E\|X\|_1", VECTOR, lambda: n * stats.halfnorm().mean() * math.sqrt(t)),
    (r"P(\|X\| \le 2)", VECTOR, lambda: stats.chi2(n).cdf(4 / t)),
    (r"\E e^{\langle a, X\rangle}", VECTOR, lambda: math.exp(t * (a @ a) / 2)),
    (r"P(|\sum_i X_i| \ge 2)", SIGNS, lambda: 1 - 20 / 64),
    (r"P(|\sum_i X_i| > 2)", SIGNS, lambda: 14 / 64),
    (r"\E|\sum_i X_i|", SIGNS, lambda: stats.binom(n, 0.5).expect(lambda k: abs(2 * k - n))),
    (r"\E \exp(t\sum_i a_i X_i)", SIGNS, lambda: np.cosh(t * a).prod()),
    (r"\E (1 + \sum_i a_i X_i)^2", SIGNS, lambda: 1 + a @ a),
    ("P(X >= 2) + 2 P(X > 2)", "X ~ Bin(n, p)", lambda: COINS.sf(1) + 2 * COINS.sf(2)),
    ("P(X < t) + 2 P(X = 3)", "X ~ Bin(n, p)", lambda: COINS.cdf(1) + 2 * COINS.pmf(3)),
    ("P(X > n) + P(X != 0)", "X ~ Bin(n, p)", lambda: COINS.sf(0)),
    ("E[X^3] + E[1/(1+X)]", "X ~ Bin(n, p)", lambda: COINS.expect(lambda k: k**3 + 1 / (1 + k))),
    ("P(X >= 50)", "X ~ Poisson(t)", lambda: POISSON.sf(49)),
    ("P(X <= 2) + E[X^3]", "X ~ Poisson(t)", lambda: POISSON.cdf(2) + POISSON.moment(3)),
    ("E[2/(1 + X)]", "X ~ Poisson(t)", lambda: POISSON.expect(lambda k: 2 / (1 + k))),
    ("E|t - 2X|", "X ~ Poisson(t)", lambda: POISSON.expect(lambda k: abs(t - 2 * k))),
    ("E|X - c|", "X ~ Poisson(t)", lambda: t - c),
    ("E[min(X, 2)]", "X ~ Poisson(t)", lambda: POISSON.expect(lambda k: np.minimum(k, 2))),
    (
        r"\E\|a - 2\operatorname{diag}(a)X\|^2",
        VECTOR,
        lambda: (1 + 4 * t) * a @ a,
    ),
    ("E[X]", r"X \sim \mathrm{Geom}(p) on \{1, 2, \dots\}", lambda: 1 / p),
    ("E[min(X, Y)]", "X, Y iid Exp(t)", lambda: 1 / (2 * t)),
    ("P(max(X, Y, W) < p)", "X, Y, W iid U(0, 1)", lambda: p**3),
    (
        r"\E[(1 + \sum_i a_i X_i)^4]",
        r"X_1, \dots, X_n i.i.d. Ber(p)",
        lambda: sum(
            (1 + a @ x) ** 4 * p ** sum(x) * (1 - p) ** (n - sum(x)) for x in np.ndindex(*[2] * n)
        ),
    ),
    ("E[exp(c X)]", "X ~ Poisson(t)", lambda: POISSON.expect(lambda k: np.exp(c * k))),
    ("P(X > 3) + Var(X)", "X ~ Geom(p)", lambda: stats.geom(p).sf(3) + stats.geom(p).var()),
    ("P(sum_i X_i < 2)", "X_1, ..., X_n iid Exp(t)", lambda: stats.gamma(n, 0, 1 / t).cdf(2)),
    ("E[max_i X_i]", "X_1, ..., X_n iid Exp(t)", lambda: 2.45 / t),
    ("E[min_i X_i]", "X_1, ..., X_n iid U(c, t)", lambda: c + (t - c) / (n + 1)),
    ("E[exp(X)]", "X ~ Unif[c, t]", lambda: (math.exp(t) - math.exp(c)) / (t - c)),
    ("E[log(X)]", r"X \sim \chi^2_n", lambda: stats.chi2(n).expect(np.log)),
    (
        "P(X > p) + E[sqrt(X)]",
        "X ~ Beta(2, t)",
        lambda: stats.beta(2, t).sf(p) + stats.beta(2, t).expect(np.sqrt),
    ),
    ("P(|X| > 1) + E[X^2]", "X ~ Laplace(0, t)", lambda: math.exp(-1 / t) + 2 * t * t),
]


@pytest.mark.parametrize(("formula", "law", "expected"), CASES, ids=[case[0] for case in CASES])
def test_a_closed_form_has_its_value(formula, law, expected):
    lemma = closed_form(read_lemma(f"{formula} = 0", [law, r"a \in \R^n", "t > 0", "c real"]))
    assert not lemma.random
    values = {name: np.array([value]) for name, value in {"t": t, "p": p, "c": c, "a": a}.items()}
    program = Program(lemma)
    with np.errstate(all="ignore"):
        scope = Scope(program, FLOATS, values | {"n": np.float64(n)})
        value = scope[program.compile(lemma.links[0].left)]
    np.testing.assert_allclose(value, expected(), rtol=1e-7)


@pytest.mark.parametrize(
    "formula",
    [r"\E[X_1 \sum_i X_i]", r"P(X_1 > \max_i X_i - 1)", r"\E[\sum_i X_i \cdot \max_j X_j^3]"],
)
def test_statistics_of_the_same_copies_are_not_taken_as_independent(formula):
    assert closed_form(read_lemma(f"{formula} = 0", GAUSSIANS)).random


@pytest.mark.parametrize("formula", ["P(max(X, Y) > max(X, W) + 1)", "P(max(X, Y) > Y + 1)"])
def test_extremes_that_share_a_variable_are_not_taken_as_independent(formula):
    assert closed_form(read_lemma(f"{formula} = 0", "X, Y, W iid Exp(1)")).random


@pytest.mark.parametrize(("shape", "x"), [(60, 30), (60, 60), (200, 500), (0.5, 900), (1000, 1)])
def test_the_continued_fractions_agree_with_the_series(shape, x):
    with mpmath.workprec(128):
        shape, x, mp = mpmath.mpf(shape), mpmath.mpf(x), mpmath.mp
        share = x / (x + 70)
        pairs = [
            (tails.gamma_lower(mp, shape, x), mp.gammainc(shape, 0, x, regularized=True)),
            (tails.gamma_upper(mp, shape, x), mp.gammainc(shape, x, mp.inf, regularized=True)),
            (
                tails.beta_lower(mp, shape, 70, share),
                mp.betainc(shape, 70, 0, share, regularized=True),
            ),
        ]
        assert all(abs(ours / theirs - 1) < 1e-36 for ours, theirs in pairs)


@pytest.mark.parametrize(
    ("statement", "law", "true", "false", "verdict"),
    [
        (r"P(Z \ge t) \le e^{-%s t^2}", "Z ~ N(0, 1)", 0.5, 0.501, "refuted"),
        (r"P(X \ge n + t) \le e^{-t^2/(%s n + 4t)}", r"X \sim \chi^2_n", 4, 3, "refuted"),
        (r"\E|\sum_i a_i X_i| \ge %s \|a\|", SIGNS + r", a \in \R^n", 0.7071, 0.7072, "refuted"),
        (
            r"P(\sum_i X_i \ge t) \le e^{-%s t^2/n}",
            "X_1, ..., X_n iid U(-1, 1)",
            1.5,
            5,
            "violated",
        ),
    ],
)
def test_a_tight_bound_passes_and_a_sharper_one_fails(statement, law, true, false, verdict):
    def judged(constant):
        return bk.lemma(statement % constant, [law, "t > 0"], rng=0, budget="quick").verdict

    assert judged(true).holds
    assert judged(false) == verdict
