"""The one plot that says most about a link, if any does."""

import numpy as np

from .evidence import LinkEvidence
from .result import LemmaPlot

_POINTS = 200
_RATIO = "lesser side / greater side"


def drawing_of(evidence: LinkEvidence) -> LemmaPlot | None:
    link = evidence.ladder.link.assertion
    if evidence.growth and not evidence.witness:
        family = evidence.growth.family
        lines = {"": (family.positions, family.ratios)}
        return LemmaPlot(f"Family {family.description}", family.parameter, _RATIO, lines)
    if link.sign in ("==", "!=") or not evidence.surveys:
        return None
    level = None if link.hidden_constant else 1.0
    return _by_size(evidence, level) or _by_value(evidence, level)


def _by_size(evidence: LinkEvidence, level: float | None) -> LemmaPlot | None:
    climbs = [[s for s in climb if 0 < s.ratio < 1e6] for climb in evidence.ladder.climbs]
    for climb in reversed(climbs):
        ratios = [survey.ratio for survey in climb]
        if len(ratios) > 3 and max(ratios) > 1.01 * min(ratios):
            first, last = climb[0].arena.setting.sizes, climb[-1].arena.setting.sizes
            name = max(last, key=lambda name: last[name] - first[name])
            sizes = [survey.arena.setting.sizes[name] for survey in climb]
            return LemmaPlot(
                "", name, "worst ratio of the sides", {"": (sizes, ratios)}, level=level
            )
    return None


def _by_value(evidence: LinkEvidence, level: float | None) -> LemmaPlot | None:
    """For a lemma in one number: the ratio around the witness, or around 1."""
    arena = evidence.surveys[0].arena
    if arena.setting.sizes or arena.setting.width != 1 or len(arena.setting.slots) != 1:
        return None
    name, witness = arena.setting.slots[0].variable.name, evidence.witness
    at = float(witness.values[name].item()) if witness else 1.0
    reach = np.concatenate(
        [np.linspace(0, max(5, 2 * abs(at)), _POINTS), np.geomspace(1e-2, 1e2, _POINTS)]
    )
    points = np.concatenate([reach, -reach])[:, None]
    found, values = arena.assess(points), arena.setting.values_at(points)[name]
    ratios = found.margins.ratio
    is_near = np.abs(values) <= np.nanmin(np.abs(values)) + max(5, 2 * abs(at))
    shown = np.flatnonzero(
        (found.shortfall == 0) & ~arena.unclear(found) & is_near & (ratios > 0) & (ratios < 1e6)
    )
    shown = shown[np.unique(values[shown], return_index=True)[1]]
    if len(shown) < 5:
        return None
    ratio = arena.assess_values({name: np.array([at])}).margins.ratio[0]
    marked = ((at,), (ratio,)) if witness and 0 < ratio < 1e6 else ((), ())
    return LemmaPlot("", name, _RATIO, {"": (values[shown], ratios[shown])}, marked, level)
