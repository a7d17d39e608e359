"""Inputs, ground truths and samples for two-layer networks, a batch of trials at a time."""

import functools
from dataclasses import dataclass

import numpy as np

import boundkit as bk

from ..balls import polar
from ..linear.model import unit_rows
from .network import Network, condition

NOTE = (
    "The activation is tanh, and the input is uniform on a fixed set of points of the unit sphere, "
    "three for each distinct feature. So a sample of any size is drawn exactly, as counts, and "
    "population risks are finite sums."
)

_MOST_COUNTED = 10**18  # NumPy counts in 64 bits


@functools.cache
def input_points(d: int, k: int) -> np.ndarray:
    """The support of the input. It is part of the instance, so no seed changes it."""
    return unit_rows(np.random.default_rng(0).standard_normal((3 * k * (d + 1), d)))


def true_start(d: int, k: int) -> np.ndarray:
    """Orthonormal neurons. On the sphere, their features are independent only from d = 2 on."""
    if d < max(k, 2):
        raise bk.BoundkitError(f"These networks need d ≥ k and d ≥ 2, but d = {d} and k = {k}.")
    return np.eye(k, d)


def true_condition(d: int, k: int) -> float:
    return condition(true_start(d, k), input_points(d, k))


@dataclass(frozen=True)
class Truth:
    """Tasks are networks at scale β, with the true start and the adaptation [Σ_i z_i·Δ*_i | w]."""

    directions: np.ndarray  # (trials, k, 2k, d): the Δ*_i, orthonormal in Frobenius norm

    @classmethod
    def draw(cls, d: int, k: int, trials: int, rng: np.random.Generator) -> "Truth":
        frame = np.linalg.qr(rng.standard_normal((trials, 2 * k * d, k))).Q
        return cls(frame.mT.reshape(trials, k, 2 * k, d))

    def source_tasks(self, T: int) -> np.ndarray:
        """(w, z) cycles through signed axes, which meets Assumption E.2 from T = 3k on."""
        k = self.directions.shape[1]
        return self._cycle(np.eye(2 * k)[None], np.eye(k)[None], T)

    def draw_targets(self, rng: np.random.Generator) -> np.ndarray:
        """4k targets, in each of which w and z are independent and uniform on their spheres.

        They cycle through random axes, so that together they have exactly ρ's second moments.
        """
        trials, k = self.directions.shape[:2]
        w, z = (polar(rng.standard_normal((trials, size, size))) for size in (2 * k, k))
        return self._cycle(w, z, 4 * k)

    def outputs(
        self, adaptations: np.ndarray, beta: float, points: np.ndarray | None = None
    ) -> np.ndarray:
        """The tasks' values on the input's support, as (trials, tasks, m)."""
        _, k, _, d = self.directions.shape
        points = input_points(d, k) if points is None else points
        return Network(true_start(d, k), adaptations, beta, points).outputs

    def _cycle(self, w_axes: np.ndarray, z_axes: np.ndarray, count: int) -> np.ndarray:
        trials, k, _, d = self.directions.shape
        index = np.arange(count)
        z = (-1.0) ** (index // (2 * k))[:, None] * z_axes[:, index % k]
        hidden = (z @ self.directions.reshape(trials, k, -1)).reshape(trials, count, 2 * k, d)
        head = np.broadcast_to(w_axes[:, index % (2 * k)], hidden.shape[:-1])
        return np.concatenate([hidden, head[..., None]], axis=-1)


@dataclass(frozen=True)
class Samples:
    """What the squared loss needs to know of a batch of samples."""

    points: np.ndarray  # (m, d)
    shares: np.ndarray  # (..., m): how much of a sample lies at each point
    labels: np.ndarray  # (..., m): the mean label there

    @classmethod
    def draw(
        cls, points: np.ndarray, truth: np.ndarray, n: int, s: float, rng: np.random.Generator
    ) -> "Samples":
        """n inputs for each task, labelled with its value plus noise of ±s."""
        counts, signs = _counts_and_signs(n, truth.shape, rng)
        return cls(points, counts / n, truth + s * signs / np.maximum(counts, 1))

    @classmethod
    def population(cls, points: np.ndarray, truth: np.ndarray) -> "Samples":
        """Its loss is the excess risk."""
        return cls(points, np.full(truth.shape, 1 / len(points)), truth)

    def loss(self, outputs: np.ndarray) -> np.ndarray:
        """The mean squared error, less the labels' spread at each point, which no fit changes."""
        return np.vecdot(self.shares, (outputs - self.labels) ** 2)

    def slopes(self, outputs: np.ndarray) -> np.ndarray:
        return 2 * self.shares * (outputs - self.labels)


def signed_shares(n: int, shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
    """Σ_i e_i·f(x_i)/n, for n inputs with random signs e, is this array times f on the support."""
    return _counts_and_signs(n, shape, rng)[1] / n


def _counts_and_signs(
    n: int, shape: tuple[int, ...], rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    if n > _MOST_COUNTED:  # the normal law, which at this size errs by 1e-9
        counts = np.full(shape, n / shape[-1])
        return counts, np.sqrt(counts) * rng.standard_normal(shape)
    counts = rng.multinomial(n, np.full(shape[-1], 1 / shape[-1]), size=shape[:-1])
    return counts, 2 * rng.binomial(counts, 0.5) - counts
