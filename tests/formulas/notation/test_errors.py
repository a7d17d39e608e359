"""What cannot be read is refused at its place, and no text makes the reader crash."""

import random
import re

import pytest

from boundkit.formulas.notation.printing import echo
from boundkit.formulas.notation.read import NotationError, read_lemma, symbols_in
from boundkit.formulas.notation.trees import free_symbols

ARRAYS = [r"A \in \mathbb{R}^{m \times n}", r"x, y \in \mathbb{R}^m"]


@pytest.mark.parametrize(
    ("statement", "given", "premise", "at", "reason"),
    [
        ("Ax = y", ARRAYS, None, "x =", "size m × n cannot multiply a vector of size m"),
        (r"\|A + x\| \le 1", ARRAYS, None, r"x\|", "cannot be added"),
        (r"xy \le 1", ARRAYS, None, "y", "transpose missing"),
        (r"\det A \le 1", ARRAYS, None, r"\det", "needs a square matrix"),
        (r"x \le 1", ARRAYS, None, r"\le", "cannot be compared with a scalar"),
        (r"\|x\| \le 1", [*ARRAYS, r"x \in \mathbb{R}^n"], 2, "x", "size n here"),
        ("x <= 1", ["x > 0", "x is tiny"], 1, "tiny", "unknown word 'tiny'"),
        ("x <= 1", ["x > 0 sometimes"], 0, "sometimes", "unknown word"),
        ("f(x) <= 1", ["f is convexx"], 0, "convexx", "Did you mean 'convex'"),
        ("f(x) <= 1", ["f is strictly convex"], 0, "strictly", "not understood"),
        ("f(x) <= 1", ["f is smooth"], 0, "smooth", "give the constant"),
        ("x <= y", ["y > 0 and x > 0 or x < -1"], 0, "or", "a premise of their own"),
        (r"\min_{s > 0} (s + 1/s) \le 2", [], None, "s >", "only over a finite range"),
        (r"\sum_{k \ge 1} 2^{-k} = 1", [], None, r"k \ge", "endless series"),
        ("x <= 1", [r"x \in \mathcal{X}"], 0, "X", "Give any other by inequalities"),
        ("a <= 1", [r"a x^2 \ge 0 for all x"], 0, "x", "all values of an index"),
        (r"\lgo x \le 1", [], None, r"\lgo", "unknown command"),
        (r"(x + 1 \le 1", [], None, "(", "never closed"),
        (r"\sum_{k=1}^\infty 1/k^2 \le 2", [], None, r"\infty", "endless series"),
        (r"1 + 3 + \dots + (2n-1) = n^2", [], None, "2n", "not clear"),
        (r"\mathbb{E}[X] \le 1", [], None, "E", "nothing here has a distribution"),
        (r"f(x) \le f^*", ["f is concave"], None, "f^*", "a least value"),
        (r"\|x\| \le 1", [r"\|\cdot\| is the dual norm"], 0, "dual", "unknown word"),
        (r"\sum_{i=1}^{\lceil c \rceil} a_i < 1", ["c > 0"], None, r"\sum", "depends on c"),
        (r"\|x\| \le \sum_i n_i", [r"x \in \R^{n_1}"], None, r"\|", "depends on n"),
        (r"X \le 1", [r"X \sim N(0, 1)"], None, "X", "is random"),
    ],
)
def test_an_error_points_at_its_place(statement, given, premise, at, reason):
    with pytest.raises(NotationError, match=re.escape(reason)) as caught:
        read_lemma(statement, given)
    assert caught.value.premise == premise
    assert (statement if premise is None else given[premise])[caught.value.offset :].startswith(at)


@pytest.mark.parametrize(
    ("statement", "given", "reason"),
    [
        ("x + " * 3000 + "x <= 1", [], "the limit is 10,000"),
        ("x <= 1", ["x > 0"] * 101, "at most 100 premises"),
        ("(" * 200 + "x" + ")" * 200 + " <= 1", [], "at most 100 levels"),
        (r"\log" * 1000 + r" x \le 1", [], "nested too deeply"),
        ("f(" * 20 + "x" + ")" * 20 + " <= 1", ["f(t) = t + t^2 + t^3"], "more than 5,000 parts"),
        (r"\def\a{\a\a} \a \le 1", [], "uses itself"),
        (None, [], "is text, not NoneType"),
    ],
    ids=range(7),
)
def test_what_is_too_large_is_refused(statement, given, reason):
    with pytest.raises(NotationError, match=reason):
        read_lemma(statement, given)


SEEDS = [
    [r"p\log\frac pq \geq |p-q|^2/2 \quad \forall q \in (0,1]", "p is a positive real number"],
    [r"\sum_{1\le i<j\le n} a_i a_j \le \max_{t\in[n]} S_t", r"S_t = a_1 + \dots + a_t", "a_i > 0"],
    [r"\lambda_{\min}(A) x^\top x \le \|A^{1/2}x\|_2^2", r"A \in \R^{d \times d}", r"A \succeq 0"],
    [r"f(x_2) - f^* \lesssim L", r"x_{t+1} = x_t - \nabla f(x_t)/L", "f is convex and L-smooth"],
    [r"\Pr[\bar X > t] \le \E[e^{X_1}]", r"X_1, \dots, X_n i.i.d. N(0,1)", r"\bar X = \sum_i X_i"],
    [r"\|\tanh(x)\| \le \min_{i \ne j} x(i) x_j", r"\|\cdot\| is the \ell_1 norm", r"x \in \R^d"],
    [r"\E[\|x\| \mid x_1 > t] \le 1", r"x \sim N(m, \Sigma)", r"\Sigma \succ 0", "t < 0 or t > 1"],
    ["<u, v> <= h(||u||) * sqrt(n!)", "u, v in R^n", "h(s) = max(s, 1)"],
]


def test_mangled_lemmas_are_read_or_refused():
    def pieces(text):
        return re.findall(r"\\[A-Za-z]+|\\.|[A-Za-z]+|.", text)

    rng, read = random.Random(0), 0
    pool = [piece for texts in SEEDS for text in texts for piece in pieces(text)]
    for _ in range(400):
        texts = list(rng.choice(SEEDS))
        position = rng.randrange(len(texts))
        parts = pieces(texts[position])
        start = rng.randrange(len(parts))
        parts[start : start + rng.choice([0, 1, 1, 3])] = rng.sample(pool, rng.choice([0, 1, 1, 2]))
        texts[position] = "".join(parts)
        symbols_in(texts[position])
        try:
            lemma = read_lemma(texts[0], texts[1:])
        except NotationError:
            continue
        read += 1
        assert all(echo(lemma, as_latex)[0] for as_latex in (False, True))
        used = free_symbols(*(side for link in lemma.links for side in (link.left, link.right)))
        assert set(used) <= {*lemma.variables, *lemma.functions, *lemma.random}, texts
    assert read > 50
