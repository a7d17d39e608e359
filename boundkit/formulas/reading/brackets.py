"""Nest lexemes by their brackets."""

from dataclasses import replace

from ..tree import MAX_LEVELS
from .lexemes import Cursor, Gap, Lexeme
from .vocabulary import FUNCTION_NAMES, LATTICE, RELATIONS, SLASHES, TIMES

_OPENERS = {
    ")": "(",
    "]": "[",
    "}": "{",
    r"\}": r"\{",
    r"\rfloor": r"\lfloor",
    r"\rceil": r"\lceil",
    r"\rangle": r"\langle",
    r"\rvert": r"\lvert",
    r"\rVert": r"\lVert",
}
_BARS = {"|": r"\lvert", r"\vert": r"\lvert", r"\|": r"\lVert", r"\Vert": r"\lVert"}
_EXPECT_MORE = {*"+-,^_", *TIMES - {"*", r"\ast"}, *SLASHES, *LATTICE, *RELATIONS}

_Open = tuple[Lexeme, list[Lexeme]]


def nested(lexemes: list[Lexeme]) -> list[Lexeme]:
    r"""Give each opening bracket its inside. Bars become `\lvert` and `\lVert`."""
    cursor, top = Cursor(lexemes), []
    stack: list[_Open] = []
    while cursor:
        lexeme = cursor.popleft()
        if lexeme.text == "|" and _is_doubled(cursor, stack):
            cursor.popleft()
            lexeme = replace(lexeme, text=r"\|")
        if lexeme.text in _OPENERS or _closes(lexeme.text, stack):
            lexeme = _closed(lexeme, stack)
        elif lexeme.text in _BARS or lexeme.text in _OPENERS.values():
            if len(stack) == MAX_LEVELS:
                raise lexeme.place.error(f"brackets may nest at most {MAX_LEVELS} levels deep.")
            stack.append((lexeme, []))
            continue
        (stack[-1][1] if stack else top).append(lexeme)
    if stack:
        raise stack[-1][0].place.error(f"'{stack[-1][0].text}' is never closed.")
    return top


def _kind(opening: Lexeme) -> str:
    return _BARS.get(opening.text, opening.text)


def _closes(text: str, stack: list[_Open]) -> bool:
    """A bar closes its like after an operand, and opens anywhere else."""
    if text not in _BARS or not stack or _BARS.get(stack[-1][0].text) != _BARS[text]:
        return False
    inside = stack[-1][1]
    if not inside:
        return False
    last = inside[-1].text
    if last in ("+", "-") and inside[-2:][0].text in ("^", "_"):  # the label of ‖x^+‖
        return True
    is_times = last == "*" and _BARS[text] == r"\lvert" and inside[-2:][0].text not in "^_"
    return not (last in _EXPECT_MORE or is_times or last.lstrip("\\") in FUNCTION_NAMES)


def _is_doubled(cursor: Cursor, stack: list[_Open]) -> bool:
    """`||w||` is a norm, but `|S||A|` is a product."""
    return cursor.text() == "|" and cursor[0].gap == Gap.NONE and not _closes("|", stack)


def _closed(closing: Lexeme, stack: list[_Open]) -> Lexeme:
    wanted = _OPENERS.get(closing.text) or _BARS[closing.text]
    # A lone bar inside brackets only separates, as in KL(p \| q).
    while len(stack) > 1 and stack[-1][0].text in _BARS and _kind(stack[-1][0]) != wanted:
        bar, inside = stack.pop()
        stack[-1][1].extend([bar, *inside])
    if not stack:
        raise closing.place.error(f"'{closing.text}' closes nothing.")
    opening, inside = stack.pop()
    if _kind(opening) != wanted:
        raise opening.place.error(
            f"'{opening.text}' is never closed; '{closing.text}' comes first, at {closing.place}."
        )
    return replace(opening, text=wanted, inside=tuple(inside))
