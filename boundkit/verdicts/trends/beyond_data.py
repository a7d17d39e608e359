"""What the formulas say beyond the data: how the bound bends, and where its conditions end."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from ...formulas.rate import Condition, Rate
from ..data.arrays import DECADE, Floats, Ints
from ..data.design import SampleDesign
from ..data.lines import Lines

CONDITION_HORIZON = 20 * DECADE
COMOVING_POWERS = (0.125, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0)
MAX_LINES = 32

_ANSWERS: WeakKeyDictionary[SampleDesign, dict[tuple, Condition | None]] = WeakKeyDictionary()


def bound_slopes(rate: Rate, lines: Lines, members: Ints, start: float, stop: float) -> Floats:
    """The bound's log-log slope between two offsets from the far ends of some of these lines."""
    ends = lines.ends[members[:: len(members) // MAX_LINES + 1]]
    offsets = np.repeat([start, stop], len(ends))
    values = rate(**lines.design.moved(np.tile(ends, 2), lines.powers, offsets))
    before, after = np.log(np.broadcast_to(values, offsets.shape)).reshape(2, -1)
    return (after - before) / (stop - start)


def broken_condition(
    conditions: Sequence[Condition], design: SampleDesign, points: Ints, powers: Floats
) -> Condition | None:
    """A condition that holds at these points, and fails if one goes on along the direction."""
    if not conditions:
        return None
    # Every retest of a design with another bound asks the same questions.
    key = (*map(id, conditions), points.tobytes(), powers.tobytes())
    answers = _ANSWERS.setdefault(design, {})
    if key not in answers:
        answers[key] = _first_broken(conditions, design, points, powers)
    return answers[key]


def _first_broken(
    conditions: Sequence[Condition], design: SampleDesign, points: Ints, powers: Floats
) -> Condition | None:
    here, beyond = (design.moved(points, powers, step) for step in (0.0, CONDITION_HORIZON))
    for condition in conditions:
        if set(condition.symbols) <= set(here):
            leaves = np.logical_and(_slack(condition, here) > -np.inf, _falls(condition, beyond))
            if np.mean(leaves & (_slack(condition, beyond) < _slack(condition, here) - 1e-6)) > 0.5:
                return condition
    return None


def _falls(condition: Condition, columns: dict[str, Floats]) -> Floats:
    return np.logical_not(condition.holds(**columns))


def _slack(condition: Condition, columns: dict[str, Floats]) -> Floats:
    """By what share of its sides' size a condition holds; negative where it fails."""
    left, right = condition.left(**columns), condition.right(**columns)
    gap = np.subtract(left, right) / (np.abs(left) + np.abs(right))
    return -np.abs(gap) if condition.sign == "==" else gap if ">" in condition.sign else -gap


def comoving_directions(
    conditions: Sequence[Condition], lines: Lines, members: Ints, others: Sequence[Lines]
) -> tuple[list[int], float] | None:
    """Which other directions must come along, and at what power, to keep the conditions."""
    singles = [[index] for index in range(len(others))]
    pairs = [[one, other] for one in range(len(others)) for other in range(one)]
    ends = lines.ends[members[:MAX_LINES]]
    for group in singles + pairs:
        for power in COMOVING_POWERS:
            powers = lines.powers + power * sum(others[index].powers for index in group)
            if broken_condition(conditions, lines.design, ends, powers) is None:
                return group, power
    return None
