"""What a supervised command has done so far, so that it can go on after its process has died.

`cli/supervisor.py` starts the command again after a crash. The steps that had finished are then
recalled, and the one that was under way raises an error. The folder is private to one command.
"""

import itertools
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..errors import BoundkitError, ExperimentError

Outcome = TypeVar("Outcome")

UNDER_WAY = "under-way"  # holds the number of the step
CRASHED = "crashed"  # the suffix of a file that says how a step ended its process

_folder: Path | None = None
_numbers = itertools.count()


def keep_in(folder: Path) -> None:
    global _folder
    _folder = folder


def step(name: str, run: Callable[[], Outcome]) -> Outcome:
    """Run users' code. Without a journal, as under the Python API, a crash ends the caller too."""
    if _folder is None:
        return _guarded(name, run)
    from .shipping import Parcel, pack

    number = str(next(_numbers))
    kept, crashed = _folder / number, _folder / f"{number}.{CRASHED}"
    if crashed.exists():
        raise ExperimentError(f"{name} {crashed.read_text()}.")
    if kept.exists():
        return Parcel(kept.read_bytes()).open()
    _write(_folder / UNDER_WAY, number.encode())
    try:
        outcome = _guarded(name, run)
    finally:
        (_folder / UNDER_WAY).unlink(missing_ok=True)
    with suppress(BoundkitError):
        _write(kept, pack(outcome).content)
    return outcome


def blame(folder: Path, ending: str) -> bool:
    """Record how the step that was under way ended its process. False if there was none."""
    try:
        number = (folder / UNDER_WAY).read_text()
        (folder / UNDER_WAY).unlink()
        (folder / f"{number}.{CRASHED}").write_text(ending)
    except OSError:
        return False
    return True


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def _guarded(name: str, run: Callable[[], Outcome]) -> Outcome:
    try:
        return run()
    except (Exception, KeyboardInterrupt):
        raise
    except BaseException as error:  # sys.exit, or a panic in a compiled library
        raise ExperimentError(f"{name} raised {type(error).__name__}: {error}") from error


def _write(path: Path, content: bytes) -> None:
    """A full disk costs only the recovery from a crash."""
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink(missing_ok=True)
