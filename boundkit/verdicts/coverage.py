"""Which branches of a bound the data exercised."""

import numpy as np

from .assessment import Assessment
from .findings import BranchUse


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
