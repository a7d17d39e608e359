"""Running a search to its end: from the first draws to a shrunk witness or a growing family."""

import math
from dataclasses import dataclass, replace

from ..spaces.draws import DrawStyle
from ..spaces.slots import Kind
from . import thresholds as limit
from .explore import Exploration
from .families import find_family, go_beyond_draws
from .family import CURVE, RIDGE, Growth
from .family_curves import families_through
from .points import dimension, perturbed
from .problem import Problem, Trial
from .rounding import cautious_ratio, right_side_vanishes, survives
from .shrink import READABLE, Test, printed_length, shrink

_ROUND_DRAWS = 200
_SHRINKING = 1250  # evaluations, at most
_EARLY_LOOK = 6000
_BATCH = 400  # draws between looks for a zero right side
_SIMPLEST_TRIED = 40  # of the draws that fail
_NEARLY_AS_SHORT = 1.5  # a draw this much longer than the shrunk witness may shrink further
_ALIKE = 10  # a rounder member may have a ratio this many times larger


@dataclass(frozen=True)
class SearchEvidence:
    """What speaks against the claim, before any exact recheck."""

    witnesses: tuple[Trial, ...] = ()  # each refutes the claim alone; the simplest comes first
    growth: Growth | None = None
    infinite: Trial | None = None  # the smaller side is infinite here, and all around

    @property
    def decisive(self) -> bool:
        return bool(self.witnesses or (self.growth and self.growth.unbounded))


def gather(exploration: Exploration, evaluations: int) -> SearchEvidence:
    """Search in stages, and skip the rest once one has settled the matter."""
    hidden = exploration.problem.constant is None
    if exploration.is_empty:
        exploration.sample(_ROUND_DRAWS // 4)
        if exploration.is_empty:
            return SearchEvidence()
    if hidden:  # an exact zero on the right is likeliest among small whole numbers
        exploration.sample(min(_BATCH, evaluations // 10), DrawStyle.ROUND)
        if witness := exploration.zero_right_side():
            return _zero_right_side(exploration, witness)
    # An explicit constant gets no early look, as the sharpest constant is wanted even if it fails.
    early = hidden and evaluations > 1.5 * _EARLY_LOOK
    for share in (_EARLY_LOOK, evaluations - _EARLY_LOOK) if early else (evaluations,):
        for drawn in range(0, share // 5, _BATCH):
            exploration.sample(min(_BATCH, share // 5 - drawn))
            if hidden and (witness := exploration.zero_right_side()):
                return _zero_right_side(exploration, witness)
        exploration.climb(share // 5)
        exploration.polish(share // 10)
        if (evidence := _examine(exploration, share, final=False)).decisive:
            return evidence
    exploration.climb(evaluations * 7 // 20)
    exploration.polish(evaluations * 3 // 20)
    evidence = _examine(exploration, evaluations, final=True)
    return evidence if evidence.decisive else replace(evidence, infinite=_infinite(exploration))


def _infinite(exploration: Exploration) -> Trial | None:
    """A point in a region where the sides say that the smaller one is infinite."""
    problem = exploration.problem
    for trial in [trial for trial in problem.blow_ups if trial.infinite][:_SIMPLEST_TRIED]:
        around = (perturbed(trial.point, problem.rng, limit.INFINITE_REGION) for _ in range(4))
        if all(problem.evaluate(point).infinite for point in around):
            return trial
    return None


def _examine(exploration: Exploration, evaluations: int, *, final: bool) -> SearchEvidence:
    if not exploration.records:
        return SearchEvidence()
    if exploration.problem.constant is not None:
        growth = None
        if final and not exploration.refuted:
            growth = go_beyond_draws(exploration, evaluations)
        return _excess(exploration) if exploration.refuted else SearchEvidence(growth=growth)
    if witness := exploration.zero_right_side():
        return _zero_right_side(exploration, witness)
    return _growth(exploration, evaluations, final=final)


def _excess(exploration: Exploration) -> SearchEvidence:
    """Shrink a violation of an explicit constant, keeping an excess that is plain to see."""
    problem = exploration.problem
    constant, least = problem.constant or 1.0, problem.least_excess
    level = max(
        least, min(constant + (exploration.ratio - constant) / 4, limit.PLAIN_EXCESS * constant)
    )
    return _shrunk(exploration, exploration.records[-1], _above(problem, level), least)


def _zero_right_side(exploration: Exploration, witness: Trial) -> SearchEvidence:
    problem = exploration.problem

    def still_fails(trial: Trial) -> bool:
        return right_side_vanishes(problem, trial) and trial.lesser >= min(
            witness.lesser, limit.PLAIN_LEFT
        )

    return _shrunk(
        exploration,
        witness,
        still_fails,
        min(exploration.ratio / limit.MARGIN, limit.AS_GOOD_AS_INFINITE),
    )


def _above(problem: Problem, level: float) -> Test:
    return lambda trial: (
        problem.guarded_ratio(trial) > level and cautious_ratio(problem, trial) > level
    )


def _shrunk(
    exploration: Exploration, witness: Trial, still_fails: Test, level: float
) -> SearchEvidence:
    """Shrink the witness, and the simplest draw that fails, which is often simpler still."""
    problem = exploration.problem
    shrunk = [shrink(problem, witness, still_fails, _SHRINKING)]
    sizes = {key: block for key, block in shrunk[0].point.items() if block.slot.kind is Kind.SIZE}
    draws = [trial for _, trial in exploration.draws]
    if 0 < dimension(shrunk[0].point) <= READABLE:
        draws += [problem.draw(DrawStyle.ROUND, sizes) for _ in range(_ROUND_DRAWS)]
    draws = [trial for trial in draws if trial.usable and problem.guarded_ratio(trial) > level]
    simplest = next(filter(still_fails, sorted(draws, key=_witness_length)[:_SIMPLEST_TRIED]), None)
    if (
        simplest
        and simplest is not witness
        and _witness_length(simplest) < _NEARLY_AS_SHORT * _witness_length(shrunk[0])
    ):
        shrunk.append(shrink(problem, simplest, still_fails, _SHRINKING))
    confirmed = [trial for trial in shrunk if survives(problem, trial, level)]
    return SearchEvidence((*sorted(confirmed, key=_witness_length), witness))


def _witness_length(trial: Trial) -> float:
    return printed_length(tuple(trial.values.values()))


def _growth(exploration: Exploration, evaluations: int, *, final: bool) -> SearchEvidence:
    problem, record = exploration.problem, exploration.records[-1]
    if not 0 < exploration.ratio < math.inf:
        return SearchEvidence()
    # Rounding the record often lands exactly on the limit that the optimiser was approaching.
    level = min(exploration.ratio / 2, limit.AS_GOOD_AS_INFINITE)
    simple = shrink(problem, record, _above(problem, level), min(2 * _SHRINKING, evaluations // 10))
    if right_side_vanishes(problem, simple) and survives(problem, simple, level):
        return _zero_right_side(exploration, simple)
    growth = find_family(exploration, simple, evaluations, final=final)
    if exploration.records[-1] is not record and (witness := exploration.zero_right_side()):
        return _zero_right_side(exploration, witness)  # at a larger size
    return SearchEvidence(
        growth=_tidied(exploration, growth) if growth and growth.unbounded else growth
    )


def _tidied(exploration: Exploration, growth: Growth) -> Growth:
    """A family through a rounder point if there is one, or else this one with a round member."""
    problem = exploration.problem
    member = growth.members[growth.shown_member(problem)]
    first, ratio = problem.ratio_of(growth.members[0]), problem.ratio_of(member)
    if growth.parameter == CURVE and ratio > _ALIKE * first:
        level = max(_ALIKE * first, min(_ALIKE, ratio)) / 2
        for base in _shrunk(exploration, member, _above(problem, level), level).witnesses[:-1]:
            for other in filter(
                None, families_through(problem, base, ratio / _ALIKE / limit.MARGIN)
            ):
                if other.unbounded and _witness_length(
                    other.members[other.shown_member(problem)]
                ) < _witness_length(member):
                    return other
    if growth.parameter not in (CURVE, RIDGE):
        return growth  # a smaller size would be another member

    def is_like(trial: Trial) -> bool:
        return problem.ratio_of(trial) < _ALIKE * ratio and _above(problem, ratio / 2)(trial)

    simplified = shrink(problem, member, is_like, _SHRINKING)
    usable = simplified is not member and survives(problem, simplified, ratio / 4)
    return replace(growth, simplified=simplified) if usable else growth
