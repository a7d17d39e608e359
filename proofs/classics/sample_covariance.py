"""Covariance estimation: a hidden constant, with probability 1 - δ, and a rate of two terms."""

from typing import cast

import numpy as np
from scipy.optimize import bisect
from scipy.special import chdtr, chdtrc, chdtri

import boundkit as bk

sample_covariance = bk.Claim(
    "sample-covariance",
    title="The error of the sample covariance, in operator norm",
    source="as stated in androma.org/theorems/5936, with Σ = I",
    quantity=r"\|\hat\Sigma - I_d\|_{\mathrm{op}}",
    at_most="sqrt((d + log(1/delta))/n) + (d + log(1/delta))/n",
    probability="1 - delta",
    hypotheses=["log(1/delta) >= 1"],
    assumes=["n independent isotropic sub-Gaussian vectors with mean zero"],
)


@sample_covariance.experiment(
    n=bk.sweep(1, 10**6, reach=10**16),
    d=bk.sweep(2, 128, reach=10**5),
    delta=0.1,
    memory="32*min(n, d)*d",
    cost="min(n, d)^2*d",
)
def gaussian(n: int, d: int, *, rng: np.random.Generator) -> float:
    """Gaussian data X = QR. Only R matters, and Bartlett's decomposition draws it directly."""
    rank = min(n, d)
    R = np.triu(rng.standard_normal((rank, d)))
    np.fill_diagonal(R, np.sqrt(rng.chisquare(n - np.arange(rank))))
    spectrum = np.linalg.eigvalsh(R @ R.T) / n
    smallest = spectrum[0] if n >= d else 0.0
    return max(spectrum[-1] - 1, 1 - smallest)


@sample_covariance.experiment(
    n=bk.sweep(1, 10**8), nats=bk.sweep(1.01, 600), delta="exp(-nats)", d=1, exact=True, cost="1"
)
def one_dimension(n: int, delta: float) -> float:
    """For d = 1 the sample variance is χ²ₙ/n, so the error's quantile is exact at any δ.

    The sweep is over log(1/δ), the scale on which the bound moves.
    """

    def excess_chance(error: float) -> float:
        return chdtrc(n, n * (1 + error)) + chdtr(n, n * max(1 - error, 0)) - delta

    return cast(float, bisect(excess_chance, 0, chdtri(n, delta / 4)))
