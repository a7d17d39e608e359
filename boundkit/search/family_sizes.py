"""Growth of the ratio with a size that the spaces let vary."""

import math
from collections.abc import Iterator

import numpy as np

from ..spaces.draws import DrawStyle, any_style
from ..spaces.slots import Coordinates, FilledSlot, Kind
from .climb import Climb
from .family_curves import Growth
from .points import dimension, keys_of
from .problem import FAILED, Problem, Trial
from .rounding import survives

_MOST_COORDINATES = 8000
_LARGEST = 1024


def families_in_size(problem: Problem, base: Trial, draws: int) -> Iterator[Growth | None]:
    """Double each size in turn, and then all together, for as long as the worst ratio rises."""
    keys = keys_of(base.point, Kind.SIZE)
    for chosen in [[key] for key in keys] + ([keys] if len(keys) > 1 else []):
        if any(base.point[key].slot.high >= 8 for key in chosen):  # else too few doublings fit
            yield _double(problem, base.point, chosen, draws)


def with_size(point: Coordinates, keys: list[str], size: int) -> Coordinates:
    """Just the given sizes, to be cut back to their limits once those are known."""
    loose = {key: point[key].slot._replace(low=0, high=math.inf, reach=0) for key in keys}
    return {key: FilledSlot(slot, np.array(float(size))) for key, slot in loose.items()}


def _double(problem: Problem, point: Coordinates, keys: list[str], draws: int) -> Growth | None:
    sizes: list[float] = []
    members: list[Trial] = []
    size = max(1, int(min(point[key].slot.low for key in keys)))
    while size <= _LARGEST:
        start = members[-1].point if members else point
        trial = _worst_at(problem, start, with_size(point, keys, size), draws)
        if trial is None or max(trial.point[key].numbers for key in keys) < size:
            break
        if members and problem.ratio_of(trial) < 1.03 * problem.ratio_of(members[-1]):
            if size > 4:
                return None
            sizes, members = [], []  # the smallest sizes are often special
        sizes.append(size)
        members.append(trial)
        if dimension(trial.point) + 30 * len(trial.point) > _MOST_COORDINATES:
            break
        size *= 2
    ratios = np.array([problem.ratio_of(member) for member in members])
    if len(ratios) < 4 or ratios[-1] - ratios[-2] < 0.9 * (ratios[-2] - ratios[-3]):
        return None
    names = " = ".join(key.partition(":")[0].partition("/")[0] for key in keys)
    name = names if all("/" not in key for key in keys) else f"the size of {names}"
    unbounded = _keeps_growing(sizes[-1], ratios)
    return Growth(f"as {name} grows", name, tuple(sizes), tuple(members), unbounded)


def _keeps_growing(size: float, ratios: np.ndarray) -> bool:
    powers, gains = np.diff(np.log(ratios)), np.diff(ratios)[-4:]
    like_a_power = size >= 16 and powers[-1] >= 0.9 * powers[-3]
    like_a_logarithm = size >= 64 and gains[-1] >= 0.95 * gains.max()
    return bool(ratios[-1] >= 3 * ratios[0] and (like_a_power or like_a_logarithm))


def _worst_at(problem: Problem, start: Coordinates, sizes: Coordinates, draws: int) -> Trial | None:
    """The worst trial found with the given sizes, and the other sizes and choices of `start`."""
    discrete = {key: block for key, block in start.items() if block.slot.discrete} | sizes
    magnitudes = {key: start[key] for key in keys_of(start, Kind.MAGNITUDE)}
    trials = [problem.evaluate(start | sizes), problem.draw(DrawStyle.ORDINARY, discrete)]
    for turn in range(draws):
        trials.append(
            problem.draw(any_style(problem.rng), discrete | (magnitudes if turn % 2 else {}))
        )
    ranked = sorted(trials, key=problem.score, reverse=True)
    for trial in ranked[:2] + ranked[2 :: max(1, draws // 6)]:
        if not 0 < problem.guarded_ratio(trial) < math.inf:
            continue
        run = Climb(problem, trial, FAILED)
        run.descend(2 * draws)
        if survives(problem, run.best, problem.ratio_of(run.best) / 1.1):
            return run.best
    return None
