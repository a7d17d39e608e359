"""What a search returns."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ..display.blocks import Block, Fact, Grid, Section, Verbatim, number
from ..results import NOT_IN_JSON, Result, Verdict

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FAMILY_ROWS = 6
_LONGEST_EXACT = 200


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

    ratio: float  # the worst left/right that survives rounding; for an identity, 1 + relative gap
    claimed: float | None  # the stated constant, or None where it is hidden
    identity: bool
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
            blocks.append(_family(self.family))
        if self.witness and not self.verdict.holds:
            blocks.append(_witness(self))
        if self.recheck:
            blocks.append(Fact("Rechecked", self.recheck))
        return blocks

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
            scale = "log" if max(ratios) > 30 * min(ratios) else "linear"
            panel.set(xscale="log", yscale=scale, xlabel="evaluations")
            title = "The worst ratio so far" + (
                " (then infinite)" if self.ratio == math.inf else ""
            )
        if self.claimed is not None:
            panel.axhline(self.claimed, color="black", linestyle="--", label="claimed constant")
            panel.legend(frameon=False)
        mark_log_axes(panel)
        panel.set_ylabel("left / right")
        panel.set_title(textwrap.fill(title, 70), fontsize="medium", parse_math=False)
        return figure


def _worst(result: SearchResult) -> Fact:
    if result.identity:
        return Fact("Largest relative gap", number(max(result.ratio - 1, 0)))
    claimed = "hidden" if result.claimed is None else number(result.claimed, 6)
    return Fact("Worst ratio", f"{number(result.ratio, 6)} (claimed constant: {claimed})")


def _family(family: GrowingFamily) -> Grid:
    stride = math.ceil(len(family.ratios) / _FAMILY_ROWS)
    members = list(zip(family.positions, family.ratios, strict=True))[::-stride][::-1]
    rows = [(number(position), number(ratio, 4)) for position, ratio in members]
    return Grid(f"Family {family.description}", (family.parameter, "ratio"), rows)


def _witness(result: SearchResult) -> Section:
    blocks: list[Block] = []
    for name, value in result.witness.items():
        blocks.append(Verbatim(name, _written(value)))
        exact = result.exact_witness.get(name, "")
        if "sqrt" in exact and len(exact) <= _LONGEST_EXACT:
            blocks.append(Verbatim(f"{name}, exactly", exact))
    in_summary = result.verdict.fails and not result.family
    if not (math.isnan(result.left) or in_summary):
        blocks.append(Fact("Sides", f"{number(result.left, 9)} and {number(result.right, 9)}"))
    return Section("Counterexample" if result.verdict is Verdict.REFUTED else "Witness", blocks)


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return "\n".join(map(_written, value))
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        if value.ndim == 2 and value.shape[1] == 1 < len(value):
            return f"the column {_written(value[:, 0])}"
        digits: Any = {"float_kind": lambda entry: number(entry, 12)}
        return np.array2string(value, 90, separator=", ", formatter=digits, threshold=150)
    if isinstance(value, float):
        return number(value, 12)
    return getattr(value, "__name__", None) or str(value)
