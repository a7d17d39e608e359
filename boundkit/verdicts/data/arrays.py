"""Array types, and sums over labelled groups."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

DECADE = math.log(10)


def relabel(keys: NDArray) -> Ints:
    """Number the distinct keys from zero, in increasing order."""
    return np.unique(keys, return_inverse=True)[1]


def combine(columns: NDArray[np.intp]) -> Ints:
    """Number the distinct rows of a matrix of whole numbers, in dictionary order."""
    labels = np.zeros(len(columns), dtype=np.intp)
    for column in columns.T:
        shifted = column - column.min()
        if (int(labels.max()) + 1) * (int(shifted.max()) + 1) >= 2**62:
            labels = relabel(labels)
        labels = labels * (shifted.max() + 1) + shifted
    return relabel(labels)


def group_sum(labels: Ints, values: NDArray, size: int = 0) -> Floats:
    return np.bincount(labels, values, size).astype(np.float64, copy=False)


def group_mean(labels: Ints, values: NDArray, size: int = 0) -> Floats:
    """NaN for an empty group."""
    return group_sum(labels, values, size) / np.bincount(labels, minlength=size)


def group_max(labels: Ints, values: Floats, size: int) -> Floats:
    """Minus infinity for an empty group. NaN values are passed over."""
    largest = np.full(size, -np.inf)
    np.fmax.at(largest, labels, values)
    return largest


def first_rows(labels: Ints) -> Ints:
    """Where each label first occurs."""
    rows = np.zeros(labels.max() + 1, dtype=np.intp)
    rows[labels[::-1]] = np.arange(len(labels))[::-1]
    return rows
