"""Equation 13: the excess logistic loss is at least a damped squared error of the logits."""

import boundkit as bk

from ..citation import cite
from .logit_pairs import LOGITS, NOTES

claim = bk.Claim(
    "equation-13",
    title="Logistic loss from below",
    source=cite("equation 13"),
    statement=r"\frac{1}{8} e^{-\max(|a|, |b|)} (a - b)^2 \le D",
    constant=1,
    notes=NOTES,
)

claim.lemma(LOGITS, name="from-below")
