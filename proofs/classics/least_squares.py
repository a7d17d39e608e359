"""The minimax risk of linear prediction: an explicit lower bound on a mean."""

import numpy as np

import boundkit as bk

least_squares = bk.Claim(
    "least-squares",
    title="The excess risk of least squares is at least the minimax risk",
    source="Mourtada (2020), abstract of arXiv:1912.10754",
    quantity=r"\mathbb{E} \|\hat\theta - \theta^*\|_\Sigma^2",
    at_least="sigma^2*d/(n - d + 1)",
    constant=1,
    hypotheses=["n >= d"],
    assumes=["a random design with covariance Σ", "y = xᵀθ* + noise of variance σ²"],
    notes=["The bound is for every estimator's worst θ*. Least squares has one risk for all θ*."],
)


@least_squares.experiment(
    d=bk.sweep(4, 32, levels=4),
    samples_per_dimension=bk.sweep(3, 24, levels=4, reach=200),
    n="samples_per_dimension*d",
    sigma=[0.1, 10],
    trials=400,
    memory="2000*n*d",
)
def gaussian_design(
    n: int, d: int, sigma: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """A Gaussian design, whose risk σ²d/(n - d - 1) all but meets the bound."""
    X = rng.standard_normal((trials, n, d))
    truth = np.ones((d, 1))
    y = X @ truth + sigma * rng.standard_normal((trials, n, 1))
    fitted = np.linalg.solve(X.mT @ X, X.mT @ y)
    return np.sum((fitted - truth) ** 2, axis=(1, 2))
