"""`bk.lemma`: test a lemma from its text."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from threadpoolctl import threadpool_limits

from ..budget import Budget, as_budget, as_seed
from ..errors import BoundkitError
from ..formulas.notation.parsed import ParsedLemma
from ..formulas.notation.printing import echo
from ..formulas.notation.read import read_lemma
from ..replay import python_call
from .judge import judge_lemma
from .result import LemmaReading, LemmaResult


def lemma(
    statement: str,
    given: Iterable[str] | str = (),
    *,
    rng: Any = 0,
    budget: str = "standard",
    macros: str | None = None,
) -> LemmaResult:
    r"""Look for a counterexample to a statement, and then for a proof.

    Args:
        statement: A relation or a chain of them, in LaTeX or plain text.
        given: The premises, which say what each symbol is: relations, memberships, definitions,
            or words such as "A is positive definite". Only a statement whose symbols are all
            declared can be refuted.
        rng: The seed. The same seed and budget replay the search exactly.
        budget: "quick", "standard" or "thorough", counted in work and not in seconds.
        macros: The text of a LaTeX preamble whose macros the statement and premises use.

    Returns:
        A result with `verdict`, `witness`, `ratio` and `evaluations`.

    Raises:
        BoundkitError: if the text cannot be read, or the premises contradict each other.

    >>> lemma(r"\log x \le x/3", given=["x > 0"]).witness
    {'x': 2.0}
    """
    if not isinstance(statement, str):
        raise BoundkitError(f"A lemma's statement is text, not {type(statement).__name__}.")
    seed, effort, premises = as_seed(rng), as_budget(budget), as_premises(given)
    result = tested(read_lemma(statement, premises, macros), seed, effort)
    options = {"given": list(premises), "rng": seed}
    options |= {"budget": str(effort)} if effort is not Budget.STANDARD else {}
    replay = python_call("bk.lemma", [repr(statement), *["macros=macros"] * bool(macros)], options)
    return replace(result, replay=replay)


def tested(parsed: ParsedLemma, seed: int, budget: Budget) -> LemmaResult:
    """The verdict, with the echo of the reading."""
    started = time.perf_counter()
    with threadpool_limits(1):  # small matrices gain nothing, and sums would round differently
        result = judge_lemma(parsed, seed=seed, budget=budget)
    statement, premises = echo(parsed)
    reading = LemmaReading(statement, tuple(premises), echo(parsed, as_latex=True)[0])
    return replace(result, reading=reading, seconds=time.perf_counter() - started)


def as_premises(given: Any) -> tuple[str, ...]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    premises: Any = tuple(given) if is_several else () if given is None else (given,)
    for premise in premises:
        if not isinstance(premise, str):
            raise BoundkitError(f"Each premise is text, such as 'x > 0', not {premise!r:.60}.")
    return premises
