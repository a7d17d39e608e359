"""Proposition I.3: a projection, bounded through the least non-zero singular value."""

import boundkit as bk

from ..citation import cite

claim = bk.Claim(
    "proposition-I.3",
    title="Size of a projection",
    source=cite("Proposition I.3"),
    statement=r"\|P_A B\|_F^2 \le \frac{\|A^\top B\|_F^2}{\sigma_r(A)^2}",
    constant=1,
    assumes=["A has rank r > 0"],
    leans_on=["the squares and the index r are read from the proof"],
)

claim.lemma(
    [
        # Every matrix of rank r is an orthonormal frame times a matrix of full row rank.
        r"r \le m",
        r"r \le n",
        r"U \in \mathbb{R}^{m \times r}",
        r"U^\top U = I",
        r"C \in \mathbb{R}^{r \times n}",
        r"C C^\top \succ 0",
        "A = U C",
        r"P_A = U U^\top",
        r"B \in \mathbb{R}^{m \times p}",
    ],
    name="projection",
)
