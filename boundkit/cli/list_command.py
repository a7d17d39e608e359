import click

from ..manuscripts.addresses import is_manuscript
from .common import finish, json_option, print_json
from .running import users_output_to_stderr


@click.command("list")
@click.argument("source", metavar="[COLLECTION | FILE.py | PAPER.tex]", required=False)
@json_option
def command(source: str | None, as_json: bool) -> None:
    """List the claims of every collection, of one, or of a file; or a manuscript's statements.

    \b
    Examples:
      boundkit list paper.tex
      boundkit list classics
    """
    if source and is_manuscript(source):
        from ..claims.manuscript.inventory import inventory

        finish(inventory(source), as_json=as_json)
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
