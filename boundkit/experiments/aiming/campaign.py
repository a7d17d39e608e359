"""Choose rays within the budget, measure them, and return to those that look suspicious."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...errors import BoundkitError
from ...formulas.rate import Rate
from ...results import Verdict
from ...verdicts.stronger.forms import StrongerForm
from ...verdicts.stronger.scoring import Scorer
from ..effort import Effort
from .extremes import toward_extremes
from .far_end import LOG_RISE_IN_ALL, RayState
from .region import AllowedRegion
from .steering import AimedPath, NoRay, steer, to_its_end
from .survey import FollowedRay, RaySurvey
from .suspicions import Suspicion, contrast, understated_terms

SOUGHT_SHARE = 0.25  # of the usual work on rays, where each setting needs a search
WAVE = 4  # rays that are measured together
PLANS_A_RAY = 2  # planning costs time too, and many plans repeat an earlier ray
FEWEST_POINTS = 3  # of average cost; with less work left, no ray is planned
REFUSALS = 3  # unaffordable rays, after which the budget counts as spent
STAGES_FOR_A_FORM = 2  # beyond the screening
OVERDRAFT = 0.5  # the share by which confirming what was found may exceed the budget


@dataclass(frozen=True)
class Aim:
    suspicion: Suspicion
    attempt: int = 0
    form: StrongerForm | None = None


class Campaign:
    """The aimed part of one experiment."""

    def __init__(
        self, survey: RaySurvey, region: AllowedRegion, scorer: Scorer, effort: Effort
    ) -> None:
        self.survey, self.region, self.scorer, self.effort = survey, region, scorer, effort
        self.rejected: set[tuple] = set()  # the keys of stronger forms
        self.aimed_at: set[tuple] = set()
        self._indistinct: set[tuple] = set()  # forms that equal the bound all over the region
        self._bound = scorer.bound
        self._side = -1 if self._bound.direction == "lower" else 1
        self._work_left = effort.aimed_work * (SOUGHT_SHARE if region.experiment.sought else 1)
        self._refusals = 0
        self._fewest_rays = effort.fewest_rays if region.is_open else 0
        self._plans_left = PLANS_A_RAY * effort.most_rays

    def run(self) -> tuple[FollowedRay, int] | None:
        """The ray and side on which the bound fails, if there is one."""
        own, tested = self.region.experiment.own_rate, self._bound.rate
        believed = None if own == tested or self.scorer.follows_from(own) else own
        if believed is not None and self.region.axes:
            purpose = "where it differs from the claim's own bound"
            for attempt in range(self.effort.attempts):
                aims = [Aim(contrast(purpose, own, tested, s), attempt) for s in self.survey.sides]
                self._measure([path for aim in aims if (path := self._planned(aim))])
                if failure := self._settled(believed, by_record=False):
                    return failure
        if self.region.experiment.sought and self._bound.constant is None:
            self._measure([toward_extremes(self.region, self.survey.declared, self._side)])
        aims = self._aims()
        while self.region.axes and (wave := list(itertools.islice(self._affordable(aims), WAVE))):
            self._measure(wave)
            self._try_forms()
        return self._settled(believed, by_record=True)

    @property
    def untried(self) -> set[tuple]:
        waiting = self._open_forms() if self.region.axes else ()
        return {form.key for form in waiting} - self.aimed_at

    def _open_forms(self) -> Iterator[StrongerForm]:
        return filter(self._is_open, self.scorer.forms)

    def _is_open(self, form: StrongerForm) -> bool:
        """Whether the form is still worth aiming at."""
        return (
            form.key not in self.rejected
            and not self.scorer.is_held(form)
            and self.scorer.verdict(form) is not Verdict.VIOLATED
            and not self.scorer.is_equivalent(form)
        )

    def _aims(self) -> Iterator[Aim]:
        """Stronger forms and ties in turn. A form that survives its ray gets another."""
        rate = self._bound.rate
        forms = (
            Aim(contrast(form.change, rate, form.rate, self._side), attempt, form)
            for attempt in range(self.effort.attempts)
            for form in self._open_forms()
            if form.key not in self._indistinct
        )
        ties = map(Aim, understated_terms(rate, self.survey.sides, self.region))
        ties = ties if self.region.is_open else iter(())
        turns = [ties, ties, forms] if self._few_terms() else [forms, ties, forms, forms]
        for turn in itertools.count():
            waiting = turns[turn % len(turns) :] + turns
            aim = next((found for each in waiting if (found := next(each, None))), None)
            if aim is None:
                return
            yield aim

    def _few_terms(self) -> bool:
        """Whether the budget has room for every tie as well as for every form."""
        return 3 * len(self.scorer.forms) <= self.effort.most_rays

    def _affordable(self, aims: Iterator[Aim]) -> Iterator[AimedPath]:
        while self._has_room() and (aim := next(aims, None)):
            self._plans_left -= 1
            path = self._planned(aim)
            work = 0.0 if path is None else self._work(path)
            if work > self._work_left and len(self.survey.planned) >= self._fewest_rays:
                self._refusals += 1
                continue
            self.aimed_at |= {aim.form.key} if aim.form else set()
            if path is not None:
                self._work_left -= work
                self.survey.planned.append(path)
                yield path

    def _has_room(self) -> bool:
        count, effort = len(self.survey.planned), self.effort
        points_left = self._work_left * len(self.region.design.points)
        funded = points_left >= FEWEST_POINTS and self._refusals < REFUSALS
        funded = funded or count < self._fewest_rays
        return funded and self._plans_left > 0 and count < effort.most_rays

    def _planned(self, aim: Aim) -> AimedPath | None:
        """A ray for this aim, unless there is none or it has been measured."""
        region = self.region
        homes = [region.base, self.survey.tightest(region, self._side)]
        random = np.random.default_rng(aim.attempt).random(len(region.base))
        path = steer(region, aim.suspicion, [*homes, random][min(aim.attempt, 2)], aim.attempt)
        if path is NoRay.NO_GAP and aim.form:
            self._indistinct.add(aim.form.key)
        if isinstance(path, NoRay) or any(map(path.is_like, self.survey.planned)):
            return None
        return None if self._is_declared(path, aim.suspicion.slight) else path

    def _is_declared(self, path: AimedPath, slight: bool) -> bool:
        """Whether the declared sweep has already covered it."""
        region, moving = self.region, path.near != path.far
        if all(point in region.design.points for point in path.points):
            return True
        if not slight or moving.sum() != 1 or (moving & region.reaches).any():
            return False
        at_base = np.allclose(path.far[~moving], region.base[~moving], atol=0.02)
        return at_base or (region.design.crossed and not region.reaches.any())

    def _work(self, path: AimedPath) -> float:
        return float(self.region.share_of_work(self.region.values_at(path.points)).sum())

    def _measure(self, paths: list[AimedPath]) -> None:
        self.survey.planned += [path for path in paths if path not in self.survey.planned]
        self.survey.screen(paths, self.region)

    def _try_forms(self) -> None:
        for form in list(self._open_forms()):
            states = {ray: self._state_of_form(ray, form) for ray in self.survey.rays}
            suspects = [ray for ray in states if states[ray] and form.key not in ray.cleared]
            if not suspects:
                continue
            ray = max(suspects, key=lambda ray: (states[ray], ray.excess(form.rate, self._side)))
            state = states[ray]
            while state is RayState.SUSPECT and self._may_deepen(ray):
                before = self.effort.stages[ray.stage] * (ray.stage > 0)
                if not self.survey.deepen(ray):
                    break
                extra = (self.effort.stages[ray.stage] - before) / self.effort.stages[0]
                self._work_left -= extra * self._work(ray.path)
                state = self._state_of_form(ray, form)
            (self.rejected if state is RayState.GROWING else ray.cleared).add(form.key)

    def _may_deepen(self, ray: FollowedRay) -> bool:
        if ray.stage >= STAGES_FOR_A_FORM:
            return False
        price = self._work(ray.path) * self.effort.stages[ray.stage + 1] / self.effort.stages[0]
        return price <= self._work_left + OVERDRAFT * self.effort.aimed_work

    def _state_of_form(self, ray: FollowedRay, form: StrongerForm) -> RayState:
        if form.key in ray.cleared:
            return RayState.LEVEL
        try:
            state = self.survey.state(ray, form.rate, self._side, self._bound.rate)
        except BoundkitError:  # the form is negative or undefined where the bound is not
            return RayState.GROWING
        if self._bound.constant is None and not self._parts_from_the_bound(ray, form):
            state = RayState.LEVEL  # whatever rises here is the bound's affair
        ray.cleared |= set() if state else {form.key}
        return state

    def _parts_from_the_bound(self, ray: FollowedRay, form: StrongerForm) -> bool:
        own, stronger = (ray.readings.limits(rate) for rate in (self._bound.rate, form.rate))
        with np.errstate(all="ignore"):
            return not np.ptp(np.log(own / stronger)) < LOG_RISE_IN_ALL

    def _continued(self, ray: FollowedRay) -> FollowedRay:
        path = to_its_end(self.region, ray.path)
        if path is None:
            return ray
        ray.continued = True
        self._measure([path])
        return next((each for each in self.survey.rays if each.path is path), ray)

    def _settled(self, believed: Rate | None, *, by_record: bool) -> tuple[FollowedRay, int] | None:
        """Return to the most suspicious rays until each is cleared, or fails on fresh trials."""
        rate, survey = self._bound.rate, self.survey

        def state(ray: FollowedRay, side: int) -> RayState:
            found = survey.state(ray, rate, side, believed, by_record=by_record)
            return found if ray.stage else min(found, RayState.SUSPECT)

        suspects = [(ray, side) for ray in survey.rays for side in survey.sides if state(ray, side)]
        suspects.sort(key=lambda pair: -pair[0].excess(rate, pair[1]))
        followed = 0
        for ray, side in suspects:
            if not survey.state(ray, rate, side, believed, by_record=False):
                ray = self._continued(ray)  # the ratio might level off further on
            while state(ray, side) is RayState.SUSPECT and survey.deepen(ray):
                pass
            if state(ray, side) is RayState.GROWING:
                return ray, side
            followed += ray.stage > 1
            if followed >= self.effort.suspects:
                break
        return None
