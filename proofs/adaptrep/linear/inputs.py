"""Sample covariances of sub-Gaussian inputs, at a cost that does not depend on n."""

import math
from typing import cast

import numpy as np
from scipy.optimize import brentq
from scipy.special import chdtr, chdtrc


def sample_spectra(
    *, n: int, d: int, rho: float, shape: tuple[int, ...], rng: np.random.Generator
) -> np.ndarray:
    """Rising eigenvalues (*shape, d) of X'X/n, for isotropic rows that are ρ²-sub-Gaussian.

    A row is N(0, ρ²I) with probability 1/ρ² and zero otherwise, so ρ = 1 is Gaussian. Given the
    count m of non-zero rows, X'X/ρ² has the spectrum of BB' for a bidiagonal B with χ entries.
    """
    m = rng.binomial(n, 1 / rho**2, size=(*shape, 1))
    index = np.arange(d)
    diagonal = 2 * rng.gamma(np.maximum(m - index, 0) / 2)  # squares of B's entries
    below = 2 * rng.gamma(np.where(index < m, d - 1 - index, 0) / 2)
    gram = np.zeros((*shape, d, d))
    gram[..., index, index] = diagonal + np.roll(below, 1, axis=-1)
    gram[..., index[1:], index[:-1]] = np.sqrt(diagonal * below)[..., :-1]
    return np.linalg.eigvalsh(gram, UPLO="L") * rho**2 / n


def variance_error(n: float, T: float, failure: float) -> float:
    """The relative error that one of T Gaussian sample variances passes with this probability."""
    each = -math.expm1(math.log1p(-failure) / T)

    def excess(error: float) -> float:
        return chdtrc(n, n * (1 + error)) + chdtr(n, n * max(1 - error, 0)) - each

    nats = math.log(2 / each) / n  # Laurent and Massart's tail bound brackets it
    return cast(float, brentq(excess, 0, 2 * (math.sqrt(nats) + nats), xtol=1e-14))
