"""Which term or branch sets a rate's size, and where."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import TYPE_CHECKING, Literal

from ..display.blocks import Block, Fact, Section, Verbatim, number
from ..errors import BoundkitError
from ..formulas.echo import echo_conditions, echo_rate
from ..formulas.rate import Condition, Rate, RateLike, rate
from ..results import Output
from .algebra import exact, partial_terms
from .clock import DEFAULT_TIME_LIMIT, Clock, OutOfTimeError
from .competing_terms import CompetingTerms, competing_terms
from .decide import Proved, Refuted, decide
from .domain import Assumption
from .doubts import doubts_in, sides_of, undermine_a_proof
from .evidence import DivergentCurve, curve_of
from .inputs import Assumed, read_conditions, reading_warnings
from .monomials import balance
from .phases import DiagramAxes, Phases, phases
from .prover import Prover
from .related import Relations

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_HEADINGS = {
    "always": "{term} is always the {best}, up to a constant (proved)",
    "never": "{term} is never the {best} by more than a constant (proved)",
    "somewhere": "{term} is the {best}",
    "undecided": "{term} may be the {best} (neither shown nor excluded)",
}


@dataclass(frozen=True)
class Regime:
    """Where one term or branch dominates, up to constants.

    Attributes:
        dominates: "always" and "never" are proved, where "never" allows for ties. "somewhere"
            comes with a curve.
        conditions: it dominates where all of these hold.
        curve: along this it beats every other by an unbounded factor.
    """

    term: Rate
    dominates: Literal["always", "somewhere", "never", "undecided"] = "undecided"
    conditions: tuple[str, ...] = ()
    curve: DivergentCurve | None = None


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Regimes(Output):
    """A regime for each term or branch of a formula, and perhaps a phase diagram."""

    formula: Rate
    assume: tuple[Condition, ...]
    least_wins: bool  # the parts are those of a minimum
    regimes: tuple[Regime, ...]
    diagram: Phases | None
    warnings: tuple[str, ...]
    seconds: float

    def plot(self, path: str | PathLike[str]) -> None:
        if self.diagram is None:
            raise BoundkitError(
                "A phase diagram needs two symbols to vary (--over, over=) and a value for each "
                "of the others (--set, at=)."
            )
        super().plot(path)

    def outline(self) -> list[Block]:
        blocks: list[Block] = [Fact("Warning", warning) for warning in self.warnings]
        blocks += [*echo_rate("Read as", self.formula), *echo_conditions("Assuming", self.assume)]
        best = "least" if self.least_wins else "largest"
        blocks += [_regime_block(regime, best) for regime in self.regimes]
        if self.diagram is not None:
            blocks.append(_diagram(self, self.diagram))
        return blocks

    def figure(self) -> "Figure | None":
        from .phase_diagram import draw

        if self.diagram is None:
            return None
        best = "least branch" if self.least_wins else "largest term"
        terms = [str(regime.term) for regime in self.regimes]
        return draw(self.diagram, terms, f"The {best} of {self.formula}")


def regimes(
    formula: RateLike,
    *,
    assume: Assumed = (),
    over: DiagramAxes = (),
    at: Mapping[str, RateLike] | None = None,
    up_to_logs: bool = False,
    macros: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Regimes:
    """Say where each part of the outermost sum, min or max dominates. `.plot(path)` draws it.

    The conditions hold up to constants and for all values that meet `assume`. The phase diagram
    is one slice, with the constants as written.

    Args:
        formula: the rate, as anything that `rate` reads.
        assume: conditions such as `"n >= 2*d"`, taken exactly; `≲`, `≳` and `≍` hide a constant.
        over: the diagram's two symbols, as names or as `{name: (low, high)}`. It may be left out
            if only two symbols have no value.
        at: a number or a formula for each other symbol, for the diagram only.
        up_to_logs: ignore log factors. Õ implies it.
        macros: the text of a LaTeX preamble.
        time_limit: seconds of processor time, after which what is unsettled stays so.

    >>> regimes("sqrt(d/n) + d/n").regimes[0].conditions
    ('n >~ d',)
    """
    clock = Clock(time_limit)
    whole, given = rate(formula, macros=macros), read_conditions(assume, macros)
    competing = competing_terms(whole)
    prover = Prover.under(given, clock, up_to_logs=bool(up_to_logs) or whole.up_to_logs)
    values = {name: rate(value, macros=macros) for name, value in (at or {}).items()}
    diagram = phases(whole, competing, given, over, values)
    warnings = reading_warnings([whole], given)
    found = [Regime(entry) for entry in competing.entries]
    try:
        with clock.enforced():
            prover = replace(prover, needs=partial_terms(whole))
            warnings += prover.sign_warnings(exact(whole))
            relations = Relations.among([whole, *sides_of(given)])
            for index in range(len(found)):
                found[index] = _regime(competing, index, prover, relations)
    except OutOfTimeError:
        warnings += ("The time limit passed before every part was settled.",)
    if undermine_a_proof(doubts_in([whole], given)):
        found = [replace(regime, dominates="undecided", curve=None) for regime in found]
        warnings += ("Nothing is called proved until the formula reads one way only.",)
    return Regimes(
        formula=whole,
        assume=given,
        least_wins=competing.least_wins,
        regimes=tuple(found),
        diagram=diagram,
        warnings=warnings,
        seconds=clock.seconds,
    )


def _regime(competing: CompetingTerms, index: int, prover: Prover, relations: Relations) -> Regime:
    entry, others = (
        competing.entries[index],
        competing.entries[:index] + competing.entries[index + 1 :],
    )
    needed = [
        condition
        for other in others
        for condition in _conditions(*competing.as_small_and_big(entry, other), prover)
    ]
    if not needed:
        return Regime(entry, "always")
    sides = competing.as_small_and_big(competing.best_of(others), exact(entry))
    never_wins = prover.question(*sides)
    outcome = decide(never_wins, prover.point, prover.clock)
    if isinstance(outcome, Proved):
        return Regime(entry, "never")
    regime = Regime(entry, conditions=tuple(each.text for each in _independent(needed, prover)))
    if isinstance(outcome, Refuted):
        outcome = relations.realisable(never_wins, outcome, prover.clock)
    if isinstance(outcome, Refuted) and (curve := curve_of(outcome.curve, never_wins)).ratio:
        return replace(regime, dominates="somewhere", curve=curve)
    return regime


def _conditions(small: Rate, big: Rate, prover: Prover) -> Iterator[Assumption]:
    """small ≲ big, term by term, leaving out the terms for which that always holds."""
    for term in small.terms() if _all_added(small) else [small]:
        if not prover.shows(exact(term), exact(big)):
            if term.definitions or big.definitions or big.terms()[1:]:
                yield Assumption(exact(term), exact(big), f"{term} <~ {big}", hidden=True)
            else:
                yield balance(exact(term), exact(big))


def _all_added(formula: Rate) -> bool:
    return not any(exact(term).could_extract_minus_sign() for term in formula.terms())


def _independent(conditions: Sequence[Assumption], prover: Prover) -> list[Assumption]:
    kept = list(dict.fromkeys(conditions))
    for condition in sorted(kept, key=lambda each: -len(each.text)):
        others = [each for each in kept if each != condition]
        if others and prover.shows(condition.small, condition.big, others):
            kept = others
    return kept


def _regime_block(regime: Regime, best: str) -> Block:
    lines: list[Block] = [
        Verbatim("and" if index else "where", condition)
        for index, condition in enumerate(regime.conditions)
    ]
    if regime.curve is not None:
        lines.append(Fact("such as", f"{regime.curve}; by a factor {regime.curve.ratio}"))
    return Section(_HEADINGS[regime.dominates].format(term=regime.term, best=best), lines)


def _diagram(result: Regimes, diagram: Phases) -> Block:
    ranges = (f"{name} from {number(a)} to {number(b)}" for name, (a, b) in diagram.ranges.items())
    pairs = zip(result.regimes, diagram.shares, strict=True)
    shares = ", ".join(f"{regime.term} on {share:.0%}" for regime, share in pairs)
    return Fact("Phase diagram", f"{' and '.join(ranges)}: {shares}")
