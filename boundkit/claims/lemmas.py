"""Test a claim's statement from its text."""

import math
from dataclasses import replace
from fractions import Fraction

from ..errors import BoundkitError
from ..formulas.condition import unrelated
from ..formulas.notation.parsed import Assertion, ParsedLemma
from ..formulas.notation.read import read_lemma, symbols_in
from ..formulas.rate import rate
from ..lemmas.lemma import as_premises, tested
from ..lemmas.premises.forms import literal, times
from ..results import Result
from ..statements.checks import LemmaCheck
from .request import Request


def run_lemma(claim_id: str, check: LemmaCheck, request: Request) -> Result:
    try:
        lemma = as_read(check)
        result = tested(lemma, request.seed, request.budget)
    except BoundkitError as error:
        raise BoundkitError(f"In the lemma '{check.name}' of {claim_id}: {error}") from error
    sharpest, stated = result.constant, check.statement.constant
    signs = {link.sign for link in lemma.links}
    if stated is not None and 0 < result.ratio < math.inf and "==" not in signs:
        # The text holds the stated constant, so the ratio is in units of it.
        sharpest = stated / result.ratio if signs <= {">", ">="} else stated * result.ratio
    reading = result.reading and replace(result.reading, is_minor=True)
    return replace(result, constant=sharpest, reading=reading)


def as_read(check: LemmaCheck) -> ParsedLemma:
    """The statement under its premises and the claim's hypotheses, with the claim's constant."""
    given = as_premises(check.given)
    lemma = read_lemma(check.statement.written, (*given, *_hypotheses(check)), check.macros)
    constant = check.statement.constant
    return replace(
        lemma, links=tuple(_with_constant(link, constant, lemma) for link in lemma.links)
    )


def _hypotheses(check: LemmaCheck) -> list[str]:
    """As premises. Their symbols are positive, as in any rate, unless `given` speaks of them."""
    described = {name for text in check.given for name in symbols_in(text, check.macros)}
    conditions = [hypothesis.condition for hypothesis in check.statement.hypotheses]
    apart = unrelated(conditions, {*described, *symbols_in(check.statement.written, check.macros)})
    conditions = [condition for condition in conditions if condition not in apart]
    names = dict.fromkeys(name for each in conditions for name in each.symbols)
    signs = [f"{rate(name).latex()} > 0" for name in names if name not in described]
    return [*(condition.latex() for condition in conditions), *signs]


def _with_constant(link: Assertion, constant: float | None, lemma: ParsedLemma) -> Assertion:
    """A declared constant is the one that ≲ hides. Beside ≤, the text has its own."""
    if constant is None or not link.hidden_constant or link.sign == "==":
        return link
    right = times(literal(Fraction(repr(constant))), link.right, lemma)
    return replace(link, right=link.right if constant == 1 else right, hidden_constant=False)
