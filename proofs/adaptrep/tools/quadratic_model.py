"""Appendix H's setting, on a model whose constants are known exactly.

The predictions are g_θ(x_i) = a_i·θ + θ'H_iθ/2, and Θ is the ball of radius D. The lemmas have the
model as premises, and long runs of descent have it in NumPy.
"""

import math
from dataclasses import dataclass

import numpy as np

ASSUMPTIONS = [
    "Assumption H.1: the root mean square of the predictions' Hessians is at most β on Θ, and "
    "that of their gradients at most L",
    "Assumption H.2: the loss is convex and (α/√n)-Lipschitz in the vector of predictions",
    "Θ is convex, contains 0 and has radius at most D",
]
GRADIENT_AT_ORIGIN = "Assumption H.1 takes the gradient at θ = 0, as the proof of Lemma H.2 does"
MODEL_NOTE = (
    "The predictions are quadratic in θ, so that β and L are known exactly. The constraint set is "
    "a ball, and the loss of a residual r is √(s² + r²), which is |r| in the limit."
)

MODEL = [
    r"a_1, \dots, a_n \in \mathbb{R}^p",
    r"H_1, \dots, H_n \in \mathbb{R}^{p \times p} symmetric",
    r"y_1, \dots, y_n \in \mathbb{R}",
    r"\alpha, D, s > 0",
    r"L = \sqrt{\frac{1}{n} \sum_{i=1}^n \|a_i\|^2}",
    r"\beta = \sqrt{\frac{1}{n} \sum_{i=1}^n \|H_i\|_2^2}",
    r"r_i(u) = \langle a_i + H_i u / 2, u \rangle - y_i",
    r"F(u) = \frac{\alpha}{n} \sum_{i=1}^n \sqrt{s^2 + r_i(u)^2}",
    r"\nabla F(u) = \frac{\alpha}{n} \sum_{i=1}^n"
    r" \frac{r_i(u)}{\sqrt{s^2 + r_i(u)^2}} (a_i + H_i u)",
]
IN_THETA = [r"\theta \in \mathbb{R}^p", r"\|\theta\| \le D"]
# A few steps of projected gradient descent from 0, with Theorem H.1's step size.
DESCENT = [
    *IN_THETA,
    r"1 \le T_{\mathrm{PGD}} \le 8",
    r"\eta = \frac{D}{\alpha \sqrt{(L^2 + \beta^2 D^2) T_{\mathrm{PGD}}}}",
    r"\Pi(u) = \frac{D}{\max(\|u\|, D)} u",
    r"x_t \in \mathbb{R}^p",
    "x_1 = 0",
    r"x_{t+1} = \Pi(x_t - \eta \nabla F(x_t))",
]
BEST_ITERATE = r"\min_{1 \le t \le T_{\mathrm{PGD}}} \bigl( F(x_t) - F(\theta) \bigr)"


@dataclass(frozen=True)
class QuadraticModel:
    """Under the absolute loss. Leading axes of the arrays, if any, hold a batch of models."""

    a: np.ndarray  # (..., n, p)
    H: np.ndarray  # (..., n, p, p)
    y: np.ndarray  # (..., n)
    alpha: float = 1.0

    @property
    def L(self) -> np.ndarray:
        return np.sqrt(np.vecdot(self.a, self.a).mean(axis=-1))

    @property
    def beta(self) -> np.ndarray:
        return np.sqrt((np.linalg.eigvalsh(self.H) ** 2).max(axis=-1).mean(axis=-1))

    def predict(self, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The n predictions, and their gradients as rows."""
        theta = theta[..., None, :]
        bend = np.vecdot(self.H, theta[..., None, :])
        return np.vecdot(self.a + bend / 2, theta), self.a + bend

    def risk(self, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """F(θ) − F(0), and ∇F(θ)."""
        y, weight = self.y, self.alpha / self.y.shape[-1]
        z, gradients = self.predict(theta)
        change = np.maximum(z - (y + abs(y)), (y - abs(y)) - z)  # |z - y| - |y|, for far labels too
        gradient = np.vecdot(gradients.mT, np.sign(z - y)[..., None, :])
        return weight * change.sum(axis=-1), weight * gradient

    def descend(self, D: float, steps: int) -> np.ndarray:
        """The least risk among θ_0 = 0, ..., θ_(steps − 1), with Theorem H.1's step size."""
        spread = self.alpha * np.hypot(self.L, self.beta * D)[..., None] * math.sqrt(steps)
        step_size = D / np.where(spread > 0, spread, np.inf)  # a constant model has no gradient
        theta, best = np.zeros_like(self.a[..., 0, :]), np.array(np.inf)
        for _ in range(steps):
            value, gradient = self.risk(theta)
            best, theta = np.minimum(best, value), theta - step_size * gradient
            theta *= D / np.maximum(np.sqrt(np.vecdot(theta, theta)), D)[..., None]
        return best
