"""Corollary C.1: on the hard case AdaptRep's risk falls with n_T while FrozenRep's cannot."""

import numpy as np

import boundkit as bk

from ..procedures import adaptrep, draw_regressions, fine_tune, source_penalty
from .construction import LEANS_ON, HardCase
from .derivations import derive_corollary

claim = bk.Claim(
    "corollary-C.1",
    title="AdaptRep on the hard case",
    source="Appendix C, Corollary C.1",
    quantity=r"\|\hat\theta - \theta^*\|_\Sigma^2",
    at_most="min(sigma/sqrt(n_T), sigma^2*d/n_T)",
    probability="1 - delta",
    hypotheses={
        "room for both spaces": "d >= 2*k",
        "source samples in all": "n_S*T >= d^2",
        "source samples a task": "n_S >= n_T",
        "target samples": "n_T >= d",
    },
    assumes=["k is bounded, ε = k/d, and n_T is of order d"],
    uses=["theorem-3.1"],
    leans_on=[*LEANS_ON, "the signs of the conditions on n_S, T and n_T"],
    if_false=bk.Finding(
        "edge",
        "The rate has no δ, but the risk's quantile grows without bound as δ → 0. The constant "
        "must depend on δ.",
        affects="None: the separation is stated for a fixed δ.",
    ),
    trivial="1.5",
    headline=True,
    notes=[
        "No proof is printed. From Theorem 3.1 it follows only up to logarithms, with the task "
        "weights rescaled, and through that theorem's repair.",
        "The source stage is eq. 4 with 0.1 as the hidden constant of Lemma B.3's penalty. With 1, "
        "AdaptRep is FrozenRep at these sizes (`--set penalty_constant=1`). That faults the "
        "tuning, not the corollary, which lets the constant be chosen.",
    ],
)
derive_corollary(claim)

_SETTING = {"k": 2, "T": "4*d", "n_S": "10*d", "n_T": "2*d", "delta": 0.1, "penalty_constant": 0.1}
_OPTIONS = {"trials": 60, "block": 15, "clustered": True, "memory": "8*d^2*(4*T + 6*k^2 + 40)"}


@claim.experiment(_SETTING, d=bk.sweep(8, 80, levels=5), sigma=1.0, name="growing-d", **_OPTIONS)
@claim.experiment(
    _SETTING | {"delta": bk.sweep(1e-3, 0.5, levels=5)},
    d=4,
    sigma=1e-3,
    name="small-delta",
    edge_case="δ → 0 at a fixed d, which the sample sizes of Theorem 3.1 exclude",
    trials=250,
    block=250,
    clustered=True,
)
@claim.experiment(
    _SETTING,
    d=bk.sweep(4, 108, levels=4, base=12),
    sigma=bk.sweep(1e-5, 0.1, levels=5, reach=1e-12),
    name="quiet",
    grid=False,
    rays=[],
    cost="1000 + d^2",
    **_OPTIONS,
)
def risk_on_fixed_target(
    d: int,
    k: int,
    T: int,
    n_S: int,
    n_T: int,
    sigma: float,
    delta: float,
    penalty_constant: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Fine-tune on a fixed target, with Lemma B.5's radii for the lower branch of the rate.

    The radii for σ²d/n_T give the span no weight, so the source stage is skipped there.
    """
    case = HardCase(d, k, k / d)
    theta = case.task(*np.eye(k)[[0, 0]])
    target = draw_regressions(
        theta, n=n_T, sigma=sigma, covariance=case.spectrum, rng=rng, draws=trials
    )
    if sigma * d < np.sqrt(n_T):
        predictors = fine_tune(target, np.eye(d, k), c1=np.linalg.norm(theta), c2=0)
    else:
        sizes = {"sigma": sigma, "n": n_S, "T": T}
        penalty = source_penalty(
            **sizes, spectrum=case.spectrum, k=k, delta=delta, constant=penalty_constant
        )
        span = adaptrep(case.draw_source(**sizes, rng=rng), k, penalty=penalty).span
        predictors = fine_tune(target, span, c1=1, c2=case.signal_norm)
    return bk.estimators.excess_risk(predictors, theta, covariance=case.spectrum)
