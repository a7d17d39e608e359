"""Exact values as a reader would write them, and as plain numbers and arrays."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from ..display.blocks import number
from ..formulas.notation.parsed import ParsedLemma
from .evaluating.reals import ON, Real

_MOST_ENTRIES = 12  # of a list, that are written out
_MOST_EXCEPTIONS = 3
_DIGITS = 6


def written(x: Real, digits: int = _DIGITS) -> str:
    """Exactly if that is short, and otherwise to so many digits."""
    if (exact := x.fraction) is not None and math.isfinite(near := float(x)):
        if Fraction(f"{near:.15g}") == exact:
            return number(near, 15) if not 1 <= abs(near) < 1e6 else f"{near:.15g}"
        if exact.denominator < 1000 and abs(exact.numerator) < 10**6:
            return str(exact)
    return ON.points.nstr(x.middle(), digits).replace("e+", "e")


def written_apart(first: Real, second: Real) -> tuple[str, str]:
    """With digits enough to tell them apart, if they differ."""
    for digits in (_DIGITS, 9, 12, 20, 40):
        if written(first, digits) != written(second, digits):
            return written(first, digits), written(second, digits)
    return written(first), written(second)


def written_array(values: Any) -> str:
    if not values.ndim:
        return written(values.item())
    if values.size > _MOST_ENTRIES and (pattern := _pattern(values)):
        return pattern
    parts = [written_array(np.asarray(part, dtype=object)) for part in _ends(values)]
    if len(values) > _MOST_ENTRIES:
        parts.insert(-1, "...")
    return f"[{', '.join(parts)}]"


def _pattern(values: Any) -> str:
    """A large array in a few words, if it is diagonal or nearly constant."""
    near = values.astype(float)
    levels, counts = np.unique(near, return_counts=True)
    others = np.argwhere(near != levels[counts.argmax()])
    usual = written(values[near == levels[counts.argmax()]][0])
    if not len(others):
        return f"all {usual}"
    if values.ndim == 2 and not near[~np.eye(*near.shape, dtype=bool)].any():
        diagonal = np.diagonal(values)
        if len(set(np.diagonal(near))) == 1 and len(values) == values.shape[1]:
            return f"{written(diagonal[0])} I".removeprefix("1 ")
        return f"diag({written_array(diagonal)})"
    if len(others) > _MOST_EXCEPTIONS:
        return ""
    entries = (
        f"{written(values[tuple(at)])} at place {','.join(map(str, at + 1))}" for at in others
    )
    return f"all {usual} but {' and '.join(entries)}"


def _ends(values: Any) -> list[Any]:
    return list(values) if len(values) <= _MOST_ENTRIES else [*values[:4], values[-1]]


def as_texts(values: Mapping[str, Any], lemma: ParsedLemma) -> dict[str, str]:
    """Sizes first, and then the author's order."""
    variables = sorted(lemma.variables.values(), key=lambda variable: not variable.is_size)
    return {v.name: written_array(values[v.name]) for v in variables if v.name in values}


def as_numbers(values: Mapping[str, Any], lemma: ParsedLemma) -> dict[str, Any]:
    numbers = {}
    for name in as_texts(values, lemma):
        near = values[name].astype(float)
        is_whole = name in lemma.variables and lemma.variables[name].whole
        if near.ndim:
            numbers[name] = near
        else:
            exact = values[name].item().fraction
            numbers[name] = int(exact) if is_whole and exact is not None else float(near)
    return numbers
