"""Quasi-Newton steps from one point, with each gradient and each line search as one batch."""

from collections.abc import Callable
from typing import Any

import numpy as np

MOST_COORDINATES = 150
_DIFFERENCE = 1e-6
_LENGTHS = 2.0 ** np.arange(-16, 8)[:, None]


def polished(loss: Callable[[Any], Any], start: Any, scales: Any, steps: int) -> Any:
    """A point at which the batched `loss` is lower, by BFGS. Coordinates are in `scales`."""
    count = len(start)
    probes = _DIFFERENCE * np.vstack([np.zeros(count), np.eye(count), -np.eye(count)])
    point, inverse = start, np.eye(count)
    moved = before = None
    for _ in range(steps):
        values = loss(point + probes * scales)
        here, up, down = values[0], values[1 : count + 1], values[count + 1 :]
        # At the edge of the premises one neighbour is lost; go no further that way.
        gradient = np.nan_to_num((up - down) / (2 * _DIFFERENCE), nan=0, posinf=0, neginf=0)
        if moved is not None and (curvature := moved @ (gradient - before)) > 0:
            shear = np.eye(count) - np.outer(moved, gradient - before) / curvature
            inverse = shear @ inverse @ shear.T + np.outer(moved, moved) / curvature
        direction = -inverse @ gradient
        if moved is None:
            direction = 0.1 * direction / (np.linalg.norm(direction) + 1e-300)
        tried = np.nan_to_num(loss(point + _LENGTHS * direction * scales), nan=np.inf)
        if not tried.min() < here:
            break
        moved, before = _LENGTHS[tried.argmin()] * direction, gradient
        point = point + moved * scales
    return point
