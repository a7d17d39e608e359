"""Which premises bear on a formula. The others would only burden its search."""

import re
from collections import Counter
from collections.abc import Iterable

from .context import Premise
from .prose.conditions import defines
from .symbols import indices_of, symbols_of, symbols_of_premise

_ONE_ENTRY = re.compile(r"[^_,]+_\d")


def connected(
    latex: str, premises: Iterable[Premise], through: Iterable[Premise] = ()
) -> list[Premise]:
    """The premises that share a symbol with the formula, directly or through others."""
    premises = list(premises)
    candidates = _without_idle(latex, {*premises, *through})
    reached, waiting = set(symbols_of(latex)), set(candidates)
    while found := {premise for premise in waiting if _bears_on(premise, reached)}:
        reached |= {symbol for premise in found for symbol in symbols_of_premise(premise.text)}
        waiting -= found
    return [premise for premise in premises if premise in candidates and premise not in waiting]


def _without_idle(latex: str, premises: set[Premise]) -> set[Premise]:
    """ "For k ≥ 2" says nothing of the k in a sum, and an unused definition restricts nothing."""
    indices = indices_of(latex)
    kept = {p for p in premises if not (p.formula and p.subjects and indices >= set(p.subjects))}
    while True:
        uses = Counter(symbols_of(latex))
        uses.update(symbol for premise in kept for symbol in symbols_of_premise(premise.text))
        texts = re.sub("[{} ]", "", " ".join([latex, *(premise.text for premise in kept)]))
        idle = {premise for premise in kept if _is_unused(premise, uses, texts)}
        if not idle:
            return kept
        kept -= idle


def _is_unused(premise: Premise, uses: Counter[str], texts: str) -> bool:
    maths = premise.formula
    if maths is None or not defines(maths) or len(maths.signs) > 1:
        return False
    name = re.sub("[{} ]", "", maths.terms[0])
    if _ONE_ENTRY.fullmatch(name) and not symbols_of(maths.terms[1]):  # "x_0 = 0"
        return texts.count(name) == 1 and not re.search(r"sum|prod|max_|min_|\+1", texts)
    is_solved = not set(premise.subjects) & set(symbols_of(maths.terms[1]))
    return is_solved and all(uses[symbol] == 1 for symbol in premise.subjects)


def _bears_on(premise: Premise, reached: set[str]) -> bool:
    symbols = set(symbols_of_premise(premise.text))
    if premise.formula is not None and premise.formula.signs[0].latex in (r"\in", r"\to"):
        is_set = r"\mathbb" in premise.formula.terms[-1]
        symbols = set(premise.subjects or symbols) if is_set else symbols
    return not symbols or bool(symbols & reached)
