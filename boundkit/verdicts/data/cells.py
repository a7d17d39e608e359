"""The ratio and its noise in each cell of a direction: one step of one line."""

from dataclasses import dataclass

import numpy as np

from ..thresholds import COARSE_START
from .arrays import Floats, Ints, Mask, group_mean, group_sum
from .estimates import Estimates, estimate
from .lines import Lines, sideways_correction
from .ratios import Ratios

AMPLE_FREEDOM = 1000.0


@dataclass(frozen=True, eq=False)
class Cells:
    """The ratio in each cell of a direction, as matrices of lines by steps."""

    lines: Lines
    value: Floats  # NaN where empty or infinite
    variance: Floats
    freedom: Floats
    ceiling: Floats  # how large the ratio could be, in a cell that holds only zeros
    zero_share: Floats  # of the rows; 1 if any is negative
    replicated: bool  # the variances come from replicates, not from the roughness of the lines
    exact: bool
    # Where the rows are steps: what each run adds to each cell's error, as runs by lines by steps,
    # and the rows that a run has in each cell. None if each cell's noise is its own.
    runs: Floats | None
    rows: Floats
    quantiles: bool

    @property
    def has_zeros(self) -> Mask:
        return self.zero_share > 0


def cells_of(ratios: Ratios, lines: Lines) -> Cells:
    design, shape = ratios.design, lines.shape
    row_cells = lines.cell[design.point]
    scale = 1.0
    if lines.sideways is not None:
        scale = sideways_correction(lines, group_mean(design.point, ratios.values))[design.point]
    found = estimate(ratios, row_cells, lines.size, scale)
    value = np.where(np.isfinite(found.value), found.value, np.nan).reshape(shape)
    smooth = lines.sideways is None and not any(lines.powers[axis] for axis in design.rough_axes)
    exact = design.sample.exact or (design.exact and smooth)
    if exact and ratios.tails is None and (ratios.values > 0).all():
        # A power stays straight under binning only if the logs are averaged.
        logs = group_mean(row_cells, np.log(ratios.values * scale), lines.size + 1)
        value = np.where(np.isfinite(value), np.exp(logs[:-1].reshape(shape)), np.nan)
    variance, freedom, replicated = _completed_variance(found, value, lines, exact)
    zeros = np.bincount(row_cells[ratios.values <= 0], minlength=lines.size + 1)[:-1]
    ceiling = np.zeros(lines.size)
    if design.events is not None:
        sizes = group_mean(row_cells, ratios.event_sizes[design.setting], lines.size + 1)[:-1]
        trials = found.count if design.runs is None else found.freedom + 1
        unseen = 3 / trials * sizes  # the rule of three
        ceiling = np.where((found.value == 0) & np.isfinite(unseen), unseen, 0.0)
    negative = np.bincount(row_cells[ratios.values < 0], minlength=lines.size + 1)[:-1] > 0
    zero_share = np.where(negative, 1.0, zeros / np.maximum(found.count, 1)).reshape(shape)
    runs = _departures(ratios, lines, row_cells, scale)
    rows = found.count.reshape(shape) / (1 if runs is None else len(runs))
    return Cells(
        lines,
        value,
        variance,
        freedom,
        ceiling.reshape(shape),
        zero_share,
        replicated,
        exact,
        runs,
        rows,
        ratios.tails is not None,
    )


def _departures(
    ratios: Ratios, lines: Lines, row_cells: Ints, scale: Floats | float
) -> Floats | None:
    runs = ratios.design.runs
    if runs is None or (runs.count == 1 and not lines.powers[runs.axis]):
        return None
    values, size = ratios.values * scale, lines.size + 1
    residuals = values - group_mean(row_cells, values, size)[row_cells]
    shares = np.nan_to_num(residuals / np.bincount(row_cells)[row_cells], posinf=0, neginf=0)
    sums = group_sum(runs.run * size + row_cells, shares, runs.count * size)
    return runs.count * sums.reshape(runs.count, size)[:, :-1].reshape(-1, *lines.shape)


def _completed_variance(
    found: Estimates, value: Floats, lines: Lines, exact: bool
) -> tuple[Floats, Floats, bool]:
    """Give cells without replicates the noise of the others, or the roughness of the lines."""
    variance, freedom, count = (
        array.reshape(lines.shape) for array in (found.variance, found.freedom, found.count)
    )
    if exact:
        return np.zeros(lines.shape), np.full(lines.shape, AMPLE_FREEDOM), True
    known = np.isfinite(variance) & (value > 0)
    replicated = freedom[known].sum() >= 3
    if replicated:
        relative = np.minimum(variance / value**2, 1.0) * count
        noise = np.average(relative[known], weights=freedom[known]) / np.maximum(count, 1)
        share = 0.5
    else:
        noise, share = _roughness(np.log(value), lines.positions)
        if lines.across_geometric_steps:
            # After many steps a geometric rate bends sharply, which is no noise on the other lines.
            own = np.array([_roughness(line[None], lines.positions)[0] for line in np.log(value)])
            noise = own[:, None]
    missing = ~np.isfinite(variance) | (not replicated)
    return (
        np.where(missing, noise * value**2, variance),
        np.where(missing, share, freedom),
        bool(replicated or (lines.design.replicated and not known.any())),
    )


def _roughness(logs: Floats, position: Floats) -> tuple[float, float]:
    """The variance of each step about the chord of its neighbours, and the freedom per cell."""
    share = (position[2:] - position[1:-1]) / (position[2:] - position[:-2])
    gaps = logs[:, 1:-1] - share * logs[:, :-2] - (1 - share) * logs[:, 2:]
    squares = gaps**2 / (1 + share**2 + (1 - share) ** 2)
    if len(share) > 2 and np.nansum(squares[:, 0]) > COARSE_START * np.nansum(squares[:, 1:]):
        squares = squares[:, 1:]
    squares = squares[np.isfinite(squares)]
    if not len(squares):
        return 1.0, 0.1
    return float(squares.mean()), len(squares) / np.isfinite(logs).sum()
