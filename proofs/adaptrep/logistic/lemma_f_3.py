"""Lemma F.3: the Rademacher complexity of the target class."""

import math

import numpy as np

import boundkit as bk

from ..citation import cite
from .inputs import ANY_SPECTRUM, Gaussian
from .rates import TARGET

# The supremum is smooth in this angle, so the grid misses it by less than 1e-4 of its value.
_ANGLES = np.linspace(0, np.pi / 2, 65)

lemma_f_3 = bk.Claim(
    "lemma-F.3",
    title="Target complexity, logistic regression",
    source=cite("Lemma F.3"),
    quantity=r"\sup_{\theta_0 \in \Theta_0} \mathcal{R}_{n_T}[\mathcal{A}_{C_T}(\theta_0)]",
    at_most=TARGET,
    hypotheses={"scale": "beta >= r*sqrt(kappa)", "span": "k <= d"},
    assumes=["the inputs have covariance Σ"],
    notes=[
        "Inputs are Gaussian, so the signed mean of a sample is drawn exactly. The supremum over "
        "adaptations is explicit, and the worst span is that of Σ's leading directions."
    ],
)


def supremum(means: np.ndarray, k: int, head: float, delta_0: float, beta: float) -> np.ndarray:
    """The largest θ·u over the target class, for each row u, when B₀ is the first k axes.

    The weights βw, of length `head`, share out between moving within the span and lengthening
    [w₀, -w₀], which multiplies Δ.
    """
    inside, whole = (np.linalg.norm(u, axis=-1, keepdims=True) for u in (means[:, :k], means))
    lever = np.hypot(math.sqrt(2) + head / beta * np.sin(_ANGLES), head / beta * np.cos(_ANGLES))
    return np.max(math.sqrt(2) * head * inside * np.cos(_ANGLES) + delta_0 * whole * lever, axis=-1)


def exact_supremum(
    n_T: int,
    d: int,
    k: int,
    r: float,
    delta_0: float,
    kappa: float,
    beta: float,
    lambda_max: float = 1.0,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The supremum for each draw of inputs and signs, from the least scale β allowed upward."""
    means = math.sqrt(lambda_max) * Gaussian(d, kappa).signed_means(n_T, trials, rng)
    return supremum(means, k, r * math.sqrt(kappa), delta_0, beta)


# The two terms have different constants. So sizes are swept where one term dominates, and only
# the radii, which can go far enough to leave the crossing behind, move between them.
_SHARED = {
    "n_T": bk.sweep(10, 10**10, reach=10**16),
    "slack": bk.sweep(1, 10**4, base=1),
    "beta": "slack*r*sqrt(kappa)",
    "block": 30,
    "rays": [],
    "memory": "1000*d",
    "cost": "d + 100",
    **ANY_SPECTRUM,
}
lemma_f_3.experiment(
    name="weights",
    k=bk.sweep(1, 256, base=4),
    kappa=bk.sweep(1, 10**4, base=2),
    r=bk.sweep(1e-10, 1e4, base=1),
    d=1024,
    delta_0=1e-4,
    **_SHARED,
)(exact_supremum)
lemma_f_3.experiment(
    name="offsets",
    d=bk.sweep(4, 4096, base=64),
    delta_0=bk.sweep(1e-10, 1e4, base=1),
    k=2,
    kappa=2,
    r=1e-4,
    grid=False,
    **_SHARED,
)(exact_supremum)
