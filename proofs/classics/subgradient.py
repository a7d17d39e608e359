"""The subgradient method: an exact experiment on the function that is worst for it."""

import numpy as np

import boundkit as bk

subgradient = bk.Claim(
    "subgradient",
    title="The subgradient method on a Lipschitz convex function",
    source=(
        "Nesterov (2003), Section 3.2.3, as stated in github.com/PerformanceEstimation"
        "/PEPit, examples/unconstrained_convex_minimization/subgradient_method.py"
    ),
    quantity=r"\min_{t \le n} f(x_t) - f(x^*)",
    at_most="M*R/sqrt(n + 1)",
    constant=1,
    assumes=[
        "f is convex and M-Lipschitz",
        "steps of size R/(M√(n + 1)) from a distance R of a minimiser",
    ],
    trivial="M*R",
)


@subgradient.experiment(
    n=bk.sweep(3, 999, reach=10**5), d=bk.sweep(4, 1000), M=[0.1, 10], R=[0.1, 10], exact=True
)
def largest_coordinate(n: int, d: int, M: float, R: float) -> float:
    """f(x) = M max|x_i|. A step mends one coordinate, so d = n + 1 is the worst case."""
    x = np.full(d, R / np.sqrt(d))
    best = x[0]
    for _ in range(n):
        largest = np.abs(x).argmax()
        x[largest] -= np.sign(x[largest]) * R / np.sqrt(n + 1)
        best = min(best, np.abs(x).max())
    return M * best
