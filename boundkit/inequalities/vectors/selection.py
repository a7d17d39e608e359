"""Choose, in floats, which hypotheses and squares to add up. It suggests, and proves nothing."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..algebra.values import Floats
from ..effort import Work
from .classes import Condition
from .system import System

_ROUNDING = 1e-8
_TRIES = 16
_TRIES_FOR_BREVITY = 3  # made even if the first choice serves everywhere


def chosen_rows(
    system: System, rows: Sequence[Condition], at: Floats, elsewhere: Floats, work: Work
) -> list[Condition] | None:
    """Few rows that add up to the goal `at` one point, and at most of those `elsewhere`.

    A lemma that is not tight has many such sums. Most serve only near the point they were made for.
    """
    from scipy.optimize import linprog

    terms = [*(row.fact.term for row in rows), system.goal.term]
    (table,), others = (_scaled(system.tables(terms, each)[1]) for each in (at, elsewhere))
    if not np.isfinite(table).all():
        return None
    others = others[np.isfinite(others).all((1, 2))]
    rng = np.random.default_rng(0)
    cost = 1 + np.arange(len(rows)) / len(rows) / 10
    failures: dict[tuple[int, ...], int] = {}
    for attempt in range(_TRIES):
        work.spend(2 + len(rows) / 50)
        result = linprog(cost, A_eq=table[:, :-1], b_eq=table[:, -1], method="highs-ds")
        if not result.success:
            break
        used = tuple(np.flatnonzero(result.x > _ROUNDING / 10).tolist())
        failures[used] = _failures(others, used)
        if attempt + 1 >= _TRIES_FOR_BREVITY and not min(failures.values()):
            break
        # In turn, drive out the small weights, and start afresh.
        cost = rng.lognormal(0, 1, len(rows)) if attempt % 2 else 1 / (result.x + 0.05)
    if not failures:
        return None
    return [rows[i] for i in min(failures, key=lambda used: (failures[used], len(used)))]


def _scaled(tables: Any) -> Any:
    with np.errstate(all="ignore"):
        return tables / np.maximum(np.abs(tables).max(1, keepdims=True, initial=0), 1e-300)


def _failures(tables: Any, used: Sequence[int]) -> int:
    """At how many points the goal is no sum of these columns with nonnegative weights."""
    columns, goal = tables[:, :, list(used)], tables[:, :, -1:]
    weights = np.linalg.pinv(columns) @ goal
    is_off = (np.abs(columns @ weights - goal) > _ROUNDING).any((1, 2))
    return int(np.sum(is_off | (weights < -_ROUNDING).any((1, 2))))
