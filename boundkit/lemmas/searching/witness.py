"""From points at which floats see a failure to a certified witness that is small and round."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..certify import PRECISIONS, certify
from ..evaluating.relations import worst_of_each
from ..evaluating.rounded import ULP
from ..instance import Instance, Status
from ..premises.setting import Slot, Values, symmetrised
from .arena import Arena

# Each pair: how far inside its inequalities a value is built, and the digits that it then keeps.
_ROUNDINGS = (
    (0, 1),
    (0, 2),
    (0, 3),
    (1e-1, 3),
    (1e-2, 4),
    (1e-4, 6),
    (1e-8, 11),
    (1e-12, 15),
    (0, 15),
)
_LEAST_COST = 8000  # of a certification, with the batch that proposes it
_FIRST_TRIES = 6
_MOST_ROUNDS = 40
_MOST_ENTRIES_ONE_BY_ONE = 50
_FAINT = 1e-6  # a relative margin below this is hard for a reader to reproduce
_COST_OF_FAINTNESS = 12  # in digits


class Simplifier:
    """`effort` limits the certifications, which cost far more than a batch of floats."""

    def __init__(self, arena: Arena, effort: float) -> None:
        self.arena, self.setting = arena, arena.setting
        self.allowance = int(np.clip(effort / arena.exact_cost, 2, effort / _LEAST_COST))
        self.precisions = PRECISIONS if arena.exact_cost < effort else PRECISIONS[:1]
        self.statuses: set[Status] = set()

    def witness_among(self, points: Any) -> Instance | None:
        points = points[: max(1, self.arena.most_rows // len(_ROUNDINGS))]
        batches = [
            rounded_values(self.setting.values_at(points, inset), digits)
            for inset, digits in _ROUNDINGS
        ]
        values = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
        costs, is_clear = self._triage(values, len(points) * len(_ROUNDINGS))
        if np.isfinite(
            costs[is_clear]
        ).any():  # the simplest may sit on a boundary, so try both kinds
            clear = np.argsort(np.where(is_clear, costs, np.inf))[:2]
            order = [*np.argsort(costs)[: min(_FIRST_TRIES, self.allowance) - 1], *clear]
        else:
            order = np.argsort(costs)[np.isfinite(np.sort(costs))]
            order = (
                order[np.unique(np.geomspace(1, len(order), _FIRST_TRIES).astype(int) - 1)]
                if len(order)
                else []
            )
        for at in dict.fromkeys(order):
            row = {name: value[at] for name, value in values.items()}
            if np.isfinite(costs[at]) and (instance := self._certified(row)):
                return self.simplified(row, instance)
        return None

    def simplified(self, values: Values, instance: Instance) -> Instance:
        """Take the simplest change that still fails, for as long as there is one."""
        if not self.setting.width:
            return instance
        single = {name: value[None] for name, value in values.items()}
        (cost,), _ = self._triage(single, 1, blind=True)
        is_blind = not self.arena.failing(self.arena.assess_values(self.setting.solved(single)))[0]
        unchecked: list[Values] = []
        for _ in range(_MOST_ROUNDS):
            changes = list(_changes(self.setting.slots, values))[: self.arena.most_rows]
            batch = {
                name: np.stack([c.get(name, value) for c in changes])
                for name, value in values.items()
            }
            costs, is_clear = self._triage(batch, len(changes), is_blind)
            seen = set()
            for at in np.argsort(costs)[: int((costs < cost - 1e-9).sum())]:
                row = {name: value[at] for name, value in batch.items()}
                if is_clear[at]:
                    unchecked.append(row)
                elif (
                    key := b"".join(v.tobytes() for v in row.values())
                ) in seen or self.allowance <= 0:
                    continue
                elif found := self._certified(row):
                    instance, unchecked = found, []
                else:
                    seen.add(key)
                    continue
                values, cost = row, costs[at]
                break
            else:
                break
        return next(filter(None, map(self._certified, unchecked[:-4:-1])), instance)

    def _certified(self, values: Values) -> Instance | None:
        self.allowance -= 1
        instance = certify(
            self.setting.space, self.arena.link, self.setting.sizes, values, self.precisions
        )
        self.statuses.add(instance.status)
        return instance if instance.status is Status.FAILS else None

    def _triage(self, values: Values, rows: int, blind: bool = False) -> tuple[Any, Any]:
        """How long each row is to write, infinite for no witness; and whether it clearly is one.

        With `blind`, a row counts though floats cannot tell whether it fails.
        """
        space, arena = self.setting.space, self.arena
        for slot in self.setting.slots:
            if "symmetric" in slot.variable.properties:
                values[slot.variable.name] = symmetrised(values[slot.variable.name])
        solved = self.setting.solved(values)
        found = arena.assess_values(solved, rows=rows)
        found = found._replace(shortfall=0 * found.shortfall)
        is_clear = arena.failing(found) & (not arena.link.assertion.hidden_constant)
        is_possible = arena.failing(found) | (arena.unclear(found) & blind)
        scope = self.setting.scope_of(solved)
        for premise in space.premises:
            is_possible = is_possible & (premise.shortfall(scope, lenient=True) == 0)
            if premise.assertion.sign != "==":
                gap, error, _ = premise.premise_gaps(scope)
                is_exact = (gap == 0) & (not premise.assertion.loewner)
                is_clear = is_clear & ~worst_of_each(~((gap < -error) | is_exact))
        costs = _COST_OF_FAINTNESS * (found.score() < _FAINT) + np.zeros(rows)
        for slot in self.setting.slots:
            name = slot.variable.name
            costs += (
                length_of(solved[name])
                + (solved[name] is not values[name]) * length_of(values[name]) / 10
            )
            if slot.variable.whole:
                is_possible = is_possible & (solved[name] % 1 == 0).reshape(rows, -1).all(1)
        return np.where(is_possible & np.isfinite(costs), costs, np.inf), is_clear


def rounded_values(values: Values, digits: int) -> Values:
    return {name: to_digits(value, digits) for name, value in values.items()}


def to_digits(x: Any, digits: int, size: Any = None) -> Any:
    """Round to so many significant digits of `size`, which is each entry's own by default."""
    size = np.abs(x) if size is None else size
    shift = np.clip(digits - 1 - np.floor(np.log10(np.where(size > 0, size, 1))), -300, 300)
    unit = 10.0 ** np.abs(shift)
    return np.where(shift >= 0, np.rint(x * unit) / unit, np.rint(x / unit) * unit) + 0.0


def length_of(values: Any) -> Any:
    """About the digits that each row takes to write."""
    x = values.reshape(len(values), -1)
    digits = np.full(x.shape, 12.0)
    for count in (6, 4, 3, 2, 1):
        digits[np.abs(to_digits(x, count) - x) <= ULP * np.abs(x)] = count
    digits[
        (digits > 2) & (np.abs(x) < 10) & (np.abs(np.rint(12 * x) - 12 * x) <= ULP * np.abs(x))
    ] = 2.5
    decades = np.abs(np.log10(np.abs(x)))
    each = digits + np.minimum(decades, 3 + decades / 10) + 0.3 * (x < 0) + 0.3 * (x % 1 != 0)
    return np.where(x == 0, 0.5, each).sum(1)


def _changes(slots: list[Slot], values: Values) -> Iterator[Values]:
    reals = {
        slot.variable.name: values[slot.variable.name] for slot in slots if not slot.variable.whole
    }
    groups = [reals, {name: x for name, x in reals.items() if x.ndim}]
    for group in [*groups, *({name: x} for name, x in reals.items() if x.ndim)]:
        largest = max((np.abs(x).max(initial=0) for x in group.values()), default=0)
        for top in (1, 2, 3, 4, 5, 10, 20, 100) if largest else ():
            yield {name: np.rint(x * top / largest) + 0.0 for name, x in group.items()}
        for power in (1, -1, 3, -3, 10, -10):
            yield {name: to_digits(x * 10.0**power, 14) for name, x in group.items()}
    for digits in (1, 2, 3):
        yield rounded_values(values, digits)
    for name, x in values.items():
        options = [0 * x + 0.0, np.ones_like(x), np.sign(x), np.abs(x)]
        options += [
            to_digits(x, n, size) for n in (1, 2, 3, 4) for size in (None, np.abs(x).max(initial=0))
        ]
        options += [other for other in values.values() if other.shape == x.shape]
        if x.ndim >= 2:
            options += [np.eye(*x.shape[-2:]) + 0 * x, np.eye(*x.shape[-2:]) * x + 0.0]
        elif x.ndim:
            options += [np.arange(1.0, len(x) + 1)]
        yield from ({name: option} for option in options)
    if sum(x.size for x in values.values()) <= _MOST_ENTRIES_ONE_BY_ONE:
        for name, x in values.items():
            simpler = _simpler(x)
            for at in np.ndindex(x.shape):
                for entry in set(simpler[(slice(None), *at)].tolist()) - {x[at]}:
                    changed = np.array(x)
                    changed[at] = entry
                    yield {name: changed}


def _simpler(x: Any) -> Any:
    """For each entry, along a new first axis, numbers to try in its place."""
    unit = 10 ** np.floor(np.log10(np.abs(x) + (x == 0)))
    near = [to_digits(x + k * unit / 10 ** (n - 1), n) for n in (1, 2, 3, 4) for k in (-1, 0, 1)]
    nearer_one = [to_digits(np.sign(x) * np.abs(x) ** power, 1) for power in (0.1, 0.5, 0.8)]
    fixed = [np.full(x.shape, value) for value in (0, 1, -1, 2, 0.5, 3, 10, 0.1)]
    return np.array([*near, *nearer_one, *fixed, to_digits(x / 2, 1), np.rint(x) + 0.0])
