"""A link or a premise, compiled, and how it fares on a batch in floating point."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...formulas.notation.parsed import Assertion
from .program import Program, Step
from .rounded import ULP, Rounded, frobenius, matrix_error
from .scope import Scope

_CONSTRUCTION = 100  # a premise that was built in may be missed by so many times its rounding
_TINY = 1e-300


class Margins(NamedTuple):
    """For each member of a batch; NaN where a side has no value."""

    gap: Any  # positive where the relation fails
    error: Any  # how much of the gap may be rounding; with a hidden constant, of the ratio
    against: Any  # the terms that work against the relation, less their rounding
    toward: Any  # and those that work for it, with theirs
    ratio: Any  # the lesser side over the greater, at least; above 1 where it fails


def upright(assertion: Assertion) -> Assertion:
    """With the lesser side on the left."""
    if assertion.sign not in (">", ">="):
        return assertion
    sign = "<" if assertion.sign == ">" else "<="
    return replace(assertion, left=assertion.right, sign=sign, right=assertion.left)


class Relation:
    def __init__(self, assertion: Assertion, program: Program) -> None:
        self.assertion = assertion = upright(assertion)
        self.lesser, self.greater = map(program.compile, (assertion.left, assertion.right))
        self.spans = program.spans(assertion.over)
        self.strict = assertion.sign in ("<", "!=") and not assertion.hidden_constant
        self._terms = [*_terms(self.lesser, 1), *_terms(self.greater, -1)]

    def margins(self, scope: Scope) -> Margins:
        lesser, greater = scope[self.lesser], scope[self.greater]
        if self.assertion.loewner:
            return _in_loewner_order(lesser, greater, self.strict)
        if self.assertion.sign in ("==", "!="):
            return self._as_equation(lesser, greater)
        gap, error = lesser.value - greater.value, lesser.error + greater.error
        least, most = lesser.value - lesser.error, greater.value + greater.error
        ratio = np.where(
            most > 0, np.maximum(least, 0) / most, np.where(least < 0, most / least, np.inf)
        )
        ratio = np.where((most <= 0) & (gap <= error) & (least >= 0), 1.0, ratio) + 0 * gap
        if self.assertion.hidden_constant:
            against = np.maximum(least, 0) + np.maximum(-most, 0) * (least > 0)
            blur = lesser.error / np.abs(lesser.value) + greater.error / np.abs(greater.value)
            return Margins(gap, blur, against, np.maximum(most, 0), ratio)
        against, toward = -lesser.error, greater.error
        for sign, step in self._terms:
            term = scope[step].value if sign > 0 else -scope[step].value
            against, toward = against + np.maximum(term, 0), toward - np.minimum(term, 0)
        return Margins(gap, error, against, toward, ratio)

    def _as_equation(self, lesser: Rounded, greater: Rounded) -> Margins:
        axes = tuple(range(-len(self.lesser.shape), 0))
        gap = np.max(np.abs(lesser.value - greater.value), axes)
        error = np.max(lesser.error + greater.error, axes)
        size = np.max(np.maximum(np.abs(lesser.value), np.abs(greater.value)), axes) + error + _TINY
        gap = gap if self.assertion.sign == "==" else -gap
        return Margins(gap, error, size + gap - error, size, 1 + np.maximum(gap - error, 0) / size)

    def premise_gaps(self, scope: Scope) -> tuple[Any, Any, Any]:
        """The gap, its error and the sides' size, with an axis for each index of a premise."""
        inner, inside = scope.across(self.spans)
        lesser, greater = inner[self.lesser], inner[self.greater]
        if self.assertion.loewner:
            gap, error = _largest_gap(lesser, greater)
            size = frobenius(lesser.value) + frobenius(greater.value)
        elif self.assertion.sign in ("==", "!="):
            gap, error, _, size, _ = self._as_equation(lesser, greater)
        else:
            gap, error = lesser.value - greater.value, lesser.error + greater.error
            size = np.abs(lesser.value) + np.abs(greater.value)
        if self.spans:
            return np.where(inside, gap, -1), np.where(inside, error, 0), np.where(inside, size, 1)
        return gap, error, size

    def shortfall(self, scope: Scope, lenient: bool) -> Any:
        """0 where a premise is met, and up to 1 by how badly it is missed.

        Rounding is held against the premise, unless `lenient`.
        """
        gap, error, size = self.premise_gaps(scope)
        if lenient or self.assertion.sign == "==":
            is_met = (gap <= _CONSTRUCTION * (error + ULP * size)) & (error < np.inf)
        else:
            is_met = (gap < -error) | (gap == 0)
        if self.strict:
            is_met = is_met & (gap != 0)
        # A missed premise gives a slope to climb at any scale, as the sides may differ in sign.
        missed = np.abs(gap) / (size + _TINY) / 2 + np.abs(gap) / (1 + np.abs(gap)) / 2
        return worst_of_each(np.where(is_met, 0, np.fmin(missed + 1e-12, 1)))


def worst_of_each(values: Any) -> Any:
    """The largest over every index, for each member of the batch."""
    return np.max(values, tuple(range(values.ndim - 1))) if np.ndim(values) > 1 else values


def _terms(step: Step, sign: int) -> Iterator[tuple[int, Step]]:
    if step.operation in ("add", "neg"):
        for part in step.arguments:
            yield from _terms(part, -sign if step.operation == "neg" else sign)
    else:
        yield sign, step


def _eigen(decompose: Any, matrices: Any) -> tuple[Any, Any]:
    """Of the symmetric part; and NaN for each matrix that is not finite, else 0."""
    broken = 0 * frobenius(matrices)
    matrices = np.where(np.isnan(broken)[..., None, None], 0, matrices)
    return decompose((matrices + np.swapaxes(matrices, -1, -2)) / 2), broken


def _largest_gap(lesser: Rounded, greater: Rounded) -> tuple[Any, Any]:
    values, broken = _eigen(np.linalg.eigvalsh, lesser.value - greater.value)
    return values[..., -1] + broken, matrix_error(lesser) + matrix_error(greater)


def _in_loewner_order(lesser: Rounded, greater: Rounded, strict: bool) -> Margins:
    """The gap is measured in the greater side's own metric, so that no direction is too small."""
    error = (matrix_error(lesser) + matrix_error(greater))[..., None]
    (values, vectors), broken = _eigen(np.linalg.eigh, greater.value)
    whitening = vectors / np.sqrt(np.abs(values) + error)[..., None, :]
    surplus = lesser.value - greater.value - error[..., None] * np.eye(values.shape[-1])
    whitened = np.swapaxes(whitening, -1, -2) @ surplus @ whitening
    excesses, also_broken = _eigen(np.linalg.eigvalsh, whitened)
    excess = excesses[..., -1] + broken + also_broken - 8 * ULP * frobenius(whitened)
    gap, doubt = _largest_gap(lesser, greater) if strict else (excess, 0 * excess)
    against, toward = 1 + np.maximum(excess, 0), 1 - np.minimum(excess, 0)
    return Margins(gap, doubt, against, toward, np.maximum(1 + excess, 0))
