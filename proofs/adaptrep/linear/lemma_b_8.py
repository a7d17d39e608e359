"""Lemma B.8: the sizes of the radii that the target stage needs.

With Π = (B_0ᵀ S B_0)⁻¹ B_0ᵀ S for the sample covariance S, the radii are the lengths of
w̄ = Π θ*, w̃ = Π B* w* and δ̄ = θ* - B_0 w̄.
"""

import boundkit as bk

from ..citation import cite
from .truth_premises import MISSED, ORTHOGONAL_RESIDUALS, RESIDUAL_PROJECTION, TRUTH

_SOURCE = cite("Lemma B.8")
_RESIDUAL_BOUND = (
    r"\delta_0 + (\|w^*\| + \delta_0 \sqrt{\kappa}) "
    r"\frac{\|M\|_F}{\sqrt{\lambda_{\min}(\Sigma)}}"
)

TARGET_PREMISES = [
    *TRUTH,
    RESIDUAL_PROJECTION,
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
    # Lemma B.2's event is 0.9 Σ ⪯ S ⪯ 1.1 Σ.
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

part_a.lemma(SAMPLE_PREMISES)
part_b.lemma(SAMPLE_PREMISES)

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
