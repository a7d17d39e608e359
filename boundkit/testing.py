"""One-line, seeded assertions for a pytest suite. A failure shows the witness and its replay.

Each takes a lemma's text, a claim, a claim's id, or sides and their spaces as for `bk.falsify`:

    bk.testing.assert_holds("log(1 + x) <= x", given=["x > -1"])
    bk.testing.assert_holds("lemma-B.4-repaired")
    bk.testing.assert_holds(sides, {"A": bk.spaces.psd(3)}, constant=2)
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from .budget import Budget, as_seed
from .errors import BoundkitError, unknown_name
from .results import Result

if TYPE_CHECKING:
    from .claims.claim import Claim
    from .spaces.space import Spaces
    from .statements.checks import LemmaCheck, Search

    Subject = Claim | str | Callable[..., Any]

__all__ = ["assert_fails", "assert_holds", "assert_property"]

_PROPERTY_OPTIONS = ("constant", "identity", "tolerance", "at_least", "order")
_IN_NO_ID = frozenset("\\<>=≤≥≲≳⪯⪰≺≻≍≠")


def assert_holds(subject: Subject, over: Spaces | None = None, **options: Any) -> Any:
    """Assert that the verdict is "proved" or "consistent", and return the result.

    "inconclusive" is no pass.

    Args:
        subject: A lemma's statement, a claim, a claim's id, or a function that returns the sides.
        over: For a function, each variable's space, from `bk.spaces`.
        options: Those of `bk.lemma` for a statement, such as `given`; of `claim.verify` for a
            claim; or of `bk.falsify` for a function.
    """
    __tracebackhide__ = True
    result = _run(subject, over, options)
    if not result.verdict.holds:
        raise AssertionError(f"Expected the claim to hold.\n{result}")
    return result


def assert_fails(subject: Subject, over: Spaces | None = None, **options: Any) -> Any:
    """Assert that the verdict is "refuted" or "violated", and return the result.

    Args:
        subject: A lemma's statement, a claim, a claim's id, or a function that returns the sides.
        over: For a function, each variable's space, from `bk.spaces`.
        options: Those of `bk.lemma` for a statement, such as `given`; of `claim.verify` for a
            claim; or of `bk.falsify` for a function.
    """
    __tracebackhide__ = True
    result = _run(subject, over, options)
    if not result.verdict.fails:
        raise AssertionError(f"Expected the claim to fail.\n{result}")
    return result


def assert_property(
    subject: Subject,
    over: Spaces | None = None,
    *,
    rng: Any = 0,
    examples: int = 50,
    experiment: str | None = None,
    **options: Any,
) -> None:
    """Assert an inequality on seeded random examples. Rounding is never a failure.

    Single examples cannot show growth, so a hidden constant fails only by a zero right side:
    give `constant` to test more. A claim's text lemmas are searched on the quick budget.

    Args:
        subject: A claim, a claim's id, or a function that returns the sides `(left, right)`.
        over: For a function, each variable's space, from `bk.spaces`.
        rng: The seed.
        examples: How many examples to draw for each search.
        experiment: The name of one search of the claim. By default, all that set its verdict.
        options: `constant`, `identity`, `tolerance`, `at_least` and `order`, as for `bk.falsify`.
    """
    __tracebackhide__ = True
    from .search.properties import check_property

    if unknown := options.keys() - set(_PROPERTY_OPTIONS):
        raise BoundkitError(f"assert_property has no option '{unknown.pop()}'.")
    seed = as_seed(rng)
    given = {"rng": seed, "examples": examples, "experiment": experiment, **options}
    arguments = ", ".join(f"{key}={value!r}" for key, value in given.items() if value is not None)
    claim = _as_claim(subject, over)
    call = f"bk.testing.assert_property({repr(claim.id) if claim else 'sides, over'}, {arguments})"
    if claim is None:
        sides, spaces = cast(Any, subject), cast(Any, over)
        return check_property(sides, spaces, seed=seed, examples=examples, replay=call, **options)
    from .claims.searches import as_posed
    from .statements.checks import Search

    for check in _searches(claim, experiment):
        if isinstance(check, Search):
            sides, spaces, posed = as_posed(check)
            own = {key: value for key, value in posed.items() if key in _PROPERTY_OPTIONS}
            check_property(
                sides, spaces, seed=seed, examples=examples, replay=call, **own | options
            )
        else:
            _assert_lemma(check, seed, call, options)


def _assert_lemma(check: LemmaCheck, seed: int, replay: str, options: dict[str, Any]) -> None:
    __tracebackhide__ = True
    from .claims.lemmas import as_read
    from .lemmas.lemma import tested

    if "constant" in options:
        check = replace(check, statement=replace(check.statement, constant=options["constant"]))
    result = tested(as_read(check), seed, Budget.QUICK)
    if result.verdict.fails:
        raise AssertionError(f"Expected the claim to hold.\n{replace(result, replay=replay)}")


def _searches(claim: Claim, name: str | None) -> list[Search | LemmaCheck]:
    from .statements.checks import LemmaCheck, Search

    searches = {n: c for n, c in claim.checks.items() if isinstance(c, Search | LemmaCheck)}
    if name is not None and name not in searches:
        raise BoundkitError(unknown_name("search", name, searches, place=claim.id))
    chosen = [searches[name]] if name else [s for s in searches.values() if s.role == "main"]
    if not chosen:
        raise BoundkitError(f"'{claim.id}' has no search to test. Use assert_holds instead.")
    return chosen


def _run(subject: Any, over: Any, options: dict[str, Any]) -> Result:
    if isinstance(subject, str) and ("given" in options or _IN_NO_ID & set(subject)):
        from .lemmas.lemma import lemma

        return lemma(subject, *([] if over is None else [over]), **options)
    if claim := _as_claim(subject, over):
        return claim.verify(**options)
    from .search.falsify import falsify

    return falsify(cast(Any, subject), over, **options)


def _as_claim(subject: Any, over: Spaces | None) -> Claim | None:
    if callable(subject):
        return None
    from .claims.claim import Claim
    from .claims.collection import claim

    if over is not None or not isinstance(subject, Claim | str):
        raise BoundkitError("Give a claim or its id alone, or a function and its spaces.")
    return claim(subject) if isinstance(subject, str) else subject
