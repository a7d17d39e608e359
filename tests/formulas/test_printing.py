import shutil
import subprocess

import pytest
import sympy

import boundkit as bk
from boundkit.formulas.condition import condition
from boundkit.formulas.names import symbol_latex
from boundkit.formulas.reading.read import symbol_name

PRINTED = {
    "sqrt(d/n) + d/n + 1/k": r"\sqrt{\frac{d}{n}} + \frac{d}{n} + \frac{1}{k}",
    "sigma^2*(k + log(1/delta))/n_T": r"\frac{\sigma^2 (k + \log(1/\delta))}{n_T}",
    "w_norm^2*tr_Sigma/lambda_max": r"\frac{\|w\|^2 \, \operatorname{tr}\Sigma}{\lambda_{\max}}",
    "min(r_T1, r_T2^2)": r"\min\{r_T^{(1)}, (r_T^{(2)})^2\}",
    "Ranks*log(Ranks)": r"\mathrm{Ranks} \cdot \log \mathrm{Ranks}",
    r"\log_2(n)": r"\log_2 n",
    "log(n)*d + log(n)^2*log(log(n))": r"\log(n) d + \log^2 n \log \log n",
    "n^(-1/2)*2^k": r"n^{-1/2} \cdot 2^k",
    "n^(-2*beta/(2*beta + d))": r"n^{-\frac{2 \beta}{2 \beta + d}}",
    "C*(1 - 1/kappa)^t": r"C \left(1 - \frac{1}{\kappa}\right)^t",
    "ceil(n/2)*root(n, 3)*k!": r"\left\lceil \frac{n}{2}\right\rceil \sqrt[3]{n} k!",
    "2.5e-4*theta_hat_n*w_star": r"2.5 \cdot 10^{-4} \hat{\theta}_n w^*",
    "lambda_min_Sigma*x_0_minus_x_star_norm": r"\lambda_{\min}(\Sigma) \|x_0 - x^*\|",
    "binomial(n, k)*abs(a - b)*erf(x)": r"\binom{n}{k} |a - b| \, \operatorname{erf}(x)",
    "Õ(√T)": r"\tilde{O}(\sqrt{T})",
}
AWKWARD_NAMES = ["time (s)", r"\input{x}", "a&b_%#$^~", "größe", "время", "_x", "<b>", "a__b"]


@pytest.mark.parametrize("text", PRINTED)
def test_latex_is_set_as_in_a_paper(text):
    assert bk.rate(text).latex() == PRINTED[text]


def test_sympy_input_has_its_roots_in_one_piece():
    p, r, n, T, sigma, delta = sympy.symbols("p r n T sigma delta", positive=True)
    assert str(bk.rate(sympy.sqrt(p * r / (n * T)))) == "sqrt(p*r/(T*n))"
    assert str(bk.rate(n * sigma**2 * sympy.log(1 / delta) / 2)) == "sigma^2*n*log(1/delta)/2"
    assert str(bk.rate(sympy.sqrt(sympy.log(2 / delta) / (2 * n)))) == "sqrt(log(2/delta)/(2*n))"
    assert str(bk.rate(1 - delta)) == "1 - delta"


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        (r"n_{\mathrm{S}}", "n_S"),
        (r"\varepsilon", "epsilon"),
        ("varepsilon", "epsilon"),
        ("σ", "sigma"),
        (r"$\operatorname{tr}\Sigma$", "tr_Sigma"),
        ("time (s)", "time (s)"),
        ("n/d", "n/d"),
    ],
)
def test_symbol_name(spelling, name):
    assert symbol_name(spelling) == name


def everything():
    relation = condition("n ≳ d*log(1/delta)").latex()
    return [*PRINTED.values(), *map(symbol_latex, AWKWARD_NAMES), relation]


def test_a_name_cannot_bring_in_a_command():
    assert symbol_latex(r"\input{x}") == r"\mathrm{U005Cinput\{x\}}"


def test_ziamath_renders_every_command():
    import ziamath

    for latex in everything():
        assert "\\" not in "".join(ziamath.Latex(latex).mathml.itertext()), latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_pdflatex_compiles_the_output(tmp_path):
    displays = "\n".join(rf"\[ {latex} \]" for latex in everything())
    (tmp_path / "page.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{amsmath,amssymb}}"
        rf"\begin{{document}}{displays}\end{{document}}",
        encoding="utf-8",
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "page.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
    assert run.returncode == 0, run.stdout[-600:]


@pytest.mark.parametrize(
    "text",
    [
        r"\|\nabla f(w)\|_*^2",
        r"\|\mathbf{A}^\top (x - y)\|_{\mathrm{op}}",
        r"\operatorname{tr}(\Sigma^{-1} \hat{\Sigma}_n)",
        r"\lambda_{\min}(X^\top X)",
        r"\varepsilon \mathcal{N} \lambda^{+}",
    ],
)
def test_a_named_quantity_prints_as_its_author_wrote_it(text):
    assert bk.rate(text).latex() == text


def test_a_written_name_cannot_bring_in_a_command():
    assert r"\input" not in bk.rate(r"\|\input{x}\|").latex()


@pytest.mark.parametrize("text", [r"O(n)", r"\mathbb{E}[X] \le n"])
def test_the_command_drops_neither_an_order_nor_a_left_side(cli, text):
    assert cli("latex", text).stdout.strip() == text
