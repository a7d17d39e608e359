"""Lemma B.3: the minimiser of eq. 4 predicts the source tasks well."""

from typing import Any

import numpy as np
from scipy.special import chdtri

import boundkit as bk

from ..citation import cite
from ..procedures import adaptrep
from . import many_dimensions, setting
from .model import SPECTRUM, draw_model, opposed_residual_model, two_level_spectrum
from .rates import PENALTY, r_S
from .stages import SOURCE_COST, SOURCE_MEMORY, train_source

lemma = bk.Claim(
    "lemma-B.3",
    title="Excess risk on the source tasks",
    source=cite("Lemma B.3"),
    quantity=r"\frac{1}{T}\sum_t \bigl\|\Sigma^{1/2}(\theta^*_t - \hat\theta_t)\bigr\|^2",
    at_most=r_S,
    rates={"r_S": r_S},
    probability="1 - delta/3",
    hypotheses={**setting.SOURCE_SAMPLES, **setting.DIVERSE_TASKS, **setting.MODEL},
    assumes=[setting.GAUSSIAN_DATA, setting.TASKS],
    uses=["lemma-B.1", "proposition-I.1", "proposition-I.2", "proposition-I.4"],
    leans_on=[setting.SOURCE_PROCEDURE],
    notes=[setting.SAMPLE_SIZE_NOTE, setting.PENALTY_NOTE, many_dimensions.NOTE],
)


# The base is where the bound is tightest: residuals about as long as the penalty's threshold.
# Each trial is a whole source fit, so δ is large enough for 20 trials to hold the quantile.
@lemma.experiment(
    n_S=bk.sweep(10**5, 10**11, levels=5, base=10**8, reach=10**16),
    T=bk.sweep(8, 128, levels=5, base=8),
    d=bk.sweep(4, 64, levels=5, base=16),
    k=bk.sweep(1, 8, levels=4, base=2),
    kappa=bk.sweep(1, 1e6, levels=5, base=1),
    sigma=bk.sweep(1e-3, 1e9, levels=13, base=1),
    delta_0=bk.sweep(3e-7, 0.3, levels=7, base=3e-3, toward="both"),
    delta=0.75,
    c_lambda=1,
    lambda_max=1,
    **SPECTRUM,
    rays=[{"d": 1, "n_S": 1, "delta_0": -5}],  # the first term takes over
    trials=20,
    memory=SOURCE_MEMORY,
    cost=SOURCE_COST,
)
def source_stage(
    n_S: int,
    T: int,
    d: int,
    k: int,
    kappa: float,
    sigma: float,
    delta_0: float,
    delta: float,
    c_lambda: float,
    lambda_max: float,
    *,
    rng: np.random.Generator,
) -> float:
    """Solve eq. 4 on tasks with aligned residuals, and average their excess risks."""
    spectrum = two_level_spectrum(d=d, k=k, kappa=kappa, lambda_max=lambda_max)
    model = draw_model(spectrum, k=k, T=T, delta_0=delta_0, w_norm=1, rng=rng)
    fit = train_source(model, n_S=n_S, sigma=sigma, delta=delta, c_lambda=c_lambda, rng=rng)
    return bk.estimators.excess_risk(fit.fits, model.tasks, covariance=spectrum).mean()


# `nats` is log(1/δ), the scale on which the rate moves.
_EXACT: dict[str, Any] = {
    "lambda_max": bk.sweep(1e-24, 1e24, base=1),
    "delta": "exp(-nats)",
    **SPECTRUM,
    "exact": True,
    "grid": False,
}


@lemma.experiment(
    samples_a_dimension=bk.sweep(500, 1e12, base=500),
    k=bk.sweep(1, 1000, base=1),
    tasks_a_column=bk.sweep(1, 1e9, base=1),
    dimensions_a_column=bk.sweep(2, 1e9, base=2),
    nats=bk.sweep(1, 600, base=1),
    n_S="samples_a_dimension*(d + log(T/delta))",
    T="k*tasks_a_column",
    d="k*dimensions_a_column",
    sigma="sqrt(lambda_max)/100",
    delta_0=0,
    kappa=1,
    rays=[{"k": 1, "tasks_a_column": 3}, {"k": 1, "dimensions_a_column": 3}],
    cost="1",
    **_EXACT,
)
def no_residuals(n_S: int, T: int, d: int, k: int, sigma: float, delta: float) -> float:
    """With no residuals and little noise, eq. 4 projects the fits on the matrices of rank k.

    These have k(T + d − k) dimensions, so the error is a χ² whose quantile is exact at any δ.
    """
    return sigma**2 * chdtri(float(k) * (T + d - k), delta / 3) / n_S / T


# σ is such that the penalty shrinks each residual by half. Of the two terms in δ₀, that in λmax
# decides where the weak directions are far weaker, and that in tr Σ where the spectrum is flat.
_AT_THE_THRESHOLD: dict[str, Any] = _EXACT | {
    "d": "3*k + n_S/10^12",
    "delta_0": bk.sweep(1e-8, 1e8, levels=9, base=1e-4),
    "k": 1,
    "c_lambda": 1,
    "mu": PENALTY,
    "sigma": bk.rate(
        "delta_0*lambda_min/(2*unit)", where={"unit": PENALTY.substitute({"sigma": 1})}
    ),
    "memory": "400*T*(3*k + 1)^2*k",
    "cost": "1000 + T*k^3",
}


@lemma.experiment(
    name="flat-spectrum",
    T=bk.sweep(4, 4096, levels=6, base=1024),
    nats=bk.sweep(1, 600, base=600),
    n_S=bk.sweep(1e12, 1e30, base=1e18),
    kappa=1,
    rays=[],
    **_AT_THE_THRESHOLD,
)
@lemma.experiment(
    name="spiked-spectrum",
    T=bk.sweep(4, 4096, levels=6, base=4),
    kappa=bk.sweep(1, 1e9, base=1e6),
    nats=1,
    n_S=bk.sweep(1e12, 1e30, base=1e30),
    rays=[{"kappa": 1, "lambda_max": power} for power in (-1, 1, 4)],
    **_AT_THE_THRESHOLD,
)
def shrinkage(
    n_S: int, T: int, d: int, k: int, kappa: float, delta_0: float, mu: float, lambda_max: float
) -> float:
    """Solve eq. 4 on labels without their noise. What is left is the bias of its penalty."""
    used = min(d, 2 * k + 1)  # with no noise, the other coordinates stay at 0
    spectrum = two_level_spectrum(d=used, k=k, kappa=kappa, lambda_max=lambda_max)
    tasks = opposed_residual_model(spectrum, k=k, T=T, delta_0=delta_0).tasks
    fit = adaptrep(many_dimensions.population_fits(tasks, spectrum, n_S, T), k, penalty=mu)
    return bk.estimators.excess_risk(fit.fits, tasks, covariance=spectrum).mean()
