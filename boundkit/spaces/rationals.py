"""Between floats, object arrays of SymPy numbers (inside recipes) and SymPy matrices (outside)."""

from collections.abc import Callable
from typing import Any

import numpy as np
import sympy


def as_exact(value: Any) -> Any:
    """Read each float as the decimal that it prints as."""
    if isinstance(value, np.ndarray):
        entries = [as_exact(entry) for entry in value.ravel().tolist()]
        return np.array(entries, dtype=object).reshape(value.shape)
    if isinstance(value, float | np.floating | sympy.Float):
        return sympy.Rational(repr(float(value)))
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return sympy.Integer(int(value))
    return value


def with_exact_sizes(
    function: Callable[[dict[str, Any]], Any], values: dict[str, Any], exact: Callable[[int], Any]
) -> Any:
    """Call with sizes as exact numbers, so that 1/n is no float; as ints if it needs those."""
    sizes = {name: exact(value) for name, value in values.items() if type(value) is int}
    try:
        return function(values | sizes)
    except Exception:
        if not sizes:
            raise
        return function(values)


def to_sympy(value: Any) -> Any:
    """A vector becomes a column, a matrix a Matrix, and a stack of matrices a list."""
    if isinstance(value, tuple):
        return tuple(map(to_sympy, value))
    if not isinstance(value, np.ndarray):
        return as_exact(value)
    if value.ndim > 2:
        return [to_sympy(layer) for layer in value]
    rows, columns = (*value.shape, 1)[:2]
    return sympy.Matrix(rows, columns, list(as_exact(value).ravel()))


def from_sympy(value: Any, like: Any) -> Any:
    """Undo `to_sympy`, taking shapes from the floating-point value `like`."""
    if isinstance(like, tuple):
        return tuple(from_sympy(*pair) for pair in zip(value, like, strict=True))
    if isinstance(like, np.ndarray):
        layers = [layer.tolist() for layer in value] if like.ndim > 2 else value.tolist()
        return np.array(layers, dtype=object).reshape(like.shape)
    return value


def to_floats(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(to_floats, value))
    if isinstance(value, np.ndarray):
        return value.astype(float)
    return float(value) if isinstance(value, sympy.Expr) else value


def is_exact(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return all(map(is_exact, value))
    if isinstance(value, np.ndarray):
        return is_exact(value.ravel().tolist())
    if isinstance(value, sympy.Basic | sympy.MatrixBase):
        return not value.has(sympy.Float)
    return not isinstance(value, float) or value.is_integer()
