"""Match the values that a caller gives to the symbols of a formula."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..errors import FormulaError, unknown_name
from .names import short_name
from .reading.read import symbol_name


def bind(symbols: Sequence[str], given: Mapping[str, Any], formula: object) -> dict[str, Any]:
    """A float array for each symbol, out of values that may hold more and be spelt otherwise."""
    values = {name: _floats(name, given[_key(name, symbols, given, formula)]) for name in symbols}
    shapes = {value.shape for value in values.values()} - {()}
    try:
        if len(shapes) > 1:
            np.broadcast_shapes(*shapes)
    except ValueError:
        listed = ", ".join(f"{name} has shape {v.shape}" for name, v in values.items() if v.ndim)
        raise FormulaError(f"The values for {formula} do not broadcast: {listed}.") from None
    return values


def _key(name: str, symbols: Sequence[str], given: Mapping[str, Any], formula: object) -> str:
    if name in given:
        return name
    # Python reserves `lambda`, so it is passed as `lambda_`.
    spellings = {symbol_name(key).removesuffix("_"): key for key in given}
    if name in spellings:
        return spellings[name]
    short = short_name(name)
    if short in spellings and [short_name(symbol) for symbol in symbols].count(short) == 1:
        return spellings[short]
    message = f"No value for '{name}', which {formula} needs."
    if len(name) > 1 and all(letter in given for letter in name):
        raise FormulaError(f"{message} For a product, write {'*'.join(name)}.")
    unused = [key for key in given if key not in symbols]
    advice = unknown_name("symbol", name, unused).partition(". ")[2]
    raise FormulaError(f"{message} {advice}".strip())


def _floats(name: str, value: Any) -> np.ndarray:
    if type(value) is np.ndarray and value.dtype == float:  # aiming comes here millions of times
        return value
    if isinstance(value, float):
        return np.asarray(value)
    try:
        if value is not None and not np.iscomplexobj(value):
            return np.asarray(value, dtype=float)
    except OverflowError:
        raise FormulaError(f"The value of '{name}' is too large for a float.") from None
    except (TypeError, ValueError):
        pass
    complaint = f"The value of '{name}' must be a real number or an array of them"
    raise FormulaError(f"{complaint}, not {value!r:.60}.")
