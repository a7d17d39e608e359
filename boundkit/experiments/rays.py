"""Joint directions. One-at-a-time sweeps cannot see an error that needs two axes to move."""

import math
from collections.abc import Mapping

import numpy as np

from ..statements.checks import Experiment
from ..statements.parameters import DEFAULT_LEVELS, Axis
from ..verdicts.data.sample import Ray

MOST_SUGGESTED = 5


def joint_rays(experiment: Experiment, axes: Mapping[str, Axis]) -> tuple[Ray, ...]:
    """The experiment's own rays, or else those that the terms of its bound suggest."""
    movable = {name: axis for name, axis in axes.items() if axis.low > 0 and _span(axis) > 0}
    declared = _suggested(experiment, movable) if experiment.rays is None else experiment.rays
    # A caller may have pinned an axis that a declared ray moves.
    moving = [
        {name: p for name, p in powers.items() if p and name in movable} for powers in declared
    ]
    distinct = {tuple(sorted(powers.items())): powers for powers in moving if len(powers) > 1}
    return tuple(_ray(powers, axes) for powers in distinct.values())


def _suggested(experiment: Experiment, axes: Mapping[str, Axis]) -> list[dict[str, float]]:
    """All axes together, then those of each term, each from end to end."""
    rate = experiment.statement.bound().rate
    terms = [term for branch in rate.branches() or (rate,) for term in branch.terms()]
    groups = [tuple(axes), *(tuple(name for name in axes if name in t.symbols) for t in terms)]
    rays = []
    for group in [group for group in dict.fromkeys(groups) if len(group) > 1][:MOST_SUGGESTED]:
        longest = max(_span(axes[name]) for name in group)
        rays.append(
            {
                name: round(axes[name].open_ends[0] * _span(axes[name]) / longest, 2)
                for name in group
            }
        )
    return rays


def _ray(powers: Mapping[str, float], axes: Mapping[str, Axis]) -> Ray:
    """The longest stretch of the ray that fits every range, placed around the bases."""
    length = min(_span(axes[name]) / abs(power) for name, power in powers.items())
    steps = {}
    for fraction in np.linspace(0, 1, DEFAULT_LEVELS):
        setting = {name: axis.centre for name, axis in axes.items()}
        for name, power in powers.items():
            axis, window = axes[name], length * abs(power)
            start = (_span(axis) - window) * math.log(axis.centre / axis.low) / _span(axis)
            offset = start + window * (fraction if power > 0 else 1 - fraction)
            setting[name] = min(max(axis.nearest(axis.low * math.exp(offset)), axis.low), axis.high)
        steps[tuple(setting.values())] = setting
    return Ray(powers, tuple(steps.values()))


def _span(axis: Axis) -> float:
    return math.log(axis.high / axis.low)
