"""Lemma B.5: what fine-tuning any given span achieves, for three choices of radii."""

from functools import partial
from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from ..procedures import fine_tune
from . import setting
from .model import SPECTRUM, draw_model, two_level_spectrum, unit_rows
from .rates import CASE_RATES
from .stages import TARGET_MEMORY, draw_target, proof_radii

lemma = bk.Claim(
    "lemma-B.5",
    title="Statistical rates of the target stage",
    source=cite("Lemma B.5"),
    quantity=r"\|X(\hat\theta - \theta^*)\|^2/n_T",
    probability="1 - delta/3",
    hypotheses={**setting.TARGET_SAMPLES, **setting.MODEL},
    assumes=[setting.GAUSSIAN_DATA, "the target's residual has norm at most δ₀"],
    uses=["lemma-B.2", "proposition-I.2"],
    leans_on=[setting.TARGET_PROCEDURE],
    notes=[
        "miss is the squared Σ-distance from B*w* to the span. delta_bar is the length of what "
        "is left of θ* after its best in-sample fit on the span.",
        f"{setting.EXACT_TARGET_NOTE} So the lemma's suboptimality ζ is 0.",
        setting.SAMPLE_SIZE_NOTE,
    ],
)


def tilted_span(
    case: int,
    n_T: int,
    d: int,
    k: int,
    kappa: float,
    sigma: float,
    delta_0: float,
    tilt: float,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Fine-tune a span whose columns were each moved a distance `tilt` from the true ones."""
    spectrum = two_level_spectrum(d=d, k=k, kappa=kappa, lambda_max=lambda_max)
    model = draw_model(spectrum, k=k, T=k, delta_0=delta_0, w_norm=1, rng=rng)
    span = np.linalg.qr(model.representation + tilt * unit_rows(rng.standard_normal((k, d))).T).Q
    target = draw_target(model, n_T=n_T, sigma=sigma, draws=trials, rng=rng)
    c1, c2 = proof_radii(model, span, target, radius=delta_0)[case - 1]
    errors = fine_tune(target, span, c1=c1, c2=c2) - model.target
    measured = {"value": target.designs.squared_norm(errors)}
    if case == 1:
        miss = bk.estimators.weighted_miss(span, model.shared_part, covariance=spectrum)
        measured["miss"] = np.full(trials, miss)
    if case == 2:
        measured["delta_bar"] = np.full(trials, c1)
    return measured


# σ stops where the noise is as large as the target: past that the radii alone bound the error.
_SWEEPS: dict[str, Any] = {
    "n_T": bk.sweep(10**6, 10**12, levels=5, base=10**6, reach=10**18),
    "d": bk.sweep(8, 128, levels=5, base=32),
    "k": bk.sweep(1, 16, levels=5, base=2),
    "kappa": bk.sweep(1, 1e8, levels=5, base=1),
    "sigma": bk.sweep(1e-4, 1e2, base=1),
    "delta": bk.sweep(0.003, 0.3, levels=5, base=0.3),
    "lambda_max": 1,
    **SPECTRUM,
    "rays": [],
    "trials": 600,
    "block": 150,
    "clustered": True,
    "memory": TARGET_MEMORY,
    "cost": "300 + d*(k + 3)^2",
}
_OFFSET = bk.sweep(1e-6, 1, base=1e-4, toward="both")

for case, rate in CASE_RATES.items():
    offset = 0.1 if case == 3 else _OFFSET  # the third choice of radii ignores the span
    part = lemma.part(f"case-{case}", at_most=rate)
    part.experiment(**_SWEEPS, delta_0=offset, tilt=offset)(partial(tilted_span, case))
