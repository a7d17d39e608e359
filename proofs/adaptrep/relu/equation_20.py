"""Equation 20: the ReLU network can represent every linear task of equation 19."""

import boundkit as bk

from ..citation import cite

claim = bk.Claim(
    "equation-20",
    title="Linear tasks as ReLU networks",
    source=cite("equation 20"),
    statement=r"f = x^\top \Bigl( \frac{A^* v}{\sqrt{2 \varepsilon}} + s \Bigr)",
    constant=1,
    assumes=[
        "f is the output at x of the network with B = [A*, −A*], w = [v, −v]/√(2ε) and Δ_j = s/k",
        "no neuron is at its kink, which holds almost surely",
    ],
    leans_on=["Δ's denominator is illegible, and is read as k, the number of open gates"],
    notes=["This Δ has |Δ|² = 2/k, so it lies in AdaptRep's unit ball only for k ≥ 2."],
)

claim.lemma(
    [
        r"A^* \in \mathbb{R}^{d \times k}",
        r"x, s \in \mathbb{R}^d",
        r"v \in \mathbb{R}^k",
        r"\varepsilon > 0",
        r"w = v/\sqrt{2 \varepsilon}",
        r"z = (A^*)^\top x",
        "|z_j| > 0",
        r"f = \sum_{j=1}^k \bigl( w_j \max(z_j, 0) - w_j \max(-z_j, 0)"
        r" + (\mathbb{1}[z_j > 0] + \mathbb{1}[z_j < 0]) \langle s, x \rangle / k \bigr)",
    ],
    name="network-output",
)
