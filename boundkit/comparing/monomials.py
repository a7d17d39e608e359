"""Products of powers: the terms that compete inside a rate, and the condition that one wins."""

import itertools
from collections.abc import Iterable, Iterator
from functools import cmp_to_key
from typing import Any

import sympy

from .algebra import text
from .domain import Assumption
from .refuting.leading import Along

_LARGEST_CLEARED = 1000  # roots stay if clearing them takes a higher power


def monomials(expr: Any, along: Along, *, keep: Any) -> Iterator[Any]:
    """The expression with each sum, minimum and maximum replaced by one of its arguments.

    Those of the kinds in `keep` offer every argument, and the others the one that the curve picks.
    """
    if expr.is_Mul:
        choices = (itertools.islice(monomials(f, along, keep=keep), 20) for f in expr.args)
        yield from (sympy.Mul(*factors) for factors in itertools.product(*choices))
    elif expr.is_Pow and expr.exp.is_number and expr.exp > 0:
        yield from (base**expr.exp for base in monomials(expr.base, along, keep=keep))
    elif isinstance(expr, sympy.Add | sympy.Min | sympy.Max) and not _is_difference(expr):
        pick = min if isinstance(expr, sympy.Min) else max
        winner = pick(expr.args, key=cmp_to_key(lambda a, b: along(a).outgrows(along(b))))
        for argument in expr.args if isinstance(expr, keep) else [winner]:
            yield from monomials(argument, along, keep=keep)
    else:
        yield expr


def _is_difference(expr: Any) -> bool:
    return any(term.could_extract_minus_sign() for term in expr.args)


def powers_of(expr: Any) -> dict[Any, Any]:
    """Each factor's base with its rational power. Constants are dropped."""
    if expr.is_number:
        return {}
    if expr.is_Pow and expr.exp.is_Rational and (expr.exp.is_Integer or _splits(expr.base)):
        return {base: power * expr.exp for base, power in powers_of(expr.base).items()}
    if isinstance(expr, sympy.exp) and expr.args[0].could_extract_minus_sign():
        return {1 / expr: sympy.S.NegativeOne}
    if not expr.is_Mul:
        return {expr: sympy.S.One}
    total: dict[Any, Any] = {}
    for factor in expr.args:
        for base, power in powers_of(factor).items():
            total[base] = total.get(base, 0) + power
    return {base: power for base, power in total.items() if power}


def _splits(base: Any) -> bool:
    """A root of -x is not a product of roots."""
    return not (base.is_Mul and base.could_extract_minus_sign())


def product_of(powers: dict[Any, Any]) -> Any:
    return sympy.Mul(*(base**power for base, power in powers.items()))


def balance(small: Any, big: Any) -> Assumption:
    """small ≲ big, with common factors cancelled and roots cleared: sqrt(d/n) ≲ 1 as n ≳ d."""
    powers = powers_of(big / small)
    unit = sympy.gcd(list(powers.values())) if powers else 1
    if any(abs(power / unit) > _LARGEST_CLEARED for power in powers.values()):
        unit = 1
    above = product_of({base: power / abs(unit) for base, power in powers.items() if power > 0})
    below = product_of({base: -power / abs(unit) for base, power in powers.items() if power < 0})
    plainer_below = not below.is_number and (
        above.is_number or sympy.count_ops(below) < sympy.count_ops(above)
    )
    written = (
        f"{text(below)} <~ {text(above)}" if plainer_below else f"{text(above)} >~ {text(below)}"
    )
    return Assumption(below, above, written, hidden=True)


def unsigned(logarithms: Iterable[Any]) -> list[Any]:
    """Those that are positive only under some assumption."""
    return [log for log in logarithms if not (log.is_positive or log.is_number)]


def clear_of_one(argument: Any) -> Assumption:
    """argument ≥ 2, as n >= 2*d or delta <= 1/2."""
    top, bottom = argument.as_numer_denom()
    if top.is_number:
        return Assumption(bottom, top / 2, f"{text(bottom)} <= {text(top / 2)}")
    return Assumption(2 * bottom, top, f"{text(top)} >= {text(2 * bottom)}")
