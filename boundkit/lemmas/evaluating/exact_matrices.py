"""Linear algebra on one matrix of `Real`s.

Products, inverses, determinants and ranks are exact for fractions. Eigenvalues come from an
approximate factorisation, and are enclosed by Weyl's inequality and its residual, which is exact.
"""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from ...formulas.intervals import ends
from .exact_functions import function
from .reals import ON, ONE, UNKNOWN, ZERO, Real, at_least_zero, real, undefined, within

_SMALL = 6  # beyond this size, products go through integers and factorisations through LAPACK
_LARGEST_SQUARINGS = 64

reals = np.frompyfunc(real, 1, 1)


def identity(size: int) -> Any:
    return reals(np.eye(size))


def filled(value: Real, *shape: int) -> Any:
    return np.full(shape, value, dtype=object)


def norm(entries: Any) -> Real:
    squares = sum((abs(entry) * abs(entry) for entry in entries.flat), ZERO)
    return function("sqrt", squares)


def matmul(a: Any, b: Any) -> Any:
    if min(*a.shape, b.shape[1]) <= _SMALL or not _is_moderate(a, b):
        return a @ b
    (top_a, unit_a, radius_a), (top_b, unit_b, radius_b) = _integers(a), _integers(b)
    most_a, most_b = np.abs(top_a).max() * unit_a, np.abs(top_b).max() * unit_b
    radius = Real(len(b) * (radius_a * (most_b + radius_b) + radius_b * most_a))
    unit = unit_a * unit_b
    return np.frompyfunc(lambda top: within(Real(top * unit), radius), 1, 1)(top_a @ top_b)


def _is_moderate(*matrices: Any) -> bool:
    return all(abs(float(entry)) < 1e300 for matrix in matrices for entry in matrix.flat)


def _integers(a: Any) -> tuple[Any, Fraction, Fraction]:
    """Whole numbers, their unit, and how far the matrix may be from their product."""
    if all(entry.fraction is not None for entry in a.flat):
        scale = math.lcm(*(entry.value.denominator for entry in a.flat))
        if scale.bit_length() <= 10 * ON.bits:
            tops = np.frompyfunc(lambda entry: int(entry.value * scale), 1, 1)(a)
            return tops, Fraction(1, scale), Fraction(0)
    unit = Fraction(max(1e-300, *(abs(float(entry)) for entry in a.flat))) / 2**ON.bits
    scaled = [(entry / Real(unit)).interval for entry in a.flat]
    tops = [int(box.mid) for box in scaled]
    widest = max(abs(box - top).b for box, top in zip(scaled, tops, strict=True))
    return np.array(tops, dtype=object).reshape(a.shape), unit, unit * ends(widest + 1)[1]


def _eliminated(a: Any, columns: int, lenient: bool = False) -> tuple[Any, list[int], Real] | None:
    """Gauss-Jordan: the reduced rows, the pivots' columns and their signed product."""
    rows, pivots, product = a.copy(), [], ONE
    for column in range(columns):
        at = len(pivots)
        signs = [entry.sign() for entry in rows[at:, column]]
        if not any(signs):
            if None in signs and not lenient:
                return None
            continue
        usable = [at + k for k, sign in enumerate(signs) if sign]
        best = max(usable, key=lambda row: abs(float(rows[row, column])))
        rows[[at, best]] = rows[[best, at]]
        product = product * rows[at, column] * (1 if best == at else -1)
        rows[at] = rows[at] / rows[at, column]
        for row in range(len(rows)):
            if row != at and rows[row, column].sign() != 0:
                rows[row, column:] = rows[row, column:] - rows[at, column:] * rows[row, column]
        pivots.append(column)
    return rows, pivots, product


def det(a: Any) -> Real:
    if (found := _eliminated(a, len(a))) is None:
        return UNKNOWN
    return found[2] if len(found[1]) == len(a) else ZERO


def rank(a: Any) -> Real:
    found = _eliminated(a, a.shape[1])
    return UNKNOWN if found is None else Real(len(found[1]))


def inverse(a: Any) -> Any:
    found = _eliminated(np.hstack([a, identity(len(a))]), len(a))
    if found is None or len(found[1]) < len(a):
        singular = undefined("the inverse of a singular matrix", "edge")
        return filled(UNKNOWN if found is None else singular, *a.shape)
    return found[0][:, len(a) :]


def pseudoinverse(a: Any, lenient: bool = False) -> Any:
    """`lenient` takes a pivot that may be zero for zero, as in A - λI for an eigenvalue λ."""
    found = _eliminated(a, a.shape[1], lenient)
    if found is None or not found[1]:
        return filled(UNKNOWN if found is None else ZERO, *a.T.shape)
    columns = a[:, found[1]]
    left = inverse(columns.T @ columns) @ columns.T
    rows = left @ a
    return rows.T @ inverse(rows @ rows.T) @ left


def is_symmetric(a: Any) -> bool:
    """Enclosures that overlap count, since X'AX is symmetric though no interval can show it."""
    return not any((a[i, j] - a[j, i]).sign() for i in range(len(a)) for j in range(i))


def least_sign(a: Any) -> int | None:
    """The sign of a symmetric matrix's least eigenvalue, by elimination on its diagonal."""
    while len(a):
        signs = [entry.sign() for entry in np.diagonal(a)]
        if -1 in signs:
            return -1
        if 1 not in signs:
            entries = [entry.sign() for entry in a.flat]
            return None if None in signs else -1 if any(entries) else None if None in entries else 0
        at = max((k for k in range(len(a)) if signs[k]), key=lambda k: float(a[k, k]))
        column = np.delete(a[at], at)
        rest = np.delete(np.delete(a, at, 0), at, 1)
        is_zero = all(entry.sign() == 0 for entry in column)
        a = rest if is_zero else rest - np.multiply.outer(column / a[at, at], column)
    return 1


def _factorised(a: Any) -> tuple[list[Real], Any, Real]:
    """Eigenvalues, largest first; vectors Q; and how far Q is from an orthogonal matrix."""
    size = len(a)
    if not is_symmetric(a):
        return [undefined("an eigenvalue of a matrix that is not symmetric")] * size, a, ZERO
    if all(entry.sign() == 0 for entry in a[~np.eye(size, dtype=bool)]):
        order = sorted(range(size), key=lambda k: -a[k, k].middle())
        values = [a[k, k] for k in order]
        if all((x - y).sign() in (0, 1) for x, y in itertools.pairwise(values)):
            return values, identity(size)[:, order], ZERO
    if not _is_moderate(a):
        return [UNKNOWN] * size, a, ZERO
    exact: Any
    if size <= _SMALL:
        found = ON.points.eigsy(ON.points.matrix([[x.middle() for x in row] for row in a]))
        values, vectors = (np.array(each.tolist(), dtype=object) for each in found)
        exact = np.frompyfunc(lambda x: Real(ON.number(x).mid), 1, 1)
    else:
        (values, vectors), exact = np.linalg.eigh(a.astype(float)), reals
    values, vectors = exact(values).ravel()[::-1], exact(vectors)[:, ::-1]
    defect = norm(matmul(vectors.T, vectors) - identity(size))
    residual = norm(a - matmul(vectors * values, vectors.T))
    radius = residual + 3 * defect * (abs(values[0]) + abs(values[-1]))
    return [within(value, radius) for value in values], vectors, defect


def _kth(values: list[Real], k: Real) -> Real:
    if k.fraction is None or k.value not in range(1, len(values) + 1):
        return undefined("an index out of range", "edge")
    return values[int(k.value) - 1]


def eigenvalue(a: Any, k: Real) -> Real:
    return _kth(_factorised(a)[0], k)


def singular_values(a: Any) -> list[Real]:
    tall = a if len(a) >= a.shape[1] else a.T
    squares = _factorised(matmul(tall.T, tall))[0]
    return [function("sqrt", at_least_zero(square)) for square in squares]


def singular_value(a: Any, k: Real) -> Real:
    return _kth(singular_values(a), k)


def _spectral(a: Any, of: Callable[[Real], Real]) -> Any:
    """f(A). Each entry is widened by the most that f moves within any eigenvalue's enclosure."""
    values, vectors, defect = _factorised(a)
    if any(value.sign() is None for value in values) and least_sign(a) in (0, 1):
        values = [at_least_zero(value) for value in values]
    images = np.array([of(value) for value in values], dtype=object)
    if lacking := next((image for image in images if image.no_value), None):
        return filled(lacking, *a.shape)
    product = matmul(vectors * images, vectors.T)
    if defect is ZERO:
        return product
    widths = sum((Real(image.interval.delta) for image in images), ZERO)
    radius = len(a) * widths + 3 * defect * norm(images)
    return np.frompyfunc(lambda entry: within(entry, radius), 1, 1)(product)


def power(a: Any, p: Real) -> Any:
    if p.fraction is None or p.value.denominator != 1:
        return _spectral(a, lambda value: function("pow", value, p))
    square, left = inverse(a) if p.value < 0 else a, abs(int(p.value))
    if left.bit_length() > _LARGEST_SQUARINGS:
        return filled(UNKNOWN, *a.shape)
    result = identity(len(a))
    while left:
        result = matmul(result, square) if left % 2 else result
        left //= 2
        square = matmul(square, square) if left else square
    return result


def logarithm(a: Any) -> Any:
    return _spectral(a, lambda value: function("log", value))


def exponential(a: Any) -> Any:
    if is_symmetric(a):
        return _spectral(a, lambda value: function("exp", value))
    size = float(norm(a))
    if not size < 1e6:
        return filled(UNKNOWN, *a.shape)
    # Scaled to a norm below 2^-7, Taylor's series gains seven bits a term.
    halvings, terms = max(0, math.ceil(math.log2(size + 1e-300))) + 8, ON.bits // 7
    total = term = identity(len(a))
    for k in range(1, terms):
        term = matmul(term, a) / Real(k * 2**halvings)
        total = total + term
    tail = Real(Fraction(2, 2 ** (7 * terms)))
    return power(np.frompyfunc(lambda entry: within(entry, tail), 1, 1)(total), Real(2**halvings))
