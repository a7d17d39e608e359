"""The ratio's trend along each direction, and how much of it the bound will absorb."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np

from ...formulas.rate import Condition
from ..data.arrays import Floats
from ..data.cells import Cells, cells_of
from ..data.directions import Layout
from ..data.lines import Lines
from ..data.profile import Profile, profile_of, worst_first
from ..data.ratios import Ratios
from ..thresholds import (
    BEND_HORIZON,
    MIN_LEVELS,
    MIN_LEVELS_IF_NOISY,
    MIN_LEVELS_IF_PRECISE,
    MIN_SPAN,
    MIN_SPAN_IF_EXACT,
    PRECISE,
    USUAL_SPAN,
)
from .beyond_data import MAX_LINES, bound_slopes, broken_condition, comoving_directions
from .heading import Heading, heading_of
from .slopes import Slope, Slopes

END = 0.1  # a stretch so short that it gives the slope at the far end


@dataclass(frozen=True, eq=False)
class Trend:
    ratios: Ratios
    cells: Cells
    profile: Profile
    # The condition that this direction leaves, if no other axis can come along to keep it.
    leaves: Condition | None = None
    # How much the ratio's slope drops when other axes do come along.
    slope_offset: float = 0.0

    @property
    def lines(self) -> Lines:
        return self.cells.lines

    @cached_property
    def slopes(self) -> Slopes:
        return Slopes(self.profile)

    @cached_property
    def heading(self) -> Heading | None:
        """Where the slopes are heading, if the data are exact and smooth."""
        return heading_of(self.profile) if self.cells.exact else None

    @property
    def slope(self) -> Slope:
        """The slope to report."""
        return self.slopes.best if self.heading is None else self.heading.last

    @property
    def growth(self) -> Slope:
        """The slope to report of a violation: the first of three that clearly shows growth."""
        if self.heading is not None or self.ratios.bound.direction == "vanishes":
            return self.slope
        slopes = (self.slope, self.slopes.whole, self.slopes.since_trough)
        return max(slopes, key=lambda slope: slope.low(0.025) > 0)

    @property
    def slope_unit(self) -> float:
        """The factor on every threshold of slope. Over many steps a small one adds up to much."""
        return 1.0 if self.lines.per_step is None else min(USUAL_SPAN / self.lines.span, 1.0)

    @property
    def rise(self) -> float:
        """How far the log ratio ends above its lowest step."""
        return self.slopes.rise if self.heading is None else self.heading.rise

    @property
    def measurable(self) -> bool:
        return len(self.profile.position) >= 2

    @property
    def levels_needed(self) -> int:
        inferred = self.cells.exact and not self.ratios.design.sample.exact
        if (self.cells.replicated and not inferred) or self.lines.shape[0] >= MIN_LEVELS:
            return MIN_LEVELS
        precise = self.measurable and self.profile.variance.max() < PRECISE**2
        return MIN_LEVELS_IF_PRECISE if precise else MIN_LEVELS_IF_NOISY

    @property
    def testable(self) -> bool:
        """Whether the design is long enough along this direction to decide anything."""
        alone = self.cells.exact and len(self.lines.design.bundles) == 1
        least = MIN_SPAN_IF_EXACT if alone and self.heading else MIN_SPAN
        return self.lines.span >= least and self.lines.shape[1] >= self.levels_needed

    @property
    def resolved(self) -> bool:
        """Whether enough of that length is left once zeros are set aside."""
        long_enough = self.profile.span >= min(MIN_SPAN, 0.7 * self.lines.span)
        return self.testable and long_enough and len(self.profile.position) >= self.levels_needed

    @property
    def log_slope(self) -> float:
        """The slope that a factor log(x) has at the far end."""
        end = self.lines.ends[self.profile.members[0]]
        return 1 / max(abs(float(self.lines.design.coordinates[end, self.lines.lead])), 1.0)

    def bound_slope(self, length: float) -> float:
        """The bound's slope over the last stretch of this length, or NaN."""
        end = float(self.profile.position[-1])
        slopes = self._bound_slopes(end - length, end)
        return float(slopes[np.isfinite(slopes)].sum() / np.isfinite(slopes).sum())

    @cached_property
    def slope_absorbed_by_bound(self) -> float:
        """How much of the slope at the far end would go if the range went on.

        A term of the bound that has not yet taken over lets a true ratio rise for a while. That
        does not count if the pooled lines rise just as much where it has taken over already.
        """
        end = float(self.profile.position[-1])
        eventual = self._bound_slopes(BEND_HORIZON - 1, BEND_HORIZON)
        bends = self.ratios.side * (eventual - self._bound_slopes(end - END, end))
        bends = np.sort(bends[np.isfinite(bends)])
        lesser_half = bends[: max(len(bends) // 2, 3)]
        return float(max(lesser_half.mean(), 0.0) if len(bends) else 0.0) + self.slope_offset

    @cached_property
    def _bound_slopes(self) -> Callable[[float, float], Floats]:
        rate, members = self.ratios.bound.rate, self.profile.members
        return cache(partial(bound_slopes, rate, self.lines, members))


def trends_of(ratios: Ratios, layout: Layout) -> list[Trend]:
    """Single axes come first. A joint direction that leaves the conditions is left out."""
    single = [_trend(ratios, lines) for lines in layout.single]
    joint = [_trend(ratios, lines) for lines in layout.joint]
    return [_within_conditions(trend, single) for trend in single] + [
        t for t in joint if t.leaves is None
    ]


def _trend(ratios: Ratios, lines: Lines) -> Trend:
    cells = cells_of(ratios, lines)
    ranking = worst_first(cells, ratios.side)
    # Steps of one iteration share their noise and not their shape, so pooling would only blur.
    profile = profile_of(cells, ratios.side, ranking[: 1 if lines.across_geometric_steps else None])
    ends = lines.ends[profile.members[:MAX_LINES]]
    leaves = broken_condition(ratios.bound.conditions, ratios.design, ends, lines.powers)
    return Trend(ratios, cells, profile, leaves)


def _within_conditions(trend: Trend, single: list[Trend]) -> Trend:
    """Under d <= n, growth along d counts only as far as raising n with it does not undo it."""
    if trend.leaves is None:
        return trend
    others = [other for other in single if other.lines.lead != trend.lines.lead and other.resolved]
    conditions, members = trend.ratios.bound.conditions, trend.profile.members
    found = comoving_directions(conditions, trend.lines, members, [other.lines for other in others])
    if found is None:
        return trend
    group, power = found
    slope_offset = power * sum(_fall(others[index], trend.lines) for index in group)
    return replace(trend, leaves=None, slope_offset=slope_offset)


def _fall(comoving: Trend, leading: Lines) -> float:
    """How fast the ratio may fall along a co-moving axis, near the far end of `leading`."""
    reach = np.nan_to_num(comoving.ratios.design.coordinates[comoving.lines.ends]) @ leading.powers
    profile = profile_of(comoving.cells, comoving.ratios.side, np.argsort(-reach, kind="stable"))
    slopes = Slopes(profile) if len(profile.position) >= 2 else comoving.slopes
    stretches = [slopes.whole] if slopes.straight else [slopes.near, slopes.far]
    return max(0.0, *(slope.error - slope.value for slope in stretches))
