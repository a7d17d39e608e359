"""The shapes that a bounded ratio may take on a log-log plot, and the prior weight of each."""

import itertools

import numpy as np
from scipy import special

from ..data.arrays import Floats
from ..thresholds import USUAL_LIFT

EARLY_SLOPES = {0.25: 0.4, 0.5: 0.8, 1.0: 1.4, 2.0: 0.3}
SHARPNESSES = {1: 1.0, 2: 0.5, 8: 0.15}
# Where a bend is half done, as a share of the range, with its weights for a ratio that saturates
# and for a lower-order term that dies away. Saturation may have only begun where the data end:
# without those curves, a ratio that is plainly bending would be fitted best by a power.
KNEES = {
    -0.2: (1.0, 2.0),
    0.0: (1.0, 2.0),
    0.15: (0.9, 1.8),
    0.3: (0.75, 1.6),
    0.4: (0.4, 1.0),
    0.5: (0.25, 0.7),
    0.6: (0.1, 0.45),
    0.68: (0.1, 0.3),
    0.76: (0.1, 0.2),
    0.84: (0.1, 0.1),
    0.92: (0.1, 0.0),
    1.0: (0.1, 0.0),
}


def _bends(sign: int, total: float) -> Floats:
    """Rows of (early slope, sharpness, knee, weight), like x/(x + c) or, for sign -1, 1 + c/x."""
    rows = np.array(
        [
            (sign * slope, sharpness * slope, knee, weight)
            for slope, sharpness, knee in itertools.product(EARLY_SLOPES, SHARPNESSES, KNEES)
            if (weight := EARLY_SLOPES[slope] * SHARPNESSES[sharpness] * KNEES[knee][sign < 0])
        ]
    )
    rows[:, 3] *= total / rows[:, 3].sum()
    return rows


BENDS = np.vstack([_bends(1, 0.22), _bends(-1, 0.35)])
# Rows of (log height, sharpness, middle), for a ratio that moves from one level to another.
STEPS = np.array(list(itertools.product((0.4, 0.7, 1.1), (1.5, 3, 8), (0.35, 0.5, 0.65, 0.8))))
# Rows of (sign, p, distance of the zero from the near end), for 1 - c/x^p and its inverse: a
# negative lower-order term. The smallest p stands for a logarithm.
DEFICITS = np.array(
    list(itertools.product((1, -1), (0.01, 0.25, 0.5, 1), (0.15, 0.3, 0.6, 1.2, 2.4)))
)
PRIOR = np.concatenate(
    [
        [0.5],  # no transient at all
        BENDS[:, 3],
        np.full(len(STEPS), 0.03 / len(STEPS)),
        np.full(len(DEFICITS), 0.05 / len(DEFICITS)),
    ]
)
PRIOR /= PRIOR.sum()


def log_prior(transients: Floats) -> Floats:
    """The log weight of each shape. One that lifts the ratio K-fold, for K > 1000, keeps 1000/K."""
    return np.log(PRIOR) - np.maximum(transients[:, -1] - transients[:, 0] - USUAL_LIFT, 0)


def transients_at(position: Floats) -> Floats:
    """A row for each shape, in the order of `PRIOR`."""
    along = position - position[0]
    early, sharpness, knee = BENDS.T[:3, :, None]
    bends = -early / sharpness * np.logaddexp(0, -sharpness * (along - knee * along[-1]))
    height, sharpness, middle = STEPS.T[..., None]
    steps = height * special.expit(sharpness * (along - middle * along[-1]))
    sign, power, distance = DEFICITS.T[..., None]
    deficits = sign * np.log(-np.expm1(-power * (along + distance)))
    return np.vstack([np.zeros_like(along), bends, steps, deficits])
