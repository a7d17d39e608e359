"""Turn a rate into a sample complexity."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..display.blocks import Block, Fact, Verbatim
from ..errors import BoundkitError, HypothesisError, unknown_name
from ..formulas.echo import echo_conditions, echo_rate
from ..formulas.rate import Condition, Rate, RateLike, rate
from ..formulas.reading.read import symbol_name
from ..formulas.tree import Node, Symbol, replace_symbols, walk
from ..formulas.written import WrittenSymbol
from ..results import Verdict
from .algebra import exact, tree_of
from .clock import DEFAULT_TIME_LIMIT, Clock, OutOfTimeError
from .closed_form import ClosedForm, plainest, provisos
from .compare import compare
from .comparison import Comparison
from .doubts import ResultOnFormulas, unless_doubtful
from .inputs import Assumed, read_conditions, reading_warnings
from .prover import Prover
from .sample_size import least_whole, unknown_in
from .thresholds import DoesNotFallError, NoGuessError, threshold


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Solution(ResultOnFormulas):
    """How large a symbol must be for a rate to fall to a target.

    Attributes:
        condition: such as n ≳ (d/ε)·log(d/ε). If the verdict is inconclusive, it is only a guess.
        target: what the condition calls the target: `below`, or a symbol if that is a number.
        provided: what the condition needs besides the assumptions.
        confirmation: the proof that under all of these the rate is ≲ the target.
        least: the least whole value from which on it is at most the target, if numbers were given.
    """

    formula: Rate
    symbol: str
    below: Rate
    assume: tuple[Condition, ...]
    at: Mapping[str, Rate]
    condition: Condition | None = None
    target: Rate | None = None
    provided: tuple[Condition, ...] = ()
    confirmation: Comparison | None = None
    least: int | None = None

    def outline(self) -> list[Block]:
        blocks = [*echo_rate("Read as", self.formula), *echo_rate("Target", self.below)]
        blocks += echo_conditions("Assuming", self.assume)
        if self.condition is not None:
            label = "Guess" if self.confirmation is None else "Sufficient"
            blocks += echo_conditions(label, [self.condition])
            if self.target != self.below:
                blocks.append(Fact("where", f"{self.target} is the target"))
            blocks += echo_conditions("Provided", self.provided)
            blocks.append(Verbatim("LaTeX", self.condition.latex()))
        if self.confirmation is not None:
            blocks.append(Verbatim("Confirmed by", self.confirmation.replay))
        if self.least is not None:
            values = ", ".join(f"{name} = {value}" for name, value in self.at.items())
            where = f" at {values}" if values else ""
            blocks.append(Fact(f"Least {self.symbol}{where}", str(self.least)))
        return blocks


def solve(
    formula: RateLike,
    symbol: str = "n",
    *,
    below: RateLike = "epsilon",
    assume: Assumed = (),
    at: Mapping[str, RateLike] | None = None,
    macros: str | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Solution:
    """A condition on `symbol`, in a paper's form, under which the formula is ≲ `below`.

    The condition is sufficient, and is confirmed by `compare`.

    Args:
        formula: the rate, as anything that `rate` reads.
        symbol: the name of the symbol to solve for.
        below: the target, as a formula or a number.
        assume: conditions such as `"n >= 2*d"`, taken exactly; `≲`, `≳` and `≍` hide a constant.
        at: a number for every other symbol, which adds `.least`, as `sample_size` gives it.
        macros: the text of a LaTeX preamble.
        time_limit: seconds of processor time, after which what is unsettled stays so.

    >>> print(solve("d*log(n)/n", "n").condition)
    n >~ d/epsilon*log(d/epsilon)
    """
    clock = Clock(time_limit)
    whole, target = rate(formula, macros=macros), rate(below, macros=macros)
    unknown, given = unknown_in(whole, symbol), read_conditions(assume, macros)
    blank = Solution(
        verdict=Verdict.INCONCLUSIVE,
        summary=f"No closed form was found for {unknown}.",
        formula=whole,
        symbol=str(unknown),
        below=target,
        assume=given,
        at=_values(at or {}, [whole, target], macros),
        warnings=reading_warnings([whole, target], given),
    )
    _require_explicit(whole, target, str(unknown))
    others = {*whole.symbols, *target.symbols} - {str(unknown)}
    least = least_whole(whole, unknown, target, blank.at, clock) if at or not others else None
    try:
        with clock.enforced():
            result = _in_closed_form(blank, unknown, clock)
    except NoGuessError:
        result = replace(blank, remedy=("Give a number for every other symbol (--set).",))
    except OutOfTimeError:
        summary = f"No answer within the time limit of {time_limit:g} seconds."
        result = replace(blank, summary=summary, remedy=("Raise the time limit.",))
    except DoesNotFallError:
        if least is None:
            raise
        result = blank
    result = result if least is None else _with_least(result, least)
    return replace(unless_doubtful(result, [whole, target], given), seconds=clock.seconds)


def _require_explicit(formula: Rate, target: Rate, unknown: str) -> None:
    for node in (node for each in (formula, target) for node in walk(tree_of(each))):
        function = node.function if isinstance(node, WrittenSymbol) else ""
        if function and unknown in str(Rate(node)).removeprefix(function).split("_"):
            raise BoundkitError(
                f"{function}(...) depends on {unknown} in a way that is not known, so the "
                f"formula cannot be solved for {unknown}. Write the function out."
            )


def _values(at: Mapping[str, RateLike], rates: list[Rate], macros: str | None) -> dict[str, Rate]:
    known = list(dict.fromkeys(name for each in rates for name in each.symbols))
    for name in at:
        if symbol_name(name) not in known:
            raise BoundkitError(unknown_name("symbol", name, known))
    return {symbol_name(name): rate(value, macros=macros) for name, value in at.items()}


def _with_least(result: Solution, least: int) -> Solution:
    summary = f"From {result.symbol} = {least} on, the rate is at most {result.below}."
    if result.verdict is not Verdict.PROVED:
        result = replace(result, condition=None, provided=(), confirmation=None, remedy=())
    warnings = (*result.warnings, *_unmet(result, least))
    return replace(result, verdict=Verdict.PROVED, summary=summary, least=least, warnings=warnings)


def _unmet(result: Solution, least: int) -> Iterator[str]:
    """The least value is about the formula alone, so say where it leaves the assumptions."""
    values = {name: value() for name, value in result.at.items() if not value.symbols}
    values[result.symbol] = float(min(least, 10**300))
    for condition in result.assume:
        testable = set(condition.symbols) <= set(values) and not condition.hidden_constant
        if testable and not condition.holds(**values):
            yield f"These values, with {result.symbol} = {least}, do not meet {condition}."


def _in_closed_form(blank: Solution, unknown: Any, clock: Clock) -> Solution:
    prover = Prover.under(blank.assume, clock, up_to_logs=blank.formula.up_to_logs)
    target = _symbolic_target(blank)
    guess, flatter = (
        threshold(exact(blank.formula), unknown, exact(target), flat_logs=flat)
        for flat in (False, True)
    )
    if guess.formula is None or flatter.formula is None:
        raise DoesNotFallError(f"{blank.formula} does not fall as {unknown} grows.")
    needed = tuple(provisos(guess, blank.formula, target, prover))
    form = ClosedForm(blank.formula, blank.symbol, target, rate(guess.formula), needed)
    if form.is_proved(prover):
        form = plainest(form, rate(flatter.formula), prover)
    if form.is_out_of_reach(prover):
        clash = f"The assumptions keep {unknown} below {form.size}."
        blank = replace(blank, warnings=(*blank.warnings, clash))
    return _confirmed(blank, form, clock)


def _symbolic_target(blank: Solution) -> Rate:
    """Up to constants a number is no target, so the closed form calls it epsilon."""
    if blank.below.symbols:
        return blank.below
    taken = {name for each in (blank.formula, *blank.assume) for name in each.symbols}
    names = itertools.chain(["epsilon", "tau"], (f"epsilon_{i}" for i in itertools.count()))
    return rate(next(name for name in names if name not in taken))


def _as_written(blank: Solution) -> dict[str, Node]:
    nodes = (node for each in (blank.below, blank.formula) for node in walk(tree_of(each)))
    return {node.name: node for node in nodes if isinstance(node, Symbol)}


def _confirmed(blank: Solution, form: ClosedForm, clock: Clock) -> Solution:
    logs = blank.formula.up_to_logs
    size = Rate(replace_symbols(tree_of(form.size), _as_written(blank)), up_to_logs=logs)
    condition = replace(form.condition, right=size)
    # That a sample size is at least 1 goes without saying. The confirmation lists it.
    provided = tuple(each for each in form.provided if str(each) != f"{blank.symbol} >= 1")
    result = replace(blank, condition=condition, provided=provided, target=form.target)
    # The doubts about the text are weighed once, for the whole answer.
    formula, target = (replace(each, warnings=()) for each in (blank.formula, form.target))
    stated = [replace(each, right=replace(each.right, warnings=())) for each in blank.assume]
    given = [*stated, *form.provided, form.condition]
    doubt = f"The guess {condition} could not be confirmed."
    try:
        check = compare(formula, target, assume=given, up_to_logs=logs, time_limit=clock.left())
    except HypothesisError:
        return replace(result, summary=f"{doubt} It contradicts the assumptions.")
    if check.verdict is not Verdict.PROVED:
        remedy = (f"Assume also {check.repair}.",) if check.repair else check.remedy
        return replace(result, summary=doubt, remedy=remedy)
    factor = "a constant and log factors" if logs else "a constant"
    summary = f"{condition} makes the rate at most {form.target}, up to {factor}."
    return replace(result, verdict=Verdict.PROVED, summary=summary, confirmation=check)
