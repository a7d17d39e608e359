"""Walks over a lemma's trees that respect bound indices and shapes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from itertools import count
from typing import Any

from ..tree import Apply, Node, Number, Symbol, apply
from .affine import affine, as_node, integer
from .operations import ATOMS, BINDERS
from .parsed import Assertion, IndexRange, ParsedLemma, Shape


def free_symbols(*nodes: Node) -> tuple[str, ...]:
    """The names that no sum or extreme binds, in order; those of functions too."""
    return tuple(dict.fromkeys(name for node in nodes for name in _free(node)))


def _free(node: Node) -> Iterator[str]:
    match node:
        case Symbol(name):
            yield name
        case Apply(operation, (Symbol(index), low, high, body)) if operation in BINDERS:
            yield from free_symbols(low, high)
            yield from (name for name in _free(body) if name != index)
        case Apply(_, arguments):
            yield from free_symbols(*arguments)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Replace free symbols. A bound index that would capture one is renamed."""
    match node:
        case Symbol(name):
            return values.get(name, node)
        case Apply(operation, (Symbol(index), low, high, body)) if operation in BINDERS:
            used = free_symbols(body)
            inner = {name: values[name] for name in used if name in values and name != index}
            if index in (taken := free_symbols(*inner.values())):
                inner[index] = Symbol(fresh_name(index, {*taken, *used}))
            limits = substitute(low, values), substitute(high, values)
            bound = inner.get(index, Symbol(index))
            return apply(operation, bound, *limits, substitute(body, inner))
        case Apply(operation, arguments):
            parts = tuple(substitute(argument, values) for argument in arguments)
            is_entry = operation == "index" and not isinstance(parts[0], Symbol)
            return Apply("entry" if is_entry else operation, parts)
    return node


def fresh_name(stem: str, taken: set[str]) -> str:
    names = (f"{stem}_{number}" if number else stem for number in count())
    return next(name for name in names if name not in taken)


def substituted(assertion: Assertion, values: Mapping[str, Node]) -> Assertion:
    bound = {each.index for each in assertion.over}
    values = {name: value for name, value in values.items() if name not in bound}
    over = tuple(
        IndexRange(each.index, substitute(each.low, values), substitute(each.high, values))
        for each in assertion.over
    )
    left, right = substitute(assertion.left, values), substitute(assertion.right, values)
    return replace(assertion, left=left, right=right, over=over)


def mapped(lemma: ParsedLemma, change: Callable[[Node], Node]) -> ParsedLemma:
    """The lemma with a change made to each of its trees: sides, sizes, limits and parameters."""

    def changed(item: Any) -> Any:
        if isinstance(item, Node):
            return change(item)
        if isinstance(item, tuple):
            return tuple(map(changed, item))
        if isinstance(item, Mapping):
            return {name: changed(value) for name, value in item.items()}
        if is_dataclass(item) and not isinstance(item, type):
            return replace(item, **{x.name: changed(getattr(item, x.name)) for x in fields(item)})
        return item

    return changed(lemma)


def inlined(lemma: ParsedLemma) -> ParsedLemma:
    """The lemma with each defined symbol replaced by its value. Only recurrences remain."""
    values: dict[str, Node] = {}
    for each in lemma.definitions:
        if each.at is each.over is None:
            values[each.name] = substitute(each.value, values)
    rest = replace(
        lemma,
        variables={name: each for name, each in lemma.variables.items() if name not in values},
        definitions=tuple(each for each in lemma.definitions if each.name not in values),
    )
    return mapped(rest, lambda node: substitute(node, values))


def size_sum(sizes: Iterable[Node]) -> Node:
    return as_node(affine(apply("add", *sizes)))


def size_product(first: Node, second: Node) -> Node:
    return as_node(affine(apply("mul", *sorted((first, second), key=repr))))


def shape_of(node: Node, lemma: ParsedLemma) -> Shape:
    """The shape of any part of a lemma's trees. Of a sequence, it is that of one member."""
    if isinstance(node, Symbol):
        symbol = lemma.variables.get(node.name) or lemma.random.get(node.name)
        return symbol.shape if symbol else ()
    if not isinstance(node, Apply):
        return ()
    match node.operation, node.arguments:
        case "index", (Symbol(name), *indices):
            symbol = lemma.variables.get(name) or lemma.random[name]
            return symbol.shape[len(indices) - len(symbol.ranges) :]
        case "kronecker", (left, right):
            return tuple(map(size_product, shape_of(left, lemma), shape_of(right, lemma)))
        case "table", (Number(text), *cells):
            columns = int(text)
            if not shape_of(cells[0], lemma):
                return (integer(len(cells) // columns), integer(columns))[: 1 + (columns > 1)]
            heights = (shape_of(cell, lemma)[0] for cell in cells[::columns])
            return size_sum(heights), size_sum(shape_of(x, lemma)[1] for x in cells[:columns])
        case "entries", (_, _, size, _):
            return (size,)
        case "sum" | "product" | "gradient" | "expectation", (*_, last):
            return shape_of(last, lemma)
    signature = ATOMS[node.operation].signature
    if signature == "*":
        return shape_of(node.arguments[0], lemma)
    taken, _, given = signature.partition("->")
    sizes: dict[str, Node] = {}
    for letters, argument in zip(taken.split(","), node.arguments, strict=False):
        if letters.isupper():
            sizes[letters.lower()] = argument
        elif set(letters) & set(given) - set(sizes):
            sizes = dict(zip(letters, shape_of(argument, lemma), strict=True)) | sizes
    return tuple(sizes[letter] for letter in given)
