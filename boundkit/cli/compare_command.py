"""`boundkit compare`."""

from collections.abc import Sequence
from dataclasses import replace

import click

from ..budget import Budget
from ..comparing.compare import compare
from ..comparing.doubts import doubts_in
from ..comparing.inputs import read_conditions
from ..errors import BoundkitError
from ..formulas.rate import Condition, Rate, rate
from ..replay import command_line
from ..results import Result
from .common import finish, json_option, macros_option
from .symbolic_options import assume_option, formula_or_claim, time_limit_option, up_to_logs_option


@click.command()
@click.argument("left")
@click.argument("right", required=False)
@assume_option
@click.option(
    "--constant",
    metavar="C",
    help="Decide LEFT <= C * RIGHT for this C, such as 1, 3/2 or sqrt(2), as a lemma.",
)
@up_to_logs_option
@time_limit_option
@macros_option
@json_option
def command(
    left: str,
    right: str | None,
    assume: tuple[str, ...],
    constant: str | None,
    up_to_logs: bool,
    time_limit: float,
    macros: str | None,
    as_json: bool,
) -> None:
    """Decide whether LEFT <= C * RIGHT for all positive values that meet the assumptions.

    Each side is plain text, LaTeX, or the id of a claim, whose hypotheses are then assumed. A whole
    step may stand for both. Any constant C will do, unless --constant gives one.

    \b
    Examples:
      boundkit compare "d/n" "sqrt(d/n)" --assume "n >= d"
      boundkit compare "(a + b)^2" "a^2 + b^2" --constant 2
    """
    small, first = formula_or_claim(left, macros)
    big, second = (small, []) if right is None else formula_or_claim(right, macros)
    if right is None:
        small, big = _sides_of(small)
    given = [*dict.fromkeys(first + second), *assume]
    if constant is None:
        result = compare(
            small, big, assume=given, up_to_logs=up_to_logs, macros=macros, time_limit=time_limit
        )
    elif up_to_logs:
        raise BoundkitError("--constant and --up-to-logs exclude each other.")
    else:
        result = _with_constant(small, big, constant, read_conditions(given, macros))
    finish(result, as_json=as_json)


def _sides_of(step: Rate) -> tuple[Rate, Rate]:
    """The smaller side and the larger. The one that was read keeps the sign that was written."""
    relation = step.relation
    if relation is None or relation.sign == "==":
        raise click.UsageError("Give LEFT and RIGHT, or one step such as 'a <= b'.")
    return (relation.left, step) if relation.sign.startswith("<") else (step, relation.left)


def _with_constant(left: Rate, right: Rate, text: str, given: Sequence[Condition]) -> Result:
    from ..inequalities.from_rates import lemma_of_rates
    from ..lemmas.lemma import tested

    constant = rate(text)
    if constant.symbols or constant.relation or not 0 < constant() < float("inf"):
        raise BoundkitError(f"--constant takes a positive number, such as 3/2, but got '{text}'.")
    lemma = lemma_of_rates(left, right, constant, given, doubts_in([left, right], given))
    sides = [str(side.expanded()) for side in (left, right)]
    replay = command_line("compare", sides, {"assume": list(given), "constant": str(constant)})
    return replace(tested(lemma, 0, Budget.STANDARD), replay=replay)
