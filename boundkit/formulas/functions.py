"""The operations a formula may use, with their value in floats and their name in SymPy."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Operation:
    in_floats: Callable[..., Any]
    in_sympy: str = ""  # empty for arithmetic, which has signs and not a name
    fewest: int = 1
    most: float = 1


def _folded(step: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda *values: reduce(step, values)


def _special(name: str) -> Callable[..., Any]:
    def call(*values: Any) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(*values)

    return call


def _log(value: Any, base: Any = None) -> Any:
    if base is None:
        return np.log(value)
    # The ceiling of a logarithm needs log_2(8) and log_10(1000) to be exactly 3.
    log = np.log10 if np.all(base == 10) else np.log2
    return log(value) / log(base)


def _root(value: Any, index: Any) -> Any:
    return np.cbrt(value) if np.all(index == 3) and np.all(value >= 0) else value ** (1 / index)


FUNCTIONS = {
    "sqrt": Operation(np.sqrt, "sqrt"),
    "root": Operation(_root, "root", 2, 2),
    "log": Operation(_log, "log", 1, 2),
    "ln": Operation(np.log, "log"),
    "exp": Operation(np.exp, "exp"),
    "min": Operation(_folded(np.minimum), "Min", 2, math.inf),
    "max": Operation(_folded(np.maximum), "Max", 2, math.inf),
    "abs": Operation(np.abs, "Abs"),
    "floor": Operation(np.floor, "floor"),
    "ceil": Operation(np.ceil, "ceiling"),
    "factorial": Operation(lambda value: _special("gamma")(value + 1), "factorial"),
    "binomial": Operation(_special("binom"), "binomial", 2, 2),
    "erf": Operation(_special("erf"), "erf"),
    "sin": Operation(np.sin, "sin"),
    "cos": Operation(np.cos, "cos"),
    "tan": Operation(np.tan, "tan"),
    "sinh": Operation(np.sinh, "sinh"),
    "cosh": Operation(np.cosh, "cosh"),
    "tanh": Operation(np.tanh, "tanh"),
    "arcsin": Operation(np.arcsin, "asin"),
    "arccos": Operation(np.arccos, "acos"),
    "arctan": Operation(np.arctan, "atan"),
}

OPERATIONS = FUNCTIONS | {
    # Not among the names above, since gamma and Gamma also name variables.
    "gamma": Operation(_special("gamma"), "gamma"),
    "add": Operation(_folded(np.add)),
    "neg": Operation(np.negative),
    "mul": Operation(_folded(np.multiply)),
    "div": Operation(np.divide),
    "pow": Operation(np.power),
}
