"""Curves in a lemma's coordinates, along which a ratio may grow without bound."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from ..evaluating.exact import as_fraction
from ..evaluating.reals import Real
from ..premises.setting import Setting, Slot
from .draws import draw, tidy, units
from .explore import Survey, polish
from .witness import to_digits

_RANDOM_CURVES = 60
_MOST_POLISH_STEPS, _EFFORT_A_POLISH_STEP = 150, 4000
_TIDY_EFFORT = 100_000
_MOST_DESCRIBED = 4  # variables of a family


@dataclass(frozen=True)
class CoordinateCurve:
    """anchor·t^powers + offset/t, in coordinates."""

    anchor: Any
    powers: Any
    offset: Any

    def at(self, decades: Any) -> Any:
        decades = np.reshape(decades, (-1, 1)) * 1.0
        return self.anchor * 10 ** (self.powers * decades) + self.offset * 10**-decades

    def exactly_at(self, decade: int) -> Any:
        def entry(anchor: float, power: float, offset: float) -> Real:
            scale = Fraction(10) ** round(power * decade)
            return Real(as_fraction(anchor) * scale + as_fraction(offset) / 10**decade)

        return np.frompyfunc(entry, 3, 1)(self.anchor, self.powers, self.offset)


def ordinary_points(survey: Survey, rng: np.random.Generator) -> Any:
    """Round coordinates, none beyond 10 or, unless it is 0, below 0.1."""
    points = to_digits(draw(survey.arena.setting, 300, rng), 1)
    return points[(np.abs(np.log10(np.abs(points) + (points == 0))) <= 1).all(1)]


def curves_of(
    survey: Survey, ordinary: Any, effort: float, rng: np.random.Generator
) -> Iterator[CoordinateCurve]:
    """The simplest first: powers of t through ordinary points, then lines into the worst points."""
    setting, held = survey.arena.setting, survey.arena.link.assertion.constant_depends_on
    slots = [slot for slot in setting.slots if slot.variable.name not in held]
    movable = np.zeros(setting.width)
    for slot in slots:
        movable[slot.columns] = 1
    scores = survey.arena.assess(ordinary).score()
    bases = [ordinary[0], *ordinary[np.argsort(-scores)[:2]], rng.standard_normal(setting.width)]

    def by_variable(powers: Any) -> Any:
        each = np.zeros(setting.width)
        for slot, power in zip(slots, powers, strict=True):
            each[slot.columns] = power
        return each

    single = [by_variable(sign * row) for row in np.eye(len(slots)) for sign in (1, -1)]
    joint = [
        by_variable(rng.choice([-1, -0.5, 0, 0.5, 1], len(slots))) for _ in range(_RANDOM_CURVES)
    ]
    entries = [sign * row * movable for row in np.eye(setting.width) for sign in (1, -1)]
    for powers in np.array(list(dict.fromkeys(map(tuple, [*single, *joint, *entries])))):
        yield from (CoordinateCurve(base, powers, 0.0) for base in bases)
    uneven = tidy(
        setting, int(np.clip(_TIDY_EFFORT / survey.arena.row_cost, 1, 5000)), rng, uneven=True
    )
    for base in [*uneven[np.argsort(-survey.arena.assess(uneven).score())[:3]], *survey.elite[:2]]:
        logs = np.log10(np.abs(base) + (base == 0)) * movable
        for is_it in (np.arange(setting.width) == at for at in np.flatnonzero(np.abs(logs) >= 1)):
            yield CoordinateCurve(np.where(is_it, np.sign(base), base), is_it * np.sign(logs), 0.0)
    for record in survey.elite[:2]:
        logs = np.log10(np.abs(record) + (record == 0)) * movable
        for grid in (1, 2, 6, 1000) if np.abs(logs).max() > 1 else ():
            powers = np.rint(grid * logs / np.abs(logs).max()) / grid
            yield CoordinateCurve(np.where(powers, np.sign(record), record), powers, 0.0)
    starts = [survey.elite[0], *bases[1:]] if setting.width > 1 else []
    steps = min(_MOST_POLISH_STEPS, round(effort / _EFFORT_A_POLISH_STEP))
    limits = [polish(survey, start, steps) for start in starts]
    for limit in [
        *survey.unclear[:10],
        *survey.failing[:5],
        to_digits(survey.elite[0], 2),
        *survey.elite[:1],
        *limits,
    ]:
        sizes = np.where(limit == 0, 1, np.abs(limit))
        yield CoordinateCurve(
            limit, 0.0, to_digits(sizes * rng.standard_normal(setting.width), 1) * movable
        )


def _set(values: Any, slot: Slot, entries: Any, width: int) -> Any:
    changed = np.array(np.broadcast_to(values, width))
    changed[slot.columns] = entries
    return changed


def _held_still(curve: CoordinateCurve, slot: Slot) -> CoordinateCurve:
    powers, offset = (
        _set(each, slot, 0, len(curve.anchor)) for each in (curve.powers, curve.offset)
    )
    return CoordinateCurve(curve.anchor, powers, offset)


def _from_units(curve: CoordinateCurve, slot: Slot) -> CoordinateCurve:
    return replace(
        curve, anchor=_set(curve.anchor, slot, units(slot.shape).ravel(), len(curve.anchor))
    )


def _from_round_numbers(curve: CoordinateCurve, slot: Slot) -> CoordinateCurve:
    own = curve.anchor[slot.columns]
    rounded = to_digits(own, 1, np.abs(own).max(initial=0))
    return replace(curve, anchor=_set(curve.anchor, slot, rounded, len(curve.anchor)))


SIMPLIFICATIONS = (_held_still, _from_round_numbers, _from_units)


def described(setting: Setting, curve: CoordinateCurve, t: str) -> str:
    if np.any(curve.offset):
        return f"at distance 1/{t} from a limit point"
    near, far = (setting.values_at(curve.at(decade)) for decade in (4, 5))
    parts, limits = [], []
    for slot in setting.slots:
        name = slot.variable.name
        if np.any(curve.powers[slot.columns]):
            power = round(float(np.log10(np.abs(far[name]).max() / np.abs(near[name]).max())), 2)
            spelt = {1.0: t, -1.0: f"1/{t}"}.get(power, f"{t}^{power:g}")
            if abs(power) > 0.01:
                parts.append(f"{name} ~ {spelt}")
            elif slot.shape:
                limits.append(f"parts of {name} vanishing")
            else:
                limits.append(f"{name} tending to {float(far[name][0]):.3g}")
    parts += limits
    return (
        f"with {', '.join(parts[:_MOST_DESCRIBED])}{' and more' * (len(parts) > _MOST_DESCRIBED)}"
    )
