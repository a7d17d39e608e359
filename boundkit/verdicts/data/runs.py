"""Recognise rows that are the steps of curves, from their serial correlation within a run."""

import numpy as np

from ..thresholds import (
    MIN_EVEN_STEPS,
    MIN_LEVELS,
    MIN_STEPS_OF_ONE_RUN,
    SERIAL_Z,
    SERIAL_Z_IF_UNLABELLED,
    SERIAL_Z_OF_ONE_RUN,
)
from .arrays import Floats, Ints, combine, first_rows, group_mean, group_sum, relabel
from .design import Runs, SampleDesign

MEMORY_SHARE = 8  # besides neighbours, each step is compared with this share of the steps before it
MAX_CURVES, MAX_ROWS_TESTED, MIN_RUNS_TESTED = 40, 50_000, 5
ROWS_A_DEGREE = 100  # a trend that is flexible for its length would absorb the correlation


def runs_of(design: SampleDesign) -> Runs | None:
    """The runs, if the sample says that its rows are steps or the rows themselves show it."""
    sample = design.sample
    if sample.curves is False or not design.axes:
        return None
    found = []
    for axis in design.bundles:
        others = [design.axes[other].levels for other in design.bundles if other != axis]
        unshared = others and sample.runs is None and design.axes[axis].levels == len(design.trials)
        if not sample.curves and (
            unshared or max(others, default=1) * MIN_LEVELS > len(design.trials)
        ):
            continue  # scattered settings lie on no lines
        line = design.line_of_rows(axis)
        run = _numbered(design, line)
        even = _evenly_logged(design, axis)
        shortest = MIN_EVEN_STEPS if even else MIN_STEPS_OF_ONE_RUN
        correlation, score = _serial_correlation(design, axis, line, run, shortest)
        needed = SERIAL_Z_IF_UNLABELLED if sample.runs is None else SERIAL_Z
        significant = score > (needed if run.any() else 0 if even else SERIAL_Z_OF_ONE_RUN)
        if significant or sample.curves:
            runs = Runs(axis, run, None if sample.curves else correlation)
            found.append((significant, design.axes[axis].levels, score, runs))
    return max(found, key=lambda entry: entry[:3])[3] if found else None


def _evenly_logged(design: SampleDesign, axis: int) -> bool:
    """Whether the levels are whole and a fixed stride apart, as steps are and sizes seldom."""
    strides = np.diff(np.unique(design.sample.columns[design.axes[axis].name]))[1:]
    return design.axes[axis].whole and len(np.unique(strides)) == 1


def _numbered(design: SampleDesign, line: Ints) -> Ints:
    """Each row's run, counted from zero on its line."""
    labels = design.sample.runs
    if labels is None:
        return _order_in(design.setting)
    curve = combine(np.array([line, relabel(labels)]).T)
    return _order_in(line[first_rows(curve)])[curve]


def _order_in(groups: Ints) -> Ints:
    order, counts = (
        np.argsort(groups.astype(np.min_scalar_type(groups.max())), kind="stable"),
        np.bincount(groups),
    )
    place = np.empty(len(groups), np.intp)
    place[order] = np.arange(len(groups)) - np.repeat(counts.cumsum() - counts, counts)
    return place


def _serial_correlation(
    design: SampleDesign, axis: int, line: Ints, run: Ints, shortest: int
) -> tuple[float, float]:
    """The correlation of neighbouring residuals, and the larger z score of two serial tests."""
    tested = run < max(MIN_RUNS_TESTED, (run.max() + 1) * MAX_ROWS_TESTED / len(run))
    step, line = design.sample.columns[design.axes[axis].name][tested], line[tested]
    values, curve = design.sample.values[tested], combine(np.array([line, run[tested]]).T)
    lengths = np.bincount(curve)
    if np.median(lengths[curve]) < (MIN_LEVELS if design.replicated else shortest):
        return 0.0, 0.0
    if design.replicated:
        residuals = _centred_ranks(values, design.setting[tested])
    else:
        residuals = _about_a_trend(design.axes[axis].scale.coordinate(step), values, line)
    order = np.lexsort((step, curve))
    residuals, index = residuals[order], _order_in(curve[order])
    totals, rows = np.append(0.0, residuals.cumsum()), np.arange(len(order))
    scores = []
    for memory in (1, max(int(np.median(lengths[curve])) // MEMORY_SHARE, 1)):
        products = residuals * (totals[rows] - totals[rows - np.minimum(index, memory)])
        scores.append(products.sum() / np.sqrt(products @ products))
    neighbours = (residuals[1:] * residuals[:-1])[index[1:] > 0]
    correlation = neighbours.mean() / np.mean(residuals**2)
    return float(np.nan_to_num(min(correlation, 1))), float(np.nan_to_num(max(scores)))


def _centred_ranks(values: Floats, groups: Ints) -> Floats:
    """Between -1/2 and 1/2 in each group, so that no single value or setting dominates."""
    ties = combine(np.array([groups, relabel(values)]).T)
    order = np.argsort(ties, kind="stable")
    ranks = np.empty(len(values))
    ranks[order] = _order_in(groups[order])
    return (group_mean(ties, ranks)[ties] + 0.5) / np.bincount(groups)[groups] - 0.5


def _about_a_trend(place: Floats, values: Floats, line: Ints) -> Floats:
    """Ranks of the residuals from a smooth curve through each line, for want of replicates."""
    residuals = np.zeros(len(place))
    heights = np.log(values) if np.mean(values > 0) > 0.9 else values
    usable = np.isfinite(place + heights)
    for label in np.argsort(-group_sum(line, usable), kind="stable")[:MAX_CURVES]:
        rows = np.flatnonzero((line == label) & usable)
        rows = rows[np.argsort(place[rows])]
        if len(rows) >= MIN_EVEN_STEPS:
            degree = min(1 + len(rows) // ROWS_A_DEGREE, 3)
            terms = np.vander((place[rows] - place[rows].mean()) / np.ptp(place[rows]), degree + 1)
            weights = np.sqrt(np.gradient(place[rows]))  # every stretch counts alike
            fit = np.linalg.lstsq(terms * weights[:, None], heights[rows] * weights, rcond=None)[0]
            rest = np.asarray(heights[rows] - terms @ fit, dtype=float)
            residuals[rows] = _centred_ranks(rest, np.zeros_like(rows))
    return residuals
