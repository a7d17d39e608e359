"""The assumptions that a user gives, as conditions to echo and as inequalities to work with."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import sympy

from ..errors import FormulaError
from ..formulas.condition import conditions, unrelated
from ..formulas.rate import Condition, Rate, is_sympy
from ..formulas.tree import ONE, Apply, Symbol, is_a, operands, walk
from .algebra import exact, partial_terms, tree_of
from .domain import Assumption, Domain, Question, ask, equality
from .doubts import doubts_in

Assumed: TypeAlias = str | Condition | Iterable[Any] | None

# In the limit x → ∞, x ≥ 1000 holds from some point on. That settles the sign of log log log x.
_FAR = sympy.Integer(1000)
_OF_COUNTS = ("factorial", "binomial")


def read_conditions(assume: Assumed, macros: str | None = None) -> tuple[Condition, ...]:
    """One condition or several, each of which may be a chain."""
    if assume is None:
        return ()
    several = isinstance(assume, Iterable) and not isinstance(assume, str) and not is_sympy(assume)
    given: Any = assume if several else [assume]
    return tuple(link for each in given for link in conditions(each, macros=macros, limits=True))


def whole_numbers(rates: Sequence[Rate], given: Sequence[Condition]) -> tuple[Condition, ...]:
    """n ≥ 1 for each n!, and n ≥ k ≥ 1 for each binomial, whose symbols no assumption mentions."""
    mentioned = {name for condition in given for name in condition.symbols}
    links = []
    for node in (node for each in rates for node in walk(tree_of(each))):
        counts = node.arguments if isinstance(node, Apply) and is_a(node, *_OF_COUNTS) else ()
        if all(isinstance(n, Symbol) and n.name not in mentioned for n in counts):
            links += pairwise((*counts, ONE))
    return tuple(Condition(Rate(big), ">=", Rate(small)) for big, small in dict.fromkeys(links))


def question_of(left: Rate, right: Rate, domain: Domain, up_to_logs: bool) -> Question:
    needs = partial_terms(left), partial_terms(right)
    return ask(exact(left), exact(right), domain, up_to_logs=up_to_logs, needs=needs)


def as_assumptions(given: Iterable[Condition]) -> list[Assumption]:
    return [assumption for condition in given for assumption in _inequalities(condition)]


def _inequalities(condition: Condition) -> list[Assumption]:
    if condition.left.up_to_logs or condition.right.up_to_logs:
        raise FormulaError(f"The assumption {condition} hides log factors. Write them out.")
    left, right, hidden = exact(condition.left), exact(condition.right), condition.hidden_constant
    if condition.limit:
        small, big = (right, left) if condition.sign == ">=" else (abs(left - right), sympy.S.One)
        return [
            Assumption(small * _FAR, big, str(condition)),
            Assumption(small, big, str(condition), hidden=True, limit=True),
        ]
    if condition.sign == "==":
        return equality(left, right, str(condition), hidden=hidden)
    small, big = (left, right) if condition.sign in ("<", "<=") else (right, left)
    strict = condition.sign in ("<", ">") and not hidden
    return [Assumption(small, big, str(condition), strict=strict, hidden=hidden)]


def reading_warnings(rates: Sequence[Rate], given: Sequence[Condition]) -> tuple[str, ...]:
    """The reader's doubts, and any assumption that is about none of the formulas' symbols."""
    doubts = [warning for each in (*rates, *given) for warning in each.warnings]
    doubts += doubts_in(rates, given)
    sums = (node for each in rates for node in walk(tree_of(each)) if is_a(node, "abs"))
    for inner in (part for node in sums for part in operands(node, "abs") if is_a(part, "add")):
        if exact(Rate(inner)).is_positive:
            doubts.append(f"Every symbol is positive, so |{Rate(inner)}| is {Rate(inner)}.")
    if apart := unrelated(given, (name for each in rates for name in each.symbols)):
        listed = ", ".join(map(str, apart))
        doubts.append(f"No symbol of the formulas is constrained by {listed}. Is one misspelt?")
    return tuple(dict.fromkeys(doubts))
