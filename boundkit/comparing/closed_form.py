"""From a guessed sample complexity to a proved one: what it needs, and its plainest form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sympy

from ..formulas.rate import Condition, Rate, rate
from .algebra import by_sign, exact, exponentials, text, tree_of
from .clock import OutOfStepsError
from .decide import is_empty, provable, where_defined
from .domain import Assumption
from .inputs import as_assumptions, question_of, read_conditions
from .monomials import balance, clear_of_one, unsigned
from .prover import Prover
from .simplify import harmless_removals
from .thresholds import Threshold

# A plainer answer is welcome but not needed, so each try at one is cut short.
_STEPS = 1500


@dataclass(frozen=True)
class ClosedForm:
    """That `formula` ≲ `target` once `symbol` is as large as `size`, given `provided`."""

    formula: Rate
    symbol: str
    target: Rate
    size: Rate
    provided: tuple[Condition, ...]

    @property
    def condition(self) -> Condition:
        # Where the symbol meets an exponent, constants matter.
        formula, symbol = exact(self.formula), rate(self.symbol)
        written = exponentials(formula)
        raised = any(power.has(symbol.expr) for power in written)
        hidden = not raised and exponentials(exact(self.size)) <= written
        return Condition(symbol, ">=", self.size, hidden)

    def is_out_of_reach(self, prover: Prover) -> bool:
        """Whether the assumptions leave no room for the condition with a constant of 1."""
        given = as_assumptions([*self.provided, replace(self.condition, hidden_constant=False)])
        return _briefly(lambda brief: is_empty(brief.domain.given(given), brief.clock), prover)

    def is_proved(self, prover: Prover) -> bool:
        given = as_assumptions([*self.provided, self.condition])
        question = question_of(self.formula, self.target, prover.domain, prover.up_to_logs)
        return provable(question.given(given), prover.clock)


def provisos(guess: Threshold, formula: Rate, target: Rate, prover: Prover) -> list[Condition]:
    """Further assumptions that the guess might need, in the order in which to try dropping them."""
    written = sorted(exact(formula).atoms(sympy.log), key=sympy.default_sort_key)
    arguments = [*(log.args[0] for log in unsigned(written)), *guess.logarithms]
    signs = where_defined(question_of(formula, target, prover.domain, False), prover.clock)
    texts = [
        *(sign.text for sign in signs),
        *(balance(floor, exact(target)).text for floor in guess.floors),
        *_differences_kept_large(exact(formula)),
        *(clear_of_one(argument).text for argument in reversed(arguments)),
    ]
    kept: list[Condition] = []
    for condition in read_conditions(dict.fromkeys(texts)):
        if not is_empty(prover.domain.given(as_assumptions([*kept, condition])), prover.clock):
            kept.append(condition)
    return kept[::-1]


def _differences_kept_large(expr: Any) -> Iterator[str]:
    """n - d is of the order of n once n ≥ 2d."""
    for power in sorted(expr.atoms(sympy.Pow), key=sympy.default_sort_key):
        plus, minus = by_sign(power.base)
        if power.exp.is_negative and minus != 0 and plus.free_symbols:
            yield f"{text(plus)} >= {text(2 * minus)}"


def plainest(form: ClosedForm, alternative: Rate, prover: Prover) -> ClosedForm:
    """The form without unneeded provisos and terms, and as `alternative` if that is no larger."""
    for proviso in form.provided:
        fewer = replace(form, provided=tuple(each for each in form.provided if each != proviso))
        form = fewer if _briefly(fewer.is_proved, prover) else form
    if not form.condition.hidden_constant:
        return form
    given = as_assumptions(form.provided)
    if alternative != form.size and _same_order(alternative, form.size, given, prover):
        form = replace(form, size=alternative)
    narrowed = replace(prover, domain=prover.domain.given(given), up_to_logs=False)
    sizes = [form.size]
    _briefly(lambda brief: _collect_smaller(sizes, brief), narrowed, steps=4 * _STEPS)
    return replace(form, size=sizes[-1])


def _same_order(first: Rate, second: Rate, given: Sequence[Assumption], prover: Prover) -> bool:
    a, b = exact(first), exact(second)
    return _briefly(lambda brief: brief.shows(a, b, given) and brief.shows(b, a, given), prover)


def _collect_smaller(sizes: list[Rate], prover: Prover) -> bool:
    for removal in harmless_removals(tree_of(sizes[0]), prover):
        sizes.append(Rate(removal.rest))
    return True


def _briefly(attempt: Callable[[Prover], bool], prover: Prover, *, steps: int = _STEPS) -> bool:
    if prover.clock.seconds > prover.clock.limit / 3:  # the answer has yet to be confirmed
        return False
    try:
        return attempt(replace(prover, clock=prover.clock.for_steps(steps)))
    except OutOfStepsError:
        return False
