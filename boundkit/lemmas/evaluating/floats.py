"""Plain floating point, for a whole batch at once. What has no value is NaN."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ...formulas.notation.operations import ATOMS
from ...formulas.notation.quadrature import quadrature
from .program import Step
from .scope import Reducer, Scope

FOLDS = {
    "sum": (np.add, 0.0),
    "product": (np.multiply, 1.0),
    "max_over": (np.maximum, np.nan),
    "min_over": (np.minimum, np.nan),
}


class Floats:
    missing = np.float64(np.nan)

    def number(self, value: Any) -> Any:
        return np.float64(nearest_float(value)) if isinstance(value, Fraction | int) else value

    def constant(self, name: str) -> Any:
        return np.float64(getattr(math, name))

    def apply(self, operation: str, arguments: Sequence[Any]) -> Any:
        return np.asarray(ATOMS[operation].in_floats(*arguments))  # type: ignore[misc]

    def rearranged(self, move: Callable[..., Any], *values: Any) -> Any:
        return move(*values)

    def fold(self, operation: str, value: Any, reducer: Reducer) -> Any:
        ufunc, empty = FOLDS[operation]
        return reducer(ufunc, value, empty)

    def integral(self, scope: Scope, step: Step) -> Any:
        nodes, weights = quadrature_of(scope, step)
        inner = scope.binding(step.arguments[0].text, nodes, len(nodes))
        return np.sum(np.where(weights == 0, 0, weights * inner[step.arguments[3]]), 0)

    def floats(self, value: Any) -> Any:
        return value


FLOATS = Floats()


def nearest_float(value: Fraction | int) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def quadrature_of(scope: Scope, step: Step) -> tuple[Any, Any]:
    """An integral's nodes and weights, along a new first axis."""
    low, high = (scope.arithmetic.floats(scope[limit]) for limit in step.arguments[1:3])
    limits = np.broadcast_arrays(low, high, np.zeros((1,) * (scope.depth + 1)))[:2]
    nodes, weights = (
        np.moveaxis(each, -1, 0) for each in np.broadcast_arrays(*quadrature(*limits))
    )
    return nodes, weights
