"""The Berry–Esseen theorem: an exact experiment, which computes and does not sample."""

import numpy as np
from scipy.special import bdtr, ndtr

import boundkit as bk

berry_esseen = bk.Claim(
    "berry-esseen",
    title="Berry–Esseen theorem",
    source="Berry (1941) and Esseen (1942), as stated in Wikipedia, Berry–Esseen theorem",
    quantity=r"\sup_x |F_n(x) - \Phi(x)|",
    at_most="rho/(sigma^3*sqrt(n))",
    constant=0.4748,
    assumes=["F_n is the law of the standardised sum of n i.i.d. terms", "ρ = E|X - EX|³"],
    trivial=1,
    notes=["The constant is from the copy at chaos.owiki.org/wiki/Berry–Esseen_theorem."],
)


@berry_esseen.experiment(
    n=bk.sweep(2, 10**4, levels=9, reach=10**6),
    p=[0.05, 0.2, 0.42, 0.5],
    sigma="sqrt(p*(1 - p))",
    rho="p*(1 - p)*(p^2 + (1 - p)^2)",
    exact=True,
)
def biased_coin(n: int, p: float, sigma: float) -> float:
    """Flips of a coin with bias p. The distance is largest on one side of a jump of F_n."""
    heads = np.arange(n + 1)
    normal = ndtr((heads - n * p) / (sigma * np.sqrt(n)))
    after = bdtr(heads, n, p)
    before = np.append(0, after[:-1])
    return max(np.max(after - normal), np.max(normal - before))
