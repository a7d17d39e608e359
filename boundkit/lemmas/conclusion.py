"""The verdict of the search on one link, in words."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..display.blocks import number
from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.notation.printing import plain
from ..results import Verdict
from .evidence import LinkEvidence
from .instance import Instance
from .result import LemmaResult
from .writing import as_numbers, as_texts, written_apart

_LONGEST_IN_SUMMARY = 70  # characters of a witness
_ENOUGH_DRAWS = 30  # at one size, to tell what share of them meets the premises
# Under a hidden constant, for numbers and for arrays, among which a family is harder to find.
_SUSPECT_RATIO = (1e10, 200)


def conclude(evidence: LinkEvidence, link: Assertion, lemma: ParsedLemma) -> LemmaResult:
    """`link` and `lemma` are as the author wrote them."""
    ladder, ratio = evidence.ladder, evidence.ratio
    drawn, met = (sum(getattr(s, key) for s in ladder.surveys.values()) for key in ("drawn", "met"))
    result = LemmaResult(
        verdict=Verdict.INCONCLUSIVE,
        summary="",
        ratio=ratio,
        evaluations=ladder.evaluations,
        share_met=met / drawn if drawn else 0.0,
        scope=tuple(_scope(evidence, met / drawn if drawn else 0.0)),
        family=evidence.growth.family if evidence.growth else None,
    )
    if evidence.witness:
        return refuted_by(evidence.witness, replace(result, family=None), link, lemma)
    if evidence.growth and evidence.growth.witness:
        result = with_witness(result, evidence.growth.witness, link, lemma)
        description = evidence.growth.family.description
        summary = f"No constant will do: the ratio of the sides keeps growing {description}."
        return replace(result, verdict=Verdict.REFUTED, summary=summary)
    if doubt := _doubt(evidence, lemma):
        return replace(result, summary=doubt[0], remedy=doubt[1:])
    warnings = (_undefined(evidence.undefined, lemma),) if evidence.undefined else ()
    if link.sign in ("==", "!="):
        summary = "No counterexample." if link.sign == "!=" else "The sides agree, to rounding."
    elif link.hidden_constant:
        summary = f"No growth was found. The constant is at least {number(ratio, 4)}."
    else:
        worst = f" The worst ratio of the sides is {number(min(ratio, 1), 4)}." * (ratio > 0)
        summary = f"No counterexample.{worst}"
    constant = ratio if link.sign not in ("==", "!=") and 0 < ratio < math.inf else None
    return replace(
        result, verdict=Verdict.CONSISTENT, summary=summary, warnings=warnings, constant=constant
    )


def refuted_by(
    witness: Instance, result: LemmaResult, link: Assertion, lemma: ParsedLemma
) -> LemmaResult:
    result = with_witness(result, witness, link, lemma)
    ratio = (
        math.inf if link.hidden_constant else witness.ratio if witness.greater.sign() == 1 else 1.0
    )
    ratio = result.ratio if result.ratio >= ratio or link.sign == "==" else ratio
    return replace(result, verdict=Verdict.REFUTED, summary=failure(result, link), ratio=ratio)


def failure(result: LemmaResult, link: Assertion) -> str:
    fails = "It fails for every constant" if link.hidden_constant else "It fails"
    if not result.exact_witness:
        return f"{fails}: {result.sides}."
    if len(result.witness_text) <= _LONGEST_IN_SUMMARY and not result.function:
        return f"{fails} at {result.witness_text}."
    sizes = [f"{name} = {n}" for name, n in result.witness.items() if isinstance(n, int)]
    return f"{fails} at the witness shown{', with ' * bool(sizes)}{', '.join(sizes)}."


def with_witness(
    result: LemmaResult, witness: Instance, link: Assertion, lemma: ParsedLemma
) -> LemmaResult:
    sides: Any = witness.lesser, witness.greater
    left, right = sides[::-1] if link.sign in (">", ">=") else sides
    texts = written_apart(left, right)
    return replace(
        result,
        witness=as_numbers(witness.values, lemma),
        exact_witness=as_texts(witness.values, lemma),
        left=float(left),
        right=float(right),
        sides=f"left {texts[0]}, right {texts[1]}{', ' * bool(witness.where)}{witness.where}",
        recheck=f"premises and statement, {witness.method}",
    )


def _doubt(evidence: LinkEvidence, lemma: ParsedLemma) -> tuple[str, ...]:
    """Why the search's silence says little, and then what would settle it."""
    ladder, space = evidence.ladder, evidence.ladder.space
    if evidence.undefined and (evidence.undefined.is_outside_a_domain or not evidence.surveys):
        return _undefined(
            evidence.undefined, lemma
        ), "add a premise under which both sides have a value"
    if not evidence.surveys and not evidence.held_exactly:
        if ladder.was_too_large and not ladder.surveys:
            return (
                "The least sizes that the premises allow are too large to evaluate.",
                "test it at smaller sizes",
            )
        if any(survey.met for survey in ladder.surveys.values()):
            return (
                "The sides could not be evaluated anywhere.",
                "restate it so that its values are moderate",
            )
        return (
            "No values were found that meet the premises.",
            "check them, and write each as a bound on one symbol or a definition",
        )
    if evidence.is_unconfirmed:
        if any(premise.hidden_constant for premise in lemma.premises):
            return (
                "It fails in floating point, if the premises' hidden constants are 1.",
                "write those constants out",
            )
        return (
            "It fails in floating point, but that could not be confirmed.",
            "try --budget thorough, or another --seed",
        )
    # An equation that most draws meet at every size follows from those that are built in.
    shares = [s.met / s.drawn for s in ladder.surveys.values() if s.drawn >= _ENOUGH_DRAWS]
    is_usual = len(shares) > 1 and min(shares) > 0.5
    for premise in () if is_usual else space.watched:
        if premise.assertion.sign == "==" and premise not in space.built:
            equation = plain(premise.assertion, lemma)
            return (
                f"Only special points met {equation}, which could not be solved.",
                "write it as a definition of one symbol",
            )
    has_arrays = any(each.shape or each.ranges for each in lemma.variables.values())
    is_suspect = evidence.growth or evidence.ratio > _SUSPECT_RATIO[has_arrays]
    if ladder.link.assertion.hidden_constant and is_suspect:
        trend = "was still rising" if evidence.growth else "no family shows that it is unbounded"
        return (
            f"The ratio of the sides reached {number(evidence.ratio)}, and {trend}.",
            "state a constant, or try --budget thorough",
        )
    return ()


def _undefined(instance: Instance, lemma: ParsedLemma) -> str:
    values = ", ".join(
        f"{name} = {text}" for name, text in as_texts(instance.values, lemma).items()
    )
    where = f" at {values}, where the premises hold" if values else ""
    return f"A side has no value{where}: {instance.lesser.value.reason}."


def _scope(evidence: LinkEvidence, share_met: float) -> Iterator[str]:
    sizes = [survey.arena.setting.sizes for survey in evidence.surveys]
    for name in sizes[0] if sizes else ():
        low, high = min(each[name] for each in sizes), max(each[name] for each in sizes)
        if low < high or not evidence.witness:  # else the search stopped at its first size
            yield f"{name} from {low} to {high}" if low < high else f"{name} = {low}"
    if sizes and share_met < 0.995:
        yield f"{number(100 * share_met, 2)}% of the draws met the premises"
