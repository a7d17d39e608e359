"""The whole numbers of a lemma: its sizes, limits, natural numbers and free indices."""

from dataclasses import replace

from ..names import symbol_latex
from ..tree import ONE, Apply, Node, Symbol, walk
from .context import ReadingContext
from .parsed import Assertion, IndexRange, ParsedLemma, Variable
from .sizes import is_unknown
from .trees import free_symbols, fresh_name, mapped, substitute

_SIZE_LETTERS = ("d", "n", "m", "p", "N")


def with_named_sizes(
    lemma: ParsedLemma, counts: set[str], context: ReadingContext
) -> tuple[ParsedLemma, set[str]]:
    """Give a letter to each size that nothing has fixed, and say which letters those are.

    Arrays that never meet are still meant to be of one size, and sequences of one length. Only the
    sides of a matrix that need not be square vary on their own.
    """
    nodes: list[Node] = []
    mapped(lemma, lambda node: nodes.append(node) or node)
    unknown = [name for name in free_symbols(*nodes) if is_unknown(Symbol(name))]
    variables = dict(lemma.variables)
    taken = {p.name for node in nodes for p in walk(node) if isinstance(p, Symbol)} | set(variables)
    symbols = (*variables.values(), *lemma.random.values())
    shapes = [each.shape for each in symbols] + [each.domain for each in lemma.functions.values()]
    lengths = free_symbols(*(high for each in symbols for _, high in each.ranges))
    sides = free_symbols(*(size for shape in shapes if len(set(shape)) > 1 for size in shape))
    known = {size for shape in shapes for size in shape if not is_unknown(size)}
    idle = [
        x
        for x in _SIZE_LETTERS
        if (each := variables.get(x)) and x not in counts and not (each.shape or each.ranges)
        if each.whole or x in ("d", "n")
    ]
    groups = {
        name: name if name in sides else "length" if name in lengths else "" for name in unknown
    }
    chosen: dict[str, Node] = {"": known.pop()} if len(known) == 1 else {}
    for group in dict.fromkeys(group for group in groups.values() if group not in chosen):
        if not group and known:
            context.doubts.append("A size is not given, and was taken to be none of the others.")
        if idle:
            letter = idle.pop(0)
            context.doubts.append(f"A size is not given, and was taken to be {letter}.")
        else:
            letters = _SIZE_LETTERS[group == "length" :]
            letter = next((x for x in letters if x not in taken), fresh_name("d", taken))
        taken.add(letter)
        chosen[group] = Symbol(letter)
        variables[letter] = replace(
            variables.get(letter, Variable(letter, symbol_latex(letter))), whole=True
        )
    names = {name: chosen[group] for name, group in groups.items()}
    named = mapped(replace(lemma, variables=variables), lambda node: substitute(node, names))
    return named, set(free_symbols(*names.values()))


def from_one(variable: Variable) -> Assertion:
    ends = (*variable.ranges, *((ONE, size) for size in variable.shape))
    over = tuple(IndexRange(f"i_{axis}" if axis else "i", *pair) for axis, pair in enumerate(ends))
    member = Apply("index", (Symbol(variable.name), *(Symbol(each.index) for each in over)))
    return Assertion(member, ">=", ONE, over=over)


def limit_names(node: Node, bound: set[str]) -> list[str]:
    if not isinstance(node, Apply):
        return []
    if node.operation in ("sum", "product", "max_over", "min_over", "entries"):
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
