"""The limits that reach large sizes in Theorem F.1, against both stages on logistic samples."""

import math

import numpy as np
import pytest

import boundkit as bk
from boundkit.proofs.adaptrep.logistic import small_logits
from boundkit.proofs.adaptrep.logistic.inputs import Cube
from boundkit.proofs.adaptrep.logistic.reach import Reach
from boundkit.proofs.adaptrep.logistic.tasks import Truth, draw_collinear, draw_truth
from boundkit.proofs.adaptrep.logistic.training import train_source
from boundkit.proofs.adaptrep.logistic.trials import fine_tuned, random_tasks


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def least_risk(inputs, truth, span, rng):
    """On the span alone, with a head of any length."""
    return Reach(span, 1e3, 0).best_risk(inputs, truth.draw_targets(200, rng))[1].mean()


@pytest.mark.parametrize(
    ("n_T", "d", "k", "r", "delta_0"),
    [(10**4, 6, 3, 0.1, 0), (10**4, 6, 1, 1e-3, 0.15), (10**9, 2, 1, 0.02, 0)],
)
def test_the_folded_target_stage_has_the_risk_of_the_full_one(n_T, d, k, r, delta_0, rng):
    radii = {"r": r, "delta_0": delta_0}
    truth = draw_truth(d=d, k=k, T=k, trials=100, rng=rng, **radii)
    span, targets = truth.representation, truth.draw_targets(8, rng)
    full, _ = fine_tuned(Cube(d), span, targets, n_T=n_T, delta=0.5, rng=rng, **radii)
    folded = small_logits.from_the_true_span(n_T, d, k, r, delta_0, 0.5, 1, trials=200, rng=rng)
    assert folded.mean() == pytest.approx(full.mean(), rel=0.12)


def test_as_many_tasks_as_columns_are_spanned_by_their_fits(rng):
    n, d, k, r = 10**5, 7, 3, 0.015
    truth = draw_truth(d=d, k=k, T=k, r=r, delta_0=0, trials=100, rng=rng)
    span, _ = train_source(Cube(d).sample(truth.tasks, n, rng), k=k, n=n, r=r, delta_0=0)
    folded = small_logits.a_task_a_column(n, d, k, r, 1, trials=1000, rng=rng)
    assert folded.mean() == pytest.approx(least_risk(Cube(d), truth, span, rng), rel=0.1)


@pytest.mark.parametrize(("r", "is_lost"), [(0.01, True), (0.2, False)])
def test_many_tasks_lose_a_weak_span_to_a_strong_rival_only_if_their_signal_is_faint(
    r, is_lost, rng
):
    n, inputs = 10**4, Cube(2, kappa=2)
    truth = Truth(np.array([[[0.0], [1]]]), np.tile([0, r], (1, 4000, 1)), r, 0)
    span, _ = train_source(inputs.sample(truth.tasks, n, rng), k=1, n=n, r=r, delta_0=0, kappa=2)
    limit = small_logits.unlimited_tasks(n, 2, 1, r, 0, 1, 2, 1, weak_span=True)
    whole = r**2 / 48
    assert limit / whole == pytest.approx(float(is_lost), abs=0.02)
    assert least_risk(inputs, truth, span, rng) / whole == pytest.approx(float(is_lost), abs=0.2)


def test_offsets_that_fit_noise_turn_the_span_toward_a_weak_rival(rng):
    """By brute force on the quadratic loss, over feasible weights and offsets."""
    d, n, c, delta_0, kappa = 400, 10**6, 0.25, 0.1, 4
    r, spectrum = kappa * delta_0 * math.sqrt(d / n), np.append(np.ones(d - 1), 1 / kappa)
    fits = 2 * rng.standard_normal((1000, d)) / np.sqrt(n * spectrum)
    fits[:, 0] += r * math.sqrt(c)

    def loss(angle):
        span = np.zeros(d)
        span[[0, -1]] = math.cos(angle), math.sin(angle)
        losses = []
        for weight in np.linspace(0.6 * r, r, 9):
            slopes = (fits - weight * span) * spectrum
            offsets = delta_0 * weight * slopes / np.linalg.norm(slopes, axis=1, keepdims=True)
            losses.append(np.square(fits - weight * span - offsets) @ spectrum)
        return np.min(losses, axis=0).mean()

    angle = min(np.radians([0, 15, 30, 40, 44, 48, 52, 56, 60, 75]), key=loss)
    missed = math.sin(angle) ** 2 / (kappa * math.cos(angle) ** 2 + math.sin(angle) ** 2)
    limit = small_logits.unlimited_tasks(n, d, 1, r, delta_0, c, kappa, 1, weak_span=False)
    assert missed > 0.1
    assert limit == pytest.approx(r**2 * missed / 24, rel=0.3)
    assert small_logits.unlimited_tasks(n, d, 1, r, 0, c, kappa, 1, weak_span=False) < limit / 2


def test_collinear_tasks_meet_the_assumptions_and_their_plane_is_learned(rng):
    r, delta_0, c = 0.1, 0.01, 0.02
    truth = draw_collinear(r=r, delta_0=delta_0, c=c, trials=1)
    weights = r * np.array([[1, 1], [1, -1]]) * np.sqrt([1 - c / 2, c / 2])
    assert np.linalg.svdvals(weights)[-1] ** 2 == pytest.approx(c * r**2)
    offsets = truth.tasks - weights @ truth.representation.mT
    assert np.linalg.norm(offsets, axis=-1) == pytest.approx(r * delta_0)
    n = 10**16
    span, _ = train_source(Cube(3).sample(truth.tasks, n, rng), k=2, n=n, r=r, delta_0=delta_0)
    assert np.abs(span[0, 2]).max() < 0.01 * truth.representation[0, 2, 1]


def test_a_direction_that_the_tasks_barely_use_is_still_learned(rng):
    sizes = {"n_S": 10**16, "n_T": 10**16, "T": 8, "d": 4, "k": 2, "r": 1, "delta_0": 0}
    risks = random_tasks(Cube, **sizes, kappa=1, delta=0.25, c=0.01, trials=10, rng=rng)
    assert risks.max() < 1e-12


def test_too_few_steps_violate_the_printed_rate_on_logistic_samples_too(rng):
    assert bk.claim("theorem-F.1").verify(budget="quick", experiment="few-steps").verdict.fails
    ratios = []
    for n in (10**6, 10**10):
        sizes = {"n_S": 10**18, "n_T": n, "T": 1, "d": 2, "k": 1, "r": 4 * n**-0.25, "delta_0": 0}
        sizes |= {"kappa": 1, "delta": 0.25, "lambda_max": 1, "rho": 1}
        risk = random_tasks(Cube, **sizes, trials=20, rng=rng).mean()
        ratios.append(risk / bk.claim("theorem-F.1").rate(**sizes, tr_Sigma=2))
    assert ratios[1] / ratios[0] == pytest.approx(10, rel=0.3)


@pytest.mark.parametrize(
    ("experiment", "bound"),
    [
        ("target-weights", "(r*sqrt(lambda_max) + 1)/sqrt(n_T)"),
        ("target-offsets", "(delta_0*sqrt(lambda_max) + 1)/sqrt(n_T)"),
        ("few-steps", "1/sqrt(delta*n_T)"),
        ("a-task-a-column", "r*sqrt(lambda_max*(k*T + d*log(n_S))/(n_S*T))"),
        ("strong-rivals", "r*sqrt(lambda_max*k*d*log(n_S)/(n_S*T))"),
        ("weak-rivals", "r*sqrt(lambda_max/n_S)/c + lambda_max*r^2*delta_0^2/c"),
        ("collinear-tasks", "lambda_max*r^2*delta_0^2/sqrt(c)"),
    ],
)
def test_each_term_of_the_repair_is_needed(experiment, bound):
    claim = bk.claim("theorem-F.1-repaired")
    assert claim.verify(budget="quick", experiment=experiment, bound=bound).verdict == "violated"
