"""`boundkit lemma`."""

import itertools
from dataclasses import replace

import click

from ..lemmas.lemma import lemma
from ..replay import command_line
from .common import budget_option, finish, json_option, macros_option, plot_option, seed_option


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A statement may begin with a minus sign, so a word with a relation in it is no option."""

        def is_formula(word: str) -> bool:
            return (
                word[:1] == "-" and word[:2] != "--" and any(sign in word for sign in "\\<>=≤≥≲⪯")
            )

        # The replay needs the file's name, and the option gives only its text.
        words = [part for word in args for part in word.split("=", 1)]
        ctx.meta["macros"] = dict(itertools.pairwise(words)).get("--macros")
        return super().parse_args(ctx, [f" {word}" if is_formula(word) else word for word in args])


@click.command(cls=_Command)
@click.argument("statement")
@click.option(
    "--given", "-g", multiple=True, metavar="PREMISE", help="A premise. Repeat it for each."
)
@budget_option
@seed_option
@macros_option
@plot_option
@json_option
def command(
    statement: str,
    given: tuple[str, ...],
    budget: str,
    seed: int,
    macros: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Test a lemma from its LaTeX or plain text: find a counterexample, or a proof.

    Only a statement whose symbols are all declared by --given can be refuted.

    \b
    Examples:
      boundkit lemma 'log(1 + x) >= x - x^2' --given 'x > -1'
      boundkit lemma 'A^2 \\preceq B^2' --given '0 \\preceq A \\preceq B'
    """
    result = lemma(statement, given, rng=seed, budget=budget, macros=macros)
    options = {
        "given": list(given),
        "seed": seed,
        "budget": None if budget == "standard" else budget,
    }
    replay = command_line(
        "lemma", [statement], options | {"macros": click.get_current_context().meta["macros"]}
    )
    finish(replace(result, replay=replay), as_json=as_json, plot=plot)
