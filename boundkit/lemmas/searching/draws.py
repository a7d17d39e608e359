"""Random coordinates, rich in the shapes on which inequalities are tight or break."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..premises.setting import Setting, Slot

Generator = np.random.Generator
Style = Callable[[Generator, int, tuple[int, ...]], Any]

_ROUND = np.array([0.0, -0.0, 1, 1, 1, -1, -1, 2, 2, -2, 3, 0.5, -0.5, 4, 10, 0.1])
# Each row has one of these: how many decades its variables' scales spread over.
_SPREADS = np.array([0, 0, 0, 0, 0.5, 0.5, 1, 1, 2, 3, 8])
_ROUND_SHARE = 0.2
_RELATED_SHARE = 0.2
_TIDY_SHARE = 0.25


def draw(setting: Setting, rows: int, rng: Generator) -> Any:
    """The first row is all ones, and the second all unit vectors and identity matrices."""
    coordinates = np.empty((rows, setting.width))
    is_round = rng.random(rows) < _ROUND_SHARE
    spread = np.where(is_round, 0, rng.choice(_SPREADS, rows))
    common = rng.standard_normal(rows) * (rng.random(rows) < 0.3)
    for slot in setting.slots:
        values = _styled(slot, rows, rng) * 10 ** _column(
            spread * (common + rng.standard_normal(rows))
        )
        values[is_round] = _round(rng, int(is_round.sum()), (values.shape[1],))
        if slot.variable.whole:
            values *= _column(np.where(is_round, 1, rng.choice([1, 3, 10, 30], rows)))
        values[:2] = [np.ones(values.shape[1]), units(slot.shape).ravel()][:rows]
        coordinates[:, slot.columns] = values
    for slot, twin in twins(setting):
        chosen = np.flatnonzero(rng.random(rows) < _RELATED_SHARE)
        factor = _column(rng.choice([1, 1, 1, -1, 2, 0.5], len(chosen)))
        distance = _column(rng.choice([0, 0, 1e-4, 1e-2, 0.1, 0.3], len(chosen)))
        near = factor * coordinates[chosen, twin.columns]
        coordinates[chosen, slot.columns] = near + distance * coordinates[chosen, slot.columns]
    is_tidy = (rng.random(rows) < _TIDY_SHARE) & (np.arange(rows) >= 2)
    if any(slot.shape for slot in setting.slots):
        coordinates[is_tidy] = tidy(setting, int(is_tidy.sum()), rng, uneven=True)
    return coordinates


def tidy(setting: Setting, rows: int, rng: Generator, uneven: bool = False) -> Any:
    """Every variable at once is made of 0, 1 and -1, or is an identity, or copies another.

    With `uneven`, the columns of some differ in size by orders of magnitude.
    """
    coordinates = np.empty((rows, setting.width))
    for at, slot in enumerate(setting.slots):
        shape, kind = slot.shape, rng.random(rows)
        values = rng.choice([0.0, 0, 1, 1, 1, -1], (rows, *shape))
        values[kind < 0.4] = units(shape)
        if uneven:
            sizes = 10.0 ** rng.integers(
                -2, 2, (rows, *shape[:-2], *[1] * (len(shape) > 1), *shape[-1:])
            )
            values *= np.where(_each(rng.random(rows) < 0.4, shape), sizes, 1)
        coordinates[:, slot.columns] = values.reshape(rows, math.prod(shape))
        for twin in (other for other in setting.slots[:at] if other.shape == shape and shape):
            copies = rng.random(rows) < _RELATED_SHARE
            coordinates[copies, slot.columns] = coordinates[copies, twin.columns]
    return coordinates


def twins(setting: Setting) -> Iterator[tuple[Slot, Slot]]:
    """Each variable with the last one before it of the same shape."""
    last: dict[tuple[int, ...], Slot] = {}
    for slot in setting.slots:
        if slot.shape in last:
            yield slot, last[slot.shape]
        last[slot.shape] = slot


def resized(coordinates: Any, old: Setting, new: Setting) -> Any:
    """Each row at other sizes, in five ways."""
    ways = []
    for way in ("stretched", "repeated", "continued", "padded", "blocks"):
        parts = [np.empty((len(coordinates), 0))]
        for before, after in zip(old.slots, new.slots, strict=True):
            values = coordinates[:, before.columns].reshape(len(coordinates), *before.shape)
            parts.append(_refitted(values, after, way).reshape(len(coordinates), -1))
        ways.append(np.hstack(parts))
    return np.stack(ways, 1).reshape(5 * len(coordinates), new.width)


def _refitted(values: Any, slot: Slot, way: str) -> Any:
    if not values.size:
        return np.ones((len(values), *slot.shape))
    before = values.shape
    for axis, length in enumerate(slot.shape, 1):
        have, at = values.shape[axis], np.arange(length)
        places = {"stretched": at * have // max(length, 1), "continued": np.minimum(at, have - 1)}
        values = np.take(values, places.get(way, at % have), axis)
        if way == "padded":
            values = values * (at < have).reshape(-1, *[1] * (values.ndim - axis - 1))
    if way == "blocks" and len(slot.shape) >= 2:
        down, across = (np.arange(slot.shape[k]) // before[k] for k in (-2, -1))
        values = values * (down[:, None] == across)
    return values


def _column(values: Any) -> Any:
    return values[:, None]


def _styled(slot: Slot, rows: int, rng: Generator) -> Any:
    count = math.prod(slot.shape)
    styles = _FOR_NUMBERS if count <= 1 else _FOR_LISTS + _FOR_MATRICES * (len(slot.shape) > 1)
    chosen, values = rng.integers(len(styles), size=rows), np.empty((rows, count))
    for at, style in enumerate(styles):
        if number := int((chosen == at).sum()):
            drawn = np.broadcast_to(style(rng, number, slot.shape), (number, *slot.shape))
            values[chosen == at] = drawn.reshape(number, count)
    return values


def _each(values: Any, shape: tuple[int, ...]) -> Any:
    return values.reshape(-1, *[1] * len(shape))


def along(rng: Generator, shape: tuple[int, ...]) -> Any:
    """1, 2, 3, ... along one axis."""
    axis = rng.integers(len(shape))
    return np.arange(1.0, shape[axis] + 1).reshape(-1, *[1] * (len(shape) - axis - 1))


def _gaussian(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return rng.standard_normal((rows, *shape))


def _heavy(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return _signs(rng, rows, shape) * np.exp(1.5 * _gaussian(rng, rows, shape))


def _round(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    reach = _each(rng.choice([3, 7, 11, len(_ROUND)], rows), shape)
    return _ROUND[(rng.random((rows, *shape)) * reach).astype(int)]


def _signs(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return 2.0 * rng.integers(2, size=(rows, *shape)) - 1


def _constant(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return _each(_heavy(rng, rows, ()), shape)


def _nearly_constant(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    spread = _each(10 ** rng.uniform(-3, -0.5, rows), shape)
    return _constant(rng, rows, shape) * (1 + spread * _gaussian(rng, rows, shape))


def _sparse(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    kept = rng.random((rows, *shape)) < _each(rng.uniform(0.2, 0.8, rows), shape)
    return _gaussian(rng, rows, shape) * np.where(
        kept, 1, _each(rng.choice([0, 1e-3], rows), shape)
    )


def _power_law(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return along(rng, shape) ** _each(rng.choice([-2, -1, -1, -0.5, -0.5, 0.5, 1, 2], rows), shape)


def _geometric(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    at = along(rng, shape) - 1
    return np.exp(
        _each(rng.standard_normal(rows), shape) * at * min(1, rng.choice([20, 100]) / at.size)
    )


def _two_levels(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    at = along(rng, shape)
    split = _each(np.floor(at.size ** np.maximum(rng.uniform(-0.5, 1, rows), 0)), shape)
    other = _constant(rng, rows, shape) * _each(
        rng.choice([0, 1 / at.size, at.size**-0.5, 1], rows), shape
    )
    return np.where(at[:: rng.choice([1, 1, -1])] <= split, 1.0, other)


def _alternating(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return _constant(rng, rows, shape) * (-1) ** along(rng, shape)


def units(shape: tuple[int, ...]) -> Any:
    """1, the first unit vector, or the identity matrix."""
    if len(shape) >= 2:
        return np.broadcast_to(np.eye(shape[-2], shape[-1]), shape)
    return (np.arange(math.prod(shape)) == 0).reshape(shape) * 1.0


def _units(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return units(shape)


def _diagonal(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return _heavy(rng, rows, shape) * np.eye(shape[-2], shape[-1])


def _rank_one(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    down, across = (*shape[:-1], 1), (*shape[:-2], 1, shape[-1])
    rest = _each(rng.choice([0, 1e-3, 0.03], rows), shape) * _gaussian(rng, rows, shape)
    return _gaussian(rng, rows, down) * _gaussian(rng, rows, across) + rest


def _ill_conditioned(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    return _gaussian(rng, rows, shape) * _heavy(rng, rows, (*shape[:-2], 1, shape[-1]))


def _triangular(rng: Generator, rows: int, shape: tuple[int, ...]) -> Any:
    upper = (
        np.tri(shape[-1], shape[-2]).T if rng.random() < 0.5 else np.eye(shape[-2], shape[-1], 1)
    )
    return _constant(rng, rows, shape) * upper


_FOR_NUMBERS: list[Style] = [_gaussian, _heavy, _heavy]
_FOR_LISTS: list[Style] = [
    *(_gaussian, _gaussian, _heavy, _signs, _constant, _nearly_constant, _sparse),
    *(_power_law, _geometric, _two_levels, _two_levels, _alternating, _units),
]
_FOR_MATRICES: list[Style] = [
    *(_gaussian, _gaussian, _diagonal, _diagonal, _units, _triangular),
    *(_rank_one, _rank_one, _ill_conditioned, _ill_conditioned),
]
