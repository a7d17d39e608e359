"""Families that look like what they are not: true ratios that still rise, and masked errors.

The labels are model-labelled from the formulas.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from verdict_basic import NOISES, shaped
from verdict_tables import Family, Floats

PLATEAU_SHARES = (0.5, 0.67, 0.8, 0.9, 0.95)
# Each ratio tends to 1, and has reached `share` of that where x = n/(the largest n) is 1.
APPROACHES: dict[str, Callable[[Floats, Floats, float], Floats]] = {
    "x/(x + c)": lambda n, x, share: x / (x + 1 / share - 1),
    "sqrt(x/(x + c))": lambda n, x, share: np.sqrt(x / (x + share**-2 - 1)),
    "sqrt(x)/(sqrt(x) + c)": lambda n, x, share: 1 / (1 + (1 / share - 1) / np.sqrt(x)),
    "1 - exp(-x/c)": lambda n, x, share: 1 - (1 - share) ** x,
    "log(x)/log(c*x)": lambda n, x, share: np.log(n) / (np.log(x) + np.log(n.max()) / share),
    # A negative lower-order term, as slow as it takes to start from a tenth of the plateau.
    "1 - c/x^p": lambda n, x, share: (
        1 - (1 - share) * (0.9 / (1 - share)) ** (np.log(x) / np.log(x.min()))
    ),
}


def _saturating(name: str, share: float) -> Family:
    def sample(rng: Generator, n: Floats) -> Floats:
        noise = list(NOISES.values())[rng.integers(len(NOISES))]
        return APPROACHES[name](n, n / n.max(), share) * noise(rng, len(n)) / n

    return Family(f"{share:.0%} by {name}", "1/n", {"n": 20}, sample)


SATURATING = tuple(_saturating(name, share) for share in PLATEAU_SHARES for name in APPROACHES)

MASKED = (
    shaped("spare log", "1/sqrt(n)", "log(n)/sqrt(n)", "n"),
    shaped("spare root of a log", "sqrt(d/n)", "sqrt(d*log(n)/n)", "n d"),
    shaped("spare log log", "sqrt(T)", "sqrt(T*log(log(4*T)))", "T"),
    shaped("log in the lower term", "1/sqrt(n) + log(n)/n", "1/sqrt(n)", "n"),
    shaped("constant beside a log", "log(T) + 8", "log(T)", "T"),
    shaped("log less a constant", "n*log(n) - 2*n", "n*log(n)", "n"),
    shaped("slow lower term", "1/sqrt(n) + 3/n^(3/4)", "1/sqrt(n)", "n"),
    shaped("start-up cost", "sqrt(T) + 10", "sqrt(T)", "T"),
    shaped("forgotten start", "1/T + 30/T^2", "1/T", "T"),
    shaped("pole", "d/(n - 15)", "d/n", "n d"),
    shaped("edge of a spectrum", "sqrt(n) + sqrt(d) - 1.2/d^(1/6)", "sqrt(n) + sqrt(d)", "n"),
    shaped("negative term, below", "sqrt(n) - 3", "sqrt(n)", "n", direction="lower"),
    shaped("learning phase", "log(1 + T/30)", "log(T)", "T"),
    shaped("two lower terms", "1/sqrt(n) + 12/n - 150/n^2", "1/sqrt(n)", "n"),
)
