"""A lemma once it has been read: its relations, premises and symbols, as trees."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..tree import Node

Shape = tuple[Node, ...]
"""() is a scalar, (d,) a vector and (m, n) a matrix. A size is a tree in whole variables."""

RelationSign = Literal["<", "<=", ">", ">=", "==", "!="]
MatrixProperty = Literal["symmetric", "psd", "pd", "diagonal"]


@dataclass(frozen=True)
class IndexRange:
    """The whole numbers from `low` to `high`, both included; none if `high` is the smaller."""

    index: str
    low: Node
    high: Node


@dataclass(frozen=True)
class Assertion:
    """One link of a chain, or one premise. Its two sides have the same shape.

    Vectors and matrices are compared only by `==` or in the Loewner order.
    """

    left: Node
    sign: RelationSign
    right: Node
    loewner: bool = False  # ⪯, ≺, ⪰ or ≻
    hidden_constant: bool = False  # ≲ or ≳; with `==`, ≍
    constant_depends_on: tuple[str, ...] = ()  # the subscript of ≲
    over: tuple[IndexRange, ...] = ()  # a premise holds for all of these, outermost first
    premise: int | None = field(default=None, compare=False)  # its position in `given`
    offset: int = field(default=0, compare=False)  # of the sign, in the text that holds it


@dataclass(frozen=True)
class Variable:
    """A number, vector or matrix, or a sequence of them if it has `ranges`."""

    name: str  # "mu", "x_star", "x_t_plus_1": a Python name
    latex: str  # as the author spells it
    shape: Shape = ()
    ranges: tuple[tuple[Node, Node], ...] = ()  # the first and last value of each index
    whole: bool = False
    declared: bool = True
    properties: frozenset[MatrixProperty] = frozenset()  # "pd" brings "psd", and all "symmetric"
    is_size: bool = False  # appears in a shape, or in the range of an index


@dataclass(frozen=True)
class Definition:
    """`name = value`; for a sequence, its entry `at` one index, or its entries `over` a range.

    Only a recurrence has `over`. Entries that no definition covers are free.
    """

    name: str
    value: Node
    at: Node | None = None
    over: IndexRange | None = None


@dataclass(frozen=True)
class FunctionClass:
    """What is known of a real-valued function that has no formula."""

    name: str
    latex: str
    domain: Shape
    declared: bool = True
    convex: bool = False  # also set when it is strongly convex
    concave: bool = False
    smooth: Node | None = None  # L: the gradient is L-Lipschitz
    strongly_convex: Node | None = None  # μ
    lipschitz: Node | None = None  # G
    minimisers: tuple[Node, ...] = ()  # global ones; no premise repeats that their gradient is 0


@dataclass(frozen=True)
class RandomVariable:
    """A random variable, or independent copies if it has `ranges`. Its entries are independent."""

    name: str
    latex: str
    distribution: str  # a key of `distributions.DISTRIBUTIONS`
    parameters: tuple[Node, ...]
    shape: Shape = ()
    ranges: tuple[tuple[Node, Node], ...] = ()


@dataclass(frozen=True)
class ParsedLemma:
    """A statement with its premises. Every link must hold wherever every premise does."""

    statement: str
    given: tuple[str, ...]
    links: tuple[Assertion, ...]
    premises: tuple[Assertion, ...] = ()
    variables: Mapping[str, Variable] = field(default_factory=dict)  # defined ones too
    definitions: tuple[Definition, ...] = ()  # each after those that it uses
    functions: Mapping[str, FunctionClass] = field(default_factory=dict)
    random: Mapping[str, RandomVariable] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # conventions that were applied
    doubts: tuple[str, ...] = ()  # guesses, on which no refutation or proof may rest

    @property
    def undeclared(self) -> tuple[str, ...]:
        symbols = (*self.variables.values(), *self.functions.values())
        return tuple(symbol.name for symbol in symbols if not symbol.declared)

    @property
    def free(self) -> tuple[Variable, ...]:
        """The variables that a search has to choose, in whole or (a recurrence) in part."""
        defined = {each.name for each in self.definitions if each.at is each.over is None}
        return tuple(each for each in self.variables.values() if each.name not in defined)
