"""The store's format: one JSON object a line, each whole in itself and sealed by a checksum."""

import hashlib
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import StoreError
from .blocks import Measured, TrialBlock

FORMAT = 1
Record = dict[str, Any]


def encode(origin: Record, block: TrialBlock, measured: Measured) -> bytes:
    """`origin` says where the numbers came from: claim, experiment, fingerprint, seed, versions."""
    record = {
        "format": FORMAT,
        **origin,
        "point": block.settings,
        "look": block.look,
        "block": block.index,
        "trials": block.size,
        # Strict JSON has no infinity, and a diverged trial must be kept.
        "measured": {
            name: [value if math.isfinite(value) else str(value) for value in column.tolist()]
            for name, column in measured.items()
        },
    }
    return (_compact({**record, "sha256": _checksum(record)}) + "\n").encode()


def block_of(record: Record) -> TrialBlock:
    return TrialBlock(record["point"], record["look"], record["block"], record["trials"])


def measured_of(record: Record) -> Measured:
    return {name: np.array(column, dtype=float) for name, column in record["measured"].items()}


def read_records(path: Path) -> Iterator[Record | str]:
    """Each sound record of the file, and for each damaged one a text that says where it is."""
    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, start=1):
                yield _decoded(line, path) or f"{path} line {number}"
    except OSError as error:
        yield f"{path} ({error.strerror})"


def require_known_format(version: Any, place: Path) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise StoreError(
            f"{place} has store format {version}, and this boundkit reads up to format {FORMAT}. "
            "It was left untouched: upgrade boundkit, or use another folder."
        )


def _decoded(line: bytes, path: Path) -> Record | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict) or record.pop("sha256", None) != _checksum(record):
        return None
    require_known_format(record.get("format"), path)
    return record


def _checksum(record: Record) -> str:
    return hashlib.sha256(_compact(record).encode()).hexdigest()


def _compact(record: Record) -> str:
    return json.dumps(record, separators=(",", ":"))
