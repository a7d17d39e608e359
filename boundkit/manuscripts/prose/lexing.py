"""Give each phrase of a clause a letter for its part, so that a pattern can parse the clause.

S symbols, R relation, T set, X other formula or number, A quality, b "is", i "in", n "on",
c comparison, w "between", "," comma or "and", f "for", o other opening word, r reference,
e "some", ? unknown.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..source.pieces import Maths, Piece
from ..symbols import is_symbol_list
from . import vocabulary as words
from .sentences import cue, formulas, word_of

_SET = re.compile(r"\\mathbb.*|(\\left ?)?[\[(].*[])](\^.*)?|\\\{.*\\\}(\^.*)?")
_SEQUENCE = re.compile(r"(?:\\left ?)?(?:\(|\\\{)(.+?_.+?)(?:\\right ?)?(?:\)|\\\})(_.*)?")
_SIZE = re.compile(r"\\?\w+ ?\\times ?\\?\w+")
_OF_ANOTHER = (["with"], ["of"], ["has"], ["have"])  # "with probability p" says more than what p is
_PARTS: list[tuple[str, str, re.Pattern[str]]] = [
    ("r", "", cue(words.CITES)),
    ("T", "[0, 1]", cue(r"the (closed )?unit interval")),
    ("T", "(0, 1)", cue(r"the open unit interval")),
    ("T", r"\mathbb{R}", cue(r"the real line")),
    *(("A", name, cue(pattern)) for name, (pattern, _) in words.QUALITIES.items()),
    ("c", "|@|", cue(r"(at most|(does |do )?not exceed|bounded by)(?= \S+ in absolute value)")),
    ("", "", cue(r"((?<=most \$ )|(?<=exceed \$ )|(?<=by \$ ))in absolute value")),
    *(("c", sign, cue(pattern)) for pattern, sign in words.COMPARISONS.items()),
    *(
        ("c", size, cue(rf"(of|with|has|have|whose) ({name})s?( is| are)? (at most|bounded by)"))
        for name, size in words.SIZES.items()
    ),
    ("w", "", cue(r"((lies?|lying) )?(strictly )?between")),
    ("", "", cue(words.IDIOMS)),
    ("i", "", cue(rf"(?!in (the )?case)({words.IN})")),
    ("b", "", cue(rf"(?!\w+ (defined|given) (by|as))({words.IS})")),
    ("o", "", cue(words.JOINS)),
    ("f", "", cue(words.BINDS)),
    ("", "", cue(words.EMPTY)),
    ("n", "", cue(r"on|over")),
    (",", "", cue(r",|and")),
    ("e", "", cue(r"some")),
]


@dataclass(frozen=True)
class Phrase:
    part: str
    start: int  # its position in the clause
    pieces: Sequence[Piece]
    name: str = ""  # of a quality; the sign of a comparison; the LaTeX of a formula

    @property
    def maths(self) -> Maths:
        return formulas(self.pieces)[0]


def lex(clause: Sequence[Piece], *, definite: bool) -> list[Phrase]:
    """`definite` lets "is the step size" describe a symbol, where it would otherwise name one."""
    texts = [word_of(piece) for piece in clause]
    text, phrases = " ".join(texts), []
    position = offset = 0
    while position < len(clause):
        part, name, length = _part(text, offset)
        piece = clause[position]
        if isinstance(piece, Maths) and part == "?":
            part, name = _formula(piece)
        elif part == "?" and re.fullmatch(r"[\d.]+|zero|one|two", texts[position]):
            part, name = "X", words.NUMBERS.get(texts[position], texts[position])
        elif texts[position] == "the" and part == "?":
            names = phrases and phrases[-1].part == "b" and not definite
            part = "?" if names and _part(text, offset + len("the "))[1] not in words.ROLES else ""
        elif name in words.ROLES - {"step"} and texts[position - 1 : position] in _OF_ANOTHER:
            part = "?"
        phrase = Phrase(part, position, clause[position : position + length], name)
        if part == "X" and _SIZE.fullmatch(name):
            phrase = replace(phrase, part="A", name="dimensional")
        if texts[position].startswith("satisf") and [p.part for p in phrases[-1:]] == ["A"]:
            part = "" if len(phrases) == 1 or phrases[-2].part in "fo," else part  # "the step size"
        if part:
            phrases.append(phrase)
        offset += sum(len(word) + 1 for word in texts[position : position + length])
        position += length
    return phrases


def _part(text: str, offset: int) -> tuple[str, str, int]:
    for part, name, pattern in _PARTS:
        if match := pattern.match(text, offset):
            return part, name, match[0].count(" ") + 1
    return "?", "", 1


def _formula(maths: Maths) -> tuple[str, str]:
    text = maths.text
    if maths.signs:
        return "R", text
    sequence = _SEQUENCE.fullmatch(text)
    if sequence and is_symbol_list(sequence[1]) and (sequence[2] or "," not in text):
        return "S", sequence[1]
    return "S" if is_symbol_list(text) else "T" if _SET.fullmatch(text) else "X", text
