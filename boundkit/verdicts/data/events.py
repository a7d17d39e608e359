"""Recognise a mean that rare events could carry, and give it an exact interval."""

import numpy as np
from scipy import special

from ..thresholds import (
    HEAVY_INDEX,
    HEAVY_VARIANCE,
    MIN_TRIALS_FOR_A_TAIL,
    MOST_EXTRAPOLATED,
    MOST_UNSEEN,
    RARE_SHARE,
)
from .arrays import Floats, group_max, group_sum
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
    size = np.fmax(largest, _size_if_unseen(design, largest))
    if heavy:  # beyond the largest value seen, a Pareto tail has this mean
        size = np.fmax(size, spike) / max(1 - index * (1 + count**-0.5), 1 / MOST_UNSEEN)
    rare = share <= RARE_SHARE
    surely = index * (1 - 1.645 * count**-0.5)
    return Events(size, rare | heavy | indicator, rare, bool(heavy), float(surely))


def _tail(design: SampleDesign) -> tuple[float, int, float, Floats]:
    """Hill's tail index and the count behind it, over the settings that are mostly positive.

    Then their squared coefficient of variation, and at each setting the largest value that any of
    them suggests, both in units of each setting's median.
    """
    values, setting, trials = design.sample.values, design.setting, design.trials
    if trials.max() < MIN_TRIALS_FOR_A_TAIL:
        return 0.0, 1, 0.0, np.zeros(len(trials))
    order = np.argsort(-values)
    order = order[np.argsort(setting[order].astype(np.min_scalar_type(len(trials))), kind="stable")]
    ordered, starts = values[order], trials.cumsum() - trials
    median = ordered[starts + trials // 2]
    usable = (median > 0) & (trials >= MIN_TRIALS_FOR_A_TAIL)
    if not usable.any():
        return 0.0, 1, 0.0, np.zeros(len(trials))
    top = np.where(usable, np.minimum(np.sqrt(trials), trials / MIN_TRIALS_FOR_A_TAIL), 0).astype(
        int
    )
    owner = setting[order]
    in_top = np.arange(len(values)) - starts[owner] < top[owner]
    index = np.log(ordered[in_top] / ordered[starts + top][owner[in_top]]).mean()
    relative = (values / median[setting])[usable[setting]]
    variance = relative.var() / relative.mean() ** 2
    return float(index), int(top.sum()), float(variance), relative.max() * median


def _size_if_unseen(design: SampleDesign, largest: Floats) -> Floats:
    """A power law through the largest values of the other settings; or 1, as in a count."""
    seen = largest > 0
    if not seen.any():
        return np.ones(len(largest))
    place = np.nan_to_num(design.coordinates[design.point[design.setting_rows]])
    place, logs = place - place[seen].mean(axis=0), np.log(largest[seen])
    fitted = logs.mean() + place @ np.linalg.lstsq(place[seen], logs - logs.mean(), rcond=1e-6)[0]
    fitted = np.exp(np.minimum(fitted, logs.max() + np.log(MOST_EXTRAPOLATED)))
    return np.where(seen, 0.0, fitted)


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
