"""The two relations between atoms that are not linear, and linear facts that approximate them.

Every fact here is true whatever the point that suggested it: floats only choose where to cut, and
each constant is rounded outwards by far more than a float's error.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .certificate import Clause
from .forms import ONE, E, Form, Model, at_most, below, either, value_at

_TOLERANCE = 5e-3  # a point this close to a relation is left alone
_GRID = 10**4
_NEGLIGIBLE = -25.0  # the logarithm of a number that counts as zero


@dataclass(frozen=True)
class Sum:
    """`total` is the sum of the `parts`."""

    total: Form
    parts: tuple[Form, ...]

    @property
    def forms(self) -> tuple[Form, ...]:
        return self.total, *self.parts

    def cuts(self, point: Model) -> Iterator[Clause]:
        logs = [float(value_at(part - self.total, point)) for part in self.parts]
        sizes = [math.exp(log - max(logs)) for log in logs]
        surplus = max(logs) + math.log(sum(sizes))
        if abs(surplus) < _TOLERANCE:
            return
        counts = [1 + round(_GRID * size) for size in sizes]
        shares = {i: Fraction(count, sum(counts)) for i, count in enumerate(counts)}
        if surplus > 0:
            terms = ((self.parts[i] - _log_above(share)) * share for i, share in shares.items())
            yield either("weighted AM-GM", at_most(sum(terms, ONE), self.total))
        else:
            options = (
                at_most(self.total + _log_below(s), self.parts[i]) for i, s in shares.items()
            )
            yield either("some term has its share of a sum", *options)


@dataclass(frozen=True)
class Logarithm:
    """`value` is the logarithm of `argument`, which is at least 1."""

    argument: Form
    value: Form
    expr: Any  # the argument, as an expression
    exponential: bool = False  # written as argument = exp(value)

    @property
    def forms(self) -> tuple[Form, ...]:
        return self.argument, self.value

    def exact_facts(self, others: Sequence[Logarithm]) -> Iterator[Clause]:
        yield either("log x ≤ x - 1", at_most(self.value + E, self.argument))
        yield either("log e = 1", below(self.argument, E), at_most(ONE, self.value))
        for other in others:
            for low, high in ((self, other), (other, self)):
                yield either(
                    "log is increasing",
                    below(high.argument, low.argument),
                    at_most(low.value, high.value),
                )

    def cuts(self, point: Model) -> Iterator[Clause]:
        # In logarithms the relation reads y = log x, and log is concave and increasing.
        x, y = float(value_at(self.argument, point)), float(value_at(self.value, point))
        wanted = max(math.log(x), _NEGLIGIBLE) if x > 0 else _NEGLIGIBLE
        if y > wanted + _TOLERANCE:
            touch = _rational_exp(wanted if x > 0 else max(y - 8, _NEGLIGIBLE))
            tangent = self.argument * (1 / touch) + _log_above(touch) - E
            yield either("log lies below its tangents", at_most(self.value, tangent))
        elif y < wanted - _TOLERANCE and wanted > _NEGLIGIBLE:
            step = _rational_exp(wanted - min((wanted - y) / 8, 0.1))
            yield either(
                "log is increasing",
                below(self.argument, E * step),
                at_most(_log_below(step), self.value),
            )


def _rational_exp(power: float) -> Fraction:
    return Fraction(f"{math.exp(min(power, 300)):.2e}")


def _log_below(number: Fraction) -> Form:
    return E * Fraction(math.floor(math.log(number) * _GRID) - 1, _GRID)


def _log_above(number: Fraction) -> Form:
    return E * Fraction(math.ceil(math.log(number) * _GRID) + 1, _GRID)
