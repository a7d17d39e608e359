"""Section D's statements, and wrong variants of them that their experiments must catch."""

import math

import pytest

import boundkit as bk


@pytest.mark.parametrize(
    ("claim", "experiment", "verdict"),
    [
        ("lemma-D.1", None, "consistent"),
        ("lemma-D.4", "chosen-noise", "violated"),
        ("lemma-D.4", "logistic-labels", "violated"),
        ("lemma-D.4-repaired", None, "consistent"),
    ],
)
def test_verdict(claim, experiment, verdict):
    assert bk.claim(claim).verify(budget="quick", experiment=experiment).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "experiment", "bound", "settings"),
    [
        ("lemma-D.1", "hardest-noise", "R_S/n_S^(1/4)", {"T": 4, "d": 8, "r": 0.1}),
        ("lemma-D.4-repaired", "random-target", "2*B/sqrt(n_T)", {}),
        ("theorem-4.1", "optimisation", "R*L/T_PGD", {"d": 8, "r": 0.5, "T_PGD": "4:512"}),
        ("theorem-4.1", "estimation", "epsilon_OPT + epsilon_REPR", {"n_T": 8}),
        ("theorem-4.1", "representation", "1/n_S^(3/4)", {"T": 4, "d": 8, "nu": 0.5}),
        ("theorem-4.1", "unreachable-targets", "epsilon_OPT", {"n_T": 10**14}),
        ("theorem-4.1", "optimisation", "epsilon_EST + epsilon_REPR", {"T_PGD": 64, "d": 8}),
        ("theorem-4.1", "step-size", "epsilon_EST + epsilon_REPR", {}),
        ("theorem-4.1", "curvature", "R*L/sqrt(T_PGD) + epsilon_EST + epsilon_REPR", {}),
        ("theorem-4.1", "target-outliers", "R_T/sqrt(delta)", {}),
        ("theorem-4.1", "source-outliers", "R_S/(delta*sqrt(nu))", {}),
        ("lemma-D.1", "rare-outliers", "R_S/sqrt(delta)", {}),
    ],
)
def test_a_rate_that_is_too_good_is_caught(claim, experiment, bound, settings):
    result = bk.claim(claim).verify(
        budget="quick", experiment=experiment, bound=bound, set=settings
    )
    assert result.verdict == "violated"


@pytest.mark.parametrize(
    ("term", "settings"),
    [
        ("optimisation", {"d": 8, "r": 0.5, "T_PGD": "4:512"}),
        ("estimation", {"steps_a_sample": 1, "n_T": "16:1024"}),
        ("representation", {"T": 4, "d": 8, "nu": 0.5}),
    ],
)
def test_each_term_of_theorem_4_1_is_attained_and_shown_apart(term, settings):
    result = bk.claim("theorem-4.1").verify(budget="quick", experiment=term, set=settings)
    check = result.parts[0].result
    assert result.verdict == "consistent"
    assert check.directions[0].measured_exponent.estimate == pytest.approx(-0.5, abs=0.1)
    parts = check.curves[0].companions
    assert max(parts, key=lambda name: parts[name].sum()) == term


@pytest.mark.parametrize("experiment", ["curvature", "source-outliers", "target-outliers"])
def test_theorem_4_1_passes_without_its_terms_in_b_which_a_proof_can_spare(experiment):
    bound = "epsilon_OPT + (R_T + R_S/nu)/delta + epsilon"
    result = bk.claim("theorem-4.1").verify(budget="quick", experiment=experiment, bound=bound)
    assert result.verdict == "consistent"


def test_the_general_bound_matches_a_transcription():
    beta, R, L, K, R_T, R_S, B, delta, nu, epsilon = 0.3, 2, 1.5, 50, 0.07, 0.02, 3, 0.1, 0.4, 0.6
    n_T, n_S, T = 200, 900, 7
    values = {**locals(), "T_PGD": K}
    terms = {
        "epsilon_OPT": beta * R**2 + R * math.hypot(L, beta * R) / math.sqrt(K),
        "epsilon_EST": (R_T + B / math.sqrt(n_T)) / delta,
        "epsilon_REPR": (R_S + B / math.sqrt(n_S * T)) / (nu * delta) + epsilon,
    }
    claim = bk.claim("theorem-4.1")
    assert {name: claim.rates[name](**values) for name in terms} == pytest.approx(terms)
    assert claim.rate(**values) == pytest.approx(sum(terms.values()))
    assert claim.rates["epsilon_OPT"].latex() == (
        r"\beta R^2 + R \sqrt{\frac{L^2 + \beta^2 R^2}{T_{\mathrm{PGD}}}}"
    )
