"""Goals, the moves that reduce one goal to others, and a finished argument."""

from dataclasses import dataclass

from ..algebra.facts import Fact
from ..algebra.terms import Term
from .regions import Region

Lines = list[tuple[int, str]]  # the steps of an argument, each with its depth

_LONGEST_CLAIM = 130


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
    """Why a fact holds."""

    claim: Fact
    reason: str
    parts: tuple[tuple[str, "Argument"], ...] = ()

    def lines(self, claim: str = "", label: str = "") -> Lines:
        """The steps, without those that say 0 ≥ 0. `claim` is the fact in the author's words."""
        claim = claim or str(self.claim)
        claim = claim if len(claim) <= _LONGEST_CLAIM else claim[: _LONGEST_CLAIM - 2] + " …"
        lines = [(0, f"{label}{': ' * bool(label)}{claim}, {self.reason}")]
        for name, part in self.parts:
            if part.claim.term:
                lines += [(depth + 1, line) for depth, line in part.lines(label=name)]
        return lines
