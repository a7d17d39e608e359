"""A question, split by the signs of its logarithms and differences, and translated in each part."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy

from ..algebra import has_exponential, text
from ..clock import Clock
from ..domain import Assumption, Question
from .assuming import assume, bound_difference
from .certificate import Clause
from .forms import ONE, Form, Signed, at_most, below, either, order_of
from .knowledge import Knowledge
from .log_rules import ExactRules, add_logarithms_of_products, describe_near_one, growth_facts
from .search import Closed, Open, search
from .translate import Translator
from .untranslatable import UndefinedError, UnknownSignError, UnsupportedError

LOGS = sympy.Dummy("logs", positive=True)  # the largest log factor, or 1
LOG_POWER = 1000  # of it, which "up to logs" allows
_MOST_SIGN_SPLITS = 12


@dataclass(frozen=True)
class SignCase:
    """The part of a question where `signs` hold, and so every subexpression has a known sign."""

    question: Question
    signs: tuple[Assumption, ...]
    translate: Translator
    left: Signed
    right: Signed

    @property
    def settled_by_signs(self) -> bool:
        return self.left.sign <= 0 <= self.right.sign

    @property
    def positive(self) -> bool:
        return self.left.sign > 0 and self.right.sign > 0

    def attempt(self, *supposed: Clause) -> Closed | Open:
        """Suppose that left/right is unbounded, and look for a contradiction."""
        return search([*self._facts, *supposed], self._rules, self.translate.knowledge.clock)

    @cached_property
    def _rules(self) -> ExactRules:
        return ExactRules(self.translate, self.question.expressions)

    @cached_property
    def _facts(self) -> list[Clause]:
        knowledge = self.translate.knowledge
        assumptions = (*self.question.domain.assumptions, *self.signs)
        describe_near_one(self.translate)
        for difference in list(self.translate.differences):
            bound_difference(difference, assumptions, self.translate)
        if any(each.exponential for each in knowledge.logarithms):
            add_logarithms_of_products(self.translate)
        growth = growth_facts(knowledge.logarithms, self.question.expressions)
        return [*self._denial(), *reversed(knowledge.orders), *growth]

    def _denial(self) -> Iterator[Clause]:
        logs = Form.of(LOGS) if self.question.up_to_logs else ONE
        ratio = order_of(self.left.size - self.right.size)
        yield either("suppose that the ratio is unbounded", below(logs * LOG_POWER, ratio))
        if logs:
            written = {log.args[0] for log in written_logarithms(self.question)}
            reason = "logs stands for the largest log factor, or 1"
            yield either(reason, at_most(ONE, logs))
            for each in self.translate.knowledge.logarithms:
                if each.expr in written or 1 / each.expr in written:
                    yield either(reason, at_most(order_of(each.value), logs))


@dataclass(frozen=True)
class Untranslated:
    """A part about which nothing can be proved."""

    signs: tuple[Assumption, ...]
    reason: str


@dataclass(frozen=True)
class Undefined:
    """A part where the assumptions may hold, but a side has no real value."""

    signs: tuple[Assumption, ...]
    only: str | None = None  # "left" or "right", if the other side has a value


def written_logarithms(question: Question) -> list[sympy.log]:
    """The log factors of a question. log(1 + exp(x)) is none, for it is as large as x."""
    found = set().union(*(expr.atoms(sympy.log) for expr in question.expressions))
    return sorted((log for log in found if not has_exponential(log)), key=sympy.default_sort_key)


def sign_cases(
    question: Question, clock: Clock, signs: tuple[Assumption, ...] = ()
) -> Iterator[SignCase | Untranslated | Undefined]:
    """Parts that cover the domain, positive signs first. Parts shown to be empty are left out."""
    translate = Translator(Knowledge(clock), question.expressions)
    try:
        if not _assume(question, signs, translate):
            return
        left = _side(question.left, question.needs[0], translate)
        right = _side(question.right, question.needs[1], translate)
        if left is not None and right is not None:
            yield SignCase(question, signs, translate, left, right)
        else:
            yield Undefined(
                signs, "left" if right is not None else "right" if left is not None else None
            )
    except UnsupportedError as error:
        yield Untranslated(signs, f"nothing is known about {text(error.args[0])}")
    except UnknownSignError as error:
        first, second = error.first, error.second
        at_least = Assumption(second, first, f"{text(first)} >= {text(second)}")
        less = Assumption(first, second, f"{text(first)} < {text(second)}", strict=True)
        if len(signs) >= _MOST_SIGN_SPLITS or at_least in signs or less in signs:
            yield Untranslated(signs, f"the sign of {text(first - second)} could not be settled")
            return
        for sign in (less, at_least) if first.is_number else (at_least, less):
            yield from sign_cases(question, clock, (*signs, sign))


def _side(expr: Any, needs: tuple[Any, ...], translate: Translator) -> Signed | None:
    """None if the side has no real value in this case."""
    try:
        for term in needs:
            translate(term)
        return translate(expr)
    except UndefinedError:
        return None


def _assume(question: Question, signs: tuple[Assumption, ...], translate: Translator) -> bool:
    """False if no point meets the assumptions."""
    try:
        assume((*signs, *question.domain.assumptions), translate)
    except UndefinedError:
        return False
    return isinstance(translate.knowledge.explore(), Open)
