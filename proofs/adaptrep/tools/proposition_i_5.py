"""Proposition I.5: the sample covariance has about the norm of Σ, in expectation."""

import numpy as np

import boundkit as bk

from ..citation import cite
from ..linear import setting
from ..linear.inputs import sample_spectra

proposition = bk.Claim(
    "proposition-I.5",
    title="Expected norm of a sample covariance",
    source=cite("Proposition I.5"),
    quantity=r"\mathbb{E}\,\lambda_{\max}(X^\top X/n)",
    at_most="lambda_max",
    hypotheses={"samples": "n >= rho^4*d", "unit variance": "rho >= 1"},
    assumes=["independent rows with mean 0 and covariance Σ, ρ²-sub-Gaussian once whitened"],
    leans_on=[setting.FOURTH_POWER],
    notes=["Σ = λ_max·I is the worst case: any other Σ of that norm gives a smaller X'X."],
)


# `surplus` is how many times n exceeds the least sample size, where the norm is largest.
@proposition.experiment(
    d=bk.sweep(2, 256, base=16),
    rho=bk.sweep(1, 100, base=1, reach=300),
    surplus=bk.sweep(1, 1e6, base=1),
    n="surplus*rho^4*d",
    lambda_max=bk.sweep(1e-6, 1e6, levels=3),
    grid=False,
    rays=[{"d": 1, "rho": 1}],
    block=10,
    memory="200*d^2",
)
def sparse_rows(
    n: int, d: int, rho: float, lambda_max: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """The top eigenvalue for rows that are rarely non-zero, and then ρ times as long."""
    return lambda_max * sample_spectra(n=n, d=d, rho=rho, shape=(trials,), rng=rng)[:, -1]
