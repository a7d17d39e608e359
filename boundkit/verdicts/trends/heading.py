"""Where the slopes of exact data are heading, by Aitken's extrapolation of the last three."""

from dataclasses import dataclass

import numpy as np

from ..data.arrays import Floats
from ..data.profile import Profile
from ..thresholds import (
    DYING_SHARE,
    DYING_SLOPE,
    LEAST_CHANGE,
    MIN_LEVELS_IF_PRECISE,
    NEGLIGIBLE,
    STEADY_SHARE,
    STEADY_STRETCHES,
    STRETCHES,
    ZIGZAG_SHARE,
)
from .slopes import Slope


@dataclass(frozen=True)
class Heading:
    """The least and the most that the slope can settle to, and how far the ratio has risen."""

    low: float
    high: float
    rise: float
    last: Slope  # over the last stretch; its interval is as wide as the last change


def heading_of(profile: Profile) -> Heading | None:
    """None where there are too few levels, or the last slopes zigzag."""
    position, height = profile.position, profile.height
    if len(position) < MIN_LEVELS_IF_PRECISE:
        return None
    picked = len(position) - 1 - max(len(position) // STRETCHES, 1) * np.arange(3, -1, -1)
    slopes = np.diff(height[picked]) / np.diff(position[picked])
    earlier, later = np.diff(slopes)
    last, rise = float(slopes[-1]), float(height[-1] - height.min())
    steady = abs(later) <= max(STEADY_SHARE * abs(last), LEAST_CHANGE)
    if not steady and -later / earlier > ZIGZAG_SHARE and abs(earlier) > LEAST_CHANGE:
        return None
    # A slope that climbs is followed for one more stretch: it may be nearing zero from below.
    change = min(_remaining(slopes, position[picked]), max(later, 0))
    length = float(np.diff(position[picked])[-1])
    followed = STEADY_STRETCHES * max(profile.span / STRETCHES / length, 1)
    limit = last + (max(change, -followed * abs(later)) if steady else change)
    peak = (np.diff(height) / np.diff(position)).max()
    dying = last < min(DYING_SLOPE, peak / 2) and -np.inf < limit < DYING_SHARE * last
    high = min(last, 0.0) if dying else max(last, limit - NEGLIGIBLE)
    shown = Slope(last, abs(float(later)) / 2, np.inf, length)
    return Heading(float(min(slopes[1], last, limit)), float(high), rise, shown)


def _remaining(slopes: Floats, position: Floats) -> float:
    """The change still to come, if changes shrink geometrically; infinite if they do not."""
    gaps = np.diff(position[1:] + position[:-1]) / 2
    earlier, later = np.diff(slopes) / gaps
    if earlier * later <= 0:
        return 0.0 if abs(later) <= abs(earlier) else float(np.copysign(np.inf, later))
    shrinkage = (later / earlier) ** (gaps[1] / gaps.mean())
    change = later * gaps[1]
    return float(change * shrinkage / (1 - shrinkage) if shrinkage < 1 else change * np.inf)
