"""Gordon's theorem: lower bounds, in two parts that share one experiment."""

import numpy as np

import boundkit as bk

gordon = bk.Claim(
    "gordon",
    title="The smallest singular value of a Gaussian matrix",
    source="Rudelson and Vershynin, as stated in mathoverflow.net/revisions/149407/1",
    constant=1,
    hypotheses=["N > n"],
    assumes=["A is N by n, with independent N(0, 1) entries"],
)
mean = gordon.part("mean", quantity=r"\mathbb{E}\, s_{\min}(A)", at_least="sqrt(N) - sqrt(n)")
tail = gordon.part(
    "tail",
    quantity=r"s_{\min}(A)",
    at_least="sqrt(N) - sqrt(n) - sqrt(2*log(2/delta))",
    probability="1 - delta",
)

SIZES = {"N": bk.sweep(16, 1024, levels=4, reach=10**12), "n": bk.sweep(2, 32, levels=3)}


@mean.experiment(SIZES)
@tail.experiment(SIZES, delta=[0.05, 0.5])
def smallest(N: int, n: int, *, rng: np.random.Generator) -> float:
    """One draw of the triangle in A = QR, which has A's singular values at any N (Bartlett)."""
    diagonal = np.sqrt(rng.chisquare(N - np.arange(n)))
    return np.linalg.svdvals(np.triu(rng.standard_normal((n, n)), 1) + np.diag(diagonal))[-1]
