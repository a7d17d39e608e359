import numpy as np
import pytest
import sympy
from hypothesis import find, given, settings
from numpy.linalg import eigvalsh, matrix_rank, norm

import boundkit as bk
from boundkit import spaces
from boundkit.spaces.draws import Drawer, DrawStyle
from boundkit.spaces.rationals import to_floats
from boundkit.spaces.space import realise


def is_psd(A):
    return np.array_equal(A, A.T) and eigvalsh(A)[0] >= -1e-12 * norm(A)


def is_frame(U):
    return np.allclose(U.T @ U, np.eye(U.shape[1]), atol=1e-12, rtol=0)


PREMISES = [
    (spaces.positive(), lambda x: 0 < x < np.inf),
    (spaces.positive(2, 30), lambda x: 2 <= x <= 30),
    (spaces.nonnegative(), lambda x: x >= 0),
    (spaces.interval(-1, 0.3), lambda x: -1 <= x <= 0.3),
    (spaces.size(2, 4), lambda n: type(n) is int and 2 <= n <= 4),
    (spaces.choice(["a", "b"]), lambda x: x in "ab"),
    (spaces.matrix(4, 6), lambda A: A.shape == (4, 6)),
    (spaces.ball(3, radius=2), lambda x: norm(x) <= 2 + 1e-12),
    (spaces.sphere((2, 3)), lambda A: A.shape == (2, 3) and abs(norm(A) - 1) < 1e-12),
    (spaces.symmetric(3), lambda A: np.array_equal(A, A.T)),
    (spaces.symmetric(3, eigenvalues=(1, 2)), lambda A: abs(eigvalsh(A) - 1.5).max() < 0.5001),
    (spaces.psd(3), is_psd),
    (spaces.psd(3, condition=50), lambda A: is_psd(A) and np.isclose(np.linalg.cond(A), 50)),
    (spaces.ordered_psd(3), lambda p: is_psd(p[1]) and is_psd(p[0] - (1 - 1e-9) * p[1])),
    (spaces.orthonormal(5, 3), is_frame),
    (spaces.low_rank(4, 5, 2), lambda A: matrix_rank(A, 1e-12 * norm(A)) <= 2),
    (spaces.distribution(4), lambda p: p.min() >= 0 and abs(p.sum() - 1) < 1e-12),
    (spaces.stack(spaces.sphere(2), 3), lambda X: np.allclose(norm(X, axis=1), [1, 1, 1])),
]
FRAMES = {
    "d": spaces.size(2, 5),
    "k": spaces.size(1, lambda d: d - 1),
    "U": spaces.orthonormal("d", "k"),
    "V": spaces.near("U"),
}


@pytest.mark.parametrize(("space", "premise"), PREMISES, ids=[str(s) for s, _ in PREMISES])
def test_draws_and_strategies_meet_the_premise(space, premise):
    assert all(premise(space.draw(seed)) for seed in range(100))

    @settings(max_examples=12)
    @given(bk.strategies.from_space(space))
    def holds(value):
        assert premise(value)

    holds()


@given(bk.strategies.from_space(FRAMES))
def test_spaces_may_depend_on_earlier_variables(values):
    assert values["k"] < values["d"]
    assert values["V"].shape == (values["d"], values["k"])
    assert is_frame(values["V"])


def test_near_spans_distances_on_a_log_scale():
    draws = [spaces.draw(FRAMES, seed) for seed in range(300)]
    distances = np.array([norm(draw["U"] - draw["V"]) for draw in draws])
    assert np.histogram(distances, [1e-13, 1e-6, 1e-3, 0.1, 3])[0].min() >= 3


def test_draws_include_singular_and_commuting_matrices():
    over = {"A": spaces.psd(3), "B": spaces.psd(3)}
    pairs = [tuple(spaces.draw(over, seed).values()) for seed in range(200)]
    singular = sum(matrix_rank(A) < 3 for A, _ in pairs)
    commuting = sum(norm(A @ B - B @ A) < 1e-12 * norm(A) * norm(B) for A, B in pairs)
    assert 10 < singular < 190
    assert 10 < commuting < 190


def test_the_exact_value_meets_the_premise_exactly():
    over = {"U": spaces.orthonormal(3, 2)}
    fill = Drawer(np.random.default_rng(0), DrawStyle.ORDINARY)
    floats = realise(over, {}, fill)
    exact = realise(over, floats.point, fill, exact=True).values["U"]
    assert sympy.Matrix(exact.T @ exact).expand() == sympy.eye(2)
    assert to_floats(exact) == pytest.approx(floats.values["U"])


def test_hypothesis_shrinks_the_sizes():
    found = find(bk.strategies.from_space(FRAMES), lambda values: values["d"] >= 3)
    assert (found["d"], found["k"]) == (3, 1)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: spaces.vector(0), "whole numbers"),
        (lambda: spaces.matrix(2.5, 2), "whole numbers"),
        (lambda: spaces.orthonormal(2, 3), "empty"),
        (lambda: spaces.positive(3, 1), "empty"),
        (lambda: spaces.psd(2, condition=0.5), "from 1 up"),
        (lambda: spaces.choice([]), "one or more"),
        (lambda: spaces.draw({"x": spaces.vector("n")}), "'n'"),
        (lambda: spaces.draw({"x": 3}), "not a space"),
    ],
)
def test_a_bad_space_names_its_cause(make, complaint):
    with pytest.raises(bk.BoundkitError, match=complaint):
        make()
