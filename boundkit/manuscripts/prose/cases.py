"""What becomes of earlier conditions when the author turns to another case."""

from dataclasses import replace

from ..context import Context
from .conditions import defines, excludes


def without_excluded(earlier: Context, later: Context) -> Context:
    """A condition ends where a later one excludes it."""
    new = [premise for premise in later.given if premise not in earlier.given]
    given, cautions = (
        tuple(old for old in olds if not any(excludes(old, premise) for premise in new))
        for olds in (earlier.given, earlier.cautions)
    )
    return replace(earlier, given=given, cautions=cautions)


def superseded(earlier: Context, later: Context) -> Context:
    """If its symbols are only bound again, it may or may not still apply: it becomes a caution."""
    kept = without_excluded(earlier, later)
    bound = {
        symbol
        for premise in later.given
        if premise.fresh and premise not in earlier.given
        if premise.formula is not None and not defines(premise.formula)
        for symbol in premise.subjects
    }
    # What kind of thing a symbol is, an integer or a vector, stays known.
    again = tuple(
        old
        for old in kept.given
        if old not in later.given and old.subjects and bound >= set(old.subjects)
        if old.formula is not None and r"\mathbb" not in old.text
    )
    given = tuple(old for old in kept.given if old not in again)
    return replace(kept, given=given, cautions=kept.cautions + again)
