"""Choose a curve's constant factors so that it meets exact assumptions such as n ≥ 2d."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import sympy

from ..clock import Clock
from .leading import Along
from .requirements import Miss, Requirement

_STEPS = (Fraction(2), Fraction(4), Fraction(3, 2), Fraction(32), Fraction(1024))
_Constants = tuple[Fraction, ...]


@dataclass(frozen=True)
class CurveFamily:
    """Curves that differ by a constant factor in front of each shape."""

    shapes: Mapping[Any, Any]
    derived: Mapping[Any, Any] = field(default_factory=dict)  # symbols that follow from those

    def curve(self, constants: _Constants) -> dict[Any, Any]:
        pairs = zip(self.shapes.items(), constants, strict=True)
        free = {symbol: sympy.Rational(constant) * shape for (symbol, shape), constant in pairs}
        return free | {symbol: value.xreplace(free) for symbol, value in self.derived.items()}

    def places(self, symbols: Sequence[Any]) -> list[int]:
        """Which constants these symbols depend on."""
        used = set().union(*(self.derived.get(symbol, symbol).free_symbols for symbol in symbols))
        return [place for place, symbol in enumerate(self.shapes) if symbol in used]


def fit(
    family: CurveFamily,
    requirements: Sequence[Requirement],
    start: Mapping[Any, Fraction],
    clock: Clock,
    *,
    steps: int,
) -> dict[Any, Any] | None:
    """A curve that meets every requirement, by best-first search that favours plain numbers."""
    places = [family.places(requirement.symbols) for requirement in requirements]
    judged: dict[tuple[int, _Constants], Miss | None] = {}

    def misses(constants: _Constants) -> list[tuple[int, Miss]]:
        clock.check()
        along, found = Along(family.curve(constants)), []
        for index, requirement in enumerate(requirements):
            key = index, tuple(constants[place] for place in places[index])
            if key not in judged:
                judged[key] = requirement.miss(along)
            if (miss := judged[key]) is not None:
                found.append((index, miss))
        return found

    queue: list[tuple[int, float, _Constants]] = []
    seen: set[_Constants] = set()
    candidates = [tuple(start.get(symbol, Fraction(1)) for symbol in family.shapes)]
    for _ in range(steps):
        for constants in sorted(
            set(candidates) - seen, key=lambda each: (_description_length(each), each)
        ):
            seen.add(constants)
            found = misses(constants)
            if not found:
                return family.curve(constants)
            if not any(miss.hopeless for _, miss in found):
                heapq.heappush(queue, (len(found), _description_length(constants), constants))
        if not queue:
            return None
        best = heapq.heappop(queue)[2]
        index, miss = misses(best)[0]
        candidates = list(_neighbours(best, places[index], miss))
    return None


def _neighbours(constants: _Constants, places: Sequence[int], miss: Miss) -> Iterator[_Constants]:
    factors = list(_STEPS)
    if miss.factor is not None and 1 < miss.factor < 1e100:
        exact = Fraction(miss.factor).limit_denominator(10**6)
        roots = [Fraction(math.ceil(miss.factor**power)) for power in (0.5, 1, 2)]
        factors = [
            Fraction(2),
            *roots,
            2 * roots[1],
            *([exact] if exact.denominator < 10**4 else []),
        ]
    elif miss.factor == 1:
        factors += [Fraction(11, 10), Fraction(1001, 1000)]
    for place, factor, direction in itertools.product(places, factors, (1, -1)):
        yield (*constants[:place], constants[place] * factor**direction, *constants[place + 1 :])


def _description_length(constants: _Constants) -> float:
    return sum(math.log(each.numerator) + 1.1 * math.log(each.denominator) for each in constants)
