"""The verdict on a sample, as it is returned and shown."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arguments import is_number
from ..display.blocks import Block, Detail, Fact, Grid, Section, Verbatim, number
from ..statements.bound import Bound
from .data.design import setting_text
from .data.sample import Sample
from .findings import Findings
from .outline import outline
from .stronger.score import Score
from .stronger.scoring import Scorer

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ENTRIES_SHOWN = 64


@dataclass(frozen=True)
class AimedRay:
    """A ray that an experiment chose and followed. With a stated constant it is one setting.

    Attributes:
        purpose: What it was aimed at.
        start: The axes' values at its near end.
        end: Their values at its far end.
        ratios: measured/bound at each setting along it.
        trials: How many trials those ratios rest on.
        fails: The bound was violated on it.
    """

    purpose: str
    start: Mapping[str, float]
    end: Mapping[str, float]
    ratios: tuple[float, ...]
    trials: int
    fails: bool

    def row(self) -> tuple[str, str, str]:
        held = {name: value for name, value in self.end.items() if value == self.start[name]}
        moves = [
            f"{name} {number(self.start[name])} → {number(value)}"
            for name, value in self.end.items()
            if name not in held
        ]
        route = ", ".join(filter(None, [*moves, setting_text(held)]))
        ends = dict.fromkeys(number(self.ratios[index], 2) for index in (0, -1))
        return self.purpose, route, " → ".join(ends)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class CheckResult(Findings):
    """What measurements say about a bound.

    Attributes:
        stronger: For a consistent verdict, the stronger forms that the same data reject.
        aimed: The rays that an experiment followed after its declared sweep.
        witness: Where a parameter is a space, the worst instance found, with its setting.
    """

    stronger: Score | None = None
    aimed: tuple[AimedRay, ...] = ()
    witness: Mapping[str, Any] | None = None

    def scored(self, score: Score) -> "CheckResult":
        return replace(self, stronger=score, unneeded_terms=score.unneeded_terms(self.bound))

    def outline(self) -> list[Block]:
        rays = Grid("", ("aimed at", "settings", "measured/bound"), [r.row() for r in self.aimed])
        return [
            *outline(self),
            *([_instance(self.witness)] if self.witness else []),
            *([Detail([rays])] if self.aimed else []),
            *(self.stronger.blocks() if self.stronger else []),
        ]

    def figure(self) -> "Figure | None":
        from .plot import draw

        return draw(self)


def _instance(witness: Mapping[str, Any]) -> Section:
    numbers = {name: value for name, value in witness.items() if is_number(value)}
    others = [Verbatim(name, _written(v)) for name, v in witness.items() if name not in numbers]
    return Section(
        "Worst instance found", [Fact("", setting_text(numbers))] * bool(numbers) + others
    )


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return "\n".join(map(_written, value))
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        digits: Any = {"float_kind": number}
        text = np.array2string(value, 90, separator=", ", formatter=digits, threshold=ENTRIES_SHOWN)
        if value.size <= ENTRIES_SHOWN:
            return text
        largest = np.unravel_index(
            np.argsort(-np.abs(value), axis=None, kind="stable")[:3], value.shape
        )
        places = (
            f"{number(float(value[at]))} at {list(map(int, at))}"
            for at in zip(*largest, strict=True)
        )
        return f"{text}\nlargest entries: {', '.join(places)}; --json has them all"
    return getattr(value, "__name__", None) or str(value)


def with_score(result: CheckResult, sample: Sample, bound: Bound) -> CheckResult:
    """The result of judging this sample, with the score of stronger forms if it is consistent."""
    if not result.verdict.holds or bound.direction == "vanishes":
        return result
    return result.scored(Scorer(sample, bound).score())
