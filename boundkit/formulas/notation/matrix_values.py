"""Batched values that NumPy has only in a form which raises if one member of the batch is bad."""

from collections.abc import Callable
from typing import Any

import numpy as np

# Asymmetry or a negative eigenvalue below this share of a matrix's size is put down to rounding.
_ROUNDING = 1e-11


def transpose(a: Any) -> Any:
    return np.swapaxes(a, -1, -2)


def p_norm(x: Any, p: Any) -> Any:
    largest = np.max(np.abs(x), -1)
    scaled = np.abs(x) / np.where(largest > 0, largest, 1)[..., None]
    value = largest * np.sum(scaled ** np.asarray(p)[..., None], -1) ** (1 / np.asarray(p))
    return np.where(np.asarray(p) > 0, value, np.nan)


def lambert_w(x: Any) -> Any:
    import scipy.special

    value: Any = scipy.special.lambertw(x)
    return np.where(value.imag == 0, value.real, np.nan)


def inverse(a: Any) -> Any:
    a, fine = _finite(a)
    fine = fine & (np.linalg.slogdet(a)[0] != 0)
    return _only(fine, np.linalg.inv(np.where(fine[..., None, None], a, np.eye(a.shape[-1]))), 2)


def pseudoinverse(a: Any) -> Any:
    a, fine = _finite(a)
    return _only(fine, np.linalg.pinv(a, _ROUNDING), 2)


def singular_values(a: Any) -> Any:
    a, fine = _finite(a)
    return _only(fine, np.linalg.svd(a, compute_uv=False), 1)


def singular_value(a: Any, k: Any) -> Any:
    return _kth(singular_values(a), k)


def rank(a: Any) -> Any:
    values = singular_values(a)
    return np.sum(values > _ROUNDING * values[..., :1], -1) + 0 * values[..., 0]


def eigenvalue(a: Any, k: Any) -> Any:
    a, fine = _finite(a)
    return _kth(_only(fine & _is_symmetric(a), np.linalg.eigvalsh(a)[..., ::-1], 1), k)


def power(a: Any, p: Any) -> Any:
    p = np.asarray(p, dtype=float)
    is_whole = np.isfinite(p) & (p == np.round(p))
    if is_whole.all():
        return _whole_power(a, p)
    value = _spectral(a, lambda values: _nonnegative(values) ** p[..., None])
    if is_whole.any():
        return np.where(is_whole[..., None, None], _whole_power(a, np.where(is_whole, p, 0)), value)
    return value


def exponential(a: Any) -> Any:
    safe, fine = _finite(a)
    if _is_symmetric(safe).all():
        return _spectral(a, np.exp)
    import scipy.linalg

    return _only(fine, scipy.linalg.expm(safe), 2)


def logarithm(a: Any) -> Any:
    return _spectral(a, lambda values: np.log(np.where(values > 0, values, np.nan)))


def _whole_power(a: Any, p: Any) -> Any:
    """By repeated squaring, with an exponent for each member of the batch."""
    square = np.where((p < 0)[..., None, None], inverse(a), a) if (p < 0).any() else a
    result, left = np.eye(a.shape[-1]) + 0 * square, np.abs(p)
    while left.any():
        result = np.where((left % 2 == 1)[..., None, None], result @ square, result)
        left = left // 2
        square = square @ square if left.any() else square
    return result


def _spectral(a: Any, function: Callable[[Any], Any]) -> Any:
    a, fine = _finite(a)
    values, vectors = np.linalg.eigh(a)
    value = (vectors * function(values)[..., None, :]) @ transpose(vectors)
    return _only(fine & _is_symmetric(a), value, 2)


def _nonnegative(values: Any) -> Any:
    slack = _ROUNDING * np.max(np.abs(values), -1, keepdims=True)
    return np.where(values < -slack, np.nan, np.maximum(values, 0))


def _is_symmetric(a: Any) -> Any:
    return np.max(np.abs(a - transpose(a)), (-2, -1)) <= _ROUNDING * np.max(np.abs(a), (-2, -1))


def _finite(a: Any) -> tuple[Any, Any]:
    """The batch with zeros for the matrices that LAPACK would refuse, and which are the others."""
    fine = np.asarray(np.isfinite(a).all((-2, -1)))
    return (a if fine.all() else np.where(fine[..., None, None], a, 0.0)), fine


def _only(fine: Any, value: Any, axes: int) -> Any:
    return value if fine.all() else np.where(fine[(..., *[None] * axes)], value, np.nan)


def _kth(values: Any, k: Any) -> Any:
    chosen = np.arange(1, values.shape[-1] + 1) == np.asarray(k)[..., None]
    return np.where(chosen.any(-1), np.sum(np.where(chosen, values, 0), -1), np.nan)


def kronecker(a: Any, b: Any) -> Any:
    products = a[..., :, None, :, None] * b[..., None, :, None, :]
    *leading, m, p, n, q = products.shape
    return products.reshape(*leading, m * p, n * q)


def table(columns: int, rank: int, *cells: Any) -> Any:
    """Numbers (of rank 0) or blocks (of rank 2), row by row. A column of numbers is a vector."""
    blocks = [np.asarray(cell) if rank else np.asarray(cell)[..., None, None] for cell in cells]
    leading = np.broadcast_shapes(*(block.shape[:-2] for block in blocks))
    blocks = [np.broadcast_to(block, leading + block.shape[-2:]) for block in blocks]
    whole = np.block([blocks[at : at + columns] for at in range(0, len(blocks), columns)])
    return whole if rank or columns > 1 else whole[..., 0]
