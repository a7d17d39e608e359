"""Sentences, as lists of words and formulas."""

import re
from collections.abc import Iterator, Sequence

from ..context import Context, doubted
from ..source.pieces import BREAK, ITEM, REFERENCE, Maths, Piece, Word
from ..symbols import symbols_of

FORMULA = "$"
LONGEST_QUOTE = 90  # characters
LONGEST_SENTENCE = 400  # pieces; a longer run is a table or a list without full stops


def sentences(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """A sentence keeps the mark of its item at its start, and loses its full stop."""
    sentence: list[Piece] = []
    for position, piece in enumerate(pieces):
        word = word_of(piece)
        following = pieces[position + 1] if position + 1 < len(pieces) else None
        before_display = isinstance(following, Maths) and following.displayed
        ends = word in (".", "?", "!", ITEM) or (word == BREAK and not before_display)
        if (ends or len(sentence) >= LONGEST_SENTENCE) and skeleton(sentence[:2]) not in ("", ITEM):
            yield sentence
            sentence = []
        if word not in (".", "?", "!", BREAK):
            sentence.append(piece)
    if sentence:
        yield sentence


def word_of(piece: Piece) -> str:
    return piece.text if isinstance(piece, Word) else FORMULA


def skeleton(pieces: Sequence[Piece]) -> str:
    """The words, with "$" for each formula, for patterns to be matched against."""
    return " ".join(map(word_of, pieces))


def phrases(pattern: re.Pattern[str], pieces: Sequence[Piece]) -> Iterator[tuple[int, int]]:
    """Where each match of the pattern starts and ends, counted in pieces."""
    text = skeleton(pieces)
    for match in pattern.finditer(text):
        start = text.count(" ", 0, match.start())
        yield start, start + match[0].count(" ") + 1


def without(words: re.Pattern[str], pieces: Sequence[Piece]) -> list[Piece]:
    dropped = {at for start, end in phrases(words, pieces) for at in range(start, end)}
    return [piece for position, piece in enumerate(pieces) if position not in dropped]


def cue(alternatives: str) -> re.Pattern[str]:
    """A pattern that matches whole words. A line break in it may stand around any "|"."""
    joined = re.sub(r"\s*\n\s*", "", alternatives)
    return re.compile(rf"(?<!\S)(?:{joined})(?!\S)")


def formulas(pieces: Sequence[Piece]) -> list[Maths]:
    return [piece for piece in pieces if isinstance(piece, Maths)]


def references(pieces: Sequence[Piece]) -> list[str]:
    return [label for piece in pieces if isinstance(piece, Word) for label in piece.targets]


def quoted(pieces: Sequence[Piece]) -> str:
    words = (
        f"${piece.text}$"
        if isinstance(piece, Maths)
        else ", ".join(piece.targets)
        if piece.text == REFERENCE
        else piece.text
        for piece in pieces
    )
    text = re.sub(r" ([,;:)])|(\() | (-) ", r"\1\2\3", " ".join(words)).strip(f" ,;:{ITEM}")
    shown = text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."
    return f'"{shown}"'


def not_understood(pieces: Sequence[Piece]) -> Context:
    symbols = (symbol for maths in formulas(pieces) for symbol in symbols_of(maths.text))
    reason = f"{quoted(pieces)} was not understood"
    return doubted(reason, pieces[0].place, tuple(dict.fromkeys(symbols)))
