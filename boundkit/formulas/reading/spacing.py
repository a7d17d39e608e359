"""Drop the LaTeX that only affects how a formula looks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .lexemes import Cursor, Gap, Lexeme
from .vocabulary import RELATIONS, words

_SPACES = (
    dict.fromkeys([*words(r"\, \; \: \> ~ \enspace \thinspace"), "\\ ", "\\\n"], Gap.VISIBLE)
    | dict.fromkeys(words(r"\quad \qquad \\ & \newline \cr"), Gap.BREAK)
    | dict.fromkeys(
        words(
            r"""\! \/ \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits
            \nonumber \notag \mathopen \mathclose \mathop \mathord \mathbin \mathrel \ensuremath
            \boxed \smash \allowbreak \xspace \protect \relax \mathstrut \strut \small \tiny
            \footnotesize \scriptsize \large \Large \normalfont \qedhere \middle \bgroup \egroup
            \aftergroup \mathinner \mathpunct"""
        ),
        Gap.NONE,
    )
)
_WITH_AN_ARGUMENT = words(
    r"\label \tag \hspace \vspace \mspace \phantom \vphantom \hphantom \color \textcolor"
)
_WITH_AN_OPTION = words(r"\\ \smash \color \textcolor \begin")
_DELIMITERS = words(r"$ \( \) \[ \]")
_ENVIRONMENTS = words(
    "equation align aligned alignat flalign gather gathered multline split eqnarray math "
    "displaymath dmath subequations"
)
_SIZE = re.compile(r"\\(?:m?(left|right)|[bB]igg?([lrm]?))")
_BRACKETS = {r"\lbrace": r"\{", r"\rbrace": r"\}", r"\lbrack": "[", r"\rbrack": "]"}
_BARS = {"|": "vert", r"\vert": "vert", r"\|": "Vert", r"\Vert": "Vert"}
_SIZEABLE = words(r"( ) [ ] \{ \} / .") | set(_BRACKETS) | set(_BARS)


def without_layout(lexemes: list[Lexeme]) -> list[Lexeme]:
    kept = list(_kept(Cursor(lexemes)))
    while kept and kept[-1].text in {*_DELIMITERS, *".,;"}:
        kept.pop()
    start = next((i for i, lexeme in enumerate(kept) if lexeme.text not in _DELIMITERS), 0)
    for lexeme in kept[start:]:
        if lexeme.text in _DELIMITERS:
            raise lexeme.place.error("give one formula, with no text round it.")
    return kept[start:]


def _kept(cursor: Cursor) -> Iterator[Lexeme]:
    gap = Gap.NONE
    while cursor:
        lexeme = cursor.popleft()
        gap = max(gap, lexeme.gap)
        if lexeme.text in _SPACES:
            gap = max(gap, _SPACES[lexeme.text])
            _skip_option(lexeme, cursor)
            if cursor.text() == "{" and cursor.text(1) == "}" and cursor.text(2) not in ("^", "_"):
                del cursor[1], cursor[0]  # \mathopen{}
        elif not _dropped(lexeme, cursor):
            yield replace(lexeme, text=_BRACKETS.get(lexeme.text, lexeme.text), gap=gap)
            gap = Gap.NONE


def _dropped(lexeme: Lexeme, cursor: Cursor) -> bool:
    """Whether a lexeme is only layout. If so, what belongs to it is taken off the cursor too."""
    if size := _SIZE.fullmatch(lexeme.text):
        _unsize(cursor, (size[1] or size[2])[:1])
    elif lexeme.text == "{" and _SIZE.fullmatch(cursor.text()) and cursor.text(2) == "}":
        del cursor[2]  # {\big (}
    elif lexeme.text in _WITH_AN_ARGUMENT:
        cursor.skip("*")
        _skip_option(lexeme, cursor)
        cursor.balanced(lexeme)
    elif lexeme.text in (r"\begin", r"\end"):
        name = "".join(part.text for part in cursor.balanced(lexeme)).removesuffix("*")
        if name not in _ENVIRONMENTS:
            raise lexeme.place.error(f"the environment '{name}' does not hold a single formula.")
        if (lexeme.text, name) == (r"\begin", "alignat"):
            cursor.balanced(lexeme)
        elif (
            lexeme.text == r"\begin" and cursor.text(1) in ("t", "b", "c") and cursor.text(2) == "]"
        ):
            _skip_option(lexeme, cursor)
    elif lexeme.text in (r"\stackrel", r"\overset", r"\underset"):
        cursor.balanced(lexeme)
        sign = cursor.balanced(lexeme)
        if len(sign) != 1 or sign[0].text not in RELATIONS:
            raise lexeme.place.error(f"{lexeme.text} is read only over a relation.")
        cursor.appendleft(sign[0])
    else:
        return False
    return True


def _skip_option(command: Lexeme, cursor: Cursor) -> None:
    r"""The [b] of `\smash[b]` is no factor."""
    if command.text in _WITH_AN_OPTION and cursor.text() == "[" and cursor[0].gap == Gap.NONE:
        cursor.balanced(command, "[", "]")


def _unsize(cursor: Cursor, side: str) -> None:
    r"""Leave the bare bracket. A bar keeps its side: `\left|` is `\lvert`."""
    if cursor.text() == "{" and cursor.text(1) in _SIZEABLE and cursor.text(2) == "}":
        del cursor[2], cursor[0]  # \big{(}
    if cursor.text() in _BARS and side in ("l", "r"):
        cursor[0] = replace(cursor[0], text=rf"\{side}{_BARS[cursor.text()]}")
    elif cursor.text().startswith("."):
        dot = cursor.popleft()
        if dot.text != ".":  # \left.2, which was scanned as a decimal
            cursor.appendleft(replace(dot, text=dot.text[1:]))
