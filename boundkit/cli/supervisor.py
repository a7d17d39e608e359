"""Run a command in a child process, so that no crash passes for a verdict.

Users' code can end its interpreter with any exit code, 0 and 1 included. The supervisor believes
only a code that the command itself reports. If a check was under way, it starts the command again,
and the journal then makes that check an error.
"""

import mmap
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from ..running import journal
from ..running.lifetime import end_with
from .failures import BAD_INPUT, INTERRUPTED, fail

_UNREPORTED = 255


def supervise(command: Callable[[], Any]) -> NoReturn:
    # Forking before anything is loaded is safe for libraries that hold threads or a GPU.
    supervisor, reported = os.getpid(), mmap.mmap(-1, 1)
    folder = tempfile.mkdtemp(prefix="boundkit-")
    while True:
        reported[0] = _UNREPORTED
        if (child := os.fork()) == 0:
            end_with(supervisor, folder)
            journal.keep_in(Path(folder))
            _run(command, reported)
        ending, interrupted = _wait_for(child)
        if reported[0] != _UNREPORTED or interrupted or not journal.blame(Path(folder), ending):
            break
    journal.discard(Path(folder))
    if reported[0] != _UNREPORTED:
        sys.exit(reported[0])
    if interrupted:
        sys.exit(INTERRUPTED)
    files = [word for word in sys.argv[1:] if ".py" in word]
    culprit = f"Loading {', '.join(files)}" if files else "The command"
    fail(f"{culprit} {ending}.", "--json" in sys.argv, BAD_INPUT)


def _run(command: Callable[[], Any], reported: mmap.mmap) -> NoReturn:
    def interrupt(number: int, frame: FrameType | None) -> None:
        # Ctrl-C arrives twice: from the terminal, and passed on by the supervisor.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        command()
    except SystemExit as exit:
        reported[0] = exit.code if isinstance(exit.code, int) else BAD_INPUT
        raise
    raise AssertionError("A command ends by exiting.")


def _wait_for(child: int) -> tuple[str, bool]:
    """How the child ended, and whether it was interrupted. A second Ctrl-C kills it."""
    interruptions: list[int] = []

    def pass_on(number: int, frame: FrameType | None) -> None:
        os.kill(child, signal.SIGKILL if interruptions else signal.SIGINT)
        interruptions.append(number)

    signal.signal(signal.SIGINT, pass_on)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if code >= 0:
        return f"ended its process, with exit code {code}", bool(interruptions)
    hint = ", perhaps for want of memory" if -code == signal.SIGKILL else ""
    return f"crashed its process ({signal.strsignal(-code)}{hint})", bool(interruptions)
