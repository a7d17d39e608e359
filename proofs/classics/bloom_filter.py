"""The classic false-positive rate of a Bloom filter: an identity, refuted in exact arithmetic."""

import boundkit as bk

_CLASSIC = r"\bigl(1 - (1 - 1/m)^{kn}\bigr)^k"
_FILTER = [
    "m > 1 bits, n keys, and k independent uniform hash functions",
    "P is the false-positive rate",
]

classic = bk.Claim(
    "bloom-filter",
    title="The false-positive rate of a Bloom filter",
    source=(
        "the classic analysis, refuted by Christensen, Roginsky and Jimeno (2010); abstract at "
        "daneshyari.com/en/article/427909"
    ),
    statement=rf"P = {_CLASSIC}",
    constant=1,
    assumes=_FILTER,
    if_false=bk.Finding(
        "firm",
        "The formula treats the k bits of a query as independent. They all depend on how full "
        "the filter is, so it gives too low a rate.",
        affects="small filters, mainly",
    ),
)

repaired = bk.Claim(
    "bloom-filter-repaired",
    title="The false-positive rate of a Bloom filter, from both sides",
    source=(
        "Christensen, Roginsky and Jimeno (2010) for the lower bound; Goel and Gupta for the "
        "upper, as stated in Wikipedia, Bloom filter"
    ),
    constant=1,
    assumes=_FILTER,
    repairs="bloom-filter",
)
lower = repaired.part("lower", statement=rf"{_CLASSIC} \le P")
upper = repaired.part("upper", statement=r"P \le \bigl(1 - e^{-k(n + 1/2)/(m - 1)}\bigr)^k")

FILTERS = [
    r"m, n, k \in \mathbb{N}",
    r"2 \le m \le 64",
    r"1 \le n \le 8",
    r"1 \le k \le 8",
    # The inner sum counts the ways to set exactly i given bits, and i^k queries then pass.
    r"P = m^{-k(n + 1)} \sum_{i=1}^m i^k \binom{m}{i}"
    r" \sum_{j=0}^i (-1)^j \binom{i}{j} (i - j)^{kn}",
]
_COUNTED = "The classic formula, against a count of every way to hash the keys and the query."

classic.lemma(FILTERS, name="counted", description=_COUNTED)
lower.lemma(FILTERS, description=_COUNTED)
upper.lemma(FILTERS, description="The usual approximation, with half a key more and one bit fewer.")
