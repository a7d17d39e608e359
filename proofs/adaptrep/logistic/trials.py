"""The risks of fine-tuning for logistic regression, on several families of tasks."""

import math

import numpy as np

from ..balls import polar
from .inputs import Cube, Gaussian, Inputs
from .reach import Reach, target_reach
from .tasks import Truth, draw_collinear, draw_truth, draw_twins
from .training import prescribed, train_source, train_target

CHECKPOINTS = 8


def both_stages(
    inputs: Inputs,
    truth: Truth,
    targets: np.ndarray,
    *,
    n_S: int,
    n_T: int,
    delta: float,
    rng: np.random.Generator,
    unit: float = 1.0,
) -> tuple[np.ndarray, Reach]:
    """Each trial's mean risk on its targets, and a set that contains its target class.

    Inputs `unit` times as long are these, with the weights and the target's offset scaled.
    """
    radii = {"r": truth.r, "delta_0": truth.delta_0}
    samples = inputs.sample(truth.tasks, n_S, rng)
    k = truth.representation.shape[-1]
    span, _ = train_source(samples, k=k, n=n_S, kappa=inputs.kappa, **radii)
    radii["delta_0"] *= unit
    return fine_tuned(inputs, span, targets, n_T=n_T, delta=delta, rng=rng, **radii)


def fine_tuned(
    inputs: Inputs,
    span: np.ndarray,
    targets: np.ndarray,
    *,
    n_T: int,
    delta: float,
    rng: np.random.Generator,
    **radii: float,
) -> tuple[np.ndarray, Reach]:
    schedule = prescribed(inputs, delta=delta, n_T=n_T, **radii).shortened(inputs.kappa)
    path = list(train_target(inputs.sample(targets, n_T, rng), span, schedule))
    checkpoints = np.array(path[:: -(len(path) // CHECKPOINTS or 1)][:CHECKPOINTS])
    risk = inputs.excess_risk(checkpoints, targets).min(axis=0).mean(axis=-1)
    return risk, target_reach(span, kappa=inputs.kappa, beta=schedule.beta, **radii)


def aligned(
    n_S: int,
    n_T: int,
    r: float,
    delta_0: float,
    delta: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Two tasks whose offsets point the same way, so that two spans explain them equally well."""
    truth = draw_twins(r=r, delta_0=delta_0, trials=trials, rng=rng)
    # Only about one target in twenty is out of reach, so a trial needs many.
    inputs, targets = Cube(2), truth.draw_targets(128, rng)
    risk, reach = both_stages(inputs, truth, targets, n_S=n_S, n_T=n_T, delta=delta, rng=rng)
    return {"value": risk, "floor": reach.best_risk(inputs, targets)[0]}


def random_tasks(
    family: type[Inputs],
    n_S: int,
    n_T: int,
    T: int,
    d: int,
    k: int,
    r: float,
    delta_0: float,
    kappa: float,
    delta: float,
    c: float = 1.0,
    lambda_max: float = 1.0,
    rho: float = 1.0,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Tasks whose offsets are independent."""
    unit = lambda_max**0.5
    truth = draw_truth(d=d, k=k, T=T, r=unit * r, delta_0=delta_0, c=c, trials=trials, rng=rng)
    inputs, targets = family(d, kappa, rho), truth.draw_targets(4, rng, unit)
    return both_stages(inputs, truth, targets, n_S=n_S, n_T=n_T, delta=delta, rng=rng, unit=unit)[0]


def sought_tasks(
    n_S: int,
    r: float,
    delta_0: float,
    delta: float,
    B_star: np.ndarray,
    shifts: np.ndarray,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Any span and any shifts of two tasks. The value bounds every adapted risk from below."""
    tasks = r * np.array([[1], [-1]]) * (B_star + delta_0 * shifts)
    spans = np.broadcast_to(B_star[:, None], (trials, 2, 1))
    truth = Truth(spans, np.broadcast_to(tasks, (trials, 2, 2)), r, delta_0)
    inputs, radii = Cube(2), {"r": r, "delta_0": delta_0}
    # The bound is of order 1/√n_S, so training may stop at the precision of √n_S samples.
    samples = inputs.sample(truth.tasks, n_S, rng)
    span, _ = train_source(samples, k=1, n=math.isqrt(n_S), **radii)
    beta = prescribed(inputs, delta=delta, n_T=n_S, **radii).beta
    reach, targets = target_reach(span, kappa=1, beta=beta, **radii), truth.draw_targets(64, rng)
    missed = np.square(targets - reach.project(targets)).sum(axis=-1).mean(axis=-1)
    return inputs.curvature(reach.head + reach.offset) * missed


def collinear_tasks(
    r: float, delta_0: float, c: float, lambda_max: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """Two nearly parallel tasks with unlimited data, whose plane is learned; then the best risk.

    Other spans fit them as well. But B*'s mirror image in that plane gives the same data, so no
    choice among them does better on both truths.
    """
    unit = lambda_max**0.5
    truth = draw_collinear(r=unit * r, delta_0=delta_0, c=c, trials=trials)
    reach = target_reach(polar(truth.tasks.mT), r=unit * r, delta_0=unit * delta_0, kappa=1)
    return reach.best_risk(Gaussian(3), truth.draw_targets(8, rng, unit))[1]
