"""What a checker is asked to test."""

from dataclasses import dataclass
from typing import Literal

from ..formulas.rate import Condition, Rate

# "vanishes" is a limit: the measurement falls to zero toward every open end. Its rate is 1.
BoundDirection = Literal["upper", "lower", "two-sided", "vanishes"]


@dataclass(frozen=True)
class Bound:
    rate: Rate
    direction: BoundDirection = "upper"
    constant: float | None = None  # None hides it
    probability: Rate | None = None  # such as 1 - delta; None makes it a claim about the mean
    tolerance: float | None = None  # relative rounding in the data; None allows only float noise
    conditions: tuple[Condition, ...] = ()  # directions that leave these are not tested
    trivial: Rate | None = None  # what holds for free; a bound no better than this is vacuous
