"""The statements with Python sides that hold: as properties, and with their checks broken."""

import numpy as np
import pytest

import boundkit as bk

# Claim, search, and the least constant that is proved for it.
PROVED = [
    ("lemma-D.2", "gradient-size", 1),
    ("lemma-D.3", "optimisation-error", 1),
    ("lemma-H.1", "tangent-excess", 2),
    ("lemma-H.2", "gradient-size", 2),
    ("theorem-H.1", "worst-model", 1),
    ("proposition-I.1-repaired", "smallest-cover", 1),
]
KNOWN_SHARP = {"lemma-H.1", "lemma-H.2"}
IDENTITIES = [
    ("proposition-I.7", "risk"),
    ("lemma-G.2", "best-weights"),
]


@pytest.mark.parametrize(("claim", "search", "constant"), PROVED)
def test_an_inequality_holds_with_its_proved_constant(claim, search, constant):
    bk.testing.assert_property(claim, experiment=search, constant=constant, examples=20)


@pytest.mark.parametrize(("claim", "search"), IDENTITIES)
def test_an_identity_holds(claim, search):
    bk.testing.assert_property(claim, experiment=search, examples=20)


@pytest.mark.parametrize(("claim", "search", "constant"), PROVED)
def test_a_constant_that_is_too_small_is_refuted(claim, search, constant):
    check = bk.claim(claim).checks[search]
    cut = constant * (0.99 if claim in KNOWN_SHARP else 0.25)
    options = check.options | ({} if claim in KNOWN_SHARP else {"evaluations": 500})
    result = bk.testing.assert_fails(check.sides, check.over, constant=cut, **options)
    left, right = check.sides(**result.witness)
    assert cut * right < left <= constant * right * (1 + 1e-7)


@pytest.mark.parametrize(("claim", "search"), IDENTITIES)
def test_an_identity_that_is_off_by_a_millionth_is_refuted(claim, search):
    check = bk.claim(claim).checks[search]
    options = check.options | {"evaluations": 300}
    bk.testing.assert_fails(check.sides, check.over, constant=1 + 1e-6, **options)


def test_the_covering_bound_fails_only_as_an_edge_case():
    bk.testing.assert_holds("proposition-I.1", budget="quick")
    edge = bk.testing.assert_fails("proposition-I.1", experiment="huge-epsilon", budget="quick")
    assert edge.finding.kind == "edge"
    assert edge.witness["epsilon"] > 6 * np.sqrt(edge.witness["d_2"])
    assert "exact" in edge.parts[0].result.recheck


def test_long_descents_meet_their_rate_and_no_faster_one():
    nearly_linear = {"beta": 1e-8, "L": 1, "D": 1, "T_PGD": "2:1024"}
    options = {"experiment": "long-runs", "budget": "quick", "set": nearly_linear}
    bk.testing.assert_holds("theorem-H.1", **options)
    bk.testing.assert_fails("theorem-H.1", bound="alpha*D*L/T_PGD^1.5", **options)
