"""Effort, counted in work and not in seconds, so that a verdict does not depend on the machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

STANDARD_WORK = 3500  # a unit is about a millisecond of a laptop's time
_MOST_PRODUCTS = 400_000  # of summands, on one link; a proof seldom needs a tenth of these

_products_left: ContextVar[float] = ContextVar("products_left", default=float("inf"))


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


@contextmanager
def limited_algebra(effort: float) -> Iterator[None]:
    """Bound all multiplying out in a block, as a step's size does not foretell how terms swell."""
    token = _products_left.set(_MOST_PRODUCTS * max(effort, 1))
    try:
        yield
    finally:
        _products_left.reset(token)


def count_products(count: int) -> None:
    _products_left.set(left := _products_left.get() - count)
    if left < 0:
        raise OutOfEffortError
