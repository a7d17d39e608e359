"""Spaces under hypotheses that were not built into them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from .space import Builder, Space, Spaces

Limits = Callable[[Builder], tuple[Any, Any]]


class Restricted(dict[Any, Space]):
    """Spaces of which only some instances count.

    Attributes:
        admits: Whether the values of all variables meet the hypotheses.
        names: The variables that `admits` reads.
    """

    def __init__(
        self, over: Spaces, admits: Callable[[Mapping[str, Any]], bool], names: Iterable[str]
    ) -> None:
        super().__init__(over)
        self.admits, self.names = admits, frozenset(names)


def narrowed(space: Space, limits: Limits) -> Space:
    """A space of single numbers, drawn within limits. Other spaces take no notice of them."""

    def recipe(builder: Builder) -> Any:
        low, high = limits(builder)
        both = max(low, builder.limits[0]), min(high, builder.limits[1])
        return replace(builder, limits=both).build(space)

    return Space(space._label, recipe, space._shared)
