"""`boundkit regimes`."""

import click

from ..comparing.regimes import regimes
from ..errors import BoundkitError
from .common import assignments, finish, json_option, macros_option, plot_option
from .symbolic_options import (
    assume_option,
    formula_or_claim,
    set_option,
    time_limit_option,
    up_to_logs_option,
)


@click.command()
@click.argument("formula")
@assume_option
@click.option(
    "--over", multiple=True, metavar="NAME[=LOW:HIGH]", help="An axis of the diagram. Give two."
)
@set_option
@plot_option
@up_to_logs_option
@time_limit_option
@macros_option
@json_option
def command(
    formula: str,
    assume: tuple[str, ...],
    over: tuple[str, ...],
    values: tuple[str, ...],
    plot: str | None,
    up_to_logs: bool,
    time_limit: float,
    macros: str | None,
    as_json: bool,
) -> None:
    """Say where each term or branch of FORMULA dominates, and draw a phase diagram.

    FORMULA is plain text, LaTeX, or the id of a claim, whose hypotheses are then assumed.
    --over and --set choose the diagram's slice; the conditions hold for all values.

    \b
    Example:
      boundkit regimes "sqrt(d/n) + d^2/n + 1/k" --set k=100 --over n=1:1e9 --over d --plot p.png
    """
    rate, hypotheses = formula_or_claim(formula, macros)
    result = regimes(
        rate,
        assume=[*hypotheses, *assume],
        over=dict(map(_axis, over)),
        at=assignments("--set", values),
        up_to_logs=up_to_logs,
        macros=macros,
        time_limit=time_limit,
    )
    finish(result, as_json=as_json, plot=plot)


def _axis(text: str) -> tuple[str, tuple[float, float] | None]:
    name, equals, limits = text.partition("=")
    if not equals:
        return name, None
    try:
        low, high = map(float, limits.split(":"))
    except ValueError:
        raise BoundkitError(f"--over takes NAME or NAME=LOW:HIGH, but got '{text}'.") from None
    return name, (low, high)
