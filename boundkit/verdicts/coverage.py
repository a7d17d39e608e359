"""How much of a bound the data exercised: its branches, and the terms that were never needed."""

import re
from dataclasses import replace

import numpy as np

from ..errors import BoundkitError
from ..formulas.rate import Rate
from .assessment import Assessment
from .data.design import SampleDesign
from .data.ratios import evaluate
from .findings import BranchUse

IDLE_SHARE = 0.05  # a term that never makes up more of the bound than this needs no second test
MAX_RETESTED_CELLS = 3_000_000  # rows times directions times terms


def branch_use(assessment: Assessment) -> tuple[BranchUse, ...]:
    rate, design = assessment.bound.rate, assessment.design
    branches = rate.branches()
    if not branches:
        return ()
    rows = design.setting_rows
    active = rate.active_branch(**{n: column[rows] for n, column in design.sample.columns.items()})
    counts = np.bincount(np.broadcast_to(active, rows.shape), minlength=len(branches))
    return tuple(
        BranchUse(str(branch), int(count), float(count / len(rows)))
        for branch, count in zip(branches, counts, strict=True)
    )


def term_and_owner(label: str) -> tuple[str, str]:
    """Split a label of `Rate.deletions`, such as "k/n in r_1 (2)"."""
    term, _, owner = re.sub(r" \(\d+\)$", "", label).partition(" in ")
    return term, owner


def _varies(label: str, stated: Rate, design: SampleDesign) -> bool:
    """A term that is the same in every row only shifts the constant, so it is not worth a test."""
    names = set(re.findall(r"\w+", term_and_owner(label)[0]))
    for name, part in stated.definitions.items():
        names |= set(part.symbols) if name in names else set()
    return any(np.ptp(design.sample.columns[name]) for name in names & set(stated.symbols))


def unneeded_terms(assessment: Assessment) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The terms of an upper bound that holds without them, and a note if they were not sought."""
    if assessment.bound.direction != "upper" or not assessment.decision.verdict.holds:
        return (), ()
    design, stated = assessment.design, assessment.bound.rate
    deletions = [pair for pair in stated.deletions() if _varies(pair[0], stated, design)]
    directions = len(assessment.layout.single) + len(assessment.layout.joint)
    if len(design.setting) * max(directions, 1) * len(deletions) > 10 * MAX_RETESTED_CELLS:
        return (), ("which terms the data needed: the table is too large to test each",)
    limits, unneeded = assessment.sides[0].limits, []
    for label, rate in deletions:
        try:
            smaller = evaluate(rate, design)
            if (smaller > limits * (1 + 1e-9)).any():
                continue  # deleting a term of a denominator weakens the bound
            idle = not assessment.explicit and (smaller >= (1 - IDLE_SHARE) * limits).all()
            retest = replace(assessment.of(rate), may_reweigh=assessment.reweighed is not None)
            if idle or retest.decision.verdict.holds:
                unneeded.append(label)
        except BoundkitError:
            continue  # without this term the bound is negative or undefined, so it is needed
    return tuple(unneeded), ()
