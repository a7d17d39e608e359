"""Measure the declared sweep in rounds, with fresh trials in each, until its verdict settles."""

from dataclasses import dataclass

from ..errors import BoundkitError
from ..verdicts.data.sample import Sample
from ..verdicts.judge import judge
from ..verdicts.result import CheckResult
from ..verdicts.stronger.scoring import Scorer
from ..verdicts.thresholds import USUAL_FLAT
from .aiming.region import AllowedRegion
from .effort import Effort
from .measure import Bench
from .plan import Design
from .reach import can_go_further, widened
from .trials import allocate, for_rare_events

ALPHA = 0.01
# An early round may stop on "consistent" only if the slope is pinned twice as well as usual.
EARLY_FLAT = USUAL_FLAT / 2
RAISES_FOR_RARE_EVENTS = 2


@dataclass(frozen=True)
class Round:
    """The declared sweep as it was last measured and judged."""

    number: int  # from 0
    design: Design
    sample: Sample
    result: CheckResult
    alpha: float
    faults: tuple[str, ...] = ()


def declared_sweep(bench: Bench, declared: Design, effort: Effort) -> Round:
    experiment = bench.experiment
    latest, may_widen = _round(bench, declared, effort, 0), True
    while True:
        result, faults = latest.result, latest.faults
        final = result.verdict.holds or (result.verdict.fails and not result.extrapolated)
        if may_widen and not final and can_go_further(experiment, result):
            latest, may_widen = _widened_round(bench, latest, effort), False
            continue
        # Growth is an extrapolation, so a first alarm must repeat.
        confirmed = latest.number > 0 or experiment.statement.constant is not None
        settled = result.verdict.holds or (result.verdict.fails and confirmed)
        if settled or experiment.exact or latest.number + 1 == len(effort.rounds):
            return latest
        latest = _round(bench, latest.design, effort, latest.number + 1, faults)


def _widened_round(bench: Bench, narrow: Round, effort: Effort) -> Round:
    bound = bench.experiment.statement.bound()
    region = AllowedRegion(bench.experiment, narrow.design, Scorer(narrow.sample, bound).readings)
    design = widened(bench.claim_id, region)
    try:
        return _round(bench, design, effort, narrow.number)
    except BoundkitError as error:
        if not bench.is_own_fault(error):
            raise
    allocations = [
        allocate(bench.experiment, p, effort.rounds[narrow.number]) for p in design.points
    ]
    fault = f"the reach could not be followed. {bench.first_fault(allocations, narrow.number)}"
    return _round(bench, narrow.design, effort, narrow.number, (fault,))


def _round(
    bench: Bench, design: Design, effort: Effort, number: int, faults: tuple[str, ...] = ()
) -> Round:
    experiment, alpha = bench.experiment, ALPHA / len(effort.rounds)
    flat = USUAL_FLAT if number + 1 == len(effort.rounds) or experiment.exact else EARLY_FLAT
    allocations = [allocate(experiment, point, effort.rounds[number]) for point in design.points]
    for raises_left in reversed(range(RAISES_FOR_RARE_EVENTS + 1)):
        sample = bench.sample(allocations, number, design.rays)
        result = judge(sample, experiment.statement.bound(), alpha=alpha, flat=flat)
        raised = for_rare_events(experiment, allocations, result.trials_needed, effort.rare_trials)
        if raised == allocations or not raises_left:
            return Round(number, design, sample, result, alpha, faults)
        allocations = raised
    raise AssertionError
