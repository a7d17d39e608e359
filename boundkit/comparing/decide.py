"""The decision itself, on SymPy expressions. `compare` and the tools built on it all come here."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sympy

from ..errors import HypothesisError
from .clock import Clock
from .domain import Assumption, Domain, Question, ask
from .proving.search import Closed
from .proving.sign_cases import Setting, Undefined, Untranslated, settings
from .refuting.curves import Point, Refuter, find_point


@dataclass(frozen=True)
class Part:
    """The proof where `signs` hold; None if the sides are the same, or left ≤ 0 ≤ right."""

    signs: tuple[Assumption, ...]
    proof: Closed | None


@dataclass(frozen=True)
class Proved:
    parts: tuple[Part, ...]
    undefined: tuple[Undefined, ...]


@dataclass(frozen=True)
class Refuted:
    curve: Mapping[Any, Any]  # each symbol that is not eliminated, in terms of T


@dataclass(frozen=True)
class Undecided:
    reason: str


def decide(question: Question, point: Point, clock: Clock) -> Proved | Refuted | Undecided:
    refuter = Refuter(question, point, clock)
    parts, undefined, reasons = [], [], []
    for setting in settings(question, clock):
        if isinstance(setting, Undefined):
            undefined.append(setting)
        elif isinstance(setting, Untranslated):
            reasons.append(setting.reason)
        elif (part := _prove(setting)) is not None:
            parts.append(part)
        elif not setting.positive:
            where = " and ".join(sign.text for sign in setting.signs) or "the assumptions hold"
            reasons.append(f"the right side is not positive where {where}")
        elif (curve := refuter.from_prover(setting)) is not None:
            return Refuted(curve)
        else:
            reasons.append("one case has neither a certificate nor a curve")
    if reasons:
        curve = refuter.by_guessing()
        return Undecided(reasons[0]) if curve is None else Refuted(curve)
    if not parts:
        raise HypothesisError("The two sides have no real value anywhere within the assumptions.")
    return Proved(tuple(parts), tuple(undefined))


def provable(question: Question, clock: Clock) -> bool:
    """Whether a proof is found. It may be empty, unless the domain is known to hold a point."""
    return all(
        isinstance(setting, Undefined) or (isinstance(setting, Setting) and _prove(setting))
        for setting in settings(question, clock)
    )


def _prove(setting: Setting) -> Part | None:
    if setting.settled_by_signs or setting.question.left == setting.question.right:
        return Part(setting.signs, None)
    outcome = setting.attempt() if setting.positive else None
    return Part(setting.signs, outcome) if isinstance(outcome, Closed) else None


def is_empty(domain: Domain, clock: Clock) -> bool:
    """Whether the assumptions are shown to contradict each other."""
    return next(settings(ask(sympy.S.One, sympy.S.One, domain), clock), None) is None


def inhabit(assumptions: Sequence[Assumption], clock: Clock) -> tuple[Domain, Point | None]:
    """The domain and a point in it, if one is found. Contradictory assumptions are an error."""
    domain = Domain().given(assumptions)
    if not is_empty(domain, clock):
        return domain, find_point(domain, clock)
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
