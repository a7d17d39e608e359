"""The search for a point inside the assumptions, and for a curve that refutes a comparison."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy

from ..algebra import exponentials, has_exponential, symbols_of
from ..clock import Clock
from ..domain import Domain, Question, ask
from ..proving.certificate import Clause
from ..proving.forms import ONE, Form, at_most, either, is_broken, order_of, value_at
from ..proving.search import Open
from ..proving.sign_cases import SignCase, sign_cases
from .constants import CurveFamily, fit
from .leading import Along, T
from .requirements import Requirement, diverges, inside, positive, tends_to_zero
from .shapes import families

_GUESSES = 400


@dataclass(frozen=True)
class FeasiblePoint:
    """Values that meet the assumptions, which shows that they are not contradictory."""

    values: Mapping[Any, Fraction]
    any_constant: bool  # the hidden constants could not all be 1


def find_point(domain: Domain, clock: Clock, *, steps: int = 40) -> FeasiblePoint | None:
    family = CurveFamily(dict.fromkeys(domain.symbols, sympy.S.One))
    hidden = any(assumption.hidden for assumption in domain.assumptions)
    for any_constant in (False, True) if hidden else (False,):
        requirements = [inside(each, any_constant=any_constant) for each in domain.assumptions]
        for start in itertools.chain([{}], _relaxed_points(domain, clock)):
            found = fit(family, requirements, start, clock, steps=steps)
            if found is not None:
                plain = _rounded(found, requirements) if start else found
                return FeasiblePoint(
                    {s: Fraction(v.p, v.q) for s, v in plain.items()}, any_constant
                )
    return None


def _rounded(values: dict[Any, Any], requirements: Sequence[Requirement]) -> dict[Any, Any]:
    """Plainer numbers wherever they will do, such as 2 for 93/50: curves start from these."""
    for symbol, value in list(values.items()) * 2:
        unit = sympy.Integer(10) ** math.floor(math.log10(value))
        affected = [each for each in requirements if symbol in each.symbols]
        for plain in (1, 2, sympy.S.Half, unit, unit * 10, unit * math.ceil(value / unit)):
            trial = values | {symbol: sympy.Rational(plain)}
            if not any(each.miss(Along(trial)) for each in affected):
                values = trial
                break
    return values


def _relaxed_points(domain: Domain, clock: Clock) -> Iterator[dict[Any, Fraction]]:
    """Points that nearly meet the assumptions, from the prover's own linear programs."""
    for sign_case in sign_cases(ask(sympy.S.One, sympy.S.One, domain), clock):
        found = sign_case.translate.knowledge.explore() if isinstance(sign_case, SignCase) else None
        if isinstance(found, Open):
            logs = {s: found.model.get(s, 0) / found.model[sympy.E] for s in domain.symbols}
            if all(abs(log) < 500 for log in logs.values()):
                yield {s: Fraction(f"{math.exp(log):.2e}") for s, log in logs.items()}


class Refuter:
    def __init__(self, question: Question, point: FeasiblePoint, clock: Clock) -> None:
        self._question, self._point, self._clock = question, point, clock
        self._inside = [
            inside(assumption, any_constant=point.any_constant)
            for assumption in question.domain.assumptions
        ]
        self._inside += [tends_to_zero(each) for each in question.domain.assumptions if each.limit]

    def from_prover(self, sign_case: SignCase) -> dict[Any, Any] | None:
        """A curve through the case that the prover could not close."""
        goal = diverges(self._question, by_sign=False)
        # Exponentials make the prover's points costly, and one moving symbol often suffices.
        is_costly = any(map(has_exponential, self._question.expressions))
        if is_costly and (curve := self.along_one_symbol()) is not None:
            return curve
        for point in _open_points(sign_case):
            for family in families(sign_case, point):
                if (curve := self._fit(family, goal, steps=30)) is not None:
                    return curve
        return None

    def along_one_symbol(self) -> dict[Any, Any] | None:
        """A curve on which a single symbol tends to zero or to infinity."""
        goal = diverges(self._question, by_sign=False)
        simple = itertools.islice(self._simple_families(), 1, 2 * len(self._question.symbols) + 1)
        return next(filter(None, (self._fit(family, goal, steps=1) for family in simple)), None)

    def along_the_diagonal(self) -> dict[Any, Any] | None:
        """A curve on which all symbols grow alike."""
        diagonal = CurveFamily(dict.fromkeys(self._question.symbols, T))
        return self._fit(diagonal, diverges(self._question, by_sign=False), steps=1)

    def by_guessing(self) -> dict[Any, Any] | None:
        """A fixed point, or a simple curve on which few symbols move."""
        goal = diverges(self._question, by_sign=True)
        for index, family in enumerate(itertools.islice(self._simple_families(), _GUESSES)):
            if (curve := self._fit(family, goal, steps=2 if index else 30)) is not None:
                return curve
        return None

    def _simple_families(self) -> Iterator[CurveFamily]:
        symbols = self._question.symbols
        still = dict.fromkeys(symbols, sympy.S.One)
        for count in range(len(symbols) + 1):
            motions = (T, 1 / T, T**2, T**-2, sympy.log(T)) if count > 1 else (T, 1 / T)
            for moving in itertools.combinations(symbols, count):
                for shapes in itertools.product(motions, repeat=count):
                    yield CurveFamily(still | dict(zip(moving, shapes, strict=True)))

    def _fit(self, family: CurveFamily, goal: Requirement, *, steps: int) -> dict[Any, Any] | None:
        requirements = [*map(positive, family.derived), *self._inside, goal]
        start = {s: v for s, v in self._point.values.items() if family.shapes.get(s) == 1}
        curve = fit(family, requirements, start, self._clock, steps=steps)
        return None if curve is None or self._rests_on_a_constant(curve) else curve

    def _rests_on_a_constant(self, curve: Mapping[Any, Any]) -> bool:
        """n ≳ log(1/delta) may mean a large enough constant, and exp(-n) feels that constant."""
        raised = exponentials(self._question.left / self._question.right)
        if all(curve[symbol].is_number for symbol in symbols_of(*raised)):
            return False
        along = Along(curve)
        return any(
            along(each.small).outgrows(along(each.big)) == 0
            for each in self._question.domain.assumptions
            if each.hidden and not (each.two_sided or each.limit)
        )


def _open_points(sign_case: SignCase) -> Iterator[Open]:
    """Several points that the prover cannot exclude, those that make plain curves first."""
    logs = sign_case.translate.knowledge.logarithms
    values = [order_of(each.value) for each in logs]
    clear_of_one = [
        _preference(at_most(ONE, y))
        for y, each in zip(values, logs, strict=True)
        if not (each.exponential or (each.expr - 1).is_positive)
    ]
    bounded = [_preference(at_most(y, ONE)) for y in values]
    alike = [
        either("a preference", at_most(a, b), at_most(b, ONE))
        for a, b in itertools.permutations(values, 2)
    ]
    found = _open_points_preferring(sign_case, [*([w] for w in (*clear_of_one, *bounded)), alike])
    yield from found[-1:]
    yield from found[:1] if len(found) > 1 else []
    for symbol, direction in itertools.product(sign_case.question.symbols, (1, -1)):
        preference = _preference(at_most(Form.of(symbol) * direction, ONE))
        if value_at(Form.of(symbol), found[-1].model) * direction > 0:
            yield from _open_points_preferring(sign_case, [[preference]])[1:]


def _preference(inequality: Any) -> Clause:
    return either("a preference", inequality)


def _open_points_preferring(sign_case: SignCase, preferences: list[list[Clause]]) -> list[Open]:
    """Models of the open case, as each preference is added in turn if it can be met."""
    granted: list[Clause] = []
    found: list[Open] = []
    for preference in ([], *preferences):
        if found and not any(is_broken(fact, found[-1].model) for fact in preference):
            granted += preference
        elif isinstance(outcome := sign_case.attempt(*granted, *preference), Open):
            granted += preference
            found.append(outcome)
    return found
