"""Whether a stronger form is the same claim as the bound, up to a constant."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from ...errors import BoundkitError
from ...formulas.condition import unrelated
from ...formulas.rate import Condition, Rate, rate
from ...formulas.tree import Symbol
from ...statements.bound import Bound
from ..data.arrays import Floats
from .forms import default_ends

# Steps, unlike seconds, give the same answer on every machine.
PROOF_STEPS = 1500
# The prover is slow to load and slower to fail, so it is spared the forms whose gap to the bound
# keeps widening as random points go from the first scale (in the log) to the second.
SCALES = (12, 120)
GROWTH, GROWTH_UP_TO_LOGS = 2.0, 1e6
POINTS, WALKS = 3000, 24


def domain_of(
    bound: Bound, columns: Mapping[str, Floats], open_ends: Mapping[str, tuple[int, ...]]
) -> tuple[Condition, ...]:
    """The hypotheses, with x ≥ 1 for each symbol that only grows and x ≤ 1 if it only shrinks."""
    conditions = list(bound.conditions)
    for name in bound.rate.symbols:
        ends = default_ends(columns[name])
        if np.ptp(columns[name]) and len(ends) == 1 and tuple(open_ends.get(name, ends)) == ends:
            conditions.append(Condition(Rate(Symbol(name)), ">=" if ends[0] > 0 else "<=", rate(1)))
    idle = unrelated(conditions, bound.rate.symbols)
    return tuple(condition for condition in conditions if condition not in idle)


def implies(bound: Bound, form: Rate, domain: tuple[Condition, ...]) -> bool:
    """True only if the prover behind `compare` shows that the bound implies the form."""
    small, large = (form, bound.rate) if bound.direction == "lower" else (bound.rate, form)
    symbols = tuple(dict.fromkeys(bound.rate.symbols + form.symbols))
    widest = []
    for scale in SCALES:
        values = _random_points(symbols, domain, scale)
        with np.errstate(all="ignore"):
            gaps = np.asarray(small(**values)) / large(**values)
        widest.append(np.max(gaps[np.isfinite(gaps)], initial=1))
    growth = GROWTH_UP_TO_LOGS if large.up_to_logs else GROWTH
    return widest[1] < growth * widest[0] and _is_proved(small, large, domain)


@lru_cache(maxsize=16)
def _random_points(
    symbols: tuple[str, ...], domain: Sequence[Condition], scale: float
) -> dict[str, Floats]:
    """Points inside the domain, whose logarithms reach that scale. Each walks on while it can."""
    rng = np.random.default_rng(0)
    names = list(dict.fromkeys([*symbols, *(s for each in domain for s in each.symbols)]))
    logs, inside = np.zeros((len(names), POINTS)), np.zeros(POINTS, dtype=bool)
    for _ in range(WALKS):
        fresh = scale * np.clip(1.1 * rng.uniform(-1, 1, logs.shape) ** 5, -1, 1)
        tried = np.where(~inside | (rng.random(logs.shape) < 0.3), fresh, logs)
        values, holds = dict(zip(names, np.exp(tried), strict=True)), np.ones(POINTS, dtype=bool)
        for each in domain:
            holds &= each.holds(**values)
        logs, inside = np.where(holds, tried, logs), inside | holds
        if inside.any():
            logs[:, ~inside] = logs[:, rng.choice(np.flatnonzero(inside), (~inside).sum())]
            inside[:] = True
    return dict(zip(names, np.exp(logs[:, inside]), strict=True))


@lru_cache(maxsize=4096)
def _is_proved(small: Rate, large: Rate, domain: tuple[Condition, ...]) -> bool:
    from ...comparing.algebra import exact
    from ...comparing.clock import Clock, OutOfStepsError
    from ...comparing.decide import provable
    from ...comparing.domain import Domain, ask
    from ...comparing.inputs import as_assumptions

    try:
        given = Domain().given(as_assumptions(domain))
        question = ask(exact(small), exact(large), given, up_to_logs=large.up_to_logs)
        return provable(question, Clock(math.inf).for_steps(PROOF_STEPS))
    except (OutOfStepsError, RecursionError, BoundkitError):
        return False
