"""The ray on which the setting stays, and the instance may be ever more extreme.

A ratio that is unbounded over a space is as high as the search can push it at every setting, so
no sweep shows it growing.
"""

import math

import numpy as np

from ...verdicts.stronger.readings import Readings
from ..instances.moves import FULL_EXTREMITY
from ..instances.recipe import EXTREMITY
from .region import AllowedRegion
from .steering import STATIONS, AimedPath

LEAST_EXTREMITY = 10
NEAR_THE_WORST = math.log(3)


def toward_extremes(region: AllowedRegion, declared: Readings, side: int) -> AimedPath:
    """At the one of the worst settings that is least far out.

    The worst instance is often as extreme as the sizes are large, like p = 1/n, and small sizes
    leave room to see the ratio level off beyond it.
    """
    rate = region.experiment.statement.bound().rate
    excess = np.nan_to_num(declared.excess(rate, side), nan=-np.inf)
    positions = region.position(declared.columns).reshape(len(excess), len(region.axes))
    outward = np.where(region.grows, positions, 1 - positions) @ region.span
    index = np.argmin(np.where(excess >= excess.max() - NEAR_THE_WORST, outward, np.inf))
    point = region.point({name: declared.columns[name][index] for name in region.design.axes})
    levels = LEAST_EXTREMITY * (FULL_EXTREMITY / LEAST_EXTREMITY) ** STATIONS
    points = tuple({**point, EXTREMITY: float(f"{level:.2g}")} for level in levels)
    return AimedPath("ever more extreme instances", positions[index], positions[index], points)
