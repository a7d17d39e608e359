"""One experiment from start to finish: the declared sweep, the aimed rays, the score."""

import math
from dataclasses import replace

from ..budget import Budget
from ..display.blocks import number
from ..results import Verdict, worst
from ..running.runner import Runner
from ..statements.bound import BoundDirection
from ..statements.checks import Experiment
from ..statements.parameters import Derived, Fixed, Sought
from ..verdicts.result import CheckResult
from ..verdicts.stronger.readings import Readings
from ..verdicts.stronger.scoring import Scorer
from .aiming.campaign import Campaign
from .aiming.region import AllowedRegion
from .aiming.report import with_rays
from .aiming.survey import RaySurvey
from .effort import EFFORTS
from .instances.seeker import Seeker
from .measure import Bench
from .plan import Design, describe, plan
from .reach import range_warning
from .rounds import Round, declared_sweep

FAR_LARGER = 10  # times the constant that the claim's own bound needs


def run_experiment(
    claim_id: str, experiment: Experiment, *, seed: int, budget: Budget, runner: Runner
) -> CheckResult:
    if experiment.sought and experiment.statement.direction == "two-sided":
        upper, lower = (
            run_experiment(
                claim_id, _one_side(experiment, side), seed=seed, budget=budget, runner=runner
            )
            for side in ("upper", "lower")
        )
        if worst([upper.verdict, lower.verdict]) is not upper.verdict:
            return lower
        return replace(upper, lower_constant=lower.constant) if upper.verdict.holds else upper
    bench, design = Bench(claim_id, experiment, seed, runner), plan(claim_id, experiment)
    result = _run(bench, design, budget)
    if result.verdict is not Verdict.INCONCLUSIVE:
        return result
    # A smaller budget's trials are mostly among these, and its test is as valid as this one.
    for smaller in reversed(list(Budget)[: list(Budget).index(budget)]):
        if (earlier := _run(bench, design, smaller)).verdict is not Verdict.INCONCLUSIVE:
            doubt = f"this is the {smaller} budget's verdict, which more trials left in doubt"
            return replace(earlier, warnings=(*earlier.warnings, f"{doubt}. {result.summary}"))
    return result


def _one_side(experiment: Experiment, side: BoundDirection) -> Experiment:
    """Each side of a two-sided bound has a worst instance of its own."""
    own = experiment.replaced and replace(experiment.replaced, direction=side)
    return replace(
        experiment, statement=replace(experiment.statement, direction=side), replaced=own
    )


def _run(bench: Bench, declared: Design, budget: Budget) -> CheckResult:
    experiment, effort = bench.experiment, EFFORTS[budget]
    bound = experiment.statement.bound()
    bench = bench.seeking(effort.instances / len(declared.points))
    last = declared_sweep(bench, declared, effort)
    result = _with_design(last, experiment)
    if not result.verdict.fails and bound.direction != "vanishes":
        scorer = Scorer(last.sample, bound, last.alpha)
        survey = RaySurvey(bench, scorer.readings, effort.stages)
        region = AllowedRegion(experiment, declared, scorer.readings)
        campaign = Campaign(survey, region, scorer, effort)
        result = with_rays(result, survey, campaign.run())
        if result.verdict.holds:
            result = result.scored(
                scorer.score(campaign.rejected, campaign.untried, survey.everything)
            )
            warning = _constant_warning(experiment, survey.everything)
            result = replace(result, warnings=(*result.warnings, *warning))
    result = _with_instance(result, experiment, bench.seeker) if bench.seeker else result
    warning = range_warning(experiment, result, last.design)
    return replace(result, warnings=(*result.warnings, *warning))


def _with_instance(result: CheckResult, experiment: Experiment, seeker: Seeker) -> CheckResult:
    """Add the instance that was judged where the bound does worst."""
    failed = [ray.end for ray in result.aimed if ray.fails]
    setting = failed[0] if failed else result.worst_point.setting if result.worst_point else {}
    instance = seeker.instance_at(setting) or {}
    spaces = [
        f"{n} in {item.space}" for n, item in experiment.sought.items() if isinstance(item, Sought)
    ]
    scope = f"the worst of {seeker.tried} instances of {', '.join(spaces)}, judged on fresh trials"
    skipped = [
        f"{len(seeker.faults)} instances were passed over, as the experiment failed on them. "
        + fault.partition("\n")[0]
        for fault in seeker.faults[:1]
    ]
    return replace(
        result,
        witness={**setting, **instance},
        scope=(*result.scope, scope),
        warnings=(*result.warnings, *skipped),
    )


def _constant_warning(experiment: Experiment, readings: Readings) -> tuple[str, ...]:
    """A caller's bound can pass merely because a huge constant covers what it leaves out."""
    bound, own = experiment.statement.bound(), experiment.own_rate
    if bound.constant is not None or own == bound.rate:
        return ()
    for side in readings.logs:
        needed, usual = (readings.highest(rate, side) for rate in (bound.rate, own))
        if math.log(FAR_LARGER) <= needed - usual < math.inf:
            times = number(math.exp(min(needed - usual, 700)), 2)
            return (
                f"this bound passes only with a constant {times} times "
                f"{'larger' if side > 0 else 'smaller'} than the claim's own bound needs. "
                "That can hide a missing term: sweep the symbols that are held fixed",
            )
    return ()


def _with_design(last: Round, experiment: Experiment) -> CheckResult:
    """Add what the checker cannot see in the sample."""
    result, design, items = last.result, last.design, experiment.declared.items()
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
    scope += [f"look {last.number + 1}, with fresh trials"] if last.number else []
    unchecked = [
        f"the hypothesis {hypothesis}"
        for hypothesis in design.unchecked
        if not set(hypothesis.condition.symbols) <= experiment.declared.keys()
    ]
    return replace(
        result,
        scope=(*result.scope, *scope),
        untested=(*result.untested, *unchecked),
        warnings=(*result.warnings, *last.faults),
        claimed=experiment.statement.bound().rate,
    )
