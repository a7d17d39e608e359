"""A parameter that varies, and the ends toward which a bound must hold."""

from dataclasses import dataclass

import numpy as np

from ..thresholds import MIN_SPAN
from .arrays import Floats
from .scales import LogScale, PoleScale, StepScale


@dataclass(frozen=True)
class MeasuredAxis:
    """A parameter that varies, with the scale on which its trends are judged."""

    name: str
    low: float
    high: float
    levels: int
    whole: bool
    ends: tuple[int, ...]  # the signs in which the coordinate is unbounded
    scale: LogScale

    @property
    def label(self) -> str:
        return self.scale.label(self.name)

    @property
    def geometric(self) -> bool:
        return isinstance(self.scale, StepScale)


def measured_axis(
    name: str, levels: Floats, stated_ends: tuple[int, ...] | None, scale: LogScale
) -> MeasuredAxis:
    """The axis with these sorted levels. Its ends are open as stated, or as the levels suggest."""
    low, high = float(levels[0]), float(levels[-1])
    smallest = float(levels[levels > 0][0]) if high > 0 else 1.0
    ends = (1,) if smallest >= 1 else (-1,) if high <= 1 else (1, -1)
    ends = ends if stated_ends is None else tuple(stated_ends)
    if (
        scale == LogScale()
        and stated_ends is None
        and 0 < low < high < 1
        and np.log(high / low) < MIN_SPAN <= np.log((1 - low) / (1 - high))
    ):
        scale = PoleScale(1.0, -1)  # the levels crowd toward 1
    if isinstance(scale, PoleScale):
        far_from_pole = scale.over_x or np.log(high / scale.pole) >= MIN_SPAN
        ends = (-1, 1) if far_from_pole and scale.side in ends else (-1,)
    elif isinstance(scale, StepScale):
        ends = (1,) if stated_ends is None else tuple(end for end in ends if end > 0)
        scale, ends = (scale, ends) if ends else (LogScale(), tuple(stated_ends or ()))
    whole = bool((levels == levels.round()).all())
    return MeasuredAxis(name, low, high, len(levels), whole, ends, scale)
