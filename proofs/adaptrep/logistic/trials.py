"""The risks of fine-tuning for logistic regression, on several families of tasks."""

import numpy as np

from .inputs import Cube, Gaussian, Inputs
from .reach import Reach, target_reach
from .tasks import Truth, draw_truth, draw_twins
from .training import prescribed, train_source, train_target

CHECKPOINTS = 8
_MOST_COUNTED = 10**18  # NumPy counts in 64 bits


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
    return _fine_tuned(inputs, span, targets, n_T=n_T, delta=delta, rng=rng, **radii)


def _fine_tuned(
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


def from_the_true_span(
    n_T: int,
    d: int,
    k: int,
    r: float,
    delta_0: float,
    delta: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The target stage alone, on a Gaussian sample that is a small multiple of d."""
    truth = draw_truth(d=d, k=k, T=k, r=r, delta_0=delta_0, trials=trials, rng=rng)
    span, targets = truth.representation, truth.draw_targets(1, rng)
    return _fine_tuned(
        Gaussian(d), span, targets, n_T=n_T, delta=delta, rng=rng, r=r, delta_0=delta_0
    )[0]


def few_source_samples(
    n_S: int, d: int, k: int, r: float, delta_0: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """The source stage on k tasks, then the least risk in the target class, for any n_T."""
    inputs, radii = Gaussian(d), {"r": r, "delta_0": delta_0}
    truth = draw_truth(d=d, k=k, T=k, trials=trials, rng=rng, r=r, delta_0=delta_0)
    span, _ = train_source(inputs.sample(truth.tasks, n_S, rng), k=k, n=n_S, **radii)
    return target_reach(span, kappa=1, **radii).best_risk(inputs, truth.draw_targets(8, rng))[1]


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
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Tasks whose offsets are independent."""
    unit = lambda_max**0.5
    truth = draw_truth(d=d, k=k, T=T, r=unit * r, delta_0=delta_0, c=c, trials=trials, rng=rng)
    inputs, targets = family(d, kappa), truth.draw_targets(4, rng, unit)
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
    return _out_of_reach(truth, n_S, delta, rng)


def unlimited_twins(
    r: float,
    delta_0: float,
    delta: float,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The aligned tasks with all the data one could want. The value is a lower bound."""
    unit = lambda_max**0.5
    truth = draw_twins(r=unit * r, delta_0=delta_0, trials=trials, rng=rng)
    return _out_of_reach(truth, _MOST_COUNTED, delta, rng, unit)


def _out_of_reach(
    truth: Truth, n: int, delta: float, rng: np.random.Generator, unit: float = 1.0
) -> np.ndarray:
    """The least risk that the targets' distance from the learned target class allows."""
    inputs, r, offset = Cube(2), truth.r, unit * truth.delta_0
    span, _ = train_source(inputs.sample(truth.tasks, n, rng), k=1, n=n, r=r, delta_0=truth.delta_0)
    beta = prescribed(inputs, r=r, delta_0=offset, delta=delta, n_T=n).beta
    reach = target_reach(span, r=r, delta_0=offset, kappa=1, beta=beta)
    targets = truth.draw_targets(64, rng, unit)
    missed = np.square(targets - reach.project(targets)).sum(axis=-1).mean(axis=-1)
    return inputs.curvature(reach.head + reach.offset) * missed
