"""Two-layer networks at an antisymmetric start, as premises of the deterministic lemmas.

The activation is L tanh(mz)/m if b = 1, and L sin(mz)/m if b = 0. So it meets Assumption 5.1 with
any L and μ, and is linear in the limit m → 0. The start has neurons u_j twice, with weights ±1.
"""

ACTIVATION = [
    "L, m > 0",
    r"b \in \{0, 1\}",
    r"\mu = L m (4 b / \sqrt{27} + 1 - b)",
    r"\sigma(z) = \frac{L}{m} (b \tanh(m z) + (1 - b) \sin(m z))",
    r"\dot\sigma(z) = L (b / \cosh(m z)^2 + (1 - b) \cos(m z))",
    r"\ddot\sigma(z) = -L m (2 b \tanh(m z) / \cosh(m z)^2 + (1 - b) \sin(m z))",
]
INPUT = [r"x \in \mathbb{R}^d", r"\|x\| \le 1"]
# Parts (a) and (b) of Assumption E.1. Leaving out (c) only gives the search more to try.
START = [r"u_1, \dots, u_k \in \mathbb{R}^d", r"\|u_j\| \le 1"]

# The squared length of the features ρ at the input y.
FEATURES = (
    r"R(y) = 2 \sum_{j=1}^k \bigl( \sigma(\langle u_j, y \rangle)^2"
    r" + \dot\sigma(\langle u_j, y \rangle)^2 \|y\|^2 \bigr)"
)
# The Hessian has a block for each neuron, which on the plane of y and its weight is
# [[p, q], [q, 0]]. h is the norm of that block, for the input z to the neuron and the weight c.
HESSIAN = [
    r"N(p, q) = |p| / 2 + \sqrt{p^2 / 4 + q^2}",
    r"h(z, c, y) = N(c \ddot\sigma(z) \|y\|^2, \dot\sigma(z) \|y\|)",
]
# The output at x, once the neurons' two copies have moved by the rows of P and Q, and their
# weights by p and q.
OUTPUT = (
    r"f(P, Q, p, q) = \sum_{j=1}^k \bigl( (p_j + 1) \sigma(\langle u_j, x \rangle + (P x)_j)"
    r" + (q_j - 1) \sigma(\langle u_j, x \rangle + (Q x)_j) \bigr)"
)


def move(stage: str) -> list[str]:
    """Δ, Γ, w and v, with this label, are such a move."""
    return [
        rf"\Delta{stage}, \Gamma{stage} \in \mathbb{{R}}^{{k \times d}}",
        rf"w{stage}, v{stage} \in \mathbb{{R}}^k",
    ]


def source_move(stage: str) -> list[str]:
    return [
        *move(stage),
        rf"\|\Delta{stage}\|_F^2 + \|\Gamma{stage}\|_F^2 \le 1 / \beta^2",
        rf"\|w{stage}\|^2 + \|v{stage}\|^2 \le 1 / \beta^2",
    ]


# A point of C_T.
TARGET_MOVE = [
    *move(""),
    r"\kappa \ge 1",
    r"\gamma \ge \sqrt{2 \kappa}",
    r"\|\Delta\|_F^2 + \|\Gamma\|_F^2 + \|w\|^2 + \|v\|^2 \le 2 \kappa / \gamma^2",
]
