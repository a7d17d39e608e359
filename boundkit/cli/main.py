"""The `boundkit` command. A subcommand's module loads only when it runs, to keep start-up short."""

import importlib
import os
import sys
from functools import partial
from typing import Any

import click

from ..errors import unknown_name
from ..version import __version__
from .failures import reported_failures

# Each lives in `cli/<name>_command.py`, as `command`.
COMMANDS = {
    "lemma": "Test a lemma from its LaTeX: a counterexample, or a proof.",
    "verify": "Run a claim's experiments and give a verdict.",
    "check": "Check a bound against a table of results.",
    "audit": "Verify every claim of a collection or a file.",
    "list": "List the claims.",
    "show": "Show a claim: statement, hypotheses, experiments.",
    "latex": "Print a claim or a formula as LaTeX.",
    "compare": "Decide whether one rate is at most a constant times another.",
    "simplify": "Drop the dominated terms of a rate.",
    "regimes": "Say which term or branch dominates where.",
    "solve": "Turn a rate into a sample size.",
    "simulate": "Rerun a paper's simulation.",
    "export": "Write a store's measurements as a table.",
}


class _Commands(click.Group):
    def main(self, args: Any = None, *more: Any, **options: Any) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        run = partial(super().main, args, *more, **options)
        is_the_program = args is None and options.get("standalone_mode", True)
        if not (is_the_program and hasattr(os, "fork") and set(sys.argv[1:2]) & set(COMMANDS)):
            return run()
        from .supervisor import supervise

        supervise(run)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"{__package__}.{cmd_name}_command").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            ctx.fail(unknown_name("command", args[0], COMMANDS))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reported_failures(as_json="--json" in ctx.args):
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="boundkit")
def main() -> None:
    """Test a theorem before a referee does.

    \b
    Examples:
      boundkit lemma "log(1 + x) >= x - x^2" --given "x > -1"
      boundkit verify theorem-3.1 --budget quick
      boundkit check runs.csv --bound "sigma^2*d/n" --value risk

    Exit codes: 0 proved or consistent, 1 violated or refuted, 2 bad input, 3 inconclusive.
    """
