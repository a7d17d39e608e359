"""One link at fixed sizes: what a batch of coordinates is worth, and what it costs."""

from typing import Any, NamedTuple

import numpy as np

from ..evaluating.relations import Margins, Relation
from ..evaluating.scope import Meter
from ..premises.setting import Setting, Values

# Effort is counted in units of about a microsecond, from the steps and entries that are evaluated.
_PER_CALL, _PER_STEP = 150, 14
_PER_ROW, _PER_COORDINATE, _PER_ENTRY = 0.2, 0.04, 0.02
_EXACT_PER_ROW, _EXACT_PER_CALL = 1000, 3  # how much more these cost than in floats
_MOST_ENTRIES = 2**19  # in one array of a batch: 4 MB

UNDEFINED = -2000.0  # scores of values that meet the premises are logarithms of floats, so higher
UNMET = -3000.0
VAST_RATIO = 1e12  # under a hidden constant, the right side may then be exactly zero


class Assessment(NamedTuple):
    margins: Margins
    shortfall: Any  # 0 where the premises are met, and NaN where no values could be built

    def score(self, softness: Any = 0.0) -> Any:
        """About log(lesser/greater): positive where the link fails beyond rounding.

        `softness` is added to both sides. That gives a slope where one of them is zero.
        """
        against, toward = self.margins.against, self.margins.toward
        quotient = (np.maximum(against, 0) + softness + 1e-305) / (toward + softness + 1e-305)
        score = np.log(np.clip(quotient, 1e-300, 1e300))
        score = np.where(np.isfinite(score + toward + self.margins.gap), score, UNDEFINED)
        return np.where(self.shortfall == 0, score, UNMET - np.fmin(self.shortfall, 100))


class Arena:
    def __init__(self, setting: Setting, link: Relation) -> None:
        self.setting, self.link = setting, link
        self.evaluations = 0
        meter = Meter()
        self.assess_values(setting.values_at(np.ones((1, setting.width)), meter=meter), meter)
        self.call_cost = _PER_CALL + _PER_STEP * meter.steps
        self.row_cost = _PER_ROW + _PER_COORDINATE * setting.width + _PER_ENTRY * meter.entries
        self.exact_cost = _EXACT_PER_ROW * self.row_cost + _EXACT_PER_CALL * self.call_cost
        self.most_rows = max(1, _MOST_ENTRIES // max(meter.largest, setting.width))

    def assess(self, coordinates: Any) -> Assessment:
        if len(coordinates) <= self.most_rows:
            return self.assess_values(self.setting.values_at(coordinates), rows=len(coordinates))
        starts = range(0, len(coordinates), self.most_rows)
        parts = [self.assess(coordinates[start : start + self.most_rows]) for start in starts]
        margins = Margins(*map(np.concatenate, zip(*(part.margins for part in parts), strict=True)))
        return Assessment(margins, np.concatenate([part.shortfall for part in parts]))

    def assess_values(
        self, values: Values, meter: Meter | None = None, rows: int = 1
    ) -> Assessment:
        space, scope = self.setting.space, self.setting.scope_of(values, meter)
        shortfall = np.zeros(rows)
        for value in values.values():
            shortfall = shortfall + 0 * value.reshape(rows, -1).sum(1)
        for premise in space.watched:
            shortfall = shortfall + premise.shortfall(scope, lenient=premise in space.built)
        self.evaluations += rows
        margins = (
            m if np.shape(m) == (rows,) else np.full(rows, m) for m in self.link.margins(scope)
        )
        return Assessment(Margins(*margins), shortfall)

    def failing(self, found: Assessment) -> Any:
        """Where the link fails, as far as floats can tell."""
        if self.link.assertion.hidden_constant:
            return (found.shortfall == 0) & (found.margins.ratio > VAST_RATIO)
        return (found.shortfall == 0) & (found.margins.gap > found.margins.error)

    def unclear(self, found: Assessment) -> Any:
        """Where floats cannot tell: ties, overflow, underflow, and sides with no value."""
        gap, error = found.margins.gap, found.margins.error
        if self.link.assertion.hidden_constant:
            return (found.shortfall == 0) & ~(np.isfinite(gap) & (found.margins.toward > 1e-250))
        return (found.shortfall == 0) & ~(np.isfinite(gap) & (np.abs(gap) > error))
