"""How `bk.check` judges curves, a row a step, from 1, 3, 10 and 30 runs. Exits 1 on a miss.

python benchmarks/verdict_curves.py [--tables N] [--seed N] [--runs 1 3] [--by-family]

The labels are model-labelled from the formulas: each process has the mean that its family states.
"""

import argparse
import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.random import Generator
from scipy import signal
from verdict_tables import Floats

import boundkit as bk

RUNS = (1, 3, 10, 30)
STEPS = (300, 1000, 3000)
ERRORS = (0.25, 1 / 3, 0.5)  # in the exponent
CUTS = (0.5, 0.6)  # of a stated constant
MOST_FALSE_ALARMS, MOST_FALSE_PASSES, LEAST_CAUGHT_AT_30 = 0.02, 0.03, 0.85
Process = Callable[[Generator, tuple[int, int], Floats], Floats]


def _running_error(rng: Generator, shape: tuple[int, int], t: Floats) -> Floats:
    return np.abs(rng.normal(size=shape).cumsum(axis=1)) / t


def _squared_error(rng: Generator, shape: tuple[int, int], t: Floats) -> Floats:
    """Of SGD with steps 1/t on a quadratic in five dimensions."""
    return sum(_running_error(rng, shape, t) ** 2 for _ in range(5))


def _mistakes(rng: Generator, shape: tuple[int, int], t: Floats) -> Floats:
    return rng.poisson(3 * (np.sqrt(t) - np.sqrt(t - 1)), shape).cumsum(axis=1).astype(float)


def _greedy_regret(rng: Generator, shape: tuple[int, int], t: Floats) -> Floats:
    """The sum of the running errors so far: smooth, and still random."""
    return (_running_error(rng, shape, t) * np.sqrt(t) * np.diff(np.sqrt(t), prepend=0)).cumsum(1)


def _largest_excursion(rng: Generator, shape: tuple[int, int], t: Floats) -> Floats:
    return np.maximum.accumulate(_running_error(rng, shape, t) * t, axis=1)


def _training_loss(rng: Generator, shape: tuple[int, int], t: Floats) -> Floats:
    """A level for each run, noise that lasts some twenty steps, and the noise of a minibatch."""
    white = rng.normal(size=(shape[0], shape[1] + 200))
    drift = signal.lfilter([math.sqrt(1 - 0.95**2)], [1, -0.95], white)[:, 200:]
    logs = 0.3 * rng.normal(size=(shape[0], 1)) + 0.3 * drift + 0.2 * rng.normal(size=shape)
    return np.exp(logs - 0.11) * t**-0.7


def _drifting_loss(rng: Generator, shape: tuple[int, int], t: Floats) -> Floats:
    """The log of each run is a random walk in log t."""
    walk = (0.2 * np.sqrt(np.diff(np.log(t), prepend=0)) * rng.normal(size=shape)).cumsum(axis=1)
    return np.exp(walk - 0.02 * np.log(t)) / t


HALF_NORMAL = math.sqrt(2 / math.pi)
# Each process, its order, and the sharp constant.
FAMILIES: dict[str, tuple[Process, str, float]] = {
    "running error": (_running_error, "1/sqrt(t)", HALF_NORMAL),
    "squared error": (_squared_error, "1/t", 5),
    "mistakes": (_mistakes, "sqrt(t)", 3),
    "greedy regret": (_greedy_regret, "sqrt(t)", HALF_NORMAL),
    "largest excursion": (_largest_excursion, "sqrt(t)", math.sqrt(math.pi / 2)),
    "training loss": (_training_loss, "t^(-0.7)", 1),
    "drifting loss": (_drifting_loss, "1/t", 1),
}


def table_of(rng: Generator, process: Process, runs: int) -> dict[str, Floats]:
    """Logged at every step, every tenth, or 36 or 12 times; with a column of seeds or without."""
    steps = int(rng.choice(STEPS))
    t = np.arange(1.0, steps + 1)
    values = process(rng, (runs, steps), t)
    sparse = [
        np.unique(np.geomspace(1, steps, count).round().astype(int)) - 1 for count in (36, 12)
    ]
    logged = (np.arange(steps), np.append(0, np.arange(9, steps, 10)), *sparse)[rng.integers(4)]
    table = {"t": np.tile(t[logged], runs), "value": values[:, logged].ravel()}
    labelled = runs > 1 and rng.random() < 0.7
    return table | ({"seed": np.repeat(np.arange(runs), len(logged))} if labelled else {})


def verdicts(
    tables: int, seed: int, counts: Sequence[int]
) -> Iterator[tuple[str, int, str, str, str]]:
    """The kind of constant, the runs, the family, the label and the verdict."""
    for index, (name, (process, bound, constant)) in enumerate(FAMILIES.items()):
        for runs, number in ((runs, number) for runs in counts for number in range(tables)):
            rng = np.random.default_rng([seed, index, runs, number])
            table = table_of(rng, process, runs)
            for kind, label, rate, stated in (
                ("hidden", "true", bound, None),
                ("hidden", "wrong", f"({bound})/t^{rng.choice(ERRORS):.3f}", None),
                ("stated", "true", bound, constant),
                ("stated", "wrong", bound, constant * float(rng.choice(CUTS))),
            ):
                result = bk.check(table, rate, value="value", constant=stated)
                yield kind, runs, name, label, result.verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4000)
    parser.add_argument("--tables", type=int, default=30, help="for each family and number of runs")
    parser.add_argument("--runs", type=int, nargs="+", default=RUNS)
    parser.add_argument("--by-family", action="store_true")
    options = parser.parse_args()
    counts: dict[tuple[str, int, str], Counter] = {}
    for kind, runs, name, label, verdict in verdicts(options.tables, options.seed, options.runs):
        for family in ("", name)[: 1 + options.by_family]:
            counts.setdefault((kind, runs, family), Counter()).update([label, (label, verdict)])
    print(f"{'% violated, % consistent':38}{'true bounds':>14}{'wrong bounds':>14}  tables")
    missed = False
    for (kind, runs, family), seen in sorted(counts.items()):
        cells = [(label, v) for label in ("true", "wrong") for v in ("violated", "consistent")]
        alarms, _, caught, passes = shares = [seen[cell] / seen[cell[0]] for cell in cells]
        row = "".join(f"{100 * share:7.1f}" for share in shares)
        print(f"{f'{kind}, {runs} runs {family}':38}{row}{seen['true']:8d}")
        too_few = runs == max(RUNS) and caught < LEAST_CAUGHT_AT_30
        missed |= not family and (
            alarms > MOST_FALSE_ALARMS or passes > MOST_FALSE_PASSES or too_few
        )
    print("A target is missed." if missed else "All targets are met.")
    return missed


if __name__ == "__main__":
    sys.exit(main())
