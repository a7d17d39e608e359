"""Following a sweep's reach, and saying where the range ended."""

import math
from dataclasses import replace

from ..display.blocks import number
from ..statements.checks import Experiment
from ..verdicts.result import CheckResult
from .aiming.region import Region
from .plan import Design, plan

SUGGESTED_DECADES = 6


def can_go_further(experiment: Experiment, result: CheckResult) -> bool:
    """Whether the ratio rises, or the range is short, toward an end that has a reach."""
    axes = experiment.axes
    directions = (*result.rising, *([result.violation.powers] if result.violation else []))
    return any(
        name in axes and (reach := axes[name].reach) and power * (reach - axes[name].centre) > 0
        for powers in directions
        for name, power in powers.items()
    )


def widened(claim_id: str, region: Region) -> Design:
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
    ends, advice = [], []
    for name, power in result.violation.powers.items():
        axis = experiment.axes.get(name)
        if axis is None or not power:
            continue
        end = axis.high if power > 0 else axis.low
        if axis.reach is None or (axis.reach - end) * power < 0:
            further = number(
                10.0 ** round(math.log10(end) + math.copysign(SUGGESTED_DECADES, power))
            )
            span = (
                f"{number(axis.low, 6)}:{further}"
                if power > 0
                else f"{further}:{number(axis.high, 6)}"
            )
            ends.append(f"{name} = {number(end)}")
            advice.append(f"give the sweep of {name} reach={further}, or use --set {name}={span}")
        elif experiment.cost or experiment.memory:
            seen = [point[name] for point in design.points] + [r.end[name] for r in result.aimed]
            if axis.reach != (last := max(seen) if power > 0 else min(seen)):
                ends.append(f"{name} = {number(last)}")
                advice.append(f"widen the sweep of {name}, whose reach was beyond the cost allowed")
    if not ends:
        return ()
    return (
        f"more range could overturn this, if the ratio levels off beyond {', '.join(ends)}. "
        f"To allow it, {advice[0]}",
    )
