"""A simple further assumption under which a comparison is proved."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import sympy

from .algebra import has_exponential, symbols_of
from .clock import Clock
from .decide import provable, where_defined
from .domain import Assumption, Question
from .monomials import balance, clear_of_one, monomials, unsigned
from .proving.sign_cases import written_logarithms
from .refuting.curves import find_point
from .refuting.leading import Along, UnresolvedError
from .refuting.requirements import inside

_MOST_TRIES = 12
_SIMPLE = 14  # operations in a condition


def repair(question: Question, curve: Mapping[Any, Any] | None, clock: Clock) -> str | None:
    """The first candidate that leaves the assumptions possible and gives a proof."""
    for more in itertools.islice(_candidates(question, curve, clock), _MOST_TRIES):
        narrowed = question.given(more)
        if provable(narrowed, clock) and find_point(narrowed.domain, clock, steps=6) is not None:
            return ", ".join(assumption.text for assumption in more)
    return None


def _candidates(
    question: Question, curve: Mapping[Any, Any] | None, clock: Clock
) -> Iterator[list[Assumption]]:
    clear = [clear_of_one(log.args[0]) for log in unsigned(written_logarithms(question))]
    if curve is None:
        yield from filter(None, [where_defined(question, clock), clear])
        return
    along = Along(curve)
    balances = _balances(question, along)
    singles = [
        *clear,
        *(each for each in balances if _reads_well(each)),
        *_orderings(question),
        *(each for each in balances if not _is_implicit(each)),
    ]
    excluding = (each for each in singles if inside(each, any_constant=True).miss(along))
    yield from ([each] for each in dict.fromkeys(excluding))


def _balances(question: Question, along: Along) -> list[Assumption]:
    """The term that wins on the curve, set against each term that might absorb it."""
    found = []
    with suppress(UnresolvedError):
        pairs = itertools.product(
            monomials(question.left, along, keep=sympy.Min),
            monomials(question.right, along, keep=(sympy.Add, sympy.Max)),
        )
        found = [balance(small, big) for small, big in itertools.islice(pairs, 60)]
    sizes = {each: sympy.count_ops(each.small / each.big) for each in found}
    simple = (each for each in found if sizes[each] <= _SIMPLE and not _is_circular(each))
    return sorted(simple, key=lambda each: (_is_implicit(each), sizes[each]))


def _is_implicit(assumption: Assumption) -> bool:
    return bool(assumption.small.free_symbols & assumption.big.free_symbols)


def _is_circular(assumption: Assumption) -> bool:
    """x ≲ x - y only restates the question. n ≳ d*log(n) does not."""
    logs = dict.fromkeys((assumption.small / assumption.big).atoms(sympy.log), sympy.S.One)
    small, big = (side.xreplace(logs) for side in (assumption.small, assumption.big))
    return bool(small.free_symbols & big.free_symbols)


def _reads_well(assumption: Assumption) -> bool:
    """n ≳ d*log(n) does. log(n) ≲ 1 and x ≲ log(1 + x) are better said without the logarithm."""
    ratio = assumption.small / assumption.big
    return not has_exponential(ratio) and (len(ratio.free_symbols) > 1 or not ratio.has(sympy.log))


def _orderings(question: Question) -> Iterator[Assumption]:
    symbols = symbols_of(question.left, question.right)
    for symbol in symbols:
        yield balance(sympy.S.One, symbol)
    for small, big in itertools.permutations(symbols, 2):
        yield balance(small, big)
        if has_exponential(question.left / question.right):
            yield Assumption(small, big, f"{small} <= {big}")
    for symbol in symbols:
        yield balance(symbol, sympy.S.One)
