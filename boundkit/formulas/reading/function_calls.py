"""Decide what a name means when something follows it: tr Σ, λ_min(Σ), f(n) or k(1 + d)."""

import re
from collections.abc import Sequence

from ...errors import FormulaError, unknown_name
from ..functions import FUNCTIONS
from ..names import FUNCTION_LETTERS, LETTERS
from ..written import Ambiguity
from .lexemes import Cursor, Gap, Lexeme
from .symbols import Name, only_name, spell, starts_name, take_name
from .vocabulary import (
    FRACTIONS,
    FUNCTION_NAMES,
    LATTICE,
    LETTER_FONTS,
    OPERATOR_NAMES,
    ORDERS,
    ROUND,
)

_SPECTRAL = re.compile(r"(lambda|sigma|s)_(min|max)")
_ORDER = re.compile(r"(O|Omega|Theta)(_?tilde|_star)?(_[A-Za-z]\w*)?")
_SEPARATORS = (",", ";", "|", r"\|", r"\mid")


def bracket_ahead(cursor: Cursor) -> Lexeme | None:
    """The visible bracket that comes next, also if braces hide it."""
    ahead = cursor.peek()
    while ahead is not None and ahead.text == "{" and len(ahead.items) == 1:
        ahead = ahead.items[0]
    return ahead if ahead is not None and ahead.text in ROUND else None


def order_of(name: Name, cursor: Cursor) -> str | None:
    """The direction of O, Ω or Θ before a bracket, followed by a tilde if it hides logarithms."""
    found = _ORDER.fullmatch(name.text)
    if not found or name.power or not (bracket_ahead(cursor) or cursor.text() == "{"):
        return None
    return ORDERS[found[1]] + ("~" if found[2] else "")


def is_gamma_function(name: Name, cursor: Cursor) -> bool:
    """Γ before a bracket with one argument, unless that is a matrix such as Σ."""
    bracket = bracket_ahead(cursor)
    if name.text != "Gamma" or name.first.font in LETTER_FONTS or bracket is None:
        return False
    texts = [lexeme.text for lexeme in bracket.items]
    return bracket.gap < Gap.BREAK and not {*_SEPARATORS, r"\Sigma", "Sigma"} & set(texts)


def applied_name(name: Name, cursor: Cursor) -> str:
    """The name of the symbol, with its argument if it takes one off the cursor."""
    bracket = bracket_ahead(cursor)
    if name.text in OPERATOR_NAMES and (argument := _operand(name, bracket, cursor)):
        return "_".join([OPERATOR_NAMES[name.text], *argument])
    if bracket is None or bracket.gap == Gap.BREAK:
        return name.text
    if name.text == "norm":
        return "_".join([*_spelt_argument(cursor.popleft()), "norm"])
    _refuse_if_vague(name)
    is_spectral = bool(_SPECTRAL.fullmatch(name.text))
    is_word = _is_word(name)
    if is_word and not name.first.place.source.is_latex:
        raise _unknown_function(name)
    # The brackets of (w^*)^2 only keep two superscripts apart.
    is_base = cursor.text(1) == "^" and any(item.text in ("^", "'") for item in bracket.items)
    if is_base or name.first.text == r"\lVert":
        return name.text
    if _holds_only_names(bracket.items) or (is_spectral and _is_matrix(bracket.items)):
        return _as_one_symbol(name, cursor, is_spectral)
    if is_word and cursor[0].gap < Gap.VISIBLE:
        raise _unknown_function(name)
    if is_spectral or _is_function_letter(name) or _looks_like_a_call(name, bracket, cursor):
        bracket.place.doubt(
            f"read {name.text}(...) as a product, not as a function's value. "
            "Write the product with its sign, or give the value a name."
        )
    return name.text


def _is_function_letter(name: Name) -> bool:
    return name.text.partition("_")[0] in FUNCTION_LETTERS or name.first.font in LETTER_FONTS


def _looks_like_a_call(name: Name, bracket: Lexeme, cursor: Cursor) -> bool:
    """A factor needs brackets only if it is a sum or has a power, which T(n/2) has not."""
    if bracket.gap >= Gap.VISIBLE:
        return False
    is_expectation = name.base in ("E", "P") and bracket.text == "["
    if is_expectation or name.first.text == "gamma":  # Python's name for Γ
        return True
    texts = [lexeme.text for lexeme in bracket.items]
    is_tall = texts[:1] and (texts[0] in FRACTIONS or texts[0].lstrip("\\") in FUNCTION_NAMES)
    is_needed = {"+", "-", r"\over", r"\choose", *LATTICE} & set(texts)
    return not (is_tall or is_needed or cursor.text(1) in ("^", "!", "_"))


def _operand(name: Name, bracket: Lexeme | None, cursor: Cursor) -> list[str]:
    is_trace = OPERATOR_NAMES[name.text] == "tr"
    if bracket is not None:
        is_sum = any(lexeme.text in ("+", "-") for lexeme in bracket.items)
        return [] if is_sum and not is_trace else _spelt_argument(cursor.popleft())
    is_operator = is_trace or name.first.is_command or name.first.font == r"\operatorname"
    if not cursor or not is_operator:
        return []
    if cursor.text() == "{":
        return _spelt_argument(cursor.popleft())
    if not starts_name(cursor[0]):
        return []
    argument = take_name(cursor.popleft(), cursor)
    if argument.power:
        name.first.place.doubt(f"read the power as inside {name.text}(...).")
    return [argument.text, *spell(argument.power)]


def _spelt_argument(bracket: Lexeme) -> list[str]:
    parts = spell([bracket])
    if not parts:
        raise bracket.place.error("there is no symbol in these brackets.")
    return parts


def _refuse_if_vague(name: Name) -> None:
    if name.text in ("o", "o_p", "o_P"):
        raise name.first.place.error("o(...) is a limit and has no value. Leave it out, or use O.")
    if name.text.lower() == "poly":
        raise name.first.place.error("poly(...) has no definite degree. Write the powers out.")


def _is_word(name: Name) -> bool:
    letter = name.base.partition("_")[0].rstrip("0123456789")
    return len(letter) > 1 and letter not in LETTERS and name.first.text != r"\lVert"


def _unknown_function(name: Name) -> FormulaError:
    message = unknown_name("function", name.text, FUNCTIONS)
    return name.first.place.error(f"u{message[1:]} For a product, write {name.text}*(...).")


def _holds_only_names(inside: Sequence[Lexeme]) -> bool:
    """Nobody brackets a lone factor, so `f(n)` and `C(d, k)` are no products."""
    arguments: list[list[Lexeme]] = [[]]
    for lexeme in inside:
        if lexeme.text in _SEPARATORS:
            arguments.append([])
        else:
            arguments[-1].append(lexeme)
    return all(
        (len(argument) == 1 and argument[0].is_number) or only_name(argument)
        for argument in arguments
    )


def _is_matrix(inside: Sequence[Lexeme]) -> bool:
    if any(lexeme.text in ("+", "-") for lexeme in inside):
        return False
    return any(part[:1].isupper() for part in spell(inside))


def _as_one_symbol(name: Name, cursor: Cursor, is_spectral: bool) -> str:
    bracket = cursor.popleft()
    parts = _spelt_argument(bracket)
    joined, argument = "_".join([name.text, *parts]), "_".join(parts)
    source = bracket.place.source
    if argument.startswith("Sigma") or (is_spectral and argument[:1].isupper()):
        return joined
    if not source.is_latex and not source.as_on_paper:
        raise name.first.place.error(
            f"{name.text} is not a known function. For a product write {name.text}*{argument}, "
            f"and for one quantity write {joined}."
        )
    message = f"read {name.text}(...) as the one symbol {joined}; for a product, drop the brackets."
    if _is_function_letter(name) or _is_word(name) or not only_name(bracket.items):
        name.first.place.warn(message)
    elif name.first.place.doubt(message, Ambiguity.CALL_AS_SYMBOL):
        cursor.appendleft(bracket)
        return name.text
    return joined
