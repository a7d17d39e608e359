"""Pool the worst lines of a direction into one profile of the ratio, step by step."""

from dataclasses import dataclass, field

import numpy as np
from scipy import special

from ..thresholds import AGREEMENT_LEVEL, MODEL_NOISE
from .arrays import Floats, Ints, Mask, group_mean, group_sum
from .estimates import Estimates, estimate
from .lines import Lines, sideways_correction
from .ratios import Ratios

SMOOTHING_FREEDOM = 20  # a step's own variance and its neighbours' count equally at this many
AMPLE_FREEDOM = 1000.0
WANDERING_SLOPES = 4  # about how much more the slope of a run varies than independent steps imply
COARSE_START = 30  # a first level this many times rougher than all the others together is no noise
MANY_LINES = 16
STRAY_ZEROS = 0.5  # a smaller share of zeros is part of the noise, not a fading measurement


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


@dataclass(frozen=True, eq=False)
class Profile:
    """The log of the ratio that must stay bounded, over the steps where it stands clear of zero."""

    members: Ints  # the lines pooled, worst first
    position: Floats
    height: Floats
    variance: Floats
    freedom: float
    # Where the measurement sinks into zero before the far end: the log of the most that
    # measured/bound could be from there on. None if it does not sink.
    ceiling: float | None
    # Where the steps are those of curves: each run's relative departure from the mean, as runs by
    # steps, and the rows that a run has in each step.
    runs: Floats | None = None
    rows: Floats = field(default_factory=lambda: np.ones(0))

    @property
    def span(self) -> float:
        return float(np.ptp(self.position)) if len(self.position) else 0.0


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


def worst_first(cells: Cells, side: int) -> Ints:
    """The lines in order of their level over the far half."""
    far = cells.value[:, far_half(cells.lines.positions)]
    level = np.nansum(far, axis=1) / np.isfinite(far).sum(axis=1)
    if len(level) >= MANY_LINES and (level > 0).all():
        noise = _relative_variance(cells, np.arange(len(level)))
        level = _shrunk(np.log(level), np.nanmean(noise) / far.shape[1], cells.lines)
    return np.argsort(-side * level, kind="stable")


def _shrunk(level: Floats, noise: float, lines: Lines) -> Floats:
    """Pull the levels toward a smooth surface, or the worst lines are just the luckiest."""
    place = np.nan_to_num(lines.design.coordinates[lines.ends])
    place = place - place.mean(axis=0)
    terms = np.column_stack([np.ones(len(level)), place, place**2])
    surface = terms @ np.linalg.lstsq(terms, level, rcond=1e-8)[0]
    real = max(1 - 2 * noise / max(np.var(level - surface), 1e-12), 0.0)
    return surface + real * (level - surface)


def far_half(position: Floats) -> Mask:
    middle = (position[0] + position[-1]) / 2
    far = position >= middle - 0.04 * np.ptp(position)
    far[-(3 if len(position) >= 5 else 2) :] = True
    return far


def profile_of(cells: Cells, side: int, ranking: Ints) -> Profile:
    """Pool all the lines if their slopes agree; otherwise keep the first half and try again."""
    members = ranking
    while True:
        scales, weights, shape = _common_shape(cells, members)
        if len(members) == 1 or _slopes_agree(cells, members, scales, shape):
            return _pooled(cells, side, members, scales, weights, shape)
        members = members[: (len(members) + 1) // 2]


def _relative_variance(cells: Cells, members: Ints) -> Floats:
    value = cells.value[members]
    relative = np.where(value > 0, np.minimum(cells.variance[members] / value**2, 1.0), 1.0)
    return np.where(np.isfinite(value), np.nan_to_num(relative) + MODEL_NOISE**2, np.nan)


def _row_mean(matrix: Floats) -> Floats:
    return (np.nansum(matrix, axis=1) / np.isfinite(matrix).sum(axis=1))[:, None]


def _common_shape(cells: Cells, members: Ints) -> tuple[Floats, Floats, Floats]:
    """Fit value = scale of the line * shape of the step, without logs so that zeros stay in."""
    value = cells.value[members]
    noise = _row_mean(_relative_variance(cells, members))
    # A line's own noise is a noisy weight, and lowest where it missed its large values.
    precision = 1 / (noise + np.nansum(noise) / len(noise))
    shape = np.ones(value.shape[1])
    scales = weights = value
    for _ in range(1 if len(members) == 1 else 6):
        scales = _row_mean(np.abs(value) / np.where(shape > 0, shape, np.nan))
        scales = np.where(scales > 0, scales, np.nanmax(scales, initial=0) or 1.0)
        weights = np.where(np.isfinite(value), precision, 0.0)
        weights = weights / weights.sum(axis=0)
        shape = np.nansum(weights * value / scales, axis=0)
        shape[np.isnan(weights).all(axis=0)] = np.nan
    return scales, weights, shape


def _slopes_agree(cells: Cells, members: Ints, scales: Floats, shape: Floats) -> bool:
    """An F test that no line departs from the common shape by a slope over the far half."""
    far = far_half(cells.lines.positions) & (shape > 0)
    fitted = (cells.value[members] / scales / shape)[:, far]
    departure = np.where(cells.has_zeros[members][:, far], fitted - 1, np.log(fitted))
    position = np.where(np.isfinite(departure), cells.lines.positions[far], np.nan)
    position -= _row_mean(position)
    noise = _row_mean(_relative_variance(cells, members)[:, far])[:, 0]
    noise = np.maximum(noise, np.nansum(noise) / len(noise) / 2)
    noise *= 1 if cells.runs is None else WANDERING_SLOPES
    spread = np.nansum(position**2, axis=1)
    usable = spread > 0
    if usable.sum() < 2:
        return False
    slopes = (np.nansum(position * departure, axis=1) / spread)[usable]
    precision = (spread / noise)[usable]
    scatter = precision @ (slopes - np.average(slopes, weights=precision)) ** 2
    freedom = max(cells.freedom[members][:, far].sum(), 1.0)
    others = len(slopes) - 1
    return bool(special.fdtrc(others, freedom, scatter / others) > AGREEMENT_LEVEL)


def _pooled(
    cells: Cells, side: int, members: Ints, scales: Floats, weights: Floats, shape: Floats
) -> Profile:
    present = np.isfinite(shape)
    variance = np.nansum((weights / scales) ** 2 * cells.variance[members], axis=0)[present]
    unseen = np.nansum(weights * cells.ceiling[members] / scales, axis=0)[present]
    freedom = (cells.freedom[members] * (weights > 0)).sum(axis=0)[present]
    zeros = np.nansum(weights * cells.zero_share[members], axis=0)[present]
    position, shape = cells.lines.positions[present], shape[present]

    clear = (shape > 0) & ((zeros == 0) | (shape**2 >= 3 * variance))
    stretch = _longest_run(clear | (_around(zeros) < STRAY_ZEROS))
    run = np.arange(len(shape))[stretch][shape[stretch] > 0]
    later = np.maximum(shape + 2 * np.sqrt(variance), unseen)[run.max(initial=-1) + 1 :]
    ceiling = float(np.log(max(later.max(), 0))) if len(later) else None
    relative = _smoothed((variance / shape**2)[run], freedom[run])
    departures = None
    if cells.runs is not None:
        shares = np.nan_to_num(weights / scales)
        departures = ((cells.runs[:, members] * shares).sum(axis=1)[:, present] / shape)[:, run]
        count = len(departures)
        # A quantile is noisier than the mean whose departures these are.
        of_mean = (departures**2).sum() / max(count * (count - 1), 1)
        departures *= np.sqrt(
            max(relative.sum() / of_mean, 1) if cells.quantiles and of_mean else 1
        )
    return Profile(
        members=members,
        position=position[run],
        height=side * np.log(shape[run]),
        variance=relative + MODEL_NOISE**2,
        freedom=float(np.clip(freedom[run].sum(), 1, AMPLE_FREEDOM)),
        ceiling=ceiling,
        runs=departures,
        rows=cells.rows[members].max(axis=0)[present][run],
    )


def _longest_run(clear: Mask) -> slice:
    """The longest stretch of consecutive steps that are clear of zero; the farthest, on a tie."""
    edges = np.flatnonzero(np.diff(clear, prepend=False, append=False))
    runs = [slice(start, stop) for start, stop in edges.reshape(-1, 2)]
    return max(reversed(runs), key=lambda run: run.stop - run.start, default=slice(0, 0))


def _smoothed(variance: Floats, freedom: Floats) -> Floats:
    """Lean on the neighbours' variances: a few skewed replicates usually understate their own."""
    own = freedom / (freedom + SMOOTHING_FREEDOM) / 2
    return own * variance + (1 - own) * _around(variance)


def _around(values: Floats) -> Floats:
    steps = np.arange(len(values))
    nearness = np.exp(-0.5 * ((steps[:, None] - steps) / 2.0) ** 2)
    return nearness @ values / nearness.sum(axis=1)
