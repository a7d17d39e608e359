"""Find the ray along which a suspicion would show best. Only formulas are evaluated."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from ...verdicts.data.arrays import Floats
from ..plan import Point
from .allowance import allowed_growth
from .region import SHORTEST_MOVE, AllowedRegion
from .suspicions import Suspicion

QUARTERS = np.linspace(0, 1, 5)
STATIONS = np.array([0, 0.25, 0.5, 0.75, 0.875, 1])  # where a ray is measured
BEYOND = 3.0  # a ray must stay inside the hypotheses for this many times its length
AMPLE_GAP = 10.0  # in the log; more is not worth going further from home on a first attempt
LEAST_RISE = 0.5  # in the log, over the whole ray; less is not worth measuring
LEAST_SLIGHT_RISE = 0.15
# What a ray loses in log quality for each axis that moves, each range's length between its far
# end and home, each declared sweep's worth of work, and each range's length of reach unused.
PER_AXIS, PER_DISTANCE, PER_WORK, PER_UNUSED_REACH = 0.04, 0.05, 0.3, 1.0
SLIGHT_CAUTION = 3  # how many times over other terms' growth counts against a slight suspicion
WORTH_CONTINUING = 0.1  # of a ray's length
POPULATION, ELITE, GENERATIONS = 128, 8, 14


@dataclass(frozen=True, eq=False)
class AimedPath:
    """A ray through the region, or only its far end if the claim states its constant."""

    purpose: str
    near: Floats
    far: Floats
    points: tuple[Point, ...]  # at `STATIONS`

    def is_like(self, other: "AimedPath") -> bool:
        return np.allclose([self.near, self.far], [other.near, other.far], rtol=0, atol=0.06)


class NoRay(Enum):
    NO_GAP = auto()  # the suspicion opens none anywhere, so another attempt would be in vain
    NOT_FOUND = auto()


def steer(
    region: AllowedRegion, suspicion: Suspicion, home: Floats, attempt: int
) -> AimedPath | NoRay:
    """The best ray that is found, which stays near `home` where that costs little."""
    rng = np.random.default_rng(attempt)
    ample = AMPLE_GAP if attempt == 0 else np.inf
    with np.errstate(all="ignore"):
        ends = _far_ends(region, suspicion, home, ample, rng)
        if region.experiment.statement.constant is not None:
            found = [(far, far, far[None]) for far in ends]
        elif not len(ends) or _is_flat(region, suspicion, ends):
            return NoRay.NO_GAP
        else:
            rays = _rays(region, suspicion, ends, home, ample, rng)
            found = [(near, far, near + np.outer(STATIONS, far - near)) for near, far in rays]
        for near, far, positions in found:
            if (points := region.points(positions)) is not None:
                return AimedPath(suspicion.purpose, near, far, tuple(points))
    return NoRay.NOT_FOUND


def _is_flat(region: AllowedRegion, suspicion: Suspicion, ends: Floats) -> bool:
    """Whether the widest gap is too close to the narrowest for any ray between them to rise."""
    positions = np.vstack([ends, np.random.default_rng(0).random((POPULATION, ends.shape[1]))])
    gaps = np.nan_to_num(suspicion.gap(region.values(positions), positions))
    return bool(np.ptp(gaps) < (LEAST_SLIGHT_RISE if suspicion.slight else LEAST_RISE))


def _far_ends(
    region: AllowedRegion,
    suspicion: Suspicion,
    home: Floats,
    ample: float,
    rng: np.random.Generator,
) -> Floats:
    """The positions with the widest gap."""
    at_home = np.nan_to_num(suspicion.gap(region.values(home[None]), home[None]), neginf=0)
    floor = min(float(np.min(at_home)), 0)

    def quality(positions: Floats) -> Floats:
        values = region.values(positions)
        # The log of the gap has a slope even where the suspected term is negligible.
        gap = np.log(np.clip(suspicion.gap(values, positions) - floor, 1e-15, ample))
        gap = gap - PER_DISTANCE * np.abs(positions - home).sum(axis=-1)
        gap = gap - PER_WORK * region.share_of_work(values)
        return np.where(region.allows(values), gap, -np.inf)

    landmarks = np.array([np.zeros_like(home), np.ones_like(home), home])
    start = _mutated(np.tile(home, (3 * POPULATION, 1)), landmarks, rng, 0.6, 0.4)
    declared = region.position(region.values_at(region.design.points))
    start = np.vstack([home, start, declared[:: 1 + len(declared) // POPULATION]])
    return _evolved(quality, start, landmarks, rng, GENERATIONS // 2 + len(home))


def _rays(
    region: AllowedRegion,
    suspicion: Suspicion,
    ends: Floats,
    home: Floats,
    ample: float,
    rng: np.random.Generator,
) -> list[tuple[Floats, Floats]]:
    """Rays along which the gap grows steadily. A candidate is a far end and a move toward it."""
    size = len(home)

    def rise(near: Floats, far: Floats) -> Floats:
        positions = near[:, None] + QUARTERS[:, None] * (far - near)[:, None]
        values = region.values(positions)
        caution = SLIGHT_CAUTION if suspicion.slight else 1
        steps = np.diff(suspicion.gap(values, positions) * np.ones(positions.shape[:2]))
        steps = steps - caution * allowed_growth(suspicion.tested, values, suspicion.side)
        late, bend = steps[:, 3], np.maximum(steps[:, :3].mean(axis=1) - steps[:, 3], 0)
        steady = np.minimum(late - bend, (steps[:, 2] + late) / 2)
        beyond = region.values(near + BEYOND * (far - near), allowed_only=False)
        allowed = (region.allows(values) & np.isfinite(positions[..., 0])).all(axis=1)
        work = region.share_of_work(values).sum(axis=1)
        return np.where(allowed & region.inside_hypotheses(beyond), [4 * steady, work], np.nan)

    def quality(candidates: Floats) -> Floats:
        near, far = _ends_of(region, candidates)
        total, work = rise(near, far)
        moving = near != far
        unused = np.where(moving, np.where(far > near, 1 - far, far), 1).min(axis=1)
        return (
            np.arcsinh(np.minimum(total, ample) / 0.05)
            - PER_AXIS * moving.sum(axis=1)
            - PER_DISTANCE * np.abs(far - home).sum(axis=1)
            - PER_WORK * work
            - PER_UNUSED_REACH * unused * (moving & region.reaches).any(axis=1)
            - np.where(moving.any(axis=1), 0, np.inf)
        )

    count = 3 * POPULATION
    far = ends[rng.integers(len(ends), size=count)]
    chosen = rng.random((count, size)) < rng.choice([1 / size, 0.5, 1], (count, 1))
    sign = np.where(region.grows & (~region.shrinks | (rng.random((count, size)) < 0.5)), 1, -1)
    length = np.where(rng.random((count, 1)) < 0.5, 1, rng.random((count, size)))
    far = np.where(chosen & (rng.random((count, 1)) < 0.2), (1 + sign) / 2, far)
    start = np.hstack([far, (1 + chosen * sign * length) / 2])
    still = np.concatenate([home, np.full(size, 0.5)])
    landmarks = np.array([np.zeros(2 * size), np.ones(2 * size), still])
    best = _evolved(quality, start, landmarks, rng, GENERATIONS + size)
    if not len(best):
        return []
    near, far = _ends_of(region, best)
    enough = rise(near, far)[0] >= (LEAST_SLIGHT_RISE if suspicion.slight else LEAST_RISE)
    return [
        (start, _stretched(region, start, end) if region.reaches[start != end].any() else end)
        for start, end in zip(near[enough][:3], far[enough][:3], strict=True)
    ]


def _ends_of(region: AllowedRegion, candidates: Floats) -> tuple[Floats, Floats]:
    """Near and far ends, with each axis either held or going a fair way toward an open end."""
    far, move = np.hsplit(candidates, 2)
    move = far - np.clip(far - (2 * move - 1), 0, 1)
    is_open = np.where(move > 0, region.grows, region.shrinks) & region.movable
    return far - move * (is_open & (np.abs(move) * region.span >= SHORTEST_MOVE)), far


def to_its_end(region: AllowedRegion, path: AimedPath) -> AimedPath | None:
    """The same ray, continued as far as is allowed; None if that is hardly further."""
    if (path.near == path.far).all():
        return None
    with np.errstate(all="ignore"):
        far = _stretched(region, path.near, path.far)
        points = region.points(path.near + np.outer(STATIONS, far - path.near))
    gained = np.abs(far - path.far).max() > WORTH_CONTINUING * np.abs(path.far - path.near).max()
    return AimedPath(path.purpose, path.near, far, tuple(points)) if gained and points else None


def _stretched(region: AllowedRegion, near: Floats, far: Floats) -> Floats:
    """Where a range, a hypothesis or the cost ends the ray."""
    moving = near != far
    room = (np.where(far > near, 1 - far, far) / np.abs(far - near))[moving].min()
    further = np.clip(far + np.linspace(0, float(room), 33)[:, None] * (far - near), 0, 1)
    allowed = region.allows(region.values(further)) & np.ones(len(further), dtype=bool)
    return further[max(int(np.cumprod(allowed).sum()) - 1, 0)]


def _evolved(
    quality: Callable[[Floats], Floats],
    start: Floats,
    landmarks: Floats,
    rng: np.random.Generator,
    generations: int,
) -> Floats:
    """The best few rows in the unit cube, by mutation and selection. None of them is forbidden."""
    elite, scores = start[:0], np.zeros(0)
    for generation in range(generations):
        if generation:
            parents = elite[(len(elite) * rng.random(POPULATION) ** 2).astype(int)]
            first, second = elite[rng.integers(len(elite), size=(2, POPULATION))]
            along = rng.standard_normal((POPULATION, 1)) * (rng.random((POPULATION, 1)) < 0.3)
            scale = 10 ** rng.uniform(-2.3, -0.2, (POPULATION, 1))
            share = min(1.5 / start.shape[1], 0.6)
            start = _mutated(parents + along * (first - second), landmarks, rng, share, scale)
        scores = np.concatenate([scores, np.nan_to_num(quality(start), nan=-1e9, neginf=-1e9)])
        # Rounded, so that the last bits of a platform's logarithm do not choose between equals.
        kept = np.unique(-scores.round(6), return_index=True)[1][:ELITE]
        elite, scores = np.vstack([elite, start])[kept], scores[kept]
    return elite[scores > -1e9]


def _mutated(
    rows: Floats, landmarks: Floats, rng: np.random.Generator, share: float, scale: Floats | float
) -> Floats:
    """That share of the entries take a step of that scale, or jump to a landmark."""
    stepped = rows + scale * rng.standard_normal(rows.shape)
    jumped = np.take_along_axis(landmarks, rng.integers(len(landmarks), size=rows.shape), axis=0)
    changed = np.where(rng.random(rows.shape) < 0.25, jumped, stepped)
    return np.clip(np.where(rng.random(rows.shape) < share, changed, rows), 0, 1)
