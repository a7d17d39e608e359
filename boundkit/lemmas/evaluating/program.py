"""A lemma's trees, compiled to steps. A part that is written twice is one step, computed once."""

from dataclasses import dataclass
from typing import Any

from ...formulas.notation.operations import BINDERS
from ...formulas.notation.parsed import IndexRange, ParsedLemma
from ...formulas.notation.trees import shape_of
from ...formulas.tree import Apply, Constant, Node, Number, Symbol


def operations(names: str) -> frozenset[str]:
    return frozenset(names.split())


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    operation: str  # of an `Apply`, or else "number", "constant" or "symbol"
    text: str  # of a number, a constant or a symbol
    arguments: tuple["Step", ...]
    symbols: frozenset[str]  # the free ones
    shape: tuple["Step", ...]


@dataclass(frozen=True)
class Span:
    """An `IndexRange`, compiled."""

    index: str
    low: Step
    high: Step


class Program:
    def __init__(self, lemma: ParsedLemma) -> None:
        self.lemma = lemma
        self._by_identity: dict[int, tuple[Node, Step]] = {}  # holds the node, to reserve its id
        self._by_content: dict[Any, Step] = {}
        self.ranges = {
            name: [(self.compile(low), self.compile(high)) for low, high in variable.ranges]
            for name, variable in lemma.variables.items()
        }

    def compile(self, node: Node) -> Step:
        if id(node) not in self._by_identity:
            self._by_identity[id(node)] = node, self._interned(node)
        return self._by_identity[id(node)][1]

    def spans(self, over: tuple[IndexRange, ...]) -> tuple[Span, ...]:
        return tuple(Span(r.index, self.compile(r.low), self.compile(r.high)) for r in over)

    def _interned(self, node: Node) -> Step:
        match node:
            case Number(text):
                key = "number", text, ()
            case Constant(name):
                key = "constant", name, ()
            case Symbol(name):
                key = "symbol", name, ()
            case Apply(operation, arguments):
                key = operation, "", tuple(map(self.compile, arguments))
        if key not in self._by_content:
            shape = tuple(map(self.compile, shape_of(node, self.lemma)))
            self._by_content[key] = Step(*key, _free(*key), shape)
        return self._by_content[key]


def _free(operation: str, text: str, arguments: tuple[Step, ...]) -> frozenset[str]:
    if operation == "symbol":
        return frozenset([text])
    if operation in BINDERS:
        index, low, high, body = arguments
        return low.symbols | high.symbols | (body.symbols - index.symbols)
    return frozenset().union(*(argument.symbols for argument in arguments))
