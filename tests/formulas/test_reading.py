"""Each notation is read as its author meant it. The expected values are worked out by Python."""

import json
import math
from math import ceil, comb, e, exp, factorial, floor, log, pi, sqrt

import pytest

import boundkit as bk

a, b, d, k, n, p, x = 1.7, 2.3, 5.0, 3.0, 41.0, 7.0, 0.6
A, H, K, S, T = 4.0, 6.0, 9.0, 11.0, 130.0
delta, epsilon, gamma, sigma = 0.05, 0.2, 0.9, 1.3
VALUES = {name: value for name, value in globals().items() if isinstance(value, float)}

CLEAR = {
    r"\frac{k}{n} {T}^{2} + \frac{1}{T}": k * T**2 / n + 1 / T,
    r"\frac{k\left(1 + d\right)}{n}": k * (1 + d) / n,
    "H^{2}SA": H**2 * S * A,
    r"\sqrt{ndH}": sqrt(n * d * H),
    "O(K(d+1))": K * (d + 1),
    "n^2 d + 2n + 1e-3": n**2 * d + 2 * n + 1e-3,
    "d log n / n": d * log(n) / n,
    "-n**2 + 2^-x^2 * a/b/d": -(n**2) + 2 ** -(x**2) * a / b / d,
    "2^log(n) - a*-b": 2 ** log(n) + a * b,
    "σ²d/n + √(d/n) + n⁻¹ + ½·ε": sigma**2 * d / n + sqrt(d / n) + 1 / n + epsilon / 2,
    "log₂ n + log2(n) + log(n, 3) + log_b(n)": 2 * log(n, 2) + log(n, 3) + log(n, b),
    r"\log_2(n) + \log_{10} n + \log_2^2 n": log(n, 2) + log(n, 10) + log(n, 2) ** 2,
    r"\log nd + \log 2n + \log n^2": log(n * d) + log(2 * n) + log(n**2),
    r"\log n \log d + \log\log n": log(n) * log(d) + log(log(n)),
    r"\log^{3/2} n + \log(n)^2 + \ln\frac1\delta": log(n) ** 1.5 + log(n) ** 2 + log(1 / delta),
    r"\log n / \log\log n + \log{n}/n": log(n) / log(log(n)) + log(n) / n,
    r"\log T \cdot d \times k": log(T) * d * k,
    r"\tfrac12 + \dfrac ab + {a+b \over d} + \nicefrac{1}{n}": 0.5 + a / b + (a + b) / d + 1 / n,
    r"\sqrt[3]{n} + \sqrt nd + \sqrt\frac{d}{n}": n ** (1 / 3) + sqrt(n) * d + sqrt(d / n),
    r"n^\frac13 \varepsilon^{-2} + n^2d": n ** (1 / 3) / epsilon**2 + n**2 * d,
    r"\left.\frac{a}{b}\right/ \bigl(d+1\bigr)": a / b / (d + 1),
    r"{\displaystyle n{\big (}1+d\big{)}}": n * (1 + d),
    r"\min\{a, b\} + \max{\left(a, b\right)}": a + b,
    r"\frac{d}{n} \vee \sqrt{\frac{d}{n}} \lor 0.1": sqrt(d / n),
    r"(a + b) \wedge d": min(a + b, d),
    r"\exp\{-2n\epsilon^2\} + \mathrm{e}^{-x} + \pi": exp(-2 * n * epsilon**2) + e**-x + pi,
    r"\frac{|\mathcal{S}||\mathcal{A}|}{(1-\gamma)^3}": S * A / (1 - gamma) ** 3,
    r"\left|a - |x - d|\right| + (a-b)_+ + (b-a)^+": abs(a - abs(x - d)) + b - a,
    r"\lceil \log_2 n\rceil \lfloor n/2 \rfloor": ceil(log(n, 2)) * floor(n / 2),
    r"\binom{n}{k} + {n \choose 2} + k!": comb(41, 3) + comb(41, 2) + factorial(3),
    r"\underbrace{\frac{d}{n}}_{\text{variance}} + a": d / n + a,
    r"$\frac{d}{n}$.": d / n,
    r"\mathcal{O}\mathopen{}\left(n\right)": n,
    r"\Gamma(d/2) + \Gamma^2(k)": math.gamma(d / 2) + 4,
    "\\begin{align*}\\label{eq:x}\n R &\\le \\Big( a \\nonumber \\\\[2pt]\n"
    "&\\quad + b \\Big) d, \\tag{3}\\end{align*}": (a + b) * d,
}


@pytest.mark.parametrize("text", CLEAR)
def test_clear_notation_is_read_without_a_warning(text):
    rate = bk.rate(text)
    assert rate(**VALUES) == pytest.approx(CLEAR[text], rel=1e-12)
    assert rate.warnings == ()


@pytest.mark.parametrize("notation", ["latex", "python"])
def test_real_formulas(cases, notation):
    for line in (cases / "formulas.jsonl").read_text().splitlines():
        case = json.loads(line)
        rate = bk.rate(case[notation])
        assert set(rate.symbols) == set(case["values"]), case[notation]
        assert math.isclose(rate(**case["values"]), case["expected"]), case[notation]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (r"\log p/n", "log(p)/n"),
        (r"\log 1/\epsilon", "log(1/epsilon)"),
        (r"\ln 2/\delta", "ln(2/delta)"),
        (r"\log n d", "log(n*d)"),
        (r"\log(nd)^2", "log(n*d)^2"),
        ("√d/n", "sqrt(d)/n"),
        ("$a/bc$", "a/(b*c)"),
        ("1/2n", "1/(2*n)"),
        ("nd", "nd"),
        ("O(nd)", "n*d"),
        ("√(KT)", "sqrt(K*T)"),
        ("O(d_1d_2r)", "d_1*d_2*r"),
        ("T^2/3", "T^2/3"),
        ("$n^10$", "n^10"),
        (r"\sigma(n)", "sigma_n"),
        (r"\lambda_max", "lambda_max"),
        (r"R^{\mathrm{opt}}", "R_opt"),
        (r"\sqrt{log(n)}", "sqrt(log(n))"),
        (r"\Phi(d/2)", "Phi*(d/2)"),
        (r"\mathcal{T}(x/2)", "T*(x/2)"),
        (r"\mathbf{E}_K(x + 1)", "E_K*(x + 1)"),
        ("T(n/2)", "T*(n/2)"),
        ("d/\nu", "d/u"),
        (r"\mathcal{N} + N", "N + N"),
        (r"\sqrt{n} % + d", "sqrt(n)"),
    ],
)
def test_doubtful_notation_is_read_with_a_warning(text, reading):
    rate = bk.rate(text)
    assert str(rate) == reading
    assert len(rate.warnings) == 1


def test_a_doubt_shows_both_readings():
    assert "read as log(p)/n; for log(p/n)" in bk.rate(r"\log p/n").warnings[0]
    with pytest.raises(bk.BoundkitError, match=r"log\(T/delta\) or log\(T\)/delta"):
        bk.rate(r"\log T/\delta")


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("sqrt(S*A*T) + E + V + N**2", "S A T E V N"),
        ("lambda*d/(1 - gamma) + beta*I", "lambda d gamma beta I"),
        ("Ranks*log(Ranks)*max_iter*nd*max", "Ranks max_iter nd max"),
        ("tr(Sigma)*norm(w)*||v||*lambda_min(Sigma)", "tr_Sigma w_norm v_norm lambda_min_Sigma"),
        (r"n_{\mathrm{S}} \alpha_{\rm RSC} n_\text{eff} {T}_{0}", "n_S alpha_RSC n_eff T_0"),
        (r"\sigma^2_i n_1M x_{t+1} \Delta_{i,j}", "sigma_i n_1 M x_t_plus_1 Delta_i_j"),
        (r"\operatorname{tr}\Sigma + \mathrm{Tr}(\Sigma)", "tr_Sigma"),
        (r"\|w\| + \lVert w \rVert_2^2 + \left\|A\right\|_F", "w_norm A_norm_F"),
        (r"\|w^*\|_2 \|x_0 - x^\star\|", "w_star_norm x_0_minus_x_star_norm"),
        (r"\lambda_{\min}^{-1}(\Sigma) \lambda_{\max}(d + 1)", "lambda_min_Sigma lambda_max d"),
        (r"\hat\sigma_n \bar{x} n' k (w^*_t)^2 w_t^*", "sigma_hat_n x_bar n_prime k w_star_t"),
        (
            r"w^{*2} \lambda^{+} d^- / x^{\prime 2} + d^+",
            "w_star lambda_plus d_minus x_prime d_plus",
        ),
        (r"r_T^{(1)} + r_T^{(2)}", "r_T1 r_T2"),
        (r"\text{VC-dim} / \text{tamaño} \, \Omega \Theta^2", "VC_dim tamaño Omega Theta"),
        ("‖w*‖² δ₀ σ̂ tr Σ", "w_star_norm delta_0 sigma_hat tr_Sigma"),
    ],
)
def test_symbols_are_named(text, symbols):
    assert bk.rate(text).symbols == tuple(symbols.split())


@pytest.mark.parametrize(
    ("text", "direction", "up_to_logs"),
    [
        ("n", None, False),
        (r"\mathcal{O}_p\!\left(n\right)", "upper", False),
        (r"\tilde O(n)", "upper", True),
        (r"\widetilde{\mathcal{O}}(n)", "upper", True),
        ("Õ(n)", "upper", True),
        (r"\tilde\Omega(n)", "lower", True),
        ("Θ(n)", "two-sided", False),
        (r"O(n/2) + \Theta(n/2)", "upper", False),
        (r"n \,\mathrm{polylog}(d)", None, True),
        (r"n \log^{O(1)} d", None, True),
        (r"\mathbb{E}\|\hat\theta-\theta\|^2 \lesssim n", "upper", False),
        (r"R(T) = \Omega(n)", "lower", False),
        (r"&\stackrel{(a)}{\gtrsim} n", "lower", False),
        ("risk ≍ n", "two-sided", False),
        (r"R \le a + b = O(n)", "upper", False),
    ],
)
def test_orders_and_relations_are_remembered(text, direction, up_to_logs):
    rate = bk.rate(text)
    assert (rate(n=4), rate.direction, rate.up_to_logs) == (4, direction, up_to_logs)
    assert bk.rate(str(rate)).up_to_logs == bk.rate(rate.latex()).up_to_logs == up_to_logs


def test_a_relation_has_two_sides():
    relation = bk.rate(r"n \lesssim \frac{\sigma^2}{\Delta_i^2}").relation
    assert (str(relation.left), relation.sign) == ("n", "<=")
    assert (str(relation.right), relation.hidden_constant) == ("sigma^2/Delta_i^2", True)


PREAMBLE = r"""
\documentclass{article} \usepackage[utf8]{inputenc}
% \newcommand{\ns}{wrong}
\newcommand{\ns}{n_{\mathrm{S}}}
\newcommand*\ratio[2][d]{\frac{#1}{#2}}
\def\paren#1{\left(#1\right)}
\def\odd#1.{#1}
\DeclareMathOperator*{\trace}{tr}
\DeclarePairedDelimiter{\size}{\lvert}{\rvert}
\let\oldeps\epsilon \renewcommand{\epsilon}{\eta}
"""


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (r"\ratio{\ns} + \ratio[k]n", "d/n_S + k/n"),
        (r"\trace\Sigma \paren{1 + \size*{S}}", "tr_Sigma*(1 + abs(S))"),
        (r"\oldeps + \epsilon", "epsilon + eta"),
        (r"\newcommand{\own}{2\ns} \own \norm{w}", "2*n_S*w_norm"),
    ],
)
def test_macros(text, reading):
    assert str(bk.rate(text, macros=PREAMBLE)) == reading


@pytest.mark.parametrize(
    "text",
    [
        r"\smash[b]{d/n}",
        r"\textcolor[rgb]{1,0,0}{d}/n",
        r"\begin{aligned}[t] d/n \end{aligned}",
    ],
)
def test_an_optional_argument_of_layout_is_no_factor(text):
    assert bk.rate(text).symbols == ("d", "n")
