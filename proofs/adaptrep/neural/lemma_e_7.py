"""Lemma E.7: the Rademacher complexity of the target class of two-layer networks."""

from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from . import setting, tasks
from .complexities import target_supremum
from .rates import TARGET
from .tasks import input_points, signed_shares, true_condition, true_start

lemma_e_7 = bk.Claim(
    "lemma-E.7",
    title="Target complexity, two-layer networks",
    source=cite("Lemma E.7"),
    quantity=r"\sup_{\theta \in \Theta_0} \mathcal{R}_{n_T}[\mathcal{A}_{C_T}(\theta)]",
    at_most=TARGET,
    hypotheses={"target scale": "gamma^2 >= 2*kappa"},
    assumes=[setting.SMOOTH, setting.START],
    uses=["assumption-E.1", "corollary-E.1", "lemma-E.2"],
    leans_on=[setting.REPAIRED_START, setting.RECONSTRUCTED],
    notes=[
        tasks.NOTE,
        "One start with orthonormal neurons stands for Θ₀, and κ is `spread` times its condition "
        "number. The supremum over adaptations is climbed to on real networks. It is exact as γ "
        "grows, and otherwise bounded only from below.",
    ],
)


def climbed_supremum(
    n_T: int,
    k: int,
    d: int,
    kappa: float,
    gamma: float,
    L: float = 1.0,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The best fit to random signs that ascent finds in C_T, for the activation L·tanh."""
    points = input_points(d, k)
    signs = signed_shares(n_T, (trials, 1, len(points)), rng)
    return L * target_supremum(signs, true_start(d, k), gamma, kappa, points)


def _kappa(spread: float, d: int, k: int) -> float:
    return spread * true_condition(d, k)


_SHARED: dict[str, Any] = {
    "L": bk.sweep(1e-3, 1e3, levels=3),
    "mu": "4*L/sqrt(27)",
    "kappa": _kappa,
    "gamma": "slack*sqrt(2*kappa)",
    "block": 30,
    "grid": False,
    "rays": [],
    "cost": "(k*d)^2 + 1000",
    "memory": "20000*k^2*d + 200*(k*d)^2",
}

# With γ so large that the first term is all there is.
lemma_e_7.experiment(
    name="sizes",
    n_T=bk.sweep(10, 10**10, levels=5, base=1000, reach=10**16),
    k=bk.sweep(1, 16, levels=5, base=1),
    d=bk.sweep(16, 256, levels=5, base=16),
    spread=bk.sweep(1, 10**4, levels=5, base=1),
    slack=1e12,
    **_SHARED,
)(climbed_supremum)
# From the least γ allowed, where the networks are far from linear.
lemma_e_7.experiment(
    name="scale", slack=bk.sweep(1, 10**12), n_T=1000, k=2, d=3, spread=1, **_SHARED
)(climbed_supremum)
