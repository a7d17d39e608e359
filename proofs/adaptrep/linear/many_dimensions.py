"""Both stages at a cost that does not depend on d, in the limit where every X'X/n is Σ.

The rates of this section part only as d/k grows, which full samples cannot follow far. In the
limit, a least-squares fit is its task plus Gaussian noise. The truth lies in a few coordinates,
and rotating the others changes nothing. So they fold into one coordinate for each source task's
noise, and one for what is left of the target's.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..procedures import Designs, Regressions
from ..procedures.sampling import bartlett_factors
from .model import Model, draw_model, two_level_spectrum

FOLDED_MEMORY = "48*T*(T + 3*k)^2 + 48*(k*(T + 3*k))^2"
_CORNER = 16

NOTE = (
    "Where d runs to millions, X'X/n is taken to be Σ. That is its limit as n/d grows, and lies "
    "inside the event of Lemmas B.1 and B.2."
)


@dataclass(frozen=True)
class FoldedModel:
    """A truth in d dimensions, of which `model` keeps the `own` first and folds the rest."""

    model: Model
    own: int
    d: int

    def draw_source(self, *, n_S: float, sigma: float, rng: np.random.Generator) -> Regressions:
        T, width = self.model.tasks.shape
        noise = np.zeros((T, width))
        noise[:, : self.own] = rng.standard_normal((T, self.own))
        noise[:, self.own : -1] = bartlett_factors(self.d - self.own, T, 1, rng)[0].T
        return self._observed(self.model.tasks, noise, n_S, sigma, designs=T)

    def draw_target(
        self, *, n_T: float, sigma: float, draws: int, rng: np.random.Generator
    ) -> Regressions:
        width = len(self.model.spectrum)
        noise = rng.standard_normal((draws, width))
        noise[:, -1] = np.sqrt(2 * rng.gamma((self.d - width + 1) / 2, size=draws))
        return self._observed(self.model.target, noise, n_T, sigma, designs=1)

    def _observed(
        self, theta: np.ndarray, noise: np.ndarray, n: float, sigma: float, designs: int
    ) -> Regressions:
        spectrum = self.model.spectrum
        return population_fits(theta + sigma * noise / np.sqrt(n * spectrum), spectrum, n, designs)


def draw_folded(
    *,
    d: int,
    k: int,
    T: int,
    kappa: float,
    lambda_max: float,
    delta_0: float,
    w_norm: float,
    rng: np.random.Generator,
) -> FoldedModel:
    """`draw_model` on the first 2k + 2 coordinates of a two-level spectrum."""
    own = min(d, 2 * k + 2)
    folded = min(d - own, T) + 1
    spectrum = two_level_spectrum(d=own + folded, k=k, kappa=kappa, lambda_max=lambda_max)
    model = draw_model(spectrum[:own], k=k, T=T, delta_0=delta_0, w_norm=w_norm, rng=rng)
    padded = replace(
        model,
        spectrum=spectrum,
        representation=np.pad(model.representation, [(0, folded), (0, 0)]),
        residuals=np.pad(model.residuals, [(0, 0), (0, folded)]),
        target_residual=np.pad(model.target_residual, (0, folded)),
    )
    return FoldedModel(padded, own, d)


def leading_direction_error(
    *, T: float, d: float, variance: float, rng: np.random.Generator
) -> float:
    """The sine from B* to the top direction of T fits ±B* + N(0, variance·I), for k = 1.

    With no residuals and Σ = I, that direction minimises eq. 4. Bidiagonalising the fits from B*
    leaves χ entries, and for T ≫ d·variance² the direction lies in the first few rows.
    """
    rows = np.arange(min(_CORNER, T, d))
    diagonal, above = np.sqrt(rng.chisquare(T - rows)), np.sqrt(rng.chisquare(d - rows[1:]))
    diagonal[0] = np.sqrt(rng.noncentral_chisquare(T, T / variance))
    direction = np.linalg.svd(np.diag(diagonal) + np.diag(above, 1)).Vh[0]
    return float(np.linalg.norm(direction[1:]))


def population_fits(fits: np.ndarray, spectrum: np.ndarray, n: float, designs: int) -> Regressions:
    """Regressions with these least-squares fits, on designs whose X'X/n is diag(spectrum)."""
    basis = np.tile(np.eye(len(spectrum)), (designs, 1, 1))
    population = Designs(int(n), np.tile(spectrum, (designs, 1)), basis)
    return Regressions(population, fits, np.zeros(len(fits)))
