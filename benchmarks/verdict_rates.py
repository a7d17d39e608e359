"""How often `bk.check` is right on labelled families. Exits 1 if a target is missed.

python benchmarks/verdict_rates.py [--set basic] [--tables N] [--by family] [--error 0.1]
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
import verdict_basic
import verdict_estimators
import verdict_lookalikes
import verdict_varied
from verdict_tables import REPLICATED, UNREPLICATED

import boundkit as bk

TYPICAL = {
    "estimators": verdict_estimators.FAMILIES,
    "basic": verdict_basic.FAMILIES,
    "varied": verdict_varied.FAMILIES,
}
SETS = TYPICAL | {"masked": verdict_lookalikes.MASKED, "saturating": verdict_lookalikes.SATURATING}
ERRORS = (0.25, 1 / 3, 0.5)
# (label, verdict, least share, largest share)
TARGETS = (
    ("true", "violated", 0.0, 0.01),
    ("wrong", "consistent", 0.0, 0.01),
    ("wrong", "violated", 0.85, 1.0),
    ("true", "consistent", 0.80, 1.0),
)


def verdicts(options: argparse.Namespace) -> Iterator[tuple[str, dict, str]]:
    """For each table, the label, traits and verdict of the true bound and of one wrong variant."""
    designs = UNREPLICATED if options.unreplicated else REPLICATED
    for index, family in enumerate(SETS[options.set]):
        for number in range(options.tables):
            rng = np.random.default_rng([options.seed, index, number])
            traits, table = family.draw(rng, designs)
            error = round(float(rng.choice(options.error)), 3)
            variants = family.wrong_bounds(error, joint=traits["design"] != "sweeps")
            wrong = [("wrong", str(text)) for text in rng.permutation(variants)[:1]]
            for label, bound in (("true", family.bound), *wrong):
                result = bk.check(
                    table,
                    bound,
                    value="value",
                    direction=family.direction,
                    probability=family.probability,
                )
                named = {"family": family.name, "kind": family.name.split(" by ")[0]}
                yield label, traits | named | {"error": error}, result.verdict


def _shares(counts: Counter) -> str:
    total = counts.total()
    shares = (100 * counts[verdict] / max(total, 1) for verdict in ("violated", "consistent"))
    return "{:6.1f} {:6.1f} {:6d}".format(*shares, total)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS, default="estimators")
    parser.add_argument("--seed", type=int, default=3000)
    parser.add_argument("--tables", type=int, default=40, help="for each family")
    parser.add_argument("--unreplicated", action="store_true", help="one row a setting")
    parser.add_argument("--error", type=float, nargs="+", default=ERRORS, help="in the exponent")
    traits = ("family", "kind", "design", "decades", "trials", "axes", "error")
    parser.add_argument("--by", choices=traits, nargs="+", default=traits[2:])
    options = parser.parse_args()

    tally: dict[tuple, dict[str, Counter]] = defaultdict(lambda: defaultdict(Counter))
    for label, found, verdict in verdicts(options):
        for group in (("all", ""), *((trait, found[trait]) for trait in options.by)):
            tally[group][label][verdict] += 1

    print(f"{'% violated, % consistent, tables':36}{'true bounds':>20}{'wrong bounds':>24}")
    for (trait, value), counts in sorted(tally.items()):
        print(f"{f'{trait} {value}':36}{_shares(counts['true'])}    {_shares(counts['wrong'])}")
    if options.set not in TYPICAL or options.unreplicated or min(options.error) < min(ERRORS):
        return 0  # the targets are set for typical families, replicated tables and these errors
    pooled = tally["all", ""]
    missed = [
        f"Missed: {share:.1%} of {label} bounds were {verdict}."
        for label, verdict, least, most in TARGETS
        if not least <= (share := pooled[label][verdict] / pooled[label].total()) <= most
    ]
    print("\n".join(missed) or "All four targets are met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
