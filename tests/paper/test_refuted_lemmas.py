"""Lemmas B.4, B.8 and G.4 and Corollary E.1: the search, and witnesses worked out on paper."""

import re

import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import minimize

import boundkit as bk
from boundkit.proofs.adaptrep.relu.adapted_error import adapted_error

E_1, E_2 = np.eye(2)[:, :1], np.eye(2)[:, 1:]


def sides(claim, check):
    return bk.claim(claim).checks[check].sides


def values(space):
    return bk.strategies.from_space(space)


@pytest.mark.parametrize(
    ("claim", "check"),
    [
        ("lemma-B.4", "unadapted"),
        ("lemma-B.8", "b"),
        ("corollary-E.1", "any-constant"),
        ("lemma-G.4", "every-task"),
    ],
)
def test_the_search_refutes_it_unaided_and_without_floats(claim, check):
    (part,) = bk.testing.assert_fails(claim, experiment=check, budget="quick", rng=1).parts
    assert re.search("(exact|interval) arithmetic", part.result.recheck)


@pytest.mark.parametrize("claim", ["lemma-B.4", "lemma-B.8", "corollary-E.1", "lemma-G.4"])
def test_the_repair_holds(claim):
    bk.testing.assert_property(f"{claim}-repaired", examples=25)


def test_b_4_the_witness_fails_the_lemma_as_the_paper_prints_it():
    found = bk.claim("lemma-B.4").verify(experiment="unadapted", budget="quick").witness
    Sigma, B_star, B_0, W, r = (
        np.array(found[n]) for n in ("Sigma", "B_star", "B_0", "w_star", "r")
    )
    root = np.linalg.cholesky(Sigma).T
    residuals = r.T - B_star @ np.linalg.lstsq(root @ B_star, root @ r.T)[0]

    def missed(columns):
        span = np.linalg.qr(root @ B_0)[0]
        return np.sum((root @ columns - span @ (span.T @ root @ columns)) ** 2)

    assert missed(B_star) > 1000 * missed(B_star @ W.T + residuals)


@pytest.mark.parametrize("kappa", [1, 1e3, 1e9])
def test_b_8_the_residual_grows_with_the_condition_number(kappa, sides_of):
    truth = {"d": 2, "k": 1, "Sigma": np.diag([1 / kappa, 1]), "B_star": E_1, "B_0": E_1}
    target = {"delta_0": 0.5, "w_star": [1], "r": [0, 0.5], "H": [[1, 0.1], [0.1, 1]]}
    found = sides_of("lemma-B.8", "b", **truth, **target)
    assert found == pytest.approx((0.5 * np.sqrt(1 + kappa / 100), 0.5))


def test_e_1_the_witness_is_a_network_that_strays_from_its_linearisation():
    found = bk.claim("corollary-E.1").verify(experiment="explicit", budget="quick").witness
    U, ell, x, a, beta = (np.array(found[n]) for n in ("U", "ell", "x", "a", "beta"))
    start = np.vstack([(U * ell).T] * 2), np.concatenate([a, -a])
    move = np.vstack([found["Delta"], found["Gamma"]]), np.concatenate([found["w"], found["v"]])

    def network(step):
        return (start[1] + step * move[1]) @ np.tanh((start[0] + step * move[0]) @ x)

    slope = (network(1e-6) - network(-1e-6)) / 2e-6
    remainder = beta * abs(network(1) - network(0) - slope)
    assert remainder > found["c_1"] * found["c_2"] * (4 / 27**0.5 + 1) / beta


@given(values(bk.spaces.orthonormal(4, 3)))
def test_g_4_the_frozen_span_fits_every_task(frame):
    assert sides("lemma-G.4", "transfer")(3 / 7, frame, np.eye(7)[:, 4:]) == pytest.approx((0.5, 0))


def test_g_4_a_small_tilt_costs_its_fourth_power():
    A_0 = np.cos(0.01) * np.eye(8)[:, :2] + np.sin(0.01) * np.eye(8)[:, 2:4]
    left, right = sides("lemma-G.4", "transfer")(1 / 4, np.eye(6, 2), A_0)
    assert left / right == pytest.approx(5.0e3, rel=0.02)


@pytest.mark.parametrize(("d", "k"), [(3, 1), (5, 2), (7, 3)])
def test_g_4_the_bound_for_every_task_is_one(d, k, sides_of):
    rng, S = np.random.default_rng(d), np.eye(d)[:, -k:]
    frame, A_0 = (np.linalg.qr(rng.normal(size=(rows, k)))[0] for rows in (d - k, d))
    values = {"d": d, "k": k, "S": S, "R": np.vstack([frame, np.zeros((k, k))]), "A_0": A_0}
    left, right = sides_of("lemma-G.4", "every-task", **values)
    v, s = (x / np.linalg.norm(x, axis=1, keepdims=True) for x in rng.normal(size=(2, 50, k)))
    tasks = np.hstack([v @ frame.T / np.sqrt(2 * k / d), s])
    assert 0 < adapted_error(np.repeat([np.sqrt(k / d), 1], frame.shape), A_0, tasks).max() <= right
    assert left == pytest.approx(sides("lemma-G.4", "transfer")(k / d, frame, A_0)[0])


def test_the_adapted_error_agrees_with_a_general_optimiser():
    rng = np.random.default_rng(0)
    root, A, task = rng.uniform(0.3, 1, 5), rng.normal(size=(5, 2)), 2 * rng.normal(size=5)
    best = minimize(
        lambda z: np.sum((root * (task - A @ z[:2] - z[2:])) ** 2),
        np.zeros(7),
        constraints={"type": "ineq", "fun": lambda z: 1 - z[2:] @ z[2:]},
        tol=1e-12,
    )
    assert best.fun > 0.01
    assert adapted_error(root, A, task) == pytest.approx([best.fun], rel=1e-5)
