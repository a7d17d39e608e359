"""Put the lexemes of a name back together as LaTeX, with its macros expanded."""

from collections.abc import Iterable, Sequence

from ...display.tex import only_typesets
from ..names import symbol_latex
from ..written import WrittenSymbol
from .lexemes import Gap, Lexeme
from .vocabulary import ACCENT_COMMANDS, LETTER_FONTS, ROUND

_FENCES = {
    "(": ("(", ")"),
    "[": ("[", "]"),
    "{": ("{", "}"),
    r"\{": (r"\{", r"\}"),
    r"\lVert": (r"\|", r"\|"),
    r"\lvert": ("|", "|"),
    r"\lfloor": (r"\lfloor ", r"\rfloor "),
    r"\lceil": (r"\lceil ", r"\rceil "),
    r"\langle": (r"\langle ", r"\rangle "),
}
# Switches, and the fonts of other packages, as the commands that amsmath and amssymb have.
_FONTS = {
    r"\rm": r"\mathrm", r"\sf": r"\mathsf", r"\tt": r"\mathtt", r"\it": r"\mathit",
    r"\cal": r"\mathcal", r"\bf": r"\mathbf", r"\bm": r"\boldsymbol", r"\mathscr": r"\mathcal",
    r"\mathds": r"\mathbb", r"\mathbbm": r"\mathbb", r"\mbox": r"\text", r"\hbox": r"\text",
}  # fmt: skip


def written_symbol(name: str, lexemes: Sequence[Lexeme], function: str = "") -> WrittenSymbol:
    """Plain text keeps no form of its own, except between the bars of a norm."""
    if not (lexemes[0].place.source.is_latex or lexemes[0].text == r"\lVert"):
        return WrittenSymbol(name, function=function)
    latex = as_latex(lexemes)
    return WrittenSymbol(name, latex if only_typesets(latex) else "", function, look=_look(lexemes))


def as_latex(lexemes: Iterable[Lexeme]) -> str:
    text, after_command = "", False
    for lexeme in lexemes:
        piece = _piece(lexeme)
        if text.endswith(("_", "^")) and lexeme.inside is None and len(lexeme.text) > 1:
            piece = piece if piece == lexeme.text and lexeme.is_command else f"{{{piece}}}"
        spaced = (text and lexeme.gap > Gap.NONE) or (after_command and piece[0].isalpha())
        text += " " * bool(spaced) + piece
        after_command = piece.startswith("\\") and piece[-1].isalpha()
    return text


def _piece(lexeme: Lexeme) -> str:
    if lexeme.inside is not None:
        opening, closing = _FENCES[lexeme.text]
        return opening + as_latex(lexeme.inside) + closing
    is_letter = lexeme.is_word or lexeme.is_number or lexeme.is_command
    if lexeme.font and is_letter and lexeme.text not in ACCENT_COMMANDS:
        letters = lexeme.text.replace("_", r"\_")
        return f"{_FONTS.get(lexeme.font, lexeme.font)}{{{letters}}}"
    if lexeme.text in ("min", "max"):
        return "\\" + lexeme.text
    return symbol_latex(lexeme.text) if lexeme.is_word else lexeme.text


def _look(lexemes: Iterable[Lexeme], depth: int = 0) -> str:
    r"""What tells \mathcal{N} from N, and ‖x - (y + z)‖ from ‖x - y + z‖."""
    marks = []
    for lexeme in lexemes:
        if lexeme.inside is not None:
            groups = any(each.text in "+-/" for each in lexeme.inside)
            inner = _look(lexeme.inside, depth + 1)
            marks.append(f"({inner})" if depth and groups and lexeme.text in ROUND else inner)
        elif lexeme.text in "+-/":
            marks.append(lexeme.text)
        elif lexeme.font in LETTER_FONTS and lexeme.text not in ACCENT_COMMANDS:
            marks.append(_FONTS.get(lexeme.font, lexeme.font))
    return "".join(marks)
