"""Experiments on Theorem 3.1 in each of which one term of its rate decides the risk.

The rate lies between k/d of r_T3 and r_T3, so a term stands out only where d/k is vast. Each
experiment then rescales the problem in the ways that keep its term tight. Sample sizes cost
nothing here, and are taken so large that the other terms stay out of sight under every rescaling.
"""

from typing import Any

import numpy as np
from scipy.special import betainccinv

import boundkit as bk

from ..procedures import adaptrep
from .many_dimensions import FOLDED_MEMORY, draw_folded, leading_direction_error
from .model import SPECTRUM
from .rates import PENALTY, WIDER_RADIUS
from .stages import best_tuning, proof_radii

# `noise` is σ in units of the inputs.
_FOLDED: dict[str, Any] = {
    "lambda_max": bk.sweep(1e-48, 1e48, base=1),
    "sigma": "noise*sqrt(lambda_max)",
    "d": "min(n_S, n_T)/500",
    "kappa": 1,
    "c_lambda": 1,
    "c_1": "delta_0",
    **SPECTRUM,
    "mu": PENALTY,
    "grid": False,
    "rays": [],
    "trials": 200,
    "block": 50,
    "clustered": True,
    "memory": FOLDED_MEMORY,
    "cost": "10^6 + T*(T + 3*k)^2*(T + k^3)",
}


_RESIDUALS: dict[str, Any] = _FOLDED | {
    "name": "residuals",
    "n_T": bk.sweep(1e6, 1e30, levels=4, base=1e30),
    "noise": bk.sweep(1e-4, 1e8, base=1),
    "delta": bk.sweep(0.025, 0.4, levels=3, base=0.1),
    "delta_0": "sigma*sqrt(d/(lambda_min*n_T))",  # as long as the error of least squares
    "n_S": "n_T^5",
    "k": 1,
    "T": "k",
    "w_norm": 1,
}


def measure_each_term(theorem: bk.Claim, repaired: bk.Claim) -> None:
    theorem.experiment(**_RESIDUALS)(folded_stages)
    # The printed rate meets κ in 'few-samples'.
    wider = {"c_1": WIDER_RADIUS, "kappa": bk.sweep(1, 1e6, levels=4, base=1)}
    repaired.experiment(**_RESIDUALS | wider)(folded_stages)
    theorem.experiment(
        name="source-error",
        n_S=bk.sweep(1e12, 1e36, levels=4, base=1e36),
        surplus=bk.sweep(1, 1e8, levels=5, base=1e4),  # of the source's precision over the target's
        tasks_a_column=bk.sweep(1, 64, base=1),
        k=bk.sweep(1, 9, levels=3, base=1),
        w_norm=bk.sweep(1e-12, 1, levels=5, base=1),
        T="k*tasks_a_column",
        n_T="n_S*T/(k*w_norm^2*surplus)",
        noise=0.1,
        delta=0.1,
        delta_0=0,
        **_FOLDED,
    )(folded_stages)
    # Only where each task alone says nothing does the term in k·T exceed that in k·d.
    theorem.experiment(
        variance=bk.sweep(1, 1e5, levels=6, base=1),  # of one coordinate of a task's own fit
        sigma="sqrt(variance*n_S)",
        d=10**16,
        T="10*d*variance^2",
        n_S="1000*d",
        n_T="sigma^2*sqrt(d)",
        k=1,
        w_norm=1,
        delta_0=0,
        delta=0.25,
        kappa=1,
        lambda_max=1,
        **SPECTRUM,
        trials=40,
        block=10,
        clustered=True,
        cost="1",
    )(faint_tasks)
    for claim in (theorem, repaired):
        claim.experiment(
            n_T=bk.sweep(1e6, 1e18, levels=5, base=1e6),
            k=bk.sweep(1, 1000, levels=5, base=1),
            sigma=bk.sweep(1e-4, 1e4, levels=5, base=1),
            nats=bk.sweep(1, 600, base=1),  # log(1/δ), the scale on which the rate moves
            delta="exp(-nats)",
            d="2*k",
            T="k",
            n_S="(k*n_T)^6",
            delta_0=0,
            w_norm=1,
            kappa=1,
            lambda_max="sigma^2",
            **SPECTRUM,
            rays=[],
            exact=True,
            cost="1",
        )(known_span)


def folded_stages(
    n_S: float,
    n_T: float,
    T: int,
    d: int,
    k: int,
    sigma: float,
    delta_0: float,
    w_norm: float,
    mu: float,
    c_1: float,
    kappa: float,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Train and fine-tune in very many dimensions, where one term of the rate decides the risk."""
    folded = draw_folded(
        d=d, k=k, T=T, kappa=kappa, lambda_max=lambda_max, delta_0=delta_0, w_norm=w_norm, rng=rng
    )
    span = adaptrep(folded.draw_source(n_S=n_S, sigma=sigma, rng=rng), k, penalty=mu).span
    target = folded.draw_target(n_T=n_T, sigma=sigma, draws=trials, rng=rng)
    choices = proof_radii(folded.model, span, target, radius=c_1)
    return best_tuning(folded.model, span, target, choices)


def faint_tasks(
    n_S: float, n_T: float, T: float, d: int, sigma: float, *, trials: int, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """One direction is learned from very many noisy tasks with no residuals, then fine-tuned."""
    folded = draw_folded(d=d, k=1, T=1, kappa=1, lambda_max=1, delta_0=0, w_norm=1, rng=rng)
    sine = leading_direction_error(T=T, d=d, variance=sigma**2 / n_S, rng=rng)
    span = np.sqrt(1 - sine**2) * folded.model.representation
    span[folded.own] = sine
    target = folded.draw_target(n_T=n_T, sigma=sigma, draws=trials, rng=rng)
    choices = proof_radii(folded.model, span, target, radius=0)
    return best_tuning(folded.model, span, target, choices)


def known_span(n_T: float, k: int, sigma: float, delta: float) -> float:
    """With no residuals and no source error, fine-tuning is least squares on the true span.

    Its risk is σ²χ²(k)/χ²(n_T − k + 1), so the quantile is exact at any δ.
    """
    share = betainccinv(k / 2, (n_T - k + 1) / 2, delta)
    return sigma**2 * share / (1 - share)
