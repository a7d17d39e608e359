import re
import shutil
import subprocess

import pytest

from boundkit.claims.collection import bundled_claims
from boundkit.display.plain_maths import as_unicode
from boundkit.display.tex import _COMMANDS, as_text, safe_maths

HOSTILE = [
    r"\input{secret}",
    r"\immediate\write18{touch run}",
    r"^^5cinput{secret}",
    r"\csname input\endcsname{secret}",
    r"x} \end{document} {",
    r"50% of a & b #1",
    r"a $ b",
    r"\left( x",
    r"x_1_2",
    r"\text{a_b}",
    r"\frac{1}",
    r"\sqrt",
    "σ² über 数",
]


@pytest.fixture
def compiled(tmp_path):
    def log_of(document):
        pdflatex = shutil.which("pdflatex") or pytest.skip("pdflatex is not installed")
        (tmp_path / "rates.tex").write_text(document, encoding="utf-8")
        command = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", "rates.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert run.returncode == 0, run.stdout[-1500:]
        return run.stdout

    return log_of


def test_the_document_of_every_rate_compiles(cli, compiled):
    document = cli("latex", "--all").stdout
    assert document.count(r"\subsection*") == len(bundled_claims())
    assert "rates.pdf" in compiled(document)


def test_the_headline_rates_compile_as_printed(cli, compiled):
    ids = ["theorem-3.1", "theorem-4.1", "theorem-5.1", "theorem-F.1"]
    printed = [cli("latex", id).stdout.strip() for id in ids]
    assert all(r"\lesssim" in latex for latex in printed)
    body = "\n".join(rf"\[{latex}\]" for latex in printed)
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}"
    assert "rates.pdf" in compiled(rf"{preamble}\begin{{document}}{body}\end{{document}}")


def test_no_bundled_statement_falls_back_to_plain_text():
    written = [
        text
        for claim in bundled_claims()
        for statement in claim.statements.values()
        for text in (statement.written, statement.quantity)
    ]
    assert [text for text in written if safe_maths(text) != " ".join(text.split())] == []


def test_users_text_stays_text_in_the_document(cli, compiled, tmp_path):
    (tmp_path / "secret.tex").write_text(r"\typeout{LEAKED}")
    (tmp_path / "mine.py").write_text(
        "import boundkit as bk\n"
        f"claims = [bk.Claim(t, title=t, quantity=t, at_most='n') for t in {HOSTILE!r}]\n",
        encoding="utf-8",
    )
    log = compiled(cli("latex", "--all", tmp_path / "mine.py").stdout)
    assert "LEAKED" not in log
    assert "Output written on rates.pdf" in log


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\|\Sigma\|_F^2 \le \frac{a+b}{2}", "‖Σ‖_F^2 ≤ (a+b)/2"),
        (r"\sum_{t=1}^T e^{-x}", "∑_(t=1)^T e^(-x)"),
        (r"\log \frac{a}{b} \le \frac{1}{n} \|x\|", "log(a/b) ≤ (1/n)‖x‖"),
        (r"\hat\theta - p^{kn} x^{10}", "θ̂ - p^(kn) x^10"),
        (
            r"\log\binom{n}{k} \le \sqrt[3]{n} \lor \overline{X}",
            "log binom(n, k) ≤ root(n, 3) ∨ X\u0305",
        ),
        (r"e^{\frac{a}{b}} x_{i}y \overline{a+b}", "e^(a/b) x_i y overline(a+b)"),
        (r"\underbrace{a}_{b} \not\le c", r"\underbrace{a}_{b} \not\le c"),
        ("excess risk", "excess risk"),
    ],
)
def test_maths_is_readable_in_a_terminal(latex, text):
    assert as_unicode(latex) == text


def test_no_command_is_dropped_in_a_terminal():
    layout = (
        r"left|right|middle|[bB]igg?[lr]?|(no)?limits|.*style|rm|math.*|text.*|operatorname|q?quad"
    )
    for name in (name for name in _COMMANDS if not re.fullmatch(layout, name)):
        assert as_unicode(rf"\{name}{{a}}{{b}}").replace(" ", "") != "ab", name


def test_mathematical_unicode_is_typeset(compiled):
    text = "σ² x₁₂ n⁻¹ θ̂ ℝᵈ √n ≤ ½ ‖w‖ × 𝒪(ℓ) ∞ ≲ ∑ → Erdős Łoś"
    assert as_text("σ²") == r"\ensuremath{\sigma}\ensuremath{^{2}}"
    body = as_text(text) + f"${safe_maths(text[:-10])}$"
    assert "U+" not in body and r"\text{" not in body
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}"
    assert "rates.pdf" in compiled(rf"{preamble}\begin{{document}}{body}\end{{document}}")
