"""Theorem G.1: after FrozenRep, no ReLU learner beats least squares from scratch.

The bracket of Theorem C.1 carries over. Projecting any predictions on the columns of X only
lowers their loss, so its Bayes risk bounds networks too. And with w = 0 and every Δ_j = θ/k the
network is x·θ whatever its neurons, so its explicit estimators are in the class.
"""

from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from ..hard_case.construction import LEANS_ON, HardCase
from ..hard_case.theorem_c_1 import from_above, from_below
from .trials import FLOOR, MEMORY, compare_learners

_SHARED: dict[str, Any] = {
    "quantity": (
        r"\min_{\hat f}\; \max_{A^*, \theta^*}\; "
        r"\mathbb{E}\,\frac{1}{n_T}\|X\theta^* - \hat f(X)\|^2"
    ),
    "probability": "1 - delta",
    "assumes": ["the learner's neurons span E_k, as FrozenRep's do in the limit"],
    "uses": ["lemma-B.2", "lemma-G.3"],
    "leans_on": [
        *LEANS_ON,
        "A* lies in E*, as the theorem opens by saying: step 3 of its game says E_k",
    ],
}

claim = bk.Claim(
    "theorem-G.1",
    title="FrozenRep's minimax lower bound, for ReLU networks",
    source=cite("Theorem G.1"),
    at_least="sigma^2*d/n_T",
    hypotheses={"target samples": "n_T >= 8*d"},
    if_false=bk.Finding(
        "edge",
        "Like Theorem C.1 it needs n_T ≳ σ²d: beyond that, the estimator 0 already has less risk "
        "than the bound.",
        affects="none: the separation is stated for a fixed σ",
    ),
    headline=True,
    notes=["The paper asks for n_T ≳ d. The hidden constant is taken to be 8."],
    **_SHARED,
)

repaired = bk.Claim(
    "theorem-G.1-repaired",
    title="FrozenRep's minimax risk for ReLU networks, at any noise level",
    source=f"our repair of {cite('Theorem G.1')}",
    constant=1,
    hypotheses={"Lemma B.2's sample size": "n_T >= 500*(d + log(1/delta))"},
    repairs="theorem-G.1",
    **_SHARED,
)
lower = repaired.part("lower", at_least="0.37*min(sigma^2*d/n_T, 1/2)")
upper = repaired.part("upper", at_most="min(sigma^2*d/n_T, 1.65)")


@claim.experiment(
    d=bk.sweep(8, 128, levels=5),
    n_T="8*d",
    k=2,
    sigma=1,
    delta=0.1,
    trials=60,
    block=15,
    clustered=True,
    memory=MEMORY,
)
def separation(
    d: int, n_T: int, k: int, sigma: float, *, trials: int, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """A Bayes risk that no learner after FrozenRep can beat, beside trained networks' losses."""
    losses = compare_learners(HardCase(d, k, k / d), n_T, sigma, trials, rng)
    return {"value": losses.pop(FLOOR), **losses}


_SIZES = {
    "n_T": bk.sweep(10**5, 10**9, levels=5, reach=10**16),
    "d": bk.sweep(4, 64, levels=5),
    "delta": bk.sweep(0.02, 0.2, levels=3, base=0.1),
}
_ANY_NOISE = _SIZES | {"sigma": bk.sweep(0.01, 1e6, levels=9)}

# σ²d/n_T stays below 1/2.
claim.experiment(_SIZES, sigma=bk.sweep(0.002, 20, levels=5), name="bayes-risk", grid=False)(
    from_below
)
claim.experiment(
    sigma=bk.sweep(100, 1e6),
    n_T=10**4,
    d=5,
    delta=0.1,
    name="loud-noise",
    edge_case="σ²d/n_T grows without bound, which the proof excludes",
)(from_above)
lower.experiment(_ANY_NOISE, grid=False)(from_below)
upper.experiment(_ANY_NOISE, grid=False)(from_above)
