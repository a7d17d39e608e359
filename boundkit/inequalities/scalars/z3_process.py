"""z3 in a process of its own, started on the first question.

Cut short, z3 sometimes crashes and sometimes does not stop. Neither may reach the caller.
"""

import atexit
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

_SERVER = Path(__file__).with_name("z3_server.py")


class NoSolverError(Exception):
    """z3 could not be started."""


class Z3Process:
    def __init__(self) -> None:
        self.seconds = 0.0  # of processor time, on the questions that it answered
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()

    def ask(self, question: dict[str, Any]) -> dict[str, Any]:
        """The server's answer. The status is "stalled" if time ran out, "unknown" on a crash."""
        with self._lock:
            for _ in range(2):  # a crash may be the doing of an earlier question
                if self._process is None:
                    self._start()
                if (answer := self._exchange(question)) is not None:
                    self.seconds += answer["seconds"]
                    return answer
                code = self.stop()
                if sys.platform != "win32" and code == -signal.SIGPROF:
                    return {"status": "stalled"}
            return {"status": "unknown"}

    def stop(self) -> int | None:
        """End the process, and return its exit code."""
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError), process:  # closing a broken pipe fails
            process.kill()
        return process.wait()

    def _start(self) -> None:
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-I", str(_SERVER)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="ascii",
            )
        if self._process is None or self._exchange([*map(str, sys.path)]) is None:
            self.stop()
            raise NoSolverError

    def _exchange(self, message: Any) -> dict[str, Any] | None:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            print(json.dumps(message), file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())
        except (OSError, ValueError):
            return None
        except BaseException:  # after an interrupt, its answer would be taken for the next one's
            self.stop()
            raise


_BY_OWNER: dict[int, Z3Process] = {}


def z3_process() -> Z3Process:
    """The calling process's own: a fork must not share its parent's pipes."""
    return _BY_OWNER.setdefault(os.getpid(), Z3Process())


atexit.register(lambda: z3_process().stop())
