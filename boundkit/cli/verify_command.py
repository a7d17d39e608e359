import click

from ..errors import BoundkitError
from ..manuscripts.addresses import is_manuscript
from .common import (
    assignments,
    budget_option,
    finish,
    json_option,
    macros_option,
    plot_option,
    seed_option,
)
from .running import jobs_option, running, scheduler_option, store_option


@click.command("verify")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option(
    "--experiment", metavar="NAME", help="Run only this experiment, search or derivation."
)
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="Change a parameter: a value, LOW:HIGH, a list A,B,C, or a formula of the others.",
)
@click.option("--bound", metavar="FORMULA", help="Try another rate on the same experiment.")
@macros_option
@budget_option
@seed_option
@jobs_option
@scheduler_option
@store_option
@plot_option
@json_option
def command(
    ids: tuple[str, ...],
    experiment: str | None,
    settings: tuple[str, ...],
    bound: str | None,
    macros: str | None,
    budget: str,
    seed: int,
    jobs: int,
    scheduler: str | None,
    store: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Run a claim's experiments and give a verdict. ID may be FILE.py::name, or PAPER.tex::LABEL
    for one statement of a manuscript with its proof.

    \b
    Examples:
      boundkit verify theorem-3.1 --budget quick --plot theorem.png
      boundkit verify theorem-3.1 --bound "sigma^2*k/n_T^(3/2)"
      boundkit verify claims.py::hoeffding --set n=100:1e6
      boundkit verify paper.tex::lem:tuning
    """
    from ..claims.collection import claim
    from ..claims.request import Request
    from ..claims.result import several
    from ..claims.verify import verify
    from ..formulas.rate import rate

    request = Request.of(
        rng=seed,
        budget=budget,
        experiment=experiment,
        set=assignments("--set", settings),
        bound=None if bound is None else rate(bound, macros=macros),
    )
    if any(map(is_manuscript, ids)):
        from ..claims.manuscript.audit import audit_manuscript

        if experiment is not None or settings or bound is not None or macros is not None:
            raise BoundkitError(
                "--experiment, --set, --bound and --macros are for claims. "
                "A manuscript's statement is tested as it is written."
            )
        with running(jobs, scheduler, store) as runner:
            result = audit_manuscript(ids, request, runner)
        finish(result, as_json=as_json, plot=plot)
    with running(jobs, scheduler, store) as runner:
        claims = [claim(id) for id in ids]
        results = [verify(found, request, runner) for found in claims]
    finish(results[0] if len(results) == 1 else several(results), as_json=as_json, plot=plot)
