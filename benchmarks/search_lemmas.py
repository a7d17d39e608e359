"""Lemmas whose truth is known, for search_power.py. They are written as a user would write them,
with no care for rounding."""
# ruff: noqa: ANN001, ANN201, ANN202

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import cholesky, det, eigh, eigvalsh, inv, norm, pinv, slogdet, solve, svd
from scipy.linalg import expm, sqrtm

from boundkit.spaces import matrix, orthonormal, positive, psd, size, symmetric, vector


class Lemma(NamedTuple):
    sides: Callable[..., Any]
    over: dict[Any, Any]
    constant: float | None = None
    order: str = ""
    hypotheses: Sequence[str] = ()


def _two(space: Any) -> dict[str, Any]:
    return {"A": space, "B": space}


def _singular(A):
    return svd(A, compute_uv=False)


def _apply(function, A):
    values, vectors = eigh(A)
    return vectors * function(values) @ vectors.T


def root(A):
    return _apply(lambda values: np.sqrt(np.maximum(values, 0)), A)


def _softmax(x):
    return np.exp(x - x.max()) / np.exp(x - x.max()).sum()


def _log_sum_exp(x):
    return np.log(np.exp(x).sum())


def sin_theta(A, E):
    """Davis-Kahan with the gap of A alone (Yu, Wang and Samworth)."""
    values, vectors = eigh(A)
    cosine = vectors[:, -1] @ eigh(A + E)[1][:, -1]
    return np.sqrt(max(0, 1 - cosine**2)), norm(E, 2) / (values[-1] - values[-2])


def wedin(A, E):
    left, values, _ = svd(A)
    u, v = left[:, 0], svd(A + E)[0][:, 0]
    return norm(v - u * (u @ v)) * (values[0] - values[1]), norm(E, 2)


def pinsker(x, y):
    p, q = _softmax(x), _softmax(y)
    return np.abs(p - q).sum() ** 2, np.sum(p * np.log(p / q))


def hellinger(x, y):
    p, q = x**2 / (x @ x), y**2 / (y @ y)
    return np.sum((np.sqrt(p) - np.sqrt(q)) ** 2), np.abs(p - q).sum()


def procrustes(U, V):
    return 2 * 2 - 2 * _singular(U.T @ V).sum(), 2 - norm(U.T @ V) ** 2


def elliptical_potential(A, x):
    V = A + np.eye(3)
    return min(1, x @ solve(V, x)), slogdet(V + np.outer(x, x))[1] - slogdet(V)[1]


def ridge_bias(A, x, t):
    bias = x - solve(A + t * np.eye(3), A @ x)
    return bias @ A @ bias, t * (x @ x)


def square_is_monotone(A, B, x):
    return x @ A @ A @ x, x @ (A + B) @ (A + B) @ x


def eigenvector_without_gap(A, E):
    u, v = eigh(A)[1][:, -1], eigh(A + E)[1][:, -1]
    return norm(np.outer(u, u) - np.outer(v, v)) * norm(A, 2), norm(E, 2)


X, XY = {"x": positive()}, {"x": positive(), "y": positive()}
VECTORS = {"x": vector(4), "y": vector(4)}
FRAMES = {"U": orthonormal(5, 2), "V": orthonormal(5, 2)}
PERTURBED = {"A": symmetric(3), "E": symmetric(3)}
FORM = {"A": psd(3), "x": vector(3)}
FORMS = _two(psd(3)) | {"x": vector(3)}
I3 = np.eye(3)

# True with this constant, and false with any smaller one.
TIGHT = {
    "weyl": Lemma(
        lambda A, E: (np.abs(eigvalsh(A + E) - eigvalsh(A)).max(), norm(E, 2)), PERTURBED, 1
    ),
    "cauchy-schwarz": Lemma(lambda x, y: (abs(x @ y), norm(x) * norm(y)), VECTORS, 1),
    "ky-fan": Lemma(
        lambda A, U: (np.trace(U.T @ A @ U), eigvalsh(A)[-2:].sum()),
        {"A": psd(4), "U": orthonormal(4, 2)},
        1,
    ),
    "triangle-singular": Lemma(
        lambda A, B: (abs(_singular(A + B)[-1] - _singular(A)[-1]), norm(B, 2)),
        _two(matrix(4, 6)),
        1,
    ),
    "sin-theta": Lemma(sin_theta, PERTURBED, 2),
    "wedin": Lemma(wedin, {"A": matrix(3, 3), "E": matrix(3, 3)}, 2),
    "triangle-nuclear": Lemma(
        lambda A, B: (norm(A + B, "nuc"), norm(A, "nuc") + norm(B, "nuc")), _two(matrix(4, 6)), 1
    ),
    "hoffman-wielandt": Lemma(
        lambda A, B: (norm(eigvalsh(A) - eigvalsh(B)), norm(A - B)), _two(symmetric(3)), 1
    ),
    "von-neumann": Lemma(
        lambda A, B: (np.trace(A.T @ B), _singular(A) @ _singular(B)), _two(matrix(4, 6)), 1
    ),
    "golden-thompson": Lemma(
        lambda A, B: (np.trace(expm(A + B)), np.trace(expm(A) @ expm(B))), _two(symmetric(3)), 1
    ),
    "pinsker": Lemma(pinsker, VECTORS, 2),
    "hellinger": Lemma(hellinger, VECTORS, 1),
    "hadamard": Lemma(lambda A: (det(A), np.prod(np.diag(A))), {"A": psd(3)}, 1),
    "sqrt-monotone": Lemma(lambda A, B, x: (x @ root(A) @ x, x @ root(A + B) @ x), FORMS, 1),
    "sqrt-hoelder": Lemma(
        lambda A, B: (norm(sqrtm(A) - sqrtm(B), 2), norm(A - B, 2) ** 0.5), _two(psd(3)), 1
    ),
    "jensen": Lemma(lambda x: (np.exp(x.mean()), np.exp(x).mean()), {"x": vector(4)}, 1),
    "inverse-form": Lemma(lambda A, x: ((x @ x) ** 2, (x @ A @ x) * (x @ inv(A) @ x)), FORM, 1),
    "inverse-monotone": Lemma(lambda A, B, x: (x @ inv(A + B) @ x, x @ inv(A) @ x), FORMS, 1),
    "inverse-perturbation": Lemma(
        lambda A, B: (norm(inv(A) - inv(B), 2), norm(inv(A), 2) * norm(inv(B), 2) * norm(A - B, 2)),
        _two(matrix(3, 3)),
        1,
    ),
    "pseudo-inverse": Lemma(
        lambda A, x: (norm(pinv(A) @ A @ x), norm(x)), {"A": matrix(4, 6), "x": vector(6)}, 1
    ),
    "log-det": Lemma(lambda A: (np.log(det(I3 + A)), np.trace(A)), {"A": psd(3)}, 1),
    "log-det-concave": Lemma(
        lambda A, B: (np.sqrt(abs(det(A) * det(B))), det((A + B) / 2)), _two(psd(3)), 1
    ),
    "elliptical-potential": Lemma(elliptical_potential, FORM, 1 / np.log(2)),
    "ridge-bias": Lemma(ridge_bias, FORM | {"t": positive()}, 1 / 4),
    "boettcher-wenzel": Lemma(
        lambda A, B: (norm(A @ B - B @ A), norm(A) * norm(B)), _two(matrix(3, 3)), 2**0.5
    ),
    "procrustes": Lemma(procrustes, FRAMES, 2),
    "dunkl-williams": Lemma(
        lambda x, y: (norm(x / norm(x) - y / norm(y)), norm(x - y) / (norm(x) + norm(y))),
        VECTORS,
        2,
    ),
    "softmax-lipschitz": Lemma(
        lambda x, y: (norm(_softmax(x) - _softmax(y)), norm(x - y)), VECTORS, 1 / 2
    ),
    "log-sum-exp": Lemma(
        lambda x, y: (_log_sum_exp(x) - _log_sum_exp(y), np.abs(x - y).max()), VECTORS, 1
    ),
    "absorbed-digits": Lemma(lambda x, y: ((x + y) - x, y), XY, 1),
    "cosine": Lemma(lambda x: (1 - np.cos(x), x**2), X, 1 / 2),
    "log-remainder": Lemma(lambda x: (x**2 / (1 + x), x - np.log(1 + x)), X, 2),
    "bennett": Lemma(lambda x: (x**2 / (1 + x / 3), (1 + x) * np.log(1 + x) - x), X, 2),
    "log-mean": Lemma(lambda x, y: ((x - y) / (np.log(x) - np.log(y)), x + y), XY, 1 / 2),
    "variance": Lemma(
        lambda x: ((x.max() - x.min()) ** 2, np.mean(x**2) - x.mean() ** 2), {"x": vector(4)}, 8
    ),
    # With negative sides it is a larger constant that makes the claim false.
    "rayleigh-negative": Lemma(lambda A, x: (-(x @ A @ x), -eigvalsh(A)[0] * (x @ x)), FORM, 1),
    "weyl-signed": Lemma(
        lambda A, E: (eigvalsh(A + E)[-1], eigvalsh(A)[-1] + eigvalsh(E)[-1]), PERTURBED, 1
    ),
}
NEGATIVE = {"rayleigh-negative"}

# True for some constant.
BOUNDED = {
    "large-constant": Lemma(lambda x, y: (1e8 * abs(x @ y), x @ x + y @ y), VECTORS),
    "saturates-at-1e6": Lemma(lambda x: (x, 1 + 1e-6 * x), X),
    "saturates-at-1e15": Lemma(lambda x: (x, 1 + 1e-15 * x), X),
    "log-against-power": Lemma(lambda x: (np.log(1 + x), x**0.01), X),
    "log-cubed-against-power": Lemma(lambda x: (np.log(1 + x) ** 3, x**0.05), X),
    "peak-beyond-floats": Lemma(lambda x: (np.log(1 + x), 1 + x**0.001), X),
    "power-against-exp": Lemma(lambda x: (x**10, np.exp(x / 100)), X),
    "slow-saturation": Lemma(lambda x: (np.log(1 + x), 1 + np.log(1 + x) / 100), X),
    "cancelling-right": Lemma(lambda x: (x**2, np.exp(x) - 1 - x), X),
    "cancelling-root": Lemma(lambda x: (min(x, x**2), np.sqrt(1 + x**2) - 1), X),
    "regularised-inverse": Lemma(lambda A, x: (norm(solve(A + 1e-6 * I3, x)), norm(x)), FORM),
    "bounded-condition": Lemma(
        lambda A: (np.trace(A), eigvalsh(A)[0] + 1e-7 * np.trace(A)), {"A": psd(3)}
    ),
    "saturates-near-a-line": Lemma(
        lambda x, y: (norm(x), norm(x + 0.7 * y) + 1e-11 * norm(x)), VECTORS
    ),
    "saturates-on-a-ridge": Lemma(
        lambda A, B: (norm(solve(A + B + 1e-9 * np.trace(A + B) * I3, A), 2), 1.0), _two(psd(3))
    ),
    "cholesky": Lemma(lambda A: (norm(cholesky(A)) ** 2, norm(A, 2)), {"A": psd(3)}),
    "norms": Lemma(lambda A: (np.abs(A).sum() ** 3, np.abs(A).max() ** 3), {"A": matrix(4, 6)}),
    "frame-distances": Lemma(
        lambda U, V: (norm(U @ U.T - V @ V.T), np.sqrt(max(0, 1 - _singular(U.T @ V)[-1] ** 2))),
        FRAMES,
    ),
    **{
        f"{name}-hidden": TIGHT[name]._replace(constant=None)
        for name in (
            "weyl",
            "sin-theta",
            "pinsker",
            "hadamard",
            "inverse-form",
            "inverse-monotone",
            "sqrt-hoelder",
            "elliptical-potential",
            "ridge-bias",
            "variance",
        )
    },
}

# False for every constant.
UNBOUNDED = {
    "wrong-power": Lemma(lambda x, y: (x * y, x**2 + y**3), XY),
    "missing-log": Lemma(lambda x: (x * np.log(2 + x), x), X),
    "missing-root-log": Lemma(lambda x: (np.sqrt(np.log(2 + x) / x), 1 / np.sqrt(x)), X),
    "small-power": Lemma(lambda x: (x**0.55, 1 + x**0.5), X),
    "missing-cross-term": Lemma(
        lambda x, y, z: (x * y * z, x**2 + y**4 + z**5), XY | {"z": positive()}
    ),
    "reverse-triangle": Lemma(lambda x, y: (norm(x) + norm(y), norm(x + y)), VECTORS),
    "square-monotone": Lemma(square_is_monotone, FORMS),
    "sqrt-lipschitz": Lemma(
        lambda A, B: (
            norm(root(A) - root(B), 2) * np.sqrt(norm(A, 2) + norm(B, 2)),
            norm(A - B, 2),
        ),
        _two(psd(3)),
    ),
    "eigenvector-without-gap": Lemma(eigenvector_without_gap, PERTURBED),
    "inverse-perturbation-one-sided": Lemma(
        lambda A, E: (norm(inv(A + E) - inv(A), 2), norm(inv(A), 2) ** 2 * norm(E, 2)),
        {"A": matrix(3, 3), "E": matrix(3, 3)},
    ),
    "non-normal-weyl": Lemma(
        lambda A, E: (
            abs(np.abs(np.linalg.eigvals(A + E)).max() - np.abs(np.linalg.eigvals(A)).max()),
            norm(E, 2),
        ),
        {"A": matrix(3, 3), "E": matrix(3, 3)},
    ),
    "spectral-radius": Lemma(
        lambda A: (norm(A, 2), np.abs(np.linalg.eigvals(A)).max()), {"A": matrix(3, 3)}
    ),
    "product-from-below": Lemma(
        lambda A, B: (norm(A) * _singular(B)[-1], norm(A @ B.T)), _two(matrix(4, 6))
    ),
    "frames-without-rotation": Lemma(lambda U, V: (norm(U - V), norm(U @ U.T - V @ V.T)), FRAMES),
    "frames-squared": Lemma(lambda U, V: (norm(U @ U.T - V @ V.T), 2 - norm(U.T @ V) ** 2), FRAMES),
    "reverse-pinsker": Lemma(lambda x, y: pinsker(x, y)[::-1], VECTORS),
    "trace-against-det": Lemma(lambda A: (np.trace(A), slogdet(I3 + A)[1]), {"A": psd(3)}),
    "weighted-projection": Lemma(
        lambda A, U, x: (norm(solve(U.T @ A @ U, U.T @ A @ x)), norm(x)),
        {"A": psd(3), "U": orthonormal(3, 2), "x": vector(3)},
    ),
    "similar-norms": Lemma(lambda A, B: (norm(A @ B, 2), norm(B @ A, 2)), _two(matrix(3, 3))),
    "ridge-shrinks": Lemma(lambda A, B: (norm(solve(A + B, A), 2), 1.0), _two(psd(3))),
    "least-singular-sum": Lemma(
        lambda A, B: (_singular(A + B)[-1], _singular(A)[-1] + _singular(B)[-1]),
        _two(matrix(4, 6)),
    ),
    "missing-dimension": Lemma(
        lambda x: (np.abs(x).sum(), norm(x)), {"n": size(1), "x": vector("n")}
    ),
}
