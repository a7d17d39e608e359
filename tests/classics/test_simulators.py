"""Each simulator against a closed form, or against a second and plainer route."""

import math

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from boundkit.proofs.classics import (
    adam_regret,
    berry_esseen,
    dkw,
    exp3,
    gaussian_maximum,
    gordon,
    gradient_descent,
    hoeffding,
    james_stein,
    lasso,
    least_squares,
    nesterov,
    sample_covariance,
    sparse_vector,
    subgradient,
    ucb1,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def assert_mean(values, expected):
    assert np.mean(values) == pytest.approx(expected, abs=4 * stats.sem(values))


def test_the_coin_has_variance_a_quarter(rng):
    assert_mean(hoeffding.fair_coin(50, trials=5000, rng=rng) ** 2, 1 / 200)


def test_the_distance_has_kolmogorovs_law(rng):
    assert stats.kstest(dkw.uniform(7, trials=500, rng=rng), stats.kstwo(7).cdf).pvalue > 1e-3


@pytest.mark.parametrize("p", [0.1, 0.5, 0.8])
def test_berry_esseen_distance_is_the_supremum_over_a_fine_grid(p):
    x, sigma = np.linspace(-1, 10, 20_001), math.sqrt(p * (1 - p))
    gaps = stats.binom.cdf(x, 9, p) - stats.norm.cdf(x, 9 * p, 3 * sigma)
    assert berry_esseen.biased_coin(9, p, sigma) == pytest.approx(np.abs(gaps).max(), abs=5e-4)


def test_the_maximum_of_three_gaussians(rng):
    assert_mean(gaussian_maximum.maximum(3, 2, trials=20_000, rng=rng), 3 / math.sqrt(math.pi))


def test_the_smallest_singular_value_of_one_column_is_its_length(rng):
    assert_mean([gordon.smallest(5, 1, rng=rng) for _ in range(2000)], stats.chi(5).mean())


@pytest.mark.parametrize(("n", "d"), [(3, 6), (4, 4), (20, 3)])
def test_bartletts_draw_has_the_law_of_real_data(n, d, rng):
    X = rng.standard_normal((1500, n, d))
    direct = np.linalg.norm(X.mT @ X / n - np.eye(d), 2, axis=(1, 2))
    drawn = [sample_covariance.gaussian(n, d, rng=rng) for _ in direct]
    assert stats.ks_2samp(direct, drawn).pvalue > 1e-3


def test_least_squares_has_the_inverse_wishart_risk(rng):
    assert_mean(least_squares.gaussian_design(15, 4, 2, trials=20_000, rng=rng), 4 * 4 / 10)


def test_the_lasso_minimises_its_objective():
    n, B, sigma, tau = 4, 0.3, 1.0, 0.4
    risks = lasso.orthogonal_design(n, 1, B, sigma, tau, trials=20, rng=np.random.default_rng(1))
    means = B + sigma / math.sqrt(n) * np.random.default_rng(1).standard_normal(20)
    for risk, mean in zip(risks, means, strict=True):
        fit = optimize.minimize_scalar(lambda x, y=mean: (y - x) ** 2 + 2 * tau * abs(x))
        assert risk == pytest.approx((fit.x - B) ** 2, abs=1e-6)


def test_james_stein_has_risk_two_at_the_origin(rng):
    assert_mean(james_stein.shrinkage(12, 0, 3, trials=20_000, rng=rng), 2 * 9)


def test_first_order_methods_meet_their_worst_cases():
    assert gradient_descent.huber(5, 0.5, 1, 2, 3) == pytest.approx(18 / 22)
    assert gradient_descent.huber(2, 0.25, 100, 2, 4) == pytest.approx(1)  # a plain quadratic
    assert subgradient.largest_coordinate(8, 9, 2, 3) == pytest.approx(2)
    assert nesterov.best_in_span(9, 4)["value"] == pytest.approx(4 / (16 * 10))


def test_ucb1_with_certain_rewards_follows_a_plain_loop(rng):
    bad, good = 1, 1
    for t in range(2, 500):
        explores = math.sqrt(2 * math.log(t) / bad) >= 1 + math.sqrt(2 * math.log(t) / good)
        bad, good = bad + explores, good + (not explores)
    assert ucb1.bernoulli_arms(500, 2, 1, trials=3, rng=rng).tolist() == [bad] * 3


def test_exp3_against_every_sequence_of_arms(rng):
    T, losses = 4, np.array([0.2, 1, 1])
    step = math.sqrt(2 * math.log(3) / (3 * T))

    def regret_from(estimates, rounds):
        chances = np.exp(-step * estimates) / np.exp(-step * estimates).sum()
        later = [
            regret_from(estimates + np.eye(3)[arm] * losses / chances, rounds - 1)
            for arm in range(3 * (rounds > 1))
        ]
        return chances @ (losses - losses[0] + (later or 0))

    assert_mean(exp3.one_better_arm(T, 3, 0.8, trials=50_000, rng=rng), regret_from(np.zeros(3), T))


@pytest.mark.parametrize("project", [True, False])
def test_adam_settles_at_the_worst_point_and_amsgrad_at_the_best(project):
    T, worst_regret = 30_000, 2 * (4 - 2) / 3
    adam, amsgrad = (
        adam_regret.regret(T, 4, 0.5, 0, 1 / 17, 0.99, remember, project) / T
        for remember in (False, True)
    )
    assert adam == pytest.approx(worst_regret, rel=0.02)
    assert abs(amsgrad) < 0.02 * worst_regret


def test_sparse_vector_chance_against_runs_of_the_mechanism(rng):
    threshold = rng.laplace(scale=4, size=(200_000, 1))
    above = np.array([1, 1, 0, 0]) + rng.laplace(scale=4 / 3, size=(200_000, 4)) >= threshold
    seen = (above == [False, False, True, True]).all(axis=1)
    assert_mean(seen, math.exp(sparse_vector.log_chance(2, 1, 4, 4 / 3)))


@pytest.mark.parametrize(("threshold_noise", "count_noise"), [(4, 4 / 3), (2, 256)])
def test_sparse_vector_grid_is_fine_enough_at_the_largest_c(threshold_noise, count_noise):
    threshold, count = stats.laplace(0, threshold_noise), stats.laplace(0, count_noise)

    def density(x):
        return threshold.pdf(x) * (4 * count.cdf(x - 1) * count.sf(x)) ** 64

    chance = integrate.quad(density, -80, 80, points=[-1, 0, 1, 2], epsabs=0, epsrel=1e-6)[0]
    found = sparse_vector.log_chance(64, 1, threshold_noise, count_noise)
    assert found == pytest.approx(math.log(chance / 4**64), abs=1e-3)


@pytest.mark.parametrize(("T", "K", "gap"), [(3000, 2, 0.2), (5000, 7, 0.5), (400, 5, 0.01)])
def test_the_closed_form_for_constant_rewards_is_what_ucb1_does(T, K, gap):
    means, pulls = np.append(np.full(K - 1, 1 - gap), 1), np.ones(K)
    for t in range(K, T):
        pulls[np.argmax(means + np.sqrt(2 * np.log(t) / pulls))] += 1
    regret = gap * (T - pulls[-1])
    assert 0 <= regret - ucb1.constant_rewards(T, K, gap) + 1e-9 <= 1.001 * gap * (K - 1)


def test_the_lasso_at_its_threshold_has_the_risk_of_the_full_simulation():
    setting = {"n": 100, "d": 30, "sigma": 1, "tau": 0.15, "trials": 20_000}
    full = lasso.orthogonal_design(**setting, B=0.15, rng=np.random.default_rng(0))
    sparse = lasso.at_the_threshold(**setting, rng=np.random.default_rng(1))
    assert stats.ks_2samp(full, sparse).pvalue > 0.01


def test_the_exact_quantile_in_one_dimension_is_that_of_the_simulation():
    rng = np.random.default_rng(0)
    errors = np.array([sample_covariance.gaussian(12, 1, rng=rng) for _ in range(4000)])
    assert np.mean(errors > sample_covariance.one_dimension(12, 0.2)) == pytest.approx(
        0.2, abs=0.02
    )
