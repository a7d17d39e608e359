"""`boundkit check`."""

import re
from typing import Any

import click

from .common import assignments, finish, json_option, macros_option, plot_option


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--bound", required=True, metavar="FORMULA", help="The rate, in text or LaTeX.")
@click.option("--value", required=True, metavar="COLUMN|FORMULA", help="What was measured.")
@click.option("--lower", is_flag=True, help="The bound is a lower bound.")
@click.option("--two-sided", is_flag=True, help="The value is of the bound's order.")
@click.option("--constant", type=float, metavar="C", help="The constant; hidden if not given.")
@click.option("--tolerance", type=float, metavar="R", help="Relative rounding in the data.")
@click.option("--probability", metavar="FORMULA", help='Test a quantile, such as "1 - delta".')
@click.option(
    "--let", multiple=True, metavar="SYMBOL=COLUMN|FORMULA", help="Say what a symbol stands for."
)
@click.option(
    "--where", multiple=True, metavar="COLUMN=TEXT", help="Keep these rows; also != < <= > >=."
)
@click.option("--by", metavar="COLUMN", help="Give a verdict for each value of this column.")
@click.option(
    "--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, if it is in doubt."
)
@click.option("--skip-missing", is_flag=True, help="Allow 'consistent' despite incomplete rows.")
@macros_option
@plot_option
@json_option
def command(
    files: tuple[str, ...],
    lower: bool,
    two_sided: bool,
    let: tuple[str, ...],
    where: tuple[str, ...],
    plot: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Check a bound against a table of results.

    FILE is CSV, TSV, aligned text, JSON, JSON Lines, xlsx, npz or Parquet; a folder of them; or -
    for standard input. BOOK.xlsx::SHEET names a sheet. Each row is one run.

    \b
    Examples:
      boundkit check runs.csv --bound "sigma^2*d/n" --value risk
      boundkit check runs.csv --bound "d/n" --value "test - train" --let n=samples --by method
    """
    from ..tables.check import check

    if lower and two_sided:
        raise click.UsageError("Give --lower or --two-sided, not both.")
    wanted: dict[str, list[str]] = {}
    for pair in where:
        for column, text in assignments("--where", [_as_assignment(pair)]).items():
            wanted.setdefault(column, []).append(text)
    result = check(
        files,
        direction="lower" if lower else "two-sided" if two_sided else None,
        let=assignments("--let", let),
        where=wanted,
        **options,
    )
    finish(result, as_json=as_json, plot=plot)


def _as_assignment(condition: str) -> str:
    """Spell "n>=100" as "n=>=100", which is {"n": ">=100"} in Python."""
    if "=" not in condition:
        return re.sub(r"[<>][^<>]*$", r"=\g<0>", condition)
    return re.sub(r"^([^=]*?)(?:([<>!]=)|==)", r"\1=\2", condition)
