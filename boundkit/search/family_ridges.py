"""Growth along a path that no simple curve follows, such as a narrowing, bending ridge.

The optimiser's own steps are the family. They count only if the ratio keeps rising with its
sensitivity to the inputs, until that is so great that floating point has no digits left.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from . import thresholds as limit
from .family import RIDGE, Growth
from .growth import keeps_growing
from .points import Chart, perturbed
from .problem import Problem, Trial
from .rounding import survives

_FINEST = 1e-15  # the least perturbation that reliably moves a float of order 1
_STEPS_NEEDED = 50  # a ridge is not entered with a budget for fewer
_SHORTEST, _LONGEST = 1e-4, 1e6  # a line search's step
_FIRST_AXES, _NARROWEST = 1e-2, 1e-3  # the metric at the start; a difference, in that metric
_FARTHEST = 20  # in the chart, where it is a magnitude of 1e26

Loss = Callable[[np.ndarray], float]


class _Step(NamedTuple):
    trial: Trial
    ratio: float
    sensitivity: float


def follow_ridge(problem: Problem, start: Trial, evaluations: int) -> Growth | None:
    """Follow the ratio uphill from `start` for as long as it keeps rising."""
    chart = Chart(start.point, magnitudes=True, relative=False)
    if not 0 < len(chart.start) < evaluations / _STEPS_NEEDED:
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
        if (ratio := problem.ratio_of(trial)) > (limit.RIDGE_GAIN * path[-1].ratio if path else 0):
            path.append(_Step(trial, ratio, _sensitivity(problem, trial)))
            idle = 0
        if (
            idle > limit.RIDGE_PATIENCE + 2 * len(path)
            or noise() > limit.EXHAUSTED_SENSITIVITY * _FINEST
        ):
            break
        if problem.evaluations > last:
            rising = idle < limit.RIDGE_PATIENCE / 2 and ratio > limit.STEEP_RISE * path[0].ratio
            return _as_family(problem, path, unbounded=False) if rising else None
    path = [step for step in path if step.sensitivity < limit.NOISE_SENSITIVITY]
    if not path or path[-1].sensitivity <= limit.FIRM_SENSITIVITY or not _keeps_growing(path):
        return None
    exhausted = path[-1].sensitivity > limit.EXHAUSTED_SENSITIVITY / limit.MARGIN
    return _as_family(problem, path, unbounded=exhausted)


def _keeps_growing(path: list[_Step]) -> bool:
    """Against the sensitivity, over the steps that no later one undercuts."""
    steps = [step for step in path if step is _best(path, step.sensitivity)]
    decades = [math.log10(max(step.sensitivity, 1.0)) for step in steps]
    ratios = [step.ratio for step in steps]
    return keeps_growing(decades, ratios, error=limit.RIDGE_ERROR, least_span=limit.CURVE_SPAN)


def _best(path: list[_Step], sensitivity: float) -> _Step | None:
    return next((step for step in reversed(path) if step.sensitivity <= sensitivity), None)


def _as_family(problem: Problem, path: list[_Step], *, unbounded: bool) -> Growth | None:
    """The steps that rounding leaves intact, one for each order of sensitivity."""
    steps = {}
    for most in 10.0 ** np.arange(math.log10(limit.FIRM_SENSITIVITY), 0, -1):
        if step := _best(path, most):
            steps[step.ratio] = float(most), step.trial
    if len(steps) < limit.LEAST_MEMBERS - 1:
        return None
    ratios = sorted(steps)
    positions, members = map(list, zip(*map(steps.get, ratios), strict=True))
    if not survives(problem, members[-1], ratios[-1] / limit.MARGIN):
        return None
    return Growth(
        "along the optimiser's path to a singular point",
        RIDGE,
        tuple(positions),
        tuple(members),
        unbounded,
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
    axes, value = _FIRST_AXES * np.eye(len(vector)), loss(vector)
    if not value < math.inf:
        return

    def gradient() -> np.ndarray:
        width = max(_NARROWEST, math.sqrt(noise()))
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
        if (length := length / 2) < _SHORTEST:
            return 0.0, value
    while 1 <= length < _LONGEST and (further := loss(vector + 2 * length * direction)) < reached:
        length, reached = 2 * length, further
    return length, reached
