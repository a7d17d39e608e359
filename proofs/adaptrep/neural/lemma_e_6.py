"""Lemma E.6: the Rademacher complexity of the source class of two-layer networks."""

import math
from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from ..linear.model import unit_rows
from . import setting
from .complexities import source_supremum
from .rates import SOURCE
from .tasks import signed_shares

lemma_e_6 = bk.Claim(
    "lemma-E.6",
    title="Source complexity, two-layer networks",
    source=cite("Lemma E.6"),
    quantity=r"\frac{1}{T} \mathcal{R}_{n_S}\left[\bigcup_{\theta \in \Theta_0}"
    r" \mathcal{A}_{C_S}(\theta)^{\otimes T}\right]",
    at_most=SOURCE,
    hypotheses={"source scale": "beta >= 1"},
    assumes=[setting.SMOOTH, setting.START],
    uses=["assumption-E.1", "corollary-E.1", "lemma-E.2", "proposition-I.6"],
    leans_on=[
        setting.REPAIRED_START,
        setting.RECONSTRUCTED,
        "the rate is garbled, and is matched term by term to Proposition I.6",
    ],
    trivial="2*L*sqrt(2*k) + L/beta",
    notes=[
        "The activation is L·tanh(mz)/m, and the input is uniform on some points of the unit "
        "sphere, so that a sample of any size is drawn exactly, as counts.",
        "The supremum is climbed to on real networks, and so is bounded only from below. The "
        "climb may leave Assumption E.1(c), which enlarges the class.",
    ],
)


_FEW_TASKS = 4
_SAMPLES = bk.sweep(10, 10**9, levels=5, base=1000, reach=10**16)
_SHARED: dict[str, Any] = {
    "mu": "4*L*m/sqrt(27)",
    "trials": 10,
    "block": 5,
}


@lemma_e_6.experiment(
    n_S=_SAMPLES,
    T=bk.sweep(1, 256, levels=5, base=4),
    k=bk.sweep(1, 32, levels=6, base=2),
    d=bk.sweep(2, 128, levels=5, base=6),
    beta=bk.sweep(1, 10**8, levels=5, base=10**8, reach=10**16),
    L=bk.sweep(1e-6, 1e6, levels=3, base=1),
    m=1,
    points=64,
    rays=[{"T": 1, "k": 1}, {"n_S": 2, "beta": 1}],
    memory="1000*T*k*(points + d)",
    cost="T*k*(points + 8*d)",
    **_SHARED,
)
def climbed_supremum(
    n_S: int,
    T: int,
    k: int,
    d: int,
    beta: float,
    points: int,
    L: float,
    m: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """The best fit to random signs that ascent finds, over the start and every adaptation."""
    support = unit_rows(rng.standard_normal((points, d)))
    A = unit_rows(rng.standard_normal((trials, 1, k, d)))
    signs = signed_shares(n_S, (trials, T, points), rng)
    return L / m * source_supremum(signs, A, beta, m * support)


@lemma_e_6.experiment(
    n_S=_SAMPLES,
    T=bk.sweep(1, 10**16, levels=9, base=10**16),
    k=bk.sweep(1, 128, levels=8, base=2),
    beta=bk.sweep(1, 10**16, levels=9, base=10**16),
    L=bk.sweep(1e-6, 1e6, base=1),
    m=bk.sweep(1e-3, 1, base=1, toward="down"),
    rays=[],
    cost="k + 30",
    **_SHARED,
)
def fixed_start(
    n_S: int, k: int, beta: float, L: float, m: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """Only the adaptations climb. The mean is then the same for any T, so a few tasks serve."""
    support = unit_rows(rng.standard_normal((16, 4)))
    A = unit_rows(rng.standard_normal((trials, 1, k, 4)))
    signs = signed_shares(n_S, (trials, _FEW_TASKS, len(support)), rng)
    return L / m * source_supremum(signs, A, beta, m * support, start_steps=(0,))


@lemma_e_6.experiment(
    m=bk.sweep(100, 10**10, levels=9, base=10**10),
    T=bk.sweep(1, 10**12, base=1),
    L=bk.sweep(1e-24, 1e24, base=1),
    samples_an_input=bk.sweep(1e4, 1e12, levels=5, base=1e4),
    n_S="samples_an_input*m^2",
    k=1,
    beta=1e48,
    grid=False,
    rays=[],
    cost="1",
    **_SHARED,
)
def sharp_activation(
    n_S: float, T: float, L: float, m: float, *, trials: int, rng: np.random.Generator
) -> np.ndarray:
    """One neuron, as β grows, on the m² inputs (1, e_j)/√2, where the start matters most.

    The start turns the activation's slope off at the inputs whose signs, over all tasks, add up
    to less than 0. A task's signed sums over those inputs and over the rest are nearly normal.
    The rare further inputs that Assumption E.1(c) asks for are left out.
    """
    lean = m / math.sqrt(2 * math.pi * T) * np.array([1, -1])
    spread = math.sqrt((1 - 2 / (math.pi * T)) / 2)
    on, off = (lean + spread * rng.standard_normal((trials, _FEW_TASKS, 2))).transpose(2, 0, 1)
    active = math.tanh(1)
    slope = 1 - active**2
    hidden = np.sqrt((on + slope * off) ** 2 + (1 + slope**2) / 2)
    head = math.sqrt(2) * active * np.abs(off) / m
    return L * (hidden + head).mean(axis=-1) / math.sqrt(n_S)
