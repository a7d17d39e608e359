"""Hypothesis strategies from a lemma's premises or from `bk.spaces`, for tests of your own.

    @given(bk.strategies.from_premises(["0 < a <= b"]))
    def test_means(values): ...

    @given(bk.strategies.from_space(bk.spaces.psd(3)))
    def test_trace(A): ...

For an inequality, `bk.testing.assert_property` also allows for rounding.
"""

from collections.abc import Iterable
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from .spaces.examples import hypothesis_fill
from .spaces.space import Space, Spaces, checked, realise

__all__ = ["from_premises", "from_space"]


def from_premises(
    given: Iterable[str] | str, *, statement: str = "0 = 0", macros: str | None = None
) -> st.SearchStrategy[dict[str, Any]]:
    """A strategy for dicts of values that meet the premises, with sizes up to 6 above their least.

    Args:
        given: The premises, as for `bk.lemma`.
        statement: The lemma, if it is needed to tell that `a_t` is a sequence, and how long.
        macros: The text of a LaTeX preamble whose macros the texts use.
    """
    from .lemmas.examples import Examples

    examples = Examples(statement, given, macros)
    coordinate = st.integers(-100_000, 100_000).map(lambda whole: whole / 1000)

    @st.composite
    def values(draw: st.DrawFn) -> dict[str, Any]:
        setting = draw(st.sampled_from(examples.settings))
        wished = draw(st.lists(coordinate, min_size=setting.width, max_size=setting.width))
        found = examples.at(setting, wished) or examples.drawn(setting, draw(st.integers(0)))
        assume(found is not None)
        return found or {}

    return values()


def from_space(space: Space | Spaces) -> st.SearchStrategy[Any]:
    """A strategy that draws from a space.

    Args:
        space: One space, for its values; or a dict of spaces, which may depend on each other,
            for dicts of values.
    """
    if isinstance(space, Space):
        return _instances({"value": space}).map(lambda values: values["value"])
    return _instances(checked(space))


@st.composite
def _instances(draw: st.DrawFn, over: Spaces) -> dict[str, Any]:
    return realise(over, {}, hypothesis_fill(draw)).values
