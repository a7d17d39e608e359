"""Proposition I.6: a chain rule for the Gaussian complexity of heads on a shared representation."""

import numpy as np

import boundkit as bk

from ..citation import cite
from ..linear.model import unit_rows

proposition = bk.Claim(
    "proposition-I.6",
    title="Chain rule for Gaussian complexity",
    source=cite("Proposition I.6"),
    quantity=r"\mathcal{G}_n(\mathcal{F}^{\otimes T} \circ \Phi)/T",
    at_most="8*D/(n*T)^2 + 128*(L*G_Phi/T + G_F)*log(n*T)",
    constant=1,
    hypotheses={"a positive logarithm": "n*T >= 2"},
    assumes=[
        "every head in F is L-Lipschitz, and every map in Φ has norm at most D",
        "all tasks draw their inputs from one distribution",
    ],
    leans_on=[
        "the relation, the factor 128 and the L, which are illegible",
        "n·T ≥ 2, which is not printed: at n = T = 1 only 8D is left, whatever L is",
    ],
    notes=[
        "G_Phi is the Gaussian complexity of Φ on all n·T inputs. G_F is that of F on the worst n "
        "features; it is taken on one feature repeated, which can only lower the bound.",
        "The factor 128 leaves so much room that sampling says little about the constant.",
    ],
)


@proposition.experiment(
    n=bk.sweep(1, 256, levels=5, base=4),
    T=bk.sweep(2, 128, levels=4, base=2),
    k=bk.sweep(1, 16, levels=3, base=1),
    maps=bk.sweep(1, 256, levels=5, base=16),
    L=bk.sweep(1e-3, 1e3, levels=3, reach=1e16),
    D=bk.sweep(1e-3, 1e3, levels=3, reach=1e16),
    G_F="L*D*sqrt(2/(pi*n))",
    rays=[{"n": 1, "T": 0.5}, {"T": 1, "maps": 1}],
    trials=100,
    memory="32*maps*n*T*k",
)
def linear_heads(
    n: int, T: int, k: int, maps: int, L: float, D: float, *, rng: np.random.Generator
) -> dict[str, float]:
    """Linear heads of norm at most L, on a finite class of unrelated maps into a sphere.

    Both suprema are exact: over the maps by enumeration, and over the heads in closed form.
    """
    features = D * unit_rows(rng.standard_normal((maps, T, n, k)))
    per_task = np.einsum("ti,mtij->mtj", rng.standard_normal((T, n)), features)
    composed = L * np.linalg.norm(per_task, axis=-1).sum(axis=-1)
    # Centring changes no expectation, and keeps each draw of the supremum from being negative.
    alone = np.einsum("tij,mtij->m", rng.standard_normal((T, n, k)), features)
    return {"value": composed.max() / (n * T), "G_Phi": (alone.max() - alone.mean()) / n}
