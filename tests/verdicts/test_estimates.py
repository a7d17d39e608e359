"""The checker's own statistics, against independent routes."""

import numpy as np
import pytest
from scipy import stats

from boundkit.verdicts import thresholds
from boundkit.verdicts.data.estimates import means
from boundkit.verdicts.data.profile import Profile
from boundkit.verdicts.rules.exceedances import Tally
from boundkit.verdicts.trends import posterior as curves
from boundkit.verdicts.trends.prior import PRIOR, transients_at
from boundkit.verdicts.trends.slopes import Slopes


def profile(rng, slope, noise):
    position = np.linspace(-7, 0, 8)
    height = slope * position + rng.normal(0, noise, 8)
    return Profile(np.zeros(1, int), position, height, np.full(8, noise**2), 20.0, None)


def test_a_slope_is_least_squares(rng):
    found = profile(rng, 0.3, 0.1)
    assert Slopes(found).whole.value == pytest.approx(
        np.polyfit(found.position, found.height, 1)[0]
    )


def test_the_weight_of_growing_curves_matches_a_sum_over_powers(rng):
    found = profile(rng, 0.15, 0.2)
    powers = np.linspace(-3, 3, 1201)
    priors = (
        (1 - thresholds.TIGHT_PRIOR) * stats.cauchy(0, thresholds.POWER_SCALE).pdf(powers) * 0.005
    )
    priors[600] += thresholds.TIGHT_PRIOR
    rest = found.height - transients_at(found.position)[:, None] - np.outer(powers, found.position)
    contrasts = rest @ np.linalg.svd(np.ones((1, 8)))[2][1:].T / 0.2
    density = sum(
        share * stats.multivariate_t(shape=variance * np.eye(7), df=freedom).pdf(contrasts)
        for share, freedom, variance in ((0.9, 20, 1), (0.1, 1, 4))
    )
    weights = PRIOR @ density * priors
    expected = weights[powers > 0.1025].sum() / weights.sum()
    assert 0.05 < expected < 0.95
    assert curves.Posterior(found).chance_above(0.1025) == pytest.approx(expected, abs=0.02)


def test_copies_within_a_cluster_add_no_precision(rng):
    draws, clusters = rng.normal(size=12), np.repeat(np.arange(12), 50)
    found = means(draws[clusters], np.zeros(600, int), 1, clusters)
    assert found.variance[0] == pytest.approx(stats.sem(draws) ** 2)


def test_exceedances_are_exact_binomial_tests():
    tally = Tally(
        np.zeros(200, int), np.array([17.0]), np.array([200]), np.array([0.05]), np.ones(1)
    )
    assert tally.p_values[0] == pytest.approx(stats.binom.sf(16, 200, 0.05))
    limit = stats.binomtest(17, 200, alternative="less").proportion_ci(0.95).high
    assert tally.upper_limits()[0] == pytest.approx(limit)
