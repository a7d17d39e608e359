"""Lemma G.1: AdaptRep's target loss on the ReLU hard case, and its repair."""

from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from ..hard_case.construction import LEANS_ON, HardCase
from .source_training import train_adapted
from .tilts import tilted_at_random, tilted_minimiser
from .trials import MEMORY, ROOM, compare_learners, draw_target

_LOSS = r"\frac{1}{n_T}\|\hat f(X) - X\theta^*\|^2"
_LOG = "(1 + log(1/delta))"
_PART_A = f"miss + sigma^2*k*{_LOG}/n_T + sigma*sqrt(k*tr_Sigma*{_LOG}/n_T)"
_PART_B = f"sigma^2*{_LOG}/n_T + sigma*sqrt({_LOG}/n_T)"
_HYPOTHESES = {**ROOM, "target samples": "n_T >= 8*d"}
_UNLIMITED = "in (b), k is bounded, ε = k/d, and the source data are unlimited"
_MISS = "miss is the squared operator norm of P⊥Σ^(1/2)A*, the part of A* that the neurons miss."

claim = bk.Claim(
    "lemma-G.1",
    title="AdaptRep on the ReLU hard case",
    source=cite("Lemma G.1"),
    quantity=_LOSS,
    hypotheses=_HYPOTHESES,
    assumes=["the target stage is least squares over w and |Δ| ≤ 1", _UNLIMITED],
    uses=["lemma-B.2", "lemma-G.4", "proposition-I.2"],
    leans_on=[*LEANS_ON, "in (a), A* includes the scale 1/√(2ε), as in the proofs"],
    if_false=bk.Finding(
        "conditional",
        "If A* is orthonormal, as where the targets are defined, the first term of (a) lacks a "
        "factor 1/(2ε). The proofs absorb that scale in A*, so this is a clash of notation.",
        affects="none: the term is zero in (b)",
    ),
    notes=[
        _MISS,
        "The verdict is for k ≥ 2. At k = 1 a task needs |Δ| = √2, so both parts fail. The "
        "separation needs only one k, and is not affected.",
    ],
)
part_a = claim.part("a", at_most=_PART_A, probability="1 - delta")
part_b = claim.part("b", at_most=_PART_B, probability="1 - delta")

repaired = bk.Claim(
    "lemma-G.1-repaired",
    title="AdaptRep on the ReLU hard case, with the tasks' scale and a radius that fits them",
    source=f"our repair of {cite('Lemma G.1')}",
    quantity=_LOSS,
    hypotheses=_HYPOTHESES,
    assumes=[
        "A* is orthonormal",
        "both stages allow |Δ| ≤ R, where R is √2 if k = 1 and 1 otherwise",
        _UNLIMITED,
    ],
    uses=["equation-20", "lemma-B.2", "lemma-G.4-repaired"],
    leans_on=LEANS_ON,
    repairs="lemma-G.1",
    notes=[_MISS],
)
repaired_a = repaired.part(
    "a",
    quantity=rf"\mathbb{{E}}\,{_LOSS}",
    at_most="miss/(2*epsilon) + 2*sigma^2*k/n_T + 2*R*sigma*sqrt(k*tr_Sigma/n_T)",
    constant=1,
)
repaired_b = repaired.part("b", at_most=_PART_B, probability="1 - delta")

_RUNS: dict[str, Any] = {
    "delta": 0.1,
    "trials": 120,
    "block": 20,
    "clustered": True,
    "grid": False,
    "memory": MEMORY,
    "cost": "n_T*k*d",
}
_FEWER_RUNS: dict[str, Any] = _RUNS | {"trials": 80}
_TRACE = {"tr_Sigma": "k + (d - k)*epsilon"}
_RADIUS = "max(1, sqrt(2/k))"
_TILTED = {
    "tilt": bk.sweep(1e-3, 1e3, base=0.3, toward="both"),
    "sigma": bk.sweep(1e-4, 1e4, base=4, toward="both"),
    "epsilon": bk.sweep(1e-6, 0.5, levels=5, base=0.1, reach=1e-12),
    "d": bk.sweep(5, 40, levels=4, base=6),
    "n_T": bk.sweep(320, 3200, levels=4, base=320),
    **_TRACE,
    **_RUNS,
}
_ONE_PAIR: dict[str, Any] = _TILTED | {"d": 3, "k": 1, "n_T": 100}
_CONFIDENCE = bk.sweep(0.03, 0.3, levels=3, base=0.3)
_SIZES: dict[str, Any] = {
    "k": bk.sweep(2, 16, levels=4, base=2),
    "d": "3*k",
    "n_T": 400,
    "tilt": 0.3,
    "sigma": 4,
    "epsilon": 0.1,
    **_TRACE,
    **_FEWER_RUNS,
}
_ANY_WIDTH: dict[str, Any] = _SIZES | {"k": bk.sweep(1, 16, levels=5, base=2)}
_CONFIDENT_SIZES: dict[str, Any] = _SIZES | {"delta": _CONFIDENCE}
# The task's shared part is missed by O(1) however small ε is, while Σ^{1/2} shrinks A* by √ε.
_WEAK_INPUTS = {
    "epsilon": bk.sweep(1e-8, 0.01),
    "sigma": "epsilon",
    "tilt": 10,
    "d": 5,
    "k": 2,
    "n_T": 200,
    **_TRACE,
    **_RUNS,
}


@part_a.experiment(
    **_WEAK_INPUTS,
    scale=1,
    name="orthonormal",
    conditional="A* is orthonormal, as in the definition of the targets",
)
@part_a.experiment(**_WEAK_INPUTS, scale="1/sqrt(2*epsilon)", name="a-weak-inputs")
@part_a.experiment(**_CONFIDENT_SIZES, scale="1/sqrt(2*epsilon)", name="a-sizes")
@part_a.experiment(**_TILTED, k=2, scale="1/sqrt(2*epsilon)")
def from_tilted_neurons(
    tilt: float,
    d: int,
    k: int,
    epsilon: float,
    n_T: int,
    sigma: float,
    scale: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Fit a target from neurons tilted off A* at random: the proof of (a) allows any neurons."""
    case = HardCase(d, k, epsilon)
    A, miss = tilted_at_random(case, tilt, rng)
    losses = draw_target(case, A, n_T, sigma, trials, rng).loss_from(A)
    return {"value": losses, "miss": np.full(trials, scale**2 * miss)}


@repaired_a.experiment(**_WEAK_INPUTS, R=_RADIUS, name="a-weak-inputs")
@repaired_a.experiment(**_ONE_PAIR, R=_RADIUS, name="a-one-pair")
@repaired_a.experiment(**_ANY_WIDTH, R=_RADIUS, name="a-sizes")
@repaired_a.experiment(**_TILTED, k=2, R=_RADIUS, rays=[])
def mean_from_tilted_neurons(
    tilt: float,
    d: int,
    k: int,
    epsilon: float,
    n_T: int,
    sigma: float,
    R: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Fit a target from randomly tilted neurons. The noise that w fits enters by its known mean.

    That leaves the expectation as it is. Without it, trials could not tell the two sides apart
    at large σ, where the bound is attained.
    """
    case = HardCase(d, k, epsilon)
    A, miss = tilted_at_random(case, tilt, rng)
    target = draw_target(case, A, n_T, sigma, trials, rng)
    losses = target.loss_from(A, R) - target.head_noise(A) + 2 * k * sigma**2 / n_T
    return {"value": losses, "miss": np.full(trials, miss)}


@part_b.experiment(
    d=bk.sweep(8, 128, levels=5),
    n_T="8*d",
    k=2,
    epsilon="k/d",
    sigma=1,
    name="separation",
    **_FEWER_RUNS,
)
def separation(
    d: int, k: int, epsilon: float, n_T: int, sigma: float, *, trials: int, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """Both stages of AdaptRep, beside FrozenRep and least squares, as d and n_T grow together."""
    losses = compare_learners(HardCase(d, k, epsilon), n_T, sigma, trials, rng)
    return {"value": losses.pop("AdaptRep"), **losses}


_NOISE = {
    "sigma": bk.sweep(1e-6, 1e10, levels=9, base=1, reach=1e16),
    "d": 8,
    "n_T": 200,
    "epsilon": "k/d",
    **_RUNS,
}
_SAMPLES: dict[str, Any] = _NOISE | {
    "n_T": bk.sweep(64, 6400, levels=5, base=64),
    "sigma": 1,
    "delta": _CONFIDENCE,
}


# k is never swept: the constant in (b) may depend on it.
@part_b.experiment(**_NOISE, k=3, R=1, name="b-three-pairs")
@part_b.experiment(**_NOISE, k=2, R=1, name="b")
@part_b.experiment(**_SAMPLES, k=2, R=1, name="b-samples")
@repaired_b.experiment(**_SAMPLES, k=2, R=_RADIUS, name="b-samples")
@repaired_b.experiment(**_NOISE, k=1, R=_RADIUS, name="b-one-pair")
@repaired_b.experiment(**_NOISE, k=3, R=_RADIUS, name="b")
def from_exact_minimiser(
    d: int,
    k: int,
    epsilon: float,
    n_T: int,
    sigma: float,
    R: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Fit a target from neurons with no source loss, tilted off A* as far as adaptation allows."""
    case = HardCase(d, k, epsilon)
    A = tilted_minimiser(case, R)
    return draw_target(case, A, n_T, sigma, trials, rng).loss_from(A, R)


@part_b.experiment(
    sigma=bk.sweep(1e-6, 0.1, levels=5),
    d=3,
    k=1,
    epsilon="k/d",
    n_T=200,
    name="one-pair",
    edge_case="k = 1, where |Δ| ≤ 1 is too small to fit the tasks",
    **_FEWER_RUNS,
)
def from_trained_neurons(
    d: int, k: int, epsilon: float, n_T: int, sigma: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """Both stages of AdaptRep as the noise vanishes. At k = 1 there are only four tasks."""
    case = HardCase(d, k, epsilon)
    A = train_adapted(case, rng, pairs=1)
    return draw_target(case, A, n_T, sigma, trials, rng).loss_from(A)
