"""The stronger forms of a bound: one term dropped, or one exponent moved by 1/2."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ...formulas.plain import abridged, plain
from ...formulas.rate import Rate
from ...formulas.tree import ONE, Apply, Node, Number, Symbol, apply, is_a, symbols_of
from ...statements.bound import Bound
from ..data.arrays import Floats
from .places import TreePlace, argument_powers, is_difference, places, replaced

STEP = Fraction(1, 2)


@dataclass(frozen=True)
class StrongerForm:
    rate: Rate
    change: str  # in words, such as "without d/n"
    piece: Rate  # the term that was dropped, or the factor whose exponent moved
    # Where the change is, and toward which end of the factor it is stronger (0 for a drop).
    # It is the same in every experiment on one bound.
    key: tuple[str, tuple[int, ...], int]
    varies: bool = False  # some symbol of the piece takes several values in the data

    @property
    def drops_a_term(self) -> bool:
        return self.key[2] == 0


def stronger_forms(
    bound: Bound, columns: Mapping[str, Floats], open_ends: Mapping[str, tuple[int, ...]]
) -> list[StrongerForm]:
    """Dropped terms first. An exponent moves the way that asks more toward an open end.

    Args:
        bound: Of a two-sided bound, the upper side is strengthened. A limit has no forms.
        columns: The values of the bound's symbols, which tell whether each grows or shrinks.
        open_ends: The ends that were declared for some of them.
    """
    if bound.direction == "vanishes":
        return []
    side = -1 if bound.direction == "lower" else 1
    found = places(bound.rate)
    forms = [*_drops(bound.rate, found, side), *_moves(bound.rate, found, side, columns, open_ends)]
    distinct: dict[Node, StrongerForm] = {}
    for form in forms:
        distinct.setdefault(form.rate._expanded, form)
    seen: Counter[str] = Counter()
    labelled = []
    for form in distinct.values():
        seen[form.change] += 1
        count = seen[form.change]
        change = form.change + f" ({count})" * (count > 1)
        varies = any(np.ptp(columns[name]) for name in form.piece.symbols)
        labelled.append(replace(form, change=change, varies=varies))
    return labelled


def default_ends(values: Floats) -> tuple[int, ...]:
    """Values of 1 and above grow, values of 1 and below shrink, and others do both."""
    return (1,) if np.min(values) >= 1 else (-1,) if np.max(values) <= 1 else (1, -1)


def _drops(rate: Rate, found: list[TreePlace], side: int) -> Iterator[StrongerForm]:
    for place in found:
        shrinks = {"add": 1, "max": 1, "min": -1}.get(place.parent, 0)
        if shrinks * place.rises * side > 0:
            yield StrongerForm(
                replaced(rate, place, None),
                f"without {abridged(place.node)}{_context(place, place.node)}",
                rate._part(place.node),
                (place.owner, place.path, 0),
            )


def _moves(
    rate: Rate,
    found: list[TreePlace],
    side: int,
    columns: Mapping[str, Floats],
    open_ends: Mapping[str, tuple[int, ...]],
) -> Iterator[StrongerForm]:
    named, done = dict(rate._named), set()
    for place in found:
        base, exponent = place.node, Fraction(1)
        if isinstance(base, Apply) and is_a(base, "pow", "sqrt") and argument_powers(base):
            base, exponent = base.arguments[0], argument_powers(base)[0]
        plain_symbol = isinstance(base, Symbol) and base.name not in named
        factor = plain_symbol or (is_difference(base) and place.path and symbols_of(base))
        if not factor or (place.owner, place.path) in done:
            continue
        done.add((place.owner, (*place.path, 0)))  # the base of a power is not a factor again
        piece = rate._part(base)
        for end in open_ends.get(plain(base)) or default_ends(np.asarray(piece(**columns))):
            moved = _raised(base, exponent - STEP * end * side * place.sign / place.power)
            yield StrongerForm(
                replaced(rate, place, moved),
                f"{plain(place.node)} → {plain(moved)}{_context(place, place.node)}",
                piece,
                (place.owner, place.path, end),
            )


def _context(place: TreePlace, node: Node) -> str:
    """The smallest term that holds more than the node, and the sub-rate that holds that."""
    holders = [abridged(term) for term in place.terms if term is not node][-1:]
    holders += [place.owner] * bool(place.owner)
    return f" in {' of '.join(holders)}" if holders else ""


def _raised(base: Node, power: Fraction) -> Node:
    if power < 0:
        return apply("div", ONE, _raised(base, -power))
    if power in (0, 1, STEP):
        return ONE if power == 0 else base if power == 1 else apply("sqrt", base)
    top, bottom = Number(str(power.numerator)), Number(str(power.denominator))
    return apply("pow", base, top if bottom == ONE else apply("div", top, bottom))
