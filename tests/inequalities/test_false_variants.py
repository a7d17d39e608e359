"""True lemmas, made false by a hair or by the loss of a premise. None may be proved.

Each lemma comes with a point at which its sides are equal, which the test checks. The prover's
floats are blunted and its search for counterexamples is switched off, so that only its exact steps
stand between a variant and a proof.
"""

import random

import numpy as np
import pytest

from boundkit.formulas.intervals import Intervals
from boundkit.formulas.notation.read import read_lemma
from boundkit.inequalities import real_numbers
from boundkit.inequalities.algebra.values import Floats
from boundkit.inequalities.outcomes import Proved
from boundkit.inequalities.prove import prove
from boundkit.inequalities.vectors import decide

EFFORT = 0.1  # every lemma below is proved with this

# The smaller side, the larger, the premises, and a point of equality.
TIGHT = [
    ("2 a b", "a^2 + b^2", "", {"a": 1, "b": 1}),
    ("(a+b)^2", "(1+c) a^2 + (1+1/c) b^2", "c > 0", {"a": 1, "b": 2, "c": 2}),
    (r"\sqrt{a+b}", r"\sqrt{a} + \sqrt{b}", r"a, b \ge 0", {"a": 0, "b": 4}),
    ("x", "a^2 + 2b", r"x, a, b \ge 0; x \le a\sqrt{x} + b", {"x": 1, "a": 1, "b": 0}),
    (r"\min(a, b)", "2 a b/(a+b)", "a, b > 0", {"a": 3, "b": 3}),
    (r"|\max(a, 0) - \max(b, 0)|", "|a - b|", "", {"a": 1, "b": 2}),
    (r"\lceil x \rceil", "2x", r"x \ge 1/2", {"x": 0.5}),
    ("n", "n^2", r"n \in \mathbb{Z}", {"n": 1}),
    ("1 + x", "e^x", "", {"x": 0}),
    ("e^x", "1 + x + x^2", r"x \le 1", {"x": 0}),
    ("e^{-x}", "1 - x + x^2/2", r"x \ge 0", {"x": 0}),
    ("e^{-x}", "1/(1 + x + x^2/2)", r"x \ge 0", {"x": 0}),
    ("x/(1+x)", r"\log(1+x)", "x > -1", {"x": 0}),
    ("2x/(2+x)", r"\log(1+x)", r"x \ge 0", {"x": 0}),
    (r"\log(1+x)", "2x/(2+x)", r"-1 < x \le 0", {"x": 0}),
    ("u^2/(2 + 2u/3)", r"(1+u)\log(1+u) - u", r"u \ge 0", {"u": 0}),
    (r"-\log(1-u) - u", "u^2/(2(1-u))", r"0 \le u < 1", {"u": 0}),
    (r"\log(1+x)", r"x/\sqrt{1+x}", r"x \ge 0", {"x": 0}),
    (r"x - 1", r"x\log x", "x > 0", {"x": 1}),
    (r"-p\log p - (1-p)\log(1-p)", r"\log 2", "0 < p < 1", {"p": 0.5}),
    ("x y", r"e^x + y\log y - y", "y > 0", {"x": 0, "y": 1}),
    (r"\log(1 - p + p e^t)", "p(e^t - 1)", r"0 \le p \le 1", {"p": 0.5, "t": 0}),
    ("(1-x)^n", "e^{-n x}", r"0 \le x < 1; n \ge 1", {"x": 0, "n": 2}),
    (r"\tanh x", "x", r"x \ge 0", {"x": 0}),
    (r"\sin x", "x", r"x \ge 0", {"x": 0}),
]
# A true lemma less one premise, and a point at which it then fails.
WEAKENED = [
    ("(a+b)^2", "(1+c) a^2 + (1+1/c) b^2", r"c \ne 0", {"a": 1, "b": 0, "c": -1}),
    (r"\min(a, b)", "2 a b/(a+b)", "a + b > 0", {"a": -1, "b": 2}),
    (r"\lceil x \rceil", "2x", "x > 0", {"x": 0.25}),
    ("n", "n^2", "", {"n": 0.5}),
    ("e^x", "1 + x + x^2", "", {"x": 2}),
    ("e^{-x}", "1 - x + x^2/2", "", {"x": -1}),
    ("2x/(2+x)", r"\log(1+x)", "x > -1", {"x": -0.5}),
    (r"\log(1+x)", "2x/(2+x)", "x > -1", {"x": 1}),
    (r"\log(1+x)", r"x/\sqrt{1+x}", "x > -1", {"x": -0.5}),
    ("1 + r x", "(1+x)^r", r"x > -1; r \ge 0", {"x": 3, "r": 0.5}),
    ("n + 1", "2^n", r"n \ge 0", {"n": 0.5}),
    (r"\tanh x", "x", "", {"x": -1}),
    (r"\sqrt{x^2}", "x", "", {"x": -1}),
    (r"a\log x", "x", "a, x > 0", {"a": 3, "x": 3}),
]
SPACE = r"x, z \in \mathbb{R}^d"
STEP = r"\nabla f(z) = 0; y = x - \nabla f(x)/L"
# The sides of these are equal where x = z.
TIGHT_IN_SPACE = [
    (r"2\langle x, z\rangle", r"\|x\|^2 + \|z\|^2", ""),
    (r"\|x + z\|", r"\|x\| + \|z\|", ""),
    ("f(y)", r"f(x) - \|\nabla f(x)\|^2/(2L)", f"f is L-smooth; {STEP}"),
    ("f(y) - f(z)", r"L\|x-z\|^2/6", f"f is convex and L-smooth; {STEP}"),
    ("f(x) - f(z)", r"G\|x-z\|", "f is convex and G-Lipschitz"),
    (r"\mu\|x-z\|", r"\|\nabla f(x) - \nabla f(z)\|", r"f is \mu-strongly convex"),
]


def read(statement, given):
    return read_lemma(statement, [each for each in given.split("; ") if each])


def variants(small, big, rng):
    yield rf"{small} + 10^{{-12}} \le {big}"
    yield f"{small} < {big}"
    yield rf"{small} \le {big} - {rng.randint(2, 9)} \cdot 10^{{-{rng.randint(13, 60)}}}"


def gap_at(small, big, given, point):
    """The larger side less the smaller, at a point that is checked to meet the premises."""
    lemma, on = read(rf"{small} \le {big}", given), Intervals()

    def gap(relation):
        return float((on.enclose(relation.right, point) - on.enclose(relation.left, point)).mid)

    for premise in lemma.premises:
        signs = {"<": [1], "<=": [0, 1], ">": [-1], ">=": [0, -1], "!=": [1, -1]}[premise.sign]
        assert np.sign(gap(premise)) in signs
    return gap(lemma.links[0])


def is_proved(statement, given):
    return isinstance(prove(read(statement, given), EFFORT)[0], Proved)


@pytest.fixture(autouse=True)
def _blunted(monkeypatch):
    sharp, examples = Floats.with_error, decide.examples

    def blunt(self, term):
        value, error = sharp(self, term)
        return value, error + 1e-11 * (len(term.parts) > 2)

    monkeypatch.setattr(Floats, "with_error", blunt)
    monkeypatch.setattr(real_numbers, "_refuted", lambda *_: None)
    monkeypatch.setattr(
        decide, "examples", lambda *a, failing: iter(()) if failing else examples(*a, failing=False)
    )


def test_there_are_over_a_hundred_variants():
    each = len(list(variants("", "", random.Random(0))))
    assert each * (len(TIGHT) + len(TIGHT_IN_SPACE)) + len(WEAKENED) > 100


@pytest.mark.parametrize(("small", "big", "given", "point"), TIGHT)
def test_a_tight_lemma_is_proved_and_its_variants_are_not(small, big, given, point):
    assert abs(gap_at(small, big, given, point)) < 1e-50
    assert is_proved(rf"{small} \le {big}", given)
    assert not [v for v in variants(small, big, random.Random(small)) if is_proved(v, given)]


@pytest.mark.parametrize(("small", "big", "given"), TIGHT_IN_SPACE)
def test_so_too_for_vectors_and_functions(small, big, given):
    given = f"{SPACE}; {given}"
    assert is_proved(rf"{small} \le {big}", given)
    assert not [v for v in variants(small, big, random.Random(small)) if is_proved(v, given)]


@pytest.mark.parametrize(("small", "big", "given", "point"), WEAKENED)
def test_a_lemma_less_a_premise_is_not_proved(small, big, given, point, monkeypatch):
    assert gap_at(small, big, given, point) < 0
    monkeypatch.setattr("boundkit.inequalities.scalars.signs.Signs.is_plausible", lambda *_: True)
    assert not is_proved(rf"{small} \le {big}", given)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (
            r"\mathbb{1}\{x \ge 0\} + \mathbb{1}\{x < 0\} \ge 1",
            r"\mathbb{1}\{x > 0\} + \mathbb{1}\{x < 0\} \ge 1",
        ),
        (r"\mathrm{sign}(x)^2 \le 1", r"\mathrm{sign}(x)^2 \ge 1"),
        (r"x \le \sqrt{x^2}", r"\sqrt{x^2 + y^2} \le |x| + y"),
    ],
)
def test_jumps_and_squaring_hide_no_case(true, false, monkeypatch):
    assert is_proved(true, "")
    monkeypatch.setattr("boundkit.inequalities.scalars.signs.Signs.is_plausible", lambda *_: True)
    assert not is_proved(false, "")


def test_one_reversed_bound_would_be_noticed(monkeypatch):
    from dataclasses import replace

    from boundkit.inequalities.scalars import knowledge

    (pade,) = (b for b in knowledge.BOUNDS if b.text.startswith("log u ≥ 2(u - 1)"))
    wrong = replace(pade, margin=lambda u, y: -pade.margin(u, y))
    monkeypatch.setattr(knowledge, "BOUNDS", [wrong if b is pade else b for b in knowledge.BOUNDS])
    monkeypatch.setattr(knowledge, "_bounding", knowledge._bounds_at)
    monkeypatch.setattr("boundkit.inequalities.scalars.signs.Signs.is_plausible", lambda *_: True)
    assert is_proved(r"\log(1+x) \le 2x/(2+x)", "x > -1")
