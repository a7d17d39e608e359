"""Gradient descent's exact worst case: a bound that the experiment meets with equality."""

import boundkit as bk

gradient_descent = bk.Claim(
    "gradient-descent",
    title="Gradient descent on a smooth convex function",
    source=(
        "Drori and Teboulle (2014), Theorem 3.1, as stated in github.com/PerformanceEstimation"
        "/PEPit, examples/unconstrained_convex_minimization/gradient_descent.py"
    ),
    quantity=r"f(x_n) - f(x^*)",
    at_most="L*R^2/(4*n*L*gamma + 2)",
    constant=1,
    hypotheses={"short steps": "gamma*L <= 1"},
    assumes=["f is convex and L-smooth", "steps of size γ from a distance R of a minimiser"],
)


@gradient_descent.experiment(
    n=bk.sweep(1, 10**4, reach=10**6),
    gamma=[0.01, 0.1, 0.25],
    width=[0.5, 1, 2],
    L=[0.04, 4],
    R=[0.1, 10],
    grid=True,
    exact=True,
)
def huber(n: int, gamma: float, width: float, L: float, R: float) -> float:
    """Huber losses. At width 1 the quadratic part is sized to be the worst for n steps."""
    knee = width * R / (2 * n * L * gamma + 1)
    x = R
    for _ in range(n):
        x -= gamma * L * min(x, knee)
    return L * x**2 / 2 if x <= knee else L * knee * (x - knee / 2)
