"""Turn trends and estimates into the plain records that a result carries."""

from collections.abc import Mapping, Sequence

import numpy as np

from .data.arrays import DECADE, Floats, Mask, group_mean, group_sum
from .data.axes import MeasuredAxis
from .data.estimates import estimate
from .data.ratios import Ratios
from .data.sample import Sample
from .findings import Curve, DirectionReport, PointReport, Tightness
from .rules.one_direction import State
from .thresholds import NEGLIGIBLE
from .trends.slopes import Slope, exponent_of
from .trends.trend import Trend

TIGHT = 0.2
MAX_REPORTED_POINTS = 200


def direction_report(trend: Trend, state: State) -> DirectionReport:
    lines, step = trend.lines, trend.lines.per_step
    ratio = measured = bound = None
    if trend.measurable and (trend.testable or trend.cells.replicated):
        slope, toward = _shown(trend, state), float(lines.powers[lines.lead])
        ratio = exponent_of(slope, trend.ratios.side * toward)
        bound = toward * trend.bound_slope(slope.length)
        bound = bound if np.isfinite(bound) else None
        measured = None if bound is None else exponent_of(slope, trend.ratios.side * toward, bound)
    return DirectionReport(
        label=lines.label,
        powers=lines.named_powers,
        axis=lines.design.axes[lines.lead].label,
        decades=lines.span / DECADE,
        status=_tightness(trend, state),
        ratio_exponent=ratio,
        measured_exponent=measured,
        bound_exponent=bound,
        measured_per_step=measured.per_step(step) if step and measured else None,
        bound_per_step=float(np.exp(bound * step)) if step and bound is not None else None,
    )


def _shown(trend: Trend, state: State) -> Slope:
    """Once a ratio is known to be bounded, its bumps need not widen the interval."""
    if state is State.FAILS:
        return trend.growth
    if trend.heading is not None:
        return trend.heading.last
    settled = state is State.HOLDS and trend.cells.replicated and trend.slopes.bumpy
    return trend.slopes.far_as_sampled if settled else trend.slopes.best


def _tightness(trend: Trend, state: State) -> Tightness:
    if not trend.testable:
        return "untested"
    if state is State.FAILS:
        return "growing"
    if not trend.resolved or trend.profile.ceiling is not None:
        return "loose" if state is State.HOLDS else "unresolved"
    interval = exponent_of(_shown(trend, state))
    if interval.high < -NEGLIGIBLE:
        return "loose"
    within = interval.low > -TIGHT and interval.high < TIGHT
    return "unresolved" if state is not State.HOLDS else "tight" if within else "bounded"


def direction_reports(sides: Sequence[Mapping[Trend, State]]) -> dict[Trend, DirectionReport]:
    """One report for each direction: of a two-sided bound, from the side that does worse."""
    severity = [State.SHORT, State.HOLDS, State.NOISY, State.FADED, State.RISING, State.FAILS]
    worse: dict[int | str, tuple[Trend, State]] = {}
    for trend, state in (pair for states in sides for pair in states.items()):
        key = trend.lines.label if trend.lines.per_step else id(trend.lines)
        if severity.index(state) > severity.index(worse.setdefault(key, (trend, state))[1]):
            worse[key] = (trend, state)
    return {trend: direction_report(trend, state) for trend, state in worse.values()}


def point_reports(
    ratios: Ratios, failed: Mask | None, by_row: bool
) -> tuple[PointReport, tuple[PointReport, ...]]:
    """The worst setting, and every setting if there are few."""
    design = ratios.design
    setting, size = design.setting, len(design.trials)
    if by_row:
        value = np.full(size, -np.inf)
        np.maximum.at(value, setting, ratios.side * ratios.values)
        value *= ratios.side
    else:
        value = estimate(ratios, setting, size).value
    limits = group_mean(setting, ratios.limits)
    measured = np.where(limits > 0, value * limits, group_mean(setting, design.sample.values))
    exceeded = None if failed is None else group_sum(setting, failed)

    def report(index: int) -> PointReport:
        return PointReport(
            setting=design.setting_at(design.setting_rows[index]),
            trials=int(design.trials[index]),
            measured=float(measured[index]),
            bound=float(limits[index]),
            ratio=float(value[index]),
            exceeded=None if exceeded is None else int(exceeded[index]),
        )

    listed = range(size if size <= MAX_REPORTED_POINTS else 0)
    return report(int(np.argmax(ratios.side * value))), tuple(map(report, listed))


def _floor_rows(
    aside: Sample | None, axis: MeasuredAxis, held: Mapping[str, float]
) -> tuple[Floats, Floats] | None:
    if aside is None:
        return None
    on_line = [aside.columns[name] == level for name, level in held.items()]
    rows = np.flatnonzero(np.all([aside.values != 0, *on_line], axis=0))
    rows = rows[:: len(rows) // MAX_REPORTED_POINTS + 1]
    x = aside.columns[axis.name][rows]
    x = x if axis.geometric else np.exp(axis.scale.coordinate(x))
    return (x, np.abs(aside.values[rows])) if len(rows) else None


def curve_of(trend: Trend) -> Curve:
    lines, design = trend.lines, trend.lines.design
    lead = design.axes[lines.lead]
    line, steps = int(trend.profile.members[0]), lines.shape[1]
    rows = np.flatnonzero((lines.line == line)[design.point])
    step = lines.cell[design.point[rows]] % steps
    present = np.bincount(step, minlength=steps) > 0

    def along(column: Floats) -> Floats:
        return group_mean(step, column, steps)[present]

    limits = trend.ratios.limits[rows]
    limits = np.exp(along(np.log(limits))) if (limits > 0).all() else along(limits)
    measured = trend.cells.value[line, present] * limits
    error = np.sqrt(trend.cells.variance[line, present]) * limits
    on_line = {axis.name: design.sample.columns[axis.name][rows] for axis in design.axes}
    coordinate = design.coordinates[design.point[rows], lines.lead]
    held = {name: float(column[0]) for name, column in on_line.items() if not np.ptp(column)}
    return Curve(
        label=lines.label,
        axis=lead.name if lead.geometric else lead.label,
        linear=lead.geometric,
        held=held,
        floor=_floor_rows(design.on_floor, lead, held),
        x=along(on_line[lead.name]) if lead.geometric else np.exp(along(coordinate)),
        measured=np.where(np.isnan(measured), along(design.sample.values[rows]), measured),
        error=error if trend.cells.replicated else np.full(len(error), np.nan),
        bound=limits,
        companions={name: along(column[rows]) for name, column in design.sample.companions.items()},
    )
