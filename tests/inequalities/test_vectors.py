"""Lemmas about vectors and about classes of functions."""

import random
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from boundkit.formulas.notation.read import read_lemma
from boundkit.inequalities.interpolant import Knot, spline
from boundkit.inequalities.outcomes import Contradictory, Counterexample, Proved, Undecided
from boundkit.inequalities.prove import prove

CONVEX = "f is convex and L-smooth"
STRONG = r"0 < \mu \le L; f is \mu-strongly convex and L-smooth"
STEP = r"\nabla f(z) = 0; y = x - \nabla f(x)/L"
ANY_STEP = r"\nabla f(z) = 0; 0 < \eta \le 1/L; y = x - \eta\nabla f(x)"


def decide(statement, given=""):
    premises = [each for each in given.split("; ") if each]
    free = [name for name in "xyz" if not any(each.startswith(f"{name} =") for each in premises)]
    (outcome,) = prove(read_lemma(statement, [rf"{', '.join(free)} \in \mathbb{{R}}^d", *premises]))
    return outcome


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        (r"|\langle x, y\rangle| \le \|x\| \|y\|", ""),
        (r"\|x + y + z\| \le \|x\| + \|y\| + \|z\|", ""),
        (r"\|x+y\|^2 \le (1+c)\|x\|^2 + (1+1/c)\|y\|^2", "c > 0"),
        (r"\|x+y\|^2 + \|x-y\|^2 = 2\|x\|^2 + 2\|y\|^2", ""),
        (r"\|x - \langle x, y\rangle y/\|y\|^2\| \le \|x\|", r"y \ne 0"),
        (r"f(y) \le f(x) - \frac{\eta}{2}\|\nabla f(x)\|^2", f"f is L-smooth; {ANY_STEP}"),
        (r"f(y) - f(z) \le \frac{L}{4L\eta+2}\|x-z\|^2", f"{CONVEX}; {ANY_STEP}"),
        (r"f(y - \nabla f(y)/L) - f(z) \le \frac{L}{10}\|x-z\|^2", f"{CONVEX}; {STEP}"),
        (r"\|y-z\| \le (1 - \mu/L)\|x-z\|", f"{STRONG}; {STEP}"),
        (r"f(x) - f^* \le \frac{1}{2\mu}\|\nabla f(x)\|^2", r"f is \mu-strongly convex"),
        (r"|f(x) - f(y)| \le G\|x-y\|", "f is convex and G-Lipschitz"),
        (r"f(x) - f(y) \le \|\nabla f(x)\|\|x-y\|", "f is convex"),
    ],
)
def test_a_true_lemma_is_proved(statement, given):
    assert isinstance(decide(statement, given), Proved)


def test_a_lemma_that_holds_in_the_plane_is_refuted_in_space():
    statement = r"\langle x, y\rangle^2 + \langle x, z\rangle^2 \ge \|x\|^2"
    outcome = decide(statement, r"\|y\| = 1; \|z\| = 1; \langle y, z\rangle = 0")
    x, y, z = (np.array(outcome.witness[name]) for name in "xyz")
    assert (y @ y, z @ z, y @ z) == (1, 1, 0)
    assert (x @ y) ** 2 + (x @ z) ** 2 < x @ x


def test_a_quadratic_counterexample_comes_first():
    statement = r"\langle\nabla f(x) - \nabla f(y), x-y\rangle \ge 0"
    assert decide(statement, "f is L-smooth").function.formula == "f(x) = -x^2/2"


def test_the_formula_of_a_counterexample_fails_the_lemma_by_itself():
    outcome = decide(r"f(y) - f(z) \le \frac{L}{6.1}\|x-z\|^2", f"{CONVEX}; {STEP}")
    f, smoothness = outcome.function.at, outcome.witness["L"]
    (x,), (z,), h = outcome.witness["x"], outcome.witness["z"], Fraction(1, 10**12)
    y = x - (f(x + h) - f(x - h)) / (2 * h) / smoothness
    assert f(y) - f(z) > smoothness / Fraction("6.1") * (x - z) ** 2
    grid = [Fraction(k, 16) * abs(x) for k in range(-40, 41)]
    slopes = [(f(b) - f(a)) / (b - a) for a, b in pairwise(grid)]
    assert all(0 <= b - a <= smoothness * abs(x) / 16 for a, b in pairwise(slopes))
    assert f(z) <= min(map(f, grid))
    assert len(outcome.function.curve()[2]) == 3


def test_a_spline_meets_its_knots_and_keeps_to_its_curvatures():
    rng = random.Random(0)
    for _ in range(40):
        low, high = sorted(Fraction(k) for k in rng.sample(range(-3, 5), 2))
        high = max(high, Fraction(0))
        x, value, slope, knots = Fraction(0), Fraction(1), Fraction(-1), []
        for step in range(9):  # a function of the class, of which every third joint is kept
            knots += [Knot("", (x,), value, (slope,))] * (step % 3 == 0)
            bend, length = rng.choice([low, high, (low + high) / 2]), Fraction(rng.randint(1, 4), 2)
            value += (slope + bend * length / 2) * length
            x, slope = x + length, slope + bend * length
        f = spline("f", knots, low, high)
        assert [f.at(knot.x[0]) for knot in knots] == [knot.value for knot in knots]
        assert all(low <= 2 * piece.a <= high for piece in f.pieces)
        for p, q in pairwise(f.pieces):
            assert 2 * (p.a - q.a) * p.end == q.b - p.b


def test_equal_curvatures_are_a_case_of_their_own():
    # It fails only where μ = L, at which the interpolation inequalities divide by 0.
    statement = r"\|y-z\|^2 < (1 - \mu/L)\|x-z\|^2"
    assert isinstance(decide(statement, rf"{STRONG}; {STEP}; x \ne z"), Counterexample)


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        (r"\|x/\|x\|\| \le 1", ""),
        (r"\|x - \langle x, y\rangle y/\|y\|^2\| \le \|x\|", ""),
        (r"\|\sqrt{c} x\| \ge 0", r"c \in \mathbb{R}"),
        (r"f(x/c) \ge f(z)", r"f is convex; \nabla f(z) = 0; c \ge 0"),
    ],
)
def test_the_vectors_of_a_link_do_not_vouch_for_themselves(statement, given):
    assert isinstance(decide(statement, given), Undecided)


def test_two_subgradients_at_a_point_are_not_taken_to_be_equal():
    given = r"f is convex; g \in \partial f(x); h \in \partial f(x)"
    assert isinstance(decide(r"\|g - h\| \le 0", given), Undecided)


@pytest.mark.parametrize(
    "given",
    [
        r"f is \mu-strongly convex and G-Lipschitz",
        r"f is \mu-strongly convex and L-smooth; \mu > L",
        r"f is convex; \nabla f(z) = 0; f(x) < f(z)",
    ],
)
def test_an_empty_class_proves_nothing(given):
    assert isinstance(decide(r"f(x) \le f(x) + 1", given), Contradictory)


def test_an_example_keeps_to_whole_entries():
    def outcome(statement, *given):
        return prove(read_lemma(statement, [r"x \in \mathbb{Z}^d", *given]))[0]

    assert isinstance(outcome(r"\|x\|^2 \ge \|x\|"), Undecided)
    assert isinstance(outcome(r"\|x\|^2 \le 1", r"\|x\|^2 = 1/4"), Undecided)
    assert isinstance(outcome(r"\|x\|^2 \le \|x\|"), Counterexample)
