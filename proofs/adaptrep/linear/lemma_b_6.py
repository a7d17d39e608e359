"""Lemma B.6: the target stage's network is nearly linear in its parameters (Δ, w)."""

import boundkit as bk

from ..citation import cite
from .network_premises import EVENT, INPUTS_ON_EVENT, NETWORK_ON_EVENT, START

_BOUND = r"\lesssim \beta^2 \operatorname{tr} \Sigma"

claim = bk.Claim(
    "lemma-B.6",
    title="Approximate linearity of the target network",
    source=cite("Lemma B.6"),
    assumes=[EVENT],
    uses=["lemma-B.2"],
    leans_on=["the gradient is taken at the start, as the proof's formula shows", START],
)
hessian = claim.part(
    "hessian",
    statement=rf"\sup_\theta \frac{{1}}{{n_T}} \sum_i \|\nabla^2 g_\theta(x_i)\|^2 {_BOUND}",
)
gradient = claim.part(
    "gradient", statement=rf"\frac{{1}}{{n_T}} \sum_i \|\nabla g_0(x_i)\|^2 {_BOUND}"
)

hessian.lemma(
    [*INPUTS_ON_EVENT, r"\beta > 0"],
    statement=rf"\frac{{\beta^2}}{{n_T}} \|X\|_F^2 {_BOUND}",
    description="At every θ, the Hessian has the norm of its one block ∂²g/∂Δ∂w, which is β|x|.",
)
gradient.lemma(
    [*NETWORK_ON_EVENT, r"\beta > 0"],
    statement=rf"\frac{{2 \beta^2}}{{n_T}} (\|X\|_F^2 \|u\|^2 + \|X B_0\|_F^2) {_BOUND}",
    description="At (0, 0), the gradient is β x w₀' in Δ and β A'x in w.",
)
