"""Proposition I.1: covering the matrices with orthonormal columns, in the Frobenius norm.

The covering number is known for three shapes. For the others a volume argument bounds it from
above, which can support the proposition but could not refute it.
"""

import math
from typing import Any

import sympy

import boundkit as bk

from ..citation import cite

_BOUND = r"N(\mathcal{O}_{d_1 \times d_2}, \varepsilon) \le (6 \sqrt{d_2} / \varepsilon)^{d_1 d_2}"
_SHARED: dict[str, Any] = {
    "constant": 1,
    "assumes": ["d1 ≥ d2"],
    "leans_on": ["the norm is Frobenius, as where Lemma B.3 uses the cover"],
}

claim = bk.Claim(
    "proposition-I.1",
    title="Covering orthonormal frames",
    source=cite("Proposition I.1"),
    statement=_BOUND,
    if_false=bk.Finding(
        "edge",
        "No range is printed for ε. Beyond 6√d2 the bound is below 1, and no cover is empty.",
        affects="none: the paper takes ε small",
    ),
    notes=["The verdict is for ε up to 2√d2, the diameter of the set."],
    **_SHARED,
)
repaired = bk.Claim(
    "proposition-I.1-repaired",
    title="Covering orthonormal frames, with a range for ε",
    source=f"our repair of {cite('Proposition I.1')}",
    statement=rf"\varepsilon \le 6 \sqrt{{d_2}} \implies {_BOUND}",
    repairs="proposition-I.1",
    **_SHARED,
)

_SMALL = {"d_1": bk.spaces.size(1, 2), "d_2": bk.spaces.size(1, "d_1")}
_UP_TO_DIAMETER = {"epsilon": bk.spaces.positive(high=lambda d_2: 2 * math.sqrt(d_2))}
_REPAIRED_RANGE = {"epsilon": bk.spaces.positive(high=lambda d_2: 6 * math.sqrt(d_2))}


def covering_number(d_1: int, d_2: int, epsilon: Any, maths: Any = math) -> Any:
    """The fewest frames that leave none further than ε, for d1 ≤ 2. `maths` may be SymPy."""
    diameter = 2 * maths.sqrt(d_2)
    if epsilon >= diameter:
        return 1
    if d_1 == 1 or epsilon >= 2:
        return 2
    # The frames form d2 circles. Every rotation is at distance 2 from every reflection.
    return -d_2 * maths.floor(-maths.pi / (2 * maths.asin(epsilon / diameter)))


def _exact_sides(d_1: Any, d_2: Any, epsilon: Any) -> tuple[Any, Any]:
    bound = (6 * sympy.sqrt(d_2) / epsilon) ** (d_1 * d_2)
    return covering_number(d_1, d_2, epsilon, sympy), bound


@claim.search(
    over=_SMALL | {"epsilon": bk.spaces.positive()},
    name="huge-epsilon",
    edge_case="ε may exceed the diameter of the set, where one point is a cover",
    exact=_exact_sides,
)
@claim.search(over=_SMALL | _UP_TO_DIAMETER, evaluations=2000)
@repaired.search(over=_SMALL | _REPAIRED_RANGE, evaluations=2000)
def smallest_cover(d_1: int, d_2: int, epsilon: float) -> tuple[float, float]:
    """The exact covering numbers of two points, the circle, and the 2 × 2 orthogonal matrices."""
    return covering_number(d_1, d_2, epsilon), (6 * math.sqrt(d_2) / epsilon) ** (d_1 * d_2)


for statement, largest in ((claim, 2), (repaired, 6)):
    statement.lemma(
        ["d_2 is a positive integer", rf"0 < \varepsilon \le {largest} \sqrt{{d_2}}"],
        name="volume-bound",
        statement=r"1 + \frac{2 \sqrt{d_2}}{\varepsilon} \mathbb{1}[\varepsilon < 2 \sqrt{d_2}]"
        r" \le \frac{6 \sqrt{d_2}}{\varepsilon}",
        description="An upper bound for any shape, by packing balls. Both sides are taken to the "
        "power 1/d1d2.",
    )
