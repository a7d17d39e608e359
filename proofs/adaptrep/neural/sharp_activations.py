"""Experiments on Theorem 5.1 with the activation L·tanh(mz)/m, where its terms are attained."""

import functools
from typing import Any

import numpy as np

import boundkit as bk

from ..linear.model import unit_rows
from .network import Network, condition, features
from .tasks import Samples, Truth, true_start
from .training import least_risk, proof_step, smooth_step, train_source, train_target

_MOST_STEPS = 300
_NEAR_ZERO = [[0.5, 0.1], [0.7, -0.1], [0.1, 0.6], [0.2, -0.6]]
_STEEPEST_BEND = 0.66  # of tanh
_BALANCED: dict[str, Any] = {
    "mu": "4*L*m/sqrt(27)",
    "gamma": "kappa*m*beta*sqrt(n_T)",
    "T_PGD": "n_T",
    "k": 1,
    "s": 0.5,
    "nu_0": "4*floor(T/4)/T",
    "grid": False,
    "trials": 60,
    "block": 60,
}


def measure_each_term(theorem: bk.Claim) -> None:
    theorem.experiment(
        n_T=bk.sweep(1, 10**12, levels=7, base=10**4, reach=10**16),
        m=bk.sweep(3, 300, levels=3, base=3),
        L=bk.sweep(1, 10**4, levels=3, base=1),
        delta=bk.sweep(0.01, 0.25, levels=4, base=0.25),
        kappa=balanced_condition,
        n_S=10**16,
        beta=10**12,
        T=4,
        rays=[{"n_T": 4, "m": 1}],  # the proof's steps need n_T ~ m⁴ to take effect
        cost="1",
        **_BALANCED,
    )(well_conditioned)
    theorem.experiment(
        name="every-term",
        n_T=bk.sweep(10**6, 10**16, levels=6, base=10**16),
        n_S=bk.sweep(10**6, 10**16, levels=5, base=10**16),
        beta=bk.sweep(1, 10**8, levels=9, base=10**8),
        T=bk.sweep(4, 40, levels=4, base=4),
        L=bk.sweep(1, 10**8, levels=5, base=1),
        m=3,
        kappa=balanced_condition,
        delta=0.25,
        cost="T + 30",
        **_BALANCED,
    )(well_conditioned)
    theorem.experiment(
        name="at-the-kink",
        kappa=kinked_condition,
        m=bk.sweep(100, 10**6),
        beta="m",
        kinked=True,
        n_T=1e48,
        n_S=1e48,
        T=4,
        L=bk.sweep(1, 10**4, levels=3, base=1),
        delta=0.25,
        **_BALANCED,
    )(well_conditioned)
    theorem.experiment(
        m=1e6,
        beta="m/sqrt(k)",
        kappa=fan_condition,
        n_T=1e96,
        n_S=1e96,
        T="4*k",
        L=1,
        delta=0.25,
        **_BALANCED | {"k": bk.sweep(2, 100), "trials": 10, "block": 5},
    )(many_bends)


def balanced_points(m: float, kinked: bool = False) -> np.ndarray:
    """Six inputs in the unit disc, times m, on which one neuron's features have κ near 10.

    The activation tanh(mz)/m on x is tanh on mx, up to the factor 1/m. `kinked` adds three long
    inputs at which the true neuron is at 0, where the activation bends.
    """
    at_kink = [[0, m], [0, 0.5 * m], [0, 0.2 * m]] if kinked else []
    return np.array([[m, 0], [0.9 * m, 0.4 * m], *_NEAR_ZERO, *at_kink])


def balanced_condition(m: float) -> float:
    return condition(true_start(2, 1), balanced_points(m))


def kinked_condition(m: float) -> float:
    return condition(true_start(2, 1), balanced_points(m, kinked=True))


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
    """One neuron L·tanh(mz)/m on a few chosen inputs, with the proof's own step.

    They make κ about 10. `kinked` adds some that raise it, but at which the linearisation error
    keeps pace with μ/β. Source training begins at the truth, to end near the global minimum.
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


@functools.cache
def fan(m: float, k: int) -> tuple[np.ndarray, np.ndarray]:
    """k neurons fanned out in a plane, and inputs times m.

    The long inputs lie along the third axis, with every neuron near its bend. Each neuron also
    has short ones at which all others are saturated, and these keep κ finite.
    """
    angles = np.linspace(-0.5, 0.5, k)
    neurons = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(k)])
    around = unit_rows(np.random.default_rng(0).standard_normal((6, 1, 3)))
    short = around + 3 * k * np.cross(neurons, [0, 0, 1])
    long = np.linspace([_STEEPEST_BEND, 0, -0.9 * m], [_STEEPEST_BEND, 0, 0.9 * m], 6 * k)
    return neurons, np.vstack([long, *short])


@functools.cache
def fan_condition(m: float, k: int) -> float:
    return condition(*fan(m, k))


@functools.cache
def _reachable(m: float, k: int) -> np.ndarray:
    """An orthonormal basis of what the target stage can output as γ grows."""
    return np.linalg.qr(features(*fan(m, k))[:, : 4 * k]).Q  # the other half repeats these


def many_bends(
    k: int, m: float, L: float, beta: float, *, trials: int, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """With unlimited data and the true start, what is left is the error of linearising.

    Each adaptation moves k neurons over their bends at once, and their errors add up.
    """
    (neurons, points), basis = fan(m, k), _reachable(m, k)
    adaptations = np.zeros((trials, 2 * k, 4))
    adaptations[:, :k, 2] = unit_rows(rng.standard_normal((trials, k)))
    adaptations[..., 3] = unit_rows(rng.standard_normal((trials, 2 * k)))
    targets = Network(neurons, adaptations, beta, points).outputs
    errors = {"value": targets - targets @ basis @ basis.T, "risk_0": targets}
    return {name: np.square(L / m * error).mean(axis=-1) for name, error in errors.items()}
