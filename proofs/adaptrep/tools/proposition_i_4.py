"""Proposition I.4: squared penalties on two factors amount to a norm penalty on their product."""

import boundkit as bk

from ..citation import cite

_PENALTY = r"\frac{\lambda}{2} \|A\|_F^2 + \frac{\gamma}{2} \|x\|^2"
_VALUE = r"\sqrt{\lambda \gamma} \|y\|"

claim = bk.Claim(
    "proposition-I.4",
    title="The least penalty of a factorisation",
    source=cite("Proposition I.4"),
    statement=rf"\min_{{A x = y}} {_PENALTY} = {_VALUE}",
    constant=1,
    assumes=["λ and γ are positive"],
)
claim.part("lower", statement=rf"{_VALUE} \le {_PENALTY}").lemma(
    [r"\lambda, \gamma > 0", r"A \in \mathbb{R}^{m \times n}", r"x \in \mathbb{R}^n", "y = A x"]
)
claim.part("attained", statement=rf"A x = y, \quad {_PENALTY} = {_VALUE}").lemma(
    [
        r"\lambda, \gamma > 0",
        r"y \in \mathbb{R}^m",
        r"\|y\| > 0",
        r"u \in \mathbb{R}^n",
        r"\|u\| = 1",
        r"x = (\lambda/\gamma)^{1/4} \|y\|^{1/2} u",
        r"A = y x^\top / \|x\|^2",
    ],
    description="The factors that attain it. For y = 0 they are both 0.",
)
