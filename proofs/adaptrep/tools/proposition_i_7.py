"""Proposition I.7: the best linear head on one representation, for a target on another.

Only second moments enter, and a uniform distribution on a few points can have any. The rows of
H and H* are the two representations at those points.
"""

import boundkit as bk

from ..citation import cite

claim = bk.Claim(
    "proposition-I.7",
    title="Best linear transfer",
    source=cite("Proposition I.7"),
    constant=1,
    assumes=["h and h* are square-integrable, with A = E hh', C = E hh*' and A* = E h*h*'"],
    notes=[
        "The proof's last line seems to show c1/c2. The statement's c2/c1 is the one tested.",
    ],
)
risk = claim.part(
    "risk", statement=r"R(\hat v) = (v^*)^\top (A^* - C^\top A^\dagger C) v^* \le R(v)"
)
norm = claim.part("norm", statement=r"\|\hat v\| \le \sqrt{c_2 / c_1} \|v^*\|")

MOMENTS = [
    r"H, H^* \in \mathbb{R}^{n \times k}",
    r"v^* \in \mathbb{R}^k",
    r"A = H^\top H / n",
    r"C = H^\top H^* / n",
    r"A^* = (H^*)^\top H^* / n",
    r"\hat v = A^\dagger C v^*",
]

risk.lemma(
    [*MOMENTS, r"v \in \mathbb{R}^k", r"R(u) = \|H u - H^* v^*\|^2 / n"],
    description="R(v) is E(h'v - h*'v*)², so the formula is its least value. H may have any rank.",
)
norm.lemma(
    [
        *MOMENTS,
        r"k \le n",
        r"c_1 = \lambda_{\min}(A)",
        "c_1 > 0",
        r"c_2 = \lambda_{\max}(A^*)",
    ],
    description="The minimiser's length, with the best c1 and c2 for which A ⪰ c1 I and A* ⪯ c2 I.",
)
