"""Many questions under the same assumptions and one time limit, for the tools built on compare."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import BoundkitError, HypothesisError
from ..formulas.rate import Condition
from .clock import Clock, OutOfTimeError
from .decide import feasible_domain, provable
from .domain import Assumption, Domain, ask
from .inputs import as_assumptions
from .proving.sign_cases import sign_cases
from .refuting.curves import FeasiblePoint


@dataclass(frozen=True)
class Prover:
    domain: Domain
    point: FeasiblePoint
    clock: Clock
    up_to_logs: bool = False

    @staticmethod
    def under(given: Sequence[Condition], clock: Clock, *, up_to_logs: bool = False) -> Prover:
        try:
            domain, point = feasible_domain(as_assumptions(given), clock)
        except OutOfTimeError:
            raise BoundkitError("The time limit passed while checking the assumptions.") from None
        if point is None:
            raise HypothesisError(
                "No values were found that meet the assumptions, which may be contradictory."
            )
        return Prover(domain, point, clock, up_to_logs)

    def shows(self, small: Any, big: Any, given: Iterable[Assumption] = ()) -> bool:
        """Whether small ≲ big is proved. False also means that no proof was found."""
        question = ask(small, big, self.domain.given(given), up_to_logs=self.up_to_logs)
        return provable(question, self.clock)

    def sign_warnings(self, expr: Any) -> tuple[str, ...]:
        """Name what the assumptions leave open that makes part of the expression negative."""
        first = next(sign_cases(ask(expr, expr, self.domain), self.clock), None)
        if first is None or not first.signs:
            return ()
        listed = ", ".join(sign.text for sign in first.signs)
        return (f"Part of the formula may be negative, and little follows then. Assume {listed}?",)
