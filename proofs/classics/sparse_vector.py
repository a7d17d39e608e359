"""A sparse vector technique that was published as private and is not, and the one that is."""

from typing import Any

import numpy as np
from scipy.special import logsumexp
from scipy.stats import laplace

import boundkit as bk

_PRIVACY: dict[str, Any] = {
    "quantity": r"\left| \log \frac{\Pr[M(D) = o]}{\Pr[M(D') = o]} \right|",
    "at_most": "epsilon",
    "constant": 1,
}
_MECHANISM = (
    "M says whether each noisy count is above one noisy threshold, and stops after c that are; "
    "D and D' differ in one record"
)
_READ_IN = (
    "Only the opening of Lyu, Su and Li was read. The algorithms are as stated in "
    "github.com/eth-sri/dp-sniper, dpsniper/mechanisms/sparse_vector_technique.py."
)

published = bk.Claim(
    "sparse-vector",
    title="Privacy of a sparse vector technique whose noise does not grow with c",
    source="Lee and Clifton, as Algorithm 4 of Lyu, Su and Li (2017), PVLDB 10(6)",
    assumes=[_MECHANISM, "Laplace noise of scale 4/ε on the threshold and 4/(3ε) on each count"],
    if_false=bk.Finding(
        "firm",
        "Each count that is reported above the threshold leaks a share of ε, so the loss grows "
        "in proportion to c.",
        affects="the privacy guarantee, for c > 1",
    ),
    notes=[_READ_IN],
    **_PRIVACY,
)

repaired = bk.Claim(
    "sparse-vector-repaired",
    title="Privacy of the sparse vector technique",
    source="Lyu, Su and Li (2017), PVLDB 10(6), Algorithm 1",
    assumes=[_MECHANISM, "Laplace noise of scale 2/ε on the threshold and 4c/ε on each count"],
    repairs="sparse-vector",
    notes=[_READ_IN],
    **_PRIVACY,
)

RUNS: dict[str, Any] = {"c": bk.sweep(1, 64, reach=10**6), "epsilon": [0.1, 0.3, 1], "exact": True}


def log_chance(c: int, low_count: float, threshold_noise: float, count_noise: float) -> float:
    """log Pr[c counts of `low_count` fall below a threshold of 0, then c counts of 0 above it]."""
    threshold, step = np.linspace(-30 * threshold_noise, 30 * threshold_noise, 20_001, retstep=True)
    log_density = (
        laplace.logpdf(threshold, scale=threshold_noise)
        + c * _log_below((threshold - low_count) / count_noise)
        + c * _log_below(-threshold / count_noise)
    )
    return float(np.log(step) + logsumexp(log_density))


def _log_below(x: np.ndarray) -> np.ndarray:
    """The log of the standard Laplace distribution function, safe far into its tails."""
    return np.where(x < 0, x - np.log(2), np.log1p(-np.exp(-np.abs(x)) / 2))


@published.experiment(**RUNS, threshold_noise="4/epsilon", count_noise="4/(3*epsilon)")
@repaired.experiment(**RUNS, threshold_noise="2/epsilon", count_noise="4*c/epsilon")
def one_more_record(c: int, threshold_noise: float, count_noise: float) -> float:
    """2c counts lie at the threshold, and a new record adds 1 to the first c of them.

    The output is "below" c times, then "above" c times. Its chance is an integral over the
    threshold's noise.
    """
    without, with_record = (log_chance(c, count, threshold_noise, count_noise) for count in (0, 1))
    return abs(without - with_record)
