"""Nesterov's lower bound: an exact experiment that also measures a symbol of the bound."""

import numpy as np
from scipy.sparse.linalg import cg

import boundkit as bk

nesterov = bk.Claim(
    "nesterov",
    title="No first-order method beats 1/k² on every smooth convex function",
    source=(
        "Nesterov, Lectures on Convex Optimization, Theorem 2.1.7, as cited in github.com/"
        "ericphanson/newtons-method, nesterov-accelerated-optimal-rate-nesterov-2018.md"
    ),
    quantity=r"f(x_k) - f(x^*)",
    at_least="3*L*R^2/(32*(k + 1)^2)",
    constant=1,
    assumes=[
        "f is Nesterov's L-smooth quadratic in 2k + 1 dimensions, and R = |x_0 - x*|",
        "x_k - x_0 lies in the span of the first k gradients",
    ],
    notes=["That page gives the order. The constant is the one that course notes on it state."],
)


@nesterov.experiment(k=bk.sweep(1, 300), L=[0.1, 10], scale=[0.01, 1, 100], exact=True)
def best_in_span(k: int, L: float, scale: float = 1.0) -> dict[str, float]:
    """Conjugate gradients, whose kth iterate is the best point that such a method can reach."""
    d = 2 * k + 1
    A = L / 4 * (2 * np.eye(d) - np.eye(d, k=1) - np.eye(d, k=-1))
    b = scale * L / 4 * np.eye(d)[0]
    x, _ = cg(A, b, rtol=0, maxiter=k)
    minimiser = np.linalg.solve(A, b)
    miss = x - minimiser
    return {"value": miss @ A @ miss / 2, "R": np.sqrt(minimiser @ minimiser)}
