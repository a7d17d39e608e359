"""Arrays entry by entry, matrices in the semidefinite order, and claims with ≥."""

import numpy as np
import pytest
from numpy.linalg import eigvalsh, inv

import boundkit as bk
from boundkit.spaces import matrix, ordered_psd, positive, psd, symmetric, vector

PAIR = {("A", "B"): ordered_psd(2)}
EYE = np.eye(2)


def search(sides, over, **options):
    return bk.falsify(sides, over, **{"evaluations": 600, "constant": 1} | options)


def test_the_result_says_that_matrices_were_compared_entry_by_entry():
    result = search(lambda A, B: (B, A), PAIR)
    assert (result.verdict, result.order) == ("refuted", "entrywise")
    assert 'entry by entry: for ⪯, pass order="semidefinite"' in result.summary
    assert search(lambda x: (x, abs(x)), {"x": vector(2)}).summary.endswith("entry by entry.")


@pytest.mark.parametrize(
    ("sides", "over", "constant"),
    [
        (lambda A, B: (B, A), PAIR, 1),
        (lambda A, B: (inv(A + EYE), inv(B + EYE)), PAIR, 1),
        (lambda A: (A, np.diag(np.diag(A))), {"A": psd(2)}, 2),
        (lambda A: (A, np.linalg.norm(A, 2)), {"A": symmetric(2)}, 1),
    ],
)
def test_a_tight_semidefinite_bound_stands_and_falls_with_its_constant(sides, over, constant):
    true = search(sides, over, constant=constant, order="semidefinite")
    assert (true.verdict, true.ratio) == ("consistent", pytest.approx(constant, rel=0.01))
    assert "semidefinite order" in true.summary
    false = search(sides, over, constant=0.97 * constant, order="semidefinite")
    left, right = sides(**false.witness)
    assert false.verdict == "refuted"
    assert eigvalsh(0.97 * constant * (right if np.ndim(right) else right * EYE) - left)[0] < 0


def test_squaring_is_not_monotone_in_exact_arithmetic():
    result = search(lambda A, B: (B @ B, A @ A), PAIR, order="semidefinite", exact=True)
    A, B = result.witness.values()
    assert result.recheck.startswith("in exact arithmetic")
    assert eigvalsh(A @ A - B @ B)[0] < 0


def test_indefinite_sides():
    over = {"A": symmetric(2), "P": psd(2)}
    assert search(lambda A, P: (A, A + P), over, order="semidefinite").verdict == "consistent"
    assert search(lambda A, P: (A + P, A), over, order="semidefinite").verdict == "refuted"


def test_a_hidden_constant_fails_on_a_null_vector():
    options = {"constant": None, "order": "semidefinite"}
    assert search(lambda A, B: (A, B), PAIR, **options).verdict == "refuted"
    assert search(lambda A: (EYE, A + EYE), {"A": psd(2)}, **options).verdict == "consistent"


def test_a_lower_bound_reads_the_right_way_round():
    def sides(x):
        return x * x + 1, x

    true = search(sides, {"x": positive()}, constant=2, at_least=True)
    assert (true.verdict, true.constant) == ("consistent", pytest.approx(2))
    false = search(sides, {"x": positive()}, constant=3, at_least=True, exact=True)
    assert "x = 1 has left = 2, right = 1, against left ≥ 3 × right" in false.summary


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"order": "loewner"}, "entrywise"),
        ({"order": "semidefinite"}, "square matrices"),
        ({"order": "semidefinite", "identity": True}, "no order"),
    ],
)
def test_a_bad_order_names_its_cause(options, complaint):
    with pytest.raises(bk.BoundkitError, match=complaint):
        search(lambda A: (A, A), {"A": matrix(2, 3)}, **options)
