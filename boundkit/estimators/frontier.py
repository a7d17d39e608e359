"""(ν, ε)-diversity: how far a small risk on the source tasks forces a small one on the target."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..budget import as_seed
from ..errors import BoundkitError
from .arrays import Array, finite_array, whole_number
from .callbacks import finite_number, projected

# Risks below this share of the largest one seen count as zero.
_ZERO = 1e-12
# Falling values of ν, in units of the typical source/target. The last ones squeeze a climb onto
# the set where the source risk is zero, however thin it is.
_SQUEEZE = (4.0, 2.0, 1.0, 0.5, 0.2, 1e-2, 1e-4, 1e-6, 1e-9)
_DRAWS_PER_CLIMB = 25
_ITERATIONS = 40


@dataclass(frozen=True, kw_only=True, eq=False)
class DiversityFrontier:
    """The representations at which no other one seen had less source risk and more target risk.

    They are sorted by source risk. A search can miss worse ones, so it can refute a pair (ν, ε)
    but never certify one. `floor` is the largest target risk seen at zero source risk, which no ν
    can pay for; it is None if the source risk never fell to zero. Zero means below 1e-12 of the
    largest such risk seen.
    """

    floor: float | None
    evaluations: int
    source: Array = field(repr=False)
    target: Array = field(repr=False)
    parameters: Array = field(repr=False)

    def epsilon(self, nu: float) -> float:
        """The least ε for which target <= source/ν + ε held everywhere seen."""
        return max(float(self._gaps(nu).max()), 0.0)

    def nu(self, epsilon: float = 0.0) -> float:
        """The largest ν for which target <= source/ν + ε held everywhere seen."""
        if finite_number(epsilon, "epsilon") < 0:
            raise BoundkitError(f"'epsilon' cannot be negative: {epsilon!r}.")
        # Where both risks are lost in rounding, their quotient means nothing.
        over = self.target - epsilon > math.sqrt(_ZERO) * self.target[-1]
        return float(np.min(self.source[over] / (self.target[over] - epsilon), initial=math.inf))

    def witness(self, nu: float) -> Array:
        """The representation at which target - source/ν was largest."""
        return self.parameters[np.argmax(self._gaps(nu))]

    def _gaps(self, nu: float) -> Array:
        if finite_number(nu, "nu") <= 0:
            raise BoundkitError(f"'nu' must be positive, not {nu!r}.")
        return self.target - self.source / nu


def diversity_frontier(
    source_risk: Callable[[Array], float],
    target_risk: Callable[[Array], float],
    start: ArrayLike,
    *,
    radius: float = 1.0,
    project: Callable[[Array], ArrayLike] | None = None,
    restarts: int = 4,
    rng: Any = None,
) -> DiversityFrontier:
    """Search for the pairs (ν, ε) with target_risk(θ) <= source_risk(θ)/ν + ε for every θ.

    Both functions give the best excess risk that the representation θ, an array, can reach, and
    must not be random. `start` is usually the true representation. Each entry of θ ranges within
    `radius` of it, and `project` maps the result to an allowed one, such as an orthonormal frame.

    The search perturbs the start at all scales, then makes `restarts` climbs of target - source/ν
    with ν falling to zero. So it ends where the source risk is zero, which is where diversity
    usually fails and where random points seldom land.

    Args:
        source_risk, target_risk: The two risks, as functions of θ.
        start, radius, project, restarts: As above.
        rng: A seed, or a NumPy generator to draw one from.
    """
    centre = finite_array(start, "start")
    if finite_number(radius, "radius") <= 0:
        raise BoundkitError(f"'radius' must be positive, not {radius!r}.")
    restarts = whole_number(restarts, "restarts", at_least=1)
    generator = np.random.default_rng(as_seed(rng))
    seen: list[tuple[float, float, Array]] = []

    def risks(offset: Array) -> tuple[float, float]:
        theta = projected(centre + radius * offset.reshape(centre.shape), project)
        source = finite_number(source_risk(theta), "source_risk(theta)")
        target = finite_number(target_risk(theta), "target_risk(theta)")
        seen.append((source, target, theta))
        return source, target

    risks(np.zeros(centre.size))
    for _ in range(restarts):
        scales = np.geomspace(1e-3, 1, _DRAWS_PER_CLIMB)[:, None]
        offsets = scales * generator.uniform(-1, 1, (_DRAWS_PER_CLIMB, centre.size))
        units = np.abs([risks(offset) for offset in offsets]).max(axis=0)
        _squeeze(risks, offsets[-1], np.where(units > 0, units, 1))
    return _frontier(*(np.array(column) for column in zip(*seen, strict=True)))


def _squeeze(risks: Callable[[Array], tuple[float, float]], offset: Array, units: Array) -> None:
    """Climb target - source/ν for each ν in turn, then descend the source risk alone."""
    from scipy.optimize import minimize

    for nu in (*_SQUEEZE, 0.0):
        offset = minimize(
            lambda point, weights: np.dot(weights, risks(point)),
            offset,
            args=(np.array([1, -nu]) / units,),
            method="L-BFGS-B",
            jac="3-point",
            bounds=[(-1, 1)] * len(offset),
            options={"maxiter": _ITERATIONS, "ftol": 1e-7 * max(nu, _ZERO), "gtol": 0},
        ).x


def _frontier(source: Array, target: Array, parameters: Array) -> DiversityFrontier:
    source, target = _without_rounding(source, "source"), _without_rounding(target, "target")
    at_zero = target[source <= _ZERO * source.max()]
    order = np.lexsort((-target, source))
    record = np.maximum.accumulate(target[order])
    kept = order[np.diff(record, prepend=-math.inf) > 0]
    return DiversityFrontier(
        floor=float(at_zero.max()) if at_zero.size else None,
        evaluations=len(source),
        source=source[kept],
        target=target[kept],
        parameters=parameters[kept],
    )


def _without_rounding(risks: Array, name: str) -> Array:
    if risks.min() < -math.sqrt(_ZERO) * np.abs(risks).max():
        raise BoundkitError(
            f"'{name}_risk' returned {risks.min():.3g}, but an excess risk cannot be negative."
        )
    return np.maximum(risks, 0)
