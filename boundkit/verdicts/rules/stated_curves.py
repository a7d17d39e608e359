"""The verdict on the mean of curves, whose bound has a stated constant. A run is one trial."""

import numpy as np

from ...display.blocks import number
from ...results import Verdict
from ..data.arrays import Ints, combine, first_rows, group_mean
from ..data.design import setting_text
from ..data.ratios import Ratios
from ..thresholds import (
    BY_STEP,
    BY_WINDOW,
    MEAN_SLACK,
    ONE_RUN_MARGIN,
    ONE_RUN_SPREAD,
    WHOLE,
    WINDOWS,
)
from .decision import Decision
from .mean_tests import MeanTests
from .stated_mean import decide_on_average, more_needed

EVERY_RUN = "if the bound holds for every run, or nothing is random, state it with probability 1"


def decide_on_runs(ratios: Ratios, alpha: float) -> Decision:
    design, runs = ratios.design, ratios.design.runs
    assert runs is not None
    if runs.count > 1 and design.events is not None and design.events.rare.any():
        return decide_on_average(ratios, alpha)  # exact limits, step by step
    line, window = _windows(ratios)
    unit = combine(np.array([window, runs.run]).T)
    rows = first_rows(unit)
    by_window = MeanTests(ratios, group_mean(unit, ratios.values), window[rows])
    curve = combine(np.array([line[rows], runs.run[rows]]).T)
    whole = MeanTests(ratios, group_mean(curve, by_window.values), line[rows][first_rows(curve)])
    if runs.count == 1:
        return _one_run(ratios, whole)
    by_step = MeanTests(ratios, ratios.values, design.setting)
    for tests, groups, share in (
        (whole, line, WHOLE),
        (by_window, window, BY_WINDOW),
        (by_step, design.setting, BY_STEP),
    ):
        sure_excess = tests.sure_excess(share * alpha)
        if (sure_excess > 0).any() and not _unseen_could_mend(ratios):
            worst = int(np.nanargmax(sure_excess))
            found = f"{tests.describe(worst)}, {_place(ratios, groups, worst)}"
            summary = f"The mean of {runs.count} runs is {ratios.beyond} the bound: it is {found}."
            return Decision(Verdict.VIOLATED, summary)
    most_excess = by_window.excess + by_window.doubt
    worst = int(most_excess.argmax())
    found = f"{by_window.describe(worst)}, {_place(ratios, window, worst)}"
    if most_excess[worst] <= MEAN_SLACK * ratios.constant:
        summary = (
            f"The mean of {runs.count} runs is nowhere significantly {ratios.beyond} the bound; "
            f"at its closest it is {found}."
        )
        return Decision(Verdict.CONSISTENT, summary)
    needed = round(more_needed(by_window)[worst] * runs.count)
    return Decision(
        Verdict.INCONCLUSIVE,
        f"The mean of {runs.count} runs is too noisy to decide: it is {found}.",
        remedy=(f"more runs: about {number(round(needed, 2 - len(str(needed))))}",),
    )


def _unseen_could_mend(ratios: Ratios) -> bool:
    """Values too rare to be seen can only raise a mean, which may lift it over a lower bound."""
    events = ratios.design.events
    return ratios.side < 0 and events is not None and events.heavy


def _one_run(ratios: Ratios, whole: MeanTests) -> Decision:
    """One run shows nothing of the spread between runs, so only a gross margin decides."""
    worst = float(((np.maximum(whole.found.value, 0) / ratios.constant) ** ratios.side).max())
    if worst > ONE_RUN_SPREAD:
        factor = f"a factor of {number(worst)}"
        return Decision(
            Verdict.VIOLATED, f"The run is {ratios.beyond} the bound by {factor} on average."
        )
    beyond = int((ratios.side * (ratios.values - ratios.threshold) > 0).sum())
    if worst < 1 / ONE_RUN_MARGIN and not beyond:
        factor = f"a factor of {number(1 / max(worst, 1e-300))}"
        return Decision(
            Verdict.CONSISTENT, f"The run stays within the bound, by {factor} on average."
        )
    return one_run_is_too_few(ratios, beyond)


def one_run_is_too_few(ratios: Ratios, beyond: int) -> Decision:
    return Decision(
        Verdict.INCONCLUSIVE,
        f"One random run can neither confirm nor reject a bound on the mean. It is {ratios.beyond} "
        f"the bound at {beyond:,} of {len(ratios.values):,} steps.",
        remedy=(f"more runs, ten or so; {EVERY_RUN}",),
    )


def _windows(ratios: Ratios) -> tuple[Ints, Ints]:
    """For each row, its setting of the other axes, and that together with its window of steps."""
    design, runs = ratios.design, ratios.design.runs
    assert runs is not None
    columns, axis = design.sample.columns, design.axes[runs.axis]
    line = design.line_of_rows(runs.axis)
    place = axis.scale.coordinate(columns[axis.name])
    share = np.nan_to_num((place - np.nanmin(place)) / (np.nanmax(place) - np.nanmin(place)))
    window = np.minimum(share * WINDOWS, WINDOWS - 1).astype(np.intp)
    return line, combine(np.array([line, window]).T)


def _place(ratios: Ratios, groups: Ints, group: int) -> str:
    design, runs = ratios.design, ratios.design.runs
    assert runs is not None
    rows, name = np.flatnonzero(groups == group), design.axes[runs.axis].name
    steps = design.sample.columns[name][rows]
    if not np.ptp(steps):
        return f"at {design.place(rows[0])}"
    held = {
        k: x
        for k, x in design.setting_at(rows[0]).items()
        if not np.ptp(design.sample.columns[k][rows])
    }
    stretch = f"over {name} from {number(steps.min())} to {number(steps.max())}"
    return f"{stretch}, at {setting_text(held)}" if held else stretch
