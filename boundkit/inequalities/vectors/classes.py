"""What values and gradients at finitely many points must satisfy to come from a class of functions.

The inequalities are those of Taylor, Hendrickx and Glineur (2017). Proofs use that they are
necessary. Examples use that they are sufficient, and only for differentiable subclasses.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import permutations
from typing import Literal

from ..algebra.facts import Fact, positive
from ..algebra.printing import bracketed
from ..algebra.terms import ZERO, Term, variable
from .space import Vector

# "class" and "flat" (least and greatest curvature are equal) together cover a class, for proofs.
# The others are parts of a class in which examples are sought.
Model = Literal["class", "flat", "parabola", "quadratic", "member", "concave member"]
QUADRATIC: tuple[Model, ...] = ("flat", "parabola", "quadratic")


@dataclass(frozen=True)
class Sample:
    """A function's value and gradient at a point."""

    label: str
    x: Vector
    gradient: Vector
    value: Term


@dataclass(frozen=True)
class Condition:
    """A fact, with the words that an argument cites it by."""

    label: str
    fact: Fact
    kind: Literal["", "interpolation", "textbook"] = ""


@dataclass
class Function:
    """A function whose curvature lies between `low` and `high`, where None is infinite.

    A quadratic one is `height + ⟨tilt, x⟩ + low ‖x‖²/2`. `limits` are facts about its constants.
    """

    name: str
    model: Model
    low: Term | None
    high: Term | None
    lipschitz: Term | None
    limits: list[Fact]
    tilt: Vector = field(default_factory=Vector)
    height: Term = ZERO
    samples: list[Sample] = field(default_factory=list)
    minimisers: list[Sample] = field(default_factory=list)

    @property
    def is_smooth(self) -> bool:
        return self.low is not None and self.high is not None

    def conditions(self) -> Iterator[Condition]:
        yield from (Condition("", limit) for limit in self.limits)
        if self.model in QUADRATIC:
            yield from self._of_quadratic()
            return
        # Where f has a kink, 0 is one subgradient at a minimiser, and the lemma may name another.
        flat = [replace(z, gradient=Vector()) for z in self.minimisers]
        for i, j in permutations(dict.fromkeys([*self.samples, *flat]), 2):
            if (margin := self._margin(i, j)) is not None:
                yield Condition(self._label("I", i, j), Fact(margin), "interpolation")
            if self.lipschitz is not None and self.model == "class":
                distance = (i.x - j.x).square ** Fraction(1, 2)
                margin = self.lipschitz * distance - i.value + j.value
                yield Condition(self._label("Lip", i, j), Fact(margin))
        for i in self.samples:
            if self.lipschitz is not None:
                yield Condition("", Fact(self.lipschitz**2 - i.gradient.square))
            for z in self.minimisers:
                # One step of length 1/high from any point cannot go below the minimum.
                gain = i.gradient.square / (2 * self.high) if self.is_smooth and self.high else ZERO
                yield Condition(self._label("M", i, z), Fact(i.value - gain - z.value))

    def textbook_conditions(self) -> Iterator[Condition]:
        """Weaker than the interpolation inequalities, and easier to read."""
        if self.model == "class" and self.low is not None and self.high is not None:
            for i, j in permutations(self.samples, 2):
                step = i.x - j.x
                rise = i.value - j.value - j.gradient.dot(step)
                below, above = rise - self.low * step.square / 2, self.high * step.square / 2 - rise
                yield Condition(self._label("Lower", i, j), Fact(below), "textbook")
                yield Condition(self._label("Upper", i, j), Fact(above), "textbook")

    def _label(self, letter: str, i: Sample, j: Sample) -> str:
        return f"{letter}{self._subscript}({i.label}, {j.label})"

    @property
    def _subscript(self) -> str:
        return "" if self.name == "f" else f"_{self.name}"

    def _of_quadratic(self) -> Iterator[Condition]:
        assert self.low is not None
        if self.minimisers:
            yield Condition("", Fact(self.low))
        if self.lipschitz is not None:
            yield Condition("", Fact(self.low, "=="))
            yield Condition("", Fact(self.lipschitz**2 - self.tilt.square))

    def _margin(self, i: Sample, j: Sample) -> Term | None:
        step = i.x - j.x
        above_tangent = i.value - j.value - j.gradient.dot(step)
        if self.low is None:
            return None if self.high is None else self.high * step.square / 2 - above_tangent
        margin = above_tangent - self.low * step.square / 2
        if self.high is None or self.high == self.low:  # the second is an empty case
            return margin
        turn = i.gradient - j.gradient - step * self.low
        return margin - turn.square / (2 * (self.high - self.low))

    def legend(self) -> dict[str, str]:
        """What the labels of its conditions stand for."""
        f = self.name
        tangent = f"{f}(b) + ⟨∇{f}(b), a - b⟩"
        lower = f"{f}(a) ≥ {tangent}{_times(self.low, '‖a - b‖²/2')}"
        upper = f"{f}(a) ≤ {tangent}{_times(self.high, '‖a - b‖²/2')}"
        meanings = {"Lower": lower, "Upper": upper, "I": upper if self.low is None else lower}
        meanings["M"] = f"{f}(a) ≥ {f}(b)"
        meanings["Lip"] = f"{f}(a) ≤ {f}(b){_times(self.lipschitz, '‖a - b‖')}"
        if self.low is not None and self.high is not None:
            turn = f"∇{f}(a) - ∇{f}(b){_times(-self.low, '(a - b)')}"
            meanings["I"] += f" + ‖{turn}‖²/{bracketed(2 * (self.high - self.low))}"
            meanings["M"] += f" + ‖∇{f}(a)‖²/{bracketed(2 * self.high)}" * bool(self.high)
        return {letter + self._subscript: meaning for letter, meaning in meanings.items()}


def _times(factor: Term | None, written: str) -> str:
    if not factor:
        return ""
    is_negative = all(c < 0 for c in factor.parts.values())
    return (
        f" - {bracketed(-factor)}*{written}" if is_negative else f" + {bracketed(factor)}*{written}"
    )


def modelled(
    name: str, model: Model, low: Term | None, high: Term | None, lipschitz: Term | None
) -> Function:
    """The function as one model describes it."""
    limits = []
    if model in ("parabola", "quadratic"):
        curvature = ZERO if lipschitz is not None else variable(f"{name}''")
        limits += [Fact(curvature - low)] if low is not None else []
        limits += [Fact(high - curvature)] if high is not None else []
        return Function(name, model, curvature, curvature, lipschitz, limits)
    if model == "concave member":
        limits, high = [Fact(high)] if high is not None else [], ZERO
    elif model == "member" and lipschitz is not None and high != ZERO:
        # With a Lipschitz constant, the inequalities suffice only for convex or concave functions.
        limits, low = [Fact(-low)] if low is not None else [], ZERO
    if model.endswith("member"):
        steep = variable(f"{name}''")
        limits += [positive(steep)] * (low is None or high is None)
        low, high = -steep if low is None else low, steep if high is None else high
    if low is not None and high is not None:
        limits.append(Fact(high - low, "==" if model == "flat" else ">"))
    return Function(name, model, low, high, lipschitz, limits)
