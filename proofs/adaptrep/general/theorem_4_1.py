"""Theorem 4.1: the excess risk of fine-tuning, for any class of predictors."""

from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from . import boxes, outliers, saddle
from .rates import general_bound

TARGETS = 4  # a trial's estimate of the mean over ρ

theorem_4_1 = bk.Claim(
    "theorem-4.1",
    title="General performance bound",
    source=cite("Theorem 4.1"),
    quantity=r"\mathbb{E}_{g^* \sim \rho} \min_t \mathcal{L}^{\mathrm{ex}}(g_t, g^*)",
    at_most=general_bound,
    probability="1 - delta",
    hypotheses={"confidence": "delta < 1"},
    assumes=[
        "Assumption 4.1: some initialisation can be adapted to every source task",
        "Assumption 4.2: the loss is convex and 1-Lipschitz, and at most B at zero",
        "Assumption 4.3: the source tasks are (ν, ε)-diverse",
        "Assumption 4.4: the predictors' gradients are at most L, and their Hessians at most β",
        "Assumption 4.5: the target's adaptations form a convex set of radius R",
    ],
    uses=["lemma-D.1", "lemma-D.3", "lemma-D.4"],
    leans_on=[boxes.RECONSTRUCTED],
    trivial="2*B",
    headline=True,
    notes=[
        boxes.NOTE,
        "The source stage is solved exactly, and the target stage runs every step of the descent.",
        "Each experiment lets one term of the bound dominate. Beside the risk it shows the "
        "empirical loss that descent leaves (optimisation), what the empirical minimiser loses to "
        "the best adaptation (estimation), and the risk of that adaptation (representation).",
        "On boxes the predictors are linear and the tails light. So β and L are measured at a "
        "saddle, and δ and ν on inputs with rare outliers.",
        "The proof cites Lemma D.4, but needs only its repair.",
    ],
)


def both_stages(
    n_S: int,
    n_T: int,
    T: int,
    T_PGD: int,
    d: int,
    r: float,
    nu: float,
    epsilon: float,
    gamma: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> boxes.Measured:
    """Train on the source tasks, then fine-tune on several targets that share one sample."""
    tasks = boxes.source_tasks(T, d, r, nu)

    def measure(level: float) -> boxes.Measured:
        theta = boxes.train_source(boxes.draw_counts(n_S, d, level, (trials, T), rng), tasks, r)
        targets = boxes.draw_targets((trials, TARGETS, d), r, epsilon, rng)
        counts = boxes.draw_counts(n_T, d, level, (trials, 1), rng)
        distance, loss = boxes.descend(counts, theta, r, targets, T_PGD)
        fitted = counts.fit(theta, r, targets)
        best = boxes.best_risk(theta, r, targets, level)
        return {
            "value": level * distance.mean(axis=-1),
            "optimisation": np.mean(loss - counts.loss(fitted, targets).sum(axis=-1), axis=-1),
            "estimation": boxes.best_risk(fitted, 0, targets, level) - best,
            "representation": best,
        }

    return boxes.hardest(measure, gamma) | {
        "R_S": boxes.source_complexity(n_S, T, d, r, rng),
        "R_T": boxes.target_complexity(n_T, d, r, rng),
    }


# At its base the samples are so many that their terms vanish beside the one under test.
_PLENTY = bk.sweep(10**6, 10**14, levels=5, base=10**14, reach=10**16)
_SHARED: dict[str, Any] = {
    "delta": 0.2,
    "L": 1,
    "beta": 0,
    "R": "r*sqrt(d)",
    "B": "1 + r + 2*epsilon",
    "block": 30,
    "memory": "4000*(T + 4)*d",
    "cost": "2000 + (T_PGD + 10*T)*(d + 20)",
}

theorem_4_1.experiment(
    name="optimisation",
    T_PGD=bk.sweep(4, 4096, base=64),
    d=bk.sweep(4, 128, base=8),
    r=bk.sweep(1e-3, 1, base=0.5),
    gamma="sqrt(d/T_PGD)",
    n_S="n_T",
    n_T=_PLENTY,
    T=4,
    nu=0.5,
    epsilon=0,
    grid=False,
    rays=[{"T_PGD": 1, "d": 1}],
    **_SHARED,
)(both_stages)

theorem_4_1.experiment(
    name="estimation",
    n_T=bk.sweep(16, 4096, base=16),
    steps_a_sample=bk.sweep(1, 256, levels=5, base=1),
    T_PGD="steps_a_sample*n_T",
    d=8,
    gamma="sqrt(d/n_T)",
    r=1,
    n_S=_PLENTY,
    T=4,
    nu=0.5,
    epsilon=0,
    grid=False,
    rays=[],
    **_SHARED,
)(both_stages)

theorem_4_1.experiment(
    name="representation",
    n_S=bk.sweep(10**2, 10**8, base=10**4, reach=10**16),
    T=bk.sweep(4, 256, base=32),
    d=bk.sweep(4, 128, base=8),
    nu=bk.sweep(1 / 32, 0.5, base=0.5),
    gamma="sqrt(d/(n_S*T))",
    r=1e-5,
    n_T=_PLENTY,
    T_PGD=16,
    epsilon=0,
    rays=[{"n_S": 1, "d": 1}],
    **_SHARED,
)(both_stages)

theorem_4_1.experiment(
    name="unreachable-targets",
    epsilon=bk.sweep(1e-4, 0.5, levels=5, reach=1e-8),
    r=bk.sweep(1e-7, 1e-4, levels=4, reach=1e-12),
    gamma=1,
    d=8,
    n_S="n_T",
    n_T=_PLENTY,
    T=4,
    T_PGD=16,
    nu=0.5,
    **_SHARED,
)(both_stages)

_SADDLE: dict[str, Any] = {
    "R": bk.sweep(1e-6, 1e6, base=1),
    "n_T": bk.sweep(1e4, 1e60, levels=5, base=1e60),
    "delta": 0.2,
    **saddle.SETTING,
    "rays": [],
    "cost": "1",
}


@theorem_4_1.experiment(
    name="curvature",
    beta=bk.sweep(1e-6, 1e6, base=1),
    T_PGD=bk.sweep(1, 1e24, levels=5, base=1e24),
    L="beta*R",
    **_SADDLE,
)
@theorem_4_1.experiment(
    name="step-size",
    L=bk.sweep(1e-6, 1e6, base=1),
    T_PGD=bk.sweep(1, 1e12, base=1e4),
    beta=0,
    **_SADDLE,
)
def from_a_saddle(
    L: float, beta: float, R: float, T_PGD: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """Fine-tune a quadratic predictor on exact labels, so that only descent's error is left."""
    targets = saddle.draw_targets((trials, 4 * TARGETS), L, beta, R, rng)
    return saddle.best_risk(targets, L, beta, R, T_PGD).mean(axis=1)


_OUTLIERS: dict[str, Any] = {
    "delta": bk.sweep(3e-4, 0.03, levels=5, base=0.03),
    "scale": bk.sweep(1e-6, 1e6, base=1),
    "R_S": outliers.SOURCE_COMPLEXITY,
    "R_T": outliers.TARGET_COMPLEXITY,
    "B": "2*scale",
    "L": "M*scale",
    "R": 1,
    "beta": 0,
    "T_PGD": "M^4",
    "nu": "1/T",
    "epsilon": 0,
    "grid": False,
    "rays": [],
    "block": 200,
    "memory": "10000*T",
    "cost": "10 + T",
}


@theorem_4_1.experiment(
    name="source-outliers",
    n_S=bk.sweep(1e4, 1e40, levels=5, base=1e40),
    T=bk.sweep(1, 1024, levels=6, base=1),
    n_T="n_S^2",
    **outliers.IN_THE_SOURCE,
    **_OUTLIERS,
)
@theorem_4_1.experiment(
    name="target-outliers",
    n_T=bk.sweep(1e4, 1e40, levels=5, base=1e40),
    T=1,
    n_S="n_T^2",
    **outliers.IN_THE_TARGET,
    **_OUTLIERS,
)
def with_outliers(
    n_S: float,
    n_T: float,
    T: int,
    T_PGD: float,
    p: float,
    M: float,
    scale: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Both stages on inputs with outliers, one of which is enough to mislead a sample."""
    theta = outliers.train_source(outliers.draw_pulls(n_S, p, M, (trials, T), rng))
    adaptation = outliers.descend(outliers.draw_pulls(n_T, p, M, (trials,), rng), M, T_PGD)
    return outliers.excess_risk(2 - theta - adaptation, p, M, scale)
