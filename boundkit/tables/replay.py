"""The command, or the Python call, that repeats a check."""

import re
from collections.abc import Mapping
from typing import Any

from ..replay import command_line, python_call
from .rows import choices


def replay(paths: list[str], options: Mapping[str, Any]) -> str:
    """`options` are the arguments of `check`; those that are not set are left out."""
    given = {name: x for name, x in options.items() if x is not None and x is not False and x != {}}
    if not paths:
        return python_call("bk.check", ["table"], given)
    files = [f"./{path}" if path.startswith("-") and path != "-" else path for path in paths]
    return command_line("check", files, dict(_option(name, x) for name, x in given.items()))


def _option(name: str, value: Any) -> tuple[str, Any]:
    if name == "direction":
        return value, value != "upper"
    if isinstance(value, Mapping):
        return name, [_pair(key, choice) for key, item in value.items() for choice in choices(item)]
    return name, value


def _pair(key: str, choice: str) -> str:
    is_comparison = re.fullmatch(r"([<>!]=|[<>])[^<>=]+", choice)
    return f"{key}{choice}" if is_comparison else f"{key}={choice}"
