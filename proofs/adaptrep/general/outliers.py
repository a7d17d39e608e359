"""An instance of the general setting on which Markov's 1/δ, and the 1/ν of diversity, are attained.

The input is `scale`, or with chance p an outlier M times as large, and g(x) = (θ + u)x with θ and
the adaptation u in [0, 1]. The loss is absolute error. A label is g*(x), but 0 at an outlier. One
source task and the target have slope 2, and the other tasks slope 1, so ν = 1/T and ε = 0.

With M = 3n a single outlier outweighs a sample of n. It adds only pM to the complexities.
"""

from typing import Any

import numpy as np

# Upper bounds, which favours the claim.
SOURCE_COMPLEXITY = "2*scale*(1/sqrt(n_S) + M*min(p, sqrt(p/n_S)))"
TARGET_COMPLEXITY = "2*scale*(1/sqrt(n_T) + M*min(p, sqrt(p/n_T)))"
# Each misleads its stage about 4δ of the time.
IN_THE_SOURCE: dict[str, Any] = {"M": "3*n_S", "p": "4*delta/(n_S*T)"}
IN_THE_TARGET: dict[str, Any] = {"M": "3*n_T", "p": "4*delta/n_T"}

_MOST_OUTLIERS = 1e18  # NumPy draws no more, and their share is then p to nine digits


def draw_pulls(
    n: float, p: float, M: float, shape: tuple[int, ...], rng: np.random.Generator
) -> np.ndarray:
    """The derivative of a sample's loss in g's slope, below the true slope and for scale 1.

    Outliers are so rare that their count is Poisson to within p.
    """
    mean = min(float(n) * p, _MOST_OUTLIERS)
    share = p * rng.poisson(mean, shape) / mean
    return share * float(M) - (1 - share)


def train_source(pulls: np.ndarray) -> np.ndarray:
    """An exact minimiser of equation 7, from the pulls (trials, T). It is linear in θ.

    A task of slope 1 can adapt to any θ, unless outliers pull it toward 0.
    """
    return np.where(pulls[:, 0] + np.maximum(pulls[:, 1:], 0).sum(axis=1) > 0, 0.0, 1.0)


def descend(pulls: np.ndarray, M: float, steps: float) -> np.ndarray:
    """The last adaptation of projected descent, and its best. Every step has the same gradient."""
    return np.clip(-pulls * np.sqrt(float(steps)) / float(M), 0, 1)


def excess_risk(shortfall: np.ndarray, p: float, M: float, scale: float) -> np.ndarray:
    """Of a slope that is so much too small. For p(M + 1) < 1 the true slope is the best one."""
    return scale * (1 - p - p * M) * shortfall
