"""What an experiment read besides its code: files, folders, modules and libraries.

A record keeps the state of each, and is reused only while every one of them is unchanged.
"""

import hashlib
import importlib.util
import os
import re
from collections.abc import Mapping
from functools import cache
from types import CodeType

from ..version import installed_version
from .fingerprint import Reach

# Such as {"file:data.txt": its SHA-256, "library:scipy": "1.15.0"}.
Inputs = Mapping[str, str]

ABSENT = "absent"
_READS = re.compile(
    r"read(_\w+|lines?|er)?|load(txt|mat|_\w+)?|genfromtxt|fromfile|memmap|imread|DictReader|File"
    r"|r?glob|listdir|scandir|iterdir|connect|import_module|__import__|subprocess"
)
_WRITE_MODE = re.compile(r"[wax][bt]?")


def state_of(name: str) -> str:
    """The present state of an input."""
    kind, _, what = name.partition(":")
    try:
        if kind == "library":
            return installed_version(what)
        if kind == "path":
            return "present" if os.path.exists(what) else ABSENT
        if kind == "folder":
            return hashlib.sha256(repr(sorted(os.listdir(what))).encode()).hexdigest()
        if kind == "module":
            found = importlib.util.find_spec(what)
            what = (found and found.origin) or ""
        if not os.path.isfile(what):
            return ABSENT
        status = os.stat(what)
        return _contents(os.path.abspath(what), status.st_size, status.st_ctime_ns, status.st_ino)
    except (OSError, ValueError, ImportError):
        return ABSENT


@cache
def _contents(path: str, *edition: int) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def could_read_files(reach: Reach) -> bool:
    """For records that do not list their inputs, and so must be judged by the code alone."""
    return any(map(_could_read, reach.users_code))


def _could_read(code: CodeType) -> bool:
    names = (*code.co_names, *code.co_freevars)
    writes = any(isinstance(x, str) and _WRITE_MODE.fullmatch(x) for x in code.co_consts)
    return any(map(_READS.fullmatch, names)) or ("open" in names and not writes)
