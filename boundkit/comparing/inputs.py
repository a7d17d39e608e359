"""The assumptions that a user gives, as conditions to echo and as inequalities to work with."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from ..errors import FormulaError
from ..formulas.condition import conditions, unrelated
from ..formulas.rate import Condition, Rate, is_sympy
from .algebra import exact
from .domain import Assumption, equality

Assumed: TypeAlias = str | Condition | Iterable[Any] | None


def read_conditions(assume: Assumed, macros: str | None = None) -> tuple[Condition, ...]:
    """One condition or several, each of which may be a chain."""
    if assume is None:
        return ()
    several = isinstance(assume, Iterable) and not isinstance(assume, str) and not is_sympy(assume)
    given: Any = assume if several else [assume]
    return tuple(link for each in given for link in conditions(each, macros=macros))


def as_assumptions(given: Iterable[Condition]) -> list[Assumption]:
    return [assumption for condition in given for assumption in _inequalities(condition)]


def _inequalities(condition: Condition) -> list[Assumption]:
    if condition.left.up_to_logs or condition.right.up_to_logs:
        raise FormulaError(f"The assumption {condition} hides log factors. Write them out.")
    left, right, hidden = exact(condition.left), exact(condition.right), condition.hidden_constant
    if condition.sign == "==":
        return equality(left, right, str(condition), hidden=hidden)
    small, big = (left, right) if condition.sign in ("<", "<=") else (right, left)
    strict = condition.sign in ("<", ">") and not hidden
    return [Assumption(small, big, str(condition), strict=strict, hidden=hidden)]


def reading_warnings(rates: Sequence[Rate], given: Sequence[Condition]) -> tuple[str, ...]:
    """The reader's doubts, and any assumption that is about none of the formulas' symbols."""
    doubts = [warning for each in (*rates, *given) for warning in each.warnings]
    if apart := unrelated(given, (name for each in rates for name in each.symbols)):
        listed = ", ".join(map(str, apart))
        doubts.append(f"No symbol of the formulas is constrained by {listed}. Is one misspelt?")
    return tuple(dict.fromkeys(doubts))
