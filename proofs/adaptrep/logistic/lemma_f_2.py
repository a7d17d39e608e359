"""Lemma F.2: the Rademacher complexity of the source class. It needs bounded weights."""

import math

import numpy as np
from scipy.linalg import eigvalsh_tridiagonal

import boundkit as bk

from ..balls import polar
from ..citation import cite
from ..linear.model import unit_rows
from .inputs import ANY_SPECTRUM, SPECTRUM, Gaussian
from .rates import SOURCE, SOURCE_REPAIRED

_ASCENT_STEPS = 5
_CORNER = 16  # rows of the bidiagonal form for each singular value, which then errs by under 1%
_SHARED = {
    "quantity": r"\frac{1}{T} \mathcal{R}_{n_S}\left[\bigcup_{\theta \in \Theta_0}"
    r" \mathcal{A}_{C_S}(\theta)^{\otimes T}\right]",
    "hypotheses": {"enough samples": "n_S >= rho^4*d", "span": "k <= d"},
    "assumes": ["Assumption F.1: the whitened inputs are ρ²-sub-Gaussian"],
    "uses": ["proposition-I.1", "proposition-I.5"],
    "notes": [
        "Inputs are Gaussian, so the signed means of a sample are drawn exactly. The supremum "
        "over adaptations is explicit. That over spans is bounded from above by the spectrum "
        "where the bound is to be confirmed, and from below by ascent where r grows."
    ],
}

lemma_f_2 = bk.Claim(
    "lemma-F.2",
    title="Source complexity, logistic regression",
    source=cite("Lemma F.2"),
    at_most=SOURCE,
    leans_on=["the weights' radius r is bounded, as in the linear setting"],
    if_false=bk.Finding(
        "conditional",
        "An adaptation Δw can be as long as r·δ₀, but the proof takes δ₀. If r may grow, the "
        "second term is too small by a factor of r.",
        affects="One term of Theorem F.1, and only for large r.",
    ),
    **_SHARED,
)
lemma_f_2_repaired = bk.Claim(
    "lemma-F.2-repaired",
    title="Source complexity for weights of any length",
    source=cite("Lemma F.2") + ", repaired",
    repairs="lemma-F.2",
    at_most=SOURCE_REPAIRED,
    **_SHARED,
)


def source_complexity(
    n_S: int,
    T: int,
    d: int,
    k: int,
    r: float,
    delta_0: float,
    kappa: float,
    lambda_max: float = 1.0,
    *,
    rng: np.random.Generator,
) -> dict[str, float]:
    """An upper bound on the supremum for one draw of inputs and signs, and a lower one beside."""
    means = math.sqrt(lambda_max) * Gaussian(d, kappa).signed_means(n_S, T, rng)
    _, singular, directions = np.linalg.svd(means, full_matrices=False)
    adapted = delta_0 * np.linalg.norm(means, axis=-1).mean()
    return {
        "value": r * (math.sqrt(np.sum(singular[:k] ** 2) / T) + adapted),
        "lower bound": r * (_climb(means, directions[:k].T) + adapted),
    }


def isotropic(
    n_S: int,
    T: int,
    d: int,
    k: int,
    r: float,
    delta_0: float,
    lambda_max: float,
    *,
    rng: np.random.Generator,
) -> float:
    """The same upper bound for Σ = λI, where T and d may be of any size."""
    spanned = math.sqrt(top_squared_singular_values(T, d, k, rng).sum() / T)
    return r * math.sqrt(lambda_max / n_S) * (spanned + delta_0 * math.sqrt(rng.chisquare(d)))


def top_squared_singular_values(m: int, n: int, k: int, rng: np.random.Generator) -> np.ndarray:
    """Of a standard Gaussian m by n matrix, from a corner of its bidiagonal form."""
    short, long = sorted((m, n))
    rows = np.arange(min(short, _CORNER * k))
    diagonal, below = rng.chisquare(long - rows), rng.chisquare(short - rows[1:])
    squares = eigvalsh_tridiagonal(diagonal + np.append(0, below), np.sqrt(diagonal[:-1] * below))
    return np.asarray(squares)[-k:]


def growing_r(
    n_S: int, T: int, d: int, k: int, r: float, delta_0: float, *, rng: np.random.Generator
) -> float:
    """A lower bound on the supremum, as the weights grow with the dimension."""
    means = Gaussian(d).signed_means(n_S, T, rng)
    adapted = delta_0 * np.linalg.norm(means, axis=-1).mean()
    return r * (_climb(means, polar(means[:k].T)) + adapted)


def _climb(means: np.ndarray, span: np.ndarray) -> float:
    """Raise mean_t |B'u_t| over orthonormal B. It is convex, so no step lowers it."""
    for _ in range(_ASCENT_STEPS):
        span = polar(means.T @ unit_rows(means @ span))
    return float(np.linalg.norm(means @ span, axis=-1).mean())


_SWEEPS = {
    "n_S": bk.sweep(10**3, 10**12, base=10**4, reach=10**16),
    "T": bk.sweep(4, 16384, base=64, reach=10**6),
    "d": bk.sweep(2, 256, levels=5, base=16, reach=10**5),
    "k": bk.sweep(1, 16, levels=5, base=2, reach=256),
    "delta_0": bk.sweep(1e-4, 1, base=0.1, reach=1e-12),
    "kappa": bk.sweep(1, 1000, base=2),
    **ANY_SPECTRUM,
    "trials": 5,
    "rays": [{"T": 1, "d": 1}, {"k": 1, "d": 1}],
    "memory": "50*T*d",
    "cost": "T*d*(20 + k + min(T, d)/10)",
}
_ISOTROPIC = {
    "n_S": bk.sweep(10**4, 10**12, base=10**8, reach=10**16),
    "T": bk.sweep(4, 10**6, levels=13, base=10**4, reach=10**14),
    "d": bk.sweep(2, 10**6, levels=13, base=10**3, reach=10**14),
    "k": bk.sweep(1, 32, levels=6, base=2, reach=100),
    "delta_0": bk.sweep(1e-4, 1, levels=9, base=1, reach=1e-12),
    "r": 1,
    "lambda_max": bk.sweep(1e-24, 1e24, base=1),
    "tr_Sigma": "lambda_max*d",
    "rho": 1,
    "trials": 5,
    "rays": [],
    "cost": "100 + k^2",
}
# The term in k·d is attained only with at least k tasks.
_FEW_TASKS = {"k": bk.sweep(1, 100), "T": "k", "d": 10**6, "n_S": 10**8, "delta_0": 1e-6}
_GROWING = {
    "d": bk.sweep(16, 512, levels=6),
    "T": "d",
    "n_S": "10*d",
    "r": "sqrt(d)",
    "k": 1,
    "delta_0": 1,
    "trials": 5,
    "memory": "50*T*d",
    **SPECTRUM,
    "tr_Sigma": "d",
}

lemma_f_2.experiment(name="bounded-r", r=bk.sweep(1e-3, 1, base=1, reach=1e-12), **_SWEEPS)(
    source_complexity
)
lemma_f_2.experiment(conditional="Section F does not say that r is bounded", **_GROWING)(growing_r)
lemma_f_2_repaired.experiment(name="any-r", r=bk.sweep(1e-3, 1e3), **_SWEEPS)(source_complexity)
lemma_f_2_repaired.experiment(**_GROWING)(growing_r)
for claim in (lemma_f_2, lemma_f_2_repaired):
    claim.experiment(**_ISOTROPIC)(isotropic)
    claim.experiment(name="a-direction-a-task", **_ISOTROPIC | _FEW_TASKS)(isotropic)
