"""How much faster than a rate a quantity may grow while it stays within a constant of it.

`a + b` and `300*a + b` are the same claim, so a measurement that follows one term where another
dominates the formula is no failure.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ...formulas.evaluation import evaluate
from ...formulas.rate import Rate
from ...formulas.tree import Apply, Node
from ...verdicts.data.arrays import Floats
from ...verdicts.stronger.places import argument_powers

WEIGHT = 300  # by how much the hidden constants of two terms may differ
HIDDEN_LOGS = 3  # powers of each axis' logarithm that Õ may hide

# A node's values along a path, and the least and the most that its log may grow in each step.
Steps = tuple[Floats, Floats, Floats]


def allowed_growth(rate: Rate, values: Mapping[str, Floats], side: int) -> Floats:
    """How far the log of the ratio may rise in each step along the last axis of the values."""
    shape = np.broadcast_shapes(*(np.shape(value) for value in values.values()))
    with np.errstate(all="ignore"):
        value, least, most = _steps(rate._expanded, values, {})
        allowed = side * ((most if side > 0 else least) - _growth(value))
        for name in rate.symbols if rate.up_to_logs else ():
            logs = np.maximum(np.abs(np.log(values[name])), 1)
            allowed = allowed + HIDDEN_LOGS * np.maximum(_growth(logs), 0)
    return np.broadcast_to(np.fmax(allowed, 0), (*shape[:-1], shape[-1] - 1))


def _growth(value: Floats) -> Floats:
    return np.log(value[..., 1:] / value[..., :-1]) if np.ndim(value) else np.zeros(())


def _steps(node: Node, values: Mapping[str, Floats], known: dict[Node, Steps]) -> Steps:
    """`known` holds the parts seen so far, since a sub-rate may recur many times."""
    if node in known:
        return known[node]
    powers = _powers_of_parts(node)
    if not isinstance(node, Apply) or not powers:
        value = evaluate(node, values)
        growth = _growth(value)
        growth = np.where(np.isfinite(growth), growth, 0)
        return known.setdefault(node, (value, growth, growth))
    parts = [_steps(argument, values, known) for argument in node.arguments[: len(powers)]]
    if node.operation in ("add", "min", "max"):
        return known.setdefault(node, _reweighed(node.operation, parts))
    value, least, most = np.ones(()), np.zeros(()), np.zeros(())
    for (own, low, high), power in zip(parts, powers, strict=True):
        value = value * own**power
        least = least + power * (low if power > 0 else high)
        most = most + power * (high if power > 0 else low)
    return known.setdefault(node, (value, least, most))


@lru_cache(maxsize=4096)
def _powers_of_parts(node: Node) -> tuple[float, ...]:
    return tuple(map(float, argument_powers(node))) if _has_choices(node) else ()


def _has_choices(node: Node) -> bool:
    return isinstance(node, Apply) and (
        node.operation in ("add", "min", "max") or any(map(_has_choices, node.arguments))
    )


def _reweighed(operation: str, parts: list[Steps]) -> Steps:
    """The extremes of growth, as each term or branch in turn is given more weight."""
    combine = {"add": np.add, "min": np.minimum, "max": np.maximum}[operation]
    sizes = np.array(np.broadcast_arrays(*(part[0] for part in parts)))
    if sizes.ndim == 1:
        return combine.reduce(sizes), np.zeros(()), np.zeros(())
    before, favour = sizes[..., :-1], 1 / WEIGHT if operation == "min" else WEIGHT
    whole, extremes = combine.reduce(before), []
    for index, pick in ((1, np.fmin), (2, np.fmax)):
        after = np.array([size * np.exp(part[index]) for size, part in zip(before, parts)])  # noqa: B905
        ratios = combine(combine.reduce(after), favour * after) / combine(whole, favour * before)
        extremes.append(np.log(pick(pick.reduce(ratios), combine.reduce(after) / whole)))
    return combine.reduce(sizes), extremes[0], extremes[1]
