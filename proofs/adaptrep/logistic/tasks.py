"""Ground truths for logistic regression, a batch of trials at a time."""

import math
from dataclasses import dataclass

import numpy as np

from ..linear.model import unit_rows


@dataclass(frozen=True)
class Truth:
    """Source tasks θ_t = (B* + Δ_t)w_t with |Δ_t| ≤ δ₀ and |w_t| ≤ r, and the target family."""

    representation: np.ndarray  # (trials, d, k): B*
    tasks: np.ndarray  # (trials, T, d)
    r: float
    delta_0: float

    def draw_targets(self, count: int, rng: np.random.Generator, unit: float = 1.0) -> np.ndarray:
        """B*w + s, with w uniform in the ball of radius r and s in that of radius unit·δ₀."""
        trials, d, k = self.representation.shape
        shared = self.r * _in_ball((trials, count, k), rng) @ self.representation.mT
        return shared + unit * self.delta_0 * _in_ball((trials, count, d), rng)


def draw_truth(
    *,
    d: int,
    k: int,
    T: int,
    r: float,
    delta_0: float,
    trials: int,
    rng: np.random.Generator,
    c: float = 1.0,
    aligned: bool = False,
) -> Truth:
    """Weights cycle through a basis whose last vector is shortened, so that σ_k² = c·r²·⌊T/k⌋.

    Each Δ_t has norm δ₀ and is independent, or is the same in all tasks if `aligned`.
    """
    representation = np.linalg.qr(rng.standard_normal((trials, d, k))).Q
    weights = r * np.diag([*[1] * (k - 1), math.sqrt(c)])[np.arange(T) % k]
    if aligned:
        shift = unit_rows(rng.standard_normal((trials, k * d))).reshape(trials, k, d)
        offsets = weights @ shift
    else:
        lengths = np.linalg.norm(weights, axis=-1, keepdims=True)
        offsets = lengths * unit_rows(rng.standard_normal((trials, T, d)))
    return Truth(representation, weights @ representation.mT + delta_0 * offsets, r, delta_0)


def draw_twins(*, r: float, delta_0: float, trials: int, rng: np.random.Generator) -> Truth:
    """Two truths with the same source tasks ±r(1, δ₀), and a coin toss between them in each trial.

    One has B* = (1, 0) and Δ = (0, δ₀), and the other is its mirror image in the tasks' line. No
    learner can tell them apart. A bound that holds on each holds on the mixture.
    """
    angles = 2 * math.atan(delta_0) * rng.integers(2, size=(trials, 1))
    tasks = np.broadcast_to(r * np.outer([1, -1], [1, delta_0]), (trials, 2, 2))
    return Truth(np.stack([np.cos(angles), np.sin(angles)], axis=1), tasks, r, delta_0)


def draw_collinear(*, r: float, delta_0: float, c: float, trials: int) -> Truth:
    """Two tasks with σ₂² = c·r², whose opposite offsets turn their plane by about δ₀/√c off B*."""
    weights = r * np.array([[1, 1], [1, -1]]) * np.sqrt([1 - c / 2, c / 2])
    sine = delta_0 / math.sqrt(c / 2)
    representation = np.array([[1, 0], [0, math.sqrt(1 - sine**2)], [0, sine]])
    tasks = weights @ representation.T - r * delta_0 * np.outer([1, -1], [0, 0, 1])
    return Truth(
        np.tile(representation, (trials, 1, 1)), np.tile(tasks, (trials, 1, 1)), r, delta_0
    )


def _in_ball(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    radii = rng.random((*shape[:-1], 1)) ** (1 / shape[-1])
    return radii * unit_rows(rng.standard_normal(shape))
