"""The value of a formula in floats."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from .functions import OPERATIONS
from .tree import Apply, Constant, Node, Number, Symbol


def evaluate(node: Node, values: Mapping[str, Any]) -> Any:
    """NaN where the formula is undefined, and infinite where it overflows."""
    with np.errstate(all="ignore"):
        return _value(node, values)


def _value(node: Node, values: Mapping[str, Any]) -> Any:
    match node:
        case Number(text):
            return np.float64(text)
        case Constant(name):
            return np.float64(getattr(math, name))
        case Symbol(name):
            return values[name]
        case Apply(operation, arguments):
            return OPERATIONS[operation].in_floats(*[_value(part, values) for part in arguments])
