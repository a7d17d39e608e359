import click

from .common import json_option, print_json
from .running import users_output_to_stderr


@click.command("show")
@click.argument("id")
@json_option
def command(id: str, as_json: bool) -> None:
    """Show a claim: its statement, hypotheses and experiments. ID may be FILE.py::name.

    \b
    Example:
      boundkit show theorem-3.1
    """
    from ..claims.collection import claim
    from ..statements.outline import claim_data

    with users_output_to_stderr():
        found = claim(id)
    if as_json:
        print_json(claim_data(found))
    else:
        click.echo(repr(found))
