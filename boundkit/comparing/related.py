"""Quantities that are read as symbols but cannot vary freely, such as ‖x + y‖, ‖x‖ and ‖y‖.

A proof for free symbols holds for related ones too. A counterexample need not.
"""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from ..formulas.names import ACCENTS, LETTERS, MARKS, OPERATORS, SIGNS
from ..formulas.rate import Rate
from ..formulas.tree import Symbol, walk
from ..formulas.written import WrittenSymbol
from .algebra import by_sign, symbols_of, tree_of
from .clock import Clock
from .decide import Refuted, decide
from .domain import Assumption, Question, equality
from .refuting.curves import find_point
from .refuting.leading import Along
from .refuting.requirements import inside

_LABELS = {*ACCENTS, "star", "prime"}
_NO_LETTERS = {*ACCENTS, *MARKS, *SIGNS, "pow", "top", "nabla", "frac", "sqrt", "sum", "norm"}
_NAMES_OF_NORMS = {"F", "op", "infty", "ell", "max", "nuc", "HS", "TV", "L"}
_SPECTRAL = re.compile(r"((?:lambda|sigma|s)_(?:min|max))_(.+)")


@dataclass(frozen=True)
class _Quantity:
    """A norm, an operator or a function, applied to an argument. A plain symbol has no head."""

    name: str
    head: str
    argument: tuple[str, ...]
    letters: frozenset[str]
    is_function: bool = False


@dataclass(frozen=True)
class Relations:
    """The pairs of symbols of a question that constrain one another."""

    pairs: tuple[tuple[_Quantity, _Quantity], ...]
    ordered: tuple[tuple[str, str], ...]  # such as lambda_min and lambda_max

    @staticmethod
    def among(rates: Iterable[Rate]) -> "Relations":
        symbols = [node for each in rates for node in walk(tree_of(each))]
        calls = {s.name: s.function for s in symbols if isinstance(s, WrittenSymbol) and s.function}
        names = list(dict.fromkeys(s.name for s in symbols if isinstance(s, Symbol)))
        quantities = [_quantity(name, calls.get(name, "")) for name in names]
        pairs = (pair for pair in itertools.combinations(quantities, 2) if _are_related(*pair))
        extremes = ((name, name.replace("_min", "_max")) for name in names if "_min" in name)
        return Relations(tuple(pairs), tuple(pair for pair in extremes if pair[1] in names))

    @property
    def names(self) -> list[str]:
        related = (quantity.name for pair in self.pairs for quantity in pair)
        return list(dict.fromkeys([*related, *itertools.chain(*self.ordered)]))

    def realisable(self, question: Question, found: Refuted, clock: Clock) -> Refuted | None:
        """This counterexample or another, if it holds whatever ties the quantities together."""
        domain = question.domain
        parts = [
            question.left / question.right,
            *domain.sides,
            *itertools.chain(*domain.solved.items()),
        ]
        by_name = {str(symbol): symbol for symbol in symbols_of(*parts)}
        pairs = [pair for pair in self.pairs if all(each.name in by_name for each in pair)]
        needed = [
            Assumption(by_name[low], by_name[high], f"{low} <= {high}")
            for low, high in self.ordered
            if low in by_name and high in by_name
        ]
        if not pairs and _meets(found.curve, [each.substitute(domain.solved) for each in needed]):
            return found
        tied = {by_name[quantity.name] for pair in pairs for quantity in pair}
        if not all(map(_may_both_be_one, pairs)) or _feels_constants(question, tied):
            return None
        ones = [
            half for s in sorted(tied, key=str) for half in equality(s, sympy.S.One, f"{s} = 1")
        ]
        narrowed = question.given([*needed, *ones])
        point = find_point(narrowed.domain, clock, steps=6)
        outcome = point and decide(narrowed, point, clock)
        if not isinstance(outcome, Refuted):
            return None
        still = dict.fromkeys(question.symbols, sympy.S.One)
        return Refuted(still | dict(outcome.curve))


def _meets(curve: Mapping[Any, Any], assumptions: Sequence[Assumption]) -> bool:
    return not any(inside(each).miss(Along(curve)) for each in assumptions)


def _may_both_be_one(pair: tuple[_Quantity, _Quantity]) -> bool:
    """‖x + y‖ and ‖x‖ can be of order 1 at once. A dimension may come between ‖x‖₁ and ‖x‖₂."""
    first, second = pair
    return first.head == second.head and (first.is_function or first.head.startswith("norm"))


def _feels_constants(question: Question, symbols: set[Any]) -> bool:
    """Whether a constant factor on one of the symbols could change the question."""
    sides: list[Any] = [
        side for each in (question.left, question.right) for side in sympy.preorder_traversal(each)
    ]
    delicate = [
        *question.domain.sides,
        *itertools.chain(*question.domain.solved.items()),
        *(
            part
            for part in sides
            if part.is_Function and not isinstance(part, sympy.Min | sympy.Max)
        ),
        *(part for part in sides if part.is_Pow and not part.exp.is_number),
        *(part for part in sides if part.is_Add and by_sign(part)[1] != 0),
    ]
    return any(part.free_symbols & symbols for part in delicate)


def _quantity(name: str, function: str) -> _Quantity:
    parts = name.split("_")
    if "norm" in parts[1:]:
        end = len(parts) - 1 - parts[::-1].index("norm")
        weights = [part for part in parts[end + 1 :] if part not in _NAMES_OF_NORMS]
        letters = _letters([*parts[:end], *weights])
        return _Quantity(name, "_".join(parts[end:]), tuple(parts[:end]), letters)
    if parts[0] in OPERATORS and parts[1:]:
        return _Quantity(name, parts[0], tuple(parts[1:]), _letters(parts[1:]))
    if spectral := _SPECTRAL.fullmatch(name):
        return _Quantity(name, spectral[1], tuple(parts[2:]), _letters(parts[2:]))
    if function:
        argument = name.removeprefix(f"{function}_").split("_")
        return _Quantity(name, function, tuple(argument), _letters([parts[0], *argument]), True)
    return _Quantity(name, "", tuple(parts), frozenset(parts[:1]))


def _letters(parts: Iterable[str]) -> frozenset[str]:
    """The names in an argument. `Ax` may be one name or two."""
    words = [part for part in parts if part not in _NO_LETTERS and not part.isdigit()]
    inner = (letter for word in words if word not in LETTERS for letter in word if letter.isalpha())
    return frozenset([*words, *inner])


def _are_related(first: _Quantity, second: _Quantity) -> bool:
    if not (first.head or second.head):  # x⁺ may be the positive part of x
        short, long = sorted((first.name, second.name), key=len)
        return long in (f"{short}_plus", f"{short}_minus")
    labels = (*first.argument[1:], *second.argument[1:])
    # ‖x_1‖ and ‖x_2‖, or ‖w‖ and ‖w*‖, are the norms of two vectors.
    two_objects = (
        first.head == second.head
        and not first.is_function
        and first.argument[0] == second.argument[0]
        and not (first.argument[0].isupper() and "star" in labels)  # A* may be the adjoint
        and all(label in _LABELS or label.isdigit() for label in labels)
    )
    return bool(first.letters & second.letters) and not two_objects
