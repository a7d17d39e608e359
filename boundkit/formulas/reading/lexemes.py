"""The units that the reader works on. Each knows its place in the text, for messages."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from ...errors import FormulaError
from ..written import Ambiguity, Doubt

_SHOWN_EITHER_SIDE = 60
_MAX_WARNINGS = 20


@dataclass
class Source:
    text: str
    is_latex: bool
    as_on_paper: bool = False  # plain text in which `nd` is a product
    warnings: list[str] = field(default_factory=list)
    flipped: Ambiguity | None = None  # the kind of notation to read in its less likely way


class PlacedError(FormulaError):
    """An error that knows its place, and its reason without the line and caret."""

    place: "Place"
    reason: str


class Place(NamedTuple):
    source: Source
    offset: int

    def error(self, message: str) -> FormulaError:
        """An error that shows the line, with a caret under this place."""
        text = self.source.text
        start = text.rfind("\n", 0, self.offset) + 1
        before, after = text[start : self.offset], text[self.offset :].partition("\n")[0]
        if len(before) > _SHOWN_EITHER_SIDE:
            before = "..." + before[-_SHOWN_EITHER_SIDE:]
        if len(after) > _SHOWN_EITHER_SIDE:
            after = after[:_SHOWN_EITHER_SIDE] + "..."
        line = "".join(char if char.isprintable() else " " for char in before + after)
        error = PlacedError(f"At {self}: {message}\n  {line}\n  {' ' * len(before)}^")
        error.place, error.reason = self, message
        return error

    def warn(self, message: str) -> None:
        if len(self.source.warnings) < _MAX_WARNINGS:
            self.source.warnings.append(f"At {self}: {message}")

    def doubt(self, message: str, kind: Ambiguity = Ambiguity.OTHER, word: str = "") -> bool:
        """Warn that the text has another meaning, and say whether that one is to be taken."""
        warnings = self.source.warnings
        if len(warnings) < _MAX_WARNINGS or all(getattr(w, "kind", None) != kind for w in warnings):
            doubt = Doubt(f"At {self}: {message}")
            doubt.kind, doubt.word = kind, word
            warnings.append(doubt)
        return self.source.flipped is kind

    def __str__(self) -> str:
        text = self.source.text
        column = self.offset - text.rfind("\n", 0, self.offset)
        line = text.count("\n", 0, self.offset) + 1
        return f"line {line}, column {column}" if "\n" in text.rstrip() else f"column {column}"


class Gap(IntEnum):
    """The space before a lexeme, which hints at where an argument without brackets ends."""

    NONE = 0
    TYPED = 1  # a space in LaTeX, which does not show
    VISIBLE = 2
    BREAK = 3  # a new line, an alignment mark or a \quad


@dataclass(frozen=True, slots=True)
class Lexeme:
    """A command, a word, a number or a sign; once nested, also a bracket with its inside."""

    text: str
    place: Place
    gap: Gap = Gap.NONE
    inside: tuple["Lexeme", ...] | None = None
    font: str = ""

    @property
    def is_number(self) -> bool:
        return self.text[-1] in "0123456789." and self.text.lstrip(".")[:1].isdigit()

    @property
    def is_word(self) -> bool:
        return self.text.isidentifier() and self.text != "_"

    @property
    def is_command(self) -> bool:
        return self.text[0] == "\\" and self.text[1:].isalpha()

    @property
    def items(self) -> tuple["Lexeme", ...]:
        """What stands in the brackets, or else the lexeme alone."""
        return (self,) if self.inside is None else self.inside


T = TypeVar("T")


class Queue(deque[T], Generic[T]):
    def peek(self, ahead: int = 0) -> T | None:
        return self[ahead] if ahead < len(self) else None


class Cursor(Queue[Lexeme]):
    """The lexemes that are still to be read."""

    def text(self, ahead: int = 0) -> str:
        return self[ahead].text if ahead < len(self) else ""

    def skip(self, text: str) -> bool:
        found = self.text() == text
        if found:
            self.popleft()
        return found

    def push(self, lexemes: Iterable[Lexeme], gap: Gap) -> None:
        """Put lexemes back in front, in place of one that had `gap` before it."""
        self.extendleft(reversed(with_gap(lexemes, gap)))

    def argument(self, command: Lexeme) -> Lexeme:
        r"""The next argument as TeX takes it, so that `\frac12` has two."""
        if not self:
            raise command.place.error(f"{command.text} needs something after it.")
        first = self.popleft()
        if first.is_number and first.text.isdigit() and len(first.text) > 1:
            self.appendleft(replace(first, text=first.text[1:], gap=Gap.NONE))
            return replace(first, text=first.text[0])
        return first

    def balanced(self, command: Lexeme, opening: str = "{", closing: str = "}") -> list[Lexeme]:
        """The next argument without its delimiters, before brackets have been nested."""
        first = self.argument(command)
        if first.text != opening:
            return [first]
        taken, depth = [], 0
        while self:
            lexeme = self.popleft()
            if lexeme.text == closing and depth == 0:
                return taken
            depth += (lexeme.text == "{") - (lexeme.text == "}")
            taken.append(lexeme)
        raise first.place.error(f"'{opening}' is never closed.")


def with_gap(lexemes: Iterable[Lexeme], gap: Gap) -> list[Lexeme]:
    listed = list(lexemes)
    return [replace(listed[0], gap=gap), *listed[1:]] if listed else []
