"""Parse what a clause is about: one formula, a list, or a run such as a_1, ..., a_n."""

from dataclasses import replace

from ..reading.lexemes import Cursor
from . import lexicon
from .ellipses import spanned
from .expressions import ExpressionParser
from .facts import Fact
from .index_sets import IndexSet, index_sets
from .lexing import is_prose
from .meanings import Description
from .sets import Predicate
from .symbols import take_script
from .syntax import Syntax

Subject = tuple[Syntax, tuple[IndexSet, ...]]


def take_subjects(parser: ExpressionParser, cursor: Cursor, before: Description) -> list[Subject]:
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
    return runs(listed)


def _in_sequence_brackets(parser: ExpressionParser, cursor: Cursor) -> list[Subject]:
    r"""`(a_t)_{t=1}^T` and `\{a_t\}_{t \ge 1}`."""
    if cursor.text() not in ("(", r"\{") or not any(x.text == "_" for x in cursor[0].items):
        return []
    is_list = any(x.text in lexicon.DOTS for x in cursor[0].items) and any(
        x.text == "," for x in cursor[0].items
    )
    if is_list:
        return runs(parser.listed(cursor.popleft()))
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


def runs(listed: list[Syntax]) -> list[Subject]:
    """a_1, ..., a_n as the one subject a_i, with the range of i."""
    subjects: list[Subject] = []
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


def of_each(subjects: list[Subject], predicate: Predicate) -> list[Fact]:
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
