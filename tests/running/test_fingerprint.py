import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

import boundkit as bk
from boundkit.claims.files import load_module
from boundkit.running.fingerprint import reach_of


def fingerprint(function, objects):
    return reach_of(function, objects).fingerprint


SOURCE = """
import functools
from dataclasses import dataclass

import numpy as np

import boundkit as bk

SCALE = 1.0
WEIGHTS = np.zeros(5000)
OPTIONS = {"methods": {"sgd", "adam"}, "step": 0.1}
claim = bk.Claim("c", at_most="1/n")

@dataclass
class Model:
    width: int
    def fit(self):
        return 2

MODEL = Model(3)

@functools.cache
def cached():
    return 4

def deep(offset=5):
    return offset

def shallow():
    return [deep() for _ in range(1)][0]

def make(shift):
    return lambda: shift

closure = make(6)
partial = functools.partial(deep, offset=7)

def experiment(n):
    # a remark
    risk = bk.estimators.sine_distance
    return SCALE + WEIGHTS.sum() + OPTIONS["step"] + MODEL.fit() + cached() + shallow() + \\
        closure() + partial() + np.sin(n)
"""


@pytest.fixture
def digest(tmp_path):
    def of(source):
        (tmp_path / "claim.py").write_text(source)
        return fingerprint(load_module(str(tmp_path / "claim.py")).experiment, {})

    return of


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SCALE = 1.0", "SCALE = 1.5"),
        ("np.zeros(5000)", "np.eye(1, 5000, 2500)[0]"),
        ('"step": 0.1', '"step": 0.2'),
        ("return 2", "return 3"),
        ("Model(3)", "Model(4)"),
        ("return 4", "return 5"),
        ("offset=5", "offset=6"),
        ("make(6)", "make(7)"),
        ("offset=7", "offset=8"),
        ("np.sin(n)", "np.cos(n)"),
        ("SCALE + ", "SCALE - "),
    ],
)
def test_whatever_the_experiment_reaches_changes_the_fingerprint(digest, old, new):
    assert digest(SOURCE.replace(old, new)) != digest(SOURCE)


@pytest.mark.parametrize(
    ("old", "new"),
    [("a remark", "another"), ("1/n", "1/sqrt(n)"), ("SCALE = ", "\n\nUNUSED = 1\nSCALE = ")],
)
def test_comments_the_bound_and_unrelated_code_do_not(digest, old, new):
    assert digest(SOURCE.replace(old, new)) == digest(SOURCE)


def test_a_scipy_distribution_enters_by_its_parameters_alone():
    before = fingerprint(len, {"law": stats.norm(0, 1)})
    np.random.random()
    assert fingerprint(len, {"law": stats.norm(0, 1)}) == before
    assert fingerprint(len, {"law": stats.norm(0, 2)}) != before


def test_every_bundled_experiment_keeps_its_fingerprint_in_another_process():
    code = (
        "from boundkit.claims.collection import bundled_claims\n"
        "from boundkit.running.fingerprint import reach_of\n"
        "for claim in bundled_claims():\n"
        "    for check in claim.checks.values():\n"
        "        if hasattr(check, 'function'):\n"
        "            print(claim.id, check.name, reach_of(check.function, {}).fingerprint)"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", code]) for _ in range(2))
    assert b"theorem-3.1" in first
    assert first.splitlines() == second.splitlines()


def test_a_rate_enters_by_its_formula():
    def evaluating(rate):
        return lambda n: rate(n=n)

    used = bk.rate("1/n")
    used(n=3), used.expr
    assert fingerprint(evaluating(used), {}) == fingerprint(evaluating(bk.rate("1/n")), {})
    assert fingerprint(evaluating(used), {}) != fingerprint(evaluating(bk.rate("2/n")), {})
