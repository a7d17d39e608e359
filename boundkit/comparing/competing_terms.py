"""The parts of a rate that compete to set its size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from ..errors import FormulaError
from ..formulas.rate import Rate
from ..formulas.tree import Apply, Node, is_a
from .algebra import exact, tree_of


@dataclass(frozen=True)
class CompetingTerms:
    entries: tuple[Rate, ...]
    least_wins: bool

    def as_small_and_big(self, winner: Any, loser: Any) -> tuple[Any, Any]:
        return (winner, loser) if self.least_wins else (loser, winner)

    def best_of(self, entries: Sequence[Rate]) -> Any:
        pick = sympy.Min if self.least_wins else sympy.Max
        return pick(*map(exact, entries), evaluate=False)


def competing_terms(formula: Rate) -> CompetingTerms:
    """The outermost sum, minimum or maximum, also under a common factor or a root."""
    node = _outermost(tree_of(formula))
    if node is None:
        raise FormulaError(f"{formula} has no sum, minimum or maximum, so it has only one regime.")
    named = formula.terms() if node.operation == "add" else formula.branches()
    keeps_names = tuple(map(tree_of, named)) == node.arguments
    entries = named if keeps_names else tuple(map(Rate, node.arguments))
    return CompetingTerms(entries, least_wins=node.operation == "min")


def _outermost(tree: Node) -> Apply | None:
    """Breadth first, so that (a + b)/(c*(1 + x)) is about a and b."""
    pending = [tree]
    for node in pending:
        if isinstance(node, Apply):
            difference = any(is_a(argument, "neg") for argument in node.arguments)
            if is_a(node, "add", "min", "max") and not difference:
                return node
            pending += node.arguments
    return None
