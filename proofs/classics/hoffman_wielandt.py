"""The Hoffman–Wielandt inequality: a lemma about matrices, tested from its text."""

import boundkit as bk

hoffman_wielandt = bk.Claim(
    "hoffman-wielandt",
    title="Hoffman–Wielandt inequality",
    source=(
        "Hoffman and Wielandt (1953), as stated in "
        "djalil.chafai.net/blog/2011/12/03/the-hoffman-wielandt-inequality"
    ),
    statement=r"\sum_{i=1}^d \bigl(\lambda_i(A + E) - \lambda_i(A)\bigr)^2 \le \|E\|_F^2",
    constant=1,
    assumes=["A and E are symmetric, and eigenvalues are sorted: that is their best matching"],
)

hoffman_wielandt.lemma([r"A, E \in \mathbb{R}^{d \times d}", "A, E symmetric"], name="spectra")
