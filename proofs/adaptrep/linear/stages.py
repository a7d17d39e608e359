"""The two stages of AdaptRep, run on a known truth and tuned as the paper's proofs tune them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import boundkit as bk

from ..procedures import (
    Regressions,
    SourceFit,
    adaptrep,
    draw_regressions,
    fine_tune,
    source_penalty,
)
from .model import Model

# Bytes that a stage holds at once, as formulas for an experiment's `memory`.
SOURCE_MEMORY = "48*T*(d + k)^2 + 48*(k*(d + k))^2"
TARGET_MEMORY = "48*d^2 + 10000*d*(k + 3)"

# The time of a source fit, for `cost`. The constant is what a small one spends outside NumPy.
SOURCE_COST = "10^6 + T*(d + k)^2*(d + k^3 + 40)"


class Radii(NamedTuple):
    """The target stage may move the residual by c1 and the weights by c2."""

    c1: float
    c2: float


def train_source(
    model: Model, *, n_S: int, sigma: float, delta: float, c_lambda: float, rng: np.random.Generator
) -> SourceFit:
    """Sample the source tasks and solve eq. 4 with Lemma B.3's penalty, times `c_lambda`."""
    (T, k), spectrum = model.weights.shape, model.spectrum
    tasks = draw_regressions(model.tasks, n=n_S, sigma=sigma, covariance=spectrum, rng=rng)
    penalty = source_penalty(
        sigma=sigma, spectrum=spectrum, n=n_S, T=T, k=k, delta=delta, constant=c_lambda
    )
    return adaptrep(tasks, k, penalty=penalty)


def interpolating_span(
    model: Model, *, n_S: int, sigma: float, rng: np.random.Generator
) -> np.ndarray:
    """The span that eq. 4 returns for T = k tasks, under any penalty: that of their own fits.

    Those fits are drawn from their exact law, a multivariate t, which takes no d × d matrix.
    """
    T, d = model.tasks.shape
    noise = rng.standard_normal((T, d)) / np.sqrt(rng.chisquare(float(n_S - d + 1), (T, 1)))
    return np.linalg.qr((model.tasks + sigma * noise / np.sqrt(model.spectrum)).T).Q


def draw_target(
    model: Model, *, n_T: int, sigma: float, draws: int, rng: np.random.Generator
) -> Regressions:
    """Samples of the target task that share their inputs and differ in their noise."""
    return draw_regressions(
        model.target,
        n=n_T,
        sigma=sigma,
        covariance=model.spectrum,
        rng=rng,
        draws=draws,
        shared_design=True,
    )


def proof_radii(
    model: Model, span: np.ndarray, target: Regressions, *, radius: float
) -> tuple[Radii, Radii, Radii]:
    """The three choices of Lemma B.5, the first with c1 = `radius`. They depend on the truth."""
    weighted = span.T @ target.designs.gram()[0]
    project = np.linalg.solve(weighted @ span, weighted)
    w_bar = project @ model.target
    return (
        Radii(radius, _length(project @ model.shared_part)),
        Radii(_length(model.target - span @ w_bar), _length(w_bar)),
        Radii(_length(model.target), 0.0),
    )


def best_tuning(
    model: Model, span: np.ndarray, target: Regressions, choices: Sequence[Radii]
) -> dict[str, np.ndarray]:
    """The risks under the radii that do best on average: tuning must not see a draw's noise."""
    risks = [
        bk.estimators.excess_risk(
            fine_tune(target, span, c1=c1, c2=c2), model.target, covariance=model.spectrum
        )
        for c1, c2 in choices
    ]
    return {"value": min(risks, key=np.mean), "mean risk without the representation": risks[2]}


def _length(vector: np.ndarray) -> float:
    return float(np.linalg.norm(vector))
