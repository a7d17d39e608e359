"""Try each stronger form of a bound on the data, and explain those that survive."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...display.blocks import number
from ...errors import BoundkitError
from ...formulas.rate import Condition, Rate
from ...results import Verdict
from ...statements.bound import Bound
from ..assessment import Assessment, assess
from ..data.arrays import Floats, group_mean
from ..data.design import setting_text
from ..data.sample import Sample
from ..hidden_logs import verdict_of
from .equivalence import domain_of, implies
from .forms import StrongerForm, stronger_forms
from .readings import Readings, readings_of
from .score import Outcome, Score, TriedForm

SAME_SHAPE = 1.5  # a form that parts from the bound by less than this shares its verdict
TELLING_GAP = 3.0  # and below this, the settings cannot tell the two apart
NEGLIGIBLE_GAP = 0.1  # in the log
LOOSE = 3.0  # how far below its highest the ratio must lie for the bound to be called loose
FREED = 1e30  # how far a symbol that was held is moved, to see whether it matters
MOST_ROWS_RETESTED = 20_000_000  # rows times forms


@dataclass(frozen=True, eq=False)
class Scorer:
    """The stronger forms of a bound, and their verdicts on the sample that it passed."""

    sample: Sample
    bound: Bound
    alpha: float = 0.01

    @cached_property
    def readings(self) -> Readings:
        design = self._assessment.design  # without the rows that the verdict set aside
        return readings_of(design.sample, self.bound, design.point)

    @cached_property
    def forms(self) -> list[StrongerForm]:
        return stronger_forms(self.bound, self.readings.columns, self.sample.open_ends)

    @cached_property
    def _assessment(self) -> Assessment:
        return assess(self.sample, self.bound, alpha=self.alpha)

    @cached_property
    def _verdicts(self) -> dict[tuple, Verdict | None]:
        return {}

    @cached_property
    def _domain(self) -> tuple[Condition, ...]:
        return domain_of(self.bound, self.readings.columns, self.sample.open_ends)

    def is_equivalent(self, form: StrongerForm) -> bool:
        return implies(self.bound, form.rate, self._domain)

    def follows_from(self, other: Rate) -> bool:
        """Whether the bound is proved to ask no more than another rate, but for a constant."""
        premise = replace(self.bound, rate=other)
        hidden = self.bound.constant is None and self.bound.direction != "two-sided"
        return hidden and implies(premise, self.bound.rate, self._domain)

    def is_held(self, form: StrongerForm) -> bool:
        """Whether it moves the exponent of a factor that never changes."""
        return not form.varies and not form.drops_a_term

    def verdict(self, form: StrongerForm) -> Verdict | None:
        """What checking the form on this sample gives; None if the sample is too large."""
        if form.key not in self._verdicts:
            affordable = len(self._verdicts) * len(self.sample.values) <= MOST_ROWS_RETESTED
            self._verdicts[form.key] = self._retested(form.rate) if affordable else None
        return self._verdicts[form.key]

    def _retested(self, rate: Rate) -> Verdict:
        gaps = self._gaps(rate, self.readings)
        if not ((gaps > 0).any() if self.bound.constant else self._may_grow(rate, gaps)):
            return Verdict.CONSISTENT
        try:
            with np.errstate(all="ignore"):
                return verdict_of(self._assessment.of(rate))
        except BoundkitError:  # the form is negative or undefined where the bound is not
            return Verdict.VIOLATED

    def _may_grow(self, rate: Rate, gaps: Floats) -> bool:
        """Whether some line ends well above its lowest ratio, as the rate parts from the bound."""
        layout, excess = self._assessment.layout, self.readings.excess(rate, self._side)
        if self.bound.direction == "two-sided" or not np.isfinite(excess).all():
            return _spread(gaps) >= np.log(SAME_SHAPE)
        for lines in (*layout.single, *layout.joint):
            with np.errstate(all="ignore"):
                tables = [group_mean(lines.cell, each, lines.size + 1) for each in (excess, gaps)]
            tables = [table[:-1].reshape(lines.shape) for table in tables]
            ratio, gap = (np.fmax.reduce((t - np.fmin.accumulate(t, 1))[:, -2:], 1) for t in tables)
            if np.any((ratio >= np.log(SAME_SHAPE)) & (gap >= np.log(SAME_SHAPE))):
                return True
        return False

    def score(
        self,
        rejected: Collection[tuple] = (),
        untried: Collection[tuple] = (),
        readings: Readings | None = None,
    ) -> Score:
        """An experiment adds what it measured beyond the sample.

        Args:
            rejected: The keys of forms that those further measurements violate.
            untried: The keys of forms at which the budget left no room to aim.
            readings: Every setting measured, the sample's included.
        """
        readings = readings or self.readings
        tried = []
        for form in self.forms:
            fails = form.key in rejected or self.verdict(form) is Verdict.VIOLATED
            # With a stated constant, an equivalent rate is still a stronger claim.
            if not (fails and self.bound.constant) and self.is_equivalent(form):
                outcome, reason = "equivalent", ""
            elif fails:
                outcome, reason = "rejected", ""
            else:
                outcome, reason = self._why(form, readings, form.key in untried)
            tried.append(TriedForm(form.change, str(form.rate.expanded()), outcome, reason, form))
        return Score.of(tried)

    def _why(self, form: StrongerForm, readings: Readings, untried: bool) -> tuple[Outcome, str]:
        gaps = self._gaps(form.rate, readings)
        if self.is_held(form):
            return _held(form.piece.symbols)
        if self.verdict(form) is None:
            return "untried", "not tried, as the table is too large to test each form"
        if untried:
            return "untried", "not aimed at under this budget"
        if _spread(gaps) >= np.log(TELLING_GAP) or (self.bound.constant and (gaps > 0.01).any()):
            if (slack := self._slack(readings, gaps)) is not None:
                return "loose", slack
            if self.verdict(form) is Verdict.INCONCLUSIVE:
                return "unsettled", "too little range or too much noise to tell"
        if held := self._held_symbols(form, readings):
            return _held(held)
        if not np.any(np.abs(gaps) > NEGLIGIBLE_GAP):
            return "range", "that term never decides the bound at the settings measured"
        return "range", "the ranges are too short to set it apart from the bound"

    def _slack(self, readings: Readings, gaps: Floats) -> str | None:
        """How loose the bound is where the form differs from it most, if it is."""
        excess, stated = readings.excess(self.bound.rate, self._side), self.bound.constant
        widest = int(np.argmax(np.nan_to_num(gaps, nan=-np.inf)))
        ceiling = readings.highest(self.bound.rate, self._side)
        slack = float(self._side * np.log(stated) if stated else ceiling) - float(excess[widest])
        if not slack >= (gaps[widest] if stated else np.log(LOOSE)):
            return None
        where = setting_text({name: readings.columns[name][widest] for name in self.sample.axes})
        times = f" {number(float(np.exp(slack)), 2)}-fold" if slack < np.log(1e100) else ""
        return f"the bound is loose there{times}" + f", at {where}" * bool(where)

    def _held_symbols(self, form: StrongerForm, readings: Readings) -> list[str]:
        """The fixed symbols that would set the form apart, the changed piece's own if any do."""
        before = self._gaps(form.rate, readings)

        def matters(name: str) -> bool:
            column = readings.columns[name]
            moves = [np.where(column > 0, column, 1) * FREED**sign for sign in (1, -1)]
            freed = [replace(readings, columns={**readings.columns, name: m}) for m in moves]
            with np.errstate(invalid="ignore"):  # a bound may overflow that far out
                shifts = [np.abs(self._gaps(form.rate, each) - before) for each in freed]
            return not np.ptp(column) and bool(np.any(np.array(shifts) > np.log(TELLING_GAP)))

        own = [name for name in form.piece.symbols if matters(name)]
        return own or [name for name in self.bound.rate.symbols if matters(name)]

    @property
    def _side(self) -> int:
        return -1 if self.bound.direction == "lower" else 1

    def _gaps(self, rate: Rate, readings: Readings) -> Floats:
        """The log of the factor by which the rate asks more than the bound."""
        with np.errstate(all="ignore"):
            return self._side * np.log(readings.limits(self.bound.rate) / readings.limits(rate))


def _spread(gaps: Floats) -> float:
    known = gaps[~np.isnan(gaps)]
    return float(np.ptp(np.clip(known, -1e3, 1e3))) if len(known) else 0.0


def _held(names: Collection[str]) -> tuple[Outcome, str]:
    return "held fixed", f"{', '.join(names)} {'was' if len(names) == 1 else 'were'} held fixed"
