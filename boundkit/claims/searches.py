"""Run a claim's search: under its hypotheses, and saying what was and was not tested."""

import functools
import inspect
import math
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..display.blocks import number
from ..errors import BoundkitError, unknown_name
from ..results import Result, Verdict
from ..search.falsify import falsify
from ..search.problem import Problem, Sides
from ..search.result import SearchResult
from ..search.witness_text import inline
from ..spaces.draws import DrawStyle
from ..spaces.space import Spaces, names_in
from ..statements.checks import Search
from ..statements.statement import Hypothesis
from .hypotheses import concerns, meanings, under
from .request import Request

_SAMPLES = 5  # instances at which the sides are compared with the caption's rate
_SAME = 1e-6  # a side this close to the rate is the rate, whatever the order of its operations


def run_search(claim_id: str, check: Search, request: Request) -> Result:
    known = inspect.signature(falsify).parameters.keys() - {"sides", "over", "rng", "budget"}
    for name in check.options.keys() - known:
        place = f"the search '{check.name}' of {claim_id}"
        raise BoundkitError(unknown_name("option", name, sorted(known), place=place))
    over, unchecked = under(check.over, check.statement.hypotheses)
    sides, options = _oriented(check, over)
    result = falsify(sides, over, rng=request.seed, budget=request.budget, **options)
    applied = [str(h) for h in check.statement.hypotheses if h not in unchecked]
    gaps = ["the caption (the Python sides were tested in its place)"]
    if check.statement.direction == "two-sided" and not result.identity:
        gaps.append("the other direction of ≍")
    gaps += [f"the hypothesis {hypothesis}, which was not checked" for hypothesis in unchecked]
    result = replace(
        result,
        scope=result.scope + ((f"where {', '.join(applied)}",) if applied else ()),
        untested=(*gaps, *result.untested),
        warnings=(*result.warnings, *_mismatch(check, sides, over)),
    )
    variables = [name for key in over for name in names_in(key)]
    doubts = [hypothesis for hypothesis in unchecked if concerns(hypothesis, variables)]
    return _in_doubt(result, doubts) if doubts and result.verdict.fails else result


def as_posed(check: Search) -> tuple[Sides, Spaces, dict[str, Any]]:
    """The sides, spaces and options of `bk.falsify` that test the check's statement."""
    over, _ = under(check.over, check.statement.hypotheses)
    sides, options = _oriented(check, over)
    return sides, over, options


def _oriented(check: Search, over: Spaces) -> tuple[Sides, dict[str, Any]]:
    """A lower bound as (quantity, bound), so that the result reads as the statement does.

    Its sides return the smaller first, as any others do, unless the second is seen to be the rate.
    """
    options = {"constant": check.constant, **check.options}
    if check.statement.direction != "lower" or check.options.keys() & {"at_least", "identity"}:
        return check.sides, options
    if "constant" in check.options:  # the search states an inequality of its own
        return check.sides, options
    options["at_least"] = True
    samples = list(_samples(check, check.sides, over))
    if _is_rate(samples, side=1) and not _is_rate(samples, side=0):
        return check.sides, options
    swapped = {
        key: _swapped(f) for key in ("exact", "intervals") if callable(f := options.get(key))
    }
    return _swapped(check.sides), options | swapped


def _swapped(sides: Sides) -> Sides:
    @functools.wraps(sides)
    def swapped(**values: Any) -> Any:
        returned = sides(**values)
        return returned[::-1] if isinstance(returned, tuple | list | np.ndarray) else returned

    return swapped


Comparison = tuple[Mapping[str, Any], tuple[float, float], float]  # values, sides, rate


def _samples(check: Search, sides: Sides, over: Spaces) -> Iterator[Comparison]:
    """The sides and the statement's rate at ordinary points, if the variables give it a value."""
    if (rate := check.statement.rate) is None:
        return
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        problem = Problem(sides, over, np.random.default_rng(0))
        trials = [problem.draw(DrawStyle.ORDINARY) for _ in range(_SAMPLES)]
    for trial in trials:
        known = meanings(rate.symbols, trial.variables)
        if trial.usable and len(known) == len(rate.symbols) and not problem.shape:
            value = rate(**{name: each.value(trial.variables) for name, each in known.items()})
            yield trial.values, (trial.left, trial.right), value


def _is_rate(samples: list[Comparison], side: int) -> bool:
    """Whether one side is the rate, up to a constant factor if the rate varies."""
    factors = [sides[side] / rate for _, sides, rate in samples if rate]
    varies = len({rate for *_, rate in samples}) > 1
    first = factors[0] if factors and varies else 1
    return bool(factors) and all(math.isclose(each, first, rel_tol=_SAME) for each in factors)


def _mismatch(check: Search, sides: Sides, over: Spaces) -> tuple[str, ...]:
    for values, (_, right), rate in _samples(check, sides, over):
        if math.isfinite(rate) and not math.isclose(right, rate, rel_tol=_SAME):
            return (
                f"The bound that the Python sides return is not the caption's: at {inline(values)} "
                f"it is {number(right)}, and {check.statement.rate} is {number(rate)}.",
            )
    return ()


def _in_doubt(result: SearchResult, hypotheses: list[Hypothesis]) -> SearchResult:
    listed = ", ".join(map(str, hypotheses))
    return replace(
        result,
        verdict=Verdict.INCONCLUSIVE,
        summary=f"{result.summary} But it may break a hypothesis that was not checked: {listed}.",
        remedy=(
            "Give each symbol of that hypothesis a space (`derived` computes one), or build the "
            "hypothesis into the spaces and move it to `assumes`.",
        ),
    )
