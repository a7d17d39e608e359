"""Making values meet their equations and recurrences, in any arithmetic."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ...formulas.intervals import ends
from ...formulas.notation.parsed import Definition
from ...formulas.tree import Symbol
from ..evaluating.exact import Exact, array_of
from ..evaluating.exact_matrices import pseudoinverse
from ..evaluating.program import Step
from ..evaluating.reals import ON, UNKNOWN, Real, within
from ..evaluating.scope import Scope, TooLargeError, Value
from .forms import minus
from .stages import Recipe, Rewrite, member

_MOST_UNKNOWNS = 150  # of a linear system, which is solved anew for each draw
_MOST_PRODUCTS = 20_000  # to solve one, as a witness needs it solved in fractions too
_STEPS_TO_ASSIGN = 8
_SECANT_STEPS = 24


def solve_equations(scope: Scope, recipe: Recipe) -> None:
    """Move a variable onto its equations. One that meets them stays where it is."""
    if recipe.linear:
        _project(scope, recipe)
    for each in recipe.solutions:
        rewrite(scope, each)
    if recipe.root_of is not None:
        find = _enclosed_root if isinstance(scope.arithmetic, Exact) else _secant_root
        name = recipe.variable.name
        scope.set(name, find(scope, name, scope.program.compile(recipe.root_of)))


def rewrite(scope: Scope, change: Rewrite) -> None:
    inner, inside = scope.across(scope.program.spans(change.over))
    _assign(scope, inner, change, inside)


def rewrite_stepwise(scope: Scope, changes: Sequence[Rewrite]) -> None:
    """Take the first index in ascending order, and for each of its values the changes in turn."""
    spans = [scope.program.spans(change.over)[0] for change in changes]
    ranges = [range(scope.size(span.low), scope.size(span.high) + 1) for span in spans]
    for at in sorted({at for each in ranges for at in each}):
        for change, span, covered in zip(changes, spans, ranges, strict=True):
            if at in covered:
                inner = scope.binding(span.index, scope.arithmetic.number(at))
                _assign(scope, inner, change, np.True_)


def run_recurrences(scope: Scope, definitions: Sequence[Definition]) -> None:
    for each in definitions:
        if each.at is not None:
            rewrite(scope, Rewrite(member(each.name, each.at), (), each.value))
    steps = [
        Rewrite(member(each.name, Symbol(each.over.index)), (each.over,), each.value)
        for each in definitions
        if each.over
    ]
    rewrite_stepwise(scope, steps)


def scatter(inner: Scope, target: Step, shape: tuple[int, ...], inside: Any) -> tuple[Any, Any]:
    """Where an array of this shape holds the target, and which values of the indices count."""
    places = [np.arange(shape[0])]
    if target.operation == "index":
        for position, length in zip(inner.positions(target)[0], shape[1:], strict=False):
            inside = inside & (position >= 0) & (position < length)
            places.append(np.nan_to_num(position).astype(np.intp))
    *places, inside = np.broadcast_arrays(*places, inside)
    return tuple(place[inside] for place in places), inside


def _assign(scope: Scope, inner: Scope, change: Rewrite, inside: Any) -> None:
    target, value = scope.program.compile(change.target), inner[scope.program.compile(change.value)]
    name = target.text or target.arguments[0].text
    old = scope.values[name]
    if scope.meter:
        scope.meter.steps += _STEPS_TO_ASSIGN
    if target.operation == "symbol":
        new = scope.arithmetic.rearranged(lambda a: np.broadcast_to(a, old.shape), value)
        return scope.set(name, new)
    places, inside = scatter(inner, target, old.shape, inside)

    def put(whole: Any, part: Any) -> Any:
        whole = whole.copy()
        whole[places] = np.broadcast_to(part, inside.shape + whole.shape[len(places) :])[inside]
        return whole

    scope.set(name, scope.arithmetic.rearranged(put, old, value))


def _project(scope: Scope, recipe: Recipe) -> None:
    """The nearest solution of linear equations, whose matrix is read off at the unit vectors."""
    name, arithmetic = recipe.variable.name, scope.arithmetic
    old = scope.values[name]
    rows, count = old.shape[0], math.prod(old.shape[1:])
    if count > _MOST_UNKNOWNS:
        raise TooLargeError
    basis = np.eye(count + 1, count).reshape(count + 1, 1, *old.shape[1:])
    if "symmetric" in recipe.variable.properties:
        basis = (basis + np.swapaxes(basis, -1, -2)) / 2
    at_basis = scope.binding(name, arithmetic.number(basis), count + 1)
    values = np.concatenate(list(_residuals(at_basis, recipe, rows)), -1)
    matrix = np.moveaxis(values[:-1] - values[-1], 0, -1)
    if math.prod(matrix.shape[-2:]) * min(matrix.shape[-2:]) > _MOST_PRODUCTS:
        raise TooLargeError
    if scope.meter:
        scope.meter.factorise(*matrix.shape[-2:])
    flat = old.reshape(rows, count)
    missed = arithmetic.apply("matvec", [matrix, flat]) + values[-1]
    if isinstance(arithmetic, Exact):
        if all(entry.sign() == 0 for entry in missed.flat):
            return
        inverse = pseudoinverse(matrix[0], lenient=True)
    else:
        inverse = arithmetic.apply("pseudoinverse", [matrix])
    step = arithmetic.apply("matvec", [inverse, missed])
    scope.set(name, (flat - step).reshape(old.shape))


def _residuals(scope: Scope, recipe: Recipe, rows: int) -> Iterator[Value]:
    """Each equation's entries, as (unit vector, batch, entry)."""
    program, (points,) = scope.program, scope.lengths.values()
    for equation in recipe.linear:
        over = equation.over
        inner, inside = scope.across(program.spans(over))
        step = program.compile(minus(equation.left, equation.right))
        value = np.asarray(inner[step])
        counts = [inner.lengths[each.index] for each in reversed(over)]
        own = value.shape[value.ndim - len(step.shape) :]
        value = np.broadcast_to(value, (*counts, points, rows, *own))
        chosen = value[np.broadcast_to(inside, (*counts, 1, 1))[..., 0, 0]]
        yield np.moveaxis(chosen, 0, 2).reshape(points, rows, -1)


def _secant_root(scope: Scope, name: str, residual: Step) -> Value:
    x = scope.values[name]
    before = x * (1 + 1e-4) + 1e-9
    value_before = scope.binding(name, before)[residual]
    for _ in range(_SECANT_STEPS):
        value = scope.binding(name, x)[residual]
        step = value * (x - before) / (value - value_before)
        is_lost = np.isnan(value)  # it left the domain, so go half the way back
        after = np.where(is_lost, (x + before) / 2, np.where(np.isfinite(step), x - step, x))
        before, value_before = np.where(is_lost, before, x), np.where(is_lost, value_before, value)
        x = after
    return x


def _enclosed_root(scope: Scope, name: str, residual: Step) -> Value:
    """A fraction that is a root, or a narrow interval across which the sign changes."""

    def at(x: Real) -> Real:
        return scope.binding(name, array_of([x]))[residual].item()

    x, width = scope.values[name].item(), Real(Fraction(1, 2 ** (ON.bits * 3 // 4)))
    for _ in range(_SECANT_STEPS):
        if x.no_value or at(x).sign() == 0:
            return array_of([x])
        radius = (abs(x) + width) * width
        below, above = at(x - radius), at(x + radius)
        if (below * above).sign() == -1:
            simple = Real(ends(x.interval)[0].limit_denominator(10**6))
            root = simple if at(simple).sign() == 0 else within(x, radius)
            return array_of([root])
        x = x - radius * (above + below) / (above - below)
        x = x if x.no_value else Real(x.interval.mid)
    return array_of([UNKNOWN])
