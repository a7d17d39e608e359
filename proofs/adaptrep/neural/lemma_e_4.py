"""Lemma E.4: a start that serves the source tasks serves the targets, up to the remainder."""

import functools
from typing import Any

import numpy as np

import boundkit as bk

from ..balls import into_ball, into_frobenius_ball
from ..citation import cite
from ..linear.model import unit_rows
from . import setting, tasks
from .network import TANH, features, into_source_set, target_radius
from .rates import EPSILON
from .tasks import Samples, Truth, input_points, true_condition, true_start
from .training import least_loss

lemma_e_4 = bk.Claim(
    "lemma-E.4",
    title="Diversity, two-layer networks",
    source=cite("Lemma E.4"),
    quantity=r"\mathrm{tgt}(\theta_0)",
    at_most=f"src + {EPSILON}",
    probability=1,
    hypotheses={
        "target scale": "gamma >= max(kappa*beta, sqrt(2*kappa))",
        "source scale": "beta >= 1",
        "diverse tasks": "T >= 3*k",
    },
    assumes=[setting.SMOOTH, setting.START, setting.DIVERSE],
    uses=["assumption-E.1", "corollary-E.1", "corollary-I.1", "proposition-I.7"],
    leans_on=[setting.REPAIRED_START, setting.RECONSTRUCTED],
    notes=[
        "src and tgt are the least excess risks that adaptation can reach from θ₀, averaged over "
        "the source tasks and over the targets. On real networks each is a local minimum.",
        tasks.NOTE,
    ],
)

_SCALES: dict[str, Any] = {"kappa": true_condition, "gamma": "kappa*beta"}


@lemma_e_4.experiment(
    tilt=bk.sweep(1e-5, 10, levels=7, base=1),
    beta=bk.sweep(1, 10**8, levels=5, base=10**4),
    L=bk.sweep(1e-3, 1e3, levels=3, reach=1e12),
    mu="4*L/sqrt(27)",
    d=3,
    k=1,
    T="4*k",
    block=30,
    grid=False,
    rays=[],
    memory="20000*(T + 4*k)*k^2*(d + 1)",
    **_SCALES,
)
def tilted_start(
    tilt: float,
    beta: float,
    gamma: float,
    kappa: float,
    T: int,
    d: int,
    k: int,
    L: float = 1.0,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """The true start is tilted at random, and networks of L·tanh are fitted to every task."""
    points, truth = input_points(d, k), Truth.draw(d, k, trials, rng)
    A = unit_rows(true_start(d, k) + tilt * rng.standard_normal((trials, 1, k, d)))
    sources, targets = (
        Samples.population(points, truth.outputs(adaptations, beta))
        for adaptations in (truth.source_tasks(T), truth.draw_targets(rng))
    )
    into_target_set = functools.partial(into_frobenius_ball, radius=target_radius(kappa))
    tolerance = 1e-6 / beta**2
    target = least_loss(targets, A, gamma, into_target_set, tolerance=tolerance)
    source = least_loss(sources, A, beta, into_source_set, tolerance=tolerance)
    return {"value": L**2 * target.mean(axis=-1), "src": L**2 * source.mean(axis=-1)}


class LinearisedRisks:
    """src and tgt as β grows. Neither is constrained: that can only lower src."""

    def __init__(self, truth: Truth, T: int) -> None:
        _, k, _, d = truth.directions.shape
        self._points = input_points(d, k)
        true_features = features(true_start(d, k), self._points)
        # 4k source tasks have the same second moments as the targets, and so the same mean risk.
        self._sources, self._targets = (
            true_features @ truth.source_tasks(count)[0].reshape(count, -1).T
            for count in (T, 4 * k)
        )

    def source(self, A: np.ndarray) -> float:
        return self._missed(A, self._sources)

    def target(self, A: np.ndarray) -> float:
        return self._missed(A, self._targets)

    def _missed(self, A: np.ndarray, outputs: np.ndarray) -> float:
        design = features(A, self._points)
        return float(np.mean((design @ np.linalg.lstsq(design, outputs)[0] - outputs) ** 2))


@lemma_e_4.experiment(
    k=bk.sweep(1, 8, levels=4),
    d="k + 1",
    T="3*k",
    beta=1e12,
    memory="2000*(k*(d + 1))^2",
    **_SCALES,
    **TANH,
)
def linearised(T: int, d: int, k: int, *, rng: np.random.Generator) -> dict[str, float]:
    """Wider networks in the linear limit, with the fewest source tasks that can be diverse."""
    risks = LinearisedRisks(Truth.draw(d, k, 1, rng), T)
    A = into_ball(true_start(d, k) + rng.standard_normal((k, d)) / np.sqrt(d), 1)
    return {"value": risks.target(A), "src": risks.source(A)}
