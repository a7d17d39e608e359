"""Experiments on the repaired Theorem F.1 in each of which one term of its rate is attained.

`logit` is r·√λmax, the length of the signal in Σ's norm. Each experiment sets it where the signal
is about to be lost, and takes the other sizes so large that the other terms stay out of sight.
"""

import functools
from typing import Any

import boundkit as bk

from .inputs import Gaussian, least_curvature
from .small_logits import a_task_a_column, from_the_true_span, unlimited_tasks
from .trials import collinear_tasks

_SHARED: dict[str, Any] = {
    "rho": 1,
    "c": 1,
    "kappa": 1,
    "delta": 0.25,
    "delta_0": 0,
    "lambda_max": bk.sweep(1e-48, 1e48, levels=5, base=1),
    "r": "logit/sqrt(lambda_max)",
    "tr_Sigma": "lambda_max*(d - k + k/kappa)",
    "q": functools.partial(least_curvature, Gaussian),
    "grid": False,
    "rays": [],
    "cost": "1",
}
_SAMPLED: dict[str, Any] = {"trials": 20, "block": 20}
_SURPLUS = bk.sweep(1e4, 1e12, levels=5, base=1e4)
_TARGET_ALONE: dict[str, Any] = _SHARED | _SAMPLED | {"n_S": "n_T^4", "T": "k"}
_SOURCE_ALONE: dict[str, Any] = _SHARED | {"n_T": "10^24*kappa*d/logit^4"}
# The theorem's number of steps falls with δ and with the signal. Here descent stops short of it.
FEW_STEPS: dict[str, Any] = _TARGET_ALONE | {
    "name": "few-steps",
    "n_T": bk.sweep(1e12, 1e20, levels=5, base=1e12),
    "delta": bk.sweep(0.02, 0.5, levels=5, base=0.5),
    "logit": "2/sqrt(delta*sqrt(n_T))",
    "lambda_max": 1,
    "d": 2,
    "k": 1,
    "block": 50,
}


def measure_each_term(repaired: bk.Claim) -> None:
    _measure_the_target_stage(repaired)
    _measure_the_source_stage(repaired)


def _measure_the_target_stage(repaired: bk.Claim) -> None:
    many: dict[str, Any] = _TARGET_ALONE | {
        "samples_a_dimension": _SURPLUS,
        "excess": _SURPLUS,  # of d over √n_T, below which the term 1/√n_T would hide the others
        "d": "samples_a_dimension*excess^2",
        "n_T": "samples_a_dimension*d",
    }
    repaired.experiment(**many, name="target-weights", k="d/2", logit="sqrt(d/n_T)")(
        from_the_true_span
    )
    many |= {"delta_0": "sqrt(d/(lambda_max*n_T))"}
    repaired.experiment(**many, name="target-offsets", k=1, logit="1/(n_T*(1 + delta_0))")(
        from_the_true_span
    )
    repaired.experiment(**FEW_STEPS)(from_the_true_span)


def _measure_the_source_stage(repaired: bk.Claim) -> None:
    sizes: dict[str, Any] = {"samples_a_dimension": _SURPLUS, "n_S": "samples_a_dimension*d"}
    wide: dict[str, Any] = _SOURCE_ALONE | _SAMPLED | sizes | {"cost": "1000 + k^3"}
    anisotropic: dict[str, Any] = _SOURCE_ALONE | sizes | {"kappa": 2}
    repaired.experiment(
        **wide,
        k=bk.sweep(1, 100, levels=5, base=1),
        d=bk.sweep(1e4, 1e12, levels=5, base=1e4),
        T="k",
        logit="sqrt(d/n_S)",
        memory="2000*k^2",
    )(a_task_a_column)
    repaired.experiment(
        **anisotropic,
        name="strong-rivals",
        k=bk.sweep(1, 1e8, levels=5, base=1),
        tasks_a_dimension=bk.sweep(1e4, 1e20, levels=5, base=1e12),
        d="2*k",
        T="tasks_a_dimension*d",
        logit="sqrt(k/n_S)",
        weak_span=True,
        exact=True,
    )(unlimited_tasks)

    # The target's own offset would make up for any span, were the weights not longer than it.
    offsets: dict[str, Any] = _SOURCE_ALONE | {
        "c": bk.sweep(1e-8, 0.25, levels=5, base=0.25),
        "tilt": bk.sweep(1e-10, 1e-2, levels=5, base=1e-2),
        "length": bk.sweep(1e2, 1e26, levels=5, base=1e2),
        "delta_0": "tilt*sqrt(c)",
        "lambda_max": "(logit/r)^2",
    }
    weak: dict[str, Any] = offsets | {"r": "length*delta_0", "kappa": "1/c"}
    repaired.experiment(
        **weak,
        name="weak-rivals",
        samples_a_dimension=_SURPLUS,
        excess=bk.sweep(1e4, 1e20, levels=5, base=1e12),
        k=1,
        d="excess/(c*delta_0^2)",
        n_S="samples_a_dimension*d/c",
        T="10^6*d",
        logit="tilt/sqrt(samples_a_dimension)",
        weak_span=False,
        exact=True,
    )(unlimited_tasks)
    collinear: dict[str, Any] = offsets | _SAMPLED | {"r": "length*sqrt(c)", "n_T": "n_S"}
    repaired.experiment(
        **collinear,
        logit=bk.sweep(1e-8, 1, levels=5, base=1),
        d=3,
        k=2,
        T=2,
        n_S="10^24/(c*logit*tilt)^4",
    )(collinear_tasks)
