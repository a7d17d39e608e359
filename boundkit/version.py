"""The version of boundkit, and of what its results depend on."""

import sys
from functools import cache

__version__ = "0.1.0"

# The libraries that boundkit's own verdicts are computed with.
CORE_LIBRARIES = ("numpy", "scipy", "sympy", "mpmath", "z3-solver")


def core_versions() -> dict[str, str]:
    python = ".".join(map(str, sys.version_info[:3]))
    libraries = {name: installed_version(name) for name in CORE_LIBRARIES}
    return {"boundkit": __version__, "python": python, **libraries}


@cache
def installed_version(distribution: str) -> str:
    from importlib import metadata

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return "not installed"
