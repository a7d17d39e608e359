"""A ratio that rises only because one term of a loose bound is falling toward another."""

import numpy as np

from ..data.estimates import estimate
from ..thresholds import CAP_LEVEL, DOUBTFUL_SHARE, FAR_BELOW, LIMIT_HORIZON, NEGLIGIBLE, USUAL_FLAT
from .beyond_data import MAX_LINES
from .slopes import Slope
from .trend import Trend


def is_capped(trend: Trend) -> bool:
    """Whether the bound has a limit, under which the measurement will stay with room to spare."""
    ratios, lines, side = trend.ratios, trend.lines, trend.ratios.side
    if lines.per_step is not None or trend.profile.ceiling is not None:
        return False
    design, members = ratios.design, trend.profile.members[:MAX_LINES]
    here, far, farther = (
        side * np.log(ratios.bound.rate(**design.moved(lines.ends[members], lines.powers, step)))
        for step in (0.0, LIMIT_HORIZON, 2 * LIMIT_HORIZON)
    )
    # Measured columns follow the axes by fitted powers, so even a level bound drifts a little.
    level = np.all(np.abs(farther - far) < NEGLIGIBLE * LIMIT_HORIZON)
    limit = np.minimum(far, farther)
    if not level or not np.any(here - limit > NEGLIGIBLE):
        return False
    if _measurement_grows(trend):
        return False
    at_limit = side * np.log(trend.cells.value[members, -1]) + here - limit
    seen = side * np.log(estimate(ratios, design.point, len(design.ranks)).value)
    return bool(np.fmax.reduce(at_limit) < seen[np.isfinite(seen)].max() - FAR_BELOW)


def _measurement_grows(trend: Trend) -> bool:
    """Toward the bound, over the far half or over the last step."""
    profile, far = trend.profile, trend.slopes.far
    length = float(np.diff(profile.position)[-1])
    error = float(np.sqrt(profile.variance[-2:].sum())) / length
    last = Slope(float(np.diff(profile.height)[-1]) / length, error, profile.freedom, length)
    over_half, over_step = (trend.ratios.side * trend.bound_slope(s.length) for s in (far, last))
    least = max(far.low(CAP_LEVEL) + over_half, last.low(CAP_LEVEL) + over_step)
    return not (least < NEGLIGIBLE and far.value + over_half < DOUBTFUL_SHARE * USUAL_FLAT)
