"""Checks of the arguments that claims, tables, searches and comparisons share."""

import math
from numbers import Real
from typing import Any

from .errors import BoundkitError


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def check_constant(constant: Any, tolerance: Any = None) -> None:
    """Refuse a stated constant, or the rounding allowed beside it, that is out of range."""
    if constant is not None and not (is_number(constant) and 0 < constant < math.inf):
        raise BoundkitError(f"The constant must be a positive number, not {constant!r}.")
    if tolerance is not None and not (is_number(tolerance) and 0 <= tolerance < 1):
        raise BoundkitError(f"The tolerance is relative, from 0 to below 1, not {tolerance!r}.")
