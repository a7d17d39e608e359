"""Lemma B.7: on its constraint set, the target loss is Lipschitz in the predictions."""

import boundkit as bk

from ..citation import cite
from .network_premises import EVENT, NETWORK_ON_EVENT, START

claim = bk.Claim(
    "lemma-B.7",
    title="The target loss is Lipschitz",
    source=cite("Lemma B.7"),
    statement=(
        r"\Bigl\| \frac{X (\theta - \theta^*) - z}{n_T} \Bigr\|^2 \lesssim \frac{1}{n_T} \Bigl["
        r"\|\Sigma\|_{\mathrm{op}} (\|\theta^*\|^2 + c_1^2 + c_2^2)"
        r" + \sigma^2 \Bigl(1 + \log \frac{1}{\delta}\Bigr) \Bigr]"
    ),
    assumes=[
        EVENT,
        "the event that the proof takes from a χ² tail: |z|²/n_T ≤ σ²(1 + log(1/δ))",
        "β² ≥ c1² + c2²",
    ],
    uses=["lemma-B.2"],
    leans_on=[START],
)

claim.lemma(
    [
        *NETWORK_ON_EVENT,
        r"\theta^* \in \mathbb{R}^d",
        r"\sigma, c_1, c_2 > 0",
        r"0 < \delta < 1",
        r"z \in \mathbb{R}^{n_T}",
        r"\|z\|^2 \le n_T \sigma^2 (1 + \log(1/\delta))",
        r"\beta \ge \sqrt{c_1^2 + c_2^2}",
        # The adaptation is [Δ, Γ] and [w, v], in the halves of A and w₀.
        r"\Delta, \Gamma \in \mathbb{R}^{d \times k}",
        r"w, v \in \mathbb{R}^k",
        r"\|\Delta\|_F^2 + \|\Gamma\|_F^2 \le c_1^2/\beta^2",
        r"\|w\|^2 + \|v\|^2 \le c_2^2/\beta^2",
        r"\theta = \beta (B_0 (w + v) + \Delta (u + w) + \Gamma (v - u))",
    ],
    name="gradient-size",
    description="The loss's gradient in the predictions, at any point of the constraint set.",
)
