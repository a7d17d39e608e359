"""Lemma F.1: diversity of logistic tasks. Adaptation can hide a wrong span, so ε cannot be 0."""

import numpy as np

import boundkit as bk

from ..balls import polar
from ..citation import cite
from .inputs import Gaussian
from .rates import HIDDEN
from .reach import Reach, target_reach
from .tasks import Truth, draw_truth, draw_twins

_ASSUMES = [
    "Assumption F.1: the whitened inputs are ρ²-sub-Gaussian",
    "Assumption F.2: the weights have length at most r, and σ_k²(W) ≥ c·r²·T/k",
]
_RISKS = (
    "src(B₀) and tgt(B₀) are the least excess risks that adaptation can reach from B₀, averaged "
    "over the source tasks and over the targets."
)

lemma_f_1 = bk.Claim(
    "lemma-F.1",
    title="Diversity, logistic regression",
    source=cite("Lemma F.1"),
    statement=r"\mathrm{tgt}(B_0) \lesssim \exp(\rho^3 (r + \delta_0) \sqrt{\lambda_{\max}})"
    r" \, \mathrm{src}(B_0)",
    assumes=_ASSUMES,
    uses=["equation-13", "equation-14", "lemma-B.4", "lemma-B.8"],
    if_false=bk.Finding(
        "firm",
        "Adaptation can fit every source task exactly from a wrong span, from which some targets "
        "are out of reach. So no ν works with ε = 0. This is the failure of Lemma B.4 again.",
        affects="Theorem F.1, which rests on it.",
    ),
    notes=[
        _RISKS,
        "The search uses closed forms: a lower bound on the left side and an upper bound on the "
        "right. They are loose, so the true left side at a witness is far larger than shown.",
    ],
)


lemma_f_1.lemma(
    [
        r"1/2 \le r \le 3",
        r"1/20 \le \delta_0 \le 1",
        r"\beta \ge r",
        r"\Delta, b \in \mathbb{R}^2",
        r"\|\Delta\| \le \delta_0",
        r"\|b\| = 1",
        # The target class lies within w of the line of B₀ = b, and the farthest target g beyond.
        r"w = \delta_0 (\sqrt{2} + r/\beta)",
        r"g = \min(\max(r |b_2| + \delta_0 - w, 0), \delta_0)",
        # sigmoid'(z) ≥ exp(-|z|)/4 and Jensen's inequality bound the risk's curvature on the class.
        r"q = \exp(-8 (\sqrt{2} r + w)/5)/8",
        # The weights ±r and the best shift leave this error, which equation 14 turns into a risk.
        r"m = r \max(\sqrt{(1 + \Delta_1 - b_1)^2 + (\Delta_2 - b_2)^2} - \delta_0, 0)",
    ],
    name="two-tasks",
    # On the left, the squared distance to the class over the targets within g of the farthest.
    statement=r"\frac{q g^5}{120 r \delta_0^2} \lesssim \frac{\exp(r + \delta_0) m^2}{8}",
    description="Standard Gaussian inputs in the plane, B* = (1, 0), and two tasks ±r(B* + Δ).",
)

lemma_f_1_repaired = bk.Claim(
    "lemma-F.1-repaired",
    title="Diversity, with the cost of a hidden wrong span",
    source=cite("Lemma F.1") + ", repaired",
    repairs="lemma-F.1",
    quantity=r"\mathrm{tgt}(B_0)",
    at_most=f"src/(4*c*q) + {HIDDEN}",
    constant=1,
    probability=1,
    hypotheses={"span": "k <= d", "diversity": "c <= 1"},
    assumes=["the inputs are Gaussian", _ASSUMES[1]],
    uses=["equation-14"],
    notes=[
        _RISKS,
        "q = E[sigmoid'(mZ)Z²]/2 at m = r(1 + δ₀)√λ is the least curvature of the excess risk.",
        "Risks are found by quadrature. The target's is bounded from above, within a class that "
        "every β allows, and averaged over a sample of targets. The source's is bounded from "
        "below, over a larger convex class. Both choices work against the statement.",
    ],
)


def _best_risks(
    inputs: Gaussian, truth: Truth, span: np.ndarray, rng: np.random.Generator, unit: float = 1.0
) -> dict[str, np.ndarray | float]:
    """Inputs `unit` times as long are these, with the weights and the target's offset scaled."""
    r, delta_0 = truth.r, truth.delta_0
    reach = target_reach(span, r=r, delta_0=unit * delta_0, kappa=inputs.kappa)
    risk = reach.best_risk(inputs, truth.draw_targets(16, rng, unit))[1]
    return {
        "value": np.where(risk < 1e-28, 0, risk),  # every target is in reach, up to rounding
        "src": Reach(span, r, r * delta_0).best_risk(inputs, truth.tasks)[0],
        "q": inputs.curvature(r * (1 + delta_0)),
    }


@lemma_f_1_repaired.experiment(
    tilt=bk.sweep(1e-3, 10, levels=5, base=0.3),
    delta_0=bk.sweep(1e-4, 1, levels=5, base=1e-3, reach=1e-8),
    r=bk.sweep(0.01, 3, levels=4, base=0.3),
    c=bk.sweep(0.01, 1, levels=3, base=1, reach=1e-8),
    kappa=bk.sweep(1, 100, levels=3, base=1),
    k=bk.sweep(1, 8, levels=4, base=4),
    d="2*k",
    lambda_max=bk.sweep(1e-4, 1, levels=3, base=1, reach=1e-12),
    block=30,
    rays=[{"tilt": 1, "delta_0": 1}, {"c": 1, "k": 0.5}],
    memory="10^4*(d + 30)*(k + 16)",
)
def tilted_span(
    tilt: float,
    delta_0: float,
    r: float,
    c: float,
    kappa: float,
    k: int,
    d: int,
    lambda_max: float,
    *,
    trials: int,
    rng: np.random.Generator,
) -> dict[str, np.ndarray | float]:
    """The span is the true one tilted at random, and all tasks have the same shift Δ."""
    unit = lambda_max**0.5
    truth = draw_truth(
        d=d, k=k, T=k, r=unit * r, delta_0=delta_0, c=c, aligned=True, trials=trials, rng=rng
    )
    span = polar(truth.representation + tilt * rng.standard_normal((trials, d, k)) / np.sqrt(d * k))
    return _best_risks(Gaussian(d, kappa), truth, span, rng, unit)


@lemma_f_1_repaired.experiment(
    delta_0=bk.sweep(1e-3, 1, levels=4),
    r=bk.sweep(0.3, 30, levels=5),
    c=1,
    d=2,
    k=1,
    lambda_max=1,
    block=30,
)
def hidden_span(
    delta_0: float, r: float, *, trials: int, rng: np.random.Generator
) -> dict[str, np.ndarray | float]:
    """The span is the wrong one of two that fit the source tasks exactly."""
    truth = draw_twins(r=r, delta_0=delta_0, trials=trials, rng=rng)
    line = truth.tasks[0, 0] / np.linalg.norm(truth.tasks[0, 0])
    mirrored = (2 * np.outer(line, line) - np.eye(2)) @ truth.representation
    return _best_risks(Gaussian(2), truth, mirrored, rng)
