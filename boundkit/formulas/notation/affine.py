"""Sizes and indices as sums of whole multiples, so that n + 1 - 1 is n."""

from collections.abc import Mapping

from ..tree import ONE, Apply, Node, Number, Symbol, apply, is_a, total

Affine = dict[Node, int]
"""The multiple of each term. That of `ONE` is the constant."""


def integer(value: int) -> Node:
    return Number(str(value)) if value >= 0 else apply("neg", Number(str(-value)))


def affine(node: Node) -> Affine:
    form: Affine = {}
    match node:
        case Number(text) if text.isdigit():
            form = {ONE: int(text)}
        case Apply("neg", (inner,)):
            form = {term: -count for term, count in affine(inner).items()}
        case Apply("mul", (Number(text), inner)) if text.isdigit():
            form = {term: int(text) * count for term, count in affine(inner).items()}
        case Apply("add", terms):
            for term, count in (pair for part in terms for pair in affine(part).items()):
                form[term] = form.get(term, 0) + count
        case _:
            form = {node: 1}
    return {term: count for term, count in form.items() if count}


def as_node(form: Affine) -> Node:
    def multiple(term: Node, count: int) -> Node:
        size = Number(str(abs(count)))
        value = size if term == ONE else term if size == ONE else apply("mul", size, term)
        return value if count > 0 else apply("neg", value)

    ordered = sorted(form.items(), key=lambda pair: (pair[0] == ONE, pair[1] < 0))
    return total([multiple(*pair) for pair in ordered if pair[1]] or [Number("0")])


def shifted(node: Node, step: int) -> Node:
    return as_node(affine(apply("add", node, integer(step))))


def difference(left: Node, right: Node) -> Affine:
    return affine(apply("add", left, apply("neg", right)))


def constant_of(form: Affine) -> int | None:
    return form.get(ONE, 0) if set(form) <= {ONE} else None


def lowest(form: Affine, least: Mapping[str, int]) -> int | None:
    """A lower bound, given that each symbol is at least 1 unless `least` says otherwise."""
    value = 0
    for term, count in form.items():
        if term != ONE and (count < 0 or not isinstance(term, Symbol)):
            return None
        value += count * (least.get(term.name, 1) if isinstance(term, Symbol) else 1)
    return value


def at_most(left: Node, right: Node, least: Mapping[str, int]) -> bool:
    """Whether left <= right is certain."""
    if is_a(right, "max") and isinstance(right, Apply) and left != right:
        return any(at_most(left, part, least) for part in right.arguments)
    gap = lowest(difference(right, left), least)
    return gap is not None and gap >= 0


def extreme(operation: str, nodes: list[Node], least: Mapping[str, int]) -> Node:
    """The "max" or "min" of the nodes, without those that cannot be it."""
    flat = [
        p
        for n in nodes
        for p in (n.arguments if isinstance(n, Apply) and n.operation == operation else [n])
    ]
    kept: list[Node] = []
    for node in flat:
        pairs = [(node, other) if operation == "max" else (other, node) for other in kept]
        if not any(at_most(*pair, least) for pair in pairs):
            kept = [
                o for o, (a, b) in zip(kept, pairs, strict=True) if not at_most(b, a, least)
            ] + [node]
    return kept[0] if len(kept) == 1 else apply(operation, *kept)
