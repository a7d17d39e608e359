"""Everything that a search finds out about one link, before it is put into words."""

from dataclasses import dataclass

import numpy as np

from ..budget import Budget
from .evaluating.relations import Relation
from .instance import Instance, Status
from .premises.space import LemmaSpace
from .searching.arena import VAST_RATIO
from .searching.draws import tidy
from .searching.explore import Survey
from .searching.families import Growth, find_growth
from .searching.ladder import EFFORT, Ladder
from .searching.probes import probes
from .searching.witness import Simplifier

_MOST_FALSE_ALARMS, _MOST_CLEAR_ALARMS = 4, 2
_SHARPENING = 0.3  # of the effort, once there is a witness: it goes to the sharpest constant
_BEYOND_CONSTRUCTION = 1e-6  # a smaller margin may come of solving the premises in floats
_MOST_FOR_LENGTH = 4
_PROBE_SHARE = 0.25


@dataclass
class LinkEvidence:
    ladder: Ladder
    witness: Instance | None = None  # certified to fail
    growth: Growth | None = None
    undefined: Instance | None = None  # the worst place at which a side has no value
    is_unconfirmed: bool = False  # floats see a failure that could not be decided
    held_exactly: int = 0  # probes at which it holds

    @property
    def surveys(self) -> list[Survey]:
        return [survey for survey in self.ladder.surveys.values() if survey.has_values]

    @property
    def ratio(self) -> float:
        return max((survey.ratio for survey in self.surveys), default=np.nan)


def gather(
    space: LemmaSpace, link: Relation, budget: Budget, rng: np.random.Generator
) -> LinkEvidence:
    ladder = Ladder(space, link, EFFORT[budget] * _for_its_length(space), rng)
    evidence, alarms = LinkEvidence(ladder), 0
    is_hidden = link.assertion.hidden_constant
    for survey in ladder.visits():
        if evidence.witness or not len(survey.failing) or alarms == _MOST_FALSE_ALARMS:
            continue
        least = survey if is_hidden else ladder.least_failing(survey)
        for each in dict.fromkeys([least, survey]):
            if evidence.witness is None:
                _confirm(evidence, each, budget)
        if evidence.witness is None:
            alarms += 1
        elif budget is Budget.QUICK or is_hidden or link.assertion.sign in ("==", "!="):
            return evidence
        else:
            ladder.effort *= _SHARPENING
    if evidence.witness is None and not is_hidden:
        _follow_clear_alarms(evidence, budget)
    if evidence.witness is None:
        _probe(evidence, budget)
    if evidence.witness is None and is_hidden:
        evidence.growth = find_growth(ladder, EFFORT[budget])
        if evidence.ratio > VAST_RATIO:
            _look_for_a_zero(evidence, budget)
    return evidence


def _for_its_length(space: LemmaSpace) -> float:
    """A lemma with many arrays has more corners to look into, and each look costs more."""
    arrays = sum(bool(each.variable.shape or each.variable.ranges) for each in space.recipes)
    return float(np.clip(arrays - 2, 1, _MOST_FOR_LENGTH))


def _follow_clear_alarms(evidence: LinkEvidence, budget: Budget) -> None:
    """A tight lemma spends its false alarms on ties at small sizes, and may still fail later."""
    left = [s for s in evidence.surveys if len(s.failing) and s.score > _BEYOND_CONSTRUCTION]
    for survey in left[:_MOST_CLEAR_ALARMS]:
        _confirm(evidence, survey, budget)
        if evidence.witness:
            return
    for survey in left[_MOST_CLEAR_ALARMS:]:  # the same rounding, at sizes that are dear to check
        survey.ratio = min(survey.ratio, 1.0)


def _look_for_a_zero(evidence: LinkEvidence, budget: Budget) -> None:
    """A right side that comes near zero is often zero at a point made of 0, 1 and -1."""
    for survey in [s for s in evidence.surveys if s.arena.setting.width > 3][:3]:
        arena = survey.arena
        rows = int(min(EFFORT[budget] / 2 / arena.row_cost, 10 * arena.most_rows))
        points = tidy(arena.setting, rows + 1, evidence.ladder.rng)
        points = points[arena.failing(arena.assess(points))]
        if len(points):
            evidence.witness = Simplifier(arena, EFFORT[budget]).witness_among(points[:100])
        if evidence.witness:
            return


def _confirm(evidence: LinkEvidence, survey: Survey, budget: Budget) -> None:
    simplifier = Simplifier(survey.arena, EFFORT[budget])
    evidence.witness = simplifier.witness_among(np.vstack([survey.elite, survey.failing]))
    if evidence.witness is None and not survey.arena.link.assertion.hidden_constant:
        survey.failing = survey.failing[:0]
        if Status.UNKNOWN in simplifier.statuses and survey.score > _BEYOND_CONSTRUCTION:
            evidence.is_unconfirmed = True
        else:
            survey.ratio = min(survey.ratio, 1.0)


def _probe(evidence: LinkEvidence, budget: Budget) -> None:
    surveys = list(evidence.ladder.surveys.values())
    for arena, values, instance in probes(surveys, _PROBE_SHARE * EFFORT[budget]):
        evidence.held_exactly += instance.status is Status.HOLDS
        if instance.status is Status.FAILS:
            evidence.witness = Simplifier(arena, EFFORT[budget]).simplified(values, instance)
            return
        if instance.status is Status.UNDEFINED:
            known = evidence.undefined
            if known is None or (instance.is_outside_a_domain and not known.is_outside_a_domain):
                evidence.undefined = instance
