"""How often aimed experiments accuse a true bound, and catch a wrong one, given a long reach.

Each bound is a random sum of monomials in two or three parameters. The mean of the measurement
has the same terms with other weights, and then one of three things is done to it. Labels follow
from the formulas: a linear program checks that a wrong bound is wrong.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.optimize import linprog

import boundkit as bk

NAMES = ("x", "y", "z")
POWERS = (-1, -0.5, 0, 0.5, 1)
REACH = 1e16
SATURATIONS = (
    lambda x, c: x / (x + c),
    lambda x, c: np.sqrt(x / (x + c)),
    lambda x, c: np.sqrt(x) / (np.sqrt(x) + np.sqrt(c)),
    lambda x, c: -np.expm1(-x / c),
    lambda x, c: np.minimum(x, c) ** 0.5,
)
# The verdict, and the least or most share of each kind that should get it.
TARGETS = (
    ("true", "violated", 0, 0.01),
    ("true", "consistent", 0.85, 1),
    ("wrong power", "violated", 0.9, 1),
    ("missing log", "violated", 0.7, 1),
)


def excess(term: np.ndarray, terms: np.ndarray, axis: int) -> float:
    """How fast the term can outgrow all the terms, in a direction that moves this axis."""
    size = len(term)
    rows = np.hstack([terms - term, np.ones((len(terms), 1))])
    limits = [(0.2 if index == axis else 0, 1) for index in range(size)] + [(None, None)]
    return -linprog([0] * size + [-1], rows, np.zeros(len(terms)), bounds=limits).fun


def draw(kind: str, rng: np.random.Generator) -> tuple[np.ndarray, Callable, int]:
    """The bound's exponents, the mean as a function of a vector, and the sweeps' upper end."""
    while True:
        size = int(rng.integers(2, 4))
        terms = np.unique(rng.choice(POWERS, (rng.integers(1, 4), size)), axis=0)
        term, axis, high = (
            rng.integers(len(terms)),
            int(rng.integers(size)),
            10 ** rng.integers(3, 6),
        )
        extra = rng.choice([0.25, 0.5]) * np.eye(size)[axis]
        wrong = {
            "true": True,
            "wrong power": excess(terms[term] + extra, terms, axis) > 0.05,
            "missing log": excess(terms[term], terms, axis) > -1e-9,
        }
        if wrong[kind] and terms.any(axis=0).all():
            break
    weights = 10 ** rng.uniform(-0.7, 0.7, len(terms))
    shape, level = SATURATIONS[rng.integers(len(SATURATIONS))], high * 10 ** rng.uniform(0, 3)
    levels_off, everywhere = rng.random(2) < 0.5

    def mean(point: np.ndarray) -> float:
        parts = weights * np.prod(point**terms, axis=1)
        if kind == "true" and levels_off:
            parts[slice(None) if everywhere else term] *= shape(point[axis], level)
        elif kind != "true":
            parts[term] *= np.prod(point**extra) if kind == "wrong power" else np.log(point[axis])
        return parts.sum()

    return terms, mean, int(high)


def claim_of(kind: str, seed: int) -> bk.Claim:
    terms, mean, high = draw(kind, np.random.default_rng([seed, len(kind), ord(kind[0])]))
    names = NAMES[: terms.shape[1]]
    factors = [[f"{n}^({p:g})" for n, p in zip(names, term, strict=True) if p] for term in terms]
    claim = bk.Claim("monomials", at_most=" + ".join("*".join(f) or "1" for f in factors))

    @claim.experiment({name: bk.sweep(10, high, reach=REACH) for name in names})
    def noisy(*, trials: int, rng: np.random.Generator, **point: int) -> np.ndarray:
        return mean(np.array([point[n] for n in names], dtype=float)) * rng.lognormal(0, 1, trials)

    return claim


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--true", type=int, default=200, help="how many true bounds")
    parser.add_argument("--wrong", type=int, default=60, help="how many of each wrong kind")
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--budget", default="standard")
    options = parser.parse_args()
    counts = {"true": options.true, "wrong power": options.wrong, "missing log": options.wrong}
    shares, started = {}, time.process_time()
    for kind, count in counts.items():
        verdicts = Counter()
        for seed in range(options.first_seed, options.first_seed + count):
            claim = claim_of(kind, seed)
            result = claim.verify(rng=seed, budget=options.budget)
            verdicts[str(result.verdict)] += 1
            if result.verdict != ("consistent" if kind == "true" else "violated"):
                print(f"  {kind}, seed {seed}, {claim.rate}: {result.headline()}", flush=True)
        shares[kind] = Counter({verdict: n / count for verdict, n in verdicts.items()})
        print(f"{kind}: {dict(verdicts)} of {count}", flush=True)
    print(f"{(time.process_time() - started) / sum(counts.values()):.2f} CPU-seconds a verdict")
    met = [low <= shares[k][verdict] <= high for k, verdict, low, high in TARGETS if counts[k]]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
