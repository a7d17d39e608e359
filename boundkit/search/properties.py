"""An inequality on a few random examples, judged with the same care for rounding as a search.

The examples come from the seed alone. Hypothesis would mix in constants from the files that
happen to be imported, and one seed would then pass in one test session and fail in another.
"""

import warnings
from typing import Any

import numpy as np

from ..spaces.draws import any_style
from ..spaces.space import Spaces
from . import thresholds as limit
from .explore import Exploration
from .problem import Problem, Sides, Trial
from .rounding import right_side_vanishes, survives
from .shrink import shrink

_SHRINKING = 3000  # evaluations, at most


def check_property(
    sides: Sides, over: Spaces, *, seed: int, examples: int, replay: str, **options: Any
) -> None:
    """Raise AssertionError, with a shrunk example, if the claim fails or cannot be evaluated."""
    problem = Problem(sides, over, np.random.default_rng(seed), **options)
    evaluated = 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        Exploration(problem)  # learns the typical size of the sides
        for _ in range(examples):
            trial = problem.draw(any_style(problem.rng))
            evaluated += not (trial.failure or trial.outside)
            if trial.failure and not trial.numerical:
                complaint = f"The sides raised {trial.failure}."
            elif _fails(problem, trial):
                trial = shrink(problem, trial, lambda other: _fails(problem, other), _SHRINKING)
                complaint = _complaint(problem, trial)
            else:
                continue
            raise AssertionError(f"{complaint}\nWitness: {trial.values}\nReplay: {replay}")
    if evaluated < examples / 2:
        causes = "; ".join(problem.failures) or "they break the hypotheses"
        raise AssertionError(f"Most examples could not be evaluated: {causes}.\nReplay: {replay}")


def _fails(problem: Problem, trial: Trial) -> bool:
    if problem.constant is None:
        vanishes = right_side_vanishes(problem, trial)
        return vanishes and survives(problem, trial, limit.AS_GOOD_AS_INFINITE)
    level = problem.least_excess
    return trial.usable and problem.guarded_ratio(trial) > level and survives(problem, trial, level)


def _complaint(problem: Problem, trial: Trial) -> str:
    sides = f"left = {trial.left!r}, right = {trial.right!r}"
    if problem.constant is None:
        return f"No constant can help: {sides}."
    return f"The claim fails with the constant {problem.stated}: {sides}."
