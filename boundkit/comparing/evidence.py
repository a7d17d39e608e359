"""A proof or a curve, written out for people and for JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from .algebra import text
from .decide import SignCaseProof
from .domain import Question
from .proving.certificate import Certificate, Contradiction, Inequality
from .refuting.leading import Along, T

_Factors = list[tuple[Any, Fraction]]


@dataclass(frozen=True)
class Step:
    """Raised to their weights, the inequalities of a case multiply to 1 ≪ 1.

    The inequality says that the product of `powers` is at least a constant, or else, if `strict`,
    that it is unbounded.
    """

    weight: Fraction
    inequality: str
    reason: str
    powers: Mapping[str, Fraction]
    strict: bool


@dataclass(frozen=True)
class Case:
    """One case of a proof. It has no steps if the sides are the same, or left ≤ 0 ≤ right."""

    where: tuple[str, ...]
    steps: tuple[Step, ...]


def cases_of(part: SignCaseProof) -> Iterator[Case]:
    signs = tuple(sign.text for sign in part.signs)
    if part.proof is None:
        yield Case(signs, ())
        return
    facts = reversed(part.proof.facts)
    reasons = {fact.options[0]: fact.reason for fact in facts if len(fact.options) == 1}
    yield from _cases(part.proof.certificate, signs, reasons)


def _cases(
    certificate: Certificate, where: tuple[str, ...], reasons: dict[Inequality, str]
) -> Iterator[Case]:
    if isinstance(certificate, Contradiction):
        steps = (_step(weight, used, reasons[used]) for weight, used in certificate.steps)
        yield Case(where, tuple(steps))
        return
    for option, branch in zip(certificate.fact.options, certificate.branches, strict=True):
        reason = f"this case ({certificate.fact.reason})"
        yield from _cases(branch, (*where, _written(option)), reasons | {option: reason})


def _step(weight: Fraction, inequality: Inequality, reason: str) -> Step:
    powers = {_atom_text(atom): power for atom, power in inequality.form.items()}
    return Step(weight, _written(inequality), reason, powers, inequality.strict)


def _written(inequality: Inequality) -> str:
    """A sum, minimum or maximum stands alone on its side: a + d/n ≲ d/n, not n*(a + d/n) ≲ d."""
    form, sign = inequality.form, "≪" if inequality.strict else "≲"
    choices = [atom for atom in form if isinstance(atom, sympy.Add | sympy.Min | sympy.Max)]
    main = max(choices, key=lambda atom: len(_atom_text(atom)), default=None)
    if main is None or abs(form[main]) != 1:
        small, big = _above_and_below(form)[::-1]
        return f"{_product(small)} {sign} {_product(big)}"
    above, below = _above_and_below({a: -p * form[main] for a, p in form.items() if a != main})
    other = _product(above) if not below else _quotient(above, below)
    small, big = (other, _atom_text(main)) if form[main] > 0 else (_atom_text(main), other)
    return f"{small} {sign} {big}"


def _above_and_below(form: Mapping[Any, Fraction]) -> tuple[_Factors, _Factors]:
    above = [(atom, power) for atom, power in form.items() if power > 0]
    return above, [(atom, -power) for atom, power in form.items() if power < 0]


def _quotient(above: _Factors, below: _Factors) -> str:
    top, bottom = ("*".join(_power(*factor) for factor in side) for side in (above, below))
    return f"{top or 1}/({bottom})" if below[1:] else f"{top or 1}/{bottom}"


def _product(factors: _Factors) -> str:
    if len(factors) == 1 and factors[0][1] == 1:
        return _atom_text(factors[0][0])
    return "*".join(_power(atom, power) for atom, power in factors) or "1"


def _power(atom: Any, power: Fraction) -> str:
    base = _atom_text(atom)
    if atom.is_Add or atom.is_Mul or atom.is_Pow:
        base = f"({base})"
    if power == 1:
        return base
    return f"{base}^{power}" if power.denominator == 1 else f"{base}^({power})"


@lru_cache(maxsize=1024)
def _atom_text(atom: Any) -> str:
    return atom.name if atom.is_Symbol else text(atom)


@dataclass(frozen=True)
class DivergentCurve:
    """Every symbol in terms of one parameter, and how left/right grows with that."""

    parameter: str
    values: Mapping[str, str]
    ratio: str | None  # None if the right side is not even positive

    def __str__(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.values.items())


def curve_of(found: Mapping[Any, Any], question: Question) -> DivergentCurve:
    values = {symbol: found[symbol] for symbol in question.symbols}
    values |= {symbol: value.xreplace(found) for symbol, value in question.domain.solved.items()}
    name = next(name for name in _parameter_names() if name not in map(str, values))
    named = {T: sympy.Symbol(name, positive=True)}
    left, right = map(Along(found), (question.left, question.right))
    ratio = text((left * right**-1).shape.xreplace(named)) if right.sign > 0 else None
    moving_first = sorted(values, key=lambda symbol: (values[symbol].is_number, str(symbol)))
    return DivergentCurve(
        name, {str(s): text(_plainest(values[s]).xreplace(named)) for s in moving_first}, ratio
    )


def _plainest(value: Any) -> Any:
    return min(value, sympy.expand_mul(value), key=sympy.count_ops)


def _parameter_names() -> Iterator[str]:
    yield from "tsu"
    yield from (f"t_{index}" for index in range(10**4))
