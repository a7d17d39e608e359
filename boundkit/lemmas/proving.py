"""What the prover adds to the search's verdict on a link."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..budget import Budget
from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..inequalities.outcomes import (
    Contradictory,
    Counterexample,
    Divergent,
    Irrational,
    Outcome,
    Proved,
    Undecided,
)
from ..inequalities.prove import prove
from ..results import Verdict
from .conclusion import failure
from .evaluating.exact_matrices import reals
from .evaluating.reals import Real
from .premises.contradiction import ContradictoryPremisesError, refuse_if_contradictory
from .premises.space import LemmaSpace
from .result import LemmaPlot, LemmaResult
from .writing import as_numbers, as_texts, written_apart

_EFFORT = {Budget.QUICK: 0.3, Budget.STANDARD: 1.0, Budget.THOROUGH: 4.0}


def with_proofs(
    results: Sequence[LemmaResult], lemma: ParsedLemma, budget: Budget
) -> list[LemmaResult]:
    """Try each link that no witness refutes. A family is evidence, which a proof overrules."""
    open_links = {
        at: link
        for at, link in enumerate(lemma.links)
        if not results[at].verdict.fails or results[at].family
    }
    outcomes = (
        prove(replace(lemma, links=tuple(open_links.values())), _EFFORT[budget])
        if open_links
        else ()
    )
    for reason in (each.reason for each in outcomes if isinstance(each, Contradictory)):
        if lemma.functions:
            raise ContradictoryPremisesError(f"The premises are contradictory: {reason}.")
        refuse_if_contradictory(LemmaSpace(lemma), is_known=True)
    updated = list(results)
    for (at, link), outcome in zip(open_links.items(), outcomes, strict=True):
        updated[at] = _with_outcome(results[at], outcome, link, lemma)
    return updated


def _with_outcome(
    result: LemmaResult, outcome: Outcome, link: Assertion, lemma: ParsedLemma
) -> LemmaResult:
    match outcome:
        case Proved(argument, trusts) if not lemma.doubts:
            summary = "It holds, up to a constant," if link.hidden_constant else "It holds"
            return replace(
                result,
                witness={},
                exact_witness={},
                left=math.nan,
                right=math.nan,
                sides="",
                recheck="",
                verdict=Verdict.PROVED,
                summary=f"{summary} wherever the premises do.",
                argument=argument,
                trusts=trusts,
                remedy=(),
                family=None,
                scope=(),
                untested=(),
            )
        case _ if result.verdict.fails:
            return result
        case Divergent(curve, ratio):
            growth = f"the ratio grows like {ratio}" if ratio else "the larger side is not positive"
            summary = f"It fails for every constant: along {curve}, {growth}."
            checked = "by its leading terms, as `boundkit compare` does"
            return replace(
                result,
                verdict=Verdict.REFUTED,
                summary=summary,
                recheck=checked,
                constant=None,
                remedy=(),
            )
        case Counterexample():
            return _refuted(result, outcome, link, lemma)
        case Undecided(reason, applicable, undefined):
            if not result.evaluations and lemma.functions:
                return replace(
                    result, summary=f"It was neither proved nor refuted: {reason.rstrip('.')}."
                )
            if undefined and not result.warnings and result.verdict.holds:
                result = replace(result, warnings=(undefined,))
            if applicable and result.verdict.holds:
                return replace(result, untested=(f"no proof was found: {reason.rstrip('.')}",))
    return result


def _refuted(
    result: LemmaResult, found: Counterexample, link: Assertion, lemma: ParsedLemma
) -> LemmaResult:
    irrational = {name: x for name, x in found.witness.items() if isinstance(x, Irrational)}
    numbers = {**found.witness, **{name: Fraction(x.near) for name, x in irrational.items()}}
    values = {
        name: np.asarray(reals(np.array(value, dtype=object)), dtype=object)
        for name, value in numbers.items()
    }
    sides = [
        Real(Fraction(side)) if math.isfinite(side) else None for side in (found.left, found.right)
    ]
    texts = written_apart(*sides) if all(sides) else (found.left, found.right)  # type: ignore[arg-type]
    lesser, greater = (
        (found.right, found.left) if link.sign in (">", ">=") else (found.left, found.right)
    )
    function, drawing = found.function, result.drawing
    if function and (curve := function.curve()):
        names = tuple(knot.label for knot in function.knots)
        axes = "x", f"{function.name}(x)"
        drawing = LemmaPlot(function.formula or "", *axes, {"": curve[:2]}, curve[2:], names=names)
    result = replace(
        result,
        verdict=Verdict.REFUTED,
        witness=as_numbers(values, lemma)
        | ({function.name: function.to_dict()} if function else {}),
        exact_witness=as_texts(values, lemma) | {name: x.text for name, x in irrational.items()},
        ratio=float(
            np.fmax(
                result.ratio,
                lesser / greater if greater > 0 else math.inf if lesser > greater else 1,
            )
        ),
        left=found.left,
        right=found.right,
        sides=f"left {texts[0]}, right {texts[1]}",
        recheck=f"premises and statement, in {found.checked}",
        function=function.lines if function else (),
        drawing=drawing,
        constant=None,
        remedy=(),
    )
    return replace(result, summary=failure(result, link))
