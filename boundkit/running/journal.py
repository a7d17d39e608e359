"""What a supervised command has done so far, so that it can go on after its process has died.

`cli/supervisor.py` starts the command again after a crash. The steps that had finished are then
recalled, and the one that was under way raises an error. The folder is private to one command.
"""

import itertools
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..errors import BoundkitError, ExperimentError
from .shipping import Parcel, pack

Outcome = TypeVar("Outcome")

UNDER_WAY = "under-way"  # holds the number of the step
CRASHED = "crashed"  # the suffix of a file that says how a step ended its process

_folder: Path | None = None
_numbers = itertools.count()


def keep_in(folder: Path) -> None:
    global _folder
    _folder = folder


def step(name: str, run: Callable[[], Outcome]) -> Outcome:
    """Run users' code. Without a journal, as under the Python API, this only calls it."""
    if _folder is None:
        return run()
    number = str(next(_numbers))
    kept, crashed = _folder / number, _folder / f"{number}.{CRASHED}"
    if crashed.exists():
        raise ExperimentError(f"{name} {crashed.read_text()}.")
    if kept.exists():
        return Parcel(kept.read_bytes()).open()
    (_folder / UNDER_WAY).write_text(number)
    try:
        outcome = run()
    finally:
        (_folder / UNDER_WAY).unlink()
    with suppress(BoundkitError):  # what cannot be kept is computed again
        kept.write_bytes(pack(outcome).content)
    return outcome
