"""`boundkit check`."""

import re
import shlex
from collections import Counter
from dataclasses import replace
from typing import Any

import click

from .common import assignments, finish, json_option, macros_option, plot_option


class _NoOptionDropped(click.Command):
    """Refuses a second value for an option that takes one, where click would keep the last."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = Counter(self.make_parser(ctx).parse_args(list(args))[2])
        for option, count in given.items():
            if count > 1 and isinstance(option, click.Option) and _takes_one_value(option):
                message = f"{option.opts[0]} is given twice. Run the check once for each."
                raise click.UsageError(message, ctx)
        return super().parse_args(ctx, args)


def _takes_one_value(option: click.Option) -> bool:
    return not (option.multiple or option.is_flag)


@click.command("check", cls=_NoOptionDropped)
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
@click.option("--constant", type=float, metavar="C", help="The constant; hidden if not given.")
@click.option("--tolerance", type=float, metavar="R", help="Relative rounding in the data.")
@click.option("--probability", metavar="FORMULA", help='Test a quantile, such as "1 - delta".')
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
@click.option("--runs", metavar="COLUMN", help="Rows with one value here are the steps of one run.")
@click.option("--independent", is_flag=True, help="Every row is a trial of its own.")
@click.option("--one-run", is_flag=True, help="The whole table is the steps of one run.")
@click.option(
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
    result = results[bounds[0]]
    if len(results) > 1:
        others = "".join(f" --bound {shlex.quote(bound)}" for bound in list(results)[1:])
        result = replace(combine("bound", results), replay=f"{result.replay}{others}")
    finish(result, as_json=as_json, plot=plot)


def _as_assignment(condition: str) -> str:
    """Spell "n>=100" as "n=>=100", which is {"n": ">=100"} in Python."""
    if "=" not in condition:
        return re.sub(r"[<>][^<>]*$", r"=\g<0>", condition)
    return re.sub(r"^([^=]*?)(?:([<>!]=)|==)", r"\1=\2", condition)
