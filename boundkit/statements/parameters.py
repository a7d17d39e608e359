"""What an experiment's parameter can be: swept, listed, derived from others, fixed, or sought."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from ..arguments import is_number
from ..errors import BoundkitError, unknown_name
from ..formulas.keywords import argument_name, parameter_name
from ..formulas.rate import Rate, rate
from ..spaces.space import Space

Toward = Literal["up", "down", "both"]
_OPEN_ENDS = {"up": (1,), "down": (-1,), "both": (1, -1)}
DEFAULT_LEVELS = 7
MOST_LEVELS = 100_000


@dataclass(frozen=True)
class Axis:
    """A parameter that takes several values."""

    levels: tuple[float, ...]
    listed: bool = False  # only these very values are allowed, none in between
    base: float | None = None
    toward: Toward | None = None
    reach: float | None = None
    whole: bool = False

    @property
    def low(self) -> float:
        return self.levels[0]

    @property
    def high(self) -> float:
        return self.levels[-1]

    @property
    def centre(self) -> float:
        """Where the axis rests while another is swept."""
        return self.levels[len(self.levels) // 2] if self.base is None else self.base

    @property
    def open_ends(self) -> tuple[int, ...]:
        default = "up" if self.low >= 1 else "down" if self.high <= 1 else "both"
        return _OPEN_ENDS[self.toward or default]

    def nearest(self, value: float) -> float:
        """The allowed value closest to this one."""
        if self.listed:
            return min(self.levels, key=lambda level: abs(level - value) / (level + value))
        # Rounding keeps settings readable, and equal across platforms.
        return max(1, round(value)) if self.whole else float(f"{value:.4g}")

    def spread_to(self, end: float) -> "Axis":
        """The axis with one end moved outward, and its levels spread evenly again."""
        low, high = min(self.low, end), max(self.high, end)
        if (low, high) == (self.low, self.high):
            return self
        count = max(len(self.levels), DEFAULT_LEVELS)
        inner = map(self.nearest, sweep(low, high, levels=count).levels[1:-1])
        return replace(self, levels=tuple(sorted({low, *inner, high})), base=self.centre)


@dataclass(frozen=True)
class Derived:
    """A parameter computed from others."""

    compute: Callable[..., Any]
    needs: tuple[str, ...]
    text: str
    whole: bool = False

    def at(self, point: Mapping[str, Any]) -> float:
        value = float(self.compute(**{argument_name(name): point[name] for name in self.needs}))
        if not math.isfinite(value):
            raise ArithmeticError(f"it comes to {value}")
        # Up, since sizes are mostly derived to meet a hypothesis; but 4*16^1.5 is 256, not 257.
        nearest = round(value)
        fits = self.whole or abs(value) < 2**63  # NumPy cannot take the root of a larger int
        if fits and abs(value - nearest) <= 1e-13 * abs(value):
            return nearest
        return math.ceil(value) if self.whole else value


@dataclass(frozen=True)
class Fixed:
    """A parameter that keeps one value, which may be any object."""

    value: Any


@dataclass(frozen=True)
class Sought:
    """A parameter whose value is sought in a space: the instance that is worst for the bound."""

    space: Space


Parameter = Axis | Derived | Fixed | Sought


def sweep(
    low: float,
    high: float,
    *,
    levels: int = DEFAULT_LEVELS,
    base: float | None = None,
    toward: Toward | None = None,
    reach: float | None = None,
) -> Axis:
    """Sweep an experiment's parameter from `low` to `high` on a log scale.

    The values are whole numbers if the experiment annotates the parameter as `int`, or has no
    annotation for it and both ends are whole.

    Args:
        low: The smallest value, above 0.
        high: The largest value.
        levels: How many values.
        base: Where it rests while another parameter is swept. By default, the middle.
        toward: Where the claim must keep holding. By default values of 1 and above go "up",
            values of 1 and below go "down", and a range across 1 goes "both" ways.
        reach: A value beyond the range up to which the experiment is cheap to run. Aimed rays
            go there, and so does the sweep if the ratio rises. Without it the range is never left.
    """
    if not (is_number(low) and is_number(high) and 0 < low < high < math.inf):
        raise BoundkitError(f"A sweep needs 0 < low < high, but got {low!r} and {high!r}.")
    if not isinstance(levels, int) or levels < 2:
        raise BoundkitError(f"A sweep needs at least 2 levels, but got {levels!r}.")
    if levels > MOST_LEVELS:
        raise BoundkitError(f"A sweep has at most {MOST_LEVELS:,} levels, but got {levels:,}.")
    if toward is not None and toward not in _OPEN_ENDS:
        raise BoundkitError(unknown_name("direction", str(toward), _OPEN_ENDS))
    if base is not None and not (is_number(base) and low <= base <= high):
        raise BoundkitError(f"The base {base} lies outside the sweep from {low} to {high}.")
    if reach is not None and (not is_number(reach) or reach <= 0 or low < reach < high):
        raise BoundkitError(f"The reach {reach} must be positive and outside {low} to {high}.")
    inner = (float(f"{level:.4g}") for level in np.geomspace(float(low), float(high), levels)[1:-1])
    steps = {low, high, *(level for level in inner if low < level < high)}
    return Axis(tuple(sorted(steps)), base=base, toward=toward, reach=reach)


def as_parameter(name: str, given: Any, annotation: str) -> Parameter:
    """Read one declared parameter. `annotation` is the experiment's type name for it, or ""."""
    if isinstance(given, list | tuple | range | np.ndarray) and np.ndim(given) == 1:
        given = _listed(name, list(given))
    if isinstance(given, Axis):
        return _typed_axis(name, given, annotation)
    if isinstance(given, Space) and not annotation.endswith("Space"):
        return Sought(given)
    if isinstance(given, Rate) or (isinstance(given, str) and annotation != "str"):
        formula = rate(given)
        return Derived(formula, formula.symbols, str(formula), annotation == "int")
    if callable(given) and not annotation.startswith("Callable"):
        needs = tuple(map(parameter_name, inspect.signature(given).parameters))
        return Derived(given, needs, f"a function of {', '.join(needs)}", annotation == "int")
    return Fixed(_typed_number(name, given, annotation) if is_number(given) else given)


def split_sought(
    declared: Mapping[str, Parameter],
) -> tuple[dict[str, Parameter], dict[str, Sought | Derived]]:
    """Those that a setting fixes; and the spaces, each followed by what it lets be derived."""
    late = {name for name, item in declared.items() if isinstance(item, Sought)}
    derived = {name: item for name, item in declared.items() if isinstance(item, Derived)}
    while more := {name for name, item in derived.items() if late & set(item.needs)} - late:
        late |= more
    sought: dict[str, Sought | Derived] = {}
    for name, item in declared.items():
        sought |= {name: item} if isinstance(item, Sought) else {}
        while ready := {
            name: item
            for name, item in derived.items()
            if name in late - sought.keys() and late & set(item.needs) <= sought.keys()
        }:
            sought |= ready
    if circle := sorted(late - sought.keys()):
        raise BoundkitError(f"These parameters derive from each other: {', '.join(circle)}.")
    return {name: item for name, item in declared.items() if name not in late}, sought


def _listed(name: str, values: list[Any]) -> Any:
    if not values or not all(is_number(value) and 0 <= value < math.inf for value in values):
        raise BoundkitError(
            f"The values of '{name}' must be finite numbers from 0 up, but are {values!r}. "
            "To try several kinds of setting, declare an experiment for each."
        )
    levels = tuple(sorted(set(values)))
    return levels[0] if len(levels) == 1 else Axis(levels, listed=True)


def _typed_axis(name: str, axis: Axis, annotation: str) -> Axis:
    given = axis.levels if axis.listed else (axis.low, axis.high)
    whole = annotation == "int" or (not annotation and all(float(v).is_integer() for v in given))
    if not whole:
        return replace(axis, levels=tuple(map(float, axis.levels)))
    for value in given:
        _typed_number(name, value, "int")
    levels = tuple(sorted({round(level) for level in axis.levels}))
    base = None if axis.base is None else round(axis.base)
    return replace(axis, levels=levels, base=base, whole=True)


def _typed_number(name: str, value: Any, annotation: str) -> float:
    whole = float(value).is_integer()
    if annotation == "int" and not whole:
        raise BoundkitError(f"'{name}' is a whole number, so it cannot be {value}.")
    return int(value) if whole and annotation != "float" else float(value)
