"""Lemmas at the ends of their ranges, under hypotheses and in the semidefinite order."""
# ruff: noqa: ANN001, ANN202

import itertools
import math

import numpy as np
from numpy.linalg import eigvalsh, inv, norm
from scipy.linalg import expm
from scipy.special import rel_entr
from search_lemmas import XY, Lemma, X, root

from boundkit import spaces as S  # noqa: N812

K, ABOVE_1 = {"k": S.size(1)}, {"x": S.positive(1, None)}
VECTOR = {"d": S.size(1), "x": S.vector("d")}
MATRIX = {"d": S.size(1), "A": S.matrix("d", "d")}
LAWS = {"p": S.distribution(3), "q": S.distribution(3)}
ORDERED = {("A", "B"): S.ordered_psd(2)}
TWO_PSD = {"A": S.psd(3), "B": S.psd(3)}
REALS = {"x": S.real(), "y": S.real()}
I2, I3 = np.eye(2), np.eye(3)


def _series(term):
    return lambda k: (term(np.arange(1.0, k + 1)).sum(), 1)


def _kl(p, q):
    return np.sum(p * np.log(p / q)), abs(p - q).sum() / 2


def _l1_l2(x):
    return abs(x).sum(), norm(x)


def _all_signs(k):
    return np.mean([abs(sum(signs)) for signs in itertools.product((-1, 1), repeat=k)]), k**0.5


def _order(sides, over, constant: float | None = 1):
    return Lemma(sides, over, constant, order="semidefinite")


def _given(hypotheses, sides, over, constant: float | None = 1):
    return Lemma(sides, over, constant, hypotheses=hypotheses)


TRUE = {
    "bounded-size": Lemma(lambda k: (k**0.5, 1), {"k": S.size(1, 20)}),
    "wide-bounded-size": Lemma(lambda k: (k, 1), {"k": S.size(1, 10**6)}),
    "bounded-dimension": Lemma(_l1_l2, VECTOR | {"d": S.size(1, 100)}),
    "bounded-beside-open": Lemma(lambda k, n: (n + 1 / k, 1), K | {"n": S.size(1, 10**10)}),
    "under-a-bounded-size": Lemma(lambda k: (k, 1), {"n": S.size(1, 500), "k": S.size(1, "n")}),
    "bounded-scale": Lemma(lambda x: (x, 1), {"x": S.positive(1, 1e8)}),
    "bounded-scale-beside-open": Lemma(
        lambda x, y: (x * y, 1 + y), {"x": S.positive(1, 1e30), "y": S.positive()}
    ),
    "away-from-zero": Lemma(lambda x: (1 / x, 1), {"x": S.interval(1e-9, 1)}),
    "geometric-sum": Lemma(lambda k: (sum(0.998**j for j in range(k)), 1), K),
    "slow-geometric-sum": Lemma(_series(lambda j: 0.99999**j), K),
    "slower-geometric-sum": Lemma(_series(lambda j: (1 - 1e-9) ** j), K),
    "convergent-series": Lemma(_series(lambda j: j**-1.1), K),
    "capped-size": Lemma(lambda k: (min(k, 50_000), 1), K),
    "saturating-size": Lemma(lambda k: (k, 1 + k / 1e6), K),
    "log-size-against-power": Lemma(lambda k: (math.log(k), k**0.01), K),
    "discounted-entries": Lemma(
        lambda x: (0.999 ** np.arange(len(x)) @ abs(x), abs(x).max()), VECTOR
    ),
    "power-against-slow-exp": Lemma(lambda x: (x**20, np.exp(x / 1000)), ABOVE_1),
    "both-overflow": Lemma(lambda x: (np.cosh(x), np.exp(x)), X),
    "softplus": Lemma(lambda x: (np.log(1 + np.exp(x)), 1 + x), X, 1),
    "tv-below-root-kl": Lemma(lambda p, q: (_kl(p, q)[1] ** 2, rel_entr(p, q).sum()), LAWS, 0.5),
    "kl-to-the-mixture": Lemma(lambda p, q: (rel_entr(p, (p + q) / 2).sum(), _kl(p, q)[1]), LAWS),
    "tight-in-every-dimension": Lemma(lambda x: (abs(x).sum(), len(x) ** 0.5 * norm(x)), VECTOR, 1),
    "euler-limit": Lemma(lambda k: ((1 + 1 / k) ** k, 1), K, math.e),
    "cosine-in-a-size": Lemma(lambda k: (k**2 * (1 - np.cos(1 / k)), 1), K, 0.5),
    "basel": Lemma(_series(lambda j: j**-2), K, math.pi**2 / 6),
    "all-signs": Lemma(_all_signs, K, 1),
    "root-is-monotone": _order(lambda A, B: (root(B), root(A)), ORDERED),
    "ordered-pair": _order(lambda A, B: (B, A), ORDERED),
    "ordered-pair-hidden": _order(lambda A, B: (B, A), ORDERED, None),
    "inverse-is-antitone": _order(lambda A, B: (inv(A + I2), inv(B + I2)), ORDERED),
    "square-is-convex": _order(lambda A, B: ((A + B) @ (A + B), A @ A + B @ B), TWO_PSD, 2),
    "below-its-norm": _order(lambda A: (A, norm(A, 2)), {"A": S.symmetric(3)}),
    "tangent-of-exp": _order(lambda A: (I3 + A, expm(A)), {"A": S.symmetric(3)}),
    "indefinite-sides": _order(lambda A, P: (A, A + P), {"A": S.symmetric(3), "P": S.psd(3)}),
    "shifted-by-identity": _order(lambda A: (I3, A + I3), {"A": S.psd(3)}, None),
    "square-below-one": _given(["x <= 1"], lambda x: (x**2, x), X),
    "square-below-one-hidden": _given(["x < 1"], lambda x: (x**2, x), X, None),
    "far-limit": _given(["x^2 <= 1e40"], lambda x: (x, 1), X, None),
    "ordered-numbers": _given(["x <= y"], lambda x, y: (x * y, y**2), XY),
    "product-below-one": _given(["x*y <= 1"], lambda x, y: (min(x, y), 1), XY),
    "on-a-segment": _given(["x + y = 1"], lambda x, y: (x * y, 1), XY, 0.25),
    "on-a-circle": _given(["x^2 + y^2 = 1"], lambda x, y: (x + y, 1), REALS, 2**0.5),
    "young": _given(
        ["p > 1", "1/p + 1/q = 1"],
        lambda x, y, p, q: (x * y, x**p / p + y**q / q),
        XY | {"p": S.positive(), "q": S.positive()},
    ),
    "large-sizes": _given(["k >= 100"], lambda k: (20 * math.log(k), k), K),
    "many-samples": _given(["k >= 100*d"], lambda k, d: (d / k, 0.01), K | {"d": S.size(1)}),
    "few-sizes": _given(["k^2 <= 1e20"], lambda k: (k, 1), K, None),
    "in-the-ball": _given([r"\|x\| \le 1"], lambda x: (x @ x, norm(x)), {"x": S.vector(3)}),
}

FALSE = {
    "harmonic-sum": Lemma(_series(lambda j: 1 / j), K),
    "root-of-a-size": Lemma(lambda k: (k**0.5, 1), {"k": S.size(2000)}),
    "exp-size-against-power": Lemma(lambda k: (2**k, k**10), K),
    "factorial": Lemma(lambda k: (math.factorial(k), 10**k), K),
    "rank-in-a-dimension": Lemma(lambda k: (k, 1), {"n": S.size(1), "k": S.size(1, "n")}),
    "log-sum-exp-dimension": Lemma(
        lambda x: (np.logaddexp.reduce(x) - x.max(), 1), VECTOR | {"x": S.ball("d")}
    ),
    "frobenius": Lemma(lambda A: (norm(A), norm(A, 2)), MATRIX),
    "exp-against-power": Lemma(lambda x: (np.exp(x), x**20), ABOVE_1),
    "python-exp": Lemma(lambda x: (math.exp(x), x**20), ABOVE_1),
    "exp-against-high-power": Lemma(lambda x: (np.exp(x), x**100), ABOVE_1),
    "exp-of-a-root": Lemma(lambda x: (np.exp(x**0.5), 1 + x**30), X),
    "exp-against-exp": Lemma(lambda x: (np.exp(x**2), np.exp(10 * x)), X),
    "exp-at-zero": Lemma(lambda x: (np.exp(1 / x), x**-20), {"x": S.positive(high=1)}),
    "exp-in-an-interval": Lemma(lambda x: (np.exp(1 / x), x**-20), {"x": S.interval(0, 1)}),
    "underflowing-right": Lemma(lambda x: (x**-20, np.exp(-x)), ABOVE_1),
    "kl-against-tv": Lemma(_kl, LAWS),
    "kl-against-1000-tv": Lemma(_kl, LAWS, 1000),
    "relative-entropy": Lemma(lambda p, q: (rel_entr(p, q).sum(), norm(p - q)), LAWS),
    "log-loss": Lemma(lambda x: (-np.log(x), 1), {"x": S.interval(0, 1)}),
    "log-pole-at-one": Lemma(lambda x: (-np.log(1 - x), x), {"x": S.positive(high=1)}),
    "log-det": Lemma(
        lambda A: (-np.log(eigvalsh(A)).sum(), 1), {"A": S.symmetric(2, eigenvalues=(0, 1))}
    ),
    "three-in-every-dimension": Lemma(_l1_l2, VECTOR, 3),
    "thirty-in-every-dimension": Lemma(_l1_l2, VECTOR, 30),
    "nuclear-norm": Lemma(lambda A: (norm(A, "nuc"), norm(A, 2)), MATRIX, 12),
    "harmonic-below-ten": Lemma(_series(lambda j: 1 / j), K, 10),
    "top-of-a-range": Lemma(lambda k: (k, 1), {"k": S.size(1, 10**6)}, 999_999),
    "two-sizes": Lemma(lambda k, n: (min(k, n), 1), K | {"n": S.size(1)}, 50),
    "square-is-not-monotone": _order(lambda A, B: (B @ B, A @ A), ORDERED),
    "square-is-not-monotone-hidden": _order(lambda A, B: (B @ B, A @ A), ORDERED, None),
    "exp-is-not-monotone": _order(lambda A, B: (expm(B), expm(A)), ORDERED),
    "square-is-convex-cut": _order(lambda A, B: ((A + B) @ (A + B), A @ A + B @ B), TWO_PSD, 1.94),
    "below-its-diagonal": _order(lambda A: (A, np.diag(np.diag(A))), {"A": S.psd(3)}, 2.9),
    "indefinite-product": _order(lambda A, B: (0, A @ B + B @ A), TWO_PSD),
    "square-below-two": _given(["x <= 1.1"], lambda x: (x**2, x), X),
    "square-above-one": _given(["x >= 1"], lambda x: (x**2, x), X, None),
    "open-at-one": _given(["x < 1"], lambda x: (1 / (1 - x), 1), X, None),
    "ordered-the-other-way": _given(["x <= y"], lambda x, y: (y, x), XY, None),
    "open-at-the-diagonal": _given(["x < y"], lambda x, y: (y, y - x), XY, None),
    "far-apart": _given(["x >= 1000*y"], lambda x, y: (x, y), XY, 2000),
    "on-a-segment-cut": _given(["x + y = 1"], lambda x, y: (x * y, 1), XY, 0.24),
    "on-a-circle-cut": _given(["x^2 + y^2 = 1"], lambda x, y: (-x - y, 1), REALS, 1.37),
    "large-sizes-cut": _given(["k >= 100"], lambda k: (22 * math.log(k), k), K),
    "many-samples-cut": _given(["k >= 100*d"], lambda k, d: (d / k, 0.009), K | {"d": S.size(1)}),
    "sizes-together": _given(["d <= k"], lambda k, d: (d, 1), K | {"d": S.size(1)}, None),
}
