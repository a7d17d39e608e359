"""Corollary I.1: a second moment, bounded through that of a sum."""

import boundkit as bk

from ..citation import cite

claim = bk.Claim(
    "corollary-I.1",
    title="Second moment of a summand",
    source=cite("Corollary I.1"),
    statement=r"\mathbb{E} X^2 \lesssim \mathbb{E} (X + Y)^2 + \mathbb{E} Y^2",
    assumes=["X and Y are square-integrable"],
    uses=["proposition-I.2"],
)

claim.lemma(
    [r"X, Y, p \in \mathbb{R}^n", r"p_i \ge 0", r"\sum_{i=1}^n p_i = 1"],
    name="second-moments",
    statement=r"\sum_i p_i X_i^2 \lesssim \sum_i p_i (X_i + Y_i)^2 + \sum_i p_i Y_i^2",
    description="Two random variables on a finite probability space.",
)
claim.lemma(
    [r"X, Y \in \mathbb{R}"],
    name="pointwise",
    statement=r"X^2 \le 2 (X + Y)^2 + 2 Y^2",
    description="At each outcome. Taking expectations gives the corollary, with the constant 2.",
)
