"""Meeting a premise on a norm, a sum or the like by scaling the variable."""

from collections.abc import Iterator

from ...formulas.notation.parsed import Assertion, ParsedLemma
from ...formulas.notation.trees import free_symbols, shape_of
from ...formulas.tree import Node, Symbol, apply, is_a, walk
from . import forms
from .forms import ZERO, minus, summed
from .stages import (
    Rewrite,
    every_member,
    is_one_member,
    kept_off,
)


def rescaled(premise: Assertion, target: Node, lemma: ParsedLemma) -> Rewrite | None:
    """The target, scaled to meet h ≤ r or h = r where h is homogeneous in it, as in ‖x - c‖ ≤ r."""
    if shape_of(premise.left, lemma) or (
        premise.over and not is_one_member(target, premise, lemma)
    ):
        return None
    terms = list(forms.terms_of(minus(premise.left, premise.right)))
    size = summed([term for term in terms if forms.holds(term[1], target)])
    limit = summed([(-sign, term) for sign, term in terms if not forms.holds(term, target)])
    if limit == ZERO:
        return None
    for pivot, sign, center in _pivots(size, target):
        marker = Symbol("·pivot")
        marked = forms.replaced(size, pivot, marker)
        if forms.holds(marked, target) or not (power := forms.degree(marked, marker)):
            continue
        wanted = limit if premise.sign == "==" else kept_off(limit, -1)
        factor = apply("pow", apply("div", wanted, size), forms.literal(1 / power))
        if premise.sign != "==":
            over = apply("less", wanted, size)
            factor = apply(
                "add", apply("not", over), apply("mul", apply("indicator", over), factor)
            )
        if isinstance(target, Symbol) and lemma.variables[target.name].ranges:
            each, ranges = every_member(lemma.variables[target.name])
            return Rewrite(each, ranges, forms.times(factor, each, lemma))
        return Rewrite(
            target, premise.over, summed([(sign, forms.times(factor, pivot, lemma)), *center])
        )
    return None


def _pivots(size: Node, target: Node) -> Iterator[tuple[Node, int, list[tuple[int, Node]]]]:
    """Parts to scale, with the sign and the terms that give the target back from each."""
    yield target, 1, []
    for node in walk(size):
        terms = list(forms.terms_of(node)) if is_a(node, "add") else []
        signs = [sign for sign, term in terms if term == target]
        others = [(sign, term) for sign, term in terms if not forms.holds(term, target)]
        is_free = set(free_symbols(node)) <= set(free_symbols(size))
        if len(signs) == 1 == len(terms) - len(others) and is_free:
            yield node, signs[0], [(-sign * signs[0], term) for sign, term in others]
