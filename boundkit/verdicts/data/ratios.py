"""The measurement divided by the bound, row by row, for one side of a bound."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...errors import BoundkitError, unknown_name
from ...formulas.rate import Rate
from ...statements.bound import Bound
from ..thresholds import FLOAT_NOISE
from .arrays import Floats, Mask, group_mean
from .design import SampleDesign, setting_text

UPPER, LOWER = 1, -1
HUGE = 1e150  # a ratio beyond this counts as infinite: its square would overflow


class UndefinedBound(BoundkitError):  # noqa: N818
    """A bound or a probability has no usable value. `row` is the sample's first such row."""

    row: int = 0


@dataclass(frozen=True, eq=False)
class Ratios:
    design: SampleDesign
    bound: Bound
    side: int
    limits: Floats  # the bound at each row, without its constant
    tails: Floats | None  # how often each row may fail; None for a claim about the mean

    @cached_property
    def values(self) -> Floats:
        """measured/bound. Zero over zero satisfies either side."""
        ratios = self.design.sample.values / self.limits
        ratios[np.isnan(ratios)] = 0.0 if self.side == UPPER else np.inf
        return np.where(np.abs(ratios) > HUGE, np.copysign(np.inf, ratios), ratios)

    @cached_property
    def beyond_any_constant(self) -> Mask:
        return self.values == np.inf if self.side == UPPER else self.values <= 0

    @cached_property
    def event_sizes(self) -> Floats:
        """At each setting, the ratio that one rare event would have; zero if there are none."""
        design = self.design
        if design.events is None:
            return np.zeros(len(design.trials))
        return design.events.size / group_mean(design.setting, self.limits)

    @property
    def constant(self) -> float:
        assert self.bound.constant is not None
        return self.bound.constant

    @property
    def threshold(self) -> float:
        """The stated constant, eased by the tolerance."""
        return self.constant * (1 + self.side * max(self.bound.tolerance or 0.0, FLOAT_NOISE))

    @property
    def beyond(self) -> str:
        return "above" if self.side == UPPER else "below"

    @property
    def name(self) -> str:
        """The ratio that must stay bounded."""
        return "measured/bound" if self.side == UPPER else "bound/measured"


def ratios_of(design: SampleDesign, bound: Bound) -> list[Ratios]:
    """One for each side of the bound. Refuses a bound that is negative or not finite."""
    limits = evaluate(bound.rate, design)
    if bound.direction == "lower" and bound.constant is not None and (limits > 0).any():
        # Like sqrt(N) - sqrt(n) - t, such a bound may dip below zero, where it says nothing.
        empty = np.isfinite(limits) & (limits < 0) & (design.sample.values >= 0)
        limits = np.where(empty, 0.0, limits)
    _refuse(design, bound.rate, limits, ~np.isfinite(limits) | (limits < 0), "bound", "0 or more")
    tails = None if bound.probability is None else _tails(bound.probability, design)
    sides = {"lower": [LOWER], "two-sided": [UPPER, LOWER]}.get(bound.direction, [UPPER])
    return [Ratios(design, bound, side, limits, tails) for side in sides]


def evaluate(formula: Rate, design: SampleDesign) -> Floats:
    """A formula's value at every row."""
    columns = design.sample.columns
    for name in formula.symbols:
        if name not in columns:
            raise BoundkitError(unknown_name("symbol", name, columns, place=f"'{formula}'"))
    return np.broadcast_to(np.asarray(formula(**columns), dtype=float), design.setting.shape)


def _tails(probability: Rate, design: SampleDesign) -> Floats:
    chances = evaluate(probability, design)
    # A probability below zero promises nothing, which is an error only if it does so everywhere.
    wrong = ~(chances <= 1) | (chances <= 0).all()
    _refuse(design, probability, chances, wrong, "probability", "above 0 and at most 1")
    return np.minimum(1 - chances, 1.0)


def _refuse(
    design: SampleDesign, formula: Rate, values: Floats, wrong: Mask, role: str, allowed: str
) -> None:
    if not wrong.any():
        return
    row = int(wrong.argmax())
    symbols = {name: float(design.sample.columns[name][row]) for name in formula.symbols}
    place = setting_text(design.setting_at(row) | symbols) or "every setting"
    fault = "not finite" if not np.isfinite(values[row]) else f"{values[row]:.3g}"
    fault = f"negative ({fault})" if -np.inf < values[row] < 0 else fault
    error = UndefinedBound(
        f"The {role} {formula} is {fault} at {place} ({wrong.sum()} of {len(wrong)} rows). "
        f"It must be finite and {allowed}: mend the formula, or leave those settings out."
    )
    error.row = row
    raise error
