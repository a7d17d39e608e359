"""Test a bound written with Õ, which no logarithmic factor can falsify."""

from dataclasses import replace

import numpy as np

from ..formulas.rate import Rate
from ..formulas.tree import ONE, Constant, Node, Number, apply, product
from ..results import Verdict, worst
from ..statements.bound import Bound
from .assessment import Assessment
from .data.axes import MeasuredAxis
from .reports import exponent_of
from .rules.one_direction import State
from .thresholds import MOST_LOGS, STEEP
from .trends.trend import Trend


def hides_logs(bound: Bound) -> bool:
    return bound.rate.up_to_logs and bound.constant is None and bound.direction != "vanishes"


def verdict_of(assessment: Assessment) -> Verdict:
    """The verdict that `judge` would give, with or without hidden logarithms, and no report."""
    if not hides_logs(assessment.bound):
        return assessment.verdict
    with np.errstate(all="ignore"):
        padded = allowing_logs(assessment)[0]
        bare = assessment.of(replace(assessment.bound.rate, up_to_logs=False))
        return Verdict.INCONCLUSIVE if power_in_disguise(bare, padded) else padded.verdict


def allowing_logs(assessment: Assessment) -> tuple[Assessment, str]:
    """The test with the fewest logarithms that are consistent, or else the most; and a note."""
    bound = assessment.bound
    sides = ("upper", "lower") if bound.direction == "two-sided" else (bound.direction,)
    tests = [_one_side(replace(assessment, bound=replace(bound, direction=s))) for s in sides]
    verdict = worst(test.decision.verdict for test in tests)
    shown = next(test for test in tests if test.decision.verdict is verdict)
    note = f"up to {MOST_LOGS} powers of each axis' logarithm allowed in {bound.rate}"
    if len(sides) > 1:
        note += f", on both sides; the {shown.bound.direction} side is shown"
    return shown, note


def power_in_disguise(stated: Assessment, padded: Assessment) -> str:
    """Why a pass is in doubt, if the logarithms covered a steep rise that never slows like one."""
    trend = stated.decision.violation
    if trend is None or not padded.decision.verdict.holds:
        return ""
    slopes = trend.slopes
    if slopes.best.value < STEEP or slopes.far.value < 0.8 * slopes.near.value:
        return ""
    return (
        f"As {trend.lines.label}, {trend.ratios.name} has exponent {exponent_of(slopes.best)}: "
        "logarithms could cover that over this range, but it looks like a power."
    )


def _one_side(assessment: Assessment) -> Assessment:
    """Add a logarithm at a time, along the axes that are in doubt."""
    stated = replace(assessment.bound.rate, up_to_logs=False)
    operation = "div" if assessment.bound.direction == "lower" else "mul"
    powers: dict[Node, int] = {}
    test = assessment.of(stated)
    while not test.decision.verdict.holds:
        doubts = [t for t, s in test.states[0].items() if s not in (State.HOLDS, State.SHORT)]
        doubts = [trend for trend in doubts if not trend.lines.joint] or doubts
        wanted = dict.fromkeys(log for trend in doubts for log in _logarithms(trend))
        raised = {log: powers.get(log, 0) + 1 for log in wanted if powers.get(log, 0) < MOST_LOGS}
        if not raised:
            break
        powers |= raised
        test = assessment.of(_padded(stated, operation, powers))
    return test


def _logarithms(trend: Trend) -> list[Node]:
    moves = zip(trend.lines.design.axes, trend.lines.powers, strict=True)
    return [
        _logarithm(axis, power > 0)
        for axis, power in moves
        if (power > 0 and axis.low >= 0) or (power < 0 and axis.low > 0)
    ]


def _logarithm(axis: MeasuredAxis, grows: bool) -> Node:
    size = axis.scale.size(axis.name)
    return apply("log", apply("add", Constant("e"), size if grows else apply("div", ONE, size)))


def _padded(stated: Rate, operation: str, powers: dict[Node, int]) -> Rate:
    logs = [log if n == 1 else apply("pow", log, Number(str(n))) for log, n in powers.items()]
    if operation == "div":
        return replace(stated, _tree=apply("div", stated._tree, product(logs)))
    return replace(stated, _tree=product(logs if stated._tree == ONE else [stated._tree, *logs]))
