"""The lasso's slow rate: a tuning parameter that the bound and the experiment share."""

import numpy as np
from scipy.special import ndtr, ndtri

import boundkit as bk

PENALTY = "sigma*sqrt(2*log(2*d)/n) + sigma*sqrt(2*log(1/delta)/n)"

lasso = bk.Claim(
    "lasso",
    title="The slow rate of the lasso",
    source=(
        "Rigollet, High-Dimensional Statistics, Theorem 2.15, as stated in rammalahmad.github.io"
        "/atlas/docs/Atlas/HighDimensionalStatistics/code/Chapter2/Thm_2_15.html"
    ),
    quantity=r"\frac{1}{n} \|X(\hat\theta - \theta^*)\|^2",
    at_most=bk.rate("tau*B", where={"tau": PENALTY}),
    constant=4,
    probability="1 - delta",
    assumes=[
        "the estimate minimises |y - Xθ|²/n + 2τ|θ|₁, and B = |θ*|₁",
        "columns of length at most √n, and σ²-sub-Gaussian noise",
    ],
)


@lasso.experiment(
    d=bk.sweep(10, 1000, levels=3),
    n=bk.sweep(10**3, 10**7, levels=3),
    B=bk.sweep(1e-3, 10, levels=5),
    sigma=1,
    delta=0.1,
    tau=PENALTY,
)
def orthogonal_design(
    n: int, d: int, B: float, sigma: float, tau: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """With XᵀX = nI the lasso is soft thresholding. Coefficients near τ are its worst case."""
    support = np.clip(round(B / tau), 1, d)
    truth = np.where(np.arange(d) < support, B / support, 0)
    observed = truth + rng.normal(scale=sigma / np.sqrt(n), size=(trials, d))
    fitted = observed - np.clip(observed, -tau, tau)
    return np.sum((fitted - truth) ** 2, axis=1)


@lasso.experiment(
    d=bk.sweep(1, 10**12, levels=3),
    n=bk.sweep(10**2, 10**10, levels=3, reach=10**16),
    sigma=bk.sweep(1e-4, 1e4, levels=3),
    delta=bk.sweep(1e-4, 0.9, levels=3),
    tau=PENALTY,
    B="tau",
    grid=True,
    cost="1",
)
def at_the_threshold(
    n: int, d: int, sigma: float, tau: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """One coefficient of size τ, so that the risk stays near τB wherever the sweep goes.

    Of the zero coefficients, only the few whose noise passes τ are drawn.
    """
    noise = sigma / np.sqrt(n)
    observed = rng.normal(tau, noise, trials)
    risk = (observed - np.clip(observed, -tau, tau) - tau) ** 2
    tail = ndtr(-tau / noise)
    owners = np.repeat(np.arange(trials), rng.binomial(d - 1, 2 * tail, trials))
    beyond = -noise * ndtri(tail * (1 - rng.random(len(owners)))) - tau
    return risk + np.bincount(owners, beyond**2, trials)
