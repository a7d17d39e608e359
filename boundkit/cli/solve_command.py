"""`boundkit solve`."""

import click

from ..comparing.solve import solve
from .common import assignments, finish, json_option, macros_option
from .symbolic_options import assume_option, formula_or_claim, set_option, time_limit_option


@click.command()
@click.argument("formula")
@click.option("--for", "symbol", default="n", show_default=True, help="The symbol to solve for.")
@click.option(
    "--below", default="epsilon", show_default=True, help="The target: a formula or a number."
)
@assume_option
@set_option
@time_limit_option
@macros_option
@json_option
def command(
    formula: str,
    symbol: str,
    below: str,
    assume: tuple[str, ...],
    values: tuple[str, ...],
    time_limit: float,
    macros: str | None,
    as_json: bool,
) -> None:
    """Find how large a symbol must be for FORMULA to fall to a target.

    FORMULA is plain text, LaTeX, or the id of a claim, whose hypotheses are then assumed.
    With a number for every other symbol, the least whole value is given too.

    \b
    Examples:
      boundkit solve "d*log(n)/n" --for n
      boundkit solve "d*log(n)/n" --for n --below 0.01 --set d=10
    """
    rate, hypotheses = formula_or_claim(formula, macros)
    result = solve(
        rate,
        symbol,
        below=below,
        assume=[*hypotheses, *assume],
        at=assignments("--set", values),
        macros=macros,
        time_limit=time_limit,
    )
    finish(result, as_json=as_json)
