"""Which directions a design can test: each axis, pairs, all together, and given rays."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..thresholds import BAND_CORRELATION, LONG_SHARE, MIN_SPAN
from .arrays import Floats, Mask, group_max
from .design import SampleDesign
from .lines import Lines, grid_line_labels, lines_through, strips
from .sample import Ray
from .scales import LogScale, StepScale

MAX_AXES_FOR_PAIRS = 4
MAX_SIGN_PATTERNS = 8
MAX_DIAGONAL_LEVELS = 60
MIN_JOINT_STEPS = 4

Arrangement = Literal["line", "grid", "sweeps", "scattered"]


@dataclass(frozen=True)
class Layout:
    shape: Arrangement
    single: tuple[Lines, ...]  # along one free axis, and any axes tied to it
    joint: tuple[Lines, ...]


def layout_of(design: SampleDesign) -> Layout:
    # Rays and grids are made in the logs of the values, whatever scale the bound asks for.
    logs = design.rescaled({i: LogScale() for i, axis in enumerate(design.axes) if axis.geometric})
    plain = logs.rescaled({i: LogScale() for i, a in enumerate(logs.axes) if a.scale != LogScale()})
    rays = [lines for ray in design.sample.rays if (lines := _ray_lines(plain, ray))]
    on_ray = np.zeros(len(design.ranks), dtype=bool)
    for lines in rays:
        on_ray |= lines.cell < lines.size
    rows = {
        axis: lines_through(logs, powers, grid_line_labels(design, {axis: 1}))
        for axis, powers in design.bundles.items()
    }
    if len(rows) <= 1:
        shape, gridded = "line", set(rows)
    elif _are_sweeps(logs, rows, on_ray):
        shape, gridded = "sweeps", set(rows)
    else:
        gridded = {axis for axis, lines in rows.items() if _fill(lines, ~on_ray)}
        shape = "grid" if gridded == set(rows) else "scattered"
    single = [
        lines
        for axis in design.bundles
        for sign in _open_ends(design, axis)
        for lines in (
            _geometric_lines(design, axis)
            if design.axes[axis].geometric and axis in gridded and sign > 0
            else [_lines(design, {axis: sign}, axis in gridded)]
        )
    ]
    joint = [] if shape in ("line", "sweeps") else list(_joint_lines(design, gridded))
    return Layout(shape, tuple(lines for lines in single if lines), (*joint, *rays))


def _fill(lines: Lines | None, points: Mask) -> bool:
    """Whether rows along an axis hold enough of the points to stand for them."""
    if lines is None or not points.any():
        return False
    enough_steps = lines.shape[1] >= min(3, lines.design.axes[lines.lead].levels)
    return enough_steps and float(np.mean(lines.cell[points] < lines.size)) >= 0.45


def _are_sweeps(design: SampleDesign, rows: dict[int, Lines | None], on_ray: Mask) -> bool:
    """Whether the axes were moved one at a time: points lie on rows that seldom cross."""
    crossings = np.zeros(len(on_ray))
    for axis, lines in rows.items():
        if lines and (on_ray.any() or lines.span >= LONG_SHARE * design.spans[axis]):
            crossings += lines.cell < lines.size
        elif design.spans[axis] > 0 and len(np.unique(design.ranks[~on_ray, axis])) > 1:
            return False
    crossings = crossings[~on_ray & np.isfinite(design.coordinates).all(axis=1)]
    return not len(crossings) or bool(
        np.mean(crossings > 0) >= 0.8 and np.mean(crossings > 1) < 0.35
    )


def _open_ends(design: SampleDesign, axis: int) -> tuple[int, ...]:
    """The ends that are open for every axis of a bundle, or else those of its leader."""
    members = [
        (member, power)
        for member, power in zip(design.axes, design.bundles[axis], strict=True)
        if power
    ]
    own = design.axes[axis].ends
    shared = [end for end in own if all(np.sign(end * p) in member.ends for member, p in members)]
    return tuple(shared) or own


def _lines(design: SampleDesign, signs: dict[int, int], gridded: bool) -> Lines | None:
    powers = np.zeros(len(design.axes))
    for axis, sign in signs.items():
        stride = design.spans[axis] / np.ptp(design.ranks[:, axis]) if gridded else 1.0
        powers += sign * stride * design.bundles[axis]
    if not np.nan_to_num(powers).any():
        return None
    if gridded:
        return lines_through(design, powers, grid_line_labels(design, signs))
    return strips(design, powers)


def _geometric_lines(design: SampleDesign, axis: int) -> Iterator[Lines | None]:
    """A faster rate meets its floor in fewer steps, so lines are grouped and scaled by length."""
    line, coordinate = grid_line_labels(design, {axis: 1}), design.coordinates[:, axis]
    size, scale = int(line.max()) + 1, design.axes[axis].scale
    assert isinstance(scale, StepScale)
    lengths = group_max(line, coordinate, size) + group_max(line, -coordinate, size)
    halvings = np.floor(np.log2(lengths.max() / lengths))
    for group in np.unique(halvings[lengths > 0]):
        stretch = design.spans[axis] / lengths[halvings == group].max()
        scaled = design.rescaled({axis: StepScale(scale.unit * stretch)} if group else {})
        members = np.where((halvings == group)[line], line, -1)
        yield lines_through(scaled, scaled.bundles.get(axis, design.bundles[axis]), members)


def _joint_lines(design: SampleDesign, gridded: set[int]) -> Iterator[Lines]:
    axes = [
        axis
        for axis in design.bundles
        if design.axes[axis].levels >= 3 and design.spans[axis] >= MIN_SPAN / 2
    ]
    groups = list(itertools.combinations(axes, 2)) if len(axes) <= MAX_AXES_FOR_PAIRS else []
    groups += [tuple(axes)] if len(axes) > 2 else []
    found = []
    for group in groups:
        diagonal = gridded >= set(group) and design.ranks[:, group].max() < MAX_DIAGONAL_LEVELS
        if not diagonal and any(design.axes[axis].geometric for axis in group):
            continue  # across a strip, a geometric rate is no power law
        patterns = itertools.product(*(_open_ends(design, axis) for axis in group))
        for signs in itertools.islice(patterns, MAX_SIGN_PATTERNS):
            found.append(_lines(design, dict(zip(group, signs, strict=True)), diagonal))
    if not any(found) or not gridded >= set(axes):
        found += [strips(design, powers) for powers in _band_directions(design)]
    for lines in found:
        if lines and lines.span >= MIN_SPAN and lines.shape[1] >= MIN_JOINT_STEPS:
            yield lines


def _band_directions(design: SampleDesign) -> list[Floats]:
    """The long way through points that keep close to a curve, as scaling-law runs do."""
    if not np.isfinite(design.coordinates).all():
        return []
    correlations = np.asarray(np.corrcoef(design.coordinates[:, list(design.bundles)].T))
    if not np.abs(correlations - np.eye(len(correlations))).max() >= BAND_CORRELATION:
        return []
    vectors = np.linalg.eigh(np.cov(design.coordinates.T))[1]
    lead = int(np.abs(vectors[:, -1]).argmax())
    powers = (vectors[:, -1] / vectors[lead, -1]).round(2)
    return [end * powers for end in design.axes[lead].ends]


def _ray_lines(design: SampleDesign, ray: Ray) -> Lines | None:
    powers = np.array([ray.powers.get(axis.name, 0.0) for axis in design.axes], dtype=float)
    if not powers.any():
        return None
    line = np.full(len(design.ranks), -1)
    for setting in ray.settings:
        matches = [
            np.isclose(design.columns[name], value, rtol=1e-9, atol=0)
            for name, value in setting.items()
            if name in design.sample.axes
        ]
        line[np.all(matches, axis=0)] = 0
    return lines_through(design, powers, line)
