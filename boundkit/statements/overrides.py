"""A caller's changes to an experiment's parameters: `--set n=10:1e6`, `set={"d": 5}`."""

import json
import math
from typing import Any

import numpy as np

from ..arguments import is_number
from ..errors import BoundkitError
from ..formulas.rate import rate
from .parameters import DEFAULT_LEVELS, Axis, Fixed, Parameter, Sought, as_parameter, sweep

_TRUTHS = {"true": True, "false": False, "1": True, "0": False}


def overridden(name: str, old: Parameter, given: Any, annotation: str) -> Parameter:
    """The parameter as the caller set it. Text is VALUE, LOW:HIGH, A,B,C or a formula."""
    if isinstance(old, Sought) and isinstance(given, str) and given.lstrip().startswith("["):
        given = _array(name, given)
    if isinstance(old, Sought) and isinstance(given, np.ndarray):
        return Fixed(given)
    if isinstance(old, Fixed) and not is_number(old.value):
        return Fixed(_like(name, old.value, given))
    if not annotation and isinstance(old, Axis) and not old.whole:
        annotation = "float"
    try:
        value = _read(given, old) if isinstance(given, str) else given
    except BoundkitError as error:
        raise BoundkitError(f"Cannot set {name}={given}. {error}") from None
    return as_parameter(name, value, annotation)


def as_text(given: Any) -> str:
    """The `--set` text that means the same."""
    if isinstance(given, Axis):
        return f"{given.low}:{given.high}:{len(given.levels)}"
    if isinstance(given, np.ndarray):
        return json.dumps(given.tolist())
    if isinstance(given, list | tuple | range):
        return ",".join(map(str, given))
    return str(given)


def _array(name: str, text: str) -> np.ndarray:
    try:
        return np.array(json.loads(text), dtype=float)
    except (ValueError, TypeError, RecursionError):
        raise BoundkitError(f"Cannot set {name}: write an array like [[1, 0], [0, 2]].") from None


def _like(name: str, old: Any, given: Any) -> Any:
    if not isinstance(given, str) or isinstance(old, str):
        return given
    if isinstance(old, bool) and given.lower() in _TRUTHS:
        return _TRUTHS[given.lower()]
    expected = "true or false" if isinstance(old, bool) else f"a {type(old).__name__}, from Python"
    raise BoundkitError(f"Cannot set {name}={given}: it takes {expected}.")


def _read(text: str, old: Parameter) -> Any:
    text = text.strip().removeprefix("[").removesuffix("]") if text.lstrip()[:1] == "[" else text
    if ":" in text:
        return _range(text, old)
    if "," in text and "(" not in text and "{" not in text:
        pieces = text.split(",")
        if any(piece.startswith("00") for piece in pieces[1:]):
            raise BoundkitError("Commas separate values here: write 1000, not 1,000.")
        return [_number(piece) for piece in pieces]
    return text if rate(text).symbols else _number(text)


def _range(text: str, old: Parameter) -> Axis:
    low, high, *rest = map(_number, text.split(":"))
    if len(rest) > 1 or (rest and not float(rest[0]).is_integer()):
        raise BoundkitError("A range is LOW:HIGH, or LOW:HIGH:LEVELS.")
    levels = int(rest[0]) if rest else DEFAULT_LEVELS
    if not isinstance(old, Axis):
        return sweep(low, high, levels=levels)
    base = old.base if old.base is not None and low <= old.base <= high else None
    return sweep(low, high, levels=levels, base=base, toward=old.toward)


def _number(text: str) -> float:
    formula = rate(text)
    if formula.symbols or not math.isfinite(formula()):
        raise BoundkitError(f"'{text}' is not a finite number.")
    return float(formula())
