"""Spaces of vectors and matrices. Each premise holds by construction, so nothing is filtered."""

import functools
from typing import Any

import numpy as np

from .arguments import label, require, require_numbers, require_order, require_sizes
from .scalars import SCALE, SHARE, between
from .slots import Kind, Slot
from .space import Builder, Space, SpaceArgument

ArrayShape = SpaceArgument | tuple[SpaceArgument, ...]

# A direction with a smaller squared length is rounding, and an axis takes its place.
_NO_DIRECTION = 1e-16


def vector(n: SpaceArgument) -> Space:
    """A vector of real numbers, at scales from 1e-6 to 1e6.

    Args:
        n: The number of entries.
    """
    return _dense(label("vector", n), (n,))


def matrix(m: SpaceArgument, n: SpaceArgument) -> Space:
    """A real matrix, at scales from 1e-6 to 1e6.

    Args:
        m: The number of rows.
        n: The number of columns.
    """
    return _dense(label("matrix", m, n), (m, n))


def _dense(name: str, shape: tuple[SpaceArgument, ...]) -> Space:
    require_sizes(name, *shape)

    def recipe(builder: Builder) -> Any:
        entries = builder.numbers("entries", Slot(Kind.ENTRIES, _sizes(builder, shape)))
        return entries * builder.numbers("scale", SCALE)

    return Space(name, recipe)


def low_rank(m: SpaceArgument, n: SpaceArgument, rank: SpaceArgument) -> Space:
    """A real matrix of bounded rank.

    Args:
        m: The number of rows.
        n: The number of columns.
        rank: The largest rank allowed.
    """
    name = label("low_rank", m, n, rank)
    require_sizes(name, m, n, rank)

    def recipe(builder: Builder) -> Any:
        rows, columns, inner = _sizes(builder, (m, n, rank))
        left = builder.numbers("left", Slot(Kind.ENTRIES, (rows, inner)))
        right = builder.numbers("right", Slot(Kind.ENTRIES, (columns, inner)))
        return left @ right.T * builder.numbers("scale", SCALE)

    return Space(name, recipe)


def symmetric(
    n: SpaceArgument, *, eigenvalues: tuple[SpaceArgument, SpaceArgument] | None = None
) -> Space:
    """A real symmetric matrix.

    Args:
        n: The number of rows and columns.
        eigenvalues: `(low, high)` confines the spectrum to that closed interval.
    """
    name = label("symmetric", n, eigenvalues=eigenvalues)
    require_sizes(name, n)
    if eigenvalues is not None:
        paired = isinstance(eigenvalues, tuple | list) and len(eigenvalues) == 2
        require(paired, name, "eigenvalues=(low, high)")
        require_numbers(name, *eigenvalues)
        require_order(name, *eigenvalues)

    def recipe(builder: Builder) -> Any:
        size = builder.whole("n", n)
        if eigenvalues is not None:
            return _with_spectrum(builder, between(builder, name, (size,), *eigenvalues))
        entries = builder.numbers("entries", Slot(Kind.SYMMETRIC, (size, size)))
        return _mirrored(entries) * builder.numbers("scale", SCALE)

    return Space(name, recipe)


def psd(n: SpaceArgument, *, condition: SpaceArgument | None = None) -> Space:
    """A positive semidefinite matrix, singular ones included.

    Args:
        n: The number of rows and columns.
        condition: Makes it positive definite, with this ratio of its extreme eigenvalues.
            `condition=positive(1, 100)` lets the ratio vary.
    """
    name = label("psd", n, condition=condition)
    require_sizes(name, n)
    require_numbers(name, 1 if condition is None else condition, least=1)

    def recipe(builder: Builder) -> Any:
        size = builder.whole("n", n)
        if condition is None:
            factor = builder.numbers("factor", Slot(Kind.DIRECTIONS, (size, size)))
            weights = builder.numbers("weights", SHARE._replace(shape=(size,)))
            return _mirrored((factor * weights) @ factor.T) * builder.numbers("scale", SCALE)
        ratio = builder.resolve("condition", condition)
        require(ratio >= 1, name, "a condition number from 1 up")
        inner = builder.numbers("weights", SHARE._replace(shape=(max(size - 2, 0),)))
        spectrum = np.array([1, *(inner + (1 - inner) / ratio), 1 / ratio][:size])
        return _with_spectrum(builder, spectrum) * builder.numbers("scale", SCALE)

    return Space(name, recipe)


def ordered_psd(n: SpaceArgument) -> Space:
    """A pair with A ⪰ B ⪰ 0. Name both in the key: `{("A", "B"): ordered_psd(3)}`.

    Args:
        n: The number of rows and columns of each matrix.
    """
    name = label("ordered_psd", n)
    require_sizes(name, n)

    def recipe(builder: Builder) -> tuple[Any, Any]:
        each = _psd_of_size(builder.whole("n", n))
        lower = builder.child("lower").build(each)
        return lower + builder.child("gap").build(each), lower

    return Space(name, recipe)


def orthonormal(d: SpaceArgument, k: SpaceArgument) -> Space:
    """A matrix with orthonormal columns.

    Args:
        d: The number of rows.
        k: The number of columns, at most `d`.
    """
    name = label("orthonormal", d, k)
    require_sizes(name, d, k)
    require_order(name, k, d)

    def recipe(builder: Builder) -> Any:
        rows, columns = _sizes(builder, (d, k))
        require_order(name, columns, rows)
        frame, squares = _frame(builder, Slot(Kind.DIRECTIONS, (rows, columns)), columns)
        return frame / np.array([builder.sqrt(square) for square in squares])

    return Space(name, recipe)


def sphere(shape: ArrayShape, *, radius: SpaceArgument = 1) -> Space:
    """A vector of a given Euclidean length, or a matrix of a given Frobenius norm.

    Args:
        shape: The number of entries, or `(m, n)` for a matrix.
        radius: The norm.
    """
    return _round_body("sphere", shape, radius, solid=False)


def ball(shape: ArrayShape, *, radius: SpaceArgument = 1) -> Space:
    """A vector of bounded Euclidean length, or a matrix of bounded Frobenius norm.

    Args:
        shape: The number of entries, or `(m, n)` for a matrix.
        radius: The largest norm allowed.
    """
    return _round_body("ball", shape, radius, solid=True)


def _round_body(kind: str, shape: ArrayShape, radius: SpaceArgument, *, solid: bool) -> Space:
    name = label(kind, shape, radius=None if radius == 1 else radius)
    sizes = shape if isinstance(shape, tuple) else (shape,)
    require_sizes(name, *sizes)
    require_numbers(name, radius, least=0)

    def recipe(builder: Builder) -> Any:
        slot = Slot(Kind.ENTRIES, _sizes(builder, sizes))
        direction, (square,) = _frame(builder, slot, 1)
        length = builder.resolve("radius", radius)
        if solid:
            length = length * builder.numbers("length", SHARE)
        return direction.reshape(slot.shape) / builder.sqrt(square) * length

    return Space(name, recipe)


def distribution(n: SpaceArgument) -> Space:
    """A probability vector. Some of its entries may be zero.

    Args:
        n: The number of outcomes.
    """
    name = label("distribution", n)
    require_sizes(name, n)

    def recipe(builder: Builder) -> Any:
        weights = builder.numbers("weights", SHARE._replace(shape=(builder.whole("n", n),)))
        weights = weights if weights.sum() > _NO_DIRECTION else weights + 1
        return weights / weights.sum()

    return Space(name, recipe)


_psd_of_size = functools.cache(psd)


def _sizes(builder: Builder, shape: tuple[SpaceArgument, ...]) -> tuple[int, ...]:
    return tuple([builder.whole(f"axis{axis}", size) for axis, size in enumerate(shape)])


@functools.cache
def _upper_triangle(size: int) -> np.ndarray:
    return np.triu(np.ones((size, size), dtype=bool))


def _mirrored(square: np.ndarray) -> np.ndarray:
    """The upper triangle copied onto the lower, so that the matrix is exactly symmetric."""
    return np.where(_upper_triangle(len(square)), square, square.T)


def _with_spectrum(builder: Builder, spectrum: np.ndarray) -> np.ndarray:
    size = len(spectrum)
    frame, squares = _frame(builder, Slot(Kind.DIRECTIONS, (size, size)), size)
    return _mirrored((frame * (spectrum / squares)) @ frame.T)


def _frame(builder: Builder, slot: Slot, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Orthogonal columns, and their squared lengths."""
    directions = builder.numbers("directions", slot).reshape(-1, columns)
    frame, squares, shortest = _orthogonalised(builder, directions)
    # Near dependent columns the frame leaps about, which would hide rounding from the rechecks.
    if builder.rewritable and shortest < 1e-3:
        tidy = frame / np.abs(frame).max(axis=0)
        builder.rewrite("directions", tidy.reshape(slot.shape))
        frame, squares, _ = _orthogonalised(builder, tidy)
    return frame, squares


def _orthogonalised(builder: Builder, directions: np.ndarray) -> tuple[np.ndarray, np.ndarray, Any]:
    """Gram-Schmidt without square roots. The last value is the least squared length it met."""
    frame, shortest = directions.copy(), 1
    squares = np.empty(frame.shape[1], dtype=frame.dtype)
    for index in range(frame.shape[1]):
        done, lengths = frame[:, :index], squares[:index]
        column = _residual(frame[:, index], done, lengths)
        square = column @ column
        shortest = min(shortest, square)
        if square < _NO_DIRECTION:
            axes = (_residual(axis, done, lengths) for axis in builder.number(np.eye(len(frame))))
            column = next(axis for axis in axes if axis @ axis > 0.49 / len(frame))
            square = column @ column
        frame[:, index], squares[index] = column, square
    return frame, squares, shortest


def _residual(column: np.ndarray, done: np.ndarray, squares: np.ndarray) -> np.ndarray:
    for _ in range(2 if len(squares) else 0):  # twice is enough to be orthogonal to rounding
        column = column - done @ (column @ done / squares)
    return column
