"""The installed libraries that a function uses."""

from typing import Any

from ..version import core_versions


def versions_behind(function: Any) -> dict[str, str]:
    return core_versions()
