"""Read a symbol with its accents, marks and subscripts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..names import LETTERS, VARIANTS
from ..reading.lexemes import Cursor, Lexeme
from ..reading.vocabulary import ACCENT_COMMANDS, STARS, WORD_FONTS
from . import lexicon

_SCRIPT_FONTS = (r"\mathcal", r"\mathscr", r"\mathfrak", r"\cal")
_LABELS = {"+": "plus", "-": "minus", "'": "prime", r"\prime": "prime"} | dict.fromkeys(
    STARS, "star"
)
_LABEL_WORDS = ("min", "max", "infty", "perp", "inf", "sup")
_TAKE_ARGUMENTS = {r"\frac": 2, r"\tfrac": 2, r"\dfrac": 2, r"\sqrt": 1} | dict.fromkeys(
    ACCENT_COMMANDS, 1
)


@dataclass
class WrittenSymbol:
    name: str
    latex: str
    first: Lexeme
    subscript: tuple[Lexeme, ...] = ()  # indices, yet to be parsed
    power: tuple[Lexeme, Lexeme] | None = None  # the caret and what follows it


def word_of(lexeme: Lexeme) -> str:
    r"""`\log` and `log` are one word."""
    return lexeme.text[1:] if lexeme.is_command else lexeme.text


def starts_symbol(lexeme: Lexeme) -> bool:
    if lexeme.is_command:
        return word_of(lexeme) in {*LETTERS, *VARIANTS} or lexeme.text in ACCENT_COMMANDS
    return lexeme.is_word


def take_script(mark: Lexeme, cursor: Cursor) -> Lexeme:
    """What follows ^ or _, in braces. Plain text has x^10, x^-1 and x^(a+b) too."""
    if not cursor:
        raise mark.place.error(f"'{mark.text}' needs something after it.")
    is_plain = not mark.place.source.is_latex
    if cursor.text() == "{" or (cursor.text() == "(" and (is_plain or mark.text == "^")):
        script = cursor.popleft()
        return replace(script, text="{")
    taken = []
    if cursor.text() == "-" and len(cursor) > 1 and not cursor[1].gap and mark.text == "^":
        taken.append(cursor.popleft())
    if cursor[0].is_number:  # x^10 prints as x¹0, which nobody means; x^23^y is too rare
        taken.append(cursor.popleft())
    else:
        taken.append(first := cursor.popleft())
        taken += [cursor.argument(first) for _ in range(_TAKE_ARGUMENTS.get(first.text, 0))]
        if (
            is_plain
            and first.text in lexicon.FUNCTIONS
            and cursor.text() == "("
            and mark.text == "^"
        ):
            taken.append(cursor.popleft())
        while is_plain and mark.text == "_" and cursor.text() in tuple("ijk") and not cursor[0].gap:
            taken.append(cursor.popleft())
        if is_plain and mark.text == "^" and cursor.text() == "_" and first.is_word:
            taken += [cursor[0], take_script(cursor.popleft(), cursor)]
    if is_plain and mark.text == "^" and cursor.text() == "^":
        taken += [cursor[0], take_script(cursor.popleft(), cursor)]
    return replace(taken[0], text="{", inside=tuple(taken), font="")


def take_symbol(first: Lexeme, cursor: Cursor) -> WrittenSymbol:
    symbol = _stem(first, cursor)
    while cursor:
        if cursor.text() == "'":
            cursor.popleft()
            symbol.name, symbol.latex = symbol.name + "_prime", symbol.latex + "'"
        elif cursor.text() == "_" and not symbol.subscript:
            _add_subscript(symbol, take_script(cursor.popleft(), cursor).items)
        elif cursor.text() == "^" and symbol.power is None:
            mark = cursor.popleft()
            _add_superscript(symbol, mark, take_script(mark, cursor))
        elif _is_plain_suffix(symbol, cursor):
            suffix = cursor.popleft()
            if suffix.is_number:
                symbol.subscript = (suffix,)
            else:
                symbol.name, symbol.latex = symbol.name + "_star", symbol.latex + "^*"
        else:
            break
    return symbol


def _is_plain_suffix(symbol: WrittenSymbol, cursor: Cursor) -> bool:
    """x1 is x_1, and x* is x^* where no factor follows."""
    if cursor[0].gap or symbol.first.place.source.is_latex or symbol.power or symbol.subscript:
        return False
    following = cursor.text(1)
    ends = following in ("", "+", ",", r"\in", "in", "is", *lexicon.SIGNS)
    return cursor.text().isdigit() or (
        cursor.text() == "*" and (ends or (following == "-" and bool(cursor[1].gap)))
    )


def _stem(first: Lexeme, cursor: Cursor) -> WrittenSymbol:
    if first.text in ACCENT_COMMANDS:
        inside = Cursor(cursor.argument(first).items)
        if not inside or not starts_symbol(inside[0]):
            raise first.place.error(f"{first.text} is read only over a symbol.")
        symbol = take_symbol(inside.popleft(), inside)
        if inside or symbol.power:
            raise first.place.error(f"{first.text} is read only over a single symbol.")
        symbol.name += "_" + ACCENT_COMMANDS[first.text]
        symbol.latex = f"{first.text}{{{symbol.latex}}}"
        return symbol
    word = "epsilon" if first.text == "eps" else word_of(first)
    is_greek = word in LETTERS or word in VARIANTS
    latex = rf"\{word}" if is_greek else word if len(word) == 1 else _upright(word)
    if first.font in (*_SCRIPT_FONTS, *lexicon.BLACKBOARD):
        font = r"\mathbb" if first.font in lexicon.BLACKBOARD else r"\mathcal"
        return WrittenSymbol(f"{word}_{font[5:]}", f"{font}{{{latex}}}", first)
    return WrittenSymbol(VARIANTS.get(word, word), latex, first)


def _upright(word: str) -> str:
    return rf"\mathrm{{{word}}}".replace("_", r"\_")


def label_of(script: Sequence[Lexeme]) -> str | None:
    """The name of a script that only tells symbols apart, as in x_max or x^*."""
    while len(script) == 1 and script[0].text == "{":
        script = script[0].items
    if script and all(lexeme.text in _LABELS for lexeme in script):
        return "_".join(_LABELS[lexeme.text] for lexeme in script)
    if len(script) != 1 or not (script[0].is_word or script[0].is_command):
        return None
    word = word_of(script[0])
    is_word = len(word) > 1 and word not in LETTERS and not script[0].is_command
    return word if is_word or word in _LABEL_WORDS or script[0].font in WORD_FONTS else None


def _label_latex(label: str) -> str:
    marks = {"plus": "+", "minus": "-", "star": "*", "prime": r"\prime "}
    if all(part in marks for part in label.split("_")):
        return "".join(marks[part] for part in label.split("_"))
    return rf"\{label}" if label in _LABEL_WORDS else _upright(label)


def _add_subscript(symbol: WrittenSymbol, script: tuple[Lexeme, ...]) -> None:
    if not script:
        raise symbol.first.place.error("the subscript is empty.")
    if label := label_of(script):
        symbol.name += "_" + label
        symbol.latex += f"_{{{_label_latex(label)}}}"
    else:
        symbol.subscript = script


def _add_superscript(symbol: WrittenSymbol, mark: Lexeme, script: Lexeme) -> None:
    items, label = script.items, label_of(script.items)
    if label and not re.fullmatch("[Tte]|pi", label) and label not in lexicon.SPELT_OUT:
        symbol.name += "_" + label
        symbol.latex += f"^{{{_label_latex(label)}}}"
    elif len(items) == 1 and items[0].text == "(" and _is_like_an_index(items[0].items, symbol):
        comma = (replace(mark, text=","),) if symbol.subscript else ()
        symbol.subscript = (*items[0].items, *comma, *symbol.subscript)
    else:
        symbol.power = mark, script


def _is_like_an_index(inside: tuple[Lexeme, ...], symbol: WrittenSymbol) -> bool:
    """x^{(t+1)} is an iterate, but e^{(t+1)} and x^{(p-1)} are powers."""
    text = "".join(lexeme.text for lexeme in inside)
    return symbol.name != "e" and bool(re.fullmatch(r"\d+|[ijkstT]([-+]\d)?", text))
