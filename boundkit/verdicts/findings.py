"""The verdict on a sample, with the evidence that a researcher needs to act on it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..formulas.rate import Rate
from ..results import NOT_IN_JSON, Result, Verdict
from ..statements.bound import BoundDirection

Tightness = Literal["tight", "loose", "bounded", "growing", "unresolved", "untested"]


@dataclass(frozen=True)
class Exponent:
    """A log-log slope, or a factor per step, with its 95% interval."""

    estimate: float
    low: float
    high: float

    def __str__(self) -> str:
        estimate, low, high = (round(x, 2) + 0.0 for x in (self.estimate, self.low, self.high))
        return f"{estimate:.2f} [{low:.2f}, {high:.2f}]"

    def per_step(self, length: float) -> "Exponent":
        """The factor by which this slope changes a quantity over a step of this length."""
        logs = np.minimum(np.array([self.estimate, self.low, self.high]) * length, 700)
        return Exponent(*map(float, np.exp(logs)))

    def as_factor(self) -> str:
        estimate, low, high = map(factor_text, (self.estimate, self.low, self.high))
        return f"{estimate} [{low}, {high}]"


def factor_text(factor: float) -> str:
    """A factor with the digits that tell it from 1, such as 1.41 or 0.99802."""
    gap = abs(factor - 1)
    return f"{factor:.{3 - math.floor(math.log10(gap)) if 1e-9 < gap < 0.1 else 3}g}"


@dataclass(frozen=True)
class DirectionReport:
    """How the measurement compares with the bound along one axis, or several together."""

    label: str
    powers: Mapping[str, float]  # each axis moves like t**power as t grows
    axis: str  # the exponents below are powers of this
    decades: float
    status: Tightness
    ratio_exponent: Exponent | None  # of measured/bound
    measured_exponent: Exponent | None
    bound_exponent: float | None
    # Along a geometric axis: the factors by which the measurement and the bound change in a step.
    measured_per_step: Exponent | None = None
    bound_per_step: float | None = None


@dataclass(frozen=True)
class PointReport:
    """One setting. `measured` is the mean or quantile, and `bound` leaves out the constant."""

    setting: Mapping[str, float]
    trials: int
    measured: float
    bound: float
    ratio: float
    exceeded: int | None  # trials beyond a bound with an explicit constant


@dataclass(frozen=True)
class BranchUse:
    """At how many settings one argument of a minimum or maximum decided the bound."""

    branch: str
    points: int
    share: float


@dataclass(frozen=True)
class Fit:
    """The nearest bound that the data do not reject. It was fitted to them, so it is no test."""

    bound: Rate
    constant: float | None
    verdict: Verdict


@dataclass(frozen=True)
class NextRun:
    """A setting worth measuring next, and how often."""

    setting: Mapping[str, float]
    trials: int


@dataclass(frozen=True, eq=False)
class Curve:
    """The measurement and the bound along the worst line of one direction."""

    label: str
    axis: str
    held: Mapping[str, float]  # the axes that stay fixed on this line
    x: NDArray[np.float64]
    measured: NDArray[np.float64]
    error: NDArray[np.float64]  # one standard error; NaN without replicates
    bound: NDArray[np.float64]  # without the constant
    companions: Mapping[str, NDArray[np.float64]]
    linear: bool = False  # x is a step, on which a geometric rate is straight
    # The x and the values of the rows that were set aside on a rounding floor.
    floor: tuple[NDArray[np.float64], NDArray[np.float64]] | None = None


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Findings(Result):
    """What measurements say about a bound, as data. `CheckResult` adds the outline and plot."""

    bound: Rate
    direction: BoundDirection
    value_name: str
    statistic: str  # what was compared with the bound: "mean", "1 - delta quantile", "every value"
    stated_constant: float | None = None
    lower_constant: float | None = None  # of a two-sided bound, whose upper one is `constant`
    rows: int
    settings: int
    runs: int | None = None  # how many curves the rows were taken to be; None for independent rows
    assumed: str = ""  # the same in words, with the reason
    directions: tuple[DirectionReport, ...] = ()
    violation: DirectionReport | None = None  # the simplest direction along which the bound fails
    worst_point: PointReport | None = None
    points: tuple[PointReport, ...] = ()  # empty when there are too many to read
    # Directions (axis -> signed power) along which the ratio still rises or the range is short.
    rising: tuple[Mapping[str, float], ...] = ()
    # An equivalent bound, with other weights on its terms, against which the trends were judged.
    reweighed: Rate | None = None
    branches: tuple[BranchUse, ...] = ()
    unneeded_terms: tuple[str, ...] = ()  # each can be deleted alone without changing the verdict
    fit: Fit | None = None
    next_runs: tuple[NextRun, ...] = ()
    # Every setting at which too few rare events were seen, with the trials that the bound needs.
    trials_needed: tuple[NextRun, ...] = ()
    extrapolated: bool = False  # violated by growth, which more range could overturn
    # A claim shows its own statement, which the outline then need not repeat.
    claimed: Rate | None = field(default=None, metadata=NOT_IN_JSON)
    curves: tuple[Curve, ...] = field(default=(), metadata=NOT_IN_JSON)
