"""The collections' lemmas that are tested from their text: each holds, is sharp, and can fail."""

import itertools
from fractions import Fraction

import pytest

import boundkit as bk

# Claim, check, and a change to its text that makes it false.
SHARP = [
    ("equation-13", "from-below", r"\frac{1}{8}", r"\frac{1}{7.9}"),
    ("equation-14", "from-above", r"\frac{1}{8}", r"\frac{1}{8.1}"),
    ("equation-20", "network-output", "+ s", "+ 1.000001 s"),
    ("proposition-I.1-repaired", "volume-bound", "{6", "{5.9"),
    ("proposition-I.2", "quadratic", r"\frac{b^2}{a} + c", r"\frac{b^2}{a}"),
    ("corollary-I.1", "pointwise", "2 Y^2", "1.99 Y^2"),
    ("corollary-I.1", "second-moments", r" + \sum_i p_i Y_i^2", ""),
    ("proposition-I.3", "projection", r"\le", r"\le 0.99"),
    ("proposition-I.4", "lower", r"\le", r"\le 0.9"),
    ("proposition-I.4", "attained", r"= \sqrt", r"= 1.000001 \sqrt"),
    ("proposition-I.7", "norm", r"\le", r"\le 0.99"),
    ("lemma-B.4-repaired", "transfer-with-adaptations", r"\le 2", r"\le 0.9"),
    ("lemma-B.7", "gradient-size", r"+ \sigma^2", "+ 0"),
    ("lemma-B.8-repaired", "population-residual-radius", r"\le \delta_0", r"\le 0.9 \delta_0"),
    ("corollary-E.1-repaired", "with-curvature", r"\mu c_1^2 / 2", r"\mu c_1^2 / 8"),
    ("hoffman-wielandt", "spectra", r"\le", r"\le 0.99"),
    ("khintchine", "all-signs", r"\sqrt{2}", "1.41"),
    ("lemma-D.2", "gradient-size", r"\le", r"\le 0.99"),
    ("lemma-H.1", "tangent-excess", r"\le 4", r"\le 1.98"),
    ("lemma-E.2", "feature-norm", r"\le 2", r"\le 1.98"),
    ("lemma-E.3-repaired", "explicit-constants", r"\le a_T", r"\le 0.97 a_T"),
    ("lemma-G.4-repaired", "frozen", r"\le", r"\le 0.9"),
    ("proposition-I.1-repaired", "smallest-cover", "(6", "(5.9"),
    ("proposition-I.7", "risk", "- C", "- 1.000001 C"),
    ("adam-lemma-10.4-repaired", "fading-gradients", r"\le", r"\le 0.99"),
]


@pytest.mark.parametrize(("claim", "name", "old", "new"), SHARP)
def test_the_text_holds_and_a_slip_in_it_is_refuted(claim, name, old, new):
    bk.testing.assert_holds(claim, experiment=name, budget="quick")
    check = bk.claim(claim).checks[name]
    slipped = check.statement.written.replace(old, new)
    assert bk.lemma(slipped, given=check.given, budget="quick").verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "name"),
    [
        ("proposition-I.2", "quadratic"),
        ("corollary-I.1", "pointwise"),
        ("equation-14", "from-above"),
    ],
)
def test_it_is_proved(claim, name):
    assert bk.claim(claim).verify(experiment=name, budget="quick").verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "name", "sharp"),
    [
        ("proposition-I.2", "quadratic", 4 / 3),
        ("lemma-D.3", "optimisation-error", 1),
        ("lemma-H.2", "gradient-size", 2),
        ("theorem-H.1", "worst-model", 1),
        ("lemma-E.1", "hessian", 2),
        ("lemma-E.5", "hessian", 1),
        ("lemma-E.5", "gradient", 4),
        ("lemma-B.6", "hessian", 1.1),
        ("lemma-B.6", "gradient", 3.3),
    ],
)
def test_a_hidden_constant_is_recovered(claim, name, sharp):
    result = bk.claim(claim).verify(experiment=name, budget="quick")
    assert result.constant == pytest.approx(sharp, rel=1e-2)


def test_the_constant_of_davis_and_kahan_is_sharp():
    result = bk.testing.assert_holds("davis-kahan", budget="standard")
    assert result.constant == pytest.approx(2, rel=1e-3)
    (check,) = bk.claim("davis-kahan").checks.values()
    bk.testing.assert_fails(
        check.statement.written.replace(r"\le 2", r"\le 1.9"), given=check.given
    )


@pytest.mark.parametrize(("m", "n", "k"), [(2, 1, 2), (3, 2, 2), (4, 1, 3)])
def test_the_bloom_filters_rate_against_every_way_to_hash(m, n, k):
    hashes = list(itertools.product(range(m), repeat=k * (n + 1)))
    rate = Fraction(sum(set(values[:k]) <= set(values[k:]) for values in hashes), len(hashes))
    definition = bk.claim("bloom-filter").checks["counted"].given[-1]
    given = [f"m = {m}", f"n = {n}", f"k = {k}", definition]
    assert bk.lemma(f"P = {rate}", given=given, budget="quick").verdict.holds
