"""The test of growth, on functions whose limits are known."""

import math

import numpy as np
import pytest
from scipy.special import digamma, zeta

from boundkit.search.growth import GrowthTrend, growth_of, keeps_growing

DOUBLINGS = [np.arange(top + 1) * math.log10(2) for top in (10, 12, 20, 30)]
CURVES = [np.arange(0.5, 12.5, 0.5), np.array([*np.arange(0.5, 12.5, 0.5), *range(24, 97, 12)])]
RANGES = DOUBLINGS + CURVES

UNBOUNDED = {
    "root": np.sqrt,
    "shifted power": lambda t: t + 100,
    "power less a constant": lambda t: t - 0.5,
    "power times logarithm": lambda t: np.sqrt(t) * np.log(1 + t),
    "power over logarithm": lambda t: t / np.log(2 + t),
    "logarithm": lambda t: np.log(1 + t),
    "harmonic sum": lambda t: digamma(t + 1) + np.euler_gamma,
    "squared logarithm": lambda t: np.log(1 + t) ** 2,
    "root of a logarithm": lambda t: np.sqrt(np.log(1.1 * t)),
}
BOUNDED = {
    "geometric sum": lambda t: -np.expm1(t * math.log(0.998)) / 0.002,
    "slow geometric sum": lambda t: -np.expm1(-1e-7 * t) / 1e-7,
    "late ceiling": lambda t: t / (1 + 1e-9 * t),
    "root with a ceiling": lambda t: np.sqrt(t / (1 + t / 5000)),
    "convergent series": lambda t: zeta(1.1) - zeta(1.1, t + 1),
    "barely convergent series": lambda t: zeta(1.01) - zeta(1.01, t + 1),
    "logarithm against a power": lambda t: np.log(1 + t) / t**0.01,
    "cubed logarithm against a power": lambda t: np.log(1 + t) ** 3 / t**0.05,
    "logarithm with a ceiling": lambda t: np.log(1 + t) / (1 + np.log(1 + t) / 100),
    "arctangent of a logarithm": lambda t: np.arctan(np.log(1 + t) / 10),
}


@pytest.mark.parametrize("name", UNBOUNDED)
def test_an_unbounded_function_keeps_growing(name):
    assert [keeps_growing(at, UNBOUNDED[name](10**at)) for at in RANGES] == [True] * len(RANGES)


@pytest.mark.parametrize("name", BOUNDED)
def test_a_bounded_function_does_not_however_early_it_is_cut_off(name):
    assert [keeps_growing(at, BOUNDED[name](10**at)) for at in RANGES] == [False] * len(RANGES)


def test_a_short_family_is_only_rising_unless_it_is_steep():
    at = np.linspace(2, 2.8, 5)
    assert growth_of(at, 10**at) is GrowthTrend.RISING
    assert growth_of(at, np.exp(10**at)) is GrowthTrend.UNBOUNDED
    assert growth_of(at, 1 - 10**-at) is GrowthTrend.LEVELLING
    assert growth_of([], []) is GrowthTrend.LEVELLING
