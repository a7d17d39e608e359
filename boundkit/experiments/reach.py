"""Following a sweep's reach, and saying where the range ended."""

import math
from dataclasses import replace

from ..display.blocks import number
from ..statements.checks import Experiment
from ..statements.parameters import Axis
from ..verdicts.result import CheckResult
from .aiming.region import AllowedRegion
from .plan import Design, plan

SUGGESTED_DECADES = 3


def can_go_further(experiment: Experiment, result: CheckResult) -> bool:
    """Whether the ratio rises, or the range is short, toward an end that has a reach."""
    axes = experiment.axes
    directions = (*result.rising, *([result.violation.powers] if result.violation else []))
    return any(
        name in axes and (reach := axes[name].reach) and power * (reach - axes[name].centre) > 0
        for powers in directions
        for name, power in powers.items()
    )


def widened(claim_id: str, region: AllowedRegion) -> Design:
    """The declared sweep, with each axis spread out to its reach or as far as the cost allows."""
    experiment = region.experiment
    parameters = dict(experiment.parameters)
    for name, axis in region.axes.items():
        if axis.reach is not None:
            parameters[name] = axis.spread_to(region.furthest(name))
    wide = replace(experiment, parameters=parameters, changed=frozenset())
    return plan(claim_id, wide, admits=region.admits)


def range_warning(experiment: Experiment, result: CheckResult, design: Design) -> tuple[str, ...]:
    """For a verdict that rests on growth: what more range could do, and how to allow it."""
    if not result.extrapolated or result.violation is None:
        return ()
    seen = [ray.end for ray in result.aimed if ray.fails] or design.points
    rationed = bool(experiment.cost or experiment.memory)
    limits = []  # the room that each axis has left, where it ended, and how to go further
    for name, power in result.violation.powers.items():
        if (axis := experiment.axes.get(name)) is None or not power:
            continue
        last = (max if power > 0 else min)(point[name] for point in seen if point[name] > 0)
        end = axis.high if power > 0 else min(level for level in axis.levels if level > 0)
        if axis.reach is None or (axis.reach - end) * power < 0:
            limits.append((abs(math.log(end / last)), name, last, _wider(name, axis, power)))
        elif rationed and axis.reach != last:
            advice = f"widen the sweep of {name}, whose reach was beyond the cost allowed"
            limits.append((0.0, name, last, advice))
    if not limits:
        return ()
    ends = ", ".join(f"{name} = {number(last)}" for _, name, last, _ in limits)
    overturn = f"more range could overturn this, if the ratio levels off beyond {ends}"
    return (f"{overturn}. To allow it, {min(limits)[-1]}",)


def _wider(name: str, axis: Axis, power: float) -> str:
    if not axis.low or (axis.high < 1 if power > 0 else axis.low > 1):  # it may near a limit
        return f"extend the sweep of {name}, or give it a reach"
    if power > 0:
        further = number(10.0 ** round(math.log10(axis.high) + SUGGESTED_DECADES))
        span = f"{number(axis.low, 6)}:{further}"
    else:
        further = number(10.0 ** round(math.log10(axis.low) - SUGGESTED_DECADES))
        span = f"{further}:{number(axis.high, 6)}"
    return f"give the sweep of {name} a reach, such as reach={further}, or use --set {name}={span}"
