"""Proposition I.2: solving a quadratic inequality for its right side."""

import boundkit as bk

from ..citation import cite

claim = bk.Claim(
    "proposition-I.2",
    title="Quadratic inequality",
    source=cite("Proposition I.2"),
    statement=r"b x + c \lesssim \frac{b^2}{a} + c",
    assumes=["a, b and c are positive, and a x² ≤ b x + c"],
)

claim.lemma(["a, b, c > 0", r"x \in \mathbb{R}", r"a x^2 \le b x + c"], name="quadratic")
