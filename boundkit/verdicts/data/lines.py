"""Parallel lines of points along one direction, laid out as a table of lines by steps."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...display.blocks import number
from ..thresholds import LONG_SHARE, MAX_STEPS
from .arrays import Floats, Ints, combine, first_rows, group_max, group_mean, relabel
from .design import SampleDesign
from .scales import StepScale

STRIP_POINTS = 30
STRIP_STEPS = 8
MAX_STRIP_SPLITS = 4


@dataclass(frozen=True, eq=False)
class Lines:
    design: SampleDesign
    powers: Floats  # of every axis; the largest is +1 or -1, and belongs to `lead`
    lead: int
    cell: Ints  # of each point: line * steps + step, or lines * steps if it is on none
    shape: tuple[int, int]  # lines, steps
    offset: Floats  # of each point from the far end of its line, so never positive
    ends: Ints  # the farthest point of each line
    # For strips of scattered points: each point's displacement from the middle of its strip.
    sideways: Floats | None = None

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def line(self) -> Ints:
        return self.cell // self.shape[1]

    @property
    def joint(self) -> bool:
        return bool(np.count_nonzero(self.powers) > 1)

    @property
    def per_step(self) -> float | None:
        """How far one step goes, if the lines follow one geometric axis."""
        scale = self.design.axes[self.lead].scale
        return scale.unit if isinstance(scale, StepScale) and not self.joint else None

    @property
    def across_geometric_steps(self) -> bool:
        """Whether the lines are the steps of an iteration, each seen along another axis."""
        axes = zip(self.design.axes, self.powers, strict=True)
        held = any(axis.geometric and not power for axis, power in axes)
        return held and not self.design.replicated

    @cached_property
    def span(self) -> float:
        return float(-self.offset[self.cell < self.size].min())

    @cached_property
    def positions(self) -> Floats:
        """The offset of each step."""
        used = self.cell < self.size
        return group_mean(self.cell[used] % self.shape[1], self.offset[used], self.shape[1])

    @property
    def named_powers(self) -> dict[str, float]:
        return {
            axis.name: round(float(power * axis.scale.orientation), 3)
            for axis, power in zip(self.design.axes, self.powers, strict=True)
            if power
        }

    @property
    def variable(self) -> str:
        """The quantity that grows along the lines, such as n or 1/delta."""
        name = self.design.axes[self.lead].label
        return name if self.powers[self.lead] > 0 else f"1/{name}"

    @property
    def label(self) -> str:
        """Such as "n grows", or "n grows with d ~ n^0.5"."""
        lead, sign = self.design.axes[self.lead].label, self.powers[self.lead]
        moving = [axis for axis, power in zip(self.design.axes, self.powers, strict=True) if power]
        if any(axis.geometric for axis in moving):  # powers of such a scale would tell nobody much
            moves = (
                f"{name} {'grows' if p > 0 else 'shrinks'}" for name, p in self.named_powers.items()
            )
            return " and ".join(moves)
        by_power: dict[str, list[str]] = {}
        for index, axis in enumerate(self.design.axes):
            if self.powers[index] and index != self.lead:
                power = number(round(self.powers[index] * sign, 2))
                pace = {"1": lead, "-1": f"1/{lead}"}.get(power, f"{lead}^{power}")
                by_power.setdefault(pace, []).append(axis.label)
        followers = [" ~ ".join([*names, pace]) for pace, names in by_power.items()]
        together = f" with {', '.join(followers)}" if followers else ""
        return f"{lead} {'grows' if sign > 0 else 'shrinks'}{together}"


def lines_through(
    design: SampleDesign,
    powers: Floats,
    line: Ints,
    *,
    steps: int = MAX_STEPS,
    sideways: Floats | None = None,
) -> Lines | None:
    """Lay out the long ones among these lines. A point with line -1 is on none."""
    lead = int(np.abs(powers).round(6).argmax())
    powers = powers / abs(powers[lead])
    along = design.coordinates[:, lead] * powers[lead]
    placed = (line >= 0) & np.isfinite(design.coordinates[:, powers != 0]).all(axis=1)
    if not placed.any():
        return None
    size = int(line.max()) + 1
    offset = along - group_max(line[placed], along[placed], size)[line]
    spans = group_max(line[placed], -offset[placed], size)
    if spans.max() <= 0:
        return None
    counts = np.bincount(line[placed], minlength=size)
    full = counts >= min(3, counts.max())
    used = placed & (full & (spans >= LONG_SHARE * spans[full].max()))[line]
    kept, step = relabel(line[used]), _steps(offset[used], steps)
    if design.axes[lead].geometric and len(np.unique(offset[used])) <= steps:
        step = relabel(offset[used])  # on this scale the first of 1, 10, 100, ... would be merged
    shape = (int(kept.max()) + 1, int(step.max()) + 1)
    cell = np.full(len(line), shape[0] * shape[1])
    cell[used] = kept * shape[1] + step
    farthest_first = np.argsort(-offset[used], kind="stable")
    ends = np.flatnonzero(used)[farthest_first[first_rows(kept[farthest_first])]]
    return Lines(design, powers, lead, cell, shape, offset, ends, sideways)


def _steps(offset: Floats, most: int) -> Ints:
    # Levels rounded to whole numbers are not quite evenly spaced, so near offsets share a step.
    distinct = np.unique(offset)
    starts = distinct[np.diff(distinct, prepend=-np.inf) > -distinct[0] / (4 * MAX_STEPS)]
    step = np.searchsorted(starts, offset, side="right") - 1
    widest = (offset - starts[step]).max()
    if len(starts) <= most and widest <= -distinct[0] / (2 * MAX_STEPS):
        return step
    return relabel(np.minimum((1 - offset / distinct[0]) * most, most - 1).astype(np.intp))


def grid_line_labels(design: SampleDesign, signs: dict[int, int]) -> Ints:
    """Which grid row each point is on, or which diagonal if several axes step together."""
    first, *others = signs
    ranks = design.ranks
    keys = [ranks[:, axis] for axis in design.bundles if axis not in signs]
    keys += [ranks[:, axis] * signs[axis] - ranks[:, first] * signs[first] for axis in others]
    return combine(np.array(keys, dtype=np.intp).reshape(-1, len(ranks)).T)


def strips(design: SampleDesign, powers: Floats) -> Lines | None:
    """Cut scattered points into strips along a direction, if they spread along it."""
    free = list(design.bundles)
    lead = max(free, key=lambda axis: round(abs(powers[axis]), 6))
    # A setting with no logarithm stands a little below the smallest that has one.
    floor = np.nan_to_num(np.fmin.reduce(design.coordinates)) - 1
    coordinates = np.where(np.isnan(design.coordinates), floor, design.coordinates)
    along = coordinates[:, lead]
    across = coordinates - np.outer(along, powers / powers[lead])
    across = across[:, [axis for axis in free if axis != lead]]
    strip = np.zeros(len(along), dtype=np.intp)
    splits = min(int(np.log2(max(len(along) / STRIP_POINTS, 1))), MAX_STRIP_SPLITS)
    for _ in range(splits):
        centred = _centred(across, strip)
        widest = centred[:, centred.var(axis=0).argmax()]
        strip = relabel(2 * strip + (widest > 1e-9))
    sideways, forward = _centred(across, strip), _centred(along[:, None], strip)[:, 0]
    unexplained = forward - sideways @ np.linalg.lstsq(sideways, forward, rcond=1e-6)[0]
    if len(along) < 3 * len(free) or unexplained.var() < 0.4 * forward.var():
        return None
    return lines_through(design, powers, strip, steps=STRIP_STEPS, sideways=sideways)


def _centred(columns: Floats, groups: Ints) -> Floats:
    return columns - np.array([group_mean(groups, column)[groups] for column in columns.T]).T


def sideways_correction(lines: Lines, ratio_at_points: Floats) -> Floats:
    """The factor that moves each point's ratio to the middle of its strip, by a power law."""
    assert lines.sideways is not None
    logs, line = np.log(ratio_at_points), lines.line
    correction = np.ones(len(logs))
    for strip in range(lines.shape[0]):
        members = line == strip
        known = members & np.isfinite(logs)
        offset = lines.offset[known]
        terms = np.column_stack([lines.sideways[known], offset, offset**2, np.ones(len(offset))])
        if len(terms) > terms.shape[1] + 1:
            powers = np.linalg.lstsq(terms, logs[known], rcond=1e-6)[0][:-3]
            correction[members] = np.exp(-lines.sideways[members] @ powers)
    return correction
