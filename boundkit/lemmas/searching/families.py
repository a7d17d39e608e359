"""What refutes a hidden constant, short of a zero right side: a ratio that grows without bound."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...formulas.notation.parsed import ParsedLemma
from ...formulas.tree import Apply, Number, is_a, walk
from ...search.growth import GrowthTrend, growth_of, keeps_growing, rising_from
from ...search.result import GrowingFamily
from ...search.thresholds import FLOAT_ERROR, LEAST_SPAN
from ..certify import certify, may_meet_constraints
from ..evaluating.reals import ON, Real
from ..evaluating.scope import LONGEST_SUM
from ..exact_sides import compared
from ..instance import Instance, Status
from ..premises.exact_values import exact_scope
from ..premises.forms import number_of
from ..premises.setting import sizes_at
from .arena import VAST_RATIO
from .curves import SIMPLIFICATIONS, CoordinateCurve, curves_of, described, ordinary_points
from .explore import Survey
from .ladder import Ladder
from .witness import rounded_values

_DECADES = np.array([*np.arange(0.5, 12.5, 0.5), 18, 24, 36, 48, 60, 72, 84, 96])
_TRUSTED_ERROR = 1e-6  # relative, of a side
_TRUSTED_MATRIX_RATIO = 1e8
_LEAST_SPAN = 6  # decades, for a line into a limit point
_FAR_DECADES, _FAR_BITS = (24, 96, 192, 2000, 20_000), 2048
_STILL_RISING = 1.05  # over the last of those steps
_VAST_RISE = 1e4
_STEADY_RUNGS, _LEAST_POWER = 4, 0.02
_CURVES_JUDGED = 12
_MOST_COORDINATES = 60
_LARGEST_CERTIFIED = 1000  # effort of one evaluation in floats


@dataclass(frozen=True)
class Growth:
    family: GrowingFamily
    witness: Instance | None  # a certified member; None unless the growth is unbounded


def find_growth(ladder: Ladder, effort: float) -> Growth | None:
    """A family that grows without bound, or else one that was still rising."""
    surveys = [s for s in ladder.surveys.values() if s.has_values]
    narrow = [s for s in surveys if 0 < s.arena.setting.width <= _MOST_COORDINATES]
    narrow = sorted(narrow, key=lambda survey: -min(round(survey.score), 20))[:3]
    found = itertools.chain(
        (_along_a_curve(survey, effort, ladder.rng) for survey in narrow),
        (_with_size(ladder, climb) for climb in ladder.climbs),
    )
    rising = None
    for growth in filter(None, found):
        if growth.witness:
            return growth
        rising = rising or growth
    return rising


def _with_size(ladder: Ladder, climb: list[Survey]) -> Growth | None:
    if not (climb and 0 < climb[-1].ratio < math.inf):
        return None  # the premises may bound the size in a roundabout way
    climb = [survey for survey in climb if 0 < survey.ratio < math.inf]
    if len(climb) < 4:
        return None
    first, last = (survey.arena.setting.sizes for survey in (climb[-2], climb[-1]))
    names = [name for name in last if last[name] > first[name]]
    furthest = sizes_at(ladder.space, [LONGEST_SUM**2] * len(last)) or last
    if not names or all(furthest[name] < LONGEST_SUM**2 for name in names):
        return None  # the premises bound these sizes
    by_size = {survey.arena.setting.sizes[names[0]]: survey for survey in climb}
    climb = [survey for size, survey in by_size.items() if size > 0]
    sizes = [survey.arena.setting.sizes[names[0]] for survey in climb]
    ratios = [survey.ratio for survey in climb]
    trend = growth_of(np.log10(sizes).tolist(), ratios, error=1e-9)
    if _is_at_least_a_power(sizes, ratios) and not _may_level_abruptly(ladder.space.lemma):
        trend = GrowthTrend.UNBOUNDED
    if trend is GrowthTrend.LEVELLING:
        return None
    start, parameter = rising_from(ratios), " = ".join(names)
    family = GrowingFamily(
        description=f"as {parameter} grows",
        parameter=parameter,
        positions=tuple(map(float, sizes[start:])),
        ratios=tuple(ratios[start:]),
    )
    cheap = [s for s in climb[start:] if s.arena.row_cost < 30 and s.arena.setting.width <= 256]
    shown = (cheap or climb[start:])[-1 if cheap else 0]
    is_unbounded = trend is GrowthTrend.UNBOUNDED and shown.arena.row_cost < _LARGEST_CERTIFIED
    is_unbounded = is_unbounded and sizes[-1] > _largest_scale(ladder.space.lemma)
    points = [np.ones_like(shown.elite[0]), shown.elite[0]] if is_unbounded else []
    return Growth(
        family, next(filter(None, (_member(shown, p, shown.ratio) for p in points)), None)
    )


def _is_at_least_a_power(sizes: list[int], ratios: list[float]) -> bool:
    """Whether it has doubled, on a log-log slope that has not fallen over the last rungs."""
    if len(sizes) <= _STEADY_RUNGS or ratios[-1] < 2 * min(ratios):
        return False
    slopes = (np.diff(np.log(ratios)) / np.diff(np.log(sizes)))[-_STEADY_RUNGS:]
    return bool(slopes[0] > _LEAST_POWER and np.all(np.diff(slopes) > -1e-6))


def _may_level_abruptly(lemma: ParsedLemma) -> bool:
    """A cap, as in min(d^0.1, 5), gives no warning before it is reached; nor does a premise."""
    sides = [side for each in lemma.links for side in (each.left, each.right)]
    nodes = (node for side in sides for node in walk(side))
    has_a_cap = any(is_a(node, "min", "max", "indicator", "floor", "ceil") for node in nodes)
    return has_a_cap or any(
        isinstance(side, Apply) for each in lemma.premises for side in (each.left, each.right)
    )


def _largest_scale(lemma: ParsedLemma) -> float:
    """The size up to which the lemma's own numbers, such as 1000 or 0.999, may hide a ceiling."""
    sides = (side for each in (*lemma.links, *lemma.premises) for side in (each.left, each.right))
    scales = [1.0]
    for node in (node for side in sides for node in walk(side)):
        match node:
            case Number(text) if (x := float(text)) not in (0, 1):
                scales += [x, 1 / x, 1 / abs(1 - x)]
            case Apply("pow", (Number(base), power)) if float(base) > 1 and number_of(power):
                scales.append(float(np.float64(base) ** abs(float(number_of(power) or 0))))
    return max(scales)


def _member(survey: Survey, point: Any, ratio: float) -> Instance | None:
    """The point, rounded as far as leaves its certified ratio about what floats found."""
    setting = survey.arena.setting
    for inset, digits in ((0, 1), (0, 3), (1e-4, 6), (0, 15), (1e-13, 15)):
        values = rounded_values(setting.values_at(point[None], inset), digits)
        found = survey.arena.assess_values(setting.solved(values))
        if found.shortfall[0] == 0 and found.margins.ratio[0] >= 0.9 * ratio:
            row = {name: value[0] for name, value in values.items()}
            instance = certify(setting.space, survey.arena.link, setting.sizes, row)
            if instance.status is Status.FAILS or instance.ratio >= 0.9 * ratio:
                return instance
    return None


def _along_a_curve(survey: Survey, effort: float, rng: np.random.Generator) -> Growth | None:
    ordinary = ordinary_points(survey, rng)
    found = survey.arena.assess(ordinary)
    usual = found.margins.ratio[(found.shortfall == 0) & (found.margins.ratio > 0)]
    usual = float(np.quantile(usual, 0.75, method="lower")) if len(usual) else 1.0
    found = _unbounded(survey, list(curves_of(survey, ordinary, effort, rng)), usual)
    for first in itertools.islice(found, _CURVES_JUDGED):
        simplest = first
        for slot, change in itertools.product(survey.arena.setting.slots, SIMPLIFICATIONS):
            simplest = next(_unbounded(survey, [change(simplest.curve, slot)], usual), simplest)
        for stretch in [simplest, first][: 1 + (simplest is not first)]:
            if growth := _confirmed(survey, stretch, usual):
                return growth
    return None


class _Stretch(NamedTuple):
    """The part of a curve on which the ratio rises, up to where rounding blurs it."""

    curve: CoordinateCurve
    decades: Any
    ratios: Any


def _unbounded(survey: Survey, curves: list[CoordinateCurve], usual: float) -> Iterator[_Stretch]:
    """A family that ends near the usual ratio only climbed out of a trough."""
    ratios, ends_at_premise = _ratios(survey, np.vstack([curve.at(_DECADES) for curve in curves]))
    for curve, row, is_cut in zip(curves, ratios, ends_at_premise, strict=True):
        trusted = np.flatnonzero(row > 0)
        if not len(trusted) or is_cut[trusted[-1] + 1 :][:1].any() or row[trusted[-1]] < 3 * usual:
            continue
        rising = trusted[rising_from(row[trusted].tolist()) :]
        decades, values = _DECADES[rising], row[rising]
        error = _TRUSTED_ERROR if decades[-1] < _DECADES[-1] else FLOAT_ERROR
        span = _LEAST_SPAN if np.any(curve.offset) else LEAST_SPAN  # `_goes_on` follows it further
        if keeps_growing(decades.tolist(), values.tolist(), error=error, least_span=span):
            yield _Stretch(curve, decades, values)


def _confirmed(survey: Survey, stretch: _Stretch, usual: float) -> Growth | None:
    curve, decades, ratios = stretch
    whole = [k for k, decade in enumerate(decades) if decade % 1 == 0]
    shown = next((k for k in whole if ratios[k] >= 1e3 * max(ratios[0], 1)), whole[-1])
    members = [_member(survey, curve.at(decades[k])[0], ratios[k]) for k in (shown, -1)]
    # A limit point that floats found is not exact, and neither is the worst direction of
    # matrices, so these cannot be followed further. They must have risen vastly instead.
    is_vast = ratios[-1] > _VAST_RISE * usual and survey.ratio > VAST_RATIO * usual
    is_inexact = np.any(curve.offset) or survey.arena.link.assertion.loewner
    if not all(members):
        return None
    if not ((is_inexact and is_vast) or _goes_on(survey, curve, decades[-1], ratios[-1])):
        return None
    parameter = next(
        name for name in "tsrτ" if name not in survey.arena.setting.space.original.variables
    )
    family = GrowingFamily(
        description=described(survey.arena.setting, curve, parameter),
        parameter=parameter,
        positions=tuple((10**decades).tolist()),
        ratios=tuple(ratios.tolist()),
    )
    return Growth(family, members[0])


def _ratios(survey: Survey, points: Any) -> tuple[Any, Any]:
    """By curve and decade: the ratio, or NaN if rounding blurs it; and where premises fail."""
    found, link = survey.arena.assess(points), survey.arena.link
    ratio = found.margins.ratio
    if link.assertion.loewner:
        is_sharp = ratio < _TRUSTED_MATRIX_RATIO
    else:
        is_sharp = found.margins.error < _TRUSTED_ERROR
    ratio = np.where(is_sharp & (found.shortfall == 0) & (ratio < 1e280), ratio, np.nan)
    return ratio.reshape(-1, len(_DECADES)), (found.shortfall > 0).reshape(-1, len(_DECADES))


def _goes_on(survey: Survey, curve: CoordinateCurve, decade: float, ratio: float) -> bool:
    """Whether the ratio still rises far beyond where floats gave out, in interval arithmetic."""
    setting, link = survey.arena.setting, survey.arena.link
    ratios, ON.bits = [Real(ratio)], _FAR_BITS
    for further in (int(decade) + 2, *(far for far in _FAR_DECADES if far > decade + 2)):
        scope = exact_scope(setting, curve.exactly_at(further), np.signbit(curve.at(further)[0]))
        if not may_meet_constraints(setting.space, scope):
            return False
        status, lesser, greater, _ = compared(link, scope)
        if status is Status.FAILS:
            return True
        if (lesser / greater).sign() is not None:
            ratios.append(lesser / greater)
    factors = [float(later / earlier) for earlier, later in itertools.pairwise(ratios)]
    if len(factors) < 2:  # too large even for intervals
        return ratio > VAST_RATIO and all(factor > _STILL_RISING for factor in factors)
    return min(factors) > 0.99 and factors[-1] > _STILL_RISING
