"""Lemma E.3: on the predictions that can occur, squared loss is bounded and Lipschitz."""

import boundkit as bk

from ..citation import cite
from . import setting
from .network_premises import ACTIVATION, INPUT, OUTPUT, START, TARGET_MOVE, source_move
from .rates import ALPHA_1, ALPHA_2, full_bound

_SOURCE = cite("Lemma E.3")
_ASSUMES = [setting.SMOOTH, "Assumption E.1(a, b), β ≥ 1 and γ² ≥ 2κ"]
_AT_ZERO = r"y^2 \lesssim \alpha_1^2"
_ORDERS = {"alpha_1": bk.rate(ALPHA_1), "alpha_2": bk.rate(ALPHA_2)}
_CONSTANTS = {name: full_bound.definitions[name] for name in ("M_S", "M_T", "a_S", "a_T")}

# A label is the value of a true network at x, plus noise.
LABEL = [
    *ACTIVATION,
    *START,
    r"k \le 3",
    r"d \le 2",
    *INPUT,
    OUTPUT,
    r"\beta \ge 1",
    *source_move("^*"),
    r"y = \beta f(\Delta^*, \Gamma^*, w^*, v^*) + \xi",
]
PREDICTIONS = [
    *LABEL,
    *source_move("^+"),
    *TARGET_MOVE,
    r"f_S = \beta f(\Delta^+, \Gamma^+, w^+, v^+)",
    r"f_T = \gamma f(\Delta, \Gamma, w, v)",
]


def _defining(rates: dict[str, bk.Rate]) -> list[str]:
    return [f"{bk.rate(name).latex()} = {rate.latex()}" for name, rate in rates.items()]


lemma_e_3 = bk.Claim(
    "lemma-E.3",
    title="Constants of the squared loss",
    source=_SOURCE,
    statement=rf"{_AT_ZERO}, \quad 2 |f_S - y| \lesssim \alpha_1,"
    r" \quad 2 |f_T - y| \lesssim \alpha_2",
    rates=_ORDERS,
    assumes=[*_ASSUMES, "the noise is at most 1, and L, being an upper bound, is at least 1"],
    uses=["corollary-E.1", "lemma-E.2"],
    leans_on=[setting.REPAIRED_START, setting.RECONSTRUCTED],
    if_false=bk.Finding(
        "edge",
        "α₁ tends to 0 with L, but the noise does not. The proof takes the noise to be O(1), and "
        "L may always be raised to 1.",
        affects="none",
    ),
    notes=[
        *(f"{name} = {rate}" for name, rate in _ORDERS.items()),
        "f_S and f_T are any predictions that source and target training may reach from θ₀. The "
        "left sides are the loss at 0, and its slopes at these.",
    ],
)

lemma_e_3.lemma(
    [*PREDICTIONS, *_defining(_ORDERS), r"|\xi| \le 1", r"L \ge 1"], name="loss-constants"
)
lemma_e_3.lemma(
    [*LABEL, _defining(_ORDERS)[0], r"|\xi| \le 1"],
    name="small-L",
    statement=_AT_ZERO,
    edge_case="L may tend to 0 while the noise stays of order 1",
)

lemma_e_3_repaired = bk.Claim(
    "lemma-E.3-repaired",
    title="Constants of the squared loss, for noise of any size",
    source=f"our repair of {_SOURCE}",
    statement=r"y^2 \le (M_S + s)^2, \quad 2 |f_S - y| \le a_S, \quad 2 |f_T - y| \le a_T",
    constant=1,
    rates=_CONSTANTS,
    assumes=[*_ASSUMES, "the noise is at most s"],
    repairs="lemma-E.3",
    notes=[f"{name} = {rate}" for name, rate in _CONSTANTS.items()],
)

lemma_e_3_repaired.lemma(
    [*PREDICTIONS, *_defining(_CONSTANTS), r"\xi \in \mathbb{R}", r"s = |\xi|"],
    name="explicit-constants",
)
