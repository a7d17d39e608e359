"""The verdict on a mean whose bound has a stated constant: t tests that allow for skew."""

import math

import numpy as np
from scipy import special

from ...display.blocks import number
from ...results import Verdict
from ..data.arrays import Floats, group_mean
from ..data.estimates import Estimates, estimate
from ..data.ratios import Ratios
from .decision import Decision
from .next_runs import more_replicates

MEAN_SLACK = 0.1  # a mean is confirmed when it is surely no more than this share beyond the bound
AMPLE_TRIALS = 30


def decide_on_average(ratios: Ratios, alpha: float) -> Decision:
    design, side, constant = ratios.design, ratios.side, ratios.constant
    found = estimate(ratios, design.setting, len(design.trials))
    error, freedom = _errors(found)
    skew = side * _skewness(ratios, found)
    excess = side * (found.value - ratios.threshold)

    def margin(level: float, against: Floats) -> Floats:
        widening = 1 + 6 * np.maximum(against, 0) / np.sqrt(freedom + 1)
        return -special.stdtrit(freedom, level) * error * widening

    def describe(setting: int) -> str:
        half_width = -special.stdtrit(freedom[setting], 0.025) * error[setting] / constant
        return (
            f"{number(found.value[setting] / constant, 4)} ± {number(half_width, 2)} times the "
            f"bound, at {design.place(design.setting_rows[setting])}"
        )

    # A few trials cannot show their own skew, so some is assumed.
    adverse = np.maximum(-skew, np.where(freedom + 1 < AMPLE_TRIALS, 0.5, 0.0))
    sure_excess = excess - margin(0.4 * alpha / len(excess), adverse)
    if (sure_excess > 0).any():
        worst = int(np.nanargmax(sure_excess))
        count = f"{(sure_excess > 0).sum()} of {len(excess)} settings"
        summary = f"The mean is {ratios.beyond} the bound at {count}: it is {describe(worst)}."
        return Decision(Verdict.VIOLATED, summary)
    pooled = _pooled_excess(ratios, found, alpha / 5)
    if pooled is not None:
        return pooled
    doubt, room = margin(0.05, skew / 3), MEAN_SLACK * constant - excess
    if not (doubt > room).any():
        summary = (
            f"The mean is not significantly {ratios.beyond} the bound at any setting; "
            f"at its closest it is {describe(int(excess.argmax()))}."
        )
        return Decision(Verdict.CONSISTENT, summary)
    factor = np.clip((1.5 * doubt / np.maximum(room, MEAN_SLACK * constant)) ** 2, 2, 1000)
    summary = f"The mean is too noisy to decide: it is {describe(int((doubt - room).argmax()))}."
    return more_replicates(ratios, summary, np.where(doubt > room, factor * found.count, 0.0))


def _pooled_excess(ratios: Ratios, found: Estimates, level: float) -> Decision | None:
    """If every setting's mean obeys the bound, so does their average, which is far less noisy."""
    setting, known = ratios.design.setting, np.isfinite(found.value + found.variance)
    if known.sum() < 2 or not found.variance[known].any():
        return None
    shares, variances = found.count[known] / found.count[known].sum(), found.variance[known]
    mean, parts = shares @ found.value[known], shares**2 * variances
    freedom = parts.sum() ** 2 / (parts**2 / found.freedom[known]).sum()  # Satterthwaite's
    residuals = (ratios.values - found.value[setting])[known[setting]]
    adverse = max(-ratios.side * np.mean(residuals**3) / np.mean(residuals**2) ** 1.5, 0.0)
    widening = 1 + 6 * (adverse + 0.3) / np.sqrt(found.freedom[known].sum())
    error, constant = math.sqrt(parts.sum()), ratios.constant
    margin = -special.stdtrit(freedom, level) * error * widening
    if not ratios.side * (mean - ratios.threshold) > margin:
        return None
    half_width = -special.stdtrit(freedom, 0.025) * error / constant
    summary = (
        f"The mean is {ratios.beyond} the bound over the settings together: on average it is "
        f"{number(mean / constant, 4)} ± {number(half_width, 2)} times the bound."
    )
    return Decision(Verdict.VIOLATED, summary)


def _errors(found: Estimates) -> tuple[Floats, Floats]:
    """Standard errors and their freedom. A setting with few trials borrows the others' noise."""
    known = np.isfinite(found.variance) & np.isfinite(found.value) & (found.value != 0)
    relative = (found.variance * found.count / found.value**2)[known]
    typical = float(np.median(relative)) if known.any() else 0.0
    borrowed = typical * np.nan_to_num(found.value, posinf=0, neginf=0) ** 2 / found.count
    few = (found.freedom + 1 < AMPLE_TRIALS) | ~np.isfinite(found.variance)
    variance = np.where(few, np.fmax(found.variance, borrowed), found.variance)
    if not found.freedom.any():
        variance = np.full(len(variance), np.inf)  # every setting is a single cluster
    return np.sqrt(variance), np.maximum(found.freedom, 1.0)


def _skewness(ratios: Ratios, found: Estimates) -> Floats:
    setting = ratios.design.setting
    residuals = ratios.values - found.value[setting]
    standard = residuals / np.sqrt(group_mean(setting, residuals**2))[setting]
    return np.nan_to_num(group_mean(setting, standard * standard * standard))
