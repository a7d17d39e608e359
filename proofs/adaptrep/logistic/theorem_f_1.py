"""Theorem F.1: the excess risk of fine-tuning for logistic regression. It misses a term."""

import functools
from typing import Any

import boundkit as bk

from ..citation import cite
from . import small_logits
from .derivations import derive_theorem
from .inputs import ANY_SPECTRUM, SPECTRUM, Cube, Gaussian, least_curvature
from .rates import logistic_bound, repaired_bound
from .repaired_terms import FEW_STEPS, measure_each_term
from .training import MOST_STEPS
from .trials import CHECKPOINTS, aligned, random_tasks, sought_tasks

_SHARED = {
    "quantity": r"\mathbb{E}_{g^* \sim \rho} \min_t \mathcal{L}^{\mathrm{ex}}(g_{\theta_t}, g^*)",
    "probability": "1 - delta",
    "hypotheses": {
        "source samples": "n_S >= rho^4*d",
        "target samples": "n_T >= rho^4*d",
        "sizes": "k <= min(d, T)",
        "confidence": "delta < 1",
    },
    "assumes": [
        "Assumption F.1: the whitened inputs are ρ²-sub-Gaussian",
        "Assumption F.2: the weights have length at most r, and σ_k²(W) ≥ c·r²·T/k",
    ],
    "trivial": "log(2)",
}
_NOTES = [
    "Both stages are run. Gaussian samples are drawn one by one, with risks by quadrature. For "
    "large samples the inputs are random signs, drawn exactly as counts. For ρ > 1 they are "
    "ρ times as long, and 0 but for a share 1/ρ².",
    "The source stage finds a local minimum. β, T_PGD and the step are read from a damaged "
    f"formula. A long descent is traced in about {MOST_STEPS // 2}κ longer steps, and "
    f"the risk is the least of {CHECKPOINTS} evenly spaced iterates.",
    "The 'floor' is a lower bound on the risk of every predictor in the target class, for the "
    "same targets. It depends on no step size and no number of steps.",
]

theorem_f_1 = bk.Claim(
    "theorem-F.1",
    title="Performance guarantee for logistic regression",
    source=cite("Theorem F.1"),
    at_most=logistic_bound,
    uses=["theorem-4.1", "lemma-F.1", "lemma-F.2", "lemma-F.3", "lemma-B.2", "lemma-B.6"],
    if_false=bk.Finding(
        "firm",
        "The bound tends to 0 with the sample sizes, but the risk need not. Two truths with "
        "different spans can give the same source data, and no learned span serves both.",
        affects="The logistic rate itself, whenever δ₀ > 0. It needs a term λ·r²·δ₀²/c.",
    ),
    headline=True,
    notes=[*_NOTES, "Random tasks hide the failure, because their offsets nearly cancel."],
    **_SHARED,
)
theorem_f_1_repaired = bk.Claim(
    "theorem-F.1-repaired",
    title="Logistic regression, with the cost of a hidden wrong span",
    source=cite("Theorem F.1") + ", repaired",
    repairs="theorem-F.1",
    at_most=repaired_bound,
    uses=[
        "theorem-4.1",
        "lemma-F.1-repaired",
        "lemma-F.2-repaired",
        "lemma-F.3",
        "lemma-B.2",
        "lemma-B.6",
    ],
    notes=[
        "q is the least curvature of the excess risk among predictors of length m = r(1 + δ₀)√λ. "
        "For Gaussian inputs it is E[sigmoid'(mZ)Z²]/2.",
        *_NOTES,
        small_logits.NOTE,
    ],
    **_SHARED,
)
derive_theorem(theorem_f_1, theorem_f_1_repaired)


_SETTINGS: dict[str, Any] = {"r": 1, "c": 1, "delta": 0.25, "trials": 20, "block": 20, **SPECTRUM}
_TWINS = {"n_S": "n", "n_T": "n", "d": 2, "k": 1, "T": 2, "kappa": 1, **_SETTINGS}
_RANDOM = {"d": 4, "k": 2, "kappa": 2, **_SETTINGS}
_ON_CUBE = functools.partial(least_curvature, Cube)

theorem_f_1.experiment(n=bk.sweep(10**2, 10**16, levels=8), delta_0=0.5, **_TWINS)(aligned)
theorem_f_1.experiment(
    n=bk.sweep(10**6, 10**10, levels=5),
    B_star=bk.spaces.sphere(2),
    shifts=bk.spaces.stack(bk.spaces.ball(2), 2),
    delta_0=0.5,
    **_TWINS,
)(sought_tasks)
theorem_f_1_repaired.experiment(
    n=bk.sweep(10**4, 10**16, base=10**16),
    delta_0=bk.sweep(1e-3, 0.5, base=0.5),
    q=_ON_CUBE,
    grid=False,
    rays=[{"n": 1, "delta_0": -0.25}],
    cost="1",
    **_TWINS,
)(aligned)
measure_each_term(theorem_f_1_repaired)
theorem_f_1.experiment(
    **FEW_STEPS, conditional="T_PGD is as we read it, and r²·λmax may be far below 1"
)(small_logits.from_the_true_span)

# The base is where the bound is tightest: the theorem's steps are barely enough, as r²δ√n_T ≈ 8.
_EVERY_SYMBOL: dict[str, Any] = {
    "n_S": bk.sweep(10**4, 10**12, levels=5, base=10**8, reach=10**16),
    "n_T": bk.sweep(10**3, 10**11, levels=9, base=10**5, reach=10**16),
    "T": bk.sweep(8, 128, levels=3, base=8, reach=4096),
    "d": bk.sweep(2, 8, levels=3, base=4),
    "k": bk.sweep(1, 4, levels=3, base=2),
    "r": bk.sweep(3e-3, 3, levels=13, base=0.3, reach=1e-8),
    "delta_0": bk.sweep(1e-8, 0.5, levels=4, base=1e-8),
    "kappa": bk.sweep(1, 100, levels=5, base=1),  # both stages take κ times as many steps
    "delta": bk.sweep(0.025, 0.25, levels=3, base=0.25),
    "rho": bk.sweep(1, 8, levels=3, base=1),
    "lambda_max": bk.sweep(1e-12, 1, levels=5, base=1),
    "tr_Sigma": ANY_SPECTRUM["tr_Sigma"],
    "trials": 30,
    "block": 30,
    "grid": False,
    "rays": [],
    "cost": "(4 + kappa)*(1 + r^2)*(T + 32)*(2^d + 32)",
    "memory": "1500*(T + 32)*2^d",
}
theorem_f_1.experiment(name="every-term", **_EVERY_SYMBOL)(functools.partial(random_tasks, Cube))
theorem_f_1_repaired.experiment(
    name="every-term", c=bk.sweep(0.01, 1, levels=3, base=1), q=_ON_CUBE, **_EVERY_SYMBOL
)(functools.partial(random_tasks, Cube))

for claim in (theorem_f_1, theorem_f_1_repaired):
    claim.experiment(
        name="random",
        n=bk.sweep(10**2, 10**8, base=10**4),
        delta_0=bk.sweep(1e-5, 0.1, levels=5, base=0.1),
        n_S="n",
        n_T="n",
        T=12,
        q=_ON_CUBE,
        grid=False,
        rays=[],
        memory="1000*(T + 32)*2^d",
        **_RANDOM,
    )(functools.partial(random_tasks, Cube))
    # With the target's own error gone and offsets too small to make up for the span's.
    claim.experiment(
        name="random-source",
        n_S=bk.sweep(10**2, 10**6, levels=5, base=10**3),
        T=bk.sweep(4, 256, base=12),
        n_T=10**12,
        delta_0=1e-4,
        q=_ON_CUBE,
        grid=False,
        rays=[],
        memory="1000*(T + 32)*2^d",
        **_RANDOM,
    )(functools.partial(random_tasks, Cube))
    claim.experiment(
        name="gaussian",
        n=bk.sweep(32, 2048),
        n_S="n",
        n_T="n",
        T=6,
        delta_0=0.1,
        q=functools.partial(least_curvature, Gaussian),
        memory="400*(d + 4)*(n_S*T + 4*n_T)",
        **_RANDOM,
    )(functools.partial(random_tasks, Gaussian))
