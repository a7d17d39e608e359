"""The Dvoretzky–Kiefer–Wolfowitz inequality: a tail bound with no room to spare."""

import numpy as np

import boundkit as bk

dkw = bk.Claim(
    "dkw",
    title="Dvoretzky–Kiefer–Wolfowitz inequality, with Massart's constant",
    source="Massart (1990), abstract at projecteuclid.org/euclid.aop/1176990746",
    quantity=r"\sup_x |\hat F_n(x) - F(x)|",
    at_most="sqrt(log(2/delta)/(2*n))",
    constant=1,
    probability="1 - delta",
    hypotheses=["delta < 1"],
    assumes=["independent samples from F"],
    trivial=1,
)


@dkw.experiment(n=bk.sweep(10, 1000, levels=5, reach=10**4), delta=[0.05, 0.25], trials=2000)
def uniform(n: int, *, trials: int, rng: np.random.Generator) -> np.ndarray:
    """Uniform samples. Every continuous F gives the same law, and any other a smaller one."""
    excess = np.arange(1, n + 1) / n - np.sort(rng.random((trials, n)), axis=1)
    return np.maximum(excess, 1 / n - excess).max(axis=1)
