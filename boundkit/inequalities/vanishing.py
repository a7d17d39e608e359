"""Prove a lemma that needs 0 log 0 = 0, by cases on which weights vanish."""

from collections.abc import Callable
from dataclasses import replace

from ..formulas.notation.entropies import with_entropy_terms
from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.notation.printing import plain
from ..formulas.tree import Node, Number
from .outcomes import Contradictory, Outcome, Proved

_ZERO = Number("0")
_TRIVIAL = Assertion(_ZERO, "<=", _ZERO)
_MOST_WEIGHTS = 4


def by_vanishing_weights(
    lemma: ParsedLemma, link: Assertion, decide: Callable[[ParsedLemma, Assertion], Outcome]
) -> Proved | None:
    """None if there is no term w log w, or if some case is left open."""
    weights: dict[Node, Node] = {}
    with_entropy_terms(link, lambda term, weight: weights.setdefault(weight, term))
    if not 0 < len(weights) <= _MOST_WEIGHTS or link.hidden_constant:
        return None
    if not all(isinstance(decide(lemma, Assertion(w, "<=", w)), Proved) for w in weights):
        return None  # the cases would miss the points at which a weight has no value
    # Each weight is negative, zero or positive. A case whose premises clash is empty.
    cases: list[tuple[tuple[Assertion, ...], Assertion]] = [((), link)]
    for weight in weights:
        cases = [
            (assumed, _without(claim, weight) if sign == "==" else claim)
            for earlier, claim in cases
            for sign in (">", "==", "<")
            for assumed in [(*earlier, Assertion(weight, sign, _ZERO))]
            if not isinstance(decide(_assuming(lemma, assumed), _TRIVIAL), Contradictory)
        ]
    lines, trusts = ["Take 0 log 0 = 0."], []
    for assumed, claim in cases:
        proof = decide(_assuming(lemma, assumed), claim)
        if not isinstance(proof, Proved):
            return None
        lines.append(f"If {' and '.join(plain(each, lemma) for each in assumed)}:")
        lines += [f"  {line}" for line in proof.argument]
        trusts += proof.trusts
    return Proved(tuple(lines), tuple(dict.fromkeys(trusts))) if cases else None


def _without(link: Assertion, weight: Node) -> Assertion:
    return with_entropy_terms(link, lambda term, own: _ZERO if own == weight else term)


def _assuming(lemma: ParsedLemma, assumed: tuple[Assertion, ...]) -> ParsedLemma:
    return replace(lemma, premises=(*lemma.premises, *assumed))
