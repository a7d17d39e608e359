"""Theorem F.1: the excess risk of fine-tuning for logistic regression. It misses a term."""

import functools
from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from .derivations import derive_theorem
from .inputs import ANY_SPECTRUM, SPECTRUM, Cube, Gaussian, Inputs
from .rates import logistic_bound, repaired_bound
from .reach import Reach, target_reach
from .tasks import Truth, draw_truth, draw_twins
from .training import MOST_STEPS, prescribed, train_source, train_target

_CHECKPOINTS = 8
_SHARED = {
    "quantity": r"\mathbb{E}_{g^* \sim \rho} \min_t \mathcal{L}^{\mathrm{ex}}(g_{\theta_t}, g^*)",
    "probability": "1 - delta",
    "hypotheses": {
        "source samples": "n_S >= rho^4*d",
        "target samples": "n_T >= rho^4*d",
        "sizes": "k <= min(d, T)",
        "confidence": "delta < 1",
    },
    "assumes": [
        "Assumption F.1: the whitened inputs are ρ²-sub-Gaussian",
        "Assumption F.2: the weights have length at most r, and σ_k²(W) ≥ c·r²·T/k",
    ],
    "trivial": "log(2)",
}
_NOTES = [
    "Both stages are run. Gaussian samples are drawn one by one, with risks by quadrature. For "
    "large samples the inputs are random signs, which meet Assumption F.1 with ρ = 1 and are "
    "drawn exactly as counts.",
    "The source stage finds a local minimum. β, T_PGD and the step are read from a damaged "
    f"formula. A long descent is traced in about {MOST_STEPS // 2}κ longer steps, and "
    f"the risk is the least of {_CHECKPOINTS} evenly spaced iterates.",
    "The 'floor' is a lower bound on the risk of every predictor in the target class, for the "
    "same targets. It depends on no step size and no number of steps.",
]

theorem_f_1 = bk.Claim(
    "theorem-F.1",
    title="Performance guarantee for logistic regression",
    source=cite("Theorem F.1"),
    at_most=logistic_bound,
    uses=["theorem-4.1", "lemma-F.1", "lemma-F.2", "lemma-F.3", "lemma-B.2", "lemma-B.6"],
    if_false=bk.Finding(
        "firm",
        "The bound tends to 0 with the sample sizes, but the risk need not. Two truths with "
        "different spans can give the same source data, and no learned span serves both.",
        affects="The logistic rate itself, whenever δ₀ > 0. It needs a term λ·r²·δ₀²/c.",
    ),
    headline=True,
    notes=[*_NOTES, "Random tasks hide the failure, because their offsets nearly cancel."],
    **_SHARED,
)
theorem_f_1_repaired = bk.Claim(
    "theorem-F.1-repaired",
    title="Logistic regression, with the cost of a hidden wrong span",
    source=cite("Theorem F.1") + ", repaired",
    repairs="theorem-F.1",
    at_most=repaired_bound,
    uses=[
        "theorem-4.1",
        "lemma-F.1-repaired",
        "lemma-F.2-repaired",
        "lemma-F.3",
        "lemma-B.2",
        "lemma-B.6",
    ],
    notes=[
        "q is the least curvature of the excess risk among predictors of length m = r(1 + δ₀)√λ. "
        "For Gaussian inputs it is E[sigmoid'(mZ)Z²]/2.",
        *_NOTES,
    ],
    **_SHARED,
)
derive_theorem(theorem_f_1, theorem_f_1_repaired)


def both_stages(
    inputs: Inputs,
    truth: Truth,
    targets: np.ndarray,
    *,
    n_S: int,
    n_T: int,
    delta: float,
    rng: np.random.Generator,
    unit: float = 1.0,
) -> tuple[np.ndarray, Reach]:
    """Each trial's mean risk on its targets, and a set that contains its target class.

    Inputs `unit` times as long are these, with the weights and the target's offset scaled.
    """
    radii = {"r": truth.r, "delta_0": truth.delta_0}
    samples = inputs.sample(truth.tasks, n_S, rng)
    k = truth.representation.shape[-1]
    span, _ = train_source(samples, k=k, n=n_S, kappa=inputs.kappa, **radii)
    radii["delta_0"] *= unit
    schedule = prescribed(inputs, delta=delta, n_T=n_T, **radii).shortened(inputs.kappa)
    path = list(train_target(inputs.sample(targets, n_T, rng), span, schedule))
    checkpoints = np.array(path[:: -(len(path) // _CHECKPOINTS or 1)][:_CHECKPOINTS])
    risk = inputs.excess_risk(checkpoints, targets).min(axis=0).mean(axis=-1)
    return risk, target_reach(span, kappa=inputs.kappa, beta=schedule.beta, **radii)


def aligned(
    n_S: int,
    n_T: int,
    r: float,
    delta_0: float,
    delta: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Two tasks whose offsets point the same way, so that two spans explain them equally well."""
    truth = draw_twins(r=r, delta_0=delta_0, trials=trials, rng=rng)
    # Only about one target in twenty is out of reach, so a trial needs many.
    inputs, targets = Cube(2), truth.draw_targets(128, rng)
    risk, reach = both_stages(inputs, truth, targets, n_S=n_S, n_T=n_T, delta=delta, rng=rng)
    return {"value": risk, "floor": reach.best_risk(inputs, targets)[0]}


def random_tasks(
    family: type[Inputs],
    n_S: int,
    n_T: int,
    T: int,
    d: int,
    k: int,
    r: float,
    delta_0: float,
    kappa: float,
    delta: float,
    c: float = 1.0,
    lambda_max: float = 1.0,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Tasks whose offsets are independent."""
    unit = lambda_max**0.5
    truth = draw_truth(d=d, k=k, T=T, r=unit * r, delta_0=delta_0, c=c, trials=trials, rng=rng)
    inputs, targets = family(d, kappa), truth.draw_targets(4, rng, unit)
    return both_stages(inputs, truth, targets, n_S=n_S, n_T=n_T, delta=delta, rng=rng, unit=unit)[0]


def sought_tasks(
    n_S: int,
    r: float,
    delta_0: float,
    B_star: np.ndarray,
    shifts: np.ndarray,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Any span and any shifts of two tasks. The value bounds every adapted risk from below."""
    tasks = r * np.array([[1], [-1]]) * (B_star + delta_0 * shifts)
    spans = np.broadcast_to(B_star[:, None], (trials, 2, 1))
    truth, inputs = Truth(spans, np.broadcast_to(tasks, (trials, 2, 2)), r, delta_0), Cube(2)
    span, _ = train_source(inputs.sample(truth.tasks, n_S, rng), k=1, n=n_S, r=r, delta_0=delta_0)
    beta = prescribed(inputs, r=r, delta_0=delta_0, delta=_SETTINGS["delta"], n_T=n_S).beta
    reach = target_reach(span, r=r, delta_0=delta_0, kappa=1, beta=beta)
    targets = truth.draw_targets(64, rng)
    missed = np.square(targets - reach.project(targets)).sum(axis=-1).mean(axis=-1)
    return inputs.curvature(reach.head + reach.offset) * missed


def _curvature(family: type[Inputs], d: int, r: float, delta_0: float, lambda_max: float) -> float:
    return family(d).curvature(r * (1 + delta_0) * lambda_max**0.5)


_SETTINGS: dict[str, Any] = {"r": 1, "c": 1, "delta": 0.25, "trials": 20, "block": 20, **SPECTRUM}
_TWINS = {"n_S": "n", "n_T": "n", "d": 2, "k": 1, "T": 2, "kappa": 1, **_SETTINGS}
_RANDOM = {"d": 4, "k": 2, "kappa": 2, **_SETTINGS}
_ON_CUBE = functools.partial(_curvature, Cube)

theorem_f_1.experiment(n=bk.sweep(10**2, 10**16, levels=8), delta_0=0.5, **_TWINS)(aligned)
theorem_f_1.experiment(
    n=bk.sweep(10**6, 10**10, levels=5),
    B_star=bk.spaces.sphere(2),
    shifts=bk.spaces.stack(bk.spaces.ball(2), 2),
    delta_0=0.5,
    **_TWINS,
)(sought_tasks)
theorem_f_1_repaired.experiment(
    n=bk.sweep(10**4, 10**16, base=10**16),
    delta_0=bk.sweep(1e-3, 0.5, base=0.5),
    q=_ON_CUBE,
    grid=False,
    rays=[{"n": 1, "delta_0": -0.25}],
    cost="1",
    **_TWINS,
)(aligned)
theorem_f_1_repaired.experiment(
    name="every-term",
    n_S=bk.sweep(10**3, 10**16, levels=4, base=10**16),
    n_T=bk.sweep(10**3, 10**16, levels=4, base=10**16),
    T=bk.sweep(8, 128, levels=3, base=8),
    d=bk.sweep(2, 8, levels=3, base=4),
    k=bk.sweep(1, 4, levels=3, base=2),
    r=bk.sweep(0.01, 2, levels=3, base=1),
    delta_0=bk.sweep(1e-8, 0.5, levels=4, base=1e-8),
    kappa=bk.sweep(1, 10, levels=3, base=1),  # both stages take κ times as many steps
    c=bk.sweep(0.1, 1, levels=3, base=1),  # and the source 1/c times
    delta=bk.sweep(0.025, 0.25, levels=3, base=0.25),
    q=_ON_CUBE,
    trials=30,
    block=30,
    grid=False,
    rays=[],
    cost="(1 + kappa)*(T + 32)*(2^d + 32)",
    memory="1500*(T + 32)*2^d",
    **ANY_SPECTRUM | {"lambda_max": bk.sweep(1e-4, 1, levels=3, base=1)},
)(functools.partial(random_tasks, Cube))

for claim in (theorem_f_1, theorem_f_1_repaired):
    claim.experiment(
        name="random",
        n=bk.sweep(10**2, 10**8, base=10**4),
        delta_0=bk.sweep(1e-5, 0.1, levels=5, base=0.1),
        n_S="n",
        n_T="n",
        T=12,
        q=_ON_CUBE,
        grid=False,
        rays=[],
        memory="1000*(T + 32)*2^d",
        **_RANDOM,
    )(functools.partial(random_tasks, Cube))
    # With the target's own error gone and offsets too small to make up for the span's.
    claim.experiment(
        name="random-source",
        n_S=bk.sweep(10**2, 10**6, levels=5, base=10**3),
        T=bk.sweep(4, 256, base=12),
        n_T=10**12,
        delta_0=1e-4,
        q=_ON_CUBE,
        grid=False,
        rays=[],
        memory="1000*(T + 32)*2^d",
        **_RANDOM,
    )(functools.partial(random_tasks, Cube))
    claim.experiment(
        name="gaussian",
        n=bk.sweep(32, 2048),
        n_S="n",
        n_T="n",
        T=6,
        delta_0=0.1,
        q=functools.partial(_curvature, Gaussian),
        memory="400*(d + 4)*(n_S*T + 4*n_T)",
        **_RANDOM,
    )(functools.partial(random_tasks, Gaussian))
