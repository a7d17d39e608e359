"""One-line, seeded assertions for a pytest suite. A failure shows the witness and its replay.

Each takes a claim, a claim's id, or sides and their spaces as for `bk.falsify`:

    bk.testing.assert_holds("lemma-B.4-repaired")
    bk.testing.assert_holds(sides, {"A": bk.spaces.psd(3)}, constant=2)
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .budget import as_seed
from .errors import BoundkitError
from .results import Result

if TYPE_CHECKING:
    from .claims.claim import Claim
    from .spaces.space import Spaces

    Subject = Claim | str | Callable[..., Any]

__all__ = ["assert_fails", "assert_holds", "assert_property"]

_PROPERTY_OPTIONS = ("constant", "identity", "tolerance")


def assert_holds(subject: Subject, over: Spaces | None = None, **options: Any) -> Any:
    """Assert that the verdict is "proved" or "consistent", and return the result.

    "inconclusive" is no pass.

    Args:
        subject: A claim, a claim's id, or a function that returns the sides `(left, right)`.
        over: For a function, each variable's space, from `bk.spaces`.
        options: Those of `claim.verify` for a claim, or of `bk.falsify` for a function.
    """
    __tracebackhide__ = True
    result = _run(subject, over, options)
    if not result.verdict.holds:
        raise AssertionError(f"Expected the claim to hold.\n{result}")
    return result


def assert_fails(subject: Subject, over: Spaces | None = None, **options: Any) -> Any:
    """Assert that the verdict is "refuted" or "violated", and return the result.

    Args:
        subject: A claim, a claim's id, or a function that returns the sides `(left, right)`.
        over: For a function, each variable's space, from `bk.spaces`.
        options: Those of `claim.verify` for a claim, or of `bk.falsify` for a function.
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
    """Assert an inequality on examples from Hypothesis. Rounding is never a failure.

    Single examples cannot show growth, so a hidden constant fails only by a zero right side:
    give `constant` to test more.

    Args:
        subject: A claim, a claim's id, or a function that returns the sides `(left, right)`.
        over: For a function, each variable's space, from `bk.spaces`.
        rng: The seed.
        examples: How many examples Hypothesis draws for each search.
        experiment: The name of one search of the claim. By default, all that set its verdict.
        options: `constant`, `identity` and `tolerance`, as for `bk.falsify`.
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
    searches: list[Any] = _searches(claim, experiment) if claim else [(subject, over, {})]
    for sides, spaces, own in searches:
        check_property(sides, spaces, seed=seed, examples=examples, replay=call, **own | options)


def _searches(claim: Claim, name: str | None) -> list[tuple[Any, Any, dict[str, Any]]]:
    from .errors import unknown_name
    from .statements.checks import Search

    searches = {key: check for key, check in claim.checks.items() if isinstance(check, Search)}
    if name is not None and name not in searches:
        raise BoundkitError(unknown_name("search", name, searches, place=claim.id))
    chosen = [searches[name]] if name else [s for s in searches.values() if s.role == "main"]
    if not chosen:
        raise BoundkitError(f"'{claim.id}' has no search to test. Use assert_holds instead.")
    return [
        (
            search.sides,
            search.over,
            {"constant": search.constant}
            | {key: value for key, value in search.options.items() if key in _PROPERTY_OPTIONS},
        )
        for search in chosen
    ]


def _run(subject: Any, over: Any, options: dict[str, Any]) -> Result:
    if claim := _as_claim(subject, over):
        return claim.verify(**options)
    from .search.falsify import falsify

    return falsify(subject, over, **options)


def _as_claim(subject: Any, over: Spaces | None) -> Claim | None:
    if callable(subject):
        return None
    from .claims.claim import Claim
    from .claims.collection import claim

    if over is not None or not isinstance(subject, Claim | str):
        raise BoundkitError("Give a claim or its id alone, or a function and its spaces.")
    return claim(subject) if isinstance(subject, str) else subject
