"""Which points an experiment visits: a grid, or one sweep an axis with joint rays."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ..arguments import is_number
from ..display.blocks import number
from ..errors import BoundkitError, ExperimentError, HypothesisError, unknown_name
from ..formulas.names import short_name
from ..running.memory import require_memory
from ..statements.checks import Experiment
from ..statements.parameters import Axis, Derived, Fixed
from ..statements.statement import Hypothesis
from ..verdicts.data.sample import Ray
from .rays import joint_rays

MOST_CROSSED_AXES = 3
MOST_POINTS = 100_000

Point = Mapping[str, Any]  # a value for every parameter


@dataclass(frozen=True)
class Design:
    """The points that an experiment visits in one round."""

    axes: Mapping[str, Axis]
    points: tuple[Point, ...]
    crossed: bool  # a grid, as opposed to one sweep for each axis
    rays: tuple[Ray, ...]
    left_out: Mapping[str, int]  # how many points each hypothesis excluded
    unchecked: tuple[Hypothesis, ...]  # about symbols that the experiment does not set


def plan(
    claim_id: str, experiment: Experiment, admits: Callable[[list[Point]], Any] | None = None
) -> Design:
    """Lay out the points inside the hypotheses. A caller's setting outside them is refused.

    `admits` says of each point whether it may be visited, where the ranges are not the author's.
    """
    parameters, axes = experiment.parameters, experiment.axes
    crossed = len(axes) <= MOST_CROSSED_AXES if experiment.grid is None else experiment.grid
    rays = joint_rays(experiment, axes) if experiment.rays or not crossed else ()
    settings = _grid(axes) if crossed else _sweeps(axes)
    settings += [setting for ray in rays for setting in ray.settings]
    order = derivation_order(experiment)
    unique = {tuple(setting[name] for name in axes): setting for setting in settings}
    points = {key: complete(experiment, order, setting) for key, setting in unique.items()}
    if admits is not None:
        points = dict(itertools.compress(points.items(), admits(list(points.values()))))
    _require_known_symbols(claim_id, experiment)
    _require_positive(experiment, points.values())
    _require_room(claim_id, experiment, points.values())

    hypotheses = experiment.statement.hypotheses
    checked = [h for h in hypotheses if set(h.condition.symbols) <= parameters.keys()]
    broken = {key: found for key, point in points.items() if (found := _broken(checked, point))}
    inside = [point for key, point in points.items() if key not in broken]
    needed = [] if crossed else [complete(experiment, order, _base(axes))]
    needed += [points[key] for key in broken if not _may_leave_out(experiment, points[key], inside)]
    for point in needed:
        if found := _broken(checked, point):
            raise _outside(claim_id, found, point)
    return Design(
        axes=axes,
        points=tuple(inside),
        crossed=crossed,
        rays=tuple(_trimmed(ray, axes, points.keys() - broken.keys()) for ray in rays),
        left_out=Counter(str(hypothesis) for hypothesis in broken.values()),
        unchecked=tuple(hypothesis for hypothesis in hypotheses if hypothesis not in checked),
    )


def describe(point: Point, names: Iterable[str] | None = None) -> str:
    """A point as text: "n = 100, delta = 0.1"."""
    return ", ".join(
        f"{name} = {number(point[name], 6) if is_number(point[name]) else _brief(point[name])}"
        for name in (point if names is None else names)
    )


def numbers_of(point: Point) -> dict[str, float]:
    return {name: float(value) for name, value in point.items() if is_number(value)}


def _brief(value: Any) -> str:
    return str(value) if isinstance(value, str | bool | None) else f"<{type(value).__name__}>"


def _base(axes: Mapping[str, Axis]) -> dict[str, float]:
    return {name: axis.centre for name, axis in axes.items()}


def _grid(axes: Mapping[str, Axis]) -> list[Mapping[str, float]]:
    size = math.prod(len(axis.levels) for axis in axes.values())
    if size > MOST_POINTS:
        raise BoundkitError(f"A grid of {size:,} points is beyond the limit of {MOST_POINTS:,}.")
    crossings = itertools.product(*(axis.levels for axis in axes.values()))
    return [dict(zip(axes, values, strict=True)) for values in crossings]


def _sweeps(axes: Mapping[str, Axis]) -> list[Mapping[str, float]]:
    base = _base(axes)
    swept = [{**base, name: level} for name, axis in axes.items() for level in axis.levels]
    return [*swept] or [base]


def derivation_order(experiment: Experiment) -> list[tuple[str, Derived]]:
    parameters = experiment.parameters
    derived = {name: item for name, item in parameters.items() if isinstance(item, Derived)}
    for name, item in derived.items():
        for symbol in (symbol for symbol in item.needs if symbol not in parameters):
            place = f"{name} = {item.text}"
            complaint = unknown_name("symbol", symbol, parameters, place=place)
            raise BoundkitError(f"{complaint} To pass text as it is, annotate it `{name}: str`.")
    try:
        order = TopologicalSorter({name: item.needs for name, item in derived.items()})
        return [(name, derived[name]) for name in order.static_order() if name in derived]
    except CycleError as error:
        cycle = " -> ".join(error.args[1])
        raise BoundkitError(f"These parameters derive from each other: {cycle}.") from None


def complete(experiment: Experiment, order: list[tuple[str, Derived]], setting: Point) -> Point:
    point = {name: p.value for name, p in experiment.parameters.items() if isinstance(p, Fixed)}
    point |= setting
    for name, derived in order:
        try:
            point[name] = derived.at(point)
        except Exception as error:
            where = describe(point, derived.needs)
            raise ExperimentError(f"Cannot compute '{name}' at {where}: {error}") from error
    return {name: point[name] for name in experiment.parameters}


def _require_known_symbols(claim_id: str, experiment: Experiment) -> None:
    """These formulas are needed before any trial runs, so no trial can supply their symbols."""
    formulas = {
        "probability": experiment.statement.probability,
        "memory": experiment.memory,
        "cost": experiment.cost,
    }
    for what, formula in formulas.items():
        for symbol in () if formula is None else formula.symbols:
            if not {symbol, short_name(symbol)} & experiment.parameters.keys():
                place = f"the {what} of {claim_id}, {formula}"
                complaint = unknown_name("symbol", symbol, experiment.parameters, place=place)
                raise BoundkitError(f"{complaint} Give the experiment a value: {symbol}=...")


def _require_positive(experiment: Experiment, points: Iterable[Point]) -> None:
    bound = experiment.statement.bound()
    for point, name in itertools.product(points, bound.rate.symbols):
        if name in point and not (is_number(point[name]) and point[name] >= 0):
            raise HypothesisError(f"A bound's symbols are positive, but {describe(point, [name])}.")


def _require_room(claim_id: str, experiment: Experiment, points: Iterable[Point]) -> None:
    memory, cost, points = experiment.memory, experiment.cost, list(points)
    for point in points if cost is not None else ():
        if cost is not None and not 0 < cost(**numbers_of(point)) < math.inf:
            where = describe(point, cost.symbols) or "every point"
            raise BoundkitError(
                f"The cost {cost} of {claim_id} must be positive, but is not at {where}."
            )
    if memory is not None:
        largest = max(points, key=lambda point: memory(**numbers_of(point)))
        what = f"{claim_id} at {describe(largest, memory.symbols)}"
        require_memory(float(memory(**numbers_of(largest))), what)


def _broken(hypotheses: list[Hypothesis], point: Point) -> Hypothesis | None:
    values = numbers_of(point)
    return next((h for h in hypotheses if not h.condition.holds(**values)), None)


def _may_leave_out(experiment: Experiment, point: Point, inside: list[Point]) -> bool:
    """Whether the point can be left out with every value that the caller set still measured."""
    swept = [name for name in experiment.changed if name in experiment.axes]
    return bool(inside) and all(
        any(other[name] == point[name] for other in inside) for name in swept
    )


def _outside(claim_id: str, hypothesis: Hypothesis, point: Point) -> HypothesisError:
    where = describe(point, hypothesis.condition.symbols)
    return HypothesisError(
        f"{claim_id} says nothing at {where}, which breaks its hypothesis\n  {hypothesis}\n"
        "Choose values that meet it."
    )


def _trimmed(ray: Ray, axes: Mapping[str, Axis], kept: set[tuple[float, ...]]) -> Ray:
    inside = (step for step in ray.settings if tuple(step[name] for name in axes) in kept)
    return Ray(ray.powers, tuple(inside))
