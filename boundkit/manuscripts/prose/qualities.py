"""From adjectives and nouns to premises."""

import re
from collections.abc import Mapping

from ..symbols import listed
from .vocabulary import OF_FUNCTIONS, QUALITIES, SHAPED, SIGNED

_RUN = re.compile(r"(.+?)_ ?\{? ?([01]) ?\}? ?,.*dots.*_ ?(\{[^{}]*\}|\\?\w+)")
_MATRIX = SHAPED - {"unit", "vector", "dimensional"}


def described(
    symbols: str, qualities: Mapping[str, str], *, shaped: bool, is_bounded: bool
) -> list[str] | None:
    """The premises, or None if the words do not make sense together.

    Args:
        symbols: A list such as "a, b".
        qualities: Each one's name, and the formula that goes with it.
        shaped: Their set is given as well, so that "vector" says nothing new.
        is_bounded: So is a range with two ends, so that "the momentum" can hide no further one.
    """
    names = set(qualities)
    if names & SIGNED and names & (_MATRIX | OF_FUNCTIONS):
        return None
    if names & {"nonincreasing", "nondecreasing"} and names & OF_FUNCTIONS:
        return None
    if "role" in names and not is_bounded:
        return None
    if "random" in names and not names & {"gaussian", "rademacher", "independent"}:
        return None
    if (
        names & (SHAPED | OF_FUNCTIONS | SIGNED - {"nonzero"} | {"integer", "natural", "random"})
        or shaped
    ):
        names -= {"real", "number"}
    if shaped or names & (SHAPED - {"vector", "matrix"}):
        names -= {"vector", "matrix"}
    premises: list[str] = []
    if {"positive", "integer"} <= names:
        names -= {"positive", "integer"}
        premises += [rf"{symbols} \in \mathbb{{N}}", rf"{symbols} \ge 1"]
    runs = [_RUN.fullmatch(member) for member in listed(symbols)]
    if "distribution" in names and all(runs):
        names = names - {"distribution"} | {"nonnegative", "sums to one"}
    if "sums to one" in names:
        if not all(runs):
            return None
        premises += [rf"\sum_{{i={run[2]}}}^{run[3]} {run[1]}_i = 1" for run in runs if run]
    for name in (name for name in qualities if name in names):
        for template in QUALITIES[name][1]:
            each = listed(symbols) if template.count("@") > 1 else [symbols]
            premises += [template.replace("#", qualities[name]).replace("@", one) for one in each]
    return premises
