"""What a curve must do to count as a counterexample, checked on the question as it was written."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sympy

from ..algebra import has_exponential, symbols_of
from ..domain import Assumption, Question
from ..proving.sign_cases import written_logarithms
from .leading import Along, Leading, UnresolvedError, compare_scales


@dataclass(frozen=True)
class Miss:
    """How a curve fails a requirement."""

    factor: float | None = None  # by which the small side is too large, if that is a constant
    hopeless: bool = False  # no choice of constants is likely to help


@dataclass(frozen=True)
class Requirement:
    symbols: tuple[Any, ...]
    test: Callable[[Along], Miss | None]

    def miss(self, along: Along) -> Miss | None:
        try:
            return self.test(along)
        except UnresolvedError:
            return Miss()


def inside(assumption: Assumption, *, any_constant: bool = False) -> Requirement:
    """The assumption holds for all large t. A hidden constant is 1, unless `any_constant`."""
    loose = assumption.hidden and (any_constant or assumption.two_sided)
    rigid = not has_exponential(assumption.big - assumption.small)

    def test(along: Along) -> Miss | None:
        small, big = along(assumption.small), along(assumption.big)
        positive = small.sign > 0 and big.sign > 0
        trend = small.outgrows(big)
        if positive and trend > 0:
            return Miss(hopeless=rigid)
        if positive and loose:
            return None
        if along.difference(assumption.big, assumption.small).sign >= int(assumption.strict):
            return None
        return Miss(float(small.coefficient / big.coefficient) if positive else None)

    return Requirement(tuple(symbols_of(assumption.small, assumption.big)), test)


def tends_to_zero(limit: Assumption) -> Requirement:
    """The curve follows a limit such as n → ∞."""

    def test(along: Along) -> Miss | None:
        small, big = along(limit.small), along(limit.big)
        return None if small.sign == 0 or small.outgrows(big) < 0 else Miss(hopeless=True)

    return Requirement(tuple(symbols_of(limit.small, limit.big)), test)


def diverges(question: Question, *, by_sign: bool) -> Requirement:
    """left/right tends to infinity; or, if `by_sign`, left is positive and right is not."""
    rigid = not has_exponential(question.left / question.right)
    logs = [*map(sympy.log, question.symbols), *written_logarithms(question)]

    def test(along: Along) -> Miss | None:
        left, right = along(question.left), along(question.right)
        if left.sign <= 0 or right.sign <= 0:
            return None if by_sign and left.sign > 0 else Miss()
        ratio = left * right**-1
        if ratio.trend <= 0:
            return Miss(hopeless=rigid and not by_sign and not question.left.has(sympy.Add))
        if question.up_to_logs and not all(_beats_powers(ratio, along(log)) for log in logs):
            return Miss(hopeless=rigid)
        return None

    symbols = question.symbols if question.up_to_logs else symbols_of(question.left, question.right)
    return Requirement(tuple(symbols), test)


def positive(symbol: Any) -> Requirement:
    return inside(Assumption(sympy.S.Zero, symbol, "", strict=True))


def _beats_powers(ratio: Leading, log: Leading) -> bool:
    return log.trend <= 0 or compare_scales(ratio.scale, log.scale) > 0
