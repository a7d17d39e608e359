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
from .sharp_activations import measure_each_term
from .tasks import Samples, Truth, input_points, true_condition, true_start
from .training import least_risk, proof_step, smooth_step, train_source, train_target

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


measure_each_term(theorem_5_1)
