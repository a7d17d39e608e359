"""Vectors as combinations of named ones, whose inner products are the unknowns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..algebra.factoring import is_zero
from ..algebra.functions import substitute
from ..algebra.printing import bracketed
from ..algebra.terms import ONE, ZERO, Rational, Term, total, variable

UNIT = "1"  # a number is this vector, of length 1, times itself


@dataclass(frozen=True)
class Vector:
    parts: tuple[tuple[str, Term], ...] = ()

    @staticmethod
    def of(parts: Iterable[tuple[str, Term]]) -> "Vector":
        merged: dict[str, Term] = {}
        for name, c in parts:
            merged[name] = merged.get(name, ZERO) + c
        return Vector(
            tuple((name, merged[name]) for name in sorted(merged) if not is_zero(merged[name]))
        )

    def __getitem__(self, name: str) -> Term:
        return dict(self.parts).get(name, ZERO)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __add__(self, other: "Vector") -> "Vector":
        return Vector.of(self.parts + other.parts)

    def __sub__(self, other: "Vector") -> "Vector":
        return self + other * -1

    def __mul__(self, factor: Term | Rational) -> "Vector":
        return Vector.of((name, c * factor) for name, c in self.parts)

    def dot(self, other: "Vector") -> Term:
        return total(a * b * gram(u, v) for u, a in self.parts for v, b in other.parts)

    @property
    def square(self) -> Term:
        return self.dot(self)

    def substituted(self, values: Mapping[str, Term]) -> "Vector":
        return Vector.of((name, substitute(c, values)) for name, c in self.parts)

    def coordinates(self, basis: Mapping[str, Sequence[Term]], size: int) -> list[Term]:
        return [total(c * basis[name][i] for name, c in self.parts) for i in range(size)]

    def __str__(self) -> str:
        written = ""
        for name, c in sorted(self.parts, key=lambda part: part[1] != ONE):
            is_negative = all(number < 0 for number in c.parts.values())
            size = -c if is_negative else c
            factor = "" if size == ONE else f"{bracketed(size)}*"
            written += f" {'-' if is_negative else '+'} {factor}{name}"
        return "0" if not written else written[3:] if written[1] == "+" else "-" + written[3:]


def named(name: str) -> Vector:
    return Vector(((name, ONE),))


def gram_name(u: str, v: str) -> str:
    return f"‖{u}‖²" if u == v else f"⟨{min(u, v)}, {max(u, v)}⟩"


def gram(u: str, v: str) -> Term:
    return ONE if u == v == UNIT else variable(gram_name(u, v))
