"""The rays measured so far, and what each of them says of a rate."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...errors import BoundkitError
from ...formulas.rate import Rate
from ...verdicts.assessment import assess
from ...verdicts.data.arrays import DECADE, Floats
from ...verdicts.data.sample import Sample
from ...verdicts.stronger.readings import Readings, joined
from ..measure import Bench
from ..plan import describe
from ..trials import Allocation, allocate
from .allowance import WEIGHT
from .far_end import DOUBT, RayProfile, RayState
from .region import AllowedRegion
from .steering import QUARTERS, STATIONS, AimedPath

# Random streams. The declared sweep's rounds count from 0.
SCREENING, CONFIRMING = 100, 101
# Standard errors, by stage. Few trials understate the spread, and many rays get an early look.
SURE = (5.0, 4.5, 3.0, 3.0)
STATED_ALPHA = 0.001  # for one aimed point against a stated constant
LAST_STATED_STAGE = 2
NEAR_RECORD = math.log(2)
LONG_REACH = 3 * DECADE  # past the declared sweep, where a ray's last quarter must begin
EXPLAINED = 0.6  # the share of a rise that the gap between two rates must account for


@dataclass(eq=False)
class FollowedRay:
    path: AimedPath
    readings: Readings  # of the latest stage, which never pools the screening's trials
    long: bool
    unused_reach: tuple[tuple[str, int], ...]  # axes that could go further, and which way
    cut_short: bool  # a fast axis used up its reach while a slow one had hardly left its sweep
    stage: int = 0
    continued: bool = False  # a longer ray speaks for it
    cleared: set[tuple] = field(default_factory=set)  # the stronger forms that it cannot reject

    def excess(self, rate: Rate, side: int) -> float:
        return float(np.nan_to_num(self.readings.excess(rate, side)[-1], nan=-np.inf))

    def profile(self, rate: Rate, side: int) -> RayProfile:
        return RayProfile.of(self.readings, rate, side, self.long, not self.unused_reach)


class RaySurvey:
    def __init__(self, bench: Bench, declared: Readings, stages: tuple[float, ...]) -> None:
        self.bench, self.declared = bench, declared
        self.bound = bench.experiment.statement.bound()
        self.sides = tuple(declared.logs)
        self.planned: list[AimedPath] = []
        self.rays: list[FollowedRay] = []
        self.faults: list[str] = []  # why a ray was left out
        last = 1 if bench.experiment.exact else LAST_STATED_STAGE if self.bound.constant else None
        self._stages = stages if last is None else stages[: last + 1]

    @cached_property
    def everything(self) -> Readings:
        return joined([self.declared, *(ray.readings for ray in self.rays)])

    def tightest(self, region: AllowedRegion, side: int) -> Floats:
        """The declared position at which the claim's own bound is most nearly attained."""
        excess = self.declared.excess(region.experiment.own_rate, side)
        best = int(np.argmax(np.nan_to_num(excess, nan=-np.inf)))
        return region.position({name: self.declared.columns[name][best] for name in region.axes})

    def screen(self, paths: list[AimedPath], region: AllowedRegion) -> None:
        together = [each for path in paths for each in self._allocations(path, 0)]
        try:  # at once, so that workers have enough to share
            self.bench.sample(together, SCREENING) if together else None
        except BoundkitError as error:
            if not self.bench.is_own_fault(error):
                raise
        for path in paths:
            if (readings := self._measured(path, 0)) is not None:
                self.rays.append(FollowedRay(path, readings, *_reach_of(path, region)))

    def deepen(self, ray: FollowedRay) -> bool:
        """Measure the ray again with four times the trials. False if that cannot be done."""
        if ray.stage + 1 == len(self._stages):
            return False
        readings = self._measured(ray.path, ray.stage + 1)
        if readings is not None:
            ray.readings, ray.stage = readings, ray.stage + 1
        return readings is not None

    def sample(self, ray: FollowedRay) -> Sample:
        stream = CONFIRMING if ray.stage else SCREENING
        return self.bench.sample(self._allocations(ray.path, ray.stage), stream)

    def state(
        self,
        ray: FollowedRay,
        rate: Rate,
        side: int,
        believed: Rate | None,
        *,
        by_record: bool = True,
    ) -> RayState:
        """A rise counts if it ends at the highest ratio seen, or if `believed` predicts it."""
        if self.bound.constant is not None:
            return self._against_the_constant(ray, rate, side, self.bound.constant)
        profile = ray.profile(rate, side)
        if profile.rounded and believed is not None and self._attains(ray, believed, side):
            profile = replace(profile, rounded=False)
        state = profile.state(SURE[ray.stage])
        if state and believed is not None and _predicts(believed, ray, rate, side):
            # Where the believed rate is loose, a rise below its constant may only use up slack.
            constant = self.everything.highest(believed, side)
            is_tight = ray.excess(believed, side) >= constant - math.log(WEIGHT)
            if is_tight or ray.excess(rate, side) >= constant:
                return state
        counts = state and by_record and not ray.cut_short and self.is_record(ray, rate, side)
        return state if counts else RayState.LEVEL

    def _attains(self, ray: FollowedRay, rate: Rate, side: int) -> bool:
        """Whether the far half meets this rate at its usual constant, as rounding would not."""
        excess = ray.readings.excess(rate, side)[2:]
        return bool(np.all(np.abs(excess - self.declared.highest(rate, side)) <= NEAR_RECORD))

    def is_record(self, ray: FollowedRay, rate: Rate, side: int) -> bool:
        """Whether the ray's end decides the constant. Below that, a rise may be one toward it."""
        seen, end = self.everything, ray.excess(rate, side)
        if end + DOUBT * ray.readings.errors[side][-1] < seen.highest(rate, side) - NEAR_RECORD:
            return False
        # A slow axis may not have levelled off yet, which settings further along it would show.
        further = np.zeros(len(seen.trials), dtype=bool)
        for name, sign in ray.unused_reach:
            further |= sign * np.log(seen.columns[name] / ray.readings.columns[name][-1]) > DECADE
        return not np.any((seen.excess(rate, side) - seen.errors[side])[further] > end)

    def _against_the_constant(
        self, ray: FollowedRay, rate: Rate, side: int, constant: float
    ) -> RayState:
        if not ray.excess(rate, side) > side * math.log(constant):
            return RayState.LEVEL
        verdict = assess(
            self.sample(ray), replace(self.bound, rate=rate), alpha=STATED_ALPHA
        ).verdict
        return RayState.GROWING if verdict.fails else RayState(not verdict.holds or not ray.stage)

    def _allocations(self, path: AimedPath, stage: int) -> list[Allocation]:
        points = list(path.points)
        if not stage and len(points) == len(STATIONS):
            points = [p for p, at in zip(points, STATIONS, strict=True) if at in QUARTERS]
        return [allocate(self.bench.experiment, point, self._stages[stage]) for point in points]

    def _measured(self, path: AimedPath, stage: int) -> Readings | None:
        """None if the function fails there: its author never asked for these settings."""
        allocations, stream = self._allocations(path, stage), CONFIRMING if stage else SCREENING
        self.__dict__.pop("everything", None)
        try:
            return self.bench.readings(allocations, stream)
        except BoundkitError as error:
            if not self.bench.is_own_fault(error):
                raise
        end = describe(path.points[-1], self.bench.experiment.axes)
        self.faults.append(f"the ray to {end}: {self.bench.first_fault(allocations, stream)}")
        return None


def _predicts(believed: Rate, ray: FollowedRay, rate: Rate, side: int) -> bool:
    """Whether the rise over the far half is mostly the gap between the two rates.

    A gap counts only where the rate asks more: one that asks less may just be catching up.
    """
    tested, own = (ray.readings.excess(each, side).tolist() for each in (rate, believed))
    rise = tested[-1] - tested[2]
    middle, end = (max(tested[at] - own[at], 0) for at in (2, -1))
    return bool(rise > 0 and end - middle >= EXPLAINED * rise)


def _reach_of(
    path: AimedPath, region: AllowedRegion
) -> tuple[bool, tuple[tuple[str, int], ...], bool]:
    """The fields `long`, `unused_reach` and `cut_short` of the ray that follows this path."""
    long, unused, spent, slow = False, [], False, False
    for index, (name, axis) in enumerate(region.axes.items()):
        sign = int(np.sign(path.far[index] - path.near[index]))
        if sign and axis.reach is not None:
            end = axis.high if sign > 0 else axis.low
            long |= sign * math.log(path.points[3][name] / end) >= LONG_REACH
            if sign * math.log(axis.reach / path.points[-1][name]) > DECADE:
                unused.append((name, sign))
                slow |= sign * math.log(path.points[-1][name] / end) < LONG_REACH
            else:
                spent = True
    return long, tuple(unused), spent and slow
