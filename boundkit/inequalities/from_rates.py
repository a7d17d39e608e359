"""A comparison of two rates with an explicit constant, as a lemma."""

from collections.abc import Sequence

from ..comparing.algebra import tree_of
from ..errors import FormulaError
from ..formulas.notation.parsed import Assertion, ParsedLemma, Variable
from ..formulas.rate import Condition, Rate
from ..formulas.tree import ONE, Apply, Constant, Node, Number, Symbol, apply, product


def lemma_of_rates(
    left: Rate, right: Rate, constant: Rate, assume: Sequence[Condition], doubts: Sequence[str]
) -> ParsedLemma:
    """left ≤ constant·right for all positive values of the symbols that meet the assumptions."""
    rates = [left, right, *(side for each in assume for side in (each.left, each.right))]
    if hiding := next((each for each in rates if each.up_to_logs), None):
        raise FormulaError(f"{hiding} hides log factors, so it has no explicit constant.")
    if vague := next((each for each in assume if each.limit or each.hidden_constant), None):
        raise FormulaError(f"An explicit constant needs exact assumptions, and {vague} is not one.")
    factor = _tree(constant)
    bound = _tree(right) if factor == ONE else product([factor, _tree(right)])
    names = dict.fromkeys(name for each in rates for name in each.expanded().symbols)
    premises = [Assertion(Symbol(name), ">", Number("0")) for name in names]
    premises += [Assertion(_tree(each.left), each.sign, _tree(each.right)) for each in assume]
    return ParsedLemma(
        statement=f"{left} <= {Rate(bound)}",
        given=tuple(map(str, assume)),
        links=(Assertion(_tree(left), "<=", bound),),
        premises=tuple(premises),
        variables={name: Variable(name, Rate(Symbol(name)).latex()) for name in names},
        warnings=tuple(
            dict.fromkeys(w for each in rates for w in each.warnings if w not in doubts)
        ),
        doubts=tuple(doubts),
    )


def _tree(formula: Rate) -> Node:
    return _as_in_lemmas(tree_of(formula))


def _as_in_lemmas(node: Node) -> Node:
    """A lemma has one logarithm, one exponential and no roots but the square one."""
    if not isinstance(node, Apply):
        return Symbol(node.name) if isinstance(node, Symbol) else node
    match node.operation, [_as_in_lemmas(argument) for argument in node.arguments]:
        case "ln", [x]:
            return apply("log", x)
        case "log", [x, base]:
            return apply("div", apply("log", x), apply("log", base))
        case "root", [x, index]:
            return apply("pow", x, apply("div", ONE, index))
        case "pow", [Constant("e"), x]:
            return apply("exp", x)
        case operation, arguments:
            return apply(operation, *arguments)
