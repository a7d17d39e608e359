"""Whether a stronger form is the same claim as the bound, up to a constant."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ...errors import BoundkitError
from ...formulas.condition import unrelated
from ...formulas.evaluation import evaluate
from ...formulas.rate import Condition, Rate, rate
from ...formulas.tree import Symbol
from ...statements.bound import Bound
from ..data.arrays import Floats, Mask
from .forms import default_ends

# Steps, unlike seconds, give the same answer on every machine.
PROOF_STEPS = 1500
# The prover is slow to load and slower to fail, so it is spared the forms whose gap to the bound
# keeps widening as random points go from the first scale (in the log) to the second.
NEAR, FAR = 12, 70
HOPELESS = 1e10  # a gap that no constant in a formula is likely to explain
GROWTH, GROWTH_UP_TO_LOGS = 2.0, 1e6
SIGNS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
POINTS, WALKS = 2000, 20
CLIMBS, CLIMBERS, STEPS_A_CLIMBER = 10, 10, 40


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
    return tuple(condition for condition in dict.fromkeys(conditions) if condition not in idle)


def implies(bound: Bound, form: Rate, domain: tuple[Condition, ...]) -> bool:
    """True only if the prover behind `compare` shows that the bound implies the form."""
    small, large = (form, bound.rate) if bound.direction == "lower" else (bound.rate, form)
    return _follows(small, large, domain, bound.conditions)


@lru_cache(maxsize=4096)
def _follows(
    small: Rate, large: Rate, domain: tuple[Condition, ...], hypotheses: tuple[Condition, ...]
) -> bool:
    given = (symbol for each in (small, large, *domain) for symbol in each.symbols)
    names = tuple(dict.fromkeys(given))
    growth = GROWTH_UP_TO_LOGS if large.up_to_logs else GROWTH
    for climbs in (0, CLIMBS):
        far = _widest_gap(small, large, names, domain, FAR, climbs)
        if far > HOPELESS or far > growth * _widest_gap(small, large, names, domain, NEAR, climbs):
            return False
    # A proof from the hypotheses alone serves every experiment on the claim.
    shared = tuple(condition for condition in domain if condition in hypotheses)
    return _is_proved(small, large, shared) or _is_proved(small, large, domain)


def _widest_gap(
    small: Rate,
    large: Rate,
    names: tuple[str, ...],
    domain: tuple[Condition, ...],
    scale: float,
    climbs: int,
) -> float:
    """The highest small/large at random points, and then near the best of them."""
    rng, logs = np.random.default_rng(0), _random_points(names, domain, scale)
    for climbs_left in reversed(range(climbs + 1)):
        values = dict(zip(names, np.exp(logs), strict=True))
        with np.errstate(all="ignore"):
            gaps = small(**values) / np.asarray(large(**values)) * np.ones(logs.shape[1])
        gaps = np.where(np.isfinite(gaps), gaps, 0)
        if not climbs_left or not len(gaps) or gaps.max() > HOPELESS:
            return float(np.max(gaps, initial=1))
        best = logs[:, np.argsort(-gaps, kind="stable")[:CLIMBERS]]
        moved = np.repeat(best, STEPS_A_CLIMBER, axis=1)
        steps = rng.normal(0, scale / 6, moved.shape) * (rng.random(moved.shape) < 0.3)
        moved = np.clip(moved + steps, -scale, scale)
        logs = np.hstack([best, moved[:, _inside(names, moved, domain)]])
    raise AssertionError


@lru_cache(maxsize=16)
def _random_points(names: tuple[str, ...], domain: tuple[Condition, ...], scale: float) -> Floats:
    """The logs of points inside the domain, up to that scale. Each walks on while it can."""
    rng = np.random.default_rng(0)
    logs, inside = np.zeros((len(names), POINTS)), np.zeros(POINTS, dtype=bool)
    for _ in range(WALKS):
        fresh = scale * np.clip(1.1 * rng.uniform(-1, 1, logs.shape) ** 5, -1, 1)
        tried = np.where(~inside | (rng.random(logs.shape) < 0.3), fresh, logs)
        holds = _inside(names, tried, domain)
        logs, inside = np.where(holds, tried, logs), inside | holds
        if inside.any():
            logs[:, ~inside] = logs[:, rng.choice(np.flatnonzero(inside), (~inside).sum())]
            inside[:] = True
    return logs[:, inside]


def _inside(names: tuple[str, ...], logs: Floats, domain: tuple[Condition, ...]) -> Mask:
    values, holds = dict(zip(names, np.exp(logs), strict=True)), np.ones(logs.shape[1], dtype=bool)
    for condition in domain:
        left, right = (
            evaluate(side._expanded, values) for side in (condition.left, condition.right)
        )
        plain = condition.sign in SIGNS and not condition.limit  # `holds` takes five times as long
        holds &= SIGNS[condition.sign](left, right) if plain else condition.holds(**values)
    return holds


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
