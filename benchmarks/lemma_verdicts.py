"""The verdicts of `bk.lemma` on labelled lemmas, with its CPU time and peak memory.

python benchmarks/lemma_verdicts.py [--budget quick] [--seed 1] [--kind matrix] [FILE.jsonl]
"""

import argparse
import json
import resource
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

import boundkit as bk


def labelled(path: Path) -> Iterator[dict[str, Any]]:
    kind = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if path.suffix == ".jsonl":
            yield json.loads(line)
        elif line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            label, statement, *given = line.split(" ; ")
            yield {"kind": kind, "statement": statement, "given": given, "holds": label == "true"}


def judged(case: dict[str, Any], budget: str, seed: int) -> tuple[str, str, float]:
    """Whether the verdict is right, wrong or missed; the verdict; and the CPU seconds."""
    started = time.process_time()
    try:
        verdict = str(bk.lemma(case["statement"], case["given"], rng=seed, budget=budget).verdict)
    except bk.BoundkitError as error:
        verdict = f"refused ({str(error).splitlines()[0]})"
    right, wrong = (
        (("consistent", "proved"), ("refuted", "violated"))
        if case["holds"]
        else (("refuted",), ("proved",))
    )
    outcome = "right" if verdict in right else "WRONG" if verdict in wrong else "missed"
    return outcome, verdict, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, default=Path(__file__).with_name("lemmas.txt")
    )
    parser.add_argument("--budget", default="standard")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", default="")
    options = parser.parse_args()
    rows = []
    for case in labelled(options.file):
        if options.kind in ("", case["kind"]):
            outcome, verdict, seconds = judged(case, options.budget, options.seed)
            rows.append((case["kind"], case["holds"], outcome, verdict, seconds))
            if outcome != "right":
                print(f"{outcome}, {verdict}: {case['statement']}")
    print("kind          false, refuted   true, passed   proved   wrong   median s   most s")
    for kind in [*dict.fromkeys(row[0] for row in rows), "all"]:
        _, holds, outcomes, verdicts, seconds = zip(
            *(r for r in rows if kind in (r[0], "all")), strict=True
        )
        right = [h for h, outcome in zip(holds, outcomes, strict=True) if outcome == "right"]
        found, passed = (f"{right.count(h)} of {holds.count(h)}" for h in (False, True))
        print(
            f"{kind:12} {found:>15} {passed:>14} {verdicts.count('proved'):8} "
            f"{outcomes.count('WRONG'):7} {statistics.median(seconds):10.2f} {max(seconds):8.2f}"
        )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
