"""Lemma H.2: the gradient of a nearly linear model's risk is bounded on Θ."""

import boundkit as bk

from ..citation import cite
from .quadratic_model import ASSUMPTIONS, GRADIENT_AT_ORIGIN, IN_THETA, MODEL, MODEL_NOTE

claim = bk.Claim(
    "lemma-H.2",
    title="Size of the gradient",
    source=cite("Lemma H.2"),
    statement=r"\|\nabla F(\theta)\|^2 \lesssim \alpha^2 (L^2 + \beta^2 D^2)",
    assumes=ASSUMPTIONS,
    leans_on=[GRADIENT_AT_ORIGIN],
    notes=[
        MODEL_NOTE,
        "The proof of Theorem H.1 takes the hidden constant to be 1. It must be 2, which changes "
        "only the constant there.",
    ],
)

claim.lemma([*MODEL, *IN_THETA], name="gradient-size")
