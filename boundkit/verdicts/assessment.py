"""Test one bound on a laid-out sample. Coverage and fits repeat this with other bounds."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..display.blocks import number
from ..errors import BoundkitError
from ..formulas.rate import Rate
from ..results import Verdict
from ..statements.bound import Bound
from .data.design import SampleDesign
from .data.directions import Layout, layout_of
from .data.lines import Lines
from .data.ratios import Ratios, ratios_of
from .data.reading import read_sample
from .data.sample import Sample
from .findings import PointReport
from .reports import point_reports
from .rules.decision import Decision, both_sides
from .rules.hidden_constant import UNDECIDED, decide_hidden, states_of
from .rules.one_direction import State, no_clear_rise
from .rules.stated_constant import beyond_bound, decide_explicit, judged_row_by_row
from .thresholds import FITTED_FLAT, MOST_RESHAPED
from .trends.reweighing import reweighed_rate
from .trends.trend import Trend, trends_of


@dataclass(frozen=True, eq=False)
class Assessment:
    design: SampleDesign
    layout: Layout
    bound: Bound
    alpha: float
    flat: float
    set_aside: tuple[str, ...] = ()  # a note on each kind of row that is not in the design
    may_reweigh: bool = True
    # The sides and directions in which an equivalent bound was already seen to hold.
    settled: frozenset[tuple[int, Lines]] = frozenset()

    def of(self, rate: Rate) -> "Assessment":
        """The same test of another rate."""
        return replace(self, bound=replace(self.bound, rate=rate))

    @property
    def verdict(self) -> Verdict:
        """The verdict alone, with no report."""
        with np.errstate(all="ignore"):
            return self.decision.verdict

    @property
    def explicit(self) -> bool:
        return self.bound.constant is not None and self.bound.direction != "vanishes"

    @property
    def row_by_row(self) -> bool:
        return self.explicit and judged_row_by_row(self.sides[0])

    @cached_property
    def sides(self) -> list[Ratios]:
        return ratios_of(self.design, self.bound)

    @cached_property
    def stated_states(self) -> list[dict[Trend, State]]:
        """For each side, what every direction shows of the bound as it was written."""
        alpha = self.alpha / len(self.sides)
        found = [states_of(trends_of(side, self.layout), alpha, self.flat) for side in self.sides]
        return [
            {
                t: State.HOLDS if s in UNDECIDED and (t.ratios.side, t.lines) in self.settled else s
                for t, s in states.items()
            }
            for states in found
        ]

    @property
    def states(self) -> list[dict[Trend, State]]:
        """Each direction's state, after the weights of the bound's terms have been refitted."""
        if self.reweighed is None:
            return self.stated_states
        lifted = [{t.lines: state for t, state in side.items()} for side in self.reweighed.states]
        return [
            {trend: after.get(trend.lines, state) for trend, state in before.items()}
            for before, after in zip(self.stated_states, lifted, strict=True)
        ]

    @property
    def decision(self) -> Decision:
        if self.reweighed is None:
            return self._stated_decision
        decision = self.reweighed._stated_decision
        changes = np.log(self.reweighed.sides[0].limits / self.sides[0].limits)
        reshaped = float(np.fmax.reduce(changes) - np.fmin.reduce(changes))
        if not (decision.verdict.holds and reshaped > MOST_RESHAPED):
            return decision
        return Decision(
            Verdict.INCONCLUSIVE,
            "The ratio stays bounded only if the bound's terms have constants "
            f"{number(np.exp(reshaped), 2)}-fold apart, which may stand for a missing term.",
            remedy=("vary the symbols that were held fixed, or write each term's constant",),
            rising=self._stated_decision.rising,
        )

    @cached_property
    def reweighed(self) -> "Assessment | None":
        """The test of an equivalent bound, where other weights on the terms account for a rise."""
        stated = self._stated_decision
        if self.explicit or not self.may_reweigh or not (stated.rising or stated.next_runs):
            return None
        rate = reweighed_rate(self.sides[0])
        if rate is None:
            return None
        # To overturn a violation, the fitted weights must pass in every direction afresh.
        settled = frozenset(
            (trend.ratios.side, trend.lines)
            for states in self.stated_states
            for trend, state in states.items()
            if state is State.HOLDS and stated.violation is None
        )
        flat = min(self.flat, FITTED_FLAT)
        other = replace(self.of(rate), may_reweigh=False, flat=flat, settled=settled)
        if other.decision.verdict.holds:
            return other
        # Short of that, an accusation is dropped if nothing is left of the growth.
        explained = stated.violation is not None and not other.decision.verdict.fails
        trends = [t for states in other.states for t in states if t.resolved]
        return other if explained and all(map(no_clear_rise, trends)) else None

    @cached_property
    def _stated_decision(self) -> Decision:
        alpha = self.alpha / len(self.sides)
        if self.explicit:
            return both_sides([decide_explicit(side, alpha) for side in self.sides])
        pairs = zip(self.sides, self.stated_states, strict=True)
        return both_sides([decide_hidden(*pair, alpha, self.flat) for pair in pairs])

    @cached_property
    def points(self) -> list[tuple[PointReport, tuple[PointReport, ...]]]:
        """For each side, the worst setting and the list of all."""
        return [
            point_reports(side, beyond_bound(side) if self.explicit else None, self.row_by_row)
            for side in self.sides
        ]

    def constant(self, index: int = 0) -> float | None:
        """The sharpest constant that one side's data allow."""
        if self.bound.direction == "vanishes":
            return None
        with np.errstate(all="ignore"):
            return self._constant(index)

    def _constant(self, index: int) -> float | None:
        worst, listed = self.points[index]
        single_draws = not (self.design.replicated or self.design.sample.exact or self.explicit)
        trends = self.states[index] if single_draws else {}
        if not listed and trends and np.isfinite(worst.ratio):
            # Among many single draws the worst is an outlier, so neighbours are averaged.
            side = self.sides[index].side
            cells = [side * trend.cells.value.ravel() for trend in trends]
            return side * float(np.fmax.reduce(np.concatenate(cells)))
        return None if np.isnan(worst.ratio) else worst.ratio


def assess(sample: Sample, bound: Bound, *, alpha: float = 0.01, flat: float = 0.2) -> Assessment:
    """Lay a sample out for testing this bound, and others like it. See `judge` for the rest."""
    if not len(sample.values):
        raise BoundkitError("There are no measurements to check.")
    if bound.constant is not None and not 0 < bound.constant < np.inf:
        raise BoundkitError(f"The constant must be positive and finite, not {bound.constant}.")
    # Empty cells, zeros and diverged runs pass through as NaN and infinity, on purpose.
    with np.errstate(all="ignore"):
        design, set_aside = read_sample(sample, bound)
        return Assessment(design, layout_of(design), bound, alpha, flat, set_aside)
