"""Proposition I.1: covering the matrices with orthonormal columns, in the Frobenius norm.

The covering number is known for three shapes. For the others a volume argument bounds it from
above, which can support the proposition but could not refute it.
"""

from typing import Any

import boundkit as bk

from ..citation import cite

_BOUND = r"N \le (6 \sqrt{d_2} / \varepsilon)^{d_1 d_2}"
_SHARED: dict[str, Any] = {
    "constant": 1,
    "assumes": ["N is the fewest d1 × d2 frames that leave none further than ε", "d1 ≥ d2"],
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

# The 2 × d2 frames form d2 circles, and every rotation is at distance 2 from every reflection.
SMALL_FRAMES = [
    r"d_1, d_2 \in \{1, 2\}",
    r"d_2 \le d_1",
    r"\varepsilon > 0",
    r"D = 2 \sqrt{d_2}",
    r"N = \mathbb{1}[\varepsilon \ge D]"
    r" + 2 \cdot \mathbb{1}[\varepsilon < D, (d_1 = 1 \text{ or } \varepsilon \ge 2)]"
    r" + \mathbb{1}[\varepsilon < 2, d_1 = 2]"
    r" \, d_2 \Bigl\lceil \frac{\pi}{2 \arcsin(\varepsilon / D)} \Bigr\rceil",
]
_COUNTED = "The exact covering numbers of two points, the circle and the 2 × 2 orthogonal matrices."

claim.lemma([*SMALL_FRAMES, r"\varepsilon \le D"], name="smallest-cover", description=_COUNTED)
claim.lemma(
    SMALL_FRAMES,
    name="huge-epsilon",
    description=_COUNTED,
    edge_case="ε may exceed the diameter of the set, where one point is a cover",
)
repaired.lemma(SMALL_FRAMES, name="smallest-cover", description=_COUNTED)

for statement, largest in ((claim, 2), (repaired, 6)):
    statement.lemma(
        ["d_2 is a positive integer", rf"0 < \varepsilon \le {largest} \sqrt{{d_2}}"],
        name="volume-bound",
        statement=r"1 + \frac{2 \sqrt{d_2}}{\varepsilon} \mathbb{1}[\varepsilon < 2 \sqrt{d_2}]"
        r" \le \frac{6 \sqrt{d_2}}{\varepsilon}",
        description="An upper bound for any shape, by packing balls. Both sides are taken to the "
        "power 1/d1d2.",
    )
