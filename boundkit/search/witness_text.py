"""A witness's values as text."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..display.blocks import number

_LONGEST_VALUE = 48  # characters of one value in a sentence
_LONGEST_LIST = 130  # and of all of them


def inline(values: Mapping[str, Any]) -> str:
    """Such as "n = 2, x = [1, 1]". An array that is too long is given by its shape."""
    listed, room = [], _LONGEST_LIST
    for name, value in values.items():
        text = f"{name} = {' '.join(written(value, 6).split())}"
        if np.ndim(value if isinstance(value, np.ndarray) else 0) and (
            len(text) > min(_LONGEST_VALUE, room)
        ):
            text = f"{name} of shape {'×'.join(map(str, value.shape))}"
        elif isinstance(value, tuple) and len(text) > _LONGEST_VALUE:
            text = f"{name} as below"
        listed.append(text)
        room -= len(text)
    return ", ".join(listed)


def written(value: Any, digits: int = 12) -> str:
    if isinstance(value, tuple):
        return "\n".join(written(part, digits) for part in value)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        if value.ndim == 2 and value.shape[1] == 1 < len(value):
            return f"the column {written(value[:, 0], digits)}"
        entries: Any = {"float_kind": lambda entry: written(float(entry), digits)}
        return np.array2string(value, 90, separator=", ", formatter=entries, threshold=150)
    if isinstance(value, float):
        # Close to a round number, the distance from it is often the point.
        short = number(value, digits)
        return number(value, 15) if len(short) < digits - 2 and float(short) != value else short
    return getattr(value, "__name__", None) or str(value)
