"""The ground truth of the linear setting, as premises of its deterministic lemmas."""

TRUTH = [
    r"1 \le k < d",
    r"\Sigma \in \mathbb{R}^{d \times d}",
    r"\Sigma \succ 0",
    r"B^*, B_0 \in \mathbb{R}^{d \times k}",
    r"(B^*)^\top B^* = I",
    r"B_0^\top B_0 = I",
    # Π gives the best weights on B_0. Then Σ^(1/2) (I - B_0 Π) is the paper's P^⊥ Σ^(1/2).
    r"\Pi = (B_0^\top \Sigma B_0)^{-1} B_0^\top \Sigma",
    r"M = \Sigma^{1/2} (I - B_0 \Pi) B^*",
]
MISSED = "M = P^⊥ Σ^(1/2) B* is what B_0 misses, where P^⊥ projects off Σ^(1/2) B_0"

ORTHOGONAL_RESIDUALS = "each residual δ* is Σ-orthogonal to B*, as the proof takes for granted"
# Q r is such a residual for any r, and every such residual has this form.
RESIDUAL_PROJECTION = r"Q = I - B^* ((B^*)^\top \Sigma B^*)^{-1} (B^*)^\top \Sigma"
