"""The ways in which a bound could be wrong, each as the gap that it would open."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...formulas.plain import abridged
from ...formulas.rate import Rate
from ...formulas.tree import Symbol, product
from ...verdicts.data.arrays import Floats
from ...verdicts.stronger.places import CHOICES, TreePlace, places, replaced
from .region import AllowedRegion, Values

# A term is suspected of being too small by this much in the log, as its axes go from end to end.
# That is about a logarithm, so the rays are chosen to show even that.
SUSPECTED_EXCESS = 1.2
HEAVIER = 30  # its constant may be this much larger too, so it can matter where it never dominates
HELD_BACK = 0.25  # the share of that which rewards leaving the other axes at their near ends
MOST_AXES_FOR_PAIRS = 4
FACTOR = "suspected factor"  # no formula can spell this symbol


@dataclass(frozen=True)
class Suspicion:
    purpose: str
    tested: Rate
    side: int
    # The log of the ratio, were the suspicion true, from the symbols' values and the positions.
    gap: Callable[[Values, Floats], Floats]
    slight: bool = False  # so the ray must go as far as it can, and keep clear of other terms


def contrast(purpose: str, believed: Rate, tested: Rate, side: int) -> Suspicion:
    """That the truth is `believed`, so that `tested` fails where the two move apart."""

    def gap(values: Values, _: Floats) -> Floats:
        return side * np.log(believed(**values) / np.asarray(tested(**values)))

    return Suspicion(purpose, tested, side, gap)


def understated_terms(
    rate: Rate, sides: tuple[int, ...], region: AllowedRegion
) -> Iterator[Suspicion]:
    """That a term lacks a factor which grows with some axes.

    Such a factor is largest where those axes have gone as far as they can while the term still
    decides the bound: on the edge of its region, where it ties with another term or branch.
    """
    found = places(rate)
    terms = [place for place in found if place.parent in CHOICES and _is_single(place, found)]
    terms, patterns = terms or found[:1], _patterns(region)
    # Rotated, so that a short budget still sees every term and many patterns.
    for shift, (index, term), side in itertools.product(
        range(len(patterns)), enumerate(terms), sides
    ):
        yield _understated(rate, term, side, patterns[(shift + index) % len(patterns)], region)


def _is_single(term: TreePlace, found: list[TreePlace]) -> bool:
    """Whether the term holds no sum, minimum or maximum, not even through a sub-rate."""
    inside = [p for p in found if p.owner == term.owner and p.path[: len(term.path)] == term.path]
    owners = {p.owner for p in found if p.parent in CHOICES}
    return not any(
        (p is not term and p.parent in CHOICES)
        or (isinstance(p.node, Symbol) and p.node.name in owners)
        for p in inside
    )


def _patterns(region: AllowedRegion) -> list[dict[int, int]]:
    """Which axes go out, and toward which end: all together, each alone, then pairs."""
    ends = {
        int(axis): [
            end for end, is_open in ((1, region.grows), (-1, region.shrinks)) if is_open[axis]
        ]
        for axis in np.flatnonzero(region.movable)
    }
    patterns = [{axis: own[0] for axis, own in ends.items()}] * (len(ends) > 1)
    for count in (1, 2) if 2 < len(ends) <= MOST_AXES_FOR_PAIRS else (1,):
        for axes in itertools.combinations(ends, count):
            signs = itertools.product(*(ends[axis] for axis in axes))
            patterns += [dict(zip(axes, each, strict=True)) for each in signs]
    return patterns


def _understated(
    rate: Rate, term: TreePlace, side: int, pattern: dict[int, int], region: AllowedRegion
) -> Suspicion:
    slopes = np.where(region.grows, -1.0, 1.0) * (region.grows != region.shrinks)
    slopes *= HELD_BACK / max(len(slopes) - len(pattern), 1)
    for axis, end in pattern.items():
        slopes[axis] = end / len(pattern)
    lowest = np.minimum(slopes, 0).sum()
    truth = replaced(rate, term, product([Symbol(FACTOR), term.node]))
    scale = SUSPECTED_EXCESS * side * term.sign / float(term.power)

    def gap(values: Values, positions: Floats) -> Floats:
        factor = np.exp(scale * (positions @ slopes - lowest))
        factors = np.array([factor, factor * HEAVIER ** (scale / SUSPECTED_EXCESS)])
        ratios = truth(**values, **{FACTOR: factors}) / np.asarray(rate(**values))
        return side * np.log(ratios).mean(axis=0)

    purpose = f"where {abridged(term.node)} decides" if term.parent else "the far end"
    return Suspicion(purpose, replace(rate, up_to_logs=False), side, gap, slight=True)
