"""The command, or the Python call, that repeats a check."""

import re
import shlex
from collections.abc import Mapping
from typing import Any

from .rows import choices


def replay(paths: list[str], options: Mapping[str, Any]) -> str:
    """`options` are the arguments of `check`; those that are not set are left out."""
    given = {name: x for name, x in options.items() if x is not None and x is not False and x != {}}
    if not paths:
        listed = ", ".join(f"{name}={value!r}" for name, value in given.items())
        return f"bk.check(table, {listed})"
    words = [f"./{path}" if path.startswith("-") and path != "-" else path for path in paths]
    for name, value in given.items():
        words += _words(name, value)
    return shlex.join(["boundkit", "check", *words])


def _words(name: str, value: Any) -> list[str]:
    option = "--" + name.replace("_", "-")
    if name == "direction":
        return [] if value == "upper" else [f"--{value}"]
    if value is True:
        return [option]
    if isinstance(value, Mapping):
        pairs = (_pair(key, choice) for key, item in value.items() for choice in choices(item))
        return [word for pair in pairs for word in (option, pair)]
    return [option, str(value).removesuffix(".0") if isinstance(value, float) else str(value)]


def _pair(key: str, choice: str) -> str:
    is_comparison = re.fullmatch(r"([<>!]=|[<>])[^<>=]+", choice)
    return f"{key}{choice}" if is_comparison else f"{key}={choice}"
