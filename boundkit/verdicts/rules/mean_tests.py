"""t tests of groups of independent ratios against a stated constant, widened for skew."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from ...display.blocks import number
from ..data.arrays import Floats, Ints, group_mean
from ..data.estimates import Estimates, means
from ..data.ratios import Ratios
from ..thresholds import AMPLE_TRIALS, ASSUMED_SKEW, SKEW_WIDENING


@dataclass(frozen=True, eq=False)
class MeanTests:
    ratios: Ratios
    values: Floats
    groups: Ints
    clusters: Ints | None = None

    @cached_property
    def found(self) -> Estimates:
        return means(self.values, self.groups, int(self.groups.max()) + 1, self.clusters)

    @property
    def excess(self) -> Floats:
        """How far each mean is beyond the constant."""
        return self.ratios.side * (self.found.value - self.ratios.threshold)

    def sure_excess(self, level: float) -> Floats:
        """The least that the excess can be, with this chance of error over all the groups."""
        few = self._errors[1] + 1 < AMPLE_TRIALS
        few &= self.ratios.design.runs is None or self.ratios.side < 0  # errors skew upward
        adverse = np.maximum(-self._skew, np.where(few, ASSUMED_SKEW, 0.0))
        return self.excess - self._margin(level / len(adverse), adverse)

    @property
    def doubt(self) -> Floats:
        """How much larger each excess can be, at 95%."""
        return self._margin(0.05, self._skew / 3)

    def describe(self, group: int) -> str:
        (error, freedom), constant = self._errors, self.ratios.constant
        half_width = -special.stdtrit(freedom[group], 0.025) * error[group] / constant
        mean = self.found.value[group] / constant
        return f"{number(mean, 4)} ± {number(half_width, 2)} times the bound"

    def pooled_excess(self, level: float) -> str | None:
        """If every group obeys the bound, so does their average, which is far less noisy."""
        found, side, constant = self.found, self.ratios.side, self.ratios.constant
        known = np.isfinite(found.value + found.variance)
        if known.sum() < 2 or not found.variance[known].any():
            return None
        shares = found.count[known] / found.count[known].sum()
        mean, parts = shares @ found.value[known], shares**2 * found.variance[known]
        freedom = parts.sum() ** 2 / (parts**2 / found.freedom[known]).sum()  # Satterthwaite's
        residuals = (self.values - found.value[self.groups])[known[self.groups]]
        adverse = max(-side * np.mean(residuals**3) / np.mean(residuals**2) ** 1.5, 0.0)
        widening = 1 + SKEW_WIDENING * (adverse + 0.3) / np.sqrt(found.freedom[known].sum())
        error = np.sqrt(parts.sum())
        margin = -special.stdtrit(freedom, level) * error * widening
        if not side * (mean - self.ratios.threshold) > margin:
            return None
        half_width = -special.stdtrit(freedom, 0.025) * error / constant
        return f"{number(mean / constant, 4)} ± {number(half_width, 2)} times the bound"

    def _margin(self, level: float, against: Floats) -> Floats:
        error, freedom = self._errors
        widening = 1 + SKEW_WIDENING * np.maximum(against, 0) / np.sqrt(freedom + 1)
        return -special.stdtrit(freedom, level) * error * widening

    @cached_property
    def _errors(self) -> tuple[Floats, Floats]:
        """Standard errors and their freedom. A group with few trials borrows the others' noise."""
        found = self.found
        known = np.isfinite(found.variance) & np.isfinite(found.value) & (found.value != 0)
        relative = (found.variance * found.count / found.value**2)[known]
        typical = float(np.median(relative)) if known.any() else 0.0
        borrowed = typical * np.nan_to_num(found.value, posinf=0, neginf=0) ** 2 / found.count
        few = (found.freedom + 1 < AMPLE_TRIALS) | ~np.isfinite(found.variance)
        variance = np.where(few, np.fmax(found.variance, borrowed), found.variance)
        if not found.freedom.any():
            variance = np.full(len(variance), np.inf)  # every group is a single cluster
        return np.sqrt(variance), np.maximum(found.freedom, 1.0)

    @cached_property
    def _skew(self) -> Floats:
        """Positive where the long tail points beyond the bound."""
        residuals = self.values - self.found.value[self.groups]
        standard = residuals / np.sqrt(group_mean(self.groups, residuals**2))[self.groups]
        return self.ratios.side * np.nan_to_num(group_mean(self.groups, standard * standard**2))
