"""The time limit of one question."""

import copy
import math
import time
from numbers import Real

from ..errors import BoundkitError

DEFAULT_TIME_LIMIT = 20.0


class OutOfTimeError(Exception):
    """Unwinds a search whose time is up. It never reaches the user."""


class OutOfStepsError(Exception):
    """Unwinds one optional attempt. It never reaches the user."""


class Clock:
    """Counts processor time, so that a busy machine does not change a verdict."""

    def __init__(self, limit: float) -> None:
        if isinstance(limit, bool) or not isinstance(limit, Real) or not 0 < limit <= math.inf:
            raise BoundkitError(f"The time limit must be a positive number of seconds: {limit!r}.")
        self.limit = limit
        self._start = time.thread_time()
        self._steps = math.inf

    def for_steps(self, steps: int) -> "Clock":
        """This clock with a budget of checks too. Unlike seconds, those are the same anywhere."""
        brief = copy.copy(self)
        brief._steps = steps
        return brief

    @property
    def seconds(self) -> float:
        return time.thread_time() - self._start

    def left(self) -> float:
        """The time that remains, for a step that keeps a clock of its own."""
        self.check()
        return max(self.limit - self.seconds, 1e-3)

    def check(self) -> None:
        if self.seconds > self.limit:
            raise OutOfTimeError
        self._steps -= 1
        if self._steps < 0:
            raise OutOfStepsError
