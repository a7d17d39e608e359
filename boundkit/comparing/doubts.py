"""The doubts about how a question was read, and the question as it reads the other way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ..display.blocks import Block, Fact
from ..formulas.rate import Condition, Rate
from ..formulas.tree import Node, Symbol, is_a, operands, walk
from ..formulas.written import Ambiguity, Doubt, WrittenSymbol
from ..results import Result, Verdict
from .algebra import tree_of

SETTLE_THE_READING = "Write the formula so that it reads one way only, as the warning says."


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ResultOnFormulas(Result):
    """A verdict about formulas. It is about them as read, so its warnings come first."""

    def preface(self) -> list[Block]:
        return [Fact("Warning", warning) for warning in self.warnings]

    def limits(self) -> list[Block]:
        return [block for block in super().limits() if block not in self.preface()]


_R = TypeVar("_R", bound=ResultOnFormulas)


def unless_doubtful(result: _R, rates: Sequence[Rate], given: Sequence[Condition]) -> _R:
    """The result, which is not called proved if the text may mean something else."""
    if result.verdict is not Verdict.PROVED or not undermine_a_proof(doubts_in(rates, given)):
        return result
    summary = f"The text may mean something else. As read below: {result.summary}"
    return replace(
        result, verdict=Verdict.INCONCLUSIVE, summary=summary, remedy=(SETTLE_THE_READING,)
    )


def sides_of(given: Sequence[Condition]) -> list[Rate]:
    return [side for condition in given for side in (condition.left, condition.right)]


def doubts_in(rates: Sequence[Rate], given: Sequence[Condition]) -> list[Doubt]:
    """The doubts that a proof could rest on, or, as with ≪, a counterexample."""
    every = [*rates, *sides_of(given)]
    names = {name for each in every for name in each.symbols}
    stated = [w for each in every for w in each.warnings if isinstance(w, Doubt)]
    # As one variable or as a product, nd is a free quantity unless n or d occurs too.
    kept = [w for w in stated if w.kind is not Ambiguity.WORD or _shares_letters(w.word, names)]
    return [*kept, *map(Doubt, _clashes([tree_of(each) for each in every]))]


def undermine_a_proof(doubts: Sequence[Doubt]) -> bool:
    return any(doubt.kind is not Ambiguity.MUCH_LESS for doubt in doubts)


def _shares_letters(word: str, names: set[str]) -> bool:
    return any(len(name) <= 3 and set(name) & set(word) - {"_"} for name in names - {word})


def _clashes(trees: Sequence[Node]) -> Iterator[str]:
    """One name with two meanings, which no formula alone need show."""
    nodes = [node for tree in trees for node in walk(tree)]
    names = {node.name for node in nodes if isinstance(node, Symbol)}
    written = [node for node in nodes if isinstance(node, WrittenSymbol)]
    functions = {symbol.function for symbol in written if "_" not in symbol.function}
    functions |= {"Gamma"} if any(is_a(node, "gamma") for node in nodes) else set()
    for name in sorted(functions & names):
        yield f"{name} was read both as a function and as a variable."
    for name in sorted(name for name in names if name[0].isupper() and name[0] != "C"):
        uses = [node for node in nodes if node == Symbol(name)]
        if _are_calls([getattr(use, "before", "") for use in uses]):
            yield f"{name}(...) was read as a product, though it looks like a function's values."
    sizes = {part for node in nodes if is_a(node, "abs") for part in operands(node, "abs")}
    first: dict[str, WrittenSymbol] = {}
    for symbol in written:
        if symbol.look is not None and symbol not in sizes:  # |𝒮| may be written S
            other = first.setdefault(symbol.name, symbol)
            if other.look != symbol.look:
                yield f"{other.latex} and {symbol.latex} were both read as {symbol.name}."


def _are_calls(brackets: Sequence[str]) -> bool:
    """T(n + 1) and T(n - 1): a name never stands alone, and its brackets differ in numbers only."""
    letters = {re.sub(r"[-+0-9]", "", bracket) for bracket in brackets}
    return all(brackets) and len(set(brackets)) > 1 and len(letters) == 1


def reread(formula: Rate, kind: Ambiguity, warnings: Sequence[str]) -> Rate | None:
    """The formula with one kind of notation read the other way; None if that is no formula."""
    doubts = [w for w in warnings if isinstance(w, Doubt) and w.kind is kind]
    if not doubts:
        return formula
    other = dict(pair for doubt in doubts for pair in doubt.readings)
    trees = [formula._tree, *(tree for _, tree in formula._named)]
    if not all(doubt.readings for doubt in doubts) or not any(tree in other for tree in trees):
        return None
    named = tuple((name, other.get(tree, tree)) for name, tree in formula._named)
    return replace(formula, _tree=other.get(formula._tree, formula._tree), _named=named)


def reread_condition(condition: Condition, kind: Ambiguity) -> Condition | None:
    left, right = (reread(side, kind, condition.warnings) for side in sides_of([condition]))
    return None if left is None or right is None else replace(condition, left=left, right=right)
