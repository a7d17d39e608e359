"""Answers kept in a store, so that a second run judges only the lines that changed.

They have a folder and a suffix of their own, so the store's measurements are not touched. As with
those, each run appends to a new file, and a damaged record only costs its line.
"""

import hashlib
import json
import uuid
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from os import PathLike
from pathlib import Path

from ...errors import StoreError
from ...version import core_versions
from .answer import Answer, Answerer
from .question import Question

FOLDER, SUFFIX = "manuscript-lines", ".ndjson"
_JUDGES = ("formulas", "lemmas", "inequalities", "manuscripts/judging")


class KeptAnswers:
    def __init__(self, store: str | PathLike[str], answerer: Answerer) -> None:
        self._store, self._answerer = store, answerer
        self._file = Path(store, FOLDER, uuid.uuid4().hex[:12] + SUFFIX)
        self._kept: dict[str, Answer] = {}
        for path in sorted(self._file.parent.glob(f"*{SUFFIX}")):
            with suppress(OSError):
                self._load(path.read_bytes())

    def _load(self, records: bytes) -> None:
        for record in records.splitlines():
            checksum, _, body = record.partition(b" ")
            if checksum.decode(errors="replace") == _digest(body):
                with suppress(ValueError, TypeError):
                    key, answer = json.loads(body)
                    self._kept[key] = Answer(**answer)

    def get(self, question: Question) -> Answer | None:
        return self._kept.get(self._key(question))

    def put(self, question: Question, answer: Answer) -> None:
        body = json.dumps([self._key(question), asdict(answer)]).encode()
        try:
            self._file.parent.mkdir(exist_ok=True)
            with self._file.open("ab") as file:
                file.write(_digest(body).encode() + b" " + body + b"\n")
        except OSError as error:
            message = f"Cannot write to the store '{self._store}': {error.strerror}."
            raise StoreError(message) from error

    def _key(self, question: Question) -> str:
        return _digest(json.dumps([asdict(question), asdict(self._answerer), _code()]).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


@cache
def _code() -> str:
    """An answer is reused only by the code that gave it."""
    package = Path(__file__).parents[2]
    files = sorted(file for folder in _JUDGES for file in (package / folder).rglob("*.py"))
    versions = json.dumps(dict(core_versions()), sort_keys=True).encode()
    return _digest(b"".join([versions, *(file.read_bytes() for file in files)]))
