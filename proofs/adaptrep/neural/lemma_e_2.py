"""Lemma E.2: the length of the features."""

import boundkit as bk

from ..citation import cite
from . import setting
from .network_premises import ACTIVATION, FEATURES, INPUT, START

_BOUND = r"\le 2 L \sqrt{k}"

lemma_e_2 = bk.Claim(
    "lemma-E.2",
    title="Length of the features",
    source=cite("Lemma E.2"),
    statement=rf"\|\rho_{{\theta_0}}(x)\|_2 {_BOUND}",
    constant=2,
    assumes=[setting.SMOOTH, "Assumption E.1(a, b): an antisymmetric start, with short neurons"],
    notes=["It is attained by a linear activation, with every neuron equal to x."],
)

lemma_e_2.lemma(
    [*ACTIVATION, *START, *INPUT, FEATURES],
    name="feature-norm",
    statement=rf"\sqrt{{R(x)}} {_BOUND}",
)
