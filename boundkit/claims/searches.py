"""Run a claim's search."""

import inspect

from ..errors import BoundkitError, unknown_name
from ..results import Result
from ..search.falsify import falsify
from ..statements.checks import Search
from .request import Request


def run_search(claim_id: str, check: Search, request: Request) -> Result:
    known = inspect.signature(falsify).parameters.keys() - {"sides", "over", "rng", "budget"}
    for name in check.options.keys() - known:
        place = f"the search '{check.name}' of {claim_id}"
        raise BoundkitError(unknown_name("option", name, sorted(known), place=place))
    options = {"constant": check.constant, **check.options}
    return falsify(check.sides, check.over, rng=request.seed, budget=request.budget, **options)
