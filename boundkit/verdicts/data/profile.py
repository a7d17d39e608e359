"""Pool the worst lines of a direction into one profile of the ratio, step by step."""

from dataclasses import dataclass, field

import numpy as np
from scipy import special

from ..thresholds import AGREEMENT_LEVEL, MODEL_NOISE, STRAY_ZEROS, WANDERING_SLOPES
from .arrays import Floats, Ints, Mask
from .cells import AMPLE_FREEDOM, Cells
from .lines import Lines

SMOOTHING_FREEDOM = 20  # a step's own variance and its neighbours' count equally at this many
MANY_LINES = 16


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
