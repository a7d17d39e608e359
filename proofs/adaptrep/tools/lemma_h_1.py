"""Lemma H.1: the risk of a nearly linear model is nearly convex."""

import boundkit as bk

from ..citation import cite
from .quadratic_model import ASSUMPTIONS, MODEL, MODEL_NOTE

claim = bk.Claim(
    "lemma-H.1",
    title="Approximate convexity",
    source=cite("Lemma H.1"),
    statement=(
        r"\langle \nabla F(\theta_1), \theta_2 - \theta_1 \rangle - F(\theta_2) + F(\theta_1)"
        r" \le 4 \alpha \beta D^2"
    ),
    constant=4,
    assumes=ASSUMPTIONS,
    notes=[MODEL_NOTE, "The proof leaves out the factor 1/2 of Taylor's theorem, so 2 would do."],
)

claim.lemma(
    [*MODEL, r"\theta_1, \theta_2 \in \mathbb{R}^p", r"\|\theta_1\|, \|\theta_2\| \le D"],
    name="tangent-excess",
    description="How far the tangent at θ₁ lies above the risk at θ₂.",
)
