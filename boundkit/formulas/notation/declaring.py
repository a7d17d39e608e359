"""Decide which symbols the premises declare, and which are whole numbers by their use."""

from collections import Counter
from collections.abc import Set as AbstractSet

from . import lexicon
from .facts import Fact
from .syntax import Syntax


def declared_names(facts: list[Fact]) -> set[str]:
    """A premise declares its bare sides, or else its only symbol that nothing else declares."""
    premises = [fact for fact in facts if not fact.is_claim and fact.declares and fact.parts]
    times = Counter(name for fact in premises for name in _subjects(fact))
    declared = set(times)
    counted = counting_names(facts)
    for fact in premises:
        if fact.kind != "relation" or (fact.is_equation and fact.subject.is_symbol):
            continue
        own = _subjects(fact)
        elsewhere = {name for name, count in times.items() if count > (name in own)}
        if len(left := _symbols(fact) - elsewhere - counted) == 1:
            declared |= left
    return declared | counted


def _symbols(fact: Fact) -> set[str]:
    scoped = (pair for formula in fact.parts for pair in formula.scoped())
    names = {
        part.text
        for part, bound in scoped
        if part.is_symbol and part.text not in bound and _is_general(part, fact, bound)
    }
    return names - {each.index.text for each in fact.over}


def _subjects(fact: Fact) -> set[str]:
    if fact.kind in ("function", "distribution"):
        return _symbols(fact)
    sides = fact.parts[:1] if fact.kind == "declaration" else fact.parts
    if fact.is_equation and fact.subject.is_symbol:
        sides = sides[:1]
    return {x.text for side in sides if (x := bare_symbol(side)) and _is_general(x, fact, set())}


def _is_general(symbol: Syntax, fact: Fact, bound: AbstractSet[str]) -> bool:
    """A premise about a_1 alone does not declare the sequence."""
    indices = {*bound, *(each.index.text for each in fact.over)}
    return symbol.kind == "name" or bool(indices & set(symbol.names()))


def bare_symbol(side: Syntax) -> Syntax | None:
    """The x of x, |x|, ‖x‖² or x_i."""
    while (
        side.kind in ("norm", "entry", "neg")
        or (side.kind, side.text) == ("function", "abs")
        or (side.kind == "pow" and side.parts[0].kind == "norm")
    ):
        side = side.parts[0]
    return side if side.is_symbol else None


def counting_names(facts: list[Fact]) -> set[str]:
    """The symbols that stand as a size, a limit or a subscript, and so are whole."""
    names: set[str] = set()
    for fact in facts:
        counts = fact.formulas[len(fact.parts) :]
        if fact.kind == "declaration" or (fact.kind, fact.text) == ("function", "domain"):
            counts += fact.parts[1:]
        if fact.kind == "distribution" and fact.text in ("binomial", "chi_squared"):
            counts.append(fact.parts[1])
        found = {name for count in counts for name in _terms(count)}
        for part, bound in (pair for formula in fact.parts for pair in formula.scoped()):
            found |= {name for count in _counts(part) for name in _terms(count)} - bound
        names |= found - {each.index.text for each in fact.over}
    return names


def _counts(part: Syntax) -> tuple[Syntax, ...]:
    if part.kind == "binder":
        return part.parts[1:3]
    if part.kind in ("member", "identity"):
        return part.parts
    is_spectral = part.kind == "function" and part.text in ("eigenvalue", "singular_value")
    return part.parts[1:] if part.kind == "entry" or is_spectral else ()


def _terms(count: Syntax) -> list[str]:
    if count.kind in ("add", "neg", "mul", "pow"):
        return [name for part in count.parts for name in _terms(part)]
    return [count.text] if count.kind == "name" else []


def usually_whole(facts: list[Fact]) -> set[str]:
    """The n of n!, of a binomial coefficient or of x_n, unless it is said to be real."""
    names: set[str] = set()
    for part in (part for fact in facts for formula in fact.parts for part in formula.walk()):
        if part.kind == "function" and part.text in ("factorial", "double_factorial", "binomial"):
            names |= {name for argument in part.parts for name in _terms(argument)}
        elif part.kind == "member":
            names |= {name for index in part.parts for name in _terms(index)} & {
                *lexicon.INDEX_LETTERS,
                "T",
            }
    for fact in facts:
        if (fact.kind, fact.text) == ("distribution", "uniform_whole"):
            names |= {name for end in fact.parts[1:] for name in _terms(end)}
    return names - {
        fact.subject.text for fact in facts if fact.kind == "declaration" and fact.text == "real"
    }
