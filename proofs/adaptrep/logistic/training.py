"""AdaptRep's two stages for logistic regression, on a batch of trials."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..balls import into_ball, into_frobenius_ball, polar
from .inputs import Inputs, Samples

MOST_SWEEPS = 300
MOST_STEPS = 128


class Loss(Protocol):
    """What descent needs of a batch of samples."""

    @property
    def batch(self) -> tuple[int, ...]: ...

    def gradient(self, theta: np.ndarray) -> np.ndarray: ...


def _slowdown(kappa: float) -> int:
    """A weak direction of the inputs takes about κ times as many steps."""
    return math.ceil(kappa / 2)


def train_source(
    samples: Samples, *, k: int, n: int, r: float, delta_0: float, kappa: float = 1.0
) -> tuple[np.ndarray, np.ndarray]:
    """A local minimum of the source loss: the spans B₀ (trials, d, k), and the tasks' predictors.

    It starts from the leading directions of X'(y - 1/2), and takes projected gradient steps in
    turn on the weights w_t, on the shifts Δ_t and on B. The loss's curvature is about 1/4 at most,
    which sets the steps. It stops when a sweep moves the predictors by far less than 1/√n.
    """
    moments = -samples.gradient(np.zeros((*samples.batch, samples.points.shape[-1])))
    span = np.linalg.svd(moments, full_matrices=False).Vh[:, :k].mT
    weights = into_ball(4 * moments @ span, r)
    shifts = np.zeros((*moments.shape, k))

    def predictors() -> np.ndarray:
        return weights @ span.mT + np.einsum("...dk,...k->...d", shifts, weights)

    after = predictors()
    for _ in range(MOST_SWEEPS * _slowdown(kappa)):
        before = after
        slope = np.einsum("...d,...dk->...k", samples.gradient(before), span[:, None] + shifts)
        weights = into_ball(weights - 4 / (1 + delta_0) ** 2 * slope, r)
        slopes = samples.gradient(predictors())[..., None] * weights[..., None, :]
        shifts = into_frobenius_ball(shifts - 4 / r**2 * slopes, delta_0)
        span = _turned(span, 4 * samples.gradient(predictors()).mT @ weights, weights.mT @ weights)
        after = predictors()
        if n * np.square(after - before).mean() < 1e-4:
            break
    return span, after


def _turned(span: np.ndarray, slope: np.ndarray, usage: np.ndarray) -> np.ndarray:
    """A step on B. A column that the tasks use little takes a longer one, out of the span."""
    within = span @ (span.mT @ slope)
    bend = np.linalg.norm(slope, axis=(1, 2), keepdims=True)  # that orthonormality adds
    whole = np.trace(usage, axis1=1, axis2=2)[:, None, None] + bend + np.finfo(float).tiny
    damped = usage + (bend + 1e-12 * whole) * np.eye(span.shape[-1])
    return polar(span - within / whole - np.linalg.solve(damped, (slope - within).mT).mT)


@dataclass(frozen=True)
class Schedule:
    """The target stage's settings. Steps act on βΔ and βw, so they are β² times the paper's η."""

    beta: float
    steps: int
    step: float
    head: float  # the radius of βw
    offset: float  # the radius of βΔ

    def shortened(self, kappa: float = 1.0) -> "Schedule":
        """The same descent in fewer, longer steps, none too long to be stable.

        Small steps trace a gradient flow, and so do these. Where they cannot cover its whole
        length they stop early, which can only raise the least risk along the way.
        """
        stretch = sum(
            (math.sqrt(2) + radius / self.beta) ** 2 for radius in (self.head, self.offset)
        )
        flow, longest = self.step * self.steps, max(self.step, 6 / stretch)
        steps = min(max(math.ceil(flow / longest), MOST_STEPS), MOST_STEPS * _slowdown(kappa))
        if self.steps <= steps:
            return self
        return Schedule(self.beta, steps, min(flow / steps, longest), self.head, self.offset)


def prescribed(inputs: Inputs, *, r: float, delta_0: float, delta: float, n_T: float) -> Schedule:
    """β and T_PGD as in Theorem F.1, with β raised as Lemma F.3 needs, and the step of D.3."""
    head, trace = r * math.sqrt(inputs.kappa), inputs.trace
    R2 = head**2 + delta_0**2
    beta = max(R2 * max(1, delta * math.sqrt(n_T * trace)), head)
    steps = math.ceil(R2 * trace * delta**2 * n_T)
    step = beta * math.sqrt(R2 / ((4 * beta**2 + R2) * trace * steps))
    return Schedule(beta, steps, step, head, delta_0)


def train_target(samples: Loss, span: np.ndarray, schedule: Schedule) -> Iterator[np.ndarray]:
    """Projected gradient descent on β([B₀, B₀] + Δ)([w₀, -w₀] + w). Yields each predictor."""
    batch, (d, k) = samples.batch, span.shape[-2:]
    doubled = np.concatenate([span, span], axis=-1)
    start = np.repeat([1, -1], k) / math.sqrt(k)
    shift, head = np.zeros((*batch, d, 2 * k)), np.zeros((*batch, 2 * k))
    for _ in range(schedule.steps + 1):
        weights = start + head / schedule.beta
        theta = head @ doubled.mT + np.einsum("...dk,...k->...d", shift, weights)
        yield theta
        move = schedule.step * samples.gradient(theta)
        pull = move @ doubled + np.einsum("...d,...dk->...k", move, shift) / schedule.beta
        head = into_ball(head - pull, schedule.head)
        push = np.einsum("...d,...k->...dk", move, weights)
        shift = into_frobenius_ball(shift - push, schedule.offset)
