import click

from .common import json_option, print_json
from .running import users_output_to_stderr


@click.command("list")
@click.argument("source", metavar="[COLLECTION | FILE.py]", required=False)
@json_option
def command(source: str | None, as_json: bool) -> None:
    """List the claims of every collection, of one, or of a file.

    \b
    Example:
      boundkit list classics
    """
    from ..claims.collection import collection, collection_names, listing
    from ..display.terminal import render_blocks
    from ..statements.outline import claim_data

    with users_output_to_stderr():
        collections = [collection(name) for name in ([source] if source else collection_names())]
    if as_json:
        claims = [{"collection": c.name, **claim_data(x)} for c in collections for x in c.claims]
        print_json({"claims": claims})
    else:
        click.echo(render_blocks([listing(found) for found in collections]))
