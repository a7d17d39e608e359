"""The numbers behind a phase diagram: which part of a rate wins at each point of a grid."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from ..errors import BoundkitError, unknown_name
from ..formulas.rate import Condition, Rate, rate
from ..formulas.reading.read import symbol_name
from ..formulas.tree import Symbol
from ..results import NOT_IN_JSON
from .algebra import exact, isolate, symbols_of
from .competing_terms import CompetingTerms

DiagramAxes: TypeAlias = Sequence[str] | Mapping[str, tuple[float, float] | None]

OUTSIDE = -1  # the assumptions fail, or a part has no value
_POINTS = 400
_LARGE, _SMALL = (1.0, 1e6), (1e-6, 1.0)


@dataclass(frozen=True)
class Phases:
    """`winner[row, column]` is the index of the part that wins at `y[row]` and `x[column]`."""

    ranges: Mapping[str, tuple[float, float]]
    at: Mapping[str, Rate]
    shares: tuple[float, ...]  # of the grid's points that are inside the assumptions
    x: np.ndarray = field(metadata=NOT_IN_JSON)
    y: np.ndarray = field(metadata=NOT_IN_JSON)
    winner: np.ndarray = field(metadata=NOT_IN_JSON)


def phases(
    formula: Rate,
    competing: CompetingTerms,
    given: Sequence[Condition],
    over: DiagramAxes,
    at: Mapping[str, Rate],
) -> Phases | None:
    """The grid of winners; None if no axes were given and not exactly two symbols are free."""
    known = list(dict.fromkeys(name for each in (formula, *given) for name in each.symbols))
    at = {_known(name, known): value for name, value in at.items()}
    needed = list(dict.fromkeys(name for entry in competing.entries for name in entry.symbols))
    equations = [Condition(Rate(Symbol(name)), "==", value) for name, value in at.items()]
    equations += [condition for condition in given if condition.sign == "=="]
    fixed = [*at, *_completed({}, equations)]
    varied = over or [name for name in needed if name not in fixed]
    try:
        return _grid(competing, given, _ranges(varied, known, at, given), at, equations)
    except BoundkitError:
        if over or at:
            raise
        return None


def _grid(
    competing: CompetingTerms,
    given: Sequence[Condition],
    ranges: dict[str, tuple[float, float]],
    at: Mapping[str, Rate],
    equations: Sequence[Condition],
) -> Phases:
    x, y = (np.geomspace(*limits, _POINTS) for limits in ranges.values())
    values = _completed(dict(zip(ranges, np.meshgrid(x, y), strict=True)), equations)
    missing = dict.fromkeys(
        n for entry in competing.entries for n in entry.symbols if n not in values
    )
    if missing:
        raise BoundkitError(f"The phase diagram needs a value for {', '.join(missing)} (--set).")
    inside = np.ones((_POINTS, _POINTS), dtype=bool)
    with np.errstate(all="ignore"):
        sizes = np.array([np.broadcast_to(e(**values), inside.shape) for e in competing.entries])
        for condition in given:
            loose = condition.hidden_constant and condition.sign == "=="
            if set(condition.symbols) <= set(values) and not loose:
                inside &= condition.holds(**values)
                if not inside.any():
                    raise BoundkitError(f"No point of the phase diagram meets {condition}.")
    inside &= ~np.isnan(sizes).any(axis=0)
    winner = np.where(inside, (np.argmin if competing.least_wins else np.argmax)(sizes, 0), OUTSIDE)
    shares = np.bincount(winner[inside], minlength=len(sizes)) / max(inside.sum(), 1)
    return Phases(ranges, at, tuple(map(float, shares)), x, y, winner)


def _ranges(
    over: DiagramAxes, known: Sequence[str], at: Mapping[str, Rate], given: Sequence[Condition]
) -> dict[str, tuple[float, float]]:
    asked = over if isinstance(over, Mapping) else dict.fromkeys(over)
    named = {_known(name, known): limits for name, limits in asked.items()}
    if isinstance(over, str) or len(named) != 2:
        listed = over if isinstance(over, str) else ", ".join(named) or "none"
        raise BoundkitError(f"A phase diagram varies two symbols (--over), but has {listed}.")
    for name, limits in named.items():
        if name in at:
            raise BoundkitError(f"'{name}' cannot both vary and have a value.")
        if limits is not None and not _is_range(limits):
            raise BoundkitError(f"The range of '{name}' must be 0 < low < high, not {limits!r}.")
    return {name: limits or _usual_range(name, given) for name, limits in named.items()}


def _is_range(limits: Any) -> bool:
    numbers = isinstance(limits, Sequence) and all(isinstance(each, Real) for each in limits)
    return numbers and len(limits) == 2 and 0 < limits[0] < limits[1] < math.inf


def _usual_range(name: str, given: Sequence[Condition]) -> tuple[float, float]:
    capped = any(c.symbols == (name,) and not c.holds(**{name: _LARGE[1]}) for c in given)
    return _SMALL if capped or name in ("epsilon", "delta") else _LARGE


def _completed(values: dict[str, Any], equations: Sequence[Condition]) -> dict[str, Any]:
    """Add every value that the equations determine."""
    for equation in equations:
        sides = exact(equation.left), exact(equation.right)
        unknown = [symbol for symbol in symbols_of(*sides) if str(symbol) not in values]
        value = isolate(unknown[0], *sides) if len(unknown) == 1 else None
        if value is not None:
            return _completed(values | {str(unknown[0]): rate(value)(**values)}, equations)
    return values


def _known(name: str, known: Sequence[str]) -> str:
    if symbol_name(name) not in known:
        raise BoundkitError(unknown_name("symbol", name, known))
    return symbol_name(name)
