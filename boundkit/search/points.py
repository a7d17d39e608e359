"""Ways to move a point. Whatever the coordinates, the premises of its spaces still hold."""

import math
from collections.abc import Callable

import numpy as np

from ..spaces.slots import Coordinates, FilledSlot, Kind

CoordinatePath = Callable[[float], Coordinates]

_LARGEST_ROUND = 4
_LEAST_STEP = 1e-4  # a chart's unit for a coordinate that is zero
_LOG_STEP = 3.0  # and for the log of a magnitude


def keys_of(point: Coordinates, kind: Kind) -> list[str]:
    return [key for key, block in point.items() if block.slot.kind is kind]


def linear_keys(point: Coordinates) -> list[str]:
    return [key for key, block in point.items() if block.slot.linear and block.numbers.size]


def dimension(point: Coordinates) -> int:
    return sum(block.numbers.size for block in point.values() if not block.slot.discrete)


def replaced(point: Coordinates, key: str, numbers: np.ndarray | float) -> Coordinates:
    return {**point, key: point[key].moved(numbers)}


def with_size(point: Coordinates, keys: list[str], size: int) -> Coordinates:
    """Just the given sizes, to be cut back to their limits once those are known."""
    loose = {key: point[key].slot._replace(low=0, high=math.inf, reach=0) for key in keys}
    return {key: FilledSlot(slot, np.array(float(size))) for key, slot in loose.items()}


def unit(block: FilledSlot) -> float:
    """The size of an ordinary step in a linear block."""
    slot = block.slot
    return slot.high - slot.low if slot.kind is Kind.BOX else 1.0


def directions(point: Coordinates, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """A random direction in each linear block, which points inwards in a box."""
    found = {}
    for key in linear_keys(point):
        slot, numbers = point[key]
        if slot.kind is Kind.BOX:
            found[key] = rng.uniform(slot.low, slot.high, slot.shape) - numbers
        else:
            found[key] = rng.standard_normal(slot.shape)
    return found


def displaced(point: Coordinates, steps: dict[str, np.ndarray], length: float) -> Coordinates:
    moved = {key: point[key].moved(point[key].numbers + length * steps[key]) for key in steps}
    return {**point, **moved}


def perturbed(point: Coordinates, rng: np.random.Generator, size: float) -> Coordinates:
    """Every continuous coordinate moved a little, zeros included."""
    moved = displaced(point, directions(point, rng), size)
    for key in keys_of(point, Kind.MAGNITUDE):
        moved[key] = point[key].moved(point[key].numbers * math.exp(size * rng.standard_normal()))
    return moved


def rescaled(point: Coordinates, rng: np.random.Generator, size: float) -> Coordinates:
    """Rows and columns scaled a little, which keeps zeros, signs and ranks."""
    moved = dict(point)
    for key, (slot, numbers) in point.items():
        if not slot.discrete:
            rows = np.exp(size * rng.standard_normal(slot.shape[:1]))
            columns = np.exp(size * rng.standard_normal(slot.shape[1:]))
            factors = np.multiply.outer(rows, rows if slot.kind is Kind.SYMMETRIC else columns)
            moved[key] = point[key].moved(numbers * factors)
    return moved


def is_round(point: Coordinates) -> bool:
    """Whether every coordinate is a small multiple of one half, so that floats are exact."""
    blocks = [block.numbers for block in point.values() if not block.slot.discrete]
    return all(
        np.all(2 * numbers % 1 == 0) and np.all(np.abs(numbers) <= _LARGEST_ROUND)
        for numbers in blocks
    )


class Chart:
    """A point's continuous coordinates as one vector, with magnitudes on a log scale."""

    def __init__(self, point: Coordinates, *, magnitudes: bool, relative: bool) -> None:
        self._point = point
        self._pieces: list[tuple[str, np.ndarray, slice, np.ndarray]] = []
        start, limits = [], []
        for key, block in point.items():
            slot = block.slot
            if slot.discrete or slot.low == slot.high or not (slot.linear or magnitudes):
                continue
            free = slot.free()
            numbers, searched = block.numbers.ravel()[free], np.array(slot.searched)
            if slot.linear:  # `relative` lets small coordinates take small steps
                steps = (
                    np.abs(numbers) + _LEAST_STEP if relative else np.full(len(free), unit(block))
                )
            else:
                numbers, searched, steps = np.log(numbers), np.log(searched), np.array([_LOG_STEP])
            self._pieces.append((key, free, slice(len(start), len(start) + len(free)), steps))
            start += list(numbers / steps)
            limits += [searched / step for step in steps]
        self.start = np.array(start)
        self.limits = [
            (min(low, at), max(high, at)) for (low, high), at in zip(limits, start, strict=True)
        ]

    def point(self, vector: np.ndarray) -> Coordinates:
        point = dict(self._point)
        for key, free, piece, steps in self._pieces:
            block = point[key]
            numbers = block.numbers.copy()
            entries = vector[piece] * steps
            numbers.flat[free] = entries if block.slot.linear else np.exp(entries)
            point[key] = block.moved(numbers)
        return point
