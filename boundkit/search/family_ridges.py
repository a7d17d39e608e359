"""Growth along a path that no simple curve follows, such as a narrowing, bending ridge.

The optimiser's own steps are the family. They count only if the ratio keeps rising with its
sensitivity to the inputs, until that is so great that floating point has no digits left.
"""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from .family_curves import Growth
from .points import Chart, perturbed
from .problem import Problem, Trial
from .rounding import survives

_FINEST = 1e-15  # the least perturbation that reliably moves a float of order 1
_FIRM, _EXHAUSTED, _NOISE = 1e10, 1e13, 2e14  # sensitivities
_PATIENCE = 16  # steps without a gain of one half; each gain earns two more
_FARTHEST = 20  # in the chart, where it is a magnitude of 1e26

Loss = Callable[[np.ndarray], float]


class _Step(NamedTuple):
    trial: Trial
    ratio: float
    sensitivity: float


def follow_ridge(problem: Problem, start: Trial, evaluations: int) -> Growth | None:
    """Follow the ratio uphill from `start` for as long as it keeps rising."""
    chart = Chart(start.point, magnitudes=True, relative=False)
    if not 0 < len(chart.start) < evaluations / 50:
        return None
    path: list[_Step] = []

    def trial_at(vector: np.ndarray) -> Trial:
        return problem.evaluate(chart.point(vector))

    def loss(vector: np.ndarray) -> float:
        if not np.abs(vector).max() < _FARTHEST:
            return math.inf
        trial = trial_at(vector)
        ratio = problem.guarded_ratio(trial) if trial.usable else 0.0
        return 1 / ratio if 0 < ratio < math.inf else math.inf

    def noise() -> float:
        return path[-1].sensitivity * _FINEST if path else 0.0

    last, idle = problem.evaluations + evaluations, 0
    for vector in _descent(loss, chart.start, noise):
        trial, idle = trial_at(vector), idle + 1
        if (ratio := problem.ratio_of(trial)) > (1.5 * path[-1].ratio if path else 0):
            path.append(_Step(trial, ratio, _sensitivity(problem, trial)))
            idle = 0
        if idle > _PATIENCE + 2 * len(path) or noise() > _EXHAUSTED * _FINEST:
            break
        if problem.evaluations > last:
            rising = idle < _PATIENCE / 2 and ratio > 1e3 * path[0].ratio
            return _as_family(problem, path, unbounded=False) if rising else None
    path = [step for step in path if step.sensitivity < _NOISE]
    bests = [_best(path, limit) for limit in (1e4, 1e7, _FIRM, _NOISE)]
    if not all(
        early and late and late.ratio > 3 * early.ratio for early, late in itertools.pairwise(bests)
    ):
        return None
    return _as_family(problem, path, unbounded=path[-1].sensitivity > _EXHAUSTED / 3)


def _best(path: list[_Step], sensitivity: float) -> _Step | None:
    return next((step for step in reversed(path) if step.sensitivity <= sensitivity), None)


def _as_family(problem: Problem, path: list[_Step], *, unbounded: bool) -> Growth | None:
    """The steps that rounding leaves intact, one for each order of sensitivity."""
    steps = {}
    for limit in 10.0 ** np.arange(math.log10(_FIRM), 0, -1):
        if step := _best(path, limit):
            steps[step.ratio] = float(limit), step.trial
    if len(steps) < 3:
        return None
    ratios = sorted(steps)
    positions, members = map(list, zip(*map(steps.get, ratios), strict=True))
    if not survives(problem, members[-1], ratios[-1] / 3):
        return None
    return Growth(
        "along the optimiser's path to a singular point",
        "sensitivity",
        tuple(positions),
        tuple(members),
        unbounded,
        at_limit=False,
    )


def _sensitivity(problem: Problem, trial: Trial) -> float:
    """The relative change in the ratio for a unit change in the coordinates."""
    others = [problem.evaluate(perturbed(trial.point, problem.rng, _FINEST)) for _ in range(4)]
    changes = [abs(problem.ratio_of(other) / problem.ratio_of(trial) - 1) for other in others]
    return max(change if change < 1 else 1.0 for change in changes) / _FINEST


def _descent(loss: Loss, vector: np.ndarray, noise: Callable[[], float]) -> Iterator[np.ndarray]:
    """BFGS that takes its differences along the axes of its own metric.

    SciPy takes them along the coordinates, and goes blind once a ridge is narrower than its step.
    """
    axes, value = 1e-2 * np.eye(len(vector)), loss(vector)
    if not value < math.inf:
        return

    def gradient() -> np.ndarray:
        width = max(1e-3, math.sqrt(noise()))
        changes = np.array([loss(vector + width * axis) / value - 1 for axis in axes.T])
        return np.where(np.isfinite(changes), changes, 0) / width

    slope = gradient()
    while True:
        yield vector
        length, reached = _line_search(loss, vector, -axes @ slope, value)
        if not length:
            axes = axes / 10
            slope = gradient()
            continue
        step, fall = -length * slope, reached / value
        vector, value = vector + axes @ step, reached
        before, slope = slope, gradient()
        change = slope * fall - before
        if (curvature := step @ change) > 0:
            update = step / math.sqrt(curvature * (step @ step)) - change / curvature
            axes, slope = axes + np.outer(axes @ step, update), slope + update * (step @ slope)
        axes, slope = axes * math.sqrt(fall), slope * math.sqrt(fall)  # the loss is rescaled to 1


def _line_search(
    loss: Loss, vector: np.ndarray, direction: np.ndarray, value: float
) -> tuple[float, float]:
    """Halve the step until it gains, or double it while it does. A length of 0 is no gain."""
    length = 1.0
    while not (reached := loss(vector + length * direction)) < value:
        if (length := length / 2) < 1e-4:
            return 0.0, value
    while 1 <= length < 1e6 and (further := loss(vector + 2 * length * direction)) < reached:
        length, reached = 2 * length, further
    return length, reached
