"""What the library returns: frozen objects that show the same in a terminal, JSON and a page."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

from .display.blocks import Block, Detail, Fact, Verbatim
from .display.terminal import render_blocks
from .version import core_versions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Field metadata for bulky evidence that plots need and JSON does not.
NOT_IN_JSON = {"json": False}
_LONGEST_BRIEF_FACT = 280  # three lines of a terminal


class Verdict(StrEnum):
    """What the evidence says. Always computed, never declared."""

    PROVED = "proved"  # an exact, rechecked certificate
    CONSISTENT = "consistent"  # no sign of failure within the stated scope
    INCONCLUSIVE = "inconclusive"  # too little evidence
    ERROR = "error"  # only inside an audit: the claim's own code crashed
    VIOLATED = "violated"  # measurements fail the bound, at the stated confidence
    REFUTED = "refuted"  # a rechecked counterexample

    @property
    def holds(self) -> bool:
        return self in (Verdict.PROVED, Verdict.CONSISTENT)

    @property
    def fails(self) -> bool:
        return self in (Verdict.VIOLATED, Verdict.REFUTED)

    @property
    def exit_code(self) -> int:
        if self.holds:
            return 0
        return 1 if self.fails else 2 if self is Verdict.ERROR else 3


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict of a statement in several parts."""
    return max(verdicts, key=list(Verdict).index)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Output:
    """Anything a command prints. A subclass overrides `outline`, and `figure` if it has a plot."""

    def outline(self) -> list[Block]:
        """The facts and tables that are particular to this kind of output."""
        return []

    def details(self) -> list[Block]:
        """Everything that is shown of it."""
        return self.outline()

    def figure(self) -> Figure | None:
        """The plot, or None where there is nothing to draw."""
        return None

    def plot(self, path: str | PathLike[str]) -> None:
        """Write the plot to a PNG, SVG or PDF file."""
        from .display.figures import drawing, save

        with drawing():
            save(self.figure(), path)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `--json` prints it."""
        return _fields_as_data(self)

    def text(self, *, verbose: bool = True) -> str:
        """As the terminal shows it. Without `verbose`, its details are left out."""
        return render_blocks(self.details(), verbose=verbose)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from .display import notebook

        return notebook.render_blocks(self.details(), draw=self.figure)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Result(Output):
    """A verdict with its evidence, its limits and the way to replay it.

    Attributes:
        verdict: What the evidence says.
        summary: One sentence that gives the reason for the verdict.
        id: The claim or check that was judged; empty if it has no name.
        constant: The sharpest constant seen, if one was measured.
        scope: The ranges and sizes that the evidence covers.
        untested: What the evidence does not cover.
        remedy: What would settle an inconclusive verdict.
        warnings: Doubts about the input or its reading.
        vacuous: The bound is worse than the trivial one over the range measured.
        leans_on: Reconstructed assumptions that the verdict depends on.
        replay: A command or call that gives the same result again.
        seconds: The time that it took.
        versions: The versions of Python and of the libraries that the replay depends on.
    """

    verdict: Verdict
    summary: str
    id: str = ""
    constant: float | None = None
    scope: tuple[str, ...] = ()
    untested: tuple[str, ...] = ()
    remedy: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    vacuous: bool = False
    leans_on: tuple[str, ...] = ()
    replay: str = ""
    seconds: float | None = None
    versions: Mapping[str, str] = field(default_factory=core_versions)

    @property
    def exit_code(self) -> int:
        """What a command that ends in this result exits with."""
        return self.verdict.exit_code

    def preface(self) -> list[Block]:
        """What must be read before the verdict, such as a doubt about a formula's reading."""
        return []

    def headline(self) -> str:
        """The id, the verdict and its reason."""
        name = f"{self.id}: " if self.id else ""
        vacuous = " but VACUOUS" if self.vacuous and self.verdict.holds else ""
        return f"{name}{self.verdict.upper()}{vacuous}. {self.summary}"

    def limits(self) -> list[Block]:
        """How far the verdict reaches, and what would settle it."""
        blocks: list[Block] = []
        if self.vacuous:
            blocks.append(
                Fact("Vacuous", "the bound is worse than the trivial one over this range")
            )
        blocks += _detail_if_long("Scope", self.scope)
        blocks += [Fact("Not tested", "; ".join(self.untested))] if self.untested else []
        blocks += [Fact("Warning", item) for item in self.warnings]
        return blocks + [Fact("To settle it", item) for item in self.remedy]

    def details(self) -> list[Block]:
        """The outline, then the limits and the replay command."""
        blocks = [*self.outline(), *self.limits()]
        blocks += _detail_if_long("Leans on", self.leans_on)
        return blocks + ([Verbatim("Replay", self.replay)] if self.replay else [])

    def text(self, *, verbose: bool = True) -> str:
        preface, headline = self.preface(), self.headline()
        return render_blocks(self.details(), headline, preface=preface, verbose=verbose)

    def _repr_html_(self) -> str:
        from .display import notebook

        return notebook.render_blocks(self.details(), heading=self, draw=self.figure)


def _detail_if_long(label: str, items: tuple[str, ...]) -> list[Block]:
    fact = Fact(label, "; ".join(items))
    return [] if not items else [Detail([fact]) if len(fact.text) > _LONGEST_BRIEF_FACT else fact]


Judged = TypeVar("Judged", bound=Result)


def failures_first(results: Iterable[Judged]) -> list[Judged]:
    """Those that fail, then the unsettled, then those that hold; otherwise in their order."""
    return sorted(results, key=lambda result: (not result.verdict.fails, result.verdict.holds))


def as_data(value: Any) -> Any:
    """Turn results, arrays and formulas into strict JSON data. Infinities become strings."""
    if isinstance(value, Output):
        return value.to_dict()
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, Mapping):
        return {str(key): as_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_data(item) for item in value]
    if hasattr(value, "tolist"):
        return as_data(value.tolist())
    if dataclasses.is_dataclass(value) and not callable(getattr(value, "latex", None)):
        return _fields_as_data(value)
    return str(value)


def _fields_as_data(instance: Any) -> dict[str, Any]:
    return {
        entry.name: as_data(getattr(instance, entry.name))
        for entry in dataclasses.fields(instance)
        if entry.metadata.get("json", True)
    }
