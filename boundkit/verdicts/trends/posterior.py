"""Weigh smooth curves through a profile, to see what its slope may settle to beyond the data.

Each curve is a power times a transient. The power is exactly zero with a fixed prior weight,
since a true bound is often tight, and otherwise has a Cauchy prior.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from ..data.arrays import Floats
from ..data.profile import Profile
from .prior import PRIOR, transients_at

TIGHT_PRIOR = 0.45
POWER_SCALE = 0.3
MOST_FREEDOM = 30.0


@dataclass(frozen=True, eq=False)
class _Posterior:
    """Matrices of noise models by transients."""

    tight: Floats  # the weight of the curve whose power is zero
    free: Floats  # the weight of all other powers together, which follow Student's t
    scale: Floats
    freedom: Floats


class Curves:
    def __init__(self, profile: Profile) -> None:
        weights = 1 / profile.variance
        shares = weights / weights.sum()
        transients = transients_at(profile.position)
        self._transients = transients - (transients @ shares)[:, None]
        self._position = profile.position - profile.position @ shares
        self._precision = float(weights @ self._position**2)
        self._freedom = min(profile.freedom, MOST_FREEDOM)
        rest = profile.height - profile.height @ shares - self._transients
        self._powers = rest @ (weights * self._position) / self._precision
        self._misfits = (rest - np.outer(self._powers, self._position)) ** 2 @ weights

    @property
    def misfit(self) -> float:
        """The chi-square of the curve that fits best."""
        return float(self._misfits.min())

    def chance_above(self, slope: float) -> float:
        """The weight of the curves that end up steeper than this."""
        found = self._posterior
        above = special.stdtr(found.freedom, (self._powers - slope) / found.scale)
        return float((found.free * above).sum() + found.tight.sum() * (slope < 0))

    @cached_property
    def smoothed(self) -> Floats:
        """The weighted mean of the curves at each step, up to a constant."""
        found = self._posterior
        power = (found.free * self._powers).sum()
        return (found.tight + found.free).sum(axis=0) @ self._transients + power * self._position

    @cached_property
    def _posterior(self) -> _Posterior:
        # Mostly the noise is as measured; sometimes the curve has bumps that no transient explains.
        noises = np.array([(0.9, self._freedom, 1.0), (0.1, 1.0, 4.0)])
        prior, freedom, variance = noises.T[..., None]
        half, base = (freedom + len(self._position) - 1) / 2, freedom * variance
        common = np.log(prior * PRIOR) + freedom / 2 * np.log(base)
        common += special.gammaln(half) - special.gammaln(freedom / 2)
        spread = base + self._misfits
        tight = np.log(TIGHT_PRIOR) - half * np.log(spread + self._precision * self._powers**2)
        scale = np.sqrt(spread / self._precision / (2 * half - 1))
        width = np.hypot(POWER_SCALE, scale)
        free = np.log((1 - TIGHT_PRIOR) / np.pi * width / (width**2 + self._powers**2))
        free += special.betaln(0.5, half - 0.5) - half * np.log(spread)
        free += np.log(spread / self._precision) / 2
        logs = common + np.array([tight, free])
        weights = np.exp(logs - logs.max())
        tight, free = weights / weights.sum()
        return _Posterior(tight, free, scale, 2 * half - 1)
