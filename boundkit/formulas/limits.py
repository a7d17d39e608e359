"""Refuse numbers that no float holds, before exact arithmetic spends hours on them."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import FormulaError
from .evaluation import evaluate
from .functions import OPERATIONS
from .plain import abridged
from .tree import Apply, Node, Number, Symbol

MAX_CHARACTERS = 10_000
_MAX_EXPONENT = 1e6
_MAX_DIGITS = 400


def number(text: str) -> Number:
    """A literal, if a float can hold it."""
    is_zero = not text.lower().partition("e")[0].strip("0.")
    if len(text) > _MAX_DIGITS or math.isinf(float(text)) or (float(text) == 0 and not is_zero):
        raise FormulaError("this number does not fit in a float.")
    if re.fullmatch("0[0-9]{2}", text):
        raise FormulaError("write a number without a comma between its thousands.")
    return Number("0" if is_zero else text.removesuffix("."))


def check_numbers(node: Node) -> Any:
    """The value of a tree, or None if it has symbols. Each part without any must have one."""
    if isinstance(node, Apply):
        return fixed_value(node.operation, [check_numbers(part) for part in node.arguments], node)
    return None if isinstance(node, Symbol) else evaluate(node, {})


def fixed_value(operation: str, values: Sequence[Any], node: Node) -> Any:
    """One step of `check_numbers`, given the values of the arguments."""
    if operation == "div" and values[1] == 0:
        raise FormulaError(f"{abridged(node)} divides by zero.")
    if operation == "pow" and abs(values[1] or 0) > _MAX_EXPONENT:
        raise FormulaError(
            f"{abridged(node)} is too large: an exponent may be at most {_MAX_EXPONENT:,.0f}."
        )
    if operation in ("log", "root") and len(values) == 2:
        useless = (0, 1) if operation == "log" else (0,)
        if values[1] is not None and (values[1] < 0 or values[1] in useless):
            raise FormulaError(f"{abridged(node)} has no real value.")
    if any(value is None for value in values):
        return None
    with np.errstate(all="ignore"):
        value = OPERATIONS[operation].in_floats(*map(np.float64, values))
    if math.isnan(value) or (math.isinf(value) and min(values) <= 0):
        raise FormulaError(f"{abridged(node)} has no real value.")
    if math.isinf(value):
        raise FormulaError(f"{abridged(node)} is too large for a float.")
    return value
