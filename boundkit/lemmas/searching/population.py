"""Evolution on islands. Each generation is one kind of move, made by every member at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .arena import Arena
from .draws import along, twins

ISLAND = 8
_SOFT_ISLANDS = 4  # one island in so many climbs the difference of the sides, and not their ratio
_CULL_EVERY = 6
_LIMIT = 1e300  # on a coordinate and on its reciprocal


class Population:
    """Members start from the best of `pool` and from others at random, to stay diverse."""

    def __init__(
        self, arena: Arena, pool: Any, scores: Any, size: int, rng: np.random.Generator
    ) -> None:
        self.arena, self.pool, self.rng = arena, pool, rng
        self.slots = [
            slot for slot in arena.setting.slots if slot.columns.stop > slot.columns.start
        ]
        self._widths = [slot.columns.stop - slot.columns.start for slot in self.slots]
        self.twins = [pair for pair in twins(arena.setting) if pair[0] in self.slots]
        ranked = np.argsort(-scores, kind="stable")
        islands = size // ISLAND
        # Ranks spread geometrically, with one band of them for each island.
        reach = np.maximum(0.6 * len(pool) ** np.linspace(0.3, 1, islands), min(ISLAND, len(pool)))
        ranks = (np.repeat(reach, ISLAND) * rng.uniform(0.4, 1, size)).astype(int)
        ranks[:ISLAND] = np.arange(ISLAND) % len(pool)
        self.members = pool[ranked[ranks]]
        is_soft = (np.arange(size) // ISLAND) % _SOFT_ISLANDS == _SOFT_ISLANDS - 1
        self.softness = is_soft * (0.0 if arena.link.assertion.hidden_constant else 1.0)
        self.scores = np.full(size, -np.inf)
        self.last_step = np.zeros_like(self.members)
        self.generation = 0
        self._home = np.arange(size) // ISLAND * ISLAND

    def propose(self) -> Any:
        if not self.generation:
            return self.members
        moves = _MOVES if max(self._widths) == 1 else _MOVES_OF_ARRAYS
        children = moves[self.generation % len(moves)](self)
        children = np.clip(children, -_LIMIT, _LIMIT)
        return np.where(np.abs(children) >= 1 / _LIMIT, children, np.copysign(0.0, children))

    def accept(self, children: Any, scores: Any) -> None:
        better = np.flatnonzero(scores > self.scores)
        self.last_step[better] = children[better] - self.members[better]
        self.members[better], self.scores[better] = children[better], scores[better]
        self.generation += 1
        if self.generation % _CULL_EVERY == 0:
            ranked = np.argsort(-self.scores.reshape(-1, ISLAND), 1) + self._home[::ISLAND, None]
            for values in (self.members, self.scores, self.last_step):
                values[ranked[:, -2:]] = values[ranked[:, :2]]

    def steps(self, least: float, most: float) -> Any:
        """A step for each member, log-uniform between these powers of ten."""
        return 10 ** self.rng.uniform(least, most, (len(self.members), 1))

    def noise(self) -> Any:
        return self.rng.standard_normal(self.members.shape)

    def neighbours(self) -> Any:
        return self.members[self._home + self.rng.integers(ISLAND, size=len(self.members))]

    def by_variable(self, values: Any) -> Any:
        return np.repeat(values, self._widths, 1)

    def some_variables(self) -> Any:
        """For each member, the coordinates of one variable and perhaps of others."""
        keys = self.rng.random((len(self.members), len(self.slots)))
        cut = np.maximum(keys.min(1, keepdims=True), self.rng.uniform(-1, 1, (len(keys), 1)))
        return self.by_variable(keys <= cut)

    def scales(self) -> Any:
        """The mean size of each coordinate's variable, or 1 if it is zero."""
        starts = [slot.columns.start for slot in self.slots]
        sizes = np.add.reduceat(np.abs(self.members), starts, 1) / self._widths
        return self.by_variable(np.where(sizes > 0, sizes, 1))


def _nudge(p: Population) -> Any:
    return p.members + p.steps(-3, 0) * p.scales() * p.noise()


def _nudge_some(p: Population) -> Any:
    return p.members + p.steps(-2.5, 0.3) * p.scales() * p.noise() * p.some_variables()


def _stretch(p: Population) -> Any:
    return p.members * np.exp(p.steps(-2, 0.5) * p.noise())


def _rescale(p: Population) -> Any:
    signs = np.where(p.rng.random((len(p.members), len(p.slots))) < 0.25, -1, 1)
    logs = p.steps(-1.5, 1) * p.rng.choice([-1, 1], (len(p.members), 1))
    return p.members * np.exp(logs * p.by_variable(signs) * p.some_variables())


def _one_entry(p: Population) -> Any:
    children, count = p.members.copy(), len(p.members)
    at = np.arange(count), p.rng.integers(children.shape[1], size=count)
    old, normal = children[at], p.rng.standard_normal(count)
    other = children[at[0], np.maximum(at[1] - 1, 0)]
    options = [
        0 * old,
        -old,
        old * np.exp(2 * normal),
        old + 0.3 * normal * p.scales()[at],
        other,
        1 / old,
    ]
    children[at] = np.choose(p.rng.choice(6, count, p=[0.15, 0.1, 0.3, 0.25, 0.15, 0.05]), options)
    return children


def _differential(p: Population) -> Any:
    return p.members + p.steps(-0.7, 0.4) * (p.neighbours() - p.neighbours())


def _differential_in_logs(p: Population) -> Any:
    quotient = np.abs(p.neighbours() / p.neighbours())
    return p.members * np.where((quotient > 0) & (quotient < np.inf), quotient, 1) ** p.steps(
        -0.7, 0.4
    )


def _go_on(p: Population) -> Any:
    return p.members + p.steps(-0.5, 0.8) * p.last_step


def _exaggerate(p: Population) -> Any:
    """Make what is large larger and what is small smaller, or the reverse."""
    powers = np.exp(p.rng.normal(0, 0.6, (len(p.members), 1)) * p.some_variables())
    return np.copysign(np.abs(p.members) ** powers, p.members)


def _redraw(p: Population) -> Any:
    fresh = p.pool[p.rng.integers(len(p.pool), size=len(p.members))]
    children = np.where(p.some_variables(), fresh, p.members)
    if p.twins:  # half the members draw one variable towards its twin instead
        slot, twin = p.twins[p.rng.integers(len(p.twins))][:: p.rng.choice([1, -1])]
        half = p.rng.random(len(children)) < 0.5
        own, other = p.members[half, slot.columns], p.members[half, twin.columns]
        children[half] = p.members[half]
        children[half, slot.columns] = other + (own - other) * p.rng.choice(
            [0, 0.1, 0.5], (len(own), 1)
        )
    return children


def _even_out(p: Population) -> Any:
    """Draw a variable's entries towards one size, or push them apart."""
    scales = p.scales()
    powers = np.where(p.some_variables(), p.rng.choice([0, 0.5, 0.8, 1.25, 2], (len(scales), 1)), 1)
    return np.copysign(scales * np.abs(p.members / scales) ** powers, p.members)


def _tilt(p: Population) -> Any:
    """Multiply a sequence by a smooth function of its index."""
    children = p.members.copy()
    for slot in p.slots:
        if slot.shape:
            at = np.broadcast_to(along(p.rng, slot.shape), slot.shape).ravel()
            shapes = np.array([np.log(at), at / at.max(), 1 / at, at == at.max(), 0 * at])
            chosen = shapes[p.rng.integers(len(shapes), size=len(children))]
            sizes = p.steps(-1.5, 0.5) * p.rng.standard_normal((len(children), 1))
            children[:, slot.columns] *= np.exp(sizes * chosen)
    return children


_MOVES: list[Callable[[Population], Any]] = [
    *(_redraw, _nudge, _go_on, _rescale, _differential, _one_entry),
    *(_stretch, _differential_in_logs, _exaggerate, _nudge_some, _differential),
]
_MOVES_OF_ARRAYS = [*_MOVES[:4], _tilt, _even_out, *_MOVES[4:]]
