"""A store's measurements as one table, a row a trial."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import StoreError, unknown_name
from .records import Record, block_of, measured_of, read_records
from .store import MARKER, describe_damage, has_sound_marker, record_files


@dataclass(frozen=True)
class Exported:
    columns: dict[str, list[Any]]
    warnings: tuple[str, ...]


def store_table(
    store: str, *, claim: str | None = None, experiment: str | None = None, stale: bool = False
) -> Exported:
    """Without `stale`, only the latest version of each experiment's code is taken."""
    folder = Path(store)
    if not has_sound_marker(folder) and not record_files(folder):
        raise StoreError(f"'{store}' is not a store: it has no {MARKER}.")
    found = [record for path in record_files(folder) for record in read_records(path)]
    damaged = [place for place in found if isinstance(place, str)]
    records = [record for record in found if not isinstance(record, str)]
    records = _matching(_matching(records, "claim", claim, store), "experiment", experiment, store)
    if not records:
        raise StoreError(f"The store '{store}' holds no measurements yet.")
    warnings = [f"Left out {describe_damage(damaged)}."] if damaged else []
    records = _told_apart(records)
    current = records if stale else _latest_versions(records)
    if len(current) < len(records):
        count = len(records) - len(current)
        warnings.append(f"Left out {count} records of earlier code or inputs; --stale adds them.")
    return Exported(_columns(current), tuple(warnings))


def _matching(records: list[Record], field: str, wanted: str | None, store: str) -> list[Record]:
    if wanted is None:
        return records
    matching = [record for record in records if record[field].casefold() == wanted.casefold()]
    if not matching:
        known = dict.fromkeys(record[field] for record in records)
        raise StoreError(unknown_name(field, wanted, known, place=f"the store '{store}'"))
    return matching


def _told_apart(records: list[Record]) -> list[Record]:
    """Where the same code read other inputs, the fingerprint gains a number: "…-2" is older."""
    editions: defaultdict[tuple[str, ...], list[dict[str, str]]] = defaultdict(list)
    renamed = []
    for record in sorted(records, key=lambda record: record["started"], reverse=True):
        known = editions[record["claim"], record["experiment"], record["fingerprint"]]
        fitting = [n for n, edition in enumerate(known) if not _differs(record, edition)]
        number = fitting[0] if fitting else len(known)
        known += [] if fitting else [{}]
        known[number].update(record.get("inputs", {}))
        suffix = f"-{number + 1}" if number else ""
        renamed.append(record | {"fingerprint": record["fingerprint"] + suffix})
    return renamed


def _differs(record: Record, inputs: Mapping[str, str]) -> bool:
    if "inputs" not in record:  # then nothing says what it read
        return any(not name.startswith("library:") for name in inputs)
    return any(inputs.get(name, state) != state for name, state in record["inputs"].items())


def _latest_versions(records: list[Record]) -> list[Record]:
    by_age = sorted(records, key=lambda record: record["started"])
    latest = {(r["claim"], r["experiment"]): r["fingerprint"] for r in by_age}
    return [r for r in records if latest[r["claim"], r["experiment"]] == r["fingerprint"]]


def _columns(records: list[Record]) -> dict[str, list[Any]]:
    labels = ("claim", "experiment", "fingerprint", "seed")
    # Two runs that shared the store may both have measured a block.
    unique = {(*(r[label] for label in labels), block_of(r).key): r for r in records}
    pieces: list[tuple[int, dict[str, list[Any]]]] = []
    repeats: Counter[tuple[Any, ...]] = Counter()
    for key, record in sorted(unique.items()):
        size, point = record["trials"], (*key[:-1], str(sorted(record["point"].items())))
        piece = {label: [record[label]] * size for label in labels}
        piece["repeat"] = list(range(repeats[point] + 1, repeats[point] + size + 1))
        piece |= {name: [value] * size for name, value in record["point"].items()}
        piece |= {name: column.tolist() for name, column in measured_of(record).items()}
        repeats[point] += size
        pieces.append((size, piece))
    names = dict.fromkeys(name for _, piece in pieces for name in piece)
    return {
        name: [cell for size, piece in pieces for cell in piece.get(name) or [math.nan] * size]
        for name in names
    }
