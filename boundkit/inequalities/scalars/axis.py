"""A region as seen along one variable, the others held still."""

from dataclasses import dataclass

from ..algebra.facts import Fact, positive
from ..algebra.terms import Term, variable
from .regions import Region
from .rewriting import isolated
from .signs import Signs


@dataclass(frozen=True)
class End:
    at: Term
    is_open: bool


@dataclass(frozen=True)
class Axis:
    """Each point of the region meets `others`, and its variable lies between the `ends`.

    `ends[-1]` are the lower ones and `ends[1]` the upper. Facts that cannot be solved for the
    variable are dropped, so what is built from an axis may be larger than the region.
    """

    name: str
    others: Region
    ends: dict[int, tuple[End, ...]]

    def beyond(self, start: Term | None, side: int, *, closed: bool, inner: bool = False) -> Region:
        """From `start` (None is infinity) towards one side, and `inner` leaves out the far end.

        With a point of the region on that side, it holds the whole segment from `start` to it.
        """
        x = variable(self.name)
        near = [] if start is None else [positive(side * (x - start), not closed)]
        far = [positive(side * (end.at - x), end.is_open or inner) for end in self.ends[side]]
        return self.others.where(*near, *far)


def axis_of(region: Region, name: str, signs: Signs) -> Axis:
    ends: dict[int, list[End]] = {-1: [], 1: []}
    for fact in region.facts:
        if name in fact.term.names and fact.relation in (">", ">="):
            root, direction = isolated(fact.term, name, region, signs) or (fact.term, 0)
            if direction:
                ends[-direction].append(End(root, fact.relation == ">"))
    shadow: list[Fact] = [
        positive(high.at - low.at, low.is_open or high.is_open)
        for low in ends[-1]
        for high in ends[1]
    ]
    others = region.without(name).where(*shadow)
    return Axis(name, others, {side: _binding(ends[side], side, others, signs) for side in ends})


def _binding(ends: list[End], side: int, others: Region, signs: Signs) -> tuple[End, ...]:
    """Without the ends that another one makes idle."""
    kept = list(dict.fromkeys(ends))
    for end in tuple(kept):
        if any(
            signs.shows(positive(side * (end.at - other.at), end.is_open > other.is_open), others)
            for other in kept
            if other is not end
        ):
            kept.remove(end)
    return tuple(kept)
