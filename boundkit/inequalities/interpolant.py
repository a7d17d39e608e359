"""The function of a counterexample, as a formula where there is a short one, or as a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

_MOST_PIECES = 7
_CURVE_POINTS = 400

Numbers = tuple[Fraction, ...]


@dataclass(frozen=True)
class Knot:
    """A point that the lemma mentions, with the function's value and gradient there."""

    label: str
    x: Numbers
    value: Fraction
    gradient: Numbers


@dataclass(frozen=True)
class Piece:
    """`a x² + b x + c`, up to `end`; None is infinity."""

    end: Fraction | None
    a: Fraction
    b: Fraction
    c: Fraction


@dataclass(frozen=True)
class Interpolant:
    """A function of the stated class.

    Attributes:
        formula: None if it is known only to exist, by the interpolation theorem.
        pieces: the function of one variable, or of the first coordinate, if it is one.
    """

    name: str
    knots: tuple[Knot, ...]
    formula: str | None = None
    pieces: tuple[Piece, ...] = ()
    others: tuple["Interpolant", ...] = ()  # the lemma's further functions

    @property
    def lines(self) -> tuple[str, ...]:
        f = self.name
        table = [
            f"at {k.label} = {shown(k.x)}: {f} = {k.value}, ∇{f} = {shown(k.gradient)}"
            for k in self.knots
        ]
        exists = (
            f"Some {f} of the class has these values, as they meet the interpolation conditions:"
        )
        return (self.formula or exists, *table, *(line for g in self.others for line in g.lines))

    def curve(self) -> tuple[list[float], list[float], list[float], list[float]] | None:
        """The graph, and the knots on it."""
        if not self.pieces or not self.knots:
            return None
        marked = [knot.x[0] for knot in self.knots]
        width = max(marked) - min(marked) or Fraction(1)
        xs = [
            min(marked) + width * (Fraction(3 * i, 2 * _CURVE_POINTS) - Fraction(1, 4))
            for i in range(_CURVE_POINTS + 1)
        ]
        ys = [self.at(x) for x in xs]
        heights = [knot.value for knot in self.knots]
        return [*map(float, xs)], [*map(float, ys)], [*map(float, marked)], [*map(float, heights)]

    def at(self, x: Fraction) -> Fraction:
        piece = next(each for each in self.pieces if each.end is None or x <= each.end)
        return (piece.a * x + piece.b) * x + piece.c

    def to_dict(self) -> dict[str, Any]:
        points = [
            {
                "name": knot.label,
                "point": [*map(str, knot.x)],
                "value": str(knot.value),
                "gradient": [*map(str, knot.gradient)],
            }
            for knot in self.knots
        ]
        others = [each.to_dict() for each in self.others]
        return {"name": self.name, "formula": self.formula, "points": points, "others": others}


def quadratic(
    name: str, knots: Sequence[Knot], curvature: Fraction, tilt: Numbers, height: Fraction
) -> Interpolant:
    if len(tilt) == 1:
        piece = Piece(None, curvature / 2, tilt[0], height)
        return Interpolant(name, tuple(knots), f"{name}(x) = {_polynomial(piece)}", (piece,))
    parts = [(curvature / 2, "‖x‖²"), (Fraction(any(tilt)), f"⟨{shown(tilt)}, x⟩"), (height, "")]
    return Interpolant(name, tuple(knots), f"{name}(x) = {_sum(parts)}")


def spline(name: str, knots: Sequence[Knot], low: Fraction, high: Fraction) -> Interpolant:
    """Parabolas through knots on a line, joined smoothly, with curvatures from `low` to `high`."""
    ordered = sorted({knot.x[0]: knot for knot in knots}.values(), key=lambda knot: knot.x)
    outside = max(low, Fraction(0))
    x, slope, value = ordered[0].x[0], ordered[0].gradient[0], ordered[0].value
    stretches = [(Fraction(0), outside)]
    stretches += [each for pair in pairwise(ordered) for each in _between(*pair, low, high)]
    pieces: list[Piece] = []
    for length, bend in [*stretches, (None, outside)]:
        end = None if length is None else x + length
        if pieces and pieces[-1].a == bend / 2:
            pieces.pop()
        pieces.append(Piece(end, bend / 2, slope - bend * x, value - slope * x + bend * x * x / 2))
        if length is not None:
            x, slope, value = (
                x + length,
                slope + bend * length,
                value + (slope + bend * length / 2) * length,
            )
    cases = [
        _polynomial(p) + (" beyond" if p.end is None else f" up to x = {p.end}") for p in pieces
    ]
    formula = f"{name}(x) = " + ("; ".join(cases) if len(pieces) > 1 else _polynomial(pieces[0]))
    if len(knots[0].x) > 1:
        formula += ", where x is the first coordinate"
        formula += f"; add {outside / 2} times the square of each other one" * bool(outside)
    return Interpolant(
        name, tuple(knots), formula if len(pieces) <= _MOST_PIECES else None, tuple(pieces)
    )


def _between(
    start: Knot, end: Knot, low: Fraction, high: Fraction
) -> list[tuple[Fraction, Fraction]]:
    """Lengths and curvatures. It mixes bending early, which ends highest, with bending late."""
    width = end.x[0] - start.x[0]
    steep = (end.gradient[0] - start.gradient[0] - low * width) / (high - low)
    lowest = start.gradient[0] * width + (low * width**2 + (high - low) * steep**2) / 2
    room = (high - low) * steep * (width - steep)
    early = (end.value - start.value - lowest) / room if room else Fraction(0)
    marks = sorted({Fraction(0), steep, width - steep, width})
    return [
        (b - a, low + (high - low) * (early * (b <= steep) + (1 - early) * (a >= width - steep)))
        for a, b in pairwise(marks)
    ]


def _polynomial(piece: Piece) -> str:
    return _sum([(piece.a, "x^2"), (piece.b, "x"), (piece.c, "")])


def _sum(parts: Sequence[tuple[Fraction, str]]) -> str:
    written = ""
    for c, power in parts:
        if c:
            top = "*".join(
                [str(abs(c.numerator))] * (abs(c.numerator) != 1 or not power)
                + [power] * bool(power)
            )
            written += f" {'-' if c < 0 else '+'} {top}" + f"/{c.denominator}" * (
                c.denominator != 1
            )
    return "0" if not written else written[3:] if written[1] == "+" else "-" + written[3:]


def shown(numbers: Fraction | Numbers) -> str:
    numbers = numbers if isinstance(numbers, tuple) else (numbers,)
    return str(numbers[0]) if len(numbers) == 1 else f"({', '.join(map(str, numbers))})"
