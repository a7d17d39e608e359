"""Every subscript of a lemma, with the ranges of the indices round it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..tree import ONE, Apply, Node, Symbol
from .affine import extreme
from .operations import BINDERS
from .parsed import Assertion, IndexRange, ParsedLemma
from .shaping import Shaper
from .trees import free_symbols, shape_of

Axis = tuple[str, int]
"""A sequence, and which of its subscripts."""


@dataclass(frozen=True)
class Subscript:
    axis: Axis | None  # None for an entry of an array, which has a `size`
    size: Node | None
    index: Node
    scope: tuple[IndexRange, ...]  # outermost first
    source: Literal["link", "premise", "declaration"] = "link"
    over: tuple[IndexRange, ...] = ()  # the part of the scope that quantifies a premise
    is_recursive: bool = False  # its premise relates two members of the sequence


def subscripts_of(
    draft: ParsedLemma, declarations: Sequence[Assertion], shaper: Shaper
) -> list[Subscript]:
    def found(node: Node, scope: tuple[IndexRange, ...]) -> Iterator[Subscript]:
        if not isinstance(node, Apply):
            return
        head, *rest = node.arguments or (ONE,)
        if node.operation in BINDERS and isinstance(head, Symbol):
            yield from (each for limit in rest[:2] for each in found(limit, scope))
            yield from found(rest[2], (*scope, IndexRange(head.name, rest[0], rest[1])))
            return
        if node.operation in ("index", "entry", "eigenvalue", "singular_value"):
            name = head.name if isinstance(head, Symbol) and node.operation == "index" else ""
            arity, shape = shaper.arities.get(name, 0), shape_of(head, draft)
            if node.operation == "singular_value":
                shape = (extreme("min", [shaper.sizes.known(size) for size in shape], {}),)
            for position, index in enumerate(rest):
                axis = (name, position) if position < arity else None
                yield Subscript(axis, None if axis else shape[position - arity], index, scope)
        yield from (each for argument in node.arguments for each in found(argument, scope))

    subscripts = []
    groups = ("link", draft.links), ("premise", draft.premises), ("declaration", declarations)
    for source, assertions in groups:
        for assertion in assertions:
            over, letters = assertion.over, {each.index for each in assertion.over}
            own = [*found(assertion.left, over), *found(assertion.right, over)]
            general: dict[Axis | None, set[Node]] = {}
            for each in own:
                if each.axis and letters & set(free_symbols(each.index)):
                    general.setdefault(each.axis, set()).add(each.index)
            subscripts += [
                replace(
                    each, source=source, over=over, is_recursive=len(general.get(each.axis, ())) > 1
                )
                for each in own
            ]
    return list(dict.fromkeys(subscripts))
