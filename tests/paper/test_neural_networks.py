"""The tanh networks and their training, against finite differences and the public estimators."""

import functools
import math

import mpmath
import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

import boundkit as bk
from boundkit.proofs.adaptrep.balls import into_ball, into_frobenius_ball
from boundkit.proofs.adaptrep.neural.complexities import source_supremum, target_supremum
from boundkit.proofs.adaptrep.neural.lemma_e_4 import LinearisedRisks
from boundkit.proofs.adaptrep.neural.network import Network, condition, features, into_source_set
from boundkit.proofs.adaptrep.neural.tasks import (
    Samples,
    Truth,
    input_points,
    signed_shares,
    true_start,
)
from boundkit.proofs.adaptrep.neural.training import (
    least_loss,
    smooth_step,
    train_source,
    train_target,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def weights_of(A, adaptation, scale):
    """(B, βw) as the paper writes them, with a column for each neuron."""
    B = np.vstack([A, A]) + adaptation[:, :-1] / scale
    return B.T, scale * np.repeat([1, -1], len(A)) + adaptation[:, -1]


def plain_outputs(A, adaptation, scale, points):
    B, w = weights_of(A, adaptation, scale)
    return np.tanh(points @ B) @ w


def differences(function, point, width=1e-6):
    steps = width * np.eye(point.size).reshape(-1, *point.shape)
    slopes = [(function(point + step) - function(point - step)) / (2 * width) for step in steps]
    return np.reshape(slopes, point.shape)


@pytest.mark.parametrize("scale", [1, 30])
def test_outputs_and_gradients_match_the_definition_and_its_differences(scale, rng):
    A, adaptation = rng.normal(size=(2, 1, 2, 3)), rng.normal(size=(2, 5, 4, 4))
    points, slopes = rng.normal(size=(7, 3)) / 2, rng.normal(size=(2, 5, 7))
    network = Network(A, adaptation, scale, points)
    a, u, e = A[1, 0], adaptation[1, 3], slopes[1, 3]

    assert network.outputs[1, 3] == pytest.approx(plain_outputs(a, u, scale, points))
    assert network.gradient(slopes)[1, 3] == pytest.approx(
        differences(lambda u: e @ plain_outputs(a, u, scale, points), u), abs=1e-6
    )
    assert network.start_gradient(slopes)[1, 3] == pytest.approx(
        differences(lambda a: e @ plain_outputs(a, u, scale, points), a), abs=1e-6
    )


def test_a_huge_scale_loses_no_digits_and_leaves_the_linearisation(rng):
    A, adaptation, points = true_start(3, 2), rng.normal(size=(4, 4)), input_points(3, 2)
    linear = features(A, points) @ adaptation.ravel()
    assert Network(A, adaptation, 1e15, points).outputs == pytest.approx(linear, abs=1e-13)
    assert not Network(A, 0 * adaptation, 1e15, points).outputs.any()


@pytest.mark.parametrize("shape", ["tanh", "sin"])
def test_the_premises_closed_forms_match_differences(shape, rng, sides_of):
    A, x = rng.normal(size=(1, 2)) / 2, rng.normal(size=2) / 2
    start = np.array([[*A[0], 1], [*A[0], -1]])
    theta = start + rng.normal(size=(2, 3)) / 3

    def output(theta):
        return theta[:, -1] @ (1.5 * getattr(np, shape)(2 * theta[:, :-1] @ x) / 2)

    def gradient(flat):
        return differences(output, flat.reshape(2, 3), 1e-4).ravel()

    move, grid = theta - start, np.linspace(-2, 2, 4001)
    hessian = approx_fprime(theta.ravel(), gradient, 1e-6)
    network = {"d": 2, "k": 1, "L": 1.5, "m": 2, "b": shape == "tanh", "u": A}
    moved = {"Delta": move[:1, :-1], "Gamma": move[1:, :-1], "w": move[0, 2:], "v": move[1, 2:]}
    true = {f"{name}_star": value for name, value in moved.items()}
    squared, _ = sides_of("lemma-E.3", "small-L", **network, **true, x=x, beta=1, xi=0)
    assert squared == pytest.approx(output(theta) ** 2)
    length, _ = sides_of("lemma-E.2", "feature-norm", **network, x=x)
    assert length == pytest.approx(np.linalg.norm(gradient(start)))
    left, right = sides_of("lemma-E.5", "hessian", **network, **moved, n=1, x=[x], gamma=1)
    assert left == pytest.approx(np.linalg.norm(hessian, 2) ** 2, rel=1e-3)
    mu = np.abs(np.diff(0.75 * getattr(np, shape)(2 * grid), 2)).max() / 1e-3**2
    assert right == pytest.approx((mu + 1.5) ** 2, rel=1e-4)


def test_the_condition_number_matches_quadrature():
    def moment(i, j):
        both = [mpmath.tanh, lambda x: x * mpmath.sech(x) ** 2]
        return float(mpmath.quad(lambda x: both[i](x) * both[j](x), [0, 1]))

    expected = np.linalg.cond([[moment(i, j) for j in (0, 1)] for i in (0, 1)])
    midpoints = (np.arange(1000)[:, None] + 0.5) / 1000
    assert condition(np.ones((1, 1)), midpoints) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("k", [1, 2, 3])
def test_tasks_are_feasible_and_diverse_and_targets_have_the_moments_of_their_law(k, rng):
    truth = Truth.draw(3, k, 1, rng)

    def moments(adaptations):
        z = np.einsum("tjd,ijd->ti", adaptations[0, ..., :-1], truth.directions[0])
        omega = np.hstack([adaptations[0, ..., -1], z])
        return omega.T @ omega / len(omega)

    fewest, targets = truth.source_tasks(3 * k), truth.draw_targets(rng)
    assert into_source_set(2 * fewest) == pytest.approx(fewest)
    assert np.linalg.eigvalsh(moments(fewest))[0] > 0.1 / k
    assert moments(targets) == pytest.approx(np.diag([1 / (2 * k)] * (2 * k) + [1 / k] * k))


def test_counts_have_the_law_of_a_sample_drawn_point_by_point(rng):
    truth = np.broadcast_to([0.0, 1, 2], (20_000, 3))
    samples = Samples.draw(np.eye(3), truth, 5, 0.5, rng)
    mean_labels = np.vecdot(samples.shares, samples.labels)
    assert mean_labels.mean() == pytest.approx(1, abs=0.01)
    assert mean_labels.var() == pytest.approx((2 / 3 + 0.25) / 5, rel=0.03)


def test_the_population_loss_is_the_public_estimator_s_excess_risk(rng):
    points, truth = input_points(3, 2), Truth.draw(3, 2, 1, rng)
    task, A, fit = truth.source_tasks(1), rng.normal(size=(2, 3)), rng.normal(size=(4, 4))
    population = Samples.population(points, truth.outputs(task, 5))
    expected = bk.estimators.network_excess_risk(
        weights_of(A, fit, 20), weights_of(true_start(3, 2), task[0, 0], 5), points
    )
    risk = population.loss(Network(A, fit, 20, points).outputs)
    assert risk.item() == pytest.approx(expected.value)


def test_source_training_finds_the_true_start_from_a_random_one(rng):
    points, truth = input_points(3, 1), Truth.draw(3, 1, 4, rng)
    outputs = truth.outputs(truth.source_tasks(4), 10**4)
    samples = Samples.draw(points, outputs, 10**10, 0.5, rng)
    guess = into_ball(rng.normal(size=(4, 1, 1, 3)), 1)
    A, adaptation = train_source(samples, guess, beta=10**4, tolerance=1e-13)

    assert np.abs(A[:, 0, 0]) == pytest.approx(np.tile([1, 0, 0], (4, 1)), abs=5e-3)
    assert into_source_set(adaptation) == pytest.approx(adaptation)
    assert samples.loss(Network(A, adaptation, 10**4, points).outputs).mean() < 1e-8


def test_target_descent_and_the_accelerated_fit_reach_the_constrained_minimum(rng):
    points, A = input_points(3, 1), true_start(3, 1)[None, None]
    samples = Samples.population(points, rng.normal(size=(1, 1, len(points))))
    kappa, gamma = 0.5, 1e9  # the radius, 1, binds, and the problem is convex
    expected = minimize(
        lambda u: samples.loss(features(A, points) @ u).item(),
        np.zeros(8),
        constraints={"type": "ineq", "fun": lambda u: 1 - u @ u},
        tol=1e-12,
    ).fun
    step, project = smooth_step(A, points), functools.partial(into_frobenius_ball, radius=1)
    first, *_, last = train_target(samples, A, gamma=gamma, kappa=kappa, steps=3000, step=step)

    assert not first.any()
    assert samples.loss(last).item() == pytest.approx(expected, rel=1e-4)
    assert least_loss(samples, A, gamma, project, tolerance=0).item() == pytest.approx(
        expected, rel=1e-4
    )


def test_the_target_supremum_is_the_norm_of_the_signed_features_at_a_large_scale(rng):
    points, A = input_points(3, 2), true_start(3, 2)
    signs = signed_shares(50, (6, 1, len(points)), rng)
    expected = math.sqrt(2 * 7) * np.linalg.norm(signs[:, 0] @ features(A, points), axis=-1)
    assert target_supremum(signs, A, 1e12, 7, points) == pytest.approx(expected)


def test_the_source_supremum_matches_the_public_estimator_s_climb(rng):
    points, T, beta = input_points(2, 1), 2, 3

    def split(theta):
        return theta[None, :2], theta[2:].reshape(T, 2, 3)

    def project(theta):
        A, adaptation = split(theta)
        return np.concatenate([into_ball(A, 1).ravel(), into_source_set(adaptation).ravel()])

    def ours(signs):
        starts = into_ball(rng.normal(size=(1, 1, 1, 2)), 1)
        return source_supremum(signs[None] / len(points), starts, beta, points).item()

    networks = bk.estimators.ParametricClass(
        predict=lambda theta: Network(*split(theta), beta, points).outputs,
        start=lambda rng: rng.normal(size=2 + 6 * T),
        project=project,
        restarts=2,
        steps=30,
    )
    climbed = bk.estimators.rademacher_complexity(networks, draws=8, rng=0)
    found = bk.estimators.rademacher_complexity(ours, n=(T, len(points)), draws=8, rng=0)
    assert found.value == pytest.approx(climbed.value, rel=0.1)


@pytest.mark.parametrize(("T", "least", "most"), [(4, 0.999, 1.001), (3, 0.39, 0.9), (1, 0, 0.05)])
def test_the_diversity_frontier_of_the_linearised_networks_follows_the_tasks(T, least, most, rng):
    risks = LinearisedRisks(Truth.draw(2, 1, 1, rng), T)
    frontier = bk.estimators.diversity_frontier(
        risks.source,
        risks.target,
        true_start(2, 1),
        project=lambda A: A / np.linalg.norm(A),
        restarts=1,
        rng=0,
    )
    assert least <= frontier.nu() <= most
