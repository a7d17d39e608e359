"""Linear algebra on matrices of terms. It only proposes: what it returns is checked elsewhere."""

from collections.abc import Sequence
from typing import Any

from ..effort import Work
from .factoring import common_unit
from .terms import Base, Rational, Term, TooLargeError, as_term, from_powers, total

_MAX_SUMMANDS = 80  # of one entry; SymPy's gcd has no limit of its own
_MAX_GENERATORS = 8
_MAX_DEGREE = 24

Matrix = Sequence[Sequence[Term]]


class _Field:
    """Terms as SymPy's rational functions, which keep themselves in lowest terms."""

    def __init__(self, matrix: Matrix, work: Work) -> None:
        from sympy.polys.domains import QQ
        from sympy.polys.fields import FracField

        exponents: dict[Base, list[Rational]] = {}
        for base, k in (power for row in matrix for term in row for power in term.powers):
            if base.kind != "group" or k.denominator != 1:
                exponents.setdefault(base, [1]).append(k)
        if len(exponents) > _MAX_GENERATORS:
            raise TooLargeError
        self._units = {base: common_unit(exponents[base]) for base in sorted(exponents)}
        self._field: Any = FracField([f"x{i}" for i in range(len(exponents) + 1)], QQ)
        self._generators = dict(zip(self._units, self._field.gens, strict=False))
        self._work = work
        self.rows = [[self._of(term) for term in row] for row in matrix]

    def _of(self, term: Term) -> Any:
        result = self._field.zero
        for monomial, c in term.ordered:
            part = self._field(c.numerator) / c.denominator
            for base, k in monomial:
                if base.kind == "group" and k.denominator == 1:
                    part = self.checked(part * self._of(base.argument) ** int(k))
                else:
                    part = self.checked(part * self._generators[base] ** int(k / self._units[base]))
            result = self.checked(result + part)
        return result

    def checked(self, value: Any) -> Any:
        monomials = value.numer.monoms() + value.denom.monoms()
        if len(monomials) > _MAX_SUMMANDS or max(map(sum, monomials)) > _MAX_DEGREE:
            raise TooLargeError
        self._work.spend(len(monomials) / 40)
        return value

    def eliminate(self, row: int, pivot: int, column: int) -> None:
        if self.rows[row][column]:
            ratio = self.checked(self.rows[row][column] / self.rows[pivot][column])
            pairs = zip(self.rows[row], self.rows[pivot], strict=True)
            self.rows[row] = [self.checked(a - ratio * b) if b else a for a, b in pairs]

    def term(self, value: Any) -> Term:
        top, bottom = (self._polynomial(part) for part in (value.numer, value.denom))
        return top / bottom

    def _polynomial(self, polynomial: Any) -> Term:
        return total(
            from_powers(
                (b, unit * j) for (b, unit), j in zip(self._units.items(), degrees, strict=False)
            )
            * as_term(int(c.numerator))
            / int(c.denominator)
            for degrees, c in polynomial.terms()
        )


def echelon(matrix: Matrix, work: Work) -> dict[int, list[Term]]:
    """The reduced row echelon form, as the row of each pivot column."""
    field = _Field(matrix, work)
    pivots: dict[int, int] = {}
    for column in range(len(matrix[0]) if matrix else 0):
        free = [i for i, row in enumerate(field.rows) if row[column] and i not in pivots.values()]
        if free:
            pivot = pivots[column] = min(free, key=lambda i: sum(map(bool, field.rows[i])))
            for row in range(len(matrix)):
                if row != pivot:
                    field.eliminate(row, pivot, column)
    return {
        column: [field.term(entry / field.rows[i][column]) for entry in field.rows[i]]
        for column, i in pivots.items()
    }


def completed_squares(matrix: Matrix, work: Work) -> list[tuple[Term, list[Term]]]:
    """A symmetric matrix as a sum of weights times v v^T, as far as its pivots are not 0."""
    field = _Field(matrix, work)
    squares = []
    for i in range(len(matrix)):
        if weight := field.rows[i][i]:
            squares.append((field.term(weight), [field.term(a / weight) for a in field.rows[i]]))
            for row in range(i + 1, len(matrix)):
                field.eliminate(row, i, i)
    return squares
