"""What refutes a hidden constant, short of a zero right side: a ratio that grows without bound."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...search.growth import GrowthTrend, growth_of, rising_from
from ...search.result import GrowingFamily
from ..certify import certify
from ..evaluating.reals import Real
from ..evaluating.scope import LONGEST_SUM
from ..instance import Instance, Status
from ..premises.setting import sizes_at
from .curves import CoordinateCurve, curves_of, described
from .explore import Survey
from .ladder import Ladder
from .witness import rounded_values

_DECADES = np.array([*np.arange(0.5, 12.5, 0.5), 18, 24, 36, 48, 60, 72, 84, 96])
_TRUSTED_ERROR = 1e-6  # relative, of a side
_TRUSTED_MATRIX_RATIO = 1e8
_LEAST_SPAN = 6  # decades, for a curve
_CURVES_JUDGED = 12
_MOST_COORDINATES = 60
_LARGEST_CERTIFIED = 1000  # effort of one evaluation in floats


@dataclass(frozen=True)
class Growth:
    family: GrowingFamily
    witness: Instance | None  # a certified member; None unless the growth is unbounded


def find_growth(ladder: Ladder) -> Growth | None:
    """A family that grows without bound, or else one that was still rising."""
    surveys = [s for s in ladder.surveys.values() if s.has_values]
    narrow = [s for s in surveys if 0 < s.arena.setting.width <= _MOST_COORDINATES]
    narrow = sorted(narrow, key=lambda survey: -min(round(survey.score), 20))[:3]
    found = itertools.chain(
        (_along_a_curve(survey, ladder.rng) for survey in narrow),
        (_with_size(ladder, climb) for climb in ladder.climbs),
    )
    rising = None
    for growth in filter(None, found):
        if growth.witness:
            return growth
        rising = rising or growth
    return rising


def _with_size(ladder: Ladder, climb: list[Survey]) -> Growth | None:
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
    points = [np.ones_like(shown.elite[0]), shown.elite[0]] if is_unbounded else []
    return Growth(
        family, next(filter(None, (_member(shown, p, shown.ratio) for p in points)), None)
    )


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


def _along_a_curve(survey: Survey, rng: np.random.Generator) -> Growth | None:
    curves = list(curves_of(survey, rng))
    ratios, ends_at_premise = _ratios(survey, np.vstack([curve.at(_DECADES) for curve in curves]))
    stretches = []
    for curve, row, is_cut in zip(curves, ratios, ends_at_premise, strict=True):
        trusted = np.flatnonzero(row > 0)
        if len(trusted) >= 4 and not is_cut[trusted[-1] + 1 :][:1].any():
            rising = trusted[rising_from(row[trusted].tolist()) :]
            if len(rising) >= 4 and row[rising[-1]] >= 3 * row[rising[0]]:
                stretches.append((curve, _DECADES[rising], row[rising]))
    judged = 0
    for curve, decades, values in stretches:
        options = {
            "error": _TRUSTED_ERROR if decades[-1] < _DECADES[-1] else 1e-12,
            "least_span": _LEAST_SPAN,
        }
        if growth_of(decades.tolist(), values.tolist(), **options) is not GrowthTrend.UNBOUNDED:
            continue
        if (judged := judged + 1) > _CURVES_JUDGED:
            break
        whole = [k for k, decade in enumerate(decades) if decade % 1 == 0]
        shown = next((k for k in whole if values[k] >= 1e3 * max(values[0], 1)), whole[-1])
        members = [_member(survey, curve.at(decades[k])[0], values[k]) for k in (shown, -1)]
        if all(members) and not _falls_back(survey, curve, decades[-1], values[-1]):
            family = GrowingFamily(
                description=described(survey.arena.setting, curve),
                parameter="t" if "t" not in survey.arena.setting.space.original.variables else "s",
                positions=tuple((10**decades).tolist()),
                ratios=tuple(values.tolist()),
            )
            return Growth(family, members[0])
    return None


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


def _falls_back(survey: Survey, curve: CoordinateCurve, decade: float, ratio: float) -> bool:
    """Whether intervals, which go where floats overflow, see the ratio come down again."""
    setting = survey.arena.setting
    for further in (decade + 1, 2 * decade, 25, 140):
        if further > decade:
            row = {name: value[0] for name, value in setting.values_at(curve.at(further)).items()}
            there = certify(setting.space, survey.arena.link, setting.sizes, row, (512,))
            if (there.lesser - there.greater * Real(ratio / 2)).sign() == -1:
                return True
    return False
