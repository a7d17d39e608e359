"""Two-layer tanh networks near an antisymmetric start, with analytic gradients, in batches.

Neurons are rows. A start is A, of shape (..., k, d), and stands for B = [A; A] with output weights
w₀ = (1, ..., 1, -1, ..., -1). Other signs in w₀ only reorder the neurons. An adaptation is the
array β·[Δ | w], of shape (..., 2k, d + 1), so its size does not depend on the scale β.
"""

import math

import numpy as np

from ..balls import into_ball, into_frobenius_ball

TANH = {"L": 1, "mu": 4 / math.sqrt(27)}  # the largest slope and curvature


class Network:
    """f(x) = β·Σ_j (w₀ + w)_j·tanh((B + Δ)_j·x) at the m rows of `points`."""

    def __init__(
        self, A: np.ndarray, adaptation: np.ndarray, scale: float, points: np.ndarray
    ) -> None:
        self._points, self._scale = points, scale
        self._signs = start_weights(A.shape[-2])
        self._inputs = _times(doubled(A), points.T)
        self._start = np.tanh(self._inputs)
        self._saturates = np.abs(points).max() > 2 * scale
        self._start_slope = 1 - self._start**2
        self.adapt(adaptation)

    def adapt(self, adaptation: np.ndarray) -> None:
        """Move to another adaptation of the same start."""
        self._head = adaptation[..., -1:]
        move = _times(adaptation[..., :-1], self._points.T / self._scale)
        if self._saturates:
            self._change = np.tanh(self._inputs + move) - self._start
        else:  # the addition formula, because a difference of two tanh would lose log₁₀ β digits
            shift = np.tanh(move)
            self._change = self._start_slope * shift / (1 + self._start * shift)
        self._active = self._start + self._change
        outputs = self._head.mT @ self._active + (self._scale * self._signs.T) @ self._change
        self.outputs: np.ndarray = outputs[..., 0, :]

    def gradient(self, slopes: np.ndarray) -> np.ndarray:
        """The gradient of Σ_x slopes(x)·f(x) in the adaptation."""
        slopes = slopes[..., None, :]
        hidden = _times((1 - self._active**2) * slopes, self._points)
        hidden *= self._signs + self._head / self._scale
        return np.concatenate([hidden, np.vecdot(self._active, slopes)[..., None]], axis=-1)

    def start_gradient(self, slopes: np.ndarray) -> np.ndarray:
        """The same in A, for each network of the batch."""
        bend = self._scale * self._signs * self._change * (self._start + self._active)
        terms = self._head * (1 - self._active**2) - bend
        k = terms.shape[-2] // 2
        return _times((terms[..., :k, :] + terms[..., k:, :]) * slopes[..., None, :], self._points)


def doubled(A: np.ndarray) -> np.ndarray:
    return np.concatenate([A, A], axis=-2)


def start_weights(k: int) -> np.ndarray:
    """w₀, as a column."""
    weights = np.ones((2 * k, 1))
    weights[k:] = -1
    return weights


def features(A: np.ndarray, points: np.ndarray) -> np.ndarray:
    """ρ(x), as (..., m, 2k(d + 1)). Times a flattened adaptation, it is the linearised network."""
    active = np.tanh(points @ doubled(A).mT)[..., None]
    hidden = start_weights(A.shape[-2]) * (1 - active**2) * points[:, None, :]
    return np.concatenate([hidden, active], axis=-1).reshape(*active.shape[:-2], -1)


def condition(A: np.ndarray, points: np.ndarray) -> float:
    """κ of the repaired Assumption E.1(c): every feature comes twice, and is counted once."""
    spread = np.linalg.svd(features(A, points), compute_uv=False)
    return float(spread[0] / spread[len(A) * (A.shape[1] + 1) - 1]) ** 2


def into_source_set(adaptation: np.ndarray) -> np.ndarray:
    """Project on C_S, where βΔ and βw each have length at most 1."""
    hidden, head = into_frobenius_ball(adaptation[..., :-1], 1), into_ball(adaptation[..., -1], 1)
    return np.concatenate([hidden, head[..., None]], axis=-1)


def target_radius(kappa: float) -> float:
    """C_T is the ball of this radius."""
    return math.sqrt(2 * kappa)


def _times(stack: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """stack @ matrix in one product, which is several times faster than many small ones."""
    return (stack.reshape(-1, len(matrix)) @ matrix).reshape(*stack.shape[:-1], -1)
