"""LaTeX maths on one line of a terminal. Whatever has no faithful plain form stays LaTeX."""

import re
from collections import deque
from functools import cache
from typing import Any

from .tex import ACCENT_MARKS, only_typesets, with_commands_for_symbols

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
# What pylatexenc leaves out or spells oddly.
_SIGNS = {
    "|": "‖", "lVert": "‖", "rVert": "‖", "Vert": "‖", "lvert": "|", "rvert": "|", "vert": "|",
    "le": "≤", "ge": "≥", "ne": "≠", "implies": "⇒", "iff": "⇔", "succeq": "⪰", "preceq": "⪯",
    "colon": ":", "star": "*", "top": "T", "lor": "∨", "land": "∧", "lbrace": "{", "rbrace": "}",
    "{": "{", "}": "}", "%": "%", "#": "#", "&": "&", "_": "_", "\\": "; ", "neg": "¬", "bot": "⊥",
    **dict.fromkeys(["quad", "qquad", ",", ";", ":", " "], " "),
}  # fmt: skip
_WORDS = re.compile(
    r"(arc)?(sin|cos|tan|cot)h?|sec|csc|arg|det|deg|dim|exp|gcd|inf|ker|lg|lim(inf|sup)?|ln|log"
    r"|max|min|Pr|sup"
)
_LOOKS_ONLY = re.compile(
    r"left|right|middle|[bB]igg?[lr]?|(no)?limits|(display|text)style|rm|math(open|close)|!"
)
_UPRIGHT = re.compile(r"text[a-z]*|math(rm|it|sf|tt|op|bin|rel)|operatorname")
_ALPHABETS = ("mathbb", "mathcal", "mathbf", "mathfrak")
_WIDE_ACCENTS = {"widehat": "hat", "widetilde": "tilde", "overline": "bar"}
_SPACED = re.compile("[≤≥≲≳≍⪯⪰∈∨∧⇒⇔]")
_ONE_PIECE = re.compile(r"[\w^.\u0300-\u036f]+")
_FUNCTION_AT_END = re.compile(r"(log|ln|exp|sin|cos|tan)\s*$")
_FACTOR_AT_START = re.compile(r"[\w(\[|]|\\(\||lVert|left|sum|int|sqrt|log|[td]?frac|math|binom)")


class _NoPlainFormError(Exception):
    pass


def as_unicode(latex: str) -> str:
    """Maths made readable in a terminal, or as it was written if something would be lost."""
    maths = latex.strip("$")
    if "\\" not in latex or not only_typesets(with_commands_for_symbols(maths)):
        return latex
    try:
        text = _sequence(deque(_TOKEN.findall(maths)))
    except (_NoPlainFormError, RecursionError):
        return latex
    text = " ".join(_SPACED.sub(r" \g<0> ", text).split())
    return re.sub(r"(?<=[(\[]) | (?=[)\]])", "", text)


def _sequence(tokens: deque[str], closing: str = "}") -> str:
    text = ""
    while tokens and (token := tokens.popleft()) != closing:
        piece = _piece(token, tokens, text)
        text = (
            text.rstrip() if piece[:1] in ("^", "_", "(") and _ends_in_word(text) else text
        ) + piece
    return text


def _ends_in_word(text: str) -> bool:
    return bool(_WORDS.fullmatch(re.split(r"[^A-Za-z]", text.rstrip())[-1]))


def _piece(token: str, tokens: deque[str], before: str = "") -> str:
    if token == "{":
        return _sequence(tokens)
    if token in ("^", "_"):
        return _script(token, tokens)
    if not token.startswith("\\"):
        return " " if token in ("&", "~") else token
    name = token[1:]
    if _WORDS.fullmatch(name):
        return f"{' ' * before[-1:].isalnum()}{name} "
    if _LOOKS_ONLY.fullmatch(name):
        if name in ("left", "right") and _next(tokens) == ".":
            tokens.popleft()
        return ""
    if name in ("frac", "tfrac", "dfrac"):
        text = "/".join(_grouped(_argument(tokens)) for _ in range(2))
        # On one line, log a/b and 1/n x would say something else.
        after = _next(tokens)
        crowded = _FUNCTION_AT_END.search(before) or before.rstrip().endswith("/")
        if _is_factor(after) and tokens[0].isspace():
            tokens.popleft()
        return f"({text})" if crowded or after == "^" or _is_factor(after) else text
    return _with_arguments(name, tokens) or _sign(name, tokens)


def _with_arguments(name: str, tokens: deque[str]) -> str | None:
    if name in ("binom", "tbinom", "dbinom"):
        return f" binom({_argument(tokens)}, {_argument(tokens)})"
    if name == "sqrt":
        if _next(tokens) != "[":
            return f"√({_argument(tokens)})"
        while tokens.popleft() != "[":
            pass
        index = _sequence(tokens, "]")
        return f" root({_argument(tokens)}, {index})"
    if (accent := _WIDE_ACCENTS.get(name, name)) in ACCENT_MARKS:
        under = _argument(tokens)
        return under + ACCENT_MARKS[accent] if len(under) == 1 else f" {name}({under})"
    if name in _ALPHABETS:
        letters = _argument(tokens)
        styled = _pylatexenc().latex_to_text(rf"\{name}{{{letters}}}") if letters.isalnum() else ""
        if styled in ("", letters):
            raise _NoPlainFormError
        return styled
    if _UPRIGHT.fullmatch(name):
        if _next(tokens) == "*":
            tokens.popleft()
        return _argument(tokens, strip=False) or " "
    return None


def _sign(name: str, tokens: deque[str]) -> str:
    sign = _SIGNS.get(name) or _symbol(name)
    if name not in _SIGNS and (len(sign) != 1 or name == "not"):
        raise _NoPlainFormError
    # The space that ends a command's name does not show, but one before a sign does.
    if name.isalpha() and tokens and tokens[0].isspace() and _next(tokens) not in "+-=<>":
        tokens.popleft()
    return sign


def _script(mark: str, tokens: deque[str]) -> str:
    text = _argument(tokens)
    is_word = mark == "_" and text.isalnum()
    text = text if len(text) == 1 or text.isdigit() or is_word else f"({text})"
    # Without a space, x_{i}y would read as one long index.
    runs_on = text[-1:].isalnum() and bool(tokens) and tokens[0][:1].isalnum()
    return mark + text + " " * runs_on


def _argument(tokens: deque[str], *, strip: bool = True) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    if not tokens:
        raise _NoPlainFormError
    token = tokens.popleft()
    space = [tokens[0]] if tokens and tokens[0].isspace() and token != "{" else []
    text = _piece(token, tokens)
    if space and not (tokens and tokens[0].isspace()):
        tokens.extendleft(space)
    return text.strip() if strip else text


def _next(tokens: deque[str]) -> str:
    return next((token for token in tokens if not token.isspace()), "$")


def _is_factor(token: str) -> bool:
    name = token[1:]
    is_letter = token.startswith("\\") and _symbol(name).isalpha()
    return is_letter or name in ACCENT_MARKS or bool(_FACTOR_AT_START.match(token))


def _grouped(text: str) -> str:
    return text if _ONE_PIECE.fullmatch(text) else f"({text})"


@cache
def _symbol(name: str) -> str:
    """The character of a command that takes no argument; otherwise nothing."""
    is_bare = name.isalpha() and only_typesets(f"\\{name}")
    return _pylatexenc().latex_to_text(f"\\{name}").strip() if is_bare else ""


@cache
def _pylatexenc() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
