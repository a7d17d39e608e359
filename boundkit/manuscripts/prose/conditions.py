"""What the form of a relation tells: whom it is about, its opposite, and the range it allows."""

import math
import re
from dataclasses import replace

from ..context import Premise
from ..source.pieces import Maths
from ..symbols import heads_of, is_call, is_symbol_list, symbols_of

_OPPOSITES = {"<": r"\ge", r"\le": ">", ">": r"\le", r"\ge": "<", "=": r"\ne", r"\ne": "="}
_NUMBER = re.compile(r"(-?) ?(?:([\d.]+)(?: ?/ ?([\d.]+))?|\\[td]?frac ?\{?(\d+?)\}?\{?(\d+)\}?)")


def premise_of(maths: Maths, *, fresh: bool = False) -> Premise:
    if [sign.latex for sign in maths.signs] == ["=:"]:
        maths = replace(maths, terms=maths.terms[::-1], signs=(maths.signs[0],))
    text = maths.text.replace("=:", ":=")
    if len(maths.terms) > 2 and maths.signs[0].latex == ":=":
        text = f"{maths.terms[0]} := {maths.terms[1]}"  # the rest is said of it, and not assumed
    return Premise(text, maths.place, subjects_of(maths), fresh, maths)


def subject_terms(maths: Maths, *, every: bool = False) -> list[str]:
    """x in "x ≥ a", "0 < x" and "a < x < b"; with `every`, a and b as well."""
    if len(maths.signs) == 1 and maths.signs[0].latex == r"\to":
        return [re.split(r":|\\colon", maths.terms[0])[0].strip()]
    terms = maths.terms[:1] if maths.signs and maths.signs[0].latex == r"\in" else maths.terms
    bare = [term for term in terms if is_symbol_list(term) or (is_call(term) and defines(maths))]
    inner = [term for term in terms[1:-1] if term in bare and not defines(maths)]
    return bare if every else inner or bare[:1]


def subjects_of(maths: Maths) -> tuple[str, ...]:
    terms = subject_terms(maths) or maths.terms
    return tuple(dict.fromkeys(head for term in terms for head in heads_of(term)))


def defines(maths: Maths) -> bool:
    """It has the form "x = ..." or "g(x) = ..."."""
    left = maths.terms[0]
    equals = bool(maths.signs) and maths.signs[0].latex in ("=", ":=")
    return equals and (is_symbol_list(left) or is_call(left))


def shares_symbols(maths: Maths) -> bool:
    """An assertion mostly has the same symbols on both sides, and a condition mostly has not."""
    symbols = [symbol for term in maths.terms for symbol in symbols_of(term)]
    return len(set(symbols)) < len(symbols)


def is_range(maths: Maths) -> bool:
    return bool(maths.signs and subjects_of(maths)) and not shares_symbols(maths)


def opposite(premise: Premise) -> Premise | None:
    maths = premise.formula
    if maths is None or len(maths.signs) != 1 or maths.signs[0].latex not in _OPPOSITES:
        return None
    if "," in maths.text or "_" in maths.text:  # the opposite of "all" is "some"
        return None
    sign = replace(maths.signs[0], latex=_OPPOSITES[maths.signs[0].latex])
    return premise_of(replace(maths, signs=(sign,)))


def excludes(first: Premise, second: Premise) -> bool:
    """They are different cases: they share a boundary at most."""
    one, other = first.formula, second.formula
    if one is None or other is None:
        return False
    if defines(one) and defines(other):
        return one.terms[0] == other.terms[0]
    if len(one.signs) == 1 == len(other.signs) and set(one.terms) == set(other.terms):
        directions = [_direction(maths.signs[0].latex) for maths in (one, other)]
        are_orders = {one.signs[0].latex, other.signs[0].latex} <= _OPPOSITES.keys() - {r"\ne"}
        return are_orders and directions[0] != directions[1] * (
            1 if one.terms == other.terms else -1
        )
    (term, low, high), (other_term, other_low, other_high) = bounds(one), bounds(other)
    return bool(term) and term == other_term and min(high, other_high) <= max(low, other_low)


def bounds(maths: Maths) -> tuple[str, float, float]:
    """The term that numbers bound, and those numbers."""
    terms, signs = list(maths.terms), [sign.latex for sign in maths.signs]
    interval = re.fullmatch(r"[\[(](.*),(.*)[])]", re.sub(r"\\left|\\right", "", terms[-1]))
    if signs == [r"\in"] and interval:
        terms, signs = [interval[1], terms[0], interval[2]], [r"\le", r"\le"]
    found, low, high = "", -math.inf, math.inf
    for left, sign, right in zip(terms, signs, terms[1:], strict=False):
        for term, other, direction in ((left, right, 1), (right, left, -1)):
            value = _value(other)
            if value is None or sign not in _OPPOSITES or sign == r"\ne" or found not in ("", term):
                continue
            found, direction = term, direction * _direction(sign)
            low, high = (value if direction >= 0 else low), (value if direction <= 0 else high)
    return found, low, high


def _direction(sign: str) -> int:
    return (sign in (">", r"\ge")) - (sign in ("<", r"\le"))


def _value(term: str) -> float | None:
    number = _NUMBER.fullmatch(term.strip())
    try:
        top, bottom = (number[2] or number[4], number[3] or number[5] or 1) if number else ("", 1)
        return float(top) / float(bottom) * (-1 if number and number[1] else 1)
    except (ValueError, ZeroDivisionError):
        return None
