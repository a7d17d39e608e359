"""Measure and judge in rounds, with fresh trials in each, until the verdict is settled."""

import math
from dataclasses import replace

from ..budget import Budget
from ..errors import HypothesisError
from ..results import Verdict
from ..running.runner import Runner
from ..statements.checks import Experiment
from ..statements.parameters import Axis, Derived, Fixed
from ..verdicts.judge import judge
from ..verdicts.result import CheckResult
from .measure import Allocation, measure
from .plan import Design, Point, describe, numbers_of, plan

ALPHA = 0.01
# Trials in each round, as multiples of the experiment's own count.
EFFORTS = {Budget.QUICK: (0.5, 1.5), Budget.STANDARD: (1, 3, 9), Budget.THOROUGH: (4, 12, 36)}
# An early round may stop on "consistent" only if the slope is pinned twice as well as usual.
EARLY_FLAT, USUAL_FLAT = 0.1, 0.2
USUAL_TRIALS = 30
MOST_TRIALS_FOR_A_TAIL = 20_000
BLOCKS_A_POINT = 5
FEWEST_CLUSTERS = 4


def run_experiment(
    claim_id: str, experiment: Experiment, *, seed: int, budget: Budget, runner: Runner
) -> CheckResult:
    efforts = EFFORTS[budget]
    bound = experiment.statement.bound()
    round_ = 0
    while True:
        design = plan(claim_id, experiment)
        allocations = [_allocation(experiment, point, efforts[round_]) for point in design.points]
        sample = measure(claim_id, experiment, design, allocations, seed, round_, runner)
        widened = None if round_ + 1 == len(efforts) else experiment
        flat = USUAL_FLAT if widened is None or experiment.exact else EARLY_FLAT
        result = judge(sample, bound, alpha=ALPHA / len(efforts), flat=flat)
        if widened is not None:
            widened = _widened(experiment, result)
        if widened is None or _is_settled(experiment, widened, result, round_):
            return _with_design(result, experiment, design, round_)
        experiment, round_ = widened, round_ + 1


def _is_settled(
    experiment: Experiment, widened: Experiment, result: CheckResult, round_: int
) -> bool:
    if experiment.exact:  # nothing new to see unless the range grows
        return result.verdict is not Verdict.INCONCLUSIVE or widened is experiment
    if result.verdict.fails:  # growth is an extrapolation, so a first alarm must repeat
        return round_ > 0 or experiment.statement.constant is not None
    return result.verdict.holds


def _widened(experiment: Experiment, result: CheckResult) -> Experiment:
    """One more decade wherever the ratio was rising and the sweep's reach allows it."""
    parameters = dict(experiment.parameters)
    ends = {
        (name, power > 0) for powers in result.rising for name, power in powers.items() if power
    }
    for name, upward in sorted(ends):
        axis = parameters.get(name)
        if isinstance(axis, Axis):
            parameters[name] = axis.extended(1 if upward else -1)
    grew = any(parameters[name] is not old for name, old in experiment.parameters.items())
    return replace(experiment, parameters=parameters) if grew else experiment


def _allocation(experiment: Experiment, point: Point, effort: float) -> Allocation:
    """Blocks have the same size at every budget, so that a larger one reuses a smaller one's."""
    if experiment.exact:
        return Allocation(point, block_size=1, blocks=1)
    fewest = _fewest_trials(experiment, point)
    usual = max(experiment.trials or USUAL_TRIALS, fewest)
    size = experiment.block or math.ceil(usual / BLOCKS_A_POINT)
    blocks = math.ceil(max(usual * effort, fewest) / size)
    return Allocation(point, size, max(blocks, FEWEST_CLUSTERS if experiment.clustered else 1))


def _fewest_trials(experiment: Experiment, point: Point) -> int:
    """With fewer, the checker could refute but never confirm."""
    statement = experiment.statement
    explicit = statement.constant is not None
    if statement.probability is None:
        return USUAL_TRIALS if explicit else 3
    failure = 1 - float(statement.probability(**numbers_of(point)))
    if not 0 <= failure < 1:
        where = describe(point, statement.probability.symbols)
        raise HypothesisError(
            f"The probability {statement.probability} must lie between 0 and 1, "
            f"but is {1 - failure:g}{f' at {where}' if where else ''}."
        )
    if failure == 0:
        return USUAL_TRIALS
    return min(math.ceil(round((10 if explicit else 5) / failure, 6)), MOST_TRIALS_FOR_A_TAIL)


def _with_design(
    result: CheckResult, experiment: Experiment, design: Design, round_: int
) -> CheckResult:
    """Add what the checker cannot see in the sample."""
    items = experiment.parameters.items()
    fixed = {  # the checker reports fixed numbers itself
        name: item.value
        for name, item in items
        if isinstance(item, Fixed) and isinstance(item.value, bool | str)
    }
    scope = [f"{name} = {item.text}" for name, item in items if isinstance(item, Derived)]
    scope += [f"held at {describe(fixed)}"] if fixed else []
    scope += [
        f"{count} point{'s' * (count > 1)} left out to meet {hypothesis}"
        for hypothesis, count in design.left_out.items()
    ]
    scope += [f"look {round_ + 1}, with fresh trials"] if round_ and not experiment.exact else []
    unchecked = [f"the hypothesis {hypothesis}" for hypothesis in design.unchecked]
    return replace(
        result,
        scope=(*result.scope, *scope),
        untested=(*result.untested, *unchecked),
        claimed=experiment.statement.bound().rate,
    )
