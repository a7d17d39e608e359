"""What a search returns."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..display.blocks import Block, Detail, Fact, Grid, Section, Verbatim, number
from ..results import NOT_IN_JSON, Result, Verdict
from . import thresholds as limit
from .witness_text import written

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FAMILY_ROWS = 6
_LONGEST_EXACT = 200
_WITNESS_LINES = 8  # a longer witness is left to `--verbose`
_LOG_SCALE = 30  # for ratios that span this factor


@dataclass(frozen=True, kw_only=True)
class GrowingFamily:
    """Instances along which the ratio kept growing."""

    description: str
    parameter: str
    positions: tuple[float, ...]  # the parameter at each instance
    ratios: tuple[float, ...]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SearchResult(Result):
    """The outcome of `bk.falsify`. `sides(**result.witness)` replays the witness exactly."""

    # The worst left/right that survives rounding. Under ≥ it is right/left, and for an identity
    # 1 + the relative gap.
    ratio: float
    claimed: float | None  # the stated constant, or None where it is hidden
    identity: bool
    direction: str = "upper"  # "lower" for left ≥ constant × right
    order: str = ""  # of arrays: "entrywise" or "semidefinite"
    witness: dict[str, Any]  # the counterexample, shrunk; without one, the worst instance seen
    left: float  # the sides at the witness
    right: float
    recheck: str = ""  # how a counterexample was confirmed
    exact_witness: Mapping[str, str] = field(default_factory=dict)
    family: GrowingFamily | None = None
    evaluations: int
    failures: Mapping[str, int]  # evaluations that raised or gave no finite sides, by cause
    seed: int
    progress: tuple[tuple[int, float], ...] = field(default=(), metadata=NOT_IN_JSON)

    def outline(self) -> list[Block]:
        blocks: list[Block] = []
        if not math.isnan(self.ratio):
            blocks.append(_worst(self))
        if self.family:
            blocks.append(Detail([_family(self.family)]))
        if self.witness and not self.verdict.holds:
            section = _witness(self)
            lines = sum(written(value).count("\n") + 1 for value in self.witness.values())
            blocks.append(section if lines <= _WITNESS_LINES else Detail([section]))
        if self.recheck:
            blocks.append(Fact("Rechecked", self.recheck))
        return blocks

    @property
    def plot_is_flat(self) -> bool:
        """Whether the plot would show only a level line, so that a report can leave it out."""
        ratios = [ratio for _, ratio in self.progress if 0 < ratio < math.inf]
        return not self.family and not (ratios and max(ratios) > limit.FLAT_PLOT * min(ratios))

    def figure(self) -> "Figure | None":
        """The family along which the ratio grew, or else the worst ratio as the search went."""
        from matplotlib.figure import Figure

        from ..display.ticks import mark_log_axes

        records = [(spent, ratio) for spent, ratio in self.progress if 0 < ratio < math.inf]
        if self.identity or not (self.family or records):
            return None
        figure = Figure(figsize=(6, 2.8), layout="constrained")
        panel = figure.subplots()
        if family := self.family:
            panel.loglog(family.positions, family.ratios, marker=".")
            panel.set_xlabel(family.parameter, parse_math=False)
            title = f"Family {family.description}"
        else:
            spent, ratios = zip(*records, (self.evaluations, records[-1][1]), strict=True)
            panel.step(spent, ratios, where="post")
            scale = "log" if max(ratios) > _LOG_SCALE * min(ratios) else "linear"
            panel.set(xscale="log", yscale=scale, xlabel="evaluations")
            title = "The worst ratio so far" + (
                " (then infinite)" if self.ratio == math.inf else ""
            )
        if self.claimed is not None:
            level = 1 / self.claimed if self.direction == "lower" else self.claimed
            panel.axhline(level, color="black", linestyle="--", label="claimed constant")
            panel.legend(frameon=False)
        mark_log_axes(panel)
        panel.set_ylabel("right / left" if self.direction == "lower" else "left / right")
        panel.set_title(textwrap.fill(title, 70), fontsize="medium", parse_math=False)
        return figure


def _worst(result: SearchResult) -> Fact:
    if result.identity:
        return Fact("Largest relative gap", number(max(result.ratio - 1, 0)))
    claimed = "hidden" if result.claimed is None else number(result.claimed, 6)
    if result.direction == "lower" and result.ratio > 0:
        return Fact(
            "Least left/right", f"{number(1 / result.ratio, 6)} (claimed constant: {claimed})"
        )
    return Fact("Worst ratio", f"{number(result.ratio, 6)} (claimed constant: {claimed})")


def _family(family: GrowingFamily) -> Grid:
    stride = math.ceil(len(family.ratios) / _FAMILY_ROWS)
    members = list(zip(family.positions, family.ratios, strict=True))[::-stride][::-1]
    rows = [(number(position), number(ratio, 4)) for position, ratio in members]
    return Grid(f"Family {family.description}", (family.parameter, "ratio"), rows)


def _witness(result: SearchResult) -> Section:
    blocks: list[Block] = []
    for name, value in result.witness.items():
        blocks.append(Verbatim(name, written(value)))
        exact = result.exact_witness.get(name, "")
        if "sqrt" in exact and len(exact) <= _LONGEST_EXACT:
            blocks.append(Verbatim(f"{name}, exactly", exact))
    in_summary = result.verdict.fails and not result.family
    if not (math.isnan(result.left) or in_summary):
        blocks.append(Fact("Sides", f"{number(result.left, 9)} and {number(result.right, 9)}"))
    return Section("Counterexample" if result.verdict is Verdict.REFUTED else "Witness", blocks)
