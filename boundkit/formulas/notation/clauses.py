"""Parse a sentence into facts: its subjects, what is said of them, and for which indices."""

from dataclasses import replace
from itertools import pairwise

from ..reading.lexemes import Cursor, Gap, Lexeme
from ..reading.vocabulary import words
from . import lexicon
from .descriptions import Description, described, starts_description, take_description
from .ellipses import spanned
from .expressions import ExpressionParser
from .factors import unexpected
from .facts import Fact, declaration, relation
from .index_sets import IndexSet, dotted_range, index_sets
from .lexing import is_prose
from .sets import in_range, take_set
from .symbols import starts_symbol, take_script, take_symbol, word_of
from .syntax import Syntax

_Subject = tuple[Syntax, tuple[IndexSet, ...]]
_SAYS_ALL = words("all any every each")


def take_clause(parser: ExpressionParser, cursor: Cursor, *, may_be_bare: bool) -> list[Fact]:
    """Such as "a, b > 0", "a positive integer n" or "A ∈ ℝ^{d×d} is symmetric"."""
    description, first = Description(), cursor[0]

    is_article = cursor.text() in ("a", "A") and cursor.text(1).lower() in lexicon.PROSE - _VERBS
    if is_prose(cursor[0]) or (is_article and cursor.text() == "a" and _ends_in_symbol(cursor)):
        take_description(parser, cursor, description)
        if (not cursor and "iid" in description.words) or (
            "independent" in description.words and not cursor
        ):
            return [
                Fact(
                    "distribution", "independent", (), next(iter(description.words.values())).place
                )
            ]
    if not cursor:
        raise first.place.error("say which symbol is meant.")
    _note_definition(parser, cursor)
    subjects = _take_subjects(parser, cursor, description)
    facts, is_said = [], bool(description.words)
    if cursor.text() == ":" and any(lexeme.text == r"\to" for lexeme in cursor):
        facts, is_said = _signature(parser, cursor, subjects), True
    elif cursor.text() in lexicon.MEMBERSHIP and not is_prose(cursor.peek(1)):
        facts, is_said = _membership(parser, cursor, subjects), True
    elif size := _written_entries(parser, cursor, subjects[0][0]):
        facts, is_said = [declaration(subjects[0][0], 1, size)], True
        facts += _membership(parser, cursor, subjects) if cursor.text() == r"\in" else []
    elif cursor.text() in lexicon.SIGNS:
        facts, subjects = _chain(parser, cursor, subjects)
        is_said = True
    is_listed = cursor.text() in (",", "and") and is_said and _only_words_follow(cursor)
    if (
        cursor.text() == r"\sim"
        or starts_description(cursor, parser)
        or is_listed
        or _has_article(cursor)
    ):
        before = len(cursor)
        take_description(parser, cursor, description)
        is_said = is_said or len(cursor) < before
        facts += _of_each(subjects, lambda x: described(parser, x, description))
    elif description.words or (may_be_bare and not is_said):
        facts += _of_each(subjects, lambda x: described(parser, x, description))
    elif not is_said:
        if cursor:
            raise unexpected(cursor[0])
        raise subjects[0][0].place.error("this says nothing: it needs a sign such as <=, = or ∈.")
    return facts


_VERBS = words("is are be in and has have for with where such satisfies")


def _ends_in_symbol(cursor: Cursor) -> bool:
    """Whether "a" is the article of "a positive integer n", and not the symbol of "a positive"."""
    rest = next((x for x in list(cursor)[1:] if not is_prose(x) or x.text in _VERBS), None)
    return rest is not None and starts_symbol(rest) and not is_prose(rest)


def _has_article(cursor: Cursor) -> bool:
    return cursor.text() == "a" and is_prose(cursor.peek(1))


def _only_words_follow(cursor: Cursor) -> bool:
    return (
        len(cursor) > 1
        and all(is_prose(x) or x.text == "," for x in cursor)
        and (not _SAYS_ALL & {x.text for x in cursor})
    )


def _of_each(subjects: list[_Subject], predicate) -> list[Fact]:  # noqa: ANN001
    facts = []
    for subject, over in subjects:
        said: list[Fact] = predicate(subject)
        for fact in said:
            facts += _over_list(fact, over, said) if over else [fact]
    return facts


def _over_list(fact: Fact, over: tuple[IndexSet, ...], said: list[Fact]) -> list[Fact]:
    """ "p_1, ..., p_K is a probability distribution" speaks of the list, and not of each member."""
    totals = [
        f for f in said if f.parts and (f.subject.kind, f.subject.text) == ("function", "total")
    ]
    is_one_list = totals and not any(f.kind == "declaration" and len(f.parts) > 1 for f in said)
    (each,) = over
    if is_one_list and fact in totals and each.low and each.high:
        parts = each.index, each.low, each.high, fact.subject.parts[0]
        return [replace(fact, parts=(each.index.made("binder", *parts, text="sum"), fact.parts[1]))]
    if is_one_list and fact.kind == "declaration":
        fact = replace(fact, rank=None)
    if len(fact.members()) == 2 and len({member.text for member, _ in fact.members()}) == 1:
        is_step = fact.members()[0][0] != fact.members()[1][0]
        over = (replace(each, high=each.high and each.high.plus(-is_step)),)
    return [replace(fact, over=over)]


def _note_definition(parser: ExpressionParser, cursor: Cursor) -> None:
    """h(x) = ... makes h a function, and x^{k+1} = ... makes the powers of x its iterates."""
    if not cursor or not starts_symbol(cursor[0]) or parser.starts_function(cursor):
        return
    rest = Cursor(cursor)
    symbol = take_symbol(rest.popleft(), rest)
    name, power = (
        symbol.name,
        "".join(x.text for x in symbol.power[1].items) if symbol.power else "",
    )
    if (power[1:], rest.text()) in (("+1", "="), ("", r"\in")) and power[:1] in ("k", "t"):
        parser.context.iterates.add(name)

    group = parser.bracket_ahead(rest, "(")
    is_head = group and all(starts_symbol(x) or x.text in (",", ";", r"\|") for x in group.items)
    if is_head and lexicon.SIGNS.get(rest.text(1)) in ("==", ":=") and not name.endswith("_prime"):
        parser.context.functions.add(name)


def _take_subjects(parser: ExpressionParser, cursor: Cursor, before: Description) -> list[_Subject]:
    if sequence := _in_sequence_brackets(parser, cursor):
        return sequence
    listed = [parser.expression(cursor, cursor[0])]
    is_parameter = cursor.text().lower() in ("smooth", "strongly", "lipschitz")
    if is_parameter and listed[0].kind == "mul":  # "f L-smooth"
        name, *rest = listed[0].parts
        before.parameters[cursor.text().lower()] = parser.multiplied(rest, "")
        return [(name, ())]
    while cursor.text() in (",", "and", *lexicon.DOTS) and len(cursor) > 1:
        skipped = 1 + (cursor.text(1) == "and") if cursor.text() not in lexicon.DOTS else 0
        if is_prose(cursor.peek(skipped)) or cursor.text(skipped) in (r"\forall", ""):
            break
        separator = [cursor.popleft() for _ in range(skipped)] or [cursor[0]]
        if cursor.text() in lexicon.DOTS:
            listed.append(Syntax("dots", "", (), cursor.popleft().place))
        else:
            listed.append(parser.expression(cursor, separator[-1]))
    return _runs(listed)


def _in_sequence_brackets(parser: ExpressionParser, cursor: Cursor) -> list[_Subject]:
    r"""`(a_t)_{t=1}^T` and `\{a_t\}_{t \ge 1}`."""
    if cursor.text() not in ("(", r"\{") or not any(x.text == "_" for x in cursor[0].items):
        return []
    is_list = any(x.text in lexicon.DOTS for x in cursor[0].items) and any(
        x.text == "," for x in cursor[0].items
    )
    if is_list:
        return _runs(parser.listed(cursor.popleft()))
    below = cursor.peek(2)
    if (
        cursor.text(1) != "_"
        or not below
        or not any(x.text in (*lexicon.SIGNS, r"\in") for x in below.items)
    ):
        return (
            [(parser.whole(cursor.popleft()), ())]
            if cursor.text() == r"\{" and is_prose(cursor.peek(1))
            else []
        )
    member = parser.whole(cursor.popleft())
    below = take_script(cursor.popleft(), cursor)
    above = take_script(cursor.popleft(), cursor) if cursor.text() == "^" else None
    each = index_sets(parser, below, above)[0][0]
    return [
        (
            member,
            (replace(each, high=None) if each.high and each.high.kind == "infinity" else each,),
        )
    ]


def _runs(listed: list[Syntax]) -> list[_Subject]:
    """a_1, ..., a_n as the one subject a_i, with the range of i."""
    subjects: list[_Subject] = []
    pending = iter(listed)
    for item in pending:
        if item.kind != "dots":
            subjects.append((item, ()))
            continue
        before, last = [subject for subject, _ in subjects], next(pending, None)
        is_endless = last is None or (before and last.text != before[-1].text)
        if is_endless and before and before[-1].kind == "member":
            end = replace(before[-1], parts=(item.made("name", text="last"),))
            count, index, low, _, term = spanned(before, end)
            subjects[-count:] = [(term, (IndexSet(index, low),)), *([(last, ())] if last else [])]
        else:
            count, index, low, high, term = spanned(before, last or item)
            subjects[-count:] = [(term, (IndexSet(index, low, high),))]
    return subjects


def _written_entries(parser: ExpressionParser, cursor: Cursor, vector: Syntax) -> Syntax | None:
    """The n of x = (x_1, ..., x_n)."""
    group = cursor.peek(1)
    texts = {lexeme.text for lexeme in group.items} if group and cursor.text() == "=" else set()
    if not group or "," not in texts or not texts & lexicon.DOTS:
        return None
    (entry, over), *others = _runs(parser.listed(group))
    if others or not over or entry.text != vector.text or over[0].low != entry.number(1):
        raise group.place.error("name the entries after their vector, as in x = (x_1, ..., x_n).")
    del cursor[1], cursor[0]
    if cursor.text() == "^":
        take_script(cursor.popleft(), cursor)
    return over[0].high


def _signature(parser: ExpressionParser, cursor: Cursor, subjects: list[_Subject]) -> list[Fact]:
    colon = cursor.popleft()
    anything = Syntax("name", "x", (), colon.place)
    domain = take_set(parser, cursor, colon)(anything)
    if not cursor.skip(r"\to"):
        raise colon.place.error(r"a function is declared as f : \mathbb{R}^d \to \mathbb{R}.")
    values = take_set(parser, cursor, colon)(anything)
    if len(domain) > 1 or len(values) > 1 or values[0].rank or domain[0].whole:
        raise colon.place.error("only a real-valued function on all of a space can be tested.")
    return [
        Fact("function", "domain", (name, *domain[0].parts[1:]), colon.place)
        for name, _ in subjects
    ]


def _membership(parser: ExpressionParser, cursor: Cursor, subjects: list[_Subject]) -> list[Fact]:
    sign = cursor.popleft()
    if function := _minimised(parser, cursor):
        return _of_each(subjects, lambda x: [Fact("function", "minimiser", (function, x), x.place)])
    if cursor.text() == r"\partial":  # a subgradient may stand in for the gradient at its point
        cursor[0] = replace(cursor[0], text=r"\nabla")
        gradient = parser.expression(cursor, sign)
        if len(subjects) > 1:
            raise sign.place.error("only one subgradient at a point can be tested.")
        return _of_each(subjects, lambda x: [relation(x, "==", gradient)])
    predicate = take_set(parser, cursor, sign)
    facts = _of_each(subjects, predicate)
    for fact in facts:
        if fact.kind == "declaration" and not fact.subject.is_symbol and (fact.whole or fact.rank):
            raise fact.place.error("only a symbol can be declared so.")
    return [fact for fact in facts if fact.kind != "declaration" or fact.subject.is_symbol]


def _minimised(parser: ExpressionParser, cursor: Cursor) -> Syntax | None:
    r"""The f of `\arg\min_x f(x)`."""
    word = word_of(cursor[0]) if cursor else ""
    if word not in ("argmin", "arg", "arg_min"):
        return None
    first = cursor.popleft()
    if word != "arg":
        cursor.appendleft(replace(first, text=r"\min"))
    lowest = parser.expression(cursor, first)
    if lowest.kind != "name" or not lowest.text.endswith("_star"):
        raise first.place.error("only the minimiser of a described function, over all, is read.")
    return replace(lowest, text=lowest.text.removesuffix("_star"))


def _chain(
    parser: ExpressionParser, cursor: Cursor, subjects: list[_Subject]
) -> tuple[list[Fact], list[_Subject]]:
    """Every link, and the subjects that later words describe."""
    sides, signs = [subjects], []
    while cursor.text() in lexicon.SIGNS:
        sign = cursor.popleft()
        depends_on = ()
        if cursor.text() == "_" and lexicon.SIGNS[sign.text].endswith("~"):
            named = parser.listed(take_script(cursor.popleft(), cursor))
            depends_on = tuple(name for part in named for name in part.names())
        signs.append((sign, depends_on))
        if function := _minimised(parser, cursor):
            return [Fact("function", "minimiser", (function, subjects[0][0]), sign.place)], subjects
        if cursor.text() in lexicon.DOTS:
            sides.append([(Syntax("dots", "", (), cursor.popleft().place), ())])
            continue
        listed = [parser.expression(cursor, sign)]
        if sign.text == "=" and (ends := _listed_range(parser, cursor, listed[0])):
            return _of_each(subjects, lambda x: in_range(x, *ends)), subjects
        is_constant = len(sides) == 1 and not any(p.is_symbol for p in subjects[0][0].walk())
        while is_constant and listed[0].is_symbol and _list_goes_on(cursor, sign):
            comma = cursor.popleft()
            is_dots = cursor.text() in lexicon.DOTS
            dots = Syntax("dots", "", (), cursor.popleft().place) if is_dots else None
            listed.append(dots or parser.expression(cursor, comma))
        sides.append(_runs(listed))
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
    sides: list[list[_Subject]], signs: list[tuple[Lexeme, tuple]]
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
