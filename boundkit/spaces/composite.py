"""Spaces that are built from other spaces, or from the variables before them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import BoundkitError
from .arguments import label, require, require_numbers, require_sizes
from .scalars import positive
from .space import Builder, Space, SpaceArgument

_ANY_DISTANCE = positive(high=1)


def near(variable: str, *, distance: SpaceArgument | None = None) -> Space:
    """A value of the same space as an earlier variable, and close to it.

    A frame stays orthonormal, a PSD matrix PSD.

    Args:
        variable: The name of the earlier variable.
        distance: The order of the relative distance, not a bound on it. By default it varies on
            a log scale, from 1 down.
    """
    name = label("near", variable, distance=distance)
    require(isinstance(variable, str), name, "the name of an earlier variable")
    require_numbers(name, distance or 0, least=0)

    def recipe(builder: Builder) -> Any:
        builder.variable(variable)
        require(variable in builder.instance.origins, name, "a variable with a space of its own")
        space, centre = builder.instance.origins[variable]
        step = builder.resolve("distance", _ANY_DISTANCE if distance is None else distance)
        return Builder(builder.instance, f"{builder.path}/offset", centre, step).build(space)

    return Space(name, recipe)


def stack(space: Space, count: SpaceArgument) -> Space:
    """Independent values of a space, stacked along a new first axis.

    Args:
        space: The space of each value.
        count: The number of values.
    """
    name = label("stack", space, count)
    require(isinstance(space, Space), name, "a space as its first argument")
    require_sizes(name, count)

    def recipe(builder: Builder) -> np.ndarray:
        layers = range(builder.whole("count", count))
        return np.array([builder.child(str(layer)).build(space) for layer in layers])

    return Space(name, recipe)


def dependent(function: Callable[..., Space]) -> Space:
    """A space that is chosen from the values of earlier variables.

    Args:
        function: Takes the earlier variables that its parameters name, and returns a space.
    """
    name = label("dependent", function)
    require(callable(function), name, "a function that returns a space")

    def recipe(builder: Builder) -> Any:
        space = function(**builder.arguments(function))
        require(isinstance(space, Space), name, "a function that returns a space")
        return builder.build(space)

    return Space(name, recipe)


def derived(function: Callable[..., Any], *, exact: Callable[..., Any] | None = None) -> Space:
    """A value computed from earlier variables.

    This builds a premise in: `{"B": psd(3), "P": psd(3), "A": derived(lambda B, P: B + P)}`.

    Args:
        function: Takes the earlier variables that its parameters name. An exact recheck runs it
            on arrays of SymPy numbers, which suits +, -, *, / and @.
        exact: The same function in SymPy, if `function` needs more, such as `np.linalg`.
    """
    name = label("derived", function)
    require(callable(function), name, "a function of earlier variables")

    def recipe(builder: Builder) -> Any:
        arguments = builder.arguments(function)
        if not builder.instance.exact:
            return function(**copied(arguments))
        return _derive_exactly(builder.owner, function, exact, arguments)

    return Space(name, recipe)


def copied(values: dict[str, Any]) -> dict[str, Any]:
    """Arguments that a user's function is free to overwrite."""
    return {name: _copy(value) for name, value in values.items()}


def _copy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    return tuple(map(_copy, value)) if type(value) is tuple else value


def _derive_exactly(
    owner: str,
    function: Callable[..., Any],
    exact: Callable[..., Any] | None,
    arguments: dict[str, Any],
) -> Any:
    from .rationals import as_exact, from_sympy, is_exact, to_floats, to_sympy, with_exact_sizes

    advice = f"'{owner}' cannot be derived exactly: give derived(..., exact=) in SymPy, no floats."
    if exact is None:
        try:
            value = with_exact_sizes(lambda given: function(**copied(given)), arguments, as_exact)
        except (TypeError, AttributeError) as error:
            raise BoundkitError(advice) from error
    else:
        value = from_sympy(
            exact(**{name: to_sympy(value) for name, value in arguments.items()}),
            like=function(**{name: to_floats(value) for name, value in arguments.items()}),
        )
    if not is_exact(value):
        raise BoundkitError(advice)
    return as_exact(value)
