"""`bk.falsify`: search for a counterexample to a deterministic inequality or identity."""

import math
import time
import warnings
from collections import Counter
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from ..budget import Budget, as_budget, as_seed
from ..display.blocks import number
from ..errors import BoundkitError
from ..replay import python_call, source_name
from ..results import Verdict
from ..spaces.slots import Kind
from ..spaces.space import Spaces, names_in
from .conclusion import Conclusion, Rechecker, conclude
from .evidence import SearchEvidence, gather
from .explore import Exploration
from .orders import ENTRYWISE, SEMIDEFINITE
from .problem import TOLERANCE, Problem, Sides, Trial
from .result import GrowingFamily, SearchResult

_EVALUATIONS = {Budget.QUICK: 6_000, Budget.STANDARD: 20_000, Budget.THOROUGH: 100_000}


def falsify(
    sides: Sides,
    over: Spaces,
    *,
    constant: float | None = None,
    rng: Any = 0,
    budget: str = "standard",
    identity: bool = False,
    at_least: bool = False,
    order: str = ENTRYWISE,
    tolerance: float = TOLERANCE,
    exact: Sides | bool | None = None,
    intervals: Sides | bool | None = None,
    evaluations: int | None = None,
) -> SearchResult:
    """Search for a counterexample to `left <= constant * right`.

    Args:
        sides: Takes the variables by name and returns `(left, right)`, in plain NumPy.
        over: Each variable's space, from `bk.spaces`.
        constant: None hides it. Then only a zero right side under a positive left, or a family
            along which the ratio keeps growing, refutes the claim.
        rng: The seed. The same seed and budget replay the search exactly.
        budget: "quick", "standard" or "thorough", counted in evaluations.
        identity: The claim is `left == right`.
        at_least: The claim is `left >= constant * right`.
        order: How arrays are compared: "entrywise", or "semidefinite" for ⪯ between square
            matrices, where a number stands for that multiple of the identity.
        tolerance: The relative excess to ignore. Raise it if the sides come from an iterative
            solver. Rounding is dealt with apart from this.
        exact: The sides again, on SymPy numbers and matrices (a vector is a column). A
            counterexample then counts only if these confirm it. True reuses `sides` on arrays
            of SymPy numbers, which suits sides that need only +, -, *, /, @ and abs.
        intervals: The same, on the numbers and matrices of `mpmath.iv`. True reuses `sides`.
        evaluations: Replaces the standard budget's 20,000, for sides that are slow or hard.
            The other budgets scale with it.

    Returns:
        A result with `.verdict`, `.ratio` (the worst seen) and `.witness` (a dict).

    >>> import boundkit as bk
    >>> over = {"x": bk.spaces.positive(), "y": bk.spaces.positive()}
    >>> str(bk.falsify(lambda x, y: (x * y, x**2 + y**2), over, constant=0.49).verdict)
    'refuted'
    """
    started, seed, effort = time.perf_counter(), as_seed(rng), as_budget(budget)
    generator = np.random.default_rng(seed)
    with warnings.catch_warnings(), threadpool_limits(1):  # threads would change the last digits
        warnings.simplefilter("ignore")  # singular inputs are tried on purpose
        problem = Problem(
            sides,
            over,
            generator,
            constant=constant,
            identity=identity,
            tolerance=tolerance,
            at_least=at_least,
            order=order,
        )
        rechecker = _rechecker(problem, exact, intervals)
        exploration = Exploration(problem)
        evidence = gather(exploration, _allowance(effort, evaluations, exploration.dimension))
        conclusion = conclude(exploration, evidence, rechecker)
    replay = _call(
        sides,
        constant=constant,
        identity=identity,
        at_least=at_least,
        order=None if order == ENTRYWISE else order,
        tolerance=None if tolerance == TOLERANCE else tolerance,
        exact=exact,
        intervals=intervals,
        evaluations=evaluations,
        rng=seed,
        budget=str(effort),
    )
    return _result(exploration, evidence, conclusion, seed, replay, time.perf_counter() - started)


def _allowance(budget: Budget, standard: int | None, dimension: int) -> int:
    if standard is None:  # a few numbers are soon explored
        return int(_EVALUATIONS[budget] * min(1.0, (dimension + 2) / 12))
    if isinstance(standard, bool) or not isinstance(standard, int) or standard < 100:
        raise BoundkitError(f"`evaluations` must be a whole number from 100 up: got {standard!r}.")
    return standard * _EVALUATIONS[budget] // _EVALUATIONS[Budget.STANDARD]


def _rechecker(problem: Problem, exact: Any, intervals: Any) -> Rechecker | None:
    if exact and intervals:
        raise BoundkitError("Give the sides once more as `exact` or as `intervals`, not both.")
    if not (exact or intervals):
        return None
    sides = problem.sides if exact is True or intervals is True else exact or intervals
    if not callable(sides):
        raise BoundkitError("`exact` and `intervals` take a function that returns (left, right).")

    def rechecker(trial: Trial) -> Any:
        from .recheck import recheck

        return recheck(
            problem, trial, sides, "arrays" if exact is True else "sympy" if exact else "iv"
        )

    return rechecker


def _call(sides: Sides, **options: Any) -> str:
    """The call that replays a search."""
    given = {key: x for key, x in options.items() if x is not None and x is not False}
    return python_call("bk.falsify", [source_name(sides, "sides"), "over"], given)


def _result(
    exploration: Exploration,
    evidence: SearchEvidence,
    conclusion: Conclusion,
    seed: int,
    replay: str,
    seconds: float,
) -> SearchResult:
    problem, witness, growth = exploration.problem, conclusion.witness, evidence.growth
    ratio = _worst_ratio(exploration, evidence, conclusion.verdict)
    family = growth and GrowingFamily(
        description=growth.description,
        parameter=growth.parameter,
        positions=growth.positions,
        ratios=tuple(map(problem.ratio_of, growth.members)),
    )
    sharpest = ratio if 0 < ratio < math.inf and not problem.identity else None
    order = SEMIDEFINITE if problem.order == SEMIDEFINITE else ENTRYWISE if problem.shape else ""
    return SearchResult(
        verdict=conclusion.verdict,
        summary=conclusion.summary + _order_note(problem),
        constant=1 / sharpest if sharpest and problem.at_least else sharpest,
        scope=_scope(exploration, conclusion.verdict),
        untested=() if conclusion.verdict.fails else _untested(exploration),
        remedy=conclusion.remedy,
        warnings=_warnings(problem),
        replay=replay,
        seconds=seconds,
        ratio=ratio,
        claimed=problem.stated,
        identity=problem.identity,
        direction="lower" if problem.at_least else "upper",
        order=order,
        witness=dict(witness.values) if witness else {},
        left=witness.left if witness else math.nan,
        right=witness.right if witness else math.nan,
        recheck=conclusion.recheck,
        exact_witness=conclusion.exact_witness,
        family=family,
        evaluations=problem.evaluations,
        failures=dict(problem.failures.most_common()),
        seed=seed,
        progress=tuple(exploration.progress),
    )


def _order_note(problem: Problem) -> str:
    if problem.order == SEMIDEFINITE:
        return " The sides were compared in the semidefinite order."
    if not problem.shape or problem.identity:
        return ""
    square = len(problem.shape) == 2 and len(set(problem.shape)) == 1
    how = f': for {"⪰" if problem.at_least else "⪯"}, pass order="{SEMIDEFINITE}"' * square
    return f" The sides were compared entry by entry{how}."


def _worst_ratio(exploration: Exploration, evidence: SearchEvidence, verdict: Verdict) -> float:
    """The worst ratio, without any part of it that rounding may have contributed."""
    problem, growth = exploration.problem, evidence.growth
    if problem.constant is None and evidence.witnesses and verdict.fails:
        return math.inf  # whatever rounding has left of the right side
    if problem.constant is not None and growth and verdict.fails:
        return math.inf  # at the pole that the family approaches
    ratios = list(map(problem.ratio_of, (*evidence.witnesses, *(growth.members if growth else ()))))
    if exploration.records:
        plain = problem.ratio_of(exploration.records[-1])
        sharp = math.isclose(plain, exploration.ratio, rel_tol=TOLERANCE, abs_tol=1e-12)
        ratios.append(plain if sharp else max(exploration.ratio, min(plain, 0.0)))
    return max(ratios, default=math.nan)


def _scope(exploration: Exploration, verdict: Verdict) -> tuple[str, ...]:
    problem = exploration.problem
    spaces = ", ".join(
        f"{', '.join(names_in(key))} in {space}" for key, space in problem.over.items()
    )
    effort = f"{len(exploration.draws)} random draws"
    if exploration.peaks:
        effort += f" and {len(exploration.peaks)} local searches"
    if exploration.dismissed and not verdict.fails:
        effort += f"; excesses traced to rounding: {exploration.dismissed}"
    return spaces, effort


def _untested(exploration: Exploration) -> tuple[str, ...]:
    slots = {block.slot for _, trial in exploration.draws[:60] for block in trial.point.values()}
    open_ended = [slot for slot in slots if slot.high == math.inf or slot.low == 0]
    gaps = []
    if reaches := [slot.reach for slot in open_ended if slot.kind is Kind.MAGNITUDE]:
        gaps.append(f"scales beyond {number(1 / max(reaches))} to {number(max(reaches))}")
    tops = [s.searched[1] for s in slots if s.kind is Kind.SIZE and s.high == math.inf]
    if tops:
        gaps.append(f"sizes above {number(max(*tops, exploration.largest_size))}")
    if exploration.problem.failures:
        gaps.append("the points where the sides could not be evaluated")
    return tuple(gaps)


def _warnings(problem: Problem) -> tuple[str, ...]:
    if not problem.failures:
        return ()
    return (
        f"{problem.failures.total()} of {problem.evaluations} evaluations raised an exception "
        f"or gave no finite sides, and none counts as a pass: {_causes(problem.failures)}.",
    )


def _causes(failures: Counter[str]) -> str:
    listed = [f"{cause} ({count})" for cause, count in failures.most_common(3)]
    return "; ".join(listed) + (f"; {len(failures) - 3} more causes" if len(failures) > 3 else "")
