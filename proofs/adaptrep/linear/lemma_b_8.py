"""Lemma B.8: the sizes of the radii that the target stage needs.

With Π = (B_0ᵀ S B_0)⁻¹ B_0ᵀ S for the sample covariance S, the radii are the lengths of
w̄ = Π θ*, w̃ = Π B* w* and δ̄ = θ* - B_0 w̄.
"""

from typing import Any

import numpy as np
import sympy

import boundkit as bk

from ..citation import cite
from . import truth_premises
from .truth_premises import MISSED, ORTHOGONAL_RESIDUALS
from .truth_spaces import (
    TRUTH,
    exact_off_span,
    exact_square,
    off_span,
    sigma_orthogonal,
)

_SOURCE = cite("Lemma B.8")
_RESIDUAL_BOUND = (
    r"\delta_0 + (\|w^*\| + \delta_0 \sqrt{\kappa}) "
    r"\frac{\|M\|_F}{\sqrt{\lambda_{\min}(\Sigma)}}"
)

TARGET = TRUTH | {
    "w_star": bk.spaces.ball("k"),
    "raw": bk.spaces.ball("d", radius="delta_0"),
    "delta_star": bk.spaces.derived(sigma_orthogonal),
}
# Lemma B.2's event is 0.9 Σ ⪯ S ⪯ 1.1 Σ, that is S = Σ^{1/2} H Σ^{1/2} for such an H.
ON_EVENT = TARGET | {"H": bk.spaces.symmetric("d", eigenvalues=(0.9, 1.1))}

TARGET_PREMISES = [
    *truth_premises.TRUTH,
    truth_premises.RESIDUAL_PROJECTION,
    r"\kappa = \lambda_{\max}(\Sigma)/\lambda_{\min}(\Sigma)",
    r"w^* \in \mathbb{R}^k",
    r"\|w^*\| \le 1",
    r"r \in \mathbb{R}^d",
    r"\delta^* = Q r",
    r"\|\delta^*\| \le \delta_0",
    r"\theta^* = B^* w^* + \delta^*",
]
SAMPLE_PREMISES = [
    *TARGET_PREMISES,
    r"H \in \mathbb{R}^{d \times d}",
    r"0.9 I \preceq H \preceq 1.1 I",
    r"S = \Sigma^{1/2} H \Sigma^{1/2}",
    r"\Pi_S = (B_0^\top S B_0)^{-1} B_0^\top S",
    r"\bar w = \Pi_S \theta^*",
    r"\tilde w = \Pi_S B^* w^*",
    r"\bar\delta = \theta^* - B_0 \bar w",
]

lemma_b_8 = bk.Claim(
    "lemma-B.8",
    title="Sizes of the radii",
    source=_SOURCE,
    assumes=[MISSED, "the event of Lemma B.2"],
    uses=["lemma-B.2", "proposition-I.3"],
    leans_on=["the factor λmin^(-1/2) in (b) is read from the proof"],
    if_false=bk.Finding(
        "firm",
        "Part (b) fails once κ is much larger than n_T. Its proof replaces a sample projection "
        "by the population one, which can vanish when the sample one does not.",
        affects="none: the repair gives Theorem 3.1 all that it needs",
    ),
    notes=[f"The search also keeps to this: {ORTHOGONAL_RESIDUALS}."],
)
part_a = lemma_b_8.part(
    "a",
    statement=(
        r"\max(\|\bar w\|, \|\tilde w\|, \|\bar\delta\|) \lesssim "
        r"\sqrt{\kappa} (\|B^* w^*\| + \delta_0)"
    ),
)
part_b = lemma_b_8.part("b", statement=rf"\|\bar\delta\| \lesssim {_RESIDUAL_BOUND}")


def _weights(root: np.ndarray, H: np.ndarray, B_0: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """Π θ, through an orthonormal basis: the normal equations would square κ."""
    basis, triangle = np.linalg.qr(root[:, None] * B_0)
    return np.linalg.solve(basis.T @ H @ basis @ triangle, basis.T @ H @ (root * theta))


part_a.lemma(SAMPLE_PREMISES)


def _exact_sides(
    root: Any, B_star: Any, B_0: Any, delta_0: Any, w_star: Any, delta_star: Any, H: Any
) -> Any:
    whiten = sympy.diag(*root)
    theta, S = B_star * w_star + delta_star, whiten * H * whiten
    gram = B_0.T * S * B_0
    delta_bar = theta - B_0 * gram.adjugate() * (B_0.T * S * theta) / gram.det(method="berkowitz")
    missed = sympy.sqrt(exact_square(exact_off_span(whiten * B_0) * whiten * B_star))
    spread = sympy.sqrt(exact_square(w_star)) + delta_0 * max(root) / min(root)
    return sympy.sqrt(exact_square(delta_bar)), delta_0 + spread * missed / min(root)


@part_b.search(over=ON_EVENT, name="b", exact=_exact_sides)
def residual_radius(
    root: np.ndarray,
    B_star: np.ndarray,
    B_0: np.ndarray,
    delta_0: float,
    w_star: np.ndarray,
    delta_star: np.ndarray,
    H: np.ndarray,
) -> tuple[float, float]:
    """What is left of the target after its sample projection on B_0.
    `root` is the diagonal of Σ^(1/2), and the sample covariance is Σ^(1/2) H Σ^(1/2)."""
    theta = B_star @ w_star + delta_star
    delta_bar = theta - B_0 @ _weights(root, H, B_0, theta)
    missed = np.linalg.norm(off_span(root[:, None] * B_0, root[:, None] * B_star))
    spread = np.linalg.norm(w_star) + delta_0 * root.max() / root.min()
    return float(np.linalg.norm(delta_bar)), delta_0 + spread * missed / root.min()


lemma_b_8_repaired = bk.Claim(
    "lemma-B.8-repaired",
    title="Size of the residual radius, with the population projection",
    source=f"our repair of {_SOURCE}(b)",
    statement=(r"\|\theta^* - B_0 \Pi \theta^*\| \le " + _RESIDUAL_BOUND),
    constant=1,
    assumes=[MISSED, "Π = (B_0ᵀ Σ B_0)⁻¹ B_0ᵀ Σ"],
    uses=["proposition-I.3"],
    leans_on=[ORTHOGONAL_RESIDUALS],
    repairs="lemma-B.8",
    notes=["Case 2 of Lemma B.5 accepts any split of θ*, so it can use this one."],
)

lemma_b_8_repaired.lemma(TARGET_PREMISES, name="population-residual-radius")
