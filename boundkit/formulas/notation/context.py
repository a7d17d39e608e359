"""What the parsers of one lemma share."""

from dataclasses import dataclass, field

from ..reading.lexemes import Lexeme, Place


@dataclass
class ReadingContext:
    """What is known of the names, and what had to be assumed or guessed.

    Only the premises tell f(x + y) from a(x + y), so every text is parsed twice: the first pass
    fills `functions` and `subjects`, which the second relies on.
    """

    place: Place  # the start of the statement, for what has no place of its own
    functions: set[str] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)  # names that a premise is about
    special: dict[str, str] = field(default_factory=dict)  # Psi: "digamma"; "the log": "2"
    iterates: set[str] = field(default_factory=set)  # names whose superscripts are indices
    random: set[str] = field(default_factory=set)  # names that have a distribution
    has_random: bool = False
    ascending: set[str] = field(default_factory=set)  # "eigenvalue", if counted from the smallest
    asides: list[Lexeme] = field(default_factory=list)  # premises under an E or a Pr
    spellings: dict[str, str] = field(default_factory=dict)
    applied: dict[str, list[bool]] = field(default_factory=dict)  # to a lone symbol?
    unapplied: dict[str, set[bool]] = field(default_factory=dict)  # in bold?
    warnings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def warn(self, message: str) -> None:
        self.warnings.append(message)

    def doubt(self, place: Place, message: str) -> None:
        excerpt = " ".join(place.source.text[place.offset :][:24].split())
        self.doubts.append(f"At '{excerpt}': {message}")
