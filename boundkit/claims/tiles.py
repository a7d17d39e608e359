"""An audit at a glance: a tile for each claim, marked by its verdict."""

import math
from collections.abc import Sequence

from matplotlib.figure import Figure

from ..results import Result
from ..statements.typeset import display_name

COLUMNS = 5
# The colours of a tile and of its text.
HOLDS, FAILS, UNSETTLED = ("#e4f1fb", "#0b4f85"), ("#a8320f", "white"), ("#fff4cf", "#6b4e00")


def draw_tiles(results: Sequence[Result], title: str) -> Figure:
    rows = math.ceil(len(results) / COLUMNS)
    figure = Figure(figsize=(2.3 * COLUMNS, 0.5 + 0.48 * rows), layout="constrained")
    axes = figure.add_subplot(xlim=(0, COLUMNS), ylim=(rows, 0))
    axes.set_axis_off()
    axes.set_title(title, parse_math=False)
    for position, result in enumerate(results):
        column, row = divmod(position, rows)
        vacuous = result.vacuous and result.verdict.holds
        passed = result.verdict.holds and not vacuous
        fill, text = FAILS if result.verdict.fails else HOLDS if passed else UNSETTLED
        axes.barh(row + 0.5, 0.97, 0.9, left=column, color=fill)
        label = f"{display_name(result.id)[:30]}\n{'vacuous' if vacuous else result.verdict}"
        axes.text(
            column + 0.03, row + 0.5, label, color=text, va="center", size=9, parse_math=False
        )
    return figure
