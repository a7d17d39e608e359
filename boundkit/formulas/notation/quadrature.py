"""Nodes and weights for batched integrals: the tanh-sinh rule of Takahasi and Mori."""

from typing import Any

import numpy as np

# About 12 digits for a smooth integrand whose mass lies towards the ends of its range.
_STEP = 1 / 24
_GRID = np.arange(-3.75, 3.75 + _STEP / 2, _STEP)
_INNER = np.pi / 2 * np.sinh(_GRID)
_SHARES = 1 / (1 + np.exp(-2 * _INNER))
_WEIGHTS = np.pi / 4 * np.cosh(_GRID) * _STEP / np.cosh(_INNER) ** 2


def quadrature(low: Any, high: Any) -> tuple[Any, Any]:
    """The nodes and their weights between finite limits, along a new last axis."""
    low, high = (np.asarray(limit, dtype=float)[..., None] for limit in (low, high))
    nodes = low + (high - low) * _SHARES
    return nodes, np.where((nodes == low) | (nodes == high), 0, (high - low) * _WEIGHTS)
