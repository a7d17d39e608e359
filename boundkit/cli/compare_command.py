"""`boundkit compare`."""

import click

from ..comparing.compare import compare
from .common import finish, json_option, macros_option
from .symbolic_options import assume_option, formula_or_claim, time_limit_option, up_to_logs_option


@click.command()
@click.argument("left")
@click.argument("right")
@assume_option
@up_to_logs_option
@time_limit_option
@macros_option
@json_option
def command(
    left: str,
    right: str,
    assume: tuple[str, ...],
    up_to_logs: bool,
    time_limit: float,
    macros: str | None,
    as_json: bool,
) -> None:
    """Decide whether LEFT <= C * RIGHT for all positive values that meet the assumptions.

    Each side is plain text, LaTeX, or the id of a claim, whose hypotheses are then assumed.

    \b
    Example:
      boundkit compare "d/n" "sqrt(d/n)" --assume "n >= d"
    """
    (small, first), (big, second) = (formula_or_claim(side, macros) for side in (left, right))
    result = compare(
        small,
        big,
        assume=[*dict.fromkeys(first + second), *assume],
        up_to_logs=up_to_logs,
        macros=macros,
        time_limit=time_limit,
    )
    finish(result, as_json=as_json)
