"""Multiply a rate by powers of its axes, and gather like factors. SymPy is slow to import."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..formulas.rate import Rate
from ..formulas.tree import ONE, Apply, Node, Number, Symbol, apply, product, symbols_of
from .data.axes import MeasuredAxis
from .data.scales import StepScale


def times(original: Rate, extra: Mapping[MeasuredAxis, Fraction]) -> Rate:
    powers: dict[Node, Fraction] = {}
    for base, power in _factors(original._tree, Fraction(1)):
        powers[base] = powers.get(base, 0) + power
    for axis, power in extra.items():
        size = axis.scale.size(axis.name)  # a new factor goes in front
        if isinstance(axis.scale, StepScale):
            size, power = _per_step(axis, axis.scale.unit * power, powers), Fraction(1)
        powers = powers | {size: powers[size] + power} if size in powers else {size: power} | powers
    powers.pop(ONE, None)
    top = product(_raised(base, power) for base, power in powers.items() if power > 0)
    bottom = product(_raised(base, -power) for base, power in powers.items() if power < 0)
    return replace(original, _tree=top if bottom == ONE else apply("div", top, bottom), _link=None)


def _per_step(axis: MeasuredAxis, log_rate: float, powers: dict[Node, Fraction]) -> Node:
    """A factor such as 0.95^k, which takes in and removes the factors of its kind in `powers`."""
    for base in [base for base in powers if symbols_of(base) == (axis.name,)]:
        steps = np.diff(np.log(Rate(base)(**{axis.name: np.array([1.0, 2.0, 3.0])})))
        if np.isclose(steps[0], steps[1], rtol=1e-9, atol=0):
            log_rate += float(steps[0] * powers.pop(base))
    digits = math.ceil(math.log10(max(axis.high, 1))) + 1
    return apply("pow", Number(f"{round(math.exp(log_rate), digits):.12g}"), Symbol(axis.name))


def _factors(node: Node, power: Fraction) -> Iterator[tuple[Node, Fraction]]:
    match node:
        case Apply("mul", factors):
            for factor in factors:
                yield from _factors(factor, power)
        case Apply("div", (top, bottom)):
            yield from _factors(top, power)
            yield from _factors(bottom, -power)
        case Apply("sqrt", (base,)):
            yield from _factors(base, power / 2)
        case Apply("pow", (base, exponent)) if not symbols_of(exponent):
            yield from _factors(base, power * Fraction(Rate(exponent)()).limit_denominator(10**6))
        case _:
            yield node, power


def _raised(base: Node, power: Fraction) -> Node:
    if power in (1, Fraction(1, 2)):
        return base if power == 1 else apply("sqrt", base)
    top, bottom = Number(str(power.numerator)), Number(str(power.denominator))
    return apply("pow", base, top if bottom == ONE else apply("div", top, bottom))
