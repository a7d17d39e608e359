"""Local search from one start: mutations for jumps and structure, SciPy for smooth ridges."""

import contextlib
import math

import numpy as np
from scipy.optimize import minimize

from ..spaces.draws import Drawer, DrawStyle
from ..spaces.slots import Coordinates, Kind
from . import thresholds as limit
from .points import Chart, keys_of, replaced, unit
from .problem import FAILED, Problem, Trial
from .rounding import rounding_error

_STEPPING = 0.6  # the share of mutations that are small steps; the others change the structure
_FIRST_STEP, _SHORTEST_STEP = 0.3, 1e-13
_LONGER, _SHORTER = 1.8, 0.8  # after a gain and after none: steady if about one step in four gains
_SLSQP = {"ftol": 1e-10, "eps": 1e-7}


class _Spent(Exception):  # noqa: N818  (it only ends a loop inside SciPy)
    """The optimiser has used its evaluations."""


class Climb:
    """Keeps the successive best points of one run.

    Rounding offers huge ratios for free, so a point that would beat `record` is first perturbed.
    """

    def __init__(
        self, problem: Problem, start: Trial, record: float, *, magnitudes: bool = True
    ) -> None:
        self._problem, self._record, self._magnitudes = problem, record, magnitudes
        self.history = [start]
        self.score = FAILED
        self._consider(start)

    @property
    def best(self) -> Trial:
        return self.history[-1]

    def _consider(self, trial: Trial) -> float:
        score = self._problem.score(trial)
        if score > max(self.score, self._record) + limit.BETTER:
            doubts = rounding_error(self._problem, trial)
            cautious = self._problem.score(trial, doubts) if max(doubts) < math.inf else FAILED
            # A negligible error is ignored, to keep the gradients clean.
            score = cautious if cautious < score - limit.NEGLIGIBLE_GAIN else score
        if score > self.score:
            self.history.append(trial)
            self.score = score
        return score

    def mutate(self, evaluations: int) -> None:
        """Try one change at a time, adapting the step to how often it helps."""
        problem, step = self._problem, _FIRST_STEP
        last = problem.evaluations + evaluations
        while problem.evaluations < last:
            score, stepping = self.score, problem.rng.random() < _STEPPING
            point = self._stepped(step) if stepping else self._jumped()
            self._consider(problem.evaluate(point))
            if stepping:
                step *= _LONGER if self.score > score else _SHORTER
                step = min(step, 1.0) if step > _SHORTEST_STEP else _FIRST_STEP

    def _keys(self) -> list[str]:
        return [
            key
            for key, block in self.best.point.items()
            if self._magnitudes or block.slot.kind is not Kind.MAGNITUDE
        ]

    def _stepped(self, step: float) -> Coordinates:
        rng, point = self._problem.rng, dict(self.best.point)
        keys = [key for key in self._keys() if not point[key].slot.discrete]
        if keys and rng.random() < 0.5:
            keys = [keys[rng.integers(len(keys))]]
        relative = rng.random() < 0.3
        for key in keys:
            block = point[key]
            noise = step * rng.standard_normal(block.slot.shape)
            if block.slot.linear and not relative:
                numbers = block.numbers + noise * unit(block)
            else:
                numbers = block.numbers * np.exp(noise)
            point[key] = block.moved(_within_reach(numbers, block.slot.searched))
        return point

    def _jumped(self) -> Coordinates:
        """A change of structure: a block drawn afresh, or an entry zeroed, copied or rescaled."""
        rng, point, keys = self._problem.rng, self.best.point, self._keys()
        if not keys:
            return point
        key = keys[rng.integers(len(keys))]
        slot, numbers = point[key]
        variant = rng.random()
        if slot.discrete or variant < 0.3 or not numbers.size:
            others = tuple(block for name, block in point.items() if name != key)
            return replaced(point, key, Drawer(rng, DrawStyle.STRUCTURED, others)(slot))
        factor = 10 ** (rng.standard_normal() * (3 if rng.random() < 0.3 else 0.7))
        if not slot.linear:
            for name in keys_of(point, Kind.MAGNITUDE) if variant < 0.5 else [key]:
                scaled = _within_reach(point[name].numbers * factor, point[name].slot.searched)
                point = replaced(point, name, scaled)
            return point
        changed, index = numbers.copy(), rng.integers(numbers.size)
        entry, other = numbers.flat[index], numbers.flat[rng.integers(numbers.size)]
        options = (0.0, -entry, other, entry * factor, entry * factor, round(entry), slot.high)
        changed.flat[index] = options[rng.integers(len(options) - (slot.kind is not Kind.BOX))]
        return replaced(point, key, _within_reach(changed, slot.searched))

    def descend(self, evaluations: int, *, relative: bool = False) -> None:
        """Follow finite-difference gradients."""
        chart = Chart(self.best.point, magnitudes=self._magnitudes, relative=relative)
        if not 0 < len(chart.start) < evaluations / 2:
            return
        problem, origin = self._problem, self.score
        last = problem.evaluations + evaluations

        def loss(vector: np.ndarray) -> float:
            if problem.evaluations >= last or not np.isfinite(vector).all():
                raise _Spent
            # Flattened far from the start, where a line search only needs to know "much worse".
            return math.asinh(origin - self._consider(problem.evaluate(chart.point(vector))))

        with contextlib.suppress(_Spent):
            options = {"maxiter": evaluations, **_SLSQP}
            minimize(loss, chart.start, method="SLSQP", bounds=chart.limits, options=options)


def _within_reach(numbers: np.ndarray, limits: tuple[float, float]) -> np.ndarray:
    return np.minimum(np.maximum(numbers, limits[0]), limits[1])
