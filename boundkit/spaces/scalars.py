"""Spaces of single numbers and of listed options."""

import math
from collections.abc import Iterable
from typing import Any

from .arguments import is_fixed, label, require, require_numbers, require_order, require_sizes
from .slots import Kind, Slot
from .space import Builder, Space, SpaceArgument

SCALE = Slot(Kind.MAGNITUDE, low=0.0, reach=1e6)
SHARE = Slot(Kind.BOX, low=0.0, high=1.0)


def size(low: SpaceArgument = 1, high: SpaceArgument | None = None) -> Space:
    """A whole number, such as the size of other spaces.

    Refer to it by its name in `over`, or pass the same object to several spaces.

    Args:
        low: The least value.
        high: The greatest value. Without it, a search draws up to `low + 5`, and goes further
            only while the worst ratio grows with the size.
    """
    name = label("size", low, *([] if high is None else [high]))
    require_sizes(name, low, *([] if high is None else [high]), least=0)
    require_order(name, low, math.inf if high is None else high)

    def recipe(builder: Builder) -> int:
        bottom = builder.whole("low", low)
        top = math.inf if high is None else builder.whole("high", high)
        require_order(name, bottom, top)
        bottom, top = builder.narrowed(bottom, top, whole=True)
        return builder.numbers("size", Slot(Kind.SIZE, (), bottom, top, reach=5))

    return Space(name, recipe, True)


def choice(options: Iterable[Any]) -> Space:
    """One of a list of options.

    Args:
        options: Any objects. A witness shrinks towards the first.
    """
    listed = list(options) if isinstance(options, Iterable) and not isinstance(options, str) else []
    name = label("choice", *listed)
    require(listed, name, "a list of one or more options")
    slot = Slot(Kind.CHOICE, (), 0, len(listed) - 1)
    return Space(name, lambda builder: builder.number(listed[builder.numbers("choice", slot)]))


def positive(low: SpaceArgument | None = None, high: SpaceArgument | None = None) -> Space:
    """A positive number, on a log scale. Without limits a search spans 1e-12 to 1e12.

    Give only the limits that are premises: a ratio can be shown to keep growing only where
    there is none.

    Args:
        low: The least value, included.
        high: The greatest value, included.
    """
    name = label("positive", low=low, high=high)
    require_numbers(name, *(limit for limit in (low, high) if limit is not None), least=0)
    require(high != 0, name, "an upper limit above 0")
    require_order(name, low or 0, math.inf if high is None else high)

    def recipe(builder: Builder) -> Any:
        bottom = builder.resolve("low", low or 0)
        top = math.inf if high is None else builder.resolve("high", high)
        require_order(name, bottom, top)
        # Measured from a limit that moves, the value can follow it.
        unit = top if not is_fixed(high) else bottom if not is_fixed(low) and bottom > 0 else 1
        require(unit > 0, name, "an upper limit above 0")
        if builder.limits[1] > 0:
            bottom, top = builder.narrowed(bottom, top)
        ceiling = math.inf if top == math.inf else float(top / unit)
        slot = Slot(Kind.MAGNITUDE, (), float(bottom / unit), ceiling, reach=1e12)
        return min(max(unit * builder.numbers("magnitude", slot), bottom), top)

    return Space(name, recipe)


def real() -> Space:
    """A number of either sign, or zero, across scales."""
    return Space("real()", _real)


def nonnegative() -> Space:
    """A positive number across scales, or zero."""
    return Space("nonnegative()", lambda builder: _real(builder, 0))


def _real(builder: Builder, least: float = -math.inf) -> Any:
    low, high = builder.narrowed(least, math.inf)
    if -math.inf < low and high < math.inf:
        return _boxed(builder, (), low, high)
    value = builder.numbers("scale", SCALE) * builder.numbers("entries", Slot(Kind.ENTRIES))
    # A half-line that holds 0 is left to the hypotheses' test, which keeps the small scales.
    return low + abs(value) if low >= 0 else high - abs(value) if high <= 0 else value


def interval(low: SpaceArgument, high: SpaceArgument) -> Space:
    """A number in a closed interval, on a linear scale.

    Args:
        low: The least value.
        high: The greatest value.
    """
    name = label("interval", low, high)
    require_numbers(name, low, high)
    require_order(name, low, high)
    return Space(name, lambda builder: between(builder, name, (), low, high))


def between(
    builder: Builder, name: str, shape: tuple[int, ...], low: SpaceArgument, high: SpaceArgument
) -> Any:
    """Numbers between two limits. Where the limits move, the numbers follow them."""
    bottom, top = builder.resolve("low", low), builder.resolve("high", high)
    require_order(name, bottom, top)
    if not shape:
        bottom, top = builder.narrowed(bottom, top)
    if is_fixed(low) and is_fixed(high):
        return _boxed(builder, shape, bottom, top)
    shares = builder.numbers("between", SHARE._replace(shape=shape))
    return (1 - shares) * bottom + shares * top


def _boxed(builder: Builder, shape: tuple[int, ...], low: Any, high: Any) -> Any:
    numbers = builder.numbers("between", Slot(Kind.BOX, shape, float(low), float(high)))
    return numbers if shape or low != high else low
