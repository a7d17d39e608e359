"""Many questions under the same assumptions and one time limit, for the tools built on compare."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..errors import BoundkitError, HypothesisError
from ..formulas.rate import Condition, Rate
from .clock import Clock, OutOfTimeError
from .decide import feasible_domain, provable
from .domain import Assumption, Domain, Question, ask
from .inputs import as_assumptions, question_of
from .proving.sign_cases import Undefined, sign_cases
from .refuting.curves import FeasiblePoint


@dataclass(frozen=True)
class Prover:
    domain: Domain
    point: FeasiblePoint
    clock: Clock
    up_to_logs: bool = False
    needs: tuple[Any, ...] = ()  # only points where these have real values count

    @staticmethod
    def under(given: Sequence[Condition], clock: Clock, *, up_to_logs: bool = False) -> Prover:
        try:
            with clock.enforced():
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
        return provable(self.question(small, big).given(given), self.clock)

    def question(self, small: Any, big: Any) -> Question:
        needs = self.needs, self.needs
        return ask(small, big, self.domain, up_to_logs=self.up_to_logs, needs=needs)

    def shows_same_order(self, first: Rate, second: Rate) -> bool:
        """Whether they have real values at the same points, and each is ≲ the other there."""
        return all(
            provable(question_of(small, big, self.domain, self.up_to_logs), self.clock)
            for small, big in ((first, second), (second, first))
        )

    def sign_warnings(self, expr: Any) -> tuple[str, ...]:
        """Name what the assumptions leave open that makes part of the expression negative."""
        cases = sign_cases(self.question(expr, expr), self.clock)
        first = next(cases, None)
        if isinstance(first, Undefined) and all(isinstance(case, Undefined) for case in cases):
            raise HypothesisError("The formula has no real value anywhere within the assumptions.")
        if first is None or not first.signs:
            return ()
        listed = ", ".join(sign.text for sign in first.signs)
        return (f"Part of the formula may be negative, and little follows then. Assume {listed}?",)
