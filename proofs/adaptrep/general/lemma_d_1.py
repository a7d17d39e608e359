"""Lemma D.1: source training finds an initialisation that fits the source tasks."""

import math

import numpy as np

import boundkit as bk

from ..citation import cite
from . import boxes, outliers
from .rates import SOURCE

lemma_d_1 = bk.Claim(
    "lemma-D.1",
    title="Source training bound",
    source=cite("Lemma D.1"),
    quantity=r"\frac{1}{T} \sum_t \inf_{g \in \mathcal{A}_{C_S}(\theta_0)}"
    r" \mathcal{L}^{\mathrm{ex}}(g, g^*_t)",
    at_most=SOURCE,
    probability="1 - delta",
    hypotheses={"confidence": "delta < 1"},
    assumes=[
        "Assumption 4.1: some initialisation can be adapted to every source task",
        "Assumption 4.2: the loss is convex and 1-Lipschitz, and at most B at zero",
    ],
    leans_on=[boxes.RECONSTRUCTED],
    trivial="2*B",
    notes=[boxes.NOTE, "R_S is the Rademacher complexity of the source class, divided by T."],
)


@lemma_d_1.experiment(
    n_S=bk.sweep(10**2, 10**10, base=10**4, reach=10**15),
    T=bk.sweep(4, 128, levels=6, base=4),
    d=bk.sweep(8, 512, base=32),
    r=bk.sweep(1e-8, 0.5, base=0.1),
    nu=0.5,
    delta=0.2,
    B="1 + r",
    block=30,
    rays=[{"n_S": 1, "d": 0.25}],
    memory="4000*T*d",
    cost="200 + T*d",
)
def hardest_noise(
    n_S: int, T: int, d: int, r: float, nu: float, *, trials: int, rng: np.random.Generator
) -> boxes.Measured:
    """The best source risk that the exact empirical minimiser leaves."""
    tasks = boxes.source_tasks(T, d, r, nu)

    def measure(gamma: float) -> boxes.Measured:
        theta = boxes.train_source(boxes.draw_counts(n_S, d, gamma, (trials, T), rng), tasks, r)
        return {"value": boxes.best_risk(theta, r, tasks, gamma)}

    measured = boxes.hardest(measure, math.sqrt(d / (n_S * T)))
    return measured | {"R_S": boxes.source_complexity(n_S, T, d, r, rng)}


@lemma_d_1.experiment(
    n_S=bk.sweep(1e4, 1e40, levels=5, base=1e40),
    T=bk.sweep(1, 1024, levels=6, base=1),
    delta=bk.sweep(3e-4, 0.03, levels=5, base=0.03),
    scale=bk.sweep(1e-6, 1e6, base=1),
    R_S=outliers.SOURCE_COMPLEXITY,
    B="2*scale",
    **outliers.IN_THE_SOURCE,
    rays=[],
    block=200,
    memory="10000*T",
    cost="10 + T",
)
def rare_outliers(
    n_S: float, T: int, p: float, M: float, scale: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """One outlier in any task's sample is enough to put one task out of reach."""
    theta = outliers.train_source(outliers.draw_pulls(n_S, p, M, (trials, T), rng))
    return outliers.excess_risk(1 - theta, p, M, scale) / T
