"""What the rest of the paper, and authors' habits, add to a line's own hypotheses."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from .context import Context, Doubt, Premise
from .prose.conditions import bounds, defines, is_range, subject_terms
from .prose.conventions import topics_of
from .prose.standing import Force, Mention, Standing
from .relevance import connected
from .source.tokens import Place
from .symbols import indices_of, is_call, subscripted, symbols_of, symbols_of_premise

_WHOLE_BY_HABIT = {"n", "m", "k", "d", "i", "j", "N", "M", "K", "T"}
_POSITIVE_BY_HABIT = re.compile(r"\\[a-z]+|[A-Zdkmnpqrst]")
MOST_STANDING = 12  # symbols for which the running text is searched, for one line


@dataclass(frozen=True)
class Surroundings:
    """What stands outside a statement or a proof."""

    text: Standing
    comments: tuple[Premise, ...]  # "given", from there on
    section: int
    topics: frozenset[str]  # the kinds of thing that its words speak of


def surrounded(
    latex: str, place: Place, context: Context, around: Surroundings
) -> tuple[Context, tuple[Premise, ...]]:
    """The line's context with further cautions and doubts, and the premises from elsewhere."""
    own = context.given
    fresh = {symbol for premise in own if premise.fresh for symbol in premise.subjects}
    fresh |= {symbol for premise in own for symbol in _sizes(premise)}
    fresh |= _defined(own)
    bounded = {symbol for premise in own if _has_two_ends(premise) for symbol in premise.subjects}
    said = {symbol for premise in own for symbol in premise.subjects}
    commented = {symbol for premise in around.comments for symbol in premise.subjects}
    standing, extra = list(around.comments), Context()
    written = " ".join([latex, *(premise.text for premise in own)])
    mentioned = set(symbols_of_premise(written))
    seen = indices_of(latex)
    for _ in range(MOST_STANDING):
        used = connected(latex, [*own, *standing])
        symbols = [*symbols_of(latex), *(s for p in used for s in symbols_of_premise(p.text))]
        symbol = next((symbol for symbol in symbols if symbol not in seen), None)
        if symbol is None:
            break
        seen.add(symbol)
        is_declared = symbol in said | fresh | commented
        for mention in around.text.about(symbol, around.section):
            is_fresh = symbol in fresh | commented
            if is_fresh and mention.is_indexed and not subscripted(symbol, written)[0]:
                continue  # a lemma's own x is not the iterate x_t
            if is_fresh and _is_about_others(mention, mentioned):
                continue
            is_settled = symbol in (bounded if mention.hints else said)
            if is_settled and mention.only_names and mention.force is Force.MENTIONED:
                mention = replace(mention, context=replace(mention.context, doubts=()))
            given, more = _weighed(mention, symbol, around.section, is_fresh, is_declared)
            standing += [premise for premise in given if premise not in standing]
            extra, is_declared = extra + more, is_declared or bool(given or more.doubts)
    else:
        extra += Context(doubts=(Doubt("it has too many symbols to trace", place),))
    topics = around.topics | topics_of(latex)
    general = tuple(
        replace(doubt, topics=()) if topics & set(doubt.topics) else doubt
        for doubt in around.text.conventions.doubts.values()
    )
    context = context + extra + Context(cautions=tuple(_habits(own)), doubts=general)
    free = seen - _defined([*own, *standing])
    doubts = (d for d in context.doubts if not d.is_narrow or free.intersection(d.symbols))
    return replace(context, doubts=tuple(doubts)), tuple(connected(latex, standing, own))


def _defined(premises: Iterable[Premise]) -> set[str]:
    """The symbols that a formula fixes. One member of a sequence does not fix the others."""
    definitions = (p for p in premises if p.formula and defines(p.formula))
    return {s for p in definitions if "_" not in p.text.partition("=")[0] for s in p.subjects}


def _is_about_others(mention: Mention, mentioned: set[str]) -> bool:
    """A standing ηL ≤ 1 says nothing of a lemma's own η, if the lemma has no L."""
    relations = mention.context.given
    return (mention.only_names and bool(relations)) and all(
        premise.formula and not mentioned.issuperset(symbols_of(premise.text))
        for premise in relations
    )


def _has_two_ends(premise: Premise) -> bool:
    return premise.formula is not None and all(map(math.isfinite, bounds(premise.formula)[1:]))


def _sizes(premise: Premise) -> tuple[str, ...]:
    r"""The n and d of "x_1, \dots, x_n \in \mathbb{R}^d"."""
    sizes = re.findall(r"\\mathbb.*|dots.*?_ ?(?:\{[^{}]*\}|\\?\w)", premise.text)
    return symbols_of(" ".join(sizes).replace("dots", ""))


def _weighed(
    mention: Mention, symbol: str, section: int, is_fresh: bool, is_declared: bool
) -> tuple[tuple[Premise, ...], Context]:
    """What the line takes as given from a sentence elsewhere, and what it must merely respect."""
    context = mention.context
    rest = replace(context, given=())
    if mention.force is Force.THROUGHOUT and not context.doubts:
        given = tuple(p for p in context.given if symbol in p.subjects or not p.subjects)
        return given, rest + Context(cautions=tuple(p for p in context.given if p not in given))
    if is_fresh and mention.force is Force.MENTIONED:
        return (), Context()
    if is_fresh and mention.force is Force.INTRODUCED:
        ranges = (p for p in context.given if "=" not in p.text and symbol in p.subjects)
        return (), Context(cautions=tuple(replace(p, is_incidental=True) for p in ranges))
    given = tuple(premise for premise in context.given if symbol in premise.subjects)
    defined = all(p.formula and is_call(p.formula.terms[0]) and defines(p.formula) for p in given)
    is_near = defined or mention.force is Force.ASSUMED or mention.section == section
    is_example = any(
        p.formula and defines(p.formula) and len(symbols_of(p.text)) < 2 for p in given
    )
    is_stated = all(p.formula and (defined or is_range(p.formula)) for p in given)
    if is_declared or (context.doubts and not is_stated) or is_example or not (given and is_near):
        return (), context.as_cautions()
    if mention.force is Force.MENTIONED and not defined:
        reason = f"only the running text says what {symbol} is"
        rest += Context(doubts=(Doubt(reason, given[0].place),))
    return given, rest + Context(cautions=tuple(p for p in context.given if p not in given))


def _habits(given: tuple[Premise, ...]) -> Iterator[Premise]:
    """Authors leave unsaid that n is whole, and that a small ε is positive."""
    about: dict[str, list[Premise]] = {}
    for premise in given:
        for symbol in premise.subjects:
            about.setdefault(symbol, []).append(premise)
    for symbol, premises in about.items():
        written = [p.formula for p in premises if p.formula and symbol in subject_terms(p.formula)]
        is_literal = any(premise.in_comment for premise in premises)
        if is_literal or len(written) < len(premises) or any(map(defines, written)):
            continue
        signs = {sign.latex for maths in written for sign in maths.signs}
        if not signs <= {"<", ">", r"\le", r"\ge"}:
            continue
        if symbol in _WHOLE_BY_HABIT or (symbol == "t" and written[0].text.endswith(r"\ge 1")):
            yield Premise(rf"{symbol} \in \mathbb{{Z}}", premises[0].place, (symbol,))
        from_above = all(maths.terms[0] == symbol and maths.terms[1] != "0" for maths in written)
        if from_above and signs <= {"<", r"\le"} and _POSITIVE_BY_HABIT.fullmatch(symbol):
            yield Premise(f"{symbol} > 0", premises[0].place, (symbol,))
