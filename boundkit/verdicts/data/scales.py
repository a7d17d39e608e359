"""The change of variable under which a rate is a power of an axis.

Usually that is none, and the coordinate is log(x). Near a pole p of the bound it is log|p - x|.
Where the bound is geometric in x, such as 0.9^x, it is a multiple of x.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from ...display.blocks import number
from ...formulas.rate import Rate
from ...formulas.tree import ONE, Apply, Node, Number, Symbol, apply, is_a, symbols_of, walk
from ..thresholds import GEOMETRIC_BEND, GEOMETRIC_SPAN, MIN_LEVELS, MIN_SPAN, POLE_REACH
from .arrays import Floats

MAX_PROBES = 64
NEAREST = 1e-15  # no step goes closer to a pole than this
_GROWING_LIKE_EXP = ("exp", "sinh", "cosh", "factorial", "binomial")


@dataclass(frozen=True)
class LogScale:
    """The coordinate is the log of a size, which is x itself."""

    @property
    def orientation(self) -> int:
        """-1 if the size shrinks as x grows."""
        return 1

    def coordinate(self, values: Floats) -> Floats:
        return np.log(np.where(values > 0, values, np.nan))

    def moved(self, values: Floats, step: Floats | float) -> Floats:
        return values * np.exp(step)

    def size(self, name: str) -> Node:
        return Symbol(name)

    def label(self, name: str) -> str:
        return name


@dataclass(frozen=True)
class PoleScale(LogScale):
    """The size is the distance from a pole; or that distance over x, if x also nears zero."""

    pole: float
    side: int  # +1 if the levels lie above the pole
    over_x: bool = False

    @property
    def orientation(self) -> int:
        return self.side

    def coordinate(self, values: Floats) -> Floats:
        logs = super().coordinate(self.side * (values - self.pole))
        return logs - super().coordinate(values) if self.over_x else logs

    def moved(self, values: Floats, step: Floats | float) -> Floats:
        size = np.maximum(np.exp(self.coordinate(values) + step), NEAREST)
        return self.pole / (1 + size) if self.over_x else self.pole + self.side * size

    def size(self, name: str) -> Node:
        larger, smaller = (Symbol(name), Number(f"{self.pole:.12g}"))[:: self.side]
        distance = apply("add", larger, apply("neg", smaller))
        return apply("div", distance, Symbol(name)) if self.over_x else distance

    def label(self, name: str) -> str:
        larger, smaller = (name, number(self.pole, 6))[:: self.side]
        distance = f"({larger} - {smaller})"
        return f"({distance}/{name})" if self.over_x else distance


@dataclass(frozen=True)
class StepScale(LogScale):
    """The size is exp(unit * x), so that a rate per step is a power of it."""

    unit: float

    def coordinate(self, values: Floats) -> Floats:
        return self.unit * values

    def moved(self, values: Floats, step: Floats | float) -> Floats:
        return values + step / self.unit

    def size(self, name: str) -> Node:
        return apply("exp", apply("mul", Number(f"{self.unit:.4g}"), Symbol(name)))

    def label(self, name: str) -> str:
        return f"exp({self.unit:.3g}*{name})"


def scale_for(name: str, levels: Floats, rate: Rate, columns: Mapping[str, Floats]) -> LogScale:
    """The scale of the axis `name`, with these sorted levels, on which to test `rate`."""
    if name not in rate.symbols or not set(rate.symbols) <= set(columns):
        return LogScale()
    tree = rate.expanded()._tree
    used = {symbol: columns[symbol] for symbol in rate.symbols}
    if any(name in symbols_of(node) for node in _exponents(tree)):
        geometric = _step_scale(name, levels, rate, used)
        if geometric is not None:
            return geometric
    poles = (_pole_scale(name, levels, rate, part, used) for part in _differences(tree))
    return next((pole for pole in poles if pole is not None), LogScale())


def _exponents(tree: Node) -> Iterator[Node]:
    for node in walk(tree):
        if isinstance(node, Apply) and is_a(node, "pow", *_GROWING_LIKE_EXP):
            yield node.arguments[1] if is_a(node, "pow") else node


def _step_scale(
    name: str, levels: Floats, rate: Rate, columns: Mapping[str, Floats]
) -> StepScale | None:
    """Geometric, if at the far end the bound's log-log slope grows as x does."""
    rows = np.linspace(0, len(columns[name]) - 1, MAX_PROBES).astype(int)
    held = {symbol: column[rows, None] for symbol, column in columns.items()}
    low, high = levels[0], levels[-1]

    def log_bound(values: Floats) -> Floats:
        return np.log(rate(**held | {name: values}) + np.zeros((MAX_PROBES, 1)))

    # Far out the bound may leave the range of floats, so each probe ends where it has a value.
    ends = high / 2.0 ** np.arange(20)
    finite = np.isfinite(log_bound(ends[None]))
    logs = log_bound(ends[finite.argmax(axis=1), None] * np.array([0.45, 0.5, 0.9, 1]))
    bends = np.diff(logs[:, 2:]) / np.diff(logs[:, :2])
    if low < 0 or np.mean(bends >= GEOMETRIC_BEND) <= 0.5:
        return None
    changes = np.abs(logs[:, 3] - logs[:, 1]) * 2 * (high - low) / ends[finite.argmax(axis=1)]
    change = float(np.fmax.reduce(changes))
    if not change >= MIN_SPAN / 2:
        return None
    return StepScale(float(np.clip(change, *GEOMETRIC_SPAN) / (high - low)))


def _differences(tree: Node) -> Iterator[Rate]:
    """The parts of a formula that can be zero at a positive value of a symbol."""
    for node in walk(tree):
        if isinstance(node, Apply) and is_a(node, "log", "ln"):
            yield Rate(apply("add", node.arguments[0], apply("neg", ONE)))
        elif isinstance(node, Apply) and any(is_a(term, "neg") for term in node.arguments):
            yield Rate(node)


def _pole_scale(
    name: str, levels: Floats, rate: Rate, part: Rate, columns: Mapping[str, Floats]
) -> PoleScale | None:
    """Around the zero of `part`, if the levels crowd toward it and the bound is singular there."""
    others = [symbol for symbol in part.symbols if symbol != name]
    if name not in part.symbols or any(np.ptp(columns[symbol]) for symbol in others):
        return None
    held = {symbol: column[0] for symbol, column in columns.items()}
    pole = _zero_near(lambda x: part(**held | {name: x}), levels)
    levels = levels[levels != pole]
    side = 1 if pole < levels[0] else -1
    distances = side * (levels - pole)
    whole = (levels == levels.round()).all()
    if whole or not (pole > 0 and 0 < distances.min() <= POLE_REACH * pole):
        return None
    near = distances[distances <= (pole if side > 0 else 0.75 * pole)]
    closer = np.log(rate(**held | {name: pole * (1 + side * np.array([1e-4, 1e-9]))}))
    singular = not abs(closer[1] - closer[0]) < 0.1
    if not singular or len(near) < MIN_LEVELS or np.ptp(np.log(distances)) < MIN_SPAN / 2:
        return None
    return PoleScale(pole, side, side < 0 and 0 < levels[0] <= pole / 2 * math.exp(-MIN_SPAN))


def _zero_near(function: Callable[[Floats], Floats], levels: Floats) -> float:
    """By Newton's method, from the end at which the function is smaller."""
    ends = levels[[0, -1]]
    x = ends[np.nan_to_num(np.abs(function(ends)), nan=np.inf).argmin()]
    for _ in range(12):
        here, nudged = function(x * np.array([1, 1 - 1e-7]))
        x -= here * 1e-7 * x / (here - nudged) if here else 0
    return float(f"{x:.12g}")
