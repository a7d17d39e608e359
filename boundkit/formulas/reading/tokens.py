"""Turn nested lexemes into the tokens of the grammar. Here the dialects become one."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from ...errors import FormulaError
from ..names import LETTERS
from ..tree import Symbol
from . import vocabulary as known
from .as_written import as_latex, written_symbol
from .function_calls import applied_name, bracket_ahead, is_gamma_function, order_of
from .lexemes import Cursor, Gap, Lexeme, Place
from .symbols import Name, starts_name, take_name, take_script
from .words import regroup

_SIMPLE = (
    dict.fromkeys(known.TIMES, "TIMES")
    | dict.fromkeys(known.SLASHES, "SLASH")
    | dict.fromkeys(known.LATTICE, "LATTICE")
    | {"+": "SIGN", "-": "SIGN", ",": "COMMA", "!": "BANG", r"\over": "OVER", r"\choose": "OVER"}
)
_COMMANDS = [
    *(rf"\{name}" for name in (*sorted(LETTERS), *known.FUNCTION_NAMES)),
    *sorted({*known.FRACTIONS, *known.ACCENT_COMMANDS, *known.RELATIONS, *known.TIMES}),
    *sorted({*known.WORD_FONTS, *known.LETTER_FONTS, r"\left", r"\right"}),
]
_LONGEST_OPERAND = 32  # lexemes in the Σ_i^2 of tr Σ_i^2; a bracket counts as one
_BLACKBOARD = (r"\mathbb", r"\mathds", r"\mathbbm")


@dataclass(frozen=True, slots=True)
class Token:
    type: str
    text: str
    place: Place
    gap: Gap = Gap.NONE
    symbol: Symbol | None = None


def tokens_of(lexemes: Sequence[Lexeme]) -> list[Token]:
    tokeniser = _Tokeniser()
    tokeniser.sequence(lexemes)
    return tokeniser.tokens


class _Tokeniser:
    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self._looks: dict[str, tuple[str, str]] = {}

    def sequence(self, lexemes: Iterable[Lexeme]) -> None:
        cursor, start = Cursor(lexemes), len(self.tokens)
        while cursor:
            regroup(cursor)
            lexeme = cursor.popleft()
            _refuse_if_no_quantity(lexeme)
            if lexeme.text == "{":
                self._braces(lexeme, cursor, alone=not cursor and len(self.tokens) == start)
            elif lexeme.text in _SIMPLE:
                self._emit(_SIMPLE[lexeme.text], lexeme)
            elif lexeme.is_number:
                self._emit("NUMBER", lexeme)
            elif lexeme.text in ("^", "_"):
                self._script(lexeme, cursor)
            elif lexeme.text in known.ROUND:
                self._group(lexeme)
            elif lexeme.text == r"\lvert" and cursor.text() == "_":
                self._name(take_name(replace(lexeme, text=r"\lVert"), cursor), lexeme, cursor)
            elif lexeme.text in known.FENCES:
                self._emit("FENCE", lexeme, known.FENCES[lexeme.text])
                self._group(lexeme)
            elif not (self._construct(lexeme, cursor) or self._function(lexeme, cursor)):
                if not starts_name(lexeme) and lexeme.text not in (r"\det", r"\dim"):
                    raise _unknown(lexeme)
                self._name(take_name(lexeme, cursor), lexeme, cursor)

    def _emit(self, kind: str, lexeme: Lexeme, text: str | None = None) -> None:
        self.tokens.append(Token(kind, text or lexeme.text, lexeme.place, lexeme.gap))

    def _group(self, lexeme: Lexeme) -> None:
        """Emit a lexeme in brackets: its own if it has any, or else invisible ones."""
        if not lexeme.items:
            raise lexeme.place.error("there is nothing in these brackets.")
        self._emit("OPEN", lexeme, "(" if lexeme.text in known.ROUND else "{")
        self.sequence(lexeme.items)
        self._emit("CLOSE", lexeme, "the closing bracket")

    def _argument(self, lexeme: Lexeme) -> None:
        is_bracket = lexeme.text == "{" or lexeme.text in known.ROUND
        self._group(lexeme if is_bracket else replace(lexeme, text="{", inside=(lexeme,)))

    def _braces(self, braces: Lexeme, cursor: Cursor, *, alone: bool) -> None:
        """Braces round a name mean nothing, as in {T}_0; otherwise they group."""
        inside = braces.items
        is_name = len(inside) == 1 or (len(inside) == 2 and inside[0].text in known.ACCENT_COMMANDS)
        if not inside or is_name or cursor.text() == "_":
            cursor.push(inside, braces.gap)
            return
        texts = {lexeme.text for lexeme in inside[1:]}
        is_sum = texts & {"+", "-"} and not texts & {r"\over", r"\choose"}
        if is_sum and not alone and braces.place.source.is_latex:
            braces.place.doubt("read these braces as brackets, though they would not show.")
        self._group(braces)

    def _script(self, mark: Lexeme, cursor: Cursor) -> None:
        is_latex = mark.place.source.is_latex
        is_plus = bool(cursor) and [lexeme.text for lexeme in cursor[0].items] == ["+"]
        if is_plus and (is_latex or mark.text == "_"):
            cursor.popleft()
            self._emit("POSITIVE_PART", mark)
        elif mark.text == "_":
            raise _unknown(mark)
        else:
            self._emit("CARET", mark)
            if is_latex:
                self._argument(take_script(mark, cursor))

    def _construct(self, command: Lexeme, cursor: Cursor) -> bool:
        """Read a command that takes its arguments as TeX does, if this is one."""
        if command.text in known.FRACTIONS or command.text in known.BINOMIALS:
            self._emit("FRACTION", command, "div" if "frac" in command.text else "binomial")
            self._argument(_whole_argument(command, cursor))
            self._argument(_whole_argument(command, cursor))
        elif command.text == r"\sqrt":
            has_index = cursor.text() == "["
            self._emit("ROOT" if has_index else "FENCE", command, "sqrt")
            for _ in range(1 + has_index):
                self._argument(_whole_argument(command, cursor))
        elif command.text in (r"\underbrace", r"\overbrace"):
            self._argument(cursor.argument(command))
            if cursor.text() == ("_" if command.text == r"\underbrace" else "^"):
                take_script(cursor.popleft(), cursor)
        else:
            return False
        return True

    def _function(self, lexeme: Lexeme, cursor: Cursor) -> bool:
        """Read the name of a function with its base and power, if this is one."""
        word = "sqrt" if lexeme.text == r"\surd" else lexeme.text.lstrip("\\")
        if word == "poly" and _skip_log(cursor):
            word = "polylog"
        based = re.fullmatch(r"log_?([0-9]+)|log_([A-Za-z])", word)
        has_operand = bool(cursor) and cursor.text() not in {*_SIMPLE, "^", "_"}
        if based and has_operand:
            word = "log"
            cursor.extendleft(Lexeme(text, lexeme.place) for text in (based[1] or based[2], "_"))
        name = known.FUNCTION_NAMES.get(word)
        is_bare = word in known.NEVER_VARIABLES or lexeme.is_command
        if name is None or not (has_operand or is_bare):
            return False
        self._emit("FUNCTION", lexeme, name)
        while cursor.text() in ("^", "_"):
            mark = cursor.popleft()
            if mark.text == "_" and name != "log":
                raise mark.place.error(f"{word} with a subscript has no value. Give it a name.")
            self._emit("CARET" if mark.text == "^" else "BASE", mark)
            self._argument(_function_script(mark, cursor))
        if cursor.text() == "{":
            self._bracket(cursor)
        return True

    def _bracket(self, cursor: Cursor) -> None:
        r"""The arguments of a function, which may stand in braces too: \min{\{a, b\}}."""
        self._group(bracket_ahead(cursor) or cursor[0])
        cursor.popleft()

    def _name(self, name: Name, first: Lexeme, cursor: Cursor) -> None:
        if order := order_of(name, cursor):
            self._emit("ORDER", first, order)
            self._bracket(cursor)
            return
        if is_gamma_function(name, cursor):
            self._emit("FUNCTION", first, "gamma")
            self._power(name)
            self._bracket(cursor)
            return
        ahead, count = list(islice(cursor, _LONGEST_OPERAND)), len(cursor)
        text = applied_name(name, cursor)
        operand = ahead[: count - len(cursor)]
        symbol = written_symbol(text, [*name.written, *operand], name.text if operand else "")
        if (bracket := bracket_ahead(cursor)) and bracket.gap == Gap.NONE and not name.power:
            symbol = replace(symbol, before=as_latex(bracket.items).replace(" ", ""))
        looks = (name.first.font if name.first.font in known.LETTER_FONTS else "", name.first.text)
        if name.first.place.source.is_latex and self._looks.setdefault(text, looks) != looks:
            first.place.doubt(f"two ways of writing {text} were read as the same symbol.")
        self.tokens.append(Token("NAME", text, first.place, first.gap, symbol))
        self._power(name)

    def _power(self, name: Name) -> None:
        if name.power:
            self._emit("CARET", name.power[0])
            self._argument(name.power[1])


def _whole_argument(command: Lexeme, cursor: Cursor) -> Lexeme:
    r"""A TeX argument, along with its own if it is a command, as in `\sqrt\frac{d}{n}`."""
    first = cursor.argument(command)
    takes_one = first.text in known.ACCENT_COMMANDS or first.text == r"\sqrt"
    count = 2 if first.text in known.FRACTIONS else int(takes_one)
    if not count:
        return first
    return replace(first, text="{", inside=(first, *(cursor.argument(first) for _ in range(count))))


def _function_script(mark: Lexeme, cursor: Cursor) -> Lexeme:
    script = take_script(mark, cursor)
    inside = [lexeme.text for lexeme in script.items]
    if inside in (["+"], ["*"], [r"\ast"], [r"\star"]) or (script.text, inside) == ("{", ["("]):
        raise mark.place.error("authors define this function in several ways. Write it out.")
    return script


def _skip_log(cursor: Cursor) -> bool:
    r"""Take the logarithm off `poly\log n` or `poly(\log n)`."""
    bracket = bracket_ahead(cursor)
    if bracket is None:
        return cursor.skip(r"\log") or cursor.skip("log")
    inside = [lexeme.text for lexeme in bracket.items]
    starts = [text for before, text in pairwise([",", *inside]) if before == ","]
    only_logs = all(text in (r"\log", "log") for text in starts)
    return only_logs and not {"+", "-", *known.TIMES} & set(inside)


def _refuse_if_no_quantity(lexeme: Lexeme) -> None:
    if lexeme.font in _BLACKBOARD and lexeme.text in ("E", "P", "V", "I", "1"):
        raise lexeme.place.error("an expectation, probability or indicator has no value here.")
    if lexeme.text in known.PROSE:
        raise lexeme.place.error(f"'{lexeme.text}' is prose. Give the formula alone.")


def _unknown(lexeme: Lexeme) -> FormulaError:
    text = lexeme.text
    if text in known.ADVICE:
        return lexeme.place.error(f"'{text}' {known.ADVICE[text]}")
    if text in ("|", r"\|", r"\vert", r"\Vert"):
        return lexeme.place.error(f"'{text}' is never closed.")
    if not lexeme.is_command:
        return lexeme.place.error(f"{text!r} has no meaning in a formula.")
    nearest = difflib.get_close_matches(text, _COMMANDS, n=1, cutoff=0.75)
    guess = f" Did you mean {nearest[0]}?" if nearest else ""
    return lexeme.place.error(
        f"unknown command {text}.{guess} If it is a macro of yours, give its definition "
        "with --macros FILE, or macros= in Python."
    )
