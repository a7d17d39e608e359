"""Equation 14: the excess logistic loss is at most a squared error of the logits."""

import boundkit as bk

from ..citation import cite
from .logit_pairs import LOGITS, NOTES

claim = bk.Claim(
    "equation-14",
    title="Logistic loss from above",
    source=cite("equation 14"),
    statement=r"D \le \frac{1}{8} (a - b)^2",
    constant=1,
    notes=NOTES,
)

claim.lemma(LOGITS, name="from-above")
