"""What a passage is made of, once its markup is gone."""

from dataclasses import dataclass, field

from .environments import PassageKind
from .tokens import Place

BREAK, ITEM, REFERENCE = "¶", "•", "[ref]"


@dataclass(frozen=True)
class Word:
    """A word in lower case, a mark of punctuation, BREAK, ITEM or REFERENCE."""

    text: str
    place: Place
    targets: tuple[str, ...] = ()  # the labels that a reference names


@dataclass(frozen=True)
class Sign:
    latex: str
    place: Place


@dataclass(frozen=True)
class Maths:
    """A term, or a chain of terms with a sign between each two."""

    terms: tuple[str, ...]
    signs: tuple[Sign, ...]
    place: Place
    displayed: bool = False
    beside: bool = False  # set apart from a display's formula, as its range or its reason is
    doubt: str = ""  # why it may have been cut up wrongly

    @property
    def text(self) -> str:
        pairs = zip(self.signs, self.terms[1:], strict=True)
        return " ".join([self.terms[0], *(f"{sign.latex} {term}" for sign, term in pairs)]).strip()


@dataclass(frozen=True)
class Comment:
    """What follows "% boundkit:"."""

    text: str
    place: Place


Piece = Word | Maths


@dataclass(eq=False)
class Passage:
    """A theorem-like environment, a proof, or the text between them."""

    kind: PassageKind
    place: Place
    heading: str = ""
    title: list[Piece] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)  # its own first, then its equations'
    displays: dict[str, list[Piece]] = field(default_factory=dict)  # by their labels
    comments: list[Comment] = field(default_factory=list)
    inside: "Passage | None" = None  # the proof in which a claim stands
    section: int = 0  # how many sections have begun before it
    opens_section: bool = False  # `title` is the section's
