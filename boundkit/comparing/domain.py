"""The values that a question ranges over: positive numbers that meet its assumptions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import sympy

from .algebra import isolate, symbols_of


@dataclass(frozen=True)
class Assumption:
    """small ≤ big."""

    small: Any
    big: Any
    text: str
    strict: bool = False
    hidden: bool = False  # there is an unknown constant in front of `big`
    two_sided: bool = False  # half of an equality
    limit: bool = False  # small/big tends to zero

    def substitute(self, values: Mapping[Any, Any]) -> Assumption:
        return replace(self, small=self.small.xreplace(values), big=self.big.xreplace(values))


def equality(left: Any, right: Any, text: str, *, hidden: bool = False) -> list[Assumption]:
    sides = ((left, right), (right, left))
    return [Assumption(a, b, text, hidden=hidden, two_sided=True) for a, b in sides]


@dataclass(frozen=True)
class Domain:
    """Assumptions, with the equalities solved wherever that is simple."""

    assumptions: tuple[Assumption, ...] = ()
    solved: Mapping[Any, Any] = field(default_factory=dict)  # each symbol that was eliminated

    def given(self, more: Iterable[Assumption]) -> Domain:
        added = (assumption.substitute(self.solved) for assumption in more)
        domain = Domain((*self.assumptions, *added), self.solved)
        while (found := domain._solvable()) is not None:
            domain = domain._eliminate(*found)
        return domain

    def reduce(self, expr: Any) -> Any:
        return expr.xreplace(self.solved)

    @property
    def sides(self) -> list[Any]:
        return [side for each in self.assumptions for side in (each.small, each.big)]

    @property
    def symbols(self) -> list[Any]:
        return symbols_of(*self.sides, *self.solved.values())

    def _solvable(self) -> tuple[Assumption, Any, Any] | None:
        for each in self.assumptions:
            if each.two_sided and not each.hidden:
                alone = [side for side in (each.small, each.big) if side.is_Symbol]
                for symbol in (*alone, *symbols_of(each.small, each.big)):
                    value = isolate(symbol, each.small, each.big)
                    if value is not None:
                        return each, symbol, value
        return None

    def _eliminate(self, source: Assumption, symbol: Any, value: Any) -> Domain:
        sides = {source.small, source.big}
        change = {symbol: value}
        kept = [
            each.substitute(change)
            for each in self.assumptions
            if each.strict or {each.small, each.big} != sides
        ]
        if not value.is_positive:
            kept.append(Assumption(sympy.S.Zero, value, source.text, strict=True))
        solved = {name: known.xreplace(change) for name, known in self.solved.items()}
        return Domain(tuple(kept), solved | change)


@dataclass(frozen=True)
class Question:
    """Is left ≤ C·right throughout the domain? The sides have its equalities substituted."""

    left: Any
    right: Any
    domain: Domain
    up_to_logs: bool = False
    # For each side, further terms without whose real values it has none.
    needs: tuple[tuple[Any, ...], tuple[Any, ...]] = ((), ())

    def given(self, more: Iterable[Assumption]) -> Question:
        domain = self.domain.given(more)
        return ask(self.left, self.right, domain, up_to_logs=self.up_to_logs, needs=self.needs)

    @property
    def expressions(self) -> list[Any]:
        return [self.left, self.right, *self.domain.sides, *self.domain.solved.values()]

    @property
    def symbols(self) -> list[Any]:
        return symbols_of(*self.expressions, *self.needs[0], *self.needs[1])


def ask(
    left: Any,
    right: Any,
    domain: Domain,
    *,
    up_to_logs: bool = False,
    needs: tuple[tuple[Any, ...], tuple[Any, ...]] = ((), ()),
) -> Question:
    of_left, of_right = (tuple(map(domain.reduce, terms)) for terms in needs)
    return Question(
        domain.reduce(left), domain.reduce(right), domain, up_to_logs, (of_left, of_right)
    )
