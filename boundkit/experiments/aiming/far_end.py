"""Whether the ratio along one ray is still growing where the ray ends."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ...formulas.rate import Rate
from ...verdicts.data.arrays import Floats
from ...verdicts.stronger.readings import Readings
from ...verdicts.thresholds import DOUBLE_FLOOR, MIN_RISE
from .allowance import allowed_growth
from .steering import QUARTERS, STATIONS

POWER_RISE = MIN_RISE  # the least rise that counts as a power, as on the declared sweep
# Far past the declared sweep transients are over, and a logarithm's growth is enough. Over the
# last quarter of a ray from 100 to 1e16, log(n) rises by 0.25 in the log.
LOG_RISE, LOG_RISE_IN_ALL = 0.15, 0.5
STEADY = 0.7  # the share of the earlier slope that the last quarter must keep
STEADY_AT_THE_END = 0.5  # and the last eighth, of the slope of the eighth before it
DOUBT = 2.0  # standard errors within which a rise may hide
# A measurement this small that has stopped falling is taken for rounding.
ROUNDING_FLOOR = math.log(DOUBLE_FLOOR)


class RayState(IntEnum):
    LEVEL = 0  # no lasting rise
    SUSPECT = 1  # more trials could show lasting growth
    GROWING = 2


@dataclass(frozen=True, eq=False)
class RayProfile:
    """The log ratio at a ray's stations, less what other weights on the terms would explain."""

    stations: Floats
    net: Floats
    errors: Floats
    long: bool  # the ray ends far past the declared sweep
    rounded: bool
    complete: bool  # no axis on it could go further

    @classmethod
    def of(
        cls, readings: Readings, rate: Rate, side: int, long: bool, complete: bool
    ) -> "RayProfile":
        excess, logs = readings.excess(rate, side), readings.logs[side]
        allowed = allowed_growth(rate, readings.columns, side)
        stations = STATIONS if len(excess) == len(STATIONS) else QUARTERS
        net = excess - np.concatenate([[0], np.cumsum(allowed)])
        with np.errstate(all="ignore"):
            measured, (before, last) = logs[-1] - logs[-2], np.diff(excess[-3:])
        # The bound went on falling, and the measurement stopped or only now parted from it.
        stopped = last > 1 and (abs(measured) < 0.5 or before < last / 4)
        rounded = side > 0 and logs[-1] < ROUNDING_FLOOR and stopped and stations is STATIONS
        return cls(stations, net, readings.errors[side], long, bool(rounded), complete)

    def rise(self, start: int, end: int = -1) -> tuple[float, float]:
        """With its standard error. It is NaN from a station at which nothing was seen."""
        rise = float(self.net[end]) - float(self.net[start])
        error = math.hypot(self.errors[end], self.errors[start])
        return rise if math.isfinite(rise) else math.nan, error

    @property
    def total(self) -> float:
        """The rise from the lowest station to the end."""
        return max((r for r, _ in map(self.rise, range(4)) if not math.isnan(r)), default=0)

    @property
    def rises_to_the_end(self) -> bool:
        """Clearly, though perhaps ever more slowly."""
        late, error = self.rise(3)
        return self.total >= POWER_RISE and late - DOUBT * error >= LOG_RISE and not self.rounded

    def state(self, sure: float) -> RayState:
        """Growth must stand `sure` standard errors clear of half the least rise that counts."""
        if self.net[-1] == np.inf:
            return RayState.GROWING
        if self.rounded:
            return RayState.LEVEL
        states = [self._as_power(start, sure) for start in range(3)]
        least = LOG_RISE if self.long else POWER_RISE
        if self.total >= (LOG_RISE_IN_ALL if self.long else 0.6 * POWER_RISE):
            states.append(self._over_last_quarter(least, sure))
        return max(states)

    def _as_power(self, start: int, sure: float) -> RayState:
        (total, total_error), (late, late_error) = self.rise(start), self.rise(3)
        kept, kept_error = self._slope_kept(start, 3, STEADY)
        if not total >= 0.6 * POWER_RISE or not kept + DOUBT * kept_error >= 0:
            return RayState.LEVEL
        if len(self.stations) > len(QUARTERS):
            at_end, end_error = self._kept_at_the_end()
            if at_end + end_error < 0:
                return RayState.SUSPECT if at_end + DOUBT * end_error >= 0 else RayState.LEVEL
        risen = total >= POWER_RISE and total - sure * total_error >= POWER_RISE / 2
        if risen and late >= (sure - 0.5) * late_error and kept >= 0:
            return RayState.GROWING
        return RayState.SUSPECT if total + DOUBT * total_error >= POWER_RISE else RayState.LEVEL

    def _over_last_quarter(self, least: float, sure: float) -> RayState:
        late, error = self.rise(3)
        if not late + DOUBT * error >= least or not (self.long or late >= 0.6 * least):
            return RayState.LEVEL
        if len(self.stations) == len(QUARTERS):
            return RayState.SUSPECT
        (last, last_error), (kept, kept_error) = self.rise(4), self._kept_at_the_end()
        if not kept + DOUBT * kept_error >= 0:
            return RayState.LEVEL
        risen = late >= least and late - sure * error >= least / 2
        # An axis that could go further may be levelling off just here, so it must show more.
        caution = 1 if self.long and self.complete else 2
        lasting = last >= caution * last_error and kept + kept_error / caution >= 0
        return RayState.GROWING if risen and lasting else RayState.SUSPECT

    def _kept_at_the_end(self) -> tuple[float, float]:
        return self._slope_kept(3, 4, STEADY_AT_THE_END if self.complete else STEADY)

    def _slope_kept(self, start: int, middle: int, share: float) -> tuple[float, float]:
        """The rise after `middle`, less that share of what the slope before it would give."""
        first, second, last = self.stations[[start, middle, -1]]
        weight = share * (last - second) / (second - first)
        kept = self.rise(middle)[0] - weight * self.rise(start, middle)[0]
        errors = self.errors[[start, middle, -1]] * [weight, 1 + weight, 1]
        return kept, float(np.linalg.norm(errors))
