"""Parse one factor: a number, a symbol, a bracket, a function or an operator with its operand."""

import difflib
import re
from abc import abstractmethod
from dataclasses import replace

from ...errors import FormulaError
from ..limits import number
from ..names import LETTERS
from ..reading.lexemes import Cursor, Gap, Lexeme
from ..reading.vocabulary import BINOMIALS, FRACTIONS, WORD_FONTS
from . import lexicon
from .applications import Applications
from .lexing import is_prose
from .named_functions import INDUCED_NORMS
from .symbols import WrittenSymbol, label_of, starts_symbol, take_script, take_symbol, word_of
from .syntax import Syntax

_FENCES = {r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_COMMANDS = {*FRACTIONS, *BINOMIALS, r"\sqrt", r"\surd", r"\underbrace", r"\overbrace", r"\infty"}
_COMMANDS.add(lexicon.TABLE)
_SPECTRA = {"lambda": "eigenvalue", "sigma": "singular_value", "s": "singular_value"}
_KNOWN_COMMANDS = [
    *(rf"\{word}" for word in sorted({*LETTERS, *lexicon.FUNCTIONS, *lexicon.BIG_OPERATORS})),
    *sorted({*_COMMANDS, *lexicon.SIGNS, r"\mathbb", r"\langle", r"\nabla", r"\in"}),
]


def unexpected(lexeme: Lexeme) -> FormulaError:
    """The complaint about a lexeme that does not belong where it stands."""
    text, error = lexeme.text, lexeme.place.error
    if text in lexicon.ADVICE:
        return error(f"'{text}' {lexicon.ADVICE[text]}")
    if lexeme.is_command and text not in _KNOWN_COMMANDS:
        nearest = difflib.get_close_matches(text, _KNOWN_COMMANDS, n=1, cutoff=0.75)
        guess = f" Did you mean {nearest[0]}?" if nearest else ""
        return error(
            f"unknown command {text}.{guess} If it is a macro of yours, give its definition "
            "with --macros FILE, or macros= in Python."
        )
    if lexeme.is_word and len(text) > 2 and not is_prose(lexeme):
        known = sorted({*lexicon.PROSE, *lexicon.FUNCTIONS})
        nearest = difflib.get_close_matches(text.lower(), known, n=1, cutoff=0.75)
        guess = f" Did you mean '{nearest[0]}'?" if nearest and nearest[0] != text else ""
        return error(f"unknown word '{text}'.{guess}")
    return error(f"'{text}' is not understood here.")


def _has_capital(group: Lexeme) -> bool:
    return any(_has_capital(x) if x.inside else word_of(x)[0].isupper() for x in group.items)


class Factors(Applications):
    @abstractmethod
    def raised(self, base: Syntax, mark: Lexeme, script: Lexeme) -> Syntax: ...

    def starts_factor(self, cursor: Cursor) -> bool:
        first = cursor[0]
        if first.is_number or first.inside is not None or first.text in _COMMANDS:
            return True
        if is_prose(first):
            return first.text == "binomial" and cursor.text(1) == "("
        return starts_symbol(first) or self.starts_function(cursor)

    def primary(self, cursor: Cursor) -> Syntax:
        if not self.starts_factor(cursor):
            raise unexpected(cursor[0])
        if cursor.text() in ("inf", "oo") and len(cursor) == 1:
            return Syntax("infinity", "", (), cursor.popleft().place)
        if self.starts_function(cursor):
            return self.application(cursor.popleft(), cursor)
        first = cursor.popleft()
        if first.is_number:
            return self._number(first)
        if first.inside is not None:
            return self._bracket(first, cursor)
        if first.text in _COMMANDS or first.text in ("infty", "infinity"):
            return self._command(first, cursor)
        symbol = take_symbol(first, cursor)
        if symbol.name in self.context.iterates and symbol.power and not symbol.subscript:
            script = symbol.power[1].items
            if re.fullmatch(r"[01kt]|[kt][-+]\d", "".join(lexeme.text for lexeme in script)):
                symbol.subscript, symbol.power = script, None
        value = self._symbol(symbol, cursor)
        if (
            symbol.power
            and value.kind in ("call", "function", "gradient")
            and symbol.power[1].items
        ):
            return self.raised_function(value, symbol.power[1])
        return self.raised(value, *symbol.power) if symbol.power else value

    def _number(self, first: Lexeme) -> Syntax:
        if first.font in (*lexicon.BOLD, *lexicon.BLACKBOARD) and first.text == "1":
            return Syntax("ones", "", (), first.place)
        try:
            text = number(first.text).text
        except FormulaError as error:
            raise first.place.error(str(error)) from None
        if first.place.source.is_latex and text[-3:] in ("e-1", "e+1", "e-2", "e+2"):
            self.context.doubt(first.place, "read this as a number with a power of ten.")
        return Syntax("number", text, (), first.place)

    def _bracket(self, group: Lexeme, cursor: Cursor) -> Syntax:
        if group.text == r"\lVert" or (group.text == r"\lvert" and self._has_label(cursor)):
            return self._norm(group, cursor)
        if group.text in _FENCES:
            return Syntax("function", _FENCES[group.text], (self.whole(group),), group.place)
        if group.text == r"\langle":
            parts = self.listed(group)
            if len(parts) != 2:
                raise group.place.error("an inner product has two arguments.")
            if cursor.text() == "_":
                script = take_script(cursor.popleft(), cursor)
                if [lexeme.text for lexeme in script.items] not in (["F"], ["2"]):
                    parts[1] = parts[1].made("mul", self.whole(script), parts[1])
            return Syntax("function", "inner", tuple(parts), group.place)
        if group.font in ("(]", "[)"):
            raise group.place.error("these brackets do not match.")
        inside = group.items
        if group.text == "{" and inside and starts_symbol(inside[0]) and len(inside) <= 2:
            cursor.push(inside, group.gap)  # braces round a name mean nothing, as in {T}_0
            return self.primary(cursor)
        return self.whole(group)

    def _has_label(self, cursor: Cursor) -> bool:
        return cursor.text() == "_" and "+" not in (
            x.text for x in (cursor.peek(1) or cursor[0]).items
        )

    def _norm(self, group: Lexeme, cursor: Cursor) -> Syntax:
        inside, label, power = self.whole(group), None, None
        while cursor.text() in ("^", "_"):
            mark = cursor.popleft()
            if (label if mark.text == "_" else power) is not None:
                raise mark.place.error("this norm has two such scripts.")
            if mark.text == "^":
                power = mark, take_script(mark, cursor)
            elif not mark.place.source.is_latex and (cursor.text(), cursor.text(1)) == ("o", "p"):
                label = replace(mark, text="{", inside=(cursor.popleft(), cursor.popleft()))
            else:
                label = take_script(mark, cursor)
        value = Syntax("norm", "", (inside,), group.place)
        if label:
            items = label.items
            if len(items) > 2 and items[0].text in (r"\ell", "L") and items[1].text in "^_":
                label = replace(label, inside=items[2:])
            text = label_of(label.items) or "".join(map(word_of, label.items))
            if label_of(label.items) or text in ("F", "op", "HS", "fro", "nuc", *INDUCED_NORMS):
                value = replace(value, text=text)
            else:
                value = replace(value, text="by", parts=(inside, self.whole(label)))
        return self.raised(value, *power) if power else value

    def _command(self, command: Lexeme, cursor: Cursor) -> Syntax:
        text, place = command.text, command.place
        if text in FRACTIONS or text in BINOMIALS:
            pair = self._argument(command, cursor), self._argument(command, cursor)
            if text in FRACTIONS:
                return Syntax("div", "", pair, place)
            return Syntax("function", "binomial", pair, place)
        if text == lexicon.TABLE:
            return self._table(command, cursor.argument(command))
        if text == r"\surd":
            return Syntax("function", "sqrt", (self.primary_after(command, cursor),), place)
        if text == r"\sqrt":
            if cursor.text() != "[":
                return Syntax("function", "sqrt", (self._argument(command, cursor),), place)
            order = self.whole(cursor.popleft())
            exponent = order.made("div", order.number(1), order)
            return Syntax("pow", "", (self._argument(command, cursor), exponent), place)
        if text in (r"\underbrace", r"\overbrace"):
            value = self._argument(command, cursor)
            if cursor.text() == ("_" if text == r"\underbrace" else "^"):
                take_script(cursor.popleft(), cursor)
            return value
        return Syntax("infinity", "", (), place)

    def _table(self, command: Lexeme, body: Lexeme) -> Syntax:
        """Its text is the number of columns, and its parts are the cells, row by row."""
        if not body.items or any(row.text != "{" for row in body.items):
            raise command.place.error(r"write a matrix as \begin{pmatrix} ... \end{pmatrix}.")
        rows = [self.listed(row) for row in body.items]
        if len(set(map(len, rows))) > 1:
            raise command.place.error("the rows of this matrix differ in length.")
        cells = tuple(cell for row in rows for cell in row)
        return Syntax("table", str(len(rows[0])), cells, command.place)

    def primary_after(self, command: Lexeme, cursor: Cursor) -> Syntax:
        if not cursor:
            raise command.place.error(f"{command.text} needs something after it.")
        return self.primary(cursor)

    def _argument(self, command: Lexeme, cursor: Cursor) -> Syntax:
        r"""As TeX takes it, so that `\frac12` and `\frac pq` have two."""
        first = cursor.argument(command)
        if first.inside is not None and first.text == "{":
            return self.whole(first)
        if first.is_command and (first.text in _COMMANDS or word_of(first) not in LETTERS):
            cursor.appendleft(first)
            if first.text in _COMMANDS:
                return self.primary(cursor)
            cursor.popleft()
            if first.text.startswith((r"\bar", r"\hat", r"\tilde")):
                return self.whole(replace(first, text="{", inside=(first, cursor.argument(first))))
        return self.whole(replace(first, text="{", inside=(first,)))

    def indices(self, script: Lexeme) -> list[Syntax]:
        """a_{ij} and a_{i,j} have two indices, and a_{2i} has one."""
        items = script.items
        if 1 < len(items) <= 3 and all(len(x.text) == 1 and x.text.islower() for x in items):
            return [Syntax("name", lexeme.text, (), lexeme.place) for lexeme in items]
        return self.listed(script)

    def _symbol(self, symbol: WrittenSymbol, cursor: Cursor) -> Syntax:
        name, first, context = symbol.name, symbol.first, self.context
        script = replace(first, text="{", inside=symbol.subscript)
        indices = self.indices(script) if symbol.subscript else []
        bracket = self.bracket_ahead(cursor, "(")
        if bracket and (spectral := self._spectral(symbol, indices, bracket)):
            cursor.popleft()
            return spectral
        context.spellings.setdefault(name, symbol.latex)
        if entry := self._indexed_in_brackets(symbol, cursor):
            return entry
        if bracket and (called := self.called(name, indices, bracket, first)):
            cursor.popleft()
            return called
        is_word = first.is_word and len(first.text) > 2 and first.text not in lexicon.SPELT_OUT
        if is_word and first.font not in WORD_FONTS and (first.place.source.is_latex or bracket):
            raise unexpected(first)
        if bracket and cursor[0].gap < Gap.VISIBLE and not indices:
            context.applied.setdefault(name, []).append(len(bracket.items) == 1)
        elif not indices:
            context.unapplied.setdefault(name, set()).add(first.font in lexicon.BOLD)
        return Syntax("member" if indices else "name", name, tuple(indices), first.place)

    def _indexed_in_brackets(self, symbol: WrittenSymbol, cursor: Cursor) -> Syntax | None:
        """Inside a sum over i, x(i) and x[i] are x_i, unless x is a function."""
        group, name, context = self.bracket_ahead(cursor, "(", "["), symbol.name, self.context
        is_value = name in context.subjects - context.functions - {*context.special, *self.bound}
        if not (group and group.items and is_value) or symbol.subscript or symbol.power:
            return None
        if not all(word_of(lexeme) in (*self.bound, ",") for lexeme in group.items):
            return None
        cursor.popleft()
        return Syntax("member", name, tuple(self.listed(group)), symbol.first.place)

    def _spectral(
        self, symbol: WrittenSymbol, indices: list[Syntax], bracket: Lexeme
    ) -> Syntax | None:
        r"""`\lambda_i(A)` is an eigenvalue, but `\lambda_i(x - y)` a product."""
        letter, _, end = symbol.name.partition("_")
        if letter not in _SPECTRA or (end not in ("min", "max") and (end or len(indices) != 1)):
            return None
        if not end and not _has_capital(bracket):
            return None
        inside = self.whole(bracket)

        operation = _SPECTRA[letter] + (f"_{end}" if end else "")
        return Syntax("function", operation, (inside, *indices), symbol.first.place)
