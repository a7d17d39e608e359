"""Families along which the ratio keeps growing: what it takes to refute a hidden constant.

One large ratio proves nothing, so a family is followed until floating point gives out, and counts
only if its growth has not slowed by then.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..spaces.slots import Coordinates, Kind
from .points import CoordinatePath, directions, displaced, keys_of, linear_keys
from .problem import Problem, Trial
from .rounding import cautious_ratio, roughness

_DECADES = (*np.arange(0.5, 12.5, 0.5).tolist(), 18.0, 24.0, 36.0, 48.0, 72.0, 96.0)
_SMALL = 0.02  # an entry below this may be on its way to zero


@dataclass(frozen=True)
class Growth:
    """Members of a family, in order of growing ratio."""

    description: str
    parameter: str
    positions: tuple[float, ...]  # the parameter at each member
    members: tuple[Trial, ...]
    unbounded: bool  # otherwise it was still rising where it had to stop
    at_limit: bool = True  # what stopped it was a limit of the spaces
    simplified: Trial | None = None  # a member made round, to show in its place

    def shown_member(self, problem: Problem) -> int:
        """The index of the member to show: the first whose ratio has grown a thousandfold."""
        ratios = [problem.ratio_of(member) for member in self.members]
        every = range(len(ratios))
        whole = [at for at in every if at and math.log10(self.positions[at]) % 1 == 0]
        whole = whole if whole and self.parameter == "t" else list(every)
        return next((at for at in whole if ratios[at] >= 1e3 * max(ratios[0], 1)), whole[-1])


def families_through(problem: Problem, base: Trial, floor: float) -> Iterator[Growth | None]:
    """The outcome of each curve through `base`. A family has to rise above the ratio `floor`."""
    return (_follow(problem, *curve, floor) for curve in _curves(problem, base.point))


def approach(problem: Problem, limit: Coordinates, floor: float) -> Growth | None:
    """Growth on the way to a point, from a random direction."""
    return _follow(problem, *_line(problem, limit), floor) if linear_keys(limit) else None


def _line(problem: Problem, limit: Coordinates) -> tuple[str, CoordinatePath]:
    steps = directions(limit, problem.rng)
    return "at distance 1/t from a limit point", lambda log: displaced(limit, steps, 10**-log)


def _curves(problem: Problem, point: Coordinates) -> Iterator[tuple[str, CoordinatePath]]:
    """Curves whose argument is log10(t), and which become more extreme as t grows."""
    magnitudes = keys_of(point, Kind.MAGNITUDE)
    logs = {key: np.log10(point[key].numbers) for key in magnitudes}
    for key in sorted(magnitudes, key=lambda key: -abs(logs[key]))[:8]:
        yield _powers(point, {key: np.array(math.copysign(1, logs[key]))})
    if len(magnitudes) > 1:
        yield from _joint_powers(point, logs)
    if linear_keys(point):
        yield _line(problem, point)
    for key in linear_keys(point):
        sizes = np.abs(point[key].numbers)
        small = (sizes > 0) & (sizes < _SMALL)
        if small.any():
            logs[key] = np.log10(np.where(small, sizes, 1.0))
    if len(logs) > len(magnitudes):
        yield from _joint_powers(point, logs)


def _joint_powers(
    point: Coordinates, logs: dict[str, np.ndarray]
) -> Iterator[tuple[str, CoordinatePath]]:
    """Everything extreme made more so together: in round proportions, then in the point's own."""
    largest = max(float(np.abs(log).max()) for log in logs.values())
    if largest > 0:
        for grid in (1, 2, 1000):
            yield _powers(point, {k: np.round(grid * v / largest) / grid for k, v in logs.items()})


def _powers(point: Coordinates, powers: dict[str, np.ndarray]) -> tuple[str, CoordinatePath]:
    """The curve on which some coordinates are powers of t."""
    powers = {key: power for key, power in powers.items() if power.any()}

    def curve(log: float) -> Coordinates:
        moved = dict(point)
        for key, power in powers.items():
            slot, numbers = point[key]
            anchor = np.sign(numbers) if slot.linear else point[key].moved(1.0).numbers
            moved[key] = point[key].moved(np.where(power, anchor * 10 ** (power * log), numbers))
        return moved

    return "with " + ", ".join(_power_text(point, *pair) for pair in powers.items()), curve


def _power_text(point: Coordinates, key: str, power: np.ndarray) -> str:
    path, _, role = key.partition(":")
    name, *inner = path.split("/")
    if point[key].slot.linear:
        return f"the small coordinates of {name} as negative powers of t"
    name += "".join(f"[{part}]" for part in inner if part.isdigit())
    words = [part for part in inner if not part.isdigit()] + ["scale"] * (role == "scale")
    subject = f"the {words[-1]} of {name}" if words else name
    return f"{subject} ~ " + {1: "t", -1: "1/t"}.get(float(power), f"t^{float(power):g}")  # type: ignore[call-overload]


def _follow(
    problem: Problem, description: str, curve: CoordinatePath, floor: float
) -> Growth | None:
    def ratio_at(log: float) -> float:
        trial = problem.evaluate(curve(log))
        return problem.ratio_of(trial) if trial.usable else math.nan

    samples = [ratio for log in (0.5, 1, 2, 4, 7, 12, 48) if (ratio := ratio_at(log)) > 0]
    if not any(late > max(2 * early, floor) for early, late in itertools.combinations(samples, 2)):
        return None
    logs, members, at_limit = _trusted_members(problem, curve)
    ratios = [problem.ratio_of(member) for member in members]
    start = len(ratios) - 1
    while start > 0 and ratios[start - 1] < ratios[start]:
        start -= 1
    logs, members, ratios = logs[start:], members[start:], ratios[start:]
    if len(ratios) < 4 or ratios[-1] < floor:
        return None
    if not _keeps_growing(np.array(logs), np.array(ratios)):
        return None
    blurred = not at_limit and logs[-1] < 13
    if blurred and _levels_off([ratio_at(log) for log in (13, 14, 15)], ratios[-1]):
        return None
    return Growth(description, "t", tuple(10**log for log in logs), tuple(members), not at_limit)


def _levels_off(beyond: list[float], last: float) -> bool:
    """Whether ratios beyond the trusted members show a ceiling. Noise would not be so even."""
    return all(last <= ratio < 1.5 * beyond[0] and beyond[0] < 1.001 * ratio for ratio in beyond)


def _trusted_members(
    problem: Problem, curve: CoordinatePath
) -> tuple[list[float], list[Trial], bool]:
    """Members up to the first that rounding spoils, and whether a space's limit ended them."""

    def log_ratio(log: float) -> float:
        ratio = problem.ratio_of(problem.evaluate(curve(log)))
        return math.log(ratio) if ratio > 0 else math.nan

    logs: list[float] = []
    members: list[Trial] = []
    for log in _DECADES:
        trial = problem.evaluate(curve(log))
        if _same_point(trial.point, curve(log - 0.01)):
            return logs, members, True
        ratio = problem.ratio_of(trial) if trial.usable else math.nan
        if not members and log <= 3 and not 0 < ratio < math.inf:
            continue
        steady = 0 < ratio < math.inf and _is_stable(problem, trial, ratio)
        if not (steady and roughness(log_ratio, log, 1e-3, 1e-5) <= 1e-5):
            break
        logs.append(log)
        members.append(trial)
    return logs, members, False


def _is_stable(problem: Problem, trial: Trial, ratio: float) -> bool:
    # Along a clean curve a tiny side is no sign of cancellation, so its floor is lifted.
    typical, problem.typical = problem.typical, 0.0
    try:
        return cautious_ratio(problem, trial) > 0.99 * ratio
    finally:
        problem.typical = typical


def _same_point(first: Coordinates, second: Coordinates) -> bool:
    shared = first.keys() & second.keys()
    return all(np.array_equal(first[key].numbers, second[key].numbers) for key in shared)


def _keeps_growing(logs: np.ndarray, ratios: np.ndarray) -> bool:
    span, rise = logs[-1] - logs[0], ratios[-1] / ratios[0]
    if logs[-1] >= 48 and logs[0] <= logs[-1] / 8:
        # So far out, even a root of a logarithm shows: each squaring of t adds more than the last,
        # by a steady factor. A falling factor is a small power of t about to take over.
        squarings = np.interp(logs[-1] / np.array([8, 4, 2, 1]), logs, ratios)
        if ratios[-1] < 1e6 * squarings[-2]:
            first, second, third = np.diff(squarings)
            steady = third * first > 0.97 * second**2
            return bool(rise >= 3 and steady and third > 1.2 * second > 1e-3 * ratios[-1])
    powers = np.diff(np.log(ratios)) / np.diff(logs)
    like_a_power = powers[-1] >= 0.95 * powers[-3] and (rise >= 1e3 or (rise >= 30 and span >= 6))
    gains = (np.diff(ratios) / np.diff(logs))[-10:]
    like_a_logarithm = span >= 6 and rise >= 3 and gains.min() >= 0.95 * gains.max()
    return bool(like_a_power or like_a_logarithm)
