"""Theorem 3.1: the target's excess risk after source training and fine-tuning, and its repair."""

from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from . import many_dimensions, setting
from .derivations import derive_branches
from .model import SPECTRUM, draw_model, shared_residual_model, two_level_spectrum
from .rates import REPAIRED_TARGET_RATE, TARGET_RATE, WIDER_RADIUS
from .stages import (
    SOURCE_COST,
    SOURCE_MEMORY,
    TARGET_MEMORY,
    Radii,
    best_tuning,
    draw_target,
    interpolating_span,
    proof_radii,
    train_source,
)
from .target_terms import measure_each_term

_SHARED: dict[str, Any] = {
    "quantity": r"\mathbb{E}\bigl[(x^\top\hat\theta - x^\top\theta^*)^2\bigr]",
    "probability": "1 - delta",
    "hypotheses": {
        **setting.FEW_SAMPLES,
        **setting.DIVERSE_TASKS,
        **setting.MODEL,
        "bounded target": "w_norm <= 1",
    },
    "assumes": [setting.GAUSSIAN_DATA, setting.TASKS, setting.RESIDUALS],
    "notes": [
        "The theorem says that some tuning reaches the rate, so each source fit is given the best "
        "of the proof's three choices of radii.",
        setting.FEW_SAMPLES_NOTE,
        many_dimensions.NOTE,
        setting.PENALTY_NOTE,
        setting.EXACT_TARGET_NOTE,
    ],
}
_PROCEDURES = [setting.SOURCE_PROCEDURE, setting.TARGET_PROCEDURE]
_SOUND_LEMMAS = [f"lemma-B.{number}" for number in (1, 2, 3, 5, 6, 7)] + ["theorem-H.1"]

theorem = bk.Claim(
    "theorem-3.1",
    title="Excess risk of fine-tuning a linear representation",
    source=cite("Theorem 3.1"),
    at_most=TARGET_RATE,
    uses=sorted([*_SOUND_LEMMAS, "lemma-B.4", "lemma-B.8"]),
    leans_on=[*_PROCEDURES, "r_T2, reassembled from Lemmas B.4, B.5 and B.8"],
    if_false=bk.Finding(
        "conditional",
        "Residuals that are aligned across tasks move the learned span by √k·δ₀, not δ₀, so r_T1 "
        "and r_T2 are too small by √k.",
        affects="r_T1 and r_T2 when k grows. r_T3 does not depend on the source stage.",
    ),
    headline=True,
    **_SHARED,
)

repaired = bk.Claim(
    "theorem-3.1-repaired",
    title="Excess risk of fine-tuning, with a radius that allows for aligned residuals",
    source=cite("Theorem 3.1, repaired here"),
    at_most=REPAIRED_TARGET_RATE,
    uses=sorted([*_SOUND_LEMMAS, "lemma-B.4-repaired", "lemma-B.8-repaired"]),
    leans_on=[*_PROCEDURES, "fitted residuals of root mean square O(δ₀): measured, not proved"],
    repairs="theorem-3.1",
    **_SHARED,
)
derive_branches(theorem, repaired)

# The base has far more source than target samples, and residuals smaller than the target's noise:
# there the representation pays, and r_T1 is the least branch. n_S, n_T, σ and δ₀ cost nothing to
# sweep, and each runs from that regime well into the one where least squares is as good.
_BOTH_STAGES: dict[str, Any] = {
    "n_S": bk.sweep(10**5, 10**17, base=10**9, reach=10**18),
    "n_T": bk.sweep(10**5, 10**14, base=10**5, reach=10**18),
    "T": bk.sweep(4, 256, base=8),
    "d": bk.sweep(8, 128, base=16),
    "sigma": bk.sweep(1e-6, 1e3, base=1),
    "delta_0": bk.sweep(1e-12, 1, base=3e-4, toward="both", reach=1e-20),
    "w_norm": bk.sweep(1e-4, 1, levels=5, base=1),
    "k": 2,
    "delta": 0.1,
    "c_lambda": 1,
    "kappa": 2,
    "lambda_max": 1,
    **SPECTRUM,
    "trials": 900,
    "block": 150,
    "clustered": True,
    "memory": f"{SOURCE_MEMORY} + {TARGET_MEMORY}",
    "cost": SOURCE_COST,
}
# The rate never falls below k/d of r_T3, so only a growing d can show what the span is worth, or
# that a term is needed. The printed rate's terms have experiments of their own.
_SPAN_PAYS = [{"d": 1, "n_T": 1, "delta_0": -4, "n_S": 4}]
_TERMS_TAKE_OVER = [
    {"d": 1, "n_T": 7, "delta_0": -9},  # the source's error
    {"d": 1, "n_T": 1, "delta_0": 5, "n_S": 9},  # the residuals
    {"n_T": 2, "w_norm": -1, "delta_0": -2},  # r_T2 alone stays small
]
# Section C.3 runs at n_S = 10d and n_T = 2d.
_FEW_SAMPLES: dict[str, Any] = {
    "source_multiple": bk.sweep(2, 2e8, levels=5, base=10, reach=1e14),
    "target_multiple": bk.sweep(2, 2e6, levels=4, base=2, reach=1e14),
    "d": bk.sweep(4, 100, levels=5, base=9),
    "kappa": bk.sweep(1, 1e6, levels=3, base=1),
    "delta": 0.1,
    "k": 2,
    "T": 8,
    "n_S": "source_multiple*(d + log(T/delta))",
    "n_T": "target_multiple*(d + log(1/delta))",
    "sigma": 0.03,
    "delta_0": "sigma/(3*d)",
    "w_norm": 1,
    "c_lambda": 1,
    "lambda_max": 1,
    **SPECTRUM,
    "rays": [],
    "trials": 600,
    "block": 150,
    "clustered": True,
    "memory": _BOTH_STAGES["memory"],
    "cost": SOURCE_COST,
}


@theorem.experiment(**_FEW_SAMPLES, c_1="delta_0", name="few-samples")
@theorem.experiment(**_BOTH_STAGES, c_1="delta_0", rays=_SPAN_PAYS)
@repaired.experiment(**_BOTH_STAGES, c_1=WIDER_RADIUS, rays=_TERMS_TAKE_OVER)
def both_stages(
    n_S: int,
    n_T: int,
    T: int,
    d: int,
    k: int,
    sigma: float,
    delta_0: float,
    w_norm: float,
    delta: float,
    c_lambda: float,
    c_1: float,
    kappa: float,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Train on source tasks with aligned residuals, then fine-tune on draws of the target."""
    spectrum = two_level_spectrum(d=d, k=k, kappa=kappa, lambda_max=lambda_max)
    model = draw_model(spectrum, k=k, T=T, delta_0=delta_0, w_norm=w_norm, rng=rng)
    span = train_source(model, n_S=n_S, sigma=sigma, delta=delta, c_lambda=c_lambda, rng=rng).span
    target = draw_target(model, n_T=n_T, sigma=sigma, draws=trials, rng=rng)
    return best_tuning(model, span, target, proof_radii(model, span, target, radius=c_1))


measure_each_term(theorem, repaired)

# The target lies at a fixed distance from the tasks' span, in a direction that its own samples
# are too few to find, while the printed r_T1 falls like 1/√k. n_S keeps k·r_S negligible at every
# k. At the median r_T1 is the least branch from k = 4 on, and a failure there is one at any δ.
_GROWING_K: dict[str, Any] = {
    "k": bk.sweep(4, 32),
    "d": "4*k^1.5",
    "T": "k",
    "delta_0": "1/(2*sqrt(k))",
    "n_T": "720*d",
    "n_S": "10^10*k^2*d",
    "sigma": 12,
    "w_norm": 1,
    "delta": 0.5,
    "kappa": 1,
    "lambda_max": 1,
    **SPECTRUM,
    "trials": 200,
    "block": 40,
    "clustered": True,
    "memory": TARGET_MEMORY,
}


@theorem.experiment(
    **_GROWING_K,
    c_1="delta_0",
    conditional="the target is fixed, and the tasks' residuals may align with their weights",
)
@repaired.experiment(**_GROWING_K, c_1=WIDER_RADIUS)
def growing_k(
    n_S: int,
    n_T: int,
    d: int,
    k: int,
    sigma: float,
    delta_0: float,
    w_norm: float,
    c_1: float,
    kappa: float,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """k tasks share one residual, which adds up to √k·δ₀ in the direction of the target."""
    spectrum = two_level_spectrum(d=d, k=k, kappa=kappa, lambda_max=lambda_max)
    model = shared_residual_model(spectrum, k=k, delta_0=delta_0, w_norm=w_norm)
    span = interpolating_span(model, n_S=n_S, sigma=sigma, rng=rng)
    target = draw_target(model, n_T=n_T, sigma=sigma, draws=trials, rng=rng)
    choices = proof_radii(model, span, target, radius=c_1)
    # A failure must not come from poor tuning, and here it pays to shrink the second choice.
    shrunk = [Radii(share * choices[1].c1, choices[1].c2) for share in (0.5, 0.7, 0.85)]
    return best_tuning(model, span, target, [*choices, *shrunk])
