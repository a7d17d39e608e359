"""Both stages where logits are small and n ≫ d, at a cost that depends on no size.

There the logistic loss is |θ − fit|²/8 in Σ's norm, and the fit is its task plus N(0, 4Σ⁻¹/n).
This is where the slow rate of Theorem F.1 is attained: the signal is as weak as the noise.
Lengths are in units that make λmax 1, as in `trials`.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, ndtri

from ..linear.model import unit_rows
from ..procedures.sampling import bartlett_factors
from .inputs import Gaussian
from .training import prescribed, train_target

NOTE = (
    "Where the sizes run to millions, logits are small and n ≫ d, and the loss is taken to be its "
    "quadratic expansion at 0."
)

_SHELLS = (np.arange(4) + 0.5) / 4  # the quantiles of length at which targets are drawn
_LEVELS = (np.arange(16) + 0.5) / 16  # quantiles that stand for a law
_ANGLES = np.append(0, np.arctan(np.geomspace(1e-3, 1e7, 201)))


@dataclass(frozen=True)
class Fits:
    """All that the loss sees of a batch of samples, for Σ = I."""

    centres: np.ndarray

    @property
    def batch(self) -> tuple[int, ...]:
        return self.centres.shape[:-1]

    def gradient(self, theta: np.ndarray) -> np.ndarray:
        return (theta - self.centres) / 4


def from_the_true_span(
    n_T: float,
    d: float,
    k: float,
    r: float,
    delta_0: float,
    delta: float,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The target stage alone, with the theorem's own number of steps.

    Descent never leaves four directions: the target's and the noise's, in the span and outside it.
    """
    unit, batch = math.sqrt(lambda_max), (trials, len(_SHELLS))
    r, delta_0 = unit * r, unit * delta_0

    def lengths(*dimensions: float) -> np.ndarray:
        return np.sqrt(2 * rng.gamma(np.divide(dimensions, 2), size=(*batch, len(dimensions))))

    def noise(size: float) -> np.ndarray:
        return np.dstack([rng.standard_normal(batch), lengths(size - 1)])

    shift = unit_rows(np.dstack([noise(k), lengths(d - k)]))
    shift *= delta_0 * rng.random((*batch, 1)) ** (1 / d)
    targets = np.zeros((*batch, 4))
    targets[..., 0] = np.hypot(r * _SHELLS ** (1 / k) + shift[..., 0], shift[..., 1])
    targets[..., 2] = shift[..., 2]
    fits = Fits(targets + 2 / math.sqrt(n_T) * np.dstack([noise(k), noise(d - k)]))
    schedule = prescribed(Gaussian(round(d)), r=r, delta_0=delta_0, delta=delta, n_T=n_T)
    path = np.array(list(train_target(fits, np.eye(4, 2), schedule.shortened())))
    return np.square(path - targets).sum(axis=-1).min(axis=0).mean(axis=-1) / 8


def a_task_a_column(
    n_S: float,
    d: float,
    k: int,
    r: float,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """k orthogonal tasks with no offsets, whose fits span what is learned; then the best head."""
    signal = r * math.sqrt(lambda_max)
    inside = signal * math.sqrt(n_S) / 2 * np.eye(k) + rng.standard_normal((trials, k, k))
    outside = bartlett_factors(round(d - k), k, trials, rng)
    span = np.linalg.qr(np.concatenate([inside, outside], axis=1)).Q
    return signal**2 / (k + 2) * np.square(span[:, k:]).sum(axis=(1, 2)) / 8


def unlimited_tasks(
    n_S: float,
    d: float,
    k: float,
    r: float,
    delta_0: float,
    c: float,
    kappa: float,
    lambda_max: float,
    weak_span: bool,
) -> float:
    """The source stage on T ≫ d tasks with weights of length r√c, then the best head.

    Σ has k weak directions, and B* is those or k strong ones. The span turns toward k directions
    of the other kind. Strong ones fit more noise. Weak ones lengthen the weights at little cost,
    and longer weights buy longer offsets, which fit noise too. The value is for δ₀ ≪ min(r, √c).
    """
    radius = r * math.sqrt(lambda_max)
    own, rival = (1 / kappa, 1) if weak_span else (1, 1 / kappa)
    cos, sin = np.cos(_ANGLES)[:, None, None], np.sin(_ANGLES)[:, None, None]
    variance = own * cos**2 + rival * sin**2
    spread = np.sqrt(variance / n_S) / 2
    along = cos * own * radius * math.sqrt(c) / 4 + spread * ndtri(_LEVELS)[:, None]
    across = spread * np.sqrt(chdtri(k - 1, _LEVELS) if k > 1 else 0)
    pull = np.hypot(along, across) + delta_0 * math.sqrt((d - k + k / kappa) / n_S) / 2
    length = np.minimum(4 * pull / variance, radius)
    best = np.argmax(np.mean(pull * length - variance * length**2 / 8, axis=(1, 2)))
    missed = own * rival * sin[best] ** 2 / variance[best]
    return radius**2 * k / (k + 2) * missed.item() / 8
