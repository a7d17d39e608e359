"""Pick out the premises that define a symbol, and order them so that they can be worked out."""

from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from ..tree import Apply, Node, Symbol, apply, walk
from .affine import affine, as_node, constant_of, difference, shifted
from .parsed import Assertion, Definition, IndexRange, ParsedLemma
from .trees import free_symbols, substitute


def split_definitions(lemma: ParsedLemma) -> ParsedLemma:
    definitions: list[Definition] = []
    premises, variables = [], dict(lemma.variables)
    recurring = {
        found.name for each in lemma.premises if (found := _definition(each, lemma)) and found.over
    }
    for premise in lemma.premises:
        found = _definition(premise, lemma)
        is_new = found and all(
            (d.name, d.at, bool(d.over)) != (found.name, found.at, bool(found.over))
            for d in definitions
        )
        is_wanted = found and (found.at is None or found.name in recurring)
        if not (found and is_new and is_wanted) or _ordered([*definitions, found]) is None:
            premises.append(premise)
            continue
        definitions.append(found)
        variable = variables[found.name]
        if variable.properties and not variable.ranges:
            premises += _as_premises(Symbol(found.name), variable.shape, variable.properties)
            variables[found.name] = replace(variable, properties=frozenset())
    ordered = tuple(_ordered(definitions) or ())
    return replace(lemma, premises=tuple(premises), definitions=ordered, variables=variables)


def _definition(premise: Assertion, lemma: ParsedLemma) -> Definition | None:
    if premise.sign != "==":
        return None
    match premise.left, premise.over:
        case Symbol(name), () if name in lemma.variables:
            variable = lemma.variables[name]
            is_constrained = variable.whole or "diagonal" in variable.properties
            return None if is_constrained else Definition(name, premise.right)
        case Apply("index", (Symbol(name), index)), over if name in lemma.variables:
            if len(lemma.variables[name].ranges) != 1 or len(over) > 1:
                return None
            if not over:
                return (
                    Definition(name, premise.right, at=index) if not free_symbols(index) else None
                )
            letter = Symbol(over[0].index)
            step = constant_of(difference(index, letter))
            if step is not None:
                value = _tidied(substitute(premise.right, {letter.name: shifted(letter, -step)}))
                ends = shifted(over[0].low, step), shifted(over[0].high, step)
                return Definition(name, value, over=IndexRange(letter.name, *ends))
    return None


def _tidied(node: Node) -> Node:
    if not isinstance(node, Apply):
        return node
    if node.operation == "index":
        return apply("index", node.arguments[0], *(as_node(affine(x)) for x in node.arguments[1:]))
    return apply(node.operation, *map(_tidied, node.arguments))


def _ordered(definitions: list[Definition]) -> list[Definition] | None:
    """None if they go round in a circle. A recurrence may use the earlier members of any other."""
    graph = {}
    for position, each in enumerate(definitions):
        needed = set(free_symbols(each.value))
        earlier = _only_earlier(each)
        graph[position] = [
            other
            for other, used in enumerate(definitions)
            if used.name in needed
            and not (used.over and (used.name in earlier or each.at))
            and not (used.at and used.name == each.name and other >= position and each.at)
        ]
    try:
        return [definitions[position] for position in TopologicalSorter(graph).static_order()]
    except CycleError:
        return None


def _only_earlier(definition: Definition) -> set[str]:
    if definition.over is None:
        return set()
    names, current = set(), set()
    for part in walk(definition.value):
        match part:
            case Apply("index", (Symbol(name), index, *_)):
                step = constant_of(difference(index, Symbol(definition.over.index)))
                (current if step is not None and step >= 0 else names).add(name)
    return names - current


def _as_premises(matrix: Symbol, shape: tuple, properties: frozenset) -> list[Assertion]:
    premises = [Assertion(matrix, "==", apply("transpose", matrix))]
    if "psd" in properties:
        sign = ">" if "pd" in properties else ">="
        premises.append(Assertion(matrix, sign, apply("zero_matrix", *shape), loewner=True))
    return premises
