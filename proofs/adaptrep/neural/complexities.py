"""How well real networks can fit random signs: the suprema in Lemmas E.6 and E.7, by ascent.

`signs` is (trials, tasks, m), from `signed_shares`. Every value returned is attained by a network.
"""

import numpy as np

from ..balls import into_ball, into_frobenius_ball
from .network import Network, into_source_set, target_radius

_FAR = 1e20  # projecting a point this far along the gradient gives the set's extreme point there
_START_STEPS = (1, 1, 0.5, 0.5, 0.25, 0.25, 0.1, 0.1)
_ADAPTATION_STEPS = 3


def source_supremum(
    signs: np.ndarray,
    A: np.ndarray,
    beta: float,
    points: np.ndarray,
    start_steps: tuple[float, ...] = _START_STEPS,
) -> np.ndarray:
    """Climb from the starts A, in the adaptations and in the start in turn."""
    adaptation = np.zeros((*signs.shape[:-1], 2 * A.shape[-2], A.shape[-1] + 1))
    best = np.zeros(len(signs))
    for step in start_steps:
        adaptation = into_source_set(_FAR * Network(A, adaptation, beta, points).gradient(signs))
        network = Network(A, adaptation, beta, points)
        best = np.maximum(best, np.vecdot(signs, network.outputs).mean(axis=-1))
        uphill = network.start_gradient(signs).sum(axis=1, keepdims=True)
        A = into_ball(A + into_ball(_FAR * uphill, step), 1)
    return best


def target_supremum(
    signs: np.ndarray, A: np.ndarray, gamma: float, kappa: float, points: np.ndarray
) -> np.ndarray:
    """The start is fixed. The first step is exact for the linearised network."""
    adaptation = np.zeros((*signs.shape[:-1], 2 * A.shape[-2], A.shape[-1] + 1))
    network, best = Network(A, adaptation, gamma, points), np.zeros(len(signs))
    for _ in range(_ADAPTATION_STEPS):
        adaptation = into_frobenius_ball(_FAR * network.gradient(signs), target_radius(kappa))
        network = Network(A, adaptation, gamma, points)
        best = np.maximum(best, np.vecdot(signs, network.outputs).mean(axis=-1))
    return best
