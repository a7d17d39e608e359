"""The installed libraries that a function uses, with their versions."""

import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata
from typing import Any

from ..version import core_versions, installed_version
from .fingerprint import reach_of

# Named like their distributions, which spares a search through every installed file.
_PLAINLY_NAMED = {"numpy", "scipy", "sympy", "mpmath"}


def versions_behind(function: Any) -> dict[str, str]:
    """What a replay of the function's check depends on."""
    packages = () if function is None else reach_of(function, {}).packages
    return core_versions() | library_versions(packages)


def library_versions(packages: Iterable[str]) -> dict[str, str]:
    """The distributions that hold these packages, and those that they require in turn."""
    pending = [name for package in sorted(third_party(packages)) for name in _holders(package)]
    found: dict[str, str] = {}
    for name in pending:
        if name not in found:
            found[name] = installed_version(name)
            pending += _requirements(name)
    return found


def third_party(packages: Iterable[str]) -> set[str]:
    return set(packages) - set(sys.stdlib_module_names) - {"boundkit", "__main__", ""}


def _holders(package: str) -> list[str]:
    return [package] if package in _PLAINLY_NAMED else _distributions().get(package, [])


@cache
def _distributions() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


@cache
def _requirements(distribution: str) -> list[str]:
    try:
        lines = metadata.requires(distribution) or []
    except metadata.PackageNotFoundError:
        return []
    return [re.split(r"[^\w.-]", line)[0] for line in lines if "extra ==" not in line]
