"""The value of a formula in floats."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from .functions import OPERATIONS
from .tree import Apply, Constant, Node, Number, Symbol

# An operation, the slots of its arguments, its own slot, and the slots that it is the last to need.
Step = tuple[Callable[..., Any], list[int], int, list[int]]


def evaluate(node: Node, values: Mapping[str, Any]) -> Any:
    """NaN where the formula is undefined, and infinite where it overflows."""
    numbers, symbols, steps = _program(node)
    slots = list(numbers)
    for name, slot in symbols:
        slots[slot] = values[name]
    with np.errstate(all="ignore"):
        for operation, arguments, slot, spent in steps:
            slots[slot] = operation(*[slots[argument] for argument in arguments])
            for argument in spent:
                slots[argument] = None
    return slots[-1]


@lru_cache(maxsize=1024)
def _program(root: Node) -> tuple[list[Any], list[tuple[str, int]], list[Step]]:
    """A slot for each distinct part, so that a sub-rate that recurs is computed once."""
    slots: dict[Node, int] = {}
    steps: list[Step] = []

    def slot_of(node: Node) -> int:
        if node not in slots:
            if isinstance(node, Apply):
                arguments = [slot_of(argument) for argument in node.arguments]
                steps.append((OPERATIONS[node.operation].in_floats, arguments, len(slots), []))
            slots[node] = len(slots)
        return slots[node]

    slot_of(root)
    last_uses = {argument: spent for _, arguments, _, spent in steps for argument in arguments}
    for argument, spent in last_uses.items():
        spent.append(argument)
    symbols = [(node.name, slot) for node, slot in slots.items() if isinstance(node, Symbol)]
    return [_number(node) for node in slots], symbols, steps


def _number(node: Node) -> np.float64 | None:
    if isinstance(node, Constant):
        return np.float64(getattr(math, node.name))
    return np.float64(node.text) if isinstance(node, Number) else None
