"""Theorem 5.1: the excess risk of fine-tuning a two-layer network."""

from typing import Any

import numpy as np

import boundkit as bk

from ..citation import cite
from ..linear.model import unit_rows
from . import setting, tasks
from .derivations import derive_theorem
from .network import TANH
from .rates import full_bound, network_bound
from .tasks import (
    Samples,
    Truth,
    balanced_condition,
    balanced_points,
    input_points,
    kinked_condition,
    true_condition,
    true_start,
)
from .training import least_risk, proof_step, smooth_step, train_source, train_target

_MOST_STEPS = 300

theorem_5_1 = bk.Claim(
    "theorem-5.1",
    title="Excess risk of fine-tuning a two-layer network",
    source=cite("Theorem 5.1"),
    quantity=r"\mathbb{E}_{f^* \sim \rho} \min_t"
    r" \mathcal{L}^{\mathrm{ex}}(f^\gamma_{\theta_t}, f^*)",
    at_most=network_bound,
    probability="1 - delta",
    hypotheses={
        "source samples": "n_S >= n_T",
        "diverse tasks": "T >= 3*k",
        "source scale": "beta >= 1",
        "confidence": "delta < 1",
    },
    assumes=[setting.SMOOTH, setting.START, setting.DIVERSE],
    uses=["theorem-4.1", "assumption-E.1", *(f"lemma-E.{number}" for number in range(3, 8))],
    leans_on=[
        setting.REPAIRED_START,
        setting.RECONSTRUCTED,
        "the rate is legible only in fragments, and is completed from its proof",
    ],
    trivial="risk_0",
    rates={"r_full": full_bound},
    headline=True,
    notes=[
        tasks.NOTE,
        "Both stages are run. Source training finds a local minimum from a random start. κ is "
        "that of the true start, and is not enforced on the learned one.",
        "risk_0 is the excess risk of the first iterate, which predicts 0. κ is 500 or more, "
        "so the rate beats it only beyond a million target samples.",
        "The risk comes near the rate only where κ is small, which takes a sharper activation "
        "and inputs chosen for it: that is the experiment 'well-conditioned'.",
        "The printed rate has no 1/δ and no log(n_S·T). r_full is what "
        "the proof gives with nothing absorbed: try it with --bound r_full.",
    ],
)
derive_theorem(theorem_5_1)


def both_stages(
    n_S: int,
    n_T: int,
    T: int,
    T_PGD: int,
    d: int,
    k: int,
    beta: float,
    gamma: float,
    kappa: float,
    s: float,
    step: str,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Train the start on the source tasks, then descend on each of several targets."""
    if step not in ("proof", "smooth"):
        raise bk.BoundkitError(f"'step' is 'proof' or 'smooth', not {step!r}.")
    points, truth = input_points(d, k), Truth.draw(d, k, trials, rng)
    source = Samples.draw(points, truth.outputs(truth.source_tasks(T), beta), n_S, s, rng)
    guess = unit_rows(rng.standard_normal((trials, 1, k, d)))
    A, _ = train_source(source, guess, beta=beta, tolerance=1e-3 / n_S)

    targets = truth.outputs(truth.draw_targets(rng), beta)
    sample = Samples.draw(points, targets, n_T, s, rng)
    length = (
        proof_step(k=k, beta=beta, gamma=gamma, kappa=kappa, s=s, T_PGD=T_PGD, **TANH)
        if step == "proof"
        else smooth_step(A, points)
    )
    path = train_target(sample, A, gamma=gamma, kappa=kappa, steps=T_PGD, step=length)
    return least_risk(path, Samples.population(points, targets))


_SHARED: dict[str, Any] = {
    **TANH,
    "n_S": "n",
    "n_T": "n",
    "d": 3,
    "T": "4*k",
    "s": 0.5,
    "kappa": true_condition,
    "gamma": "kappa*beta*sqrt(n_T)",  # large enough to absorb every term in 1/γ
    "nu_0": "4*k*floor(T/(4*k))/T",
    "delta": 0.25,
    "trials": 20,
    "block": 20,
    "memory": "20000*(T + 4)*k^2*(d + 1)",
}

theorem_5_1.experiment(
    name="small-samples",
    n=bk.sweep(16, 1024, levels=5),
    k=2,
    beta=30,
    T_PGD="n_T",
    step="proof",
    **_SHARED,
)(both_stages)

# The theorem asks only for some setting of the training parameters. The proof's needs n_T steps,
# but squared loss is smooth, and with longer steps a multiple of κ·log n_T is enough.
_LONG_STEPS = _SHARED | {"k": 1, "T_PGD": "kappa*log(n_T)/3", "step": "smooth"}

theorem_5_1.experiment(
    name="large-samples", n=bk.sweep(10**4, 10**10, levels=5), beta="sqrt(n)", **_LONG_STEPS
)(both_stages)
theorem_5_1.experiment(
    name="source-scale", beta=bk.sweep(1, 1000, levels=4), n=10**8, **_LONG_STEPS
)(both_stages)


@theorem_5_1.experiment(
    **_SHARED | {"k": bk.sweep(1, 8, levels=5), "d": "k + 1", "n": 30, "beta": 30, "T_PGD": "n_T"}
)
def widths(
    n_T: int,
    d: int,
    k: int,
    beta: float,
    gamma: float,
    kappa: float,
    s: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Wider networks, from the true start. κ grows fast with k, so the rate is far off."""
    points, truth = input_points(d, k), Truth.draw(d, k, trials, rng)
    targets = truth.outputs(truth.draw_targets(rng), beta)
    step = proof_step(k=k, beta=beta, gamma=gamma, kappa=kappa, s=s, T_PGD=n_T, **TANH)
    sample = Samples.draw(points, targets, n_T, s, rng)
    path = train_target(sample, true_start(d, k), gamma=gamma, kappa=kappa, steps=n_T, step=step)
    return least_risk(path, Samples.population(points, targets))


_BALANCED: dict[str, Any] = {
    "mu": "4*L*m/sqrt(27)",
    "gamma": "kappa*m*beta*sqrt(n_T)",
    "T_PGD": "n_T",
    "k": 1,
    "s": 0.5,
    "nu_0": "4*floor(T/4)/T",
    "grid": False,
}


@theorem_5_1.experiment(
    name="at-the-kink",
    kappa=kinked_condition,
    m=bk.sweep(100, 10**6),
    beta="m",
    kinked=True,
    n_T=1e48,
    n_S=1e48,
    T=4,
    L=1,
    delta=0.25,
    trials=20,
    block=20,
    **_BALANCED,
)
@theorem_5_1.experiment(
    name="every-term",
    n_T=bk.sweep(10**6, 10**16, levels=6, base=10**16),
    n_S=bk.sweep(10**6, 10**16, levels=5, base=10**16),
    beta=bk.sweep(1, 10**8, levels=9, base=10**8),
    T=bk.sweep(4, 40, levels=4, base=4),
    L=bk.sweep(1, 10**8, levels=5, base=1),
    m=3,
    kappa=balanced_condition,
    delta=0.25,
    trials=20,
    block=20,
    cost="T + 30",
    **_BALANCED,
)
@theorem_5_1.experiment(
    n_T=bk.sweep(1, 10**12, levels=7, base=10**4, reach=10**16),
    m=bk.sweep(3, 300, levels=3, base=3),
    L=bk.sweep(1, 10**4, levels=3, base=1),
    delta=bk.sweep(0.01, 0.25, levels=4, base=0.25),
    kappa=balanced_condition,
    n_S=10**16,
    beta=10**12,
    T=4,
    trials=20,
    block=20,
    rays=[{"n_T": 4, "m": 1}],  # the proof's steps need n_T ~ m⁴ to take effect
    cost="1",
    **_BALANCED,
)
def well_conditioned(
    n_S: int,
    n_T: int,
    T: int,
    beta: float,
    gamma: float,
    kappa: float,
    L: float,
    m: float,
    mu: float,
    s: float,
    kinked: bool = False,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """One neuron L·tanh(mz)/m on inputs that make κ about 10, with the proof's own step.

    Inputs at the kink raise κ, but there the linearisation error keeps pace with μ/β.
    Source training begins at the truth, so that it ends near the global minimum.
    """
    points, unit, truth = balanced_points(m, kinked), L / m, Truth.draw(2, 1, trials, rng)
    sources = truth.source_tasks(T)
    source = Samples.draw(points, truth.outputs(sources, beta, points), n_S, s / unit, rng)
    start = np.broadcast_to(true_start(2, 1), (trials, 1, 1, 2))
    noise = (s / unit) ** 2 / n_S  # in the loss: smaller gains only fit it
    A, _ = train_source(source, start, beta=beta, tolerance=noise, adaptation=sources)
    targets = truth.outputs(truth.draw_targets(rng), beta, points)
    sample = Samples.draw(points, targets, n_T, s / unit, rng)
    step = proof_step(k=1, beta=beta, gamma=gamma, kappa=kappa, s=s, T_PGD=n_T, L=L, mu=mu)
    # Short steps trace a gradient flow, and so do fewer, longer ones. Stopping early can only
    # raise the least risk.
    flow, steps = step * unit**2 * n_T, min(n_T, _MOST_STEPS)
    length = min(flow / steps, smooth_step(A, points))
    path = train_target(sample, A, gamma=gamma, kappa=kappa, steps=steps, step=length)
    return least_risk(path, Samples.population(points, targets), unit)
