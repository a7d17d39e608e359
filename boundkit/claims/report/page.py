"""Put the report together."""

from collections.abc import Sequence

from ...display.html import picture, templates
from ...results import Result, failures_first
from ...running.engines import Engine
from ...version import __version__
from ..claim import Claim
from ..result import SeveralResults
from .entries import entries_of
from .graph import lay_out
from .overview import overview


def render(
    audit: SeveralResults, claims: Sequence[Claim], engine: Engine, *, title: str, caveat: str
) -> str:
    """Drawing takes most of the time, so the engine's workers share it."""
    entries = entries_of(claims, audit.results)
    order = failures_first(audit.results)
    checks = [check for entry in entries for check in entry.checks]
    drawn = engine.map(_plot, [check.result for check in checks])
    return (
        templates()
        .get_template("report.jinja")
        .render(
            audit=audit,
            title=title,
            caveat=caveat,
            entries=sorted(entries, key=lambda entry: order.index(entry.result)),
            overview=overview(entries),
            graph=lay_out(entries),
            plots={checks[position]: plot for position, plot in drawn},
            version=__version__,
        )
    )


def _plot(result: Result) -> str | None:
    return None if getattr(result, "plot_is_flat", False) else picture(result.figure)
