"""Proposition I.7: the best linear head on one representation, for a target on another.

Only second moments enter, and a uniform distribution on a few points can have any. The rows of
`h` and `h_star` are the two representations at those points.
"""

import numpy as np

import boundkit as bk

from ..citation import cite
from .known_rank import known_rank

_LEAST_SINGULAR_VALUE = 1e-3  # of h, whose largest is at most 1
_NULL = 1e-10  # eigenvalues of A below this share of its largest are rounding

claim = bk.Claim(
    "proposition-I.7",
    title="Best linear transfer",
    source=cite("Proposition I.7"),
    constant=1,
    assumes=["h and h* are square-integrable, with A = E hh', C = E hh*' and A* = E h*h*'"],
    notes=[
        "The non-zero eigenvalues of A stay within a factor of 10⁶ of each other, so that a "
        "pseudo-inverse in floating point finds its rank.",
        "The proof's last line seems to show c1/c2. The statement's c2/c1 is the one tested.",
    ],
)
risk = claim.part(
    "risk",
    statement=(
        r"\inf_v \mathbb{E} (h^\top v - h^{*\top} v^*)^2"
        r" = v^{*\top} (A^* - C^\top A^+ C) v^*"
    ),
)
norm = claim.part("norm", statement=r"\|\hat v\| \le \sqrt{c_2 / c_1} \|v^*\|")


def _representations(rank: bk.spaces.Space) -> dict[str, bk.spaces.Space]:
    spectrum = bk.spaces.positive(_LEAST_SINGULAR_VALUE, 1)
    return {
        "k": bk.spaces.size(1, 3),
        "r": rank,
        "points": bk.spaces.size("r", lambda r, k: r + k),
        **known_rank("h", "points", "k", "r", singular_values=spectrum),
        "h_star": bk.spaces.matrix("points", "k"),
        "v_star": bk.spaces.vector("k"),
    }


def _best_head(h: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(h, targets, rcond=_NULL**0.5)[0]


# Inverting A costs up to six digits.
@risk.search(
    over=_representations(bk.spaces.size(1, "k")), identity=True, tolerance=1e-8, evaluations=3000
)
def least_risk(h: np.ndarray, h_star: np.ndarray, v_star: np.ndarray) -> tuple[float, float]:
    """Least squares against the formula, with the term in A⁺ moved left so that nothing cancels."""
    points, targets = len(h), h_star @ v_star
    least = np.mean((h @ _best_head(h, targets) - targets) ** 2)
    A, C_v = h.T @ h / points, h.T @ targets / points
    explained = C_v @ np.linalg.pinv(A, rtol=_NULL, hermitian=True) @ C_v
    return float(least + explained), float(targets @ targets / points)


norm.lemma(
    [
        r"k \le n",
        r"H, H^* \in \mathbb{R}^{n \times k}",
        r"v^* \in \mathbb{R}^k",
        r"A = H^\top H / n",
        r"C = H^\top H^* / n",
        r"c_1 = \lambda_{\min}(A)",
        "c_1 > 0",
        r"c_2 = \lambda_{\max}((H^*)^\top H^* / n)",
        r"\hat v = A^{-1} C v^*",
    ],
    description="The minimiser's length, with the best c1 and c2 for which A ⪰ c1 I and A* ⪯ c2 I.",
)
