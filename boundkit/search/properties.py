"""An inequality as a Hypothesis property, judged with the same care for rounding as a search."""

import warnings
from typing import Any

import hypothesis
import numpy as np
from hypothesis import strategies as st

from ..spaces.examples import hypothesis_fill
from ..spaces.space import Spaces
from .explore import Exploration
from .problem import TOLERANCE, Problem, Sides, Trial
from .rounding import right_side_vanishes, survives


def check_property(
    sides: Sides,
    over: Spaces,
    *,
    seed: int,
    examples: int,
    replay: str,
    constant: float | None = None,
    identity: bool = False,
    tolerance: float = TOLERANCE,
) -> None:
    """Raise AssertionError, with a shrunk example, if the claim fails or cannot be evaluated."""
    rng = np.random.default_rng(seed)
    problem = Problem(sides, over, rng, constant=constant, identity=identity, tolerance=tolerance)
    evaluated = []
    unchecked: Any = list(hypothesis.HealthCheck)

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        derandomize=False,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=unchecked,
    )
    @hypothesis.given(st.data())
    def holds(data: Any) -> None:
        trial = problem.evaluate({}, hypothesis_fill(data.draw))
        evaluated.append(not trial.failure)
        problem.rng = np.random.default_rng(seed)  # the same example must get the same answer
        if complaint := _complaint(problem, trial):
            raise AssertionError(f"{complaint}\nWitness: {trial.values}\nReplay: {replay}")

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        Exploration(problem)  # learns the typical size of the sides
        holds()
    if sum(evaluated) < len(evaluated) / 2:
        causes = "; ".join(problem.failures)
        raise AssertionError(f"Most examples could not be evaluated: {causes}.\nReplay: {replay}")


def _complaint(problem: Problem, trial: Trial) -> str:
    if trial.failure:
        return "" if trial.numerical else f"The sides raised {trial.failure}."
    sides = f"left = {trial.left!r}, right = {trial.right!r}"
    if problem.constant is None:
        fails = right_side_vanishes(problem, trial) and survives(problem, trial, 1e8)
        return f"No constant can help: {sides}." if fails else ""
    level = problem.constant * (1 + problem.tolerance)
    fails = problem.guarded_ratio(trial) > level and survives(problem, trial, level)
    return f"The claim fails with the constant {problem.stated}: {sides}." if fails else ""
