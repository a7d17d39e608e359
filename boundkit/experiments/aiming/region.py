"""The settings that an experiment may visit beyond its declared ones, evaluated in bulk.

A position is a row of numbers from 0 to 1, one for each axis, on a log scale over its range
and its reach.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ...errors import ExperimentError
from ...formulas.rate import Rate
from ...statements.checks import Experiment
from ...statements.parameters import Axis
from ...verdicts.data.arrays import DECADE, Floats, Mask
from ...verdicts.stronger.readings import Readings
from ...verdicts.thresholds import DOUBLE_FLOOR
from ..plan import Design, Point, complete, derivation_order, numbers_of
from ..trials import MOST_TRIALS_FOR_A_TAIL, USUAL_TRIALS, tail_events
from .power_laws import PowerLaws

Values = dict[str, Floats]

SHORTEST_MOVE = 0.85 * DECADE  # a shorter range cannot tell a power from a transient
FEWEST_LISTED_LEVELS = 4  # for a list of values to be followed as a range
COST_HEADROOM = 4  # times the dearest declared point
FREE_MEMORY = 300e6  # bytes that a point may take in any case, given a cost or a reach
DIGITS = 3  # of an aimed setting


class AllowedRegion:
    """The ranges and reach of the axes, cut by the hypotheses and by what is affordable."""

    def __init__(self, experiment: Experiment, design: Design, readings: Readings) -> None:
        self.experiment, self.design = experiment, design
        self.axes = {name: axis for name, axis in design.axes.items() if np.ptp(_extent(axis))}
        self.low, high = np.log([_extent(axis) for axis in self.axes.values()]).reshape(-1, 2).T
        self.span = high - self.low
        self.grows = np.array([1 in axis.open_ends for axis in self.axes.values()])
        self.shrinks = np.array([-1 in axis.open_ends for axis in self.axes.values()])
        self.reaches = np.array([axis.reach is not None for axis in self.axes.values()])
        stepped = [a.listed and len(a.levels) < FEWEST_LISTED_LEVELS for a in self.axes.values()]
        self.movable = (self.span >= SHORTEST_MOVE) & ~np.array(stepped, dtype=bool)
        self.base = self.position({name: axis.centre for name, axis in self.axes.items()})
        self._order = derivation_order(experiment)
        self._power_laws = PowerLaws.fitted(experiment, list(self.axes), readings)
        declared = self.values_at(design.points)
        self._declared_work = np.array([work.sum() for work in self.work(declared)])
        self._ceilings = [float(np.max(size)) * (1 + 1e-9) for size in self._sizes(declared)]
        self._least_bound = self._above_rounding(declared, readings)
        self._rarest = min(
            np.min(self._tail(declared)), tail_events(experiment) / MOST_TRIALS_FOR_A_TAIL
        )
        if experiment.cost is not None:
            self._ceilings[0] *= COST_HEADROOM
        if experiment.memory is not None and (experiment.cost or self.reaches.any()):
            self._ceilings[-1] = max(self._ceilings[-1], FREE_MEMORY)

    @property
    def is_open(self) -> bool:
        """Whether it holds any direction or range besides the declared sweep."""
        return bool(self.reaches.any()) or len(self.axes) > 1

    def point(self, setting: Mapping[str, float]) -> Point:
        """The complete point with these values of the axes."""
        axes = self.design.axes.items()
        typed = {n: round(setting[n]) if axis.whole else float(setting[n]) for n, axis in axes}
        return complete(self.experiment, self._order, typed)

    def position(self, setting: Mapping[str, float | Floats]) -> Floats:
        with np.errstate(divide="ignore"):
            logs = np.log(np.array([setting[name] for name in self.axes], dtype=float)).T
        return np.clip((logs - self.low) / self.span, 0, 1)

    def values(self, positions: Floats, *, allowed_only: bool = True) -> Values:
        """Every symbol at these positions. Without `allowed_only`, they may leave the ranges."""
        raw = np.exp(self.low + self.span * positions)
        values: Values = {}
        for index, (name, axis) in enumerate(self.axes.items()):
            values[name] = _snapped(axis, raw[..., index]) if allowed_only else raw[..., index]
        values = numbers_of(self.design.points[0]) | self._power_laws.at(values) | values  # pyright: ignore[reportAssignmentType]
        for name, derived in self._order:
            if isinstance(derived.compute, Rate):
                value = derived.compute(**values)
                values[name] = np.ceil(value * (1 - 1e-13)) if derived.whole else value
        return values

    def values_at(self, points: Sequence[Point]) -> Values:
        rows = [numbers_of(point) for point in points]
        known = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        return self._power_laws.at(known) | known

    def points(self, positions: Floats) -> list[Point] | None:
        """The complete settings at these positions, or None if one of them is not allowed."""
        values, first = self.values(positions), self.design.points[0]
        settings = [
            dict(first)
            | {name: _typed(axis, values[name][row]) for name, axis in self.axes.items()}
            for row in range(len(positions))
        ]
        try:
            points = [self.point(setting) for setting in settings]
        except ExperimentError:
            return None
        return points if self.admits(points).all() else None

    def furthest(self, name: str) -> float:
        """How far toward its reach one axis is affordable, with the others at their bases."""
        axis = self.axes[name]
        assert axis.reach is not None
        end = axis.high if axis.reach > axis.centre else axis.low
        levels = np.geomspace(float(end), float(axis.reach), 200)
        held = {other: np.full(len(levels), each.centre) for other, each in self.axes.items()}
        values = self.values(self.position(held | {name: levels}))
        count = int(np.cumprod(self.affords(values) & (levels > 0)).sum())
        return _typed(axis, values[name][max(count - 1, 0)])

    def admits(self, points: Sequence[Point]) -> Mask:
        values = self.values_at(points)
        return self.allows(values) & np.ones(len(points), dtype=bool)

    def inside_hypotheses(self, values: Values) -> Mask:
        inside = np.True_
        for hypothesis in self.experiment.statement.hypotheses:
            if hypothesis not in self.design.unchecked:
                inside = inside & hypothesis.condition.holds(**values)
        return np.asarray(inside)

    def affords(self, values: Values) -> Mask:
        fits = self._tail(values) >= self._rarest * (1 - 1e-6)  # or no quantile could be seen
        for size, ceiling in zip(self._sizes(values), self._ceilings, strict=True):
            fits = fits & (size <= ceiling)
        return np.asarray(fits)

    def allows(self, values: Values) -> Mask:
        """Inside the hypotheses, affordable, and with a bound and a probability that make sense."""
        statement = self.experiment.statement
        limit = statement.bound().rate(**values)
        sound = (limit > self._least_bound) & (limit < np.inf)
        if statement.probability is not None:
            chance = statement.probability(**values)
            sound = sound & (chance > 0) & (chance <= 1)
        return sound & self.inside_hypotheses(values) & self.affords(values)

    def work(self, values: Values) -> list[Floats]:
        """What a round at each setting costs, by every measure that might be the true one."""
        trials = self._trials(values) * np.ones(
            np.broadcast_shapes(*map(np.shape, values.values()))
        )
        if self.experiment.cost is not None:
            return [trials * self.experiment.cost(**values)]
        return [trials, trials * self._sizes(values)[0]]

    def share_of_work(self, values: Values) -> Floats:
        """Each setting's work, as a share of the whole declared sweep's."""
        shares = zip(self.work(values), self._declared_work, strict=True)
        return np.maximum.reduce([work / whole for work, whole in shares])

    def _above_rounding(self, declared: Values, readings: Readings) -> float:
        """How small the bound may get before a measurement would show only its own rounding."""
        bound = self.experiment.statement.bound()
        every, judged = np.atleast_1d(bound.rate(**declared)), readings.limits(bound.rate)
        least = float(np.min(judged[judged > 0], initial=np.inf)) * (1 - 1e-6)
        if set(bound.rate.symbols).isdisjoint(self._power_laws.laws) and np.any(
            every[every > 0] < least
        ):
            return least  # the verdict set the rest aside as a floor
        return 0.0 if bound.constant is None else min(least, DOUBLE_FLOOR)

    def _tail(self, values: Values) -> Floats:
        """How often the claim may fail; 1 where that asks for no more trials than usual."""
        chance = self.experiment.statement.probability
        if chance is None or self.experiment.exact:
            return np.ones(())
        return np.where(chance(**values) < 1, 1 - chance(**values), 1)

    def _trials(self, values: Values) -> Floats:
        usual = self.experiment.trials or USUAL_TRIALS
        needed = tail_events(self.experiment) / self._tail(values)
        return np.clip(needed, usual, max(usual, MOST_TRIALS_FOR_A_TAIL))

    def _sizes(self, values: Values) -> list[Floats]:
        """What no aimed point may have more of than the declared points: cost, or else sizes."""
        experiment = self.experiment
        memory = [] if experiment.memory is None else [experiment.memory(**values)]
        if experiment.cost is not None:
            return [experiment.cost(**values), *memory]
        free = {name for name, axis in self.axes.items() if axis.reach is not None}
        for name, derived in self._order:
            free |= {name} if free & set(derived.needs) else set()
        first = self.design.points[0]
        whole = [n for n, axis in self.axes.items() if axis.whole]
        large = [n for n, axis in self.axes.items() if axis.low >= 1]
        derived = [n for n, item in self._order if item.whole or isinstance(first[n], int)]
        products = []
        for names in ([*large, *derived], whole, large, [*whole, *derived], list(self.axes)):
            product = np.float64(1)
            for name in (name for name in names if name not in free):
                product = product * np.maximum(values[name], 1)
            products.append(product)
        return [*products, *memory]


def _extent(axis: Axis) -> tuple[float, float]:
    ends = [level for level in (*axis.levels, axis.reach) if level]
    return float(min(ends)), float(max(ends))


def _snapped(axis: Axis, raw: Floats) -> Floats:
    """The nearest values that the axis may take, kept short so that they can be read and typed."""
    if axis.listed:
        levels = np.array([level for level in axis.levels if level > 0], dtype=float)
        return levels[np.searchsorted(np.sqrt(levels[1:] * levels[:-1]), raw)]
    unit = 10 ** (np.floor(np.log10(raw)) - (DIGITS - 1))
    unit = np.maximum(unit, 1) if axis.whole else unit
    low, high = _extent(axis)
    rounded = np.where(raw > high * (1 - 1e-9), high, np.round(raw / unit) * unit)
    return np.where(raw < low * (1 + 1e-9), low, np.minimum(np.maximum(rounded, low), high))


def _typed(axis: Axis, value: float) -> float:
    if axis.listed or value in _extent(axis):
        return round(value) if axis.whole else float(value)
    return round(float(f"{value:.{DIGITS}g}")) if axis.whole else float(f"{value:.{DIGITS}g}")
