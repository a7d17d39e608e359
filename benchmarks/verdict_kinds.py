"""How `bk.check` judges data that are no grid of independent trials. Exits 1 on a miss.

python benchmarks/verdict_kinds.py [--tables N] [--seed N] [--by-family]

Each family draws a table with a true claim and a wrong one, model-labelled from the formulas.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator
from verdict_tables import Columns, Floats

import boundkit as bk

MOST_FALSE_ALARMS, MOST_FALSE_PASSES = 0.02, 0.03


@dataclass(frozen=True)
class Case:
    table: Columns
    true: str | None
    wrong: str | None
    options: dict[str, Any] = field(default_factory=dict)


Family = Callable[[Generator], Case]
KINDS: dict[str, list[Family]] = {}


def kind(name: str) -> Callable[[Family], Family]:
    def register(family: Family) -> Family:
        KINDS.setdefault(name, []).append(family)
        return family

    return register


def _repeated(rng: Generator, levels: Floats, choices: tuple[int, ...] = (1, 3, 10)) -> Floats:
    return np.repeat(levels, rng.choice(choices))


def _noise(rng: Generator, like: Floats, most: float = 0.15) -> Floats:
    return rng.lognormal(0, rng.uniform(0.02, most), len(like))


def _printed(rng: Generator, values: Floats) -> Floats:
    digits = rng.choice([3, 4, 6, 17])
    return np.array([float(f"{value:.{digits}g}") for value in values])


@kind("rare events")
def tail_probability(rng: Generator) -> Case:
    delta = _repeated(rng, 10.0 ** -np.arange(rng.integers(1, 4), 6), (30, 300, 3000))
    table = {"delta": delta, "value": 1.0 * (rng.random(len(delta)) < delta)}
    return Case(table, "delta", "delta/10", {"constant": 1})


@kind("rare events")
def gaussian_tail(rng: Generator) -> Case:
    x = _repeated(rng, np.arange(rng.integers(1, 4), 7.0), (30, 300, 3000))
    table = {"x": x, "value": 1.0 * (rng.normal(size=len(x)) > x)}
    return Case(table, "exp(-x^2/2)", "exp(-x^2)", {"constant": 1})


@kind("rare events")
def rare_success(rng: Generator) -> Case:
    n = _repeated(rng, np.geomspace(10, 1e5, 5), (30, 300, 3000))
    table = {"n": n, "value": 1.0 * (rng.random(len(n)) < 1 / n)}
    return Case(table, "1/n", "10/n", {"constant": 1, "direction": "lower"})


@kind("rare events")
def rare_large_loss(rng: Generator) -> Case:
    n = _repeated(rng, np.geomspace(3, 3000, 7), (30, 300, 3000))
    table = {"n": n, "value": np.sqrt(n) * (rng.random(len(n)) < 1 / n)}
    return Case(table, "1/sqrt(n)", "1/n")


@kind("rare events")
def rare_losses_of_any_size(rng: Generator) -> Case:
    n = _repeated(rng, np.geomspace(10, 1e4, 7), (30, 300, 3000))
    table = {"n": n, "value": rng.exponential(size=len(n)) * (rng.random(len(n)) < 1 / n)}
    return Case(table, "1/n", "10/n", {"constant": 1, "direction": "lower"})


@kind("rare events")
def enough_trials(rng: Generator) -> Case:
    levels = np.geomspace(0.1, 10 ** -rng.uniform(2, 3), 4)
    delta = np.repeat(levels, (30 / levels).astype(int))
    table = {"delta": delta, "value": 1.0 * (rng.random(len(delta)) < delta)}
    return Case(table, "delta", "delta/3", {"constant": 1})


@kind("heavy tails")
def lognormal_from_below(rng: Generator) -> Case:
    n, sigma = _repeated(rng, np.geomspace(10, 1e4, 7), (5, 30, 300)), rng.uniform(1.5, 3.5)
    table = {"n": n, "value": rng.lognormal(-(sigma**2) / 2, sigma, len(n)) / n}
    return Case(table, "1/n", "3/n", {"constant": 1, "direction": "lower"})


@kind("heavy tails")
def pareto_from_above(rng: Generator) -> Case:
    n, index = _repeated(rng, np.geomspace(10, 1e4, 7), (30, 300)), rng.uniform(1.05, 1.6)
    table = {"n": n, "value": (1 + rng.pareto(index, len(n))) * (1 - 1 / index) / n}
    return Case(table, "1/n", "0.6/n", {"constant": 1})


@kind("heavy tails")
def spikes_from_below(rng: Generator) -> Case:
    n = _repeated(rng, np.geomspace(10, 1e4, 7), (100, 300))
    values = rng.gamma(8, 1 / 16, len(n)) + 50 * (rng.random(len(n)) < 0.01)
    return Case({"n": n, "value": values / n}, "1/n", "3/n", {"constant": 1, "direction": "lower"})


@kind("exact data")
def worst_case_of_a_method(rng: Generator) -> Case:
    n = np.arange(1.0, rng.integers(30, 200))
    n = n if rng.random() < 0.5 else 2.0 ** np.arange(rng.integers(6, 9))
    power = rng.choice([0.5, 1, 2])
    table = {"n": n, "value": _printed(rng, (n + rng.uniform(0.5, 4)) ** -power)}
    return Case(table, f"n^(-{power})", f"n^(-{power + rng.choice([0.25, 0.5, 1])})")


@kind("exact data")
def refined_meshes(rng: Generator) -> Case:
    h, order = 0.25 / 2.0 ** np.arange(rng.integers(4, 8)), rng.integers(1, 5)
    errors = h**order * (1 + rng.uniform(-1.5, 3) * h)
    errors[0] *= rng.choice([1, 0.2, 8]) if len(h) > 4 else 1
    return Case({"h": h, "value": _printed(rng, errors)}, f"h^{order}", f"h^{order + 1}")


@kind("exact data")
def operation_counts(rng: Generator) -> Case:
    """Of merge sort, which wobble with the binary digits of n."""
    n = np.unique(np.geomspace(2, 10 ** rng.uniform(3, 5), rng.integers(8, 60)).round())
    depth = np.ceil(np.log2(n))
    return Case({"n": n, "value": n * depth - 2**depth + 1}, "n*log(n)", "n^0.75*log(n)")


@kind("geometric rates")
def doubling_times(rng: Generator) -> Case:
    k = _repeated(rng, np.arange(1.0, rng.integers(18, 30)))
    times = (2**k + 10 ** rng.uniform(0, 3)) * _noise(rng, k)
    return Case({"k": k, "value": times}, "2^k", f"2^({rng.choice([0.5, 0.75])}*k)")


@kind("geometric rates")
def contraction(rng: Generator) -> Case:
    rate = rng.choice([0.5, 0.9, 0.99])
    t = np.unique((np.linspace(0, 20, rng.integers(8, 200)) / -np.log(rate)).round())
    errors = rate**t + 5 * rate ** (3 * t)
    return Case({"t": t, "value": errors}, f"{rate}^t", f"{rate}^({rng.choice([1.1, 1.5, 2])}*t)")


@kind("geometric rates")
def random_contractions(rng: Generator) -> Case:
    """Each step of each run contracts by a random factor with mean 0.9."""
    runs, t = int(rng.choice([1, 5, 20])), np.arange(1.0, rng.integers(60, 200))
    errors = rng.uniform(0.85, 0.95, (runs, len(t))).cumprod(axis=1)
    return Case({"t": np.tile(t, runs), "value": errors.ravel()}, "0.9^t", "0.85^t")


def _descent(best: Floats, kappa: float, steps: int, precision: type) -> Floats:
    """The distance to the optimum, at each step of gradient descent on a quadratic."""
    curvatures = np.linspace(1 / kappa, 1, 6).astype(precision)
    best = best.astype(precision)
    x, pull, distances = np.zeros(6, precision), curvatures * best, []
    for _ in range(steps):
        x -= curvatures * x - pull
        distances.append(np.linalg.norm(x - best))
    return np.array(distances, dtype=float)


@kind("rounding floors")
def descent_to_the_floor(rng: Generator) -> Case:
    kappa, precision = rng.choice([3, 10, 20]), (np.float64, np.float32)[rng.integers(2)]
    errors = _descent(rng.uniform(0.5, 2, 6), kappa, 60 * kappa, precision)
    table = {"t": np.arange(1.0, len(errors) + 1), "value": errors}
    return Case(table, f"(1 - 1/{kappa})^t", f"(1 - 1.5/{kappa})^t")


@kind("rounding floors")
def descent_over_conditions(rng: Generator) -> Case:
    kappas, best = np.geomspace(rng.uniform(3, 6), 300, 5), rng.uniform(0.5, 2, 6)
    t = np.unique(np.geomspace(1, 2000, rng.integers(7, 25)).round()).astype(int)
    errors = np.concatenate([_descent(best, kappa, 2000, np.float64)[t - 1] for kappa in kappas])
    table = {"t": np.tile(1.0 * t, 5), "kappa": np.repeat(kappas, len(t)), "value": errors}
    return Case(table, "(1 - 1/kappa)^t", "(1 - 2/kappa)^t")


@kind("rounding floors")
def finite_differences(rng: Generator) -> Case:
    x, base, order = rng.uniform(0.3, 1.2), rng.choice([2.0, 10.0]), rng.integers(1, 3)
    h = base ** -np.arange(1, rng.uniform(10, 15) / np.log10(base))
    back = h * (order - 1)
    errors = np.abs((np.sin(x + h) - np.sin(x - back)) / (h + back) - np.cos(x))
    return Case({"h": h, "value": errors}, f"h^{order}", f"h^{order + 1}")


@kind("rounding floors")
def differences_in_single_precision(rng: Generator) -> Case:
    x, h = np.float32(rng.uniform(0.3, 1.2)), np.float32(0.5) ** np.arange(1, rng.integers(18, 35))
    h = h.astype(np.float32)
    errors = np.abs((np.sin(x + h) - np.sin(x)) / h - np.cos(x))
    return Case({"h": h.astype(float), "value": errors.astype(float)}, "h", "h^2")


@kind("rounding floors")
def conjugate_gradients(rng: Generator) -> Case:
    kappa = rng.choice([9, 25, 100])
    curvatures, best = np.linspace(1 / kappa, 1, 2000), rng.normal(size=2000)
    x, errors = np.zeros(2000), []
    residual = direction = curvatures * best
    for _ in range(30 * int(np.sqrt(kappa))):
        errors.append(np.sqrt(curvatures @ (x - best) ** 2))
        step = residual @ residual / (curvatures @ direction**2)
        x, after = x + step * direction, residual - step * curvatures * direction
        direction, residual = after + after @ after / (residual @ residual) * direction, after
    rate = f"((sqrt({kappa}) - 1)/(sqrt({kappa}) + 1))"
    table = {"t": np.arange(float(len(errors))), "value": np.array(errors)}
    return Case(table, f"{rate}^t", f"{rate}^(1.5*t)")


@kind("rounding floors")
def real_floor(rng: Generator) -> Case:
    """A bias, or the noise of SGD, is no rounding."""
    t, floor = np.arange(1.0, 400), 10 ** rng.uniform(-9, -2)
    errors = 0.9**t + floor * (rng.chisquare(5, len(t)) / 5 if rng.random() < 0.5 else 1)
    return Case({"t": t, "value": errors}, None, "0.9^t")


@kind("open ends")
def discount_near_one(rng: Generator) -> Case:
    gamma = np.array([0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999])
    gamma, power = _repeated(rng, gamma[rng.integers(3) : rng.integers(8, 10)]), rng.integers(1, 4)
    table = {"gamma": gamma, "value": _noise(rng, gamma) / (1 - gamma) ** power}
    return Case(table, f"1/(1 - gamma)^{power}", f"1/(1 - gamma)^{power - 0.5}")


@kind("open ends")
def other_poles(rng: Generator) -> Case:
    gap = _repeated(rng, np.geomspace(0.4, 10 ** -rng.uniform(2.5, 4), 7))
    x, distance = ((2 - gap, "(2 - x)"), (1 + gap, "(x - 1)"), (0.5 - gap, "(1 - 2*x)"))[
        rng.integers(3)
    ]
    return Case({"x": x, "value": _noise(rng, x) / gap**2}, f"1/{distance}^2", f"1/{distance}")


@kind("open ends")
def first_rows(rng: Generator) -> Case:
    n = _repeated(rng, np.append(0, 2.0 ** np.arange(rng.integers(10, 16)))[rng.integers(2) :])
    table = {"n": n, "value": (n * np.log(n + 1) + 3) * _noise(rng, n)}
    return Case(table, "n*log(n)", "sqrt(n)*log(log(n))")


def _scaling_law(rng: Generator, sizes: Floats, tokens: Floats) -> Case:
    a, b = rng.uniform(0.25, 0.4, 2).round(2)
    loss = (400 / sizes**a + 400 * 20 ** (b - 0.3) / tokens**b) * _noise(rng, sizes, 0.05)
    wrong = str(rng.choice(["1/N + 1/D", "N^(-0.75) + D^(-0.75)"]))
    return Case({"N": sizes, "D": tokens, "value": loss}, f"N^(-{a}) + D^(-{b})", wrong)


@kind("scaling laws")
def equal_compute(rng: Generator) -> Case:
    budgets = np.geomspace(1e18, 10 ** rng.uniform(21, 22), rng.integers(4, 10))
    offsets = np.geomspace(0.2, 5, rng.integers(5, 15))
    sizes = np.outer(np.sqrt(budgets / 120), offsets).ravel()
    return _scaling_law(rng, sizes, np.repeat(budgets, len(offsets)) / (6 * sizes))


@kind("scaling laws")
def scattered_runs(rng: Generator) -> Case:
    sizes = 10 ** rng.uniform(7, 10, rng.integers(25, 150))
    return _scaling_law(
        rng, sizes, sizes * 20 * 10 ** rng.normal(0, rng.uniform(0.2, 1), len(sizes))
    )


@kind("scaling laws")
def independent_runs(rng: Generator) -> Case:
    count = rng.integers(25, 150)
    return _scaling_law(rng, 10 ** rng.uniform(7, 10, count), 10 ** rng.uniform(8.5, 11.5, count))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=5000)
    parser.add_argument("--tables", type=int, default=40, help="for each family")
    parser.add_argument("--by-family", action="store_true")
    options = parser.parse_args()
    print(f"{'% violated, % consistent':34}{'true bounds':>14}{'wrong bounds':>14}  tables")
    missed = False
    for name, families in KINDS.items():
        total: Counter = Counter()
        for family in families:
            seen: Counter = Counter()
            for number in range(options.tables):
                case = family(
                    np.random.default_rng([options.seed, number, *family.__name__.encode()])
                )
                for label, bound in (("true", case.true), ("wrong", case.wrong)):
                    if bound is not None:
                        result = bk.check(case.table, bound, value="value", **case.options)
                        seen.update([label, (label, result.verdict)])
            total += seen
            if options.by_family:
                _show(f"  {family.__name__}", seen)
        alarms, _, _, passes = _show(name, total)
        missed |= alarms > MOST_FALSE_ALARMS or passes > MOST_FALSE_PASSES
    print("A target is missed." if missed else "All targets are met.")
    return missed


def _show(name: str, seen: Counter) -> list[float]:
    cells = [(label, v) for label in ("true", "wrong") for v in ("violated", "consistent")]
    shares = [seen[cell] / max(seen[cell[0]], 1) for cell in cells]
    print(f"{name:34}{''.join(f'{100 * share:7.1f}' for share in shares)}{seen['wrong']:8d}")
    return shares


if __name__ == "__main__":
    sys.exit(main())
