"""Climb toward the worst instance at each setting, starting from the neighbours' winners."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...errors import BoundkitError, ExperimentError
from ...running.blocks import TrialBlock
from ...spaces.draws import Drawer, DrawStyle, any_style
from ...spaces.slots import Coordinates
from ...spaces.space import Instance
from ...statements.checks import Experiment
from ..plan import Point, describe, numbers_of
from ..trials import Allocation, allocate
from .badness import UNUSABLE, badness
from .moves import FULL_EXTREMITY, mutated, stretched, within
from .recipe import COORDINATES, EXTREMITY, RECIPE, InstanceJob, build, encoded, parameters_of

FEWEST_TRIES, MOST_TRIES = 24, 400  # instances at one setting
FIRST_SETTING = 4  # times as many, since nothing is known yet
NEIGHBOURS, FINALISTS = 3, 3
DRAWN_SHARE = 0.25  # of the tries, which are random draws and not steps
# An instance is tried on this share of a setting's trials, and a finalist on this many more.
SEARCH_EFFORT, FINAL_EFFORT = 1 / 3, 1.5
SEARCH_STREAMS = 1000  # apart from every stream that a verdict is drawn from
# A bound this small, and this far below its value on an ordinary instance, would test rounding.
ROUNDING, BELOW_ORDINARY = 1e-13, 1e-4


@dataclass(frozen=True, eq=False)
class Found:
    point: Point
    instance: Instance


class Seeker:
    """The instances of one run. It works in the calling process, and always in the same order."""

    def __init__(self, job: InstanceJob, experiment: Experiment, tries: float) -> None:
        self._job, self._experiment, self._bound = job, experiment, experiment.statement.bound()
        self._tries = int(np.clip(tries, FEWEST_TRIES, MOST_TRIES))
        self._rng = np.random.default_rng([job.seed, SEARCH_STREAMS])
        self._stream = SEARCH_STREAMS
        self._chosen: dict[tuple[str, int], Found] = {}  # by setting and the stream that judges it
        self._best: dict[str, Found] = {}  # the latest, by setting
        self.tried, self.faults = 0, []

    def attach(self, allocations: Sequence[Allocation], stream: int) -> list[Allocation]:
        """The same allocations, each with its instance. A new stream gets a new search."""
        points = [{EXTREMITY: FULL_EXTREMITY, **each.point} for each in allocations]
        missing = {_key(p): p for p in points if (_key(p), stream) not in self._chosen}
        # A search that fails at the near settings looks like growth, so it goes there and back.
        for share, order in ((0.6, 1), (0.4, -1)):
            for key, point in list(missing.items())[::order]:
                tries = share * self._tries * (1 if self._best else FIRST_SETTING)
                found = Found(point, self._climb(point, round(tries)))
                self._best.pop(key, None)
                self._best[key] = found
        self._chosen |= {(key, stream): self._best[key] for key in missing}
        carried = [
            {COORDINATES: encoded(self._chosen[_key(p), stream].instance.point), **p}
            for p in points
        ]
        return [
            replace(each, point={**point, RECIPE: self._experiment.sought})
            for each, point in zip(allocations, carried, strict=True)
        ]

    def instance_at(self, setting: Point) -> dict[str, Any] | None:
        """The last instance that was judged at these values of the axes."""
        here = [
            found
            for found in self._chosen.values()
            if all(float(found.point[name]) == float(value) for name, value in setting.items())
        ]
        fullest = max(reversed(here), key=lambda found: found.point[EXTREMITY], default=None)
        return fullest and {name: fullest.instance.values[name] for name in self._experiment.sought}

    def _climb(self, point: Point, tries: int) -> Instance:
        rng, self._stream = self._rng, self._stream + 2
        ordinary = self._built(point, {}, DrawStyle.ORDINARY)
        floor = 0.0 if ordinary is None else self._rounding_floor(ordinary)
        scored: dict[str, tuple[float, Instance]] = {}

        def consider(coordinates: Coordinates) -> None:
            instance = self._built(point, coordinates, any_style(rng))
            if instance is not None and (name := encoded(instance.point)) not in scored:
                scored[name] = self._badness(point, instance, floor, final=False), instance

        def leaders(count: int) -> list[Instance]:
            usable = [pair for pair in scored.values() if pair[0] > UNUSABLE]
            return [instance for _, instance in sorted(usable, key=lambda pair: -pair[0])[:count]]

        for start in self._starts(point, ordinary):
            consider(start)
        holder = next(iter(scored.values()))[1] if scored and _key(point) in self._best else None
        for attempt in range(10 * tries):
            best = leaders(2)
            if best and attempt >= tries:
                break
            drawn = not best or attempt < DRAWN_SHARE * tries
            consider({} if drawn else mutated(best[-1 if rng.random() < 0.2 else 0].point, rng))
        finalists = leaders(FINALISTS)
        if not finalists:
            raise self._no_instance(point)
        finalists += [holder] if holder and not any(holder is each for each in finalists) else []
        return max(finalists, key=lambda each: self._badness(point, each, floor, final=True))

    def _starts(self, point: Point, ordinary: Instance | None) -> list[Coordinates]:
        """The winners at this setting and the nearest others, and an ordinary instance."""
        names = [*self._experiment.axes, EXTREMITY]

        def distance(found: Found) -> float:
            sides = np.array(
                [[p[name] for name in names] for p in (point, found.point)], dtype=float
            )
            return float(np.abs(np.diff(np.log(sides + 1e-300), axis=0)).sum())

        known = list(self._best.values())
        nearest = [*sorted(known, key=distance)[: NEIGHBOURS + 1], *known[-1:]]
        starts = [found.instance.point for found in nearest]
        if ordinary is None:
            return starts
        return [*starts, *(stretched(start, ordinary.point) for start in starts), ordinary.point]

    def _built(self, point: Point, coordinates: Coordinates, style: DrawStyle) -> Instance | None:
        """None if the coordinates give nothing inside the hypotheses."""
        recipe, parameters = self._experiment.sought, parameters_of(point)
        fill = Drawer(self._rng, style)
        try:
            with np.errstate(all="ignore"):
                loose = build(recipe, parameters, coordinates, fill)
                instance = build(recipe, parameters, within(loose.point, point[EXTREMITY]), fill)
        except BoundkitError:
            raise
        except Exception as error:  # in the user's function for a derived value or a space
            self.faults.append(f"Building an instance raised {type(error).__name__}: {error}")
            return None
        numbers = numbers_of(instance.values)
        known = [c for c in self._bound.conditions if set(c.symbols) <= numbers.keys()]
        return instance if all(condition.holds(**numbers) for condition in known) else None

    def _rounding_floor(self, ordinary: Instance) -> float:
        return min(ROUNDING, BELOW_ORDINARY * self._limit(ordinary))

    def _limit(self, instance: Instance) -> float:
        numbers, rate = numbers_of(instance.values), self._bound.rate
        return float(rate(**numbers)) if set(rate.symbols) <= numbers.keys() else 1.0

    def _badness(self, point: Point, instance: Instance, floor: float, *, final: bool) -> float:
        if self._limit(instance) < floor:
            return UNUSABLE
        size = allocate(self._experiment, point, FINAL_EFFORT if final else SEARCH_EFFORT)
        values = {name: instance.values[name] for name in self._experiment.sought}
        blocks = [
            TrialBlock(point, self._stream + final, index, size.block_size)
            for index in range(size.blocks)
        ]
        self.tried += not final
        try:
            with np.errstate(all="ignore"):
                parts = [self._job.run_on(values, block) for block in blocks]
        except ExperimentError as error:
            self.faults.append(str(error))
            return UNUSABLE
        measured = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        if not set(self._bound.rate.symbols) <= {*point, *measured}:
            return 0.0  # the first judged block reports the unknown symbol
        with np.errstate(all="ignore"):
            return badness(self._bound, numbers_of(point), measured)

    def _no_instance(self, point: Point) -> ExperimentError:
        if self.faults and self.faults[-1].startswith(str(self._job)):
            return ExperimentError(self.faults[-1])
        where = describe(point, self._experiment.axes) or "its setting"
        cause = self.faults[-1] if self.faults else "Build the hypotheses into the spaces."
        return ExperimentError(
            f"{self._job} found no instance at {where} that meets the hypotheses and gives a "
            f"positive bound. {cause}"
        )


def _key(point: Point) -> str:
    return TrialBlock(point, 0, 0, 0).key
