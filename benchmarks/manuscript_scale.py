"""CPU time to audit a paper of 30 pages, to audit it again after an edit, and how time grows.

A page is 3,000 characters of source: running text, and lemmas with their proofs. Each lemma has its
own constant, so that no line is judged twice, and every line can be tested. The growth is measured
with one scalar lemma a page and the quick budget, so that the cost of reading is not hidden.
"""

import tempfile
import time
from pathlib import Path

from threadpoolctl import threadpool_limits

import boundkit as bk

CHARACTERS_A_PAGE = 3000
PREAMBLE = r"""\documentclass{article}
\newtheorem{lemma}{Lemma}
\newcommand{\R}{\mathbb{R}}
\newcommand{\norm}[1]{\left\| #1 \right\|}
\begin{document}
"""
TEXT = "The learner sees $g_t$ in each of $T$ rounds, and moves $w_t$ against it by a short step. "
# "@" stands for a constant above 1.
LEMMAS = [
    (
        r"For all $x \ge 0$, $\ln(1 + x) \le @x$.",
        r"\ln(1 + x) &\le @\ln(1 + x) \\ &\le @x \\ &\le @(e^x - 1)",
    ),
    (
        r"Let $u, v \in \R^d$. Then $\norm{u + v}^2 \le @(2\norm{u}^2 + 2\norm{v}^2)$.",
        r"\norm{u + v}^2 &\le \norm{u + v}^2 + @\norm{u - v}^2 \\ &\le @(2\norm u^2 + 2\norm v^2)",
    ),
    (
        r"Let $a_1, \dots, a_n$ be positive. Then $\sum_{i=1}^n a_i^2 \le @(\sum_{i=1}^n a_i)^2$.",
        r"\sum_{i=1}^n a_i^2 &\le @\max_i a_i \sum_{i=1}^n a_i \\ &\le @(\sum_{i=1}^n a_i)^2"
        r"\\ &\le @n\sum_{i=1}^n a_i^2",
    ),
    (
        r"Let $A, B$ be positive semidefinite. Then $\tr(AB) \le @\tr(A)\tr(B)$.",
        r"\tr(AB) &\le @\lambda_{\max}(A)\tr(B) \\ &\le @\tr(A)\tr(B)",
    ),
]


def lemma(number: int, kinds: int) -> str:
    statement, steps = LEMMAS[number % kinds]
    source = (
        rf"\begin{{lemma}}\label{{lem:{number}}} {statement} \end{{lemma}}"
        rf"\begin{{proof}}As for Lemma~\ref{{lem:{number // 2}}},"
        rf"\begin{{align*}}{steps}.\end{{align*}}\end{{proof}}"
    )
    return source.replace("@", f" {1 + (number + 1) / 1000:g} ") + "\n"


def manuscript(pages: int, is_mixed: bool) -> str:
    count, kinds = (2, len(LEMMAS)) if is_mixed else (1, 1)
    body = ""
    for page in range(pages):
        lemmas = "".join(lemma(count * page + each, kinds) for each in range(count))
        body += TEXT * ((CHARACTERS_A_PAGE - len(lemmas)) // len(TEXT)) + f"\n{lemmas}\n"
    return PREAMBLE + body + r"\end{document}"


def audit(source: str, folder: str, budget: str) -> tuple[float, int, int]:
    """The CPU time, the number of lines, and how many of them the store did not have."""
    path = Path(folder, "paper.tex")
    path.write_text(source)
    started = time.process_time()
    result = bk.audit(str(path), budget=budget, store=Path(folder, "store"))
    seconds, counts = time.process_time() - started, result.to_dict()["counts"]
    assert result.verdict == "consistent" and counts["untested"] == 0, result
    return seconds, counts["lines"], counts["lines"] - counts["reused"]


def main() -> None:
    print("paper   budget    pages  lines  CPU s  s a page  after an edit: judged  CPU s")
    with tempfile.TemporaryDirectory() as folder:
        audit(manuscript(2, is_mixed=True), folder, "quick")  # so that imports are not counted
    for is_mixed, pages in ((True, 30), (False, 30), (False, 300)):
        source, budget = manuscript(pages, is_mixed), "standard" if is_mixed else "quick"
        with tempfile.TemporaryDirectory() as folder:
            seconds, lines, _ = audit(source, folder, budget)
            again, _, judged = audit(source.replace("1.001", "1.0015", 1), folder, budget)
        print(
            f"{'mixed' if is_mixed else 'scalar':6}  {budget:8}  {pages:5}  {lines:5}"
            f"  {seconds:5.1f}  {seconds / pages:8.2f}  {judged:21}  {again:5.1f}",
            flush=True,
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
