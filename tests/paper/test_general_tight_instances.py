"""The saddle and the outliers of Section D's experiments, against their definitions run in full."""

import numpy as np
import pytest

import boundkit as bk
from boundkit.proofs.adaptrep.general import outliers, saddle


@pytest.mark.parametrize("steps", [1, 3, 200])
@pytest.mark.parametrize(("L", "beta", "R"), [(1, 0, 1), (2, 3, 0.5), (0.1, 5, 2)])
def test_the_best_iterate_at_a_saddle_is_that_of_projected_descent(L, beta, R, steps):
    targets = saddle.draw_targets((5, 4), L, beta, R, np.random.default_rng(0))
    step = R / np.sqrt((L**2 + beta**2 * R**2) * steps)
    u, best = np.zeros((2, *targets.shape)), np.inf
    for _ in range(steps + 1):
        error = L * u[0] + beta * u[1] ** 2 / 2 - targets
        best = np.minimum(best, np.abs(error))
        gradient = np.sign(error) * np.array([np.full_like(error, L), beta * u[1]])
        u = np.clip(u - step * gradient, 0, R / np.sqrt(2))
    assert saddle.best_risk(targets, L, beta, R, steps) == pytest.approx(best, abs=1e-12)
    assert targets.max() == pytest.approx(bk.rate(saddle.SETTING["B"])(L=L, beta=beta, R=R))


def raw_sample(n, p, M, slopes, rng):
    """Inputs and labels as (tasks, n), and each task's pull."""
    rare = rng.random((len(slopes), n)) < p
    share = rare.mean(axis=1)
    return np.where(rare, M, 1.0), ~rare * slopes[:, None], share * M - (1 - share)


def test_source_training_with_outliers_attains_the_least_loss_on_a_grid():
    n, rng, grid, found = 20, np.random.default_rng(0), np.linspace(0, 1, 11), set()
    for _ in range(20):
        x, y, pulls = raw_sample(n, 0.01, 3 * n, np.array([2, 1, 1]), rng)
        slopes = (grid[:, None] + grid)[..., None, None]
        losses = np.abs(slopes * x - y).mean(axis=-1).min(axis=1).sum(axis=-1)
        (theta,) = outliers.train_source(pulls[None])
        assert losses[round(10 * theta)] == pytest.approx(losses.min())
        found.add(theta)
    assert found == {0, 1}


@pytest.mark.parametrize("steps", [100, 5000])
def test_descent_with_outliers_ends_where_projected_descent_does(steps):
    n, M = 20, 60
    x, y, pulls = raw_sample(n, 0.03, M, np.full(8, 2), np.random.default_rng(0))
    u = np.zeros(8)
    for _ in range(steps):
        above = (1 + u[:, None]) * x > y
        u = np.clip(u - np.mean(np.where(above, x, -x), axis=1) / (M * np.sqrt(steps)), 0, 1)
    assert outliers.descend(pulls, M, steps) == pytest.approx(u)
    assert u.min() == 0 < u.max()


@pytest.mark.parametrize("p", [1e-4, 5e-3])
def test_the_risk_and_complexities_with_outliers_match_raw_samples(p):
    n, M, rng = 400, 100, np.random.default_rng(0)
    x, y, pulls = raw_sample(n, p, M, np.full(2000, 2), rng)
    excess = np.mean(np.abs(1.5 * x - y) - np.abs(2 * x - y))
    assert outliers.excess_risk(0.5, p, M, 1) == pytest.approx(excess, rel=0.05)
    assert outliers.draw_pulls(n, p, M, (2000,), rng).mean() == pytest.approx(pulls.mean(), rel=0.1)
    largest = 2 * np.abs(np.mean(x * rng.choice([-1, 1], x.shape), axis=1)).mean()
    for formula in (outliers.SOURCE_COMPLEXITY, outliers.TARGET_COMPLEXITY):
        assert largest <= bk.rate(formula)(scale=1, n_S=n, n_T=n, M=M, p=p) <= 2 * largest
