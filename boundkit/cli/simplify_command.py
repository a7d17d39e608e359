"""`boundkit simplify`."""

import click

from ..comparing.simplify import simplify
from .common import finish, json_option, macros_option
from .symbolic_options import assume_option, formula_or_claim, time_limit_option, up_to_logs_option


@click.command()
@click.argument("formula")
@assume_option
@up_to_logs_option
@time_limit_option
@macros_option
@json_option
def command(
    formula: str,
    assume: tuple[str, ...],
    up_to_logs: bool,
    time_limit: float,
    macros: str | None,
    as_json: bool,
) -> None:
    """Drop the terms and branches of FORMULA that do not change its order.

    FORMULA is plain text, LaTeX, or the id of a claim, whose hypotheses are then assumed.

    \b
    Example:
      boundkit simplify "sqrt(d/n) + d/n" --assume "n >= d"
    """
    rate, hypotheses = formula_or_claim(formula, macros)
    result = simplify(
        rate,
        assume=[*hypotheses, *assume],
        up_to_logs=up_to_logs,
        macros=macros,
        time_limit=time_limit,
    )
    finish(result, as_json=as_json)
