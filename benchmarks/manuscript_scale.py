"""CPU time to audit a paper of 30 pages and one of 300, and to audit it again from a store.

A page is 3,000 characters of source: running text, and two lemmas with their proofs.
Every lemma has its own constant, so no line is judged twice, and every line can be tested, which
costs more than a real paper's lines do. Usage: manuscript_scale.py [PAGES ...]
"""

import sys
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


def lemma(number: int) -> str:
    statement, steps = LEMMAS[number % len(LEMMAS)]
    source = (
        rf"\begin{{lemma}}\label{{lem:{number}}} {statement} \end{{lemma}}"
        rf"\begin{{proof}}As for Lemma~\ref{{lem:{number // 2}}},"
        rf"\begin{{align*}}{steps}.\end{{align*}}\end{{proof}}"
    )
    return source.replace("@", f" {1 + (number + 1) / 1000:g} ") + "\n"


def manuscript(pages: int) -> str:
    body = ""
    for page in range(pages):
        lemmas = lemma(2 * page) + lemma(2 * page + 1)
        body += TEXT * ((CHARACTERS_A_PAGE - len(lemmas)) // len(TEXT)) + f"\n{lemmas}\n"
    return PREAMBLE + body + r"\end{document}"


def audit(path: Path, store: Path) -> tuple[float, dict[str, int]]:
    started = time.process_time()
    result = bk.audit(str(path), store=store)
    assert result.verdict == "consistent", result
    return time.process_time() - started, dict(result.counts)


def main(sizes: list[int]) -> None:
    print("pages  lines  tested  CPU s  s a page  after an edit: judged  CPU s")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        path = Path(folder, "paper.tex")
        path.write_text(manuscript(2))
        audit(path, Path(folder, "warm"))  # so that imports are not counted
        for pages in sizes:
            store = Path(folder, str(pages))
            path.write_text(manuscript(pages))
            seconds, counts = audit(path, store)
            path.write_text(manuscript(pages).replace("1.001", "1.0015", 1))
            again, later = audit(path, store)
            print(
                f"{pages:5}  {counts['lines']:5}  {counts['tested']:6}  {seconds:5.1f}"
                f"  {seconds / pages:8.2f}  {later['lines'] - later['reused']:21}  {again:5.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main([int(pages) for pages in sys.argv[1:]] or [30, 300])
