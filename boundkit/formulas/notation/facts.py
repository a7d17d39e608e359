"""What a sentence says, before it is known what its symbols are."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from ...errors import FormulaError
from ..reading.lexemes import Place
from .index_sets import IndexSet
from .parsed import MatrixProperty
from .syntax import Syntax

MAX_FACTS = 400  # links and conditions, once lists and chains are split


@dataclass(frozen=True)
class Fact:
    """One thing that a sentence says of its `parts`.

    A "relation" has two sides, and its `text` is a value of `lexicon.SIGNS`. A "declaration" has
    a symbol and then its sizes ("open" if unwritten), a "distribution" a symbol and then the
    parameters, and a "function" a name and perhaps the argument of the property in `text`.
    """

    kind: Literal["relation", "declaration", "distribution", "function"]
    text: str
    parts: tuple[Syntax, ...]
    place: Place = field(compare=False)

    rank: int | None = None  # of a declared symbol: 0, 1 or 2
    whole: bool = False
    properties: frozenset[MatrixProperty] = frozenset()
    entrywise: bool = False
    depends_on: tuple[str, ...] = ()
    over: tuple[IndexSet, ...] = ()
    is_claim: bool = False
    declares: bool = True
    premise: int | None = field(default=None, compare=False)

    @property
    def subject(self) -> Syntax:
        return self.parts[0]

    @property
    def is_equation(self) -> bool:
        return self.kind == "relation" and self.text in ("==", ":=") and not self.is_claim

    @property
    def formulas(self) -> list[Syntax]:
        limits = (limit for each in self.over for limit in (each.low, each.high) if limit)
        return [*self.parts, *limits]

    def members(self) -> list[tuple[Syntax, frozenset[str]]]:
        """Each symbol that has subscripts, with the indices that sums bind round it."""
        scoped = (pair for part in self.parts for pair in part.scoped())
        return [(part, bound) for part, bound in scoped if part.kind == "member"]

    def mapped(self, change: Callable[[Syntax], Syntax]) -> "Fact":
        over = tuple(
            replace(each, low=each.low and change(each.low), high=each.high and change(each.high))
            for each in self.over
        )
        return replace(self, parts=tuple(map(change, self.parts)), over=over)


def relation(left: Syntax, sign: str, right: Syntax, *, entrywise: bool = False) -> Fact:
    return Fact("relation", sign, (left, right), left.place, entrywise=entrywise)


def either(alternatives: list[list[Fact]]) -> Fact:
    """That all the facts of at least one alternative hold."""
    events = [_event(facts) for facts in alternatives]
    return _happens(events[0].made("or", *events), 1)


def neither(facts: list[Fact]) -> Fact:
    """That not all of these hold."""
    return _happens(_event(facts), 0)


def _happens(event: Syntax, value: int) -> Fact:
    return relation(event.made("indicator", event), ">=" if value else "<=", event.number(value))


def _event(facts: list[Fact]) -> Syntax:
    links = []
    for fact in facts:
        if fact.kind == "relation" and not fact.over and fact.text[-1] not in "~L":
            links.append(Syntax("compare", fact.text.replace(":", "="), fact.parts, fact.place))
        elif fact.kind != "declaration" or fact.whole or fact.rank:
            raise fact.place.error("only comparisons of numbers can be alternatives, or be denied.")
    if not links:
        raise FormulaError("An alternative or a denial has to compare numbers.")
    return links[0] if len(links) == 1 else links[0].made("and", *links)


def declaration(
    subject: Syntax, rank: int | None = None, *sizes: Syntax, whole: bool = False, text: str = ""
) -> Fact:
    """`text` is "square" for such a matrix, "natural" for a member of ℕ, and "real"."""
    return Fact("declaration", text, (subject, *sizes), subject.place, rank, whole)


def index_letters(formula: Syntax) -> list[str]:
    """The free names that stand in a subscript, or pick an entry or an eigenvalue."""
    letters = []
    for part, bound in formula.scoped():
        is_spectral = part.kind == "function" and part.text in ("eigenvalue", "singular_value")
        if part.kind in ("member", "entry") or is_spectral:
            indices = part.parts[part.kind != "member" :]
            letters += [name for index in indices for name in index.names() if name not in bound]
    return list(dict.fromkeys(letters))
