from pathlib import Path

import click

from ..errors import BoundkitError
from ..manuscripts.addresses import is_manuscript
from .common import budget_option, finish, json_option, plot_option, require_writable, seed_option
from .running import jobs_option, running, scheduler_option, store_option


@click.command("audit")
@click.argument("sources", metavar="[COLLECTION | FILE.py | PAPER.tex [FILE.py]...]", nargs=-1)
@click.option("--html", metavar="FILE", help="Write the report: one page that works offline.")
@budget_option
@seed_option
@jobs_option
@scheduler_option
@store_option
@plot_option
@json_option
def command(
    sources: tuple[str, ...],
    html: str | None,
    budget: str,
    seed: int,
    jobs: int,
    scheduler: str | None,
    store: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Verify every claim of a collection (adaptrep by default, or classics) or of a file, or
    every statement and step of a LaTeX manuscript.

    The exit code is that of the worst verdict. A manuscript's untested lines do not count, and its
    comments may run only the Python files that are named after it.

    \b
    Examples:
      boundkit audit paper.tex
      boundkit audit paper.tex claims.py --html report.html
      boundkit audit --html audit.html --jobs 2
      boundkit audit claims.py --budget quick
    """
    from ..claims.request import Request

    if len(sources) > 1 and not any(map(is_manuscript, sources)):
        raise click.UsageError("Name one collection or file. Only a manuscript takes more.")
    if html is not None:
        require_writable(html, "report")
    with running(jobs, scheduler, store) as runner:
        request = Request.of(rng=seed, budget=budget)
        if any(map(is_manuscript, sources)):
            from ..claims.manuscript.audit import audit_manuscript

            result = audit_manuscript(sources, request, runner)
        else:
            from ..claims.audit import run_audit
            from ..claims.collection import DEFAULT_COLLECTION, collection

            result = run_audit(collection(next(iter(sources), DEFAULT_COLLECTION)), request, runner)
    if html is not None:
        try:
            Path(html).write_text(result.html(jobs=jobs), encoding="utf-8")
        except OSError as error:
            raise BoundkitError(f"Cannot write the report '{html}': {error.strerror}.") from error
        click.echo(f"Report: {html}", err=True)
    finish(result, as_json=as_json, plot=plot)
