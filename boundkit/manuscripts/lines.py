"""One link of a chain, with everything that bears on its symbols."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from .context import Context, Doubt, Goal, Premise
from .prose.conditions import defines, is_range, subject_terms
from .prose.conventions import topics_of
from .prose.standing import Force, Mention, Standing
from .source.pieces import Maths
from .source.tidying import TESTED
from .source.tokens import Place
from .symbols import indices_of, is_call, is_symbol_list, symbols_of, symbols_of_premise

LineKind = Literal["statement", "step"]
_WHOLE_BY_HABIT = {"n", "m", "k", "d", "i", "j", "N", "M", "K", "T"}
_POSITIVE_BY_HABIT = re.compile(r"\\[a-z]+|[A-Zdkmnpqrst]")
MOST_STANDING = 12  # symbols for which the running text is searched, for one line


@dataclass(frozen=True)
class Line:
    place: Place  # of its sign
    kind: LineKind
    latex: str
    context: Context = field(default_factory=Context)
    standing: tuple[Premise, ...] = ()  # from elsewhere; dropped where the symbol is used anew
    untestable: str = ""
    is_skipped: bool = False


@dataclass(frozen=True)
class Surroundings:
    """What stands outside a statement or a proof."""

    text: Standing
    comments: tuple[Premise, ...]  # "given", from there on
    section: int
    topics: frozenset[str]  # the kinds of thing that its words speak of


def lines_of(goal: Goal, kind: LineKind, around: Surroundings) -> Iterator[Line]:
    chain = goal.chain
    for position, (sign, sides) in enumerate(zip(chain.signs, pairwise(chain.terms), strict=True)):
        if sign.latex not in TESTED:
            continue
        latex = f"{sides[0]} {sign.latex} {sides[1]}".strip()
        if not all(chain.terms):
            yield Line(sign.place, kind, latex, untestable="one of its chain's terms is missing")
            continue
        doubts = () if goal.is_vouched else tuple(_of_its_form(chain, position, kind))
        context = goal.context + Context(doubts=doubts)
        line = _surrounded(Line(sign.place, kind, latex, context, (), goal.untestable), around)
        yield _in_base(line, around.text.conventions.log_base)


def _of_its_form(chain: Maths, position: int, kind: LineKind) -> Iterator[Doubt]:
    sign, sides = chain.signs[position], chain.terms[position : position + 2]
    if chain.doubt:
        yield Doubt(chain.doubt, sign.place)
    if kind == "step" and sign.latex == "=":
        names = any(is_symbol_list(side) or is_call(side) for side in sides)
        if (position == 0 and defines(chain)) or (
            len(chain.signs) == 1 and (names or not all(map(symbols_of, sides)))
        ):
            yield Doubt("it may be a definition, or an equation to be solved", sign.place)


def _surrounded(line: Line, around: Surroundings) -> Line:
    own = line.context.given
    fresh = {symbol for premise in own if premise.fresh for symbol in _introduced(premise)}
    said = {symbol for premise in own for symbol in premise.subjects}
    commented = {symbol for premise in around.comments for symbol in premise.subjects}
    standing, extra = list(around.comments), Context()
    seen = indices_of(line.latex)
    for _ in range(MOST_STANDING):
        used = connected(line.latex, [*own, *standing])
        symbols = [*symbols_of(line.latex), *(s for p in used for s in symbols_of_premise(p.text))]
        symbol = next((symbol for symbol in symbols if symbol not in seen), None)
        if symbol is None:
            break
        seen.add(symbol)
        is_declared = symbol in said | fresh | commented
        for mention in around.text.about(symbol, around.section):
            is_fresh = symbol in fresh | commented
            given, more = _weighed(mention, symbol, around.section, is_fresh, is_declared)
            standing += [premise for premise in given if premise not in standing]
            extra, is_declared = extra + more, is_declared or bool(given or more.doubts)
    else:
        extra += Context(doubts=(Doubt("it has too many symbols to trace", line.place),))
    topics = around.topics | topics_of(line.latex)
    general = tuple(
        replace(doubt, topics=()) if topics & set(doubt.topics) else doubt
        for doubt in around.text.conventions.doubts.values()
    )
    context = line.context + extra + Context(cautions=tuple(_habits(own)), doubts=general)
    doubts = (d for d in context.doubts if not d.is_narrow or seen.intersection(d.symbols))
    context = replace(context, doubts=tuple(doubts))
    return replace(line, context=context, standing=tuple(connected(line.latex, standing, own)))


def _introduced(premise: Premise) -> tuple[str, ...]:
    r"""Its subjects, and the sizes in "x_1, \dots, x_n \in \mathbb{R}^d"."""
    sizes = re.findall(r"\\mathbb.*|dots.*?_ ?(?:\{[^{}]*\}|\\?\w)", premise.text)
    return (*premise.subjects, *symbols_of(" ".join(sizes).replace("dots", "")))


def _weighed(
    mention: Mention, symbol: str, section: int, is_fresh: bool, is_declared: bool
) -> tuple[tuple[Premise, ...], Context]:
    """What the line takes as given from a sentence elsewhere, and what it must merely respect."""
    context = mention.context
    rest = replace(context, given=())
    if mention.force is Force.THROUGHOUT and not context.doubts:
        return context.given, rest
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
        if len(written) < len(premises) or any(map(defines, written)):
            continue
        signs = {sign.latex for maths in written for sign in maths.signs}
        if not signs <= {"<", ">", r"\le", r"\ge"}:
            continue
        if symbol in _WHOLE_BY_HABIT or (symbol == "t" and written[0].text.endswith(r"\ge 1")):
            yield Premise(rf"{symbol} \in \mathbb{{Z}}", premises[0].place, (symbol,))
        from_above = all(maths.terms[0] == symbol and maths.terms[1] != "0" for maths in written)
        if from_above and signs <= {"<", r"\le"} and _POSITIVE_BY_HABIT.fullmatch(symbol):
            yield Premise(f"{symbol} > 0", premises[0].place, (symbol,))


def connected(
    latex: str, premises: Iterable[Premise], through: Iterable[Premise] = ()
) -> list[Premise]:
    """The premises that bear on the formula, directly or through others."""
    premises = list(premises)
    indices = indices_of(latex)
    reached = set(symbols_of(latex))
    # "For k ≥ 2" says nothing of the k that a sum runs over.
    unrelated = {p for p in premises if p.formula and p.subjects and indices >= set(p.subjects)}
    waiting = {*premises, *through} - unrelated
    while found := {premise for premise in waiting if _bears_on(premise, reached)}:
        reached |= {symbol for premise in found for symbol in symbols_of_premise(premise.text)}
        waiting -= found
    return [premise for premise in premises if premise not in waiting and premise not in unrelated]


def _bears_on(premise: Premise, reached: set[str]) -> bool:
    symbols = set(symbols_of_premise(premise.text))
    if premise.formula is not None and premise.formula.signs[0].latex in (r"\in", r"\to"):
        is_set = r"\mathbb" in premise.formula.terms[-1]
        symbols = set(premise.subjects or symbols) if is_set else symbols
    return not symbols or bool(symbols & reached)


def _in_base(line: Line, base: str) -> Line:
    def rebased(text: str) -> str:
        return re.sub(r"\\log(?![A-Za-z]| ?_)", rf"\\log_{base} ", text) if base else text

    given = tuple(replace(premise, text=rebased(premise.text)) for premise in line.context.given)
    return replace(line, latex=rebased(line.latex), context=replace(line.context, given=given))
