"""Recognise a mean that rare events could carry, and give it an exact interval."""

import numpy as np
from scipy import special

from ..thresholds import (
    HEAVY_INDEX,
    HEAVY_VARIANCE,
    MOST_EXTRAPOLATED,
    MOST_UNSEEN,
    RARE_SHARE,
    SIZE_ERRORS,
    TRIALS_A_TAIL_VALUE,
)
from .arrays import Floats, Mask, group_max, group_sum
from .design import Events, SampleDesign


def events_of(design: SampleDesign) -> Events | None:
    """None where ordinary means will do, or the values have both signs."""
    values, setting, trials = design.sample.values, design.setting, design.trials
    if design.exact or not ((values >= 0) & (values < np.inf)).all():
        return None
    share = group_sum(setting, values > 0) / trials
    largest = group_max(setting, values, len(trials))
    index, count, variance, spike = _tail(design)
    heavy = index > HEAVY_INDEX or variance > HEAVY_VARIANCE
    indicator = bool(np.isin(values, (0, 1)).all())
    if not (heavy or indicator or (share < 1).any()):
        return None
    rare = share <= RARE_SHARE
    size = np.ones(len(trials)) if indicator else _size_if_unseen(design, largest, rare)
    if heavy:  # beyond the largest value seen, a Pareto tail has this mean
        size = np.fmax(size, spike) / max(1 - index * (1 + count**-0.5), 1 / MOST_UNSEEN)
    surely = index * (1 - count**-0.5)
    return Events(size, rare | heavy | indicator, rare, bool(heavy), float(surely))


def _tail(design: SampleDesign) -> tuple[float, int, float, Floats]:
    """Hill's tail index and the count behind it, over the settings that are mostly positive.

    Then their squared coefficient of variation, and at each setting the largest value that any of
    them suggests, both in units of each setting's median.
    """
    values, setting, trials = design.sample.values, design.setting, design.trials
    if not design.replicated:
        return 0.0, 1, 0.0, np.zeros(len(trials))
    order = np.argsort(-values)
    order = order[np.argsort(setting[order].astype(np.min_scalar_type(len(trials))), kind="stable")]
    ordered, starts = values[order], trials.cumsum() - trials
    median = ordered[starts + trials // 2]
    usable = (median > 0) & (trials > 1)
    if not usable.any():
        return 0.0, 1, 0.0, np.zeros(len(trials))
    allowed = trials / TRIALS_A_TAIL_VALUE
    top = np.where(usable, np.clip(allowed, 1, np.sqrt(trials)), 0).astype(int)
    owner = setting[order]
    in_top = np.arange(len(values)) - starts[owner] < top[owner]
    owner = owner[in_top]
    # Among a few values even a light tail leaves a wide gap below the largest.
    gaps = np.log(ordered[in_top] / ordered[starts + top][owner]) * np.minimum(allowed[owner], 1)
    relative = values / median[setting]
    ample = relative[(usable & (allowed >= 1))[setting]]
    variance = ample.var() / ample.mean() ** 2 if len(ample) else 0.0
    spikes = relative[usable[setting]].max() * median
    return float(gaps.mean()), int(top.sum()), float(variance), spikes


def _size_if_unseen(design: SampleDesign, largest: Floats, rare: Mask) -> Floats:
    """The largest value; where events are rare, at least a power law above the events seen."""
    values, setting = design.sample.values, design.setting
    events = np.flatnonzero(rare[setting] & (values > 0))
    if len(np.unique(setting[events])) < 2:
        events = np.flatnonzero((values == largest[setting]) & (values > 0))
    place = np.nan_to_num(design.coordinates[design.point[design.setting_rows]])
    terms = np.column_stack([np.ones(len(place)), place - place[setting[events]].mean(axis=0)])
    seen, logs = terms[setting[events]], np.log(values[events])
    inverse = np.linalg.pinv(seen.T @ seen, rcond=1e-9)
    fitted = terms @ inverse @ (seen.T @ logs)
    residuals, freedom = logs - fitted[setting[events]], len(logs) - np.linalg.matrix_rank(seen)
    # With nothing to learn their spread from, sizes are taken to vary by a factor of e.
    spread = np.sqrt(residuals @ residuals / freedom) if freedom > 1 else 1.0
    errors = spread * np.sqrt(np.maximum((terms @ inverse * terms).sum(axis=1), 0))
    above = fitted + residuals.max() + SIZE_ERRORS * errors
    above = np.exp(np.minimum(above, logs.max() + np.log(MOST_EXTRAPOLATED)))
    return np.where(rare, np.maximum(above, largest), largest)


def exact_limits(
    total: Floats, squares: Floats, trials: Floats, unseen: Floats, level: float
) -> tuple[Floats, Floats]:
    """One-sided limits of a mean, from the sum of its values and of their squares.

    The sum is treated as a count of events of size squares/total, and the upper limit adds one
    event of size `unseen`. For values of 0 and 1 these are Clopper and Pearson's limits.
    """

    def limit(total: Floats, squares: Floats, chance: float) -> Floats:
        size = squares / total
        others = np.maximum(trials + 1 - total / size, 1e-9)
        return np.where(total > 0, size * special.betaincinv(total / size, others, chance), 0.0)

    return limit(total, squares, level), limit(total + unseen, squares + unseen**2, 1 - level)
