"""Coordinates: what a space is built from, and what draws, optimisers and shrinking act on."""

import math
from enum import Enum, auto
from typing import NamedTuple

import numpy as np


class Kind(Enum):
    SIZE = auto()  # a whole number, where smaller is simpler
    CHOICE = auto()  # an index into a list of options
    MAGNITUDE = auto()  # a positive number that moves on a log scale
    BOX = auto()  # numbers between two limits
    ENTRIES = auto()  # unconstrained numbers of order 1
    SYMMETRIC = auto()  # entries, of which only the upper triangle is read
    DIRECTIONS = auto()  # entries whose columns stand for directions


class Slot(NamedTuple):
    """The kind, shape and limits of one group of coordinates. The limits are premises."""

    kind: Kind
    shape: tuple[int, ...] = ()
    low: float = -math.inf
    high: float = math.inf
    reach: float = 10.0  # how far a search goes where there is no limit

    @property
    def discrete(self) -> bool:
        return self.kind is Kind.SIZE or self.kind is Kind.CHOICE

    @property
    def linear(self) -> bool:
        return not self.discrete and self.kind is not Kind.MAGNITUDE

    @property
    def searched(self) -> tuple[float, float]:
        """The limits, with the open ones closed at the slot's reach."""
        if self.kind is Kind.MAGNITUDE:
            low = self.low if self.low > 0 else min(1.0, self.high) / self.reach
            return low, self.high if self.high < math.inf else max(1.0, self.low) * self.reach
        low = self.low if self.low > -math.inf else -self.reach
        return low, self.high if self.high < math.inf else max(0.0, low) + self.reach

    def free(self) -> np.ndarray:
        """Flat indices of the coordinates that affect the value."""
        if self.kind is Kind.SYMMETRIC:
            return np.flatnonzero(np.triu(np.ones(self.shape)))
        return np.arange(math.prod(self.shape))


class FilledSlot(NamedTuple):
    """A slot and the coordinates that fill it. The array is never changed in place."""

    slot: Slot
    numbers: np.ndarray

    def moved(self, numbers: np.ndarray | float) -> "FilledSlot":
        """The block at other coordinates, kept inside its limits."""
        slot = self.slot
        if slot.low > -math.inf or slot.high < math.inf:
            numbers = np.minimum(np.maximum(numbers, slot.low), slot.high)
        return FilledSlot(slot, np.asarray(numbers, dtype=float))

    def refitted(self, slot: Slot) -> "FilledSlot":
        """The block after a size or a limit changed: cut down, or padded with zeros."""
        numbers = np.zeros(slot.shape)
        common = tuple(slice(min(pair)) for pair in zip(slot.shape, self.slot.shape, strict=True))
        numbers[common] = self.numbers[common]
        return FilledSlot(slot, numbers).moved(numbers)


# Keyed by the variable's name, followed by the path inside its space.
Coordinates = dict[str, FilledSlot]
