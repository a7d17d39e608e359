"""Rewrite a lemma's probabilities and expectations in ordinary operations."""

from contextlib import suppress
from dataclasses import replace

from ...errors import FormulaError
from ...formulas.notation.operations import BINDERS
from ...formulas.notation.parsed import ParsedLemma
from ...formulas.notation.trees import free_symbols, fresh_name, mapped, substitute
from ...formulas.tree import Apply, Node, Symbol, apply, walk
from .expectations import Expectations
from .terms import NoClosedFormError


def closed_form(lemma: ParsedLemma) -> ParsedLemma:
    """The lemma with each probability and expectation written out, where it can be.

    It has no random variables left if all could be. Otherwise the rest must be sampled.
    """
    expectations = Expectations(lemma)

    def written_out(node: Node) -> Node:
        if not isinstance(node, Apply):
            return node
        node = Apply(node.operation, tuple(map(written_out, node.arguments)))
        if node.operation in ("probability", "expectation"):
            inside = node.arguments[0]
            with suppress(NoClosedFormError, FormulaError):  # the latter if it grows too large
                value = apply("indicator", inside) if node.operation == "probability" else inside
                return _with_plain_indices(expectations.mean(value), set(lemma.variables))
        return node

    exact = mapped(lemma, written_out)
    nodes: list[Node] = []
    mapped(replace(exact, random={}), lambda node: nodes.append(node) or node)
    limits = (
        p.arguments[2]
        for node in nodes
        for p in walk(node)
        if isinstance(p, Apply) and p.operation == "sum"
    )
    sizes = set(free_symbols(*limits))
    return replace(
        exact,
        variables={
            name: replace(
                each,
                is_size=(each.whole and name in sizes)
                or (each.is_size and _needs_size(name, exact, nodes)),
            )
            for name, each in exact.variables.items()
        },
        random=exact.random if set(free_symbols(*nodes)) & set(exact.random) else {},
    )


def _needs_size(name: str, lemma: ParsedLemma, nodes: list[Node]) -> bool:
    """A count of copies that is left only as a number can be as large as any other."""
    if set(free_symbols(*nodes)) & set(lemma.random):
        return True
    spans = [
        end for each in lemma.variables.values() for end in (*each.shape, *sum(each.ranges, ()))
    ]
    spans += [
        end for premise in lemma.premises for each in premise.over for end in (each.low, each.high)
    ]
    for part in (part for node in nodes for part in walk(node) if isinstance(part, Apply)):
        if part.operation in BINDERS and part.operation != "integral":
            spans += part.arguments[1:3]
        elif part.operation in ("identity", "ones", "zeros", "zero_matrix"):
            spans += part.arguments
    return name in free_symbols(*spans)


def _with_plain_indices(node: Node, taken: set[str]) -> Node:
    """The variables of sums and integrals get names that can be printed."""
    if not isinstance(node, Apply):
        return node
    arguments = [_with_plain_indices(part, taken) for part in node.arguments]
    if node.operation in BINDERS and (old := free_symbols(arguments[0])[0]).startswith("#"):
        used = {part.name for part in walk(arguments[3]) if isinstance(part, Symbol)}
        index = Symbol(fresh_name("x" if node.operation == "integral" else "k", taken | used))
        arguments[0], arguments[3] = index, substitute(arguments[3], {old: index})
    return Apply(node.operation, tuple(arguments))
