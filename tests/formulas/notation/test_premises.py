"""What premises say, which symbols they declare, and which readings are only guesses."""

import json

import pytest

from boundkit.formulas.notation.printing import declaration_for, echo, latex
from boundkit.formulas.notation.read import premise_subjects, read_lemma, symbols_in


def assumed(statement, *given):
    return echo(read_lemma(statement, given))[1]


@pytest.mark.parametrize(
    ("premise", "clauses"),
    [
        (r"x \in (0, 1]", ["x > 0", "x <= 1"]),
        ("x in [0, inf)", ["x >= 0"]),
        (r"-\infty < x < 1", ["x < 1"]),
        ("x ∈ ℝ₊", ["x > 0"]),
        (r"x \in \mathbb{R}_{\ge 0}", ["x >= 0"]),
        (r"x \in \mathbb{R} \setminus \{0\}", ["x != 0"]),
        ("0 < x, y < 1", ["0 < x", "0 < y", "x < 1", "y < 1"]),
        ("x and y are non-negative reals", ["x >= 0", "y >= 0"]),
        ("Let $x$ be a positive integer.", ["x in Z", "x >= 1"]),
        (r"x \in \mathbb{N}", ["x in Z", "x >= 1"]),
        (r"x \in \mathbb{N}, x \ge 0", ["x in Z", "x >= 0"]),
        (r"x = 2, 3, \ldots", ["x in Z", "x >= 2"]),
        (r"x \in \{\pm 1\}", ["x in Z", "x >= -1", "x <= 1", "x != 0"]),
        ("x < 0 or x > 1", ["x < 0 or x > 1"]),
        (r"x \in (-\infty, 0) \cup (1, \infty)", ["x < 0 or x > 1"]),
        (r"x \notin [0, 1]", ["not(x >= 0 and x <= 1)"]),
        (r"(x, y) \in [0, 1] \times \mathbb{R}", ["x >= 0", "x <= 1"]),
        (r"x \ge 0, with the convention 0 \log 0 = 0", ["x >= 0"]),
        ("x, y > 1 with 1/x + 1/y = 1", ["x > 1", "y > 1", "1/x + 1/y = 1"]),
    ],
)
def test_a_premise_about_numbers(premise, clauses):
    assert [each for each in assumed("x <= 2", premise) if not each.endswith("in R")] == clauses


@pytest.mark.parametrize(
    ("premise", "clause"),
    [
        ("A, B symmetric", "A, B in R^{d×d} symmetric"),
        (r"A = A^\top", "A in R^{d×d} symmetric"),
        (r"A \succeq 0", "A in R^{d×d} positive semidefinite"),
        (r"A \text{ is positive semi-definite}", "A in R^{d×d} positive semidefinite"),
        (r"A \in \mathbb{S}^n_{++}", "A in R^{n×n} positive definite"),
        (r"A is a real, symmetric m \times m matrix", "A in R^{m×m} symmetric"),
        (r"A symmetric m \times m", "A in R^{m×m} symmetric"),
        ("A is orthogonal", "A^T*A = I"),
        ("A invertible", "det(A) != 0"),
        (r"0 \prec B \preceq A", "B ⪯ A"),
    ],
)
def test_a_premise_about_matrices(premise, clause):
    assert clause in assumed(r"\operatorname{tr} A \le 1", premise)


@pytest.mark.parametrize(
    ("premise", "clause"),
    [
        ("a_t > 0", "a_t > 0 for t = 1..T"),
        ("a_u > 0", "a_u > 0 for u = 1..T"),
        (r"a = (a_1, \dots, a_T)^\top \in \R_+^T", "a_i > 0 for i = 1..T"),
        (r"a_t > 0 \quad \forall t \ge 2", "a_t > 0 for t = 2..T"),
        (r"a_t > 0 \text{ for } t = 2, \dots, T", "a_t > 0 for t = 2..T"),
        (r"a_2, \dots, a_T > 0", "a_i > 0 for i = 2..T"),
        (r"a_1 \ge a_2 \ge \dots \ge a_T \ge 0", "a_i >= a_{i+1} for i = 1..T - 1"),
        (r"a_1 \ge a_2 \ge \dots \ge a_T \ge 0", "a_T >= 0"),
        ("a_t is nondecreasing", "a_{t+1} >= a_t for t = 1..T - 1"),
        (r"a_1, \dots, a_T is a probability distribution", "sum_{i=1}^T a_i = 1"),
        (r"a \in [0, 1]^T", "a_i <= 1 for i = 1..T"),
        ("a_{t+1} = a_t/2", "a_t = a_{t-1}/2 for t = 2..T"),
    ],
)
def test_a_premise_about_a_sequence(premise, clause):
    assert clause in assumed(r"\sum_{t=1}^T a_t \le 1", premise)


@pytest.mark.parametrize(
    "statement",
    [
        r"\ln x \le x \quad \forall x > 0.",
        r"\forall x > 0, \ln x \le x",
        r"For all $x > 0$, $\ln x \le x$.",
        r"If x > 0, then \ln x \le x",
        r"x > 0 \implies \ln x \le x",
        r"\ln x \le x \quad (x > 0)",
        r"\ln x \le x, \qquad x > 0",
    ],
)
def test_a_statement_may_hold_its_premises(statement):
    assert echo(read_lemma(statement)) == ("log(x) <= x", ["x in R", "x > 0"])


def test_each_link_knows_the_place_of_its_sign():
    statement = r"A \preceq 2A \prec B"
    links = read_lemma(statement, "A, B symmetric").links
    assert [(link.sign, link.loewner) for link in links] == [("<=", True), ("<", True)]
    assert [link.offset for link in links] == [2, 13]


@pytest.mark.parametrize("statement", [r"n \lesssim n^2", "n = O(n^2)", "n ≲ n²"])
def test_a_constant_may_be_hidden(statement):
    (link,) = read_lemma(statement, "n >= 1").links
    assert (link.sign, link.hidden_constant) == ("<=", True)


def test_a_few_steps_of_a_method_are_written_out():
    lemma = read_lemma(
        r"f(x_2) - f^* \le L \|x_0 - x^*\|^2",
        [
            r"f: \mathbb{R}^d \to \mathbb{R} is \mu-strongly convex",
            "f has an L-Lipschitz gradient",
            r"x^{k+1} = x^k - \frac1L \nabla f(x^k)",
            r"x^* \in \arg\min_x f(x)",
            r"x_0 \in \mathbb{R}^d",
        ],
    )
    assert [each.name for each in lemma.definitions] == ["x_1", "x_2"]
    assert "f : R^d -> R, convex, mu-strongly convex, L-smooth, least at x_star" in echo(lemma)[1]
    assert not lemma.undeclared


def test_a_recurrence_runs_from_its_start_and_brings_its_inputs():
    clauses = assumed(r"a_T \le a_0", r"a_{t+1} \le a_t + b_t", r"b_t \le 0")
    assert {"a_{t+1} <= a_t + b_t for t = 0..T - 1", "b_t <= 0 for t = 0..T - 1"} <= set(clauses)


def test_an_induction_step_is_not_given_its_conclusion():
    lemma = read_lemma(r"x_{t+1} \le 1", [r"x_t \le 1", "x_{t+1} = 2 x_t"])
    assert echo(lemma)[1] == ["x_t in R", "x_{t+1} = 2*x_t", "x_t <= 1"]


@pytest.mark.parametrize(
    ("first", "premise", "end"),
    [
        (r"\lambda_1(A)", "n >= 1", "max"),
        (r"\lambda_1(A)", r"\lambda_1(A) \le \dots \le \lambda_n(A)", "min"),
        (r"\lambda_1(A)", r"\lambda_i(A) is the i-th smallest eigenvalue of A", "min"),
        (r"\mu_1", r"\mu_1 \ge \dots \ge \mu_n are the eigenvalues of A", "max"),
    ],
)
def test_a_premise_may_say_how_eigenvalues_are_counted(first, premise, end):
    lemma = read_lemma(first + " > 0", [r"A \in \mathbb{S}^n", premise])
    assert echo(lemma)[0] == f"lambda_{end}(A) > 0"


def test_a_named_member_says_nothing_of_the_others():
    lemma = read_lemma(
        r"\lambda_n \le \lambda_1", [r"\lambda_n = \lambda_{\min}(A)", "A symmetric"]
    )
    assert lemma.undeclared == ("lambda_1",)


@pytest.mark.parametrize(
    ("statement", "given", "undeclared"),
    [
        (r"\kappa \|\theta - \theta_0\| \le \kappa \epsilon", [], "kappa theta theta_0 epsilon"),
        (r"\mu \le L^2", [r"0 < \mu \le L"], ""),
        (r"\eta \le 1", [r"\eta \le 1/L"], "L"),
        ("x <= 1", ["a, b > 0", "a x^2 <= b x"], ""),
        (r"\|y\| \le 1", [r"y = x - \eta g", r"x, g \in \mathbb{R}^d"], "eta"),
        (r"\sum_{t=1}^T 1/t \le 2", [], ""),
        (r"\|w_{t+1}\| \le \|w_t\|", [r"w_t \in \mathbb{R}^d"], "w_t_plus_1"),
        (r"\sum_{t=1}^T a_t \le T", ["a_1 = 1"], "a"),
        ("H(p) + H(q) = H(p + q)", ["p, q > 0"], "H"),
    ],
)
def test_which_symbols_are_undeclared(statement, given, undeclared):
    assert read_lemma(statement, given).undeclared == tuple(undeclared.split())


def test_shapes_are_inferred_from_use():
    lemma = read_lemma(r"x^T A y \le c \|Bx\|")
    ranks = {name: len(lemma.variables[name].shape) for name in "xAycB"}
    assert ranks == {"x": 1, "A": 2, "y": 1, "c": 0, "B": 2}
    assert declaration_for(lemma.variables["c"]) == r"c \in \mathbb{R}"


@pytest.mark.parametrize(
    ("statement", "given"),
    [
        (r"\log p/n \le 1", []),
        (r"1/2x \le 1", []),
        (r"\log(1+x)^n \le 1", []),
        (r"\sum_i a_i - b_i \le 1", []),
        (r"2\frac12 \le x", []),
        (r"A \le B", ["A, B symmetric"]),
        (r"\|A\|_1 \le 1", ["A symmetric"]),
        (r"\|A^T\|_F \le 1", ["A symmetric", "T is a positive integer"]),
        (r"\|x\|_1 \le \sqrt d \|x\|_2", ["x is a vector", r"d \ge 1"]),
        (r"\|\mathbf{a}\| \le \|a\|", []),
        (r"\sum_{t=1}^T a_{t+1} \ge 0", [r"a_1, \dots, a_T > 0"]),
        (r"\mathbb{E}[XY] = 0", [r"X, Y \sim N(0, 1)"]),
        (r"\mathbb{E}[X - 1]^2 = 2", [r"X \sim N(0, 1)"]),
    ],
)
def test_a_guess_is_flagged(statement, given):
    assert read_lemma(statement, given).doubts


def test_a_size_that_is_not_given_is_guessed_from_its_letter():
    lemma = read_lemma(r"\sum_i p_i^2 \ge 1/n", r"\sum_i p_i = 1")
    assert echo(lemma)[0] == "sum_{i=1}^n p_i^2 >= 1/n"
    assert lemma.doubts


def test_a_lone_identity_has_the_size_of_the_lemmas_matrices():
    lemma = read_lemma(r"\tr(I) \le \det(2I)", r"A \in \R^{k \times k}")
    assert set(lemma.variables) == {"A", "k"}


def test_the_echo_keeps_the_authors_spelling():
    lemma = read_lemma(r"\norm{\hat\theta - \ww} \le \varepsilon", macros=r"\def\ww{w^\star}")
    assert latex(lemma.links[0], lemma) == r"\|\hat{\theta} - w^{*}\|_2 \le \varepsilon"


def test_a_text_tells_its_symbols_and_subjects():
    assert symbols_in(r"\sum_t \|x_t - x^*\| \le \log \eta") == ("t", "x", "x_star", "eta")
    assert symbols_in("(") == ()
    assert premise_subjects(r"0 < \eta \le 1/L") == ("eta",)


@pytest.mark.parametrize("name", ["lemmas.jsonl", "proofs.jsonl"])
def test_every_sample_is_read_beyond_doubt(cases, name):
    for case in map(json.loads, (cases / name).read_text().splitlines()):
        lemma = read_lemma(case["statement"], case["given"])
        assert (lemma.undeclared, lemma.doubts) == ((), ()), case["id"]


@pytest.mark.parametrize(
    ("formula", "gloss", "reading"),
    [
        (r"\log t", r"\log denotes the base-2 logarithm", "log(t)/log(2)"),
        (r"\psi_1(t)", r"\psi_1 is the trigamma function", "trigamma(t)"),
        ("F(t)", r"F(\cdot) is the cumulative distribution function of N(0, 1)", "Phi(t)"),
        ("Q(t)", "Q is the Gaussian tail function, and t > 0", "Phi(-t)"),
        ("H_n", "H_n is the n-th harmonic number", "sum_{k_prime=1}^n 1/k_prime"),
        (r"\|x\|", r"\|\cdot\| is the \ell_1 norm", "||x||_1"),
        (r"\|x\|_*", r"\|\cdot\|_* = \|\cdot\|_\infty", "||x||_inf"),
        (r"\|A\|", r"\|\cdot\| denotes the Frobenius norm", "||A||_F"),
        ("|A|", "|A| is the determinant of A", "det(A)"),
    ],
)
def test_a_gloss_says_what_a_sign_means(formula, gloss, reading):
    lemma = read_lemma(f"{formula} <= 1", [r"x \in \R^d", r"A \in \R^{d \times d}", gloss])
    assert echo(lemma)[0] == f"{reading} <= 1" and not (lemma.doubts or lemma.warnings)


@pytest.mark.parametrize(
    ("premise", "clause"),
    [
        ("f is convex with L-Lipschitz continuous gradients", "convex, L-smooth"),
        ("f is a-strongly convex and b-smooth", "convex, a-strongly convex, b-smooth"),
        ("the gradient of f is L-Lipschitz for some L > 0", "L-smooth"),
        ("f is closed and strongly convex with modulus m > 0", "convex, m-strongly convex"),
        (r"\|\nabla f(u) - \nabla f(v)\| \le 2L\|u - v\| for all u, v", "(2*L)-smooth"),
        (r"\|\nabla f(u)\| \le G \quad \forall u \in \R^d", "G-Lipschitz"),
        (r"x \in \operatorname{argmin}_u f(u)", "least at x"),
    ],
)
def test_the_wordings_of_a_class_of_functions(premise, clause):
    assert f"f : R^d -> R, {clause}" in assumed("f(x) <= 1", r"x \in \R^d", premise)
