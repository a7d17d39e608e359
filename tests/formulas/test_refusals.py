"""What cannot be read is refused, at its column, and never read as something shorter."""

import pytest
import sympy

import boundkit as bk


@pytest.mark.parametrize(
    ("text", "column", "says"),
    [
        (r"\frac{d}{n} + (k+1", 15, "never closed"),
        (r"\left(a + b\right]", 6, "never closed"),
        ("d/n) + 1", 4, "closes nothing"),
        ("d/n +", 5, "missing after"),
        ("d * / n", 5, "cannot stand here"),
        ("d/n, k", 4, "comma"),
        ("2 3", 3, "between two numbers"),
        ("max(1,000, n)", 7, "thousands"),
        ("d/sqr(n)", 3, "Did you mean 'sqrt'"),
        ("sigma(n)", 1, r"sigma\*n.*sigma_n"),
        ("min(n)", 1, "two arguments"),
        ("max n", 1, "in brackets"),
        (r"\sigam^2", 1, r"Did you mean \\sigma"),
        (r"\frac{d}", 1, "needs something"),
        (r"a + b \wedge c", 7, r"min\(a \+ b, c\) or a \+ min\(b, c\)"),
        (r"a \wedge b \vee c", 3, "Add brackets"),
        (r"d/n \qquad (3)", 12, "sign is missing"),
        (r"d/n \text{ for all } n", 12, "prose"),
        ("$d/n$ regret", 5, "one formula"),
        (r"\sum_i \Delta_i", 1, "index"),
        (r"\max_i \Delta_i", 5, "subscript"),
        (r"\mathbb{E}[X]", 9, "expectation"),
        (r"\mathrm{poly}(n)", 9, "degree"),
        (r"n^{1+o(1)}", 6, "limit"),
        (r"e^{-\Omega(n)}", 5, "hidden constant"),
        (r"\log^* n", 5, "several ways"),
        (r"\begin{cases} a \end{cases}", 1, "environment"),
        (r"a \le b \ge c", 9, "both ways"),
        ("n/(2 - 2)", 1, "divides by zero"),
        ("n + log(0)", 5, "no real value"),
        ("\frac{d}{n}", 1, "control character"),
        ("__import__('os').getcwd()", 12, "no meaning"),
        ("exit(0)", 1, "unknown function"),
        ("n.real", 2, "no meaning"),
    ],
)
def test_an_error_points_at_its_column(text, column, says):
    with pytest.raises(bk.BoundkitError, match=says) as caught:
        bk.rate(text)
    headline, _, caret = str(caught.value).splitlines()
    assert headline.startswith(f"At column {column}:")
    assert caret == "  " + "^".rjust(column)


def test_an_error_in_a_display_gives_its_line():
    with pytest.raises(bk.BoundkitError, match="line 2, column 3"):
        bk.rate("\\sqrt{n}\n+ (d")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("n+" * 5000 + "n", "10,000"),
        ("(" * 101 + "n" + ")" * 101, "100 levels"),
        ("n^" * 150 + "n", "100 levels"),
        (r"\log" * 2000 + " n", "100 levels"),
        ("9^9^9^9", "too large"),
        ("9**9**9", "too large"),
        (r"9^{9^{9^{9}}}", "too large"),
        ("n^(10^100)", "too large"),
        ("exp(exp(9))", "too large"),
        ("factorial(10^9)", "too large"),
        ("1e999999999", "float"),
        ("9" * 5000, "float"),
        (r"\def\a{\a\a} \a", "uses itself"),
        (r"\def\a#1{#1#1#1#1#1#1#1#1}" + r"\a{" * 9 + "n" + "}" * 9, "expands"),
        (" ", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_limits(text, says):
    with pytest.raises(bk.BoundkitError, match=says):
        bk.rate(text)


def test_a_hundred_levels_are_read():
    rate = bk.rate("sqrt(2 + " * 100 + "n" + ")" * 100)
    assert bk.rate(rate.latex())(n=7) == pytest.approx(2)


@pytest.mark.parametrize(
    "text",
    ["9^(n - n + 9^9)", "(((2*n)^999)^999)^999", "exp(n + 9^9*log(9))", "ceil(exp(exp(99*n/n)))"],
)
def test_a_tower_that_only_sympy_would_build_is_refused(text):
    with pytest.raises(bk.BoundkitError, match="too large"):
        _ = bk.rate(text).expr


def test_a_tower_cannot_be_assembled_from_parts():
    with pytest.raises(bk.BoundkitError, match="too large"):
        bk.rate("9^n").substitute({"n": "9^9"})
    with pytest.raises(bk.BoundkitError, match="parts"):
        bk.rate("r_0", where={f"r_{i}": f"r_{i + 1} + r_{i + 1}" for i in range(40)})


@pytest.mark.parametrize(
    "formula",
    [None, True, [1], float("nan"), 10**400, sympy.oo, sympy.I, sympy.Function("log")(2)],
    ids=lambda value: type(value).__name__,
)
def test_what_is_no_formula_is_refused(formula):
    with pytest.raises(bk.BoundkitError):
        bk.rate(formula)
