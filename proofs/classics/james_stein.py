"""The James–Stein estimator: an explicit upper bound on a mean."""

import numpy as np

import boundkit as bk

james_stein = bk.Claim(
    "james-stein",
    title="The James–Stein estimator is never worse than least squares",
    source="James and Stein (1961), as stated in bpanthi977.com/braindump/probability.html",
    quantity=r"\mathbb{E} \|\hat\theta_{\mathrm{JS}} - \theta\|^2",
    at_most="d*sigma^2",
    constant=1,
    hypotheses=["d >= 3"],
    assumes=["y ~ N(θ, σ²I), and the estimate is (1 - (d - 2)σ²/|y|²) y"],
    notes=["The sweep starts at d = 5. Below that the loss has no variance to judge a mean by."],
)


@james_stein.experiment(
    d=bk.sweep(5, 200, levels=4, reach=5000),
    length=bk.sweep(0.1, 100, levels=4, reach=1e8),
    sigma=[0.1, 10],
    trials=1000,
)
def shrinkage(
    d: int, length: float, sigma: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """The risk depends on θ through its length alone, and nears the bound as that grows."""
    theta = np.full(d, length / np.sqrt(d))
    y = rng.normal(theta, sigma, (trials, d))
    shrunk = (1 - (d - 2) * sigma**2 / np.sum(y**2, axis=1, keepdims=True)) * y
    return np.sum((shrunk - theta) ** 2, axis=1)
