"""The stages that build a variable, and the part of it that a premise speaks of."""

from dataclasses import dataclass, field

from ...formulas.notation.parsed import Assertion, IndexRange, ParsedLemma, Variable
from ...formulas.notation.trees import free_symbols
from ...formulas.tree import Node, Symbol, apply
from . import forms
from .forms import minus, summed

INSET = Symbol("·inset")
"""The share by which built inequalities keep off their boundary, to survive rounding."""


@dataclass(frozen=True)
class Limit:
    """slope·target + offset ≤ 0, for a number or for entries."""

    target: Node
    over: tuple[IndexRange, ...]
    slope: Node
    offset: Node
    strict: bool


@dataclass(frozen=True)
class Rewrite:
    """The target takes a new value, which may depend on its old one."""

    target: Node
    over: tuple[IndexRange, ...]
    value: Node


@dataclass
class Recipe:
    """The stages that build a variable, in their order."""

    variable: Variable
    limits: list[Limit] = field(default_factory=list)
    semidefinite: bool = False
    sorted_by: int = 0  # 1 if its entries rise, -1 if they fall
    clips: list[Rewrite] = field(default_factory=list)
    linear: list[Assertion] = field(default_factory=list)  # equations to project onto
    solutions: list[Rewrite] = field(default_factory=list)  # of equations
    root_of: Node | None = None
    stepwise: list[Rewrite] = field(default_factory=list)  # entry after entry
    built: list[Assertion] = field(default_factory=list)
    certain: list[Assertion] = field(default_factory=list)  # no later stage can undo these


def member(name: str, *indices: Node) -> Node:
    return apply("index", Symbol(name), *indices) if indices else Symbol(name)


def every_member(variable: Variable) -> tuple[Node, tuple[IndexRange, ...]]:
    over = tuple(IndexRange(f"·{k}", *limits) for k, limits in enumerate(variable.ranges))
    return member(variable.name, *(Symbol(each.index) for each in over)), over


def target_of(premise: Assertion, name: str) -> Node | None:
    """The one entry or member that the premise speaks of, or else the whole variable."""
    uses = {*forms.occurrences(premise.left, name), *forms.occurrences(premise.right, name)}
    return uses.pop() if len(uses) == 1 else Symbol(name) if Symbol(name) in uses else None


def is_one_member(target: Node, premise: Assertion, lemma: ParsedLemma) -> bool:
    """Whether the target is a number, vector or matrix that is new for each index of `over`."""
    indices = {each.index for each in premise.over}
    is_sequence = isinstance(target, Symbol) and bool(lemma.variables[target.name].ranges)
    return not is_sequence and indices <= set(free_symbols(target))


def kept_off(limit: Node, direction: int) -> Node:
    return summed([(1, limit), (direction, apply("mul", INSET, apply("abs", limit)))])


def isolated(premise: Assertion, target: Node) -> Node | None:
    """What the target is compared with, if it is a term of its own and occurs nowhere else."""
    terms = list(forms.terms_of(minus(premise.left, premise.right)))
    signs = [sign for sign, term in terms if term == target]
    others = [(sign, term) for sign, term in terms if not forms.holds(term, target)]
    if not len(signs) == 1 == len(terms) - len(others):
        return None
    zero = premise.right if forms.holds(premise.left, target) else premise.left
    return summed([(-sign * signs[0], term) for sign, term in others], zero)
