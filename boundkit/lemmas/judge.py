"""The verdict on a lemma that has been read: search each link, then try to prove it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..budget import Budget
from ..formulas.notation.entropies import with_entropy_terms
from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.notation.printing import declaration_for, plain
from ..formulas.tree import Node, apply
from ..results import Verdict, worst
from .conclusion import conclude
from .drawing import drawing_of
from .evaluating.relations import Relation
from .evidence import gather
from .mend import mends
from .premises.contradiction import refuse_if_contradictory
from .premises.space import LemmaSpace
from .probability.closed_form import closed_form
from .probability.enumeration import MOST_COINS, enumerated
from .probability.polynomials import Signs
from .probability.sampling import sampled
from .probability.terms import ZERO, plus
from .proving import with_proofs
from .quadratics import on_quadratics
from .result import LemmaResult


def judge_lemma(
    lemma: ParsedLemma, *, seed: int = 0, budget: Budget = Budget.STANDARD, prove: bool = True
) -> LemmaResult:
    """The result of the link that fares worst, with that of each link in `links`.

    Raises:
        ContradictoryPremisesError: if no values can meet the premises.
    """
    with np.errstate(all="ignore"):  # overflow and undefined values are tried on purpose
        exact = closed_form(lemma) if lemma.random else lemma
        results = _searched(exact, seed, Budget(budget))
        results = with_proofs(results, exact, Budget(budget)) if prove else results
        titles = [plain(link, lemma) for link in lemma.links]
    links = tuple(
        replace(
            _only_if_declared(result, lemma),
            link=title,
            drawing=result.drawing and replace(result.drawing, title=result.drawing.title or title),
            seed=seed,
            undeclared=lemma.undeclared,
        )
        for result, title in zip(results, titles, strict=True)
    )
    return _whole(links, lemma)


def _searched(lemma: ParsedLemma, seed: int, budget: Budget) -> list[LemmaResult]:
    is_beyond_proof = any(each.ranges or each.shape[1:] for each in lemma.variables.values())
    if lemma.functions and is_beyond_proof and (concrete := on_quadratics(lemma)):
        return [_of_quadratics(each, concrete[1]) for each in _searched(concrete[0], seed, budget)]
    if lemma.functions:
        unsearched = LemmaResult(
            verdict=Verdict.INCONCLUSIVE,
            summary="A search cannot evaluate a function that has no formula.",
            remedy=("say what class it is in, and keep to a few of its values and gradients",),
        )
        return [unsearched] * len(lemma.links)
    rng = np.random.default_rng(seed)
    if lemma.random:
        few = enumerated(lemma)
        exact = _searched(few, seed, budget) if few else [None] * len(lemma.links)
        return [
            found
            if found and found.verdict.fails
            else _beyond(found, sampled(lemma, link, budget, rng))
            for found, link in zip(exact, lemma.links, strict=True)
        ]
    space = LemmaSpace(_with_zero_log_zero(lemma))
    return [
        _search(space, compiled, link, lemma, budget, rng)
        for compiled, link in zip(space.lemma.links, lemma.links, strict=True)
    ]


def _with_zero_log_zero(lemma: ParsedLemma) -> ParsedLemma:
    """Switch off w log w where w = 0, unless the premises plainly rule that out."""
    signs = Signs(lemma)

    def guarded(term: Node, weight: Node) -> Node:
        if signs.of(weight) or signs.of(plus(weight)):
            return term
        return apply("mul", apply("indicator", apply("not", apply("equal", weight, ZERO))), term)

    return replace(lemma, links=tuple(with_entropy_terms(each, guarded) for each in lemma.links))


def _of_quadratics(result: LemmaResult, formulas: tuple[str, ...]) -> LemmaResult:
    if result.verdict.fails:
        return replace(result, function=formulas)
    return replace(result, summary=f"{result.summary} Only quadratic functions were tried.")


def _beyond(exact: LemmaResult | None, simulated: LemmaResult) -> LemmaResult:
    """If both the few copies and the simulation pass, the exact ratio is the one to report."""
    if not (exact and exact.verdict.holds and simulated.verdict.holds):
        return simulated
    summary = f"{exact.summary} That is exact for up to {MOST_COINS} copies. {simulated.summary}"
    return replace(exact, summary=summary, evaluations=exact.evaluations + simulated.evaluations)


def _search(
    space: LemmaSpace,
    inlined: Assertion,
    link: Assertion,
    lemma: ParsedLemma,
    budget: Budget,
    rng: np.random.Generator,
) -> LemmaResult:
    if link.hidden_constant and link.sign == "==":  # of the same order: each bounds the other
        both = [(replace(inlined, sign=sign), replace(link, sign=sign)) for sign in ("<=", ">=")]
        return _worst([_search(space, *pair, lemma, budget, rng) for pair in both])
    evidence = gather(space, Relation(inlined, space.program), budget, rng)
    if not (evidence.surveys or any(each.met for each in evidence.ladder.surveys.values())):
        refuse_if_contradictory(space)
    result = conclude(evidence, link, lemma)
    can_be_mended = evidence.witness and evidence.surveys and not (lemma.undeclared or lemma.doubts)
    mend = mends(evidence, budget) if can_be_mended else ()
    return replace(result, mend=mend, drawing=drawing_of(evidence))


def _only_if_declared(result: LemmaResult, lemma: ParsedLemma) -> LemmaResult:
    """A symbol that nothing declares may stand for something that the counterexample is not."""
    if result.verdict.holds or not (lemma.undeclared or lemma.doubts):
        return result
    symbols = {**lemma.variables, **lemma.functions}
    remedy = [
        f"say what {name} is, as in '{declaration_for(symbols[name])}'" for name in lemma.undeclared
    ]  # type: ignore[arg-type]
    if not result.verdict.fails:
        return replace(result, remedy=(*remedy, *result.remedy))
    if lemma.undeclared:
        but = f"But no premise declares {', '.join(lemma.undeclared)}."
    else:
        but, remedy = "But that rests on a guess at the reading.", list(lemma.doubts)
    summary = f"{result.summary} {but}"
    return replace(
        result, verdict=Verdict.INCONCLUSIVE, summary=summary, remedy=tuple(remedy), mend=()
    )


def _worst(results: Sequence[LemmaResult]) -> LemmaResult:
    verdict = worst(result.verdict for result in results)
    alike = [result for result in results if result.verdict is verdict]
    chosen = (
        max(alike, key=lambda result: np.nan_to_num(result.ratio)) if verdict.holds else alike[0]
    )
    return replace(chosen, evaluations=sum(result.evaluations for result in results))


def _whole(links: tuple[LemmaResult, ...], lemma: ParsedLemma) -> LemmaResult:
    whole = _worst(links)
    summary = whole.summary
    if len(links) > 1 and not whole.verdict.holds:
        at = next(at for at, link in enumerate(links, 1) if link.verdict is whole.verdict)
        summary = f"Link {at} of {len(links)}, {whole.link}: {summary[0].lower()}{summary[1:]}"
    own = (warning for link in links for warning in link.warnings)
    warnings = tuple(dict.fromkeys([*lemma.warnings, *lemma.doubts, *own]))
    return replace(whole, summary=summary, links=links, warnings=warnings)
