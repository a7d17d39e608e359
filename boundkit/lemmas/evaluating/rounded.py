"""Floating point with a running bound on its rounding error, so that a search ignores noise.

The bounds only steer. Every verdict rests on `exact.py`.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from .floats import FLOATS, FOLDS, quadrature_of
from .program import Step, operations
from .scope import Reducer, Scope

ULP = 2.0**-51  # two of them, for slack
_UNDERFLOW = 1e-290
_SPECIAL_FUNCTION = 1e-13  # SciPy's are not good to an ulp
_QUADRATURE = 1e-7

_JUMPING = operations(
    "floor ceil sign less less_equal equal and or not indicator norm_0 rank zeros ones "
    "zero_matrix identity infinity"
)
_ELEMENTARY = operations("sqrt exp log pow sin cos tan sinh cosh tanh arctan arcsin arccos")
_BILINEAR = operations("scale inner hadamard matrix_scale matmul matvec outer kronecker")
_LINEAR = operations("transpose diag diagonal trace")
_NORMS = operations("norm norm_1 norm_inf norm_p frobenius_norm")
_SPECTRAL = operations("eigenvalue singular_value operator_norm nuclear_norm")
_MATRIX_FUNCTIONS = operations("matrix_power matrix_exp matrix_log")


class Rounded(NamedTuple):
    value: Any
    error: Any  # of the same shape

    @property
    def shape(self) -> tuple[int, ...]:
        return np.shape(self.value)


def rounded(value: Any) -> Rounded:
    return Rounded(value, ULP * np.abs(value))


class RoundedFloats:
    missing = Rounded(FLOATS.missing, FLOATS.missing)

    def number(self, value: Any) -> Rounded:
        near = FLOATS.number(value)
        is_exact = not isinstance(value, Fraction) or float(near) == value
        return Rounded(near, 0.0 * near) if is_exact else rounded(near)

    def constant(self, name: str) -> Rounded:
        return rounded(FLOATS.constant(name))

    def apply(self, operation: str, arguments: Sequence[Rounded]) -> Rounded:
        if operation in ("mul", "hadamard"):
            return reduce(_product, arguments)
        if operation == "add":
            return reduce(_sum, arguments)
        value = FLOATS.apply(operation, [argument.value for argument in arguments])
        error = _error(operation, value, arguments)
        is_whole_shape = np.shape(error) == value.shape
        return Rounded(value, error if is_whole_shape else np.broadcast_to(error, value.shape))

    def rearranged(self, move: Callable[..., Any], *values: Rounded) -> Rounded:
        return Rounded(move(*(v.value for v in values)), move(*(v.error for v in values)))

    def fold(self, operation: str, value: Rounded, reducer: Reducer) -> Rounded:
        (ufunc, empty), (terms, errors) = FOLDS[operation], value
        total = reducer(ufunc, terms, empty)
        if operation == "sum":
            growth = 2 + (len(terms) if np.ndim(terms) else 1) / 8
            return Rounded(total, reducer(ufunc, errors + growth * ULP * np.abs(terms), empty))
        if operation == "product":
            most = reducer(ufunc, np.abs(terms) * (1 + ULP) + errors, empty)
            # A partial product may have underflowed, which its logarithm does not.
            lost = np.abs(np.exp(reducer(np.add, np.log(np.abs(terms)), 0.0)) - np.abs(total))
            lost = np.where(lost > _SPECIAL_FUNCTION**0.5 * np.abs(total), 2 * lost, 0)
            return Rounded(total, most - np.abs(total) + lost + _UNDERFLOW)
        outer = terms + errors if operation == "max_over" else terms - errors
        return Rounded(total, np.abs(reducer(ufunc, outer, empty) - total))

    def integral(self, scope: Scope, step: Step) -> Rounded:
        nodes, weights = quadrature_of(scope, step)
        inner = scope.binding(step.arguments[0].text, rounded(nodes), len(nodes))
        terms, errors = (np.where(weights == 0, 0, weights * v) for v in inner[step.arguments[3]])
        return Rounded(terms.sum(0), np.sum(np.abs(errors) + _QUADRATURE * np.abs(terms), 0))

    def floats(self, value: Rounded) -> Any:
        return value.value


ROUNDED = RoundedFloats()


def frobenius(matrices: Any) -> Any:
    """At least the norm, though the squares underflow."""
    return np.sqrt(np.einsum("...ij,...ij->...", matrices, matrices) + _UNDERFLOW)


def matrix_error(matrix: Rounded) -> Any:
    """How far the matrix that LAPACK in effect factorises may be from the true one."""
    return frobenius(matrix.error + 8 * ULP * np.abs(matrix.value))


def _sum(a: Rounded, b: Rounded) -> Rounded:
    value = a.value + b.value
    return Rounded(value, a.error + b.error + ULP * np.abs(value))


def _product(a: Rounded, b: Rounded) -> Rounded:
    size = np.abs(b.value) + b.error
    error = np.abs(a.value) * (b.error + ULP * size) + a.error * size + _UNDERFLOW
    return Rounded(a.value * b.value, error)


def _error(operation: str, value: Any, arguments: Sequence[Rounded]) -> Any:
    def of(*values: Any) -> Any:
        return FLOATS.apply(operation, values)

    if operation in _JUMPING:
        return 0.0 * value  # hopeful: a search would otherwise never look at a whole number
    first, *others = arguments
    if operation in ("neg", "abs"):
        return first.error
    if operation == "div":
        room = np.maximum(np.abs(others[0].value) - others[0].error, 0)
        size = np.abs(value)
        return (first.error + size * others[0].error) / room + ULP * size + _UNDERFLOW
    if operation in _BILINEAR:
        (a, da), (b, db) = arguments
        size = np.abs(b) + db
        return of(np.abs(a), db + 2 * ULP * size) + of(da, size) + _UNDERFLOW
    if operation in _LINEAR:
        return of(first.error + ULP * np.abs(first.value))
    if operation in _NORMS:
        return of(first.error, *(p.value for p in others)) + 4 * ULP * value + _UNDERFLOW**0.5
    if operation in _SPECTRAL:
        return matrix_error(first) * (first.shape[-1] if operation == "nuclear_norm" else 1)
    if operation in ("inverse", "pseudoinverse"):
        size = frobenius(value)
        relative = size * matrix_error(first)
        return np.where(relative < 0.5, 2 * size * relative, np.inf)[..., None, None]
    if operation == "det":
        inverse = frobenius(FLOATS.apply("inverse", [first.value]))
        crude = frobenius(first.value) ** (first.shape[-1] - 1)
        return matrix_error(first) * np.fmin(np.abs(value) * inverse + crude * ULP, crude)
    if operation in _MATRIX_FUNCTIONS:
        shift = matrix_error(first)[..., None, None] * np.eye(first.shape[-1])
        moved = of(first.value + shift, *(p.value for p in others))
        return frobenius(2 * np.abs(moved - value) + 16 * ULP * np.abs(value))[..., None, None]
    return _by_differences(operation, value, arguments)


def _by_differences(operation: str, value: Any, arguments: Sequence[Rounded]) -> Any:
    """Move each argument in turn by its own error, both ways."""
    is_special = operation not in _ELEMENTARY and operation not in ("min", "max")
    error = (_SPECIAL_FUNCTION if is_special else ULP) * np.abs(value) + _UNDERFLOW
    values = [argument.value for argument in arguments]
    for at, (center, radius) in enumerate(arguments):
        if np.ndim(radius) or radius:
            below, above = (
                np.abs(FLOATS.apply(operation, [*values[:at], end, *values[at + 1 :]]) - value)
                for end in (center - radius, center + radius)
            )
            error = error + np.fmax(np.fmax(below, above), radius - radius)
    return np.where(np.isnan(error), np.inf, error)
