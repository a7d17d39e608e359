"""Options and arguments that the commands on formulas share."""

import click

from ..claims.collection import claim_if_named, rate_of
from ..comparing.clock import DEFAULT_TIME_LIMIT
from ..formulas.rate import Condition, Rate

assume_option = click.option(
    "--assume",
    multiple=True,
    metavar="CONDITION",
    help="Such as 'n >= 2*d' or '1 <= k <= d', taken exactly; '<~' hides a constant. Repeatable.",
)
up_to_logs_option = click.option("--up-to-logs", is_flag=True, help="Ignore log factors.")
time_limit_option = click.option(
    "--time-limit",
    type=float,
    default=DEFAULT_TIME_LIMIT,
    show_default=True,
    metavar="SECONDS",
    help="Give up after this much processor time.",
)
set_option = click.option(
    "--set", "values", multiple=True, metavar="NAME=VALUE", help="A symbol's value. Repeatable."
)


def formula_or_claim(text: str, macros: str | None) -> tuple[Rate, list[Condition]]:
    """A rate, with the hypotheses that it is stated under if the text names a claim."""
    claim = claim_if_named(text)
    hypotheses = claim.statements[""].hypotheses if claim else ()
    return rate_of(text, macros), [hypothesis.condition for hypothesis in hypotheses]
