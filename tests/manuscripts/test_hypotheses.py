"""Hypotheses in prose, and the rule that a line in doubt is never refuted."""

import json

import pytest


def lemma(text, proof=""):
    proved = rf"\begin{{proof}}{proof}\end{{proof}}" if proof else ""
    return rf"\begin{{lemma}}{text}\end{{lemma}}{proved}"


def verdicts(report):
    return [line["verdict"] for line in report["results"]]


@pytest.mark.parametrize(
    ("text", "premises"),
    [
        (r"For all $x \geq 0$, $x<2x$.", [r"x \ge 0"]),
        (r"$x<2x$ holds whenever $x$ is positive.", ["x > 0"]),
        (r"\[x<2x, \qquad x>0.\]", ["x > 0"]),
        (r"\[x<2x \quad\forall x\in(0,1)\]", [r"x \in (0,1)"]),
        (r"We have $x<2y$, where $y=x^2$ and $x>1$.", ["y = x^2", "x > 1"]),
        (
            r"Let $A, B$ be positive semidefinite. Then $A \preceq A+B$.",
            ["A, B is positive semidefinite"],
        ),
        (r"Let $c>0$ and $A$ be symmetric. Then $cA=Ac$.", ["c > 0", "A is symmetric"]),
        (r"For any positive integer $n$, $n<2n$.", [r"n \in \mathbb{N}", r"n \ge 1"]),
        (r"Every $x>0$ that satisfies $x^2<x$ satisfies $x^3<x$.", ["x > 0", "x^2 < x"]),
        (r"If $x$ is at least $1$, then $x \le x^2$, with equality iff $x=1$.", [r"x \ge 1"]),
        (r"Let $f$ be convex and $L$-smooth. Then $f(x)<f(y)$.", ["f is convex", "f is L-smooth"]),
        (
            r"Assume:\begin{itemize}\item $x>0$;\item $x<1$.\end{itemize} Then $x^2<x$.",
            ["x > 0", "x < 1"],
        ),
        (r"\[x>1 \implies x<x^2\]", ["x > 1"]),
        (r"Suppose $a_i>0$ for all $i$. Then $\sum_i a_i>0$.", ["a_i > 0 for all i"]),
        (r"For $x>0$, the following chain of inequalities holds true: $x<2x$.", ["x > 0"]),
        (r"If $x>0$, the three-point identity \[x+x=2x\] is satisfied.", ["x > 0"]),
        (r"Let $x>0$ be such that $x<1$. It is the case that $x^2<x$.", ["x > 0", "x < 1"]),
        (r"Let $x>0$, and let $y=x/2$ be its leverage score. Then $y<2y$.", ["x > 0", "y = x/2"]),
        (r"For $x>1$, $\log x<x$, where $\log$ is the natural logarithm.", ["x > 1"]),
        (r"Let $p$ and $q$ be conjugate exponents. Then $p<pq$.", ["p, q > 1", "1/p + 1/q = 1"]),
        (r"Let $f$ have an $L$-Lipschitz gradient. Then $f(x)<f(y)$.", ["f is L-smooth"]),
        ("Let $x>0$. Then, by Young\u2019s inequality, $x<2x$.", ["x > 0"]),
        (r"Let $v$ be a vector in $\mathds{R}^d$. Then $\|v\|<1$.", [r"v \in \mathbb{R}^d"]),
        (r"No matter how $x>0$ is chosen, $x<2x$.", ["x > 0"]),
        (r"On the interval $0<x<1$ we have $x^2<x$.", ["0 < x < 1"]),
        (r"If $x>0$ is so large that $x>1$, then $x<x^2$.", ["x > 0", "x > 1"]),
        (r"For $x>0$, Young's inequality reads $x<1+x^2$.", ["x > 0"]),
        (r"For $x>0$ the cross term can be absorbed: $x<1+x^2$.", ["x > 0"]),
        (r"The logarithm grows slowly: for $x>0$, $\log x<x$.", ["x > 0"]),
        (r"We have $x<2x$ on $(0,1)$.", [r"x \in (0,1)"]),
        (
            r"Let $X$ be Bernoulli with mean $p<1$. Then $E[X]<2p$.",
            [r"X \sim \mathrm{Bernoulli}(p)", "p < 1"],
        ),
    ],
)
def test_prose_becomes_premises(lines, text, premises):
    (line,) = lines(lemma(text))
    assert [premise.text for premise in line.context.given] == premises
    assert line.context.doubts == ()


def test_each_part_has_its_own_range(lines):
    first, second = lines(lemma(r"For $x \ge 0$, $x \le 2x$, and for $x<0$, $2x<x$."))
    assert [p.text for p in first.context.given + second.context.given] == [r"x \ge 0", "x < 0"]


def test_the_condition_of_an_item_ends_with_it(lines):
    items = r"\item If $x<1$, then $x^2<x$. \item $x<2x$."
    _, second = lines(lemma(rf"Let $x>0$. \begin{{itemize}}{items}\end{{itemize}}"))
    assert [premise.text for premise in second.context.given] == ["x > 0"]


def test_a_step_that_repeats_a_hypothesis_is_not_counted_as_tested(audit):
    _, report = audit(lemma(r"For $x \le 1$, $x<2$.", r"We have \[x \le 1.\]"))
    assert (report["counts"]["tested"], report["counts"]["untested"]) == (1, 1)


def test_given_only_comments_on_successive_lines_add_up(lines):
    comments = "% boundkit: given only a > 0\n% boundkit: given only b > 1\n"
    (line,) = lines(lemma(comments + r"For admissible $a,b$, $a<ab$."))
    assert [premise.text for premise in line.context.given] == ["a > 0", "b > 1"]


def test_the_suggested_comment_settles_a_line_with_bold_vectors(audit):
    text = r"We have $\|\mathbf{x}\|^2 \le \|\mathbf{x}\|$."
    _, report = audit(lemma(text))
    (line,) = report["results"] + report["not_tested"]
    _, report = audit(lemma(f"{line['comment']}\n{text}"))
    assert verdicts(report) == ["refuted"]


# Each is true as it is meant, and false if its symbols range over all that is declared of them.
TRUE_IN_CONTEXT = [
    lemma(r"We have $x^2 \le x$."),
    lemma(r"Let $x>0$ be admissible. Then $x^2 \le x$."),
    lemma(r"Let $x>0$. Then $x^2 \le x$. Here $x$ is a probability."),
    lemma(r"Let $x>0$. Then $x^2 \le x$ unless $x>1$."),
    lemma(r"Let $x>0$. Then $x^2 \le x$ if and only if $x \le 1$."),
    lemma(r"For some $x>0$, $x^2 \le x$."),
    lemma(r"For $x>0$ small enough, $x^2 \le x$."),
    lemma(r"For $x>0$, $\sqrt x \le C(1+x)$, where $C>0$ is a constant."),
    lemma(r"Let $a,b>0$ with $a \le bt+b/t$ for all $t>0$. Then $a \le 2b$."),
    lemma(r"Let $a,b>0$. Suppose that for each $t>0$ we have $a \le bt+b/t$. Then $a \le 2b$."),
    lemma(r"For $x \ge 0$ and $n \ge 0$, $(1+x)^n \ge 1+nx$."),
    lemma(r"For $\delta \le 1$, $\delta^2 \le \delta$."),
    r"Throughout, $\eta \le 1$." + lemma(r"For $\eta>0$, $\eta^2 \le \eta$."),
    lemma(r"For $\eta>0$, $\eta^2 \le \eta$.") + r"Throughout the paper, $\eta \le 1$.",
    r"We assume that $\eta$ is small." + lemma(r"For $\eta>0$, $\eta^2 \le \eta$."),
    r"Let $r$ be the reward." + lemma(r"If $r>0$, then $r^2 \le r$."),
    r"All matrices are symmetric." + lemma(r"For $A \in \R^{d \times d}$, $A = A^\top$."),
    r"Logarithms are in base two." + lemma(r"For $u \in [0,1]$, $\log(1+u) \ge u$."),
    lemma(r"Let $x>0$ be the failure probability. Then $x^2 \le x$."),
    lemma(r"Let $x>0$, $p \in (0,1)$. With probability $p$, $x^2 \le x$."),
    lemma(r"Let $x>0$. The asymptotic bound $x^2 \le x$ holds."),
    lemma(r"Let $a,b>0$, and let $r=a/b$ be the smallest weight. Then $r^2 \le r$."),
    lemma(r"Let $x>0$. One of the two inequalities $x^2 \le x$, $x \le x^2$ holds."),
    lemma(r"Let $x_0=2$ and $x_{t+1}=(x_t+1/x_t)/2$ with $x_t>0$. Then $x_{t+1} \le x_t$."),
    lemma(r"Let $x>0$. Then the output of the method is small: $x^2 \le x$."),
    lemma(r"Let $a,b>0$ have their sum $s=c/2$, where $c>0$. Then $a \le c$."),
    lemma(r"Let $x>0$. Then we can achieve $x^2 \le x$."),
    lemma(r"The step is small: for $x>0$, $x^2 \le x$."),
    lemma(r"Let $m,L>0$ be the strong convexity and smoothness constants. Then $m/L \le 1$."),
    r"Unless stated otherwise, $x \le 1$." + lemma(r"For $x>0$, $x^2 \le x$."),
    r"We consider only unit vectors." + lemma(r"For $v \in \R^d$, $\|v\| \le 1$."),
    r"There are $K$ arms." + lemma(r"$\sum_{i=1}^K 1/i \le 3 \log K$."),
    r"We write $q$ for $1-p$." + lemma(r"If $p,q \in (0,1)$, then $pq \le 1/4$."),
    r"The inputs $x_i$ lie on the unit sphere."
    + lemma(r"For $x_1, \dots, x_n \in \R^d$, $\sum_{i=1}^n \|x_i\|^2 \le n$."),
    r"We take \[x \le 1. \label{s}\]\section{B}"
    + lemma(r"For $x>0$, $x<2x$.", r"By \eqref{s}, \[x^2 \le x.\]"),
    *(
        lemma(r"For $x,y>0$, $xy \le x^2+y^2$.", proof)
        for proof in [
            r"If $x \ge y$, then \[xy \le x^2.\] Otherwise, \[xy \le y^2.\]",
            r"Without loss of generality $x \ge y$. Then \[xy \le x^2.\]",
            r"The claim is trivial for $x \le y$. So \[xy \le x^2.\]",
            r"Call the larger one $x$. Then \[xy \le x^2.\]",
            r"Above the diagonal, \[xy \le y^2.\]",
            r"Suppose not. Then \[x^2+y^2 < xy.\]",
            r"We have \[xy \le x^2.\] Here we assumed that $x \ge y$.",
            r"Setting the derivative to zero, \[2xy = y^2.\]",
            r"By Assumption~\ref{elsewhere}, \[xy \le x^2.\]",
            r"Since $y$ is tiny, \[xy \le x^2.\]",
            r"\begin{description}\item[$y \le x$.] Then \[xy \le x^2.\]\end{description}",
            r"Set the two terms equal: \[x^2 = xy.\]",
            r"Let us make an assumption: \[xy \le x^2.\]",
            r"Take $y$ small to get \[xy \le x^2.\]",
            r"It would be tempting to write \[xy \le x^2.\]",
            r"Note that $xy \le x^2$ may fail.",
            r"\begin{align*} xy &\le x^2 && \text{(WLOG)} \end{align*}",
            r"\begin{align*} xy &\le x^2 && [\text{eventually}] \end{align*}",
            r"\[2xy \le x^2+y^2,\] with equality at $x=y$, where \[x^2+y^2 = 2xy.\]",
            r"Choose $y=x$, so \[x^2+y^2 = 2xy.\]",
            r"Note that \[xy \le x^2 \iff y^2 \le xy.\]",
        ]
    ),
]


@pytest.mark.parametrize("body", TRUE_IN_CONTEXT)
def test_a_line_that_is_true_in_its_context_is_not_accused(audit, body):
    code, report = audit(body)
    assert report["counts"]["lines"] > 0
    assert (code, verdicts(report).count("refuted")) == (0, 0)


@pytest.mark.parametrize(
    "body",
    [
        lemma(r"For $x>0$, $x^2 \le x$."),
        lemma(r"For $x>0$, $x^2 \le \begin{cases} x & x \le 2, \\ x^2 & \text{else}\end{cases}$."),
        r"The iterate $x_t$ lies in the ball." + lemma(r"For $x>0$, $x^2 \le x$."),
        r"We add a penalty $x$." + lemma(r"If $x>0$, the square is at most the base: $x^2 \le x$."),
        r"We assume that $\eta L \le 1$." + lemma(r"For $\eta>0$, $\eta^2 \le \eta$."),
        r"We only need a way to find the largest of several vectors."
        + lemma(r"For $v \in \R^d$, $\|v\| \le 1$."),
        r"We play $T$ rounds." + lemma(r"If $T \ge 1$, then $T^2 \le 4T$."),
        lemma(r"For $x>0$, $x<2x$.", r"If $x \le 1$, we are done. Otherwise \[x^2 \le x.\]"),
        lemma(r"For $x>0$, $x<2x$.", r"Write $s$ for the sum. Then \[x^2 \le x.\]"),
        r"Throughout, $\eta$ lies in $(0,2]$." + lemma(r"We have $\eta^2 \le \eta$."),
        r"We write $x^\top$ for the transpose of $x$." + lemma(r"For $x>0$, $x^2 \le x$."),
        r"The divergence is \[\mathrm{dv}(p,q) = p/q.\]"
        + lemma(r"For $p,q>0$, $\mathrm{dv}(p,q)<p$."),
        r"\begin{assumption}\label{a}$0<x<2$.\end{assumption}" + lemma(r"Under \ref{a}, $x^2<x$."),
        lemma(r"For $x>0$, $x<2x$.", r"If $x \le 1$, then \[x^2 \le x.\] Otherwise \[x^2 \le x.\]"),
        lemma(r"For $x>0$, $x<2x$.", r"Put $y=x/2$. By Jensen's inequality, \[x^2 \le y^2.\]"),
        r"In all that follows, $b$ belongs to $[0,2)$." + lemma(r"We have $b^2 \le b$."),
        r"Throughout, $x^*$ is one of the minimisers." + lemma(r"For $x>0$, $x^2 \le x$."),
        lemma(r"Let $(q_i)_{i=1}^n$ be a probability vector. Then $\sum_{i=1}^n q_i^2 \le 1/n$."),
        *(
            lemma(r"For $x>0$, $x<2x$.", proof)
            for proof in [
                r"By concavity, we can write \[x^2 \le x.\]",
                r"Let us expand the square: \[(x+1)^2 = x^2+1.\]",
                r"Put $y=x/2$ and compute \[x^2 \le xy.\]",
                r"By AM--GM, $x^2 \le x$, and we are done.",
                r"\[x^2 \le x,\] and optimising over $x$ ends the proof.",
                r"\begin{align*} x^2 &\le x && [\text{Jensen}] \end{align*}",
                r"\begin{align*} &x^2 \\ &\quad {}\le{} x \end{align*}",
                r"\[\begin{array}{rcl} x^2 &\le& x \\ &\le& 2x. \end{array}\]",
                r"$$x^2 \le x \eqno(3)$$",
            ]
        ),
    ],
)
def test_a_false_line_is_refuted_once_its_context_is_understood(audit, body):
    code, report = audit(body)
    assert (code, verdicts(report).count("refuted")) == (1, 1)


def test_the_planted_errors_of_a_draft_are_found_and_no_true_line_accused(cases, cli_json):
    key = json.loads((cases / "draft-a.key.json").read_text())
    _, report = cli_json("audit", cases / "draft-a.tex", "--budget", "quick")
    refuted = {line["line"] for line in report["results"] if line["verdict"] == "refuted"}
    assert refuted == {entry["line"] for entry in key if entry["truth"] == "false"}
