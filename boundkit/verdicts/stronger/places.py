"""The terms and factors of a formula, each with the power through which it enters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from ...formulas.rate import Rate
from ...formulas.tree import ONE, Apply, Node, Symbol, apply, is_a, product, symbols_of

CHOICES = ("add", "min", "max")  # operations whose arguments are terms or branches


@dataclass(frozen=True)
class TreePlace:
    """One node of a rate, or of one of its named sub-rates."""

    node: Node
    owner: str  # the sub-rate that holds it; "" for the rate itself
    path: tuple[int, ...]  # from the owner's root
    power: Fraction  # the owner goes like node**power where the node dominates
    sign: int  # +1 if the whole rate rises with the owner, -1 if it falls
    parent: str  # the operation just above it
    terms: tuple[Node, ...]  # the owner's terms and branches that hold it, innermost last

    @property
    def rises(self) -> int:
        """+1 if the whole rate rises with this node, -1 if it falls."""
        return self.sign if self.power > 0 else -self.sign


def places(rate: Rate) -> list[TreePlace]:
    """Every node in which the rate is monotone. A sub-rate is visited once, at its first use."""
    waiting = dict(rate._named)

    def visit(place: TreePlace) -> Iterator[TreePlace]:
        yield place
        node = place.node
        if isinstance(node, Symbol) and node.name in waiting:
            tree = waiting.pop(node.name)
            yield from visit(TreePlace(tree, node.name, (), Fraction(1), place.rises, "", ()))
        for index, power in enumerate(argument_powers(node, top=not place.path)):
            assert isinstance(node, Apply)
            child = node.arguments[index]
            splits = node.operation in CHOICES
            yield from visit(
                TreePlace(
                    child,
                    place.owner,
                    (*place.path, index),
                    place.power * power,
                    place.sign,
                    node.operation,
                    (*place.terms, child) if splits else place.terms,
                )
            )

    return list(visit(TreePlace(rate._tree, "", (), Fraction(1), 1, "", ())))


def argument_powers(node: Node, *, top: bool = False) -> tuple[Fraction, ...]:
    """The power with which each leading argument enters the node; () if it is no power law.

    A difference such as 1 - gamma counts as one factor, unless it is the whole formula.
    """
    one = Fraction(1)
    match node:
        case Apply("add", terms) if is_difference(node):
            return tuple(-one if is_a(term, "neg") else one for term in terms) if top else ()
        case Apply("add" | "mul" | "min" | "max" | "ceil" | "floor", arguments):
            return (one,) * len(arguments)
        case Apply("div"):
            return one, -one
        case Apply("sqrt"):
            return (one / 2,)
        case Apply("pow" | "root" as operation, (_, exponent)) if power := _constant(exponent):
            return (power if operation == "pow" else 1 / power,)
    return ()


def is_difference(node: Node) -> bool:
    return (
        isinstance(node, Apply)
        and node.operation == "add"
        and any(is_a(term, "neg") for term in node.arguments)
    )


def replaced(rate: Rate, place: TreePlace, node: Node | None) -> Rate:
    """The rate with another node in that place. None drops a term or a branch."""
    named = dict(rate._named)
    edited = _edited(named[place.owner] if place.owner else rate._tree, place.path, node)
    assert edited is not None
    tree = rate._tree if place.owner else edited
    named |= {place.owner: edited} if place.owner else {}
    kept = replace(rate, _named=tuple(named.items()))._part(tree)._named
    return replace(rate, _tree=tree, _named=kept, _link=None)


def _edited(tree: Node, path: tuple[int, ...], node: Node | None) -> Node | None:
    if not path:
        return node
    assert isinstance(tree, Apply)
    index, arguments = path[0], tree.arguments
    child = _edited(arguments[index], path[1:], node)
    kept = (*arguments[:index], *([] if child is None else [child]), *arguments[index + 1 :])
    if tree.operation == "mul":
        return product(factor for factor in kept if factor != ONE)
    if len(kept) == 1 and (child is None or (child == ONE and tree.operation == "sqrt")):
        return kept[0]
    return kept[0] if tree.operation == "div" and kept[-1] == ONE else apply(tree.operation, *kept)


def _constant(exponent: Node) -> Fraction | None:
    if symbols_of(exponent):
        return None
    value = Rate(exponent)()
    return Fraction(value).limit_denominator(10**6) if abs(value) < float("inf") else None
