"""The time limit of one question."""

import copy
import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real

from ..errors import BoundkitError

DEFAULT_TIME_LIMIT = 20.0
_GRACE = 0.3  # seconds in which a search may stop by itself, before it is interrupted
_LONGEST_ALARM = 1e6


class OutOfTimeError(BaseException):
    """Unwinds a search whose time is up, past SymPy's handlers. It never reaches the user."""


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

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Also interrupt a single step that runs on, such as one of SymPy's.

        That takes a signal, and so the main thread of a POSIX system. Elsewhere the limit is
        checked between steps only.
        """
        if threading.current_thread() is not threading.main_thread() or not hasattr(
            signal, "setitimer"
        ):
            yield
            return

        def interrupt(*_: object) -> None:
            if self.seconds > self.limit:
                raise OutOfTimeError

        delay = min(max(self.limit - self.seconds, 0) + _GRACE, _LONGEST_ALARM)
        handler = signal.signal(signal.SIGVTALRM, interrupt)
        timer = signal.setitimer(signal.ITIMER_VIRTUAL, delay, _GRACE)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, *timer)
            signal.signal(signal.SIGVTALRM, signal.SIG_DFL if handler is None else handler)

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
