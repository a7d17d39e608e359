"""Families of classical laws, and of known means under noise from gentle to heavy-tailed.

The labels are model-labelled from the formulas: each `bound` is the known order of the family's
mean or quantile, and dividing it by a power of an axis in `tight` makes it false.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import special
from verdict_tables import Family, Noise, shaper

# Factors with mean 1, from gentle to heavy-tailed.
NOISES: dict[str, Noise] = {
    "gaussian 5%": lambda rng, size: rng.normal(1, 0.05, size),
    "gaussian 30%": lambda rng, size: rng.normal(1, 0.3, size),
    "lognormal 0.2": lambda rng, size: rng.lognormal(-0.02, 0.2, size),
    "lognormal 0.5": lambda rng, size: rng.lognormal(-0.125, 0.5, size),
    "lognormal 1": lambda rng, size: rng.lognormal(-0.5, 1, size),
    "gamma 4": lambda rng, size: rng.gamma(4, 0.25, size),
    "half-normal": lambda rng, size: np.abs(rng.normal(0, np.sqrt(np.pi / 2), size)),
    "exponential": lambda rng, size: rng.exponential(1, size),
    "pareto 2.5": lambda rng, size: (1 + rng.pareto(2.5, size)) * 0.6,
    "a third zero": lambda rng, size: rng.gamma(4, 0.375, size) * (rng.random(size) < 2 / 3),
}

shaped = shaper({"n": 20, "d": 2, "T": 4, "k": 1, "epsilon": 0.3}, NOISES)


def _gaussian_maximum(rng: Generator, n: NDArray, d: NDArray | float = 1.0) -> NDArray:
    return -special.ndtri(-np.expm1(np.log(rng.random(len(n))) / (n * d)))


def _least_squares(rng: Generator, n: NDArray, d: NDArray) -> NDArray:
    """The excess risk with d features and n + 2d rows."""
    return rng.chisquare(d) / rng.chisquare(n + d + 1)


def _coupons(rng: Generator, n: NDArray) -> NDArray:
    return -n * np.log(-np.expm1(np.log(rng.random(len(n))) / n))


def _mean_error(rng: Generator, n: NDArray) -> NDArray:
    return np.abs(rng.binomial(n.astype(int), 0.3) / n - 0.3)


def _norm_error(rng: Generator, n: NDArray, d: NDArray) -> NDArray:
    return np.sqrt(rng.chisquare(d) / n)


def _density_error(rng: Generator, n: NDArray) -> NDArray:
    """The squared error of a box kernel of width n^(-1/5) at the mode of a Gaussian."""
    width = n**-0.2
    mass = special.erf(width / np.sqrt(2))
    return (rng.binomial(n.astype(int), mass) / (2 * n * width) - (2 * np.pi) ** -0.5) ** 2


def _sgd(rng: Generator, T: NDArray) -> NDArray:
    """The squared distance after T steps of size 1/(t + 5) on a noisy quadratic."""
    return ((15 + rng.normal(0, np.sqrt(T))) / (T + 5)) ** 2


def _uniform_gap(rng: Generator, n: NDArray) -> NDArray:
    return rng.beta(1, n)


def _waiting_time(rng: Generator, epsilon: NDArray) -> NDArray:
    return rng.geometric(epsilon).astype(float)


def _student_mean(rng: Generator, n: NDArray) -> NDArray:
    return np.abs(rng.standard_t(3, len(n))) / np.sqrt(n)


def _rare_errors(rng: Generator, n: NDArray) -> NDArray:
    """The error rate on 20,000 test points."""
    return rng.binomial(20_000, 1 / n) / 20_000


def _mistakes(rng: Generator, T: NDArray, d: NDArray) -> NDArray:
    return rng.poisson(0.2 * np.sqrt(d * T))


N, ND = {"n": 20}, {"n": 50, "d": 2}
COVARIANCE = "sqrt(d/n) + d/n"

FAMILIES = (
    # Classical estimators and processes, drawn from their exact laws.
    Family("mean of coins", "1/sqrt(n)", N, _mean_error, "n"),
    Family("mean of coins, below", "1/sqrt(n)", N, _mean_error, "n", direction="lower"),
    Family("mean of coins, 90%", "1/sqrt(n)", N, _mean_error, "n", probability=0.9),
    Family("Gaussian mean", "sqrt(d/n)", ND, _norm_error, "n d"),
    Family("Gaussian mean, 95%", "sqrt((d + 3)/n)", ND, _norm_error, "n d", probability=0.95),
    Family("Gaussian mean, below", "sqrt(d/n)", ND, _norm_error, "n d", direction="lower"),
    Family("least squares", "d/(n + d)", ND, _least_squares, "n d"),
    Family("Gaussian maximum", "sqrt(log(n))", N, _gaussian_maximum, "n"),
    Family("maximum, two axes", "sqrt(log(n*d))", ND, _gaussian_maximum, "n d"),
    Family("coupon collector", "n*log(n)", N, _coupons, "n"),
    Family("kernel density", "n^(-4/5)", N, _density_error, "n"),
    Family("stochastic gradient", "1/T", {"T": 10}, _sgd, "T"),
    Family("uniform gap", "1/n", N, _uniform_gap, "n"),
    Family("waiting time", "1/epsilon", {"epsilon": 0.3}, _waiting_time, "epsilon"),
    Family("Student mean", "1/sqrt(n)", N, _student_mean, "n"),
    Family("rare errors", "1/n", N, _rare_errors, "n"),
    Family("mistakes", "sqrt(d*T)", {"T": 4, "d": 2}, _mistakes, "T d"),
    Family("Gaussian mean, both", "sqrt(d/n)", ND, _norm_error, "n d", direction="two-sided"),
    # Known means under varied noise.
    shaped("power", "3/n", "1/n", "n"),
    shaped("two powers", "d/n", "d/n", "n d"),
    shaped("three powers", "sqrt(d/(n*T))", "sqrt(d/(n*T))", "n d T"),
    shaped("accuracy", "d/epsilon^2", "d/epsilon^2", "d epsilon"),
    shaped("with a log", "sqrt(log(n)/n)", "sqrt(log(n)/n)", "n"),
    shaped("lower-order term", "1/sqrt(n) + 5/n", "1/sqrt(n)", "n"),
    shaped("large lower-order term", "1/n + 200/n^2", "1/n", "n"),
    shaped("negative lower-order term", "1/sqrt(n) - 2/n", "1/sqrt(n)", "n"),
    shaped("saturating", "1/(n + 40)", "1/n", "n"),
    shaped("slowly saturating", "1/(sqrt(n) + 6)", "1/sqrt(n)", "n"),
    shaped("very slowly saturating", "1/(sqrt(n) + 15)", "1/sqrt(n)", "n"),
    shaped("late saturating", "1/(n + 400)", "1/n", "n"),
    shaped("step", "(1 + 1/(1 + (300/n)^3))/n", "1/n", "n"),
    shaped("clipped", "min(1, 10/sqrt(n))", "1/sqrt(n)", "n"),
    shaped("saturating in d", "d^2/((d + 4)*n)", "d/n", "n d"),
    shaped("burn-in", "(1 - exp(-T/12))/sqrt(T)", "1/sqrt(T)", "T"),
    shaped("wobbling", "(1 + 0.5/(1 + log(n/300)^2))/n", "1/n", "n"),
    shaped("loose", "1/n", "1/sqrt(n)"),
    shaped("slightly loose", "d^0.9/n", "d/n^0.9"),
    shaped("loose by a log", "sqrt(d/n)", "sqrt(d*log(n)/n)", "d"),
    shaped("exponentially loose", "exp(-sqrt(T))", "1/T"),
    shaped("idle term", "d/n", "d/n + 1/sqrt(n)", "d"),
    shaped("sum", "2*sqrt(d/n) + d/n", COVARIANCE, "n d"),
    shaped("sum, uneven", "sqrt(d/n)/3 + 2*d/n", COVARIANCE, "d"),
    shaped("sum of three axes", "d/(n*T) + 3/n", "d/(n*T) + 1/n", "n d T"),
    shaped("minimum", "min(d/n, 2/sqrt(n))", "min(d/n, 1/sqrt(n))", "n d"),
    shaped("smooth minimum", "d/(d + n)", "min(1, d/n)", "n d"),
    shaped("floor", "0.05 + 1/sqrt(n)", "1", "n"),
    shaped("below", "sqrt(d/n)", "sqrt(d/n)", "n d", direction="lower"),
    shaped("below, lower-order term", "1/sqrt(n) + 5/n", "1/sqrt(n)", "n", direction="lower"),
    shaped("below, loose", "log(n)/sqrt(n)", "1/n", direction="lower"),
    shaped("quantile", "d/n", "d/n", "n d", probability=0.9),
    shaped("quantile, lower-order term", "1/T + 4/T^2", "1/T", "T", probability=0.8),
    shaped("both sides", "1/sqrt(T) + 1/T", "1/sqrt(T)", "T", direction="two-sided"),
    shaped("maximum", "max(3*d/n, 1/sqrt(n))", "max(d/n, 1/sqrt(n))", "d"),
    shaped("sum under a root", "sqrt((d + 6*k)/n)", "sqrt((d + k)/n)", "n d k"),
    shaped("sum below", "d/n + 4/T", "d/n + 1/T", "d", direction="lower"),
    shaped("four axes", "epsilon^2*d/n + 3*k/n^2", "epsilon^2*d/n + k/n^2", "n d k"),
    shaped("five axes", "d*sqrt(k/(n*T))/epsilon", "d*sqrt(k/(n*T))/epsilon", "n d T k epsilon"),
    # False only when two axes grow together.
    shaped("joint", "1/(1/d + 1/T)", "min(d, T)", wrong=("min(d, T)^(1 - {e})",)),
    shaped("cross term", "sqrt(d*T)", "d + T", wrong=("(d + T)/min(d, T)^{e}",)),
    shaped("ridge", "sqrt(d/n) + d/n", COVARIANCE, wrong=("d^(0.5 - {e})/sqrt(n) + d/n",)),
)
