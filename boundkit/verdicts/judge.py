"""From a sample and a bound to a verdict that a researcher can act on."""

from dataclasses import replace

import numpy as np

from ..results import Verdict
from ..statements.bound import Bound
from .assessment import Assessment, assess
from .coverage import branch_use
from .data.sample import Sample
from .hidden_logs import allowing_logs, hides_logs, power_in_disguise
from .nearest_fit import nearest_fit
from .reports import curve_of, direction_reports
from .result import CheckResult
from .rules.one_direction import State
from .scope import (
    assumed_runs,
    empty_lower_bound,
    infinity_warnings,
    negative_values,
    scope_of,
    untested_axes,
    vacuity,
)


def judge(
    sample: Sample, bound: Bound, *, alpha: float = 0.01, flat: float = 0.2, coverage: bool = True
) -> CheckResult:
    """Test a bound on measurements.

    Args:
        sample: the measurements.
        bound: what is claimed of them.
        alpha: the chance of a false alarm that each test allows.
        flat: the slope that the ratio must surely stay below to be consistent.
        coverage: also test further bounds on the same data, such as the nearest that fits.
    """
    assessment = assess(sample, bound, alpha=alpha, flat=flat)
    with np.errstate(all="ignore"):
        return (_up_to_logs if hides_logs(bound) else _result)(assessment, coverage)


def _up_to_logs(assessment: Assessment, coverage: bool) -> CheckResult:
    padded, note = allowing_logs(assessment)
    bare = assessment.of(replace(assessment.bound.rate, up_to_logs=False))
    result = _result(padded, coverage and padded.decision.verdict.holds)
    result = replace(result, scope=(*result.scope, note))
    if doubt := power_in_disguise(bare, padded):
        remedy = ("more range: a logarithm's slope falls as the range goes on, a power's does not",)
        rising = bare.decision.rising
        return replace(
            result, verdict=Verdict.INCONCLUSIVE, summary=doubt, remedy=remedy, rising=rising
        )
    return replace(result, fit=nearest_fit(bare)) if coverage and result.verdict.fails else result


def _result(assessment: Assessment, coverage: bool) -> CheckResult:
    design, layout, bound = assessment.design, assessment.layout, assessment.bound
    decision, constant = assessment.decision, assessment.constant()
    reports, reweighed = direction_reports(assessment.states), assessment.reweighed
    worst_point, points = assessment.points[0]
    vacuous, vacuous_in_part = vacuity(assessment.sides[0], constant)
    axes = () if assessment.explicit else untested_axes(design, layout, list(reports))
    plotted = [t for t in reports if t.lines in layout.single or t is decision.violation]
    return CheckResult(
        verdict=decision.verdict,
        summary=decision.summary,
        constant=constant,
        scope=scope_of(design, layout),
        untested=axes + decision.untested,
        remedy=decision.remedy,
        warnings=(
            *assessment.set_aside,
            *decision.warnings,
            *infinity_warnings(design),
            *empty_lower_bound(assessment.sides[0]),
            *negative_values(assessment.sides[0]),
            *vacuous_in_part,
            *_heading_for_failure(assessment),
        ),
        vacuous=vacuous,
        bound=bound.rate,
        direction=bound.direction,
        value_name=design.sample.value_name,
        statistic=_statistic(assessment),
        stated_constant=bound.constant,
        lower_constant=assessment.constant(1) if bound.direction == "two-sided" else None,
        rows=len(design.setting),
        settings=len(design.trials),
        runs=design.runs and design.runs.count,
        assumed=assumed_runs(design),
        directions=tuple(reports.values()),
        violation=reports.get(decision.violation) if decision.violation else None,
        worst_point=worst_point,
        points=points,
        rising=decision.rising,
        reweighed=reweighed and reweighed.bound.rate,
        branches=branch_use(assessment),
        fit=nearest_fit(assessment) if coverage else None,
        next_runs=decision.next_runs,
        trials_needed=decision.trials_needed,
        extrapolated=decision.violation is not None,
        curves=tuple(map(curve_of, plotted or reports)),
    )


def _statistic(assessment: Assessment) -> str:
    if assessment.row_by_row:
        return "every value"
    if assessment.bound.probability is not None:
        return f"with probability {assessment.bound.probability}"
    return "exact value" if assessment.design.exact else "mean"


def _heading_for_failure(assessment: Assessment) -> list[str]:
    """A stated constant can hold over the range measured although the rate is wrong."""
    if not assessment.explicit or assessment.decision.verdict.fails:
        return []
    return [
        f"as {trend.lines.label}, {trend.ratios.name} grows like a power "
        f"({trend.slope.value:.2f}): the bound may fail beyond the range measured"
        for states in assessment.states
        for trend, state in states.items()
        if state is State.FAILS
    ][:1]
