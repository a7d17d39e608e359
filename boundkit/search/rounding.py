"""Telling a real excess from rounding, with nothing but a floating-point black box.

Most rounding changes when the inputs move in their twelfth digit, and `rounding_error` measures
that. Some does not: 1 - cos(x) is steadily 0 for all tiny x. But the way there from an ordinary
point leads through a zone of noise, or over a jump, and `approach_is_clean` looks for those.
"""

import functools
import math
from collections.abc import Callable

import numpy as np

from ..spaces.slots import Coordinates, Kind
from . import thresholds as limit
from .points import (
    CoordinatePath,
    dimension,
    directions,
    displaced,
    is_round,
    keys_of,
    perturbed,
    rescaled,
)
from .problem import Problem, Trial
from .thresholds import CAREFUL_SAMPLES, PERTURBATION

_STEP = 1e-4  # along the path, between the samples that measure noise
_FIRST_POSITION = 0.01  # leaves room for those samples
_CROSSING_GRID = np.linspace(0, 2, 25)[1:].tolist()
_BISECTIONS = 40

# Unevenly spaced, because rounding is a sawtooth, which looks straight from an even grid.
_NODES = 6 * np.sort(np.sqrt([1, 2, 3, 5, 7, 11, 13, 19, 23, 31]) % 1)
_UNEXPLAINED = np.linalg.svd(np.vander(_NODES - 3, 6))[0][:, 6:].T


def rounding_error(problem: Problem, trial: Trial, samples: int = 2) -> tuple[float, float]:
    """How far rounding may have moved each side."""
    change = _largest_change(problem, trial, samples, perturbed, PERTURBATION)
    jumpy = max(change) > limit.JUMPY * (abs(trial.lesser) + abs(trial.greater))
    if jumpy and is_count(problem, trial):
        return 0.0, 0.0
    return limit.SAFETY * change[0], limit.SAFETY * change[1]


def is_count(problem: Problem, trial: Trial) -> bool:
    """Whether the sides count something, such as a rank, at inputs that floats hold exactly.

    Any perturbation destroys such a counterexample, except one that keeps zeros and ranks.
    """
    return (
        is_round(trial.point)
        and abs(trial.lesser) + abs(trial.greater) > limit.LEAST_COUNT
        and _largest_change(problem, trial, 2, rescaled, limit.LEAST_COUNT) == (0, 0)
        and _largest_change(problem, trial, CAREFUL_SAMPLES, rescaled, limit.LEAST_COUNT) == (0, 0)
    )


def _largest_change(
    problem: Problem,
    trial: Trial,
    samples: int,
    move: Callable[[Coordinates, np.random.Generator, float], Coordinates],
    size: float,
) -> tuple[float, float]:
    lesser = greater = 0.0
    for _ in range(samples if dimension(trial.point) else 1):  # whole numbers do not move
        other = problem.evaluate(move(trial.point, problem.rng, size), anywhere=True)
        if other.failure:
            return math.inf, math.inf
        lesser = max(lesser, abs(other.lesser - trial.lesser))
        greater = max(greater, abs(other.greater - trial.greater))
    return lesser, greater


def cautious_ratio(problem: Problem, trial: Trial, samples: int = 2) -> float:
    """The least that the ratio can be, given how the sides change under perturbation."""
    if not trial.usable:
        return -math.inf
    doubts = rounding_error(problem, trial, samples)
    return problem.guarded_ratio(trial, doubts) if max(doubts) < math.inf else -math.inf


def survives(problem: Problem, trial: Trial, level: float) -> bool:
    """Whether the ratio exceeds `level` for a reason other than rounding."""
    if not cautious_ratio(problem, trial, CAREFUL_SAMPLES) > level:
        return False
    if not dimension(trial.point):
        return True
    return is_count(problem, trial) or approach_is_clean(problem, trial, level)


def right_side_vanishes(problem: Problem, trial: Trial) -> bool:
    """Whether the left side is firmly positive over a right side that is zero or less."""
    if not trial.usable or trial.lesser < 0 or trial.greater > limit.ZERO_RIGHT * trial.lesser:
        return False
    lesser_doubt, greater_doubt = rounding_error(problem, trial)
    firm = problem.guarded_ratio(trial, (lesser_doubt, greater_doubt)) > 0
    return firm and trial.greater <= greater_doubt < math.inf


def approach_is_clean(problem: Problem, trial: Trial, level: float) -> bool:
    """Walk from an ordinary point to the trial, and see how the excess over `level` arises."""
    path, spread = _path_from_ordinary(problem, trial.point)
    trial_at = functools.cache(lambda position: problem.evaluate(path(position), anywhere=True))

    def excess_at(position: float) -> float:
        return _excess(problem, trial_at(position), level)

    def noise_at(position: float, enough: float = math.inf) -> float:
        return max(
            roughness(lambda at: _log_size(trial_at(at).lesser), position, _STEP, enough),
            roughness(lambda at: _log_size(trial_at(at).greater), position, _STEP, enough),
        )

    excess = _excess(problem, trial, level)
    before, after, jump = _first_crossing(excess_at, excess / 2)
    reach, loudest = math.log(limit.TAME), excess / limit.NOISE_SHARE
    tame = 1 + reach / spread if after > 1 else reach / -math.log(PERTURBATION)
    if after > tame and not jump < excess / limit.JUMP_SHARE:
        return False
    if roughness(excess_at, max(before, _FIRST_POSITION), _STEP, loudest) > loudest:
        return False
    if _is_sawtooth(problem, path(after), level, excess):
        return False
    # Honest noise grows all the way. Noise that comes and goes means that a side is now stuck.
    ends = (_FIRST_POSITION, before, before - 7 * _STEP, before - 14 * _STEP) if before else ()
    noises = [noise for at in ends if (noise := noise_at(at)) < limit.LOUD]
    allowed = max([limit.QUIET * excess, *(limit.NOISE_SHARE * noise for noise in noises)])
    positions = [before - 1.5**-step for step in range(4, 16)]
    positions += np.arange(before - 0.3, 0, -0.125).tolist()
    return all(noise_at(at, allowed) <= allowed for at in positions if at > 0)


def _is_sawtooth(problem: Problem, point: Coordinates, level: float, excess: float) -> bool:
    """Whether the excess is a sawtooth in the magnitudes, as when x + y absorbs digits of y.

    Its teeth are about as wide as they are high, so a far smaller perturbation misses them.
    """
    rng = problem.rng
    rates = {
        key: rng.choice([-1, 1]) * rng.uniform(0.5, 1.5) for key in keys_of(point, Kind.MAGNITUDE)
    }

    def excess_at(shift: float) -> float:
        moved = {
            key: point[key].moved(point[key].numbers * math.exp(rate * shift))
            for key, rate in rates.items()
        }
        return _excess(problem, problem.evaluate(point | moved, anywhere=True), level)

    step = min(max(3 * excess, _STEP), limit.WIDEST_TOOTH)
    loudest = excess / limit.NOISE_SHARE
    return bool(rates) and roughness(excess_at, 0, step, loudest) > loudest


def roughness(function: Callable[[float], float], at: float, step: float, enough: float) -> float:
    """Noise, as what a polynomial leaves unexplained. A kink spoils only one of the two tries."""
    least = math.inf
    for attempt in range(2):
        samples = np.array([function(at - step * (7 * attempt + node)) for node in _NODES.tolist()])
        noise = float(np.linalg.norm(_UNEXPLAINED @ (samples - samples[0]))) / 2
        least = min(least, noise) if math.isfinite(noise) else least
        if least <= enough:
            break
    return least


def _log_size(side: float) -> float:
    return math.log(abs(side) or 1e-300)


def _excess(problem: Problem, trial: Trial, level: float) -> float:
    """The margin by which the claim fails with a ratio of `level`, between -1 and 1."""
    if trial.failure:
        return -1.0
    if trial.greater < 0 and problem.constant:  # as in `Problem.ratio`
        level = problem.constant**2 / level
    bound = level * trial.greater
    return (trial.lesser - bound) / (abs(trial.lesser) + abs(bound) or 1.0)


def _path_from_ordinary(problem: Problem, point: Coordinates) -> tuple[CoordinatePath, float]:
    """From 0 to 1 the entries close in on the point's; from 1 to 2 the magnitudes follow."""
    steps = directions(point, problem.rng)
    # Not from exactly 1, where many functions have a kink or a pole.
    logs = {
        key: math.log(point[key].numbers / point[key].moved(problem.rng.uniform(0.7, 1.4)).numbers)
        for key in keys_of(point, Kind.MAGNITUDE)
    }

    drifts = {key: problem.rng.uniform(-0.5, 0.5) for key in logs}  # so that it never stands still

    def path(position: float) -> Coordinates:
        moved = displaced(point, steps, PERTURBATION ** min(position, 1))
        for key, log in logs.items():
            shift = drifts[key] * max(1 - position, 0) - log * min(2 - position, 1)
            moved[key] = point[key].moved(point[key].numbers * math.exp(shift))
        return moved

    return path, max([1e-9, *map(abs, logs.values())])


def _first_crossing(function: Callable[[float], float], level: float) -> tuple[float, float, float]:
    """Positions just before and after the function first passes `level`, and its rise there."""
    before, low = 0.0, function(0.0)
    if low > level:
        return 0.0, 0.0, 0.0
    for after in _CROSSING_GRID:
        high = function(after)
        if high > level:
            break
        before, low = after, high
    else:
        return 2.0, 2.0, math.inf
    for _ in range(_BISECTIONS):
        if high - low < level / 100:
            break
        middle = (before + after) / 2
        value = function(middle)
        if value > level:
            after, high = middle, value
        else:
            before, low = middle, value
    return before, after, high - low
