import itertools

import numpy as np
import pytest

import boundkit as bk


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def grid(rng):
    """A replicated grid whose column y is a formula times skewed noise with mean 1."""

    def make(mean, trials=30, shape=8, **levels):
        levels = levels or {"n": np.geomspace(10, 10_000, 7)}
        points = np.repeat(list(itertools.product(*levels.values())), trials, axis=0)
        table = dict(zip(levels, points.T, strict=True))
        return table | {"y": bk.rate(mean)(**table) * rng.gamma(shape, 1 / shape, len(points))}

    return make


@pytest.fixture
def check():
    """`bk.check` of the column y."""
    return lambda table, bound, **options: bk.check(table, bound, value="y", **options)
