"""Changes to an instance's coordinates, from a small step to a new structure."""

import math

import numpy as np

from ...spaces.draws import Drawer, DrawStyle
from ...spaces.slots import Coordinates, FilledSlot, Kind, Slot

# How far from 1 a scale may go, and how near its limit a bounded number. Beyond this a search
# would find the rounding of the experiment's arithmetic.
FULL_EXTREMITY = 1e8


def within(coordinates: Coordinates, extremity: float) -> Coordinates:
    """The nearest coordinates whose scales and proportions are no more extreme than this."""
    return {key: filled.moved(_within(filled, extremity)) for key, filled in coordinates.items()}


def _within(filled: FilledSlot, extremity: float) -> np.ndarray:
    slot, numbers = filled
    if slot.kind is Kind.MAGNITUDE:
        centre = min(max(1.0, slot.low), slot.high)
        return np.clip(numbers, centre / extremity, centre * extremity)
    if slot.discrete or not numbers.size:
        return np.clip(numbers, *slot.searched)
    if extremity >= FULL_EXTREMITY:  # exact limits and zeros are instances too
        low, high = (slot.low, slot.high) if slot.kind is Kind.BOX else (0, np.abs(numbers).max())
        snapped = np.abs(numbers - low) < (high - low) / extremity / 2
        return np.where(snapped, low, np.clip(numbers, *slot.searched))
    if slot.kind is Kind.BOX:
        margin = (slot.high - slot.low) / extremity
        return np.clip(numbers, slot.low + margin, slot.high - margin)
    least = max(np.abs(numbers).max(), 1.0) / extremity
    return np.clip(np.copysign(np.maximum(np.abs(numbers), least), numbers), *slot.searched)


def stretched(coordinates: Coordinates, like: Coordinates) -> Coordinates:
    """Vectors brought to other lengths with each entry at its relative place, the last one last."""
    moved = dict(coordinates)
    for key, (slot, numbers) in coordinates.items():
        target = like[key].slot if key in like else slot
        if len(slot.shape) == len(target.shape) == 1 and slot != target and numbers.size:
            spread = np.zeros(target.shape)
            places = np.linspace(0, len(spread) - 1, len(numbers)).round().astype(int)
            order = np.argsort(np.abs(numbers), kind="stable")  # the largest is written last
            spread[places[order]] = numbers[order]
            moved[key] = FilledSlot(target, spread).moved(spread)
    return moved


def mutated(coordinates: Coordinates, rng: np.random.Generator) -> Coordinates:
    """One slot changed, or at times several."""
    keys = [key for key, filled in coordinates.items() if filled.numbers.size]
    changed = dict(coordinates)
    count = 1 if rng.random() < 0.75 else rng.integers(1, len(keys) + 2)
    for index in rng.permutation(len(keys))[:count]:
        key = keys[index]
        slot, numbers = coordinates[key]
        if slot.discrete or rng.random() < 0.15:
            others = tuple(filled for name, filled in coordinates.items() if name != key)
            numbers = Drawer(rng, DrawStyle.STRUCTURED, others)(slot)
        elif slot.kind is Kind.MAGNITUDE:
            numbers = numbers * np.exp(_step(rng) * rng.standard_normal(slot.shape))
        elif slot.kind is Kind.BOX:
            numbers = _in_box(slot, numbers, rng)
        else:
            numbers = _entries(numbers, rng)
        changed[key] = coordinates[key].moved(numbers)
    return changed


def _step(rng: np.random.Generator) -> float:
    """A step in the logarithm: a few percent, or several decades."""
    return 10 ** rng.uniform(-1, 1)


def _in_box(slot: Slot, numbers: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Steps in the log odds, which come as near to either limit as they need."""
    width, style = slot.high - slot.low, rng.random()
    if not width:
        return numbers
    shares = np.clip((numbers - slot.low) / width, 1 / FULL_EXTREMITY, 1 - 1 / FULL_EXTREMITY)
    if style < 0.3 and numbers.size > 1:
        return slot.low + width * np.abs(_entries(shares, rng))
    odds = np.log(shares / (1 - shares))
    chosen = _some(numbers.shape, rng)
    if style < 0.45:
        moved = rng.uniform(-1, 1) * math.log(FULL_EXTREMITY) * np.ones(slot.shape)
    else:
        moved = odds + _step(rng) * rng.standard_normal(slot.shape if style < 0.7 else ())
    return np.where(chosen, slot.low + width / (1 + np.exp(-moved)), numbers)


def _some(shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """All entries, one of them, a random half, or those on one side of a cut."""
    size, style = math.prod(shape), rng.random()
    if style < 0.25 or size == 1:
        return np.ones(shape, dtype=bool)
    # Early places are favoured, where the entries of a spectrum differ most.
    place = int(size ** rng.random()) if rng.random() < 0.5 else rng.integers(size)
    order = np.arange(size).reshape(shape)
    if style < 0.65:
        return order == place if style < 0.5 else rng.random(shape) < 0.5
    return order < place if rng.random() < 0.5 else order >= place


def _entries(numbers: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    size, style = np.abs(numbers).max() or 1.0, rng.random()
    chosen, noise = _some(numbers.shape, rng), rng.standard_normal(numbers.shape)
    if style < 0.3 or not numbers.ndim:
        return numbers + chosen * size * 10 ** rng.uniform(-1.5, 0) * noise
    axis = int(rng.integers(numbers.ndim))
    count = numbers.shape[axis]
    if style < 0.45:  # concentrate
        return np.where(chosen, numbers, 0) if rng.random() < 0.6 else chosen * size
    if style < 0.55:
        return numbers * (np.abs(numbers) >= size * rng.random())
    if style < 0.65:
        return np.where(chosen, numbers * (-1 if rng.random() < 0.5 else np.exp(noise)), numbers)
    if style < 0.8:  # slide the pattern along
        return np.roll(numbers, rng.choice([-1, 1]) * int((count / 2 + 1) ** rng.random()), axis)
    rows = np.moveaxis(numbers, axis, -1).copy()
    if style < 0.9:  # favour the first places or the last, as a power law
        rows = rows * np.arange(1, count + 1) ** (2 * rng.standard_normal())
        rows *= size / (np.abs(rows).max() or 1.0)
    else:  # align: rows, columns or entries become copies of one
        source = rows[..., [rng.integers(count)]] * rng.choice([1, 1, -1])
        rows = np.where(_some((count,), rng), source, rows)
    return np.moveaxis(rows, -1, axis)
