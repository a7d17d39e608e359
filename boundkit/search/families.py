"""Where to look for a family that refutes a hidden constant, from the cheapest place on."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator

from ..spaces.draws import DrawStyle
from ..spaces.slots import Kind
from .explore import Exploration
from .family_curves import Growth, approach, families_through
from .family_ridges import follow_ridge
from .family_sizes import families_in_size
from .points import keys_of, perturbed
from .problem import Problem, Trial

_LEAST = 500  # evaluations: about what it takes to follow one curve


def find_family(
    exploration: Exploration, simple: Trial, evaluations: int, *, final: bool
) -> Growth | None:
    """The first family that grows without bound, or else one that might.

    `simple` is the record, rounded. Only the final look tries the costly places.
    """
    problem = exploration.problem
    ordinary = [
        trial for style, trial in exploration.draws if style is DrawStyle.ORDINARY and trial.usable
    ]
    ordinary.sort(key=problem.score, reverse=True)
    usual = max(problem.guarded_ratio(ordinary[len(ordinary) // 10]), 0) if ordinary else 0
    last = problem.evaluations + max(evaluations, _LEAST)

    def affordable(families: Iterable[Growth | None]) -> Iterator[Growth | None]:
        remaining = iter(families)
        with contextlib.suppress(StopIteration):
            while problem.evaluations < last:
                yield next(remaining)

    places = [affordable(_through(problem, (simple, exploration.records[-1]), usual))]
    if final:
        places.append(families_in_size(problem, exploration.records[-1], 30 + evaluations // 400))
        places.append(affordable(_elsewhere(exploration, usual, evaluations)))
        far_above_usual = exploration.ratio > 20 * usual  # worth more than the allowance
        ridges = _along_ridges(exploration, ordinary, evaluations, 0.5 if far_above_usual else 0.1)
        places.append(ridges if far_above_usual else affordable(ridges))
    suspect = None
    for growth in filter(None, itertools.chain(*places)):
        if growth.unbounded:
            return growth
        suspect = suspect or growth
    return suspect


def _through(problem: Problem, bases: Iterable[Trial], usual: float) -> Iterator[Growth | None]:
    for base in bases:  # a family that ends near the usual ratio only climbed out of a trough
        yield from families_through(problem, base, 2 * usual)


def _elsewhere(exploration: Exploration, usual: float, evaluations: int) -> Iterator[Growth | None]:
    problem = exploration.problem
    last = problem.evaluations + evaluations // 15
    for _, draw in exploration.draws:
        if problem.evaluations < last and _is_indeterminate(problem, draw):
            yield approach(problem, draw.point, 100 * usual)

    peaks = sorted(exploration.peaks, key=problem.score, reverse=True)
    yield from _through(problem, peaks[1:4], usual)


def _along_ridges(
    exploration: Exploration, ordinary: list[Trial], evaluations: int, share: float
) -> Iterator[Growth | None]:
    problem, record = exploration.problem, exploration.records[-1]
    last = problem.evaluations + share * evaluations
    for start in (problem.evaluate(perturbed(record.point, problem.rng, 0.03)), *ordinary[:8]):
        # Only a path that keeps rising spends the whole of its allowance.
        yield follow_ridge(problem, start, min(3 * evaluations, 500 * (exploration.dimension + 2)))
        if problem.evaluations >= last:
            return


def _is_indeterminate(problem: Problem, draw: Trial) -> bool:
    """Whether the ratio is 0/0 or undefined at ordinary scales. No optimiser is drawn there."""
    if any(draw.point[key].numbers != 1 for key in keys_of(draw.point, Kind.MAGNITUDE)):
        return False
    return draw.numerical or abs(draw.greater) <= 1e-12 * problem.typical
