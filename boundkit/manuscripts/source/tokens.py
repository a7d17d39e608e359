"""A file as TeX's tokens, each with its place. Comments and verbatim text are left out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

SPACE, PARAGRAPH = " ", "\n\n"
_DIRECTIVE = re.compile(r"[%\s]*boundkit\s*:\s*(.*)", re.IGNORECASE)
_REST_OF_NAME = re.compile(r"[@A-Za-z]*")
_VERBATIM = re.compile(
    r"\s*\{([vV]erbatim\*?|comment|lstlisting|minted|alltt|filecontents\*?|pycode|tikzpicture)\}"
)
_LITERAL_ARGUMENT = {
    "verb": re.compile(r"\*?(\S).*?\1"),
    "lstinline": re.compile(r"(\[[^]\n]*\])?(\{.*?\}|(\S).*?\3)"),
    "url": re.compile(r"\{[^{}#\n]*\}"),
    "href": re.compile(r"\{[^{}#\n]*\}"),
}


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Token(NamedTuple):
    """A character, a command with its backslash, a paragraph's end, or "%" and a directive."""

    text: str
    place: Place

    @property
    def is_directive(self) -> bool:
        return self.text[0] == "%"


def tokenise(text: str, file: str) -> list[Token]:
    text = unicodedata.normalize("NFC", text).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = "\n".join(line.rstrip() for line in re.split(r"\r\n?|\n", text)) + "\n"
    tokens: list[Token] = []
    place, counted = Place(file, 1), 0
    for position, piece in _pieces(text):
        if newlines := text.count("\n", counted, position):
            place = Place(file, place.line + newlines)
        counted = position
        tokens.append(Token(piece, place))
    return tokens


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    # Environments are matched only after expansion, since a macro may open or close one.
    walker = LatexWalker(text, latex_context=LatexContextDb())
    state, position = walker.make_parsing_state(), 0
    while True:
        try:
            token = walker.get_token(position, environments=False, parsing_state=state)
        except LatexWalkerEndOfStream:
            return
        start, argument = token.pos, str(token.arg)
        position = start + token.len
        if token.pre_space:
            yield start, SPACE
        if token.tok == "comment":
            if directive := _DIRECTIVE.fullmatch(argument):
                yield start, f"%{directive[1]}"
        elif token.tok != "macro":
            yield from (
                (start, piece) for piece in (["$", "$"] if argument == "$$" else [argument])
            )
        elif (end := _verbatim_end(text, argument, position)) is not None:
            position = end
        elif argument == "@" or (argument.isalpha() and text[start + 1 + len(argument)] == "@"):
            name = _REST_OF_NAME.match(text, start + 1)
            assert name is not None
            position = max(name.end(), position)
            yield start, text[start:position]
        else:
            yield start, "\\ " if argument.isspace() else f"\\{argument}"


def _verbatim_end(text: str, command: str, position: int) -> int | None:
    if command == "begin" and (opened := _VERBATIM.match(text, position)):
        closing = re.compile(rf"\\end\s*\{{{re.escape(opened[1])}\}}").search(text, position)
        return closing.end() if closing else None
    literal = command in _LITERAL_ARGUMENT and _LITERAL_ARGUMENT[command].match(text, position)
    return literal.end() if literal else None


def spelled(tokens: Iterable[Token]) -> str:
    """The tokens as LaTeX again, on one line."""
    pieces: list[str] = []
    after_word = False
    for text, _ in tokens:
        if text[0] == "%":
            continue
        if after_word and (text[0].isalnum() or text in "=<>+-"):
            pieces.append(SPACE)
        pieces.append(text)
        after_word = text[0] == "\\" and text[-1].isalpha()
    return " ".join("".join(pieces).split())


def tokens_at(place: Place, *texts: str) -> list[Token]:
    return [Token(text, place) for text in texts]


class Stream:
    """Tokens that are read from the front, where more can be put back."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self._stack = list(reversed(tokens))

    def __len__(self) -> int:
        return len(self._stack)

    def pop(self) -> Token:
        return self._stack.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self._stack.extend(reversed(tokens))

    def peek(self) -> str:
        return self._stack[-1].text if self._stack else ""

    def take(self, text: str) -> bool:
        """Drop the next token that is no space, if it is this one."""
        position = len(self._stack) - 1
        while position >= 0 and self._stack[position].text == SPACE:
            position -= 1
        if position < 0 or self._stack[position].text != text:
            return False
        del self._stack[position:]
        return True

    def argument(self) -> list[Token]:
        """One token, or a group without its braces."""
        while self.take(PARAGRAPH) or self.peek() == SPACE:
            if self.peek() == SPACE:
                self.pop()
        if self.take("{"):
            return self.until("}")
        return [self.pop()] if self.peek() not in ("", "}") else []

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None

    def skip(self, *, options: int = 0, arguments: int = 0) -> None:
        """Drop a command's star and arguments."""
        self.take("*")
        for _ in range(options):
            self.optional()
        for _ in range(arguments):
            self.argument()

    def name(self) -> str:
        return spelled(self.argument())

    def until(self, *closing: str) -> list[Token]:
        """Everything before these tokens, outside braces. Nothing is taken if they never come."""
        depth, first, stack = 0, closing[0], self._stack
        for position in range(len(stack) - 1, -1, -1):
            text = stack[position].text
            if text == first and depth == 0:
                end = position - len(closing) + 1
                if (
                    tuple(token.text for token in stack[max(end, 0) : position + 1])
                    == closing[::-1]
                ):
                    found = stack[:position:-1]
                    del stack[end:]
                    return found
            depth += (text == "{") - (text == "}")
            if depth < 0 or (text == PARAGRAPH and depth == 0 and first == "]"):
                break
        return []
