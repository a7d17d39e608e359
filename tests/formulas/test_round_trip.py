"""Printing and then reading gives the same value, and no text crashes the reader."""

import contextlib
import random

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import boundkit as bk
from boundkit.formulas.condition import conditions
from boundkit.formulas.names import symbol_latex
from boundkit.formulas.reading.read import symbol_name

NAMES = (
    "n d T S E O o f sigma lambda delta Omega Theta Gamma Ranks max_iter log_n n_S delta_0 r_T1 "
    "tr_Sigma w_norm A_norm_F w_star lambda_max lambda_min_Sigma theta_hat_n x2 dim"
)
LEAVES = st.sampled_from([*NAMES.split(), "e", "pi", "1", "2", "10", "0.5", "1e-3", "2.5e2"])
SHAPES = [
    *(f"({{}}){sign}({{}})" for sign in "+-*/^"),
    *(f"{name}({{}}, {{}})" for name in ("min", "max", "log", "root", "binomial")),
    *(f"{name}({{}})" for name in ("-", "sqrt", "log", "ln", "exp", "abs", "factorial", "tanh")),
    "({})*({})",
    "log({})^2",
    "({})^(-1/2)",
    "ceil(({})/7.3)",
]
FORMULAS = st.recursive(
    LEAVES,
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner),
    max_leaves=9,
)
PARTS = "x T sigma Sigma err tr norm hat star prime min max 1 12 T1 1st minus log det pow S"


def value(rate):
    rng = np.random.default_rng(0)
    return rate(**{name: rng.uniform(1.1, 3) for name in NAMES.split()})


def readable(text):
    try:
        rate = bk.rate(text)
    except bk.BoundkitError:  # such as log(1, 1)
        assume(False)
    assume(1e-9 < abs(value(rate)) < 1e9)
    return rate


@settings(max_examples=250)
@given(FORMULAS)
def test_latex_reads_back_without_a_doubt(text):
    rate = readable(text)
    back = bk.rate(f"${rate.latex()}$")
    assert np.isclose(value(back), value(rate), rtol=1e-6)
    assert set(back.symbols) == set(rate.symbols)
    assert all("exponent" in warning for warning in back.warnings)


@settings(max_examples=100)
@given(FORMULAS)
def test_plain_text_reads_back(text):
    rate = readable(text)
    assert np.isclose(value(bk.rate(str(rate))), value(rate), rtol=1e-6)


@settings(max_examples=100)
@given(FORMULAS)
def test_the_trip_through_sympy_keeps_the_value(text):
    rate = readable(text)
    try:
        back = bk.rate(rate.expr)
    except bk.BoundkitError:  # SymPy may bring in what no rate holds, such as i
        assume(False)
    assert np.isclose(value(back), value(rate), rtol=1e-6)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PARTS.split()), min_size=2, max_size=4).map("_".join))
def test_a_name_reads_back_from_its_latex(name):
    assume(name.isidentifier())
    assert bk.rate(f"${symbol_latex(name)}$").symbols == (name,)
    assert symbol_name(name) == name


FRAGMENTS = r"""n d e 1 2 0 9 . 1e5 ( ) ( ) { } { } [ ] \{ \} | \| ^ ^ _ _ + - * / , ! ' = < \le ~ &
\\ $ % # \frac \sqrt \log \log \exp \min \max log min sqrt poly O \tilde \hat \Omega \sigma \left
\right \left. \big \mathrm \text \rm \mathbb \operatorname tr \det \wedge \vee \over \choose \binom
\lceil \rceil \cdot \def \newcommand \let \a \begin \label \in \underbrace \overset \quad √ ² ₁ σ Õ
≲ ‖ ½ ̂ norm nd and \_ \lambda_{\min} ^{(1)} ٣ é"""


def test_random_text_is_read_or_refused():
    rng, fragments, read = random.Random(0), [*FRAGMENTS.split(), " ", "\n"], 0
    for _ in range(4000):
        text = rng.choice(["", " "]).join(rng.choices(fragments, k=rng.randint(1, 7)))
        with contextlib.suppress(bk.BoundkitError):
            conditions(text)
        with contextlib.suppress(bk.BoundkitError):
            rate = bk.rate(text)
            rate.latex(), str(rate), rate(**dict.fromkeys(rate.symbols, 2.0))
            read += 1
    assert read > 100


@settings(max_examples=100)
@given(st.lists(st.integers(0, 0x2300).map(chr), max_size=6).map("".join))
def test_any_unicode_is_read_or_refused(text):
    try:
        rate = bk.rate(text)
    except bk.BoundkitError as error:
        assert str(error)
    else:
        assert rate.latex()
