"""An instance of the general setting on which both terms of the optimisation error are attained.

There is one input, at which g_u = L·u₁ + β·u₂²/2, with u in the square [0, R/√2]². Labels are
exact, the loss is absolute error, and Θ₀ = {0}. Descent never leaves the saddle at u₂ = 0, and
along u₁ it steps over its target.
"""

import numpy as np

# What the bound needs to know. No predictor passes B, and the source has nothing to learn.
SETTING = {
    "B": "L*R/sqrt(2) + beta*R^2/4",
    "R_T": "B/sqrt(n_T)",
    "R_S": 0,
    "n_S": "n_T",
    "T": 1,
    "nu": 1,
    "epsilon": 0,
}


def draw_targets(
    shape: tuple[int, int], L: float, beta: float, R: float, rng: np.random.Generator
) -> np.ndarray:
    """Every other column is the largest prediction. The rest are within reach of u₁ alone."""
    targets = rng.uniform(0, L * R / np.sqrt(2), shape)
    targets[:, ::2] = L * R / np.sqrt(2) + beta * R**2 / 4
    return targets


def best_risk(targets: np.ndarray, L: float, beta: float, R: float, steps: float) -> np.ndarray:
    """The least |g − g*| among the iterates, which climb in equal strides and then oscillate."""
    stride = L**2 * R / (np.hypot(L, beta * R) * np.sqrt(steps))
    furthest = min(steps * stride, L * R / np.sqrt(2))
    below = stride * np.floor(targets / stride)
    return np.abs(np.minimum([below, below + stride], furthest) - targets).min(axis=0)
