"""An identity with Python sides, an edge case, and long runs of descent."""

import numpy as np

import boundkit as bk


def test_the_best_relu_fit_is_linear_and_not_a_millionth_off():
    bk.testing.assert_property("lemma-G.2", examples=20)
    check = bk.claim("lemma-G.2").checks["best-weights"]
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
