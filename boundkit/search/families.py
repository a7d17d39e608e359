"""Where to look for a family along which the ratio grows, from the cheapest place on."""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..spaces.draws import DrawStyle
from ..spaces.slots import Kind
from . import thresholds as limit
from .explore import Exploration
from .family import Growth
from .family_curves import approaches, families_through
from .family_ridges import follow_ridge
from .family_sizes import families_in_size
from .points import keys_of, perturbed
from .problem import Problem, Trial

Families = Iterable[Growth | None]

_ONE_CURVE = 500  # evaluations: about what it takes to follow one
_SINGULAR_SHARE = 15  # the budget is this many times what singular points get
_FURTHER_PEAKS = slice(1, 4)
_RIDGE_STARTS = 8
_OFF_THE_RECORD = 0.03  # a ridge is entered this far from the record, which may be stuck


def find_family(
    exploration: Exploration, simple: Trial, evaluations: int, *, final: bool
) -> Growth | None:
    """For a hidden constant: the first family that grows without bound, or else one that might.

    `simple` is the record, rounded. Only the final look tries the costly places.
    """
    problem, record = exploration.problem, exploration.records[-1]
    ordinary, usual = _ordinary(exploration)
    floor = limit.ABOVE_USUAL * usual
    last = problem.evaluations + max(evaluations, _ONE_CURVE)
    places = [_until(problem, last, _through(problem, (simple, record), floor))]
    if final:
        places.append(_toward_infinity(problem, evaluations, floor))
        places.append(families_in_size(exploration, _draws_per_size(evaluations)))
        places.append(_until(problem, last, _elsewhere(exploration, evaluations, floor)))
        if exploration.ratio > limit.FAR_ABOVE_USUAL * usual:
            places.append(_along_ridges(exploration, ordinary, evaluations, evaluations / 2))
        else:
            ridges = _along_ridges(exploration, ordinary, evaluations, evaluations / 10)
            places.append(_until(problem, last, ridges))
    return _first_unbounded(itertools.chain(*places))


def go_beyond_draws(exploration: Exploration, evaluations: int) -> Growth | None:
    """For a stated constant: follow infinite sides and growing sizes until the constant breaks.

    Returns a family that grows without bound, if none of its members breaks it.
    """
    problem = exploration.problem
    families = itertools.chain(
        _toward_infinity(problem, evaluations, limit.ABOVE_USUAL * _ordinary(exploration)[1]),
        families_in_size(exploration, _draws_per_size(evaluations)),
    )
    unbounded = None
    for growth in families:
        for member in growth.members if growth else ():
            if problem.exceeds_constant(problem.ratio_of(member)) and not exploration.refuted:
                exploration.offer(member)
        if exploration.refuted:
            return None
        unbounded = unbounded or (growth if growth and growth.unbounded else None)
    return unbounded


def _draws_per_size(evaluations: int) -> int:
    return 30 + evaluations // 400


def _ordinary(exploration: Exploration) -> tuple[list[Trial], float]:
    """The ordinary draws, worst first, and the ratio that a tenth of them exceed."""
    problem = exploration.problem
    trials = [t for style, t in exploration.draws if style is DrawStyle.ORDINARY and t.usable]
    trials.sort(key=problem.score, reverse=True)
    return trials, max(problem.guarded_ratio(trials[len(trials) // 10]), 0) if trials else 0


def _first_unbounded(families: Families) -> Growth | None:
    suspect = None
    for growth in filter(None, families):
        if growth.unbounded:
            return growth
        suspect = suspect or growth
    return suspect


def _until(problem: Problem, last: float, families: Families) -> Iterator[Growth | None]:
    remaining = iter(families)
    with contextlib.suppress(StopIteration):
        while problem.evaluations < last:
            yield next(remaining)


def _through(problem: Problem, bases: Iterable[Trial], floor: float) -> Iterator[Growth | None]:
    for base in bases:
        yield from families_through(problem, base, floor)


def _toward_infinity(problem: Problem, evaluations: int, floor: float) -> Iterator[Growth | None]:
    """Approach poles of the smaller side, and follow the curves on which it overflows."""

    def families() -> Iterator[Growth | None]:
        poles, overflows = [], []
        for trial in sorted(problem.blow_ups, key=_extremity):
            (overflows if trial.out_of_range else poles).append(trial)
        for pole, overflow in itertools.zip_longest(poles, overflows):
            for growth in approaches(problem, pole.point, floor) if pole else ():
                yield growth and replace(growth, pole=pole)
            yield from families_through(problem, overflow, floor) if overflow else ()

    allowance = max(evaluations // _SINGULAR_SHARE, _ONE_CURVE // 2)
    yield from _until(problem, problem.evaluations + allowance, families())


def _extremity(trial: Trial) -> float:
    magnitudes = (trial.point[key].numbers for key in keys_of(trial.point, Kind.MAGNITUDE))
    return sum(abs(math.log(each)) for each in magnitudes)


def _elsewhere(exploration: Exploration, evaluations: int, floor: float) -> Iterator[Growth | None]:
    problem = exploration.problem
    last = problem.evaluations + evaluations // _SINGULAR_SHARE
    for _, draw in exploration.draws:
        if problem.evaluations < last and _is_indeterminate(problem, draw):
            yield from approaches(problem, draw.point, floor)
    peaks = sorted(exploration.peaks, key=problem.score, reverse=True)
    yield from _through(problem, peaks[_FURTHER_PEAKS], floor)


def _along_ridges(
    exploration: Exploration, ordinary: list[Trial], evaluations: int, allowance: float
) -> Iterator[Growth | None]:
    problem, record = exploration.problem, exploration.records[-1]
    last = problem.evaluations + allowance
    beside = problem.evaluate(perturbed(record.point, problem.rng, _OFF_THE_RECORD))
    longest = min(3 * evaluations, _ONE_CURVE * (exploration.dimension + 2))
    for start in (beside, *ordinary[:_RIDGE_STARTS]):
        yield follow_ridge(problem, start, longest)  # only a path that keeps rising spends it all
        if problem.evaluations >= last:
            return


def _is_indeterminate(problem: Problem, draw: Trial) -> bool:
    """Whether the ratio is 0/0 or undefined at ordinary scales. No optimiser is drawn there."""
    if _extremity(draw):
        return False
    return draw.numerical or abs(draw.greater) <= limit.VANISHING_RIGHT * problem.typical
