import pickle
import subprocess
import sys

import numpy as np
import pytest
import sympy

import boundkit as bk
from boundkit.formulas.condition import condition, conditions

d, n = sympy.symbols("d n", positive=True)


@pytest.fixture
def best():
    where = {"r_1": "k*r_S + 1/n", "r_2": "d/n", "r_S": "a + b", "unused": "z"}
    return bk.rate("2*min(r_1, r_2)", where=where)


def test_values_broadcast_and_unused_ones_are_ignored():
    rate = bk.rate("d/n^3")
    assert type(rate(d=2, n=1, k="anything")) is float
    assert rate(d=[[1], [2]], n=np.array([1, 10**9])) == pytest.approx(
        np.array([[1, 1e-27], [2, 2e-27]]), rel=1e-12, abs=0
    )


def test_an_undefined_value_is_nan_or_infinite_and_silent(recwarn):
    assert np.isnan(bk.rate("sqrt(log(n))")(n=0.5))
    assert bk.rate("1/log(n)")(n=1) == np.inf
    assert not recwarn


def test_the_logarithm_of_an_exact_power_is_exact():
    assert bk.rate("ceil(log_2(a)) + floor(log10(b))")(a=2**29, b=1000) == 32


@pytest.mark.parametrize(
    ("text", "values", "says"),
    [
        ("sigma/n", {"n": 1, "sigam": 1}, "No value for 'sigma'.*'sigam'"),
        ("nd", {"n": 1, "d": 1}, r"write n\*d"),
        ("n", {"n": "many"}, "'n' must be a real number"),
        ("n", {"n": None}, "'n' must be a real number"),
        ("n*d", {"n": [1, 2], "d": [1, 2, 3]}, "broadcast"),
        (r"\lambda_{\min}(A) / \lambda_{\min}(B)", {"lambda_min": 1}, "lambda_min_A"),
    ],
)
def test_bad_values_are_named(text, values, says):
    with pytest.raises(bk.BoundkitError, match=says):
        bk.rate(text)(**values)


def test_a_value_may_go_by_another_spelling():
    rate = bk.rate(r"\lambda \sigma \lambda_{\min}(\Sigma) \|w^*\|")
    assert rate(lambda_=2, σ=3, lambda_min=5, w_norm=7) == 210


def test_expr_is_exact_and_in_positive_symbols():
    assert bk.rate("0.5*sqrt(d/n) + e").expr == sympy.sqrt(d / n) / 2 + sympy.E
    assert bk.rate(sympy.Symbol("d") / sympy.Symbol("n")).expr == d / n
    assert bk.rate(r"|\mathcal{S}|").expr == sympy.Symbol("S", positive=True)


def test_sub_rates_print_by_name_and_evaluate_in_full(best):
    assert str(best) == "2*min(r_1, r_2)"
    assert str(best.expanded()) == "2*min(k*(a + b) + 1/n, d/n)"
    assert best.symbols == ("k", "a", "b", "n", "d")
    assert set(best.definitions) == {"r_1", "r_2", "r_S"}
    assert best.definitions["r_1"](k=2, a=1, b=2, n=1) == 7


def test_a_sub_rate_brings_its_own(best):
    outer = bk.rate("r + r_S", where={"r": best, "a": "Õ(n)"})
    assert outer(k=1, b=1, n=1, d=9) == 8
    assert outer.up_to_logs


def test_sub_rates_may_not_clash_or_circle(best):
    with pytest.raises(bk.BoundkitError, match="'r_S' is defined twice"):
        bk.rate("r", where={"r": best, "r_S": "c"})
    with pytest.raises(bk.BoundkitError, match="defined by itself"):
        bk.rate("a", where={"a": "b + 1", "b": "2*a"})


def test_substitution_is_simultaneous_and_reaches_sub_rates(best):
    assert str(bk.rate("d/n").substitute({"d": "n", "n": "2*d"})) == "n/(2*d)"
    assert best.substitute({"a": 1, "r_2": "n"}).symbols == ("k", "b", "n")


def test_terms_and_branches(best):
    assert list(map(str, bk.rate("z + a*(b + c) - 1").terms())) == ["z", "a*(b + c)", "-1"]
    assert list(map(str, best.branches())) == ["r_1", "r_2"]
    assert bk.rate("a + b").branches() == ()
    assert best.active_branch(k=1, a=1, b=1, n=1, d=[1, 3, 9]).tolist() == [1, 0, 0]
    assert bk.rate("max(a, 2)/n").active_branch(a=1, n=[1, 2]).tolist() == [1, 1]


def test_deletions_look_inside_sub_rates(best):
    smaller = {label: str(rate.expanded()) for label, rate in best.deletions()}
    assert list(smaller) == ["k*r_S in r_1", "1/n in r_1", "a in r_S", "b in r_S"]
    assert smaller["a in r_S"] == "2*min(k*b + 1/n, d/n)"


def test_a_deletion_never_makes_a_rate_larger():
    assert bk.rate("(1 - gamma)*log(1 + n)/(a + b)*(c + d)^-1").deletions() == ()


def test_a_rate_pickles(best):
    copy = pickle.loads(pickle.dumps(best))
    assert (copy, hash(copy), copy.expr) == (best, hash(best), best.expr)


def test_reading_evaluating_and_printing_do_not_import_sympy():
    script = (
        "import sys, boundkit; r = boundkit.rate('sqrt(d/n)'); r(d=1, n=2), r._repr_latex_();"
        "sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("1 <= k < d", ["1 <= k", "k < d"]),
        (r"n \gtrsim d \log d", ["n >~ d*log(d)"]),
        ("d = O(n)", ["d <~ n"]),
        ("n ≍ d and T == 2", ["n ~ d", "T == 2"]),
        ("n, d ≥ 2", ["n >= 2", "d >= 2"]),
        (r"\delta \in (0, 1/2)", ["0 < delta", "delta < 1/2"]),
        (n >= d, ["n >= d"]),
    ],
    ids=str,
)
def test_conditions(text, links):
    found = conditions(text)
    assert list(map(str, found)) == links
    assert [condition(str(link)) for link in found] == list(found)
    assert [condition(link.latex()) for link in found] == list(found)


@pytest.mark.parametrize(
    "text",
    ["n", "n >=", "1 < k < d", "n != d", "n > 1 or d > 1", "n ≥ d ∧ d ≥ 2", "n ∈ A", n > 0],
    ids=str,
)
def test_what_is_not_one_condition_is_refused(text):
    with pytest.raises(bk.BoundkitError):
        condition(text)


def test_holds_allows_for_rounding_only():
    assert condition("a >= 0.1 + 0.2").holds(a=0.3) is True
    assert condition("a >= 0.3").holds(a=[0.2999999, 0.4, np.nan]).tolist() == [False, True, False]
    assert condition("a > 1").holds(a=1) is False
