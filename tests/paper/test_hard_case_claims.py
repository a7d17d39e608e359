from itertools import product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import softmax
from scipy.stats import betaprime, norm

import boundkit as bk
from boundkit.proofs.adaptrep.hard_case.minimax import bayes_floor, shrinkage_ceiling, sign_error
from boundkit.proofs.adaptrep.procedures import draw_designs, least_squares


@pytest.mark.parametrize(
    ("name", "options", "verdict"),
    [
        ("lemma-C.1", {"experiment": "simulated-case"}, "consistent"),
        ("theorem-C.1", {}, "consistent"),
        ("theorem-C.1", {"experiment": "loud-noise"}, "violated"),
        ("theorem-C.1", {"bound": "sigma^2*d^2/n_T"}, "violated"),
        ("theorem-C.1-repaired", {}, "consistent"),
        ("corollary-C.1", {"experiment": "quiet"}, "consistent"),
        ("corollary-C.1", {"experiment": "quiet", "bound": "sigma^3"}, "violated"),
    ],
)
def test_verdicts(name, options, verdict):
    assert bk.claim(name).verify(budget="quick", **options).verdict == verdict


def test_the_corollarys_quantile_grows_as_delta_shrinks_as_that_of_least_squares_does():
    result = bk.claim("corollary-C.1").verify(budget="quick", experiment="small-delta")
    assert (result.verdict, result.finding.kind) == ("violated", "edge")
    (curve,) = result.parts[0].result.curves
    d, n_T, sigma = 4, 8, 1e-3
    exact = sigma**2 * betaprime(d / 2, (n_T - d + 1) / 2).isf(curve.x)
    assert np.log(curve.measured) == pytest.approx(np.log(exact), abs=0.7)


def test_adaptrep_meets_the_corollarys_rate_as_d_grows():
    result = bk.claim("corollary-C.1").verify(budget="quick", experiment="growing-d")
    assert result.verdict == "consistent"


@pytest.mark.parametrize("snr", [0.01, 0.5, 1.1])
def test_the_sign_error_is_that_of_the_posterior_mean(snr):
    def weighted_error(y):
        plus, minus = norm.pdf(y - snr**0.5), norm.pdf(y + snr**0.5)
        return (1 - (plus - minus) / (plus + minus)) ** 2 * plus

    assert sign_error(np.array(snr)) == pytest.approx(quad(weighted_error, -12, 12)[0], abs=1e-4)


@pytest.mark.parametrize("sigma", [0.5, 3, 50])
def test_the_bracket_holds_the_simulated_risks_that_it_speaks_of(sigma):
    rng, n, d, draws = np.random.default_rng(0), 60, 4, 40_000
    design = draw_designs(n, np.ones(d), count=1, rng=rng)
    (floor,), (ceiling,) = bayes_floor(design, sigma), shrinkage_ceiling(design, sigma)

    # The exact posterior mean, over all 16 corners of the prior.
    corners = np.array(list(product([-1, 1], repeat=d))) * min(sigma**2 / n, 1 / (2 * d)) ** 0.5
    truths = rng.choice(corners, draws)
    sample = design.observe(truths, sigma=sigma, rng=rng)
    posterior = softmax([-n * sample.loss(corner) / sigma**2 for corner in corners], axis=0)
    bayes_risk = design.squared_norm(posterior.T @ corners - truths).mean()
    assert bayes_risk / 2 < floor <= bayes_risk < ceiling

    hardest = 1.5**0.5 * design.basis[0, design.eigenvalues[0].argmax()]
    fits = least_squares(design.observe(hardest, sigma=sigma, rng=rng, draws=draws))
    risks = [design.squared_norm(c * fits - hardest).mean() for c in np.linspace(0, 1, 41)]
    assert min(risks) == pytest.approx(ceiling, rel=0.02)
