"""Steps on the whole numbers of a lemma: its limits, natural numbers and free indices."""

from dataclasses import replace

from ..names import symbol_latex
from ..tree import ONE, Apply, Node, Symbol
from .parsed import Assertion, IndexRange, ParsedLemma, Variable
from .trees import free_symbols, fresh_name, substitute


def from_one(variable: Variable) -> Assertion:
    ends = (*variable.ranges, *((ONE, size) for size in variable.shape))
    over = tuple(IndexRange(f"i_{axis}" if axis else "i", *pair) for axis, pair in enumerate(ends))
    member = Apply("index", (Symbol(variable.name), *(Symbol(each.index) for each in over)))
    return Assertion(member, ">=", ONE, over=over)


def limit_names(node: Node, bound: set[str]) -> list[str]:
    if not isinstance(node, Apply):
        return []
    if node.operation in ("sum", "product", "max_over", "min_over"):
        index, low, high, body = node.arguments
        own = [name for name in free_symbols(low, high) if name not in bound]
        return own + limit_names(body, bound | set(free_symbols(index)))
    if node.operation in ("identity", "ones", "zeros", "zero_matrix"):
        return list(free_symbols(node))
    return [name for argument in node.arguments for name in limit_names(argument, bound)]


def without_quantified_links(lemma: ParsedLemma) -> ParsedLemma:
    """A claim about every entry is a claim about any one."""
    variables, premises, links = dict(lemma.variables), list(lemma.premises), []
    for link in lemma.links:
        names: dict[str, Node] = {}
        for each in link.over:
            name = fresh_name(each.index, set(variables))
            variables[name], names[each.index] = (
                Variable(name, symbol_latex(name), whole=True),
                Symbol(name),
            )
            premises += [
                Assertion(Symbol(name), ">=", each.low),
                Assertion(Symbol(name), "<=", each.high),
            ]
        links.append(
            replace(
                link,
                left=substitute(link.left, names),
                right=substitute(link.right, names),
                over=(),
            )
        )
    return replace(lemma, links=tuple(links), premises=tuple(premises), variables=variables)
