"""A part of the tree under construction, with what the reader must still know about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...errors import FormulaError
from ..functions import OPERATIONS
from ..limits import fixed_value
from ..plain import abridged
from ..tree import ONE, Apply, Node, Number, product
from .tokens import Token

# A hidden constant can be taken out through these, from any argument or from the first.
_HOMOGENEOUS = ("add", "mul", "min", "max")
_HOMOGENEOUS_IN_FIRST = ("div", "sqrt", "root", "pow")


@dataclass(frozen=True)
class Piece:
    node: Node
    first: Token
    value: Any = None  # a float, if the piece has no symbols
    orders: tuple[Token, ...] = ()  # each O, Ω, Θ or polylog that was dropped from it
    bracketed: bool = False
    may_take_power: bool = False  # a logarithm, whose argument a power after it may belong to

    def __str__(self) -> str:
        return abridged(self.node)


@dataclass(frozen=True)
class Head:
    """A function that awaits its argument."""

    first: Token
    base: Piece | None = None
    power: Piece | None = None

    def __call__(self, *arguments: Piece) -> Piece:
        name, token = self.first.text, self.first
        has_hidden_power = self.power and self.power.orders and self.power.node == ONE
        if name == "polylog" or (name in ("log", "ln") and has_hidden_power):
            token.place.warn("left a power of logarithms out, and read the rate up to logarithms.")
            return Piece(ONE, token, 1.0, (replace(token, text="~"),))
        if name == "lg":
            token.place.warn("read lg as the logarithm to base 2.")
            name, arguments = "log", (*arguments, whole(2, token))
        elif name == "cbrt":
            name, arguments = "root", (*arguments, whole(3, token))
        arguments += (self.base,) if self.base else ()
        self._check_count(name, len(arguments))
        value = combined(name, token, *arguments)
        if self.power is None:
            return value
        if self.power.value == -1 and name not in ("log", "ln"):
            raise token.place.error(f"{name}^-1 may be the inverse function or 1/{name}.")
        return combined("pow", token, value, self.power)

    def _check_count(self, name: str, count: int) -> None:
        function = OPERATIONS["root" if name == "pow" else name]
        if not function.fewest <= count <= function.most:
            wanted = "one argument" if function.fewest == 1 else "two arguments"
            more = " or more" if function.most > 2 else ""
            raise self.first.place.error(f"{self.first.text} takes {wanted}{more}.")


def whole(number: int, token: Token) -> Piece:
    return Piece(Number(str(number)), token, float(number))


def combined(operation: str, first: Token, *parts: Piece) -> Piece:
    """Apply an operation, unless it has no value or would bury a hidden constant."""
    for index, part in enumerate(parts):
        passes = operation in _HOMOGENEOUS or (index == 0 and operation in _HOMOGENEOUS_IN_FIRST)
        if part.orders and not (passes and (operation != "pow" or (parts[1].value or 0) > 0)):
            raise part.orders[0].place.error(
                "here a hidden constant would change the rate itself. Write it as a symbol."
            )
    nodes = tuple(part.node for part in parts)
    try:
        node = product(nodes) if operation == "mul" else Apply(operation, nodes)
        value = fixed_value(operation, [part.value for part in parts], node)
    except FormulaError as error:
        raise first.place.error(str(error)) from None
    return Piece(node, first, value, tuple(order for part in parts for order in part.orders))


def multiplied(factors: Sequence[Piece]) -> Piece:
    """The product, without the factors that O(1) or polylog(n) left behind."""
    orders = tuple(order for factor in factors for order in factor.orders)
    kept = [factor for factor in factors if not (factor.orders and factor.node == ONE)]
    kept = kept or factors[:1]
    piece = kept[0] if len(kept) == 1 else combined("mul", factors[0].first, *kept)
    return replace(piece, orders=orders)
