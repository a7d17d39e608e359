"""How often `bk.falsify` breaks a false lemma, and whether it ever accuses a true one.

    python benchmarks/search_power.py --seeds 20 [--family cut] [NAME ...]

The families are true and tight lemmas ("tight"), the same with the constant cut by 3% ("cut"),
true ones with a hidden constant ("bounded") and false ones ("unbounded"). Those of
search_kinds.py ("true", "false") have bounded ranges, infinite sides, growing sizes, hypotheses or
the semidefinite order.
"""

import argparse
import time
from collections import Counter
from typing import Any

import search_kinds
from search_lemmas import BOUNDED, NEGATIVE, TIGHT, UNBOUNDED, Lemma

import boundkit as bk

CUT = {
    name: lemma._replace(constant=lemma.constant * (1.03 if name in NEGATIVE else 0.97))
    for name, lemma in TIGHT.items()
    if lemma.constant
}
FAMILIES = {"tight": TIGHT, "cut": CUT, "bounded": BOUNDED, "unbounded": UNBOUNDED}
FAMILIES |= {"true": search_kinds.TRUE, "false": search_kinds.FALSE}
TRUE = ("tight", "bounded", "true")


def search(name: str, lemma: Lemma, seed: int, budget: str) -> Any:
    claim = bk.Claim(name, statement=name, constant=lemma.constant, hypotheses=lemma.hypotheses)
    claim.search(lemma.over, **({"order": lemma.order} if lemma.order else {}))(lemma.sides)
    return claim.verify(rng=seed, budget=budget).parts[0].result


def measure(family: str, name: str, lemma: Lemma, seeds: range, budget: str) -> Counter[str]:
    verdicts, seconds, ratios, odd = Counter[str](), [], [], []
    for seed in seeds:
        started = time.process_time()
        result = search(name, lemma, seed, budget)
        seconds.append(time.process_time() - started)
        verdicts[str(result.verdict)] += 1
        ratios.append(result.ratio)
        if not (result.verdict.holds if family in TRUE else result.verdict.fails):
            odd.append(f"    seed {seed}: {result.verdict.upper()}. {result.summary}")
    print(
        f"{family:10}{name:32}refuted {verdicts['refuted']:2}/{len(seeds)}  "
        f"ratio {min(ratios):<9.5g} to {max(ratios):<9.5g} slowest {max(seconds):.1f} s",
        *odd,
        sep="\n",
        flush=True,
    )
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these lemmas")
    parser.add_argument("--family", choices=FAMILIES, action="append")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--budget", default="standard")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    for family in options.family or FAMILIES:
        total = Counter[str]()
        for name, lemma in FAMILIES[family].items():
            if not options.names or name in options.names:
                total += measure(family, name, lemma, seeds, options.budget)
        if total:
            print(f"{family}: {dict(total)}\n")


if __name__ == "__main__":
    main()
