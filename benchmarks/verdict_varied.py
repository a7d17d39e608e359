"""Families with other laws and other noises than the basic ones.

The labels are model-labelled from the formulas. Samplers marked "about" use a limit law, and the
label describes the sampler.
"""

import numpy as np
from numpy.random import Generator
from scipy import special
from verdict_tables import Family, Floats, Noise, shaper

NOISES: dict[str, Noise] = {
    "1%": lambda rng, size: rng.normal(1, 0.01, size),
    "uniform": lambda rng, size: rng.uniform(0, 2, size),
    "Student 3": lambda rng, size: 1 + 0.15 * rng.standard_t(3, size),
    "Weibull 0.8": lambda rng, size: rng.weibull(0.8, size),
    "Rayleigh": lambda rng, size: rng.rayleigh(1, size),
    "inverse gamma 3": lambda rng, size: 2 / rng.gamma(3, 1, size),
    "Poisson 2": lambda rng, size: rng.poisson(2, size) / 2,
    "outliers": lambda rng, size: rng.normal(1, 0.1, size) * (1 + 5 * (rng.random(size) < 0.05)),
    "skewed left": lambda rng, size: rng.beta(5, 1, size),
    "chi-square 3": lambda rng, size: rng.chisquare(3, size),
}
STARTS = {"m": 30, "p": 3, "H": 2, "S": 5, "gap": 0.5, "eta": 0.1}
shaped = shaper(STARTS, NOISES)


def _kolmogorov(rng: Generator, m: Floats) -> Floats:
    """About the largest error of an empirical distribution function."""
    return special.kolmogi(rng.random(len(m))) / (np.sqrt(m) + 0.12 + 0.11 / np.sqrt(m))


def _median_error(rng: Generator, m: Floats) -> Floats:
    return np.abs(rng.beta(m + 1, m + 1) - 0.5)


def _variance_error(rng: Generator, m: Floats) -> Floats:
    return np.abs(rng.chisquare(m) / m - 1)


def _nearest_neighbour(rng: Generator, m: Floats) -> Floats:
    return np.sqrt(rng.beta(1, m))


def _birthday(rng: Generator, m: Floats) -> Floats:
    """About the draws until the first repeat."""
    return np.ceil(np.sqrt(2 * m * rng.exponential(size=len(m))))


def _fullest_bin(rng: Generator, m: Floats) -> Floats:
    """The largest of m Poisson counts with mean 1."""
    return np.searchsorted(special.pdtr(np.arange(25), 1), rng.random(len(m)) ** (1 / m))


def _returns(rng: Generator, m: Floats) -> Floats:
    """About how often a walk of m steps comes back to its start; sometimes never."""
    return np.floor(np.abs(rng.normal(size=len(m))) * np.sqrt(m))


def _walk(rng: Generator, m: Floats) -> Floats:
    return np.abs(2 * rng.binomial(m.astype(int), 0.5) - m)


def _quicksort(rng: Generator, m: Floats) -> Floats:
    """The exact mean number of comparisons, with about the right spread."""
    harmonic = special.digamma(m + 1) + np.euler_gamma
    return 2 * (m + 1) * harmonic - 4 * m + 0.65 * m * (rng.gamma(6, size=len(m)) - 6) / 6**0.5


def _pareto_maximum(rng: Generator, m: Floats) -> Floats:
    return rng.beta(1, m) ** (-1 / 3)


def _cauchy_mean(rng: Generator, m: Floats) -> Floats:
    return np.abs(rng.standard_cauchy(len(m)))


def _failures(rng: Generator, m: Floats) -> Floats:
    """Whether a test on m samples errs, which soon never happens."""
    return rng.random(len(m)) < special.ndtr(-0.1 * np.sqrt(m))


def _spike(rng: Generator, m: Floats, p: Floats) -> Floats:
    """The squared sine between a direction and the mean of m noisy copies of it."""
    across = rng.chisquare(p - 1)
    return across / (across + rng.normal(np.sqrt(m)) ** 2)


def _private_mean(rng: Generator, m: Floats, gap: Floats) -> Floats:
    return np.abs(rng.normal(0, 0.5 / np.sqrt(m)) + rng.laplace(0, 1 / (m * gap)))


def _largest_coordinate(rng: Generator, m: Floats, p: Floats) -> Floats:
    return special.ndtri((1 + rng.random(len(m)) ** (1 / p)) / 2) / np.sqrt(m)


def _explore_then_commit(rng: Generator, m: Floats) -> Floats:
    """The regret of m^(2/3) pulls of two arms a gap m^(-1/3) apart, then the seeming best."""
    return m ** (1 / 3) + m ** (2 / 3) * (rng.normal(1, 2**0.5, len(m)) < 0)


def _hitting_time(rng: Generator, gap: Floats, H: Floats) -> Floats:
    """Until a Brownian motion with drift `gap` reaches H."""
    return rng.wald(H / gap, H**2)


def _shrinkage(rng: Generator, m: Floats, p: Floats, eta: Floats) -> Floats:
    """The squared error of a Gaussian mean of length 1, shrunk by the share eta."""
    variance = (1 - eta) ** 2 / m
    return variance * rng.noncentral_chisquare(p, eta**2 / variance)


def _law(name: str, bound: str, sampler, axes: str = "m", **options) -> Family:  # noqa: ANN001, ANN003
    starts = {axis: STARTS[axis] for axis in axes.split()}
    return Family(name, bound, starts, sampler, **{"tight": axes} | options)


FAMILIES = (
    _law("Kolmogorov", "1/sqrt(m)", _kolmogorov),
    _law("Kolmogorov, 95%", "1/sqrt(m)", _kolmogorov, probability=0.95),
    _law("median", "1/sqrt(m)", _median_error),
    _law("variance, below", "1/sqrt(m)", _variance_error, direction="lower"),
    _law("nearest neighbour", "m^(-1/2)", _nearest_neighbour, direction="two-sided"),
    _law("birthday", "sqrt(m)", _birthday, direction="two-sided"),
    _law("birthday, 80% below", "sqrt(m)", _birthday, direction="lower", probability=0.8),
    _law("fullest bin", "log(m)/log(log(m))", _fullest_bin),
    _law("returns", "sqrt(m)", _returns),
    _law("walk, below", "sqrt(m)", _walk, direction="lower"),
    _law("quicksort", "m*log(m)", _quicksort),
    _law("quicksort, loose", "m^2", _quicksort, tight=""),
    _law("Pareto maximum", "m^(1/3)", _pareto_maximum),
    _law("Pareto maximum, 90%", "m^(1/3)", _pareto_maximum, probability=0.9),
    _law("Cauchy mean, 75%", "1", _cauchy_mean, probability=0.75),
    _law("vanishing failures", "1/sqrt(m)", _failures, tight=""),
    _law("spike", "min(1, p/m)", _spike, "m p"),
    _law("spike, no minimum", "p/m", _spike, "m p", tight="m"),
    _law("private mean", "1/sqrt(m) + 1/(m*gap)", _private_mean, "m gap"),
    _law("largest coordinate", "sqrt(log(2*p)/m)", _largest_coordinate, "m p"),
    _law("largest, 90%", "sqrt(log(20*p)/m)", _largest_coordinate, "m p", probability=0.9),
    _law("explore then commit", "m^(2/3)", _explore_then_commit),
    _law("hitting time, median", "H/gap", _hitting_time, "H gap", tight="H", probability=0.5),
    _law("shrinkage", "p/m + eta^2", _shrinkage, "m p eta"),
    shaped("cube root", "4*m^(-1/3)", "m^(-1/3)", "m"),
    shaped("log squared", "log(m)^2/m", "log(m)^2/m", "m"),
    shaped("three terms", "1/sqrt(m) + 3/m^(3/4) + 10/m", "1/sqrt(m)", "m"),
    shaped("idle lower order", "sqrt(p/m)", "sqrt(p/m) + p*log(m)/m", "m"),
    shaped("loose in one axis", "H*sqrt(S*m)", "H^2*sqrt(S*m)", "S m"),
    shaped("loose by two logs", "1/gap", "log(e/gap)^2/gap"),
    shaped("geometric series", "(1 - 0.8^H)*H/gap", "H/gap", "H gap"),
    shaped("effective dimension", "S/sqrt(1 + 40/S)", "S", "S"),
    shaped("saturating in the gap", "1/(gap + 0.1)^2", "1/gap^2"),
    shaped("shifted log", "log(m/8)/m", "log(m)/m", "m"),
    shaped("capped regret", "min(m*gap, 3*log(m)/gap)", "min(m*gap, log(m)/gap)", "m gap"),
    shaped("three branches", "min(1, 2*sqrt(p/m), 3*p/m)", "min(1, sqrt(p/m), p/m)", "m p"),
    shaped("regret", "2*H*sqrt(S*m) + H^2*S/3", "H*sqrt(S*m) + H^2*S", "m H S"),
    shaped("bandit, below", "sqrt(S*m) + S", "sqrt(S*m)", "m", direction="lower"),
    shaped("both, two axes", "(p + 2)/gap^2", "p/gap^2", "p gap", direction="two-sided"),
    shaped("four axes", "H*sqrt(p*log(S)/m)", "H*sqrt(p*log(S)/m)", "m p H S"),
    shaped("five axes", "H*S*p/(m*gap) + 2/sqrt(m)", "H*S*p/(m*gap) + 1/sqrt(m)", "m p H S gap"),
    shaped("quantile, three axes", "eta*p/gap", "eta*p/gap", "p gap eta", probability=0.8),
    shaped("joint", "p*S/(p + S)", "sqrt(p*S)", wrong=("sqrt(p*S)/min(p, S)^{e}",)),
    shaped("dropped term", "sqrt(p/m) + p/m", "sqrt(p/m) + p/m", wrong=("sqrt(p/m)", "p/m")),
)
