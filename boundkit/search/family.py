"""A family of instances along which the ratio grows: what it takes to refute a hidden constant."""

import math
from dataclasses import dataclass

from . import thresholds as limit
from .problem import Problem, Trial

CURVE, RIDGE = "t", "sensitivity"  # the parameter of any other family is a size


@dataclass(frozen=True)
class Growth:
    """Members of a family, in order of growing ratio, toward an end that is open."""

    description: str
    parameter: str
    positions: tuple[float, ...]  # the parameter at each member
    members: tuple[Trial, ...]
    unbounded: bool  # otherwise it was still rising where the search had to stop
    simplified: Trial | None = None  # a member made round, to show in its place
    pole: Trial | None = None  # the point that it approaches, if a side is infinite there

    def shown_member(self, problem: Problem) -> int:
        """The index of the member to show: the first whose ratio has plainly grown."""
        ratios = [problem.ratio_of(member) for member in self.members]
        every = range(len(ratios))
        whole = [at for at in every if at and math.log10(self.positions[at]) % 1 == 0]
        whole = whole if whole and self.parameter == CURVE else list(every)
        rise = limit.SHOWN_RISE if self.parameter in (CURVE, RIDGE) else limit.SHOWN_SIZE_RISE
        return next((at for at in whole if ratios[at] >= rise * max(ratios[0], 1)), whole[-1])
