"""The syntax tree of a formula. Unlike a SymPy expression, it keeps the author's order."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import FormulaError

# Every walk over a tree is recursive, and sub-rates that nest can double a tree at each step.
MAX_LEVELS = 100
TOO_DEEP = f"the formula is nested too deeply; the limit is {MAX_LEVELS} levels."
_MAX_DEPTH = 2 * MAX_LEVELS + 10  # a level may be a sum of products
_MAX_SIZE = 100_000
_NO_LEVEL = ("add", "neg", "mul", "div")


@dataclass(frozen=True)
class Number:
    text: str  # unsigned, as written: "2", "0.5", "1e-3"


@dataclass(frozen=True)
class Constant:
    name: str  # "e" or "pi"


@dataclass(frozen=True)
class Symbol:
    name: str


@dataclass(frozen=True)
class Apply:
    """An operation of `functions.OPERATIONS`. A difference is an "add" that holds a "neg"."""

    operation: str
    arguments: tuple["Node", ...]
    depth: int = field(init=False, repr=False, compare=False)
    levels: int = field(init=False, repr=False, compare=False)  # of functions and powers
    size: int = field(init=False, repr=False, compare=False)
    _hash: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        inner = [node for node in self.arguments if isinstance(node, Apply)]
        levels = max((node.levels for node in inner), default=0)
        object.__setattr__(self, "levels", levels + (self.operation not in _NO_LEVEL))
        object.__setattr__(self, "depth", 1 + max((node.depth for node in inner), default=0))
        object.__setattr__(self, "size", len(self.arguments) + sum(node.size for node in inner))
        object.__setattr__(self, "_hash", hash((self.operation, self.arguments)))
        if self.depth > _MAX_DEPTH or self.levels > MAX_LEVELS:
            raise FormulaError(TOO_DEEP)
        if self.size > _MAX_SIZE:
            raise FormulaError(f"Written out, the formula has more than {_MAX_SIZE:,} parts.")

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Apply, (self.operation, self.arguments)


Node = Number | Constant | Symbol | Apply

ONE = Number("1")
CONSTANTS = ("e", "pi")


def apply(operation: str, *arguments: Node) -> Apply:
    return Apply(operation, arguments)


def is_a(node: Node, *operations: str) -> bool:
    return isinstance(node, Apply) and node.operation in operations


def operands(node: Node, operation: str) -> tuple[Node, ...]:
    """The summands or factors of a node, which is its own only one if it has no others."""
    if isinstance(node, Apply) and node.operation == operation:
        return node.arguments
    return (node,)


def total(terms: Iterable[Node]) -> Node:
    terms = tuple(terms)
    return terms[0] if len(terms) == 1 else Apply("add", terms)


def product(factors: Iterable[Node]) -> Node:
    flat = tuple(part for factor in factors for part in operands(factor, "mul"))
    if not flat:
        return ONE
    return flat[0] if len(flat) == 1 else Apply("mul", flat)


def walk(node: Node) -> Iterator[Node]:
    """Every node, parents first, from left to right."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        if isinstance(current, Apply):
            pending.extend(reversed(current.arguments))


def symbols_of(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Symbol)))


def replace_symbols(node: Node, replacements: Mapping[str, Node]) -> Node:
    if isinstance(node, Symbol):
        return replacements.get(node.name, node)
    if not isinstance(node, Apply):
        return node
    arguments = [replace_symbols(argument, replacements) for argument in node.arguments]
    return product(arguments) if node.operation == "mul" else apply(node.operation, *arguments)
