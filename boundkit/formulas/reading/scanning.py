"""Decide the dialect of a text, and cut it into lexemes."""

import re
from collections.abc import Iterator

from ...errors import FormulaError
from ..limits import MAX_CHARACTERS
from ..written import Ambiguity
from .lexemes import Gap, Lexeme, Place, Source
from .unicode import COMBINING, SUBSCRIPTS, SUPERSCRIPTS, as_latex

_MARK = f"[{''.join(COMBINING)}]"
_LETTER = rf"(?:[A-Za-zÀ-ÖØ-öø-ɏ\u0400-\u04ff\u3040-\u9fff](?!{_MARK}))"
_SPACE = r"(?P<space>[\s\u200b\u2061\u2062\ufeff]+)"
_REST = rf"->|<=|>=|==|:=|!=|\*\*(?!\}})|[{SUPERSCRIPTS}]+|[{SUBSCRIPTS}]+|.{_MARK}*"
_LATEX = re.compile(
    rf"{_SPACE}|(?P<comment>%[^\n]*)|\\[A-Za-z]+|\\."
    r"|(?<![A-Za-z^_])[0-9]+(?:\.[0-9]+)?e[-+]?[0-9]+|[0-9]*\.[0-9]+|[0-9]+"
    rf"|{_REST}",
    re.DOTALL,
)
_PLAIN = re.compile(
    rf"{_SPACE}|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|<~|>~|O~(?=\()"
    rf"|(?P<word>(?:(?<![^\s(,*/+^-])_+)?{_LETTER}(?:_*(?:{_LETTER}|[0-9]))*(?:_+(?![\w({{*]))?)"
    rf"|{_REST}",
    re.DOTALL,
)
_DIGRAPHS = {"**": "^", "O~": "Otilde", "->": r"\to"}
_TIMES = re.compile(r"(?<![\^_])(?<![\^_]\{)\*(?![‖|])")
_PAPER_HABITS = re.compile(
    r"[√∛·⋅×∧∨Α-ω" + SUPERSCRIPTS + SUBSCRIPTS + "]"  # Unicode mathematics
    r"|(?<!\w)(?:[OÕ𝒪]\W?|Omega|Theta)\("  # an order
    r"|[\w)] +(?!and\b)(?<!\band )\w|\)[\w(]|(?<![\w.])[0-9]+(?![eE][-+]?[0-9])[A-Za-z]"  # 2n, n d
)
# What Python makes of "\frac", "\beta", "\tau", "\alpha", "\vee", "\rho" or "\nabla" without the r.
_LOST_BACKSLASH = re.compile(
    r"[\a\b\f\v]|\r(?=[A-Za-z])|\n(?:abla|orm|eq|otin|icefrac|ewcommand|onumber)"
    r"|\t(?:au|heta|ilde|imes|frac|ext|binom|riangle|(?:op|o|r|an|anh)(?![A-Za-z]))"
)
_FRACTION_IN_EXPONENT = re.compile(r"(?:\^|\*\*)(-?(?:1/[0-9]|2/3|3/4|3/2))(?![0-9.])")


def source_of(text: str, flipped: Ambiguity | None = None) -> Source:
    """A backslash or a dollar makes a text LaTeX; so does `^{` or `_{`, unless `*` multiplies."""
    if len(text) > MAX_CHARACTERS:
        raise FormulaError(
            f"The formula has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}."
        )
    multiplies = bool(_TIMES.search(text))
    is_latex = "\\" in text or "$" in text or (not multiplies and bool(re.search(r"[\^_]\{", text)))
    if flipped is Ambiguity.FRACTION_IN_EXPONENT:
        text = _FRACTION_IN_EXPONENT.sub(r"^{\1}" if is_latex else r"^(\1)", text)
    on_paper = not multiplies and bool(_PAPER_HABITS.search(text))
    source = Source(text, is_latex, on_paper, flipped=flipped)
    if lost := _LOST_BACKSLASH.search(text):
        raise Place(source, lost.start()).error(
            'a backslash became a control character. In Python, write LaTeX as r"...".'
        )
    if lost := re.search(r"\nu(?![A-Za-z])", text):
        Place(source, lost.end() - 1).doubt(
            r'read a new line and u, which may have been \nu. In Python, write LaTeX as r"...".'
        )
    if slip := _FRACTION_IN_EXPONENT.search(text):
        Place(source, slip.start()).doubt(
            f"only {slip[1][:-2]} was read as the exponent; for {slip[1]}, add brackets.",
            Ambiguity.FRACTION_IN_EXPONENT,
        )
    return source


def scan(source: Source) -> Iterator[Lexeme]:
    gap = Gap.NONE
    for found in (_LATEX if source.is_latex else _PLAIN).finditer(source.text):
        text, place = found[0], Place(source, found.start())
        if found.lastgroup == "space":
            gap = Gap.TYPED if source.is_latex else Gap.VISIBLE
        elif found.lastgroup == "comment":
            if text.strip("% "):
                place.warn(f"'{text:.40}' is a comment in LaTeX, and was left out.")
        else:
            for piece in [text] if _is_in_a_word(found) else _translated(text):
                yield Lexeme(piece, place, gap)
                gap = Gap.NONE


def _is_in_a_word(found: re.Match[str]) -> bool:
    """Alone, ñ is an n with a tilde; in tamaño it is a letter."""
    if found.lastgroup == "word":
        return len(found[0]) > 1
    before = found.string[found.start() - 1 : found.start()]
    return found[0] != "Õ" and bool(re.fullmatch(f"{_LETTER}{{2}}", before + found[0]))


def _translated(text: str) -> list[str]:
    if text in _DIGRAPHS:
        return [_DIGRAPHS[text]]
    latex = None if text.isascii() or text[0] == "\\" else as_latex(text)
    if latex is None:
        return [text]
    return [found[0] for found in _LATEX.finditer(latex) if found.lastgroup is None] or [text]
