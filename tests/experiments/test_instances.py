"""An experiment whose parameter is a space seeks the instance that is worst for the bound."""

import numpy as np
import pytest

import boundkit as bk
from boundkit.budget import Budget
from boundkit.experiments import effort

VARIANCE_TERM = "sqrt(2*variance*log(1/delta)/n)"


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    quick = effort.EFFORTS[Budget.QUICK]
    fewer = effort.Effort(**{**vars(quick), "instances": 300})
    monkeypatch.setitem(effort.EFFORTS, Budget.QUICK, fewer)


def ridge(bound):
    """With penalty λ = √(d/n), a signal along the eigenvalue λ has squared bias λ/4."""
    claim = bk.Claim("ridge", at_most=bound)

    @claim.experiment(n=bk.sweep(100, 10**6, levels=5), x=bk.spaces.sphere("d"), d=10, block=15)
    def risk(n, d, x, *, trials, rng):
        spectrum, penalty = 2.0 ** -np.arange(d), np.sqrt(d / n)
        noise = np.sqrt(spectrum / n) * rng.standard_normal((trials, d))
        return ((spectrum * x + noise) / (spectrum + penalty) - x) ** 2 @ spectrum

    return claim


def bernoulli(bound, **statement):
    claim = bk.Claim("bernstein", at_most=bound, constant=1, probability="1 - delta", **statement)
    claim.experiment(
        n=[100, 10**4], p=bk.spaces.interval(0, 1), variance="p*(1 - p)", delta=0.05, block=200
    )(lambda n, p, trials, rng: rng.binomial(n, p, trials) / n - p)
    return claim


def test_ridge_needs_the_root_term_for_the_signal_that_meets_the_penalty():
    result = ridge("d/n").verify(budget="quick")
    assert result.verdict == "violated"
    eigenvalue = 2.0 ** -np.argmax(np.abs(result.witness["x"]))
    assert 1 / 3 < eigenvalue / np.sqrt(10 / result.witness["n"]) < 3
    assert "Worst instance found" in str(result)
    assert ridge("d/n + sqrt(d/n)").verify(budget="quick").verdict == "consistent"


def test_a_bernoulli_mean_needs_the_range_term_where_successes_are_rare():
    result = bernoulli(VARIANCE_TERM).verify(budget="quick")
    assert result.verdict == "violated"
    assert result.witness["p"] * result.witness["n"] < 3
    bernstein = bernoulli(f"{VARIANCE_TERM} + 2*log(1/delta)/(3*n)")
    assert bernstein.verify(budget="quick").verdict == "consistent"


def test_the_search_keeps_to_hypotheses_on_the_instance():
    result = bernoulli(VARIANCE_TERM, hypotheses=["0.3 <= p <= 0.7"]).verify(budget="quick")
    assert result.verdict == "consistent"
    assert 0.3 <= result.parts[0].result.witness["p"] <= 0.7
    assert not result.untested


@pytest.mark.parametrize(
    ("bound", "verdict"), [("1 + sqrt(s)", "violated"), ("1 + s", "consistent")]
)
def test_a_ratio_that_is_unbounded_over_the_space_alone_is_caught(bound, verdict):
    claim = bk.Claim("scale", at_most=bound)
    claim.experiment(s=bk.spaces.positive(), n=bk.sweep(1, 100, levels=4), exact=True)(lambda s: s)
    assert claim.verify(budget="quick").verdict == verdict


def test_an_instance_can_be_set_and_is_then_not_sought():
    pinned = ridge("d/n").verify(budget="quick", set={"x": str([1] + [0] * 9)})
    assert pinned.verdict == "consistent"
    assert pinned.parts[0].result.witness is None


def test_a_store_tells_instances_apart_and_gives_the_same_numbers(tmp_path):
    claim = bernoulli(VARIANCE_TERM)
    plain = claim.verify(budget="quick")
    for _ in range(2):
        stored = claim.verify(budget="quick", store=tmp_path)
        assert (stored.constant, stored.witness) == (plain.constant, plain.witness)


def test_a_function_that_fails_on_every_instance_is_an_error():
    claim = bk.Claim("broken", at_most="1/n")
    claim.experiment(n=[10, 100], x=bk.spaces.sphere(2))(lambda x: x[5])
    with pytest.raises(bk.BoundkitError, match="IndexError"):
        claim.verify(budget="quick")
