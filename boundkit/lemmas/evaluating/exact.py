"""The arithmetic that verdicts rest on: arrays of fractions and intervals."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from ...formulas.notation.operations import ATOMS
from . import exact_matrices as matrices
from .exact_functions import function, is_special
from .exact_matrices import reals
from .program import Step, operations
from .reals import (
    ON,
    ONE,
    UNKNOWN,
    ZERO,
    Real,
    undefined,
    within,
    without_value,
)
from .scope import Reducer, Scope

SPECIAL_FUNCTIONS = "special functions from mpmath, at two precisions"
_QUADRATURE_BITS = 70
_QUADRATURE_SAFETY = 1000  # times mpmath's own estimate of the error

# These need only sums and products, so their batched NumPy form serves here too.
_POLYNOMIAL = operations(
    "add neg mul hadamard scale inner matrix_scale matvec outer transpose diag diagonal trace "
    "kronecker"
)
_FROM_SIZES = operations("zeros ones zero_matrix identity")
_BY_RESIDUAL = operations(
    "eigenvalue singular_value operator_norm nuclear_norm matrix_power matrix_exp matrix_log"
)


def _p_norm(x: Any, p: Real) -> Real:
    if p.sign() in (0, -1):
        return undefined("a norm whose index is not positive")
    return function("pow", sum((function("pow", abs(each), p) for each in x), ZERO), ONE / p)


_OF_ONE_MEMBER: dict[str, Callable[..., Any]] = {
    "norm": matrices.norm,
    "frobenius_norm": matrices.norm,
    "norm_1": lambda x: sum(map(abs, x), ZERO),
    "norm_inf": lambda x: function("max", *map(abs, x)),
    "norm_0": lambda x: sum((abs(function("sign", each)) for each in x), ZERO),
    "norm_p": _p_norm,
    "matmul": matrices.matmul,
    "det": matrices.det,
    "rank": matrices.rank,
    "inverse": matrices.inverse,
    "pseudoinverse": matrices.pseudoinverse,
    "matrix_power": matrices.power,
    "matrix_exp": matrices.exponential,
    "matrix_log": matrices.logarithm,
    "eigenvalue": matrices.eigenvalue,
    "singular_value": matrices.singular_value,
    "operator_norm": lambda a: matrices.singular_value(a, ONE),
    "nuclear_norm": lambda a: sum(matrices.singular_values(a), ZERO),
}
_FOLDS = {
    "sum": (np.add, ZERO),
    "product": (np.multiply, ONE),
    "max_over": (
        np.frompyfunc(partial(function, "max"), 2, 1),
        undefined("an empty range", "edge"),
    ),
    "min_over": (
        np.frompyfunc(partial(function, "min"), 2, 1),
        undefined("an empty range", "edge"),
    ),
}


def array_of(value: Any) -> Any:
    return np.asarray(value, dtype=object)


class Exact:
    """`methods` notes what was used besides fractions and intervals."""

    missing = array_of(undefined("an index out of range", "edge"))

    def __init__(self) -> None:
        self.methods: set[str] = set()

    def number(self, value: Any) -> Any:
        return array_of(reals(value))

    def constant(self, name: str) -> Any:
        return array_of(Real(+getattr(ON.context, name)))

    def apply(self, operation: str, arguments: Sequence[Any]) -> Any:
        in_floats: Any = ATOMS[operation].in_floats
        if operation in _POLYNOMIAL:
            return array_of(in_floats(*arguments))
        if operation in _FROM_SIZES:
            return self.number(in_floats(*map(self.floats, arguments)))
        if operation == "infinity":
            return array_of(Real(ON.context.mpf(math.inf)))
        if operation not in _OF_ONE_MEMBER:
            self.methods |= {SPECIAL_FUNCTIONS} if is_special(operation) else set()
            each = np.frompyfunc(partial(function, operation), len(arguments), 1)
            if len(arguments) > 30:  # more than a ufunc takes
                return self.apply(
                    operation, [self.apply(operation, arguments[:30]), *arguments[30:]]
                )
            return array_of(each(*arguments))
        value = _member_by_member(operation, arguments)
        if operation in _BY_RESIDUAL and any(entry.fraction is None for entry in value.flat):
            self.methods.add("eigenvalues enclosed by a residual bound")
        return value

    def rearranged(self, move: Callable[..., Any], *values: Any) -> Any:
        return array_of(move(*values))

    def fold(self, operation: str, value: Any, reducer: Reducer) -> Any:
        ufunc, empty = _FOLDS[operation]
        return array_of(reducer(ufunc, value, array_of(empty)))

    def integral(self, scope: Scope, step: Step) -> Any:
        self.methods.add("integrals by quadrature, with an estimate of its error")
        index, low, high, body = step.arguments
        limits = [scope[limit] for limit in (low, high)]
        if scope.depth or any(limit.size > 1 or limit.item().no_value for limit in limits):
            return array_of(UNKNOWN)
        widest = [ON.points.zero]

        def integrand(x: Any) -> Any:
            value = scope.binding(index.text, array_of(Real(ON.number(x))))[body].item()
            if value.no_value:
                return ON.points.nan
            widest[0] = max(
                widest[0], ON.points.mpf(value.interval.delta) / (1 + abs(value.middle()))
            )
            return value.middle()

        first, last = (limit.item().middle() for limit in limits)
        with ON.points.workprec(_QUADRATURE_BITS):
            total, error = ON.points.quad(integrand, [first, last], error=True, maxdegree=6)
        if not ON.points.isfinite(total + error + widest[0]):
            return array_of(UNKNOWN)
        radius = _QUADRATURE_SAFETY * (error + (widest[0] + 2.0**-_QUADRATURE_BITS) * abs(total))
        return array_of(within(Real(ON.number(total)), Real(ON.number(radius))))

    def floats(self, value: Any) -> Any:
        return value.astype(float)


def as_fraction(value: float) -> Fraction:
    """The simple number that a float stands for: 0.1 is 1/10, and 0.333... is 1/3."""
    if value.is_integer() and abs(value) < 2**53:
        return Fraction(int(value))
    simple = Fraction(value).limit_denominator(100)
    return simple if float(simple) == value else Fraction(f"{value:.15g}")


def _member_by_member(operation: str, arguments: Sequence[Any]) -> Any:
    taken, _, given = ATOMS[operation].signature.partition("->")
    ranks = [len(letters) for letters in taken.split(",")]
    cores = [a.shape[a.ndim - rank :] for a, rank in zip(arguments, ranks, strict=True)]
    sizes = dict(zip(taken.replace(",", ""), (n for core in cores for n in core), strict=True))
    leading = np.broadcast_shapes(
        *(a.shape[: a.ndim - rank] for a, rank in zip(arguments, ranks, strict=True))
    )
    spread = [np.broadcast_to(a, leading + core) for a, core in zip(arguments, cores, strict=True)]
    result = np.empty(leading + tuple(sizes[letter] for letter in given), dtype=object)
    for at in np.ndindex(leading):
        members = [a[at] for a in spread]
        lacking = without_value(*(entry for member in members for entry in array_of(member).flat))
        result[at] = lacking or _OF_ONE_MEMBER[operation](*members)
    return result
