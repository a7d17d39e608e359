"""Lemma B.1: every source task's sample covariance is close to Σ."""

import numpy as np

import boundkit as bk

from ..citation import cite
from . import setting
from .inputs import sample_spectra, variance_error

lemma = bk.Claim(
    "lemma-B.1",
    title="Concentration of the source covariances",
    source=cite("Lemma B.1"),
    quantity=r"\max_t \bigl\|\Sigma^{-1/2} X_t^\top X_t \Sigma^{-1/2}/n_S - I\bigr\|",
    at_most="rho^2*sqrt((d + log(T/delta))/n_S)",
    probability="1 - delta/9",
    hypotheses={"source samples": "n_S >= rho^4*(d + log(T/delta))", **setting.ISOTROPIC_INPUTS},
    assumes=[setting.SUB_GAUSSIAN],
    leans_on=[setting.FOURTH_POWER],
    notes=[setting.MOVED_CONSTANT_NOTE],
)


@lemma.experiment(
    n_S=bk.sweep(10**3, 10**11, base=10**8, reach=10**18),
    d=bk.sweep(2, 64, base=4),
    T=bk.sweep(1, 256, base=2),
    rho=bk.sweep(1, 30, base=1, reach=1000),
    delta=bk.sweep(0.0045, 0.45, levels=5, base=0.45),
    rays=[{"n_S": 1, "d": 1, "T": 1}],
    block=20,
    memory="400*T*d^2",
    cost="100 + T*d^2",
)
def worst_task(
    n_S: int, d: int, T: int, rho: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """The largest relative error of T sample covariances, on Gaussian and on sparse inputs."""
    spectra = sample_spectra(n=n_S, d=d, rho=rho, shape=(trials, T), rng=rng)
    return np.abs(spectra - 1).max(axis=(1, 2))


@lemma.experiment(
    surplus=bk.sweep(1, 1000, levels=4),
    n_S="surplus*(d + log(T/delta))",
    T=bk.sweep(1, 1e100, base=1),
    nats=bk.sweep(1, 300, base=1),  # log(1/δ), the scale on which the rate moves
    delta="exp(-nats)",
    d=1,
    rho=1,
    exact=True,
    cost="1",
)
def far_tail(n_S: int, T: float, delta: float) -> float:
    """In one dimension the error's quantile is exact, at any δ."""
    return variance_error(n_S, T, delta / 9)
