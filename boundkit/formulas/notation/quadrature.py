"""Nodes and weights for batched integrals: the double-exponential rules of Takahasi and Mori."""

from typing import Any

import numpy as np

# About 12 digits for the smooth, decaying densities that expectations bring, with either end.
_STEP = 1 / 24
_GRID = np.arange(-3.75, 3.75 + _STEP / 2, _STEP)
_INNER = np.pi / 2 * np.sinh(_GRID)
_SLOPE = np.pi / 2 * np.cosh(_GRID) * _STEP
_FARTHEST = 1e9


def quadrature(low: Any, high: Any) -> tuple[Any, Any]:
    """The nodes and their weights, along a new last axis. One of the limits may be infinite."""
    low, high = (np.asarray(limit, dtype=float)[..., None] for limit in (low, high))
    with np.errstate(all="ignore"):
        distance, share = np.exp(_INNER), 1 / (1 + np.exp(-2 * _INNER))
        is_finite = np.isfinite(high - low)
        outward = np.where(np.isfinite(low), low + distance, high - distance)
        nodes = np.where(is_finite, low + (high - low) * share, outward)
        inside = (high - low) * _SLOPE / (2 * np.cosh(_INNER) ** 2)
        weights = np.where(is_finite, inside, np.where(distance < _FARTHEST, distance * _SLOPE, 0))
    return nodes, np.where((nodes == low) | (nodes == high), 0, weights)
