"""What the simulation measured, as a table and as the paper's two figures."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import boundkit as bk

from .settings import SOURCES, TARGETS, Settings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NAMES = {"adaptrep": "AdaptRep", "frozenrep": "FrozenRep", "least_squares": "least squares"}
_STYLES = {
    "adaptrep": {"color": "#0072B2", "marker": "o"},
    "frozenrep": {"color": "#D55E00", "marker": "s"},
    "least_squares": {"color": "#666666", "marker": "^", "linestyle": "--"},
}


@dataclass(frozen=True)
class Risk:
    """Excess risk over draws of the target sample, for one draw of the source samples."""

    mean: float
    standard_error: float


@dataclass(frozen=True, kw_only=True)
class Dimension:
    """The measurements at one d. Mappings are by method."""

    d: int
    n_S: int
    n_T: int
    penalty: float
    target_penalty: float | None
    adapted_tasks: int  # source tasks to which AdaptRep gave a residual
    objective: Mapping[str, float]  # mean source loss plus penalty
    sine_distance: Mapping[str, float]  # from the learned span to B*
    excess_risk: Mapping[str, Risk]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Simulation(bk.Output):
    """The outcome of `simulate`. It carries no verdict: the claims of Appendix C do."""

    settings: Settings
    dimensions: tuple[Dimension, ...]
    warnings: tuple[str, ...]
    replay: str
    seconds: float

    def outline(self) -> list[bk.blocks.Block]:
        blocks, settings = bk.blocks, self.settings
        methods = [NAMES["adaptrep"], NAMES["frozenrep"]]
        return [
            blocks.Fact(
                "Hard case",
                f"k = {settings.k}, ε = k/d, σ = {settings.sigma:g}, {settings.tasks} source tasks "
                f"drawn once, {settings.trials} draws of the target sample",
            ),
            blocks.Fact("Source stage", SOURCES[settings.source]),
            blocks.Fact(
                "Target stage", f"both spans are fine-tuned, with {TARGETS[settings.target]}"
            ),
            blocks.Grid(
                "Sine distance from the learned span to B*",
                ["d", "n_S", "penalty", *methods],
                [_source_cells(row) for row in self.dimensions],
            ),
            blocks.Grid(
                "Mean excess risk on each method's worst-case target, ± its standard error",
                ["d", "n_T", *NAMES.values()],
                [_target_cells(row) for row in self.dimensions],
            ),
            *(blocks.Fact("Warning", warning) for warning in self.warnings),
            blocks.Verbatim("Replay", self.replay),
        ]

    def figure(self) -> Figure:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(9, 3.7), layout="constrained")
        left, right = figure.subplots(1, 2)
        rows = self.dimensions
        d, n_T = [row.d for row in rows], [row.n_T for row in rows]
        for name in rows[0].sine_distance:
            left.plot(d, [row.sine_distance[name] for row in rows], **_STYLES[name])
        for name, label in NAMES.items():
            means = [row.excess_risk[name].mean for row in rows]
            errors = [2 * row.excess_risk[name].standard_error for row in rows]
            right.errorbar(n_T, means, errors, label=label, **_STYLES[name])
        left.set(title="Distance from the learned span to $B^*$", ylim=(0, 1.05))
        left.set(xlabel="dimension $d$", ylabel="sine of the largest principal angle")
        right.set(title="Risk on the worst-case target", yscale="log")
        right.set(xlabel="target samples $n_T$", ylabel="mean excess risk")
        for axes, ticks in ((left, d), (right, n_T)):
            axes.set_xscale("log")
            axes.set_xticks(ticks, labels=map(str, ticks))
            axes.set_xticks([], minor=True)
            axes.grid(alpha=0.25)
        figure.legend(loc="outside lower center", ncols=len(NAMES), frameon=False)
        return figure


def _source_cells(row: Dimension) -> list[str]:
    sines = (f"{sine:.3f}" for sine in row.sine_distance.values())
    return [str(row.d), str(row.n_S), bk.blocks.number(row.penalty), *sines]


def _target_cells(row: Dimension) -> list[str]:
    number = bk.blocks.number
    risks = (
        f"{number(risk.mean)} ± {number(risk.standard_error, 1)}"
        for risk in row.excess_risk.values()
    )
    return [str(row.d), str(row.n_T), *risks]
