"""Parse tokens by the grammar, and build the tree as each rule is met."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, cast

import lark

from ...errors import FormulaError
from ..evaluation import evaluate
from ..limits import number
from ..tree import CONSTANTS, Apply, Constant, Symbol, is_a
from ..written import Ambiguity
from .implicit_products import read_run
from .subtrees import Head, Piece, combined, whole
from .tokens import Token
from .vocabulary import LATTICE


def parse(tokens: Sequence[Token]) -> Piece:
    parser = _parser().parse_interactive()
    end = replace(tokens[-1], type="$END")
    result = None
    for previous, token in zip([None, *tokens], [*tokens, end], strict=True):
        try:
            result = parser.feed_token(cast(lark.Token, token))  # lark reads only its type
        except lark.UnexpectedToken:
            raise _out_of_place(token, previous) from None
    return cast(Piece, result)


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, start="formula", parser="lalr", transformer=_Builder())


def _out_of_place(token: Token, previous: Token | None) -> FormulaError:
    if previous is not None and token.type in ("$END", "CLOSE"):
        return previous.place.error(f"something is missing after '{previous.text}'.")
    if token.type == "COMMA":
        return token.place.error("a comma only separates the arguments of a function.")
    return token.place.error(f"'{token.text}' cannot stand here.")


@dataclass(frozen=True)
class _Group:
    opening: Token
    parts: tuple[Piece, ...]
    comma: Token | None

    @property
    def only(self) -> Piece:
        if self.comma is not None:
            raise _out_of_place(self.comma, None)
        return self.parts[0]


@lark.v_args(inline=True)
class _Builder(lark.Transformer[Token, Piece]):
    """One method for each rule of grammar.lark."""

    def over(self, top: Piece, sign: Token, bottom: Piece) -> Piece:
        return combined("div" if sign.text == r"\over" else "binomial", top.first, top, bottom)

    def lattice(self, *items: Any) -> Piece:
        parts, signs = items[::2], items[1::2]
        names = {LATTICE[sign.text] for sign in signs}
        if len(names) > 1:
            raise signs[0].place.error("a ∧ b ∨ c may be (a ∧ b) ∨ c or a ∧ (b ∨ c). Add brackets.")
        if any(is_a(part.node, "add") and not part.bracketed for part in parts):
            (name,) = names
            raise signs[0].place.error(
                f"beside a sum, this may be {name}(a + b, c) or a + {name}(b, c). Add brackets."
            )
        return combined(names.pop(), parts[0].first, *parts)

    def sum(self, *items: Token | Piece) -> Piece:
        terms, minus = [], None
        for item in items:
            if isinstance(item, Piece):
                terms.append(combined("neg", minus, item) if minus else item)
                minus = None
            elif item.text == "-":
                minus = None if minus else item
        if len(terms) == 1:
            return terms[0]
        total = combined("add", terms[0].first, *terms)
        if total.orders and not all(term.orders for term in terms):
            total.orders[0].place.warn(f"read as {total}, with one hidden constant for all of it.")
        return total

    def run(self, *items: Any) -> Piece:
        if len(items) == 1 and isinstance(items[0], Piece):
            return items[0]
        return read_run(part for item in items for part in (item if type(item) is list else [item]))

    def power(self, base: Piece, caret: Token, *rest: Any) -> Piece:
        *signs, exponent = rest
        if signs and signs[0].text == "-":
            exponent = combined("neg", signs[0], exponent)
        power = combined("pow", base.first, base, exponent)
        if base.may_take_power and isinstance(base.node, Apply):
            message = f"read as {power}; for a power inside the logarithm, add brackets."
            if caret.place.doubt(message, Ambiguity.POWER_OF_LOGARITHM):
                inner, *others = (Piece(node, base.first) for node in base.node.arguments)
                raised = combined("pow", base.first, inner, exponent)
                return combined(base.node.operation, base.first, raised, *others)
        return power

    def factorial(self, operand: Piece, bang: Token) -> Piece:
        if is_a(operand.node, "factorial") and not operand.bracketed:
            raise bang.place.error("a double factorial is not read.")
        return combined("factorial", operand.first, operand)

    def positive_part(self, operand: Piece, mark: Token) -> Piece:
        return combined("max", operand.first, operand, whole(0, mark))

    def number(self, token: Token) -> Piece:
        try:
            node = number(token.text)
        except FormulaError as error:
            raise token.place.error(str(error)) from None
        return Piece(node, token, float(token.text))

    def name(self, token: Token) -> Piece:
        if token.text in CONSTANTS:
            return Piece(Constant(token.text), token, evaluate(Constant(token.text), {}))
        return Piece(token.symbol or Symbol(token.text), token)

    def brackets(self, group: _Group) -> Piece:
        return replace(group.only, first=group.opening, bracketed=True, may_take_power=False)

    def call(self, heads: list[Head], group: _Group) -> Piece:
        piece = heads[-1](*group.parts)
        for head in reversed(heads[:-1]):
            piece = head(piece)
        # On paper log (nd)^2 may have its power inside; brackets round one letter show it has not.
        shown = group.opening.text == "(" and isinstance(group.parts[0].node, Symbol)
        if piece.first.text in ("log", "ln") and group.opening.place.source.is_latex and not shown:
            return replace(piece, may_take_power=True)
        return piece

    def order(self, order: Token, group: _Group) -> Piece:
        inner = group.only
        return Piece(inner.node, order, inner.value, (order, *inner.orders), bracketed=True)

    def fence(self, fence: Token, group: _Group) -> Piece:
        return combined(fence.text, fence, group.only)

    def fraction(self, command: Token, top: _Group, bottom: _Group) -> Piece:
        return combined(command.text, command, top.only, bottom.only)

    def root(self, command: Token, index: _Group, radicand: _Group) -> Piece:
        return combined("root", command, radicand.only, index.only)

    def heads(self, *heads: Head) -> list[Head]:
        return list(heads)

    def head(self, function: Token, *scripts: Any) -> Head:
        marks, groups = scripts[::2], scripts[1::2]
        given = {mark.type: group.only for mark, group in zip(marks, groups, strict=True)}
        if len(given) < len(marks):
            raise marks[-1].place.error(f"{function.text} has two scripts of one kind.")
        return Head(function, given.get("BASE"), given.get("CARET"))

    def group(self, opening: Token, *items: Any) -> _Group:
        return _Group(opening, items[:-1:2], items[1] if len(items) > 2 else None)
