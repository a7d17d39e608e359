"""The limits and closed forms that reach large sizes, against both stages run on full samples."""

import numpy as np
import pytest
from scipy.stats import ks_2samp

import boundkit as bk
from boundkit.proofs.adaptrep.linear import lemma_b_3, many_dimensions, target_terms, theorem_3_1
from boundkit.proofs.adaptrep.linear.inputs import variance_error
from boundkit.proofs.adaptrep.linear.model import opposed_residual_model, two_level_spectrum
from boundkit.proofs.adaptrep.linear.rates import PENALTY
from boundkit.proofs.adaptrep.linear.stages import train_source
from boundkit.proofs.adaptrep.procedures import source_penalty

TUNING = {"delta": 0.1, "c_lambda": 1}


def penalty(**point):
    spectrum = two_level_spectrum(**{n: point[n] for n in ("d", "k", "kappa", "lambda_max")})
    return PENALTY(**point, **TUNING, tr_Sigma=spectrum.sum())


def test_the_penalty_as_a_formula_is_the_one_that_training_uses():
    shape = {"d": 9, "k": 3, "kappa": 50, "lambda_max": 2}
    used = source_penalty(sigma=3, spectrum=two_level_spectrum(**shape), n=70, T=5, k=3, delta=0.1)
    assert penalty(**shape, sigma=3, n_S=70, T=5) == pytest.approx(used)


@pytest.mark.parametrize("d", [3, 7, 30])
def test_folding_keeps_the_law_of_all_inner_products(d):
    rng, T, found = np.random.default_rng(0), 4, []
    for _ in range(600):
        folded = many_dimensions.draw_folded(
            d=d, k=1, T=T, kappa=1, lambda_max=1, delta_0=0, w_norm=1, rng=rng
        )
        source = folded.draw_source(n_S=1, sigma=1, rng=rng).coordinates - folded.model.tasks
        target = folded.draw_target(n_T=1, sigma=1, draws=1, rng=rng).coordinates
        found.append(np.vstack([source, target - folded.model.target]))
    grams = [each @ each.mT for each in (np.array(found), rng.standard_normal((2000, T + 1, d)))]
    for row, column in [(0, 0), (3, 3), (4, 4), (0, 3), (3, 4)]:
        assert ks_2samp(*(gram[:, row, column] for gram in grams)).pvalue > 0.001


@pytest.mark.parametrize(("n_S", "delta_0"), [(10**5, 0), (10**12, 3e-3)])
def test_the_folded_stages_have_the_risk_of_the_full_ones(n_S, delta_0):
    point = {"n_S": n_S, "n_T": 10**6, "T": 32, "d": 24, "k": 1, "sigma": 1, "delta_0": delta_0}
    point |= {"w_norm": 1, "c_1": delta_0, "kappa": 1, "lambda_max": 1}
    runs = {"trials": 20, "rng": np.random.default_rng(0)}
    mu = penalty(**point)
    folded = [target_terms.folded_stages(**point, mu=mu, **runs)["value"] for _ in range(30)]
    full = [theorem_3_1.both_stages(**point, **TUNING, **runs)["value"] for _ in range(30)]
    assert np.mean(folded) == pytest.approx(np.mean(full), rel=0.2)


def test_the_exact_quantile_on_a_known_span_is_that_of_both_stages():
    point = {"n_S": 10**17, "n_T": 40, "T": 3, "d": 20, "k": 3, "sigma": 1e-3, "delta_0": 0}
    point |= {"w_norm": 1, "c_1": 0, "kappa": 1, "lambda_max": 1, **TUNING}
    rng = np.random.default_rng(0)
    risks = [theorem_3_1.both_stages(**point, trials=40, rng=rng)["value"] for _ in range(60)]
    exact = target_terms.known_span(n_T=40, k=3, sigma=1e-3, delta=0.1)
    assert np.quantile(risks, 0.9) == pytest.approx(exact, rel=0.12)


@pytest.mark.parametrize(("T", "d", "k"), [(40, 6, 2), (3, 20, 3)])
def test_the_exact_quantile_without_residuals_is_that_of_equation_4(T, d, k):
    point, rng = {"n_S": 10**6, "T": T, "d": d, "k": k, "sigma": 2}, np.random.default_rng(0)
    shape = {"kappa": 1, "lambda_max": 1, "delta_0": 0}
    errors = [lemma_b_3.source_stage(**point, **shape, **TUNING, rng=rng) for _ in range(80)]
    exact = lemma_b_3.no_residuals(**point, delta=0.75)
    assert np.quantile(errors, 0.75) == pytest.approx(exact, rel=0.08)


@pytest.mark.parametrize("kappa", [1, 100])
def test_the_bias_of_the_penalty_is_most_of_the_error_on_noisy_labels(kappa):
    shape, rng = {"d": 20, "k": 1, "kappa": kappa, "lambda_max": 1}, np.random.default_rng(0)
    mu = penalty(**shape, sigma=1, n_S=10**14, T=8)
    delta_0 = 2 * mu * kappa
    model = opposed_residual_model(two_level_spectrum(**shape), k=1, T=8, delta_0=delta_0)
    fit = train_source(model, n_S=10**14, sigma=1, **TUNING, rng=rng)
    noisy = bk.estimators.excess_risk(fit.fits, model.tasks, covariance=model.spectrum).mean()
    bias = lemma_b_3.shrinkage(n_S=10**14, T=8, delta_0=delta_0, mu=mu, **shape)
    assert bias == pytest.approx(noisy, rel=0.1)
    assert bias == pytest.approx(mu**2 * kappa, rel=0.01)  # soft thresholding


def test_the_leading_direction_of_faint_tasks_is_the_span_that_equation_4_learns():
    rng, model = (
        np.random.default_rng(0),
        opposed_residual_model(np.ones(10), k=1, T=800, delta_0=0),
    )
    spans = [train_source(model, n_S=10**6, sigma=2000, **TUNING, rng=rng).span for _ in range(25)]
    sines = [
        many_dimensions.leading_direction_error(T=800, d=10, variance=4, rng=rng)
        for _ in range(300)
    ]
    assert ks_2samp(sines, [np.linalg.norm(span[1:]) for span in spans]).pvalue > 0.01


def test_faint_tasks_leave_the_risk_that_random_matrix_theory_predicts():
    d, variance, T, rng = 10**12, 100, 10**17, np.random.default_rng(0)
    risk = target_terms.faint_tasks(1e15, 1e24, T, d, (variance * 1e15) ** 0.5, trials=4, rng=rng)
    overlap = (1 - d / T * variance**2) / (1 + d / T * variance)
    assert risk["value"] == pytest.approx(1 - overlap, rel=1e-3)


@pytest.mark.parametrize(("n", "T"), [(3, 1), (50, 20)])
def test_the_exact_error_of_a_variance_is_passed_as_often_as_asked(n, T):
    errors = np.abs(np.random.default_rng(0).chisquare(n, (20_000, T)) / n - 1).max(axis=1)
    assert np.mean(errors > variance_error(n, T, 0.05)) == pytest.approx(0.05, rel=0.1)
