"""How badly an instance strains the bound, on the search's own trials."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...running.blocks import Measured
from ...statements.bound import Bound

UNUSABLE = -math.inf


def badness(bound: Bound, numbers: Mapping[str, Any], measured: Measured) -> float:
    """Higher is worse for the bound. It discounts luck, which fresh trials would not repeat."""
    side = -1 if bound.direction == "lower" else 1
    limits = np.asarray(bound.rate(**{**numbers, **measured}))
    if not np.all((limits > 0) & (limits < np.inf)):
        return UNUSABLE
    ratios = np.clip(side * measured["value"] / limits, -1e150, 1e150)
    if bound.probability is None:
        spread = ratios.std() / math.sqrt(max(len(ratios) - 1, 1))
        return float(ratios.mean() - 0.9 * spread)
    # A quantile is highest at the edge of a cliff, so one at twice the tail keeps back from it.
    tail = 1 - float(bound.probability(**numbers))
    level = float(np.quantile(ratios, 1 - min(2 * tail, (1 + tail) / 2), method="lower"))
    if bound.constant is None:
        return level
    # With a stated constant what counts is how often it fails. The level only breaks ties.
    failures = np.count_nonzero(ratios > side * bound.constant * (1 + side * 1e-9))
    return (failures + math.atan(level / bound.constant) / 4) / len(ratios)
