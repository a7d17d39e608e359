"""Section E's statements, and wrong variants of them that their checks must catch."""

import math

import numpy as np
import pytest
import sympy
from hypothesis import given

import boundkit as bk
from boundkit.proofs.adaptrep.linear.model import unit_rows
from boundkit.proofs.adaptrep.neural import assumption_e_1, lemma_e_6, sharp_activations
from boundkit.proofs.adaptrep.neural.network import Network, features, into_source_set
from boundkit.proofs.adaptrep.neural.tasks import Samples, signed_shares
from boundkit.proofs.adaptrep.neural.training import (
    least_risk,
    proof_step,
    smooth_step,
    train_target,
)


@pytest.mark.parametrize(
    ("claim", "experiment", "constant"),
    [
        ("assumption-E.1-repaired", "rank", 1),
        ("assumption-E.1-repaired", "condition", 1e6),
    ],
)
def test_property(claim, experiment, constant):
    bk.testing.assert_property(claim, experiment=experiment, constant=constant, examples=20)


@given(bk.strategies.from_space(assumption_e_1.STARTS))
def test_no_start_meets_assumption_e_1_as_printed(case):
    count, rank = assumption_e_1.full_rank(case["A"])
    assert 2 * rank == count


@pytest.mark.parametrize(
    ("claim", "experiment", "kind", "recheck"),
    [("assumption-E.1", None, "firm", "exact"), ("lemma-E.3", "small-L", "edge", "interval")],
)
def test_a_failure_is_found_and_rechecked(claim, experiment, kind, recheck):
    result = bk.testing.assert_fails(claim, budget="quick", experiment=experiment)
    assert result.finding.kind == kind
    assert recheck in result.parts[0].result.recheck


def test_the_exact_count_of_distinct_features_is_their_rank():
    A = sympy.Matrix([[3, 4], [-2, 1]]) / 5
    count = assumption_e_1.distinct_features(A)
    assert count == assumption_e_1.full_rank(np.array(A, dtype=float)) == (12, 6)


def test_too_few_inputs_break_even_the_repaired_assumption():
    def sides(A):
        return A.size + len(A), np.linalg.matrix_rank(features(A, np.eye(A.shape[1])))

    bk.testing.assert_fails(sides, assumption_e_1.STARTS, constant=1, evaluations=100)


def test_the_known_witness_of_lemma_e_3(sides_of):
    still = {"Delta_star": [[0]], "Gamma_star": [[0]], "w_star": [0], "v_star": [0]}
    network = {"d": 1, "k": 1, "L": 0.01, "m": 1, "b": 1, "u": [[1]], "x": [1], "beta": 10}
    left, right = sides_of("lemma-E.3", "small-L", **network, **still, xi=1)
    assert left / right == pytest.approx(1 / (0.01 + 0.0177 / 10) ** 2, rel=1e-3)


def test_a_constant_that_is_too_small_is_refuted():
    check = bk.claim("assumption-E.1-repaired").checks["condition"]
    bk.testing.assert_fails(check.sides, check.over, constant=1000, evaluations=400)


@pytest.mark.parametrize(
    ("claim", "experiment", "settings"),
    [
        ("lemma-E.4", "tilted-start", {"beta": 10**4}),
        ("lemma-E.6", "climbed-supremum", {"T": 4, "d": 6, "beta": 10**8}),
        ("lemma-E.7", None, {}),
    ],
)
def test_a_measured_lemma_is_consistent(claim, experiment, settings):
    bk.testing.assert_holds(claim, budget="quick", experiment=experiment, set=settings)


@pytest.mark.parametrize(
    ("claim", "experiment", "bound", "settings"),
    [
        ("lemma-E.4", "tilted-start", "(L + mu)^2/beta^2", {"tilt": 1}),
        ("lemma-E.4", "linearised", "src/k", {}),
        ("lemma-E.6", "fixed-start", "(L + mu)*k/sqrt(n_S*T)", {"n_S": 1000, "k": 1, "m": 1}),
        ("lemma-E.6", "sharp-activation", "L*sqrt(k/n_S)", {"T": 1, "L": 1}),
        ("theorem-5.1", "many-bends", "L*(mu + L)/beta", {}),
        ("lemma-E.7", "sizes", "L*sqrt(k/n_T) + kappa/gamma", {"k": 1, "d": 16}),
        ("theorem-5.1", "small-samples", "kappa*k/n_T^2", {"n": "16:256", "k": 1}),
    ],
)
def test_a_rate_that_is_too_good_is_caught(claim, experiment, bound, settings):
    result = bk.claim(claim).verify(
        budget="quick", experiment=experiment, bound=bound, set=settings
    )
    assert result.verdict == "violated"


@pytest.mark.parametrize("bound", [[], ["--bound", "r_full"]])
def test_theorem_5_1_is_called_vacuous_on_small_samples(bound, cli):
    small = ["--experiment", "small-samples", "--set", "n=16:256", "--set", "k=1"]
    outcome = cli("verify", "theorem-5.1", "--budget", "quick", *small, *bound)
    assert outcome.stdout.startswith("theorem-5.1: CONSISTENT but VACUOUS")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [({"k": 5}, "need d ≥ k"), ({"n_S": 10}, "n_S >= n_T"), ({"step": "long"}, "'proof' or")],
)
def test_theorem_5_1_refuses_settings_that_it_cannot_measure(settings, complaint):
    with pytest.raises(bk.BoundkitError, match=complaint):
        bk.claim("theorem-5.1").verify(experiment="small-samples", set=settings)


def test_on_large_samples_the_risk_is_below_a_rate_that_beats_the_trivial_bound():
    claim = bk.claim("theorem-5.1")
    sizes = {"n_S": 10**8, "n_T": 10**8, "T": 4, "k": 1, "beta": 10**4, "kappa": 516}
    training = {"T_PGD": 3000, "d": 3, "gamma": 1e11, "s": 0.5, "step": "smooth"}
    measure = claim.checks["large-samples"].function
    measured = measure(**sizes, **training, trials=3, rng=np.random.default_rng(0))
    assert measured["value"].max() < 1e-6
    assert claim.rate(L=1, mu=0.77, **sizes) < measured["risk_0"].min()


def test_with_a_small_kappa_the_risk_comes_within_sight_of_the_rate():
    kappa = sharp_activations.balanced_condition(30)
    sizes = {"n_S": 10**16, "n_T": 10**7, "T": 4, "beta": 1e12, "kappa": kappa, "L": 1, "mu": 23.1}
    measured = sharp_activations.well_conditioned(
        **sizes, gamma=1e18, m=30, s=0.5, trials=20, rng=np.random.default_rng(0)
    )
    assert 0.03 < measured["value"].mean() / bk.claim("theorem-5.1").rate(k=1, **sizes) < 1


def test_a_random_start_in_the_place_of_source_training_violates_theorem_5_1(monkeypatch):
    def untrained(samples, A, **options):
        return unit_rows(np.random.default_rng(0).standard_normal(A.shape)), None

    monkeypatch.setattr(sharp_activations, "train_source", untrained)
    settings = {"T": 4, "L": 1, "beta": "sqrt(n_T)", "n_S": "n_T"}
    result = bk.claim("theorem-5.1").verify(budget="quick", experiment="every-term", set=settings)
    assert result.verdict == "violated"


@pytest.mark.parametrize("T", [1, 4, 100])
def test_the_sharp_activations_supremum_is_attained_by_a_real_network(T):
    m, trials, rng = 12, 400 // T + 16, np.random.default_rng(0)
    signs = signed_shares(10**8, (trials, T, m**2), rng)
    points = m * np.hstack([np.ones((m**2, 1)), np.eye(m**2)]) / math.sqrt(2)
    off = unit_rows(1.0 * (signs.sum(axis=1) < 0))
    A = np.hstack([np.zeros((trials, 1)), off])[:, None, None]
    gradient = Network(A, np.zeros((trials, T, 2, m**2 + 2)), 1e9, points).gradient(signs)
    outputs = Network(A, into_source_set(1e20 * gradient), 1e9, points).outputs / m
    normal = lemma_e_6.sharp_activation(10**8, T, 1, m, trials=4000, rng=rng)
    assert normal.mean() == pytest.approx(np.vecdot(signs, outputs).mean(), rel=0.05)


def test_many_bends_leave_what_no_line_fits_and_descent_gets_no_lower():
    k, m, rng = 6, 1e3, np.random.default_rng(0)
    neurons, points = sharp_activations.fan(m, k)
    adaptations = np.zeros((200, 1, 2 * k, 4))
    adaptations[..., :k, 2] = unit_rows(rng.standard_normal((200, 1, k)))
    beta = m / math.sqrt(k)
    population = Samples.population(points, Network(neurons, adaptations, beta, points).outputs)
    projected = sharp_activations.many_bends(k, m, 1, beta, trials=2000, rng=rng)["value"].mean()
    long = np.column_stack([np.ones(6 * k), points[: 6 * k, 2]])
    labels = population.labels[:, 0, : 6 * k].T / m
    assert projected == pytest.approx(np.linalg.lstsq(long, labels)[1].mean() / (12 * k), rel=0.1)
    tuning = {"gamma": 1e12, "kappa": 1e12, "steps": 50, "step": smooth_step(neurons, points)}
    path = train_target(population, neurons, **tuning)
    assert least_risk(path, population, 1 / m)["value"].mean() > projected


def test_the_network_bounds_match_a_transcription():
    L, mu, k, kappa, beta, gamma, s, nu_0, delta = 1.3, 0.7, 3, 50, 20, 4000, 0.5, 0.6, 0.1
    n_S, n_T, T, T_PGD = 900, 200, 14, 77
    values = dict(locals())
    N, root = n_S * T, math.sqrt
    short = L * (kappa * L * k / root(n_T) + (L + mu) * root(k) * (k / root(N) + 1 / beta))
    M_S, M_T = L * (root(8 * k) + 1 / beta), L * (root(8 * kappa * k) + kappa / gamma)
    a_S, a_T = 4 * M_S + 2 * s, 2 * (M_T + M_S + s)
    D, h = root(2 * kappa) / gamma, gamma * (mu + math.hypot(mu, L))
    G = math.hypot(2 * gamma * L * root(k), h * D)
    R_T = L * root(kappa * k / n_T) + kappa * (L + mu) / gamma
    R_S = L * root(k) / N**2 + (L + mu) / beta
    R_S += math.log(N) * ((L + mu) * k / root(N) + L * root(k / n_S))
    full = a_T * (2 * h * D**2 + 1.5 * D * G / root(T_PGD))
    full += 2 / delta * (a_T * R_T + 4 * a_S * R_S / nu_0)
    full += (16 / nu_0 + 18) * ((mu / 2 + L) / beta) ** 2
    claim = bk.claim("theorem-5.1")

    assert claim.rate(**values) == pytest.approx(short)
    assert claim.rates["r_full"](**values) == pytest.approx(full, rel=1e-12)
    assert proof_step(**values) == pytest.approx(gamma**2 * D / (a_T * G * root(T_PGD)))
    assert claim.rate.latex() == (
        r"\frac{\kappa L^2 k}{\sqrt{n_T}} + \frac{L (L + \mu) k^{3/2}}{\sqrt{n_S T}}"
        r" + \frac{L \sqrt{k} (\mu + L)}{\beta}"
    )
