"""Semidefinite programs at fixed parameters, by Clarabel. They suggest, and prove nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algebra.terms import Monomial
from ..algebra.values import Floats
from ..effort import Work
from .classes import Condition
from .space import gram
from .system import System

_LARGEST_TRACE = 100.0  # keeps the worst case bounded
_CLEAR_FAILURE = 1e-5
_MOST_ITERATIONS = 60


def _clarabel() -> Any:
    """It loads on first use, and has no type stubs."""
    import clarabel

    return clarabel


@dataclass(frozen=True)
class WorstCase:
    """Values that clearly fail the goal, and meet each inequality with room to spare."""

    gram: Any
    values: dict[str, float]


class Program:
    """The goal and the linear rows of a system, at one point of its parameters."""

    def __init__(self, system: System, at: Floats, work: Work) -> None:
        self.rows: Sequence[Condition] = system.linear_rows
        self._work, self._size = work, len(system.basis)
        terms = [system.goal.term, *(row.fact.term for row in self.rows)]
        keys, (table,) = system.tables(terms, at)
        table = np.nan_to_num(table / np.maximum(np.abs(table).max(0, initial=0), 1e-300))
        # Clarabel takes the upper triangle by columns, with √2 on what is off the diagonal.
        self._upper = [(i, j) for j in range(self._size) for i in range(j + 1)]
        entries = [gram(system.basis[i], system.basis[j]).ordered[0][0] for i, j in self._upper]
        self._scales = np.array([1 if i == j else np.sqrt(2) for i, j in self._upper])
        self._others: list[Monomial] = [key for key in keys if key not in entries]
        by_key, empty = dict(zip(keys, table, strict=True)), np.zeros(len(terms))
        self._quadratic = (
            np.array([by_key.get(key, empty) for key in entries]) / self._scales[:, None]
        )
        self._linear = np.array([by_key[key] for key in self._others]).reshape(-1, len(terms))
        self._negated = {row.fact.term for row in self.rows} & {-row.fact.term for row in self.rows}

    def worst_case(self) -> WorstCase | None:
        clarabel = _clarabel()
        entries, others = len(self._upper), len(self._others)
        margins = np.vstack([self._quadratic, self._linear]).T * np.array(
            [[-1]] + [[1]] * len(self.rows)
        )
        room = np.array([1.0] + [row.fact.term not in self._negated for row in self.rows])
        trace = np.array([i == j for i, j in self._upper] + [0] * (others + 1), float)
        unknowns = np.eye(entries + others + 1)
        constant = unknowns[[entries + i for i, key in enumerate(self._others) if not key]]
        matrix = np.vstack([constant, np.c_[-margins, room], trace, -unknowns[:entries]])
        bounds = np.r_[
            np.ones(len(constant)), np.zeros(len(room)), _LARGEST_TRACE, np.zeros(entries)
        ]
        cones = [
            clarabel.ZeroConeT(len(constant)),
            clarabel.NonnegativeConeT(len(room) + 1),
            clarabel.PSDTriangleConeT(self._size),
        ]
        x = self._solved(-unknowns[-1], matrix, bounds, cones)
        if x is None or x[-1] < _CLEAR_FAILURE:
            return None
        values = {key[0][0].name: x[entries + i] for i, key in enumerate(self._others) if key}
        return WorstCase(self._matrix(x[:entries]), values)

    def multipliers(self, chosen: Sequence[int], cost: float) -> tuple[Any, Any] | None:
        """Weights of the chosen rows that leave a positive semidefinite form, and that form."""
        clarabel = _clarabel()
        columns = [1 + i for i in chosen]
        matrix = np.vstack(
            [self._linear[:, columns], -np.eye(len(columns)), self._quadratic[:, columns]]
        )
        bounds = np.r_[self._linear[:, 0], np.zeros(len(columns)), self._quadratic[:, 0]]
        cones = [
            clarabel.ZeroConeT(len(self._others)),
            clarabel.NonnegativeConeT(len(columns)),
            clarabel.PSDTriangleConeT(self._size),
        ]
        x = self._solved(np.full(len(columns), cost), matrix, bounds, cones)
        if x is None:
            return None
        return x, self._matrix(self._quadratic[:, 0] - self._quadratic[:, columns] @ x)

    def _solved(self, cost: Any, matrix: Any, bounds: Any, cones: list[Any]) -> Any:
        from scipy.sparse import csc_matrix

        self._work.spend(3)
        solver = _clarabel()
        settings = solver.DefaultSettings()
        settings.verbose, settings.max_iter, settings.max_threads = False, _MOST_ITERATIONS, 1
        settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-10
        nothing = csc_matrix((len(cost), len(cost)))
        try:
            found = solver.DefaultSolver(
                nothing, cost, csc_matrix(matrix), bounds, cones, settings
            ).solve()
        except BaseException as error:  # a panic of its Rust code is no Exception
            if type(error).__name__ != "PanicException":
                raise
            return None
        x = np.array(found.x)
        return (
            x if str(found.status) in ("Solved", "AlmostSolved") and np.isfinite(x).all() else None
        )

    def _matrix(self, entries: Any) -> Any:
        matrix = np.zeros((self._size, self._size))
        for (i, j), value in zip(self._upper, entries / self._scales, strict=True):
            matrix[i, j] = matrix[j, i] = value
        return matrix
