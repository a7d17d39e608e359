"""Note what an experiment reads while it runs, through Python's audit hooks."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from .blocks import Job, Measured, TrialBlock
from .fingerprint import Reach
from .inputs import Inputs, state_of
from .libraries import library_versions
from .shipping import is_installed, is_users_own

_SYSTEM_FOLDERS = ("/proc/", "/sys/", "/dev/")
_LONGEST_PATH = 1000
_MOST_TEXTS = 10_000
_ASKS_IF_THERE = {"exists", "isfile", "is_file", "isdir", "is_dir"}
_FILE_NAME = re.compile(r"\.[A-Za-z]\w*\Z")

_running: "WatchedJob | None" = None
# Python imports a module once, so a later experiment that uses it shows no sign of doing so.
_imported_by_trials: dict[str, str] = {}


class WatchedJob:
    """A job whose blocks come back with everything that it has read so far in this process."""

    def __init__(self, job: Job, reach: Reach) -> None:
        self._job = job
        self._folder = os.getcwd()
        self._written: set[str] = set()
        # Compiled libraries open files unseen, so a file that the code names counts as read.
        named = [f"file:{path}" for path in _files_named(reach.texts)]
        modules = [f"module:{text}" for text in reach.texts if _is_users_module(text)]
        self._read = {name: state_of(name) for name in (*named, *modules)}
        self._opened: set[str] = set()
        self._asked_about = {f"path:{path}" for path in _paths_asked_about(reach)}
        self._read |= _libraries(reach.packages)
        for cached in reach.caches:
            cached.cache_clear()  # or it could hand over a file's contents without opening it

    def __call__(self, block: TrialBlock) -> tuple[Measured, Inputs]:
        global _running
        _install_hook()
        known = set(sys.modules)
        _running = self
        try:
            measured = self._job.run(block)
        finally:
            _running = None
        _note_imports(sys.modules.keys() - known)
        # Taken last, since the experiment may itself make a folder that it found missing.
        asked = {n: state_of(n) for n in self._asked_about if _place(n) not in self._written}
        return measured, self._read | asked | _imported_by_trials

    def note(self, kind: str, path: str, *, reads: bool) -> None:
        absolute = os.path.abspath(path)
        if absolute in self._written or (reads and absolute in self._opened):
            return
        name = f"{kind}:{path if os.getcwd() == self._folder else absolute}"
        if not reads:
            self._written.add(absolute)  # an output or a scratch file, unless it was read first
            if absolute not in self._opened:
                self._read = {n: s for n, s in self._read.items() if _place(n) != absolute}
            return
        self._opened.add(absolute)
        if not (absolute.startswith(_SYSTEM_FOLDERS) or is_installed(absolute)):
            (_imported_by_trials if _is_importing() else self._read)[name] = state_of(name)


@cache
def _install_hook() -> None:
    sys.addaudithook(_hook)


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    global _running
    if _running is None or event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
        return
    job, _running = _running, None  # taking a file's digest opens it again
    try:
        path = "." if arguments[0] is None else arguments[0]
        if isinstance(path, int) or _is_import_system(sys._getframe(1)):
            return
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
        with suppress(OSError, TypeError, ValueError):
            kind = "folder" if event.startswith("os.") else "file"
            job.note(kind, os.fsdecode(path), reads=not writes)
    finally:
        _running = job


def _is_import_system(frame: Any) -> bool:
    return frame.f_code.co_filename.startswith("<frozen importlib")


def _is_importing() -> bool:
    frame: Any = sys._getframe()
    while frame is not None and frame.f_code is not Job.run.__code__:
        if _is_import_system(frame):
            return True
        frame = frame.f_back
    return False


def _note_imports(names: Iterable[str]) -> None:
    packages = set()
    for name in names:
        if _is_users_module(name):
            _imported_by_trials[f"module:{name}"] = state_of(f"module:{name}")
        elif "." not in name:
            packages.add(name)
    _imported_by_trials.update(_libraries(packages))


def _is_users_module(name: str) -> bool:
    module = sys.modules.get(name)
    return module is not None and module.__spec__ is not None and is_users_own(module)


def _libraries(packages: Iterable[str]) -> dict[str, str]:
    return {f"library:{name}": version for name, version in library_versions(packages).items()}


def _files_named(texts: Iterable[str]) -> set[str]:
    return {path for path in _paths(texts) if os.path.isfile(path) and Path(path).suffix != ".py"}


def _paths_asked_about(reach: Reach) -> set[str]:
    """No hook reports `exists`, so the texts of code that calls it count as paths that it tries."""
    asking = [code for code in reach.users_code if not _ASKS_IF_THERE.isdisjoint(code.co_names)]
    written = {text for code in asking for text in code.co_consts if isinstance(text, str)}
    likely = (t for t in reach.texts if t in written or _FILE_NAME.search(t) or os.path.isdir(t))
    return _paths(likely) if asking else set()


def _paths(texts: Iterable[str]) -> set[str]:
    """Each text, alone and after each text that is a folder's path."""
    paths = sorted(text for text in texts if 0 < len(text) < _LONGEST_PATH)[:_MOST_TEXTS]
    folders = [path for path in paths if os.path.isdir(path)]
    # `Path(__file__).parent / "data.h5"` names the module's file, which is no input.
    folders += [os.path.dirname(path) for path in paths if path.endswith(".py")]
    return {os.path.join(folder, path) for folder in ("", *folders) for path in paths}


def _place(name: str) -> str:
    return os.path.abspath(name.partition(":")[2])
