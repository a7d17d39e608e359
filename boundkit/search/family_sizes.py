"""Enlarging a size for as long as the worst ratio grows with it."""

import math
import time
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

import numpy as np

from ..spaces.draws import DrawStyle, any_style
from ..spaces.slots import Coordinates, Kind
from . import thresholds as limit
from .climb import Climb
from .explore import Exploration
from .family import Growth
from .growth import GrowthTrend, growth_of, rising_from
from .points import dimension, keys_of, linear_keys, with_size
from .problem import FAILED, Problem, Trial
from .rounding import cautious_ratio, survives

_FINE_STEP = 2**0.25  # between sizes, once a doubling has overflowed
_FAR = 20  # further steps, after which the hypotheses are asked whether a family can go on
_CLOCK_TICK = 1e-5  # seconds; shorter times say nothing about cost
_TRIED = 6  # of the draws at one size, beyond the best two, until one survives rounding


def families_in_size(exploration: Exploration, draws: int) -> Iterator[Growth | None]:
    """Double each size in turn, and then all together. Each family's worst is offered as a record.

    A bounded range shows no growth, but its far end may hold the worst ratio.
    """
    problem, point = exploration.problem, exploration.records[-1].point
    keys = keys_of(point, Kind.SIZE)
    slots = {k: {t.point[k].slot for _, t in exploration.draws if k in t.point} for k in keys}
    wide = [k for k in keys if point[k].slot.high - point[k].slot.low > limit.WIDE_RANGE]
    unlimited = [key for key in keys if point[key].slot.high == math.inf]
    leading = unlimited if unlimited and problem.constant is None else wide
    # A size whose limit is another size can follow that one.
    together = [k for k in keys if k in leading or len({slot.high for slot in slots[k]}) > 1]
    for chosen in [[key] for key in wide] + [together] * (bool(leading) and len(together) > 1):
        members, rising = _enlarged(exploration, point, chosen, draws)
        if members:
            exploration.offer(max(members.values(), key=problem.score))
            exploration.largest_size = max(exploration.largest_size, *members)
        yield _as_family(problem, chosen, members) if rising else None


def _enlarged(
    exploration: Exploration, point: Coordinates, keys: list[str], draws: int
) -> tuple[dict[int, Trial], bool]:
    """The worst trial at each size, and whether the ratio was still rising at the last."""
    problem = exploration.problem
    members: dict[int, Trial] = {}
    seconds: list[float] = []
    size, step = max(1, int(min(point[key].slot.low for key in keys))), 2.0
    while size <= limit.LARGEST_SIZE:
        start = members[max(members)].point if members else point
        fixed = {k: v for k, v in start.items() if v.slot.discrete} | with_size(point, keys, size)
        plain, cost = _timed(problem, start | fixed)
        trial = _worst_at(problem, start, plain, fixed, draws) if dimension(plain.point) else plain
        if trial and trial.usable:
            reached = int(max(trial.point[key].numbers for key in keys if key in trial.point))
            members[min(size, reached)] = trial
            seconds.append(cost)
            ratio = problem.guarded_ratio(trial)
            if ratio == math.inf or problem.exceeds_constant(ratio):
                exploration.offer(trial)  # if it is put in doubt, the next size has more margin
            if reached < size or exploration.refuted or ratio == math.inf:
                return members, False
            if size >= limit.ALWAYS_TRIED and not _may_grow(problem, list(members.values())):
                return members, False
            if _is_too_large(problem, trial, seconds):
                break
        elif members and plain.out_of_range and step > _FINE_STEP:
            size, step = max(members), _FINE_STEP
        elif size >= limit.ALWAYS_TRIED:
            break
        size = math.ceil(size * step)
    return members, True


def _may_grow(problem: Problem, members: list[Trial]) -> bool:
    """Whether the ratio rose in the last step, or its exponent is climbing ever faster."""
    ratios = np.array([problem.ratio_of(member) for member in members[-limit.LEAST_MEMBERS :]])
    gain = limit.SIZE_GAIN if dimension(members[-1].point) else limit.EXACT_SIZE_GAIN
    if len(ratios) == 1 or ratios[-1] - ratios[-2] > gain * abs(ratios[-2]):
        return True
    if len(ratios) < limit.LEAST_MEMBERS or ratios.min() <= 0:
        return False
    before, last = np.diff(np.log(ratios), 2)  # as for 2^n/n^10, which falls at first
    return bool(last > max(limit.ACCELERATING * before, limit.QUICKENING))


def _timed(problem: Problem, point: Coordinates) -> tuple[Trial, float]:
    """The lesser of two times, since a collection of garbage may fall into one."""
    times, trials = [time.thread_time()], []
    for _ in range(2):
        trials.append(problem.evaluate(point))
        times.append(time.thread_time())
    return trials[0], max(_CLOCK_TICK, float(np.diff(times).min()))


def _is_too_large(problem: Problem, trial: Trial, seconds: list[float]) -> bool:
    """Whether the next size is out of reach. Its cost is foreseen as if it grew exponentially."""
    coordinates = dimension(trial.point) + limit.SLOT_COST * len(trial.point)
    for_a_witness = problem.constant is not None or len(seconds) <= limit.LEAST_MEMBERS
    if coordinates > (limit.MOST_IN_A_WITNESS if for_a_witness else limit.MOST_COORDINATES):
        return True
    slowest = limit.SLOWEST_OPTIMISED if dimension(trial.point) else limit.SLOWEST_SINGLE
    foreseen = seconds[-1] * max(1, seconds[-1] / seconds[-2:][0]) ** 2
    return foreseen > max(slowest, limit.SLOWDOWN * seconds[0])


def _worst_at(
    problem: Problem, start: Coordinates, plain: Trial, fixed: Coordinates, draws: int
) -> Trial | None:
    """The worst trial found with the given sizes and choices."""
    magnitudes = {key: plain.point[key] for key in keys_of(plain.point, Kind.MAGNITUDE)}
    trials = [plain, problem.draw(DrawStyle.ORDINARY, fixed)]
    trials += [
        problem.evaluate(plain.point | _repeated(start, plain.point, how))
        for how in (np.ones, _diagonal)
    ]
    for turn in range(draws):
        trials.append(
            problem.draw(any_style(problem.rng), fixed | (magnitudes if turn % 2 else {}))
        )
    ranked = sorted((trial for trial in trials if trial.usable), key=problem.score, reverse=True)
    for trial in ranked[:2] + ranked[2 :: max(1, draws // _TRIED)]:
        run = Climb(problem, trial, FAILED)
        run.descend(2 * draws)
        ratio = problem.guarded_ratio(run.best)
        level = min(ratio, limit.HIGHEST_LEVEL) / limit.SIZE_MARGIN
        if problem.constant is not None and not problem.exceeds_constant(ratio):
            if ratio <= 0 or cautious_ratio(problem, run.best) > level:  # it accuses nothing
                return run.best
        elif ratio <= 0 or survives(problem, run.best, max(level, problem.least_excess)):
            return run.best
    return None


def _repeated(small: Coordinates, large: Coordinates, copies: Callable[..., Any]) -> Coordinates:
    """The arrays of the last size, repeated to fill the next. Sums of copies are often worst."""
    filled = {}
    for key in set(linear_keys(small)) & set(linear_keys(large)):
        old, shape = small[key].numbers, large[key].slot.shape
        if old.shape != shape and old.ndim == len(shape):
            counts = [math.ceil(new / length) for new, length in zip(shape, old.shape, strict=True)]
            filled[key] = large[key].moved(np.kron(copies(counts), old)[tuple(map(slice, shape))])
    return filled


def _diagonal(counts: list[int]) -> np.ndarray:
    return np.eye(counts[0], counts[1]) if len(counts) == 2 else np.ones(counts)


def _as_family(problem: Problem, keys: list[str], members: dict[int, Trial]) -> Growth | None:
    sizes, trials = list(members), list(members.values())
    ratios = [problem.ratio_of(trial) for trial in trials]
    trend = growth_of(np.log10(sizes).tolist(), ratios)
    if trend is GrowthTrend.LEVELLING or not _is_open(problem, keys, *trials[-2:]):
        return None
    names = " = ".join(key.partition(":")[0].partition("/")[0] for key in keys)
    name = names if all("/" not in key for key in keys) else f"the size of {names}"
    start, unbounded = rising_from(ratios), trend is GrowthTrend.UNBOUNDED
    return Growth(f"as {name} grows", name, tuple(sizes[start:]), tuple(trials[start:]), unbounded)


def _is_open(problem: Problem, keys: list[str], before: Trial, last: Trial) -> bool:
    """Whether no limit and no hypothesis would stop the family further on."""
    for key in before.point.keys() & last.point.keys() & set(keys):
        (old_slot, old), (slot, new) = before.point[key], last.point[key]
        if new > old and slot.high == old_slot.high < math.inf:
            return False
    far = dict(last.variables)
    for name, value in last.variables.items():
        earlier = before.variables.get(name)
        if type(value) is int and isinstance(earlier, Real) and earlier:
            far[name] = value * (value / float(earlier)) ** _FAR
    return problem.admits(far)
