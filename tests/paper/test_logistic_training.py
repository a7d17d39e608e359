"""The logistic procedures, against routes that share no code with them."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize

import boundkit as bk
from boundkit.proofs.adaptrep.balls import into_ball
from boundkit.proofs.adaptrep.logistic import lemma_f_2, lemma_f_3
from boundkit.proofs.adaptrep.logistic.inputs import Cube, Gaussian
from boundkit.proofs.adaptrep.logistic.reach import Reach
from boundkit.proofs.adaptrep.logistic.tasks import draw_truth, draw_twins
from boundkit.proofs.adaptrep.logistic.training import prescribed, train_source, train_target

FAMILIES = pytest.mark.parametrize(
    "inputs", [Cube(3, 2), Cube(3, 2, 1.5), Gaussian(3, 2)], ids=repr
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def some_truth(rng, **changes):
    return draw_truth(
        **{"d": 3, "k": 2, "T": 6, "r": 1, "delta_0": 0.2, "trials": 1} | changes, rng=rng
    )


@FAMILIES
def test_a_large_sample_has_the_population_risk_and_gradient(inputs, rng):
    task, theta = rng.normal(size=(2, 3))
    sample = inputs.sample(task, 200_000, rng)
    slope = approx_fprime(theta, lambda point: inputs.excess_risk(point, task))
    assert inputs.moment(theta) - inputs.moment(task) == pytest.approx(slope, abs=1e-6)
    assert sample.gradient(theta) == pytest.approx(slope, abs=5e-3)
    risk = inputs.excess_risk(theta, task)
    assert sample.loss(theta) - sample.loss(task) == pytest.approx(risk, abs=5e-3)


@FAMILIES
def test_the_curvature_bounds_the_risk_from_below(inputs, rng):
    white = into_ball(rng.normal(size=(2, 2000, 3)) * 3, 2)
    risk = inputs.excess_risk(*(white / np.sqrt(inputs.spectrum)))
    assert np.min(risk / np.square(white[0] - white[1]).sum(axis=-1)) > inputs.curvature(2) > 0.002


@pytest.mark.parametrize("aligned", [False, True])
def test_tasks_meet_the_assumptions(aligned, rng):
    truth = some_truth(rng, r=2, c=0.3, aligned=aligned, delta_0=0)
    assert bk.estimators.task_diversity(truth.representation[0].T @ truth.tasks[0].T) == (
        pytest.approx(0.3 * 2**2)
    )
    shifted = some_truth(np.random.default_rng(0), r=2, c=0.3, aligned=aligned)
    offsets, lengths = (
        np.linalg.norm(v, axis=-1) for v in (shifted.tasks - truth.tasks, truth.tasks)
    )
    assert np.all(offsets <= 0.2 * lengths + 1e-12)


def test_both_twins_explain_the_same_tasks(rng):
    twins = draw_twins(r=3, delta_0=0.5, trials=20, rng=rng)
    spans = twins.representation[..., 0]
    assert np.unique(spans.round(12), axis=0).tolist() == [[0.6, 0.8], [1, 0]]
    assert np.linalg.norm(twins.tasks[:, 0] / 3 - spans, axis=-1) == pytest.approx(0.5)


@pytest.mark.parametrize(("inputs", "n"), [(Gaussian(3, 2), 200), (Cube(3, 2), 10**8)])
def test_source_training_is_feasible_and_fits_as_well_as_the_truth(inputs, n, rng):
    """That is all that the proof of Lemma D.1 asks of the minimiser."""
    truth = some_truth(rng, trials=10, delta_0=0.01)
    samples = inputs.sample(truth.tasks, n, rng)
    span, fitted = train_source(samples, k=2, n=n, r=1, delta_0=0.01)
    assert np.allclose(span.mT @ span, np.eye(2))
    assert np.allclose(Reach(span, 1, 0.01).project(fitted), fitted, rtol=0, atol=1e-12)
    assert np.all(samples.loss(fitted).sum(axis=1) <= samples.loss(truth.tasks).sum(axis=1))


def test_target_training_is_projected_gradient_descent_on_the_papers_parameters(rng):
    inputs, truth = Gaussian(3, 2), some_truth(rng)
    span, samples = truth.representation, inputs.sample(4 * truth.draw_targets(1, rng), 60, rng)
    plan = prescribed(inputs, r=1, delta_0=0.2, delta=0.3, n_T=60)

    def predictor(u):
        B = np.hstack([span[0], span[0]]) + u[:12].reshape(3, 4)
        return plan.beta * B @ (np.array([1, 1, -1, -1]) / np.sqrt(2) + u[12:])

    u = np.zeros(16)
    for _ in range(plan.steps):
        u -= (
            plan.step / plan.beta**2 * approx_fprime(u, lambda v: samples.loss(predictor(v)).item())
        )
        u[:12] *= min(1, 0.2 / plan.beta / np.linalg.norm(u[:12]))
        u[12:] *= min(1, np.sqrt(2) / plan.beta / np.linalg.norm(u[12:]))
    *_, last = train_target(samples, span, plan)
    assert last.ravel() == pytest.approx(predictor(u), abs=1e-5)


@pytest.mark.parametrize("n_T", [10**3, 2 * 10**4])
def test_longer_steps_end_where_the_prescribed_ones_do(n_T, rng):
    inputs, truth = Cube(3, 2), some_truth(rng)
    targets = truth.draw_targets(8, rng)
    samples = inputs.sample(targets, n_T, rng)
    plan = prescribed(inputs, r=1, delta_0=0.2, delta=0.25, n_T=n_T)
    assert plan.shortened().steps < plan.steps
    risks = [
        inputs.excess_risk(list(train_target(samples, truth.representation, p))[-1], targets).mean()
        for p in (plan, plan.shortened())
    ]
    assert risks[1] == pytest.approx(risks[0], rel=0.02)


@FAMILIES
def test_the_best_risk_is_bracketed_tightly(inputs, rng):
    span, task = some_truth(rng).representation, np.array([1.0, -1.5, 0.7])
    found = minimize(
        lambda u: inputs.excess_risk(span[0] @ u[:2] + u[2:], task),
        np.zeros(5),
        constraints={"type": "ineq", "fun": lambda u: [1 - u[:2] @ u[:2], 0.09 - u[2:] @ u[2:]]},
        tol=1e-12,
    )
    bracket = Reach(span, 1, 0.3).best_risk(inputs, task[None, None])
    assert np.ravel(bracket) == pytest.approx(found.fun, rel=1e-5)


def test_the_target_supremum_is_what_ascent_on_the_parameters_reaches(rng):
    X, head, delta_0, beta = rng.normal(size=(10, 3)), 1.5, 0.7, 2.0
    functions = bk.estimators.ParametricClass(
        predict=lambda u: beta * X @ (np.eye(3, 1) + u[:6].reshape(3, 2)) @ np.add([1, -1], u[6:]),
        start=lambda rng: rng.normal(size=8),
        project=lambda u: np.r_[into_ball(u[:6], delta_0 / beta), into_ball(u[6:], head / beta)],
        steps=200,
    )
    climbed, exact = (
        bk.estimators.rademacher_complexity(described, n=10, draws=4, rng=0).value
        for described in (
            functions,
            lambda signs: lemma_f_3.supremum(signs[None] @ X / 10, 1, head, delta_0, beta),
        )
    )
    assert climbed == pytest.approx(exact, rel=1e-3)


def test_the_source_supremum_lies_between_its_two_bounds():
    means = Gaussian(2, 3).signed_means(100, 5, np.random.default_rng(1))
    angles = np.linspace(0, np.pi, 2000)
    best = np.abs(means @ [np.cos(angles), np.sin(angles)]).mean(axis=0).max()
    exact = 2 * (best + 0.5 * np.linalg.norm(means, axis=1).mean())
    found = lemma_f_2.source_complexity(100, 5, 2, 1, 2, 0.5, 3, rng=np.random.default_rng(1))
    assert 0.95 * exact < found["lower bound"] <= exact * (1 + 1e-6) < found["value"] < 1.3 * exact
