"""Exact binomial tests of how often rows fail, against how often they may."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from ..data.arrays import Floats, Ints, Mask, first_rows, group_mean, group_sum, relabel
from ..data.estimates import design_effect
from ..data.ratios import Ratios

MAX_POOLS = 12


@dataclass(frozen=True, eq=False)
class Tally:
    """Failures in each group of rows."""

    groups: Ints
    failures: Floats
    trials: Ints
    allowed: Floats
    effect: Floats  # rows per independent row

    @cached_property
    def p_values(self) -> Floats:
        failures, trials = self.failures / self.effect, self.trials / self.effect
        some = failures > 0
        p_values = np.ones(len(failures))
        p_values[some] = special.betainc(
            failures[some], (trials - failures)[some] + 1, self.allowed[some]
        )
        return p_values

    def rejected(self, alpha: float) -> int | None:
        """The group that fails most clearly, if it does so at this level over all groups."""
        group = int(np.lexsort((-self.failures, self.p_values))[0])
        return group if self.p_values[group] < alpha / len(self.trials) else None

    def upper_limits(self) -> Floats:
        """One-sided 95% Clopper-Pearson limits of the failure probabilities."""
        failures, trials = self.failures / self.effect, self.trials / self.effect
        return np.nan_to_num(special.betaincinv(failures + 1, trials - failures, 0.95), nan=1.0)

    def row(self, group: int) -> int:
        return int(first_rows(self.groups)[group])


def tallies(ratios: Ratios, failed: Mask) -> tuple[Tally, Tally]:
    """By setting, and pooled over the settings with about the same failure probability."""
    assert ratios.tails is not None
    pools = relabel(ratios.tails)
    if pools.max() >= MAX_POOLS:
        pools = pools * MAX_POOLS // (pools.max() + 1)
    return _tally(ratios, failed, ratios.design.setting), _tally(ratios, failed, pools)


def _tally(ratios: Ratios, failed: Mask, groups: Ints) -> Tally:
    assert ratios.tails is not None
    trials = np.bincount(groups)
    units = ratios.design.units(groups)
    effect = design_effect(failed, groups, len(trials), units)
    if ratios.design.runs is not None and units is not None:  # a run fails or holds as one
        effect = trials / np.bincount(groups[first_rows(units)])
    return Tally(
        groups, group_sum(groups, failed), trials, group_mean(groups, ratios.tails), effect
    )


def too_many(ratios: Ratios, by_setting: Tally, pooled: Tally, alpha: float) -> str | None:
    """Say where rows fail significantly more often than they may, if they do."""
    for tally in (by_setting, pooled):
        group = tally.rejected(alpha / 3)
        if group is not None:
            place = ratios.design.place(tally.row(group))
            where = f"at {place}" if tally is by_setting else "over the settings together"
            failures, trials = int(tally.failures[group]), int(tally.trials[group])
            return (
                f"in {failures} of {trials} trials ({percent(failures / trials)}) {where}, "
                f"where {percent(tally.allowed[group])} is allowed"
            )
    return None


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"
