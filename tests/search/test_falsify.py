import json

import numpy as np
import pytest
import sympy
from mpmath import iv
from numpy.linalg import eigh, eigvalsh, norm

import boundkit as bk
from boundkit.spaces import matrix, positive, psd, real, size, symmetric, vector

X, XY = {"x": positive()}, {"x": positive(), "y": positive()}
VECTORS = {"x": vector(2), "y": vector(2)}


def search(sides, over, **options):
    return bk.falsify(sides, over, **{"evaluations": 1000} | options)


def mean_of_squares(x, y):
    return x * y, x**2 + y**2


def sin_theta(A, E):
    values, vectors = eigh(A)
    cosine = vectors[:, -1] @ eigh(A + E)[1][:, -1]
    return np.sqrt(max(0, 1 - cosine**2)) * (values[-1] - values[-2]), norm(E, 2)


TIGHT = {
    "sin-theta": (sin_theta, {"A": symmetric(2), "E": symmetric(2)}, 2),
    "cauchy-schwarz": (lambda x, y: (x @ y, norm(x) * norm(y)), VECTORS, 1),
    "cancellation": (lambda x: (x**2 / (1 + x), x - np.log(1 + x)), X, 2),
    "absorption": (lambda x, y: ((x + y) - x, y), XY, 1),
    "single-precision": (lambda x, y: (float(np.float32(x) * np.float32(y)), x * y), XY, 1),
    "steps": (lambda x: (x, 2 ** np.floor(np.log2(x))), X, 2),
}


@pytest.mark.parametrize("name", TIGHT)
def test_a_tight_lemma_stands_and_falls_with_its_constant(name):
    sides, over, constant = TIGHT[name]
    true = search(sides, over, constant=constant)
    assert true.verdict == "consistent"
    assert true.ratio == pytest.approx(constant, rel=0.02)
    false = search(sides, over, constant=0.97 * constant)
    assert false.verdict == "refuted"
    assert "perturbation" in false.recheck
    left, right = sides(**false.witness)
    assert (left, right) == (false.left, false.right)
    assert left > 0.97 * constant * right


def test_negative_sides_fail_with_a_larger_constant():
    def rayleigh(A, x):
        return -(x @ A @ x), -eigvalsh(A)[0] * (x @ x)

    over = {"A": psd(2), "x": vector(2)}
    true = search(rayleigh, over, constant=1)
    assert (true.verdict, true.ratio) == ("consistent", pytest.approx(1, rel=0.01))
    assert search(rayleigh, over, constant=1.03).verdict == "refuted"


BOUNDED = {
    "large constant": (lambda x, y: (1e9 * x * y, x**2 + y**2), XY),
    "late saturation": (lambda x: (x, 1 + 1e-15 * x), X),
    "peak beyond floats": (lambda x: (np.log(1 + x), 1 + x**0.001), X),
    "right side lost to rounding": (lambda x: (x**2, np.exp(x) - 1 - x), X),
    "only rounding on the left": (lambda A: (-eigvalsh(A)[0], 0), {"A": psd(2)}),
    "ceiling near a line": (lambda x, y: (norm(x), norm(x + y) + 1e-11 * norm(x)), VECTORS),
}


@pytest.mark.parametrize("name", BOUNDED)
def test_a_large_ratio_does_not_refute_a_hidden_constant(name):
    assert search(*BOUNDED[name]).verdict != "refuted"


UNBOUNDED = {
    "power": (lambda x, y: (x * y, x**2 + y**3), XY),
    "root of a logarithm": (lambda x: (np.sqrt(np.log(2 + x)), 1), X),
    "dimension": (lambda x: (abs(x).sum(), norm(x)), {"n": size(), "x": vector("n")}),
}


@pytest.mark.parametrize("name", UNBOUNDED)
def test_a_growing_family_refutes_a_hidden_constant(name):
    result = search(*UNBOUNDED[name])
    assert result.verdict == "refuted"
    assert np.all(np.diff(result.family.ratios) > 0)
    assert result.figure().axes[0].lines[0].get_ydata()[-1] == result.family.ratios[-1]


def test_a_zero_right_side_refutes_a_hidden_constant():
    result = search(lambda x, y: (norm(x), norm(x + y)), VECTORS)
    assert (result.verdict, result.ratio, result.right) == ("refuted", np.inf, 0)


def test_the_optimisers_path_finds_a_limit_that_is_not_round():
    def sides(x, y):
        return norm(x), norm(x - np.array([[np.pi, 1], [np.e, 0.3]]) @ y)

    assert search(sides, VECTORS).verdict == "refuted"


def test_identities():
    over = {"A": matrix(2, 2), "B": matrix(2, 2)}
    true = search(lambda A, B: ((A @ B).T, B.T @ A.T), over, identity=True)
    false = search(lambda A, B: (A @ B, B @ A), over, identity=True, exact=True)
    assert (true.verdict, false.verdict) == ("consistent", "refuted")


def test_the_witness_is_small_round_and_printed():
    over = {"n": size(1, 6), "x": vector("n")}
    result = search(lambda x: (abs(x).sum(), norm(x)), over, constant=1)
    assert abs(result.witness["x"]).tolist() == [1, 1]
    assert str(result.witness["x"].astype(int).tolist()) in str(result)
    assert json.loads(json.dumps(result.to_dict()))["witness"]["x"] == result.witness["x"].tolist()


def test_the_replay_line_repeats_the_search():
    first = search(mean_of_squares, XY, constant=0.4, rng=np.random.default_rng(5))
    again = eval(first.replay, {"bk": bk, "over": XY, "mean_of_squares": mean_of_squares})
    assert (again.witness, again.evaluations) == (first.witness, first.evaluations)


@pytest.mark.parametrize(
    ("recheck", "method"),
    [
        ({"exact": True}, "exact arithmetic"),
        ({"exact": lambda x, y: (sympy.sqrt(x * y) ** 2, x**2 + y**2)}, "exact arithmetic"),
        ({"intervals": True}, "interval arithmetic"),
        ({"intervals": lambda x, y: (iv.exp(iv.log(x * y)), x**2 + y**2)}, "interval arithmetic"),
    ],
)
def test_rechecks_say_how_they_were_made(recheck, method):
    result = search(mean_of_squares, XY, constant=0.4, evaluations=200, **recheck)
    assert result.verdict == "refuted"
    assert method in result.recheck


def test_exact_sides_that_disagree_block_the_refutation():
    result = search(mean_of_squares, XY, constant=0.4, exact=lambda x, y: (x, 3 * x))
    assert result.verdict == "inconclusive"


def _raises_when_large(x):
    if x > 1e6:
        raise KeyError("too large")
    return x, x


@pytest.mark.parametrize(
    ("sides", "cause"),
    [(_raises_when_large, "KeyError: 'too large'"), (lambda x: (np.sqrt(x), abs(x) + 1), "NaN")],
)
def test_exceptions_and_nan_are_counted_and_never_a_pass(sides, cause):
    result = search(sides, X if "Key" in cause else {"x": real()}, constant=1)
    assert result.verdict == "inconclusive"
    assert result.failures[cause] > 0
    assert cause in str(result)


def test_nan_elsewhere_does_not_hide_a_counterexample():
    assert search(lambda x: (np.sqrt(x), 1), {"x": real()}, constant=1).verdict == "refuted"


@pytest.mark.parametrize(
    ("sides", "options", "complaint"),
    [
        (lambda z: (z, z), {}, "'z', which has no space"),
        (lambda x: x, {}, r"\(left, right\)"),
        (lambda x: (x, x), {"constant": -1}, "positive"),
        (lambda x: (x, x), {"budget": "fast"}, "budget"),
        (lambda x: (x, x), {"exact": True, "intervals": True}, "not both"),
    ],
)
def test_bad_input_names_its_cause(sides, options, complaint):
    with pytest.raises(bk.BoundkitError, match=complaint):
        search(sides, X, **options)


def test_a_plot_is_flat_if_the_first_draws_already_had_the_worst_ratio():
    level = search(lambda x: (x, x), X, constant=1)
    assert level.plot_is_flat
    assert level.figure() is not None
    assert not search(lambda x: (x, 1 + 1e-6 * x), X).plot_is_flat
