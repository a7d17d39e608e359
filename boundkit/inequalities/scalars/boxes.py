"""Branch and bound in interval arithmetic, for bounded ranges on which a lemma is not tight."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

import numpy as np

from ...formulas.intervals import ends
from ..algebra.facts import smoothness
from ..algebra.functions import derivative, has_derivative
from ..algebra.terms import Term
from ..algebra.values import enclosure, intervals
from .axis import axis_of
from .goals import Argument, Goal
from .signs import Signs

_MOST_VARIABLES = 3
_MOST_BOXES = 200
_NARROWEST = Fraction(1, 2**22)  # as a share of the range; narrower still, the lemma is tight
_BITS = 64

Box = Mapping[str, tuple[Fraction, Fraction]]


def by_boxes(goal: Goal, signs: Signs) -> Argument | None:
    f = goal.term
    if not 0 < len(f.names) <= _MOST_VARIABLES or np.any(
        signs.samples(goal.region, f.names).signs(f) == 0
    ):
        return None
    whole = _hull(goal, signs)
    if whole is None:
        return None
    smooth = all(has_derivative(f, name) for name in whole)
    slopes = {name: derivative(f, name) for name in whole} if smooth else None
    limits = [fact.term for fact in goal.region.facts if fact.relation in (">", ">=")]
    limits = [term for term in limits if len(term.names) > 1 and term.names <= f.names]
    pending, count = [whole], 0
    while pending:
        box, count = pending.pop(), count + 1
        signs.work.spend(0.2 + (len(f.powers) + len(f.parts)) * (1 + len(box)) / 10)
        if _is_positive(f, box, slopes) or any(_is_positive(-term, box) for term in limits):
            continue
        share, name = max(((b - a) / (whole[x][1] - whole[x][0]), x) for x, (a, b) in box.items())
        if count > _MOST_BOXES * signs.work.effort or share < _NARROWEST:
            return None
        low, high = box[name]
        pending += [{**box, name: (low, (low + high) / 2)}, {**box, name: ((low + high) / 2, high)}]
    reason = f"by interval arithmetic on {(count + 1) // 2} piece{'s' * (count > 1)}"
    signs.trusted.add("intervals")
    return Argument(goal.fact, reason)


def _hull(goal: Goal, signs: Signs) -> Box | None:
    box = {}
    for name in sorted(goal.term.names):
        axis = axis_of(goal.region, name, signs)
        lows, highs = (_numbers(end.at for end in axis.ends[side]) for side in (-1, 1))
        if not lows or not highs or lows[0][0] >= highs[0][1]:
            return None
        box[name] = lows[0][0], highs[0][1]
    return box


def _numbers(terms: Iterable[Term]) -> list[tuple[Fraction, Fraction]]:
    found = []
    for term in terms:
        if term.rational is not None:
            found.append((term.rational, term.rational))
        elif not term.names:
            value = enclosure(term, {}, intervals(_BITS))
            found += [] if value is None or abs(value).b > 1e100 else [ends(value)]
    return found


def _is_positive(f: Term, box: Box, slopes: Mapping[str, Term] | None = None) -> bool:
    on = intervals(_BITS)
    ranges = {name: on.between(*limits) for name, limits in box.items()}
    value = enclosure(f, ranges, on)
    if value is None or value.a > 0 or slopes is None:
        return value is not None and value.a > 0
    if not all(_is_positive(need.term, box) for name in box for need in smoothness(f, name)):
        return False
    centre = {name: on.number((low + high) / 2) for name, (low, high) in box.items()}
    value = enclosure(f, centre, on)  # the mean value theorem does better on small boxes
    for name, slope in slopes.items():
        change = on.apply("mul", enclosure(slope, ranges, on), ranges[name] - centre[name])
        value = on.apply("add", value, change)
    return value is not None and value.a > 0
