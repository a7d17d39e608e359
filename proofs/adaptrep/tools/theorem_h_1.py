"""Theorem H.1: projected gradient descent on a nearly linear model."""

from dataclasses import replace

import numpy as np

import boundkit as bk

from ..citation import cite
from .quadratic_model import (
    ASSUMPTIONS,
    GRADIENT_AT_ORIGIN,
    IN_THETA,
    MODEL_NOTE,
    MODELS,
    QuadraticModel,
)

claim = bk.Claim(
    "theorem-H.1",
    title="Projected gradient descent on a nearly linear model",
    source=cite("Theorem H.1"),
    quantity=r"\min_t F(\theta_t) - F(\theta)",
    at_most="alpha*beta*D^2 + alpha*D*sqrt((L^2 + beta^2*D^2)/T_PGD)",
    assumes=[*ASSUMPTIONS, "descent starts at 0, with the step D/(α √((L² + β²D²) T_PGD))"],
    uses=["lemma-H.1", "lemma-H.2"],
    leans_on=[GRADIENT_AT_ORIGIN],
    headline=True,
    notes=[MODEL_NOTE, "The scan does not tell ≤ from ≲, so the constant is left hidden."],
)


@claim.search(over=MODELS | {"theta": IN_THETA, "T_PGD": bk.spaces.size(1, 8)}, evaluations=8000)
def worst_model(
    a: np.ndarray,
    H: np.ndarray,
    y: np.ndarray,
    loss: str,
    alpha: float,
    D: float,
    theta: np.ndarray,
    T_PGD: int,
) -> tuple[float, float]:
    """The best iterate of a short run, against any point of Θ."""
    model = QuadraticModel(a, H, y, loss, alpha)
    gap, bend = model.descend(D, T_PGD) - model.risk(theta)[0], model.beta * D
    return float(gap), float(alpha * D * (bend + np.hypot(model.L, bend) / np.sqrt(T_PGD)))


@claim.experiment(
    T_PGD=bk.sweep(4, 4096, base=64),
    beta=bk.sweep(1e-8, 1e3, base=1e-5, toward="both"),
    L=bk.sweep(1e-3, 1e3, base=1, toward="both"),
    D=bk.sweep(1e-3, 1e3, base=1, toward="both"),
    alpha=bk.sweep(1e-3, 1e3, levels=3),
    n=12,
    p=4,
    grid=False,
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
    raw = QuadraticModel(a, H + H.mT, np.zeros((trials, n)), "absolute", alpha)
    model = replace(raw, a=(raw.a.T * L / raw.L).T, H=(raw.H.T * beta / raw.beta).T)
    best = rng.standard_normal((trials, p))
    best *= D / np.linalg.norm(best, axis=1, keepdims=True)
    model = replace(model, y=model.predict(best)[0])
    return model.descend(D, T_PGD) - model.risk(best)[0]
