"""One number for each cell of rows, with its variance: the mean, or a quantile."""

from dataclasses import dataclass

import numpy as np

from ..thresholds import TAIL_ROWS
from .arrays import Floats, Ints, Mask, first_rows, group_mean, group_sum
from .ratios import UPPER, Ratios

ORDER_WIDTH = 1.5  # in standard errors: how far apart the order statistics for its variance lie


@dataclass(frozen=True, eq=False)
class Estimates:
    value: Floats  # NaN in an empty cell
    variance: Floats  # NaN where nothing was replicated
    freedom: Floats  # the variance's degrees of freedom
    count: Ints


def estimate(ratios: Ratios, cells: Ints, size: int, scale: Floats | float = 1.0) -> Estimates:
    """Estimate the ratio, times `scale`, in cells 0 to size - 1. Rows in cell `size` are idle."""
    values, clusters = ratios.values * scale, ratios.design.units(cells)
    if ratios.tails is None:
        found = means(values, cells, size + 1, clusters)
    else:
        tails = group_mean(cells, ratios.tails, size + 1)
        if (used := np.flatnonzero(cells < size)).size:  # sorting the idle rows is most of the work
            values, cells = values[used], cells[used]
            clusters = (
                None if clusters is None else np.unique(clusters[used], return_inverse=True)[1]
            )
        flip = 1.0 if ratios.side == UPPER else -1.0
        found = _upper_quantiles(flip * values, cells, tails, clusters)
        found = Estimates(flip * found.value, found.variance, found.freedom, found.count)
    variance = np.zeros(size) if ratios.design.sample.exact else found.variance[:size]
    return Estimates(found.value[:size], variance, found.freedom[:size], found.count[:size])


def means(values: Floats, cells: Ints, size: int, clusters: Ints | None) -> Estimates:
    count = np.bincount(cells, minlength=size)
    mean = group_sum(cells, values, size) / count
    residuals, owners = values - mean[cells], cells
    if clusters is not None:
        residuals, owners = group_sum(clusters, residuals), cells[first_rows(clusters)]
    units = count if clusters is None else np.bincount(owners, minlength=size)
    freedom = np.maximum(units - 1.0, 0)
    variance = group_sum(owners, residuals**2, size) / count**2 * units / freedom
    return Estimates(mean, np.where(freedom > 0, variance, np.nan), freedom, count)


def design_effect(events: Mask, cells: Ints, size: int, clusters: Ints | None) -> Floats:
    """How many rows of each cell are worth one independent row, for counting these events."""
    if clusters is None:
        return np.ones(size)
    shared = means(events.astype(float), cells, size, clusters)
    independent = means(events.astype(float), cells, size, None)
    effect = np.fmax(shared.variance / independent.variance, 1.0)
    # With no spread between clusters to learn from, each may be a single draw.
    unknown = (shared.value == 1) | (shared.freedom == 0)
    return np.where(unknown, np.maximum(shared.count / (shared.freedom + 1), 1.0), effect)


def reachable_tail(tails: Floats, count: Ints) -> Floats:
    """The tail that so many rows can estimate. A tail of zero asks for the largest row."""
    return np.where(tails > 0, np.maximum(tails, np.minimum(TAIL_ROWS / count, 0.5)), 0.0)


def _upper_quantiles(
    values: Floats, cells: Ints, tails: Floats, clusters: Ints | None
) -> Estimates:
    size = len(tails)
    count = np.bincount(cells, minlength=size)
    order = np.argsort(values)
    by_cell = np.argsort(cells[order].astype(np.min_scalar_type(size)), kind="stable")
    ordered, starts = values[order[by_cell]], np.cumsum(count) - count
    last = np.maximum(count - 1, 0)

    def at(rank: Floats) -> Floats:
        return ordered[np.minimum(starts + rank.astype(np.intp), len(ordered) - 1)]

    tail = np.nan_to_num(reachable_tail(tails, count))
    rank = np.clip((1 - tail) * count - 0.5, 0, last)
    below, above = at(np.floor(rank)), at(np.ceil(rank))
    value = np.where(np.isfinite(above - below), below + (above - below) * (rank % 1), above)
    spread = np.sqrt(np.maximum(count * tail * (1 - tail), 1.0))
    low = np.clip(np.floor(rank - ORDER_WIDTH * spread), 0, last)
    high = np.clip(np.ceil(rank + ORDER_WIDTH * spread), 0, last)
    variance = ((at(high) - at(low)) / (high - low) * spread) ** 2
    if clusters is not None:
        variance *= design_effect(values > value[cells], cells, size, clusters)
    known = np.isfinite(variance)
    return Estimates(
        np.where(count > 0, value, np.nan),
        np.where(known, variance, np.nan),
        np.where(known, high - low, 0.0),
        count,
    )
