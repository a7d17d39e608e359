"""The three ways in which a falling error meets the precision of the arithmetic.

A real floor, such as a bias or the noise of SGD, violates a bound that keeps falling. So a floor is
put down to rounding only if it lies where rounding does, and is not approached smoothly.
"""

from dataclasses import dataclass

import numpy as np

from ..thresholds import (
    COARSE_FLOOR,
    DOUBLE_FLOOR,
    DOUBLE_FLOOR_IF_NOISY,
    FALL_TO_CANCELLATION,
    FALL_TO_FLOOR,
    FINE_CHANGE,
    FLOOR_MARGIN,
    MIN_LEVELS,
    MOST_DERIVATIVES,
    REPEATED_SHARE,
    SMOOTH_LEVELS,
    STALLED,
    STALLED_IF_GEOMETRIC,
    STILL_HELD,
    TURNED_BACK,
    ZIGZAG,
)
from .arrays import Floats
from .design import SampleDesign
from .exactness import zigzags


@dataclass(frozen=True)
class Onset:
    first: int  # the first point that rounding spoils
    level: float


@dataclass(frozen=True, eq=False)
class FallingLine:
    """The absolute values along one line, from their peak toward an open end."""

    design: SampleDesign
    axis: int
    place: Floats
    sizes: Floats
    limits: Floats

    def cancellation(self) -> Onset | None:
        """The error turns back and grows like unit/h^k, as that of a finite difference does."""
        if self._geometric or self._noisy:
            return None
        kept = np.flatnonzero(self.sizes)
        place, sizes = self.place[kept], self.sizes[kept]
        turns = (np.diff(sizes) > 0) & (sizes[:-1] <= FLOOR_MARGIN * sizes.min())
        turn = int(turns.argmax()) if turns.any() else 0
        if not sizes[turn] <= sizes[0] / FALL_TO_CANCELLATION:
            return None
        tail = sizes[turn:]
        # Once h is lost altogether the error stays put, so only its rise is fitted.
        rising = slice(turn + 1, turn + 1 + max(int((tail >= tail.max() / 2).argmax()), 1))
        logs = np.log(sizes[rising])
        power = np.polyfit(place[rising], logs, 1)[0] if len(logs) > 1 else 1.0
        power = np.clip(round(power), 1, MOST_DERIVATIVES)
        unit = np.exp(np.median(logs - power * place[rising]))
        step_size, tiny = self.design.axes[self.axis].high <= 1, COARSE_FLOOR * self._scale
        if np.median(tail[-max(len(tail) // 3, 1) :]) >= TURNED_BACK * tail[0]:
            erratic = zigzags(place[turn:], tail).any() or tail[-1] == tail[-2]
            fits = erratic and unit <= tiny if step_size else erratic and tail[0] <= tiny
            fits |= step_size and tail[0] <= tiny
        else:  # the line ends before the rise is plain
            fits = step_size and len(tail) < SMOOTH_LEVELS and STILL_HELD * tail[0] < tail.max()
            fits &= tail.max() <= tiny
        if not fits:
            return None
        rounding = unit * np.exp(power * place[: turn + 1])
        first = int(np.append(ZIGZAG * sizes[:turn] <= rounding[:turn], True).argmax())
        return Onset(int(kept[max(first, 1)]), float(max(tail[0], rounding[turn])))

    def stall(self) -> Onset | None:
        """The values stop falling, at a level that rounding explains."""
        sizes = self.sizes[: self._end]
        # Single values on a floor can be far below it, so its level is read from three in a row.
        padded = np.append(sizes, [0.0, 0.0])
        envelope = np.max([padded[:-2], padded[1:-1], padded[2:]], axis=0)
        level = float(envelope[envelope > 0].min())
        first = int((envelope <= FLOOR_MARGIN * level).argmax())
        if not first or level > min(COARSE_FLOOR * self._scale, sizes[0] / FALL_TO_FLOOR):
            return None
        tail = sizes[first:]
        changes = np.diff(tail) / level
        falling = bool((changes <= 0).all())
        repeats = _repeats(tail)
        # An error may approach smoothly the last digits of the solution that it is measured from.
        last_digits = (DOUBLE_FLOOR if self._geometric else DOUBLE_FLOOR_IF_NOISY) * self._start
        if falling and level > last_digits and _approaches_smoothly(changes):
            return None
        if first > 1 and not self._slows(first, level, falling):
            return None
        double = DOUBLE_FLOOR_IF_NOISY * self._start if self._noisy else DOUBLE_FLOOR * self._scale
        if level <= double:
            steady_power = falling and len(tail) > MIN_LEVELS
            fits = repeats or self._geometric or self._noisy or not steady_power
        else:
            single = (sizes.astype(np.float32) == sizes).all() and not (falling or self._noisy)
            fits = repeats or single
        return Onset(first, level) if fits else None

    def zeros(self) -> Onset | None:
        """The values turn to zeros where they were due to pass below the last digit."""
        end, sizes = self._end, self.sizes
        level = float(sizes[sizes > 0].min())
        if end == len(sizes) or level > sizes[0] / FALL_TO_FLOOR:
            return None
        due = sizes[end - 1] * self.limits[end] / self.limits[end - 1]
        first = int((sizes <= FLOOR_MARGIN * level).argmax())
        if due <= (DOUBLE_FLOOR if self._noisy else COARSE_FLOOR) * self._scale:
            # After a long stride the last value may be far above the last digit.
            near = due >= level / FLOOR_MARGIN or level <= DOUBLE_FLOOR * self._scale
            return Onset(first, level) if near else Onset(end, float(due))
        # So coarse a digit is one of printing only if no noise shows: it may be a count of events.
        clean = slice(0, max(first, MIN_LEVELS + 1))
        printed = end > clean.stop and due <= level < 1 and not self.design.replicated
        rounding = level / sizes[clean] if printed else 0.0
        if printed and not zigzags(self.place[clean], sizes[clean], rounding).any():
            return Onset(first, level)
        return None

    def _slows(self, first: int, level: float, falling: bool) -> bool:
        """Whether the values fall much more slowly on the floor than before it."""
        place, sizes, tail = self.place, self.sizes, self.sizes[first : self._end]
        last, earlier = self._end - 1, max(first - 1 - first // 4, 1) - 1
        before = np.log(sizes[earlier] / sizes[first - 1]) / (place[first - 1] - place[earlier])
        start = first + int((tail <= TURNED_BACK * level).argmax() if falling else tail.argmin())
        start = min(first - 1 if self._geometric else start, last - 1)
        after = np.log(sizes[start] / max(sizes[last], level)) / (place[last] - place[start])
        return bool(after < (STALLED_IF_GEOMETRIC if self._geometric else STALLED) * before)

    @property
    def _end(self) -> int:
        """Where only zeros are left."""
        return int(np.flatnonzero(self.sizes).max()) + 1

    @property
    def _start(self) -> float:
        """An iteration computes with numbers as large as its peak. Separate settings do not."""
        return float(self.sizes[0] if self._geometric else min(self.sizes[0], 1.0))

    @property
    def _scale(self) -> float:
        return max(self._start, 1.0)

    @property
    def _geometric(self) -> bool:
        return self.design.axes[self.axis].geometric

    @property
    def _noisy(self) -> bool:
        """Whether the rows are independent trials, and not the steps of an iteration."""
        return self.design.replicated and not (self.design.exact or self._geometric)


def _approaches_smoothly(changes: Floats) -> bool:
    """Whether the data resolve changes far finer than the floor, which rounding would not."""
    return bool((changes < 0).any() and changes[changes < 0].max() > -FINE_CHANGE)


def _repeats(tail: Floats) -> bool:
    """Whether the iteration has come to a fixed point or a cycle."""
    if len(tail) > MIN_LEVELS:
        windows = np.lib.stride_tricks.sliding_window_view(tail, MIN_LEVELS)
        if (windows[:-1] == windows[-1]).all(axis=1).any():
            return True
    stays = (np.diff(tail) == 0) & (tail[1:] > 0)
    return bool(stays.any() and (stays[-1] or stays.mean() > REPEATED_SHARE))
