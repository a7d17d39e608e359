"""One link of a chain, with everything that bears on its symbols."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from .context import Context, Doubt, Goal, Premise
from .prose.conditions import defines
from .source.pieces import Maths
from .source.tidying import TESTED
from .source.tokens import Place
from .surroundings import Surroundings, surrounded
from .symbols import is_call, is_symbol_list, symbols_of

LineKind = Literal["statement", "step"]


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
        line = Line(sign.place, kind, latex, context, standing, goal.untestable)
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


def _in_base(line: Line, base: str) -> Line:
    def rebased(text: str) -> str:
        return re.sub(r"\\log(?![A-Za-z]| ?_)", rf"\\log_{base} ", text) if base else text

    given = tuple(replace(premise, text=rebased(premise.text)) for premise in line.context.given)
    return replace(line, latex=rebased(line.latex), context=replace(line.context, given=given))
