"""Reducing what the sides return to two numbers, of which the first must not be the larger."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..errors import ExperimentError
from . import thresholds as limit

ENTRYWISE, SEMIDEFINITE = "entrywise", "semidefinite"


class Compared(NamedTuple):
    small: float  # the side that is claimed to be the smaller, where it is worst for the claim
    large: float
    lesser: float  # the same, in the form whose ratio the search maximises
    greater: float
    vector: np.ndarray | None = None  # in the semidefinite order, the sides are v'Lv and v'Rv


def as_arrays(returned: Any) -> tuple[np.ndarray, np.ndarray]:
    """Both sides as real arrays whose shapes broadcast."""
    try:
        left, right = map(_real_array, returned)
        if math.prod(np.broadcast_shapes(left.shape, right.shape)):
            return left, right
    except (TypeError, ValueError):
        pass
    raise ExperimentError(
        "The sides must be returned as (left, right): two real numbers, or arrays of one shape. "
        f"Got {returned!r:.80}."
    )


def _real_array(side: Any) -> np.ndarray:
    if side is None or isinstance(side, str):
        raise TypeError
    numbers = np.asarray(side)
    if numbers.dtype.kind == "c":  # as from sqrtm or eigvals, where real values are meant
        real = np.real(numbers)
        is_real = np.abs(np.imag(numbers)) <= limit.IMAGINARY * np.abs(real)
        numbers = np.where(is_real, real, np.nan)
    return numbers.astype(float)


def as_identity(left: np.ndarray, right: np.ndarray, constant: float) -> Compared:
    """The ratio is 1 + the largest gap, relative to the largest entry."""
    lefts, rights = (side.ravel() for side in np.broadcast_arrays(left, right))
    gaps = np.abs(lefts - constant * rights)
    worst = int(np.argmax(gaps))  # a NaN counts as the largest
    size = float(max(np.abs(lefts).max(), constant * np.abs(rights).max()))
    return Compared(float(lefts[worst]), float(rights[worst]), size + float(gaps[worst]), size)


def entrywise(
    small: np.ndarray, large: np.ndarray, ratio: Callable[[float, float], float]
) -> Compared:
    """The entry with the worst ratio."""
    sides = (side.ravel().tolist() for side in np.broadcast_arrays(small, large))
    pairs = list(zip(*sides, strict=True))
    broken = [pair for pair in pairs if not all(map(math.isfinite, pair))]
    lesser, greater = broken[0] if broken else max(pairs, key=lambda pair: ratio(*pair))
    return Compared(lesser, greater, lesser, greater)


def semidefinite(small: np.ndarray, large: np.ndarray, constant: float | None) -> Compared:
    """The two quadratic forms at the unit vector that is worst for `small ⪯ constant · large`."""
    L, R = _symmetric_parts(small, large)
    if not (np.isfinite(L).all() and np.isfinite(R).all()):
        lesser, greater = float(np.abs(L).max()), float(np.abs(R).max())
        return Compared(lesser, greater, lesser, greater)
    weights, axes = np.linalg.eigh(R)
    size_l, size_r = float(np.abs(L).max()), float(np.abs(weights).max())
    slack = limit.EIGENVALUE_ERROR * len(R)

    def at(vector: np.ndarray, *compared: float) -> Compared:
        vector = vector / np.linalg.norm(vector)
        forms = float(vector @ L @ vector), float(vector @ R @ vector)
        lesser, greater = compared or forms
        return Compared(*forms, lesser, greater, vector)

    def worst(lesser: np.ndarray, spectrum: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The generalised eigenvalues, and the vector of the largest."""
        whitening = axes / np.sqrt(spectrum)
        ratios, vectors = np.linalg.eigh(whitening.T @ lesser @ whitening)
        return ratios, whitening @ vectors[:, -1]

    zero = slack * size_r  # what rounding leaves of an eigenvalue of R that is zero
    is_psd = weights[0] > -zero / 2
    if constant is None:
        if not is_psd:
            return at(axes[:, 0] if size_r else np.linalg.eigh(L)[1][:, -1])
        ratios, vector = worst(L, np.maximum(weights, zero))
        found = at(vector, float(ratios[-1] - slack * abs(ratios[0])) * size_r, size_r)
        vanishes = found.large <= zero and ratios[-1] > limit.SINGULAR_RATIO
        if vanishes and found.small > limit.FIRM_FORM * size_l:
            return found._replace(large=0.0, lesser=size_l, greater=0.0)
        return found
    if is_psd:  # each side's rounding counts in the claim's favour
        ratios, vector = worst(L - slack * size_l * np.eye(len(L)), weights + zero)
        if ratios[0] > -limit.SINGULAR_RATIO * constant:  # or else it drowns the largest
            return at(vector, float(ratios[-1] - slack * abs(ratios[0])) * size_r, size_r)
    # No ratio orders an indefinite right side, so the margin is measured against the sides' size.
    margins, vectors = np.linalg.eigh(L - constant * R)
    size = size_l + constant * size_r
    return at(vectors[:, -1], size + float(margins[-1]), size / constant)


def _symmetric_parts(*sides: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number stands for that multiple of the identity."""
    shapes = {side.shape for side in sides if side.ndim} or {(1, 1)}
    shape = shapes.pop()
    if shapes or len(shape) != 2 or shape[0] != shape[1]:
        raise ExperimentError(
            "The semidefinite order compares square matrices of one size, or one and a number. "
            f"Got the shapes {sides[0].shape} and {sides[1].shape}."
        )
    first, second = ((s + s.T) / 2 if s.ndim else np.diag(np.full(shape[0], s)) for s in sides)
    return first, second
