"""The walk over compiled steps, which is the same in every arithmetic.

A value has the axes (inner index, ..., outer index, batch, *its own shape). It leaves out those on
the left that it does not depend on, so that NumPy's broadcasting does all the rest.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any, Protocol

import numpy as np

from ...formulas.notation.matrix_values import table
from .program import Program, Span, Step, operations

LONGEST_SUM = 2**18
_LONGEST_VARYING_SUM = 2000  # whose length differs within a batch, so that all pay for the longest
_MOST_ENTRIES = 2**19  # in one value, for one member of a batch
_FACTORISED = operations(
    "det rank inverse pseudoinverse matrix_power matrix_exp matrix_log eigenvalue "
    "singular_value operator_norm nuclear_norm"
)
_IDENTITIES = {"sum": 0, "product": 1, "max_over": None, "min_over": None}

Value = Any
Reducer = Callable[[Any, Any, Any], Any]  # (ufunc, array, the value of an empty range) -> array


class Arithmetic(Protocol):
    missing: Value  # of an index out of range

    def number(self, value: Any) -> Value: ...  # a Fraction, an int, or an array of whole numbers
    def constant(self, name: str) -> Value: ...
    def apply(self, operation: str, arguments: Sequence[Value]) -> Value: ...
    def rearranged(self, move: Callable[..., Any], *values: Value) -> Value: ...
    def fold(self, operation: str, value: Value, reducer: Reducer) -> Value: ...
    def integral(self, scope: "Scope", step: Step) -> Value: ...
    def floats(self, value: Value) -> Any: ...


class TooLargeError(Exception):
    """The sizes are beyond what can be evaluated."""


@dataclass
class Meter:
    """The work of evaluating one member of a batch, counted and never timed."""

    steps: int = 0
    entries: float = 0
    largest: int = 1

    def charge(self, step: Step, scope: "Scope") -> None:
        copies = math.prod(n for index, n in scope.lengths.items() if index in step.symbols)
        shape = [scope.size(size) for size in step.shape]
        entries = copies * math.prod(shape)
        if entries > _MOST_ENTRIES:
            raise TooLargeError
        self.steps += 1
        self.largest = max(self.largest, entries)
        self.entries += entries * (1 + shape[0] / 50 if step.operation == "matmul" else 1)
        if step.operation in _FACTORISED:
            rows, columns = (scope.size(size) for size in step.arguments[0].shape)
            self.factorise(rows, columns, copies)

    def factorise(self, rows: int, columns: int, copies: int = 1) -> None:
        self.steps += 5
        self.entries += copies * (20 + rows * columns * (15 + min(rows, columns) / 10))


class Scope:
    def __init__(
        self,
        program: Program,
        arithmetic: Arithmetic,
        values: dict[str, Value],
        meter: Meter | None = None,
    ) -> None:
        self.program, self.arithmetic, self.values, self.meter = program, arithmetic, values, meter
        self.parent: Scope | None = None
        self.bound = ""
        self.depth = 0
        self.lengths: dict[str, int] = {}
        self._known: dict[Step, Value] = {}

    def __getitem__(self, step: Step) -> Value:
        if step.operation == "symbol":
            scope = self
            while scope.parent is not None and scope.bound != step.text:
                scope = scope.parent
            return scope.values[step.text]
        if self.parent is not None and self.bound not in step.symbols:
            return self.parent[step]
        if step not in self._known:
            if self.meter and step.arguments:
                self.meter.charge(step, self)
            self._known[step] = self._compute(step)
        return self._known[step]

    def set(self, name: str, value: Value) -> None:
        self.values[name] = value
        self._known = {s: known for s, known in self._known.items() if name not in s.symbols}

    def size(self, step: Step) -> int:
        value = float(np.max(self.arithmetic.floats(self[step])))
        if not abs(value) <= LONGEST_SUM:
            raise TooLargeError
        return round(value)

    def binding(self, name: str, value: Value, length: int | None = None) -> "Scope":
        """A scope in which the name has this value: one, or `length` along a new first axis."""
        inner = Scope(self.program, self.arithmetic, {name: value}, self.meter)
        inner.parent, inner.bound = self, name
        inner.depth = self.depth + (length is not None)
        inner.lengths = self.lengths | {name: length or 1}
        return inner

    def across(self, spans: Sequence[Span]) -> tuple["Scope", Any]:
        """A scope with an axis for each index, and where on those axes all are in range."""
        scope, inside = self, np.True_
        for span in spans:
            low, high = scope._limits(span.low, span.high)
            scope, indices = scope._running(span.index, low, high)
            inside = inside & (low <= indices) & (indices <= high)
        return scope, inside

    def positions(self, step: Step) -> tuple[list[Any], int]:
        """For "index" or "entry": the positions, from 0, and how many axes one member has."""
        whole, *indices = step.arguments
        ranges = self.program.ranges.get(whole.text, []) if whole.operation == "symbol" else []
        firsts = [self.size(low) for low, _ in ranges] + [1] * len(whole.shape)
        floats = self.arithmetic.floats
        return [floats(self[i]) - at for i, at in zip(indices, firsts, strict=False)], len(firsts)

    def _compute(self, step: Step) -> Value:
        match step.operation:
            case "number":
                return self.arithmetic.number(Fraction(step.text))
            case "constant":
                return self.arithmetic.constant(step.text)
            case "index" | "entry":
                return self._picked(step)
            case "integral":
                return self.arithmetic.integral(self, step)
            case "entries":
                return self._listed(step)
            case "table":
                columns, *cells = step.arguments
                joined = partial(table, int(columns.text), len(cells[0].shape))
                return self.arithmetic.rearranged(joined, *(self[cell] for cell in cells))
            case operation if operation in _IDENTITIES:
                return self._folded(step)
        value = self.arithmetic.apply(step.operation, [self[part] for part in step.arguments])
        if step.operation in ("mul", "scale", "matrix_scale"):
            for factor in step.arguments:  # what an indicator switches off need have no value
                if factor.operation == "indicator":
                    off = self.arithmetic.floats(self[factor]) == 0
                    value = self._filled(off, len(step.shape), self.arithmetic.number(0), value)
        return value

    def _filled(self, where: Any, rank: int, fill: Value, value: Value) -> Value:
        if not np.any(where):
            return value
        where = np.asarray(where)[(..., *[None] * rank)]
        return self.arithmetic.rearranged(lambda a, b: np.where(where, a, b), fill, value)

    def _picked(self, step: Step) -> Value:
        positions, rank = self.positions(step)
        whole = self[step.arguments[0]]
        shape = whole.shape
        leading = len(shape) - rank
        inside, at = np.True_, list(np.indices(shape[:leading], sparse=True))
        for position, length in zip(positions, shape[leading:], strict=False):
            fits = (position >= 0) & (position < length) & (position == np.rint(position))
            inside = inside & fits
            at.append(np.where(fits, position, 0).astype(np.intp))
        if 0 in shape:  # a sequence with no members
            whole = self.arithmetic.rearranged(
                lambda a: np.broadcast_to(a, [max(n, 1) for n in shape]), self.arithmetic.missing
            )
        value = self.arithmetic.rearranged(lambda a: np.asarray(a[tuple(at)], a.dtype), whole)
        return self._filled(~inside, len(step.shape), self.arithmetic.missing, value)

    def _limits(self, low: Step, high: Step) -> tuple[Any, Any]:
        floats = self.arithmetic.floats
        return np.ceil(floats(self[low]) - 1e-9), np.floor(floats(self[high]) + 1e-9)

    def _running(self, index: str, low: Any, high: Any) -> tuple["Scope", Any]:
        """Bind an index to every value in any of the ranges; to one, if all are empty."""
        first, last = np.min(low), np.max(high)
        if not last - first < LONGEST_SUM:
            raise TooLargeError
        indices = np.arange(first, max(first, last) + 1).reshape(-1, *[1] * (self.depth + 1))
        return self.binding(index, self.arithmetic.number(indices), len(indices)), indices

    def _listed(self, step: Step) -> Value:
        index, first, last, body = step.arguments
        inner, indices = self._running(index.text, *self._limits(first, last))

        def as_vector(values: Any) -> Any:
            return np.moveaxis(np.broadcast_arrays(values, indices)[0], 0, -1)

        return self.arithmetic.rearranged(as_vector, inner[body])

    def _folded(self, step: Step) -> Value:
        index, first, last, body = step.arguments
        low, high = self._limits(first, last)
        unusable = ~np.isfinite(high - low)
        if any(np.ndim(limit) and limit.shape[-1] > 1 for limit in (low, high)):
            unusable = unusable | (np.maximum(np.abs(low), np.abs(high)) > _LONGEST_VARYING_SUM)
        if np.any(unusable):
            low, high = np.where(unusable, 1, low), np.where(unusable, 0, high)
        inner, indices = self._running(index.text, low, high)
        rank = len(step.shape)
        if self.meter:
            self.meter.charge(Step("", "", (), body.symbols | index.symbols, step.shape), inner)
            if np.size(low) > 1 < np.size(high):
                every = step.symbols | index.symbols
                self.meter.charge(Step("", "", (), every, step.shape), inner)

        counts = None
        if body.operation == "provided":
            event, body = self.arithmetic.floats(inner[body.arguments[0]]), body.arguments[1]
            counts = (event == 1) & (low <= indices) & (indices <= high)
            unusable = unusable | np.isnan(event + indices).any(0)

        def reducer(ufunc: Any, array: Any, empty: Any) -> Any:
            if counts is not None:
                return _extreme_among(ufunc, array, counts, empty)
            return _reduced(ufunc, np.asarray(array), empty, indices, low, high, rank)

        value = self.arithmetic.fold(step.operation, inner[body], reducer)
        return self._filled(unusable, rank, self.arithmetic.missing, value)


def _extreme_among(ufunc: Any, array: Any, counts: Any, empty: Any) -> Any:
    array, counts = np.broadcast_arrays(array, counts)
    first = np.take_along_axis(array, counts.argmax(0)[None], 0)
    return np.where(counts.any(0), ufunc.reduce(np.where(counts, array, first), 0), empty)


def _reduced(
    ufunc: Any, array: Any, empty: Any, indices: Any, low: Any, high: Any, rank: int
) -> Any:
    """Combine the terms from `low` to `high`. Running totals keep a triangular sum linear."""

    def padded(values: Any) -> Any:
        values = np.asarray(values)
        return values.reshape((1,) * (indices.ndim - values.ndim) + values.shape + (1,) * rank)

    array = array.reshape((1,) * (indices.ndim + rank - array.ndim) + array.shape)
    if len(array) < len(indices):
        array = np.broadcast_to(array, (len(indices), *array.shape[1:]))
    if np.size(low) == 1 == np.size(high):
        total = ufunc.reduce(array, 0)
    elif np.size(low) == 1 or np.size(high) == 1:
        running = ufunc.accumulate(array if np.size(low) == 1 else array[::-1], 0)
        counts = np.maximum(high - low, 0).astype(np.intp)
        total = np.take_along_axis(running, padded(counts), 0)[0]
    else:
        inside = padded((low <= indices) & (indices <= high))
        # An extreme has no neutral term, but its first may be repeated.
        start = padded(np.minimum(low - indices.flat[0], len(indices) - 1).astype(np.intp))
        neutral = empty if ufunc.identity is not None else np.take_along_axis(array, start, 0)
        total = ufunc.reduce(np.where(inside, array, neutral), 0)
    none = high < low
    return np.where(padded(none)[0], empty, total) if np.any(none) else total
