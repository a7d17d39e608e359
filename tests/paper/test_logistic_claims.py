"""Section F's statements, and wrong variants of them that their experiments must catch."""

import math

import numpy as np
import pytest

import boundkit as bk
from boundkit.proofs.adaptrep.logistic.inputs import Gaussian
from boundkit.proofs.adaptrep.logistic.lemma_f_2 import top_squared_singular_values
from boundkit.proofs.adaptrep.logistic.reach import Reach, target_reach
from boundkit.proofs.adaptrep.logistic.tasks import Truth
from boundkit.proofs.adaptrep.logistic.trials import aligned

SMALL = {"T": 16, "d": 16, "k": 2, "kappa": 2}


@pytest.mark.parametrize(
    ("claim", "experiment", "settings", "verdict"),
    [
        ("lemma-F.1", None, {}, "refuted"),
        ("lemma-F.1-repaired", None, {}, "consistent"),
        ("lemma-F.2", "bounded-r", {"d": 16, "k": 2, "kappa": 2}, "consistent"),
        ("lemma-F.2", "isotropic", {}, "consistent"),
        ("lemma-F.2", "growing-r", {"d": "16:256"}, "violated"),
        ("lemma-F.2-repaired", "growing-r", {}, "consistent"),
        ("lemma-F.3", None, {}, "consistent"),
        ("theorem-F.1", "aligned", {}, "violated"),
        ("theorem-F.1", "sought-tasks", {}, "violated"),
        ("theorem-F.1", "random", {}, "consistent"),
        ("theorem-F.1", "gaussian", {"n": "32:512"}, "consistent"),
        ("theorem-F.1-repaired", "aligned", {"delta_0": 0.5}, "consistent"),
    ],
)
def test_verdict(claim, experiment, settings, verdict):
    result = bk.claim(claim).verify(budget="quick", experiment=experiment, set=settings)
    assert result.verdict == verdict


@pytest.mark.parametrize(
    ("claim", "experiment", "bound", "settings"),
    [
        ("lemma-F.1-repaired", "hidden-span", "src/(4*c*q) + r^2*delta_0^3", {}),
        (
            "lemma-F.1-repaired",
            "tilted-span",
            "src/(4*q) + r^2*delta_0^2",
            {"k": 1, "kappa": 1, "r": 0.3},
        ),
        ("lemma-F.2", "bounded-r", "r*sqrt(k*d/(n_S*T))", SMALL | {"T": "4:1024"}),
        ("lemma-F.2-repaired", "any-r", "r*delta_0*sqrt(tr_Sigma/n_S)", SMALL),
        ("lemma-F.3", "weights", "r*sqrt(k/n_T) + delta_0*sqrt(tr_Sigma/n_T)", {}),
        ("theorem-F.1-repaired", "aligned", "delta_0^3", {"n": 10**16}),
        ("theorem-F.1-repaired", "random", "1/n^(3/2)", {"delta_0": 0.1}),
    ],
)
def test_a_rate_that_is_too_good_is_caught(claim, experiment, bound, settings):
    result = bk.claim(claim).verify(
        budget="quick", experiment=experiment, bound=bound, set=settings
    )
    assert result.verdict == "violated"


@pytest.mark.parametrize(("m", "n", "k"), [(3, 5, 4), (200, 60, 2), (100, 100, 1)])
def test_a_corner_of_the_bidiagonal_form_has_the_top_of_the_spectrum(m, n, k):
    rng = np.random.default_rng(0)
    corner = np.mean([top_squared_singular_values(m, n, k, rng).sum() for _ in range(500)])
    dense = np.linalg.svdvals(rng.standard_normal((200, m, n)))[:, :k] ** 2
    assert corner == pytest.approx(dense.sum(axis=1).mean(), rel=0.05)


@pytest.mark.parametrize("r", [1, 3])
def test_the_risk_on_twins_stays_at_a_floor_that_no_descent_could_pass(r):
    measured = aligned(10**12, 10**12, r, 0.5, 0.25, trials=5, rng=np.random.default_rng(0))
    assert np.all(measured["value"] >= measured["floor"])
    assert measured["floor"].mean() > max(0.9 * measured["value"].mean(), 1e-5)


def test_without_offsets_the_same_procedure_has_no_floor():
    measured = aligned(10**12, 10**12, 1, 0, 0.25, trials=5, rng=np.random.default_rng(0))
    assert measured["value"].max() < 1e-10


def twin_risks(B_0, *, r, beta, count):
    """By quadrature: src(B₀) from above and tgt(B₀) from below, for the tasks ±r(1, 1/2)."""
    truth = Truth(np.eye(2, 1)[None], r * np.array([[[1, 0.5], [-1, -0.5]]]), r, 0.5)
    span, targets = np.reshape(B_0, (1, 2, 1)), truth.draw_targets(count, np.random.default_rng(0))
    reach = target_reach(span, r=r, delta_0=0.5, kappa=1, beta=beta)
    source = Reach(span, r, r * 0.5).best_risk(Gaussian(2), truth.tasks)[1]
    return source.item(), reach.best_risk(Gaussian(2), targets)[0].item()


@pytest.mark.parametrize(("angle", "r", "beta"), [(0.9, 1, 10), (0.7, 2, 2), (1.5, 1, 100)])
def test_the_closed_forms_of_the_search_bound_the_true_risks(angle, r, beta):
    B_0 = np.array([math.cos(angle), math.sin(angle)])
    source, target = twin_risks(B_0, r=r, beta=beta, count=1000)
    check = bk.claim("lemma-F.1").checks["two-tasks"]
    left, right = check.statement.written.split(r"\lesssim")
    values = {"r": r, r"\beta": beta, r"\delta_0": 0.5, r"\Delta_1": 0, r"\Delta_2": 0.5}
    given = [f"{name} = {x}" for name, x in (values | {"b_1": B_0[0], "b_2": B_0[1]}).items()]
    given += [premise for premise in check.given if premise[:4] in ("w = ", "g = ", "q = ", "m = ")]
    least = source * math.exp(r + 0.5) - 1e-20
    chain = rf"0 < {left} < {target:.30f}, \quad {least:.30f} \le {right}"
    assert bk.lemma(chain, given=given, budget="quick").verdict.holds


def test_the_known_witness_of_lemma_f_1_has_the_known_target_risk():
    source, target = twin_risks([0.6, 0.8], r=1, beta=10, count=10_000)
    assert source < 1e-20
    assert target == pytest.approx(4.6e-4, rel=0.15)


def test_the_logistic_bounds_match_a_transcription():
    r, delta_0, delta, rho, kappa, lambda_max, tr_Sigma, c, q = (
        1.2,
        0.3,
        0.1,
        1.1,
        5,
        2,
        9,
        0.6,
        0.04,
    )
    k, d, T, n_S, n_T = 3, 11, 17, 500, 200
    values = dict(locals())
    target = (r * math.sqrt(kappa * lambda_max * k) + delta_0 * math.sqrt(tr_Sigma)) / n_T**0.5
    span = r * math.sqrt(lambda_max * k * (1 + d * math.log(n_S) / T) / n_S)
    offsets = delta_0 * math.sqrt(tr_Sigma / n_S)
    factor = math.exp(rho**3 * (r + delta_0) * math.sqrt(lambda_max))
    printed, repaired = bk.claim("theorem-F.1").rate, bk.claim("theorem-F.1-repaired").rate

    assert printed(**values) == pytest.approx((target + factor * (span + offsets)) / delta)
    assert repaired(**values) == pytest.approx(
        (target + n_T**-0.5 + (span + r * offsets) / (c * q)) / delta
        + lambda_max * (r * delta_0) ** 2 / c
    )
    assert printed.latex().startswith(r"\frac{1}{\delta}")
    assert r"\sqrt{\frac{k T + k d \log n_S}{n_S T}}" in printed.latex()
