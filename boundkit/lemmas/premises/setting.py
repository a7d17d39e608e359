"""A lemma's space at fixed sizes: a map from free coordinates to values that meet the premises."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ...formulas.notation.parsed import Variable
from ..evaluating.floats import FLOATS
from ..evaluating.rounded import ROUNDED, Rounded, rounded
from ..evaluating.scope import Meter, Scope, TooLargeError
from .solving import rewrite, rewrite_stepwise, run_recurrences, scatter, solve_equations
from .space import LemmaSpace
from .stages import INSET, Recipe

_MOST_COORDINATES = 2**18
_SMALL_OFFSET = 5

Values = dict[str, Any]


class Slot(NamedTuple):
    """The coordinates of one variable."""

    variable: Variable
    columns: slice
    shape: tuple[int, ...]  # its ranges, then its own shape


class Range(NamedTuple):
    low: Any
    high: Any
    is_low_open: Any
    is_high_open: Any


def sizes_at(space: LemmaSpace, wishes: Sequence[int]) -> dict[str, int] | None:
    """The sizes nearest these that meet their premises. A small wish counts from the least size."""
    scope = Scope(space.program, FLOATS, {})
    for recipe, wish in zip(space.sizes, wishes, strict=True):
        low, high = (float(np.max(end)) for end in _range(scope, recipe, (1,))[:2])
        low = low if math.isfinite(low) else min(1, high)
        size = min(max(low + min(wish - 1, _SMALL_OFFSET), wish * (wish > _SMALL_OFFSET + 1)), high)
        if not low <= size < math.inf:
            return None
        scope.set(recipe.variable.name, np.float64(size))
    exact = Scope(space.program, ROUNDED, {n: ROUNDED.number(v) for n, v in scope.values.items()})
    with suppress(TooLargeError):  # a premise may sum up to a size
        if not any(premise.shortfall(exact, lenient=True).any() for premise in space.of_sizes):
            return {name: int(size) for name, size in scope.values.items()}
    return None


class Setting:
    def __init__(self, space: LemmaSpace, sizes: Mapping[str, int]) -> None:
        self.space, self.sizes = space, dict(sizes)
        self.slots: list[Slot] = []
        self.width = 0
        self._ranges: dict[str, Range] = {}
        scope, program = self._scope(), space.program
        for recipe in space.recipes:
            variable = recipe.variable
            ranges = program.ranges[variable.name]
            shape = [max(scope.size(high) - scope.size(low) + 1, 0) for low, high in ranges]
            shape += [scope.size(program.compile(size)) for size in variable.shape]
            start, self.width = self.width, self.width + math.prod(shape)
            self.slots.append(Slot(variable, slice(start, self.width), tuple(shape)))
            if self.width > _MOST_COORDINATES or min(shape[len(ranges) :], default=1) < 1:
                raise TooLargeError

    def _scope(self, meter: Meter | None = None) -> Scope:
        sizes = {name: np.float64(size) for name, size in self.sizes.items()}
        return Scope(self.space.program, FLOATS, sizes, meter)

    def values_at(self, coordinates: Any, inset: float = 0.0, meter: Meter | None = None) -> Values:
        """Each row of coordinates as values of the variables; NaN where none could be built."""
        scope = self._scope(meter)
        scope.values[INSET.name] = np.float64(inset)
        for recipe, slot in zip(self.space.recipes, self.slots, strict=True):
            value = coordinates[:, slot.columns].reshape(len(coordinates), *slot.shape)
            if recipe.limits:
                value = _within(value, self._range(scope, recipe, value.shape), recipe, inset)
            elif recipe.variable.whole:
                value = np.rint(value)
            scope.values[recipe.variable.name] = structured(value, recipe, inset)
            for clip in recipe.clips:
                rewrite(scope, clip)
            solve_equations(scope, recipe)
            if recipe.stepwise:
                rewrite_stepwise(scope, recipe.stepwise)
        return {slot.variable.name: scope.values[slot.variable.name] for slot in self.slots}

    def solved(self, values: Values) -> Values:
        """Values that were rounded, moved back onto their equations."""
        scope = self._scope()
        scope.values |= values
        for recipe in self.space.recipes:
            solve_equations(scope, recipe)
        return {name: scope.values[name] for name in values}

    def scope_of(self, values: Values, meter: Meter | None = None) -> Scope:
        """For evaluating a batch of values with error bounds."""
        known = {name: ROUNDED.number(size) for name, size in self.sizes.items()}
        for slot in self.slots:
            value = values[slot.variable.name]
            exact = Rounded(value, 0.0 * value) if slot.variable.whole else None
            known[slot.variable.name] = exact or rounded(value)
        scope = Scope(self.space.program, ROUNDED, known, meter)
        run_recurrences(scope, self.space.recurrences)
        return scope

    def _range(self, scope: Scope, recipe: Recipe, shape: tuple[int, ...]) -> Range:
        key = recipe.variable.name
        if key in self._ranges:
            return self._ranges[key]
        steps = [scope.program.compile(n) for l in recipe.limits for n in (l.slope, l.offset)]
        if any(step.symbols & scope.values.keys() - self.sizes.keys() for step in steps):
            return _range(scope, recipe, shape)
        self._ranges[key] = _range(scope, recipe, (1, *shape[1:]))
        return self._ranges[key]


def _range(scope: Scope, recipe: Recipe, shape: tuple[int, ...]) -> Range:
    # Row 0 is for closed limits, and row 1 for open ones.
    lows, highs = np.full((2, *shape), -np.inf), np.full((2, *shape), np.inf)
    compiled = scope.program.compile
    for limit in recipe.limits:
        inner, inside = scope.across(scope.program.spans(limit.over))
        slope, offset = inner[compiled(limit.slope)], inner[compiled(limit.offset)]
        low = np.where(slope < 0, -offset / slope, -np.inf)
        high = np.where(slope > 0, -offset / slope, np.inf)
        lows_here, highs_here = lows[int(limit.strict)], highs[int(limit.strict)]
        if limit.over or len(shape) > 1:
            places, inside = scatter(inner, compiled(limit.target), shape, inside)
            np.maximum.at(lows_here, places, np.broadcast_to(low, inside.shape)[inside])
            np.minimum.at(highs_here, places, np.broadcast_to(high, inside.shape)[inside])
        else:
            np.maximum(lows_here, low, out=lows_here)
            np.minimum(highs_here, high, out=highs_here)
    if recipe.variable.whole:
        low = np.maximum(np.ceil(lows[0] - 1e-9), np.floor(lows[1] + 1e-9) + 1)
        high = np.minimum(np.floor(highs[0] + 1e-9), np.ceil(highs[1] - 1e-9) - 1)
        return Range(low, high, False, False)
    return Range(lows.max(0) + 0.0, highs.min(0) + 0.0, lows[1] >= lows[0], highs[1] <= highs[0])


def _within(raw: Any, limits: Range, recipe: Recipe, inset: float) -> Any:
    """A coordinate is the distance from an end, on a scale of its own; its sign says which end."""
    low, high = limits.low, limits.high
    if inset and not recipe.variable.whole:
        low, high = (
            end * (1 + side * inset * np.sign(end)) for end, side in ((low, 1), (high, -1))
        )
    has_low, has_high, distance = low != -np.inf, high != np.inf, np.abs(raw)
    if has_low.all() and not has_high.any():
        value = low + distance
    else:
        share = (high - low) * (distance / (1 + distance))
        value = np.where(np.signbit(raw), high - share, low + share)
        if not (has_low & has_high).all():
            one_sided = np.where(has_low, low + distance, np.where(has_high, high - distance, raw))
            value = np.where(has_low & has_high, value, one_sided)
    if recipe.variable.whole:
        value = np.rint(value)
    is_excluded = ((value == limits.low) & limits.is_low_open) | (limits.low > limits.high)
    return np.where(is_excluded | ((value == limits.high) & limits.is_high_open), np.nan, value)


def structured(value: Any, recipe: Recipe, inset: float) -> Any:
    properties = recipe.variable.properties
    if recipe.sorted_by:
        value = np.take_along_axis(value, np.argsort(value.astype(float), 1), 1)
        value = value[:, :: recipe.sorted_by]
    if "diagonal" in properties:
        value = np.where(np.eye(value.shape[-1], dtype=bool), value, 0)
    if recipe.semidefinite:
        value = value @ np.swapaxes(value, -1, -2)
        if inset:
            size = np.einsum("...ii->...", value)[..., None, None]
            value = value + inset * size * np.eye(value.shape[-1])
    elif "symmetric" in properties:
        value = symmetrised(value)
    return value


def symmetrised(matrices: Any) -> Any:
    return np.where(np.tri(matrices.shape[-1], dtype=bool), np.swapaxes(matrices, -1, -2), matrices)
