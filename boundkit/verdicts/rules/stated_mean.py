"""The verdict on the mean of independent trials, whose bound has a stated constant."""

import numpy as np

from ...display.blocks import number
from ...results import Verdict
from ..data.arrays import Floats, Mask
from ..data.ratios import UPPER, Ratios
from ..thresholds import BY_SETTING, MEAN_SLACK, POOLED, SUSPICIOUS, TAIL_SLACK
from .decision import Decision
from .mean_tests import MeanTests
from .next_runs import more_replicates
from .rare_events import pooled_limits, setting_limits, too_few_events


def decide_on_average(ratios: Ratios, alpha: float) -> Decision:
    design, constant = ratios.design, ratios.constant
    tests = MeanTests(ratios, ratios.values, design.setting, design.clusters)
    carried = np.zeros(len(design.trials), bool) if design.events is None else design.events.carried
    sure_excess, most_excess = tests.sure_excess(BY_SETTING * alpha), tests.excess + tests.doubt
    slack = np.full(len(carried), MEAN_SLACK * constant)
    if design.events is not None and carried.any():
        sure = _exact_excess(ratios, BY_SETTING * alpha / len(carried))[0]
        sure_excess = np.where(carried, sure, sure_excess)
        most_excess = np.where(carried, _exact_excess(ratios, 0.05)[1], most_excess)
        slack[design.events.rare] = constant * abs(TAIL_SLACK**ratios.side - 1)

    def describe(setting: int) -> str:
        found = _exactly(ratios, tests, setting) if carried[setting] else tests.describe(setting)
        return f"{found}, at {design.place(design.setting_rows[setting])}"

    if (sure_excess > 0).any():
        worst = int(np.nanargmax(sure_excess))
        count = f"{(sure_excess > 0).sum()} of {len(carried)} settings"
        summary = f"The mean is {ratios.beyond} the bound at {count}: it is {describe(worst)}."
        return Decision(Verdict.VIOLATED, summary)
    pooled = _pooled_excess(ratios, tests, carried, POOLED * alpha)
    if pooled is not None:
        summary = f"The mean is {ratios.beyond} the bound over the settings together: "
        return Decision(Verdict.VIOLATED, f"{summary}on average it is {pooled}.")
    undecided = most_excess > slack
    if not undecided.any() and carried.any() and _pooled_excess(ratios, tests, carried, SUSPICIOUS):
        undecided = carried
    if (undecided & carried).any():
        return too_few_events(ratios, undecided & carried)
    if not undecided.any():
        summary = (
            f"The mean is not significantly {ratios.beyond} the bound at any setting; "
            f"at its closest it is {describe(int(tests.excess.argmax()))}."
        )
        return Decision(Verdict.CONSISTENT, summary)
    summary = f"The mean is too noisy to decide: it is {describe(int(most_excess.argmax()))}."
    needed = np.where(undecided, more_needed(tests) * design.trials, 0.0)
    return more_replicates(ratios, summary, needed)


def more_needed(tests: MeanTests) -> Floats:
    """The factor on each group's trials that would bring its limit within the slack."""
    slack = MEAN_SLACK * tests.ratios.constant
    return np.clip((1.5 * tests.doubt / np.maximum(slack - tests.excess, slack)) ** 2, 2, 1000)


def _exact_excess(ratios: Ratios, level: float) -> tuple[Floats, Floats]:
    """The least and the most by which each mean can be beyond the constant."""
    low, high = (limit - ratios.threshold for limit in setting_limits(ratios, level))
    return (low, high) if ratios.side == UPPER else (-high, -low)


def _exactly(ratios: Ratios, tests: MeanTests, setting: int) -> str:
    low, high = (limit[setting] / ratios.constant for limit in setting_limits(ratios, 0.025))
    mean = tests.found.value[setting] / ratios.constant
    return f"{number(mean)} times the bound (95% interval {number(low, 2)} to {number(high, 2)})"


def _pooled_excess(ratios: Ratios, tests: MeanTests, carried: Mask, level: float) -> str | None:
    events = ratios.design.events
    if ratios.design.runs is not None or (events is not None and events.heavy):
        return None
    if not carried.any():
        return tests.pooled_excess(level)
    limit = pooled_limits(ratios, level)[ratios.side != UPPER]
    if not ratios.side * (limit - ratios.threshold) > 0:
        return None
    word = "least" if ratios.side == UPPER else "most"
    return f"at {word} {number(limit / ratios.constant)} times the bound"
