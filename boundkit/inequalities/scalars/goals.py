"""Goals, the moves that reduce one goal to others, and a finished argument."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..algebra.facts import Fact
from ..algebra.terms import Term
from .regions import Region

_LONGEST_CLAIM = 110


@dataclass(frozen=True)
class Goal:
    """The fact holds at each point of the region where its term has a value."""

    fact: Fact
    region: Region

    @property
    def term(self) -> Term:
        return self.fact.term

    @property
    def is_strict(self) -> bool:
        return self.fact.relation == ">"

    def about(self, term: Term, region: Region | None = None) -> "Goal":
        """The same relation, of another term."""
        return Goal(Fact(term, self.fact.relation), region or self.region)


@dataclass(frozen=True)
class Move:
    """If all the labelled goals hold then so does the one it was made for, for this reason."""

    reason: str
    goals: tuple[tuple[str, Goal], ...]
    cost: float = 1  # cheaper moves are followed deeper


@dataclass(frozen=True)
class Argument:
    """Why a fact holds. `trusts` has keys of `TRUSTS`."""

    claim: Fact
    reason: str
    parts: tuple[tuple[str, "Argument"], ...] = ()
    trusts: frozenset[str] = frozenset()

    def all_trusted(self) -> frozenset[str]:
        return self.trusts.union(*(part.all_trusted() for _, part in self.parts))

    def lines(self, label: str = "", depth: int = 0) -> Iterator[tuple[int, str]]:
        """Each step with its depth, leaving out those that say 0 ≥ 0."""
        if depth and not self.claim.term:
            return
        claim = str(self.claim)
        claim = claim if len(claim) <= _LONGEST_CLAIM else claim[: _LONGEST_CLAIM - 2] + " …"
        yield depth, f"{label}{': ' * bool(label)}{claim}, {self.reason}"
        for name, part in self.parts:
            yield from part.lines(name, depth + 1)


TRUSTS = {
    "solver": "z3's decision procedure for real polynomials",
    "bounds": "standard bounds on exp, log and the like, each of which has a test",
    "intervals": "mpmath's interval arithmetic",
    "interpolation": "the interpolation inequalities of Taylor, Hendrickx and Glineur (2017)",
    "algebra": "boundkit's reading of the text, and its exact algebra",
}
