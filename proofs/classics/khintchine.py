"""Khintchine's inequality: a search that finds the sharp constant."""

import boundkit as bk

khintchine = bk.Claim(
    "khintchine",
    title="Khintchine's inequality for the first moment",
    source="Haagerup (1981), as stated in en.wikipedia.org/wiki/Khintchine_inequality",
    statement=r"\|a\|_2 \le \sqrt{2}\, \mathbb{E} \Bigl| \sum_{i=1}^n \epsilon_i a_i \Bigr|",
    constant=2**0.5,
    assumes=["independent uniform signs ε_i"],
)

khintchine.lemma(
    [r"a \in \mathbb{R}^n", r"\epsilon_1, \dots, \epsilon_n are i.i.d. Rademacher"],
    name="all-signs",
)
