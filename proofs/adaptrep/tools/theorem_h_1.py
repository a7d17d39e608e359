"""Theorem H.1: projected gradient descent on a nearly linear model."""

from dataclasses import replace

import numpy as np

import boundkit as bk

from ..citation import cite
from .quadratic_model import (
    ASSUMPTIONS,
    BEST_ITERATE,
    DESCENT,
    GRADIENT_AT_ORIGIN,
    MODEL,
    MODEL_NOTE,
    QuadraticModel,
)

_BOUND = bk.rate("alpha*beta*D^2 + alpha*D*sqrt((L^2 + beta^2*D^2)/T_PGD)")

claim = bk.Claim(
    "theorem-H.1",
    title="Projected gradient descent on a nearly linear model",
    source=cite("Theorem H.1"),
    quantity=r"\min_t F(\theta_t) - F(\theta)",
    at_most=_BOUND,
    assumes=[*ASSUMPTIONS, "descent starts at 0, with the step D/(α √((L² + β²D²) T_PGD))"],
    uses=["lemma-H.1", "lemma-H.2"],
    leans_on=[GRADIENT_AT_ORIGIN],
    headline=True,
    notes=[MODEL_NOTE, "The scan does not tell ≤ from ≲, so the constant is left hidden."],
)

claim.lemma(
    [*MODEL, *DESCENT],
    name="worst-model",
    statement=rf"{BEST_ITERATE} \lesssim {_BOUND.latex()}",
    description="The best iterate of a short run, against any point of Θ.",
)


@claim.experiment(
    T_PGD=bk.sweep(4, 4096, base=64),
    beta=bk.sweep(1e-8, 1e3, base=1e-5, toward="both", reach=1e-16),
    L=bk.sweep(1e-3, 1e3, base=1, toward="both", reach=1e9),
    D=bk.sweep(1e-3, 1e3, base=1, toward="both", reach=1e-9),
    alpha=bk.sweep(1e-3, 1e3, levels=3),
    n=12,
    p=4,
    grid=False,
    block=30,
    cost="T_PGD + 20",
)
def long_runs(
    T_PGD: int,
    beta: float,
    L: float,
    D: float,
    alpha: float,
    n: int,
    p: int,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Random models under the absolute loss, with labels that one point of Θ fits exactly."""
    a, H = rng.standard_normal((trials, n, p)), rng.standard_normal((trials, n, p, p))
    raw = QuadraticModel(a, H + H.mT, np.zeros((trials, n)), alpha)
    model = replace(raw, a=(raw.a.T * L / raw.L).T, H=(raw.H.T * beta / raw.beta).T)
    best = rng.standard_normal((trials, p))
    best *= D / np.linalg.norm(best, axis=1, keepdims=True)
    model = replace(model, y=model.predict(best)[0])
    return model.descend(D, T_PGD) - model.risk(best)[0]
