"""Parse a chain of relations into its links."""

from dataclasses import replace
from itertools import pairwise

from ..reading.lexemes import Cursor, Gap, Lexeme
from . import lexicon
from .ellipses import spanned
from .expressions import ExpressionParser
from .facts import Fact, declaration
from .index_sets import IndexSet, dotted_range
from .lexing import is_prose
from .sets import in_range
from .subjects import Subject, of_each, runs
from .symbols import starts_symbol, take_script, take_symbol, word_of
from .syntax import Syntax


def take_chain(
    parser: ExpressionParser, cursor: Cursor, subjects: list[Subject]
) -> tuple[list[Fact], list[Subject]]:
    """Every link, and the subjects that later words describe."""
    sides, signs = [subjects], []
    while cursor.text() in lexicon.SIGNS:
        sign = cursor.popleft()
        depends_on = ()
        if cursor.text() == "_" and lexicon.SIGNS[sign.text].endswith("~"):
            named = parser.listed(take_script(cursor.popleft(), cursor))
            depends_on = tuple(name for part in named for name in part.names())
        signs.append((sign, depends_on))
        if function := take_minimised(parser, cursor):
            return [Fact("function", "minimiser", (function, subjects[0][0]), sign.place)], subjects
        if cursor.text() in lexicon.DOTS:
            sides.append([(Syntax("dots", "", (), cursor.popleft().place), ())])
            continue
        listed = [parser.expression(cursor, sign)]
        if sign.text == "=" and (ends := _listed_range(parser, cursor, listed[0])):
            return of_each(subjects, lambda x: in_range(x, *ends)), subjects
        is_constant = len(sides) == 1 and not any(p.is_symbol for p in subjects[0][0].walk())
        while is_constant and listed[0].is_symbol and _list_goes_on(cursor, sign):
            comma = cursor.popleft()
            is_dots = cursor.text() in lexicon.DOTS
            dots = Syntax("dots", "", (), cursor.popleft().place) if is_dots else None
            listed.append(dots or parser.expression(cursor, comma))
        sides.append(runs(listed))
    facts, covered = _dotted_links(sides, signs)
    for (lefts, rights), (sign, depends_on) in zip(pairwise(sides), signs, strict=True):
        for left, over_left in lefts:
            for right, over_right in rights:
                text, over = lexicon.SIGNS[sign.text], over_left + over_right
                is_endless = [_is_infinite(side) for side in (left, right)]
                if any(is_endless) and text[0] in "<>":
                    facts.append(declaration(right if is_endless[0] else left))
                elif "dots" not in (left.kind, right.kind) and not {left, right} <= covered:
                    facts.append(
                        Fact(
                            "relation",
                            text,
                            (left, right),
                            sign.place,
                            depends_on=depends_on,
                            over=over,
                        )
                    )
    described_ones = next((side for side in sides if side[0][0].is_symbol), subjects)
    return facts, described_ones


def _is_infinite(side: Syntax) -> bool:
    return (side.parts[0] if side.kind == "neg" else side).kind == "infinity"


def _list_goes_on(cursor: Cursor, sign: Lexeme) -> bool:
    """0 < a, b < 1 bounds both on both sides."""
    if cursor.text() != "," or len(cursor) < 2 or cursor[1].gap == Gap.BREAK or is_prose(cursor[1]):
        return False
    rest = Cursor(list(cursor)[1:])
    if rest.text() in lexicon.DOTS:
        return True
    if not starts_symbol(rest[0]):
        return False
    take_symbol(rest.popleft(), rest)
    direction = lexicon.SIGNS[sign.text][0]
    return rest.text() in ("", ",") or lexicon.SIGNS.get(rest.text(), " ")[0] == direction != "="


def _listed_range(
    parser: ExpressionParser, cursor: Cursor, first: Syntax
) -> tuple[Syntax, Syntax | None] | None:
    """The ends of t = 1, 2, ..., T, whose first value has been read."""
    ahead = [cursor.text(i) for i in range(6)]
    gap = next((i for i, text in enumerate(ahead) if text in lexicon.DOTS), None)
    if gap is None or not all(text == "," or text.isdigit() for text in ahead[:gap]):
        return None
    parts = [first]
    while cursor.text() not in lexicon.DOTS:
        if not cursor.skip(","):
            parts.append(parser.expression(cursor, cursor[0]))
    dots = cursor.popleft()
    parts.append(Syntax("dots", "", (), dots.place))
    if cursor.skip(",") or (cursor and not is_prose(cursor[0])):
        parts.append(parser.expression(cursor, dots))
    return dotted_range(parts)


def _dotted_links(
    sides: list[list[Subject]], signs: list[tuple[Lexeme, tuple]]
) -> tuple[list[Fact], set[Syntax]]:
    """a_1 >= ... >= a_n relates each member to the next. The set holds those written out."""
    facts, covered = [], set()
    for position, side in enumerate(sides):
        if side[0][0].kind != "dots":
            continue
        if position == len(sides) - 1:
            raise side[0][0].place.error("the dots need a last term.")
        before = [earlier[0][0] for earlier in sides[:position]]
        count, index, low, high, term = spanned(before, sides[position + 1][0][0])
        covered.update(before[-count:])
        pair = term, term.filled({index.text: index.plus(1)})
        sign, over = signs[position][0], (IndexSet(index, low, high.plus(-1)),)
        facts.append(Fact("relation", lexicon.SIGNS[sign.text], pair, sign.place, over=over))
    return facts, covered


def take_minimised(parser: ExpressionParser, cursor: Cursor) -> Syntax | None:
    r"""The f of `\arg\min_x f(x)`."""
    word = word_of(cursor[0]) if cursor else ""
    if word not in ("argmin", "arg", "arg_min"):
        return None
    first = cursor.popleft()
    if word != "arg":
        cursor.appendleft(replace(first, text=r"\min"))
    last = cursor[-1] if cursor else first
    parser.context.functions.update([last.text] if last.text in lexicon.FUNCTION_LETTERS else [])
    lowest = parser.expression(cursor, first)
    if lowest.kind != "name" or not lowest.text.endswith("_star"):
        raise first.place.error("only the minimiser of a described function, over all, is read.")
    return replace(lowest, text=lowest.text.removesuffix("_star"))
