"""The ratio's trend along each direction, and how much of it the bound will absorb."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np

from ...formulas.rate import Condition
from ..data.arrays import Floats
from ..data.design import MIN_SPAN
from ..data.directions import Layout
from ..data.estimates import estimate
from ..data.lines import Lines
from ..data.profile import Cells, Profile, cells_of, profile_of, worst_first
from ..data.ratios import Ratios
from .beyond_data import (
    BEND_HORIZON,
    MAX_LINES,
    bound_slopes,
    broken_condition,
    comoving_directions,
)
from .slopes import Slopes

EARLIER = 0.3  # of a line's length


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

    @property
    def measurable(self) -> bool:
        return len(self.profile.position) >= 2

    @property
    def levels_needed(self) -> int:
        return 3 if self.cells.replicated or self.lines.shape[0] >= 3 else 5

    @property
    def testable(self) -> bool:
        """Whether the design is long enough along this direction to decide anything."""
        return self.lines.span >= MIN_SPAN and self.lines.shape[1] >= self.levels_needed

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

    def slope_absorbed_by_bound(self, length: float) -> float:
        """How much of the slope over the last stretch would go if the range went on.

        A term of the bound that has not yet taken over lets a true ratio rise for a while. That
        does not count if the pooled lines rise just as much where it has taken over already.
        """
        end = float(self.profile.position[-1])
        eventual = self._bound_slopes(BEND_HORIZON - 1, BEND_HORIZON)
        bends = self.ratios.side * (eventual - self._bound_slopes(end - length, end))
        bends = np.sort(bends[np.isfinite(bends)])
        lesser_half = bends[: max(len(bends) // 2, 3)]
        return float(max(lesser_half.mean(), 0.0) if len(bends) else 0.0) + self.slope_offset

    @cached_property
    def _bound_slopes(self) -> Callable[[float, float], Floats]:
        rate, members = self.ratios.bound.rate, self.profile.members
        return cache(partial(bound_slopes, rate, self.lines, members))

    @cached_property
    def below_earlier_level(self) -> bool:
        """Whether the far end stays under a ratio that is seen well before it, on any line."""
        design, lines, side = self.ratios.design, self.lines, self.ratios.side
        line = self.profile.members[0]
        reach = np.nan_to_num(design.coordinates) @ lines.powers / (lines.powers @ lines.powers)
        earlier = reach <= reach[lines.ends[line]] - EARLIER * lines.span
        found = estimate(self.ratios, design.point, len(design.ranks))
        surely = side * np.log(found.value) - 2.5 * np.sqrt(found.variance) / found.value
        last = side * np.log(self.cells.value[line, -2:])
        return bool(np.fmax.reduce(last) <= np.fmax.reduce(surely[earlier], initial=-np.inf) + 0.1)


def trends_of(ratios: Ratios, layout: Layout) -> list[Trend]:
    """Single axes come first. A joint direction that leaves the conditions is left out."""
    single = [_trend(ratios, lines) for lines in layout.single]
    joint = [_trend(ratios, lines) for lines in layout.joint]
    return [_within_conditions(trend, single) for trend in single] + [
        t for t in joint if t.leaves is None
    ]


def _trend(ratios: Ratios, lines: Lines) -> Trend:
    cells = cells_of(ratios, lines)
    profile = profile_of(cells, ratios.side, worst_first(cells, ratios.side))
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
