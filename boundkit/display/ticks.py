"""Log axes that are quick to draw.

Matplotlib's own take most of a report's time: they make an object for every minor tick, and send
each label through its TeX parser.
"""

import math

from matplotlib.axes import Axes
from matplotlib.ticker import FixedLocator, NullLocator

from .blocks import number

MOST_TICKS = 7
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Leading digits to mark, from the sparsest.
_LEADS = ((1,), (1, 3), (1, 2, 5), (1, 1.5, 2, 3, 5, 7))


def mark_log_axes(panel: Axes) -> None:
    """Call it once everything is drawn, since the ticks are fixed for the limits."""
    for axis, limits in ((panel.xaxis, panel.get_xlim()), (panel.yaxis, panel.get_ylim())):
        if axis.get_scale() == "linear":
            continue
        axis.set_minor_locator(NullLocator())
        axis.set_major_formatter(lambda value, _: _label(value))
        if axis.get_scale() == "log":
            axis.set_major_locator(FixedLocator(_ticks(*sorted(limits))))


def _ticks(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    for leads in _LEADS:
        ticks = [tick for p in powers for lead in leads if low <= (tick := lead * 10.0**p) <= high]
        if len(ticks) >= 3:
            return ticks[:: math.ceil(len(ticks) / MOST_TICKS)]
    step = 10.0 ** math.floor(math.log10((high - low) / 2))
    ticks = [step * i for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return ticks[:: math.ceil(len(ticks) / MOST_TICKS)]


def _label(value: float) -> str:
    if value == 0 or 1e-3 <= abs(value) <= 1e4:
        return number(value, digits=6)
    lead, _, power = f"{value:.5e}".partition("e")
    factor = {1.0: "", -1.0: "-"}.get(float(lead), f"{float(lead):g}×")
    return f"{factor}10{str(int(power)).translate(_SUPERSCRIPTS)}"
