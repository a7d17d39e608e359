"""After its declared sweep, an experiment measures where the bound could fail."""

import math
from dataclasses import replace

import numpy as np
import pytest

import boundkit as bk
from boundkit.experiments import rounds
from boundkit.verdicts.judge import judge

FAR = {
    "n": bk.sweep(10, 10**4, levels=5, reach=1e16),
    "d": bk.sweep(10, 10**4, levels=5, reach=1e16),
}
APART = {
    "n": bk.sweep(100, 10**8, base=10**8),
    "d": bk.sweep(10, 10**6, base=10),
    "grid": False,
    "rays": [],
}


def claim_of(mean, parameters, seen=None, **statement):
    claim, formula = bk.Claim("trial", **statement), bk.rate(mean)

    @claim.experiment(**parameters)
    def measure(*, trials, rng, **point):
        if seen is not None:
            seen.append(point)
        return formula(**point) * rng.gamma(8, 1 / 8, trials)

    return claim


@pytest.mark.parametrize(
    ("mean", "verdict"),
    [
        ("5*d/n + 1/(5*sqrt(n))", "consistent"),
        ("(d/n + 1/sqrt(n))*n/(n + 10^7)", "consistent"),  # levels off far past the sweep
        ("(d/n + 1/sqrt(n))*d/(d + 10^7)", "consistent"),  # and so on the tie's slow axis
        ("d/n + log(n)/sqrt(n)", "violated"),
        ("d/n + 1/sqrt(n) + d^0.5/n^0.65", "violated"),  # too large only near the tie
    ],
)
def test_reach_is_followed_to_its_end(mean, verdict):
    assert claim_of(mean, FAR, at_most="d/n + 1/sqrt(n)").verify().verdict == verdict


def test_without_reach_a_violation_says_how_to_allow_more_range():
    saturating = "n/(n + 10^7)"
    short = claim_of(saturating, {"n": bk.sweep(10, 10**4)}, at_most="1").verify()
    assert short.verdict == "violated"
    assert "reach=1e7, or use --set n=10:1e7" in short.warnings[0]
    wrong = claim_of("n", {"n": FAR["n"]}, at_most="1").verify()
    assert (wrong.verdict, wrong.warnings) == ("violated", ())


@pytest.mark.parametrize(
    ("statement", "mean", "stronger"),
    [
        ({"at_most": "d/n + 1/sqrt(n)"}, "d/n + 1/sqrt(n)", "1/sqrt(n)"),
        ({"at_least": "min(n/d, sqrt(n))"}, "min(n/d, sqrt(n))", "sqrt(n)"),
        ({"of_order": "d/n + 1/sqrt(n)"}, "d/n + 1/sqrt(n)", "1/sqrt(n)"),
        ({"at_most": "d/n + 1/sqrt(n)", "constant": 1.5}, "d/n + 1/sqrt(n)", "1/sqrt(n)"),
    ],
)
def test_another_bound_is_aimed_at_and_the_score_agrees(statement, mean, stronger):
    claim = claim_of(mean, {**APART, "d": bk.sweep(10, 5000, base=10)}, **statement)
    result = claim.verify()
    assert result.verdict == "consistent"
    outcomes = {form.form: form.outcome for form in result.parts[0].result.stronger.forms}
    assert outcomes[stronger] == "rejected"
    other = claim.verify(bound=stronger, budget="quick")
    assert other.verdict == "violated"
    assert "constant" in statement or any(ray.fails for ray in other.parts[0].result.aimed)


def test_a_shrinking_axis_and_a_derived_parameter_are_steered_inside_the_hypotheses():
    seen, axes = [], {"n": FAR["n"], "eps": bk.sweep(1e-2, 1, levels=4, reach=1e-12), "m": "n^2"}
    statement = {"at_most": "1/(eps*m) + 1/n", "hypotheses": ["eps >= 1/n^1.5"]}
    claim = claim_of("1/(eps*m) + 1/n", axes, seen, **statement)
    assert claim.verify(bound="1/n + 1/(sqrt(eps)*m)", budget="quick").verdict == "violated"
    assert all(p["eps"] >= 0.999 / p["n"] ** 1.5 for p in seen)
    assert all(p["m"] == pytest.approx(p["n"] ** 2) for p in seen)


def test_without_cost_or_reach_no_point_is_larger_than_the_declared_ones():
    seen = []
    claim_of("d/n + 1/sqrt(n)", APART, seen, at_most="d/n + 1/sqrt(n)").verify()
    assert max(p["n"] * p["d"] for p in seen) == 10**14
    seen, small = [], {name: bk.sweep(1, 1000, base=3) for name in "nd"}
    result = claim_of("n*d", {**small, "grid": False, "rays": []}, seen, at_most="n*d").verify()
    assert result.parts[0].result.aimed
    assert max(p["n"] * p["d"] for p in seen) == 3000


def test_a_cost_ends_the_reach():
    seen = []
    result = claim_of("n", {**FAR, "cost": "n"}, seen, at_most="sqrt(n)").verify(budget="quick")
    assert result.verdict == "violated"
    assert 10**4 < max(p["n"] for p in seen) <= 4 * 10**4
    assert "beyond the cost allowed" in result.warnings[0]


def test_a_function_that_fails_on_an_aimed_ray_keeps_its_verdict():
    claim = bk.Claim("fragile", at_most="1/n")
    claim.experiment(n=FAR["n"])(lambda n, rng: rng.gamma(8) / n if n < 10**9 else math.nan)
    result = claim.verify(budget="quick")
    assert result.verdict == "consistent"
    assert "an aimed ray was left out" in result.warnings[0]


def test_rounding_at_extreme_sizes_is_no_violation():
    claim = claim_of("1/n^2 + 1e-26", {"n": FAR["n"]}, at_most="1/n^2")
    assert claim.verify(budget="quick").verdict == "consistent"


@pytest.mark.parametrize("constant", [None, 1])
def test_rays_keep_off_the_rounding_floor_of_a_geometric_rate(constant):
    claim = bk.Claim("descent", at_most="(1 - 1/kappa)^t", constant=constant)
    axes = {"t": bk.sweep(1, 200, base=5, reach=10**4), "kappa": bk.sweep(2, 200, base=50)}
    claim.experiment(axes, grid=False, rays=[], exact=True)(
        lambda t, kappa: max(0.9 * (1 - 1 / kappa) ** t, 2e-16)
    )
    assert claim.verify().verdict == "consistent"


def test_a_larger_budget_is_never_less_decisive(monkeypatch):
    def doubting(sample, *arguments, **options):
        """As when more trials resolve a slight bend. The standard budget's come in thirties."""
        result = judge(sample, *arguments, **options)
        return result if result.rows % 30 else replace(result, verdict=bk.Verdict.INCONCLUSIVE)

    monkeypatch.setattr(rounds, "judge", doubting)
    result = claim_of("n", {"n": bk.sweep(10, 10**4)}, at_most="1").verify()
    assert result.verdict == "violated"
    assert "the quick budget's verdict" in result.warnings[-1]


def test_a_bound_that_needs_a_far_larger_constant_is_warned_of():
    claim = claim_of("1/n + 1/m", {"n": bk.sweep(10, 10**4), "m": 10}, at_most="1/n + 1/m")
    result = claim.verify(bound="1/m^3")
    assert result.verdict == "consistent"
    assert "times larger than the claim's own" in result.warnings[0]
    assert not claim.verify(bound="1/m").warnings


def test_an_experiment_takes_the_trials_that_rare_events_need():
    def verdict(chance):
        claim = bk.Claim("tail", at_most="1/n", constant=1)
        claim.experiment(n=[10**3, 10**4])(lambda n, trials, rng: rng.random(trials) < chance / n)
        return claim.verify().verdict

    assert (verdict(0.1), verdict(8)) == ("consistent", "violated")


def test_workers_and_a_store_do_not_change_the_aimed_numbers(tmp_path):
    claim = claim_of("d/n + 1/sqrt(n)", FAR, at_most="d/n + 1/sqrt(n)")
    plain = claim.verify(budget="quick").parts[0].result
    assert plain.aimed
    for options in ({"store": tmp_path, "jobs": 2}, {"store": tmp_path}):
        again = claim.verify(budget="quick", **options).parts[0].result
        assert again.aimed == plain.aimed
        assert np.isclose(again.constant, plain.constant, rtol=0, atol=0)
