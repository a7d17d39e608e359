"""How well a set of tasks covers the directions of a shared representation."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..errors import BoundkitError
from .arrays import Array, finite_array, numerical_rank


def task_diversity(weights: ArrayLike) -> float:
    """σ_k²(W)·k/T for the k x T matrix W that has one task's weights in each column.

    For tasks of unit length it is 1 when they cover all k directions evenly, and 0 when they
    leave one out, as they must when T < k.

    Args:
        weights: The k x T matrix W.

    >>> task_diversity([[1, 0], [0, 0.5]])
    0.25
    """
    matrix = _weight_matrix(weights)
    k, T = matrix.shape
    return float(_squared_singular_values(matrix)[-1] * k / T)


def task_condition_number(weights: ArrayLike) -> float:
    """σ_1²(W)/σ_k²(W), the condition number of the tasks' second moment WW'/T.

    W is k x T, with one task's weights in each column. The number is 1 when the tasks cover all
    directions evenly, whatever their length, and infinite when they leave one out.

    Args:
        weights: The k x T matrix W.
    """
    squares = _squared_singular_values(_weight_matrix(weights))
    return float(squares[0] / squares[-1]) if squares[-1] > 0 else math.inf


def _weight_matrix(weights: ArrayLike) -> Array:
    matrix = finite_array(weights, "weights")
    if matrix.ndim != 2:
        raise BoundkitError(
            f"'weights' must be a k x T matrix with a column per task, not of shape {matrix.shape}."
        )
    return matrix


def _squared_singular_values(matrix: Array) -> Array:
    """All k of them, largest first, with exact zeros for the directions that no task reaches."""
    singular_values = np.linalg.svd(matrix, compute_uv=False).astype(np.float64)
    rank = numerical_rank(singular_values, matrix.shape)
    return np.pad(np.square(singular_values[:rank]), (0, len(matrix) - rank))
