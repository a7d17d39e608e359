"""Parse what an index runs over: i = 1, ..., n; i ∈ [n]; 1 ≤ i < j ≤ n; j ≠ i."""

from dataclasses import dataclass, replace
from typing import Protocol

from ..reading.lexemes import Cursor, Gap, Lexeme
from . import lexicon
from .context import ReadingContext
from .syntax import Syntax

_PAIRED = "ijkl"


class _Parser(Protocol):
    bound: list[str]
    context: ReadingContext

    def whole(self, group: Lexeme) -> Syntax: ...
    def listed(self, group: Lexeme) -> list[Syntax]: ...
    def expression(self, cursor: Cursor, after: Lexeme) -> Syntax: ...


@dataclass(frozen=True)
class IndexSet:
    """An index with its limits, where they are written."""

    index: Syntax
    low: Syntax | None = None
    high: Syntax | None = None
    implied: bool = False  # no "for all" was written
    values: tuple[Syntax, ...] = ()  # if they are listed one by one


def index_sets(
    parser: _Parser, below: Lexeme, above: Lexeme | None
) -> tuple[list[IndexSet], list[Syntax]]:
    """The ranges that the scripts of a sum give, outermost first, and any further conditions."""
    items = below.items
    if len(items) == 2 and items[0].text == r"\substack":
        lines = (
            [replace(x, text=",", inside=None), x] if x.gap == Gap.BREAK else [x]
            for x in items[1].items
        )
        items = tuple(lexeme for line in lines for lexeme in line)
    if 1 < len(items) <= 3 and all(lexeme.text in tuple(_PAIRED) for lexeme in items):
        return [IndexSet(parser.whole(lexeme)) for lexeme in items], []
    cursor, found, conditions, waiting = Cursor(items), list[IndexSet](), list[Syntax](), []
    while cursor:
        first = parser.expression(cursor, below)
        if cursor.text() in ("", ",", ":"):
            if first.text not in (each.index.text for each in found):
                waiting.append(first)
        elif cursor.text() in lexicon.MEMBERSHIP and (values := _listed_values(parser, cursor)):
            found += [IndexSet(index, values=values) for index in (*waiting, first)]
            waiting = []
        elif cursor.text() in lexicon.MEMBERSHIP or cursor.text() == "=":
            low, high = _limits(parser, cursor)
            found += [IndexSet(index, low, high) for index in (*waiting, first)]
            waiting = []
        else:
            found += map(IndexSet, waiting)
            waiting = []
            _compared(parser, first, cursor, found, conditions)
        if cursor and not (cursor.skip(",") or cursor.skip(":")):
            raise cursor[0].place.error(r"an index runs over a range, as in i=1 or i \in [n].")
    found += map(IndexSet, waiting)
    if not found:
        raise below.place.error("this names no index.")
    for each in found:
        if each.index.kind != "name":
            raise each.index.place.error("only an index over whole numbers can stand here.")
    top = parser.whole(above) if above else None
    return [replace(each, high=each.high or top) for each in found], conditions


def whole_range(parser: _Parser, group: Lexeme) -> tuple[Syntax, Syntax | None] | None:
    r"""The ends of `[n]` or `\{1, \dots, n\}`; the last is None if the dots go on for ever."""
    if group.text not in ("[", r"\{"):
        return None
    parts = parser.listed(group)
    if group.text == "[":
        return (parts[0].number(1), parts[0]) if len(parts) == 1 else None
    return dotted_range(parts)


def dotted_range(parts: list[Syntax]) -> tuple[Syntax, Syntax | None] | None:
    kinds = [part.kind for part in parts]
    if kinds.count("dots") != 1 or not 0 < (gap := kinds.index("dots")) >= len(parts) - 2:
        return None
    stem, start = parts[0].offset_form()
    if [part.offset_form() for part in parts[:gap]] != [(stem, start + i) for i in range(gap)]:
        raise parts[1].place.error("an index goes up in steps of 1.")
    return parts[0], parts[-1] if kinds[-1] != "dots" else None


def _listed_values(parser: _Parser, cursor: Cursor) -> tuple[Syntax, ...]:
    r"""Those of `\in \{-1, 1\}`."""
    if cursor.text(1) != r"\{" or any(x.text in lexicon.DOTS for x in cursor[1].items):
        return ()
    group = cursor[1]
    del cursor[1], cursor[0]
    if [lexeme.text for lexeme in group.items] == [r"\pm", "1"]:
        one = parser.whole(group.items[1])
        return one.number(-1), one
    return tuple(dict.fromkeys(parser.listed(group)))


def _limits(parser: _Parser, cursor: Cursor) -> tuple[Syntax, Syntax | None]:
    sign = cursor.popleft()
    if sign.text != "=":
        ends = whole_range(parser, cursor.popleft()) if cursor else None
        if ends is None:
            raise sign.place.error(r"an index runs over [n] or \{1, \dots, n\}, and no other set.")
        return ends
    if any(lexeme.text in lexicon.DOTS for lexeme in cursor):
        comma, rest = replace(sign, text=","), []
        while cursor:
            lexeme = cursor.popleft()
            rest += [comma, lexeme, comma] if lexeme.text in lexicon.DOTS else [lexeme]
        rest = [x for i, x in enumerate(rest) if x.text != "," or rest[i - 1].text != ","]
        if ends := dotted_range(parser.listed(replace(sign, inside=tuple(rest)))):
            return ends
        raise sign.place.error(r"write the range as i = 1, \dots, n.")
    return parser.expression(cursor, sign), None


def _compared(
    parser: _Parser, first: Syntax, cursor: Cursor, found: list[IndexSet], conditions: list[Syntax]
) -> None:
    sides, signs = [first], []
    while cursor.text() in lexicon.SIGNS:
        sign = cursor.popleft()
        signs.append(lexicon.SIGNS[sign.text])
        sides.append(parser.expression(cursor, sign))
        while len(sides) == 2 and sides[0].kind == "number" and cursor.text() == ",":
            cursor.popleft()  # 1 <= i, j <= n
            rest = Cursor(cursor)
            parser.expression(rest, sign)
            if rest.text() in lexicon.SIGNS:
                closing = rest.popleft()
                step = -(lexicon.SIGNS[closing.text] == "<")
                high = parser.expression(rest, closing).plus(step)
                found.append(IndexSet(sides[1], first.plus(signs[0] == "<"), high))
            sides[1] = parser.expression(cursor, sign)
    if not signs or not set(signs) <= {"<", "<=", ">", ">=", "!="}:
        raise first.place.error(r"an index runs over a range, as in i=1 or i \in [n].")
    known = {*parser.bound, *(each.index.text for each in found)}
    if len(sides) == 2:
        left, right = sides
        is_pair = right.kind == "name" and left.text + right.text in ("ij", "jk", "kl")
        is_pair = is_pair and right.text not in known | parser.context.subjects
        if is_pair and left.text not in known:
            found.append(IndexSet(right))
        if found and left.kind != "name":  # i : x_i > 0
            conditions.append(first.made("compare", left, right, text=signs[0]))
        elif signs == ["!="] or any(left == each.index for each in found):
            found += [] if any(left == each.index for each in found) else [IndexSet(left)]
            conditions.append(first.made("compare", left, right, text=signs[0]))
        elif signs[0][0] == "<":
            found.append(IndexSet(left, None, right.plus(-(signs == ["<"]))))
        else:
            found.append(IndexSet(left, right.plus(signs == [">"])))
        return
    if {sign[0] for sign in signs} == {">"}:
        sides, signs = sides[::-1], [sign.replace(">", "<") for sign in signs[::-1]]
    if {sign[0] for sign in signs} != {"<"}:
        raise first.place.error("the signs of this range point both ways.")
    for position in range(1, len(sides) - 1):
        low = sides[position - 1].plus(signs[position - 1] == "<")
        found.append(IndexSet(sides[position], low, sides[-1].plus(-signs[position:].count("<"))))
