"""Ground truths for the linear setting: a covariance, a representation, and tasks on it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

# What the rates need to know of `two_level_spectrum`, as parameters of an experiment.
SPECTRUM: dict[str, Any] = {
    "lambda_min": "lambda_max/kappa",
    "tr_Sigma": "lambda_max*(k + (d - k)/kappa)",
}


@dataclass(frozen=True)
class Model:
    """Task t is θ*_t = representation · weights[t] + residuals[t], and Σ = diag(spectrum)."""

    spectrum: np.ndarray  # (d,)
    representation: np.ndarray  # (d, k), with orthonormal columns: B*
    weights: np.ndarray  # (T, k)
    residuals: np.ndarray  # (T, d)
    target_weights: np.ndarray  # (k,): w*
    target_residual: np.ndarray  # (d,): δ*

    @property
    def tasks(self) -> np.ndarray:
        return self.weights @ self.representation.T + self.residuals

    @property
    def shared_part(self) -> np.ndarray:
        """B*w*, the part of the target that lies in the representation."""
        return self.representation @ self.target_weights

    @property
    def target(self) -> np.ndarray:
        return self.shared_part + self.target_residual


def two_level_spectrum(*, d: int, k: int, kappa: float, lambda_max: float) -> np.ndarray:
    """k strong directions and d − k weak ones, so that tr Σ falls far below d as κ grows."""
    return lambda_max * np.where(np.arange(d) < k, 1, 1 / kappa)


def draw_model(
    spectrum: np.ndarray, *, k: int, T: int, delta_0: float, w_norm: float, rng: np.random.Generator
) -> Model:
    """A random truth whose residuals have norm δ₀ and are Σ-orthogonal to the representation.

    The tasks cycle through a basis. Their residuals are mostly aligned, one linear function of the
    weights for all tasks, and partly independent. Independent residuals alone would average out;
    aligned ones tilt the learned span, and the target's residual points against that tilt.
    """
    d = len(spectrum)
    representation = np.linalg.qr(rng.standard_normal((d, k))).Q
    forbidden = np.linalg.qr(spectrum[:, None] * representation).Q

    def free_directions(count: int) -> np.ndarray:
        vectors = rng.standard_normal((count, d))
        return unit_rows(vectors - vectors @ forbidden @ forbidden.T)

    weights = np.eye(k)[np.arange(T) % k]
    tilt = free_directions(k)
    target_direction = unit_rows(rng.standard_normal(k))
    return Model(
        spectrum=spectrum,
        representation=representation,
        weights=weights,
        residuals=delta_0 * unit_rows(2 * weights @ tilt + free_directions(T)),
        target_weights=w_norm * target_direction,
        target_residual=-delta_0 * unit_rows(target_direction @ tilt),
    )


def shared_residual_model(spectrum: np.ndarray, *, k: int, delta_0: float, w_norm: float) -> Model:
    """k tasks with one common residual, and a target that weighs them equally but has none.

    The residuals add up in the target's direction: it lies about √k δ₀ from the tasks' span.
    """
    d = len(spectrum)
    residuals = np.zeros((k, d))
    residuals[:, -1] = delta_0
    return Model(
        spectrum=spectrum,
        representation=np.eye(d, k),
        weights=np.eye(k),
        residuals=residuals,
        target_weights=np.full(k, w_norm / np.sqrt(k)),
        target_residual=np.zeros(d),
    )


def opposed_residual_model(spectrum: np.ndarray, *, k: int, T: int, delta_0: float) -> Model:
    """Tasks whose residuals are ±δ₀ on each weak coordinate in turn, so no span absorbs them."""
    d, turn = len(spectrum), np.arange(T) // k
    residuals = np.zeros((T, d))
    residuals[np.arange(T), k + turn // 2 % (d - k)] = delta_0 * (-1) ** turn
    return Model(
        spectrum=spectrum,
        representation=np.eye(d, k),
        weights=np.eye(k)[np.arange(T) % k],
        residuals=residuals,
        target_weights=np.zeros(k),
        target_residual=np.zeros(d),
    )


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
