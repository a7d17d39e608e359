"""Lemma D.4: uniform convergence on the target. It cannot also be uniform over the targets."""

import math
from typing import Any

import numpy as np
from scipy.special import logit

import boundkit as bk

from ..citation import cite
from . import boxes
from .rates import TARGET

_DEVIATION = (
    r"\sup_{g \in \mathcal{A}_{C_T}(\theta_0)} |\mathcal{L}(g, g^*) - \mathcal{L}_\infty(g, g^*)|"
)
_LOSS = "Assumption 4.2: the loss is convex and 1-Lipschitz, and at most B at zero"

lemma_d_4 = bk.Claim(
    "lemma-D.4",
    title="Uniform target deviation",
    source=cite("Lemma D.4"),
    quantity=r"\sup_{g^* \in \operatorname{supp} \rho} " + _DEVIATION,
    at_most=TARGET,
    probability="1 - delta",
    hypotheses={"confidence": "delta < 1"},
    assumes=[_LOSS],
    if_false=bk.Finding(
        "firm",
        "The supremum over targets can choose the labels after seeing the sample, and nothing in "
        "the bound pays for that.",
        affects="None: Theorem 4.1 needs only the average over targets, which the repair gives.",
    ),
    notes=[
        "Each experiment tries one predictor and one target, which bounds the supremum from "
        "below, and puts an upper bound in place of R_T. Both choices favour the lemma."
    ],
)


_CONFIDENCE: dict[str, Any] = {
    "delta": bk.sweep(0.02, 0.2, levels=3, base=0.2),
    "grid": False,
    "rays": [],
}


@lemma_d_4.experiment(
    n_T=bk.sweep(16, 16384), **_CONFIDENCE, B="1 + 1/n_T", R_T="1/sqrt(n_T)", memory="50*n_T"
)
def chosen_noise(n_T: int, *, rng: np.random.Generator) -> float:
    """The target is positive just where inputs were seen, and only positive labels are noisy.

    Inputs are uniform on a basis of n² vectors, targets have entries ±1/n, the class is the unit
    ball, the loss is absolute error, and the predictor is 0.
    """
    seen = len(np.unique(rng.integers(n_T**2, size=n_T))) / n_T**2
    empirical = np.abs(1 / n_T + rng.choice([-1, 1], n_T)).mean()
    return abs(empirical - (seen + (1 - seen) / n_T))


@lemma_d_4.experiment(
    n_T=bk.sweep(10**2, 10**7, reach=10**8),
    **_CONFIDENCE,
    B="log(2)",
    R_T="sqrt(2/n_T)",
    memory="100*n_T^(2/3)",
)
def logistic_labels(n_T: int, *, rng: np.random.Generator) -> float:
    """With Section F's labels, the target spends its unit norm on flipping the closest calls.

    A label is 1 if a uniform U lies below sigmoid(g*(x)). Inputs are (1, e_j), in the limit of so
    many j that none repeats. The predictor is 1, so the deviation is that of the labels' mean.
    """
    zeros = rng.binomial(n_T, 0.5)
    # The smallest values of U above 1/2, from exponential spacings. No more can be afforded.
    count = min(zeros, math.ceil(2 * n_T ** (2 / 3)))
    arrivals = np.cumsum(rng.exponential(size=count))
    total = np.max(arrivals, initial=0) + rng.gamma(zeros + 1 - count)
    flipped = np.searchsorted(np.cumsum(logit((1 + arrivals / total) / 2) ** 2), 1)
    return abs((n_T - zeros + flipped) / n_T - 0.5)


lemma_d_4_repaired = bk.Claim(
    "lemma-D.4-repaired",
    title="Target deviation, for a target chosen before the sample",
    source=cite("Lemma D.4") + ", repaired",
    repairs="lemma-D.4",
    quantity=r"\mathbb{E} " + _DEVIATION,
    at_most="4*R_T + 2*B/sqrt(n_T)",
    constant=1,
    assumes=[_LOSS, "the target is fixed, or drawn from ρ independently of the sample"],
    notes=[
        "Markov's inequality turns this into the printed bound, averaged over targets.",
        boxes.NOTE,
    ],
)


@lemma_d_4_repaired.experiment(
    n_T=bk.sweep(10, 10**10, reach=10**16),
    d=bk.sweep(2, 256, levels=4),
    r=[0.01, 1],
    B="1 + r",
    block=30,
    memory="10000*d",
    cost="100 + d",
)
def random_target(
    n_T: int, d: int, r: float, *, trials: int, rng: np.random.Generator
) -> boxes.Measured:
    """The exact supremum over a box around θ₀ = 0."""
    targets = boxes.draw_targets((trials, d), r, 0, rng)

    def measure(gamma: float) -> boxes.Measured:
        counts = boxes.draw_counts(n_T, d, gamma, (trials,), rng)
        gap = boxes.Counts(counts.clean - gamma / d, counts.lean)
        # Each input's part is linear in g on either side of the target.
        parts = np.array([gap.loss(g, targets) for g in (-r, targets, r)])
        wild = -(1 + r) * gap.clean.sum(axis=-1)
        extremes = [wild + part.sum(axis=-1) for part in (parts.min(axis=0), parts.max(axis=0))]
        return {"value": np.abs(extremes).max(axis=0)}

    return boxes.hardest(measure, 1 / 16) | {"R_T": boxes.target_complexity(n_T, d, r, rng)}


@lemma_d_4_repaired.experiment(n_T=bk.sweep(16, 16384), B="1 + 1/n_T", memory="50*n_T")
def fixed_noise(n_T: int, *, rng: np.random.Generator) -> dict[str, float]:
    """The instance that breaks the printed lemma, with its target fixed in advance.

    The supremum is bounded from above: by the deviation at 0, plus all that a unit vector can
    change in the empirical loss and in the population one.
    """
    inputs = rng.integers(n_T**2, size=n_T)
    _, index, counts = np.unique(inputs, return_inverse=True, return_counts=True)
    labels = np.where(inputs < n_T**2 // 2, 1 / n_T + rng.choice([-1, 1], n_T), -1 / n_T)
    noisy = n_T**2 // 2 / n_T**2
    at_zero = abs(np.abs(labels).mean() - (noisy + (1 - noisy) / n_T))
    signed = np.bincount(index, weights=rng.choice([-1, 1], n_T))
    return {
        "value": at_zero + (float(np.linalg.norm(counts)) + 1) / n_T,
        "R_T": float(np.linalg.norm(signed)) / n_T,
    }
