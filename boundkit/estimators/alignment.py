"""How close a learned subspace lies to the true one."""

import numpy as np
from numpy.typing import ArrayLike

from ..errors import BoundkitError
from .arrays import Array, columns, numerical_rank, whiten


def principal_angles(
    estimate: ArrayLike, truth: ArrayLike, *, covariance: ArrayLike | None = None
) -> Array:
    """The angles between two column spans, in radians, smallest first.

    The columns must be independent but need not be orthonormal; there are as many angles as the
    narrower matrix has columns. With `covariance` (a matrix, or its diagonal) angles are measured
    between Σ^(1/2) estimate and Σ^(1/2) truth. Angles are accurate to about 1e-15 near zero, where
    an arccosine would lose everything below 1e-8.

    Args:
        estimate, truth: Matrices with d rows, whose columns span the two subspaces.
        covariance: Σ, as a d x d matrix or its diagonal; None for the identity.
    """
    fitted, true = _whitened_pair(estimate, truth, covariance)
    bases = _basis(fitted, "estimate", covariance), _basis(true, "truth", covariance)
    narrow, wide = sorted(bases, key=lambda basis: basis.shape[1])
    overlap = wide.T @ narrow
    cosines = np.linalg.svd(overlap, compute_uv=False)
    sines = np.linalg.svd(narrow - wide @ overlap, compute_uv=False)[::-1]
    return np.arctan2(sines, cosines)


def sine_distance(
    estimate: ArrayLike, truth: ArrayLike, *, covariance: ArrayLike | None = None
) -> float:
    """The sine of the largest principal angle.

    It is 0 when one span contains the other, and 1 when the narrower span has a direction at
    right angles to the other.

    Args:
        estimate, truth: Matrices with d rows, whose columns span the two subspaces.
        covariance: Σ, as a d x d matrix or its diagonal; None for the identity.

    >>> round(sine_distance([3, 4], [1, 0]), 12)
    0.8
    """
    return float(np.sin(principal_angles(estimate, truth, covariance=covariance)[-1]))


def weighted_miss(
    estimate: ArrayLike, truth: ArrayLike, *, covariance: ArrayLike | None = None
) -> float:
    """The squared size of what the span of `estimate` misses: |P⊥ Σ^(1/2) truth|_F².

    P⊥ projects away from the span of Σ^(1/2) estimate. So this is the least excess risk that the
    span can reach on each column of `truth`, summed; those columns may be any vectors.

    Args:
        estimate: A matrix with d rows, whose columns span the learned subspace.
        truth: A matrix with d rows.
        covariance: Σ, as a d x d matrix or its diagonal; None for the identity.
    """
    fitted, true = _whitened_pair(estimate, truth, covariance)
    basis = _basis(fitted, "estimate", covariance)
    return float(np.square(true - basis @ (basis.T @ true)).sum())


def _whitened_pair(
    estimate: ArrayLike, truth: ArrayLike, covariance: ArrayLike | None
) -> tuple[Array, Array]:
    fitted, true = columns(estimate, "estimate"), columns(truth, "truth")
    if len(fitted) != len(true):
        raise BoundkitError(
            f"'estimate' has shape {fitted.shape} and 'truth' has shape {true.shape}. Their "
            "columns must lie in one space, so both need the same number of rows."
        )
    both = whiten(np.hstack([fitted, true]).T, covariance).T
    return both[:, : fitted.shape[1]], both[:, fitted.shape[1] :]


def _basis(matrix: Array, name: str, covariance: ArrayLike | None) -> Array:
    # A span does not depend on the lengths of its columns, so neither should the test of rank.
    scales = np.abs(matrix).max(axis=0)
    directions, singular_values, _ = np.linalg.svd(
        matrix / np.where(scales > 0, scales, 1), full_matrices=False
    )
    rank, (rows, width) = numerical_rank(singular_values, matrix.shape), matrix.shape
    if rank < width:
        weighted = "" if covariance is None else " once weighted by the covariance"
        advice = "Did you mean its transpose?" if width > rows else "Drop the dependent ones."
        raise BoundkitError(f"'{name}' has {width} columns but rank {rank}{weighted}. {advice}")
    return directions
