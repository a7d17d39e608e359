"""Measured against bound, in one panel for each direction."""

import math
import textwrap
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser

from ..display.blocks import number
from ..display.ticks import mark_log_axes
from ..errors import FormulaError
from ..formulas.names import symbol_latex
from ..formulas.rate import rate
from .data.design import setting_text
from .findings import Curve, Findings

COLUMNS = 3
ROUNDING = 1e-12
PANEL_SIZE = (4.2, 3.2)
WORST_FIRST = ("growing", "unresolved", "bounded", "tight", "loose", "untested")


def draw(result: Findings) -> Figure | None:
    if not result.curves:
        return None
    statuses = {report.label: report.status for report in result.directions}
    shown = _by_panel(result)
    figure, panels = _panels(len(shown))
    base = _shared_base([curves[0] for curves in shown.values()])
    for panel, (curve, *others) in zip(panels, shown.values(), strict=True):
        _draw_measured(panel, curve, f"{result.value_name} ({result.statistic})", "C0")
        for (constant, label), style in zip(_scalings(result, curve), ("--", "-."), strict=False):
            panel.plot(curve.x, constant * curve.bound, style, color="black", label=label)
        if curve.floor is not None:
            panel.plot(*curve.floor, ".", color="grey", markersize=3, label="set aside: rounding")
        for index, (name, values) in enumerate(curve.companions.items()):
            if (curve.measured > 0).all():  # a companion's zeros must not cost the log scale
                values = np.where(values > ROUNDING * curve.measured, values, np.nan)
            panel.plot(curve.x, values, ":", marker=".", color=f"C{index % 9 + 1}", label=name)
        title = "; ".join(
            each.label + ("" if result.direction == "vanishes" else f": {statuses[each.label]}")
            for each in (curve, *others)
        )
        _label(panel, curve, title, "" if base else setting_text(curve.held))
    name = f"{result.id}: " if result.id else ""
    vacuous = " but vacuous" if result.vacuous and result.verdict.holds else ""
    claim = "→ 0" if result.direction == "vanishes" else f"against {result.bound}"
    _finish(figure, f"{name}{result.verdict.upper()}{vacuous}. {result.value_name} {claim}", base)
    return figure


def _by_panel(result: Findings) -> dict[str, list[Curve]]:
    """An axis that was tested toward both ends gets one panel, which draws the worse end."""
    reports = {report.label: report for report in result.directions}
    panels: dict[str, list[Curve]] = {}
    for curve in result.curves:
        joint = len(reports[curve.label].powers) > 1
        panels.setdefault(curve.label if joint else curve.axis, []).append(curve)
    for curves in panels.values():
        curves.sort(key=lambda curve: WORST_FIRST.index(reports[curve.label].status))
    return panels


def _shared_base(curves: list[Curve]) -> str:
    """The point through which every curve passes, if there is one."""
    base = {name: value for curve in curves for name, value in curve.held.items()}
    shared = len(curves) > 2 and all(curve.held.items() <= base.items() for curve in curves)
    return f"other axes at {setting_text(base)}" if shared and base else ""


def draw_groups(results: Mapping[str, Findings]) -> Figure:
    """Every group in one plot, each in its own colour, with its own bound dashed."""
    shown = {group: _by_panel(result) for group, result in results.items()}
    labels = list(dict.fromkeys(label for panels in shown.values() for label in panels))
    figure, panels = _panels(max(len(labels), 1))
    for index, (group, result) in enumerate(results.items()):
        colour = f"C{index % 10}"
        for label, (curve, *_) in shown[group].items():
            panel = panels[labels.index(label)]
            name = f"{group}: {result.verdict}"
            for constant, scaling in _scalings(result, curve)[:1]:
                name += f" (dashed: {scaling})"
                panel.plot(curve.x, constant * curve.bound, "--", color=colour, linewidth=1)
            _draw_measured(panel, curve, name, colour)
            title = f"each group's worst line along {label}" if len(labels) > 1 else ""
            _label(panel, curve, title, "")
    if not labels:
        ratios = [_constants(result)[0] for result in results.values()]
        bars = panels[0].barh(range(len(results)), ratios, tick_label="")
        panels[0].bar_label(bars, list(results), label_type="center", parse_math=False)
        panels[0].set_xlabel("constant")
    first = next(iter(results.values()))
    _finish(figure, f"{first.value_name} against {first.bound}")
    return figure


def _constants(result: Findings) -> list[float]:
    if result.stated_constant is not None:
        return [result.stated_constant]
    seen = (result.constant, result.lower_constant)
    return [constant for constant in seen if constant and 0 < constant < math.inf] or [1.0]


def _scalings(result: Findings, curve: Curve) -> list[tuple[float, str]]:
    """The factors with which the bound is drawn, and their labels."""
    if result.direction == "vanishes":
        return []
    ratios = curve.measured / np.where(curve.bound > 0, curve.bound, np.nan)
    ratios = ratios[np.isfinite(ratios) & (ratios > 0)]
    if result.violation is not None and len(ratios):
        # Times the worst ratio, a violated bound would cover every point and look like a pass.
        meeting = {"upper": ratios.min(), "lower": ratios.max()}.get(result.direction, ratios[0])
        return [(float(meeting), "bound, scaled to meet the data")]
    origin = "constant seen" if result.stated_constant is None else "stated constant"
    return [(constant, f"bound × {number(constant)} ({origin})") for constant in _constants(result)]


def _panels(count: int) -> tuple[Figure, list[Axes]]:
    columns = 2 if count == 4 else min(count, COLUMNS)
    rows = math.ceil(count / columns)
    size = (max(PANEL_SIZE[0] * columns, 6.4), PANEL_SIZE[1] * rows + 1)
    figure = Figure(figsize=size, layout="constrained")
    return figure, [figure.add_subplot(rows, columns, index + 1) for index in range(count)]


def _draw_measured(panel: Axes, curve: Curve, label: str, colour: str) -> None:
    finite = np.isfinite(curve.measured)
    x, measured, error = curve.x[finite], curve.measured[finite], 2 * curve.error[finite]
    panel.plot(x, measured, "o-", color=colour, markersize=4, label=label)
    # The band is symmetric on the log scale, so that it never reaches below zero.
    spread = np.exp(np.minimum(error / np.where(measured > 0, measured, np.nan), 3))
    panel.fill_between(x, measured / spread, measured * spread, color=colour, alpha=0.2, lw=0)
    if not finite.all():
        edge = np.where(curve.measured[~finite] < 0, 0.03, 0.97)
        across = panel.get_xaxis_transform()
        panel.scatter(
            curve.x[~finite], edge, marker="x", c="red", transform=across, label="diverged"
        )


def _label(panel: Axes, curve: Curve, title: str, held: str) -> None:
    axis = curve.axis
    panel.set_xscale("linear" if curve.linear else "log")
    try:
        symbol = f"${rate(axis).latex() if axis.startswith('(') else symbol_latex(axis)}$"
        MathTextParser("path").parse(symbol)
        panel.set_xlabel(symbol, fontsize=12)
    except (ValueError, FormulaError):  # a name that matplotlib cannot typeset
        panel.set_xlabel(axis, parse_math=False)
    # No-break spaces keep each "n = 100" on one line.
    lines = [title, held and f"at {held}".replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")]
    wrapped = [part for line in lines for part in textwrap.wrap(line, 54)]
    panel.set_title("\n".join(wrapped), fontsize=9, y=1, parse_math=False)


def _finish(figure: Figure, title: str, footnote: str = "") -> None:
    entries = {}
    for panel in figure.axes:
        _scale(panel)
        # Read directly, since matplotlib hides labels that start with an underscore.
        for artist in (*panel.lines, *panel.collections):
            if not str(artist.get_label()).startswith("_child"):
                entries.setdefault(str(artist.get_label()), artist)
    width = figure.get_figwidth()
    figure.suptitle(_shortened(title, int(11 * width)), fontsize=11, parse_math=False)
    if entries:
        columns = max(1, int(12 * width / (max(map(len, entries)) + 8)))
        legend = figure.legend(
            entries.values(), [""] * len(entries), loc="outside lower center", ncols=columns
        )
        legend.set_title(textwrap.fill(footnote, int(12 * width)))
        legend.get_title().set(parse_math=False, fontsize=9)
        for text, label in zip(legend.get_texts(), entries, strict=True):
            text.set(text=label, parse_math=False, fontsize=9)


def _scale(panel: Axes) -> None:
    """Logarithmic, with a linear stretch around zero if anything drawn is not positive."""
    if not panel.lines:
        return
    heights = np.concatenate([np.asarray(line.get_ydata(), dtype=float) for line in panel.lines])
    sizes = np.abs(heights[np.isfinite(heights) & (heights != 0)])
    if len(sizes) and not (heights <= 0).any():
        panel.set_yscale("log")
    elif len(sizes):
        panel.set_yscale("symlog", linthresh=max(sizes.min(), sizes.max() * ROUNDING))
        panel.set_ylim(bottom=None if (heights < 0).any() else 0)
    mark_log_axes(panel)
    panel.tick_params(labelsize=8)
    panel.grid(alpha=0.25)


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
