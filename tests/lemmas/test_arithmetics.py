"""Floats, their error bounds and exact arithmetic must agree, with each other and with NumPy."""

from fractions import Fraction

import numpy as np
import pytest
import scipy.linalg

from boundkit.formulas.notation.operations import ATOMS
from boundkit.formulas.notation.read import read_lemma
from boundkit.lemmas.certify import certify
from boundkit.lemmas.evaluating import exact_matrices
from boundkit.lemmas.evaluating.exact import Exact
from boundkit.lemmas.evaluating.reals import ON
from boundkit.lemmas.evaluating.relations import Relation
from boundkit.lemmas.evaluating.rounded import ROUNDED, rounded
from boundkit.lemmas.instance import Status
from boundkit.lemmas.premises.setting import Setting
from boundkit.lemmas.premises.space import LemmaSpace

WHOLE_LAST = {"eigenvalue": 2.0, "singular_value": 2.0}


def arguments_for(name, size, rng):
    taken = ATOMS[name].signature.partition("->")[0]
    arguments = []
    for letters in ["", ""] if taken == "*" else taken.split(","):
        value = rng.uniform(0.1, 0.9, (2, *[size] * len(letters))).round(3)
        is_matrix = len(letters) == 2
        arguments.append(value @ value.mT + np.eye(size) / 8 if is_matrix else value)
    if name in WHOLE_LAST:
        arguments[-1] = np.float64(WHOLE_LAST[name])
    return [(a + a.mT) / 2 if a.ndim == 3 else a for a in arguments]


OF_VALUES = [
    n
    for n, atom in ATOMS.items()
    if atom.in_floats and atom.signature[0] not in "MN" and n != "infinity"
]


@pytest.mark.parametrize("size", [3, 7])
def test_each_operations_exact_value_lies_within_the_error_bound_of_its_float(size):
    rng, exact, ON.bits = np.random.default_rng(size), Exact(), 128
    for name in OF_VALUES:
        arguments = arguments_for(name, size, rng)
        near = ROUNDED.apply(name, [rounded(argument) for argument in arguments])
        true = exact.apply(name, [exact.number(argument) for argument in arguments])
        assert np.all(np.abs(true.astype(float) - near.value) <= near.error), name
        assert np.all(near.error <= 1e-9 * (1 + np.abs(near.value).max())), name
        widest = max(float(entry.interval.delta) for entry in true.flat)
        assert widest <= 1e-10 * np.abs(near.value).max(), name


def test_the_exponential_of_a_matrix_that_is_not_symmetric():
    matrix = np.array([[1.0, 30], [-2, 0.5]])
    enclosed = exact_matrices.exponential(exact_matrices.reals(matrix))
    assert enclosed.astype(float) == pytest.approx(scipy.linalg.expm(matrix), rel=1e-10)


@pytest.mark.parametrize(
    "matrix, sign",
    [
        ([[1, 1], [1, 1]], 0),
        ([[0, 1], [1, 0]], -1),
        ([[2, 1], [1, 1]], 1),
        ([[1, 1], [1, 1 - Fraction(1, 10**90)]], -1),
    ],
)
def test_definiteness_is_decided_exactly(matrix, sign):
    assert exact_matrices.least_sign(exact_matrices.reals(np.array(matrix, dtype=object))) == sign


SUMS = {
    r"\sum_{i=1}^n \sum_{j=1}^{i-1} x_i x_j": lambda x: sum(
        x[i] * x[j] for i in range(5) for j in range(i)
    ),
    r"\sum_{i=1}^n \prod_{j=i+1}^n x_j": lambda x: sum(np.prod(x[i + 1 :]) for i in range(5)),
    r"\sum_{i \ne j} 1/(x_i - x_j)^2": lambda x: sum((a - b) ** -2 for a in x for b in x if a != b),
    r"\max_{1 \le i \le n} \max_{i \le j \le n} \sum_{k=i}^j x_k": lambda x: max(
        sum(x[i : j + 1]) for i in range(5) for j in range(i, 5)
    ),
    r"\sum_{i=1}^{n-2} \min_{i \le j \le i+2} x_j": lambda x: sum(
        min(x[i : i + 3]) for i in range(3)
    ),
    r"\sum_{i=1}^n \sum_{j=i}^{n-i} 1": lambda x: 4 + 2,
}


@pytest.mark.parametrize("text", SUMS)
def test_nested_ranges_give_what_loops_give(text):
    space = LemmaSpace(read_lemma(text + r" \le 0", [r"x \in \mathbb{R}^n"]))
    link, setting = Relation(space.lemma.links[0], space.program), Setting(space, {"n": 5})
    batch = np.random.default_rng(0).standard_normal((3, 5))
    expected = [SUMS[text](x) for x in batch]
    with np.errstate(all="ignore"):
        near = setting.scope_of({"x": batch})[link.lesser].value
    assert np.broadcast_to(near, 3) == pytest.approx(expected)
    assert float(certify(space, link, {"n": 5}, {"x": batch[0]}).lesser) == pytest.approx(
        expected[0]
    )


@pytest.mark.parametrize(
    "premise, x",
    [
        (r"x^2 \le 2", 1.4142135623731),
        (r"x \in \mathbb{Z}", 1.5),
        ("x > 1", 1.0),
        (r"\sqrt{x} \ge 0", -1.0),
    ],
)
def test_a_point_that_misses_a_premise_by_any_amount_is_no_witness(premise, x):
    space = LemmaSpace(read_lemma("x < x", [r"x \in \mathbb{R}", premise]))
    link = Relation(space.lemma.links[0], space.program)
    assert certify(space, link, {}, {"x": x}).status is Status.UNMET
    assert certify(space, link, {}, {"x": 1.25 if "1" in premise else 1.0}).status is Status.FAILS
