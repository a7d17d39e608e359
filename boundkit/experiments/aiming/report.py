"""Add what the aimed rays showed to the verdict of the declared sweep."""

import math
from dataclasses import replace

import numpy as np

from ...display.blocks import number
from ...results import Verdict
from ...verdicts.findings import Curve, DirectionReport, Exponent, PointReport
from ...verdicts.judge import judge
from ...verdicts.result import AimedRay, CheckResult
from ..instances.recipe import EXTREMITY
from ..plan import describe
from .far_end import POWER_RISE
from .survey import STATED_ALPHA, FollowedRay, RaySurvey


def with_rays(
    result: CheckResult, survey: RaySurvey, failure: tuple[FollowedRay, int] | None
) -> CheckResult:
    if failure is not None and survey.bound.constant is not None:
        found = judge(survey.sample(failure[0]), survey.bound, alpha=STATED_ALPHA)
        result = replace(found, scope=result.scope, untested=result.untested, curves=result.curves)
    elif failure is not None:
        result = _violated(result, survey, *failure)
    elif result.verdict.holds and (doubtful := _still_rising(survey)):
        result = _inconclusive(result, survey, *doubtful)
    faults = [f"an aimed ray was left out, {fault}" for fault in survey.faults[:1]]
    faults = [f"{fault} Declare the hypothesis that excludes such settings." for fault in faults]
    return replace(
        _with_constant(result, survey),
        aimed=tuple(_record(ray, survey, failure) for ray in survey.rays),
        scope=(*result.scope, *_scope(survey)),
        warnings=(*result.warnings, *faults),
    )


def _violated(result: CheckResult, survey: RaySurvey, ray: FollowedRay, side: int) -> CheckResult:
    report, profile = _direction(ray, survey, side), ray.profile(survey.bound.rate, side)
    if math.isinf(ray.excess(survey.bound.rate, side)):
        growth = "becomes infinite"
    elif profile.rise(3)[0] >= POWER_RISE or not ray.long:
        growth = f"grows like {report.axis}^{_shown(report, side)} and does not level off"
    else:
        growth = "is still growing at the end, as if a logarithm were missing"
    return replace(
        _with_direction(result, survey, ray, side, report),
        verdict=Verdict.VIOLATED,
        summary=f"As {report.label}, {_ratio(side)} {growth}: {_rose(ray, survey, side)}.",
        violation=report,
        extrapolated="infinite" not in growth,
        remedy=(),
        next_runs=(),
        trials_needed=(),
        fit=None,
    )


def _still_rising(survey: RaySurvey) -> tuple[FollowedRay, int] | None:
    """A ray that ends far above the whole declared sweep, on a clear rise that may be slowing."""
    rate = survey.bound.rate
    ended = [ray for ray in survey.rays if not ray.continued]
    for ray in ended if survey.bound.constant is None else ():
        for side in survey.sides:
            above = ray.excess(rate, side) - survey.declared.highest(rate, side) >= POWER_RISE
            if (
                above
                and ray.profile(rate, side).rises_to_the_end
                and survey.is_record(ray, rate, side)
            ):
                return ray, side
    return None


def _inconclusive(
    result: CheckResult, survey: RaySurvey, ray: FollowedRay, side: int
) -> CheckResult:
    report = replace(_direction(ray, survey, side), status="unresolved")
    return replace(
        _with_direction(result, survey, ray, side, report),
        verdict=Verdict.INCONCLUSIVE,
        summary=f"As {report.label}, {_ratio(side)} may or may not be levelling off: "
        f"{_rose(ray, survey, side)}.",
        remedy=(f"more range in {' and '.join(report.powers)}: a wider sweep, or a further reach",),
    )


def _with_direction(
    result: CheckResult, survey: RaySurvey, ray: FollowedRay, side: int, report: DirectionReport
) -> CheckResult:
    readings = ray.readings
    measured = np.exp(readings.logs[side])
    curve = Curve(
        label=report.label,
        axis=report.axis,
        held={n: float(readings.columns[n][0]) for n in _axes(survey) if n not in report.powers},
        x=readings.columns[report.axis],
        measured=measured,
        error=measured * readings.errors[side],
        bound=readings.limits(survey.bound.rate),
        companions={},
    )
    return replace(
        result,
        directions=(*result.directions, report),
        curves=(curve, *result.curves),
        rising=(report.powers,),
    )


def _direction(ray: FollowedRay, survey: RaySurvey, side: int) -> DirectionReport:
    """Exponents over the far half, as powers of the axis that moves least."""
    readings, moves = ray.readings, _moves(ray, survey)
    lead = min(moves, key=lambda name: abs(moves[name]))
    powers = {name: round(move / abs(moves[lead]), 2) for name, move in moves.items()}
    half = 2 if readings.columns[lead][2] != readings.columns[lead][-1] else 0
    with np.errstate(all="ignore"):
        logs = np.log([readings.columns[lead], readings.limits(survey.bound.rate)])
        length, stated = logs[:, -1] - logs[:, half]
        measured = (readings.logs[side][-1] - readings.logs[side][half]) / length
    width = 1.96 * math.hypot(*readings.errors[side][[half, -1]]) / abs(length)

    def exponent(slope: float) -> Exponent | None:
        return Exponent(slope, slope - width, slope + width) if math.isfinite(slope) else None

    others = [f"{n} ~ {lead}^{p * powers[lead]:g}" for n, p in powers.items() if n != lead]
    label = f"{lead} {'grows' if powers[lead] > 0 else 'shrinks'}"
    label += f" with {', '.join(others).replace('^1,', ',').removesuffix('^1')}" if others else ""
    return DirectionReport(
        label=f"{label} on an aimed ray",
        powers=powers,
        axis=lead,
        decades=abs(moves[lead]) / math.log(10),
        status="growing",
        ratio_exponent=exponent(float(measured - stated / length)),
        measured_exponent=exponent(float(measured)),
        bound_exponent=float(stated / length),
    )


def _shown(report: DirectionReport, side: int) -> str:
    return f"{side * report.ratio_exponent.estimate:.2f}" if report.ratio_exponent else "a power"


def _rose(ray: FollowedRay, survey: RaySurvey, side: int) -> str:
    excess, points = ray.readings.excess(survey.bound.rate, side), ray.path.points
    lowest = int(np.argmin(np.where(np.isfinite(excess), excess, np.inf)[:4]))
    times = number(math.exp(min(excess[-1] - excess[lowest], 700)), 2)
    moving = list(_moves(ray, survey))
    held = [name for name in _axes(survey) if name not in moving]
    span = f"from {describe(points[lowest], moving)} to {describe(points[-1], moving)}"
    return f"it rose {times}-fold {span}" + (f", at {describe(points[-1], held)}" if held else "")


def _ratio(side: int) -> str:
    return "measured/bound" if side > 0 else "bound/measured"


def _axes(survey: RaySurvey) -> list[str]:
    return list(survey.bench.experiment.axes)


def _moves(ray: FollowedRay, survey: RaySurvey) -> dict[str, float]:
    first, last = ray.path.points[0], ray.path.points[-1]
    names = [name for name in (*_axes(survey), EXTREMITY) if name in first]
    return {name: math.log(last[name] / first[name]) for name in names if first[name] != last[name]}


def _with_constant(result: CheckResult, survey: RaySurvey) -> CheckResult:
    """The worst ratio, if an aimed setting has a worse one than the declared settings."""
    rate, seen, count = survey.bound.rate, survey.everything, len(survey.declared.trials)
    for side in survey.sides if result.constant is not None and survey.rays else ():
        key = "constant" if side == survey.sides[0] else "lower_constant"
        excess = seen.excess(rate, side)
        # Aimed settings are many, so only what stands clear of their noise replaces the constant.
        sure = np.nan_to_num(excess - 2 * seen.errors[side], nan=-np.inf)
        worst = count + int(np.argmax(sure[count:]))
        if getattr(result, key) > 0 and sure[worst] > side * math.log(getattr(result, key)):
            with np.errstate(over="ignore"):
                ratio, limit = float(np.exp(side * excess[worst])), float(seen.limits(rate)[worst])
            setting = {name: float(seen.columns[name][worst]) for name in _axes(survey)}
            point = PointReport(setting, int(seen.trials[worst]), ratio * limit, limit, ratio, None)
            result = replace(
                result, **{key: ratio}, **{"worst_point": point} if key == "constant" else {}
            )
    return result


def _record(
    ray: FollowedRay, survey: RaySurvey, failure: tuple[FollowedRay, int] | None
) -> AimedRay:
    fails = failure is not None and failure[0] is ray
    side = failure[1] if failure and fails else survey.sides[0]
    with np.errstate(over="ignore"):
        ratios = np.exp(side * ray.readings.excess(survey.bound.rate, side))
    names = dict.fromkeys([*_axes(survey), *_moves(ray, survey)])
    start, end = ({name: ray.path.points[at][name] for name in names} for at in (0, -1))
    trials = int(ray.readings.trials.sum())
    return AimedRay(ray.path.purpose, start, end, tuple(ratios.tolist()), trials, fails)


def _scope(survey: RaySurvey) -> list[str]:
    if not survey.rays:
        return []
    count, kind = len(survey.rays), "ray" if survey.bound.constant is None else "setting"
    beyond = []
    for name in _axes(survey):
        seen, declared = survey.everything.columns[name], survey.declared.columns[name]
        beyond += [f"{name} up to {number(seen.max())}"] * bool(seen.max() > declared.max())
        beyond += [f"{name} down to {number(seen.min())}"] * bool(seen.min() < declared.min())
    return [
        f"then {count} aimed {kind}{'s' * (count > 1)}"
        + f", with {', '.join(beyond)}" * bool(beyond)
    ]
