"""What is known where a line stands, and what is not."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .source.pieces import Maths
from .source.tokens import Place


@dataclass(frozen=True)
class Premise:
    """A condition in the notation of `bk.lemma`."""

    text: str
    place: Place
    subjects: tuple[str, ...] = ()  # the symbols that it is about
    fresh: bool = False  # it introduces them, as "let" and "for all" do
    formula: Maths | None = None  # where it was written as one
    in_comment: bool = False
    is_incidental: bool = False  # said in passing elsewhere, so it matters only if it can be read


@dataclass(frozen=True)
class Doubt:
    """Something that may restrict a line, and was not understood. It forbids a refutation."""

    reason: str
    place: Place
    symbols: tuple[str, ...] = ()  # those that it is known to be about
    topics: tuple[str, ...] = ()  # if any, it bears only on lines with vectors, say
    is_narrow: bool = False  # it bears only on lines with its symbols


@dataclass(frozen=True)
class Context:
    given: tuple[Premise, ...] = ()
    cautions: tuple[Premise, ...] = ()  # they may apply, so a counterexample must meet them too
    doubts: tuple[Doubt, ...] = ()
    cites: tuple[str, ...] = ()  # labels, whose hypotheses it takes over
    recalls: tuple[str, ...] = ()  # labels given as reasons, which may hold further hypotheses

    def __add__(self, other: Context) -> Context:
        return Context(
            tuple(dict.fromkeys(self.given + other.given)),
            tuple(dict.fromkeys(self.cautions + other.cautions)),
            tuple(dict.fromkeys(self.doubts + other.doubts)),
            tuple(dict.fromkeys(self.cites + other.cites)),
            tuple(dict.fromkeys(self.recalls + other.recalls)),
        )

    def as_cautions(self) -> Context:
        return replace(self, given=(), cautions=self.given + self.cautions)


@dataclass(frozen=True)
class Goal:
    """A chain that the author asserts."""

    chain: Maths
    context: Context
    untestable: str = ""  # why not even a pass would mean anything
    is_vouched: bool = False  # the author has said that its context is complete


def doubted(reason: str, place: Place, symbols: tuple[str, ...] = ()) -> Context:
    return Context(doubts=(Doubt(reason, place, symbols),))
