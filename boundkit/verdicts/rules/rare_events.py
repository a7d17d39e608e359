"""Means that rare events could carry: exact limits, and the trials that would show the events."""

from dataclasses import replace

import numpy as np

from ...display.blocks import number
from ...results import Verdict
from ..data.arrays import Floats, Mask, group_mean, group_sum
from ..data.estimates import design_effect
from ..data.events import exact_limits
from ..data.ratios import Ratios
from ..findings import NextRun
from ..thresholds import EVENTS_NEEDED
from .decision import Decision

MORE_TRIALS = 3  # times as many, where a setting has the events it needs and is still undecided
MAX_LISTED = 4
MOST_TRIALS = 1e18


def setting_limits(ratios: Ratios, level: float) -> tuple[Floats, Floats]:
    """Exact one-sided limits of the mean ratio at each setting."""
    design, values = ratios.design, ratios.values
    effect = _rows_a_trial(ratios)
    total, squares = (group_sum(design.setting, x) / effect for x in (values, values**2))
    return exact_limits(total, squares, design.trials / effect, ratios.event_sizes, level)


def pooled_limits(ratios: Ratios, level: float) -> tuple[float, float]:
    """The same for all events together, against the number that the bound allows."""
    setting = ratios.design.setting
    weights = np.nan_to_num(1 / (ratios.event_sizes * _rows_a_trial(ratios)), posinf=0)[setting]
    events = np.nan_to_num(ratios.values * weights, posinf=0)
    squares = events @ np.nan_to_num(ratios.values / ratios.event_sizes[setting], posinf=0)
    trials = np.array(1e9 * (events.sum() + 1))  # settings differ, so the count is Poisson at worst
    low, high = exact_limits(events.sum(), np.array(squares), trials, np.array(1.0), level)
    return float(low * trials / weights.sum()), float(high * trials / weights.sum())


def _rows_a_trial(ratios: Ratios) -> Floats:
    design = ratios.design
    return design_effect(ratios.values > 0, design.setting, len(design.trials), design.clusters)


def usual_ratio(ratios: Ratios) -> float:
    """The constant to plan with: the stated one, or the least that a setting showed, or 1."""
    if ratios.bound.constant is not None:
        return ratios.bound.constant
    means = group_mean(ratios.design.setting, ratios.values)
    seen = means[(means > 0) & np.isfinite(means)]
    return float(seen.min()) if len(seen) else 1.0


def trials_for_events(ratios: Ratios) -> Floats:
    """At each setting, the trials in which a tight bound would give enough events."""
    return np.ceil(EVENTS_NEEDED * ratios.event_sizes / usual_ratio(ratios) - 1e-6)


def too_few_events(ratios: Ratios, undecided: Mask) -> Decision:
    """Say how many trials these settings need."""
    design = ratios.design
    assert design.events is not None
    needed = np.minimum(
        np.fmax(trials_for_events(ratios), MORE_TRIALS * design.trials), MOST_TRIALS
    )
    order = [int(index) for index in np.argsort(-needed, kind="stable") if undecided[index]]
    runs = tuple(NextRun(design.setting_at(design.setting_rows[i]), int(needed[i])) for i in order)
    worst = order[0]
    place, trials = design.place(design.setting_rows[worst]), int(design.trials[worst])
    events = int(np.count_nonzero(design.sample.values[design.setting == worst]))
    amount = f"{'over' if needed[worst] == MOST_TRIALS else 'about'} {number(needed[worst], 2)}"
    summary = (
        f"{events or 'None'} of the {trials:,} trials at {place} {'is' if events < 2 else 'are'} "
        f"positive, and it takes {amount} to test a bound of this size."
        if design.events.rare[worst]
        else f"A few large values carry the mean, and {trials:,} trials may have missed larger "
        f"ones: at {place} it takes {amount}."
    )
    remedy = f"more replicates: up to {number(needed[worst], 2)} trials a setting"
    if (ratios.values > 0).any() and design.events.rare[worst]:
        remedy += "; or leave out the settings at which events are too rare to count"
    if not (ratios.values > 0).any():
        remedy += "; or, if the bound holds in every trial, state it with probability 1"
    decision = Decision(
        Verdict.INCONCLUSIVE, summary, remedy=(remedy,), next_runs=runs[:MAX_LISTED]
    )
    return replace(decision, trials_needed=runs)


def unreliable_mean(ratios: Ratios) -> Decision | None:
    """With a tail this heavy, the mean may be anything above the one that was measured."""
    events = ratios.design.events
    if events is None or events.tail_index < 1:
        return None
    return Decision(
        Verdict.INCONCLUSIVE,
        f"The values have so heavy a tail (index {events.tail_index:.2g} or more) that their mean "
        "is carried by values too rare to have been seen.",
        remedy=("state the bound with a probability, or measure the logarithm",),
    )
