"""Theorem C.1: after FrozenRep, no target learner beats least squares from scratch.

One estimator's risk cannot confirm a minimax bound, so the minimax risk is bracketed. A Bayes risk
below it can support a lower bound; only an explicit estimator above it can break one.
"""

from typing import Any

import numpy as np

import boundkit as bk

from ..procedures import draw_designs
from .construction import LEANS_ON
from .minimax import bayes_floor, shrinkage_ceiling

_MINIMAX_RISK = (
    r"\min_{\hat\theta}\; \max_{B^*, \theta^*}\; "
    r"\mathbb{E}\,\frac{1}{n_T}\|X(\hat\theta - \theta^*)\|^2"
)
_HYPOTHESES = {"Lemma B.2's sample size": "n_T >= 500*(d + log(1/delta))", "dimension": "d >= 4"}
_LEANS_ON = [*LEANS_ON, "B* lies in E*: the game as printed says E_k, which we read as a typo"]

claim = bk.Claim(
    "theorem-C.1",
    title="FrozenRep's minimax lower bound",
    source="Appendix C, Theorem C.1",
    quantity=_MINIMAX_RISK,
    at_least="sigma^2*d/n_T",
    probability="1 - delta",
    hypotheses=_HYPOTHESES,
    assumes=["the learner is given FrozenRep's limiting span"],
    uses=["lemma-B.2", "lemma-C.1"],
    leans_on=_LEANS_ON,
    if_false=bk.Finding(
        "edge",
        "It needs n_T ≳ σ²d, which the proof assumes and the statement omits: beyond that, the "
        "estimator 0 already has less risk than the bound.",
        affects="None.",
    ),
    headline=True,
)

repaired = bk.Claim(
    "theorem-C.1-repaired",
    title="FrozenRep's minimax risk, at any noise level",
    source="Appendix C, Theorem C.1, capped at the size of the tasks",
    quantity=_MINIMAX_RISK,
    constant=1,
    probability="1 - delta",
    hypotheses=_HYPOTHESES,
    assumes=claim.assumes,
    uses=claim.uses,
    leans_on=_LEANS_ON,
    repairs="theorem-C.1",
)
lower = repaired.part("lower", at_least="0.37*min(sigma^2*d/n_T, 1/2)")
upper = repaired.part("upper", at_most="min(sigma^2*d/n_T, 1.65)")

_SIZES = {
    "n_T": bk.sweep(10**5, 10**9, levels=5, reach=10**18),
    "d": bk.sweep(4, 64, levels=5),
    "delta": bk.sweep(0.02, 0.2, levels=3, base=0.1),
}
_OPTIONS: dict[str, Any] = {"grid": False, "cost": "50 + d^2"}
_INTENDED = _SIZES | {"sigma": bk.sweep(0.002, 20, levels=5)}  # σ²d/n_T stays below 1/2
_ANY_NOISE = _SIZES | {"sigma": bk.sweep(0.01, 1e6, levels=9)}


@claim.experiment(_INTENDED, name="bayes-risk", **_OPTIONS)
@lower.experiment(_ANY_NOISE, **_OPTIONS)
def from_below(
    n_T: int, d: int, sigma: float, *, trials: int, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """A Bayes risk, which no estimator's worst case can beat, on random target inputs."""
    floor, ceiling = _bracket(n_T, d, sigma, trials, rng)
    return {"value": floor, "shrunken least squares": ceiling}


@claim.experiment(
    sigma=bk.sweep(100, 1e6),
    n_T=10**4,
    d=4,
    delta=0.1,
    name="loud-noise",
    edge_case="σ²d/n_T grows without bound, which the proof excludes",
)
@upper.experiment(_ANY_NOISE, **_OPTIONS)
def from_above(
    n_T: int, d: int, sigma: float, *, trials: int, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """The worst-case risk of shrunken least squares, which the minimax risk cannot exceed."""
    floor, ceiling = _bracket(n_T, d, sigma, trials, rng)
    return {"value": ceiling, "Bayes risk": floor}


def _bracket(
    n_T: int, d: int, sigma: float, trials: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    whitened = draw_designs(n_T, np.ones(d), count=trials, rng=rng)
    return bayes_floor(whitened, sigma), shrinkage_ceiling(whitened, sigma)
