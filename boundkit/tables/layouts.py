"""Tables that are not a row a trial: a column a run, sizes inside labels, rows of summaries."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from ..errors import TableError
from .axes import RUN_COLUMN
from .reading import cells
from .reading.table import Table
from .rows import matches_of

# As Google Benchmark writes them: a row `BM_Sort/16_stddev` below the runs of `BM_Sort/16`.
_STATISTIC = re.compile(r"_(mean|median|stddev|cv|min|max|BigO|RMS)$")
_NEVER_A_RUN = {"stddev", "cv", "BigO", "RMS"}
_NUMBER = re.compile(r"(\d+(?:\.\d+)?(?:[eE][-+]?\d+)?) ?([A-Za-z]*)")
_NTH_NUMBER = re.compile(r"(.+)\[([1-9])\]")


def summarised_by(table: Table) -> np.ndarray:
    """For each row, the statistic of other rows that it holds, or "" if it is a run."""
    statistics = np.full(len(table), "", object)
    if (name := table.find("name")) and not table.is_numeric(name):
        labels, codes = table.labels(name)
        found = [match[1] if (match := _STATISTIC.search(label)) else "" for label in labels]
        if table.find("run_type") or _NEVER_A_RUN & set(found):
            statistics = np.array(found, object)[codes]
    if column := table.find("run_type"):
        kinds = table.texts(column)
        statistics[kinds == "iteration"] = ""
        statistics[(kinds == "aggregate") & (statistics == "")] = "aggregate"
    return statistics


def without_summaries(table: Table) -> tuple[Table, list[str]]:
    """The runs. Where there are none, the means, or the one statistic that was selected."""
    statistics = summarised_by(table)
    kinds = dict.fromkeys(statistics)
    kept = next((kind for kind in ("", "mean", "median") if kind in kinds), None)
    if kept is None or len(kinds) == 1:
        return table, []
    aside = np.flatnonzero(statistics != kept)
    return table.select(statistics == kept), [
        f"{len(aside):,} summary rows ({', '.join(kind for kind in kinds if kind != kept)}) "
        f"are not runs, and were set aside: {table.places(aside)}."
    ]


def columns_matching(table: Table, pattern: str, taken: Collection[str]) -> list[str]:
    """The measured columns that a pattern such as `seed_*` names."""
    found = matches_of(pattern, table.names)
    return [
        name for name, fits in zip(table.names, found, strict=True) if fits and name not in taken
    ]


def are_runs(columns: list[str]) -> bool:
    """Whether they are numbered or called runs, unlike `time_slow` and `time_fast`."""
    numbered = len({re.sub(r"\d+", "0", name) for name in columns}) == 1
    called = all(RUN_COLUMN.fullmatch(re.split(r"[\W_]", name)[0]) for name in columns)
    return len(columns) > 1 and (numbered or called)


def with_sizes_from_labels(table: Table, let: Mapping[str, Any]) -> tuple[Table, list[str]]:
    """Read the number in each label of a column that `let` names. `name[2]` takes the second."""
    warnings = []
    for text in dict.fromkeys(str(formula).strip() for formula in let.values()):
        nth = None if text in table.names else _NTH_NUMBER.fullmatch(text)
        column = table.find(nth[1] if nth else text)
        if column is None or table.is_numeric(column):
            continue
        labels, codes = table.labels(column)
        if any(map(cells.is_number, labels)):
            continue  # numbers with a typo among them, which is reported as such
        sizes = _sizes(column, labels, int(nth[2]) if nth else None)
        families = list(dict.fromkeys(_NUMBER.sub("*", label) for label in labels if label))
        if len(families) > 1:
            warnings.append(
                f"Rows with different {column} ({', '.join(families[:6])}) are pooled. "
                f"To keep one kind, use --where '{column}={families[0]}'."
            )
        table = table.with_numbers(text if nth else column, sizes[codes])
    return table, warnings


def _sizes(column: str, labels: list[str], position: int | None) -> np.ndarray:
    sizes, units = [], {}
    for label in labels:
        found = _NUMBER.findall(label)
        if cells.is_missing(label):
            sizes.append(np.nan)
            continue
        if len(found) < (position or 1):
            lacks = f"fewer than {position} numbers" if found else "no number"
            raise TableError(f"--let: '{label}' in the column '{column}' holds {lacks}.")
        if position is None and len(found) > 1:
            raise TableError(
                f"--let: '{label}' in the column '{column}' holds several numbers "
                f"({', '.join(number for number, _ in found)}). Say which is meant: "
                f"'{column}[1]' is the first, and '{column}[2]' the second."
            )
        number, unit = found[(position or 1) - 1]
        sizes.append(float(number))
        units.setdefault(unit, label)
    if len(units) > 1:
        examples = " and ".join(f"'{label}'" for label in list(units.values())[:2])
        raise TableError(
            f"--let: the sizes in the column '{column}' may be in different units, as in "
            f"{examples}. Add a column that holds them as plain numbers."
        )
    return np.array(sizes)
