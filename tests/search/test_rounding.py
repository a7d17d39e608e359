"""Each false witness that a search meets goes through `survives`, so none may pass it."""

import numpy as np
import pytest

from boundkit.search.explore import Exploration
from boundkit.search.points import replaced
from boundkit.search.problem import Problem
from boundkit.search.rounding import cautious_ratio, survives
from boundkit.spaces import positive
from boundkit.spaces.draws import DrawStyle

LEVEL = 1 + 1e-9


@pytest.mark.parametrize(
    "sides", [lambda x, y: ((x + y) - x, y), lambda x, y: (y, (x + y) - x)], ids=["left", "right"]
)
def test_absorbed_digits_never_survive_although_they_do_not_wobble(sides):
    rng = np.random.default_rng(0)
    over = {"x": positive(), "y": positive()}
    problem = Problem(sides, over, rng, constant=1, identity=False, tolerance=1e-9)
    Exploration(problem)
    points = [problem.draw(DrawStyle.SCALED).point for _ in range(600)]
    points = [
        replaced(point, "y:magnitude", point["x:magnitude"].numbers * 10 ** -rng.uniform(7, 17))
        for point in points
    ]
    steady = [t for t in map(problem.evaluate, points) if cautious_ratio(problem, t) > LEVEL]
    assert len(steady) > 10
    assert not any(survives(problem, trial, LEVEL) for trial in steady)
