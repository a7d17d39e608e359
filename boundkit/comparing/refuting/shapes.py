"""From a point that the prover could not exclude, to the shape of a curve.

The point sorts the unbounded logarithms into groups of equal order. Each group is one scale, far
above the next, and the exponents on each scale solve a linear program of their own.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import sympy

from ..algebra import isolate, symbols_of
from ..clock import Clock
from ..proving.certificate import Contradiction, Inequality
from ..proving.forms import ONE, Form, Model, at_most, below, holds_at, monomial, order_of, value_at
from ..proving.log_rules import MONOTONE, SLOWER, UNBOUNDED
from ..proving.search import Open
from ..proving.sign_cases import SignCase
from ..proving.simplex import Simplex
from .constants import CurveFamily
from .leading import T

_Group = list[tuple[Form, Form]]  # the orders of each logarithm's argument and value


def families(sign_case: SignCase, point: Open) -> Iterator[CurveFamily]:
    """The plainest shape first, then one that keeps clear of as many boundaries as it can."""
    knowledge, symbols = sign_case.translate.knowledge, sign_case.question.symbols
    logs = [(order_of(each.argument), order_of(each.value)) for each in knowledge.logarithms]
    sizes = sorted({value_at(y, point.model) for _, y in logs}, reverse=True)
    groups = [[log for log in logs if value_at(log[1], point.model) == s] for s in sizes if s > 0]
    rows = [*_rows_of_case(point), *_rows_of_groups(groups)]
    rows += [at_most(x, ONE) for x, y in logs if value_at(y, point.model) <= 0]
    rows += [at_most(y, ONE) for _, y in logs if value_at(y, point.model) <= 0]
    for interior in (False, True):
        levels = _levels(rows, groups, symbols, knowledge.clock, interior=interior)
        if levels is not None:
            yield _family(sign_case, levels, _scales(levels, groups, symbols))


def _rows_of_case(point: Open) -> Iterator[Inequality]:
    for fact in point.facts:
        if fact.reason not in (SLOWER, MONOTONE, UNBOUNDED):  # the scales see to these
            yield next(option for option in fact.options if holds_at(option, point.model))


def _rows_of_groups(groups: Sequence[_Group]) -> Iterator[Inequality]:
    for group in groups:
        for (_, first), (_, second) in itertools.pairwise(group):
            yield from _equal(first, second)
    for larger, smaller in itertools.pairwise([*(group[0][1] for group in groups), ONE]):
        yield below(smaller, larger)


def _levels(
    rows: list[Inequality],
    groups: list[_Group],
    symbols: list[Any],
    clock: Clock,
    *,
    interior: bool,
) -> list[Model] | None:
    """Exponents on each scale, largest first. A row that holds strictly on one is done with."""
    levels: list[Model] = []
    for level in range(len(groups) + 1):
        needed = [Inequality(row.form) for row in rows]
        for offset, group in enumerate(groups[level:]):
            for x, y in group:
                needed += [*_equal(y, ONE), *(_equal(x, ONE) if offset else [below(ONE, x)])]
        preferences = [
            [Inequality(row.form, strict=True)] for row in rows if row.strict or interior
        ]
        preferences += [_equal(Form.of(symbol), ONE) for symbol in symbols]
        preferences += [[at_most(ONE, Form.of(symbol))] for symbol in symbols]
        model = _solve(needed, preferences, clock)
        if model is None:
            return None
        levels.append(_in_whole_numbers(model, symbols))
        rows = [row for row in rows if value_at(row.form, model) == 0]
    return None if any(row.strict for row in rows) else levels


def _solve(
    needed: list[Inequality], preferences: list[list[Inequality]], clock: Clock
) -> Model | None:
    """Meet what is needed, and then each preference in turn where that is possible."""
    simplex = Simplex(clock)
    for inequality in needed:
        simplex.require(inequality)
    if isinstance(simplex.solve(), Contradiction):
        return None
    for preference in preferences:
        handles = [simplex.require(inequality) for inequality in preference]
        if isinstance(simplex.solve(), Contradiction):
            for handle in handles:
                simplex.release(handle)
    model = simplex.solve()
    return None if isinstance(model, Contradiction) else model


def _equal(first: Form, second: Form) -> list[Inequality]:
    return [at_most(first, second), at_most(second, first)]


def _in_whole_numbers(model: Model, symbols: list[Any]) -> Model:
    values = [model[symbol] for symbol in symbols if symbol in model] or list(model.values())
    unit = Fraction(
        math.gcd(*(value.numerator for value in values)),
        math.lcm(*(value.denominator for value in values)),
    )
    return {atom: value / unit for atom, value in model.items()}


def _scales(levels: list[Model], groups: list[_Group], symbols: list[Any]) -> list[Any]:
    """The logarithm of each level's unit, with the parameter chosen to avoid exponentials."""
    scales: list[Any] = [sympy.log(T)]
    for level in reversed(range(len(groups))):
        scales.insert(0, _size(groups[level][0][1], levels[level + 1 :], scales))
    for _ in groups:
        if any(_size(Form.of(symbol), levels, scales).has(sympy.exp) for symbol in symbols):
            base, power = scales[0].as_base_exp()
            slower = sympy.log(T) ** (1 / power if base == T else 1)
            scales = [_tidy(scale.xreplace({T: slower})) for scale in scales]
    return scales


def _size(form: Form, levels: Sequence[Model], scales: Sequence[Any]) -> Any:
    exponents = (sympy.Rational(value_at(form, level)) for level in levels)
    factors = (sympy.exp(scale) ** power for scale, power in zip(scales, exponents, strict=True))
    return _tidy(sympy.Mul(*factors))


def _tidy(expr: Any) -> Any:
    return sympy.powdenest(sympy.expand_log(expr, force=True), force=True)


def _family(sign_case: SignCase, levels: list[Model], scales: list[Any]) -> CurveFamily:
    """Where u - 1 tends to zero, u = 1 + gap is solved for one of its symbols."""
    shapes = {s: _size(Form.of(s), levels, scales) for s in sign_case.question.symbols}
    derived: dict[Any, Any] = {}
    for ratio, excess in sorted(
        sign_case.translate.excesses.items(), key=lambda pair: len(pair[0])
    ):
        exponents = [value_at(order_of(excess), level) for level in levels]
        expr = monomial(ratio).xreplace(derived)
        if exponents >= [Fraction(0)] * len(levels) or sympy.expand_mul(expr - 1).is_positive:
            continue
        gap = sympy.Dummy("gap", positive=True)
        for symbol, value in _approaches(expr, gap):
            del shapes[symbol]
            shapes[gap] = _size(order_of(excess), levels, scales)
            derived = {s: v.xreplace({symbol: value}) for s, v in derived.items()} | {symbol: value}
            break
    return CurveFamily(shapes, derived)


def _approaches(expr: Any, gap: Any) -> Iterator[tuple[Any, Any]]:
    top, bottom = expr.as_numer_denom()
    for side, other, factor in ((top, bottom, 1 + gap), (bottom, top, 1 - gap)):
        target = sympy.Dummy(positive=True)
        for symbol in symbols_of(side):
            value = None if symbol.is_Dummy else isolate(symbol, side, other * target)
            if value is not None:
                yield symbol, value.xreplace({target: factor})
