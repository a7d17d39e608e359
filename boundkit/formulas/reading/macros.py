"""Collect the macros of a LaTeX preamble, and expand them within a budget."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from ...errors import FormulaError
from .lexemes import Cursor, Lexeme, Source
from .scanning import scan
from .vocabulary import USUAL_MACROS, words

_MAX_PREAMBLE = 500_000
_MAX_EXPANSION = 20_000
_NEW_COMMANDS = words(r"\newcommand \renewcommand \providecommand \DeclareRobustCommand")
_DEFS = words(r"\def \gdef \edef")
_DEFINERS = _NEW_COMMANDS | _DEFS | words(r"\let \DeclareMathOperator \DeclarePairedDelimiter")
# Preambles redefine these for their looks alone, in TeX far beyond what is read here.
_KEPT = words(r"\left \right \frac \sqrt \bar \overline \widebar \widehat \widetilde \widecheck")


@dataclass(frozen=True)
class Macro:
    body: Sequence[Lexeme]
    arguments: int = 0
    default: Sequence[Lexeme] | None = None  # of the first argument, which is then optional
    sized: bool = False  # takes a star or a size such as [\big] first
    final: bool = False  # \let to a command of LaTeX's own, which later macros do not change


def expand(lexemes: Iterable[Lexeme], preamble: str | None) -> list[Lexeme]:
    """Replace each macro by its body. A formula may hold definitions of its own."""
    if not isinstance(preamble, str | None):
        raise FormulaError(f"macros is the text of a preamble, not {type(preamble).__name__}.")
    macros = dict(_definitions(preamble or ""))
    cursor, expanded, spent = Cursor(lexemes), [], 0
    while cursor:
        lexeme = cursor.popleft()
        if lexeme.text in _DEFINERS:
            _define(lexeme, cursor, macros)
        elif lexeme.text not in macros:
            expanded.append(lexeme)
        elif macros[lexeme.text].final:
            expanded.append(replace(lexeme, text=macros[lexeme.text].body[0].text))
        else:
            body = _called(macros[lexeme.text], lexeme, cursor)
            spent += len(body) + 1
            if spent > _MAX_EXPANSION:
                raise _endless(lexeme)
            cursor.push(body, lexeme.gap)
    return expanded


def _endless(call: Lexeme) -> FormulaError:
    return call.place.error(
        f"the macro {call.text} uses itself, or expands to more than {_MAX_EXPANSION:,} parts."
    )


@lru_cache(maxsize=8)
def _definitions(preamble: str) -> dict[str, Macro]:
    if len(preamble) > _MAX_PREAMBLE:
        raise FormulaError(f"The macros may have at most {_MAX_PREAMBLE:,} characters.")
    macros: dict[str, Macro] = {}
    usual = dict(_definitions("")) if preamble else {}
    cursor = Cursor(scan(Source(preamble or USUAL_MACROS, is_latex=True)))
    while cursor:
        lexeme = cursor.popleft()
        if lexeme.text in _DEFINERS:
            # A formula that needs a macro which cannot be read is refused where it uses it.
            with suppress(FormulaError):
                _define(lexeme, cursor, macros)
    return usual | macros


def _define(definer: Lexeme, cursor: Cursor, macros: dict[str, Macro]) -> None:
    cursor.skip("*")
    name = "".join(lexeme.text for lexeme in cursor.balanced(definer))
    if definer.text in _NEW_COMMANDS:
        macro = _new_command(definer, cursor)
    elif definer.text in _DEFS:
        macro = _def(definer, cursor)
    elif definer.text == r"\let":
        cursor.skip("=")
        target = cursor.argument(definer)
        macro = macros.get(target.text, Macro([target], final=True))
    elif definer.text == r"\DeclareMathOperator":
        opening, closing = _like(definer, r"\operatorname", "{"), _like(definer, "}")
        macro = Macro([*opening, *cursor.balanced(definer), *closing])
    else:
        opening = [*_like(definer, r"\left"), *cursor.balanced(definer)]
        closing = [*_like(definer, r"\right"), *cursor.balanced(definer)]
        macro = Macro([*opening, *_like(definer, "#", "1"), *closing], 1, sized=True)
    already = definer.text == r"\providecommand" and name in macros
    if name.startswith("\\") and name not in _KEPT and not already:
        macros[name] = macro


def _like(model: Lexeme, *texts: str) -> list[Lexeme]:
    return [Lexeme(text, model.place) for text in texts]


def _optional(command: Lexeme, cursor: Cursor) -> list[Lexeme] | None:
    return cursor.balanced(command, "[", "]") if cursor.text() == "[" else None


def _new_command(definer: Lexeme, cursor: Cursor) -> Macro:
    count = "".join(lexeme.text for lexeme in _optional(definer, cursor) or ()) or "0"
    if count not in tuple("0123456789"):
        raise definer.place.error("a macro takes from 0 to 9 arguments.")
    default = _optional(definer, cursor)
    return Macro(cursor.balanced(definer), int(count), default)


def _def(definer: Lexeme, cursor: Cursor) -> Macro:
    count = 0
    while cursor.skip("#") and cursor.skip(str(count + 1)):
        count += 1
    if cursor.text() != "{":
        raise definer.place.error(r"a \def may only have the plain arguments #1, #2 and so on.")
    return Macro(cursor.balanced(definer), count)


def _called(macro: Macro, call: Lexeme, cursor: Cursor) -> list[Lexeme]:
    """The body with its arguments filled in. Errors in the body point at the call."""
    if macro.sized and not cursor.skip("*"):
        _optional(call, cursor)
    arguments = []
    if macro.default is not None:
        given = _optional(call, cursor)
        default = [replace(lexeme, place=call.place) for lexeme in macro.default]
        arguments.append(default if given is None else given)
    arguments += [cursor.balanced(call) for _ in range(macro.arguments - len(arguments))]
    template, body = Cursor(macro.body), []
    while template:
        lexeme = template.popleft()
        if lexeme.text != "#":
            body.append(Lexeme(lexeme.text, call.place, lexeme.gap))
            continue
        index = template.argument(call).text
        if index not in tuple("123456789"[: len(arguments)]):
            raise call.place.error(f"the macro {call.text} has no argument #{index}.")
        body += arguments[int(index) - 1]
        if len(body) > _MAX_EXPANSION:
            raise _endless(call)
    return body
