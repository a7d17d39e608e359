"""Find the branches of a formula's outermost min or max, and the summands that can go."""

from collections.abc import Iterator, Mapping

from .tree import Apply, Node, Number, Symbol, apply, is_a, operands, product, total


def resolved(node: Node, definitions: Mapping[str, Node]) -> Node:
    """What a node stands for, if it is only the name of a sub-rate."""
    while isinstance(node, Symbol) and node.name in definitions:
        node = definitions[node.name]
    return node


def outermost_extremum(node: Node, definitions: Mapping[str, Node]) -> Apply | None:
    """The minimum or maximum that the formula is, up to a common factor."""
    match node := resolved(node, definitions):
        case Apply("min" | "max"):
            return node
        case Apply("div", (top, _)):
            return outermost_extremum(top, definitions)
        case Apply("mul", factors):
            return next(filter(None, (outermost_extremum(f, definitions) for f in factors)), None)
    return None


def deletions(node: Node, named: set[str]) -> Iterator[tuple[Node, Node | None]]:
    """Each summand whose loss makes the formula smaller, with what is left without it.

    A symbol of `named` in such a place comes with None: its definition has summands to lose too.
    """
    if isinstance(node, Symbol) and node.name in named:
        yield node, None
    if not isinstance(node, Apply):
        return
    arguments = node.arguments
    if node.operation == "add" and not any(is_a(term, "neg") for term in arguments):
        for index, term in enumerate(arguments):
            yield term, total(arguments[:index] + arguments[index + 1 :])
    for index in _increasing_in(node):
        for term, rest in deletions(arguments[index], named):
            yield term, rest and _with_argument(node, index, rest)


def _increasing_in(node: Apply) -> range:
    if is_a(node, "add", "mul", "min", "max"):
        return range(len(node.arguments))
    rising_power = is_a(node, "pow") and all(
        isinstance(part, Number) for part in operands(node.arguments[1], "div")
    )
    return range(1 if rising_power or is_a(node, "div", "sqrt", "root") else 0)


def _with_argument(node: Apply, index: int, argument: Node) -> Node:
    arguments = (*node.arguments[:index], argument, *node.arguments[index + 1 :])
    return product(arguments) if is_a(node, "mul") else apply(node.operation, *arguments)
