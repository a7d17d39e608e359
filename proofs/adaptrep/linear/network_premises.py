"""The target stage's network g(x) = β x'(A + Δ)(w₀ + w) at its start, as premises.

A = [B_0, B_0] and w₀ = [u, −u], so that A w₀ = 0.
"""

EVENT = "the event of Lemma B.2: 0.9 Σ ⪯ X'X/n_T ⪯ 1.1 Σ"
START = "the start has |w₀| = 1; another length changes only the constant"

INPUTS_ON_EVENT = [
    r"d \le n_T",
    r"\Sigma, H \in \mathbb{R}^{d \times d}",
    r"\Sigma \succ 0",
    r"0.9 I \preceq H \preceq 1.1 I",
    # By the polar decomposition, every X on the event has this form.
    r"U \in \mathbb{R}^{n_T \times d}",
    r"U^\top U = I",
    r"X = \sqrt{n_T} U H^{1/2} \Sigma^{1/2}",
]
NETWORK_ON_EVENT = [
    *INPUTS_ON_EVENT,
    r"1 \le k < d",
    r"B_0 \in \mathbb{R}^{d \times k}",
    r"B_0^\top B_0 = I",
    r"u \in \mathbb{R}^k",
    r"\|u\|^2 = 1/2",
]
