"""Hypothesis strategies from the spaces of `bk.spaces`, for property tests of your own.

    @given(bk.strategies.from_space(bk.spaces.psd(3)))
    def test_trace(A): ...

For an inequality, `bk.testing.assert_property` also allows for rounding.
"""

from typing import Any

from hypothesis import strategies as st

from .spaces.examples import hypothesis_fill
from .spaces.space import Space, Spaces, checked, realise

__all__ = ["from_space"]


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
