"""`boundkit check`."""

import re
from typing import Any

import click

from .common import assignments, finish, json_option, macros_option, plot_option


def _single(*names: str, **settings: Any) -> Any:
    """An option with one value, which refuses a second rather than drop the first."""

    def only(context: click.Context, option: click.Parameter, given: tuple[Any, ...]) -> Any:
        if len(set(given)) > 1:
            raise click.UsageError(f"{names[0]} is given twice. Run the check once for each.")
        return given[0] if given else None

    return click.option(*names, multiple=True, callback=only, **settings)


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--bound",
    "bounds",
    required=True,
    multiple=True,
    metavar="FORMULA",
    help="The rate, in text or LaTeX.",
)
@click.option(
    "--value",
    required=True,
    multiple=True,
    metavar="COLUMN|FORMULA",
    help="What was measured. Repeat it for a verdict on each; the columns of 'seed_*' are runs.",
)
@click.option("--lower", is_flag=True, help="The bound is a lower bound.")
@click.option("--two-sided", is_flag=True, help="The value is of the bound's order.")
@_single("--constant", type=float, metavar="C", help="The constant; hidden if not given.")
@_single("--tolerance", type=float, metavar="R", help="Relative rounding in the data.")
@_single("--probability", metavar="FORMULA", help='Test a quantile, such as "1 - delta".')
@click.option(
    "--let", multiple=True, metavar="SYMBOL=COLUMN|FORMULA", help="Say what a symbol stands for."
)
@click.option(
    "--where",
    multiple=True,
    metavar="COLUMN=TEXT",
    help="Keep these rows; also != < <= > >=, and patterns with *.",
)
@click.option(
    "--by", multiple=True, metavar="COLUMN", help="Give a verdict for each value of this column."
)
@_single("--runs", metavar="COLUMN", help="Rows with one value here are the steps of one run.")
@click.option("--independent", is_flag=True, help="Every row is a trial of its own.")
@click.option("--one-run", is_flag=True, help="The whole table is the steps of one run.")
@_single(
    "--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, if it is in doubt."
)
@click.option("--skip-missing", is_flag=True, help="Allow 'consistent' despite incomplete rows.")
@macros_option
@plot_option
@json_option
def command(
    files: tuple[str, ...],
    bounds: tuple[str, ...],
    lower: bool,
    two_sided: bool,
    let: tuple[str, ...],
    where: tuple[str, ...],
    by: tuple[str, ...],
    plot: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Check a bound against a table of results.

    FILE is CSV, TSV, aligned text, JSON, JSON Lines, xlsx, npz or Parquet; a folder of them; or -
    for standard input. BOOK.xlsx::SHEET names a sheet.

    \b
    Examples:
      boundkit check runs.csv --bound "sigma^2*d/n" --value risk
      boundkit check runs.csv --bound "d/n" --value "test - train" --let n=samples --by method
    """
    from ..tables.check import check
    from ..tables.grouped import combine

    if lower and two_sided:
        raise click.UsageError("Give --lower or --two-sided, not both.")
    wanted: dict[str, list[str]] = {}
    for pair in where:
        for column, text in assignments("--where", [_as_assignment(pair)]).items():
            wanted.setdefault(column, []).append(text)
    direction = "lower" if lower else "two-sided" if two_sided else None
    options |= {"let": assignments("--let", let), "where": wanted, "by": by or None}
    results = {bound: check(files, bound, direction=direction, **options) for bound in bounds}
    result = combine("bound", results) if len(results) > 1 else results[bounds[0]]
    finish(result, as_json=as_json, plot=plot)


def _as_assignment(condition: str) -> str:
    """Spell "n>=100" as "n=>=100", which is {"n": ">=100"} in Python."""
    if "=" not in condition:
        return re.sub(r"[<>][^<>]*$", r"=\g<0>", condition)
    return re.sub(r"^([^=]*?)(?:([<>!]=)|==)", r"\1=\2", condition)
