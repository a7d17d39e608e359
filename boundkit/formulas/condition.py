"""Read conditions from text or SymPy."""

from collections.abc import Iterable
from typing import Any

from ..errors import FormulaError
from .rate import Condition, Rate, is_sympy, rate
from .reading.read import read_relations


def conditions(
    relation: Any, *, macros: str | None = None, limits: bool = False
) -> tuple[Condition, ...]:
    """Read a chain such as `1 <= k <= d`, or a list such as `n >= d, d >= 2`, link by link.

    Args:
        relation: text, a SymPy relation, a condition, or a rate that was read from a relation.
        macros: the text of a LaTeX preamble.
        limits: whether `n -> infinity` is allowed, which no single point can meet.
    """
    if isinstance(relation, Condition):
        return (relation,)
    if isinstance(relation, str):
        links = read_relations(relation, macros)
        if not limits and any(link.limit for link, _ in links):
            raise FormulaError(f"'{relation}' is a limit. Here a condition is such as 'n >= 100'.")
        return tuple(
            Condition(
                Rate(link.left),
                link.sign,
                Rate(side.tree, (), side.up_to_logs, link.direction, side.warnings),
                link.hidden_constant,
                link.limit,
            )
            for link, side in links
        )
    if is_sympy(relation) and type(relation).__name__ == "And":
        return tuple(link for part in relation.args for link in conditions(part))
    if isinstance(relation, Rate) or getattr(relation, "is_Relational", False):
        found = rate(relation).relation
        if found is not None:
            return (found,)
    raise FormulaError(
        f"'{relation}' is not a condition. Write one as text, such as 'n >= d'; "
        "SymPy turns a relation that it can decide into True or False."
    )


def unrelated(given: Iterable[Condition], symbols: Iterable[str]) -> list[Condition]:
    """The conditions that bear on none of the symbols, not even through other conditions."""
    linked, apart = set(symbols), [each for each in given if each.symbols]
    while touching := [each for each in apart if linked & set(each.symbols)]:
        linked.update(name for each in touching for name in each.symbols)
        apart = [each for each in apart if each not in touching]
    return apart


def condition(relation: Any, *, macros: str | None = None) -> Condition:
    """Read one relation from text or SymPy."""
    first, *others = conditions(relation, macros=macros)
    if others:
        listed = " and ".join(f"'{link}'" for link in (first, *others))
        raise FormulaError(f"'{relation}' is more than one condition. Give {listed} separately.")
    return first
