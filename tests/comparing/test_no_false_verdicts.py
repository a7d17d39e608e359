"""Questions on which a verdict is easily wrong: each with the right one."""

import time

import mpmath
import pytest

import boundkit as bk

RATIO = r"\frac{\Gamma(d+1)}{\Gamma(d+1/2)}"


def verdict(left, right, assume=()):
    return bk.compare(left, right, assume=assume).verdict


@pytest.mark.parametrize(
    ("formula", "assume"),
    [
        ("sqrt(p*(1 - p)/n) + 1/n", "p < 1, n >= 1"),
        ("1/sqrt(1 - gamma)", "gamma < 1"),
        ("sqrt(1 - g)^4", "1/4 < g < 1"),
        ("log(1/delta - 1)", "delta < 1/2"),
        ("sqrt(1 - x) + 2", ()),
    ],
)
def test_a_term_whose_loss_changes_the_domain_stays(formula, assume):
    assert str(bk.simplify(formula, assume=assume).rate) == formula


@pytest.mark.parametrize(
    ("left", "right", "assume"),
    [
        ("sqrt(2 - n)", "1/n", "n >= 1"),
        ("1/sqrt(1 - g)", "1/sqrt(1/2 - g)", "g < 1"),
        ("1 - x", "sqrt(1 - x)^2", ()),
    ],
)
def test_no_proof_where_one_side_alone_has_a_value(left, right, assume):
    assert verdict(left, right, assume) != "proved"


def test_the_assumption_that_gives_both_sides_a_value_is_named():
    result = bk.compare("sqrt(p*(1 - p)/n)", "1/sqrt(n)")
    assert result.verdict == "inconclusive"
    assert verdict(result.left, result.right, result.repair) == "proved"


@pytest.mark.parametrize("tool", [bk.simplify, bk.regimes])
def test_a_formula_with_no_value_is_an_error(tool):
    with pytest.raises(bk.BoundkitError, match="no real value"):
        tool("sqrt(1 - x) + y", assume="x >= 2")


@pytest.mark.parametrize(
    ("left", "right", "assume"),
    [
        (r"\|x+y\|", r"\|x\|+\|y\|", ()),
        ("x_plus_y_norm", "x_norm + y_norm", ()),
        (r"\|Ax\|", r"\|A\|\|x\|", ()),
        (r"\|x\|_1", r"\sqrt{d}\|x\|_2", ()),
        (r"\mathrm{tr}(A+B)", r"\mathrm{tr}(A)+\mathrm{tr}(B)", ()),
        (r"d\lambda_{\min}(\Sigma)", r"\operatorname{tr}\Sigma", "d >= 1"),
        (r"\lambda_{\min}", r"\lambda_{\max}", ()),
        ("$f(x)$", "$f(y)$", "x <= y"),
    ],
)
def test_related_quantities_are_not_refuted_as_free_symbols(left, right, assume):
    result = bk.compare(left, right, assume=assume)
    assert result.verdict == "inconclusive" and "boundkit lemma" in result.remedy[0]


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        (r"n\|x+y\|", r"\|x\|+\|y\|", "refuted"),
        (r"\|x\|", r"\|y\|", "refuted"),
        (r"\lambda_{\max}", r"\lambda_{\min}", "refuted"),
        (r"\|x+y\|/n", r"\|x+y\|+\|x\|", "proved"),
        ("1/2n", "n", "proved"),  # as 1/(2n) and as n/2
        ("1/2n", "1/n", "inconclusive"),
        ("n^1/2", "sqrt(n)", "inconclusive"),
        ("nd", "n*d", "inconclusive"),
        (r"\mathcal{T}(n/2)", r"n\mathcal{T}", "inconclusive"),
        ("$T(n+1)$", "$T(n)$", "inconclusive"),
        (r"\|x-(y+z)\|", r"\|x-y+z\|", "inconclusive"),
        ("$T(n+2)$", "$T(n+1)$", "inconclusive"),
        (r"\mathcal{N}", "$N$", "inconclusive"),
    ],
)
def test_a_verdict_stands_just_where_no_doubt_touches_it(left, right, expected):
    assert verdict(left, right, "n >= 1") == expected


def test_a_doubt_in_an_assumption_counts_too():
    assert verdict("x", "1/n", ["x <= 1/2n", "n >= 1"]) == "inconclusive"
    assert verdict("x", "1/n", ["x <= 1/(2*n)", "n >= 1"]) == "proved"


def test_the_other_tools_prove_nothing_of_a_doubtful_reading():
    assert bk.simplify("1/2n + 1", assume="n >= 1").verdict == "inconclusive"
    assert bk.solve("1/2n").verdict == "inconclusive"
    assert {r.dominates for r in bk.regimes("1/2n + 1", assume="n >= 1").regimes} == {"undecided"}
    assert "somewhere" not in {r.dominates for r in bk.regimes(r"\|x\|_1 + \|x\|_2").regimes}


@pytest.mark.parametrize(
    "arguments", [("compare", "1/2n", "1"), ("simplify", "1/2n + 1"), ("regimes", "1/2n + 1")]
)
def test_a_warning_comes_before_the_verdict(cli, arguments):
    shown = cli(*arguments).stdout
    assert shown.startswith("Warning: At column 3") and shown.count("At column 3") == 1


@pytest.mark.parametrize(
    ("left", "right", "assume", "expected"),
    [
        (RATIO, "1", "d >= 1", "refuted"),
        (RATIO, "sqrt(d)", "d >= 1", "proved"),
        ("sqrt(d)", RATIO, "d >= 1", "proved"),
        ("n!", "sqrt(n)*(n/e)^n", "n >= 1", "proved"),
        ("n!", "(n/e)^n", "n >= 1", "refuted"),
        (r"\binom{2n}{n}", "4^n/sqrt(n)", "n >= 1", "proved"),
        ("4^n", r"\binom{2n}{n}", "n >= 1", "refuted"),
        (r"\binom{n}{k}", "(e*n/k)^k", "1 <= k <= n", "proved"),
        (r"\log\binom{d}{s}", r"s\log(ed/s)", "1 <= s <= d", "proved"),
        (r"s\log(ed/s)", r"\log\binom{d}{s}", "1 <= s <= d", "refuted"),  # at s = d
        ("log(n!)", "n*log(n)", (), "proved"),
        (r"\log\binom{n}{k}", r"k\log(en/k)", (), "proved"),
        (r"\log\binom{n}{k}", r"k\log(en/k)", "k <= n", "proved"),
        ("n!/(n-k)!", "n^k", "1 <= k <= n", "proved"),
        ("(n+k)!/n!", "(n+k)^k", "n >= 1, k >= 1", "proved"),
        (r"\binom{3n}{n}", "7^n", "n >= 1", "proved"),
        (r"\binom{3n}{n}", "6.7499^n", "n >= 1", "refuted"),
        ("n*0.9^n", "0.95^n", "n >= 1", "proved"),
        ("1.0000001^n", "1.00000009^n", "n >= 1", "refuted"),
        ("k!", "n!", "1 <= k <= n", "proved"),
        ("(n!)^(1/n)", "n", "n >= 1", "proved"),
        (r"\log(2^s\binom{d}{s})", r"s\log(ed/s)", "1 <= s <= d", "proved"),
        ("100^log10(n)", "n^2", (), "proved"),
        ("x - log(1 + x)", "x^3", "x <= 1", "refuted"),
        ("log(n!)", "n", "n >= 2", "refuted"),
        ("8^(log2(n)+1)", "n^3", (), "proved"),
        ("2^ceil(log2(n))", "n", "n >= 1", "proved"),
        ("sqrt(n+1)-sqrt(n)", "1/n", (), "refuted"),
        ("log(n+1)-log(n)", "1/n^2", "n >= 1", "refuted"),
        ("n^(2/3)*log(n)", "n^0.6666667", "n >= 2", "proved"),
        ("n^(2/3)*log(n)", "n^0.6666666", "n >= 2", "refuted"),
        ("1", "log(n)", r"n \to \infty", "proved"),
        ("1/n", "1/sqrt(n)", "n -> inf", "proved"),
        ("x", "x^2", r"x \to 0^+", "refuted"),
        ("d", "n", "d/n → 2", "proved"),
    ],
)
def test_special_functions_cancellations_and_limits(left, right, assume, expected):
    assert verdict(left, right, assume) == expected


def test_a_limit_that_the_assumptions_forbid_proves_nothing():
    with pytest.raises(bk.BoundkitError, match="contradictory"):
        bk.compare("x", "y", assume=["n -> infinity", "n <= 1000000"])


def test_the_bounds_that_proofs_take_on_trust():
    sizes = [mpmath.mpf(x) for x in (1, 1.001, 1.3, 1.5, 2, 2.7, 10, 333.3, 10**6)]
    slack = 1e-9
    for n in sizes:
        assert 0.4 * n * mpmath.log(n) <= mpmath.loggamma(n + 1) <= n * mpmath.log(n)
        for k in (k for k in sizes if k <= n):
            log = mpmath.log(mpmath.binomial(n, k))
            highs = (k * mpmath.log(mpmath.e * n / k), k * mpmath.log(n) - mpmath.loggamma(k + 1))
            assert k * mpmath.log(n / k) - slack <= log <= min(*highs, n * mpmath.log(2)) + slack
    reals = (*sizes, *(1 / mpmath.mpf(size) for size in sizes))
    for x in reals:
        for y in (y for y in reals if y <= x):
            assert mpmath.log(mpmath.binomial(x, y)) <= y * mpmath.log(mpmath.e * x / y) + slack
            falling = mpmath.loggamma(x + 1) - mpmath.loggamma(y + 1)
            assert falling <= 1 + (x - y) * mpmath.log(x)
        for c in (0.5, 1, 3):
            stirling = x * mpmath.log(x) - x + (c - 0.5) * mpmath.log1p(x)
            assert abs(mpmath.loggamma(x + c) - stirling) < 1.5


def test_a_falling_factorial_is_refuted_on_the_diagonal():
    # The search for a repair uses whatever time is left.
    result = bk.compare("n^k", "n!/(n-k)!", assume="1 <= k <= n", time_limit=2)
    assert result.summary.startswith("Along k = t, n = t, left/right grows like exp(t)/sqrt(t).")


def test_one_long_step_is_interrupted(monkeypatch):
    def endless(*_):
        while time.thread_time() < start + 30:
            pass

    start = time.thread_time()
    monkeypatch.setattr("boundkit.comparing.decide.is_empty", endless)
    result = bk.compare("n", "n", time_limit=0.05)
    assert "time limit" in result.summary and result.seconds < 5
