"""From LaTeX to lines: macros, files, displays and places."""

import random
from pathlib import Path

import pytest

from boundkit.errors import BoundkitError
from boundkit.manuscripts.manuscript import read_manuscript


def lemma(text):
    return rf"\begin{{lemma}}{text}\end{{lemma}}"


def squeezed(lines):
    return [line.latex.replace(" ", "") for line in lines]


@pytest.mark.parametrize(
    ("preamble", "written", "meant"),
    [
        (r"\def\sq#1{#1^2}", r"$\sq x \ge 0$", r"x^2\ge0"),
        (r"\def\ip<#1,#2>{#1#2}", r"$\ip<a,b> \ge 0$", r"ab\ge0"),
        (r"\newcommand\p[2][2]{#2^#1}", r"$\p{x} \ge \p[3]{x}$", r"x^2\gex^3"),
        (r"\DeclareMathOperator*{\tr}{tr}", r"$\tr A \ge 0$", r"\operatorname{tr}A\ge0"),
        (
            r"\DeclarePairedDelimiter\ab||",
            r"$\ab*{x} \ge \ab[\big]{y}$",
            r"\left|x\right|\ge\left|y\right|",
        ),
        (r"\NewDocumentCommand\p{m o}{#1\IfValueT{#2}{^#2}}", r"$\p x \ge \p{x}[3]$", r"x\gex^3"),
        (r"\let\old\phi\let\phi\varphi\let\varphi\old", r"$\phi<\varphi$", r"\varphi<\phi"),
        (r"\renewcommand{\leq}{\leqslant}", r"$x \leq 1$", r"x\le1"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}", r"\be x<1. \ee", "x<1"),
        (r"\newcommand\al[1]{\begin{align}#1\end{align}}", r"\al{x&<1}", "x<1"),
        (r"\newenvironment{eq}{\[}{\]}", r"\begin{eq}x<1\end{eq}", "x<1"),
        (r"\newif\iflong\longtrue\iflong\def\c{1}\else\def\c{2}\fi", r"$x<\c$", "x<1"),
        (r"\def\v{0}\ifnum\v=1\def\c{1}\else\def\c{2}\fi", r"$x<\c$", "x<2"),
        ("", r"$$x \stackrel{(a)}{\leq} \underbrace{y+1}_{\text{big}}$$", r"x\ley+1"),
        ("", r"\begin{eqnarray*}x &<& 1 \nonumber\\ && {}+y\end{eqnarray*}", "x<1+y"),
        ("", r"\begin{multline}x < 1 \\ + y\end{multline}", "x<1+y"),
        ("", r"\[\begin{aligned}x&<1 && \text{(by Jensen)}\end{aligned}\]", "x<1"),
    ],
)
def test_macros_and_displays_give_the_formula_that_is_printed(lines, preamble, written, meant):
    assert squeezed(lines(lemma(written), preamble)) == [meant]


def test_each_link_stands_on_the_line_of_its_sign(lines):
    body = lemma("$a<b$") + "\\begin{proof}\\al{a\n&\\le b \\\\\n&= c\n+ d \\\\ &\n< e}\\end{proof}"
    found = lines(body, r"\newcommand\al[1]{\begin{align*}#1\end{align*}}")[1:]
    assert [line.place.line for line in found] == [3, 4, 6]
    assert squeezed(found) == [r"a\leb", "b=c+d", "c+d<e"]


def test_letters_that_spell_a_name_stay_a_product(lines):
    assert lines(lemma(r"$mu < \mu$"))[0].latex == r"m u < \mu"


@pytest.mark.parametrize(
    "hidden",
    [
        "% {}\n",
        r"\iffalse \ifx\a\b \fi {} \fi",
        r"\begin{{comment}} {} \end{{comment}}",
        r"\begin{{verbatim}} % {} \end{{verbatim}}",
        r"\verb|{}|",
        r"\newcommand\gone[1]{{}}\gone{{{}}}",
    ],
)
def test_what_is_not_printed_is_not_read(lines, hidden):
    assert squeezed(lines(hidden.format(lemma("$1<0$")) + lemma("$0<1$"))) == ["0<1"]


def test_statements_are_known_by_their_heading(paper):
    preamble = r"\newtheorem{zz}{Proposition}\newtheorem{prop}{Definition}"
    body = r"\begin{zz}$a<b$\end{zz}\begin{prop}$c<d$\end{prop}"
    (found,) = read_manuscript(paper(body, preamble)).theorems
    assert (found.id, found.heading) == ("proposition-1", "Proposition")


def test_inputs_and_style_files_are_followed(paper):
    Path("parts").mkdir()
    Path("own.sty").write_text(r"\def\@c{2}\newcommand\c{\@c}")
    Path("parts/one.tex").write_text("\n\n" + lemma(r"$x<\c$"))
    (found,) = read_manuscript(paper(r"\include{parts/one}", r"\usepackage{amsmath,own}")).theorems
    assert (str(found.lines[0].place), found.lines[0].latex) == ("parts/one.tex:3", "x < 2")


def test_a_chapter_is_read_through_the_file_that_inputs_it(paper):
    Path("two.tex").write_text(lemma(r"$x<\c$"))
    paper(lemma("$y<1$") + r"\input two ", r"\def\c{2}")
    assert [t.lines[0].latex for t in read_manuscript("two.tex").theorems] == ["x < 2"]


@pytest.mark.parametrize("way", ["../secret", "link"])
def test_nothing_outside_the_folder_is_read(paper, way):
    Path("secret.tex").write_text(lemma("$x<1$"))
    Path("own").mkdir()
    Path("own/link.tex").symlink_to(Path("secret.tex").resolve())
    manuscript = read_manuscript(paper(rf"\input{{{way}}}", name="own/paper.tex"))
    assert not manuscript.theorems
    assert "outside the manuscript's folder" in str(manuscript.problems[0])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (r"\input{paper}", r"\input{paper} is circular: paper.tex -> paper.tex"),
        (r"\input{gone}", "the file gone.tex is missing"),
        (r"\def\a{\a}" + lemma(r"$\a<1$"), r"the macro \a runs away"),
        (r"\def\a#1{\a{#1#1}}$\a x$", r"the macro \a runs away"),
        (r"\def\a{\b\b}\def\b{\a\a}$\a$", r"the macro \a runs away"),
        ("% boundkit: givn x > 0\n", "Did you mean 'given'?"),
        ("% boundkit: given x is wobbly\n", '"x is wobbly" cannot be read'),
    ],
)
def test_a_fault_of_the_source_is_named_and_the_rest_still_tested(audit, body, message):
    code, report = audit(body + lemma(r"For $y>0$, $y < 2y$."))
    assert code == 2
    assert message in report["problems"][0]["message"]
    assert report["problems"][0]["line"] == 2
    assert report["counts"]["tested"] == 1


@pytest.mark.parametrize("broken", [r"$\frac{x<1$", r"$x<1", r"\[x<\left(1\]", r"$\weird{x}<1$"])
def test_an_unreadable_formula_costs_only_itself(audit, broken):
    code, report = audit(lemma(broken) + "\n" + lemma(r"For $y>0$, $y > 2y$."))
    assert code == 1
    assert [line["line"] for line in report["results"] if line["verdict"] == "refuted"] == [3]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_are_read_as_editors_save_them(tmp_path, encoding, newline):
    text = newline.join(["Hölder, Fréchet % à", r"\begin{lemma}", "$x<1$", r"\end{lemma}"])
    (tmp_path / "p.tex").write_bytes(text.encode(encoding))
    (line,) = read_manuscript(str(tmp_path / "p.tex")).theorems[0].lines
    assert (line.place.line, line.latex) == (3, "x < 1")


def test_a_proof_finds_its_statement_and_the_references_give_the_graph(paper):
    body = (
        lemma(r"\label{a} For $x>0$, $x<2x$.")
        + lemma(r"\label{b} For $y>1$, \begin{equation}\label{eq}y<y^2\end{equation}")
        + r"\section{Proofs}\begin{proof}[Proof of \lem{a}] By \eqref{eq}, \[x+1<2x+1\]\end{proof}"
        + r"\subsection{Proof of Lemma~\ref{b}} \[y+1<y^2+1\]"
    )
    first, second = read_manuscript(paper(body, r"\def\lem#1{\hyperref[#1]{\ref{#1}}}")).theorems
    assert [premise.text for premise in first.lines[1].context.given] == ["x > 0"]
    assert [premise.text for premise in second.lines[1].context.given] == ["y > 1"]
    assert (first.uses, second.uses) == (["b"], [])


def test_scrambled_sources_never_crash_the_reader(tmp_path):
    source = (Path(__file__).parents[2] / "examples" / "paper.tex").read_text()
    pieces = source.replace("\\", " \\").split(" ")
    extra = [
        r"$",
        r"$$",
        r"{",
        r"}",
        r"&",
        r"\\",
        r"\def",
        r"\input",
        r"\[",
        r"\]",
        r"#",
        r"\text",
        r"\item",
        r"\iffalse",
        r"\end",
        r",",
        r"if",
        r"for",
    ]
    rng, read = random.Random(0), 0
    for _ in range(40):
        changed = list(pieces)
        for _ in range(12):
            changed[rng.randrange(len(changed))] = rng.choice(extra + pieces)
        (tmp_path / "p.tex").write_text(" ".join(changed))
        try:
            read += len(read_manuscript(str(tmp_path / "p.tex")).theorems)
        except BoundkitError:
            continue
    assert read > 40


def test_a_journals_style_does_not_fail_the_audit(audit, tmp_path):
    style = r"\renewcommand{\small}{\@setfontsize\small\@ixpt}\def\logo{\@once\logo}"
    (tmp_path / "journal.sty").write_text(style)
    body = r"\small\logo" + lemma("For $x>0$, $x<2x$.")
    code, report = audit(body, preamble=r"\usepackage{journal}")
    assert (code, report["counts"]["tested"]) == (0, 1)
    assert [problem["is_error"] for problem in report["problems"]] == [False]
