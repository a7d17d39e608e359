"""Effort, counted in work and not in seconds, so that a verdict does not depend on the machine."""

from collections.abc import Iterator
from contextlib import contextmanager

STANDARD_WORK = 3500  # a unit is about a millisecond of a laptop's time


class OutOfEffortError(Exception):
    """The allowance is spent."""


class Work:
    """An allowance. Each step of a proof charges it according to the step's size."""

    def __init__(self, effort: float = 1.0) -> None:
        self.effort = effort
        self.left = STANDARD_WORK * effort

    def spend(self, units: float) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfEffortError

    @contextmanager
    def share(self, fraction: float) -> Iterator[None]:
        """Allow a block this much of what is left, and go on after it if it runs out."""
        kept = self.left * (1 - fraction)
        self.left -= kept
        try:
            yield
        except OutOfEffortError:
            pass
        finally:
            self.left = max(self.left, 0) + kept
