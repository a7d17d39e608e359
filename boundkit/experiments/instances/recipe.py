"""Build an instance from its coordinates, and run the experiment's function on it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...arguments import is_number
from ...running.blocks import Job, Measured, TrialBlock
from ...spaces.slots import Coordinates
from ...spaces.space import Builder, Fill, Instance, Space, realise
from ...statements.parameters import Derived, Sought

Recipe = Mapping[str, Sought | Derived]  # the spaces, and what is derived from them, in order

# What a point carries beside its parameters, so that a worker can rebuild the instance and a
# store can tell one from another.
COORDINATES, RECIPE, EXTREMITY = "instance_coordinates", "instance_recipe", "instance_extremity"


def build(
    recipe: Recipe, point: Mapping[str, Any], coordinates: Coordinates, fill: Fill
) -> Instance:
    """The spaces may refer to the point's parameters by name."""
    over = {name: Space(name, lambda _, value=value: value) for name, value in point.items()}
    for name, item in recipe.items():
        over[name] = item.space if isinstance(item, Sought) else _derived_space(item)
    return realise(over, coordinates, fill)


def _derived_space(derived: Derived) -> Space:
    def recipe(builder: Builder) -> float:
        return derived.at({name: builder.variable(name) for name in derived.needs})

    return Space(derived.text, recipe)


def encoded(coordinates: Coordinates) -> str:
    return json.dumps([filled.numbers.tolist() for filled in coordinates.values()])


def values_of(point: Mapping[str, Any]) -> dict[str, Any]:
    """The instance that a point carries."""
    recipe, numbers = point[RECIPE], iter(json.loads(point[COORDINATES]))
    built = build(recipe, parameters_of(point), {}, lambda s: np.reshape(next(numbers), s.shape))
    return {name: built.values[name] for name in recipe}


def parameters_of(point: Mapping[str, Any]) -> dict[str, Any]:
    return {k: value for k, value in point.items() if k not in (COORDINATES, RECIPE, EXTREMITY)}


@dataclass(frozen=True, eq=False)
class _SharedStream(TrialBlock):
    """Every instance at one setting meets the same random numbers, so they compare fairly."""

    stream: str

    @cached_property
    def key(self) -> str:
        return self.stream


class InstanceJob(Job):
    """A job whose points carry an instance. Its numbers are returned like measured symbols."""

    def run(self, block: TrialBlock) -> Measured:
        return self.run_on(values_of(block.point), block)

    def run_on(self, values: Mapping[str, Any], block: TrialBlock) -> Measured:
        parameters, place = parameters_of(block.point), (block.look, block.index, block.size)
        stream = TrialBlock(parameters, *place).key
        # Copied, since a function may scale or sort its argument in place.
        given = {k: v.copy() if isinstance(v, np.ndarray) else v for k, v in values.items()}
        measured = super().run(_SharedStream(parameters | given, *place, stream))
        numbers = {k: np.full(block.size, float(v)) for k, v in values.items() if is_number(v)}
        return numbers | measured
