"""A phase diagram: which term or branch wins, over two symbols."""

import textwrap

from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from .phases import OUTSIDE, Phases

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00")
_GREY = "#EEEEEE"


def draw(diagram: Phases, terms: list[str], title: str) -> Figure:
    figure = Figure(figsize=(7, 6), layout="constrained")
    panel = figure.add_subplot(xscale="log", yscale="log")
    colours = [_COLOURS[index % len(_COLOURS)] for index in range(len(terms))]
    panel.pcolormesh(
        diagram.x,
        diagram.y,
        diagram.winner,
        cmap=ListedColormap([_GREY, *colours]),
        vmin=OUTSIDE - 0.5,
        vmax=len(colours) - 0.5,
        rasterized=True,
    )
    (x_name, x_range), (y_name, y_range) = diagram.ranges.items()
    panel.set(xlim=x_range, ylim=y_range)
    panel.set_xlabel(x_name, parse_math=False)
    panel.set_ylabel(y_name, parse_math=False)
    held = ", ".join(f"{name}={value}" for name, value in diagram.at.items())
    panel.set_title(textwrap.fill(held, 100), fontsize=8, parse_math=False)
    figure.suptitle(textwrap.fill(title, 75), parse_math=False)
    keys = [
        Patch(color=colour, label=_label(term, share))
        for term, share, colour in zip(terms, diagram.shares, colours, strict=True)
    ]
    if (diagram.winner == OUTSIDE).any():
        keys.append(Patch(color=_GREY, label="outside the assumptions"))
    columns = 4 if all(len(term) < 10 for term in terms) else 2
    legend = figure.legend(handles=keys, loc="outside lower center", ncols=columns, frameon=False)
    for label in legend.get_texts():
        label.set_parse_math(False)
    return figure


def _label(term: str, share: float) -> str:
    return textwrap.fill(term if share else f"{term} (nowhere in this slice)", 38)
