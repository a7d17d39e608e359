"""The search over sizes: every small choice, then ever larger ones, each seeded by the last."""

import itertools
from collections.abc import Iterator

import numpy as np

from ...budget import Budget
from ..evaluating.relations import Relation
from ..evaluating.scope import LONGEST_SUM, TooLargeError
from ..premises.setting import Setting, sizes_at
from ..premises.space import LemmaSpace
from .arena import Arena
from .draws import resized
from .explore import Survey, explore

EFFORT = {Budget.QUICK: 100_000, Budget.STANDARD: 600_000, Budget.THOROUGH: 4_000_000}
_SMALL_SHARE, _SECOND_VISIT_SHARE, _RUNG_SHARE = 0.45, 0.2, 0.03
_LEAST_ROWS = 12  # that a rung must be able to afford
_LEAST_RISE = 1e-7  # of the score from one rung to the next, to earn more effort
_FOR_A_RISE = 8  # times its share, that a rung may cost while the ratio rises
_FORESIGHT = 3  # doublings
_DENSE = 40  # with nothing else to vary, every size up to this is tried
_MOST_SMALL_CHOICES = 12

Wishes = tuple[int, ...]


class Ladder:
    """The search for one link. `surveys` holds what was seen, by sizes."""

    def __init__(
        self, space: LemmaSpace, link: Relation, effort: float, rng: np.random.Generator
    ) -> None:
        self.space, self.link, self.effort, self.rng = space, link, effort, rng
        self.surveys: dict[Wishes, Survey] = {}
        self.climbs: list[list[Survey]] = []  # each with sizes that double
        self.was_too_large = False
        self._wishes: dict[Arena, Wishes] = {}
        self._count = len(space.sizes)

    @property
    def evaluations(self) -> int:
        return sum(survey.arena.evaluations for survey in self.surveys.values())

    def visits(self) -> Iterator[Survey]:
        """Search, and pause after each visit. The caller may lower `effort`, or stop."""
        choices = [(w, s) for w in self._small_choices() if (s := self.survey_at(w))]
        small = list({id(survey): survey for _, survey in choices}.values())
        if not self._count and small:
            share = min(
                1.0, (small[0].arena.setting.width + 1) / 8
            )  # a few numbers are soon explored
            for part in (0.15, 0.35, 0.5):
                yield self.visit(small[0], None, part * share * self.effort)
            return
        weights = [min(survey.arena.setting.width + 1, 8) for survey in small]
        for before, survey, weight in zip([None, *small], small, weights, strict=False):
            yield self.visit(survey, before, _SMALL_SHARE * self.effort * weight / sum(weights))
        directions = list(self._directions())
        for direction in directions:
            yield from self._climb(direction, len(directions))
        affordable = [s for s in self.surveys.values() if s.arena.row_cost < self.effort / 5000]
        if affordable:
            # Small sizes are often tight for a trivial reason, so a tie goes to a middling one.
            best = max(
                affordable, key=lambda s: (round(s.score, 6), -abs(s.arena.setting.width - 12))
            )
            yield self.visit(best, best, _SECOND_VISIT_SHARE * self.effort)

    def survey_at(self, wishes: Wishes) -> Survey | None:
        sizes = sizes_at(self.space, wishes)
        if survey := None if sizes is None else self.survey_of(sizes):
            self._wishes.setdefault(survey.arena, wishes)
        return survey

    def survey_of(self, sizes: dict[str, int]) -> Survey | None:
        if (key := tuple(sizes.values())) not in self.surveys:
            try:
                self.surveys[key] = Survey(Arena(Setting(self.space, sizes), self.link))
            except TooLargeError:
                self.was_too_large = True
        return self.surveys.get(key)

    def visit(self, survey: Survey, source: Survey | None, effort: float) -> Survey:
        setting = survey.arena.setting
        seeds = np.empty((0, setting.width))
        if source is not None and len(source.elite):
            seeds = resized(source.elite, source.arena.setting, setting)
        explore(survey, seeds, effort, self.rng)
        return survey

    def least_failing(self, failing: Survey) -> Survey:
        """Bisect between the smallest sizes and those of a survey in which the link fails."""
        wishes = self._wishes[failing.arena]
        low, high = 0, max(wishes, default=0)
        while high - low > 1 and high > 4:
            middle = (low + high) // 2
            survey = self.survey_at(tuple(min(wish, middle) for wish in wishes))
            if survey is not None and not len(survey.failing):
                self.visit(survey, failing, _RUNG_SHARE * self.effort)
            if survey is not None and len(survey.failing):
                failing, high = survey, middle
            else:
                low = middle
        return failing

    def _small_choices(self) -> list[Wishes]:
        together = [(size,) * self._count for size in range(1, 5 if self.space.recipes else _DENSE)]
        if self._count <= 2:
            mixed = list(
                itertools.product(range(1, 4 if self.space.recipes else 12), repeat=self._count)
            )
        else:
            mixed = [
                tuple(map(int, row))
                for row in self.rng.integers(1, 4, (_MOST_SMALL_CHOICES, self._count))
            ]
        return sorted({*together, *mixed}, key=lambda wishes: (sum(wishes), wishes))

    def _directions(self) -> Iterator[tuple[bool, ...]]:
        """Which sizes grow: each alone, and all together."""
        held = self.link.assertion.constant_depends_on
        may_grow = [recipe.variable.name not in held for recipe in self.space.sizes]
        alone = [
            tuple(k == at for k in range(self._count)) for at in range(self._count) if may_grow[at]
        ]
        yield from dict.fromkeys([*alone, tuple(may_grow)] if alone else [])

    def _climb(self, direction: tuple[bool, ...], rivals: int) -> Iterator[Survey]:
        climb: list[Survey] = []
        self.climbs.append(climb)
        is_rising, size = True, 1
        while size <= LONGEST_SUM:
            if climb and 2 * climb[-1].arena.call_cost > self.effort:
                return  # a long recurrence: even to price the next rung is to run it
            survey = self.survey_at(tuple(size if grows else 2 for grows in direction))
            size *= 2
            if survey is None or (climb and survey is climb[-1]):
                continue
            least = survey.arena.call_cost + survey.arena.row_cost * (
                _LEAST_ROWS if survey.arena.setting.width else 1
            )
            share = _RUNG_SHARE * self.effort / rivals
            is_dear = least > share * (_FOR_A_RISE if is_rising else 1)
            if is_dear and any(each.met for each in climb[2:]) and not _is_about_to_fail(climb):
                return
            if least > self.effort and climb:
                return
            before = climb[-1] if climb else None
            climb.append(survey)
            if not survey.drawn:
                wide = survey.arena.setting.width > 100 and not is_rising
                yield self.visit(survey, before, share * (0.3 if wide else 1))
            is_rising = before is None or survey.score > before.score + _LEAST_RISE


def _is_about_to_fail(climb: list[Survey]) -> bool:
    """Whether the last rise, kept up for a few doublings, would break the link."""
    before, last = climb[-2].score, climb[-1].score
    return last < 0 < last + _FORESIGHT * (last - before) and last - before > _LEAST_RISE
