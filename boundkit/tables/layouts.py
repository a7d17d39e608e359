"""Tables that are not a row a trial: a column a run, sizes inside labels, rows of summaries."""

import itertools
import re
import shlex
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from ..errors import TableError
from .axes import RUN_COLUMN
from .reading import cells
from .reading.table import Table
from .rows import matches_of

# As in a row `BM_Sort/16_stddev` below the runs of `BM_Sort/16`, or a column `seed_mean`.
_STATISTIC = re.compile(
    r"(?:^|[_ .])(mean|avg|average|median|stddev|stdev|std|sd|cv|min|max|BigO|RMS)$", re.IGNORECASE
)
_NEVER_A_RUN = {"stddev", "stdev", "std", "sd", "cv", "bigo", "rms"}
_NUMBER = re.compile(r"(\d+(?:\.\d+)?(?:[eE][-+]?\d+)?) ?([A-Za-z]*)")
_NTH_NUMBER = re.compile(r"(.+)\[([1-9])\]")


def statistic_in(label: str) -> str:
    """The statistic that a label ends in, or ""."""
    return match[1] if (match := _STATISTIC.search(label)) else ""


def _summarised_by(table: Table, let: Mapping[str, Any]) -> np.ndarray:
    """For each row, the statistic of other rows that it holds, or "" if it is a run."""
    statistics = np.full(len(table), "", object)
    runs = [name for name in table.names if RUN_COLUMN.fullmatch(name)]
    sized = [column for column, _ in _labels_with_sizes(table, let).values()]
    for name in dict.fromkeys(filter(None, [table.find("name"), *sized, *runs])):
        if table.is_numeric(name):
            continue
        labels, codes = table.labels(name)
        found = [statistic_in(label) for label in labels]
        if table.find("run_type") or _NEVER_A_RUN & {kind.lower() for kind in found}:
            statistics = np.where(statistics == "", np.array(found, object)[codes], statistics)
    if column := table.find("run_type"):
        kinds = table.texts(column)
        statistics[kinds == "iteration"] = ""
        statistics[(kinds == "aggregate") & (statistics == "")] = "aggregate"
    return statistics


def without_summaries(table: Table, let: Mapping[str, Any]) -> tuple[Table, list[str]]:
    """The runs. Where there are none, the means, or the one statistic that was selected."""
    statistics = _summarised_by(table, let)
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
    names = [name for name in table.names if name not in taken]
    return [name for name, fits in zip(names, matches_of(pattern, names), strict=True) if fits]


def are_runs(columns: list[str]) -> bool:
    """Whether they are numbered or called runs, unlike `time_slow` and `time_fast`."""
    numbered = len({re.sub(r"\d+", "0", name) for name in columns}) == 1
    called = all(RUN_COLUMN.fullmatch(re.split(r"[\W_]", name)[0]) for name in columns)
    return len(columns) > 1 and (numbered or called)


def with_sizes_from_labels(
    table: Table, let: Mapping[str, Any], splits: Collection[str]
) -> tuple[Table, list[str]]:
    """Read the number in each label of a column that `let` names. `name[2]` takes the second.

    What is left of a label, such as `BM_Sort/*`, is its family, by which the column then splits.
    """
    named, sized, warnings = _labels_with_sizes(table, let), table, []
    for text, (column, position) in named.items():
        labels, codes = table.labels(column)
        sizes = _sizes(column, labels, position)
        sized = sized.with_numbers(text if position else column, sizes[codes])
        positions = {nth or 1 for other, nth in named.values() if other == column}
        starred = [_starred(label, positions) for label in labels]
        families = {family: index for index, family in enumerate(dict.fromkeys(starred))}
        family_codes = np.array([families[family] for family in starred])
        sized = sized.with_labels(column, list(families), family_codes[codes])
        kinds = list(filter(None, families))
        if len(kinds) > 1 and column not in splits:
            warnings.append(
                f"Rows with different {column} ({', '.join(kinds[:6])}) are pooled. For a "
                f"verdict on each, use --by {shlex.quote(column)}; to keep one kind, "
                f"--where '{column}={kinds[0]}'."
            )
    return sized, warnings


def _starred(label: str, positions: Collection[int]) -> str:
    count = itertools.count(1)
    return _NUMBER.sub(
        lambda found: f"*{found[2]}" if next(count) in positions else found[0], label
    )


def _labels_with_sizes(table: Table, let: Mapping[str, Any]) -> dict[str, tuple[str, int | None]]:
    """For each entry of `let` that names a column of labels: that column, and which number."""
    found = {}
    for text in (str(formula).strip() for formula in let.values()):
        nth = None if text in table.names else _NTH_NUMBER.fullmatch(text)
        column = table.find(nth[1] if nth else text)
        if column is None or table.is_numeric(column):
            continue
        # Numbers with a typo among them are reported as such.
        if not any(map(cells.is_number, table.labels(column)[0])):
            found[text] = column, int(nth[2]) if nth else None
    return found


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
