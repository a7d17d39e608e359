"""Decide what kind of data a sample holds, and which of its rows speak to a bound."""

from dataclasses import replace

import numpy as np

from ...statements.bound import Bound
from .design import SampleDesign, design_of
from .events import events_of
from .exactness import rough_axes_if_exact
from .floors import rounding_floors
from .ratios import UndefinedBound, ratios_of
from .runs import runs_of
from .sample import Sample
from .set_aside import first_rows_without_bound, rows_beyond_floats


def read_sample(sample: Sample, bound: Bound) -> tuple[SampleDesign, tuple[str, ...]]:
    """The design of the rows that count, and a note on each kind of row that was set aside."""
    design, rows = design_of(sample, bound.rate), np.arange(len(sample.values))
    notes, rounding, on_floor = [], 0.0, None
    for find in (first_rows_without_bound, rounding_floors, rows_beyond_floats):
        found = find(design, bound)
        if found is not None and not found.rows.all():
            notes.append(found.note)
            if found.rounding:
                rounding, on_floor = found.rounding, sample.select(rows[found.rows])
            rows = rows[~found.rows]
            design = design_of(sample.select(rows), bound.rate)
    try:
        ratios_of(design, bound)
    except UndefinedBound as error:
        error.row = int(rows[error.row])
        raise
    design, exact = replace(design, rounding=rounding, on_floor=on_floor), sample.exact
    rough = None if exact or sample.curves is not None else rough_axes_if_exact(design)
    if rough is not None:
        design, exact = replace(design, exact=True, rough_axes=rough), True
    if not exact:
        events = events_of(design) if bound.probability is None else None
        design = replace(design, runs=runs_of(design), events=events)
    return design, tuple(notes)
