"""What the searched lemmas compute, against routes that share none of their code."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from boundkit.proofs.adaptrep.tools.quadratic_model import QuadraticModel


def random_arrays(*batch):
    rng = np.random.default_rng(0)
    a, H, y = (rng.standard_normal((*batch, 5, *[3] * axes)) for axes in (1, 2, 0))
    return a, H + H.mT, y


def test_the_quadratic_models_risk_and_gradient_in_numpy_and_in_text(sides_of):
    a, H, y = random_arrays()

    def plain(theta, s=0.0):
        z = a @ theta + np.einsum("ijk,j,k", H, theta, theta) / 2
        return 3 * np.hypot(s, z - y).mean()

    theta, other = np.array([[0.3, -0.7, 0.5], [1, 0.2, -0.4]])
    value, gradient = QuadraticModel(a, H, y, alpha=3).risk(theta)
    assert value == pytest.approx(plain(theta) - plain(0 * theta))
    assert gradient == pytest.approx(approx_fprime(theta, plain), abs=1e-5)
    model = {"n": 5, "p": 3, "a": a, "H": H, "y": y, "alpha": 3, "s": 0.6, "D": 2}
    left, _ = sides_of("lemma-H.1", "tangent-excess", **model, theta_1=theta, theta_2=other)
    tangent = plain(theta, 0.6) + approx_fprime(theta, plain, 1e-8, 0.6) @ (other - theta)
    assert left == pytest.approx(tangent - plain(other, 0.6), abs=1e-5)


def test_a_batch_descends_as_its_members_do():
    arrays = random_arrays(4)
    alone = [QuadraticModel(*one).descend(2, 20) for one in zip(*arrays, strict=True)]
    assert QuadraticModel(*arrays).descend(2, 20) == pytest.approx(alone)


def test_descent_on_a_slope_walks_to_the_boundary_and_stays():
    model = QuadraticModel(np.array([[2.0]]), np.zeros((1, 1, 1)), np.array([-1e9]))
    # m − 1 steps of D/√m each, down a slope of 2.
    assert [model.descend(5, m) for m in (1, 2, 9)] == pytest.approx([0, -10 / 2**0.5, -10])


def test_the_text_descends_as_numpy_does(sides_of):
    a, H, y = random_arrays()
    model = {"n": 5, "p": 3, "a": a, "H": H, "y": y, "alpha": 3, "s": 1e-9, "D": 0.2, "T_PGD": 7}
    left, _ = sides_of("theorem-H.1", "worst-model", **model, theta=[0, 0, 0], x=np.ones((7, 3)))
    assert 0 > left == pytest.approx(QuadraticModel(a, H, y, alpha=3).descend(0.2, 7))


@pytest.mark.parametrize("epsilon", [0.3, 0.9, 1.5, 1.99, 2.1, 2.9])
@pytest.mark.parametrize("d_2", [1, 2])
def test_an_even_net_of_the_covering_number_covers_and_a_smaller_one_does_not(
    d_2, epsilon, sides_of
):
    def frames(count):
        """Evenly spaced frames, shared between rotations and reflections if there are both."""
        for sign, share in (
            [(1, count)] if d_2 == 1 else [(1, count - count // 2), (-1, count // 2)]
        ):
            for t in np.linspace(0, 2 * np.pi, share, endpoint=False):
                yield [np.cos(t), np.sin(t), -sign * np.sin(t), sign * np.cos(t)][: 2 * d_2]

    def radius(count):
        gaps = np.array([*frames(1440)])[:, None] - np.reshape([*frames(count)], (-1, 2 * d_2))
        return np.linalg.norm(gaps, axis=-1).min(axis=1, initial=np.inf).max()

    count = round(sides_of("proposition-I.1", "huge-epsilon", d_1=2, d_2=d_2, epsilon=epsilon)[0])
    assert radius(count) <= epsilon < radius(count - 1)


def test_the_target_networks_derivatives_by_differences():
    """Lemma B.6 is tested on the closed forms that stand on the right here."""
    rng, beta = np.random.default_rng(3), 1.7
    X, B_0, u = rng.normal(size=(4, 3)), rng.normal(size=(3, 2)), rng.normal(size=2)
    A, w_0 = np.hstack([B_0, B_0]), np.append(u, -u)

    def g(parameters):
        return beta * X @ (A + parameters[: A.size].reshape(A.shape)) @ (w_0 + parameters[A.size :])

    # g is quadratic, so differences with a step of 1 are exact.
    axes = np.eye(A.size + len(w_0))
    gradients = np.array([g(e) - g(-e) for e in axes]) / 2
    hessians = np.array([[g(e + f) - g(e) - g(f) + g(0 * e) for e in axes] for f in axes])
    squared_norms = np.linalg.norm(hessians, 2, axis=(0, 1)) ** 2
    assert squared_norms.sum() == pytest.approx(beta**2 * np.sum(X**2))
    closed_form = 2 * beta**2 * (np.sum(X**2) * (u @ u) + np.sum((X @ B_0) ** 2))
    assert np.sum(gradients**2) == pytest.approx(closed_form)
