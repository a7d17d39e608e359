"""One link of a chain, with everything that bears on its symbols."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from .context import Context, Doubt, Goal, Premise, doubted
from .prose.conditions import defines
from .source.pieces import Maths
from .source.tidying import TESTED
from .source.tokens import Place
from .surroundings import Surroundings, surrounded
from .symbols import indices_of, is_call, is_symbol_list, symbols_of

LineKind = Literal["statement", "step"]
_SHIFTED = re.compile(r"([A-Za-z])_([a-z])[-+]1")


@dataclass(frozen=True)
class Line:
    place: Place  # of its sign
    kind: LineKind
    latex: str
    context: Context = field(default_factory=Context)
    standing: tuple[Premise, ...] = ()  # from elsewhere; dropped where the symbol is used anew
    untestable: str = ""
    is_skipped: bool = False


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
        context, standing = surrounded(latex, sign.place, context, around)
        if not (goal.is_vouched or indices_of(latex)):
            context += _of_a_recurrence(latex, (*context.given, *standing))
        restates = any(_bare(premise.text) == _bare(latex) for premise in context.given)
        untestable = goal.untestable or "it only repeats a hypothesis" * restates
        line = Line(sign.place, kind, latex, context, standing, untestable)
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


def _of_a_recurrence(latex: str, premises: Sequence[Premise]) -> Context:
    """One step is tested from any starting point, which the earlier steps may never reach."""
    texts = [_bare(premise.text.partition(" for all ")[0]) for premise in premises]
    line = _bare(latex)
    for premise, text in zip(premises, texts, strict=True):
        for shifted in _SHIFTED.finditer(text):
            name, index = shifted.groups()
            if not (re.search(rf"{name}_{index}(?![-+]1)", text) and f"{name}_{index}" in line):
                continue
            ranges = (other for other in texts if r"\in\mathbb" not in other)
            has_start = any(re.search(rf"{name}_\d", other) for other in (line, *ranges))
            written = (latex, *(other.text for other in premises if other.formula))
            counts_steps = any(index in _outside_subscripts(other) for other in written)
            if has_start or counts_steps or shifted[0] not in line:
                return doubted(f'it may rest on earlier steps of "{premise.text}"', premise.place)
    return Context()


def _outside_subscripts(latex: str) -> tuple[str, ...]:
    bare = re.sub(r"_ ?(\{[^{}]*\}|\\?\w)", " ", latex)
    return () if re.fullmatch(r"\w (\\ge 0|\\in ?\\mathbb.*)", bare) else symbols_of(bare)


def _bare(latex: str) -> str:
    return re.sub(r"\\left|\\right|[{} ]", "", latex)


def _in_base(line: Line, base: str) -> Line:
    def rebased(text: str) -> str:
        return re.sub(r"\\log(?![A-Za-z]| ?_)", rf"\\log_{base} ", text) if base else text

    given = tuple(replace(premise, text=rebased(premise.text)) for premise in line.context.given)
    return replace(line, latex=rebased(line.latex), context=replace(line.context, given=given))
