"""Growth of the ratio along a curve.

One large ratio proves nothing, so a curve is followed until floating point gives out, and counts
only if its growth has not slowed by then.
"""

import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np

from ..spaces.slots import Coordinates, Kind
from . import thresholds as limit
from .curves import TO_A_POINT, curves_through, line_to
from .family import CURVE, Growth
from .growth import GrowthTrend, growth_of, rising_from
from .points import CoordinatePath, keys_of, linear_keys
from .problem import Problem, Trial
from .rounding import cautious_ratio, roughness

# Wherever these are cut off, the last is one of five that are evenly spaced.
_DECADES = (*np.arange(0.5, 12.5, 0.5).tolist(), 15, 18, 21, 24, 30, 36, 48, 60, 72, 84, 96)
_FIRST_LOOKS = (0.5, 1, 2, 4, 7, 12, 48)
_BEYOND_ROUNDING = (13, 14, 15)
_NOISE_STEP = 1e-3  # decades between the samples that measure noise
_BISECTIONS = 10
_BEFORE_OVERFLOW = np.linspace(0.8, 1, 9)  # members, as shares of the way to it


def families_through(problem: Problem, base: Trial, floor: float) -> Iterator[Growth | None]:
    """The outcome of each curve through `base`. A family has to rise above the ratio `floor`."""
    return (_follow(problem, *curve, floor) for curve in curves_through(base.point, problem.rng))


def approaches(problem: Problem, end: Coordinates, floor: float) -> Iterator[Growth | None]:
    """Growth on the way to a point: in its entries, and then in its magnitudes."""
    if linear_keys(end):
        yield _follow(problem, *line_to(end, problem.rng), floor)
    if magnitudes := keys_of(end, Kind.MAGNITUDE):
        yield _follow(problem, *line_to(end, problem.rng, magnitudes), floor)


def _follow(
    problem: Problem, description: str, curve: CoordinatePath, floor: float
) -> Growth | None:
    looks = [problem.evaluate(curve(log)) for log in _FIRST_LOOKS]
    if looks[-1].outside and (description != TO_A_POINT or looks[-2].outside):
        return None  # a hypothesis closes this end
    ratios = [ratio for trial in looks if (ratio := _ratio(problem, trial)) > 0]
    pairs = itertools.combinations(ratios, 2)
    if any(late > max(limit.PROMISING_RISE * early, floor) for early, late in pairs):
        growth = _judged(problem, description, curve, _DECADES, floor)
        if growth and growth.unbounded:
            return growth
    # An exponential overflows within a few decades, and may only just have overtaken the bound.
    overflows = (log for log, trial in zip(_FIRST_LOOKS, looks, strict=True) if _overflows(trial))
    if beyond := next(overflows, None):
        edge, ratio = _last_in_range(problem, curve, beyond)
        if ratio > floor:
            return _judged(problem, description, curve, (edge * _BEFORE_OVERFLOW).tolist(), floor)
    return None


def _ratio(problem: Problem, trial: Trial) -> float:
    return problem.ratio_of(trial) if trial.usable else math.nan


def _overflows(trial: Trial) -> bool:
    """Whether a side has left the range of floats, and not just a term that does not matter."""
    return trial.out_of_range and bool(trial.failure or trial.greater == 0)


def _last_in_range(problem: Problem, curve: CoordinatePath, beyond: float) -> tuple[float, float]:
    """The position just before the sides overflow, and the ratio there."""
    within, last = 0.0, math.nan
    for _ in range(_BISECTIONS):
        middle = (within + beyond) / 2
        if (ratio := _ratio(problem, problem.evaluate(curve(middle)))) < limit.LARGEST_RATIO:
            within, last = middle, ratio
        else:
            beyond = middle
    return within, last


def _judged(
    problem: Problem, description: str, curve: CoordinatePath, at: Iterable[float], floor: float
) -> Growth | None:
    logs, members = _trusted_members(problem, curve, at)
    ratios = [problem.ratio_of(member) for member in members]
    trend = growth_of(logs, ratios, error=limit.CURVE_ERROR, least_span=limit.CURVE_SPAN)
    if trend is GrowthTrend.LEVELLING or ratios[-1] < floor:
        return None
    start, unbounded = rising_from(ratios), trend is GrowthTrend.UNBOUNDED
    if not unbounded and ratios[-1] < limit.LEAST_RISE * ratios[start]:
        return None
    gain = (ratios[-1] - ratios[-2]) / (logs[-1] - logs[-2])
    if logs[-1] < _BEYOND_ROUNDING[0] and _has_ceiling(problem, curve, ratios[-1], gain):
        return None
    positions = tuple(10.0**log for log in logs[start:])
    return Growth(description, CURVE, positions, tuple(members[start:]), unbounded)


def _has_ceiling(problem: Problem, curve: CoordinatePath, last: float, gain: float) -> bool:
    """Whether the ratios beyond the trusted members level off. Noise would not be so even.

    A logarithm is even too, but goes on gaining about `gain` in each decade.
    """
    beyond = [_ratio(problem, problem.evaluate(curve(log))) for log in _BEYOND_ROUNDING]
    low, high = (share * beyond[0] for share in limit.CEILING_BAND)
    even = all(last <= ratio and low < ratio < high for ratio in beyond)
    return even and beyond[-1] - beyond[0] < gain


def _trusted_members(
    problem: Problem, curve: CoordinatePath, decades: Iterable[float]
) -> tuple[list[float], list[Trial]]:
    """Members up to the first that rounding spoils."""

    def log_ratio(log: float) -> float:
        ratio = problem.ratio_of(problem.evaluate(curve(log), anywhere=True))
        return math.log(ratio) if ratio > 0 else math.nan

    logs: list[float] = []
    members: list[Trial] = []
    for log in decades:
        trial = problem.evaluate(curve(log))
        ratio = _ratio(problem, trial)
        if not 0 < ratio < math.inf:
            if not members and (log <= limit.LATEST_START or trial.outside):
                continue
            break
        if not _is_stable(problem, trial, ratio):
            break
        if not roughness(log_ratio, log, _NOISE_STEP, limit.CURVE_ERROR) <= limit.CURVE_ERROR:
            break
        logs.append(log)
        members.append(trial)
    return logs, members


def _is_stable(problem: Problem, trial: Trial, ratio: float) -> bool:
    # Along a clean curve a tiny side is no sign of cancellation, so its floor is lifted.
    typical, problem.typical = problem.typical, 0.0
    try:
        return cautious_ratio(problem, trial) > limit.CURVE_STABILITY * ratio
    finally:
        problem.typical = typical
