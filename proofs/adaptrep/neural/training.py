"""AdaptRep's two stages for two-layer networks, on a batch of trials.

Starts are (trials, 1, k, d) and adaptations (trials, tasks, 2k, d + 1), as in `network`.
"""

import functools
import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from ..balls import into_ball, into_frobenius_ball
from .network import Network, features, into_source_set, target_radius
from .rates import full_bound
from .tasks import Samples

_MOST_STEPS = 2000
_WINDOW = 50

Parameters = tuple[np.ndarray, ...]


def train_source(
    samples: Samples,
    A: np.ndarray,
    *,
    beta: float,
    tolerance: float,
    adaptation: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Equation 7 from the start A and `adaptation`, or none: a local minimum in both at once."""
    step = _safe_step(samples, A.shape[-2])

    def update(A: np.ndarray, adaptation: np.ndarray) -> tuple[np.ndarray, Parameters]:
        network = Network(A, adaptation, beta, samples.points)
        slopes = samples.slopes(network.outputs)
        return samples.loss(network.outputs), (
            into_ball(A - step * network.start_gradient(slopes).mean(axis=1, keepdims=True), 1),
            into_source_set(adaptation - step * network.gradient(slopes)),
        )

    first = _no_adaptation(samples, A) if adaptation is None else adaptation
    A, reached = _accelerate(update, (A, first), tolerance)
    return A, reached


def least_loss(
    samples: Samples,
    A: np.ndarray,
    scale: float,
    project: Callable[[np.ndarray], np.ndarray],
    *,
    tolerance: float,
) -> np.ndarray:
    """Each task's loss at a local minimum over adaptations, started from the linearised fit."""
    step = _safe_step(samples, A.shape[-2])

    def update(adaptation: np.ndarray) -> tuple[np.ndarray, Parameters]:
        network = Network(A, adaptation, scale, samples.points)
        moved = adaptation - step * network.gradient(samples.slopes(network.outputs))
        return samples.loss(network.outputs), (project(moved),)

    linear = np.linalg.pinv(features(A, samples.points), 1e-9) @ samples.labels[..., None]
    start = project(linear.reshape(_no_adaptation(samples, A).shape))
    (adaptation,) = _accelerate(update, (start,), tolerance)
    return samples.loss(Network(A, adaptation, scale, samples.points).outputs)


def train_target(
    samples: Samples, A: np.ndarray, *, gamma: float, kappa: float, steps: int, step: float
) -> Iterator[np.ndarray]:
    """Projected gradient descent on C_T. Yields each iterate's outputs, from 0 on.

    The step acts on γ·[Δ | w], so it is γ² times the paper's η.
    """
    adaptation, radius = _no_adaptation(samples, A), target_radius(kappa)
    network = Network(A, adaptation, gamma, samples.points)
    yield network.outputs
    for _ in range(steps):
        move = step * network.gradient(samples.slopes(network.outputs))
        adaptation = into_frobenius_ball(adaptation - move, radius)
        network.adapt(adaptation)
        yield network.outputs


def least_risk(
    path: Iterable[np.ndarray], population: Samples, unit: float = 1.0
) -> dict[str, np.ndarray]:
    """The targets' mean risk at their best iterates and at the first, for outputs times `unit`."""
    risks = map(population.loss, path)
    first = next(risks)
    return {
        "value": unit**2 * functools.reduce(np.minimum, risks, first).mean(axis=-1),
        "risk_0": unit**2 * first.mean(axis=-1),
    }


def proof_step(**values: float) -> float:
    """Lemma D.3's step D/(a_T·G·√T_PGD), for a loss of which only the slope is bounded."""
    D, a_T, G = (full_bound.definitions[name](**values) for name in ("D", "a_T", "G"))
    return float(values["gamma"] ** 2 * D / (a_T * G * math.sqrt(values["T_PGD"])))


def smooth_step(A: np.ndarray, points: np.ndarray) -> float:
    """The inverse of the linearised risk's largest curvature, among all the starts in A."""
    return len(points) / (2 * float(np.linalg.svdvals(features(A, points)).max()) ** 2)


def _no_adaptation(samples: Samples, A: np.ndarray) -> np.ndarray:
    k, d = A.shape[-2:]
    return np.zeros((*samples.labels.shape[:-1], 2 * k, d + 1))


def _safe_step(samples: Samples, k: int) -> float:
    """At any start, the linearised loss has curvature at most 8k times the inputs' variance."""
    moments = (samples.points.T * samples.shares[..., None, :]) @ samples.points
    return 1 / (8 * k * float(np.linalg.eigvalsh(moments).max()))


def _accelerate(
    update: Callable[..., tuple[np.ndarray, Parameters]], start: Parameters, tolerance: float
) -> Parameters:
    """Nesterov's method on a projected gradient step, restarted in any trial that overshoots.

    It ends when no trial's loss has moved by more than `tolerance` plus a hundredth of itself.
    """
    here = ahead = start
    run, earlier = np.zeros((len(start[0]), 1, 1, 1)), np.inf
    for count in range(_MOST_STEPS):
        losses, reached = update(*ahead)
        moves = [new - old for new, old in zip(reached, here, strict=True)]
        uphill = sum(
            np.einsum("atij,atij->a", guess - new, move) / move.shape[1]
            for guess, new, move in zip(ahead, reached, moves, strict=True)
        )
        run = (run + 1) * np.reshape(uphill <= 0, run.shape)
        here = reached
        ahead = tuple(new + run / (run + 3) * move for new, move in zip(here, moves, strict=True))
        if count % _WINDOW == 0:
            loss = losses.mean(axis=1)
            if np.all(np.abs(earlier - loss) < tolerance + loss / 100):
                break
            earlier = loss
    return here
