"""Drop the terms of a rate that do not change its order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..display import blocks
from ..display.blocks import Block, Fact
from ..errors import FormulaError
from ..formulas.echo import echo_conditions, echo_rate
from ..formulas.rate import Condition, Rate, RateLike, rate
from ..formulas.tree import ONE, Apply, Node, apply, is_a, product, walk
from ..results import Verdict
from .algebra import exact, partial_terms, tree_of
from .clock import DEFAULT_TIME_LIMIT, Clock, OutOfTimeError
from .doubts import ResultOnFormulas, unless_doubtful
from .inputs import Assumed, read_conditions, reading_warnings
from .prover import Prover


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Simplification(ResultOnFormulas):
    """`rate` is proved to be of the same order as `formula`, and lacks the parts in `dropped`."""

    formula: Rate
    assume: tuple[Condition, ...]
    rate: Rate
    dropped: tuple[Rate, ...]

    def outline(self) -> list[Block]:
        shown = [*echo_rate("Read as", self.formula), *echo_conditions("Assuming", self.assume)]
        if self.dropped:
            shown.append(Fact("Dropped", "; ".join(map(str, self.dropped))))
        return [*shown, blocks.Formula("Simplified", str(self.rate), self.rate.latex())]


def simplify(
    formula: RateLike,
    *,
    assume: Assumed = (),
    up_to_logs: bool = False,
    macros: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Simplification:
    """Drop every summand, and every branch of a min or max, whose loss costs only a constant.

    Each step is proved in both directions.

    Args:
        formula: the rate, as anything that `rate` reads.
        assume: conditions such as `"n >= 2*d"`, taken exactly; `≲`, `≳` and `≍` hide a constant.
        up_to_logs: drop log factors too. Õ implies it.
        macros: the text of a LaTeX preamble.
        time_limit: seconds of processor time, after which what is unsettled stays so.

    >>> print(simplify("sqrt(d/n) + d/n", assume=["n >= d"]).rate)
    sqrt(d/n)
    """
    clock = Clock(time_limit)
    original, given = rate(formula, macros=macros), read_conditions(assume, macros)
    prover = Prover.under(given, clock, up_to_logs=bool(up_to_logs) or original.up_to_logs)
    warnings, removals, finished = reading_warnings([original], given), [], True
    try:
        with clock.enforced():
            whole = replace(prover, needs=partial_terms(original))
            warnings += whole.sign_warnings(exact(original))
            for removal in harmless_removals(tree_of(original), prover):
                removals.append(removal)
    except OutOfTimeError:
        finished = False
    simplest = Rate(removals[-1].rest, up_to_logs=prover.up_to_logs) if removals else original
    logs = " and log factors" if prover.up_to_logs else ""
    result = Simplification(
        verdict=Verdict.PROVED if finished else Verdict.INCONCLUSIVE,
        summary=f"Up to a constant{logs}, the rate is {simplest}."
        if removals
        else "No term could be dropped.",
        formula=original,
        assume=given,
        rate=simplest,
        dropped=tuple(Rate(removal.part) for removal in removals),
        warnings=warnings,
        remedy=() if finished else ("Raise the time limit: some terms were not tried.",),
        seconds=clock.seconds,
    )
    return unless_doubtful(result, [original], given) if removals else result


class Removal(NamedTuple):
    part: Node
    rest: Node  # the whole formula without it


def harmless_removals(tree: Node, prover: Prover) -> Iterator[Removal]:
    while removal := next((r for r in _removals(tree, prover) if _same(tree, r, prover)), None):
        yield removal
        tree = removal.rest


def _same(tree: Node, removal: Removal, prover: Prover) -> bool:
    try:
        return prover.shows_same_order(Rate(tree), Rate(removal.rest))
    except FormulaError:  # what is left has no value, as when 1/log(1 + x) loses x
        return False


def _removals(node: Node, prover: Prover) -> Iterator[Removal]:
    """Outer parts before inner, and the longer of two equal terms first: the short one stays."""
    if not isinstance(node, Apply):
        return
    arguments = node.arguments
    for index in sorted(range(len(arguments)), key=lambda i: (-len([*walk(arguments[i])]), -i)):
        log_factor = is_a(node, "mul") and any(is_a(p, "log", "ln") for p in walk(arguments[index]))
        if is_a(node, "add", "min", "max") or (log_factor and prover.up_to_logs):
            yield Removal(arguments[index], _rebuilt(node, index, ()))
    for index, argument in enumerate(arguments):
        for part, rest in _removals(argument, prover):
            yield Removal(part, _rebuilt(node, index, (rest,)))


def _rebuilt(node: Apply, index: int, replacement: tuple[Node, ...]) -> Node:
    arguments = (*node.arguments[:index], *replacement, *node.arguments[index + 1 :])
    if is_a(node, "mul"):
        return product(factor for factor in arguments if factor != ONE)
    return apply(node.operation, *arguments) if replacement or arguments[1:] else arguments[0]
