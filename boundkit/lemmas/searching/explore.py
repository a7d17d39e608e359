"""The search at one choice of sizes: draw, evolve, polish."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .arena import UNDEFINED, Arena, Assessment
from .draws import draw
from .polish import MOST_COORDINATES, polished
from .population import ISLAND, Population

_DRAW_SHARE = 0.15
_POLISH_SHARE = 0.2
_LEAST_DRAWS, _MOST_DRAWS = 6, 8192
_GENERATIONS = 48  # that a population should get, if that leaves it large enough
_MOST_MEMBERS = 512
_ELITE = 4
_KEPT = 400  # of the points that fail, and of those that floats cannot decide
_MOST_KEPT_ENTRIES = 200_000


@dataclass(eq=False)
class Survey:
    """What was seen at one choice of sizes. Points are rows of coordinates."""

    arena: Arena
    drawn: int = 0
    met: int = 0  # of those drawn, how many met the premises
    score: float = -np.inf
    ratio: float = -np.inf
    elite: Any = None  # the best points, the very best first
    failing: Any = None
    unclear: Any = None
    _elite_scores: Any = field(default_factory=lambda: np.empty(0))

    def __post_init__(self) -> None:
        self.elite = self.failing = self.unclear = np.empty((0, self.arena.setting.width))

    @property
    def has_values(self) -> bool:
        return self.score > UNDEFINED

    def assess(self, points: Any, keep_unclear: bool = False) -> Assessment:
        found = self.arena.assess(points)
        scores = found.score()
        best = int(scores.argmax())
        if scores[best] > self.score or len(self.elite) < _ELITE:
            self.score = max(self.score, float(scores[best]))
            joint = np.append(scores[best], self._elite_scores)
            order = np.argsort(-joint, kind="stable")[:_ELITE]
            self.elite, self._elite_scores = (
                np.vstack([points[best], self.elite])[order],
                joint[order],
            )
        ratios = np.where(scores > UNDEFINED, found.margins.ratio, -np.inf)
        self.ratio = max(self.ratio, float(np.fmax.reduce(ratios, initial=-np.inf)))
        room = max(_ELITE, min(_KEPT, _MOST_KEPT_ENTRIES // (points.shape[1] + 1)))
        if len(self.failing) < room:
            self.failing = np.vstack([self.failing, points[self.arena.failing(found)][:room]])
        if keep_unclear and len(self.unclear) < room:
            self.unclear = np.vstack([self.unclear, points[self.arena.unclear(found)][:room]])
        return found


def explore(survey: Survey, seeds: Any, effort: float, rng: np.random.Generator) -> None:
    """Spend this much effort, starting from fresh draws and from `seeds`."""
    arena, width = survey.arena, survey.arena.setting.width
    count = int(np.clip(_DRAW_SHARE * effort / arena.row_cost, _LEAST_DRAWS, _MOST_DRAWS))
    fresh = draw(arena.setting, count, rng) if width else np.empty((1, 0))
    pool = np.vstack([fresh, seeds[:count]]) if width else fresh
    found = survey.assess(pool, keep_unclear=True)
    survey.drawn += int(np.isfinite(found.shortfall[: len(fresh)]).sum())
    survey.met += int((found.shortfall[: len(fresh)] == 0).sum())
    effort -= arena.call_cost + len(pool) * arena.row_cost
    if not width or effort <= 0:
        return
    polishing = _POLISH_SHARE * effort * (1 < width <= MOST_COORDINATES)
    members = (effort - polishing) / _GENERATIONS / 2 / arena.row_cost
    size = ISLAND * int(np.clip(members, ISLAND, _MOST_MEMBERS) // ISLAND)
    population = Population(arena, pool, found.score(), size, rng)
    for _ in range(int((effort - polishing) / (arena.call_cost + size * arena.row_cost))):
        children = population.propose()
        population.accept(children, survey.assess(children).score(population.softness))
    steps = int(polishing / (2 * arena.call_cost + (2 * width + 25) * arena.row_cost))
    if steps >= 3 and survey.has_values:
        polish(survey, survey.elite[0], steps)


def polish(survey: Survey, start: Any, steps: int) -> Any:
    """Under a hidden constant the loss is right/left, which is smooth where right is zero."""
    is_hidden = survey.arena.link.assertion.hidden_constant

    def loss(points: Any) -> Any:
        scores = survey.assess(points).score()
        return np.where(scores > UNDEFINED, np.exp(-scores) if is_hidden else -scores, np.nan)

    scales = np.ones_like(start)
    for slot in survey.arena.setting.slots:
        scales[slot.columns] = np.abs(start[slot.columns]).max(initial=0) or 1.0
    return polished(loss, start, scales, steps)
