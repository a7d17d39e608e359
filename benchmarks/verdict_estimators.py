"""Families of random matrices, estimators and bandits. The four targets are set for these.

The labels are model-labelled from the formulas. Samplers marked "about" use a limit law, and the
label describes the sampler.
"""

import numpy as np
from numpy.random import Generator
from scipy import special
from verdict_tables import Family, Floats, Noise, shaper

NOISES: dict[str, Noise] = {
    "10%": lambda rng, size: rng.normal(1, 0.1, size),
    "triangular": lambda rng, size: rng.triangular(0, 0.5, 2.5, size),
    "Gumbel": lambda rng, size: rng.gumbel(0.9, 0.2, size),
    "Wald": lambda rng, size: rng.wald(1, 2, size),
    "F 8, 12": lambda rng, size: rng.f(8, 12, size),
    "binomial": lambda rng, size: rng.binomial(10, 0.4, size) / 4,
}
STARTS = {"n": 32, "d": 4, "K": 2, "t": 100, "sigma": 0.5}
shaped = shaper(STARTS, NOISES)


def _operator_norm(rng: Generator, n: Floats, d: Floats) -> Floats:
    """About the norm of an n by d Gaussian matrix, with a Gaussian for the law of the edge."""
    edge = np.sqrt(n - 0.5) + np.sqrt(d - 0.5)
    scale = edge * (1 / np.sqrt(n - 0.5) + 1 / np.sqrt(d - 0.5)) ** (1 / 3)
    return np.sqrt(edge**2 + scale * rng.normal(-1.21, 1.27, len(n)))


def _covariance_error(rng: Generator, n: Floats, d: Floats) -> Floats:
    """About the most by which a sample covariance exceeds the identity."""
    return _operator_norm(rng, n, d) ** 2 / n - 1


def _fixed_design(rng: Generator, n: Floats, d: Floats, sigma: Floats) -> Floats:
    return sigma**2 * rng.chisquare(np.minimum(d, n)) / n


def _smallest_gap(rng: Generator, n: Floats) -> Floats:
    """Between n uniform points."""
    return rng.beta(1, n) / (n + 1)


def _one_sided_gap(rng: Generator, n: Floats) -> Floats:
    """About the most by which an empirical distribution function exceeds the true one."""
    return np.sqrt(rng.exponential(size=len(n)) / (2 * n)) - 1 / (6 * n)


def _correlation(rng: Generator, n: Floats) -> Floats:
    return np.sqrt(rng.beta(0.5, (n - 2) / 2))


def _rate_error(rng: Generator, n: Floats) -> Floats:
    """Of the likeliest rate of an exponential law."""
    return (n / rng.gamma(n) - 1) ** 2


def _histogram_error(rng: Generator, n: Floats, d: Floats) -> Floats:
    """About the chi-square distance of a histogram with d bins."""
    return rng.chisquare(d - 1) / n


def _laplace_maximum(rng: Generator, n: Floats) -> Floats:
    return -np.log(rng.beta(1, n))


def _records(rng: Generator, n: Floats) -> Floats:
    """About how many of n draws beat all before them."""
    return 1.0 + rng.poisson(special.digamma(n + 1) + np.euler_gamma - 1)


def _averaged_descent(rng: Generator, t: Floats, d: Floats) -> Floats:
    """About the squared error of averaged stochastic gradient descent, with its starting bias."""
    return rng.noncentral_chisquare(d, 20 * d / t) / t


def _optimistic_regret(rng: Generator, t: Floats, K: Floats) -> Floats:
    """About the pulls of K arms, each a half worse than the best, under an optimistic rule."""
    return K * (np.sqrt(2 * np.log(t)) + rng.normal(size=len(t)) / np.sqrt(K)) ** 2 / 0.25


def _law(name: str, bound: str, sampler, axes: str = "n", **options) -> Family:  # noqa: ANN001, ANN003
    starts = {axis: STARTS[axis] for axis in axes.split()}
    return Family(name, bound, starts, sampler, **{"tight": axes} | options)


FAMILIES = (
    _law("operator norm", "sqrt(n) + sqrt(d)", _operator_norm, "n d"),
    _law("operator norm, below", "sqrt(n)", _operator_norm, "n d", tight="n", direction="lower"),
    _law("sample covariance", "sqrt(d/n) + d/n", _covariance_error, "n d"),
    _law("covariance, 90%", "sqrt(d/n) + d/n", _covariance_error, "n d", probability=0.9),
    _law("fixed design", "sigma^2*min(d, n)/n", _fixed_design, "n d sigma"),
    _law("smallest gap", "1/n^2", _smallest_gap, direction="two-sided"),
    _law("one-sided gap", "1/sqrt(n)", _one_sided_gap),
    _law("one-sided gap, 90%", "1/sqrt(n)", _one_sided_gap, probability=0.9),
    _law("correlation, below", "1/sqrt(n)", _correlation, direction="lower"),
    _law("exponential rate", "1/n", _rate_error),
    _law("histogram", "d/n", _histogram_error, "n d"),
    _law("Laplace maximum", "log(n)", _laplace_maximum),
    _law("Laplace maximum, loose", "sqrt(n)", _laplace_maximum, tight=""),
    _law("records", "log(n)", _records, direction="two-sided"),
    _law("averaged descent", "d/t", _averaged_descent, "t d"),
    _law("optimistic regret", "K*log(t)", _optimistic_regret, "t K"),
    shaped("eigenvector", "sqrt(d/(n + d))", "min(1, sqrt(d/n))", "n d"),
    shaped("smoothing", "n^(-2/3) - 1/n", "n^(-2/3)", "n"),
    shaped("forced exploration", "sqrt(K*t) + 3*K", "sqrt(K*t) + K", "t K"),
    shaped("mixing", "(1 - (1 - 1/200)^t)/sqrt(t)", "1/sqrt(t)", "t"),
    shaped("ridge", "sigma^2*d/(n + 50)", "sigma^2*d/n", "n d sigma"),
    shaped("union bound, loose", "sqrt(log(2*K)/n)", "sqrt(K/n)", "n"),
    shaped("pairs", "n*(n - 1)/2 + 40*n", "n^2", "n"),
    shaped("median, below", "sigma/sqrt(n)", "sigma/sqrt(n)", "n sigma", direction="lower"),
)
