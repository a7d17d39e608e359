"""Refusing a request that cannot fit, before anything is allocated."""

import os
from pathlib import Path

from ..errors import BoundkitError

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_ASSUMED = 16e9  # where the system does not say


def require_memory(size: float, what: str) -> None:
    """Raise a BoundkitError, with the estimate, if `what` needs more bytes than the machine has.

    Args:
        size: The bytes needed.
        what: What needs them, for the message.
    """
    available = machine_memory()
    if size > available:
        amount = f"about {size / 1e9:,.0f}" if size < 1e21 else "over a trillion"
        raise BoundkitError(
            f"{what} needs {amount} GB of memory, and this machine has "
            f"{available / 1e9:,.0f} GB. Choose a smaller size."
        )


def machine_memory() -> float:
    try:
        sizes = [float(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))]
    except (AttributeError, ValueError, OSError):
        sizes = [_ASSUMED]
    for path in map(Path, _CONTAINER_LIMITS):
        if os.access(path, os.R_OK) and (text := path.read_text().strip()).isdigit():
            sizes.append(float(text))
    return min(sizes)
