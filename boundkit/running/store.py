"""A folder that keeps measurements as they finish.

Every run appends to files of its own and changes no other, so runs can share a store without
locks, and a crash can cost only the line being written.
"""

import json
import logging
import os
import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from ..errors import StoreError
from ..version import core_versions, installed_version
from .blocks import Job, Measured, TrialBlock
from .fingerprint import reach_of
from .inputs import Inputs, could_read_files, state_of
from .libraries import third_party
from .records import (
    FORMAT,
    Record,
    block_of,
    encode,
    measured_of,
    read_records,
    require_known_format,
)

MARKER = "boundkit-store.json"
MOST_PLACES_NAMED = 3

log = logging.getLogger("boundkit")


def prepare(store: str | PathLike[str]) -> None:
    """Make the store if it is new, and refuse one that a later release wrote."""
    if not isinstance(store, str | PathLike) or store == "" or os.path.isfile(store):
        raise StoreError(f"A store is a folder, which '{store}' is not.")
    folder = Path(store)
    with _writing(folder):
        if has_sound_marker(folder):
            return
        if (folder / MARKER).exists():
            for path in record_files(folder):
                list(read_records(path))  # raises if the records are of a newer format
            log.warning("%s was damaged, and is written again.", folder / MARKER)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f".{uuid.uuid4().hex}.tmp"
        try:
            draft.write_text(json.dumps({"format": FORMAT}) + "\n")
            draft.replace(folder / MARKER)
        finally:
            draft.unlink(missing_ok=True)


def has_sound_marker(folder: Path) -> bool:
    try:
        found = json.loads((folder / MARKER).read_bytes())["format"]
    except (OSError, ValueError, KeyError, TypeError):
        return False
    require_known_format(found, folder)
    return found == FORMAT


def record_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/*.seed*.jsonl"))


def describe_damage(places: list[str]) -> str:
    more = len(places) - MOST_PLACES_NAMED
    listed = "; ".join(places[:MOST_PLACES_NAMED]) + (f"; and {more} more" if more > 0 else "")
    return f"{len(places)} damaged or unfinished record{'s' * (len(places) > 1)} ({listed})"


class Shelf:
    """The records of one experiment, as its code stands now, under one seed."""

    def __init__(self, store: Path, job: Job, sample: TrialBlock) -> None:
        objects = {name: item for name, item in sample.point.items() if name not in sample.settings}
        self.reach = reach_of(job.function, objects)
        identity = {
            "claim": job.claim,
            "experiment": job.experiment,
            "fingerprint": self.reach.fingerprint,
            "seed": job.seed,
        }
        started = datetime.now(UTC).isoformat(timespec="microseconds")
        self._origin = {**identity, "versions": core_versions(), "started": started}
        self._store = store
        self._folder = store / _file_name(job.claim)
        self._stem = f"{_file_name(job.experiment)}.{identity['fingerprint']}.seed{job.seed}"
        self._file: BinaryIO | None = None
        self._kept: dict[str, Measured] = {}
        self._damaged: list[str] = []
        self._state_of = cache(state_of)
        for path in sorted(self._folder.glob(f"{self._stem}.*.jsonl")):
            for record in read_records(path):
                if isinstance(record, str):
                    self._damaged.append(record)
                elif identity.items() <= record.items() and self._is_current(record):
                    self._kept[block_of(record).key] = measured_of(record)

    def _is_current(self, record: Record) -> bool:
        if "inputs" in record:
            return all(self._state_of(name) == state for name, state in record["inputs"].items())
        uses_scipy = "scipy" in self.reach.packages
        same_scipy = record["versions"]["scipy"] == installed_version("scipy")
        return self._is_self_contained and (same_scipy or not uses_scipy)

    @cached_property
    def _is_self_contained(self) -> bool:
        """Whether the fingerprint alone vouches for a record that does not list its inputs."""
        libraries = (sys.modules.get(name) for name in third_party(self.reach.packages))
        versioned = all(hasattr(library, "__version__") for library in libraries)
        return versioned and not could_read_files(self.reach)

    def get(self, block: TrialBlock) -> Measured | None:
        return self._kept.get(block.key)

    def put(self, block: TrialBlock, measured: Measured, inputs: Inputs) -> None:
        with _writing(self._store):
            if self._file is None:
                self._folder.mkdir(exist_ok=True)
                path = self._folder / f"{self._stem}.{uuid.uuid4().hex[:12]}.jsonl"
                self._file = path.open("xb", buffering=0)
            line = memoryview(encode({**self._origin, "inputs": inputs}, block, measured))
            while line:  # a nearly full disk takes part of a line before it refuses
                line = line[self._file.write(line) :]

    def report_damage(self) -> None:
        if self._damaged:
            log.warning("The store has %s: measuring again.", describe_damage(self._damaged))

    def close(self) -> None:
        if self._file is not None:
            with _writing(self._store), self._file:
                os.fsync(self._file.fileno())


@contextmanager
def open_shelf(store: str | PathLike[str], job: Job, sample: TrialBlock) -> Iterator[Shelf]:
    shelf = Shelf(Path(store), job, sample)
    try:
        yield shelf
    finally:
        shelf.close()


@contextmanager
def _writing(store: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"Cannot write to the store '{store}': {error.strerror}. What it holds is kept, "
            "and the same command resumes from there once this is mended."
        ) from error


def _file_name(text: str) -> str:
    """Names may collide once cleaned; each record says whose it is."""
    return re.sub(r"[^A-Za-z0-9_.-]|^\.", "_", text)[:80]
