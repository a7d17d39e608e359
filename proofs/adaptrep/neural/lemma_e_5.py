"""Lemma E.5: on the target's adaptations, a network meets Assumption 4.4."""

import boundkit as bk

from ..citation import cite
from . import setting
from .network_premises import ACTIVATION, FEATURES, HESSIAN, START, TARGET_MOVE

lemma_e_5 = bk.Claim(
    "lemma-E.5",
    title="Approximate linearity of a two-layer network",
    source=cite("Lemma E.5"),
    assumes=[setting.SMOOTH, "Assumption E.1(a, b), and γ² ≥ 2κ"],
    uses=["lemma-E.1", "lemma-E.2"],
    leans_on=[
        setting.REPAIRED_START,
        "the right sides are garbled, and are read from Lemmas E.1 and E.2",
    ],
)

SAMPLES = [*ACTIVATION, *START, r"x_1, \dots, x_n \in \mathbb{R}^d", r"\|x_i\| \le 1"]
_MEAN = r"\frac{\gamma^2}{n} \sum_{i=1}^n"
_OF_HESSIANS, _OF_GRADIENTS = r"\lesssim \gamma^2 (\mu + L)^2", r"\lesssim \gamma^2 L^2 k"

lemma_e_5.part(
    "hessian",
    statement=r"\sup_{u \in C_T} \frac{1}{n_T} \sum_i"
    r" \|\nabla^2 f^\gamma_{\theta_0 + u}(x_i)\|_2^2 " + _OF_HESSIANS,
).lemma(
    [*SAMPLES, *HESSIAN, *TARGET_MOVE],
    statement=_MEAN + r" \max_{1 \le j \le k} \max \bigl("
    r" h(\langle u_j, x_i \rangle + (\Delta x_i)_j, w_j + 1, x_i),"
    r" h(\langle u_j, x_i \rangle + (\Gamma x_i)_j, v_j - 1, x_i) \bigr)^2 " + _OF_HESSIANS,
    description="Each Hessian has the norm of its largest block, anywhere in C_T.",
)
lemma_e_5.part(
    "gradient",
    statement=r"\frac{1}{n_T} \sum_i \|\nabla f^\gamma_{\theta_0}(x_i)\|_2^2 " + _OF_GRADIENTS,
).lemma(
    [*SAMPLES, FEATURES, r"\gamma > 0"],
    statement=f"{_MEAN} R(x_i) {_OF_GRADIENTS}",
    description="At the start, the gradient is γ times the features.",
)
