"""Two input distributions that meet Assumption F.1, and logistic samples from them.

Arrays of coefficients are (trials, tasks, d) throughout, and Σ is diagonal.
"""

import itertools
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

import boundkit as bk

# What the rates need to know of either distribution, as parameters of an experiment.
SPECTRUM = {"rho": 1, "lambda_max": 1, "tr_Sigma": "d*(1 + 1/kappa)/2"}
# The same, with the inputs multiplied by √λ_max.
ANY_SPECTRUM = {
    "rho": 1,
    "lambda_max": bk.sweep(1e-6, 1e6, levels=3),
    "tr_Sigma": "lambda_max*d*(1 + 1/kappa)/2",
}

# The trapezoid rule for |Z|. It gives sigmoid'(aZ) five digits or more up to a = 6.
_Z = np.arange(0, 7.1, 0.25)
_DENSITY = np.where(_Z > 0, 2, 1) * np.exp(-(_Z**2) / 2) * 0.25 / np.sqrt(2 * np.pi)


@dataclass(frozen=True)
class Samples:
    """Samples as weighted points."""

    points: np.ndarray  # (..., m, d)
    shares: np.ndarray  # (..., m): how much of a sample lies at each point
    ones: np.ndarray  # (..., m): how much lies there with the label 1

    @property
    def batch(self) -> tuple[int, ...]:
        return self.ones.shape[:-1]

    def loss(self, theta: np.ndarray) -> np.ndarray:
        logits = _logits(self.points, theta)
        return np.sum(self.shares * np.logaddexp(0, logits) - self.ones * logits, axis=-1)

    def gradient(self, theta: np.ndarray) -> np.ndarray:
        errors = self.shares * expit(_logits(self.points, theta)) - self.ones
        return _logits(self.points.mT, errors)


@dataclass(frozen=True)
class Inputs(ABC):
    """Centred inputs with uncorrelated coordinates, whose variances fall from 1 to 1/κ."""

    d: int
    kappa: float = 1.0
    rho: float = 1.0

    @cached_property
    def spectrum(self) -> np.ndarray:
        return np.linspace(1, 1 / self.kappa, self.d)

    @property
    def trace(self) -> float:
        return self.d * (1 + 1 / self.kappa) / 2

    @abstractmethod
    def sample(self, tasks: np.ndarray, n: int, rng: np.random.Generator) -> Samples:
        """n labelled inputs for each task."""

    @abstractmethod
    def excess_risk(self, theta: np.ndarray, tasks: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def moment(self, theta: np.ndarray) -> np.ndarray:
        """E[sigmoid(θ·x) x]. The excess risk's gradient is its value at θ less that at θ*."""

    @abstractmethod
    def curvature(self, m: float) -> float:
        """A q with excess risk ≥ q·|θ - θ*|², when both have length at most m, all in Σ's norm."""


class Gaussian(Inputs):
    """Sub-Gaussian for any ρ ≥ 1. Samples are drawn one by one, and risks found by quadrature."""

    def sample(self, tasks: np.ndarray, n: int, rng: np.random.Generator) -> Samples:
        points = rng.standard_normal((*tasks.shape[:-1], n, self.d)) * np.sqrt(self.spectrum)
        labels = rng.random(points.shape[:-1]) < expit(_logits(points, tasks))
        return Samples(points, np.array(1 / n), labels / n)

    def signed_means(self, n: int, count: int, rng: np.random.Generator) -> np.ndarray:
        """X'e/n for `count` samples X with random signs e."""
        return rng.standard_normal((count, self.d)) * np.sqrt(self.spectrum / n)

    def excess_risk(self, theta: np.ndarray, tasks: np.ndarray) -> np.ndarray:
        return bk.estimators.logistic_excess_risk(theta, tasks, covariance=self.spectrum)

    def moment(self, theta: np.ndarray) -> np.ndarray:
        length = np.sqrt(theta**2 @ self.spectrum)[..., None]
        return (_slope(length * _Z) @ _DENSITY)[..., None] * self.spectrum * theta  # by Stein

    def curvature(self, m: float) -> float:
        return float(_slope(m * _Z) * _Z**2 @ _DENSITY / 2)


class Cube(Inputs):
    """Random signs times ρ with probability 1/ρ², and else 0. A sample is a table of counts."""

    @cached_property
    def points(self) -> np.ndarray:
        """Half the corners: the loss is the same at (x, y) and (-x, 1 - y)."""
        signs = np.array([(1, *rest) for rest in itertools.product((1, -1), repeat=self.d - 1)])
        return self.rho * signs * np.sqrt(self.spectrum)

    def sample(self, tasks: np.ndarray, n: int, rng: np.random.Generator) -> Samples:
        """Inputs at 0 are left out, since no predictor changes their loss."""
        even = np.full(len(self.points), 1 / len(self.points))
        counts = rng.multinomial(rng.binomial(n, self.rho**-2, tasks.shape[:-1]), even)
        ones = rng.binomial(counts, expit(_logits(self.points, tasks)))
        return Samples(self.points, counts / n, ones / n)

    def excess_risk(self, theta: np.ndarray, tasks: np.ndarray) -> np.ndarray:
        return bk.estimators.logistic_excess_risk(theta, tasks, inputs=self.points) / self.rho**2

    def moment(self, theta: np.ndarray) -> np.ndarray:
        total = (expit(_logits(self.points, theta)) - 0.5) @ self.points
        return total / (len(self.points) * self.rho**2)

    def curvature(self, m: float) -> float:
        return float(_slope(self.rho * m * np.sqrt(self.d)) / 2)


def least_curvature(
    family: type[Inputs], d: int, r: float, delta_0: float, lambda_max: float, rho: float
) -> float:
    """The q of the repaired rates."""
    return family(d, rho=rho).curvature(r * (1 + delta_0) * lambda_max**0.5)


def _logits(points: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return theta @ points.T if points.ndim == 2 else (points @ theta[..., None])[..., 0]


def _slope(logits: np.ndarray) -> np.ndarray:
    """sigmoid'."""
    return 0.5 / (1 + np.cosh(logits))
