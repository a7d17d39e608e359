"""Lemma B.2: the target's sample covariance is close to Σ."""

import numpy as np

import boundkit as bk

from ..citation import cite
from . import setting
from .inputs import sample_spectra, variance_error

lemma = bk.Claim(
    "lemma-B.2",
    title="Concentration of the target covariance",
    source=cite("Lemma B.2"),
    quantity=r"\bigl\|\Sigma^{-1/2} X^\top X \Sigma^{-1/2}/n_T - I\bigr\|",
    at_most="rho^2*sqrt((d + log(1/delta))/n_T)",
    probability="1 - delta/9",
    hypotheses={"target samples": "n_T >= rho^4*(d + log(1/delta))", **setting.ISOTROPIC_INPUTS},
    assumes=[setting.SUB_GAUSSIAN],
    leans_on=[setting.FOURTH_POWER],
    notes=[
        setting.MOVED_CONSTANT_NOTE,
        "The printed sample size has log(T/δ), though there is one target task. T = 1 is the "
        "strongest reading, and the one that Theorem 3.1 uses.",
    ],
)


@lemma.experiment(
    n_T=bk.sweep(10**3, 10**11, base=10**8, reach=10**18),
    d=bk.sweep(2, 128, base=4),
    rho=bk.sweep(1, 30, base=1, reach=1000),
    delta=bk.sweep(0.0045, 0.45, base=0.45),
    rays=[{"n_T": 1, "d": 1}],
    block=100,
    memory="2000*d^2",
    cost="20 + d^2",
)
def one_task(n_T: int, d: int, rho: float, *, trials: int, rng: np.random.Generator) -> np.ndarray:
    """The relative error of one sample covariance, on Gaussian and on sparse inputs."""
    spectra = sample_spectra(n=n_T, d=d, rho=rho, shape=(trials,), rng=rng)
    return np.abs(spectra - 1).max(axis=1)


@lemma.experiment(
    surplus=bk.sweep(1, 1000, levels=4),
    n_T="surplus*(d + log(1/delta))",
    nats=bk.sweep(1, 600, base=1),  # log(1/δ), the scale on which the rate moves
    delta="exp(-nats)",
    d=1,
    rho=1,
    exact=True,
    cost="1",
)
def far_tail(n_T: int, delta: float) -> float:
    """In one dimension the error's quantile is exact, at any δ."""
    return variance_error(n_T, 1, delta / 9)
