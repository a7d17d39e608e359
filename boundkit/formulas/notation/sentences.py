"""Join the clauses of a text: which are claimed, which assumed, and which only bind an index."""

from dataclasses import dataclass, field, replace

from ..reading.lexemes import Cursor, Gap, Lexeme
from ..reading.vocabulary import words
from . import lexicon
from .classes import as_a_class
from .clauses import take_clause
from .expressions import ExpressionParser
from .factors import unexpected
from .facts import Fact, either, index_letters
from .index_sets import IndexSet
from .syntax import Syntax

_ASSUMING = words("let suppose assume fix given if where when whenever provided with such")
_JOINING = words(", ; . : and that also we have holds it convention")
_OF_THE_SUBJECT = words("satisfies satisfy satisfying")
_ALL = words("all any every each")


@dataclass
class _Clause:
    role: str  # "plain", "assumed", "for", "for all" or "claimed"
    facts: list[Fact] = field(default_factory=list)
    joint: str = ""


def premise_facts(parser: ExpressionParser, lexemes: list[Lexeme]) -> list[Fact]:
    clauses = _clauses(parser, lexemes)
    if claimed := [clause for clause in clauses if clause.role == "claimed"]:
        raise claimed[0].facts[0].place.error("a premise cannot be an implication.")
    letters = {x for c in clauses for fact in c.facts for p in fact.parts for x in index_letters(p)}
    binding = [clause for clause in clauses if _binds(clause, letters)]
    if not binding or len(binding) == len(clauses):
        return _unbound(clauses)
    over = [each for clause in binding for each in _ranges(clause, letters)]
    facts = []
    for fact in _unbound([clause for clause in clauses if clause not in binding]):
        used = {name for part in fact.parts for name in part.names()}
        own = tuple(each for each in over if each.index.text in used)
        facts.append(replace(fact, over=fact.over + own))
    return facts


def statement_facts(parser: ExpressionParser, lexemes: list[Lexeme]) -> list[Fact]:
    """The links, marked as claims, and the premises that the statement brings with it."""
    clauses = _clauses(parser, lexemes)
    claims = [clause for clause in clauses if clause.role == "claimed"]
    if not claims and clauses[0].role != "plain":
        claims = clauses[1:][-1:]
    elif not claims:
        plain = [clause for clause in clauses if clause.role == "plain"]
        claims = plain[:1] + [c for c in plain[1:] if c.joint == "and" or not _is_a_range(c)]
    if not claims:
        raise lexemes[0].place.error("this assumes something, but claims nothing.")
    facts = []
    for clause in clauses:
        is_claim = any(clause is claim for claim in claims)
        stated = [fact for fact in clause.facts if fact.kind == "relation" or not is_claim]
        if is_claim:
            stated += [link for fact in clause.facts for link in _as_relations(fact)]
            if not stated:
                raise lexemes[0].place.error("a statement needs a sign such as <=, = or ≲.")
        facts += [replace(fact, is_claim=is_claim) for fact in stated]
    return facts


def _as_relations(fact: Fact) -> list[Fact]:
    """What it means to claim that a symbol is of some kind."""
    if fact.kind in ("function", "distribution") or fact.whole:
        raise fact.place.error("only a relation can be tested; state this as one.")
    x = fact.subject
    sides = {
        "psd": (">=L", x.number(0)),
        "pd": (">L", x.number(0)),
        "symmetric": ("==", x.made("transpose", x)),
    }
    if "diagonal" in fact.properties:
        raise fact.place.error("only a relation can be tested; state this as one.")
    return [
        Fact("relation", sides[name][0], (x, sides[name][1]), fact.place)
        for name in fact.properties
    ]


def _clauses(parser: ExpressionParser, lexemes: list[Lexeme]) -> list[_Clause]:
    cursor, clauses, role, joint = Cursor(lexemes), list[_Clause](), "plain", "start"
    while cursor:
        first, word = cursor[0], cursor.text().lower()
        if (word, cursor.text(1)) == ("the", "convention"):
            cursor.popleft()
        elif word in ("for", r"\forall", "forall"):
            cursor.popleft()
            is_all = word != "for" or cursor.text() in _ALL
            is_of_a_class = clauses and any(f.kind == "function" for f in clauses[-1].facts)
            if is_of_a_class and cursor.skip("some"):  # L-smooth for some L > 0
                joint = word
                continue
            if cursor.text() in ("some", "an"):
                raise unexpected(cursor[0])
            if cursor.text() in _ALL:
                cursor.popleft()
            role, joint = "for all" if is_all else "for", word
        elif (
            cursor.text() in lexicon.IMPLIES or word == "then" or (word == "we" and role != "plain")
        ):
            for clause in clauses:
                clause.role = "assumed" if clause.role == "plain" else clause.role
            role, joint = "claimed", cursor.popleft().text
        elif word in _ASSUMING or word in _OF_THE_SUBJECT:
            role, joint = role if role.startswith("for") else "assumed", cursor.popleft().text
        elif word in _JOINING or (word == "or" and not joint and role != "claimed"):
            joint = cursor.popleft().text
        elif first.text == "(" and clauses and not joint and len(cursor) == 1:
            role, joint = "assumed" if role == "plain" else role, "("
            cursor.push(cursor.popleft().items, first.gap)
        elif joint or first.gap == Gap.BREAK:
            is_bare = role.startswith("for") or (
                role == "assumed" and cursor.text(1) in _OF_THE_SUBJECT
            )
            if role.startswith("for") and clauses and clauses[0].role.startswith("for"):
                is_bare = joint not in (",", ":", "") or len(cursor) < 4
            clauses.append(_Clause(role, _clause(parser, cursor, role, is_bare), joint))
            joint = ""
        else:
            raise unexpected(first)
    if not clauses or joint not in ("", ".", ",", ";", "holds"):
        raise lexemes[-1].place.error(f"'{lexemes[-1].text}' needs something after it.")
    if any(clause.joint == "or" for clause in clauses):
        if any(clause.joint != "or" for clause in clauses[1:]):
            place = next(lexeme.place for lexeme in lexemes if lexeme.text.lower() == "or")
            raise place.error("give the alternatives a premise of their own.")
        return [_Clause(clauses[0].role, [either([clause.facts for clause in clauses])])]
    return clauses


def _clause(parser: ExpressionParser, cursor: Cursor, role: str, is_bare: bool) -> list[Fact]:
    """In "for all x, y, x + y <= 1" the list of symbols ends where a formula starts."""
    if role.startswith("for"):
        names = 0
        while cursor.text(2 * names + 1) == "," and len(cursor.text(2 * names).lstrip("\\")) < 9:
            names += 1
        following = cursor.text(2 * names + 1)
        is_listed = following in ("", r"\in", "in", "_", "and", ":", *lexicon.SIGNS)
        if names and not is_listed and following.lower() not in lexicon.PROSE:
            head = Cursor(cursor.popleft() for _ in range(2 * names - 1))
            return take_clause(parser, head, may_be_bare=True)
    return take_clause(parser, cursor, may_be_bare=is_bare)


def _is_a_range(clause: _Clause) -> bool:
    """After a claim, "x > 0" is its condition, and "x + y < xy" another claim."""

    def bounds(fact: Fact) -> bool:
        symbols = [part for side in fact.parts for part in side.walk() if part.is_symbol]
        return fact.kind != "relation" or (
            len(symbols) <= 2 and any(p.is_symbol or p.text == "abs" for p in fact.parts)
        )

    return all(map(bounds, clause.facts))


def _bound_names(clause: _Clause) -> list[Syntax]:
    sides = (side for fact in clause.facts for side in fact.parts[: 1 + (fact.kind == "relation")])
    return list(dict.fromkeys(side for side in sides if side.kind == "name"))


def _listed_names(clause: _Clause) -> list[Syntax]:
    """Those that a clause only declares, and so leaves free to be any point."""
    is_free = all(fact.kind == "declaration" and not fact.whole for fact in clause.facts)
    return _bound_names(clause) if is_free else []


def _binds(clause: _Clause, letters: set[str]) -> bool:
    is_range = any(fact.text == "range" for fact in clause.facts)
    has_members = any(fact.members() for fact in clause.facts)
    is_index = any(name.text in letters for name in _bound_names(clause))
    return is_index and not has_members and (clause.role.startswith("for") or is_range)


def _ranges(clause: _Clause, letters: set[str]) -> list[IndexSet]:
    ranges = {x.text: IndexSet(x) for x in _bound_names(clause) if x.text in letters}
    for fact in clause.facts:
        if fact.kind != "relation":
            continue
        left, right = fact.parts
        if fact.text not in ("<", "<=", ">", ">="):
            raise fact.place.error("an index runs over a range, with no exceptions.")
        small, large = (left, right) if fact.text[0] == "<" else (right, left)
        step, order = len(fact.text) == 1, list(ranges)
        is_later = (
            small.text in ranges
            and large.text in ranges
            and order.index(small.text) > order.index(large.text)
        )
        if large.kind == "name" and large.text in ranges and not is_later:
            ranges[large.text] = replace(ranges[large.text], low=small.plus(step))
        elif small.kind == "name" and small.text in ranges:
            ranges[small.text] = replace(ranges[small.text], high=large.plus(-step))
        else:
            raise fact.place.error("this is no range of an index.")
    return list(ranges.values())


def _unbound(clauses: list[_Clause]) -> list[Fact]:
    """A premise about every real x is no condition on finitely many numbers."""
    quantified = [clause for clause in clauses if clause.role.startswith("for")]
    others = [fact for clause in clauses if clause not in quantified for fact in clause.facts]
    if any(fact.is_equation and fact.subject.kind == "call" for fact in others):
        return others
    everywhere = {x.text for c in quantified if c.role == "for all" for x in _listed_names(c)}
    if len(others) == len(quantified) == 1 and (defined := as_a_class(others[0], everywhere)):
        return defined
    used = {name for fact in others for part in fact.parts for name in part.names()}
    for clause in quantified:
        for name in _bound_names(clause)[:1]:
            if clause.role == "for all" and name.text in used:
                raise name.place.error(
                    "a premise may hold for all values of an index, and of nothing else."
                )
    return [fact for clause in clauses for fact in clause.facts]
