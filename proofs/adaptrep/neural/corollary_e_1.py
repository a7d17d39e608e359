"""Corollary E.1: how far a two-layer network strays from its linearisation.

The activation is tanh. The network starts from B = [A; A] and w0 = [a, -a], with a neuron in each
row, and moves by [Δ; Γ] and [w, v]. z = Ax holds the neurons' inputs at the start.
"""

import boundkit as bk

from ..citation import cite

_SOURCE = cite("Corollary E.1")
_FEASIBLE = "|x| ≤ 1, |Δ|_F ≤ c1/β and |w| ≤ c2/β"
_PRINTED = r"\frac{c_1 c_2 (\mu + L)}{\beta}"

NETWORK = [
    r"1 \le k \le d",
    r"x \in \mathbb{R}^d",
    r"\|x\| \le 1",
    r"a_1, \dots, a_k \in \{-1, 1\}",
    r"\Delta, \Gamma \in \mathbb{R}^{k \times d}",
    r"w, v \in \mathbb{R}^k",
    r"\beta \ge 1",
    r"0 < c_1 \le \beta",
    r"\|\Delta\|_F^2 + \|\Gamma\|_F^2 \le c_1^2/\beta^2",
    r"\|w\|^2 + \|v\|^2 \le c_2^2/\beta^2",
    # The largest slope and curvature of tanh.
    "L = 1",
    r"\mu = 4/\sqrt{27}",
    r"p = \Delta x",
    r"q = \Gamma x",
    r"\zeta = \sum_{j=1}^k \bigl( (a_j + w_j) (\tanh(z_j + p_j) - \tanh(z_j))"
    r" + (v_j - a_j) (\tanh(z_j + q_j) - \tanh(z_j))"
    r" - a_j (1 - \tanh(z_j)^2) (p_j - q_j) \bigr)",
]
# Orthogonal neurons, none of them short, have independent features, as Assumption E.1(c) asks.
DISTINCT_NEURONS = [
    r"U \in \mathbb{R}^{d \times k}",
    r"U^\top U = I",
    r"\ell_1, \dots, \ell_k \in [1/2, 1]",
    r"u = U^\top x",
    r"z_j = \ell_j u_j",
]
ANY_NEURONS = [r"z_1, \dots, z_k \in [-1, 1]"]

corollary_e_1 = bk.Claim(
    "corollary-E.1",
    title="Remainder of the linearisation",
    source=_SOURCE,
    assumes=["Assumption 5.1, here with tanh", _FEASIBLE],
    uses=["lemma-E.1"],
    leans_on=[
        "Assumption E.1 is repaired; as printed no network meets it, and this is vacuous",
        "c1 ≤ β, which keeps every neuron where Assumption 5.1 applies",
    ],
    if_false=bk.Finding(
        "firm",
        "A term in c1² is missing: the activation still curves in Δ when c2 is tiny.",
        affects="none: the paper only takes c1 = c2",
    ),
    notes=["The scan does not always tell ≤ from ≲, so both readings are searched."],
)
corollary_e_1.part("explicit", statement=rf"|\beta \zeta| \le {_PRINTED}", constant=1).lemma(
    [*NETWORK, *DISTINCT_NEURONS, "c_2 > 0"]
)
corollary_e_1.part("any-constant", statement=rf"|\beta \zeta| \lesssim {_PRINTED}").lemma(
    [*NETWORK, *DISTINCT_NEURONS, "c_2 > 0"]
)

corollary_e_1_repaired = bk.Claim(
    "corollary-E.1-repaired",
    title="Remainder of the linearisation, with the curvature term",
    source=f"our repair of {_SOURCE}",
    statement=r"|\beta \zeta| \le \frac{\mu c_1^2 / 2 + L c_1 c_2}{\beta}",
    constant=1,
    assumes=["Assumptions 5.1 and E.1(a, b), here with tanh", _FEASIBLE, "c1 ≤ β"],
    repairs="corollary-E.1",
)
corollary_e_1_repaired.lemma([*NETWORK, *ANY_NEURONS, "c_2 > 0"], name="with-curvature")
corollary_e_1_repaired.part("as-used", statement=rf"|\beta \zeta| \le {_PRINTED}").lemma(
    [*NETWORK, *ANY_NEURONS, "c_2 = c_1"], description="As printed, for c1 = c2."
)
