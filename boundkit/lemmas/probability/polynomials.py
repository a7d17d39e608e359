"""A tree as a polynomial in one of its symbols, and what sign a tree is known to have."""

from itertools import zip_longest

from ...formulas.notation.affine import affine, constant_of
from ...formulas.notation.parsed import ParsedLemma
from ...formulas.notation.trees import free_symbols
from ...formulas.tree import ONE, Apply, Constant, Node, Number, Symbol, apply
from .terms import ZERO, minus, negative, over, plus, times

_HIGHEST_DEGREE = 12


def coefficients(node: Node, name: str) -> list[Node] | None:
    """From the constant term up; None if the tree is no polynomial in the symbol."""
    if name not in free_symbols(node):
        return [node]
    if not isinstance(node, Apply):
        return [ZERO, ONE]
    parts = [coefficients(argument, name) for argument in node.arguments]
    known = [part for part in parts if part is not None]
    if len(known) < len(parts):
        return None
    match node.operation:
        case "add":
            return [plus(*column) for column in zip_longest(*known, fillvalue=ZERO)]
        case "neg":
            return list(map(negative, known[0]))
        case "div" if len(known[1]) == 1:
            return [over(each, known[1][0]) for each in known[0]]
        case "mul":
            return _multiplied(known)
        case "pow" if (
            0 <= (count := constant_of(affine(node.arguments[1])) or -1) <= _HIGHEST_DEGREE
        ):
            return _multiplied(known[:1] * count)
    return None


def _multiplied(factors: list[list[Node]]) -> list[Node] | None:
    if sum(len(factor) - 1 for factor in factors) > _HIGHEST_DEGREE:
        return None
    result: list[Node] = [ONE]
    for factor in factors:
        terms: list[list[Node]] = [[] for _ in range(len(result) + len(factor) - 1)]
        for i, left in enumerate(result):
            for j, right in enumerate(factor):
                terms[i + j].append(times(left, right))
        result = [plus(*column) for column in terms]
    return result


def line(node: Node, name: str) -> tuple[Node, Node] | None:
    """The intercept and slope of a tree that is affine in the symbol."""
    found = coefficients(node, name)
    return (found[0], found[1]) if found and len(found) == 2 else None


class Signs:
    """What the premises say outright of signs. The answers are "+", "-" or "" for unknown."""

    def __init__(self, lemma: ParsedLemma) -> None:
        self._positive = set()
        for premise in lemma.premises:
            small, large = (premise.left, premise.right)[:: 1 if premise.sign[0] == "<" else -1]
            if premise.sign[0] not in "<>" or premise.over or premise.loewner:
                continue
            if len(premise.sign) == 1:
                self._positive.add(minus(large, small))
            if isinstance(small, Number) and (len(premise.sign) == 1 or float(small.text) > 0):
                self._positive.add(large)

    def of(self, node: Node) -> str:
        match node:
            case Number(text):
                return "+" if float(text) else ""
            case _ if node in self._positive or isinstance(node, Constant):
                return "+"
            case Apply("exp"):
                return "+"
            case Apply("neg", (inner,)):
                return {"+": "-", "-": "+"}.get(self.of(inner), "")
            case Apply("mul" | "div", factors) if all(signs := [self.of(x) for x in factors]):
                return "-" if signs.count("-") % 2 else "+"
            case Apply("add", terms) if len(signs := {self.of(term) for term in terms}) == 1:
                return signs.pop()
            case Apply("sqrt" | "pow" | "abs", (base, *_)) if self.of(base) == "+":
                return "+"
        return ""

    def size(self, node: Node) -> Node:
        return {"+": node, "-": negative(node)}.get(self.of(node)) or apply("abs", node)

    def deviation(self, variance: Node) -> Node:
        match variance:
            case Apply("pow", (Symbol() as deviation, Number("2"))):
                return self.size(deviation)
        return variance if variance == ONE else apply("sqrt", variance)
