"""Options and output that commands share."""

import json
import os
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

import click

from ..budget import Budget
from ..display.figures import check_destination
from ..errors import BoundkitError
from ..results import Output, Result


def require_writable(path: str, what: str) -> None:
    """Refuse an output file now, rather than after minutes of measuring."""
    is_new = not os.path.lexists(path)
    try:
        with open(path, "ab"):
            pass
    except OSError as error:
        raise BoundkitError(f"Cannot write the {what} '{path}': {error.strerror}.") from error
    if is_new:
        os.remove(path)


def _plot_destination(context: click.Context, option: click.Parameter, path: str | None) -> Any:
    if path is not None:
        check_destination(path)
        require_writable(path, "plot")
    return path


def _macros_text(context: click.Context, option: click.Parameter, file: Any) -> str | None:
    return None if file is None else file.read()


def _note_verbose(context: click.Context, option: click.Parameter, verbose: bool) -> None:
    context.meta["verbose"] = verbose


def is_verbose() -> bool:
    return click.get_current_context().meta.get("verbose", False)


def json_option(command: Any) -> Any:
    """The two other forms of output: `--json`, and `--verbose`."""
    verbose = click.option(
        "--verbose",
        "-v",
        is_flag=True,
        expose_value=False,
        callback=_note_verbose,
        help="Print all the evidence.",
    )
    as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    return as_json(verbose(command))


plot_option = click.option(
    "--plot", metavar="FILE", callback=_plot_destination, help="Write a plot (.png, .svg or .pdf)."
)
macros_option = click.option(
    "--macros",
    type=click.File(encoding="utf-8-sig", errors="replace"),
    callback=_macros_text,
    metavar="FILE",
    help=r"A LaTeX preamble whose \newcommand macros the formulas use.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, show_default=True, help="Random seed."
)
budget_option = click.option(
    "--budget",
    type=click.Choice([budget.value for budget in Budget]),
    default=Budget.STANDARD.value,
    show_default=True,
    help="How much to measure.",
)


def assignments(option: str, pairs: Iterable[str]) -> dict[str, str]:
    """Read a repeated NAME=VALUE option."""
    found: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (piece.strip() for piece in pair.partition("="))
        if not (name and equals):
            raise BoundkitError(f"{option} takes NAME=VALUE, but got '{pair}'.")
        if name in found:
            raise BoundkitError(f"{option} names '{name}' twice.")
        found[name] = value
    return found


def print_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def finish(output: Output, *, as_json: bool, plot: str | None = None) -> NoReturn:
    """Print the output, write its plot, and exit with its verdict's code."""
    if as_json:
        if plot is not None:
            output.plot(plot)  # first, so that a failure leaves one JSON object, not two
        print_json(output.to_dict())
    else:
        click.echo(output.text(verbose=is_verbose()))
        if plot is not None:
            output.plot(plot)
            click.echo(f"Plot: {plot}")
    sys.exit(output.exit_code if isinstance(output, Result) else 0)
