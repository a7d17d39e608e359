"""Read a text: a formula, a relation, or a list of conditions."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

from ...errors import FormulaError
from ..names import identifier_name
from ..relations import Direction, Link, Sign
from ..tree import ONE, TOO_DEEP, Node, Symbol
from ..written import Ambiguity, Doubt, WrittenSymbol
from .as_written import written_symbol
from .brackets import nested
from .building import parse
from .fonts import without_fonts
from .lexemes import Cursor, Lexeme, Source
from .macros import expand
from .scanning import scan, source_of
from .spacing import without_layout
from .symbols import spell, take_script
from .tokens import tokens_of
from .vocabulary import ARROWS, INFINITIES, LATTICE, RELATIONS, words

_UNREAD = Symbol("LHS")
_BETWEEN_STATEMENTS = words(r", ; and for if where \forall \implies \Rightarrow \iff ⇒ ⟹")
_SIGNS: dict[Direction | None, Sign] = {"upper": "<=", "lower": ">="}


@dataclass(frozen=True)
class Side:
    tree: Node
    up_to_logs: bool = False
    direction: Direction | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Chain:
    """The sides of a relation, and between each two the sign."""

    sides: list[list[Lexeme]]
    signs: list[Lexeme]
    up_to_logs: bool


def read_rate(text: str, macros: str | None) -> tuple[Side, Link | None]:
    """The last side of a text, and its link to the first if there are several."""

    def trees(side: Side, link: Link | None) -> list[Node]:
        return [side.tree, link.left if link else _UNREAD]

    side, link = _read_rate(source_of(text), macros)
    doubts = [*side.warnings, *(link.warnings if link else ())]
    _add_readings(
        doubts, trees(side, link), lambda k: trees(*_read_rate(source_of(text, k), macros))
    )
    return side, link


def _read_rate(source: Source, macros: str | None) -> tuple[Side, Link | None]:
    with _within_the_stack():
        chain = _chain(_lexemes(source, macros))
        right = _side(chain.sides[-1], chain.signs[-1:])
        link = None
        if chain.signs:
            if len(chain.signs) > 1:
                chain.signs[-1].place.warn("of this chain, the rate is the last side.")
            link = _link(_left_side(chain), _overall(chain.signs), right)
    direction = link.direction if link else right.direction
    up_to_logs = right.up_to_logs or chain.up_to_logs
    return Side(right.tree, up_to_logs, direction, _warnings(source)), link


def read_relations(text: str, macros: str | None) -> list[tuple[Link, Side]]:
    """Every link of `1 <= k <= d`, of `n >= d and d >= 2`, or of `n, d >= 2`."""

    def trees(links: list[tuple[Link, Side]]) -> list[Node]:
        return [tree for link, side in links for tree in (link.left, side.tree)]

    links = _read_relations(source_of(text), macros)
    doubts = links[0][1].warnings
    _add_readings(
        doubts, trees(links), lambda k: trees(_read_relations(source_of(text, k), macros))
    )
    return links


def _add_readings(
    warnings: Sequence[str], trees: list[Node], read_again: Callable[[Ambiguity], list[Node]]
) -> None:
    """Give each doubt the trees of the other reading, where the reader can build them."""
    doubts = [warning for warning in warnings if isinstance(warning, Doubt)]
    for kind in {doubt.kind for doubt in doubts}:
        with suppress(FormulaError):
            if (others := read_again(kind)) != trees and len(others) == len(trees):
                for doubt in (doubt for doubt in doubts if doubt.kind is kind):
                    doubt.readings = tuple(zip(trees, others, strict=True))


def _read_relations(source: Source, macros: str | None) -> list[tuple[Link, Side]]:
    with _within_the_stack():
        links = [link for chain in _chains(_lexemes(source, macros)) for link in _links(chain)]
    return [(link, replace(side, warnings=_warnings(source))) for link, side in links]


def symbol_name(text: str) -> str:
    r"""The name of a symbol in any spelling: `n_{\mathrm{S}}` is `n_S`, and `σ` is `sigma`.

    Text that is not one symbol beyond doubt, such as the header `time (s)`, is returned as it is.
    """
    text = text.strip()
    if text.isascii() and text.isidentifier():
        return identifier_name(text)
    try:
        side, link = read_rate(text, None)
    except FormulaError:
        return text
    doubtful = link or side.direction or side.warnings or re.match(r"[(\[+]", text)
    return text if doubtful else getattr(side.tree, "name", text)


@contextmanager
def _within_the_stack() -> Iterator[None]:
    r"""Commands can nest without brackets, as in \log\log\log..., and so pass their count."""
    try:
        yield
    except RecursionError:
        raise FormulaError(TOO_DEEP.capitalize()) from None


def _warnings(source: Source) -> tuple[str, ...]:
    return tuple(dict.fromkeys(source.warnings))


def _lexemes(source: Source, macros: str | None) -> list[Lexeme]:
    lexemes = list(scan(source))
    if source.is_latex:
        lexemes = without_layout(expand(lexemes, macros))
    lexemes = without_fonts(nested(lexemes))
    while lexemes:
        if lexemes[-1].text in (".", ",", ";"):
            lexemes.pop()
        elif len(lexemes) == 1 and lexemes[0].text in ("{", "(") and lexemes[0].items:
            lexemes = list(lexemes[0].items)
        else:
            return lexemes
    raise FormulaError("The formula is empty.")


def _chain(lexemes: Sequence[Lexeme], arrows: frozenset[str] = frozenset()) -> _Chain:
    cursor, sides, signs, up_to_logs = Cursor(lexemes), [[]], [], False
    while cursor:
        lexeme = cursor.popleft()
        if lexeme.text not in RELATIONS and lexeme.text not in arrows:
            sides[-1].append(lexeme)
            continue
        sides.append([])
        signs.append(lexeme)
        up_to_logs |= lexeme.text.endswith("approx") and lexeme.text != r"\approx"
        if cursor.text() == "_":  # what the hidden constant depends on
            up_to_logs |= "log" in spell([take_script(cursor.popleft(), cursor)])
        if lexeme.text in (r"\ll", r"\gg"):
            message = "read 'much less' or 'much more' as up to a constant."
            lexeme.place.doubt(message, Ambiguity.MUCH_LESS)
    return _Chain(sides, signs, up_to_logs)


def _side(lexemes: Sequence[Lexeme], signs: Sequence[Lexeme]) -> Side:
    tokens = tokens_of(lexemes)
    if not tokens:
        if not signs:
            raise FormulaError("The formula is empty.")
        raise signs[0].place.error(f"'{signs[0].text}' needs a formula on each side.")
    piece = parse(tokens)
    directions = [order.text.removesuffix("~") for order in piece.orders if order.text != "~"]
    if {"upper", "lower"} <= set(directions):
        raise piece.orders[-1].place.error("O and Ω together bound nothing.")
    weakest = min(directions, key=lambda direction: direction == "two-sided", default=None)
    up_to_logs = any(order.text.endswith("~") for order in piece.orders)
    return Side(piece.node, up_to_logs, cast(Direction | None, weakest))


def _left_side(chain: _Chain) -> Side:
    """What a rate bounds is often no formula: an expectation, a regret, a risk."""
    lexemes, sign = chain.sides[0], chain.signs[0]
    if not lexemes:
        return Side(_UNREAD)
    for lexeme in (lexeme for side in chain.sides[:-1] for lexeme in side):
        if lexeme.text in _BETWEEN_STATEMENTS:
            raise lexeme.place.error("give one statement, without its conditions.")
    warnings = sign.place.source.warnings
    count = len(warnings)
    try:
        return replace(_side(lexemes, [sign]), warnings=tuple(warnings[count:]))
    except FormulaError:
        written = WrittenSymbol(_UNREAD.name, written_symbol(_UNREAD.name, lexemes).latex)
        return Side(written, warnings=("The left side is not a formula, and is shown as LHS.",))
    finally:
        del warnings[count:]  # they do not concern the rate


def _overall(signs: Sequence[Lexeme]) -> tuple[Sign, bool]:
    meanings = [RELATIONS[sign.text] for sign in signs]
    strict: list[Sign] = [sign for sign, _ in meanings if sign != "=="]
    if len({sign[0] for sign in strict}) > 1:
        raise signs[-1].place.error("the signs of this chain point both ways.")
    strictest: Sign = min(strict, key=len) if strict else "=="
    return strictest, any(hidden for _, hidden in meanings)


def _link(left: Side, meaning: tuple[Sign, bool], right: Side) -> Link:
    sign, hidden = meaning
    if sign == "==":
        sign = _SIGNS.get(right.direction, sign)
    if hidden or left.direction or right.direction:
        return Link(left.tree, cast(Sign, sign[0] + "="), True, left.warnings)
    return Link(left.tree, sign, False, left.warnings)


def _chains(lexemes: Sequence[Lexeme]) -> Iterator[_Chain]:
    clauses: list[list[Lexeme]] = [[]]
    for lexeme in lexemes:
        if lexeme.text in (",", ";", "and", "&"):
            clauses.append([])
        else:
            clauses[-1].append(lexeme)
    waiting: list[list[Lexeme]] = []
    for chain in (_chain(clause, ARROWS) for clause in clauses if clause):
        if not chain.signs:
            waiting.append(chain.sides[0])
            continue
        for subject in (*waiting, chain.sides[0]):
            yield _without_interval(replace(chain, sides=[subject, *chain.sides[1:]]))
        waiting = []
    if waiting or not any(clauses):
        place = (waiting[0] if waiting else lexemes)[0].place
        raise place.error("this is not a condition: it needs a sign such as <=, >= or ≲.")


def _without_interval(chain: _Chain) -> _Chain:
    """δ ∈ (0, 1) is 0 < δ < 1."""
    match chain.sides, chain.signs:
        case [subject, [Lexeme("(" | "[") as interval]], [Lexeme(r"\in") as member]:
            ends = list(interval.items)
            commas = [index for index, lexeme in enumerate(ends) if lexeme.text == ","]
            if len(commas) != 1:
                raise interval.place.error("an interval has two ends, as in (0, 1).")
            sign = replace(member, text="<" if interval.text == "(" else "<=")
            return _Chain([ends[: commas[0]], subject, ends[commas[0] + 1 :]], [sign, sign], False)
    return chain


def _limit(chain: _Chain) -> tuple[Link, Side]:
    """n → ∞, ε → 0⁺ or d/n → c."""
    if len(chain.signs) > 1:
        raise chain.signs[1].place.error("give a limit as a condition of its own.")
    left, target = _side(chain.sides[0], chain.signs), chain.sides[1]
    texts = [lexeme.text for lexeme in target]
    if "".join(texts).removeprefix("+") in INFINITIES:
        return Link(left.tree, ">=", True, limit=True), Side(ONE)
    if texts[:1] == ["0"] and [each.text for each in target[-1].items] == ["+"]:
        target = target[:1]
    return Link(left.tree, "<=", True, limit=True), _side(target, chain.signs)


def _links(chain: _Chain) -> Iterator[tuple[Link, Side]]:
    if any(sign.text in ARROWS for sign in chain.signs):
        yield _limit(chain)
        return
    for lexeme in (lexeme for side in chain.sides[1:-1] for lexeme in side):
        if lexeme.text in LATTICE:
            raise lexeme.place.error("join conditions with a comma, or bracket this min or max.")
    sides = [_side(side, chain.signs[max(i - 1, 0) :]) for i, side in enumerate(chain.sides)]
    for (left, right), sign in zip(pairwise(sides), chain.signs, strict=True):
        if sign.text == r"\in" and right.direction is None:
            raise sign.place.error("∈ is read before an interval, or before O, Ω or Θ.")
        up_to_logs = right.up_to_logs or chain.up_to_logs
        yield _link(left, RELATIONS[sign.text], right), replace(right, up_to_logs=up_to_logs)
