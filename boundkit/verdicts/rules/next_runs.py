"""What would settle an undecided trend: more range or more trials, at named settings."""

import math

import numpy as np

from ...display.blocks import number
from ...results import Verdict
from ..data.arrays import DECADE, Floats, first_rows, group_mean
from ..data.ratios import Ratios
from ..data.scales import PoleScale
from ..findings import NextRun
from ..thresholds import TAIL_ROWS
from ..trends.beyond_data import broken_condition
from ..trends.trend import Trend
from .decision import Decision

MIN_TRIALS = 5
MAX_LISTED = 4
ABOVE_THE_FLOOR = "more levels above the rounding floor, or higher precision"


def more_range(trend: Trend, reason: str) -> Decision:
    """Ask for another decade, or for as many as bring the range to two."""
    if trend.lines.design.rounding and not trend.testable:
        return Decision(Verdict.INCONCLUSIVE, reason, remedy=(ABOVE_THE_FLOOR,))
    decades = max(1, math.ceil(2 - trend.lines.span / DECADE - 1e-9))
    steps = [half * DECADE / 2 for half in range(1, 2 * decades + 1)]
    design, lines = trend.lines.design, trend.lines
    end = lines.ends[trend.profile.members[:1]]
    blocked = broken_condition(trend.ratios.bound.conditions, design, end, lines.powers)
    runs = [_run(trend, step, 1) for step in steps]
    if blocked is not None:
        runs = [
            run
            for run, step in zip(runs, steps, strict=True)
            if np.all(blocked.holds(**design.moved(end, lines.powers, step)))
        ]
    amount = "another decade" if decades == 1 else f"{decades} more decades"
    if lines.per_step is not None:
        amount = f"about {number(math.ceil(decades * DECADE / lines.per_step), 2)} more steps"
    return Decision(
        Verdict.INCONCLUSIVE,
        reason,
        remedy=(f"more range: go on for {amount} as {lines.label}",),
        next_runs=tuple(runs),
        rising=(lines.named_powers,),
    )


def more_trials(trend: Trend, reason: str, factor: int) -> Decision:
    """Ask for more trials over the far half of the worst line."""
    positions = trend.lines.positions
    steps = positions[len(positions) // 2 :][-MAX_LISTED:]
    what = "trials" if trend.ratios.design.runs is None else "runs"
    remedy = f"more data: about {factor} times the {what}, or more range, as {trend.lines.label}"
    return Decision(
        Verdict.INCONCLUSIVE,
        reason,
        remedy=(remedy,),
        next_runs=tuple(_run(trend, float(step), factor) for step in steps),
    )


def _run(trend: Trend, offset: float, factor: int) -> NextRun:
    design, lines = trend.lines.design, trend.lines
    columns = design.moved(lines.ends[trend.profile.members[:1]], lines.powers, offset)
    setting = {name: float(columns[name][0]) for name in design.sample.axes}
    for axis, power in zip(design.axes, lines.powers, strict=True):
        value = setting[axis.name]
        if power and not isinstance(axis.scale, PoleScale):
            value = float(f"{value:.3g}") if offset > 0 or not axis.whole else value
            setting[axis.name] = float(round(value)) if axis.whole and value >= 1 else value
    return NextRun(setting, max(int(np.median(design.trials)) * factor, MIN_TRIALS))


def trials_for_tails(ratios: Ratios) -> Decision | None:
    """Ask for more trials where there are too few to see the quantile that the claim is about."""
    assert ratios.tails is not None
    design = ratios.design
    # Unreplicated rows are pooled with their neighbours, into some tens of cells.
    groups = design.setting if design.replicated else np.zeros_like(design.setting)
    trials = np.bincount(groups) / (1 if design.replicated else 8 * 4 ** (len(design.axes) - 1))
    trials = trials if design.runs is None else np.minimum(trials, design.runs.count)
    tails = group_mean(groups, ratios.tails)
    needed = np.where(tails > 0, np.ceil(TAIL_ROWS / tails - 1e-6), 0)
    lacking = np.flatnonzero(trials < 0.9 * needed)
    if not len(lacking):
        return None
    lacking = lacking[np.argsort(-needed[lacking], kind="stable")]
    rows, most = first_rows(groups), int(lacking[0])
    return Decision(
        Verdict.INCONCLUSIVE,
        f"There are too few trials to see a failure probability of {number(tails[most])}: a less "
        "extreme quantile stood in, which can show a violation but cannot confirm the bound.",
        remedy=(f"more replicates: up to {number(needed[most])} trials a setting",),
        next_runs=tuple(
            NextRun(design.setting_at(rows[group]), int(needed[group]))
            for group in map(int, lacking[:MAX_LISTED])
        ),
    )


def more_replicates(ratios: Ratios, summary: str, needed: Floats) -> Decision:
    design = ratios.design
    neediest = [index for index in np.argsort(-needed, kind="stable")[:MAX_LISTED] if needed[index]]
    runs = tuple(
        NextRun(design.setting_at(design.setting_rows[index]), int(float(f"{needed[index]:.2g}")))
        for index in map(int, neediest)
    )
    amount = f": up to {number(runs[0].trials)} trials a setting" if runs else ""
    remedy = (f"more replicates{amount}",)
    return Decision(Verdict.INCONCLUSIVE, summary, remedy=remedy, next_runs=runs)
