"""A term compared with 0, and the facts that say where a term has a value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from .functions import substitute
from .printing import text
from .terms import NoValueError, Term, from_powers, total
from .values import sign_of_constant

Relation = Literal[">", ">=", "==", "!="]

ALLOWED_SIGNS: dict[Relation, tuple[int, ...]] = {
    ">": (1,),
    ">=": (0, 1),
    "==": (0,),
    "!=": (-1, 1),
}
_PRINTED = {">": ">", ">=": "≥", "==": "=", "!=": "≠"}
_MIRRORED = {">": "<", ">=": "≤", "==": "=", "!=": "≠"}


@dataclass(frozen=True)
class Fact:
    """`term > 0`, `term >= 0`, `term == 0` or `term != 0`. It is false where it has no value."""

    term: Term
    relation: Relation = ">="

    def negated(self) -> "Fact":
        if self.relation in ("==", "!="):
            return Fact(self.term, "!=" if self.relation == "==" else "==")
        return Fact(-self.term, ">=" if self.relation == ">" else ">")

    def substituted(self, values: Mapping[str, Term]) -> "Fact":
        return Fact(substitute(self.term, values), self.relation)

    def holds_at(self, point: Mapping[str, Term]) -> bool | None:
        """Its truth where every variable is a constant, with certainty; None if that fails."""
        try:
            for each in (*domain(self.term), self):
                value = substitute(each.term, point)
                sign = None if value.names else sign_of_constant(value)
                if sign not in ALLOWED_SIGNS[each.relation]:
                    return None if sign is None else False
        except NoValueError:
            return False
        return True

    def __str__(self) -> str:
        more = total(part for part in self.term.summands() if part.ordered[0][1] > 0)
        less = more - self.term
        if less.names and not more.names:
            return f"{text(less)} {_MIRRORED[self.relation]} {text(more)}"
        return f"{text(more)} {_PRINTED[self.relation]} {text(less)}"


def positive(term: Term, strictly: bool = True) -> Fact:
    return Fact(term, ">" if strictly else ">=")


def domain(term: Term) -> list[Fact]:
    """What a term's denominators, roots and logarithms need, inner ones first."""
    needs = []
    for base, k in term.powers:
        if base.kind == "log":
            needs.append(positive(base.argument))
        if not base.is_positive and (k < 0 or k.denominator != 1):
            relation = "!=" if k.denominator == 1 else ">" if k < 0 else ">="
            needs.append(Fact(from_powers([(base, 1)]), relation))
    return [need for need in dict.fromkeys(needs) if not _is_plain(need)]


def _is_plain(fact: Fact) -> bool:
    parts = fact.term.ordered
    return bool(parts) and all(c > 0 and all(b.is_positive for b, _ in m) for m, c in parts)


def smoothness(term: Term, name: str) -> list[Fact]:
    """What else it needs to be differentiable in a variable: no root is taken of 0."""
    return [
        positive(from_powers([(base, 1)]))
        for base, k in term.powers
        if name in base.names and k.denominator != 1 and not base.is_positive
    ]


def names_in(facts: Iterable[Fact]) -> frozenset[str]:
    return frozenset().union(*(fact.term.names for fact in facts))
