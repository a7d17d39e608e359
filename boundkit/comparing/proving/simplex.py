"""An exact, incremental simplex method for homogeneous inequalities.

A floating-point solver would need its answers rounded back into certificates, and would start
afresh in every case. This one follows Dutertre and de Moura (2006). Solutions can be scaled, so a
strict inequality is solved as "at least 1".
"""

from fractions import Fraction
from typing import Any

from ..clock import Clock
from .certificate import Contradiction, Inequality
from .forms import Model

_Row = dict[int, Fraction]


class Simplex:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._atoms: dict[Any, int] = {}
        self._values: list[Fraction] = []
        self._rows: dict[int, _Row] = {}  # each basic variable, in terms of the others
        self._required: dict[int, Inequality] = {}  # by slack variable

    def require(self, inequality: Inequality) -> int:
        """Add an inequality, and return the handle that releases it."""
        row: _Row = {}
        for atom, coefficient in inequality.form.items():
            if atom not in self._atoms:
                self._atoms[atom] = self._new_variable(Fraction(0))
            variable = self._atoms[atom]
            _add_multiple(row, self._rows.get(variable, {variable: Fraction(1)}), coefficient)
        slack = self._new_variable(sum((c * self._values[v] for v, c in row.items()), Fraction(0)))
        self._rows[slack] = row
        self._required[slack] = inequality
        return slack

    def release(self, handle: int) -> None:
        del self._required[handle]
        self._rows.pop(handle, None)

    def solve(self) -> Model | Contradiction:
        """A point that meets every inequality, or the reason why there is none."""
        while True:
            self._clock.check()
            broken = next((slack for slack in self._required if self._room(slack) < 0), None)
            if broken is None:
                return {a: self._values[v] for a, v in self._atoms.items() if self._values[v]}
            entering = self._helper(self._rows[broken])
            if entering is None:
                others = ((-c, self._required[v]) for v, c in self._rows[broken].items())
                return Contradiction(((Fraction(1), self._required[broken]), *others))
            self._pivot(broken, entering)

    def _new_variable(self, value: Fraction) -> int:
        self._values.append(value)
        return len(self._values) - 1

    def _room(self, slack: int) -> Fraction:
        value = self._values[slack]
        return value - 1 if self._required[slack].strict else value

    def _helper(self, row: _Row) -> int | None:
        """A variable that can raise the row: a free one, or else the first (Bland's rule)."""
        able = [v for v, c in row.items() if v not in self._required or c > 0 or self._room(v) > 0]
        return min(able, key=lambda v: (v in self._required, v), default=None)

    def _pivot(self, leaving: int, entering: int) -> None:
        row = self._rows.pop(leaving)
        inverse = 1 / row.pop(entering)
        shortfall = -self._room(leaving)
        step = shortfall * inverse
        self._values[leaving] += shortfall
        self._values[entering] += step
        solved = {v: -c * inverse for v, c in row.items()} | {leaving: inverse}
        for basic, other in self._rows.items():
            if entering in other:
                coefficient = other.pop(entering)
                self._values[basic] += coefficient * step
                _add_multiple(other, solved, coefficient)
        self._rows[entering] = solved


def _add_multiple(row: _Row, other: _Row, factor: Fraction) -> None:
    for variable, coefficient in other.items():
        total = row[variable] + factor * coefficient if variable in row else factor * coefficient
        if total:
            row[variable] = total
        else:
            del row[variable]
