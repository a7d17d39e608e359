"""Which of a table's columns are the axes of a check, and what to say about the others."""

import re
import shlex
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ..verdicts.data.arrays import Floats
from .quantities import Quantity
from .reading.table import Table

_COUNTER = re.compile(
    r"(?:.*[\W_])?(?:index|idx|id|seed|random_state)"
    r"|(?:seed|rep|repeat|repetition|replicate|replication|replica|trial|run|fold|row)"
    r"[\W_]?(?:id|idx|no|nr|num|number)?|level_\d|__index_level_\d__|#",
    re.IGNORECASE,
)
RUN_COLUMN = re.compile(
    r"(?:.*[\W_])?(?:seed|random_state|rep|repeat|repetition|replicate|replication|replica|trial"
    r"|run|fold|chain)[\W_]?(?:id|idx|no|nr|num|number|name)?",
    re.IGNORECASE,
)
_MOST_LABELS = 50
_FEWEST_ROWS_A_LABEL = 3


def varies(values: Floats) -> bool:
    return bool(np.fmin.reduce(values) < np.fmax.reduce(values))


def symbol_axes(
    table: Table, symbols: Mapping[str, Quantity], values: Mapping[str, Floats]
) -> dict[str, Floats]:
    """The symbols that are read from columns, unless a formula shows that others drive them.

    With n = p*m the experimenter turned two knobs, so p and m are the axes. With delta = 1/T
    beside T there is no new knob. With gap = 1 - gamma the bound's own symbol is the scale.
    """
    direct = {q.text: name for name, q in symbols.items() if q.formula is None}
    axes = {name: values[name] for name in symbols if name in direct.values()}
    covered = set(direct)
    for name, quantity in symbols.items():
        moving = [column for column in quantity.columns if varies(table.numbers(column))]
        if covered >= set(moving):
            continue
        if len(moving) > 1 and quantity.is_product_of_powers():
            for column in (column for column in moving if column not in covered):
                axis = f"{column} (column)" if column in symbols else column
                axes[axis] = table.numbers(column)
            covered.update(moving)
        else:
            axes[name] = values[name]
            if len(moving) == 1:
                covered.update(moving)
    return axes


def varying_columns(table: Table, used: Collection[str]) -> dict[str, Floats]:
    """The numeric columns that vary, leaving out those in use and mere counters."""
    names = _candidates(table, used)
    numeric = {name: table.numbers(name) for name in names if table.is_numeric(name)}
    return {name: values for name, values in numeric.items() if varies(values)}


def settings_among(columns: Mapping[str, Floats]) -> dict[str, Floats]:
    """The columns that can be the axes of a constant bound.

    Beside a design whose levels repeat or are whole, a column of scattered fractions is one more
    measurement.
    """
    positive = {name: x for name, x in columns.items() if np.all(x >= 0) and np.isfinite(x).all()}
    positive = {name: x for name, x in positive.items() if len(np.unique(x[x > 0])) > 1}
    designed = {
        name: x
        for name, x in positive.items()
        if np.all(x == np.round(x)) or 2 * len(np.unique(x)) <= len(x)
    }
    return designed or positive


def ignored_warning(names: Sequence[str]) -> list[str]:
    if not names:
        return []
    verbs = "varies but is" if len(names) == 1 else "vary but are"
    return [
        f"{_some(names)} {verbs} not in the bound. Rows that differ only there count as "
        "replicates; to hold a setting fixed, use --where or --by."
    ]


def pooling_warnings(table: Table, axes: Mapping[str, Floats], used: Collection[str]) -> list[str]:
    """Name each column of labels that differs among the replicates of one point."""
    texts = (name for name in _candidates(table, used) if not table.is_numeric(name))
    most = min(_MOST_LABELS, len(table) // _FEWEST_ROWS_A_LABEL)
    splitting = {name: found for name in texts if 1 < len((found := table.labels(name))[0]) <= most}
    if not splitting:
        return []
    order = np.lexsort(list(axes.values())) if axes else np.arange(len(table))
    same_point = np.ones(len(table) - 1, bool)
    for values in axes.values():
        same_point &= np.diff(values[order]) == 0
    return [
        f"Rows with different {name} ({_some(labels)}) are pooled. "
        f"For a verdict on each, use --by {shlex.quote(name)}."
        for name, (labels, codes) in splitting.items()
        if not same_point.any() or np.diff(codes[order])[same_point].any()
    ]


def _candidates(table: Table, used: Collection[str]) -> list[str]:
    return [name for name in table.names if name not in used and not _COUNTER.fullmatch(name)]


def _some(names: Sequence[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
