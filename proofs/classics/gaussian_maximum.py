"""The largest of n Gaussians: a two-sided bound on a mean, with hidden constants."""

import numpy as np
from scipy.special import ndtri_exp

import boundkit as bk

gaussian_maximum = bk.Claim(
    "gaussian-maximum",
    title="The expected maximum of independent Gaussians",
    source="as stated in imathworks.com/math/math-on-expectation-of-maximum-of-gaussians",
    quantity=r"\mathbb{E} \max_{i \le n} X_i",
    of_order="sigma*sqrt(log(n))",
    hypotheses=["n >= 2"],
    assumes=["independent N(0, σ²) samples"],
)


@gaussian_maximum.experiment(
    n=bk.sweep(2, 10**12, reach=10**16), sigma=bk.sweep(0.01, 100, levels=5), trials=500, cost="1"
)
def maximum(n: int, sigma: float, *, trials: int, rng: np.random.Generator) -> np.ndarray:
    """The maximum is drawn from its own law, Φ(x/σ)ⁿ, so a large n costs nothing."""
    return sigma * ndtri_exp(-rng.exponential(size=trials) / n)
