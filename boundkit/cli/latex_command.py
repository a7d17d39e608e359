from typing import Any

import click

from .common import json_option, macros_option, print_json
from .running import users_output_to_stderr


@click.command("latex", context_settings={"ignore_unknown_options": True})
@click.argument("subject", metavar="ID | FORMULA", required=False)
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Print a document of every rate: of all collections, or of the one or the FILE.py named.",
)
@macros_option
@json_option
def command(subject: str | None, everything: bool, macros: str | None, as_json: bool) -> None:
    """Print a claim or a formula as LaTeX, for math mode with amsmath and amssymb.

    \b
    Examples:
      boundkit latex theorem-3.1
      boundkit latex "sqrt(d*log(1/delta)/n) + d/n"
      boundkit latex --all > rates.tex
    """
    if subject is None and not everything:
        raise click.UsageError("Give a claim's id or a formula, or --all.")
    with users_output_to_stderr():
        printed = _document(subject) if everything else _single(subject or "", macros)
    if as_json:
        print_json(printed)
        return
    # On standard error, so that what is printed can go straight into a paper.
    for warning in printed.get("warnings", ()):
        click.echo(f"Warning: {warning}", err=True)
    click.echo(printed["latex"])
    if "reading" in printed:
        click.echo(f"Read as: {printed['reading']}", err=True)


def _document(source: str | None) -> dict[str, Any]:
    from ..claims.collection import collection, collection_names
    from ..claims.document import document

    return {"latex": document(map(collection, [source] if source else collection_names()))}


def _single(subject: str, macros: str | None) -> dict[str, Any]:
    from ..claims.collection import claim_if_named
    from ..formulas.rate import latex_of_order, rate

    if (claim := claim_if_named(subject)) is not None:
        rates = {name: named.latex() for name, named in claim.rates.items()}
        return {"id": claim.id, "latex": claim.latex(), "rates": rates}
    formula = rate(subject, macros=macros)
    whole = formula.relation or formula
    latex = latex_of_order(formula) if whole is formula and formula.direction else whole.latex()
    return {"latex": latex, "reading": str(whole), "warnings": list(whole.warnings)}
