"""`Setting.values_at` for one point in exact arithmetic, for where floats give out."""

from fractions import Fraction
from typing import Any

import numpy as np

from ..evaluating.exact import Exact
from ..evaluating.exact_functions import function
from ..evaluating.reals import Real
from ..evaluating.scope import Scope
from .setting import Setting, structured
from .solving import rewrite, rewrite_stepwise, run_recurrences, scatter, solve_equations
from .stages import INSET, Recipe


def exact_scope(setting: Setting, coordinates: Any, is_negative: Any) -> Scope:
    """`coordinates` are `Real`s. `is_negative` tells their signs, since a zero has one too."""
    exact, space = Exact(), setting.space
    scope = Scope(
        space.program, exact, {name: exact.number(n) for name, n in setting.sizes.items()}
    )
    scope.values[INSET.name] = exact.number(0)
    for recipe, slot in zip(space.recipes, setting.slots, strict=True):
        raw, signs = (
            each[slot.columns].reshape(1, *slot.shape) for each in (coordinates, is_negative)
        )
        value: Any = np.frompyfunc(_within, 4, 1)(raw, signs, *_ends(scope, recipe, raw.shape))
        if recipe.variable.whole:
            value = np.frompyfunc(lambda x: function("floor", x + Real(Fraction(1, 2))), 1, 1)(
                value
            )
        scope.values[recipe.variable.name] = exact.number(structured(value, recipe, 0))
        for clip in recipe.clips:
            rewrite(scope, clip)
        solve_equations(scope, recipe)
        rewrite_stepwise(scope, recipe.stepwise)
    del scope.values[INSET.name]
    run_recurrences(scope, space.recurrences)
    return scope


def _ends(scope: Scope, recipe: Recipe, shape: tuple[int, ...]) -> tuple[Any, Any]:
    """The lower and the upper end of each entry's range, or None."""
    ends: dict[int, Any] = {side: np.full(shape, None) for side in (-1, 1)}
    compiled = scope.program.compile
    for limit in recipe.limits:
        inner, inside = scope.across(scope.program.spans(limit.over))
        places, inside = scatter(inner, compiled(limit.target), shape, inside)
        lines = (
            np.broadcast_to(inner[compiled(part)], inside.shape)[inside]
            for part in (limit.slope, limit.offset)
        )
        for place, slope, offset in zip(zip(*places, strict=True), *lines, strict=True):
            if side := slope.sign():
                end, known = -offset / slope, ends[side][place]
                ends[side][place] = function("min" if side > 0 else "max", end, known or end)
    return ends[-1], ends[1]


def _within(raw: Real, is_negative: bool, low: Real | None, high: Real | None) -> Real:
    if low is None or high is None:
        return low + abs(raw) if low else high - abs(raw) if high else raw
    share = (high - low) * abs(raw) / (1 + abs(raw))
    return high - share if is_negative else low + share
