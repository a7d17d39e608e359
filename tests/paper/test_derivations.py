import numpy as np
import pytest

import boundkit as bk
from boundkit.proofs.adaptrep.linear import derivations as linear
from boundkit.proofs.adaptrep.logistic import derivations as logistic
from boundkit.proofs.adaptrep.neural import derivations as neural


def step(claim_id, name):
    return bk.claim(claim_id).verify(experiment=name).parts[0].result


def redone(claim_id, name, *, formula=None, without=""):
    """A bundled step again, from another formula or with one condition fewer."""
    check = bk.claim(claim_id).checks[name]
    assume = [each for each in check.assume if str(each) != without]
    assert len(assume) == len(check.assume) - bool(without)
    claim = bk.Claim("again", at_most=check.target)
    claim.derivation(name, formula or check.combined, assume=assume, up_to_logs=check.up_to_logs)
    return claim.verify(experiment=name).parts[0].result


@pytest.mark.parametrize(
    ("claim_id", "name"),
    [
        ("theorem-3.1", "branch-1"),
        ("theorem-3.1", "branch-2"),
        ("theorem-3.1", "branch-3"),
        ("theorem-3.1-repaired", "branch-2"),
        ("theorem-F.1", "from-theorem-4.1"),
        ("theorem-F.1-repaired", "from-theorem-4.1"),
    ],
)
def test_the_rate_follows_from_the_statements_that_the_claim_cites(claim_id, name):
    claim = bk.claim(claim_id)
    assert step(claim_id, name).verdict == "proved"
    assert set(claim.checks[name].uses) <= set(claim.uses)


@pytest.mark.parametrize(
    ("claim_id", "name"),
    [("corollary-C.1", "from-theorem-3.1"), ("theorem-5.1", "from-theorem-4.1")],
)
def test_the_rate_follows_only_up_to_logs(claim_id, name):
    plain = step(claim_id, name)
    assert (plain.verdict, plain.holds_up_to_logs) == ("refuted", True)
    assert step(claim_id, f"{name}-up-to-logs").verdict == "proved"
    ratios = []
    for t in (1e10, 1e60):
        point = {symbol: bk.rate(value)(t=t) for symbol, value in plain.curve.values.items()}
        ratios.append(plain.left(**point) / plain.right(**point))
    assert 1.5 < ratios[1] / ratios[0] < 10


def test_theorem_f_1_drops_terms_that_matter_for_small_logits():
    assert step("theorem-F.1", "from-theorem-4.1-small-logits").verdict == "refuted"


@pytest.mark.parametrize(
    ("claim_id", "name", "formula"),
    [
        ("theorem-3.1", "branch-1", linear.case_rate(1, linear.MISSED_REPAIRED)),
        ("theorem-F.1", "from-theorem-4.1", logistic.from_lemmas(logistic.REPAIRED)),
        (
            "theorem-5.1",
            "from-theorem-4.1-up-to-logs",
            neural.from_lemmas().substitute({"nu": "1/k"}),
        ),
    ],
)
def test_a_weaker_lemma_does_not_give_the_printed_rate(claim_id, name, formula):
    assert redone(claim_id, name, formula=formula).verdict == "refuted"


def test_theorem_5_1_needs_enough_steps():
    result = redone("theorem-5.1", "from-theorem-4.1-up-to-logs", without="T_PGD >= n_T")
    assert result.verdict == "refuted"


def test_the_bounds_taken_from_lemmas_b_4_and_b_8_are_those_that_they_test(sides_of):
    truth = {"d": 2, "k": 1, "Sigma": np.diag([4, 0.25]), "B_star": [[1], [0]], "B_0": [[0], [1]]}
    # B_0 misses all of Σ^{1/2} B*, whose squared length is 4.
    _, right = sides_of("lemma-B.4", "unadapted", **truth, T=1, w_star=[[3]], r=[[0, 0]])
    assert right == pytest.approx(bk.rate(linear.MISSED)(k=1, err_S=36))
    target = {"delta_0": 0.1, "w_star": [0.7], "r": [0, 0]}
    _, right = sides_of("lemma-B.8-repaired", "population-residual-radius", **truth, **target)
    values = {"delta_0": 0.1, "w_norm": 0.7, "kappa": 16, "lambda_min": 0.25, "M_squared": 4}
    assert right == pytest.approx(bk.rate(linear.RESIDUAL_RADIUS)(**values))


@pytest.mark.parametrize(
    ("side", "verdicts"),
    [
        ("at_most", ["proved", "refuted"]),
        ("at_least", ["refuted", "proved"]),
        ("of_order", ["refuted", "refuted"]),
    ],
)
def test_a_step_goes_in_its_statements_direction(side, verdicts):
    claim = bk.Claim("mine", hypotheses=["m >= 1"], **{side: "1/m"})
    claim.derivation("smaller", "1/m^2", where={"m": "n*T"})
    claim.derivation("larger", "1/sqrt(m)", where={"m": "n*T"})
    assert [claim.verify(experiment=name).verdict for name in claim.checks] == verdicts


def test_a_proved_step_is_not_shown_as_a_proved_claim(cli):
    shown = cli("verify", "theorem-3.1", "--experiment", "branch-3").stdout
    assert "not the claim itself" in " ".join(shown.split()) and "misspelt" not in shown
