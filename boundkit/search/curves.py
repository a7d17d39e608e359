"""Curves through a point. Their argument is log10(t), and they become more extreme as t grows."""

import math
from collections.abc import Iterator

import numpy as np

from ..spaces.slots import Coordinates, FilledSlot, Kind
from . import thresholds as limit
from .points import CoordinatePath, directions, displaced, keys_of, linear_keys, replaced

NamedCurve = tuple[str, CoordinatePath]

TO_A_POINT = "at distance 1/t from a limit point"

_MOST_SINGLE = 8  # magnitudes that get a curve of their own
_GRIDS = (1, 2, 1000)  # joint powers are rounded to whole numbers, to halves, and hardly at all


def curves_through(point: Coordinates, rng: np.random.Generator) -> Iterator[NamedCurve]:
    """Powers of t for the extreme coordinates, singly and together, and lines to the point."""
    magnitudes = keys_of(point, Kind.MAGNITUDE)
    logs = {key: np.log10(point[key].numbers) for key in magnitudes}
    for key in sorted(magnitudes, key=lambda key: -abs(logs[key]))[:_MOST_SINGLE]:
        yield from _powers(point, {key: np.array(math.copysign(1, logs[key]))})
    if len(magnitudes) > 1:
        yield from _joint_powers(point, logs)
    if linear_keys(point):
        yield line_to(point, rng)
    for key in linear_keys(point):
        sizes = np.abs(point[key].numbers)
        small = (sizes > 0) & (sizes < limit.SMALL_ENTRY)
        if small.any():
            logs[key] = np.log10(np.where(small, sizes, 1.0))
    if len(logs) > len(magnitudes):
        yield from _joint_powers(point, logs)
    for key in magnitudes:
        slot, value = point[key]
        for end in {slot.low, slot.high} if slot.low < slot.high else ():
            if 0 < abs(value - end) < limit.NEAR_LIMIT * value:
                yield line_to(replaced(point, key, end), rng, [key])


def line_to(
    end: Coordinates, rng: np.random.Generator, magnitudes: list[str] | None = None
) -> NamedCurve:
    """From a random direction, in the entries or else in the given magnitudes."""
    steps = {} if magnitudes else directions(end, rng)
    for key in magnitudes or ():
        slot, value = end[key]
        sign = -1 if value == slot.high else 1 if value == slot.low else rng.choice([-1, 1])
        steps[key] = value * sign * rng.uniform(0.5, 1)
    return TO_A_POINT, lambda log: displaced(end, steps, 10**-log)


def _joint_powers(point: Coordinates, logs: dict[str, np.ndarray]) -> Iterator[NamedCurve]:
    """Everything extreme made more so together: in round proportions, then in the point's own."""
    logs = {key: _where_open(point[key], log) for key, log in logs.items()}
    largest = max(float(np.abs(log).max()) for log in logs.values())
    for grid in _GRIDS if largest > 0 else ():
        yield from _powers(point, {k: np.round(grid * v / largest) / grid for k, v in logs.items()})


def _where_open(filled: FilledSlot, powers: np.ndarray) -> np.ndarray:
    """Without the powers that would run into a limit: a bounded range shows no growth."""
    slot = filled.slot
    to_zero = slot.low <= 0 <= slot.high
    return np.where(np.where(powers > 0, slot.high == math.inf, to_zero), powers, 0.0)


def _powers(point: Coordinates, powers: dict[str, np.ndarray]) -> Iterator[NamedCurve]:
    """The curve on which some coordinates are powers of t, if any of them can be."""
    powers = {key: _where_open(point[key], power) for key, power in powers.items()}
    powers = {key: power for key, power in powers.items() if power.any()}

    def curve(log: float) -> Coordinates:
        moved = dict(point)
        for key, power in powers.items():
            slot, numbers = point[key]
            anchor = np.sign(numbers) if slot.linear else point[key].moved(1.0).numbers
            moved[key] = point[key].moved(np.where(power, anchor * 10 ** (power * log), numbers))
        return moved

    if powers:
        yield "with " + ", ".join(_power_text(point, *pair) for pair in powers.items()), curve


def _power_text(point: Coordinates, key: str, power: np.ndarray) -> str:
    path, _, role = key.partition(":")
    name, *inner = path.split("/")
    if point[key].slot.linear:
        return f"the small coordinates of {name} as negative powers of t"
    name += "".join(f"[{part}]" for part in inner if part.isdigit())
    words = [part for part in inner if not part.isdigit()] + ["scale"] * (role == "scale")
    subject = f"the {words[-1]} of {name}" if words else name
    return f"{subject} ~ " + {1: "t", -1: "1/t"}.get(float(power), f"t^{float(power):g}")  # type: ignore[call-overload]
