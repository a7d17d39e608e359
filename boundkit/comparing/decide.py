"""The decision itself, on SymPy expressions. `compare` and the tools built on it all come here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from ..errors import HypothesisError
from .algebra import GAMMAS, by_sign
from .clock import Clock
from .domain import Assumption, Domain, Question, ask
from .proving.search import Closed
from .proving.sign_cases import SignCase, Undefined, Untranslated, sign_cases
from .refuting.curves import FeasiblePoint, Refuter, find_point


@dataclass(frozen=True)
class SignCaseProof:
    """The proof where `signs` hold; None if the sides are the same, or left ≤ 0 ≤ right."""

    signs: tuple[Assumption, ...]
    proof: Closed | None


@dataclass(frozen=True)
class Proved:
    parts: tuple[SignCaseProof, ...]
    undefined: tuple[Undefined, ...]


@dataclass(frozen=True)
class Refuted:
    curve: Mapping[Any, Any]  # each symbol that is not eliminated, in terms of T


@dataclass(frozen=True)
class Undecided:
    reason: str


def decide(question: Question, point: FeasiblePoint, clock: Clock) -> Proved | Refuted | Undecided:
    refuter = Refuter(question, point, clock)
    if _may_cancel(question) and (curve := refuter.along_one_symbol()) is not None:
        return Refuted(curve)
    if _has_factorial_of_difference(question) and (curve := refuter.along_the_diagonal()):
        return Refuted(curve)
    parts, undefined, reasons = [], [], []
    for sign_case in sign_cases(question, clock):
        if isinstance(sign_case, Undefined):
            undefined.append(sign_case)
        elif isinstance(sign_case, Untranslated):
            reasons.append(sign_case.reason)
        elif (part := _prove(sign_case)) is not None:
            parts.append(part)
        elif not sign_case.positive:
            where = " and ".join(sign.text for sign in sign_case.signs) or "the assumptions hold"
            reasons.append(f"the right side is not positive where {where}")
        elif (curve := refuter.from_prover(sign_case)) is not None:
            return Refuted(curve)
        else:
            reasons.append("one case has neither a certificate nor a curve")
    if reasons:
        curve = refuter.by_guessing()
        return Undecided(reasons[0]) if curve is None else Refuted(curve)
    if not parts:
        sides = {each.only for each in undefined}
        which = (
            f"The {sides.pop()} side has"
            if sides in ({"left"}, {"right"})
            else "The two sides have"
        )
        raise HypothesisError(f"{which} no real value anywhere within the assumptions.")
    for each in undefined:
        if each.only:
            where = " and ".join(sign.text for sign in each.signs)
            return Undecided(f"where {where}, only the {each.only} side has no real value")
    return Proved(tuple(parts), tuple(undefined))


def _may_cancel(question: Question) -> bool:
    """The sign of x - log(1 + x) costs the prover far more than a series costs the refuter."""
    sums = question.left.atoms(sympy.Add) | question.right.atoms(sympy.Add)
    return any(total.has(sympy.log) and by_sign(total)[1] != 0 for total in sums)


def _has_factorial_of_difference(question: Question) -> bool:
    """(n - k)! costs the prover seconds, and a wrong bound often fails at k = n."""
    found = question.left.atoms(*GAMMAS) | question.right.atoms(*GAMMAS)
    return any(by_sign(each.args[0])[1].free_symbols for each in found)


def provable(question: Question, clock: Clock) -> bool:
    """Whether a proof is found. It may be empty, unless the domain is known to hold a point.

    Points where neither side has a real value are left out, as long as some others remain.
    """
    proved = undefined = False
    for sign_case in sign_cases(question, clock):
        if isinstance(sign_case, Undefined) and not sign_case.only:
            undefined = True
        elif isinstance(sign_case, SignCase) and _prove(sign_case):
            proved = True
        else:
            return False
    return proved or not undefined


def where_defined(question: Question, clock: Clock) -> list[Assumption]:
    """Signs under which both sides have real values, if they lack them elsewhere."""
    cases = list(sign_cases(question, clock))
    defined = [case.signs for case in cases if isinstance(case, SignCase)]
    if not defined or not any(isinstance(case, Undefined) for case in cases):
        return []
    return [sign for sign in defined[0] if all(sign in signs for signs in defined)] or [*defined[0]]


def _prove(sign_case: SignCase) -> SignCaseProof | None:
    if sign_case.settled_by_signs or sign_case.question.left == sign_case.question.right:
        return SignCaseProof(sign_case.signs, None)
    outcome = sign_case.attempt() if sign_case.positive else None
    return SignCaseProof(sign_case.signs, outcome) if isinstance(outcome, Closed) else None


def is_empty(domain: Domain, clock: Clock) -> bool:
    """Whether the assumptions are shown to contradict each other."""
    return next(sign_cases(ask(sympy.S.One, sympy.S.One, domain), clock), None) is None


def feasible_domain(
    assumptions: Sequence[Assumption], clock: Clock
) -> tuple[Domain, FeasiblePoint | None]:
    """The domain and a point in it, if one is found. Contradictory assumptions are an error."""
    domain = Domain().given(assumptions)
    if not is_empty(domain, clock):
        point = find_point(domain, clock)
        return domain, point if point and _limits_are_reached(domain, point, clock) else None
    culprits = list(assumptions)
    for text in dict.fromkeys(assumption.text for assumption in assumptions):
        others = [assumption for assumption in culprits if assumption.text != text]
        if is_empty(Domain().given(others), clock):
            culprits = others
    listed = " and ".join(dict.fromkeys(assumption.text for assumption in culprits))
    raise HypothesisError(
        f"The assumptions are contradictory: no positive values meet {listed}. "
        "Anything would follow from them, so correct or drop one."
    )


def _limits_are_reached(domain: Domain, point: FeasiblePoint, clock: Clock) -> bool:
    """Whether some curve follows every limit, which n → ∞ with n ≲ 1 would not allow."""
    limit = next((each for each in domain.assumptions if each.limit), None)
    if limit is None or limit.small == 0:
        return True
    outcome = decide(ask(limit.big, limit.small, domain), point, clock)
    if isinstance(outcome, Proved):
        raise HypothesisError(f"The assumptions are contradictory: they do not allow {limit.text}.")
    return isinstance(outcome, Refuted)
