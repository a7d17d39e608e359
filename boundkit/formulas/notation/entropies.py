"""Find the terms w log w, w log(w/q) and w log(q/w), which are 0 where w is."""

from collections.abc import Callable
from dataclasses import replace

from ..tree import Apply, Node, apply, operands, product
from .parsed import Assertion


def with_entropy_terms(link: Assertion, change: Callable[[Node, Node], Node]) -> Assertion:
    """The link with each such term replaced by `change(term, w)`. Further factors stay."""

    def changed(node: Node) -> Node:
        if not isinstance(node, Apply):
            return node
        factors = list(operands(node, "mul"))
        if pair := _weight_and_logarithm(factors):
            for factor in pair:
                factors.remove(factor)
            term = change(apply("mul", *pair), _unsigned(pair[0]))
            return apply("mul", product(map(changed, factors)), term) if factors else term
        return Apply(node.operation, tuple(map(changed, node.arguments)))

    return replace(link, left=changed(link.left), right=changed(link.right))


def _weight_and_logarithm(factors: list[Node]) -> tuple[Node, Node] | None:
    for factor in factors:
        match factor:
            case Apply("log", (inside,)) | Apply("div", (Apply("log", (inside,)), Apply("log"))):
                for weight in factors:
                    if _unsigned(weight) in (inside, *operands(inside, "div")):
                        return weight, factor
    return None


def _unsigned(node: Node) -> Node:
    return operands(node, "neg")[0]
