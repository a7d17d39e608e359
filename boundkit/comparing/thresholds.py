"""Guess how large a symbol must be for a rate to fall to a target. `solve` then proves it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import sympy

from ..errors import BoundkitError
from .algebra import has_exponential, text
from .monomials import powers_of, product_of, unsigned


class DoesNotFallError(BoundkitError):
    """A term of the rate does not tend to zero as the symbol grows."""


class NoGuessError(Exception):
    """A term has a shape that none of the rules inverts."""


@dataclass(frozen=True)
class Threshold:
    """A formula as a paper would print it, or None if the symbol does not matter."""

    formula: str | None
    floors: tuple[Any, ...] = ()  # terms without the symbol, which must be small by themselves
    logarithms: tuple[Any, ...] = field(default=())  # arguments that must stay clear of 1


def threshold(expr: Any, unknown: Any, target: Any, *, flat_logs: bool) -> Threshold:
    """With `flat_logs`, log(d/epsilon^2) is written log(d/epsilon), which is often as good."""
    if not expr.has(unknown):
        return Threshold(None, floors=(expr,))
    split = _outermost_choice(expr, unknown)
    if split is None:
        return _of_one_term(expr, unknown, target, flat_logs)
    kind, parts = split
    of_part = partial(threshold, unknown=unknown, target=target, flat_logs=flat_logs)
    if kind is sympy.Min:
        return _joined(_of_falling_branches(parts, of_part), "min({})", ", ")
    return _joined([of_part(part) for part in parts], "{}", " + ")


def _outermost_choice(expr: Any, unknown: Any) -> tuple[Any, list[Any]] | None:
    """c*sqrt(a + b) is of the order of c*sqrt(a) + c*sqrt(b), and likewise for min and max."""
    for factor in sympy.Mul.make_args(expr):
        base, power = factor.as_base_exp()
        if not (base.has(unknown) and power.is_Rational):
            continue
        if base.is_Mul and (inner := _outermost_choice(base, unknown)) and power > 0:
            return inner[0], [expr / factor * part**power for part in inner[1]]
        if isinstance(base, sympy.Add | sympy.Min | sympy.Max):
            parts = [
                part for part in _arguments(base, unknown) if not part.could_extract_minus_sign()
            ]
            kind = sympy.Min if isinstance(base, sympy.Min) == bool(power > 0) else sympy.Add
            return kind, [expr / factor * part**power for part in parts]
    return None


def _arguments(expr: Any, unknown: Any) -> Iterator[Any]:
    """Of a sum, the terms that depend on the symbol alike stay together: (d + log(1/delta))/n."""
    if not expr.is_Add:
        yield from expr.args
        return
    alike: dict[Any, list[Any]] = {}
    for term in expr.as_ordered_terms():
        rest, dependent = term.as_independent(unknown, as_Add=False)
        alike.setdefault(dependent, []).append(rest)
    yield from (_with_common_factor(rests) * shared for shared, rests in alike.items())


def _with_common_factor(terms: list[Any]) -> Any:
    """k + d*k as k*(1 + d). SymPy's own factoring would rewrite the sums inside roots too."""
    common = sympy.Mul(*set.intersection(*(set(sympy.Mul.make_args(term)) for term in terms)))
    return common * sympy.Add(*(term / common for term in terms))


def _of_falling_branches(parts: list[Any], of_part: Callable[[Any], Threshold]) -> list[Threshold]:
    """One branch of a minimum is enough. Prefer those that need nothing but the symbol."""
    found, failures = [], []
    for part in parts:
        try:
            found.append(of_part(part))
        except (DoesNotFallError, NoGuessError) as failure:
            failures.append(failure)
    if not found:
        raise failures[0]
    return (
        [each for each in found if not each.floors]
        or [each for each in found if each.formula][:1]
        or found[:1]
    )


def _joined(parts: list[Threshold], template: str, separator: str) -> Threshold:
    formulas = list(dict.fromkeys(part.formula for part in parts if part.formula))
    joined = (
        template.format(separator.join(formulas)) if formulas[1:] else next(iter(formulas), None)
    )
    return Threshold(
        joined,
        tuple(itertools.chain.from_iterable(part.floors for part in parts)),
        tuple(itertools.chain.from_iterable(part.logarithms for part in parts)),
    )


def _of_one_term(term: Any, unknown: Any, target: Any, flat_logs: bool) -> Threshold:
    if has_exponential(term.as_independent(unknown, as_Add=False)[1]):
        return _of_exponential(term / target, unknown)
    powers = powers_of(term / target)
    decay = -powers.pop(unknown, 0)
    logs = {base: powers.pop(base) for base in list(powers) if base.has(unknown)}
    if not all(isinstance(base, sympy.log) for base in logs):
        raise NoGuessError(term)
    if decay < 0 or (decay == 0 and all(power > 0 for power in logs.values())):
        raise DoesNotFallError(
            f"The term {text(term)} does not fall to {text(target)} as {unknown} grows."
        )
    if decay == 0:
        return _of_inverse_logarithm(term / target, logs, unknown)
    # n ≳ B*log(n) is met by n ≳ B*log(B).
    base = product_of({factor: power / decay for factor, power in powers.items()})
    slow = [(_plain_log(log.xreplace({unknown: base}), flat_logs), p) for log, p in logs.items()]
    factor = sympy.Mul(*(log ** (power / decay) for log, power in slow))
    inner_first = sorted(factor.atoms(sympy.log), key=sympy.default_sort_key)
    one_fraction = sympy.numer(base) == 1 or sympy.numer(factor) == 1
    written = text(base * factor) if one_fraction else f"({text(base)})*({text(factor)})"
    return Threshold(written, logarithms=tuple(log.args[0] for log in unsigned(inner_first)))


def _plain_log(log: Any, flat: bool) -> Any:
    """log(4*d^2/epsilon^2) is of the order of log(d/epsilon). A constant is of order 1."""
    powers = powers_of(log.args[0]) if isinstance(log, sympy.log) else {}
    if not powers:
        return sympy.S.One if log.is_number else log
    unit = abs(sympy.gcd(list(powers.values())))
    factors = (
        (_plain_log(base, flat), sympy.sign(power) if flat else power / unit)
        for base, power in powers.items()
    )
    return sympy.log(sympy.Mul(*(base**power for base, power in factors)))


def _of_inverse_logarithm(ratio: Any, logs: dict[Any, Any], unknown: Any) -> Threshold:
    if list(logs) != [sympy.log(unknown)]:
        raise NoGuessError(ratio)
    power = logs[sympy.log(unknown)]
    return Threshold(f"exp({text((ratio / sympy.log(unknown) ** power) ** (-1 / power))})")


def _of_exponential(ratio: Any, unknown: Any) -> Threshold:
    """A*exp(-w*n^q) ≤ 1 or A*n^-w ≤ 1, solved exactly."""
    size, dependent = ratio.as_independent(unknown, as_Add=False)
    base, exponent = sympy.powsimp(dependent).as_base_exp()
    if base == unknown and not exponent.has(unknown):
        return Threshold(text(size ** sympy.together(-1 / exponent)), logarithms=(size,))
    rate, power = exponent.as_independent(unknown, as_Add=False)
    if base.has(unknown) or list(powers_of(power)) != [unknown]:
        raise NoGuessError(ratio)
    speed = -rate if base == sympy.E else rate * sympy.log(1 / base)
    if speed.is_negative:
        raise DoesNotFallError(f"The factor {text(dependent)} does not fall as {unknown} grows.")
    needed = (sympy.log(size) / speed) ** (1 / powers_of(power)[unknown])
    return Threshold(text(needed), logarithms=(size,))
