"""Comments, reports, the store and the links to claims, through the commands."""

from pathlib import Path

import pytest

import boundkit as bk

FALSE = r"\begin{lemma}\label{false} For $x>0$, $x^2 \le x$.\end{lemma}"
TRUE = r"\begin{lemma}\label{true} For $x>0$, $x \le 2x$.\end{lemma}"
OPEN = r"\begin{lemma}\label{open} We have $z^2 \le z$.\end{lemma}"
CLAIMS = """
import pathlib
import boundkit as bk
pathlib.Path("ran").touch()
decay = bk.Claim("decay", at_most="1/n", constant=7)
decay.experiment(n=bk.sweep(10, 10**5), exact=True)(lambda n: 2 / n)
"""


def commented(lemma, comment):
    return lemma.replace(r"\end{lemma}", f"\n% boundkit: {comment}\n\\end{{lemma}}")


def verdicts(report):
    return [line["verdict"] for line in report["results"]]


def test_the_report_puts_failures_first_and_counts_the_untested(paper, cli):
    outcome = cli("audit", paper(f"{TRUE}\n{OPEN}\n{FALSE}"), "--budget", "quick")
    rows = [row for row in outcome.stdout.splitlines() if row.startswith("paper.tex")]
    assert outcome.exit_code == 1
    assert rows[0].startswith("paper.tex:4: refuted:") and "x = 2" in rows[0]
    assert rows[1].startswith("paper.tex:3: not tested:") and "nothing declares z" in rows[1]
    assert "2 tested" in rows[-1] and "1 not tested" in rows[-1]


def test_a_long_report_is_brief_but_hides_no_failure(paper, cli):
    name = paper("\n".join([OPEN] * 30 + [FALSE] * 2))
    brief = cli("audit", name, "--budget", "quick").stdout
    assert brief.count(": refuted:") == 2 and len(brief.splitlines()) <= 22
    assert cli("audit", name, "--budget", "quick", "--verbose").stdout.count(": not tested:") == 30


def test_untested_lines_do_not_fail_an_audit_but_settle_no_statement(paper, cli, audit):
    code, report = audit(OPEN)
    assert (code, report["verdict"], report["counts"]["untested"]) == (0, "inconclusive", 1)
    assert cli("verify", "paper.tex::open", "--budget", "quick").exit_code == 3


@pytest.mark.parametrize("lemma", [OPEN, FALSE.replace("$x>0$", "admissible $x>0$")])
def test_the_comment_that_is_suggested_makes_the_line_testable(audit, lemma):
    suggested = audit(lemma)[1]["results"][0]["comment"]
    assert verdicts(audit(commented(lemma, suggested.split(": ")[1]))[1]) == ["refuted"]


def test_a_comment_in_a_statement_is_for_that_one(audit):
    _, report = audit(commented(OPEN, r"given z \in \I") + OPEN, preamble=r"\def\I{[0,1]}")
    assert [bk.Verdict(v).holds for v in verdicts(report)] == [True, False]


def test_a_comment_elsewhere_holds_from_there_on(audit):
    _, report = audit(f"{OPEN}\n% boundkit: given 0<z<1\n{OPEN}\n% boundkit: given z > 1\n{OPEN}")
    assert verdicts(report)[::2] == ["inconclusive", "refuted"]
    assert bk.Verdict(verdicts(report)[1]).holds


def test_a_comment_can_declare_a_term_that_has_no_formula(audit):
    lemma = r"\begin{lemma}$\|\Pi_{K}(y)\|^2 \le \|y\|^2$\end{lemma}"
    given = r"given y \in \R^d; \Pi_K(y) \in \R^d; \langle y - \Pi_K(y), \Pi_K(y) \rangle \ge 0"
    assert audit(commented(lemma, given))[1]["counts"]["tested"] == 1


def test_a_comment_can_give_a_class_of_functions(audit):
    lemma = r"\begin{lemma}$\|\nabla f(x)\| \le \beta$\end{lemma}"
    _, report = audit(commented(lemma, r"given f is convex and \beta-Lipschitz; x \in \R^d"))
    assert verdicts(report) == ["proved"]


def test_a_definition_that_has_no_formula_gives_way_to_a_comment(audit):
    lemma = r"\begin{lemma}Let $y \in \R^d$, $z=\Pi_K(2y)$. Then $\|z\|^2 \le \|y\|^2$.\end{lemma}"
    _, report = audit(commented(lemma, r"given z \in \R^d; \langle y - z, z \rangle \ge 0"))
    assert report["counts"]["tested"] == 1


def test_skip_leaves_out_a_statement_or_one_line(audit):
    proof = "\\begin{proof}\\[x^2 \\le x % boundkit: skip\n\\le x/2\\]\\end{proof}"
    _, report = audit(commented(FALSE, "skip") + proof)
    assert (report["counts"]["skipped"], verdicts(report)) == (2, ["refuted"])


@pytest.fixture
def claimed(paper):
    Path("claims.py").write_text(CLAIMS)
    theorem = r"\begin{lemma}The error obeys \[\mathrm{err} BOUND.\]\end{lemma}"
    return lambda bound: commented(theorem.replace("BOUND", bound), "claim claims.py::decay")


def test_a_comment_runs_no_file_that_the_command_does_not_name(audit, claimed):
    code, report = audit(claimed(r"\le 3/n"))
    assert (code, Path("ran").exists()) == (0, False)
    assert "names claims.py" in report["not_tested"][0]["summary"]


@pytest.mark.parametrize(
    ("bound", "verdict"),
    [
        (r"\le 3/n", "consistent"),
        (r"\le 1/n", "violated"),
        (r"\lesssim 1/n", "consistent"),
        (r"\le C/n", "consistent"),
        (r"= O(1/n^2)", "violated"),
        (r"\ge 1/n", "consistent"),
    ],
)
def test_the_rate_that_is_tested_is_the_one_in_the_manuscript(audit, claimed, bound, verdict):
    assert verdicts(audit(claimed(bound), "claims.py")[1]) == [verdict]


def test_a_store_spares_all_but_the_lines_that_changed(audit, claimed, cli):
    Path("claims.py").write_text(CLAIMS)
    assert cli("verify", "claims.py::decay", "--store", "kept").exit_code == 0
    measured = {path: path.read_bytes() for path in Path("kept").rglob("*.json*")}
    _, first = audit(f"{TRUE}\n{FALSE}", "--store", "kept")
    _, second = audit(f"More words.\n\n{TRUE.replace('2x', '3x')}\n{FALSE}", "--store", "kept")
    assert [line["reused"] for line in first["results"] + second["results"]] == [0, 0, 0, 1]
    assert (second["results"][1]["line"], second["results"][1]["verdict"]) == (5, "refuted")
    assert second["results"][1]["witness"] == first["results"][1]["witness"]
    assert {path: path.read_bytes() for path in Path("kept").rglob("*.json*")} == measured


def test_a_damaged_answer_is_judged_again(audit):
    audit(FALSE, "--store", "kept")
    (path,) = Path("kept").rglob("*.ndjson")
    path.write_text(path.read_text().replace("refuted", "consistent"))
    assert verdicts(audit(FALSE, "--store", "kept")[1]) == ["refuted"]


def test_list_and_verify(paper, cli, cli_json):
    name = paper(f"{TRUE}\n{FALSE}\n{OPEN}")
    states = [(s["id"], s["lines"][0]["state"]) for s in cli_json("list", name)[1]["statements"]]
    assert states == [("true", "declared"), ("false", "declared"), ("open", "read")]
    codes = [cli("verify", f"{name}::{id}", "--budget", "quick").exit_code for id in ("true", "3")]
    assert codes == [0, 1]
    assert "Did you mean 'false'" in cli("verify", f"{name}::flase").stderr


def test_the_page_is_typeset_and_keeps_the_authors_text_inert(paper):
    user = r"\begin{lemma}[<script>]\label{<b>} By \ref{false}, $a<b$.\end{lemma}"
    result = bk.audit(paper(FALSE + user), budget="quick")
    page = result.html()
    assert result["<b>"].rests_on == ("false",)
    assert page.index("Failures") < page.index("<svg") < page.index("Every statement")
    assert "image/svg+xml" in page and "<script" not in page and "<b>" not in page


def test_the_page_sets_the_words_of_a_premise_as_text(paper):
    lemma = r"\begin{lemma}Let $A$ be symmetric and $c>1$. Then $cA=A$.\end{lemma}"
    page = bk.audit(paper(lemma), budget="quick").html()
    assert '"A"> is symmetric</span> and <span>' in page
