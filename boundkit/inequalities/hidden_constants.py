"""A link with a hidden constant: give the constant a value, or hand the link to `compare`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..errors import BoundkitError
from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.notation.trees import free_symbols, inlined
from ..formulas.rate import Condition, Rate
from ..results import Verdict
from .algebra.facts import Fact, positive
from .algebra.terms import variable
from .outcomes import Divergent, Undecided
from .scalars.goals import Lines
from .scalars.regions import Region
from .scalars.signs import Signs
from .translation import Claim

_CONSTANTS = (1, 2, 3, 4, 8, 16, 100, 10_000)
_SECONDS_TO_COMPARE = 3  # `compare` counts processor time


def explicit_versions(claim: Claim, link: Assertion) -> Iterator[tuple[str, list[Fact]]]:
    """The link with ever larger round constants, each with a line that says so."""
    pairs = [(claim.left, claim.right)] * (link.sign[0] != ">")
    pairs += [(claim.right, claim.left)] * (link.sign[0] != "<")
    for constant in _CONSTANTS:
        facts = [Fact(constant * big - small) for small, big in pairs]
        yield f"The hidden constant can be {constant}", facts


def by_compare(
    lemma: ParsedLemma, link: Assertion, premises: Region, signs: Signs
) -> Lines | Divergent | Undecided:
    """The lines of a proof by `compare`, or its curve. It takes every symbol to be positive."""
    is_counted = any(lemma.variables[each.name].whole for each in lemma.definitions)
    lemma = inlined(replace(lemma, links=(link,)))
    link = lemma.links[0]
    names = set(free_symbols(link.left, link.right))
    is_positive = {n: signs.shows(positive(variable(n)), premises) for n in lemma.variables}
    if not all(is_positive.get(name) for name in names):
        return Undecided("no explicit constant was proved, and `compare` needs positive symbols")
    from ..comparing.compare import compare

    assumed = [
        Condition(Rate(each.left), each.sign, Rate(each.right), each.hidden_constant)
        for each in lemma.premises
        if each.sign != "!=" and all(map(is_positive.get, free_symbols(each.left, each.right)))
    ]
    pairs = [(link.left, link.right)] * (link.sign[0] != ">")
    pairs += [(link.right, link.left)] * (link.sign[0] != "<")
    lines: Lines = []
    signs.trusted.add("compare")
    for small, big in pairs:
        try:
            seconds = _SECONDS_TO_COMPARE * signs.work.effort
            result = compare(Rate(small), Rate(big), assume=assumed, time_limit=seconds)
        except BoundkitError as error:
            return Undecided(f"`compare` does not take it: {error}")
        covers_all = len(assumed) == len(lemma.premises) and not (
            is_counted or link.constant_depends_on
        )
        curve = result.curve if result.verdict is Verdict.REFUTED and covers_all else None
        if curve and _stays_whole(curve.values, curve.parameter, lemma):
            return Divergent(str(curve), curve.ratio)
        if result.verdict is not Verdict.PROVED:
            return Undecided(f"`compare` says: {result.summary.rstrip('.')}")
        lines += [(0, result.summary.rstrip(".")), (1, f"Its cases: {result.replay}")]
    return lines


def _stays_whole(curve: Mapping[str, str], parameter: str, lemma: ParsedLemma) -> bool:
    """Whether each whole symbol is plainly whole at every whole value of the curve's parameter."""
    summand = rf"(\d+|(\d+\*)?{parameter}(\^\d+)?)"
    return all(
        re.fullmatch(rf"{summand}( [+-] {summand})*", curve.get(each.name, ""))
        for each in lemma.free
        if each.whole
    )
