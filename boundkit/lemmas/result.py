"""What testing a lemma returns."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..display.blocks import Block, Detail, Fact, Formula, Grid, Section, Verbatim, number
from ..display.terminal import WIDTH
from ..results import NOT_IN_JSON, Result, Verdict
from ..search.result import GrowingFamily

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FAMILY_ROWS = 4
_LONGEST_GIVEN = 280  # characters that the terminal shows without --verbose


@dataclass(frozen=True)
class LemmaReading:
    """The statement and its premises as they were understood."""

    statement: str
    premises: tuple[str, ...]
    latex: str = field(default="", metadata=NOT_IN_JSON)
    is_minor: bool = field(default=False, metadata=NOT_IN_JSON)  # its claim shows the statement


@dataclass(frozen=True)
class LemmaPlot:
    """Lines that share a horizontal axis, and points to mark."""

    title: str  # the link, if this is empty
    horizontal: str
    vertical: str
    lines: Mapping[str, tuple[Any, Any]]
    marked: tuple[Any, Any] = ((), ())
    level: float | None = None  # a ratio above this fails
    names: tuple[str, ...] = ()  # of the marked points


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class LemmaResult(Result):
    """The outcome of `bk.lemma`. For a chain, the fields are those of the link that fared worst.

    Attributes:
        witness: The counterexample, by symbol; empty if there is none. A sequence is an array that
            starts at its first index.
        exact_witness: The same as text, with fractions exact and long arrays cut short.
        ratio: The worst lesser side over greater side that survives rounding; for an identity,
            1 plus the relative gap. NaN if nothing was evaluated.
        evaluations: The instances that the search evaluated, over all links.
        left, right: The sides at the witness, as the statement has them.
        sides: The same, as a sentence.
        recheck: The arithmetic in which the witness was confirmed.
        family: Instances along which the ratio keeps growing, under a hidden constant.
        function: Lines that give the function of a counterexample about a class of functions.
        mend: What would make a false statement true, as far as the search can tell.
        argument, trusts: The steps of a proof, and what it relies on.
        undeclared: The symbols that no premise declares.
        share_met: The share of the draws that met the premises.
        link: The relation that the fields speak of.
        links: The result of each link of the statement, in order.
        reading: The statement and the premises as they were understood.
    """

    witness: dict[str, Any] = field(default_factory=dict)
    exact_witness: Mapping[str, str] = field(default_factory=dict)
    ratio: float = math.nan
    evaluations: int = 0
    left: float = math.nan
    right: float = math.nan
    sides: str = ""
    recheck: str = ""
    family: GrowingFamily | None = None
    function: tuple[str, ...] = ()
    mend: tuple[str, ...] = ()
    argument: tuple[str, ...] = ()
    trusts: tuple[str, ...] = ()
    undeclared: tuple[str, ...] = ()
    share_met: float | None = None
    link: str = ""
    links: tuple["LemmaResult", ...] = ()
    reading: LemmaReading | None = None
    seed: int = 0
    drawing: LemmaPlot | None = field(default=None, metadata=NOT_IN_JSON)

    @property
    def witness_text(self) -> str:
        return ", ".join(f"{name} = {text}" for name, text in self.exact_witness.items())

    def outline(self) -> list[Block]:
        blocks: list[Block] = []
        if reading := self.reading:
            premises = "; ".join(reading.premises)
            statement = Formula("Read as", reading.statement, reading.latex)
            given: list[Block] = [Fact("Given", premises)] if premises else []
            given = [Detail(given)] if len(premises) > _LONGEST_GIVEN else given
            blocks += [Detail([statement, *given])] if reading.is_minor else [statement, *given]
        if len(self.links) > 1:
            blocks += [
                Fact(f"Link {at}, {r.verdict}", r.link) for at, r in enumerate(self.links, 1)
            ]
        if self.family:
            blocks.append(_family(self.family))
        if self.exact_witness or self.function:
            blocks.append(self._witness())
        proofs = [(at, each) for at, each in enumerate(self.links or [self], 1) if each.argument]
        for at, each in proofs:
            label = f"Proof of link {at}" if len(self.links) > 1 else "Proof"
            proof = Section(label, [Fact("", step) for step in each.argument])
            blocks.append(proof if self.verdict is Verdict.PROVED else Detail([proof]))
        if trusts := dict.fromkeys(item for _, each in proofs for item in each.trusts):
            trusted = Fact("Trusts", "; ".join(trusts))
            blocks.append(trusted if self.verdict is Verdict.PROVED else Detail([trusted]))
        blocks += [Fact("To mend it", " ".join(self.mend))] if self.mend else []
        if self.evaluations:
            worst = "" if math.isnan(self.ratio) else f"; worst ratio {number(self.ratio, 6)}"
            blocks.append(Fact("Search", f"{self.evaluations:,} evaluations{worst}"))
        return blocks

    def limits(self) -> list[Block]:
        is_settled = self.verdict in (Verdict.PROVED, Verdict.REFUTED)
        minor = ("Scope", "Not tested") if is_settled else ()
        return [Detail([b]) if getattr(b, "label", "") in minor else b for b in super().limits()]

    def _witness(self) -> Section:
        blocks: list[Block] = [Verbatim("", line) for line in self.function]
        if self.witness_text not in self.summary:
            blocks += [Fact("", line) for line in _packed(self.exact_witness)]
        blocks += [Fact("Sides", self.sides)] if self.sides else []
        blocks += [Fact("Checked", self.recheck)] if self.recheck else []
        return Section("Counterexample" if self.verdict is Verdict.REFUTED else "Witness", blocks)

    def figure(self) -> "Figure | None":
        """The sides against the one variable, the ratio as it grows, or the function that fails."""
        from matplotlib.figure import Figure

        from ..display.ticks import mark_log_axes

        if (plot := self.drawing) is None:
            return None
        figure = Figure(figsize=(6, 2.8), layout="constrained")
        panel = figure.subplots()
        for label, (across, up) in plot.lines.items():
            panel.plot(across, up, label=label, marker="." if len(across) < 50 else "")
        panel.plot(*plot.marked, "o", color="black", label="witness" if len(plot.marked[0]) else "")
        for name, *point in zip(plot.names, *plot.marked, strict=False):
            panel.annotate(name, tuple(point), (4, 6), textcoords="offset points", parse_math=False)
        for axis, scale in enumerate((panel.set_xscale, panel.set_yscale)):
            values = [value for line in plot.lines.values() for value in line[axis]]
            if min(values) > 0 and max(values) > 200 * min(values):
                scale("log")
        if plot.level is not None:
            panel.axhline(plot.level, color="black", linestyle="--", label="claimed")
        if any(panel.get_legend_handles_labels()[1]):
            panel.legend(frameon=False)
        mark_log_axes(panel)
        panel.set_xlabel(plot.horizontal, parse_math=False)
        panel.set_ylabel(plot.vertical, parse_math=False)
        title = textwrap.fill(plot.title, 65, max_lines=2, placeholder=" …")
        panel.set_title(title, fontsize="medium", parse_math=False)
        return figure


def _packed(witness: Mapping[str, str]) -> list[str]:
    """As many values on a line as fit."""
    lines: list[str] = []
    for part in (f"{name} = {text}" for name, text in witness.items()):
        fits = lines and len(lines[-1]) + len(part) < WIDTH - 6
        lines.append(f"{lines.pop()},  {part}" if fits else part)
    return lines


def _family(family: GrowingFamily) -> Grid:
    stride = math.ceil(len(family.ratios) / _FAMILY_ROWS)
    members = list(zip(family.positions, family.ratios, strict=True))[::-stride][::-1]
    rows = [(number(position), number(ratio, 4)) for position, ratio in members]
    return Grid(f"Family {family.description}", (family.parameter, "ratio"), rows)
