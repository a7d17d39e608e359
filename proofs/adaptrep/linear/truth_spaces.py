"""The ground truth of the linear setting as search spaces, for its deterministic lemmas.

Turning the basis makes Σ diagonal, and the lemmas do not change with its scale. So `root`, the
diagonal of Σ^{1/2}, has entries of at most 1.
"""

from typing import Any

import numpy as np
import sympy

import boundkit as bk

TRUTH = {
    "d": bk.spaces.size(2, 4),
    "k": bk.spaces.size(1, lambda d: d - 1),
    "root": bk.spaces.stack(bk.spaces.positive(high=1), "d"),
    "B_star": bk.spaces.orthonormal("d", "k"),
    "B_0": bk.spaces.near("B_star"),
    "delta_0": bk.spaces.positive(high=1),
}


def off_span(A: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """P_A^⊥ applied to columns. It takes no roots, so it is exact on exact numbers."""
    if not A.shape[1]:
        return vectors
    first, others = A[:, :1], A[:, 1:]
    dual = first.T / (first * first).sum()
    return off_span(others - first @ (dual @ others), vectors - first @ (dual @ vectors))


def sigma_orthogonal(root: np.ndarray, B_star: np.ndarray, raw: np.ndarray) -> np.ndarray:
    """The nearest residuals (rows of `raw`) with B*ᵀΣδ = 0. None of them gets longer."""
    return off_span((root * root)[:, None] * B_star, np.atleast_2d(raw).T).T.reshape(raw.shape)


def exact_off_span(A: Any) -> Any:
    """The projector P_A^⊥ as a SymPy matrix."""
    gram = A.T * A
    return sympy.eye(A.rows) - A * gram.adjugate() * A.T / gram.det(method="berkowitz")


def exact_square(A: Any) -> Any:
    """The squared Frobenius norm of a SymPy matrix."""
    return sum(entry**2 for entry in A)
