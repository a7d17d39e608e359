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
from ..thresholds import POWER_SCALE, TIGHT_PRIOR
from .noise import noise_models
from .prior import log_prior, transients_at

NO_WEIGHT = 1e-7


@dataclass(frozen=True, eq=False)
class _Weights:
    """Matrices of noise models by transients."""

    tight: Floats  # the weight of the curve whose power is zero
    free: Floats  # the weight of all other powers together, which follow Student's t
    scale: Floats
    freedom: Floats


class Posterior:
    """Generalised least squares for every transient under every model of the noise."""

    def __init__(self, profile: Profile) -> None:
        self._noise = noise_models(profile)
        self._position, self._height = profile.position, profile.height
        self._transients = transients_at(profile.position)
        roots = np.linalg.cholesky(self._noise.covariance)
        whiten = np.linalg.inv(roots).transpose(0, 2, 1)
        self._log_volume = np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
        self._followed = np.arange(len(profile.position) - 1) >= self._noise.skipped[:, None]
        followed = self._followed[:, None, :]
        along = (followed * np.diff(profile.position)) @ whiten
        rest = (np.diff(profile.height) - followed * np.diff(self._transients)) @ whiten
        self._precision = (along**2).sum(axis=2)
        self._powers = (rest * along).sum(axis=2) / self._precision
        self._misfits = ((rest - self._powers[..., None] * along) ** 2).sum(axis=2)

    @property
    def misfit(self) -> float:
        """The chi-square of the curve that fits best, if the noise is as measured."""
        return float(self._misfits[0].min())

    def chance_above(self, slope: float) -> float:
        """The weight of the curves that end up steeper than this."""
        found = self._weights
        model, _ = matters = np.nonzero(found.free > NO_WEIGHT)
        scores = (self._powers[matters] - slope) / found.scale[matters]
        above = found.free[matters] @ special.stdtr(found.freedom[model, 0], scores)
        return float(above + found.tight.sum() * (slope < 0))

    @cached_property
    def smoothed(self) -> Floats:
        """The weighted mean of the curves at each step, up to a constant."""
        found = self._weights
        weights, lengths = found.tight + found.free, np.diff(self._position)
        power = (found.free * self._powers).sum(axis=1, keepdims=True)
        fitted = weights @ np.diff(self._transients) + power * lengths
        seen = weights.sum(axis=1, keepdims=True) * np.diff(self._height)
        return np.append(0.0, np.where(self._followed, fitted, seen).sum(axis=0).cumsum())

    @cached_property
    def covariance(self) -> tuple[Floats, float]:
        """The weighted mean covariance of the increments, and its degrees of freedom."""
        found = self._weights
        weights = (found.tight + found.free) * (self._noise.skipped == 0)[:, None] + 1e-300
        weights /= weights.sum()
        factors = (weights * found.scale**2 * self._precision).sum(axis=1)
        freedom = float((weights * found.freedom).sum())
        return np.einsum("m,mij", factors, self._noise.covariance), freedom

    @cached_property
    def _weights(self) -> _Weights:
        freedom = self._noise.freedom[:, None]
        half = (freedom + len(self._position) - 1) / 2
        common = (self._noise.log_weight - self._log_volume)[:, None]
        common = common + log_prior(self._transients) + freedom / 2 * np.log(freedom)
        common += special.gammaln(half) - special.gammaln(freedom / 2)
        spread = freedom + self._misfits
        tight = np.log(TIGHT_PRIOR) - half * np.log(spread + self._precision * self._powers**2)
        scale = np.sqrt(spread / self._precision / (2 * half - 1))
        width = np.hypot(POWER_SCALE, scale)
        free = np.log((1 - TIGHT_PRIOR) / np.pi * width / (width**2 + self._powers**2))
        free += special.betaln(0.5, half - 0.5) - half * np.log(spread)
        free += np.log(spread / self._precision) / 2
        logs = common + np.array([tight, free])
        weights = np.exp(logs - logs.max())
        tight, free = weights / weights.sum()
        return _Weights(tight, free, scale, 2 * half - 1)
