"""What one test concludes, before scope and coverage are added to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...results import Verdict, worst
from ..findings import NextRun
from ..trends.trend import Trend


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    summary: str
    remedy: tuple[str, ...] = ()
    untested: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    next_runs: tuple[NextRun, ...] = ()
    trials_needed: tuple[NextRun, ...] = ()
    rising: tuple[Mapping[str, float], ...] = ()
    violation: Trend | None = None


def both_sides(decisions: Sequence[Decision]) -> Decision:
    """A two-sided bound takes the verdict of its worse side."""
    verdict = worst(decision.verdict for decision in decisions)
    deciding = [decision for decision in decisions if decision.verdict is verdict]
    return Decision(
        verdict,
        " ".join(_distinct([[decision.summary] for decision in deciding])),
        remedy=_distinct([decision.remedy for decision in deciding]),
        untested=_distinct([decision.untested for decision in decisions]),
        warnings=_distinct([decision.warnings for decision in decisions]),
        next_runs=_distinct([decision.next_runs for decision in deciding]),
        trials_needed=max((decision.trials_needed for decision in deciding), key=len),
        rising=_distinct([decision.rising for decision in decisions]),
        violation=deciding[0].violation,
    )


def _distinct(groups: Sequence[Sequence]) -> tuple:
    items = [item for group in groups for item in group]
    return tuple(item for index, item in enumerate(items) if item not in items[:index])
