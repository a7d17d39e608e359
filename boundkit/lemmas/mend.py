"""What would mend a false link, where that is simple: a constant, a range, or one more premise."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from ..budget import Budget
from ..formulas.notation.parsed import Assertion, ParsedLemma, Variable
from ..formulas.tree import Apply, Node, Number, Symbol
from .evaluating.relations import Relation
from .evidence import LinkEvidence
from .premises.forms import number_of
from .premises.space import LemmaSpace
from .searching.draws import draw
from .searching.ladder import EFFORT, Ladder

_NO_CONSTANT = 100  # beyond this worst ratio, a search has seldom found the largest
_MOST_PREMISES_TRIED = 3
_DIGITS = 4
_ZERO = 1e-11  # an end of a range this near to 0 is 0
_SCAN = np.concatenate([np.geomspace(1e-12, 1e12, 1500), np.linspace(0, 10, 500)])


def mends(evidence: LinkEvidence, budget: Budget) -> tuple[str, ...]:
    ladder = evidence.ladder
    if ladder.link.assertion.hidden_constant or ladder.link.assertion.sign == "!=":
        return ()
    if ladder.link.assertion.sign == "==":
        return tuple(_factor_between_sides(evidence))
    witness = evidence.witness
    if witness and (witness.lesser - witness.greater).sign() == 0 and not evidence.ratio > 1:
        return ("Only equality was found, so the relation may hold if it is not strict.",)
    found = [*_constant(evidence), *_range(evidence)]
    if budget is not Budget.QUICK and len(ladder.space.lemma.variables) > 1:
        found += _further_premise(evidence)
    return tuple(found)


def _coefficient(side: Node) -> Fraction:
    match side:
        case Apply("mul" | "scale" | "matrix_scale", factors):
            return math.prod(map(_coefficient, factors), start=Fraction(1))
        case Apply("div", (top, bottom)):
            return _coefficient(top) / _coefficient(bottom)
    return abs(number_of(side) or Fraction(1))


def _cut(value: float, direction: Callable[[float], int], digits: int = _DIGITS) -> str:
    """Rounded up or down, but not for the sake of the last few bits."""
    nearest = float(f"{value:.{digits}g}")
    if abs(nearest - value) <= 10.0 ** -(digits + 3) * abs(value):
        return f"{nearest:.{digits}g}"
    unit = 10.0 ** (math.floor(math.log10(abs(value))) - digits + 1)
    return f"{direction(value / unit) * unit:.{digits}g}"


def _constant(evidence: LinkEvidence) -> Iterator[str]:
    ratio, link, witness = evidence.ratio, evidence.ladder.link.assertion, evidence.witness
    if not (1 < ratio < _NO_CONSTANT and witness and witness.greater.sign() == 1):
        return
    digits = max(_DIGITS, 2 - math.floor(math.log10(ratio - 1)))
    lesser, greater = _coefficient(link.left), _coefficient(link.right)
    climbs = [climb for climb in evidence.ladder.climbs if len(climb) > 2]
    grows = any(climb[-1].ratio > 1.05 * climb[-2].ratio > 1 for climb in climbs)
    if grows:
        yield "The worst ratio grows with the size, so a larger constant is unlikely to mend it."
    elif _short(greater) and (greater != 1 or (lesser == 1 and number_of(link.right))):
        needed = _cut(float(greater) * ratio, math.floor, digits)
        yield f"The constant {_short(greater)} would have to be at least {needed}."
    elif _short(lesser) and lesser != 1:
        needed = _cut(float(lesser) / ratio, math.ceil, digits)
        yield f"The constant {_short(lesser)} would have to be at most {needed}."
    else:
        yield f"The greater side would need a factor of at least {_cut(ratio, math.floor, digits)}."


def _short(value: Fraction) -> str:
    """As the author may have written it; empty for the 50/89 that dividing by 1.78 makes."""
    if 10**10 % value.denominator == 0:
        return f"{float(value):.10g}"
    return str(value) if value.numerator < 10 else ""


def _factor_between_sides(evidence: LinkEvidence) -> Iterator[str]:
    arena = max(evidence.surveys, key=lambda survey: len(survey.failing) > 0).arena
    if not arena.setting.width:
        return
    points = draw(arena.setting, 60, evidence.ladder.rng)
    points = points[arena.failing(arena.assess(points))]
    scope = arena.setting.scope_of(arena.setting.values_at(points)) if len(points) >= 10 else None
    if scope:
        quotients = np.ravel(scope[arena.link.lesser].value / scope[arena.link.greater].value)
        quotients = quotients[~np.isnan(quotients)]
        factor = np.median(quotients)
        if factor and np.mean(np.abs(quotients / factor - 1) < 1e-6) > 0.9:
            yield f"The left side is {factor:.6g} times the right side wherever it fails."


def _range(evidence: LinkEvidence) -> Iterator[str]:
    """For a lemma in one number: the stretches on which nothing failed."""
    ladder = evidence.ladder
    variables = list(ladder.space.lemma.variables.values())
    if len(variables) != 1 or variables[0].shape or variables[0].ranges:
        return
    name = variables[0].name
    scan = _scan_of_sizes(ladder) if ladder.space.sizes else _scan(evidence, name)
    values, fails, holds, fails_at = scan
    changes = np.flatnonzero(np.diff(fails))
    if len(changes) > 2 or not fails.any():
        return
    parts = []
    for first, last in zip([0, *(changes + 1)], [*changes, len(values) - 1], strict=True):
        if holds[first : last + 1].any():
            ends = []
            for inside, outside, cut in (
                (first, first - 1, math.ceil),
                (last, last + 1, math.floor),
            ):
                is_inner = 0 <= outside < len(values)
                end = (
                    _boundary(values[inside], values[outside], fails_at, variables[0].whole)
                    if is_inner
                    else None
                )
                ends.append(
                    end if end is None else _cut(end, cut, 15 if variables[0].whole else _DIGITS)
                )
            parts.append(
                _between(name, *ends, strict=ladder.link.strict and not variables[0].whole)
            )
    if parts:
        yield f"Within the premises, nothing failed for {' or '.join(parts)}."


def _between(name: str, *ends: str | None, strict: bool) -> str:
    (low, high), (less, more) = ends, ("<", ">") if strict else ("<=", ">=")
    if low and high:
        return f"{low} {less} {name} {less} {high}"
    return f"{name} {more} {low}" if low else f"{name} {less} {high}"


def _scan(evidence: LinkEvidence, name: str) -> tuple[Any, Any, Any, Callable[[float], bool]]:
    survey = evidence.surveys[0]
    points = np.concatenate([_SCAN, -_SCAN, survey.failing.ravel()])[:, None]
    found = survey.arena.assess(points)
    values = survey.arena.setting.values_at(points)[name]
    fails, unclear = survey.arena.failing(found), survey.arena.unclear(found)
    usable = np.flatnonzero((found.shortfall == 0) & ~unclear)
    usable = usable[np.unique(values[usable], return_index=True)[1]]

    def fails_at(value: float) -> bool:
        return bool(survey.arena.assess_values({name: np.array([value])}).margins.gap[0] > 0)

    return values[usable], fails[usable], ~fails[usable], fails_at


def _scan_of_sizes(ladder: Ladder) -> tuple[Any, Any, Any, Callable[[float], bool]]:
    seen = sorted(
        (key[0], survey.ratio > 1) for key, survey in ladder.surveys.items() if survey.has_values
    )
    values, fails = np.array([size for size, _ in seen]), np.array([failed for _, failed in seen])

    def fails_at(size: float) -> bool:
        survey = ladder.survey_of(dict.fromkeys(ladder.space.lemma.variables, int(size)))
        return survey is None or ladder.visit(survey, None, 0).ratio > 1

    return values, fails, ~fails, fails_at


def _boundary(
    holding: float, failing: float, fails_at: Callable[[float], bool], whole: bool
) -> float:
    may_be_zero = np.sign(holding) != np.sign(failing)
    for _ in range(60):
        middle = (holding + failing) // 2 if whole else (holding + failing) / 2
        if not (whole or may_be_zero):  # the ends may be hundreds of decades apart
            middle = math.copysign(abs(holding) ** 0.5 * abs(failing) ** 0.5, holding)
        if middle in (holding, failing):
            break
        holding, failing = (holding, middle) if fails_at(middle) else (middle, failing)
    return 0.0 if may_be_zero and abs(holding) < _ZERO else float(holding)


def _further_premise(evidence: LinkEvidence) -> list[str]:
    """A premise that every failing point breaks, and under which a new search finds nothing."""
    ladder = evidence.ladder
    failed = [s.arena.setting.values_at(s.failing) for s in evidence.surveys if len(s.failing)]
    if sum(len(survey.failing) for survey in evidence.surveys) < 20:
        return []
    variables = [recipe.variable for recipe in ladder.space.recipes]
    setting = evidence.surveys[-1].arena.setting
    allowed = setting.values_at(draw(setting, 60, ladder.rng))
    candidates = [
        each
        for v in variables
        for each in _premises_against(v, failed, allowed[v.name], ladder.space.original)
    ]
    for text, lemma in candidates[:_MOST_PREMISES_TRIED]:
        space = LemmaSpace(lemma)
        again = Ladder(
            space, Relation(ladder.link.assertion, space.program), EFFORT[Budget.QUICK], ladder.rng
        )
        is_mended = not any(len(survey.failing) for survey in again.visits())
        if is_mended and any(survey.has_values for survey in again.surveys.values()):
            return [f"With the further premise {text}, a short search found nothing."]
    return []


def _premises_against(
    variable: Variable, failed: list[dict[str, Any]], allowed: Any, lemma: ParsedLemma
) -> Iterator[tuple[str, ParsedLemma]]:
    name = variable.name
    if (
        "symmetric" in variable.properties
        and "psd" not in variable.properties
        and all(
            (np.linalg.eigvalsh(values[name])[..., 0] < 0)
            .reshape(len(values[name]), -1)
            .any(1)
            .all()
            for values in failed
        )
    ):
        definite = replace(variable, properties=variable.properties | {"psd"})
        yield (
            f"that {name} is positive semidefinite",
            replace(lemma, variables={**lemma.variables, name: definite}),
        )
    if variable.shape or variable.ranges:
        return
    values = np.concatenate([each[name] for each in failed])
    for sign, limit, is_broken in (
        (">=", "0", values < 0),
        ("<=", "1", values > 1),
        (">=", "1", values < 1),
    ):
        leaves_room = np.any(allowed > int(limit) if sign == ">=" else allowed < int(limit))
        is_natural = limit == "0" or not (variable.whole or (values < 0).all())
        if leaves_room and is_natural and is_broken.all():
            premise = Assertion(Symbol(name), sign, Number(limit))  # type: ignore[arg-type]
            yield f"{name} {sign} {limit}", replace(lemma, premises=(*lemma.premises, premise))
