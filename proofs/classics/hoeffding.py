"""Hoeffding's inequality: an explicit constant, with probability 1 - δ."""

import numpy as np

import boundkit as bk

hoeffding = bk.Claim(
    "hoeffding",
    title="Hoeffding's inequality",
    source="Hoeffding (1963), as stated in en.wikipedia.org/wiki/Hoeffding's_inequality",
    quantity=r"|\bar X_n - \mu|",
    at_most="sqrt(log(2/delta)/(2*n))",
    constant=1,
    probability="1 - delta",
    hypotheses=["delta < 1"],
    assumes=["independent samples in [0, 1]"],
    trivial=1,
)


@hoeffding.experiment(
    n=bk.sweep(10, 10**6, reach=10**16), delta=[0.01, 0.05, 0.25], trials=2000, cost="1"
)
def fair_coin(n: int, *, trials: int, rng: np.random.Generator) -> np.ndarray:
    """The mean of n fair flips, which have the largest variance on [0, 1]."""
    return np.abs(rng.binomial(n, 0.5, trials) / n - 0.5)
