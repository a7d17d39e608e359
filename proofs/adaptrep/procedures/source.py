"""The source stage: learn a k-dimensional span from T regressions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import boundkit as bk

from .equation_4 import minimise_equation_4
from .heads import Heads, fit_heads
from .relaxation import minimise_relaxation, whitener
from .sampling import Regressions, least_squares

_WORTH_DESCENDING = 1.25  # a start's objective over that of the best start
_SAME_START = 0.1  # the sine between two starts from which descent ends at the same minimum


@dataclass(frozen=True)
class SourceFit:
    """A local minimum of a source objective. Task t gets span · weights[t] + residuals[t]."""

    span: np.ndarray  # (d, k), with orthonormal columns: B0
    weights: np.ndarray  # (T, k)
    residuals: np.ndarray  # (T, d): Δ_t w_t
    objective: float  # mean loss plus penalty, less the mean least-squares loss

    @property
    def fits(self) -> np.ndarray:
        """Each task's fitted predictor, (T, d)."""
        return self.weights @ self.span.T + self.residuals


def source_penalty(
    *,
    sigma: float,
    spectrum: ArrayLike,
    n: int,
    T: int,
    k: int,
    delta: float,
    constant: float = 1.0,
) -> float:
    """Lemma B.3's penalty μ = T√(λγ) = constant · C_S/δ₀, which does not depend on δ₀.

    `spectrum` holds the eigenvalues of Σ and `delta` is the failure probability. The lemma hides
    `constant`, yet it decides the outcome: a large one turns AdaptRep into FrozenRep.
    """
    spectrum = np.asarray(spectrum, dtype=float)
    kappa = spectrum.max() / spectrum.min()
    parameters = k * T + k * len(spectrum) * np.log(kappa * n) + np.log(1 / delta)
    shared = np.sqrt(spectrum.max() * parameters / n / T)
    per_task = np.sqrt(spectrum.sum() * (1 + np.log(T / delta)) / n)
    return float(constant * sigma * (shared + per_task))


def adaptrep(
    tasks: Regressions, k: int, *, penalty: float, starts: Sequence[np.ndarray] | None = None
) -> SourceFit:
    """AdaptRep's source stage, eq. 4 as written, with B free:

        min over B, Δ_t, w_t of  Σ_t |y_t − X_t(B + Δ_t)w_t|²/2nT + λ|Δ_t|²/2 + γ|w_t|²/2.

    Rescaling B trades λ for γ, so only `penalty` = T√(λγ) matters (see `source_penalty`). Where
    the infimum is reached only as |B| → ∞, that limit is returned. The lowest local minimum from
    the spans in `starts`, each (d, k), is kept; they default to `spectral_starts`.
    """
    if not np.isfinite(penalty):
        return frozenrep(tasks, k, starts=starts)
    starts = _distinct(tasks, *spectral_starts(tasks, k)) if starts is None else starts
    return _lowest(tasks, [minimise_equation_4(tasks, start, penalty) for start in starts])


def adaptrep_group(
    tasks: Regressions, k: int, *, penalty: float, starts: Sequence[np.ndarray] | None = None
) -> SourceFit:
    """The relaxation of eq. 4 that the authors' code solves:

        min over B, δ_t, w_t of  mean_t |y_t − X_t(Bw_t + δ_t)|²/2n + penalty · |δ_t|.

    Its value is at most that of eq. 4 at the same penalty, and its span can differ. Every span
    in `starts` is descended from; by default, those of `spectral_starts` that begin near the best.
    """
    if starts is None:
        begun = promising_starts(tasks, k, penalty)
    else:
        begun = _begin(tasks, [np.linalg.qr(start).Q for start in starts], penalty)
    return _lowest(tasks, [minimise_relaxation(tasks, *start, penalty) for start in begun])


def frozenrep(
    tasks: Regressions, k: int, *, starts: Sequence[np.ndarray] | None = None
) -> SourceFit:
    """FrozenRep's source stage: one span for all tasks, with no residuals."""
    return adaptrep_group(tasks, k, penalty=np.inf, starts=starts)


def spectral_starts(tasks: Regressions, k: int) -> list[np.ndarray]:
    """The top-k spaces of the per-task fits: Euclidean, and in the geometry of the inputs.

    The first is near the optimum when residuals are cheap, the second when they are dear.
    """
    d = tasks.designs.basis.shape[-1]
    if not 1 <= k <= d:
        raise bk.BoundkitError(f"k must be from 1 to d = {d}, not {k}.")
    whiten = whitener(tasks.designs, np.zeros(len(tasks)))
    moments = tasks.designs.from_basis(tasks.designs.eigenvalues * tasks.coordinates)
    weighted = whiten @ _top_space(moments @ whiten, k)
    return [_top_space(least_squares(tasks), k), np.linalg.qr(weighted).Q]


def promising_starts(tasks: Regressions, k: int, penalty: float) -> list[tuple[np.ndarray, Heads]]:
    """The spectral starts that begin near the best of them, each with its heads."""
    begun = _begin(tasks, spectral_starts(tasks, k), penalty)
    limit = _WORTH_DESCENDING * min(heads.costs.mean() for _, heads in begun)
    return [(span, heads) for span, heads in begun if heads.costs.mean() <= limit]


def _distinct(tasks: Regressions, first: np.ndarray, second: np.ndarray) -> list[np.ndarray]:
    """Only the first of two spans that are close in the geometry of every task's inputs."""
    eigenvalues = tasks.designs.eigenvalues
    apart = np.linalg.norm(second - first @ (first.T @ second))
    close = apart**2 * eigenvalues.max() < _SAME_START**2 * eigenvalues.min()
    return [first] if close else [first, second]


def _begin(
    tasks: Regressions, spans: list[np.ndarray], penalty: float
) -> list[tuple[np.ndarray, Heads]]:
    return [(span, fit_heads(tasks, span, penalty)) for span in spans]


def _top_space(rows: np.ndarray, k: int) -> np.ndarray:
    return np.linalg.svd(rows, full_matrices=len(rows) < k).Vh[:k].T


def _lowest(tasks: Regressions, minima: list[tuple[np.ndarray, Heads]]) -> SourceFit:
    span, heads = min(minima, key=lambda minimum: minimum[1].costs.mean())
    residuals = tasks.designs.from_basis(heads.scales[:, None] * heads.pulls)
    return SourceFit(span, heads.weights, residuals, float(heads.costs.mean()))
