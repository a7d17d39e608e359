"""The checker behind a claim's experiment: sweeps from a base point, rays, and several rounds."""

import subprocess
import sys

import numpy as np
import pytest

import boundkit as bk

AXES = {
    "n": bk.sweep(100, 10**6),
    "d": bk.sweep(2, 64),
    "k": bk.sweep(1, 1000),
    "sigma": bk.sweep(1e-3, 1),
}


def verified(mean, axes=AXES, **statement):
    claim, formula = bk.Claim("trial", **statement), bk.rate(mean)

    @claim.experiment(axes)
    def measure(n, d=1, k=1, sigma=1, *, trials, rng):
        return formula(n=n, d=d, k=k, sigma=sigma) * rng.gamma(8, 1 / 8, trials)

    return claim.verify()


@pytest.mark.parametrize(
    ("mean", "verdict"),
    [
        ("sigma^2*d/n", "consistent"),
        ("5*sigma^2*d/n + k/(5*n^2)", "consistent"),
        ("max(sigma^2*d/n, k/n^2)", "consistent"),
        ("min(sigma^2*d/n, k/n^2)", "consistent"),
        ("sigma^2*d^1.5/n + k/n^2", "violated"),
    ],
)
def test_changes_of_regime_are_not_noise(mean, verdict):
    assert verified(mean, at_most="sigma^2*d/n + k/n^2").verdict == verdict


@pytest.mark.parametrize(("mean", "verdict"), [("log(n)^2/n", "consistent"), ("1", "violated")])
def test_hidden_logs(mean, verdict):
    assert verified(mean, {"n": AXES["n"]}, at_most="Otilde(1/n)").verdict == verdict


@pytest.mark.parametrize(("mean", "verdict"), [("1/n", "consistent"), ("1 + 1/n", "violated")])
def test_a_limit(mean, verdict):
    assert verified(mean, {"n": AXES["n"]}, vanishes=True).verdict == verdict


@pytest.mark.parametrize(
    ("bound", "verdict"), [("sqrt(n) - 20", "consistent"), ("2*sqrt(n) - 30", "violated")]
)
def test_a_lower_bound_may_dip_below_zero(bound, verdict):
    assert verified("sqrt(n)", {"n": AXES["n"]}, at_least=bound, constant=1).verdict == verdict


def test_the_bound_is_printed_once():
    assert repr(verified("1/n", {"n": AXES["n"]}, at_most="1/n")).count("≲") == 1


def test_a_violated_bound_is_drawn_so_that_the_data_cross_it():
    result = verified("1/sqrt(n)", {"n": AXES["n"]}, at_most="1/n")
    measured, bound = (line.get_ydata() for line in result.figure().axes[0].lines)
    assert np.all(measured[1:] > bound[1:])


def test_an_axis_with_two_open_ends_gets_one_panel():
    axes = {"n": AXES["n"], "sigma": bk.sweep(0.01, 100)}
    assert len(verified("sigma/n", axes, at_most="sigma/n").figure().axes) == 2


def test_the_checker_does_not_import_sympy():
    code = "import sys, boundkit.verdicts.judge; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
