"""What a claim, or one part of it, asserts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..arguments import check_constant
from ..errors import BoundkitError
from ..formulas.condition import conditions
from ..formulas.rate import Condition, Rate, rate
from .bound import Bound, BoundDirection


@dataclass(frozen=True)
class Hypothesis:
    name: str  # may be empty
    condition: Condition

    def __str__(self) -> str:
        return f"{self.name}: {self.condition}" if self.name else str(self.condition)


@dataclass(frozen=True)
class Statement:
    quantity: str  # LaTeX
    written: str  # the whole statement in LaTeX, where quantity and rate do not tell it
    rate: Rate | None
    direction: BoundDirection
    constant: float | None
    probability: Rate | None
    tolerance: float | None
    trivial: Rate | None
    hypotheses: tuple[Hypothesis, ...]

    def bound(self) -> Bound:
        """What the checker tests."""
        return Bound(
            rate=self.rate or rate(1),
            direction=self.direction,
            constant=self.constant,
            probability=self.probability,
            tolerance=self.tolerance,
            conditions=tuple(hypothesis.condition for hypothesis in self.hypotheses),
            trivial=self.trivial,
        )

    def with_rate(self, other: Rate) -> "Statement":
        """The same quantity against another rate. A limit becomes an upper bound."""
        own = "upper" if self.direction == "vanishes" else self.direction
        direction = getattr(other, "direction", None) or own
        _require_written_logs(other, self.constant)
        return replace(self, rate=other, direction=direction, written="")


def declare(
    *,
    quantity: str,
    statement: str,
    rates: Mapping[BoundDirection, Any],
    vanishes: bool,
    constant: float | None,
    probability: Any,
    tolerance: float | None,
    trivial: Any,
    hypotheses: tuple[Hypothesis, ...],
) -> Statement:
    """Check a declaration and read its formulas."""
    require_text(quantity=quantity, statement=statement)
    given: list[tuple[BoundDirection, Any]] = [
        pair for pair in rates.items() if pair[1] is not None
    ]
    if len(given) + vanishes > 1:
        raise BoundkitError(
            "Give only one of at_most, at_least, of_order and vanishes. "
            "For a statement with several sides, declare each with claim.part()."
        )
    check_constant(constant, tolerance)
    direction, formula = given[0] if given else ("vanishes" if vanishes else "upper", None)
    stated = _optional_rate(formula)
    if stated is not None and {direction, stated.direction} == {"upper", "lower"}:
        other = "at_least" if direction == "upper" else "at_most"
        raise BoundkitError(f"'{formula}' states a bound that is {stated.direction}: use {other}=.")
    _require_written_logs(stated, constant)
    return Statement(
        quantity=quantity,
        written=statement,
        rate=stated,
        direction=direction,
        constant=None if constant is None else float(constant),
        probability=_optional_rate(probability),
        tolerance=tolerance,
        trivial=_optional_rate(trivial),
        hypotheses=hypotheses,
    )


def read_hypotheses(given: Mapping[str, Any] | Iterable[Any] | str) -> tuple[Hypothesis, ...]:
    if isinstance(given, Mapping):
        named = list(given.items())
    else:
        named = [("", item) for item in listed(given)]
    return tuple(Hypothesis(name, part) for name, item in named for part in conditions(item))


def listed(given: Any) -> list[Any]:
    """One item, several or None, as a list."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def require_text(**arguments: Any) -> None:
    for name, given in arguments.items():
        if not isinstance(given, str):
            raise BoundkitError(f"{name} takes text, not {type(given).__name__}.")


def _require_written_logs(stated: Rate | None, constant: float | None) -> None:
    """Testing the constant without the logarithms would accuse a true bound."""
    if constant is not None and stated is not None and stated.up_to_logs:
        raise BoundkitError(f"{stated} hides logarithms, so it has no constant. Write them out.")


def _optional_rate(formula: Any) -> Rate | None:
    return None if formula is None else rate(formula)
