"""Lemma E.1: the Hessian of a two-layer network in its weights."""

import boundkit as bk

from ..citation import cite
from . import setting
from .network_premises import ACTIVATION, HESSIAN, INPUT

_BOUND = r"\lesssim \beta (\mu + L)"

lemma_e_1 = bk.Claim(
    "lemma-E.1",
    title="Hessian of a two-layer network",
    source=cite("Lemma E.1"),
    statement=rf"\|\nabla^2_{{B, w}} f^\beta_{{B, w}}(x)\|_2 {_BOUND}",
    assumes=[setting.SMOOTH, "every neuron has length at most 2, and |w|_∞ ≤ 2"],
    leans_on=["the norm on w is illegible, and the proof's use of Hölder's inequality needs ∞"],
)

lemma_e_1.lemma(
    [*ACTIVATION, *HESSIAN, *INPUT, r"u \in \mathbb{R}^d", r"\|u\|, |w| \le 2", r"\beta > 0"],
    name="hessian",
    statement=rf"\beta h(\langle u, x \rangle, w, x) {_BOUND}",
    description="The Hessian has the norm of its largest block: that of a neuron u of weight w.",
)
