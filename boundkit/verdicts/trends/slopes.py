"""How steep a profile is, over the whole of it and over each half."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from ..data.arrays import Mask
from ..data.profile import Profile, far_half
from ..findings import Exponent
from ..thresholds import MIN_RISE
from .posterior import Posterior

MISFIT_LEVEL = 0.05
TURN_LEVEL = 0.005  # at which one step is a clear rise or fall
BUMPY = 3.0  # times the variance that the replicates show


@dataclass(frozen=True)
class Slope:
    value: float
    error: float
    freedom: float
    length: float  # of the stretch

    def margin(self, level: float) -> float:
        """The half-width that leaves this chance on one side."""
        return float(-special.stdtrit(self.freedom, level) * self.error)

    def low(self, level: float = 0.05) -> float:
        return self.value - self.margin(level)

    def high(self, level: float = 0.05) -> float:
        return self.value + self.margin(level)


@dataclass(frozen=True, eq=False)
class Slopes:
    """The slopes of a profile with at least two steps."""

    profile: Profile

    @cached_property
    def whole(self) -> Slope:
        return self._over(np.ones(len(self.profile.position), dtype=bool))

    @cached_property
    def far(self) -> Slope:
        return self._over(far_half(self.profile.position))

    @cached_property
    def near(self) -> Slope:
        return self._over(far_half(-self.profile.position[::-1])[::-1])

    @cached_property
    def since_trough(self) -> Slope:
        """From the lowest step on; over the last one, if that is the lowest."""
        height = self.profile.height
        return self._over(np.arange(len(height)) >= min(height.argmin(), len(height) - 2))

    @cached_property
    def straight(self) -> bool:
        """Whether the two halves have the same slope, as far as the noise can tell."""
        gap = abs(self.far.value - self.near.value)
        return gap <= 1.5 * np.hypot(self.far.error, self.near.error)

    @property
    def best(self) -> Slope:
        """The slope to report: the far half's, or the whole line's where that is the same."""
        return self.whole if self.straight else self.far

    @property
    def far_as_sampled(self) -> Slope:
        """The far half's average slope with its sampling error alone, bumps and all."""
        error = self.far.error / np.sqrt(self._noise[0])
        return replace(self.far, error=float(error), freedom=self.profile.freedom)

    @cached_property
    def posterior(self) -> Posterior:
        return Posterior(self.profile)

    @property
    def final(self) -> float:
        """The smoothed slope of the last step."""
        return float(np.diff(self.posterior.smoothed)[-1] / np.diff(self.profile.position)[-1])

    @property
    def rise(self) -> float:
        """How far the smoothed profile ends above its lowest step."""
        return float(self.posterior.smoothed[-1] - self.posterior.smoothed.min())

    @property
    def past_its_peak(self) -> bool:
        """Whether it is one hump, clearly on its way down: a shape that the fitted curves lack."""
        profile = self.profile
        steps = np.diff(profile.height)
        errors = np.sqrt(profile.variance[1:] + profile.variance[:-1])
        margins = -special.stdtrit(profile.freedom, TURN_LEVEL) * errors
        rises, falls, peak = steps > margins, steps < -margins, int(profile.height.argmax())
        one_hump = not falls[:peak].any() and not rises[peak:].any()
        falling = len(steps) >= 2 and falls[-2:].all() and steps[-2:].sum() <= -2 * MIN_RISE
        return bool(one_hump and falling)

    @property
    def bumpy(self) -> bool:
        """Whether the profile has kinks or bumps that are neither noise nor a smooth curve."""
        return self._noise[0] > BUMPY

    @cached_property
    def _noise(self) -> tuple[float, float]:
        """The factor on the variances, and its freedom: above 1 if no smooth curve fits."""
        spare, freedom = len(self.profile.position) - 3, self.profile.freedom
        if spare < 1 or self.profile.runs is not None:
            return 1.0, freedom
        excess = self.posterior.misfit / spare
        if special.fdtrc(spare, freedom, excess) > MISFIT_LEVEL:
            return max(1.0, excess), freedom
        return excess, spare if excess > 4 else min(freedom, 3.0 * spare)

    def _over(self, stretch: Mask) -> Slope:
        position, weights = self.profile.position[stretch], 1 / self.profile.variance[stretch]
        centred = position - np.average(position, weights=weights)
        precision = weights @ centred**2
        shares = np.zeros(len(stretch))
        shares[stretch] = weights * centred / precision
        factor, freedom = self._noise
        variance = factor / precision
        if self.profile.runs is not None:
            covariance, freedom = self.posterior.covariance
            of_increments = shares.cumsum()[:-1]
            variance = of_increments @ covariance @ of_increments
        return Slope(
            value=float(shares @ self.profile.height),
            error=float(np.sqrt(variance)),
            freedom=freedom,
            length=float(np.ptp(position)),
        )


def exponent_of(slope: Slope, sign: float = 1.0, shift: float = 0.0) -> Exponent:
    centre, margin = sign * slope.value + shift, slope.margin(0.025)
    return Exponent(centre, centre - margin, centre + margin)
