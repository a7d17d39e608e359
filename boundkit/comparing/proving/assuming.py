"""Assumptions as facts about atoms."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sympy

from ..algebra import antilogarithm, by_sign
from ..domain import Assumption
from .certificate import Inequality
from .forms import at_most, below, either, order_of
from .translate import Difference, Translator
from .untranslatable import UnknownSignError, UnsupportedError


def assume(assumptions: Sequence[Assumption], translate: Translator) -> None:
    """Simple assumptions go first, since they fix the signs of the logarithms in the others.

    One that cannot be translated is left out, which can only make a proof harder.
    """
    stated = [*assumptions, *filter(None, map(_in_logarithms, assumptions))]
    waiting = sorted(stated, key=lambda each: sympy.count_ops(each.big - each.small))
    while waiting:
        postponed, questions = [], []
        for assumption in waiting:
            try:
                with suppress(UnsupportedError):
                    _state(assumption, translate)
            except UnknownSignError as question:
                postponed.append(assumption)
                questions.append(question)
        if len(postponed) == len(waiting):
            raise questions[0]
        waiting = postponed


def _in_logarithms(assumption: Assumption) -> Assumption | None:
    """n ≥ x^(a/b) as log(n) ≥ (a/b) log(x) too, which keeps the exponent in one piece."""
    sides = assumption.small, assumption.big
    raised = any(side.is_Pow and not side.exp.is_number for side in sides)
    powers = [side.args if side.is_Pow else (side, 1) for side in sides]
    if assumption.hidden or not (raised and all(base.is_positive for base, _ in powers)):
        return None
    small, big = (exponent * sympy.log(base) for base, exponent in powers)
    return replace(assumption, small=small, big=big)


def bound_difference(
    difference: Difference, assumptions: Sequence[Assumption], translate: Translator
) -> None:
    """n ≥ d + 1 gives n - d ≥ 1, which no inequality between logarithms could show."""
    knowledge = translate.knowledge
    for assumption in (each for each in assumptions if not each.hidden):
        for side in (1, -1):
            limit = sympy.expand_mul(difference.expr - side * (assumption.big - assumption.small))
            if limit.is_positive:
                with suppress(UnknownSignError, UnsupportedError):
                    pair = (translate(limit).size, difference.size)
                    knowledge.state(assumption.text, at_most(*pair[::side]))


def _state(assumption: Assumption, translate: Translator) -> None:
    knowledge = translate.knowledge
    small, big = map(translate, _tidy_sides(assumption))
    vanishes = [side.sign == 0 or knowledge.may_vanish(side.size) for side in (small, big)]
    if small.sign == big.sign == 0 and assumption.strict:
        knowledge.state(assumption.text)
    elif small.sign < big.sign or all(vanishes):
        return
    elif small.sign > big.sign:
        knowledge.state(assumption.text)  # one of no options: this case is empty
    elif assumption.limit:
        tends_to_zero = below(order_of(small.size), order_of(big.size))
        knowledge.orders.append(either(assumption.text, tends_to_zero))
    else:
        state = knowledge.state_order if assumption.hidden else knowledge.assume
        state(assumption.text, Inequality((big.size - small.size) * big.sign, assumption.strict))


def _tidy_sides(assumption: Assumption) -> tuple[Any, Any]:
    """1 - gamma ≥ x as gamma + x ≤ 1, and log(n) ≥ 2 as e^2 ≤ n."""
    if assumption.hidden:
        return assumption.small, assumption.big
    slack = assumption.big - assumption.small
    argument = None if slack.is_number else antilogarithm(slack)
    big, small = by_sign(slack) if argument is None else argument.as_numer_denom()
    return small, big
