"""Parse a sentence into facts: its subjects, what is said of them, and for which indices."""

from dataclasses import replace

from ..reading.lexemes import Cursor
from ..reading.vocabulary import words
from . import lexicon
from .chains import take_chain, take_minimised
from .descriptions import starts_description, take_description
from .expressions import ExpressionParser
from .factors import unexpected
from .facts import Fact, declaration, neither, relation
from .glosses import take_gloss
from .lexing import is_prose
from .meanings import Description, described
from .sets import take_set
from .subjects import Subject, of_each, runs, take_subjects
from .symbols import starts_symbol, take_script, take_symbol
from .syntax import Syntax

_SAYS_ALL = words("all any every each")
_ENTRYWISE = words("entrywise elementwise componentwise coordinatewise")


def take_clause(parser: ExpressionParser, cursor: Cursor, *, may_be_bare: bool) -> list[Fact]:
    """Such as "a, b > 0", "a positive integer n" or "A ∈ ℝ^{d×d} is symmetric"."""
    if (explained := take_gloss(parser, cursor)) is not None:
        return explained
    if (paired := _of_a_tuple(parser, cursor)) is not None:
        return paired
    if [cursor.text(at).lower() for at in range(3)] == ["the", "gradient", "of"]:
        del cursor[2], cursor[1]
        cursor[0] = replace(cursor[0], text=r"\nabla", font="")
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
    subjects = take_subjects(parser, cursor, description)
    facts, is_said = [], bool(description.words)
    if cursor.text() == ":" and any(lexeme.text == r"\to" for lexeme in cursor):
        facts, is_said = _signature(parser, cursor, subjects), True
    elif cursor.text() in lexicon.MEMBERSHIP and (
        cursor.text(1).startswith("arg") or not is_prose(cursor.peek(1))
    ):
        facts, is_said = _membership(parser, cursor, subjects), True
    elif cursor.text() == r"\notin":
        inside = take_set(parser, cursor, cursor.popleft())
        facts, is_said = of_each(subjects, lambda x: [neither(inside(x))]), True
    elif cursor.text() == r"\perp" or _are_orthogonal(cursor, subjects):
        return _perpendicular(parser, cursor, subjects)
    elif size := _written_entries(parser, cursor, subjects[0][0]):
        facts, is_said = [declaration(subjects[0][0], 1, size)], True
        facts += _membership(parser, cursor, subjects) if cursor.text() == r"\in" else []
    elif cursor.text() in lexicon.SIGNS:
        facts, subjects = take_chain(parser, cursor, subjects)
        if cursor.text() in _ENTRYWISE and cursor.popleft():
            facts = [replace(fact, entrywise=True) for fact in facts]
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
        facts += of_each(subjects, lambda x: described(x, description))
    elif description.words or (may_be_bare and not is_said):
        facts += of_each(subjects, lambda x: described(x, description))
    elif not is_said:
        if cursor:
            raise unexpected(cursor[0])
        raise subjects[0][0].place.error("this says nothing: it needs a sign such as <=, = or ∈.")
    return facts


_VERBS = words("is are be in and has have for with where such satisfies")


def _of_a_tuple(parser: ExpressionParser, cursor: Cursor) -> list[Fact] | None:
    """(a, b) ∈ ℝ², or (x, y) ∈ [0, 1] × ℝ."""
    texts = {lexeme.text for lexeme in cursor[0].items}
    is_tuple = cursor.text() == "(" and "," in texts and not texts & lexicon.DOTS
    if not is_tuple or cursor.text(1) not in lexicon.MEMBERSHIP:
        return None
    members, sign = parser.listed(cursor.popleft()), cursor.popleft()
    sets = [take_set(parser, cursor, sign)]
    while cursor.text() == r"\times":
        sets.append(take_set(parser, cursor, cursor.popleft()))
    if len(sets) == len(members):
        return [fact for x, each in zip(members, sets, strict=True) for fact in each(x)]
    facts = [fact for x in members for fact in sets[0](x)]
    if len(sets) > 1 or facts[0].parts[1:] != (members[0].number(len(members)),):
        raise sign.place.error(f"this set does not have {len(members)} coordinates.")
    return [replace(f, parts=f.parts[:1], rank=0) if f.kind == "declaration" else f for f in facts]


def _are_orthogonal(cursor: Cursor, subjects: list[Subject]) -> bool:
    """ "x and y are orthogonal" relates two vectors; of capitals, it describes each matrix."""
    is_said = [cursor.text(at) for at in range(3)] == ["are", "orthogonal", ""]
    return is_said and len(subjects) == 2 and all(x.text[:1].islower() for x, _ in subjects)


def _perpendicular(parser: ExpressionParser, cursor: Cursor, subjects: list[Subject]) -> list[Fact]:
    sign, pair = cursor.popleft(), [subject for subject, _ in subjects]
    if not cursor.skip("orthogonal"):
        cursor.skip(r"\perp")
        pair.append(parser.expression(cursor, sign))
    if len(pair) != 2:
        raise sign.place.error("say this of two symbols at a time.")
    if all(x.text in parser.context.random for x in pair):
        return [Fact("distribution", "independent", (x,), x.place) for x in pair]
    return [relation(pair[0].made("function", *pair, text="inner"), "==", pair[0].number(0))]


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


def _written_entries(parser: ExpressionParser, cursor: Cursor, vector: Syntax) -> Syntax | None:
    """The n of x = (x_1, ..., x_n)."""
    group = cursor.peek(1)
    texts = {lexeme.text for lexeme in group.items} if group and cursor.text() == "=" else set()
    if not group or "," not in texts or not texts & lexicon.DOTS:
        return None
    (entry, over), *others = runs(parser.listed(group))
    if others or not over or entry.text != vector.text or over[0].low != entry.number(1):
        raise group.place.error("name the entries after their vector, as in x = (x_1, ..., x_n).")
    del cursor[1], cursor[0]
    if cursor.text() == "^":
        take_script(cursor.popleft(), cursor)
    return over[0].high


def _signature(parser: ExpressionParser, cursor: Cursor, subjects: list[Subject]) -> list[Fact]:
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


def _membership(parser: ExpressionParser, cursor: Cursor, subjects: list[Subject]) -> list[Fact]:
    sign = cursor.popleft()
    if function := take_minimised(parser, cursor):
        return of_each(subjects, lambda x: [Fact("function", "minimiser", (function, x), x.place)])
    if cursor.text() == r"\partial":  # a subgradient may stand in for the gradient at its point
        cursor[0] = replace(cursor[0], text=r"\nabla")
        gradient = parser.expression(cursor, sign)
        if len(subjects) > 1:
            raise sign.place.error("only one subgradient at a point can be tested.")
        return of_each(subjects, lambda x: [relation(x, "==", gradient)])
    predicate = take_set(parser, cursor, sign)
    facts = of_each(subjects, predicate)
    for fact in facts:
        if fact.kind == "declaration" and not fact.subject.is_symbol and (fact.whole or fact.rank):
            raise fact.place.error("only a symbol can be declared so.")
    return [fact for fact in facts if fact.kind != "declaration" or fact.subject.is_symbol]
