"""The verdicts on the classics, and that their checks can fail."""

from pathlib import Path

import pytest

import boundkit as bk
from boundkit.claims.collection import collection

FALSE = {
    "adam-regret": "violated",
    "adam-lemma-10.4": "refuted",
    "bloom-filter": "refuted",
    "sparse-vector": "violated",
}
CLAIMS = collection("classics").claims


@pytest.fixture(scope="module")
def audit():
    return bk.audit("classics", budget="quick")


def test_only_the_false_claims_fail(audit):
    verdicts = {result.id: str(result.verdict) for result in audit.results}
    assert verdicts == {claim.id: FALSE.get(claim.id, "consistent") for claim in CLAIMS}


def test_each_false_claim_has_a_finding_and_a_repair(audit):
    assert {result.id for result in audit.results if result.finding} == FALSE.keys()
    assert {claim.repairs for claim in CLAIMS if claim.repairs} == FALSE.keys()
    assert audit["adam-regret"].rests_on == ("adam-lemma-10.4",)


def test_adams_regret_is_linear_with_or_without_projection(audit):
    parts = audit["adam-regret"].parts
    assert {part.name for part in parts} == {"projected", "unprojected"}
    assert all(part.result.verdict.fails for part in parts)
    assert bk.claim("adam-regret").verify(bound="T", set={"T": "30:30000"}).verdict.holds


def test_adams_hypothesis_is_enforced():
    with pytest.raises(bk.BoundkitError, match="hypothesis"):
        bk.claim("adam-regret").verify(set={"beta_1": 0.9})


def test_the_counterexamples_are_rechecked_without_floats(audit):
    assert "interval arithmetic" in str(audit["adam-lemma-10.4"])
    assert "exact arithmetic" in str(audit["bloom-filter"])


@pytest.mark.parametrize(
    ("id", "sharp"),
    [
        ("khintchine", 2**0.5),
        ("hoffman-wielandt", 1),
        ("gradient-descent", 1),
        ("subgradient", 1),
        ("nesterov", 1),
        ("berry-esseen", (3 + 10**0.5) / (6 * (2 * 3.141593) ** 0.5)),  # Esseen's lower bound
    ],
)
def test_the_checks_come_close_to_the_sharp_constant(audit, id, sharp):
    assert audit[id].constant == pytest.approx(sharp, rel=0.05)


@pytest.mark.parametrize(
    ("id", "too_good"),
    [
        ("hoeffding", "sqrt(log(2/delta)/(8*n))"),
        ("dkw", "sqrt(log(1/delta)/(2*n))"),
        ("berry-esseen", "rho/(sigma^3*n)"),
        ("gaussian-maximum", "sigma*n^0.5"),
        ("gordon", "sqrt(N)"),
        ("sample-covariance", "(d + log(1/delta))/n"),
        ("least-squares", "2*sigma^2*d/n"),
        ("lasso", "sigma^2*B/n"),
        ("james-stein", "(d - 2)*sigma^2"),
        ("gradient-descent", "L*R^2/(4*n*L*gamma + 3)"),
        ("subgradient", "M*R/sqrt(n + 2)"),
        ("nesterov", "L*R^2/(8*(k + 1)^2)"),
        ("sparse-vector-repaired", "epsilon/c"),
    ],
)
def test_a_bound_that_is_too_good_fails(id, too_good):
    assert bk.claim(id).verify(bound=too_good, budget="quick").verdict.fails


@pytest.mark.parametrize(("id", "too_good"), [("ucb1", "(K - 1)/Delta"), ("exp3", "sqrt(T)")])
def test_a_regret_bound_that_is_too_good_fails(id, too_good):
    assert bk.claim(id).verify(bound=too_good, set={"T": 1000}, budget="quick").verdict.fails


def test_the_manual_lists_each_claim_with_its_verdict(audit):
    page = (Path(__file__).parents[2] / "docs" / "classics.md").read_text(encoding="utf-8")
    rows = [line.split("|") for line in page.splitlines() if line.startswith("| `")]
    listed = {row[1].strip(" `"): row[4].strip(" *") for row in rows}
    assert listed == {result.id: str(result.verdict) for result in audit.results}
