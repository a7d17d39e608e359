"""From adjectives and nouns to premises."""

import re
from collections.abc import Mapping, Sequence

from ..symbols import listed
from .vocabulary import LAWS, LIKELY, OF_A_PAIR, OF_FUNCTIONS, QUALITIES, SHAPED, SIGNED

_RUN = re.compile(r"(.+?)_ ?\{? ?([01]) ?\}? ?,.*dots.*_ ?(\{[^{}]*\}|\\?\w+)")
_INDEX_SET = re.compile(r"\[(.+)\]|\\\{ ?1 ?,.*dots ?, ?(.+?) ?\\\}|(\w)")
_TOTALS = {"sums to one": "1", "sums to zero": "0", "sums to": ""}
_MATRIX = SHAPED - {"unit", "vector", "dimensional", "sized"}


def described(
    symbols: str, qualities: Mapping[str, Sequence[str]], *, shaped: bool, is_bounded: bool
) -> list[str] | None:
    """The premises, or None if the words do not make sense together.

    Args:
        symbols: A list such as "a, b".
        qualities: Each one's name, and the formulas that go with it.
        shaped: Their set is given as well, so that "vector" says nothing new.
        is_bounded: So is a range with two ends, so that "the momentum" can hide no further one.
    """
    names = set(qualities)
    if names & SIGNED and names & (_MATRIX | OF_FUNCTIONS):
        return None
    if any(name.endswith("creasing") for name in names) and names & OF_FUNCTIONS:
        return None
    if "perpendicular" in names and (names & _MATRIX or not symbols.islower()):
        return None
    if "distribution on" in names:
        if not (outcomes := _INDEX_SET.fullmatch(qualities["distribution on"][0])):
            return None
        qualities = {**qualities, "distribution on": ["".join(outcomes.groups(""))]}
    if "sized" in names and names & _MATRIX and "times" not in (size := qualities["sized"][0]):
        qualities = {**qualities, "sized": [rf"{size} \times {size}"]}
    if "role" in names and not is_bounded:
        return None
    if "random" in names and not names & {*LAWS, "independent"}:
        return None
    if names & LIKELY.keys() and (shaped or names & (SHAPED | OF_FUNCTIONS)):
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
    for name in sorted(names & OF_A_PAIR.keys()):
        if len(pair := listed(symbols)) != 2 or "dots" in symbols:
            return None
        premises += [template.format(*pair) for template in OF_A_PAIR[name]]
    runs = [_RUN.fullmatch(member) for member in listed(symbols)]
    if "distribution" in names and all(runs):
        names = names - {"distribution"} | {"nonnegative", "sums to one"}
    for name in sorted(names & _TOTALS.keys()):
        total = _TOTALS[name] or qualities[name][0]
        if all(runs):
            premises += [rf"\sum_{{i={r[2]}}}^{r[3]} {r[1]}_i = {total}" for r in runs if r]
        elif "," in symbols and "_" not in symbols:
            premises.append(f"{' + '.join(listed(symbols))} = {total}")
        else:
            return None
    for name in (name for name in qualities if name in names):
        for template in QUALITIES[name][1]:
            each = [symbols] if template.rfind("@") == 0 else members(symbols)
            for formula in qualities[name]:
                template = template.replace("#", formula, 1)
            premises += [template.replace("@", one) for one in each]
    return premises


def members(symbols: str) -> list[str]:
    r"""Each of a list, with "a_i" for a run such as "a_1, \dots, a_n"."""
    return [f"{run[1]}_i" if (run := _RUN.fullmatch(one)) else one for one in listed(symbols)]


def suggested(symbols: str, qualities: Mapping[str, Sequence[str]]) -> list[str]:
    """A momentum is likely to lie between 0 and 1, even if only its sign is given."""
    return [LIKELY[name].replace("@", symbols) for name in qualities if name in LIKELY]
