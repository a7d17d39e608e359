"""Reweigh the terms and branches of a bound to fit the data.

With a hidden constant, a + b and 3a + b/2 are the same claim, as are min(a, b) and min(a, 2b).
Yet against the wrong weights a true ratio climbs from one level to another, which looks like
growth. No choice of weights can hide growth that lasts.
"""

import math

import numpy as np

from ...formulas.rate import Rate
from ...formulas.tree import (
    Apply,
    Node,
    Number,
    Symbol,
    apply,
    is_a,
    product,
    replace_symbols,
    symbols_of,
)
from ..data.arrays import Floats
from ..data.estimates import estimate
from ..data.ratios import Ratios
from ..thresholds import MOST_IF_STRICTER, MOST_PROMOTED, MOST_WEIGHT, MUST_EXPLAIN

MOST_PARTS = 40
MOST_POINTS = 600
ROUNDS = 10
SHRINKAGE = 0.02  # keeps the weights that the data say nothing about at 1
NUDGE = 1e-6  # any larger, and scaling all the weights together would seem to change the fit


def reweighed_rate(ratios: Ratios) -> Rate | None:
    """The equivalent bound that follows the data best, if it does much better than as stated."""
    sign = 0 if ratios.bound.direction == "two-sided" else ratios.side
    limits: dict[str, float] = {}
    tree = _weighted(ratios.bound.rate.expanded()._tree, sign, limits)
    if not 0 < len(limits) <= MOST_PARTS:
        return None
    names, most = list(limits), np.array(list(limits.values()))
    design, template = ratios.design, Rate(tree)
    found = estimate(ratios, design.point, len(design.ranks))
    points = np.flatnonzero((found.value > 0) & np.isfinite(found.value))
    if len(points) < len(names) + 4:
        return None
    points = points[np.linspace(0, len(points) - 1, min(len(points), MOST_POINTS)).astype(int)]
    columns = {name: column[points] for name, column in design.columns.items()}

    def log_bound(weights: Floats) -> Floats:
        """A row for each row of log weights."""
        values = template(**columns, **dict(zip(names, np.exp(weights.T[..., None]), strict=True)))
        return np.log(np.broadcast_to(values, (len(weights), len(points))))

    weights = np.zeros(len(names))
    stated = np.log(found.value[points])
    target = stated + log_bound(weights[None])[0]
    nudges = np.vstack([weights, NUDGE * np.eye(len(names))])
    shares = []  # the most that each part contributes to the bound, round by round
    for _ in range(ROUNDS):  # Gauss-Newton, with short steps because a minimum has kinks
        logs = log_bound(weights + nudges)
        if not np.isfinite(logs + target).all():
            return None
        slopes = (logs[1:] - logs[0]) / NUDGE
        shares.append(np.abs(slopes).max(axis=1))
        slopes -= slopes.mean(axis=1, keepdims=True)
        normal = slopes @ slopes.T + SHRINKAGE * np.eye(len(names))
        step = np.linalg.solve(normal, slopes @ (target - logs[0]) - SHRINKAGE * weights)
        weights = np.clip(weights + step / max(np.abs(step).max(), 1), -most, most)
    raised = shares[-1] > MOST_PROMOTED * np.maximum(shares[0], 0.01)
    if (raised & (most == MOST_WEIGHT)).any():
        return None  # the fit leans on a term that takes over only far beyond the data
    before, after = stated.var(), (target - log_bound(weights[None])[0]).var()
    noise = np.nan_to_num(np.mean(np.minimum(found.variance / found.value**2, 1)[points]))
    if not (design.replicated or design.sample.exact):
        noise = after  # single rows cannot tell it from a poor fit
    by_chance = 2 * len(names) / len(points) * after
    if not before - after > max(MUST_EXPLAIN * (before - 1.3 * noise), by_chance):
        return None
    numbers = (Number(f"{math.exp(weight):.2g}") for weight in weights)
    return Rate(replace_symbols(tree, dict(zip(names, numbers, strict=True))))


def _weighted(node: Node, sign: int, limits: dict[str, float]) -> Node:
    """Put a new symbol before each part, wherever that changes the whole by a bounded factor.

    `sign` is +1 where a larger node weakens the claim, -1 where it strengthens it, and else 0.
    """
    if not isinstance(node, Apply) or any(is_a(part, "neg") for part in node.arguments):
        return node
    first, *others = node.arguments
    if is_a(node, "mul"):
        return product(_weighted(part, sign, limits) for part in node.arguments)
    if is_a(node, "div"):
        return apply("div", _weighted(first, sign, limits), _weighted(others[0], -sign, limits))
    if is_a(node, "sqrt", "root", "pow") and not any(map(symbols_of, others)):
        falling = is_a(node, "pow") and Rate(others[0])() < 0
        return apply(node.operation, _weighted(first, -sign if falling else sign, limits), *others)
    if not is_a(node, "add", "min", "max"):
        return node
    parts = []
    for part in node.arguments:
        name = f"weight {len(limits)}"
        limits[name] = MOST_WEIGHT if sign == (-1 if is_a(node, "min") else 1) else MOST_IF_STRICTER
        parts.append(product([Symbol(name), _weighted(part, sign, limits)]))
    return apply(node.operation, *parts)
