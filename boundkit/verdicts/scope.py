"""Say what a sample covers, what it leaves untested, and where the bound is vacuous."""

from collections.abc import Sequence

import numpy as np

from ..display.blocks import number
from .data.arrays import DECADE
from .data.design import SampleDesign
from .data.directions import Layout
from .data.ratios import Ratios, evaluate
from .thresholds import MIN_SPAN
from .trends.trend import Trend


def scope_of(design: SampleDesign, layout: Layout) -> tuple[str, ...]:
    scope = [
        f"{axis.name} from {number(axis.low)} to {number(axis.high)} ({axis.levels} levels)"
        for axis in design.axes
    ]
    fixed = [
        f"{name} = {number(column[0])}"
        for name, column in design.sample.columns.items()
        if column.min() == column.max()
    ]
    scope += [", ".join(fixed)] if fixed else []
    fewest, most, settings = design.trials.min(), design.trials.max(), len(design.trials)
    trials = f"{most}" if fewest == most else f"{fewest} to {most}"
    scope.append(
        f"{settings} setting{'s' * (settings > 1)} with {trials} row{'s' * int(most > 1)}"
        + " each" * (settings > 1)
    )
    if design.exact and not design.sample.exact:
        scope[-1] += ", taken as exact because they show no noise"
    if design.clusters is not None:
        scope[-1] += f", in {design.clusters.max() + 1} independent clusters"
    if layout.shape == "sweeps":
        rays = f" and {len(layout.joint)} joint ray{'s' * (len(layout.joint) > 1)}"
        scope.append(f"one axis at a time{rays * bool(layout.joint)}: along these sweeps only")
    return tuple(scope)


def assumed_runs(design: SampleDesign) -> str:
    """What was assumed of rows that are the steps of curves, and how to overrule it."""
    runs, name = design.runs, design.sample.runs_name
    if runs is None:
        return ""
    what = "one run" if runs.count == 1 else f"{runs.count} runs"
    source = "" if runs.count == 1 else f" (by {name})" if name else " (by the order of the rows)"
    counted = "counted" if runs.count == 1 else "each counted"
    text = f"{what}{source} along {design.axes[runs.axis].name}, {counted} as one observation"
    if runs.correlation is None:
        return text
    return (
        f"{text}: neighbouring steps have correlation {runs.correlation:.2f}. To overrule this, "
        "pass --independent or --runs COLUMN"
    )


def untested_axes(design: SampleDesign, layout: Layout, trends: Sequence[Trend]) -> tuple[str, ...]:
    """What a verdict from trends cannot speak for."""
    notes = []
    for leader, powers in design.bundles.items():
        axis = design.axes[leader]
        names = [other.name for other, power in zip(design.axes, powers, strict=True) if power]
        own = [t for t in trends if t.lines in layout.single and t.lines.powers[leader]]
        if len(names) > 1:
            notes.append(f"{' and '.join(names)} move together, so each alone is untested")
        if not any(trend.testable for trend in own):
            notes.append(f"{axis.name} is untested: {_why_untested(design, leader, own)}")
        elif axis.low <= 0 and not axis.geometric:
            notes.append(f"{axis.name} <= 0 is untested as a trend: it has no place on a log scale")
        notes += [
            f"beyond the range measured, {trend.lines.label} only until {trend.leaves} fails"
            for trend in own
            if trend.leaves is not None
        ]
    if layout.shape == "sweeps":
        others = "other joint directions" if layout.joint else "joint directions"
        notes.append(f"{others} are untested")
    return tuple(notes)


def _why_untested(design: SampleDesign, axis: int, trends: Sequence[Trend]) -> str:
    if not design.axes[axis].ends:
        return "it has no open end"
    if not design.spans[axis]:
        return "it has fewer than two positive values"
    if not trends:
        return "it never varies with the other axes held"
    lines = trends[0].lines
    if lines.span < MIN_SPAN:
        return f"it spans {lines.span / DECADE:.2f} of a decade, and a trend needs 0.9"
    return f"it has {lines.shape[1]} levels, and a trend needs {trends[0].levels_needed}"


def vacuity(ratios: Ratios, constant: float | None) -> tuple[bool, tuple[str, ...]]:
    """Whether the bound is nowhere better than the trivial one, and a note on where it is not."""
    design, bound = ratios.design, ratios.bound
    if bound.trivial is None or bound.direction == "vanishes":
        return False, ()
    # A hidden constant is taken as 1, unless the data show that it must be worse.
    seen = constant if constant is not None and np.isfinite(constant) else 1.0
    factor = bound.constant or (max(seen, 1.0) if ratios.side > 0 else min(seen, 1.0))
    empty = ratios.side * (factor * ratios.limits - evaluate(bound.trivial, design)) >= 0
    if not empty.any() or empty.all():
        return bool(empty.all()), ()
    ranges = [
        f"{axis.name} from {number(column.min())} to {number(column.max())}"
        if np.ptp(column)
        else f"{axis.name} = {number(column[0])}"
        for axis in design.axes
        for column in [design.sample.columns[axis.name][empty]]
        if (column.min(), column.max()) != (axis.low, axis.high)
    ]
    count = len(np.unique(design.setting[empty]))
    ranges = ranges or [f"{design.place(int(empty.argmax()))} among them"]
    note = (
        f"the bound is vacuous (no better than {bound.trivial}) at {count} of "
        f"{len(design.trials)} settings, with {', '.join(ranges)}"
    )
    return False, (note,)


def empty_lower_bound(ratios: Ratios) -> tuple[str, ...]:
    design, empty = ratios.design, ratios.limits == 0
    if ratios.bound.direction != "lower" or not empty.any():
        return ()
    count = f"{len(np.unique(design.setting[empty]))} of {len(design.trials)} settings"
    return (f"the lower bound is not positive at {count}, where it says nothing",)


def negative_values(ratios: Ratios) -> tuple[str, ...]:
    if ratios.bound.direction != "upper" or not (ratios.design.sample.values < 0).all():
        return ()
    return ("every value is negative, so any upper bound holds: check the sign, or take abs()",)


def infinity_warnings(design: SampleDesign) -> tuple[str, ...]:
    infinite = np.isinf(design.sample.values)
    if not infinite.any():
        return ()
    place = design.place(int(infinite.argmax()))
    return (
        f"{infinite.sum()} of {len(infinite)} values are infinite, first at {place}; all count",
    )
